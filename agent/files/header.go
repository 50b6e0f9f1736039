package files

import (
	"slices"
	"strings"

	"txagent/store/lazy"
)

// headRows is how many rows from the top are searched for the header and show the body's shape.
const headRows = 80

// recordTags start the rows of the weld formats that have no header: VIP and ema.
var recordTags = []string{"WSPOT", "Gr", "Pt"}

// class is what a cell holds, or most cells of a column.
type class uint8

const (
	blank  class = iota
	word         // text without a digit
	code         // text with one, such as WP1001
	figure       // a number, a date, a truth value or an error
)

func classOf(c cell) class {
	switch {
	case c.kind != textCell || spell(c.text) != 0:
		return figure
	case strings.ContainsAny(c.text, "0123456789"):
		return code
	}
	return word
}

// head is the top of a sheet. A header is told from titles and data by the body below it.
type head struct {
	rows    []row
	merges  []merge
	width   int             // how many cells a full row has
	classes map[int32]class // the body's columns of figures and of codes
	figures int             // how many are figures
}

// topRows are those of a sheet in which its first header is looked for.
func topRows(g *grid) (rows []row) {
	for r := range g.rows {
		rows = append(rows, row{r.number, slices.Clone(r.cells)})
		if len(rows) == headRows {
			break
		}
	}
	return rows
}

func newHead(rows []row, merges []merge) *head {
	h := &head{rows: rows, classes: map[int32]class{}}
	if len(rows) == 0 {
		return h
	}
	startingAt := func(number int) int {
		i, _ := slices.BinarySearchFunc(merges, number, func(m merge, number int) int { return m.top - number })
		return i
	}
	h.merges = merges[startingAt(rows[0].number):startingAt(rows[len(rows)-1].number+1)]
	widths := make([]int, len(rows))
	for i, r := range rows {
		widths[i] = len(r.cells)
	}
	slices.Sort(widths)
	h.width = widths[max(len(widths)-1-max(len(widths)/5, 1), 0)] // not the widest, which may be a stray
	h.classify()
	return h
}

func (h *head) wide(r row) bool { return 2*len(r.cells) > h.width }

// classify takes the lower half of the wide rows for the body.
func (h *head) classify() {
	wide := slices.DeleteFunc(slices.Clone(h.rows), func(r row) bool { return !h.wide(r) })
	counts := map[int32][figure + 1]int{}
	for _, r := range wide[len(wide)/2:] {
		for _, c := range r.cells {
			count := counts[c.column]
			count[classOf(c)]++
			counts[c.column] = count
		}
	}
	for column, count := range counts {
		if count[figure] > 0 && count[figure] >= count[code]+count[word] {
			h.classes[column] = figure
			h.figures++
		} else if count[figure]+count[code] > count[word] && len(wide) > 1 {
			h.classes[column] = code
		}
	}
}

// likeness counts a row's cells by how they fit the body.
type likeness struct {
	figures, overFigures int // in columns of figures: those that are one, and the others
	codes, overCodes     int // the same in columns of codes
	anyFigure            bool
}

func (h *head) likeness(r row) (l likeness) {
	for _, c := range r.cells {
		own := classOf(c)
		l.anyFigure = l.anyFigure || own == figure
		switch body := h.classes[c.column]; {
		case body == figure && own == figure:
			l.figures++
		case body == figure:
			l.overFigures++
		case body == code && own != word:
			l.codes++
		case body == code:
			l.overCodes++
		}
	}
	return l
}

// isForm tells a title row such as "Project: Door | Revision: 3".
func isForm(r row) bool {
	return slices.ContainsFunc(r.cells, func(c cell) bool { return strings.ContainsAny(c.text, ":：") && c.kind == textCell })
}

func (h *head) isData(r row) bool {
	l := h.likeness(r)
	switch first := r.cells[0].text; {
	case r.isTagged():
		return true
	case !h.wide(r) || strings.HasSuffix(first, ":") || strings.HasSuffix(first, "："):
		return false
	case h.figures > 0 && l.figures+l.overFigures > 0:
		return 2*l.figures >= h.figures && l.figures > 2*l.overFigures
	}
	return l.codes > 0 && l.overCodes == 0
}

// mayLabel reports whether a row that is not data could name the columns.
func (h *head) mayLabel(r row) bool {
	l := h.likeness(r)
	if h.figures > 0 && l.overFigures > 0 {
		return h.wide(r) || len(r.cells) > 1 && 2*l.overFigures >= h.figures
	}
	return h.wide(r) && (h.figures == 0 || !l.anyFigure && len(r.cells) > h.figures)
}

func distinct(r row) bool {
	seen := map[string]bool{}
	for _, c := range r.cells {
		seen[c.words()] = true
	}
	return len(seen) == len(r.cells)
}

