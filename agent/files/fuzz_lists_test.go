package files

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"txagent/agent/table"
)

// printable is text that a cell can hold, and that no rule of the readers is about.
func printable(text string) bool {
	return utf8.ValidString(text) && strings.TrimSpace(text) == text && text != "" &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) || r == utf8.RuneError })
}

func lastRow(read *reading) (last []any) {
	for cells := range read.sheets[0].rows {
		last = append(last[:0], cells...)
	}
	return last
}

// A symbol comes back from STEP 7's padded file as it was, whatever its name and comment.
func FuzzSymbolTable(f *testing.F) {
	f.Add("Start", "go; 1,5")
	f.Add("'@", "'-' is off")
	f.Add("007", "夹具")
	f.Fuzz(func(t *testing.T, symbol, comment string) {
		if !printable(symbol) || !printable(comment) || strings.Contains(symbol+comment, `"`) || len(symbol) > 24 || len(comment) > 80 {
			return
		}
		read, err := readFile("a.sdf", fmt.Appendf(nil, "\"%-24s\",\"I       0.0\",\"BOOL      \",\"%-80s\"\r\n", symbol, comment), encodings{})
		check(t, err)
		if row := lastRow(read); len(row) < 4 || row[0] != symbol || row[1] != "I       0.0" || row[3] != comment {
			t.Fatalf("%q and %q give %q", symbol, comment, row)
		}
	})
}

var excelEscape = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// What the standard library writes as XML comes back from a sheet, shared or inline, and
// a number comes back to the 15 digits that Excel keeps.
func FuzzCells(f *testing.F) {
	f.Add(`W<1> & "焊点"`, 1234.5)
	f.Add("]]>", -1e-7)
	f.Fuzz(func(t *testing.T, text string, number float64) {
		if text = "W" + text; !printable(text) || excelEscape.MatchString(text) || !(math.Abs(number) < 1e15) {
			return
		}
		var escaped bytes.Buffer
		check(t, xml.EscapeText(&escaped, []byte(text)))
		inline := func(text string) string { return `<c t="inlineStr"><is><t>` + text + `</t></is></c>` }
		row := `<row><c t="s"><v>0</v></c>` + inline(escaped.String()) + `<c><v>` + strconv.FormatFloat(number, 'G', 17, 64) + `</v></c></row>`
		sheet := `<w><row>` + inline("Name") + inline("Part") + inline("X") + `</row>` + row + `</w>`
		got := lastRow(mustRead(t, "a.xlsx", bareWorkbook(t, sheet, `<sst><si><t>`+escaped.String()+`</t></si></sst>`, "")))
		if x, isNumber := got[2].(float64); got[0] != text || got[1] != text || !isNumber || math.Abs(x-number) > 1e-14*math.Abs(number) {
			t.Fatalf("%q and %v give %s", text, number, table.QuoteRow(got, 200))
		}
	})
}

// Our scanner takes every document that the standard library takes.
func FuzzXML(f *testing.F) {
	f.Add(`<a b="1>" c='"'><![CDATA[<]]><!-- > --><?p >?>&#66;&lt;<b/></a>`)
	f.Fuzz(func(t *testing.T, text string) {
		text = "<r>" + text + "</r>"
		for in := xml.NewDecoder(strings.NewReader(text)); ; {
			token, err := in.Token()
			if _, declares := token.(xml.Directive); declares || err != nil && err != io.EOF || strings.Count(text, "<") > maxDepth { //nolint:errorlint // as Token documents
				return
			} else if err != nil {
				break
			}
		}
		if err := checkXML(text); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
	})
}

// A column in any country's spelling is read as it was meant.
func FuzzSpelledNumbers(f *testing.F) {
	for style := range uint8(6) {
		f.Add(int32(1234567), int32(-50), uint8(2), style)
	}
	f.Fuzz(func(t *testing.T, a, b int32, decimals, style uint8) {
		marks := [][2]string{{"", "."}, {"", ","}, {",", "."}, {".", ","}, {"'", "."}, {"\u00a0", ","}}[style%6]
		decimals = []uint8{1, 2, 4, 5}[decimals%4] // three could be a group
		var texts []any
		var want []float64
		for _, digits := range []int32{a, b} {
			want = append(want, float64(digits)/math.Pow10(int(decimals)))
			whole, fraction, _ := strings.Cut(strconv.FormatFloat(want[len(want)-1], 'f', int(decimals), 64), ".")
			for at := len(whole) - 3; at > strings.Count(whole, "-"); at -= 3 {
				whole = whole[:at] + marks[0] + whole[at:]
			}
			texts = append(texts, whole+marks[1]+fraction)
		}
		got, ok, err := Numbers(texts)
		if err != nil || !ok[0] || !ok[1] || got[0] != want[0] || got[1] != want[1] {
			t.Fatalf("%q give %v, %v", texts, got, err)
		}
	})
}
