package weldlist

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"txagent/agent/table"
	"txagent/ps"
	"txagent/store/lazy"
	"txagent/store/msg"
)

const askForUnit = "Ask the user, and pass unit."

// choice is a unit, and why it was taken.
type choice struct {
	unit string
	why  msg.Entry
}

const (
	unitWord     = `([a-zμ]+|[毫厘分微]?米|英[寸尺])`
	unitLabel    = `(?:\bunits?|einheit(?:en)?|单位)`
	quantityWord = `(?:` + unitLabel + `|\b(?:coordinates?|dimensions?|values|lengths?|positions?|koordinaten|ma(?:ß|ss)e|angaben|werte|xyz)|坐标|尺寸)`
)

var (
	// After such words, any unit is one.
	announcedUnit = lazy.Regexp(`(?i)` + unitLabel + `\s*[:=为是]\s*` + unitWord + `(?:\s+` + unitWord + `)?|` +
		quantityWord + `\s*(?:(?:are\s+|sind\s+)?in\s+` + unitWord + `|[(\[]` + unitWord + `[)\]])`)
	// Elsewhere FT, IN, DM and CM are the names of models and departments.
	bareUnit = lazy.Regexp(`(?i)(?:\bin\s+|` + unitLabel + `\s*)` + unitWord + `|[(\[]` + unitWord + `[)\]]`)
)

// unitsIn gives the units of length that a title plainly states.
func unitsIn(title string) (found []string) {
	title = norm.NFKC.String(title)
	add := func(word string) {
		if written := units()[fold(word)]; millimetres(written) > 0 {
			found = append(found, written)
		}
	}
	for _, match := range announcedUnit().FindAllStringSubmatch(title, -1) {
		if strings.EqualFold(match[1], "in") && units()[fold(match[2])] != "" { // "Unit: in mm"
			match[1] = match[2]
		}
		add(match[1] + match[3] + match[4])
	}
	for _, match := range bareUnit().FindAllStringSubmatch(title, -1) {
		if word := match[1] + match[2]; len(word) > 2 || word == "m" || word == "cm" || strings.EqualFold(word, "mm") {
			add(word)
		}
	}
	return found
}

// stated gives the units that the headers of some roles state.
func (s *sheet) stated(roles [3]role) (found []string) {
	for _, r := range roles {
		if written := unitOf(s.Columns[s.picks.one(r)]); written != "" {
			found = append(found, written)
		}
	}
	return sortedSet(found)
}

// lengthUnit is that of the rows which have none of their own.
func (s *sheet) lengthUnit() (choice, error) {
	if s.options.Unit != "" {
		s.picks[unit] = nil
		return choice{s.options.Unit, textWeldUnitAsked}, nil
	}
	inHeaders := s.stated(axes)
	inRows := s.unitsOfRows()
	switch all := sortedSet(slices.Concat(inHeaders, inRows)); {
	case len(inHeaders) > 0 && (len(all) > 1 || millimetres(all[0]) == 0):
		return choice{}, textWeldUnitDoubt.With("units", all).Detail("candidates", all).Hint(askForUnit)
	case len(inHeaders) > 0:
		return choice{all[0], textWeldUnitStated}, nil
	case len(inRows) > 0:
		return choice{strings.Join(all, ", "), textWeldUnitStated}, nil
	}
	switch inTitles := s.unitsOfTitles(); {
	case len(inTitles) > 1:
		return choice{}, textWeldUnitDoubt.With("units", inTitles).Detail("candidates", inTitles).Hint(askForUnit)
	case len(inTitles) == 1:
		return choice{inTitles[0], textWeldUnitStated}, nil
	case s.isOurs():
		return choice{"mm", textWeldUnitOfLayout}, nil
	}
	return choice{"mm", textWeldUnitAssumed}, nil
}

func (s *sheet) unitsOfRows() (found []string) {
	s.rowUnits = map[string]string{}
	for _, row := range s.Rows {
		text := s.text(row, unit)
		if _, seen := s.rowUnits[text]; !seen && text != "" {
			if s.rowUnits[text] = units()[fold(text)]; millimetres(s.rowUnits[text]) > 0 {
				found = append(found, s.rowUnits[text])
			}
		}
	}
	return sortedSet(found)
}