// outranks reports whether a later row is the better header. In doubt the earlier one
// wins, since the rows below a header all stay in the table.
func (h *head) outranks(later, earlier row) bool {
	l := h.likeness(later)
	more := len(later.cells) - len(earlier.cells)
	switch {
	case l.anyFigure || l.overFigures+l.overCodes == 0:
		return !l.anyFigure && more > 0 && isForm(earlier)
	case l.codes > 0 && l.overCodes == 0:
		return false
	case more > 0:
		return true
	}
	return distinct(later) && (isForm(earlier) && !isForm(later) || h.likeness(earlier).anyFigure || more == 0 && l.overFigures > 1)
}

// header finds the header's rows, from first up to end. There may be none.
func (h *head) header() (first, end int) {
	best := -1
	for i, r := range h.rows {
		if h.isData(r) {
			break
		}
		if h.mayLabel(r) && (best < 0 || h.outranks(r, h.rows[best])) {
			best = i
		}
	}
	if cover := len(h.rows) == 1 && len(h.merges) > 0; best < 0 || cover {
		return 0, 0
	}
	first = best
	end = best + 1
	for first > 0 && h.stacked(first) {
		first--
	}
	for end < len(h.rows) && h.stacked(end) {
		end++
	}
	return first, end
}

// stacked reports whether row i and the one above it are parts of one header.
func (h *head) stacked(i int) bool {
	upper, lower := h.rows[i-1], h.rows[i]
	if upper.number+1 != lower.number || h.isData(lower) || len(upper.cells) == 1 && upper.cells[0].column <= lower.cells[0].column {
		return false
	}
	tall, broad := false, false
	for _, m := range h.merges {
		if m.top <= upper.number && upper.number <= m.bottom && m.left <= lower.cells[len(lower.cells)-1].column {
			tall = tall || m.bottom >= lower.number
			broad = broad || upper.has(m.left) && lower.has(m.left) && m.right > m.left && lower.has(m.left+1)
		}
	}
	l := h.likeness(lower)
	switch {
	case tall && broad || isUnits(lower):
		return true
	case l.anyFigure || l.overFigures+l.overCodes == 0 || l.codes > 0 && l.overCodes == 0 || isForm(upper):
		return false
	case tall:
		return true
	}
	// The lower row needs the upper one if it leaves a column unnamed or repeats a name.
	needed := !distinct(lower) || slices.ContainsFunc(upper.cells, func(c cell) bool { return !lower.has(c.column) })
	if broad {
		amongNotes := i > 1 && h.rows[i-2].number+1 == upper.number && len(h.rows[i-2].cells) > 2
		return needed || !amongNotes
	}
	return needed && slices.ContainsFunc(upper.cells, func(c cell) bool {
		return lower.has(c.column) && lower.has(c.column+1) && !upper.has(c.column+1)
	})
}

func (r row) has(column int32) bool {
	_, found := slices.BinarySearchFunc(r.cells, cell{column: column}, byColumn)
	return found
}

const noUnit = "-"

var unit = lazy.Regexp(`(?i)^[(\[（]? *(mm|cm|m|in|inch|deg|degrees?|grad|°|rad|s|ms|kN|kA|毫米|厘米|米|度|弧度) *[)\]）]?$`)

// isUnits tells a row such as "- | mm | mm | mm" under the names.
func isUnits(r row) bool {
	units, others := 0, 0
	for _, c := range r.cells {
		switch {
		case unit().MatchString(c.text):
			units++
		case classOf(c) != word:
			return false
		case c.text != noUnit:
			others++
		}
	}
	return units > others
}

// names joins the words of the header's rows, by column.
func (h *head) names(first, end int) map[int32]string {
	names := map[int32]string{}
	for i := first; i < end; i++ {
		for n, c := range h.rows[i].cells {
			last := h.reach(i, end, c)
			words := c.words()
			if n+1 < len(h.rows[i].cells) {
				last = min(last, h.rows[i].cells[n+1].column-1)
			}
			for column := c.column; column <= last; column++ {
				if names[column] != words && (words != noUnit || i == first) {
					names[column] = strings.TrimSpace(names[column] + " " + words)
				}
			}
		}
	}
	return names
}

// reach is the last column that a header's cell stands over. Text files have no merged
// cells, so there it stands over the run of names below it.
func (h *head) reach(i, end int, c cell) int32 {
	for _, m := range h.merges {
		if m.top == h.rows[i].number && m.left == c.column {
			return m.right
		}
	}
	last := c.column
	for i+1 < end && h.rows[i+1].has(last) && h.rows[i+1].has(last+1) && !h.rows[i].has(last+1) {
		last++
	}
	return last
}
