package weldlist

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/ps/geom"
	"txagent/store/lazy"
	"txagent/store/msg"
)

const longestShown = 255 // characters of a name

// sheet is one table being read.
type sheet struct {
	*table.Table
	options Options
	name    string // where several are read

	picks          picks
	width          int // its columns, before any were split
	attributes     []attribute
	placeless      bool // no column looks like a coordinate
	onlyKnownKinds bool
	numbers        map[role]numbers
	length         choice
	rowUnits       map[string]string // by the text of a unit cell
	joints         map[string]joint  // by the text of a type cell
	overflow       []int             // the columns that only a slipped row fills

	// These follow the rows.
	section     string       // the heading, title or sheet name that says they are no spot welds
	otherHeader *msg.Message // refuses those below a header that differs from the first
}

type numbers struct {
	values []float64
	ok     []bool
}

func (s *sheet) read(into *List) (err error) {
	note := s.Note
	s.recognise()
	if err = s.override(); err != nil {
		return err
	}
	s.weighCells()
	if err = s.settle(); err != nil {
		return err
	}
	s.placeless = false
	if s.length, err = s.lengthUnit(); err != nil {
		return err
	}
	if err = s.readNumbers(); err != nil {
		return err
	}
	unused := s.sortColumns(into)
	first := len(into.Welds)
	if err = s.readRows(into); err != nil {
		return err
	}
	angle, err := s.angleUnit(into.Welds[first:])
	if err != nil {
		return err
	}
	toDegrees(into.Welds[first:], angle.unit)
	s.report(into, angle, len(into.Welds)-first, unused)
	if note != nil {
		into.Notes = append(into.Notes, textWeldTableSays.With("note", note))
	}
	return nil
}

// weighCells completes the columns by what they hold, and gives names their own spelling.
func (s *sheet) weighCells() {
	s.Table = s.AsWritten(func(at int) bool {
		return slices.ContainsFunc([]role{name, number, parts, station}, func(r role) bool { return slices.Contains(s.picks[r], at) })
	})
	if s.options.Columns.Name == nil {
		s.weighIDs()
	}
	if s.options.Columns.Type == nil {
		s.findKinds()
	}
	for _, column := range s.Doubts.Overflow {
		if at := s.Column(column); !s.picks.has(at) {
			s.overflow = append(s.overflow, at)
		}
	}
}

func (s *sheet) readNumbers() (err error) {
	s.numbers = map[role]numbers{}
	for _, r := range slices.Concat(axes[:], angles[:], normals[:]) {
		if at := s.picks.one(r); at >= 0 {
			var n numbers
			if n.values, n.ok, err = files.ColumnNumbers(s.Table, at); err != nil {
				return textWeldNumberDoubt.With("column", s.Columns[at], "cause", msg.From(err))
			}
			s.numbers[r] = n
		}
	}
	return nil
}

func toDegrees(welds []Weld, unit string) {
	for i, w := range welds {
		switch {
		case unit == "":
			welds[i].RPY = nil
		case unit == "rad" && w.RPY != nil:
			for axis := range w.RPY {
				w.RPY[axis] *= 180 / math.Pi
			}
		}
	}
}

func (s *sheet) report(into *List, angle choice, count int, unused []string) {
	columns, words := s.describe()
	into.Readings = append(into.Readings, Reading{s.name, columns, s.length.unit, angle.unit, unused})
	into.partColumns = append(into.partColumns, s.headersOf(s.picks[parts])...)
	for _, r := range slices.Concat(angles[:], normals[:]) {
		into.turnColumns = append(into.turnColumns, s.headersOf(s.picks[r])...)
	}
	for _, rows := range s.Doubts.Unaccounted {
		into.Unaccounted = append(into.Unaccounted, strings.TrimPrefix(s.name+"!"+rows, "!"))
	}
	for text := range s.joints {
		into.kinds[text] = true
	}
	into.UnitAssumed = into.UnitAssumed || s.length.why == textWeldUnitAssumed
	for _, remark := range s.Doubts.Remarks {
		if s.name != "" {
			remark = textWeldInSheet.With("sheet", s.name, "cause", remark)
		}
		into.Warnings = append(into.Warnings, remark)
	}
	turns := textWeldNoAngles.With()
	if angle.unit != "" {
		turns = angle.why.With("unit", angle.unit)
	} else if s.picks.one(normals[0]) >= 0 {
		turns = textWeldByNormals.With()
	}
	into.Notes = append(into.Notes, textWeldListRead.With(
		"list", strings.TrimSuffix(into.Title+" / "+s.name, " / "), "count", count,
		"columns", words, "lengths", s.length.why.With("unit", s.length.unit), "angles", turns))
}

