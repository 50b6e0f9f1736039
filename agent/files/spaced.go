package files

import (
	"slices"
	"strings"

	"txagent/store/lazy"
)

// widestAligned is the longest line of a list whose columns stand under each other.
const widestAligned = 1000

// spaced is a list whose cells are set apart by spaces.
type spaced struct {
	headers map[int]bool // by line
	starts  []int        // of the columns, in letters, if they stand under each other
	usualAt int          // the field at which the first record has its position or its address
	width   int          // of the first header
}

// recordAt is where a line, split at spaces, has a position or an address, or else -1.
func recordAt(line string) int {
	if len(line) > widestAligned || strings.ContainsAny(line, ";|\t") {
		return -1
	}
	return rowOf(0, strings.Fields(line)).recordAt()
}

// spacedGrid is nil for a text that is no such list.
func spacedGrid(text string) *grid {
	started := false
	records := 0
	isList := mostLines(text, func(line string) bool {
		if recordAt(line) < 0 || len(strings.Fields(line)) < 2 {
			return !started && !strings.ContainsAny(line, separators) // titles and the header
		}
		started = true
		records++
		return true
	})
	if !isList || records == 0 || separatorOf(commaInSpaced().ReplaceAllString(text[:min(len(text), sampleBytes)], "$1.$2"), true) != noSeparator {
		return nil
	}
	s := surveySpaced(text)
	g := &grid{rows: splitLines(text, s.split), separator: ' ', fields: map[int]int{}}
	for number := range s.headers {
		g.fields[number] = s.width
	}
	return g
}

// commaInSpaced matches the decimal comma of a number that follows a space.
var commaInSpaced = lazy.Regexp(`( [-+]?\d+),(\d+\b)`)

func surveySpaced(text string) *spaced {
	s := &spaced{headers: map[int]bool{}, usualAt: -1}
	var named, filled places
	above := ""
	aboveNumber := 0
	for number, line := range lines(text) {
		at := recordAt(line)
		if at < 0 {
			above, aboveNumber = line, number
			continue
		}
		if s.usualAt < 0 {
			s.usualAt = at
		}
		if names := headerFields(above); len(names) > max(at, 1) && len(above) <= widestAligned && !slices.ContainsFunc(rowOf(0, names).cells, isValue) {
			s.headers[aboveNumber] = true
			s.width = max(s.width, len(names))
			named.mark(above)
		}
		filled.mark(line)
		above = ""
	}
	s.starts = columnStarts(&named, &filled)
	if !s.aligned(text) {
		s.starts = nil
	} else if s.width > 0 {
		s.width = len(s.starts)
	}
	return s
}

// places are those at which some line has a letter.
type places [widestAligned + 1]bool

func (p *places) mark(line string) {
	for place, letter := range []rune(line) {
		p[place] = p[place] || letter != ' '
	}
}

// columnStarts cuts at the gaps that all lines share, but not at the space within a name such as "Weld ID".
func columnStarts(named, filled *places) (starts []int) {
	lastEnd := 0
	lastFilled := false
	for start := 0; start < widestAligned; start++ {
		end := start
		for named[end] || filled[end] {
			end++
		}
		if end == start {
			continue
		}
		isFilled := slices.Contains(filled[start:end], true)
		if starts == nil || start > lastEnd+1 || isFilled && lastFilled {
			starts = append(starts, start)
			lastFilled = false
		}
		lastFilled = lastFilled || isFilled
		lastEnd, start = end, end
	}
	return starts
}

// aligned reports whether the gaps that all lines share part every record's values, and the header's names.
func (s *spaced) aligned(text string) bool {
	for number, line := range lines(text) {
		cut := rowOf(0, s.cut(line))
		if s.headers[number] && len(cut.cells) < 2 || recordAt(line) >= 0 && cut.recordAt() < 0 {
			return false
		}
		if recordAt(line) >= 0 && slices.ContainsFunc(cut.cells[:len(cut.cells)-1], holdsTwoValues) {
			return false
		}
	}
	return true
}

func holdsTwoValues(c cell) bool {
	words := rowOf(0, strings.Fields(c.text)).cells
	return len(words) > 1 && isValue(words[0])
}

func (s *spaced) cut(line string) []string {
	letters := []rune(line)
	fields := make([]string, len(s.starts))
	end := len(letters)
	for i, start := range slices.Backward(s.starts) {
		if start < end {
			fields[i] = string(letters[start:end])
			end = start
		}
	}
	return fields
}

// split leaves a line whole if its cells cannot be told, so that none lands in the wrong column.
func (s *spaced) split(number int, line string) []string {
	switch at := recordAt(line); {
	case s.starts != nil && (at >= 0 || s.headers[number]):
		return s.cut(line)
	case s.headers[number]:
		return headerFields(line)
	case at == s.usualAt:
		return strings.Fields(line)
	}
	return []string{line}
}

var nameSuffix = lazy.Regexp(`^(\d|[(\[].*[)\]]|mm)$`)

// headerFields keeps "Part 1" and "X [mm]" together.
func headerFields(line string) (names []string) {
	for word := range strings.FieldsSeq(strings.TrimLeft(line, "#$ ")) {
		if len(names) > 0 && nameSuffix().MatchString(word) {
			names[len(names)-1] += " " + word
		} else {
			names = append(names, word)
		}
	}
	return names
}
