package files

import (
	"slices"
	"strings"

	"txagent/store/lazy"
)

// symbolColumns are those of every format in which Siemens' programs export tags.
var symbolColumns = []string{"Symbol", "Address", "Type", "Comment"}

// In TIA Portal's .sdf, three flags stand between the type and the comment, and more follow.
const (
	step7Comment = 3
	tiaComment   = 6
)

// sdfGrid reads the .sdf of STEP 7 or of TIA Portal.
func sdfGrid(text string) (*grid, error) {
	g := &grid{}
	if mostLines(text, func(line string) bool { return strings.Contains(line, `","`) }) {
		g.rows = sdfRows(text)
	} else { // a spreadsheet has saved it again
		var err error
		if g, err = separatedGrid(text, separatorOf(text, false)); err != nil {
			return nil, err
		}
	}
	all := g.rows
	g.names = symbolColumns
	g.asText = true
	g.rows = func(yield func(row) bool) {
		for r := range all {
			if r = withoutFlags(r); len(r.cells) > 0 && !yield(r) {
				return
			}
		}
	}
	return g, nil
}

func isFlag(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

// sdfRows splits at "," alone, since these programs leave the quotes inside a comment as they are.
func sdfRows(text string) func(func(row) bool) {
	return func(yield func(row) bool) {
		var record []string // a comment may have several lines
		start := 0
		flush := func() bool { return record == nil || yield(rowOf(start, sdfFields(strings.Join(record, "\n")))) }
		for number, line := range lines(text) {
			line = strings.TrimSpace(line)
			open := record != nil && record[0][0] == '"' && !strings.HasSuffix(record[len(record)-1], `"`)
			if open && line[0] != '"' {
				record = append(record, line)
				continue
			}
			if !flush() {
				return
			}
			record = []string{line}
			start = number
		}
		flush()
	}
}

func sdfFields(record string) []string {
	const between = `","`
	fields := strings.Split(strings.TrimSuffix(strings.TrimPrefix(record, `"`), `"`), between)
	comment := step7Comment
	end := len(fields)
	if len(fields) > tiaComment && isFlag(fields[step7Comment]) {
		comment = tiaComment
		for end > comment+1 && (fields[end-1] == "" || isFlag(fields[end-1])) {
			end--
		}
	}
	if comment >= end {
		return fields
	}
	text := strings.Join(fields[comment:end], between)
	if !strings.Contains(strings.ReplaceAll(text, `""`, ""), `"`) {
		text = strings.ReplaceAll(text, `""`, `"`)
	}
	return append(fields[:comment], text)
}

func withoutFlags(r row) row {
	flags := 0
	for _, c := range r.cells {
		if step7Comment <= c.column && c.column < tiaComment && isFlag(c.text) {
			flags++
		}
	}
	if flags < tiaComment-step7Comment {
		return r
	}
	r.cells = slices.DeleteFunc(r.cells, func(c cell) bool { return c.column >= step7Comment && c.column != tiaComment })
	for i := range r.cells {
		r.cells[i].column = min(r.cells[i].column, step7Comment)
	}
	return r
}

var (
	// ascRest is what follows a symbol's 24 places: its address in 12, its type in 10, and its comment.
	ascRest = lazy.Regexp(`^([A-Z][A-Z ]{3}[ \d]{4}\d(?:\.\d| {0,2})) ?(.{0,10})(.*)$`)
)

func isSymbolTable(text string) bool {
	return mostLines(text, func(line string) bool { return ascFields(line) != nil })
}

// ascGrid reads STEP 7's .asc. A line that is no symbol stays whole, so that it is reported.
func ascGrid(text string) *grid {
	return &grid{names: symbolColumns, asText: true, rows: splitLines(text, func(_ int, line string) []string {
		if fields := ascFields(line); fields != nil {
			return fields
		}
		return []string{line}
	})}
}

func ascFields(line string) []string {
	const symbolPlaces = 24
	line, isSymbol := strings.CutPrefix(line, "126,")
	if !isSymbol {
		return nil
	}
	// The places are bytes of the file's code page, where a Chinese character takes two.
	letters, bytes := 0, 0
	for at, letter := range line {
		if letters == symbolPlaces || bytes == symbolPlaces {
			if rest := ascRest().FindStringSubmatch(line[at:]); rest != nil {
				return []string{line[:at], rest[1], rest[2], rest[3]}
			}
		}
		if letters == symbolPlaces {
			break
		}
		letters++
		bytes += displayWidth(string(letter))
	}
	return nil
}

// tagTableRows reads the XML that TIA Portal exports from a tag table.
func tagTableRows(s *scanner, add func(fields ...string)) {
	for s.inside(0) {
		if s.depth == 2 {
			address, dataType, comment := s.attribute("addr"), s.attribute("type"), s.attribute("remark")
			add(string(s.text()), address, dataType, comment)
		}
	}
}

// opennessRows reads the XML of TIA Portal's programming interface. A comment is the first that has words.
func opennessRows(s *scanner, add func(fields ...string)) {
	places := map[string]int{"Name": 0, "LogicalAddress": 1, "DataTypeName": 2, "Text": 3}
	for s.inside(0) {
		if tag := string(s.tag); tag != "SW.Tags.PlcTag" && tag != "SW.Tags.PlcUserConstant" {
			continue
		}
		fields := make([]string, len(places))
		for depth := s.depth; s.inside(depth); {
			if at, wanted := places[string(s.tag)]; wanted && fields[at] == "" {
				fields[at] = string(s.text())
			}
		}
		add(fields...)
	}
}
