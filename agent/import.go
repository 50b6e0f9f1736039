package agent

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"time"

	"txagent/agent/journal"
	"txagent/agent/llm"
	"txagent/agent/tool"
	"txagent/store"
	"txagent/store/msg"
)

// Imported is a conversation of another program. Every call in it has its result.
type Imported struct {
	Key              string // the same each time that conversation is imported
	Title            string
	Created, Updated time.Time
	Messages         []llm.Message
}

// Import adds a conversation, unless it is there already, and makes it searchable. It goes
// to no model until the user goes on with it.
func (a *Agent) Import(ctx context.Context, from Imported) (added bool, err error) {
	digest := sha256.Sum256([]byte(from.Key))
	updated := cmp.Or(from.Updated, from.Created)
	if updated.UnixMicro() <= 0 {
		updated = time.Now()
	}
	// The list is paged by time, so equal times are spread within their millisecond.
	updated = updated.Add(time.Duration(binary.BigEndian.Uint16(digest[16:])%1000) * time.Microsecond)
	events := eventsOf(from.Messages)
	record := store.Conversation{
		ID: base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(digest[:16]), System: systemMessage,
		Title: titleFrom(from.Title), Titled: true, UpdatedAt: updated, ReadAt: updated, LearnedSeq: int64(len(events)),
	}
	if record.Title == "" && len(events) > 0 {
		record.Title = titleFrom(events[0].Text)
	}
	if added, err = journal.Import(ctx, a.db, record, events); err != nil {
		return false, err
	}
	a.ListChanged.Fire()
	return added, a.With(ctx, record.ID, func(c *Conversation) error { return c.index(ctx) })
}

func eventsOf(messages []llm.Message) (events []journal.Event) {
	end := journal.Event{Type: journal.TurnEnd, Reason: journal.Done}
	for _, m := range messages {
		switch m.Role {
		case llm.User:
			if len(events) > 0 {
				events = append(events, end)
			}
			events = append(events, journal.Event{Type: journal.User, Text: m.Text})
		case llm.ToolResult:
			result := tool.Result{Text: msg.Clip(m.Text, tool.MaxText), Summary: msg.Lines{textImportedResult.With()}}
			events = append(events, resultEvent(m.CallID, outcome{result: result}))
		case llm.Assistant:
			for _, said := range []journal.Event{{Type: journal.Reasoning, Text: m.Reasoning}, {Type: journal.Text, Text: m.Text}} {
				if said.Text != "" {
					events = append(events, said)
				}
			}
			events = append(events, replyEnd(llm.Reply{Calls: m.Calls})...)
		}
	}
	return append(events, end)
}
