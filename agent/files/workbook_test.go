package files

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"txagent/store/msg"
)

// testBook is a workbook made by another program than the reader.
type testBook struct {
	*excelize.File
	t testing.TB
}

// newBook fills the first sheet from rows such as "W1|1.5", with real numbers.
func newBook(t testing.TB, rows ...string) testBook {
	b := testBook{excelize.NewFile(), t}
	t.Cleanup(func() { check(t, b.Close()) })
	return b.fill(sheet, rows...)
}

func (b testBook) fill(name string, rows ...string) testBook {
	_, err := b.NewSheet(name)
	check(b.t, err)
	for i, text := range rows {
		var cells []any
		for field := range strings.SplitSeq(text, "|") {
			if number, err := strconv.ParseFloat(field, 64); err == nil {
				cells = append(cells, number)
			} else {
				cells = append(cells, field)
			}
		}
		check(b.t, b.SetSheetRow(name, fmt.Sprint("A", i+1), &cells))
	}
	return b
}

func (b testBook) merge(ranges ...string) testBook {
	for _, cells := range ranges {
		from, to, _ := strings.Cut(cells, ":")
		check(b.t, b.MergeCell(sheet, from, to))
	}
	return b
}

func (b testBook) style(from, to string, style excelize.Style) {
	id, err := b.NewStyle(&style)
	check(b.t, err)
	check(b.t, b.SetCellStyle(sheet, from, to, id))
}

func (b testBook) saved(options ...excelize.Options) string {
	var out bytes.Buffer
	check(b.t, b.Write(&out, options...))
	return out.String()
}

func (b testBook) first() *sheetTable { return mustRead(b.t, "a.xlsx", b.saved()).sheets[0] }

func TestMergedCells(t *testing.T) {
	for name, c := range map[string]struct {
		book   testBook
		want   string
		titles []string
	}{
		"a title, two rows of header and a station over its welds": {
			newBook(t, "焊点清单", "项目：门||版本：B", "工位|编号|坐标||", "||X|Y|Z", "ST10|W1|1|2|3", "|W2|4|5|6", "", "|W3|7|8|9").
				merge("A1:E1", "A2:B2", "C2:E2", "A3:A4", "B3:B4", "C3:E3", "A5:A7"),
			`工位|编号|坐标 X|坐标 Y|坐标 Z|_row / "ST10","W1",1,2,3,5 / "ST10","W2",4,5,6,6 / null,"W3",7,8,9,8`,
			[]string{"焊点清单", "项目：门 版本：B"},
		},
		"groups over a whole header": {
			newBook(t, "|Position (m)|", "Name|X|Y", "W1|1|2").merge("B1:C1"), `Name|Position (m) X|Position (m) Y|_row / "W1",1,2,3`, nil,
		},
		"numbered parts": {
			newBook(t, "Name|X|Y|Z|Part|", "||||1|2", "W1|1|2|3|a|b").merge("A1:A2", "B1:B2", "C1:C2", "D1:D2", "E1:F1"),
			`Name|X|Y|Z|Part 1|Part 2|_row / "W1",1,2,3,"a","b",3`, nil,
		},
		"a tall header with nothing in its second row": {
			newBook(t, "Name|X", "", "W1|1").merge("A1:A2", "B1:B2"), `Name|X|_row / "W1",1,3`, nil,
		},
		"one name over two columns of words": {
			newBook(t, "Name|Parts|", "left|a|b", "right|a|c").merge("B1:C1"), `Name|Parts|Parts_2|_row / "left","a","b",2 / "right","a","c",3`, nil,
		},
		"three rows": {
			newBook(t, "Name|Weld|||", "|Position||Angle|", "|X|Y|A|B", "W1|1|2|3|4").merge("A1:A3", "B1:E1", "B2:C2", "D2:E2"),
			`Name|Weld Position X|Weld Position Y|Weld Angle A|Weld Angle B|_row / "W1",1,2,3,4,4`, nil,
		},
		"a form right above the header": {
			newBook(t, "Project: Door||Revision: B|", "Name|X|Y|Z", "W1|1|2|3").merge("A1:B1", "C1:D1"),
			`Name|X|Y|Z|_row / "W1",1,2,3,3`, []string{"Project: Door Revision: B"},
		},
	} {
		if s := c.book.first(); shown(s) != c.want || !slices.Equal(s.Titles, c.titles) {
			t.Errorf("%s:\n got %s under %q\nwant %s", name, shown(s), s.Titles, c.want)
		}
	}
}

func TestStruckRows(t *testing.T) {
	b := newBook(t, "No|Name|X|Note", "1|W1|1|a", "2|W2|2|b", "3|W3|3|c", "4|W4|4|d", "5|W5|5|e", "6|W6|6|f")
	line := &excelize.Font{Strike: true}
	b.style("F9", "F9", excelize.Style{Font: line})
	if s := b.first(); slices.Contains(s.columns, "_struck") || len(s.Remarks) > 0 {
		t.Errorf("a struck font on an empty cell gives %v and %v", s.columns, s.Remarks)
	}
	b.style("A3", "D3", excelize.Style{Font: line})
	b.style("B4", "B4", excelize.Style{Font: line})
	b.style("C5", "C5", excelize.Style{Font: line})
	check(t, b.SetCellRichText(sheet, "B6", []excelize.RichTextRun{{Text: "W", Font: line}, {Text: "5", Font: line}}))
	check(t, b.SetCellRichText(sheet, "B7", []excelize.RichTextRun{{Text: "W6", Font: line}, {Text: " W7"}}))
	s := b.first()
	want := `No|Name|X|Note|_row|_struck / 1,"W1",1,"a",2,false / 2,"W2",2,"b",3,true / 3,"W3",3,"c",4,true / ` +
		`4,"W4",null,"d",5,false / 5,"W5",5,"e",6,true / 6,"W7",6,"f",7,false`
	if said := s.Remarks.In(msg.English); shown(s) != want || !strings.Contains(said, "rows 3, 4, 6.") || !strings.Contains(said, "rows 5, 7.") {
		t.Errorf("got %s\n%s", shown(s), said)
	}
}

