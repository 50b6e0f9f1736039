package files

import (
	"encoding/csv"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"txagent/store"
	"txagent/store/msg"
)

// checkReading wants a refusal in words, or tables that can be stored and keep their order.
func checkReading(t *testing.T, name, content string) *reading {
	read, err := readFile(name, []byte(content), encodings{})
	if err != nil {
		if msg.From(err).Key == msg.Internal && !errors.Is(err, errEncodingInDoubt) {
			t.Fatal(err)
		}
		return nil
	}
	for _, s := range read.sheets {
		_, err = store.EncodeTable(store.TableHead{}, s.rows)
		check(t, err)
		var numbers []float64
		for cells := range s.rows {
			numbers = append(numbers, cells[slices.Index(s.columns, "_row")].(float64))
		}
		if len(numbers) != s.total || !slices.IsSorted(numbers) {
			t.Fatalf("%d rows have the numbers %v", s.total, numbers)
		}
	}
	return read
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"T\nN,P,,\n,X,Y\nW1,1,2\n\"a\"\"\n\",1.5,\"1,234\"", "sep=;\nGr;a\nPt;1,5\r", `{"a":[1]}`, "<?a?><!DOCTYPE a><a b='1'><![CDATA[]]><!-- --></a>", "\xff\xfea\x00"} {
		for kind := range textExtensions {
			f.Add(seed, uint8(kind))
		}
	}
	f.Fuzz(func(t *testing.T, content string, kind uint8) {
		checkReading(t, "a"+textExtensions[int(kind)%len(textExtensions)], content)
	})
}

func FuzzWorkbook(f *testing.F) {
	f.Add(`<w><row r="1" hidden="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr"><is><t>&#66;_x0041_</t></is></c></row><row><c s="0"><f/><v>1.5</v></c><c t="b"><v>1</v></c></row>`+
		`<row><c r="B3" t="d"><v>2</v></c></row><mergeCell ref="A2:A3"/><mergeCell ref="B1:C1"/><cfRule dxfId="0"/></w>`,
		`<sst><si><r><strike/><t>a</t></r><rPh><t>b</t></rPh></si></sst>`,
		`<s><numFmts><numFmt numFmtId="164" formatCode="[$-407]d&quot;x&quot;\ [h]:ss.0;[&lt;1]0/0 AM/PM"/></numFmts><fonts><font><strike/></font></fonts><cellXfs><xf numFmtId="164" fontId="0"/></cellXfs></s>`)
	f.Fuzz(func(t *testing.T, sheet, shared, styles string) {
		checkReading(t, "a.xlsx", bareWorkbook(t, sheet, shared, styles))
	})
}

// What the standard library writes comes back, cell for cell.
func FuzzRecords(f *testing.F) {
	f.Add("a\"b", "c,\r\nd", `="1"`)
	f.Fuzz(func(t *testing.T, a, b, c string) {
		var text strings.Builder
		want := []string{a, b, c}
		check(t, csv.NewWriter(&text).WriteAll([][]string{want}))
		r, got := records{rest: text.String(), separator: ','}, make([]string, 3)
		r.next()
		for _, found := range r.cells {
			got[found.column] = found.text
		}
		if r.rest != "" || !slices.EqualFunc(got, want, func(got, want string) bool { return got == strings.TrimSpace(want) }) {
			t.Fatalf("%q gives %q", text.String(), got)
		}
	})
}

func FuzzNumbers(f *testing.F) {
	for _, seed := range []string{"1.234", "-1,5e+3", "1.234,5", "1 234.5", "007"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		values, ok, err := Numbers([]any{text})
		if err != nil || !ok[0] {
			return
		}
		plain, plainErr := strconv.ParseFloat(text, 64)
		digits, _, _ := strings.Cut(strings.ToLower(text), "e")
		if math.IsInf(values[0], 0) || plainErr == nil && plain != values[0] || strings.ContainsAny(digits, "123456789") == (values[0] == 0) {
			t.Fatalf("%q gives %v", text, values[0])
		}
	})
}
