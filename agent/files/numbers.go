package files

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"txagent/agent/table"
	"txagent/store/msg"
)

// exactDigits is how many digits a float64 always keeps.
const exactDigits = 15

// spelling is a set of facts about how numbers are written, of one text or of many.
type spelling uint32

const (
	numeric          spelling = 1 << iota
	decimalPoint              // 1.5 or 1234.567
	decimalComma              // 1,5
	commaGroups               // 1,234.5
	pointGroups               // 1.234,5
	pointEitherWay            // 1.234
	commaEitherWay            // 1,234
	leadingZero               // 007
	identifier                // 1E5, or more digits than a number keeps; not numeric
	pointThousandths          // 1234.567 or 0.567, which show what a mark before three digits is
	commaThousandths          // 1234,567
	mayBeGrouped              // of a column: its surroundings suggest that 1.234 is a whole number
)

func (s spelling) has(some spelling) bool { return s&some != 0 }

// otherMarks turns what typesetting and other countries put into a number into one form.
var otherMarks = strings.NewReplacer("−", "-", "\u00a0", "'", "\u202f", "'", "’", "'")

func countDigits(text string) (count int) {
	for count < len(text) && '0' <= text[count] && text[count] <= '9' {
		count++
	}
	return count
}

func plainMarks(text string) string {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return otherMarks.Replace(width.Fold.String(text))
		}
	}
	return text
}

func cutSign(text string) string {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:]
	}
	return text
}

// spell tells how a text is written as a number. It is zero for any other text.
func spell(text string) spelling {
	const longest = 64
	if first, _ := utf8.DecodeRuneInString(text); len(text) > longest || unicode.IsLetter(first) {
		return 0
	}
	rest := cutSign(plainMarks(text))
	whole := countDigits(rest)
	found := numeric
	if whole > 1 && rest[0] == '0' {
		found |= leadingZero
	}
	mayGroup := 1 <= whole && whole <= 3 && rest[0] != '0'
	group, groups, rest := cutGroups(rest[whole:], mayGroup)
	if rest == "" {
		return spellWhole(found, whole, group, groups)
	}
	if groups == 1 && (group == '.' || group == ',') && isExponent(rest) { // 1.234E+05
		return found | markOf(group)
	}
	mark := rest[0]
	decimals := countDigits(rest[1:])
	switch tail := rest[1+decimals:]; {
	case whole > 0 && groups == 0 && isExponent(rest):
		if cutSign(rest[1:]) == rest[1:] {
			return identifier
		}
		return found
	case mark != '.' && mark != ',' || mark == group || decimals == 0 || tail != "" && !isExponent(tail):
		return 0
	case group == ',':
		found |= commaGroups
	case group == '.':
		found |= pointGroups
	}
	if decimals == 3 && mark == '.' {
		found |= pointThousandths
	} else if decimals == 3 {
		found |= commaThousandths
	}
	return found | markOf(mark)
}

// cutGroups takes thousands such as ",234,567" off the front.
func cutGroups(text string, allowed bool) (mark byte, count int, rest string) {
	for allowed && len(text) > 3 && strings.IndexByte(".,' ", text[0]) >= 0 && (count == 0 || text[0] == mark) && countDigits(text[1:]) == 3 {
		mark = text[0]
		count++
		text = text[4:]
	}
	return mark, count, text
}

// spellWhole leaves 100,200,300 and "100 200" as text, since they may be coordinates.
func spellWhole(found spelling, digits int, group byte, groups int) spelling {
	switch {
	case digits == 0:
		return 0
	case digits+3*groups > exactDigits:
		return identifier
	case groups == 0 || group == '\'':
		return found
	case groups == 1 && group == '.':
		return found | pointEitherWay
	case groups == 1 && group == ',':
		return found | commaEitherWay
	}
	return 0
}

func markOf(mark byte) spelling {
	if mark == ',' {
		return decimalComma
	}
	return decimalPoint
}

