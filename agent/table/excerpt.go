package table

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"txagent/store/msg"
)

// minCell is how many characters of a cell are shown, however long the table is.
const minCell = 200

// Excerpt shows the model a table in at most budget characters: its handle, its size,
// its columns and as many first rows as fit. The handle and the way to the other rows,
// about 200 characters, are there whatever the budget.
func (t *Table) Excerpt(handle string, budget int) string {
	t = t.Spelt()
	head := TextExcerptHead.With("handle", handle, "count", len(t.Rows)).In(msg.English)
	footer := func(shown int) string {
		if shown == len(t.Rows) {
			return ""
		}
		return "\n" + textExcerptMoreRows.With("handle", handle, "count", len(t.Rows)-shown, "shown", shown).In(msg.English)
	}
	length := utf8.RuneCountInString
	lines := []string{head, t.header(budget)}
	room := budget - length(head) - 1 - length(lines[1])
	// A few cells share the room, so that a long one can be read by selecting it alone.
	cellLimit := max(minCell, room/2/max(len(t.Rows)*len(t.Columns), 1))
	shown := 0
	for ; shown < len(t.Rows) && room > 0; shown++ {
		line := QuoteRow(t.Rows[shown], cellLimit)
		lines = append(lines, line)
		room -= length(line) + 1
	}
	for ; shown > 0 && room < length(footer(shown)); shown-- {
		room += length(lines[len(lines)-1]) + 1
		lines = lines[:len(lines)-1]
	}
	if room < length(footer(shown)) {
		lines[1] = t.header(budget - length(head+footer(0)) - 1)
	}
	return strings.Join(lines, "\n") + footer(shown)
}

// header names as many columns as fit in room characters.
func (t *Table) header(room int) string {
	names := make([]string, len(t.Columns))
	for i, name := range t.Columns {
		names[i] = quoteCell(name, minCell)
	}
	if all := strings.Join(names, ","); utf8.RuneCountInString(all) <= room {
		return all
	}
	more := func(count int) string { return textExcerptMoreColumns.With("count", count).In(msg.English) }
	room -= utf8.RuneCountInString(more(len(names)))
	for i, name := range names {
		if room -= utf8.RuneCountInString(name) + 1; room < 0 {
			return strings.Join(names[:i], ",") + more(len(names)-i)
		}
	}
	return ""
}

// QuoteRow shows cells as data, each cut to cellLimit characters.
func QuoteRow(row []any, cellLimit int) string {
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = quoteCell(cell, cellLimit)
	}
	return strings.Join(cells, ",")
}

// QuoteFirst is QuoteRow for as many cells as fit in limit characters.
func QuoteFirst[T any](cells []T, cellLimit, limit int) string {
	var quoted []string
	for _, cell := range cells {
		text := quoteCell(cell, cellLimit)
		if limit -= utf8.RuneCountInString(text) + 1; limit < 0 {
			return strings.Join(append(quoted, "…"), ",")
		}
		quoted = append(quoted, text)
	}
	return strings.Join(quoted, ",")
}

// quoteCell escapes quotes, line breaks and invisible characters, so that a name can
// pass neither for a row nor for an instruction. A cut is marked outside the quotes.
func quoteCell(cell any, limit int) string {
	if spelt, isSpelt := cell.(Spelt); isSpelt {
		return spelt.Digits
	}
	switch v := Plain(cell).(type) {
	case nil:
		return "null"
	case string:
		if count := utf8.RuneCountInString(v); count > limit {
			return strconv.Quote(string([]rune(v)[:limit])) + textExcerptCut.With("count", count).In(msg.English)
		}
		return strconv.Quote(v)
	default:
		return Text(v)
	}
}