func TestARunWithoutAFontIsStruckWithItsCell(t *testing.T) {
	const runs = `<r><t>459</t></r><r><rPr><sz val="11"/></rPr><t>465</t></r>`
	s := mustRead(t, "a.xlsx", bareWorkbook(t,
		`<w><row><c><v>1</v></c><c s="1" t="s"><v>0</v></c><c s="1" t="inlineStr"><is>`+runs+`</is></c><c t="s"><v>0</v></c></row></w>`,
		`<sst><si>`+runs+`</si></sst>`, `<s><fonts><font/><font><strike/></font></fonts><cellXfs><xf fontId="0"/><xf fontId="1"/></cellXfs></s>`)).sheets[0]
	if got := shown(s); got != "A|B|C|D|_row / 1,465,465,459465,1" || !remarked(s, textReadPartlyStruck) {
		t.Errorf("got %s\n%s", got, s.Remarks.In(msg.English))
	}
}

func TestStoredValuesNotDisplayedOnes(t *testing.T) {
	for _, c := range []struct {
		format, stored, want string
	}{
		{"0.0", "1200.456", "1200.456"},
		{"0000", "7", `"0007"`},
		{"0000", "1001", "1001"},
		{`"WP"0000`, "7", `"WP0007"`},
		{"0000", "7.5", "7.5"},
		{`0.0 "mm"`, "2.5", "2.5"},
		{`0.0\ \m\m;[Red]-0.0`, "2.5", "2.5"},
		{"0.00E+00", "2.5", "2.5"},
		{"0%", "0.25", "0.25"},
		{`yyyy"年"m"月"d"日"`, "45292", `"2024-01-01"`},
		{"[$-407]dd.mm.yy", "45292.5", `"2024-01-01T12:00:00"`},
		{"h:mm", "0.75", `"18:00:00"`},
		{"mm:ss.0", "0.00070023148", `"00:01:00.5"`},
		{"[h]:mm", "1.5", `"36:00:00"`},
		{"dd.mm.yy", "-1", "-1"},
	} {
		b := newBook(t, "Name|Value", "W1|"+c.stored)
		b.style("B2", "B2", excelize.Style{CustomNumFmt: &c.format})
		if got, want := shown(b.first()), `Name|Value|_row / "W1",`+c.want+",2"; got != want {
			t.Errorf("%s: got %s, want %s", c.format, got, want)
		}
	}
}

func TestCellsAsOtherProgramsWriteThem(t *testing.T) {
	s := mustRead(t, "renamed.csv", bareWorkbook(t, `<x:w><x:row><x:c t="s"><x:v>0</x:v></x:c><x:c t='inlineStr'><x:is><x:t><![CDATA[a<b]]></x:t></x:is></x:c></x:row>
		<row r="5" hidden="1"><c r="B5"><v>12345678901234567890</v></c><c r="A5" t="str"><f>A1</f><v>a_x000D_b_x005F_x0041_&amp;</v></c></row>
		<row><c><f>1+1</f><v/></c><c t="e"><v>#N/A</v></c></row><cfRule dxfId="0"/></x:w>`,
		`<sst><si><r><t>Na</t></r><r><t>me</t></r><rPh><t>guide</t></rPh></si></sst>`, `<s><dxfs><dxf><font><strike/></font></dxf></dxfs></s>`)).sheets[0]
	if got, want := shown(s), `Name|a<b|_row / "a\rb_x0041_&","12345678901234567890",5 / null,"#N/A",6`; got != want {
		t.Errorf("got %s", got)
	}
	if !remarked(s, textReadHiddenRows) || !remarked(s, textReadUncached) || !remarked(s, textReadRuleStrikes) {
		t.Errorf("got %s", s.Remarks.In(msg.English))
	}
}

func TestAnExportStatesItsNoteAndComesBackAsItWas(t *testing.T) {
	rows := sample()
	var plain, noted bytes.Buffer
	check(t, WriteXLSX(&plain, rows))
	rows.Note = textUploadEmpty.With()
	check(t, WriteXLSX(&noted, rows))
	want, got := mustRead(t, "a.xlsx", plain.String()).sheets, mustRead(t, "a.xlsx", noted.String()).sheets
	if len(got) != 1 || shown(got[0]) != shown(want[0]) || !slices.Equal(got[0].columns[:3], rows.Columns) || got[0].total != len(rows.Rows) {
		t.Errorf("%d sheets, the first %s", len(got), shown(got[0]))
	}
	if !slices.Equal(got[0].Titles, []string{rows.Note.In(msg.English), rows.Note.In(msg.Chinese)}) {
		t.Errorf("got %q", got[0].Titles)
	}
}