func (s *sheet) unitsOfTitles() (found []string) {
	if s.Source == nil {
		return nil
	}
	for _, title := range s.Source.Titles {
		found = append(found, unitsIn(title)...)
	}
	return sortedSet(found)
}

// isOurs reports whether a tool made the table, and so wrote mm and degrees.
func (s *sheet) isOurs() bool {
	id := s.Column("id")
	return s.Source == nil && s.Note != nil || id >= 0 && len(s.Rows) > 0 && ps.LoadOf(table.Text(s.Rows[0][id])) != ""
}

// spread is what a list's angles look like.
type spread struct {
	largest     float64
	beyondTurn  int  // rows with an angle that is too large for radians
	fractional  int  // other rows, with an angle that is no whole number
	quarterTurn bool // one is π/2 or a multiple, to four decimals
}

func spreadOf(welds []Weld) (s spread) {
	const fullTurn = 2*math.Pi + 0.01
	for _, w := range welds {
		if w.RPY == nil {
			continue
		}
		largest := max(math.Abs(w.RPY[0]), math.Abs(w.RPY[1]), math.Abs(w.RPY[2]))
		s.largest = max(s.largest, largest)
		if largest > fullTurn {
			s.beyondTurn++
		} else if slices.ContainsFunc(w.RPY[:], func(angle float64) bool { return angle != math.Trunc(angle) }) {
			s.fractional++
			s.quarterTurn = s.quarterTurn || slices.ContainsFunc(w.RPY[:], func(angle float64) bool {
				return math.Abs(angle) > 1 && math.Abs(math.Remainder(angle, math.Pi/2)) < 5e-5
			})
		}
	}
	return s
}

// angleUnit has no unit if every angle is zero, which is how a list says that it has none.
func (s *sheet) angleUnit(welds []Weld) (choice, error) {
	values := spreadOf(welds)
	if values.largest == 0 {
		return choice{}, nil
	}
	stated := s.stated(angles)
	mayBeRadians := values.beyondTurn == 0
	switch {
	case s.options.AngleUnit != "":
		return choice{s.options.AngleUnit, textWeldUnitAsked}, nil
	case slices.Equal(stated, []string{"deg"}), slices.Equal(stated, []string{"rad"}) && mayBeRadians:
		return choice{stated[0], textWeldUnitStated}, nil
	case len(stated) > 0:
	case s.isOurs() || s.Columns[s.picks.one(name)] == "点名":
		return choice{"deg", textWeldUnitOfLayout}, nil
	case values.beyondTurn > values.fractional: // one slip does not make a list of radians degrees
		return choice{"deg", textWeldUnitOfValues}, nil
	case mayBeRadians && values.fractional > 0 && s.isImportMfgs():
		return choice{"rad", textWeldUnitOfLayout}, nil
	case mayBeRadians && values.quarterTurn:
		return choice{"rad", textWeldUnitOfValues}, nil
	}
	return choice{}, textWeldAngleDoubt.With("columns", s.quoted([]int{s.picks.one(angles[0]), s.picks.one(angles[1]), s.picks.one(angles[2])}), "largest", values.largest).
		Detail("candidates", []string{"deg", "rad"}).Hint("Ask the user, and pass angle_unit.")
}

var (
	mfgsColumn = lazy.Regexp(`^(name|r?[xyz])$`)
	mfgsExtra  = lazy.Regexp(`^(class|attribute_.*|(leading|connected)[ _]?parts?[ _\d]*)$`)
)

// isImportMfgs tells the file of PS's Import Mfgs: by its exact spelling, or by the columns
// that only it has.
func (s *sheet) isImportMfgs() bool {
	if s.picks.one(angles[0]) >= s.width { // Process Designer's Rotation
		return slices.Contains(s.Columns, "ExternalId")
	}
	telling := slices.Contains(s.Columns, "Name") && slices.Contains(s.Columns, "Rx")
	for _, column := range own(s.Table) {
		extra := mfgsExtra().MatchString(fold(column))
		telling = cmp.Or(telling, extra)
		if !extra && !mfgsColumn().MatchString(fold(column)) {
			return false
		}
	}
	return telling
}
