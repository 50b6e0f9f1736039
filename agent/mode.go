package agent

import (
	"fmt"
	"log/slog"
	"time"

	"txagent/agent/tool"
	"txagent/store"
	"txagent/store/msg"
)

// modeOutlivesWindow is how long a mode holds while no window shows its conversation.
const modeOutlivesWindow = time.Minute

// Mode is the approval mode in force. It is never stored.
func (c *Conversation) Mode() tool.Mode {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.currentMode()
}

func (c *Conversation) currentMode() tool.Mode {
	if c.turn != nil && c.turn.ownMode != "" {
		return c.turn.ownMode
	}
	return c.mode
}

// SetMode is the user's choice for the conversation, the running turn included.
func (c *Conversation) SetMode(mode tool.Mode) error {
	if err := mode.Check(); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if mode == tool.Ask {
		c.resetMode("http")
		return nil
	}
	if err := c.auditMode("http", textModeSet, mode); err != nil {
		return err
	}
	c.setMode(mode)
	return nil
}

func (c *Conversation) setMode(mode tool.Mode) {
	c.mode = mode
	if c.turn != nil {
		c.turn.ownMode = ""
	}
	c.timeMode()
	c.agent.ModesChanged.Fire()
}

// resetMode goes back to asking, even if that cannot be audited.
func (c *Conversation) resetMode(caller string) {
	if c.mode != tool.Ask || c.currentMode() != tool.Ask {
		c.setMode(tool.Ask)
		c.noteMode(caller, textModeSet, tool.Ask)
	}
}

// Watch counts a window on the conversation until leave is called.
func (c *Conversation) Watch() (leave func()) {
	count := func(windows int) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.watchers += windows
		c.timeMode()
	}
	count(1)
	return func() { count(-1) }
}

// timeMode starts the countdown to Ask if no window is open, and otherwise ends it.
func (c *Conversation) timeMode() {
	if c.modeTimer != nil && c.modeTimer.Stop() {
		c.agent.release(c)
	}
	c.modeTimer = nil
	if c.watchers > 0 || c.mode == tool.Ask {
		return
	}
	c.agent.hold(c)
	var timer *time.Timer
	timer = time.AfterFunc(modeOutlivesWindow, func() {
		defer c.agent.release(c)
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.modeTimer == timer {
			c.resetMode("daemon")
		}
	})
	c.modeTimer = timer
}

func (c *Conversation) auditMode(caller string, words msg.Entry, mode tool.Mode) error {
	return c.agent.db.AddAudit(store.AuditEntry{
		Status: store.AuditMode, Caller: caller, Conversation: c.id, Study: c.record.Study,
		Arguments: fmt.Appendf(nil, `{"approval_mode":%q}`, mode), Detail: words.With("mode", mode.Words()),
	})
}

// noteMode audits a mode that was lowered, which must hold whatever the disk says.
func (c *Conversation) noteMode(caller string, words msg.Entry, mode tool.Mode) {
	if err := c.auditMode(caller, words, mode); err != nil {
		slog.Error("a lowered mode was not audited", "conversation", c.id, "error", err)
	}
	c.agent.ModesChanged.Fire()
}
