package files

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"txagent/agent/table"
	"txagent/store"
	"txagent/store/msg"
)

const (
	// placedColumns of a sheet without a header stay even if empty, since their places are their names.
	placedColumns = 26
	maxTitle      = 2000 // characters
	maxColumnName = 500
)

// sheetTable is a grid as a table.
type sheetTable struct {
	store.Origin
	store.Doubts
	columns []string
	rows    iter.Seq[[]any]

	body         iter.Seq[row]
	names        map[int32]string
	found        []column // by their place in the file
	grid         *grid
	unnamedFrom  int // where blocks were joined, the place from which their cells under no name stand
	fields       int // in its header, empty ones included
	total        int
	struck, part rowList
}

// rowList counts rows, and keeps the first few for a remark.
type rowList struct {
	count int
	first []string
}

func (l *rowList) add(number int) {
	const listed = 5
	l.count++
	if l.count <= listed {
		l.first = append(l.first, strconv.Itoa(number))
	} else if l.count == listed+1 {
		l.first = append(l.first, "…")
	}
}

func (s *sheetTable) empty() bool { return len(s.columns) == 1 }

// tabulate surveys every sheet before it reads any number, since one sheet may settle
// the decimal mark of another.
func tabulate(grids []*grid) ([]*sheetTable, error) {
	var spent budget
	var file spelling
	var sheets []*sheetTable
	for _, g := range grids {
		sheets = append(sheets, findLists(g)...)
	}
	for _, s := range sheets {
		if err := s.survey(&spent); err != nil {
			return nil, err
		}
		s.findIDs()
		for _, c := range s.found {
			if c.mostlyNumbers() && !c.holdsIDs {
				file |= c.spelling
			}
		}
	}
	for _, s := range sheets {
		s.nameColumns()
		if err := spent.spend(s.total*(len(s.columns)-1), 0); err != nil {
			return nil, err
		}
		s.findOverflow()
		s.settleNumbers(file)
		s.remarkOnRows()
		s.rows = s.convert(file)
	}
	return sheets, nil
}

func (s *sheetTable) column(place int32) (*column, error) {
	if place >= maxColumns {
		return nil, textUploadTooWide.With("limit", maxColumns)
	}
	for int(place) >= len(s.found) {
		s.found = append(s.found, column{})
	}
	return &s.found[place], nil
}

func (s *sheetTable) survey(spent *budget) error {
	for place := range s.names {
		if _, err := s.column(place); err != nil {
			return err
		}
	}
	var seen budget // refuses early; the cells are spent once the table's width is known
	for r := range s.body {
		s.total++
		text := 0
		live, verdict := r.live()
		for _, c := range live {
			found, err := s.column(c.column)
			if err != nil {
				return err
			}
			found.add(c, s.grid.asText)
			text += len(c.text)
		}
		if err := cmp.Or(seen.spend(len(r.cells), 0), spent.spendRow(0, text)); err != nil {
			return err
		}
		switch verdict {
		case struck:
			s.struck.add(r.number)
		case partlyStruck:
			s.part.add(r.number)
		}
	}
	return nil
}

// nameColumns drops the columns that hold nothing. One without a name gets its letter.
func (s *sheetTable) nameColumns() {
	ours := []string{table.RowColumn}
	if s.struck.count > 0 {
		ours = append(ours, table.StruckColumn)
	}
	names := ours // first, so that a column of the file cannot take their names
	var unnamed []string
	for place := range s.found {
		c := &s.found[place]
		name := s.names[int32(place)]
		if (name == "" || s.grid.optional) && c.cells == 0 && (!s.Headerless || place >= placedColumns) {
			continue
		}
		if name == "" {
			name, _ = excelize.ColumnNumberToName(place - s.unnamedFrom + 1) // the survey has checked the width
			unnamed = append(unnamed, name)
		}
		c.place = len(names) - len(ours)
		names = append(names, msg.Clip(name, maxColumnName))
	}
	s.columns = slices.Concat(table.Unique(names)[len(ours):], ours)
	if len(unnamed) > 0 && !s.Headerless {
		s.Remarks = append(s.Remarks, textReadUnnamedColumns.With("columns", unnamed))
	}
}

// findOverflow notes the columns of a text file that follow its header's last name. Under
// an empty field of the header, words are a remark, but numbers have slipped there.
func (s *sheetTable) findOverflow() {
	for place := len(s.found) - 1; s.fields > 0 && place >= 0 && s.names[int32(place)] == ""; place-- {
		if c := s.found[place]; c.cells > 0 && (place >= s.fields || c.mostlyNumbers()) {
			s.Overflow = append(s.Overflow, s.columns[c.place])
		}
	}
	slices.Reverse(s.Overflow)
}

func (s *sheetTable) remarkOnRows() {
	if s.struck.count > 0 {
		s.Remarks = append(s.Remarks, msg.ReadStruck.With("count", s.struck.count, "rows", s.struck.first))
	}
	if s.part.count > 0 {
		s.Remarks = append(s.Remarks, textReadPartlyStruck.With("count", s.part.count, "rows", s.part.first))
	}
}

// convert gives the rows as they are stored.
func (s *sheetTable) convert(file spelling) iter.Seq[[]any] {
	return func(yield func([]any) bool) {
		var written table.Written
		for r := range s.body {
			cells := make([]any, len(s.columns), len(s.columns)+1)
			live, verdict := r.live()
			written = written[:0]
			for _, c := range inOrder(live) {
				found := &s.found[c.column]
				var respelt bool
				if cells[found.place], respelt = found.read(c, file); respelt {
					written = written.With(found.place, c.text)
				}
			}
			last := len(cells) - 1
			if s.struck.count > 0 {
				cells[last-1] = float64(r.number)
				cells[last] = verdict == struck
			} else {
				cells[last] = float64(r.number)
			}
			if !yield(written.After(cells)) {
				return
			}
		}
	}
}

// inOrder puts the cells that were filled down among the others, and keeps one for a column.
func inOrder(cells []cell) []cell {
	for i := 1; i < len(cells); i++ {
		if cells[i-1].column >= cells[i].column {
			sorted := slices.SortedStableFunc(slices.Values(cells), byColumn)
			return slices.CompactFunc(sorted, func(a, b cell) bool { return a.column == b.column })
		}
	}
	return cells
}