// isExponent takes two digits at most, so that every number that is spelt is finite.
func isExponent(text string) bool {
	if text[0] != 'e' && text[0] != 'E' {
		return false
	}
	digits := cutSign(text[1:])
	return digits != "" && countDigits(digits) == len(digits) && len(strings.TrimLeft(digits, "0")) <= 2
}

// decimalMarks are those that a file shows. Where it has both, as with gauges typed by hand
// beside exported coordinates, numbers with three decimals speak for their like.
func (s spelling) decimalMarks() spelling {
	switch {
	case s.has(pointThousandths) && !s.has(commaThousandths|pointGroups):
		return decimalPoint
	case s.has(commaThousandths) && !s.has(pointThousandths|commaGroups):
		return decimalComma
	}
	return s & (decimalPoint | decimalComma)
}

// convention is what the numbers of a column, and of its whole file, show.
type convention struct{ column, file spelling }

// mark is the decimal mark of a number in the column, or zero if nothing settles it.
// Digits are taken for thousands only in a file that is seen to group them.
func (c convention) mark(s spelling) byte {
	const marks = decimalPoint | decimalComma
	if !s.has(pointEitherWay | commaEitherWay) {
		if s.has(decimalComma) {
			return ','
		}
		return '.'
	}
	shown := c.column & marks
	if shown == 0 {
		shown = c.file.decimalMarks()
	}
	switch {
	case shown == decimalComma && (s.has(commaEitherWay) || c.file.has(pointGroups)):
		return ','
	case shown == decimalPoint && (s.has(pointEitherWay) || c.file.has(commaGroups)):
		return '.'
	case shown == 0 && s.has(pointEitherWay) && !c.file.has(commaEitherWay) && !c.column.has(mayBeGrouped):
		return '.'
	}
	return 0
}

// read gives the number that a text spells.
func (c convention) read(text string, s spelling) float64 {
	mark := rune(c.mark(s))
	number, _ := strconv.ParseFloat(strings.Map(func(r rune) rune { // spell has checked it
		switch r {
		case mark:
			return '.'
		case '.', ',', '\'', ' ':
			return -1
		}
		return r
	}, plainMarks(text)), 64)
	return number
}

// Numbers reads cells that should be numbers, some perhaps as text, by the rules of an
// upload. ok is false for one that is empty or no number. A value such as 1,234 is an
// error unless the others settle what it means.
func Numbers(cells []any) (values []float64, ok []bool, err error) {
	values = make([]float64, len(cells))
	ok = make([]bool, len(cells))
	texts := make([]string, len(cells))
	spellings := make([]spelling, len(cells))
	var all spelling
	for i, c := range cells {
		switch value := table.Plain(c).(type) {
		case float64:
			values[i] = value
			ok[i] = !math.IsNaN(value) && !math.IsInf(value, 0)
		case string:
			texts[i] = strings.TrimSpace(value)
			spellings[i] = spell(texts[i])
			all |= spellings[i]
		}
	}
	shown := convention{all, all}
	for i, s := range spellings {
		if !s.has(numeric) {
			continue
		}
		if shown.mark(s) == 0 {
			return nil, nil, eitherNumber(texts[i])
		}
		values[i] = shown.read(texts[i], s)
		ok[i] = true
	}
	return values, ok, nil
}

// ColumnNumbers is Numbers for a table's column. Of an upload it also refuses what only
// the rest of the file puts in doubt, such as 1.234 beside a column of decimal commas.
func ColumnNumbers(t *table.Table, column int) (values []float64, ok []bool, err error) {
	if value := t.Doubts.Unsure[t.Columns[column]]; value != "" {
		return nil, nil, eitherNumber(value)
	}
	cells := make([]any, len(t.Rows))
	for i, r := range t.Rows {
		cells[i] = r[column]
	}
	return Numbers(cells)
}

func eitherNumber(text string) *msg.Message {
	mark := "."
	if strings.Contains(text, ",") {
		mark = ","
	}
	return textNumberEitherWay.With("value", text, "mark", mark,
		"decimal", strings.Replace(text, mark, ".", 1), "thousands", strings.Replace(text, mark, "", 1))
}
