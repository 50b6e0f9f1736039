package agent

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"txagent/agent/journal"
	"txagent/agent/tool"
	"txagent/store"
)

// Conversation is a loaded conversation. Agent.With gives it out.
type Conversation struct {
	Log *journal.Journal

	agent   *Agent
	id      string
	users   int      // guarded by the agent's lock
	history *history // used by the one running turn

	mu         sync.Mutex // taken before the agent's lock
	record     store.Conversation
	turn       *turn
	mode       tool.Mode
	watchers   int
	learning   bool
	awaitsRoom bool // the end of a turn is still to be saved
	modeTimer  *time.Timer
}

// ID names the conversation.
func (c *Conversation) ID() string { return c.id }

// Record adds an event on behalf of a tool.
func (c *Conversation) Record(e journal.Event) error { return c.Log.Append(e) }

// update changes the conversation's record and appends events, both or neither. The
// caller holds the lock.
func (c *Conversation) update(change func(*store.Conversation), events ...journal.Event) error {
	record := c.record
	change(&record)
	if err := c.Log.AppendWith(&record, events...); err != nil {
		return err
	}
	if record.Title != c.record.Title || !record.UpdatedAt.Equal(c.record.UpdatedAt) {
		c.agent.ListChanged.Fire()
	}
	c.record = record
	return nil
}

// View is a conversation as a client loads it.
type View struct {
	ID          string          `json:"id"`
	Title       string          `json:"title"`
	Busy        bool            `json:"busy"`
	PS          string          `json:"ps"`
	Mode        tool.Mode       `json:"approval_mode"`
	Events      []journal.Event `json:"events"`
	LastEventID string          `json:"last_event_id"`
}

// View returns a page of the conversation. Busy agrees with the last page's events.
func (c *Conversation) View(ctx context.Context, page store.Page) (view View, next int64, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	view = View{ID: c.id, Title: c.record.Title, Busy: c.turn != nil, PS: c.record.PS, Mode: c.currentMode()}
	head := c.Log.Head()
	if view.Events, next, err = c.Log.Last(ctx, page); page.Before == 0 && len(view.Events) > 0 {
		head = view.Events[len(view.Events)-1].ID
	}
	view.LastEventID = head.String()
	return view, next, err
}

// Rename gives the conversation a title that the model will not replace.
func (c *Conversation) Rename(title string) error {
	if title = strings.TrimSpace(title); title == "" {
		return textTitleEmpty.With()
	}
	if err := CheckLength("title", title, maxTitle); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.update(func(r *store.Conversation) {
		r.Title = title
		r.Titled = true
	}); err != nil {
		return err
	}
	return c.agent.db.Sync()
}

// Stop ends the running turn, if there is one, without waiting for it.
func (c *Conversation) Stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.turn != nil {
		c.turn.stop()
	}
}

// Delete stops the conversation and removes it. Its changes and audit stay.
func (c *Conversation) Delete() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.turn != nil {
		c.turn.stop()
		c.awaitTurn()
	}
	if err := c.agent.db.DeleteConversation(c.id); err != nil {
		return err
	}
	c.Log.Close(store.TextConversationNotFound.With("id", c.id))
	c.agent.mu.Lock()
	delete(c.agent.loaded, c.id)
	c.agent.mu.Unlock()
	c.agent.ListChanged.Fire()
	c.agent.ModesChanged.Fire()
	if err := c.agent.files.Uploads.Sweep(); err != nil { // the next sweep tries again
		slog.Warn("a deleted conversation's uploads are still on disk", "error", err)
	}
	return nil
}

// awaitTurn lets go of the lock until the running turn has ended.
func (c *Conversation) awaitTurn() {
	done := c.turn.done
	c.mu.Unlock()
	<-done
	c.mu.Lock()
}