func (s *sheet) readRows(into *List) error {
	s.joints = map[string]joint{}
	into.Welds = slices.Grow(into.Welds, len(s.Rows))
	s.openSection()
	rowColumn, struckColumn := s.Column(table.RowColumn), s.Column(table.StruckColumn)
	for i, row := range s.Rows {
		w := Weld{Origin: Origin{s.name, i + 1}, Name: s.text(row, name), Station: cmp.Or(s.text(row, station), s.name)}
		w.attributes = s.attributes
		w.rows = s.Rows[i : i+1 : i+1]
		if rowColumn >= 0 {
			if number, given := row[rowColumn].(float64); given {
				w.Row = int(number)
			}
		}
		skipped := Skipped{Origin: w.Origin, Name: msg.Clip(w.Name, longestShown), Reason: Struck}
		if !table.IsStruck(row, struckColumn) {
			var column int
			skipped.Reason, column = s.readWeld(i, &w)
			switch {
			case s.otherHeader != nil && (skipped.Reason == "" || skipped.Reason == Unreadable):
				return s.otherHeader
			case column >= 0 && skipped.Reason == "":
				into.strangeKinds[cellText(row[column])]++
			case column >= 0:
				skipped.Cell = s.Columns[column] + ": " + table.QuoteRow(row[column:column+1], 60)
			case skipped.Reason == NotAWeld:
				skipped.Cell = table.QuoteRow([]any{s.section}, 60)
			}
		}
		if skipped.Reason == Unreadable && w.At != (geom.Vec{}) && w.At.InRange() {
			skipped.At = new(w.At)
		}
		if skipped.Reason == "" {
			s.noteCancelling(into, &w)
			into.Welds = append(into.Welds, w)
		} else {
			into.Skipped = append(into.Skipped, skipped)
		}
	}
	return nil
}

// readWeld fills in a weld, or says why the row is none. The column is the one that
// decided; for a weld, one with a type that is not known. It may be -1.
func (s *sheet) readWeld(i int, w *Weld) (_ Reason, column int) {
	row := s.Rows[i]
	if s.holdsNoData(i, w) {
		return NoData, -1
	}
	if at := s.cancelledBy(row); at >= 0 {
		return Struck, at
	}
	joint, typeColumn := s.jointIn(row)
	at, unread := s.triple(i, axes)
	if joint == otherJoint && (unread < 0 || w.Name != "") {
		return NotAWeld, typeColumn
	}
	if slipped := slices.IndexFunc(s.overflow, func(at int) bool { return row[at] != nil }); slipped >= 0 {
		return Unreadable, s.overflow[slipped]
	}
	scale := millimetres(s.length.unit)
	if text := s.text(row, unit); text != "" {
		scale = millimetres(s.rowUnits[text])
	}
	if unread < 0 {
		w.At = geom.Vec{at[0] * scale, at[1] * scale, at[2] * scale}
	}
	switch {
	case lookup.NameFault(w.Name) != nil || strings.HasPrefix(w.Name, "#") && failedFormula().MatchString(w.Name):
		return Unreadable, s.picks.one(name)
	case unread >= 0:
		return Unreadable, unread
	case scale == 0:
		return Unreadable, s.picks.one(unit)
	case !w.At.InRange():
		return Unreadable, s.picks.one(axes[slices.IndexFunc(w.At[:], func(x float64) bool { return math.Abs(x) > geom.MaxCoordinate })])
	}
	if unread = s.readOrientation(i, w, joint); unread >= 0 {
		return Unreadable, unread
	}
	s.readStack(row, w)
	if joint == strangeJoint {
		return "", typeColumn
	}
	return "", -1
}

// readOrientation gives the first column that cannot be read, or -1.
func (s *sheet) readOrientation(i int, w *Weld, joint joint) (unread int) {
	if joint != bareWeld && s.hasAny(s.Rows[i], angles) {
		rpy, unread := s.triple(i, angles)
		if unread >= 0 {
			return unread
		}
		w.RPY = &rpy
	}
	if !s.hasAny(s.Rows[i], normals) {
		return -1
	}
	normal, unread := s.triple(i, normals)
	if unit := normal.Unit(); unit != (geom.Vec{}) { // zeros are how a list says that it has none
		w.Normal = &unit
	}
	return unread
}

var failedFormula = lazy.Regexp(`^#(N/A|[A-Z/0]+[!?])$`)

func (s *sheet) hasAny(row []any, roles [3]role) bool {
	return slices.ContainsFunc(roles[:], func(r role) bool {
		at := s.picks.one(r)
		if at < 0 {
			return false
		}
		_, isNumber := row[at].(float64)
		return isNumber || !isBlank(cellText(row[at]))
	})
}

// triple reads three numbers, or gives the first column that has none.
func (s *sheet) triple(i int, roles [3]role) (v geom.Vec, unread int) {
	for axis, r := range roles {
		n := s.numbers[r]
		v[axis] = n.values[i]
		if !n.ok[i] {
			return v, s.picks.one(r)
		}
	}
	return v, -1
}

// isBlank knows what people put into a cell that does not apply.
func isBlank(text string) bool {
	return strings.Trim(text, "-/—–") == "" || text == "无" || strings.EqualFold(text, "n/a")
}

func (s *sheet) text(row []any, r role) string {
	if at := s.picks.one(r); at >= 0 {
		return cellText(row[at])
	}
	return ""
}

// cellText drops what cannot be seen, since it would make two names of one.
func cellText(cell any) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, table.Text(cell)))
}
