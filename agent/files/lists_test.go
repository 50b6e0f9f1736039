package files

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"txagent/store/msg"
)

func readCase(t *testing.T, name, encoding string) *reading {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	check(t, err)
	read, err := readFile(name, data, encodings{asked: encoding})
	check(t, err)
	return read
}

// allShown prints each table of a file, with the rows that it leaves out.
func allShown(read *reading) string {
	var tables []string
	for _, s := range read.sheets {
		tables = append(tables, strings.TrimSpace(shown(s)+" "+strings.Join(s.Unaccounted, "+")))
	}
	return strings.Join(tables, " // ")
}

func TestBlocksWithMatchingHeadersAreOneList(t *testing.T) {
	for name, want := range map[string]int{"two-blocks-delete.xlsx": 75, "wider-second-header.csv": 6, "tags-two-blocks.csv": 5, "two-row-header.xlsx": 5} {
		read := readCase(t, name, "")
		if s := read.sheets[0]; len(read.sheets) != 1 || s.total != want || s.Unaccounted != nil || s.Overflow != nil {
			t.Errorf("%s: %s", name, allShown(read))
		}
	}
}

func TestARevisionTableIsCountedAndNamed(t *testing.T) {
	read := readCase(t, "revision-block.csv", "")
	welds, revisions := read.sheets[0], read.sheets[1]
	if welds.total != 4 || !slices.Equal(welds.Unaccounted, []string{"7-9"}) || revisions.total != 2 || revisions.Sheet != "(7-9)" {
		t.Errorf("got %s", allShown(read))
	}
	if said := welds.Remarks.In(msg.English); !strings.Contains(said, "3 rows of the sheet are left out") {
		t.Errorf("got %s", said)
	}
}

func TestBlocks(t *testing.T) {
	const top, topShown = "Name,X,Y,Z\nW1,1,2,3\n", `Name|X|Y|Z|_row / "W1",1,2,3,2`
	for name, c := range map[string]struct{ content, want string }{
		"repeated on each page":     {top + "Name,X,Y,Z\nW2,4,5,6\n", topShown + ` / "W2",4,5,6,4`},
		"in another order":          {top + "\nz,y,x,NAME\n6,5,4,W2\n", topShown + ` / "W2",4,5,6,5`},
		"another word for name":     {top + "\nWeld ID,X,Y,Z\nW2,4,5,6\n", topShown + ` / "W2",4,5,6,5`},
		"with a date beside it":     {top + "Name,X,Y,Z,2026-01-05\nW2,4,5,6\n", `Name|X|Y|Z|2026-01-05|_row / "W1",1,2,3,null,2 / "W2",4,5,6,null,4`},
		"a name that is a cell too": {top + "Name,X,Y,Z,ok\nW2,4,5,6,ok\n", `Name|X|Y|Z|ok|_row / "W1",1,2,3,null,2 / "W2",4,5,6,"ok",4`},
		"indented":                  {top + "\n,Name,X,Y,Z\n,W2,4,5,6\n", topShown + ` / "W2",4,5,6,5`},
		"under a heading":           {top + "\nGlue\nName,X,Y,Z\nK2,4,5,6\n", topShown + ` / "Glue",null,null,null,4 / "K2",4,5,6,6`},
		"narrower":                  {"Name,X,Y,Z,Gun\nW1,1,2,3,G\nName,X,Y,Z\nW2,4,5,6\n", `Name|X|Y|Z|Gun|_row / "W1",1,2,3,"G",2 / "W2",4,5,6,null,4`},
		"a slipped row is not the other block's column": {
			top + "W2,4,5,6,7\nName,X,Y,Z,Gun\nW3,7,8,9,G\n", `Name|X|Y|Z|Gun|E|_row / "W1",1,2,3,null,null,2 / "W2",4,5,6,null,7,3 / "W3",7,8,9,"G",null,5`,
		},
		"two rows each": {
			"Name,X,Y,Z\n-,mm,mm,mm\nW1,1,2,3\nName,X,Y,Z\n-,mm,mm,mm\nW2,4,5,6\n", `Name|X mm|Y mm|Z mm|_row / "W1",1,2,3,3 / "W2",4,5,6,6`,
		},
		"another unit":  {top + "\nName,X m,Y m,Z m\nW2,4,5,6\n", topShown + ` 4-5 // Name|X m|Y m|Z m|_row / "W2",4,5,6,5 1-2`},
		"another thing": {top + "\nStuds\nStud,X,Y,Z\nS2,4,5,6\n", topShown + ` 4-6 // Stud|X|Y|Z|_row / "S2",4,5,6,6 1-2`},
		"revisions above": {
			"Rev,Date,By\n1,2026-01-05,Li\n2,2026-02-05,Li\n\n" + top, `Name|X|Y|Z|_row / "W1",1,2,3,6 1-3 // Rev|Date|By|_row / 1,"2026-01-05","Li",2 / 2,"2026-02-05","Li",3 5-6`,
		},
		"revisions between": {
			top + "Rev,Date\nA,2026-01-05\nName,X,Y,Z\nW2,4,5,6\n", topShown + ` / "W2",4,5,6,6 3-4 // Rev|Date|_row / "A","2026-01-05",4 1-2+5-6`,
		},
		"no first header": {"W0,7,8,9\nW9,7,8,9\n\n" + top, `Name|X|Y|Z|_row / "W1",1,2,3,5 1-2 // A|B|C|D|_row / "W0",7,8,9,1 / "W9",7,8,9,2 4-5`},
		"a wide footer of words": {
			top + "Made,Checked,Approved,Seen,Filed\nLi,Wang,Zhao,Qian,Sun\n",
			`Name|X|Y|Z|E|_row / "W1","1","2","3",null,2 / "Made","Checked","Approved","Seen","Filed",3 / "Li","Wang","Zhao","Qian","Sun",4`,
		},
		"words alone": {
			"Old,New\nClamp,Pin\n\nOld,New,Why,Who,When\nGun,Tongs,a,b,c\nBase,Riser,d,e,f\n",
			`Old|New|Why|Who|When|_row / "Clamp","Pin",null,null,null,2 / "Gun","Tongs","a","b","c",5 / "Base","Riser","d","e","f",6`,
		},
		"a row of words is no header": {
			"Name,Type,Address\nA,Bool,%I0.0\n\nLamp,Word,later\nB,Int,%IW2\n",
			`Name|Type|Address|_row / "A","Bool","%I0.0",2 / "Lamp","Word","later",4 / "B","Int","%IW2",5`,
		},
	} {
		if got := allShown(mustRead(t, "a.csv", c.content)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestEveryWeldOfEveryBlockIsInTheFirstTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, want := rapid.SampledFrom([]string{"", "Welds\n", "Project:,Door,Rev:,3\n\n"}).Draw(t, "title"), 0
		for block := range rapid.IntRange(1, 14).Draw(t, "blocks") {
			extra := rapid.IntRange(0, 7).Draw(t, "extra")
			text += strings.Join(append([]string{"Name,X,Y,Z"}, strings.Fields("Gun Robot Force Note By Area Line")[:extra]...), ",") + "\n"
			for range rapid.SampledFrom([]int{1, 2, 5, 90}).Draw(t, "rows") {
				want++
				text += fmt.Sprintf("W%d,%d,-7.5,200%s\n", want, want, strings.Repeat(",ok", extra))
			}
			text += rapid.SampledFrom([]string{"", "\n", fmt.Sprintf("\nRev,Date,Author,Checked,Why,Pages\n%d,2026-01-05,a,b,c,1\n", block)}).Draw(t, "after")
		}
		read, err := readFile("a.csv", []byte(text), encodings{})
		if err != nil {
			t.Fatal(err)
		}
		s, got := read.sheets[0], 0
		for cells := range s.rows {
			if got++; cells[0] != fmt.Sprint("W", got) || cells[1] != float64(got) {
				t.Fatalf("row %v in\n%s", cells, text)
			}
		}
		if got != want || (s.Unaccounted != nil) != strings.Contains(text, "Author") {
			t.Fatalf("%d of %d, without %v, in\n%s", got, want, s.Unaccounted, text)
		}
	})
}

