package files

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"txagent/store/lazy"
)

func (b *workbook) readStrings(s *scanner) {
	var spent budget
	b.underStrike = map[int]cell{}
	for s.inside(0) {
		if string(s.tag) == "si" {
			text := readRichText(s)
			if text.underStrike.strike == partlyStruck {
				b.underStrike[len(b.strings)] = text.underStrike
			}
			b.strings = append(b.strings, text.plain)
			s.fail(spent.spend(1, len(text.plain.text)))
		}
	}
}

// richText is a string as it reads in a cell with a plain font, and in one with a struck font.
type richText struct{ plain, underStrike cell }

func (t richText) in(style cellStyle) cell {
	if style.strike == struck && t.underStrike.strike == partlyStruck {
		return t.underStrike
	}
	return t.plain
}

// readRichText joins the runs of a string, without its phonetic guide. Of a string that is
// struck out in part, only the rest counts. A run without a font has that of its cell.
func readRichText(s *scanner) richText {
	var all, live, liveOwn []byte
	var runStruck, ownFont bool
	for depth := s.depth; s.inside(depth); {
		switch string(s.tag) {
		case "r":
			runStruck, ownFont = false, false
		case "rPr":
			ownFont = true
		case "strike":
			runStruck = isOn(s)
		case "rPh":
			s.text()
		case "t":
			run := s.text()
			all = append(all, run...)
			if !runStruck {
				live = append(live, run...)
			}
			if !runStruck && ownFont {
				liveOwn = append(liveOwn, run...)
			}
			s.limit(len(all))
		}
	}
	whole := textOf(all)
	without := func(rest []byte) cell {
		c := whole
		if rest = bytes.TrimSpace(rest); len(rest) == len(bytes.TrimSpace(all)) {
			return c
		}
		c.strike = struck
		if len(rest) > 0 {
			c = textOf(rest)
			c.strike = partlyStruck
		}
		return c
	}
	return richText{without(live), without(liveOwn)}
}

func textOf(text []byte) cell {
	if trimmed := strings.TrimSpace(unescapeCell(string(bytes.TrimSpace(text)))); trimmed != "" {
		return cell{kind: textCell, text: strings.ToValidUTF8(trimmed, string(unicode.ReplacementChar))}
	}
	return cell{}
}

var cellEscapes = lazy.Regexp(`(_x[0-9A-Fa-f]{4}_)+`)

