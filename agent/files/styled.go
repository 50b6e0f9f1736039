package files

import (
	"errors"
	"io"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// Style is how a line looks.
type Style struct {
	Fill     string // RRGGBB, or nothing
	Bold     bool
	Sentence bool // one text that spans the summary's columns
}

// Line is a row of a sheet. Its cells are nil, text, an int or a float64.
type Line struct {
	Style
	Cells []any
}

// StyledSheet is a sheet whose lines each have their own look.
type StyledSheet struct {
	Name  string
	Lines []Line
}

// WriteStyled writes a summary in three columns (a label, a count and its meaning), and
// then lists, each with a frozen header and a filter.
func WriteStyled(w io.Writer, summary StyledSheet, lists ...StyledSheet) error {
	return writeWorkbook(w, func(book *excelize.File) error {
		b := styledBook{book, map[cellLook]int{}}
		err := b.addSummary(summary)
		for i := 0; i < len(lists) && err == nil; i++ {
			err = b.addList(lists[i])
		}
		return err
	})
}

type styledBook struct {
	book   *excelize.File
	styles map[cellLook]int
}

type cellLook struct {
	Style
	text, decimals, count bool
}

func (b styledBook) addSummary(s StyledSheet) error {
	if err := errors.Join(b.book.SetSheetName(sheet, s.Name), fitToPage(b.book, s.Name, nil)); err != nil {
		return err
	}
	stream, err := startSheet(b.book, s.Name, []int{24, 10, 90})
	if err != nil {
		return err
	}
	return b.writeLines(stream, s.Lines)
}

func (b styledBook) addList(s StyledSheet) error {
	if len(s.Lines) > excelize.TotalRows {
		return sheetTooLarge()
	}
	widths := s.widths()
	_, err := b.book.NewSheet(s.Name)
	if err = errors.Join(err, addFilter(b.book, s.Name, len(widths), len(s.Lines)), fitToPage(b.book, s.Name, nil)); err != nil {
		return err
	}
	stream, err := startList(b.book, s.Name, widths)
	if err != nil {
		return err
	}
	return b.writeLines(stream, s.Lines)
}

// widths counts bytes, which is room for Chinese too.
func (s StyledSheet) widths() []int {
	const least, spare = 11, 4
	widths := slices.Repeat([]int{least}, len(s.Lines[0].Cells))
	for _, l := range s.Lines {
		for c, cell := range l.Cells {
			if text, isText := cell.(string); isText {
				widths[c] = min(max(widths[c], len(text)+spare), widest)
			}
		}
	}
	return widths
}

func (b styledBook) writeLines(stream *excelize.StreamWriter, lines []Line) (err error) {
	for r := 0; r < len(lines) && err == nil; r++ {
		err = b.writeLine(stream, strconv.Itoa(r+1), lines[r])
	}
	return errors.Join(err, stream.Flush())
}

func (b styledBook) writeLine(stream *excelize.StreamWriter, row string, l Line) error {
	cells := make([]any, len(l.Cells))
	for c, value := range l.Cells {
		s := cellLook{Style: l.Style}
		_, s.text = value.(string)
		_, s.decimals = value.(float64)
		_, s.count = value.(int)
		id, err := b.styleID(s)
		if err != nil {
			return err
		}
		cells[c] = excelize.Cell{StyleID: id, Value: value}
	}
	if !l.Sentence {
		return stream.SetRow("A"+row, cells)
	}
	// Excel does not fit a merged row to its text.
	const bytesPerLine, lineHeight, tallest = 115, 15.0, 400
	height := min(lineHeight*float64(1+len(l.Cells[0].(string))/bytesPerLine), tallest)
	return errors.Join(stream.SetRow("A"+row, cells, excelize.RowOpts{Height: height}), stream.MergeCell("A"+row, "C"+row))
}

func (b styledBook) styleID(s cellLook) (id int, err error) {
	if id, known := b.styles[s]; known {
		return id, nil
	}
	const twoDecimals = 2
	format := &excelize.Style{
		Font:      &excelize.Font{Bold: s.Bold, Family: "Calibri", Size: 11},
		Alignment: &excelize.Alignment{WrapText: s.Sentence, Vertical: "center"},
	}
	if s.count {
		format.Alignment.Horizontal = "left"
	} else if s.decimals {
		format.NumFmt = twoDecimals
		format.Alignment.Horizontal = "right"
		format.Alignment.Indent = 1
	}
	if s.text && !s.Sentence { // Excel shows a long cell of that format as ####
		format.NumFmt = textFormat
	}
	if s.Fill != "" {
		format.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{s.Fill}}
	}
	b.styles[s], err = b.book.NewStyle(format)
	return b.styles[s], err
}
