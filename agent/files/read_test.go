package files

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"txagent/agent/table"
	"txagent/store/msg"
)

func mustRead(t testing.TB, name, content string) *reading {
	t.Helper()
	read, err := readFile(name, []byte(content), encodings{})
	check(t, err)
	return read
}

// shown prints a sheet's columns and then its rows, as the model would see them.
func shown(s *sheetTable) string {
	lines := []string{strings.Join(s.columns, "|")}
	for cells := range s.rows {
		lines = append(lines, table.QuoteRow(cells[:len(s.columns)], 100))
	}
	return strings.Join(lines, " / ")
}

func remarked(s *sheetTable, entry msg.Entry) bool {
	return slices.ContainsFunc(s.Remarks, func(m *msg.Message) bool { return m.Key == entry })
}

func TestTextAsPeopleSaveIt(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"plain.csv":           {"Name,X\nW1,1.5\n", `Name|X|_row / "W1",1.5,2`},
		"mac.csv":             {"Name,X\r\rW1,1.5\r,\rW2,2", `Name|X|_row / "W1",1.5,3 / "W2",2,5`},
		"german.csv":          {"Punkt;X;Y\nP1;1234,56;1,234\nP2;-3,5;7\n", `Punkt|X|Y|_row / "P1",1234.56,1.234,2 / "P2",-3.5,7,3`},
		"german titles.csv":   {"Liste, neu\nStand 3, Mai\nPunkt;X\nP1;1,5\nP2;2,5", `Punkt|X|_row / "P1",1.5,4 / "P2",2.5,5`},
		"grouped.csv":         {"N;X;Y\na;1.234,5;2.500\n", `N|X|Y|_row / "a",1234.5,2500,2`},
		"declared.csv":        {"sep=|\nN|X\na,b|1\n", `N|X|_row / "a,b",1,3`},
		"pipes inside.csv":    {"N,Parts,X\nW1,A|B,1\nW2,A|C,2\n", `N|Parts|X|_row / "W1","A|B",1,2 / "W2","A|C",2,3`},
		"commas inside.csv":   {"N;Note\na;x, y, z\nb;u, v, w\n", `N|Note|_row / "a","x, y, z",2 / "b","u, v, w",3`},
		"tabs.txt":            {"Welds\n\nN\tX\nW1\t1\nW2\t2\n", `N|X|_row / "W1",1,4 / "W2",2,5`},
		"padded.csv":          {"N , X\n \"W 1\" , 1 \n=\"007\",2", `N|X|_row / "W 1",1,2 / "007",2,3`},
		"stray quote.csv":     {"N,X\n\"5 inch,1\n\"A\" type,2\n", `N|X|_row / "\"5 inch",1,2 / "\"A\" type",2,3`},
		"exported.csv":        {"N,X\n'=A1+K2,1\n'a',2", `N|X|_row / "=A1+K2",1,2 / "'a'",2,3`},
		"ids.csv":             {"A,B,C,X\n007,1E5,1234567890123456,1\n8,25,1,1.5E-3\n", `A|B|C|X|_row / "007","1E5","1234567890123456",1,2 / "8","25","1",0.0015,3`},
		"repeats.csv":         {"x,X,_row,\n1,2,3,4\n", `x|X_2|_row_2|D|_row / 1,2,3,4,2`},
		"header only.csv":     {"Name,Part 1\n", `Name|Part 1|_row`},
		"names.csv":           {"WP1001\nWP1002\nWP1003\n", `A|_row / "WP1001",1 / "WP1002",2 / "WP1003",3`},
		"one column.csv":      {"Name\nWP1\nWP2, old\nWP3\nWP4\n", `Name|_row / "WP1",2 / "WP2, old",3 / "WP3",4 / "WP4",5`},
		"form.csv":            {"Project:,Door,Rev:,3\nName,X,Y,Z\nW1,1,2,3\n", `Name|X|Y|Z|_row / "W1",1,2,3,3`},
		"wide title.csv":      {"Project,Door,Rev,B\nName,X,Y,Z\nW1,1,2,3\nW2,1,2,3\n", `Name|X|Y|Z|_row / "W1",1,2,3,3 / "W2",1,2,3,4`},
		"padded title.csv":    {"Welds,,,\n,,,\nName,X,Y,Z\nW1,1,2,3\n", `Name|X|Y|Z|_row / "W1",1,2,3,4`},
		"first unread.csv":    {"Name,X,Y,Z,\nW1,tbd,?,n/a,new\nW2,1,2,3,\nW3,1,2,3,\n", `Name|X|Y|Z|E|_row / "W1","tbd","?","n/a","new",2 / "W2",1,2,3,null,3 / "W3",1,2,3,null,4`},
		"first blank.csv":     {"Name,X,Y,Z\nW1,,,\nW2,1,2,3\n", `Name|X|Y|Z|_row / "W1",null,null,null,2 / "W2",1,2,3,3`},
		"section.csv":         {"Name,X,Y,Z\nLeft side\nW1,1,2,3\nEnd", `Name|X|Y|Z|_row / "Left side",null,null,null,2 / "W1",1,2,3,3 / "End",null,null,null,4`},
		"units.csv":           {"Name,X,Y\n-,mm,[mm]\nW1,1,2\n", `Name|X mm|Y [mm]|_row / "W1",1,2,3`},
		"two rows.csv":        {"编号,坐标,,,备注\n,X,Y,Z,\nW1,1,2,3,新\nW2,1,2,3,\n", `编号|坐标 X|坐标 Y|坐标 Z|备注|_row / "W1",1,2,3,"新",3 / "W2",1,2,3,null,4`},
		"long row.csv":        {"N,X\na,1\nb,2,5\nc,3\n", `N|X|C|_row / "a",1,null,2 / "b",2,5,3 / "c",3,null,4`},
		"tags.csv":            {"Name,Type,Address,\nStart,Bool,%I0.0,note\nStop,Bool,%I0.1,\n", `Name|Type|Address|D|_row / "Start","Bool","%I0.0","note",2 / "Stop","Bool","%I0.1",null,3`},
		"words.csv":           {"Old,New\nClamp,Pin\nGun,Tongs\n", `Old|New|_row / "Clamp","Pin",2 / "Gun","Tongs",3`},
		"vip.csv":             {"$ made today\nWSPOT,17,6.0,1200,a\nWSPOT,18,6.0,1210,a,b\n", `A|B|C|D|E|F|_row / "$ made today",null,null,null,null,null,1 / "WSPOT",17,6,1200,"a",null,2 / "WSPOT",18,6,1210,"a","b",3`},
		"ema.txt":             {"Gr;Left;a\nPt;W1;1,5;2,5\nPt;W2;3,5;4,5\n", `A|B|C|D|_row / "Gr","Left","a",null,1 / "Pt","W1",1.5,2.5,2 / "Pt","W2",3.5,4.5,3`},
		"bare.csv":            {"W1;1,5;2,5\nW2;3,5;4,5\n", `A|B|C|_row / "W1",1.5,2.5,1 / "W2",3.5,4.5,2`},
		"symbols.sdf":         {"\"100     \",\"I      0.0\",\"BOOL   \",\"   \"\r\n\x1a", `Symbol|Address|Type|Comment|_row / "100","I      0.0","BOOL",null,1`},
		"catia.txt":           {"W1 2T Spot 1,2,3\n  A DC04 0.8\n  B DC04 1\n\nW2 2T Spot 4,5,6\n  A DC04 0.8\n", `line|_row / "W1 2T Spot 1,2,3",1 / "  A DC04 0.8",2 / "  B DC04 1",3 / "W2 2T Spot 4,5,6",5 / "  A DC04 0.8",6`},
		"notes.md":            {"|a|b|\n|1|2|\n007", `line|_row / "|a|b|",1 / "|1|2|",2 / "007",3`},
		"lines.json":          {"{\"a\":1}\n{\"a\":2}", `line|_row / "{\"a\":1}",1 / "{\"a\":2}",2`},
		"starts like a.csv":   {"BMW,X\na,1\n", `BMW|X|_row / "a",1,2`},
		"position inside.csv": {"N;At\na;100,200,300\n", `N|At|_row / "a","100,200,300",2`},
	} {
		if got := shown(mustRead(t, name, c.content).sheets[0]); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestATextThatEndsInMidRowIsPointedOut(t *testing.T) {
	for content, want := range map[string]bool{"N,X,Y\na,1,2\nb,1": true, "N,X,Y\na,1,2\nb,1\n": false, "N,X,Y\na,1,2": false} {
		if remarked(mustRead(t, "a.csv", content).sheets[0], textReadLastRowShort) != want {
			t.Errorf("%q: want %v", content, want)
		}
	}
}

func TestATextThatEndsInANumberIsPointedOut(t *testing.T) {
	for last, want := range map[string]bool{"11": true, "117.": true, "-": true, "117.19\n": false, `"117"`: false, "new": false, "1,": false} {
		if remarked(mustRead(t, "a.csv", "N,X,Y\na,1,2.25\nb,1,"+last).sheets[0], textReadLastNumberOpen) != want {
			t.Errorf("%q: want %v", last, want)
		}
	}
}

func zipped(t testing.TB, parts map[string]string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, content := range parts {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		check(t, err)
		_, err = io.WriteString(part, content)
		check(t, err)
	}
	check(t, archive.Close())
	return out.String()
}

// bareWorkbook has one sheet, and the parts that are not empty.
func bareWorkbook(t testing.TB, sheet, shared, styles string) string {
	return zipped(t, map[string]string{
		"xl/workbook.xml": `<workbook><sheets><sheet name="S" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Target="s.xml"/>
			<Relationship Type="x/sharedStrings" Target="/xl/t.xml"/><Relationship Type="x/styles" Target="f.xml"/></Relationships>`,
		"xl/s.xml": sheet, "xl/t.xml": shared, "xl/f.xml": styles,
	})
}

func TestRefusalsNameTheCause(t *testing.T) {
	var picture, bomb bytes.Buffer
	check(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 9, 9))))
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", Method: zip.Deflate, UncompressedSize64: anyRatioUpTo + 1})
	check(t, err)
	check(t, archive.Close())
	book := newBook(t, "Name|X", "W1|1")
	sheet := func(content string) string {
		return bareWorkbook(t, "<w>"+content+"</w>", "<si><t>"+strings.Repeat("a", 30_000)+"</t></si>", "")
	}
	var wide strings.Builder
	for i := range maxColumns {
		fmt.Fprintf(&wide, "%d,", i)
	}
	for name, c := range map[string]struct {
		content string
		want    msg.Entry
	}{
		"empty.csv":     {"", textUploadEmpty},
		"blank.csv":     {"\uFEFF ,,\r\n\r\n", textUploadEmpty},
		"blank.xlsx":    {newBook(t).saved(), textUploadEmpty},
		"old.xlsx":      {compoundStart + "W\x00o\x00r\x00k\x00", textUploadOldExcel},
		"locked.xlsx":   {newBook(t, "a").saved(excelize.Options{Password: "secret"}), textUploadPassword},
		"half.xlsx":     {book.saved()[:2000], textUploadCutOff},
		"half xml.xlsx": {bareWorkbook(t, "<w><row><c><v>1</v></c></row>", "", ""), textUploadCutOff},
		"string.xlsx":   {sheet(`<row><c t="s"><v>1</v></c></row>`), textUploadCutOff},
		"half.csv":      {"N,X\n\"W1,1\nW2,2", textUploadOpenQuote},
		"half.json":     {`{"a": [1,`, textUploadCutOff},
		"half.xml":      {`<a><b>1</b>`, textUploadCutOff},
		"wrong.json":    {`{a: 1}`, textUploadNotJSON},
		"picture.csv":   {picture.String(), textUploadPicture},
		"picture.xlsx":  {picture.String(), textUploadPicture},
		"drawing.csv":   {"%PDF-1.7\n", textUploadOtherKind},
		"noise.csv":     {"a\x00\x01\x02", textUploadNotText},
		"text.xlsx":     {"Name,X\n", textUploadNotWorkbook},
		"other.xlsx":    {zipped(t, map[string]string{"content.xml": "<a/>"}), textUploadNotWorkbook},
		"bomb.xlsx":     {bomb.String(), textUploadUnpacksTooLarge},
		"long.xlsx":     {sheet(strings.Repeat(" ", 3*maxToken)), textUploadCellTooLong},
		"repeats.xlsx":  {sheet(strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 9000)), textUploadTooManyCells},
		"deep.xlsx":     {sheet(strings.Repeat("<a>", maxDepth)), textUploadTooDeep},
		"deep.json":     {strings.Repeat("[", 100_000), textUploadTooDeep},
		"deep.xml":      {strings.Repeat("<a>", 100_000), textUploadTooDeep},
		"wide.csv":      {wide.String() + "1", textUploadTooWide},
		"sparse.csv":    {wide.String() + strings.Repeat("\n1,2", 2000), textUploadTooManyCells},
	} {
		if _, err := readFile(name, []byte(c.content), encodings{}); !c.want.Is(err) {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func TestRowsAreCountedAcrossSheets(t *testing.T) {
	spent := budget{rows: maxRows - 3}
	for i, want := range []bool{false, true} {
		if err := fixedTable(linesGrid("a\nb")).survey(&spent); textUploadTooManyRows.Is(err) != want {
			t.Errorf("sheet %d: %v", i, err)
		}
	}
}
