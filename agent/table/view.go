package table

import (
	"txagent/store/msg"
)

// View is what a person made of a table by filtering and sorting it.
type View struct {
	// Rows are places in the table, from 0, in the order wanted.
	Rows []int `json:"rows"`
	// The rest only says how they were chosen.
	Filter     string `json:"filter,omitzero"`
	Sort       string `json:"sort,omitzero"`
	Descending bool   `json:"descending,omitzero"`
}

// Of gives those rows of t, with a note that says so.
func (v View) Of(t *Table) (*Table, error) {
	t = t.Spelt()
	picked := &Table{Title: t.Title, Columns: t.Columns, Wording: t.Wording}
	taken := make([]bool, len(t.Rows))
	for _, at := range v.Rows {
		if at < 0 || at >= len(t.Rows) || taken[at] {
			return nil, textViewBadRow.With("row", at, "total", len(t.Rows))
		}
		taken[at] = true
		picked.Add(t.Rows[at]...)
	}
	picked.Note = v.note(t)
	return picked, nil
}

var textViewName = msg.Define("view.name", "{name} ({count} of {total} rows)", "{name}（{total} 行中的 {count} 行）")

// Name says what those rows of t are.
func (v View) Name(t *Table, language msg.Language) string {
	if len(v.Rows) == len(t.Rows) {
		return t.Name(language)
	}
	return textViewName.With("name", t.Name(language), "count", len(v.Rows), "total", len(t.Rows)).In(language)
}

func (v View) note(t *Table) *msg.Message {
	note := textViewRows.With("count", len(v.Rows), "total", len(t.Rows))
	add := func(more *msg.Message) { note = msg.AsSentences.Join(note, more) }
	if v.Filter != "" {
		add(textViewFilter.With("filter", msg.Clip(v.Filter, 400)))
	}
	if column := msg.Clip(v.Sort, 200); column != "" && v.Descending {
		add(textViewDescending.With("column", column))
	} else if column != "" {
		add(textViewAscending.With("column", column))
	}
	if t.Note != nil {
		add(t.Note)
	}
	return note
}
