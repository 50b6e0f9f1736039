package files

import (
	"errors"
	"io"

	"github.com/xuri/excelize/v2"
)

// HeaderFill is the colour of a header.
const HeaderFill = "E3EAF2"

// writeWorkbook writes to w what fill puts into a new workbook, or nothing if fill fails.
func writeWorkbook(w io.Writer, fill func(*excelize.File) error) (err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	if err = fill(book); err != nil {
		return err
	}
	return book.Write(w)
}

func sheetTooLarge() error {
	return textSheetTooLarge.With("rows", excelize.TotalRows, "columns", excelize.MaxColumns)
}

// addFilter comes before fitToPage, whose setting it forgets, and before startSheet,
// whose stream keeps what the sheet has by then.
func addFilter(book *excelize.File, name string, columns, rows int) error {
	last, err := excelize.CoordinatesToCellName(columns, rows)
	if err != nil {
		return err
	}
	return book.AutoFilter(name, "A1:"+last, nil)
}

// fitToPage sets a sheet to print one page wide, on the printer's own paper if none is given.
func fitToPage(book *excelize.File, name string, paper *int) error {
	return errors.Join(
		book.SetSheetProps(name, &excelize.SheetPropsOptions{FitToPage: new(true)}),
		book.SetPageLayout(name, &excelize.PageLayoutOptions{Size: paper, Orientation: new("landscape"), FitToHeight: new(0)}),
	)
}

func startSheet(book *excelize.File, name string, widths []int) (*excelize.StreamWriter, error) {
	stream, err := book.NewStreamWriter(name)
	for c := 0; c < len(widths) && err == nil; c++ {
		err = stream.SetColWidth(c+1, c+1, float64(widths[c]))
	}
	return stream, err
}

// startList starts a sheet whose first row stays in view.
func startList(book *excelize.File, name string, widths []int) (*excelize.StreamWriter, error) {
	stream, err := startSheet(book, name, widths)
	if err != nil {
		return nil, err
	}
	return stream, stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
}
