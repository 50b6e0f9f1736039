package files

import (
	"slices"
	"strings"
	"unicode"

	"txagent/store/lazy"
)

var (
	plcAddress  = lazy.Regexp(`^(%[A-Za-z]{1,3}\d[\w.:]*|P?[IEQAM] *\d+\.[0-7]|P?[IEQAM][BWD] *\d+)$`)
	writtenDate = lazy.Regexp(`^\d{1,4}[-./]\d{1,2}[-./]\d{1,4}\b`)
	placeholder = lazy.Regexp(`(?i)^([-?/—–]+|tb[dc]|n/?\.?a\.?|none|no address|open|offen|待定|无)$`)
)

func isAddress(c cell) bool {
	return c.text != "" && strings.IndexByte("%PIEQAM", c.text[0]) >= 0 && plcAddress().MatchString(c.text)
}

func isNumber(c cell) bool {
	return c.kind == numberCell || c.kind == textCell && spell(c.text).has(numeric)
}

// isValue tells what no header has: a number, a date or an address.
func isValue(c cell) bool {
	switch classOf(c) {
	case figure:
		return true
	case code:
		return isAddress(c) || c.text[0] <= '9' && writtenDate().MatchString(c.text)
	}
	return false
}

// recordAt finds what makes a row a weld or a signal: three numbers side by side, or an
// address. It gives the place of the first among the row's cells, or -1.
func (r row) recordAt() int {
	run := 0
	for i, c := range r.cells {
		if isAddress(c) {
			return i
		}
		if i > 0 && r.cells[i-1].column+1 != c.column {
			run = 0
		}
		run++
		if !isNumber(c) {
			run = 0
		}
		if run == 3 {
			return i - 2
		}
	}
	return -1
}

func (r row) isRecord() bool {
	return r.recordAt() >= 0 && !isForm(row{cells: r.cells[:1]})
}

func (r row) valueColumns() (columns []int32) {
	for _, c := range r.cells {
		if isValue(c) {
			columns = append(columns, c.column)
		}
	}
	return columns
}

// isLabels reports whether a row could be a header by its own cells.
func (r row) isLabels() bool {
	return len(r.cells) > 1 && !slices.ContainsFunc(r.cells, isValue) &&
		!slices.ContainsFunc(r.cells, func(c cell) bool { return placeholder().MatchString(c.text) })
}

// repeats reports whether two rows have the same text in some column, as rows of data do.
func (r row) repeats(other row) bool {
	return slices.ContainsFunc(r.cells, func(c cell) bool {
		at, found := slices.BinarySearchFunc(other.cells, c, byColumn)
		return found && other.cells[at].text == c.text
	})
}

// nameKey is a column's name without its case, spaces and punctuation.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
