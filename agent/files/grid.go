package files

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"txagent/agent/table"
	"txagent/store/msg"
)

// grid is a sheet or a text file as it was saved, before a header is looked for.
type grid struct {
	name   string
	hidden bool
	rows   iter.Seq[row] // may be run again; a row's cells last only until the next row
	merges []merge       // by their top rows
	names  []string      // the columns, where the format fixes them
	asText bool          // no cell is to be read as a number
	titles []string
	// optional is true if a fixed column that holds nothing is left out.
	optional bool

	separator byte        // of a text file
	fields    map[int]int // by number, how many its top rows have, empty ones included
	remarks   msg.Lines
}

// row has at least one cell, and none that is empty.
type row struct {
	number int
	cells  []cell
}

type cellKind uint8

const (
	emptyCell cellKind = iota
	textCell
	numberCell
	boolCell
	dateCell  // as ISO 8601, in text
	errorCell // such as #N/A, in text
)

type strike uint8

const (
	unstruck strike = iota
	partlyStruck
	struck
)

type cell struct {
	text   string // of a number too, if a workbook shows it with trailing zeros
	number float64
	column int32 // from zero
	kind   cellKind
	strike strike
}

func (c cell) value() any {
	switch c.kind {
	case emptyCell:
		return nil
	case numberCell:
		return c.number
	case boolCell:
		return c.number != 0
	}
	return c.text
}

// words gives a cell on one line.
func (c cell) words() string { return strings.Join(strings.Fields(table.Text(c.value())), " ") }

// merge is a merged range, with its ends.
type merge struct {
	top, bottom int
	left, right int32
}

// body gives the rows whose numbers are wanted, with vertically merged cells filled down.
func (g *grid) body(wanted func(number int) bool) iter.Seq[row] {
	return func(yield func(row) bool) {
		filler := filler{pending: g.merges, open: map[int32]openMerge{}}
		for r := range g.rows {
			if wanted(r.number) && !yield(filler.fill(r)) {
				return
			}
		}
	}
}

type filler struct {
	pending []merge
	open    map[int32]openMerge // by column
}

type openMerge struct {
	cell   cell
	bottom int
}

func (f *filler) fill(r row) row {
	own := r.cells
	find := func(column int32) (int, bool) { return slices.BinarySearchFunc(own, cell{column: column}, byColumn) }
	r.cells = slices.Clip(own)
	for column, open := range f.open {
		if open.bottom < r.number {
			delete(f.open, column)
		} else if _, has := find(column); !has {
			r.cells = append(r.cells, open.cell)
		}
	}
	for ; len(f.pending) > 0 && f.pending[0].top <= r.number; f.pending = f.pending[1:] {
		if m := f.pending[0]; m.top == r.number && m.bottom > m.top {
			if i, has := find(m.left); has && own[i].strike != struck {
				f.open[m.left] = openMerge{own[i], m.bottom}
			}
		}
	}
	return r
}

func byColumn(a, b cell) int { return cmp.Compare(a.column, b.column) }

// live gives a row's verdict, and its cells without the old values of a row that still counts.
func (r row) live() ([]cell, strike) {
	verdict := r.strike()
	if verdict != partlyStruck {
		return r.cells, verdict
	}
	return slices.DeleteFunc(slices.Clone(r.cells), func(c cell) bool { return c.strike == struck }), verdict
}

// strike judges a row. People strike out all of it, or its first cell or its name; a line
// through another cell marks an old value in a row that still counts.
func (r row) strike() strike {
	count := 0
	most := unstruck
	for _, c := range r.cells {
		most = max(most, c.strike)
		if c.strike == struck {
			count++
		}
	}
	if count == 0 {
		return most
	}
	name := max(slices.IndexFunc(r.cells, func(c cell) bool { return c.kind == textCell }), 0)
	if 2*count > len(r.cells) || r.cells[0].strike == struck || r.cells[name].strike == struck {
		return struck
	}
	return partlyStruck
}
