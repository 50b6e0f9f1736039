package files

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"txagent/store"
	"txagent/store/msg"
)

// maxLists bounds the tables of one sheet. Further blocks share the last, without a header.
const maxLists = 10

var (
	textReadBlocksJoined = msg.Define("read.blocks_joined",
		"The sheet has {count} blocks, each with its own header. They were read as one list, by the names of their columns. The later headers are in rows {rows}.",
		"工作表中有 {count} 个各带表头的数据块，已按列名合并为一个清单。后续表头位于第 {rows} 行。")
	textReadRowsApart = msg.DefineCounted("read.rows_apart",
		"1 row of the sheet is left out, since its columns do not match this list's: row {rows}. It is a table of its own.",
		"{count} rows of the sheet are left out, since their columns do not match this list's: rows {rows}. They are in a table of their own.",
		"工作表中有 {count} 行的列与本清单对不上，未计入：第 {rows} 行。它们另成一个表格。")
)

// list is the blocks of a sheet whose columns match.
type list struct {
	blocks []*block
	names  map[int32]string
	places []map[int32]int32 // for each block, where its named columns go
	moved  bool              // some block's columns differ from the first one's
}

// findLists gives a sheet's tables, those with welds or signals first.
func findLists(g *grid) []*sheetTable {
	if g.names != nil {
		return []*sheetTable{fixedTable(g)}
	}
	blocks := findBlocks(g)
	var lists []*list
	for _, b := range blocks {
		if slices.ContainsFunc(lists, func(l *list) bool { return l.join(b) }) {
			continue
		}
		if len(lists) >= maxLists-1 {
			b.names = nil
			b.headerEnd = b.top - 1
			b.titles = nil
		}
		if len(lists) < maxLists {
			lists = append(lists, &list{names: maps.Clone(b.names)})
		}
		last := lists[len(lists)-1]
		last.blocks = append(last.blocks, b)
		last.places = append(last.places, nil)
	}
	for _, l := range lists[1:] {
		l.blocks[0].takeHeading(blocks)
	}
	slices.SortStableFunc(lists, func(a, b *list) int { return cmp.Compare(a.rank(), b.rank()) })
	tables := make([]*sheetTable, len(lists))
	for i, l := range lists {
		tables[i] = l.table(g, blocks)
		if i > 0 || len(lists) > 1 && g.name == "" {
			tables[i].Sheet = strings.TrimSpace(fmt.Sprintf("%s (%s)", g.name, l.blocks[0].span()))
		}
	}
	return tables
}

func fixedTable(g *grid) *sheetTable {
	s := newSheetTable(g)
	s.body = g.body(func(int) bool { return true })
	s.names = map[int32]string{}
	for i, name := range g.names {
		s.names[int32(i)] = name
	}
	return s
}

func newSheetTable(g *grid) *sheetTable {
	s := &sheetTable{Origin: store.Origin{Sheet: g.name, Hidden: g.hidden, Titles: slices.Clip(g.titles)}, grid: g}
	s.Remarks = slices.Clip(g.remarks)
	return s
}

func (l *list) rank() int {
	first := l.blocks[0]
	switch {
	case first.sample.cells == nil:
		return 2
	case first.names == nil:
		return 1
	}
	return 0
}

// takeHeading moves the line above a header from the block before, which is another list's.
func (b *block) takeHeading(all []*block) {
	if b.titles == nil {
		return
	}
	before := all[slices.Index(all, b)-1]
	b.top, b.first = b.titles[0].number, b.titles[0].number
	b.count++
	before.count--
	before.last = before.lastButOne
}

func (b *block) span() string {
	if b.first == b.last {
		return fmt.Sprint(b.first)
	}
	return fmt.Sprintf("%d-%d", b.first, b.last)
}

func (l *list) table(g *grid, all []*block) *sheetTable {
	s := newSheetTable(g)
	first := l.blocks[0]
	s.Headerless = l.names == nil
	s.names = l.names
	s.fields = first.fields
	if l.moved {
		s.unnamedFrom = int(l.width())
		s.fields += min(s.fields, 1) * s.unnamedFrom
	}
	s.body = l.rows(g, all, int32(s.unnamedFrom))
	titles := first.titles
	if first != all[0] { // what stands at the top, such as a unit, is about the whole sheet
		titles = slices.Concat(all[0].titles, titles)
	}
	for _, r := range titles {
		s.Titles = append(s.Titles, r.title())
	}
	l.account(s, all)
	return s
}

func (r row) title() string {
	words := make([]string, len(r.cells))
	for i, c := range r.cells {
		words[i] = msg.Clip(c.words(), maxTitle)
	}
	return msg.Clip(strings.Join(words, " "), maxTitle)
}

// account says what became of the sheet's other blocks.
func (l *list) account(s *sheetTable, all []*block) {
	const mostNamed = 100
	var headers rowList
	own := l.blocks
	apart := 0
	for _, b := range all {
		switch {
		case len(own) == 0 || own[0] != b:
			apart += b.count
			if len(s.Unaccounted) < mostNamed {
				s.Unaccounted = append(s.Unaccounted, b.span())
			}
			continue
		case b != l.blocks[0] && b.names != nil:
			headers.add(b.top)
		}
		own = own[1:]
	}
	if headers.count > 0 {
		s.Remarks = append(s.Remarks, textReadBlocksJoined.With("count", headers.count+1, "rows", headers.first))
	}
	if apart > 0 {
		s.Remarks = append(s.Remarks, textReadRowsApart.With("count", apart, "rows", s.Unaccounted))
	}
}

// rows gives the data of the list's blocks, each cell in the list's column. Cells under
// no name go past all names, unless shift is zero.
func (l *list) rows(g *grid, all []*block, shift int32) iter.Seq[row] {
	return func(yield func(row) bool) {
		inAll, own := 0, 0
		keep := func(number int) bool {
			for ; inAll+1 < len(all) && all[inAll+1].top <= number; inAll++ {
				if own+1 < len(l.blocks) && all[inAll+1] == l.blocks[own+1] {
					own++
				}
			}
			return all[inAll] == l.blocks[own] && number > l.blocks[own].headerEnd
		}
		for r := range g.body(keep) {
			if shift > 0 {
				r.cells = l.place(r.cells, own, shift)
			}
			if !yield(r) {
				return
			}
		}
	}
}

func (l *list) place(cells []cell, block int, shift int32) []cell {
	cells = slices.Clone(cells)
	for i, c := range cells {
		if place, has := l.places[block][c.column]; has {
			cells[i].column = place
		} else if l.blocks[block].names[c.column] == "" {
			cells[i].column += shift
		}
	}
	return cells
}
