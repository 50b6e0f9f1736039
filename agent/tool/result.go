package tool

import (
	"unicode/utf8"

	"txagent/agent/layout/marks"
	"txagent/agent/table"
	"txagent/store"
	"txagent/store/msg"
)

// MaxText is the most characters of one result that the model reads.
const MaxText = 12000

const (
	shortTable = 3000 // characters within which a table is shown whole
	firstRows  = 1000 // characters of a longer one
)

// Result is a tool's answer.
type Result struct {
	Text    string    `json:"text"`
	Summary msg.Lines `json:"summary"`
	Data    any       `json:"data,omitzero"`
	Table   string    `json:"table,omitempty"`
	// Marks says what the plan view can colour the table's rows by.
	Marks  marks.Kind `json:"marks,omitempty"`
	Change string     `json:"change,omitempty"`
	// Changes are all that a recipe made, also if it then stopped. Change is the last of them.
	Changes []string `json:"changes,omitempty"`
	File    string   `json:"file,omitempty"`
	Picture bool     `json:"picture,omitzero"`
	// Next is set instead of all else when the call, or its next step, waits for approval.
	Next *Approval `json:"-"`
}

// resultOf words an output that has no table.
func resultOf(out Output) Result {
	lines := append(msg.Lines{out.Summary}, out.Notes...)
	return Result{Text: msg.Clip(lines.ForModel(), MaxText), Summary: lines, Data: out.Data, File: out.File, Picture: out.Picture}
}

// finish stores an output's table, and shows the model its handle and first rows.
func (g *Gate) finish(call *Call, out Output) (result Result, err error) {
	result = resultOf(out)
	if out.Table == nil {
		return result, nil
	}
	if out.Table.Basis.Load == "" {
		out.Table.Basis.Load = call.basis.Load
		out.Table.Basis.Time = call.basis.Time
	}
	if out.Table.Title == (store.Title{}) {
		out.Table.Title = call.title()
	}
	if out.Table.Wording == nil {
		out.Table.Wording = table.ToolWording(out.Table.Columns)
	}
	result.Marks = marks.KindOf(out.Table)
	if result.Table, err = g.tables.Save(call.Owner(), out.Table); err != nil {
		return Result{}, err
	}
	if result.Data == nil {
		result.Data = map[string]any{"total": len(out.Table.Rows)}
	}
	// The handle must reach the model, however long the words are.
	result.Text = msg.Clip(result.Text, MaxText-2*shortTable)
	excerpt := out.Table.Excerpt(result.Table, MaxText-1-utf8.RuneCountInString(result.Text))
	if !out.Whole && utf8.RuneCountInString(excerpt) > shortTable {
		excerpt = out.Table.Excerpt(result.Table, firstRows) + statusCounts(out.Table)
	}
	result.Text = msg.Clip(result.Text+"\n"+excerpt, MaxText)
	return result, nil
}

// Failed is the result that the model reads for an error.
func Failed(err error) Result {
	cause := msg.From(err)
	result := resultOf(Output{Summary: cause})
	result.Changes, _ = cause.Details["changes"].([]string)
	result.Text = msg.Clip("Error: "+result.Text, MaxText)
	return result
}
