package welds_test

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
)

const (
	plainHead = "Name,X,Y,Z\n"
	rowA1     = "A1,1000,-400,500\n"
	rowA2     = "A2,1050,-410,500\n"
)

func (r rig) query(sql, handle string) string {
	return r.run("query_table", `{"sql": "`+strings.ReplaceAll(sql, "$", handle)+`"}`).Table
}

func TestAUnitIsTakenOnlyWhereItPlainlyIsOne(t *testing.T) {
	r := smallRig(t)
	for unit, tops := range map[string][]string{
		"mm, as the list states": {"Units in mm", "Einheit in mm", "Unit: in mm", "All units in millimetres", "单位：mm", "Floor (FT) [mm]", "Name,X [mm] in car,Y [mm] in car,Z [mm] in car"},
		"mm, since":              {"Floor panel (FT)", "Side panel (IN)", "秦PLUS (DM) 焊点清单", "Drawn in CM dept", "Units in car system", "Name,X in car,Y in car,Z in car", "Name,Position in car system,,\n,X,Y,Z"},
		"in, as":                 {"Unit: in", "Dimensions in inches", "Coordinates (in)", "Name,X (in),Y (in),Z (in)", "Name,X_in,Y_in,Z_in"},
		"m, as":                  {"Coordinates [m]", "Koordinaten in m", "单位：米", "Name,X in m,Y in m,Z in m"},
	} {
		for _, top := range tops {
			if !strings.HasPrefix(top, "Name") {
				top += "\nName,X,Y,Z"
			}
			r.run(compareTool, r.on(top+"\nA1,10,-4,5\nA2,11,-4,5\n"), "Lengths: "+unit)
		}
	}
}

func TestNamesAndPartsKeepTheirSpelling(t *testing.T) {
	l := newLine("ST010")
	l.weld("ST010", "1.1", geom.Vec{1000, -400, 500})
	l.weld("ST010", "1.10", geom.Vec{1050, -410, 500})
	r := rigOn(t, &l.Cell)
	r.allSame(r.on(plainHead+"1.1,1000,-400,500\n1.10,1050,-410,500\n"), 2)
	const rows, want = head + "1.10,1050,-410,500.0,7.50\n10.100,1,2,300,7.50", "only_in_list 10.100 7.50|only_in_study  |same 1.10 7.50"
	asText := func(f *excelize.File) {
		for cell, text := range map[string]string{"A2": "1.10", "A3": "10.100", "E2": "7.50", "E3": "7.50"} {
			must(0, f.SetCellStr("S", cell, text))
		}
	}
	list := r.upload("list.csv", rows)
	for _, handle := range []string{
		list, r.upload("list.xlsx", book(asText, "S", rows)), r.query("select * from $ where Name > 1 order by X", r.query("select * from $", list)),
		r.query("select [Part 1], t.Name as ID, X, Y, Z from $ t", list),
	} {
		r.equal(r.cells(r.run(compareTool, inCar(handle)), "status name parts"), want)
	}
	r.run(compareTool, inCar(r.query("select 'W' || Name as Name, X, Y, Z from $", list)), "“Name” as numbers, so a spelling such as 1.10 may be lost")
}

func TestThousandsWithAPointAreAQuestionAlsoAfterAQuery(t *testing.T) {
	r := smallRig(t)
	list := r.upload("list.csv", "Name;X;Y;Z\nA1;1.000;-400;500\nA2;1.050;-410;500\n")
	r.refuses(importTool, inCar(list), "ambiguous_number", "1.000")
	r.refuses(importTool, inCar(r.query("select * from $ where _row > 2", list)), "ambiguous_number", "1.050")
	r.run(compareTool, inCar(r.query("select Name, number(replace(X, '.', '')) as X, Y, Z from $", list)), "2 same")
}

func TestASlippedRowIsUnreadable(t *testing.T) {
	r := smallRig(t)
	list := r.upload("list.csv", plainHead+rowA1+"A2,1,050,-410,500\nA3,1130,-400,540\n")
	for _, handle := range []string{list, r.query("select * from $", list)} {
		r.run(importTool, inCar(handle), "Nothing was changed", "(unreadable): row 3 (E: 500)", "no row has slipped")
	}
	r.refuses(importTool, r.on(plainHead+"A1,1000,5,-400,5,500,5\nA2,1050,5,-410,5,500,5\n"), "bad_arguments", "2 rows left out (unreadable)")
	r.run(compareTool, r.on("Name,X,Y,Z,\nA1,1000,-400,500,checked\nA2,1050,-410,500,\n"), "2 same")
	r.run(compareTool, r.on(plainHead+rowA1+"A2,1050,-410,50"), "ends with 50 in row 3")
}

