package agent

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"txagent/agent/journal"
	"txagent/agent/llm"
	"txagent/store"
	"txagent/store/msg"
)

const (
	maxTitle    = 200 // characters that a user may give
	shortTitle  = 60
	titleWithin = time.Minute
	titleOrder  = "Write a title of at most six words for a conversation that begins with the user's message, in its language. Reply with the title alone; do not answer the message."
)

// titleFrom makes one short line of a text.
func titleFrom(text string) string {
	return msg.Clip(strings.Join(strings.Fields(msg.Clip(text, 1000)), " "), shortTitle)
}

// subject is a message's words and the names of its files.
func subject(message journal.Event) string {
	for _, file := range message.Files {
		message.Text += " " + file.Name
	}
	return message.Text
}

// nameInBackground has the turn's own model replace the provisional title. It tries once:
// the start of the first message is a fair title too.
func (c *Conversation) nameInBackground(model *llm.Model) {
	provisional := c.record.Title
	opening := msg.Clip(c.history.firstMessage, 1000)
	c.record.Titled = true
	c.agent.spawn(c, func() {
		ctx, cancel := context.WithTimeout(c.agent.life, titleWithin)
		defer cancel()
		answer, err := model.Ask(ctx, titleOrder, opening)
		firstLine, _, _ := strings.Cut(strings.TrimSpace(answer), "\n")
		title := titleFrom(strings.Trim(firstLine, "\"'“”「」《》#* "))
		c.mu.Lock()
		defer c.mu.Unlock()
		if err == nil && title != "" && c.record.Title == provisional {
			err = c.update(func(r *store.Conversation) { r.Title = title })
		}
		if err != nil && c.agent.life.Err() == nil && !store.TextConversationNotFound.Is(err) {
			slog.Warn("a conversation keeps its provisional title", "error", err)
		}
	})
}
