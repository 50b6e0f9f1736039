package files

import (
	"io"
	"iter"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"txagent/agent/table"
)

// Parts is a table that is too long to hold: at least one part, all with the same columns.
type Parts = iter.Seq2[*table.Table, error]

// StreamXLSX writes a sheet like WriteXLSX's, with columns that fit the first part. Text in the last column
// that is too long for a cell goes on in the cells to its right. Nothing reaches w before the last part is read.
func StreamXLSX(w io.Writer, parts Parts) error {
	return writeWorkbook(w, func(book *excelize.File) error {
		s := plainSheet{book: book}
		for part, err := range parts {
			if err == nil {
				err = s.addPart(part)
			}
			if err != nil {
				return err
			}
		}
		return s.stream.Flush()
	})
}

func (s *plainSheet) addPart(part *table.Table) error {
	rows := withHeader(part)
	last := len(part.Columns) - 1
	pieces, heads := make([][]any, len(rows)), make([][]any, len(rows))
	for r, row := range rows {
		pieces[r] = append(row[:last:last], cellSized(row[last])...)
		heads[r] = pieces[r][:last+1]
	}
	widths, err := measure(heads)
	if err != nil {
		return err
	}
	if s.stream != nil {
		return s.add(pieces[1:])
	}
	if err = s.start(widths, excelize.TotalRows); err != nil {
		return err
	}
	return s.add(pieces)
}

// cellSized cuts a text into pieces that Excel's cells hold.
func cellSized(cell any) (pieces []any) {
	text, isText := cell.(string)
	if !isText {
		return []any{cell}
	}
	start, units := 0, 0
	for at, r := range text {
		if units += utf16.RuneLen(r); units > excelize.TotalCellChars {
			pieces = append(pieces, text[start:at])
			start = at
			units = utf16.RuneLen(r)
		}
	}
	return append(pieces, text[start:])
}
