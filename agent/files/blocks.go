package files

import (
	"cmp"
	"maps"
	"slices"
)

// lookAhead is how many rows show whether the first of them is a header: its own, and one of data.
const lookAhead = 5

// block is a run of a sheet's rows under one header.
type block struct {
	top, headerEnd int // the row numbers at which it starts, and at which its header ends
	first, last    int // the numbers of its rows, without the sheet's titles
	lastButOne     int
	count          int // of those rows
	titles         []row
	names          map[int32]string // nil without a header
	fields         int              // in a text file's header, empty ones included
	sample         row              // its first row of data that is a record
}

// blockFinder walks a sheet once, and starts a block at each header.
type blockFinder struct {
	*grid
	blocks  []*block
	labels  map[string]bool // the cells of the headers so far
	known   map[int]bool    // the numbers of rows that are known to be headers
	above   row             // the last row of data
	heading row             // the row before this one, if it has one cell
}

func findBlocks(g *grid) []*block {
	f := &blockFinder{grid: g, labels: map[string]bool{}, known: map[int]bool{}}
	top := topRows(g)
	f.blocks = []*block{f.firstBlock(top)}
	if slices.ContainsFunc(top, row.isTagged) { // the rows of these formats differ by their tags
		return f.blocks
	}
	var window []row
	for r := range g.rows {
		var spare []cell
		if len(window) == lookAhead {
			f.visit(window)
			spare = window[0].cells[:0]
			window = slices.Delete(window, 0, 1)
		}
		window = append(window, row{r.number, append(spare, r.cells...)})
	}
	for ; len(window) > 0; window = window[1:] {
		f.visit(window)
	}
	return f.blocks
}

// firstBlock finds the first header by the rows of its own block, so that no later and
// wider one can turn that block into titles.
func (f *blockFinder) firstBlock(rows []row) *block {
	if record := slices.IndexFunc(rows, row.isRecord); record >= 0 {
		if next := slices.IndexFunc(rows[record:], row.isLabels); next > 0 {
			rows = rows[:record+next]
		}
	}
	for {
		h := newHead(rows, f.merges)
		first, end := h.header()
		if end == 0 {
			return &block{}
		}
		if !holdsList(rows[:first], rows[first]) {
			b := f.blockUnder(h, first, end)
			b.top = 0
			b.titles = append(b.titles, rows[:first]...)
			return b
		}
		f.known[rows[first].number] = true
		rows = rows[:first]
	}
}

// holdsList tells data from titles, in the rows above a header.
func holdsList(rows []row, header row) bool {
	labels := map[string]bool{}
	for _, c := range header.cells {
		labels[nameKey(c.text)] = true
	}
	items := 0
	for i, r := range rows {
		if r.isRecord() || i+1 < len(rows) && r.isLabels() && r.sharesNames(labels) {
			return true
		}
		if len(r.cells) > 1 && classOf(r.cells[0]) != word && !isForm(r) {
			items++
		}
	}
	return items > 1
}

// sharesNames reports whether two cells of a row, and half of the shorter list, are among some labels.
func (r row) sharesNames(labels map[string]bool) bool {
	shared := 0
	for _, c := range r.cells {
		if labels[nameKey(c.text)] {
			shared++
		}
	}
	return shared >= 2 && 2*shared >= min(len(r.cells), len(labels))
}

func (f *blockFinder) blockUnder(h *head, first, end int) *block {
	b := &block{top: h.rows[first].number, headerEnd: h.rows[end-1].number, names: h.names(first, end)}
	for _, r := range h.rows[first:end] {
		b.fields = max(b.fields, f.fields[r.number])
		for _, c := range r.cells {
			f.labels[nameKey(c.text)] = true
		}
	}
	if b.fields == 0 && f.separator != 0 {
		b.fields = int(slices.Max(slices.Collect(maps.Keys(b.names)))) + 1
	}
	return b
}

// visit takes the first row of a window.
func (f *blockFinder) visit(window []row) {
	r := window[0]
	current := f.blocks[len(f.blocks)-1]
	if r.number > current.headerEnd {
		if next := f.blockAt(window, current); next != nil {
			f.blocks = append(f.blocks, next)
			current = next
		}
	}
	f.heading = row{}
	if r.number > at(current.titles, len(current.titles)-1).number {
		current.first = cmp.Or(current.first, r.number)
		current.lastButOne = current.last
		current.last = r.number
		current.count++
	}
	switch {
	case r.number <= current.headerEnd:
	case len(r.cells) == 1:
		f.heading = row{r.number, slices.Clone(r.cells)}
	default:
		f.above = row{r.number, append(f.above.cells[:0], r.cells...)}
		if current.sample.cells == nil && current.count < headRows && r.isRecord() {
			current.sample = row{r.number, slices.Clone(r.cells)}
		}
	}
}

// blockAt is the block whose header starts a window, or nil.
func (f *blockFinder) blockAt(window []row, current *block) *block {
	r := window[0]
	// A header that comes again may have a date or a number beside it.
	again := classOf(r.cells[0]) == word && f.labels[nameKey(r.cells[0].text)] && r.sharesNames(f.labels) && !r.isRecord()
	known := f.known[r.number] || again && at(window, 1).isRecord()
	if !known && (!again && !r.isLabels() || r.repeats(f.above) || len(window) > 1 && r.repeats(window[1])) {
		return nil
	}
	familiar := r.sharesNames(f.labels)
	if !known && !familiar && (classOf(r.cells[0]) != word || isForm(r) || !slices.ContainsFunc(window, row.hasValue)) {
		return nil
	}
	h := newHead(window, f.merges)
	end := 1
	for end < len(window) && h.stacked(end) {
		end++
	}
	b := h.names(0, end)
	below := at(window, end)
	values := below.valueColumns()
	overValues := values != nil && !slices.ContainsFunc(values, func(column int32) bool { return b[column] == "" })
	// One row of words among like rows of data is a row with unreadable cells.
	unlike := len(values) >= 3 || current.names == nil || len(b) > len(current.names) || !slices.Equal(values, f.above.valueColumns())
	isHeader := known || familiar && (overValues || f.labels[nameKey(r.cells[0].text)]) ||
		overValues && unlike && len(b) >= len(below.cells) && (end > 1 || distinct(r))
	if !isHeader {
		return nil
	}
	next := f.blockUnder(h, 0, end)
	if f.heading.cells != nil {
		next.titles = []row{f.heading}
	}
	return next
}

func (r row) hasValue() bool { return slices.ContainsFunc(r.cells, isValue) }

func (r row) isTagged() bool { return len(r.cells) > 1 && slices.Contains(recordTags, r.cells[0].text) }
