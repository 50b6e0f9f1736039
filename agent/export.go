package agent

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/journal"
	"txagent/agent/markdown"
	"txagent/agent/tool"
	"txagent/store/msg"
)

// Markdown gives the conversation's title, and all of it as a document for people: what was
// said, what ran, and what was approved. Reasoning and tables' rows are left out.
func (c *Conversation) Markdown(ctx context.Context, language msg.Language) (title, document string, err error) {
	c.mu.Lock()
	title = c.record.Title
	c.mu.Unlock()
	m := minutes{language: language, gate: c.agent.gate, calls: map[string]*journal.Event{}, labels: map[string]string{}}
	m.block("# " + markdown.Literal(strings.Join(strings.Fields(title), " ")))
	_, err = c.Log.Each(ctx, journal.Cursor{}, m.add)
	m.endAnswer()
	return title, m.out.String(), err
}

// minutes is that document while it is written.
type minutes struct {
	language msg.Language
	gate     *tool.Gate
	calls    map[string]*journal.Event
	labels   map[string]string // of the tools met so far

	out, answer strings.Builder
	answering   bool
	notices     []string // that came during the answer, which a retry may yet void
}

func (m *minutes) add(e *journal.Event) {
	switch e.Type {
	case journal.Text:
		m.answer.WriteString(e.Text)
	case journal.Retry:
		m.answer.Reset()
	case journal.User:
		m.user(e)
	case journal.Usage:
		m.endAnswer()
	case journal.ToolCall:
		m.calls[e.Call] = e
	case journal.TurnEnd:
		m.endAnswer()
		if e.Reason == journal.Stopped {
			m.reply(m.words(textTranscriptStopped.With()))
		}
	case journal.Notice:
		m.notices = append(m.notices, markdown.Quoted(markdown.Literal(e.Public(m.language).Text)))
		if m.answer.Len() == 0 {
			m.endAnswer()
		}
	case journal.Question:
		m.reply(markdown.Portable(e.Text))
		m.list(e.Options)
	case journal.Approval:
		m.approval(e.Approval.Preview)
	case journal.ApprovalEnd:
		verdicts := map[tool.Verdict]msg.Entry{tool.Approved: textTranscriptApproved, tool.Denied: textTranscriptDenied, tool.Lapsed: textTranscriptLapsed}
		m.reply("**" + m.words(verdicts[e.Outcome].With()) + "**")
	case journal.ToolResult:
		m.result(e)
	default: // the rest is for the model or the meter
	}
}

func (m *minutes) words(message *msg.Message) string { return markdown.Literal(message.In(m.language)) }

func (m *minutes) block(text string) { m.out.WriteString(text + "\n\n") }

func (m *minutes) list(items []string) {
	for _, item := range items {
		m.block("- " + markdown.Literal(strings.Join(strings.Fields(item), " ")))
	}
}

// reply adds a block of TxAgent's, after the text that came before it.
func (m *minutes) reply(text string) {
	m.endAnswer()
	if !m.answering {
		m.answering = true
		m.block("## TxAgent")
	}
	m.block(text)
}

func (m *minutes) endAnswer() {
	text := m.answer.String()
	notices := m.notices
	m.notices = nil
	m.answer.Reset()
	if strings.TrimSpace(text) != "" {
		m.reply(markdown.Portable(strings.TrimRight(text, "\n")))
	}
	for _, notice := range notices {
		m.reply(notice)
	}
}

// user leaves a running answer open, so a message that joins a turn does not cut it in two.
func (m *minutes) user(e *journal.Event) {
	m.answering = false
	heading := "## " + m.words(textTranscriptUser.With()) + " · " + e.Time.Local().Format("2006-01-02 15:04")
	if e.Study != "" {
		heading += " · " + markdown.Literal(e.Study)
	}
	m.block(heading)
	if e.Text != "" {
		m.block(markdown.Literal(e.Text))
	}
	for _, file := range e.Files {
		m.block(m.words(textTranscriptFile.With("name", file.Name)))
	}
}

func (m *minutes) approval(preview tool.Preview) {
	m.reply(markdown.Quoted("**" + m.words(textTranscriptAsked.With()) + "**  \n" + markdown.Literal(slices.Concat(msg.Lines{preview.Summary}, preview.Warnings, preview.Notes).In(m.language))))
	if preview.Code != "" {
		m.block(markdown.Fenced("csharp", preview.Code))
	}
}

func (m *minutes) result(e *journal.Event) {
	call := m.calls[e.Call]
	delete(m.calls, e.Call)
	if call == nil || e.Result == nil {
		return
	}
	label := m.label(call.Name)
	outcome := e.Result.Summary.In(m.language)
	if e.Error != nil {
		outcome = textTranscriptNotDone.With("cause", (*msg.Message)(e.Error)).In(m.language)
	} else if label == "" {
		return
	}
	if label == "" {
		label = call.Name
	}
	m.reply(markdown.Quoted("**" + markdown.Literal(label) + "**  \n" + markdown.Literal(outcome) + "\n" + markdown.Fenced("", call.Name+" "+call.Arguments)))
}

// label is empty for a tool that only steers the conversation.
func (m *minutes) label(name string) string {
	label, met := m.labels[name]
	if met {
		return label
	}
	if found := m.gate.Lookup(name); found == nil {
		label = name
	} else if !found.Steers {
		label = found.Title.In(m.language)
	}
	m.labels[name] = label
	return label
}
