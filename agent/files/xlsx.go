package files

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/width"

	"txagent/agent/table"
	"txagent/store/msg"
)

const (
	sheet       = "Sheet1"
	noteSheet   = "About 说明"
	textFormat  = 49 // Excel's built-in "@"
	wholeFormat = 1  // and its "0"
	// From this size on, Excel's General format shows a number with an exponent.
	exponentFrom = 1e11
	// From this size on Excel drops digits, so that an id must be text.
	inexactFrom = 1e15

	// Widths, in Latin characters.
	narrowest    = 8
	widest       = 60
	margin       = 2
	filterButton = 3
)

// WriteXLSX writes a sheet with a frozen header and a filter, and a second one for the
// table's note. A table that Excel cannot hold is an error, before anything is written to w.
func WriteXLSX(w io.Writer, t *table.Table) error {
	if len(t.Rows) >= excelize.TotalRows || len(t.Columns) > excelize.MaxColumns {
		return sheetTooLarge()
	}
	rows := withHeader(t)
	widths, err := measure(rows)
	if err != nil {
		return err
	}
	return writeWorkbook(w, func(book *excelize.File) error {
		if err := addNote(book, t.Note); err != nil {
			return err
		}
		s := plainSheet{book: book}
		if err := s.start(widths, len(rows)); err != nil {
			return err
		}
		if err := s.add(rows); err != nil {
			return err
		}
		return s.stream.Flush()
	})
}

// plainSheet is a list on a workbook's first sheet. Its first row is the header.
type plainSheet struct {
	book    *excelize.File
	styles  styles
	stream  *excelize.StreamWriter
	written int
}

func (s *plainSheet) start(widths []int, rows int) (err error) {
	if s.styles, err = addStyles(s.book); err != nil {
		return err
	}
	if err = addFilter(s.book, sheet, len(widths), rows); err != nil {
		return err
	}
	s.stream, err = startList(s.book, sheet, widths)
	return err
}

func (s *plainSheet) add(rows [][]any) error {
	var cells []any
	for _, row := range rows {
		s.written++
		if s.written > excelize.TotalRows {
			return sheetTooLarge()
		}
		cells = cells[:0]
		for _, cell := range row {
			cells = append(cells, s.styles.apply(cell, s.written == 1))
		}
		if err := s.stream.SetRow("A"+strconv.Itoa(s.written), cells); err != nil {
			return err
		}
	}
	return nil
}

// addNote states a table's note, if it has one, on a sheet of its own, where it disturbs
// no program that reads the list. It is in both languages, since the file travels.
func addNote(book *excelize.File, note *msg.Message) error {
	if note == nil {
		return nil
	}
	const noteWidth = 100
	_, err := book.NewSheet(noteSheet)
	return errors.Join(err, book.SetColWidth(noteSheet, "A", "A", noteWidth),
		book.SetCellStr(noteSheet, "A1", note.In(msg.English)), book.SetCellStr(noteSheet, "A2", note.In(msg.Chinese)))
}

// measure finds the width of each column, and refuses a cell that excelize would cut.
func measure(rows [][]any) ([]int, error) {
	widths := make([]int, len(rows[0]))
	for r, row := range rows {
		for c, cell := range row {
			text := table.Text(cell)
			if len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars {
				name, _ := excelize.CoordinatesToCellName(c+1, r+1) // the table's size has been checked
				return nil, TextSheetCellTooLong.With("cell", name, "limit", excelize.TotalCellChars)
			}
			needed := displayWidth(text) + margin
			if r == 0 {
				needed += filterButton
			}
			widths[c] = min(max(widths[c], needed, narrowest), widest)
		}
	}
	return widths, nil
}

// displayWidth counts a Chinese character as two.
func displayWidth(text string) (total int) {
	for _, r := range text {
		total++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			total++
		}
	}
	return total
}

// styles holds ids in one workbook.
type styles struct {
	header, text, whole int
	decimals            [exactDigits + 1]int // by how many they show
}

func addStyles(book *excelize.File) (styles, error) {
	header, headerErr := book.NewStyle(&excelize.Style{
		NumFmt: textFormat,
		Font:   &excelize.Font{Bold: true, Family: "Calibri", Size: 11},
		Fill:   excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{HeaderFill}},
	})
	text, textErr := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	whole, wholeErr := book.NewStyle(&excelize.Style{NumFmt: wholeFormat})
	all := styles{header: header, text: text, whole: whole}
	err := errors.Join(headerErr, textErr, wholeErr)
	for count := 1; count < len(all.decimals) && err == nil; count++ {
		all.decimals[count], err = book.NewStyle(&excelize.Style{CustomNumFmt: new("0." + strings.Repeat("0", count))})
	}
	return all, err
}

// apply formats text as text, so that "=A1" and "007" survive even an edit in Excel.
func (s styles) apply(cell any, header bool) any {
	if spelt, isSpelt := cell.(table.Spelt); isSpelt && len(spelt.Digits) <= exactDigits {
		return excelize.Cell{StyleID: s.decimals[spelt.Decimals()], Value: spelt.Value}
	}
	cell = table.Plain(cell)
	switch value := cell.(type) {
	case string:
		if header {
			return excelize.Cell{StyleID: s.header, Value: cell}
		}
		return excelize.Cell{StyleID: s.text, Value: cell}
	case float64:
		if size := max(value, -value); inexactFrom <= size && size < 1e21 {
			return excelize.Cell{StyleID: s.text, Value: table.Text(value)}
		}
		if max(value, -value) >= exponentFrom {
			return excelize.Cell{StyleID: s.whole, Value: cell}
		}
	}
	return cell
}