func TestOtherProgramsExports(t *testing.T) {
	const tags = "Symbol|Address|Type|Comment|_row / "
	for name, want := range map[string]string{
		"tia.sdf":        tags + `"Clamp9_Closed","%I90.0","Bool","Clamp 9 is closed",1 / "010FX01_Close","%Q10.0","Bool",null,2`,
		"tia-quotes.sdf": tags + `"Mode9","%I90.0","Bool","mode (\"0\" - off; \"1\" - on)",1 / "Run9","%I90.1","Bool","runs",2`,
		"tia.xml":        tags + `"Clamp9_Closed","%I90.0","Bool","closed",1 / "Clamp9_Close","%Q90.0","Bool",null,2`,
		"step7.asc":      tags + `"Spanner9_zu","I      90.0","BOOL","Spanner geschlossen",1 / "Spanner9_auf","Q      90.0","BOOL","Spanner öffnen",2`,
		"list.vip":       `A|B|C|D|E|F|G|H|_row / "WSPOT",1001,6,80,-725,200,5101100,5101200,1`,
		"hypermesh.mwf":  `ID|Layers|X|Y|Z|Part 1|Part 2|_row / 1001,2,80,-725,200,5101100,5101200,2`,
		"xmcf.xml":       `Name|Type|X mm|Y mm|Z mm|Diameter|Part 1|Part 2|_row / "WP1001","spotweld",80,-725,200,5,"5101100","5101200",1`,
	} {
		s := readCase(t, name, "windows-1252").sheets[0]
		if !strings.HasPrefix(shown(s), want) || s.total != 4 && !strings.HasPrefix(want, tags) {
			t.Errorf("%s:\n got %s\nwant %s", name, shown(s), want)
		}
	}
}

