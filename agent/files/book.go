package files

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"txagent/agent/table"
	"txagent/store/msg"
)

const a4 = 9 // Excel's number for that paper

// Sheet is a table in a workbook.
type Sheet struct {
	Name string
	*table.Table
	// Decimals, unless zero, is how many a float64 shows.
	Decimals int
	// Picture, if set, is a PNG that stands beside the rows.
	Picture []byte
}

// WriteBook writes sheets with a frozen header and a filter, ruled, and set to print one
// page wide. The note is on a last sheet, and stands for those of the tables.
func WriteBook(w io.Writer, note *msg.Message, sheets ...Sheet) error {
	return writeWorkbook(w, func(book *excelize.File) error { return fillBook(book, note, sheets) })
}

func fillBook(book *excelize.File, note *msg.Message, sheets []Sheet) error {
	looks, err := addLooks(book)
	err = errors.Join(err, book.SetSheetName(sheet, sheets[0].Name))
	for i := 0; i < len(sheets) && err == nil; i++ {
		err = sheets[i].addTo(book, looks)
	}
	if err = errors.Join(err, addNote(book, note)); err != nil {
		return err
	}
	noteWidth, err := book.GetColWidth(noteSheet, "A")
	for row, language := range []msg.Language{msg.English, msg.Chinese} {
		err = errors.Join(err, book.SetRowHeight(noteSheet, row+1, heightOf(note.In(language), int(noteWidth))))
	}
	return errors.Join(err, book.SetCellStyle(noteSheet, "A1", "A2", looks.wrapped), fitToPage(book, noteSheet, new(a4)))
}

// looks holds the ids of ruled styles.
type looks struct {
	styles
	plain, wrapped int
}

func ruled(style *excelize.Style) *excelize.Style {
	for _, side := range []string{"left", "right", "top", "bottom"} {
		style.Border = append(style.Border, excelize.Border{Type: side, Color: "C9D2DC", Style: 1})
	}
	style.Alignment = &excelize.Alignment{Vertical: "top", WrapText: style.Alignment != nil && style.Alignment.WrapText}
	return style
}

func addLooks(book *excelize.File) (l looks, err error) {
	if l.styles, err = addStyles(book); err != nil {
		return l, err
	}
	for _, id := range []*int{&l.header, &l.text, &l.whole, &l.plain} {
		style, err := book.GetStyle(*id)
		if err == nil {
			*id, err = book.NewStyle(ruled(style))
		}
		if err != nil {
			return l, err
		}
	}
	l.wrapped, err = book.NewStyle(ruled(&excelize.Style{Alignment: &excelize.Alignment{WrapText: true}}))
	return l, err
}

// heightOf is the height, in points, that wrapped text needs. Not every program finds it.
func heightOf(text string, width int) float64 {
	const lineHeight = 17
	lines := 0
	for line := range strings.Lines(text) {
		lines += 1 + displayWidth(line)/(width-2*margin)
	}
	return min(float64(lines*lineHeight), excelize.MaxRowHeight)
}

func (s Sheet) addTo(book *excelize.File, l looks) error {
	if len(s.Rows) >= excelize.TotalRows {
		return sheetTooLarge()
	}
	rows := withHeader(s.Table)
	widths, err := measure(rows)
	fixed, fixedErr := book.NewStyle(ruled(&excelize.Style{CustomNumFmt: new("0." + strings.Repeat("0", s.Decimals))}))
	if err = errors.Join(err, fixedErr); err != nil {
		return err
	}
	stream, err := s.start(book, widths)
	if err != nil {
		return err
	}
	cells := make([]any, len(widths))
	for r, row := range rows {
		var options excelize.RowOpts
		for c, cell := range row {
			styled, isStyled := l.apply(cell, r == 0).(excelize.Cell)
			text, _ := cell.(string)
			switch _, isFloat := cell.(float64); {
			case isFloat && s.Decimals > 0:
				styled = excelize.Cell{StyleID: fixed, Value: cell}
			case displayWidth(text) > widest-margin:
				styled.StyleID = l.wrapped
				options.Height = max(options.Height, heightOf(text, widest))
			case !isStyled:
				styled = excelize.Cell{StyleID: l.plain, Value: table.Plain(cell)}
			}
			cells[c] = styled
		}
		if err = stream.SetRow("A"+strconv.Itoa(r+1), cells, options); err != nil {
			return err
		}
	}
	return stream.Flush()
}

func (s Sheet) start(book *excelize.File, widths []int) (*excelize.StreamWriter, error) {
	_, err := book.NewSheet(s.Name)
	if s.Picture != nil {
		beside, nameErr := excelize.CoordinatesToCellName(len(widths)+2, 2)
		err = errors.Join(err, nameErr, book.AddPictureFromBytes(s.Name, beside, &excelize.Picture{Extension: ".png", File: s.Picture}))
	}
	header := &excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: fmt.Sprintf("'%s'!$1:$1", s.Name), Scope: s.Name}
	err = errors.Join(err, addFilter(book, s.Name, len(widths), 1+len(s.Rows)), fitToPage(book, s.Name, new(a4)), book.SetDefinedName(header))
	if err != nil {
		return nil, err
	}
	for c, width := range widths { // measure has not seen the zeros that fill the decimals
		widths[c] = min(width+s.Decimals, widest)
	}
	return startList(book, s.Name, widths)
}
