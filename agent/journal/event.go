// Package journal is a conversation's log. The page, the resuming of a stream and the
// model's prompt are all read from it, each at its own pace.
package journal

import (
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"txagent/agent/files"
	"txagent/agent/llm"
	"txagent/agent/tool"
	"txagent/memory"
	"txagent/store"
	"txagent/store/msg"
)

// Type is the kind of an event.
type Type string

// The types; docs/reference/api.md gives their fields.
const (
	User        Type = "user"
	Joined      Type = "joined"
	Text        Type = "text"
	Reasoning   Type = "reasoning"
	ToolCall    Type = "tool_call"
	ToolResult  Type = "tool_result"
	Approval    Type = "approval"
	ApprovalEnd Type = "approval_end"
	Progress    Type = "progress"
	Question    Type = "question"
	Plan        Type = "plan"
	Tools       Type = "tools"
	Recalled    Type = "recalled"
	Learned     Type = "learned"
	Compacted   Type = "compacted"
	Usage       Type = "usage"
	Notice      Type = "notice"
	Retry       Type = "retry"
	TurnEnd     Type = "turn_end"
	Reset       Type = "reset" // sent, never stored
)

func (t Type) streamed() bool { return t == Text || t == Reasoning }

// Reason is why a turn ended.
type Reason string

// The reasons.
const (
	Done    Reason = "done"
	Stopped Reason = "stopped"
	Limit   Reason = "limit"
	Failed  Reason = "error"
)

// Item is a line of the checklist.
type Item struct {
	Text string `json:"text"`
	Done bool   `json:"done"`
}

// Event is something that happened in a conversation. Its JSON is the stored format.
type Event struct {
	Type Type      `json:"type"`
	Time time.Time `json:"time,omitzero"`
	Text string    `json:"text,omitempty"`

	Joined   bool           `json:"joined,omitzero"`
	Context  string         `json:"context,omitempty"` // what travels to the model with a user's message
	Pictures [][]byte       `json:"picture_data,omitempty"`
	Shown    []string       `json:"pictures,omitempty"` // the ids of the files that those came from
	Files    []files.Upload `json:"files,omitempty"`
	Study    string         `json:"study,omitempty"`   // that the conversation was on, for a user's message
	Offered  []string       `json:"offered,omitempty"` // the tools that a user's message points to
	Resumed  bool           `json:"resumed,omitzero"`

	Call      string         `json:"call,omitempty"`
	Name      string         `json:"name,omitempty"`
	Arguments string         `json:"arguments,omitempty"`
	Extra     jsontext.Value `json:"extra,omitzero"` // what the provider wants back with the call
	OK        *bool          `json:"ok,omitzero"`
	Result    *tool.Result   `json:"result,omitzero"`
	Error     *msg.Failure   `json:"error,omitzero"`

	Done  int `json:"done,omitzero"`
	Total int `json:"total,omitzero"`

	Approval *tool.Request `json:"approval,omitzero"`
	Outcome  tool.Verdict  `json:"outcome,omitempty"`

	Options []string   `json:"options,omitzero"`
	Items   []Item     `json:"items,omitzero"`
	Group   string     `json:"group,omitempty"`
	Usage   *llm.Usage `json:"usage,omitzero"`
	Reason  Reason     `json:"reason,omitempty"`

	Entries  []memory.Entry `json:"entries,omitempty"`
	Versions []string       `json:"versions,omitempty"` // of the entries that were recalled
	// A compaction takes the events up to Dropped out of the prompt, but for Kept.
	Dropped int64   `json:"dropped,omitzero"`
	Kept    []int64 `json:"kept,omitempty"`

	Notice   *msg.Message `json:"notice,omitzero"`
	ForModel bool         `json:"for_model,omitzero"` // the model reads the notice with the next message

	// ID is the place just after the event. Set on events that are read.
	ID Cursor `json:"-"`
}

// Public is the event as a client gets it.
func (e Event) Public(lang msg.Language) Event {
	if e.Notice != nil {
		e.Text = e.Notice.In(lang)
	}
	e.Offered = nil
	e.Notice = nil
	e.ForModel = false
	e.Context = ""
	e.Pictures = nil
	e.Extra = nil
	e.Versions = nil
	e.Dropped = 0
	e.Kept = nil
	return e
}

func (e Event) row() (store.Event, error) {
	row := store.Event{Seq: e.ID.seq, Time: e.Time, Type: string(e.Type)}
	e.Time = time.Time{} // it has a column
	var err error
	row.Body, err = json.Marshal(&e, jsontext.AllowInvalidUTF8(true))
	return row, err
}

func toRows(events []Event) (rows []store.Event, err error) {
	rows = make([]store.Event, len(events))
	for i := 0; i < len(events) && err == nil; i++ {
		rows[i], err = events[i].row()
	}
	return rows, err
}

func fromRows(rows []store.Event) ([]Event, error) {
	events := make([]Event, len(rows))
	for i, row := range rows {
		if err := json.Unmarshal(row.Body, &events[i]); err != nil {
			return nil, err
		}
		events[i].place(row.Seq, row.Time)
	}
	return events, nil
}

func (e *Event) place(seq int64, at time.Time) {
	e.Time = at
	e.ID = Cursor{seq: seq, stamp: at.UnixMicro()}
	if e.Type.streamed() {
		e.ID.offset = len(e.Text)
	}
}