// unescapeCell undoes the _x000D_ by which Excel stores what XML cannot hold.
func unescapeCell(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return cellEscapes().ReplaceAllStringFunc(text, func(escapes string) string {
		var units []uint16
		for ; escapes != ""; escapes = escapes[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(escapes[2:6], 16, 16) // the pattern has checked it
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

// sheetReader collects one sheet.
type sheetReader struct {
	*workbook
	s                *scanner
	rows             []row
	number           int // of the row last read
	cells            []cell
	hidden, uncached rowList
}

func (b *workbook) readSheet(s *scanner, g *grid) {
	r := &sheetReader{workbook: b, s: s}
	ruleStrikes := false
	for s.inside(0) {
		switch string(s.tag) {
		case "row":
			r.readRow()
		case "mergeCell":
			from, to, _ := bytes.Cut([]byte(s.attribute("ref")), []byte(":"))
			left, top := position(from)
			if right, bottom := position(to); 0 <= left && left <= right && right < maxColumns && top <= bottom {
				g.merges = append(g.merges, merge{top, bottom, left, right})
				s.fail(b.spent.spend(1, 0))
			}
		case "cfRule":
			ruleStrikes = ruleStrikes || at(b.strikes, index([]byte(s.attribute("dxfId"))))
		}
	}
	slices.SortStableFunc(r.rows, func(a, b row) int { return cmp.Compare(a.number, b.number) })
	slices.SortFunc(g.merges, func(a, b merge) int { return cmp.Compare(a.top, b.top) })
	g.rows = slices.Values(r.rows)
	if r.hidden.count > 0 {
		g.remarks = append(g.remarks, textReadHiddenRows.With("count", r.hidden.count, "rows", r.hidden.first))
	}
	if r.uncached.count > 0 {
		g.remarks = append(g.remarks, textReadUncached.With("count", r.uncached.count, "rows", r.uncached.first))
	}
	if ruleStrikes {
		g.remarks = append(g.remarks, textReadRuleStrikes.With())
	}
}

// position reads a reference such as B7. Its column counts from zero, and is -1 if it has none.
func position(reference []byte) (column int32, number int) {
	letters := 0
	for ; letters < min(len(reference), 4) && 'A' <= reference[letters] && reference[letters] <= 'Z'; letters++ {
		column = 26*column + int32(reference[letters]-'A'+1)
	}
	return column - 1, index(reference[letters:])
}

func (r *sheetReader) readRow() {
	r.number++
	hidden, uncached := false, false
	for name, value := range r.s.attributes {
		if string(name) == "r" && index(value) > 0 {
			r.number = index(value)
		} else if string(name) == "hidden" {
			hidden = isTrue(string(value))
		}
	}
	r.cells = r.cells[:0]
	for depth, column := r.s.depth, int32(-1); r.s.inside(depth); {
		if string(r.s.tag) != "c" {
			continue
		}
		c, lacksResult := r.readCell(column + 1)
		column = c.column
		uncached = uncached || lacksResult
		if c.kind != emptyCell {
			r.cells = append(r.cells, c)
			r.s.fail(r.spent.spend(1, len(c.text)))
		}
		if len(r.cells) > maxColumns {
			r.s.fail(textUploadTooWide.With("limit", maxColumns))
		}
	}
	if uncached {
		r.uncached.add(r.number)
	}
	if len(r.cells) == 0 {
		return
	}
	if hidden {
		r.hidden.add(r.number)
	}
	r.s.fail(r.spent.spendRow(0, 0))
	slices.SortStableFunc(r.cells, byColumn)
	r.rows = append(r.rows, row{r.number, slices.Clone(r.cells)})
}

// readCell reads the stored value, which for a formula is its last result, if it has one.
func (r *sheetReader) readCell(column int32) (c cell, lacksResult bool) {
	style := at(r.styles, 0)
	stored := "n"
	for name, value := range r.s.attributes {
		switch string(name) {
		case "r":
			if given, _ := position(value); given >= 0 {
				column = given
			}
		case "s":
			style = at(r.styles, index(value))
		case "t":
			stored = string(value)
		}
	}
	formula, result := false, false
	for depth := r.s.depth; r.s.inside(depth); {
		switch string(r.s.tag) {
		case "f":
			formula = true
		case "is":
			c = readRichText(r.s).in(style)
			result = true
		case "v":
			c = r.valueOf(r.s.text(), stored, style)
			result = c.kind != emptyCell || stored == "str"
		}
	}
	c.column = column
	if c.strike == unstruck {
		c.strike = style.strike
	}
	return c, formula && !result
}

func (r *sheetReader) valueOf(value []byte, stored string, style cellStyle) cell {
	if value = bytes.TrimSpace(value); len(value) == 0 {
		return cell{}
	}
	switch stored {
	case "s":
		if i := index(value); i < 0 || i >= len(r.strings) {
			r.s.fail(io.ErrUnexpectedEOF)
		}
		return richText{at(r.strings, index(value)), r.underStrike[index(value)]}.in(style)
	case "b":
		if isTrue(string(value)) {
			return cell{kind: boolCell, number: 1}
		}
		return cell{kind: boolCell}
	case "d":
		return cell{kind: dateCell, text: textOf(value).text}
	case "e":
		return cell{kind: errorCell, text: textOf(value).text}
	case "n":
		number, err := strconv.ParseFloat(string(value), 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) || len(value) > exactDigits && spell(string(value)) == identifier {
			break
		}
		if style.display != asNumber {
			if text, ok := r.dateText(number, style.display); ok {
				return cell{kind: dateCell, text: text}
			}
		}
		return style.digits.apply(number)
	}
	return textOf(value)
}
