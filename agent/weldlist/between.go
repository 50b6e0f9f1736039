package weldlist

import (
	"cmp"
	"slices"
	"strings"

	"txagent/agent/table"
	"txagent/store/lazy"
)

// These tell the rows between and below the welds.
var (
	threeNumbers = lazy.Regexp(`\d\D+\d+\D+\d`)
	date         = lazy.Regexp(`\b(19|20)\d\d[-/.年]\d\d?[-/.月]\d\d?\b|\b\d\d?[/.]\d\d?[/.](19|20)\d\d\b`)
	// A label has no digit, so that "WP7: open" stays a weld that cannot be read.
	labelled = lazy.Regexp(`^[^\d:]+:(\s|$|\p{Han})|^((prepared|checked|approved|drawn|created) by|erstellt|geprueft|编制|制表|校对|审核|批准)`)
	// "Stud 12" is a joint without its place, and "Studs ST010" a heading.
	numbered = lazy.Regexp(`^\pL+[ _-]*\d+$`)

	totals        = []string{"total", "totals", "subtotal", "sum", "summe", "zwischensumme", "gesamt", "average", "avg", "mean", "mittelwert", "durchschnitt"}
	chineseTotals = []string{"合计", "总计", "小计", "共计", "总数", "平均"}
)

// holdsNoData tells a row of sums, a header, a heading, and a line that can hide no weld.
// It notes what such a row says about those below.
func (s *sheet) holdsNoData(i int, w *Weld) bool {
	row := s.Rows[i]
	first, _ := row[0].(string)
	if isTotal(w.Name) || strings.Trim(w.Name, "0123456789") == "" && isTotal(first) {
		return true
	}
	if slices.ContainsFunc(axes[:], func(r role) bool { return s.numbers[r].ok[i] }) {
		return false
	}
	var texts []string
	for _, cell := range row {
		if text, _ := cell.(string); text != "" {
			texts = append(texts, text)
		}
	}
	if s.readsAsHeader(row, texts, w.Row) || len(texts) == 1 && s.readsAsHeading(texts[0], w.Row) {
		return true
	}
	if slices.ContainsFunc(texts, func(text string) bool { return threeNumbers().MatchString(date().ReplaceAllString(text, "")) }) {
		return false
	}
	return w.Name == "" && !s.hasAny(row, axes) || len(texts) > 0 && labelled().MatchString(fold(cmp.Or(w.Name, texts[0])))
}

// isTotal goes by the first and the last word, as in "Total ST010" and "ST010 total".
func isTotal(text string) bool {
	text = strings.TrimRight(text, ":： ")
	first, last := text, text
	if at := strings.IndexAny(text, " :：("); at >= 0 {
		first, last = text[:at], text[strings.LastIndexByte(text, ' ')+1:]
	}
	return slices.ContainsFunc(totals, func(word string) bool { return strings.EqualFold(word, first) || strings.EqualFold(word, last) }) ||
		slices.ContainsFunc(chineseTotals, func(word string) bool { return strings.Contains(text, word) })
}

// readsAsHeader tells a further header or row of units, and notes whether it agrees with the first.
func (s *sheet) readsAsHeader(row []any, texts []string, number int) bool {
	var named []role
	var stated []string
	for _, text := range texts {
		if h := readHeader(text); slices.Contains(axes[:], h.role) && len(strings.Trim(text, "0123456789")) == len(text) {
			named = append(named, h.role)
		}
	}
	for _, r := range axes {
		if written := units()[strings.Trim(fold(s.text(row, r)), "()[]")]; written != "" {
			stated = append(stated, written)
		}
	}
	slices.Sort(named)
	switch {
	case len(slices.Compact(named)) > 1:
		s.otherHeader = nil
		if !s.agreesWithHeader(row) {
			s.refuseBelow(number, texts)
		}
	case len(stated) < len(axes):
		return false
	case slices.ContainsFunc(stated, s.isOtherLength):
		s.refuseBelow(number, texts)
	}
	return true
}

func (s *sheet) agreesWithHeader(row []any) bool {
	for _, r := range shownRoles() {
		for _, at := range s.picks[r] {
			first, again := readHeader(s.Columns[at]), readHeader(cellText(row[at]))
			switch isAxis := slices.Contains(axes[:], r); {
			case again.role != cmp.Or(first.role, r) && again.role != first.role && (again.role != "" || isAxis):
				return false
			case again.unit == "" || again.unit == first.unit:
			case !isAxis || s.isOtherLength(again.unit):
				return false
			}
		}
	}
	return true
}

func (s *sheet) isOtherLength(unit string) bool {
	return unit != cmp.Or(unitOf(s.Columns[s.picks.one(axes[0])]), s.length.unit)
}

func (s *sheet) refuseBelow(number int, texts []string) {
	s.otherHeader = textWeldOtherHeader.With("row", number, "cells", table.QuoteFirst(texts, 60, 300)).
		Hint("Or select each by _row with query_table, and pass its columns and unit.")
}

// readsAsHeading tells a lone text that names a kind of joint or a unit. Rows are no spot
// welds from a heading such as "Glue" to the next one that speaks of welds.
func (s *sheet) readsAsHeading(text string, number int) bool {
	stated := unitsIn(text)
	if slices.ContainsFunc(stated, s.isOtherLength) {
		s.refuseBelow(number, []string{text})
	}
	switch named := jointNamed(text); {
	case named == otherJoint && !numbered().MatchString(text):
		s.section = text
	case (named == spotWeld || s.section != "" && jointOf(text) == spotWeld) && !numbered().MatchString(text):
		s.section = ""
	default:
		return stated != nil
	}
	return true
}

// openSection takes the sheet's name, and then the line above its header, for a first heading.
func (s *sheet) openSection() {
	if s.Source == nil {
		return
	}
	for _, text := range append([]string{s.Source.Sheet}, s.Source.Titles[max(len(s.Source.Titles)-1, 0):]...) {
		if jointNamed(text) == otherJoint {
			s.section = text
		}
	}
}
