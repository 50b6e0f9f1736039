package taglist

import (
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/table"
)

// Line is one row of a sheet.
type Line struct {
	*Sheet
	cells  []any
	Number int // in the file, or else in the table
}

// Lines yields the rows that are not blank.
func (s *Sheet) Lines(yield func(Line) bool) {
	for i, cells := range s.Rows {
		l := Line{s, cells, i + 1}
		if number, ok := l.cell(s.row).(float64); ok {
			l.Number = int(number)
		}
		if !l.isBlank() && !yield(l) {
			return
		}
	}
}

func (l Line) isBlank() bool {
	for at, cell := range l.cells {
		if at != l.row && at != l.struck && strings.TrimSpace(table.Text(cell)) != "" {
			return false
		}
	}
	return true
}

func (l Line) cell(at int) any {
	if at < 0 {
		return nil
	}
	return l.cells[at]
}

// Text is the cell of a role without its padding, and empty if the sheet has no such column.
func (l Line) Text(r Role) string {
	at, found := l.taken[r]
	if !found {
		return ""
	}
	return strings.TrimSpace(table.Text(l.cells[at]))
}

// IsStruck reports whether the row is struck out.
func (l Line) IsStruck() bool { return table.IsStruck(l.cells, l.struck) }

// Direction is empty if the row states none, and an error if its word is unknown.
func (l Line) Direction() (string, error) {
	word := l.Text(DirectionColumn)
	if word != "" && DirectionOf(word) == "" {
		return "", textDirectionUnreadable.With("word", lookup.Short(word))
	}
	return DirectionOf(word), nil
}