func TestTheirRelatives(t *testing.T) {
	const tags, welds = "Symbol|Address|Type|Comment|_row / ", "Name|X|Y|Z|_row / "
	for name, c := range map[string]struct{ content, want string }{
		"older.sdf":    {`"a","%I0.0","Bool","True","True","False","says "x","y"",""`, tags + `"a","%I0.0","Bool","says \"x\",\"y\"",1`},
		"lines.sdf":    {"\"a\",\"%I0.0\",\"Bool\",\"True\",\"True\",\"False\",\"one\r\ntwo\",\"\",\"True\"\r\n", tags + `"a","%I0.0","Bool","one\ntwo",1`},
		"resaved.sdf":  {"a;%I0.0;Bool;TRUE;TRUE;FALSE;go;;TRUE\n", tags + `"a","%I0.0","Bool","go",1`},
		"full.asc":     {"126,F00380_64_safe_digital_xDB    550   FB    300 a block\n126,w                       PIW   256   WORD\n", tags + `"F00380_64_safe_digital_x","DB    550","FB    300","a block",1 / "w","PIW   256","WORD",null,2`},
		"chinese.asc":  {"126,夹紧                    I       0.1 BOOL      到位\n", tags + `"夹紧","I       0.1","BOOL","到位",1`},
		"openness.xml": {`<Document><SW.Tags.PlcTagTable><AttributeList><Name>T</Name></AttributeList><SW.Tags.PlcTag><AttributeList><DataTypeName>Bool</DataTypeName><LogicalAddress>%I0.0</LogicalAddress><Name>a</Name></AttributeList><Text/><Text>go</Text></SW.Tags.PlcTag></SW.Tags.PlcTagTable></Document>`, tags + `"a","%I0.0","Bool","go",1`},
		"unlabelled.xml": {
			`<xmcf><units length="m"/><connection_group id="7"><connected_to><part pid="3"/></connected_to><connection_list>` +
				`<connection_0d><loc>1.234 2 3</loc><spotweld technology="laser"/></connection_0d>` +
				`<connection_1d label="S"><loc_list><loc>1 1 1</loc></loc_list><seamweld/></connection_1d></connection_list></connection_group></xmcf>`,
			`Name|Type|X m|Y m|Z m|Part 1|_row / "laser_7_1","laser",1.234,2,3,"3",1 / "S","seamweld",null,null,null,"3",2`,
		},
		"commas.mwf":   {"$ made today\n1, 2T, 1.5, 2, 3, 12, 14\n", `ID|Layers|X|Y|Z|Part 1|Part 2|_row / 1,"2T",1.5,2,3,12,14,2`},
		"master.txt":   {"1:: 2:: 1.5:: 2:: 3: : 12::\n", `ID|Layers|X|Y|Z|Part 1|_row / 1,2,1.5,2,3,12,1`},
		"spaces.txt":   {"Weld list\nName X Y Z\nW1 1,5 -2 3\nW22 40,5 5 6\n", welds + `"W1",1.5,-2,3,3 / "W22",40.5,5,6,4`},
		"spaces.csv":   {"W1 1,5 2,5 3,5\nW2 4,5 5,5 6,5\n", `A|B|C|D|_row / "W1",1.5,2.5,3.5,1 / "W2",4.5,5.5,6.5,2`},
		"shifted.txt":  {"Name X Y Z\nW1 1 2 3\nW2 b 40 5 6\nW3 1 2 3\n", welds + `"W1",1,2,3,2 / "W2 b 40 5 6",null,null,null,3 / "W3",1,2,3,4`},
		"aligned.prn":  {"Weld ID  Type      X    Y  Z  Part 1\nWP 1     Spot    1.5   -2  3  A\nWP 2           100.5  -20  6  B\n", `Weld ID|Type|X|Y|Z|Part 1|_row / "WP 1","Spot",1.5,-2,3,"A",2 / "WP 2",null,100.5,-20,6,"B",3`},
		"tags.txt":     {"Start %I0.0\nStop %I0.1\n", `A|B|_row / "Start","%I0.0",1 / "Stop","%I0.1",2`},
		"in notes.csv": {"N,Note\na,at 1 2 3\nb,at 4 5 6\n", `N|Note|_row / "a","at 1 2 3",2 / "b","at 4 5 6",3`},
		"bare.csv":     {"%I0.0;Start\n%I0.1;Stop\n", `A|B|_row / "%I0.0","Start",1 / "%I0.1","Stop",2`},
	} {
		if got := allShown(mustRead(t, name, c.content)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestNoMixOfLinesBreaksAReader(t *testing.T) {
	pieces := []string{
		"Name", "X", "Y", "W1", "1", "2.5", "%I0.0", "mm", "True", "焊点", "126,", `"`, `","`, "::", "#", ",", ",", ",", ";", " ", "   ", "\n", "\n", "\n",
		"Name,X,Y,Z\n", "W1,1,2,3\n", "W1 1 2 3\n", "Name X Y Z\n", "Rev,Date\n", "1,2026-01-05\n", "-,mm,mm,mm\n", "Left\n",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkReading(t, "a"+[]string{".csv", ".csv", ".txt", ".sdf", ".mwf"}[random.IntN(5)], text.String())
	}
}