func TestStruckValuesAreAbsent(t *testing.T) {
	line := &excelize.Font{Strike: true}
	strike := func(f *excelize.File) {
		style := must(f.NewStyle(&excelize.Style{Font: line}))
		must(0, f.SetCellRichText("S", "A2", []excelize.RichTextRun{{Text: "A1", Font: line}, {Text: " N1"}}))
		must(0, f.SetCellRichText("S", "D3", []excelize.RichTextRun{{Text: "500", Font: line}, {Text: "506"}}))
		must(0, f.SetCellStyle("S", "B4", "D4", style))
		must(0, f.SetCellStyle("S", "G5", "G5", style))
	}
	r := smallRig(t)
	rows := "Name,X,Y,Z,Part 1,Part 2,Part 3\n" + strings.NewReplacer("A1", "", "-410,500", "-410,", "540,P1,P2", "540,P1,P2,P3", "520,P1,P2", "520,P1,P2,P3").Replace(rowsA)
	r.compares(inCar(r.upload("list.xlsx", book(strike, "S", rows)), inST010),
		"ambiguous  A3 |moved A2 A2 6|renamed N1 A1 0|same A4 A4 0|same A5 A5 0|same A6 A6 0", "without their struck text: rows 2, 3, 4, 5")
}

func TestGlueAndStudsAreNoWelds(t *testing.T) {
	r := smallRig(t)
	const glue, found = "G1,1,2,300\n", "0 only in the list"
	for header := range strings.SplitSeq("Joining Method|Method|Category|Joining Technology|Fügetechnik|连接形式|焊接形式|焊点类别|连接工艺|焊接工艺", "|") {
		r.run(compareTool, r.on("Name,X,Y,Z,"+header+"\nA1,1000,-400,500,2T\nG1,1,2,300,Glue\n"), found, "1 same")
	}
	for kind := range strings.FieldsSeq("WeldStud WeldNut WELDNUT GlueDot Gluing CO2焊 螺柱 Kleben") {
		r.run(compareTool, r.on("Name,X,Y,Z,Verbindung\nA1,1000,-400,500,SpotWeld\nG1,1,2,300,"+kind+"\n"), found, "1 same")
	}
	r.run(compareTool, r.on("Name,X,Y,Z,备注\nA1,1000,-400,500,靠近螺柱\nS1,1,2,300,M6螺柱\n"), found, "1 same")
	sheets := book(nil, "Spots and studs", plainHead+rowA1, "Glue", plainHead+glue, "ST010 螺柱", plainHead+glue, "Nut plate", plainHead+rowA2)
	r.run(compareTool, inCar(r.upload("list.xlsx", sheets), `"all_sheets": true`), found, "2 same", `Glue!2 ("Glue")`)
	r.run(compareTool, r.on(plainHead+rowA1+"Glue\nName,X,Z,Y\n"+glue+"Spot welds\n"+plainHead+rowA2), found, "2 same")
	r.run(compareTool, r.on("Name,X,Y,Z,Extra,Area\nA1,1000,-400,500,结构胶,Nut plate\nA2,1050,-410,500,,Spot\n"), "2 same")
}

func TestDeleteMissingNeedsTheWholeList(t *testing.T) {
	r := smallRig(t)
	most, last, _ := strings.Cut(head+rowsA, "A6")
	sheets := r.upload("list.xlsx", book(nil, "R01", most, "R02", head+"A6"+last))
	r.run(importTool, inCar(sheets, inST010, deleting), "Nothing was changed", "“R02” was not read and names missing welds: A6")
	r.run(importTool, r.on(plainHead+rowA1+rowA2, inST010, deleting), "Nothing was changed", "under half of the scope")
	r.run(importTool, inCar(r.upload("list.xlsx", book(nil, "R01", most, "ST020", head+rowsB)), inST010, deleting), "deleted: 1")
}

func TestAnIDRivalsADescription(t *testing.T) {
	r := smallRig(t)
	for _, header := range []string{"ID,Bezeichnung", "编号,名称"} {
		list := header + ",X,Y,Z\nA1,Boden vorn,1000,-400,500\n"
		r.refuses(importTool, r.on(list), "ambiguous", strings.Split(header, ",")...)
		r.refuses(importTool, r.on(header+",X,Y,Z\n1001,a,1,2,300\n1002,b,1,2,400\n"), "ambiguous")
		r.run(compareTool, r.on(list, `"columns": {"name": "`+strings.Split(header, ",")[0]+`"}`), "1 same")
		r.run(compareTool, r.on(header+",X,Y,Z\n1,"+rowA1+"2,"+rowA2), "2 same")
	}
	for _, header := range []string{"焊点序号", "Pkt.-Nr."} {
		r.run(compareTool, r.on(header+",X,Y,Z\n"+rowA1), "1 same")
	}
}

