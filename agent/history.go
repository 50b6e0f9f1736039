package agent

import (
	"context"
	"strings"

	"txagent/agent/journal"
	"txagent/agent/llm"
	"txagent/agent/tool"
	"txagent/store/msg"
)

// history derives the model's prompt from the log, so a conversation gives the same bytes
// live and after a restart. But for a compaction, what the model has answered never changes.
type history struct {
	system   string
	messages []message
	read     journal.Cursor
	offered  toolset
	carryOver
	summary string // of what compaction has dropped

	prompt *llm.Prompt // nil when it must be built anew
	synced int         // messages that the prompt has

	// counted is the provider's last count, which was of the first countedUpTo messages.
	counted, countedUpTo int

	text, reasoning strings.Builder // of the reply under way
	calls           []llm.Call
	joined          []journal.Event // messages that wait for the next step
	news            []string        // what travels with the next message
	asked           bool            // a question waits for the user
	firstMessage    string

	topic     string           // the user's latest words
	recallDue bool             // they, or the open groups, are new to memory
	recalled  map[string]int64 // the versions of entries in the prompt, and where
}

// message is a message of the prompt, with the event that it came from.
type message struct {
	llm.Message // for the user's, Text is the words alone
	situation   string
	seq         int64
	spoken      bool // by the user, rather than by TxAgent in the user's role
}

func (m message) forModel() llm.Message {
	if m.situation != "" {
		m.Text = "<context>" + m.situation + "</context>\n" + m.Text
	}
	return m.Message
}

func newHistory(system string) *history {
	return &history{system: system, offered: toolset{additions: []addition{{group: tool.Core}}}, recalled: map[string]int64{}}
}

// catchUp takes in what the log has gained.
func (h *history) catchUp(log *journal.Journal) (err error) {
	h.read, err = log.Each(context.Background(), h.read, h.take)
	return err
}

func (h *history) take(e *journal.Event) {
	h.keep(e)
	switch seq := e.ID.Seq(); e.Type {
	case journal.User:
		h.joined = append(h.joined, *e)
		if !e.Joined {
			h.admitMessages(seq)
		}
	case journal.Joined:
		h.admitMessages(seq)
		h.admitNews(seq)
	case journal.Recalled:
		h.addRecalled(e)
	case journal.Compacted:
		h.compact(e)
	case journal.Text:
		h.text.WriteString(e.Text)
	case journal.Reasoning:
		h.reasoning.WriteString(e.Text)
	case journal.ToolCall:
		h.calls = append(h.calls, llm.Call{ID: e.Call, Name: e.Name, Arguments: e.Arguments, Extra: e.Extra})
	case journal.Usage:
		h.counted = e.Usage.Input
		h.countedUpTo = len(h.messages)
		h.closeReply(seq)
	case journal.ToolResult:
		h.messages = append(h.messages, message{Message: llm.Message{Role: llm.ToolResult, CallID: e.Call, Text: e.Result.Text}, seq: seq})
	case journal.Retry:
		h.text.Reset()
		h.reasoning.Reset()
		h.asked = false
		if e.Resumed {
			h.admitNews(seq)
		}
	case journal.Question:
		h.asked = true
	case journal.Tools:
		if !h.offered.isOpen(e.Group) {
			h.offered.additions = append(h.offered.additions, addition{group: e.Group})
			h.recallDue = h.recallDue || e.Group == tool.Code
		}
	case journal.Notice:
		if e.ForModel {
			h.news = append(h.news, e.Notice.In(msg.English))
		}
	case journal.TurnEnd:
		h.closeReply(seq)
		h.admitMessages(seq)
		if e.Reason == journal.Stopped {
			h.news = append(h.news, "The user stopped your last turn.")
		}
	}
}

// closeReply keeps even a reply that was cut short: the user has read it.
func (h *history) closeReply(seq int64) {
	if h.text.Len()+h.reasoning.Len()+len(h.calls) == 0 {
		return
	}
	reply := llm.Message{Role: llm.Assistant, Text: h.text.String(), Reasoning: h.reasoning.String(), Calls: h.calls}
	h.messages = append(h.messages, message{Message: reply, seq: seq})
	h.recallDue = false
	h.text.Reset()
	h.reasoning.Reset()
	h.calls = nil
}

func (h *history) admitMessages(seq int64) {
	for _, e := range h.joined {
		h.offered.pointedTo(e, len(h.messages) > 0)
		h.topic = subject(e)
		h.recallDue = true
		if h.firstMessage == "" {
			h.firstMessage = h.topic
		}
		h.addUser(message{Message: llm.Message{Text: e.Text, Pictures: e.Pictures}, situation: e.Context, seq: seq, spoken: true})
	}
	h.joined = nil
}

// admitNews passes on news that has no message to travel with.
func (h *history) admitNews(seq int64) {
	if len(h.news) > 0 {
		h.addUser(message{seq: seq})
	}
}

func (h *history) addUser(m message) {
	m.Role = llm.User
	if len(h.news) > 0 {
		m.situation += asData(map[string]any{"news": h.news})
	}
	h.messages = append(h.messages, m)
	h.news = nil
	h.asked = false
}

// addRecalled puts memory into the user's message, unless the model has answered that.
func (h *history) addRecalled(e *journal.Event) {
	last := len(h.messages) - 1
	if last < 0 || h.messages[last].Role != llm.User {
		h.addUser(message{seq: e.ID.Seq()})
		last++
	} else if last < h.synced { // it was sent in vain
		h.prompt = nil
	}
	h.messages[last].situation += e.Context
	for _, version := range e.Versions {
		h.recalled[version] = h.messages[last].seq
	}
	h.recallDue = false
}

// forModel brings the prompt up to date.
func (h *history) forModel(registry *tool.Registry) *llm.Prompt {
	anew := h.prompt == nil
	if anew {
		h.prompt = llm.NewPrompt(h.system)
		h.synced = 0
	}
	for ; h.synced < len(h.messages); h.synced++ {
		h.prompt.Append(h.messages[h.synced].forModel())
	}
	if h.offered.resolve(registry) || anew {
		h.prompt.SetTools(h.offered.forModel())
	}
	return h.prompt
}
