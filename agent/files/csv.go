package files

import (
	"encoding/csv"
	"io"
	"strings"
	"unicode"

	"txagent/agent/table"
)

// byteOrderMark tells Excel that the text is UTF-8, and not the system's code page.
const byteOrderMark = "\uFEFF"

// WriteCSV writes a table for Excel to open. Text that Excel would run as a formula gets
// a leading apostrophe, since csv has no other way to mark text.
func WriteCSV(w io.Writer, t *table.Table) error {
	return StreamCSV(w, func(yield func(*table.Table, error) bool) { yield(t, nil) })
}

// StreamCSV is WriteCSV for a table that comes in parts.
func StreamCSV(w io.Writer, parts Parts) error {
	out := csv.NewWriter(w)
	started := false
	for part, err := range parts {
		if err != nil {
			return err
		}
		rows := part.Spelt().Rows
		if !started {
			started = true
			rows = withHeader(part)
			if _, err = io.WriteString(w, byteOrderMark); err != nil {
				return err
			}
		}
		if err = writeRecords(out, rows); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func writeRecords(out *csv.Writer, rows [][]any) error {
	var record []string
	for _, row := range rows {
		record = record[:0]
		for _, cell := range row {
			field := table.Text(cell)
			if _, isText := cell.(string); isText && looksLikeFormula(field) {
				field = "'" + field
			}
			record = append(record, field)
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	return nil
}

// looksLikeFormula includes the full-width signs, which East Asian editions of Excel accept.
func looksLikeFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeftFunc(text, unicode.IsSpace), "=+-@＝＋－＠") == 0
}

func withHeader(t *table.Table) [][]any {
	header := make([]any, len(t.Columns))
	for i, name := range t.Columns {
		header[i] = name
	}
	return append([][]any{header}, t.Spelt().Rows...)
}
