package files

import (
	"strings"

	"txagent/store/lazy"
)

const (
	separators  = "\t;|," // in the order in which they win a tie
	noSeparator = '\n'
	sampleBytes = 256 << 10
	sampleRows  = 200
)

// records splits separated text. encoding/csv will not do: it drops the empty lines that
// row numbers count, alters line ends in a cell, and lets a stray quote swallow rows.
type records struct {
	rest      string
	separator byte
	number    int // of the last row, as a spreadsheet would count it
	fields    int // in the last row, empty ones included
	cells     []cell
	unclosed  int // the first row with a quote that never closes
	enclosed  int // the fields so far that were in quotes
}

func (r *records) next() bool {
	if r.rest == "" {
		return false
	}
	r.number++
	r.fields = 0
	r.cells = r.cells[:0]
	for {
		if text := strings.TrimSpace(r.field()); text != "" && len(r.cells) <= maxColumns {
			r.cells = append(r.cells, cell{kind: textCell, text: text, column: int32(r.fields)})
		}
		r.fields++
		if r.rest == "" || r.rest[0] == '\n' || r.rest[0] == '\r' {
			_, r.rest = cutLine(r.rest)
			return true
		}
		r.rest = r.rest[1:]
	}
}

func (r *records) ends(b byte) bool { return b == r.separator || b == '\n' || b == '\r' }

func (r *records) field() string {
	if text, ok := r.quoted(); ok {
		return text
	}
	end := 0
	for end < len(r.rest) && !r.ends(r.rest[end]) {
		end++
	}
	text := r.rest[:end]
	r.rest = r.rest[end:]
	// Some programs write ="007" to make Excel keep the zeros.
	if len(text) > 2 && text[:2] == `="` && strings.IndexByte(text[2:], '"') == len(text)-3 {
		return text[2 : len(text)-1]
	}
	return text
}

// quoted reads a field in quotes. Quotes that do not enclose all of it are just text.
func (r *records) quoted() (string, bool) {
	inner, opens := strings.CutPrefix(strings.TrimLeft(r.rest, " "), `"`)
	if !opens {
		return "", false
	}
	for end := 0; ; end += 2 {
		next := strings.IndexByte(inner[end:], '"')
		if next < 0 {
			if r.unclosed == 0 {
				r.unclosed = r.number
			}
			return "", false
		}
		if end += next; strings.HasPrefix(inner[end+1:], `"`) {
			continue
		}
		after := strings.TrimLeft(inner[end+1:], " ")
		if after != "" && !r.ends(after[0]) {
			return "", false
		}
		r.rest = after
		r.enclosed++
		return strings.ReplaceAll(inner[:end], `""`, `"`), true
	}
}

// declared is the separator that a first line such as "sep=;" gives Excel.
func declared(text string) (byte, bool) {
	if line, _ := cutLine(text); len(line) == len("sep=;") && strings.EqualFold(line[:4], "sep=") && line[4] != '"' && line[4] < 0x80 {
		return line[4], true
	}
	return 0, false
}

func separatedGrid(text string, separator byte) (*grid, error) {
	start := records{rest: text, separator: separator}
	if _, has := declared(text); has {
		_, start.rest = cutLine(text)
		start.number = 1
	}
	g := &grid{separator: separator, fields: map[int]int{}}
	g.rows = func(yield func(row) bool) {
		for r := start; r.next(); {
			for i, c := range r.cells {
				if !g.asText && c.text[0] == '\'' && looksLikeFormula(c.text[1:]) { // as WriteCSV marks text
					r.cells[i].text = strings.TrimSpace(c.text[1:])
				}
			}
			if len(r.cells) > 0 && !yield(row{r.number, r.cells}) {
				return
			}
		}
	}
	r := start
	before := 0
	last := 0
	for r.next() {
		before = last
		last = r.fields
		if len(r.cells) > 0 && len(g.fields) < headRows {
			g.fields[r.number] = r.fields
		}
	}
	if r.unclosed > 0 {
		return g, textUploadOpenQuote.With("row", r.unclosed)
	}
	switch {
	case len(r.cells) == 0 || strings.TrimRight(text, "\r\n") != text:
	case last < before:
		g.remarks = append(g.remarks, textReadLastRowShort.With("row", r.number))
	case endsInNumber(text, r.cells[len(r.cells)-1].text):
		g.remarks = append(g.remarks, textReadLastNumberOpen.With("row", r.number, "value", r.cells[len(r.cells)-1].text))
	}
	return g, nil
}

// endsInNumber reports whether more digits could have followed the text's last cell.
func endsInNumber(text, last string) bool {
	return strings.HasSuffix(text, last) && (spell(last) | spell(last+"0")).has(numeric)
}

// commaInNumber matches the comma of a number that follows another separator.
var commaInNumber = lazy.Regexp(`([;\t|][ "]*[-+]?[\d.]+),(\d)`)

// separatorOf picks the separator that splits the most rows, and the most evenly. Text
// that may be prose needs nearly all its rows split. In a tie, one that stands inside quotes loses.
func separatorOf(text string, mayBeProse bool) byte {
	if separator, has := declared(text); has {
		return separator
	}
	sample := commaInNumber().ReplaceAllString(text[:min(len(text), sampleBytes)], "$1.$2")
	best := byte(noSeparator)
	bestScore := -1
	bestEnclosed := 0
	for _, separator := range []byte(separators) {
		rows, split, even, enclosed := splitting(sample, separator)
		fits := even >= 2 || 2*split >= rows
		if mayBeProse {
			fits = even >= 2 && 10*split >= 7*rows && 3*even >= split
		}
		if score := split + even; fits && (score > bestScore || score == bestScore && enclosed > bestEnclosed) {
			best, bestScore, bestEnclosed = separator, score, enclosed
		}
	}
	return best
}

// splitting counts the rows, those that the separator splits, the most that it splits
// alike, and the fields in quotes. A few title rows at the top count for less.
func splitting(sample string, separator byte) (rows, split, even, enclosed int) {
	const freeTitles = 10
	byFields := map[int]int{}
	titles := 0
	r := records{rest: sample, separator: separator}
	for rows < sampleRows && r.next() {
		if len(r.cells) == 0 {
			continue
		}
		rows++
		if r.fields > 1 {
			split++
			byFields[r.fields]++
			even = max(even, byFields[r.fields])
		} else if split == 0 {
			titles++
		}
	}
	if even >= 2 {
		rows -= min(titles, freeTitles)
	}
	return rows, split, even, r.enclosed
}
