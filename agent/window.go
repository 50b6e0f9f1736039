package agent

import (
	"slices"

	"txagent/ps"
	"txagent/store"
)

// Window is the id of the PS window that the conversation stays with.
func (c *Conversation) Window() (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	window, err := c.window()
	return window.ID, err
}

// MoveTo is the user's choice of another window.
func (c *Conversation) MoveTo(windowID string) error {
	window, err := c.agent.queue.Pick(windowID)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.bind(window)
}

// window finds the conversation's own window. After PS restarts, that is only ever the
// sole window with the same study.
func (c *Conversation) window() (ps.Window, error) {
	window, err := c.agent.queue.Pick(c.record.PS)
	switch {
	case err == nil || c.record.PS == "":
	case c.record.Study == "": // it has not worked on anything yet
		window, err = c.agent.queue.Pick("")
	default:
		same := slices.DeleteFunc(c.agent.queue.Windows(), func(w ps.Window) bool { return w.Study != c.record.Study })
		if len(same) != 1 {
			return window, textStudyWindowGone.With("study", c.record.Study)
		}
		window = same[0]
		err = nil
	}
	if err != nil {
		return window, err
	}
	return window, c.bind(window)
}

// bind remembers the window and its study. Trust given for one study does not pass to another.
func (c *Conversation) bind(window ps.Window) error {
	study := window.Study
	if window.State == ps.NoStudy && window.ID == c.record.PS {
		study = c.record.Study
	}
	if window.ID == c.record.PS && study == c.record.Study {
		return nil
	}
	if c.record.PS != "" {
		c.resetMode("daemon")
	}
	return c.update(func(r *store.Conversation) {
		r.PS = window.ID
		r.Study = study
	})
}