func TestASecondHeaderMustAgreeWithTheFirst(t *testing.T) {
	r := smallRig(t)
	r.run(compareTool, r.on(plainHead+rowA1+rowA2+"Name,X,Z,Y\nA3,1130,540,-400\nA4,1200,520,-470\n"), "4 same")
	r.run(compareTool, r.on(plainHead+rowA1+rowA2+"Name,X [m],Y [m],Z [m]\nA3,1.13,-0.4,0.54\n"), "2 same", "2 rows of the sheet are left out")
	for _, second := range []string{"-,m,m,m", "Unit: m"} {
		r.refuses(importTool, r.on(plainHead+rowA1+rowA2+second+"\nA3,1130,540,-400\nA4,1200,520,-470\n"), "ambiguous", "Row 4")
	}
	r.run(compareTool, r.on(plainHead+rowA1+"Name,X [mm],Y [mm],Z [mm]\n"+rowA2+"A3,1130,-400,540\n"), "3 same")
}

func TestSumsAndSignaturesAreNoRowsOfWelds(t *testing.T) {
	r := smallRig(t)
	most, _, _ := strings.Cut(head+rowsA, "A6")
	footer := "Total ST010,5690,-2080,2670\nAverage,1138,-416,534\nTotal welds: 5\n合计：5点\nPrepared by: Li,,Date: 2025-03-04\n"
	r.run(importTool, r.on(most+footer+"A7: open\nLH:7\n", inST010, deleting), "Nothing was changed", "could not be read (12, 13)")
	r.run(importTool, r.on(most+footer, inST010, deleting), "created: 0", "deleted: 1", "5 rows left out (heading, total or remark)")
}

func TestTheRootsStationIsFoundFromThePairedRows(t *testing.T) {
	r := smallRig(t)
	list := "Station,Name,X,Y,Z\n010," + rowA1 + "010,N1,1,2,300\n020,B1,3000,-400,700\n020,N2,1,2,400\n030,N3,1,2,500\n"
	r.run(importTool, r.on(list, inST010), "created: 1", "3 rows belong outside", "(2): N2, N3")
	r.equal(r.weldNames(), "A1 A2 A3 A4 A5 A6 B1 B2 B3 N1")
}

func TestRowsMarkedAsDeletedAreStruck(t *testing.T) {
	r := smallRig(t)
	list := "Name,X,Y,Z,Status\nA1,1000,-400,500,ok\nN1,1,2,300,Deleted\nN2,1,2,400,删除\n"
	r.run(importTool, r.on(list), "Nothing was changed", `(struck out): rows 3 (Status: "Deleted"), 4 (Status: "删除")`)
}

func TestARemarkThatMayCancelAWeldIsQuoted(t *testing.T) {
	r := smallRig(t)
	list := "Name,X,Y,Z,Remark\nA1,1000,-400,500,Clamp removed\nN1,1,2,300,Deleted in rev C\n"
	r.run(compareTool, r.on(list), "1 same", "0 only in the list", "still read as welds (1): 2 (Clamp removed)")
}

func TestTypesUnderAHeaderInAnotherLanguageAreAskedAbout(t *testing.T) {
	r := smallRig(t)
	list := "Nombre,X,Y,Z,Tipo\nA1,1000,-400,500,Soldadura\nN1,1,2,300,Adhesivo\n"
	r.refuses(compareTool, r.on(list), "ambiguous", "Adhesivo")
	r.run(compareTool, r.on(list, `"weld_types": ["Soldadura"]`), "1 same", "0 only in the list")
}

func TestPartNumbersWithThousandsSeparatorsAreTheStudysParts(t *testing.T) {
	l := newLine("ST010")
	l.add(fake.Object{ID: "floor", Name: "5101100_Floor", Type: ps.Part}, fake.Object{ID: "sill", Name: "5101200", Type: ps.Part})
	l.weld("ST010", "A1", geom.Vec{1000, -400, 500}, "floor", "sill")
	r := rigOn(t, &l.Cell)
	for _, parts := range []string{"Part 1;Part 2|5,101,100;5,101,200", "Teil 1;Teil 2|5.101.100;5\u00a0101\u00a0200", "Parts|5,101,100, 5,101,200"} {
		header, cells, _ := strings.Cut(parts, "|")
		r.allSame(r.on("Name;X;Y;Z;"+header+"\nA1;1000;-400;500;"+cells+"\n"), 1)
	}
}
