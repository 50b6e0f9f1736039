package files

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// column is what a survey found in one.
type column struct {
	place    int // in the table
	cells    int
	numbers  int // stored as numbers, or spelt as one
	spelling spelling
	either   [2]string // the first value that could be two numbers, with a point and with a comma

	largestWhole float64 // of the numbers without decimals, whatever its sign
	hundreds     bool    // has one like 123.456, too large for thousands beside small numbers
	dotted       int     // texts like 12.34, without a sign
	decimals     uint64  // a bit for each count of decimals that those have
	padded       bool    // one of those is like 1.10

	holdsIDs, readsNumbers bool
}

func (c *column) add(value cell, asText bool) {
	c.cells++
	if value.kind == numberCell {
		c.numbers++
		if value.number == math.Trunc(value.number) {
			c.largestWhole = max(c.largestWhole, math.Abs(value.number))
		}
	}
	if value.kind != textCell || asText {
		return
	}
	s := spell(value.text)
	c.spelling |= s
	if s.has(numeric) {
		c.numbers++
		c.addDigits(value.text, s)
	}
	for i, either := range [...]spelling{pointEitherWay, commaEitherWay} {
		if s.has(either) && c.either[i] == "" {
			c.either[i] = value.text
		}
	}
}

func (c *column) addDigits(text string, s spelling) {
	digits := cutSign(text)
	whole := countDigits(digits)
	if whole == len(digits) {
		number, _ := strconv.Atoi(digits) // spell has checked it
		c.largestWhole = max(c.largestWhole, float64(number))
		return
	}
	c.hundreds = c.hundreds || s.has(pointEitherWay) && whole == 3
	if decimals := len(digits) - whole - 1; digits == text && text[whole] == '.' && countDigits(text[whole+1:]) == decimals {
		c.dotted++
		c.decimals |= 1 << decimals
		c.padded = c.padded || decimals > 1 && strings.HasSuffix(text, "0")
	}
}

func (c *column) mostlyNumbers() bool { return 2*c.numbers >= c.cells }

// findIDs finds the columns that count like 1.1, 1.2 … 1.10: all their numbers have that
// form, few repeat, and two would become one.
func (s *sheetTable) findIDs() {
	seen := map[int32]map[string]bool{}
	for place, c := range s.found {
		if c.padded && c.dotted == c.numbers && bits.OnesCount64(c.decimals) > 1 {
			seen[int32(place)] = map[string]bool{}
		}
	}
	if len(seen) == 0 {
		return
	}
	for r := range s.body {
		for _, c := range r.cells {
			if texts := seen[c.column]; texts != nil && spell(c.text).has(numeric) {
				texts[c.text] = true
			}
		}
	}
	for place, texts := range seen {
		numbers := map[string]bool{}
		for text := range texts {
			numbers[strings.TrimRight(text, "0")] = true
		}
		c := &s.found[place]
		c.holdsIDs = len(numbers) < len(texts) && 4*len(texts) > 3*c.numbers
	}
}

// suggestsGroups reports whether 1.269 in a column may well be 1269: in a file with
// semicolons, or among whole numbers that stay below 1000, in its own column or in the
// three that could be a position.
func (s *sheetTable) suggestsGroups(place int) bool {
	c := s.found[place]
	if s.grid.separator == ';' || c.hundreds || c.largestWhole >= 1000 {
		return s.grid.separator == ';'
	}
	if c.largestWhole > 0 {
		return true
	}
	suggests := false
	for from := max(place-2, 0); from <= place && from+3 <= len(s.found); from++ {
		three := s.found[from : from+3]
		switch {
		case !slices.ContainsFunc(three, func(c column) bool { return c.either[0] == "" || c.largestWhole > 0 }):
			return false
		case !slices.ContainsFunc(three, func(c column) bool { return c.cells == 0 || !c.mostlyNumbers() || c.hundreds || c.largestWhole >= 1000 }):
			suggests = suggests || slices.ContainsFunc(three, func(c column) bool { return c.largestWhole >= 10 })
		}
	}
	return suggests
}

// settleNumbers decides in which columns text is read as numbers.
func (s *sheetTable) settleNumbers(file spelling) {
	for i := range s.found {
		c := &s.found[i]
		if c.cells == 0 || !c.mostlyNumbers() || c.holdsIDs {
			continue
		}
		if s.suggestsGroups(i) {
			c.spelling |= mayBeGrouped
		}
		unsure := ""
		for _, text := range c.either {
			if text != "" && (convention{c.spelling, file}).mark(spell(text)) == 0 {
				unsure = text
			}
		}
		c.readsNumbers = unsure == "" && !c.spelling.has(leadingZero|identifier)
		if unsure == "" {
			continue
		}
		if s.Unsure == nil {
			s.Unsure = map[string]string{}
		}
		s.Unsure[s.columns[c.place]] = unsure
		s.Remarks = append(s.Remarks, textReadEitherNumber.With("column", quote(s.columns[c.place]), "value", unsure))
	}
}

// read gives a cell's value. respelt is true for a number that prints otherwise than its text.
func (c *column) read(value cell, file spelling) (_ any, respelt bool) {
	if value.kind == textCell && c.readsNumbers {
		if s := spell(value.text); s.has(numeric) {
			var printed [32]byte
			number := convention{c.spelling, file}.read(value.text, s)
			return number, s.has(decimalComma) || string(strconv.AppendFloat(printed[:0], number+0, 'f', -1, 64)) != value.text
		}
	}
	return value.value(), value.kind == numberCell && value.text != ""
}
