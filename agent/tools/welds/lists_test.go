package welds_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"txagent/ps"
	"txagent/ps/geom"
)

// written gives the revised list's rows in a format whose verbs take name, x, y, z and two parts.
func written(format string, millimetres float64) (text string) {
	for row := range strings.Lines(strings.TrimPrefix(revised, head)) {
		var cells []any
		for i, cell := range strings.Split(strings.TrimSpace(row), ",") {
			if 1 <= i && i <= 3 {
				cell = strconv.FormatFloat(must(strconv.ParseFloat(cell, 64))/millimetres, 'g', 12, 64)
			}
			cells = append(cells, cell)
		}
		text += fmt.Sprintf(format+"%.0[1]s\n", cells...)
	}
	return text
}

func TestOneListSavedInManyWaysGivesOneComparison(t *testing.T) {
	const plain = "%s,%s,%s,%s,%s,%s"
	rows := written(plain, 1)
	german := "Punktnummer;X;Y;Z;Teil 1;Blechdicke 1;Teil 2;Prüfer\n" + strings.ReplaceAll(written("%s;%s;%s;%s;%s;0.8;%s;Müller", 1), ".", ",")
	chinese := "序号,焊点编号,工位,机器人,X坐标,Y坐标,Z坐标,板层数,零件1,板厚1,材料1,零件2,备注\n" + written("1,%s,ST010,R01,%s,%s,%s,2,%s,0.8,DC04,%s,关键焊点", 1)
	catia := written("%s 2T Spot %s, %s,%s Ordinary class 3 Mar 4,2025 No\n   - 1: %s A (DC04, 0.79 mm)\n   - 2: %s A (DP600, 1.2 mm)", 1)
	merged := func(f *excelize.File) {
		for _, area := range [][2]string{{"A1", "F1"}, {"A2", "A3"}, {"B2", "D2"}, {"E2", "E3"}, {"F2", "F3"}} {
			must(0, f.MergeCell("焊点", area[0], area[1]))
		}
	}
	r := smallRig(t)
	for name, content := range map[string]string{
		"plain.csv":         revised,
		"crlf.csv":          strings.ReplaceAll(revised, "\n", "\r\n"),
		"cr.csv":            strings.ReplaceAll(revised, "\n", "\r"),
		"semicolons.csv":    strings.ReplaceAll(revised, ",", ";"),
		"tabs.tsv":          strings.ReplaceAll(revised, ",", "\t"),
		"bars.txt":          strings.ReplaceAll(revised, ",", " | "),
		"bom.csv":           "\ufeff" + revised,
		"utf16.txt":         must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(chinese, ",", "\t"))),
		"gbk.csv":           must(simplifiedchinese.GBK.NewEncoder().String(chinese)),
		"chinese.csv":       chinese,
		"german.csv":        german,
		"windows1252.csv":   must(charmap.Windows1252.NewEncoder().String(german)),
		"upper.csv":         strings.ToUpper(head) + rows,
		"lower.csv":         strings.ToLower(head) + rows,
		"quoted.csv":        head + written(`"%s","%s","%s","%s","%s","%s"`, 1),
		"titled.csv":        "Weld list, revision C\nProject: Floor\n\n" + head + rows,
		"total.csv":         revised + "Total:,7191,-2430,3132.9,,\n",
		"catia nbsp.txt":    strings.ReplaceAll(catia, " ", "\u00a0"),
		"gaps.csv":          head + written(plain+"\n,,,,,\n", 1),
		"reordered.csv":     "Z,Part 2,Weld ID,Y,X,Part 1\n" + written("%[4]s,%[6]s,%[1]s,%[3]s,%[2]s,%[5]s", 1),
		"one parts col.csv": "Name,X,Y,Z,Parts\n" + written("%s,%s,%s,%s,%s; %s", 1),
		"normals.csv":       "Spot No.,PosX,PosY,PosZ,Normal X,Normal Y,Normal Z,Part 1,Part 2\n" + written("%s,%s,%s,%s,-0.2359,0.0613,-0.9698,%s,%s", 1),
		"metres.csv":        "Name,X [m],Y [m],Z [m],Part 1,Part 2\n" + written(plain, 1000),
		"inches.csv":        "Name,X (inch),Y (inch),Z (inch),Part 1,Part 2\n" + written(plain, 25.4),
		"full width.csv":    "焊点号,Ｘ坐标（厘米）,Ｙ坐标（厘米）,Ｚ坐标（厘米）,零件1,零件2\n" + written(plain, 10),
		"unit row.csv":      head + "-,cm,cm,cm,-,-\n" + written(plain, 10),
		"unit in title.csv": "Einheit: m\n" + head + written(plain, 1000),
		"txtools.csv":       "名称,center_x_mm,center_y_mm,center_z_mm,WeldLayers,Part 1,Part 2\n" + written("%s,%s,%s,%s,2,%s,%s", 1),
		"txtools unit.csv":  "Name,X,Y,Z,Unit,Part 1,Part 2\n" + written("%s,%s,%s,%s,CM,%s,%s", 10),
		"mfgs.csv":          "Name,X,Y,Z,Rx,Ry,Rz,Class,Leading Part,Connected Part\n" + written("%s,%s,%s,%s,2.96706,0.17453,-1.0472,PmWeldPoint,%s,%s", 1),
		"nx.csv": "WELD_TYPE,ID,NUMBER OF SHEETS WELDED,X_POS,Y_POS,Z_POS,CONNECTED PART 1,CONNECTED PART 2,CONNECTED PART 3,CONNECTED PART 4\n" +
			"SPOT_WELD_TYPE_UNKNOWN\n" + written("resistance spot,%s,2,%s,%s,%s,%s,%s,", 1) + "adhesive,G1,2,1,2,3,P1,P2\n",
		"vip.csv":           "MASTIC,G1,10,1,2,3,P1,P2,\n" + written("WSPOT,%s,5.0,%s,%s,%s,%s,%s,", 1),
		"catia.txt":         "==========\n| Features |\n\nSPOT WELDS\n\nID      Feature Location (X,Y,Z)\n--      -------\n" + catia,
		"catia bare.txt":    catia,
		"catia as lines.md": catia,
		"catia plain.txt":   written("%s 2T Spot %s,%s,%s\n  %s DC04 0.8\n  %s DC04 1.0", 1),
		"plain.xlsx":        book(nil, "Welds", revised),
		"merged.xlsx":       book(merged, "焊点", "地板焊点清单\n焊点编号,坐标 (mm),,,零件1,零件2\n,X,Y,Z\n"+rows),
	} {
		t.Run(name, func(t *testing.T) {
			r.t = t
			r.compares(inCar(r.upload(name, content), inST010), changes)
		})
	}
}

func TestLayoutsWithoutParts(t *testing.T) {
	r := smallRig(t)
	want := strings.Replace(strings.Replace(changes, "stack_changed A4 A4 0|", "", 1), "same A5", "same A4 A4 0|same A5", 1)
	for name, content := range map[string]string{
		"ema":            "Type;Name;Position\nGr;ST010\n" + written("Pt;%s;%s;%s;%s", 1),
		"ema, no header": "Gr;Floor;0;0;0\n" + written("Pt;%s;%s;%s;%s", 1),
		"ema by rows":    "Typ;Name;Matrix\nGr;Floor\n" + written("Pt;%s;1;0;0;%s;0;1;0;%s;0;0;1;%s;0;0;0;1", 1),
		"ema by columns": "Typ;Name;Matrix\nGr;Floor\n" + written("Pt;%s;1;0;0;0;0;1;0;0;0;0;1;0;%s;%s;%s;1", 1),
		"bare":           written("%s,%s,%s,%s", 1),
		"txtools export": "操作名,点名,点类型,X (mm),Y (mm),Z (mm),RX (°),RY (°),RZ (°)\nOP,via,路径点,0,0,0,0,0,0\n" + written("OP,%s,焊点,%s,%s,%s,170,10,-60", 1),
	} {
		t.Run(name, func(t *testing.T) {
			r.t = t
			r.compares(r.on(content, inST010), want)
		})
	}
}

func TestDoubtIsAnErrorThatAnArgumentSettles(t *testing.T) {
	r := smallRig(t)
	for _, c := range []struct{ list, code, says, answer string }{
		{"Name,X old,X new,Y,Z\nA1,0,1000,-400,500\n", "ambiguous", `x: "X old","X new"`, `"columns": {"x": "x NEW"}`},
		{"Name,X,X,Y,Z\nA1,0,1000,-400,500\n", "ambiguous", `"X","X_2"`, `"columns": {"x": "X_2"}`},
		{"Name,Weld ID,X,Y,Z\nleft,A1,1000,-400,500\n", "ambiguous", `"Name","Weld ID"`, `"columns": {"name": "Weld ID"}`},
		{"Name,X,Y,Z,Part No,Part Name\nA1,1000,-400,500,P1,Floor\n", "ambiguous", `"Part No","Part Name"`, `"columns": {"parts": []}`},
		{"Name,X,Y,Z,RX,RY,RZ\nA1,1000,-400,500,2.5,0,1\n", "ambiguous", "degrees or radians", `"angle_unit": "deg"`},
		{"Name,X,Y,Z,Rx,Ry,Rz\nA1,1000,-400,500,5,0,1\n", "ambiguous", "degrees or radians", `"angle_unit": "deg"`},
		{"Name,X,Y,Z,Rx,Ry,Rz\nA1,1000,-400,500,3.1416,0,0\nN,1,2,300,31.416,0,0\n", "ambiguous", "up to 31.416", `"angle_unit": "rad"`},
		{"Name,X_mm,Y_mm,Z_mm,Unit\nA1,100,-40,50,cm\n", "ambiguous", "cm, mm", `"unit": "cm"`},
		{"Tag,Length,Y,Z\nA1,1000,-400,500\n", "bad_arguments", `"Tag","Length"`, `"columns": {"name": "Tag", "x": "Length"}`},
		{"Name,X,Y,Z,RZ\nA1,1000,-400,500,90\n", "bad_arguments", "columns.rx", `"columns": {"rz": ""}`},
	} {
		r.refuses(compareTool, r.on(c.list), c.code, c.says)
		r.run(compareTool, r.on(c.list, c.answer), "0 moved", "8 missing")
	}
	r.refuses(compareTool, r.on("Name;X;Y;Z\nA1;1,234;-400;500\n"), "ambiguous_number", "“X”", "1,234")
	r.refuses(compareTool, r.on(revised, `"columns": {"x": "W"}`), "bad_arguments", "no column “W”")
	r.refuses(compareTool, r.on(revised, `"columns": {"x": "Y", "y": "Y"}`), "bad_arguments", "twice")
	r.refuses(compareTool, r.on("Name,X,Y,Z,Type\nG1,1,2,3,glue\n"), "bad_arguments", "no weld", "not a spot weld")
}

func TestAnglesAreReadInTheirUnit(t *testing.T) {
	for list, says := range map[string]string{
		"Name,X,Y,Z,Rx,Ry,Rz\nN,1,2,300,0.5235988,0,0\n":              "rad, as this layout",
		"NAME,X,Y,Z,RX,RY,RZ,CLASS\nN,1,2,300,0.5235988,0,0,\n":       "rad, as this layout",
		"name,x,y,z,rx,ry,rz\nN,1,2,300,0.5235988,0,6.283185\n":       "rad, judging",
		"Name,X,Y,Z,Rx,Ry,Rz\nN,1,2,300,30,0,0\n":                     "deg, judging",
		"ID,X,Y,Z,Rot X [rad],Rot Y,Rot Z\nN,1,2,300,0.5235988,0,0\n": "rad, as the list states",
		"焊点编号,X,Y,Z,绕X轴(度),绕Y轴(度),绕Z轴(度)\nN,1,2,300,30,0,0\n":         "deg, as the list states",
	} {
		r := smallRig(t)
		r.run(importTool, r.on(list), "Angles: "+says)
		r.equal(r.poseInCar(ps.WeldLocation, "N").Location(), geom.Location{X: 1, Y: 2, Z: 300, RX: 30})
	}
}

func TestRowsThatAreNoWeldsAreCountedAndListed(t *testing.T) {
	strike := func(f *excelize.File) {
		must(0, f.SetCellStyle("S", "A3", "F3", must(f.NewStyle(&excelize.Style{Font: &excelize.Font{Strike: true}}))))
	}
	r := smallRig(t)
	list := r.upload("list.xlsx", book(strike, "S", `焊点编号,连接类型,X,Y,Z,备注
A1,点焊,1000,-400,500,靠近螺柱
A2,点焊,1050,-410,500
A3,点焊,1130,tbd,540
G1,涂胶,1,2,300
S1,Stud weld,1,2,400
S2,,1,2,500,螺柱焊
A4,点焊+涂胶,1200,-470,520
A5,Spot,1310,-400,610
,以下为新增
焊点编号,连接类型,X,Y,Z,备注
A1,点焊,1000,-400,500
A6,Spot,1400,-300,5e9`))
	r.compares(inCar(list, inST010), "ambiguous  A3 |ambiguous  A6 |only_in_study  A2 |same A1 A1 0|same A4 A4 0|same A5 A5 0",
		`2 rows left out (unreadable): rows 4 (Y: "tbd"), 13 (Z: 5000000000)`, `3 rows left out (not a spot weld): rows 5 (连接类型: "涂胶"), 6 (`,
		"1 row left out (struck out): row 3.", "or remark): row 10.", "later headers are in rows 11", "earlier row): row 12.",
		`name="焊点编号" x="X" y="Y" z="Z" type="连接类型"`, "mm, since the list states no unit")
	query := r.run("query_table", `{"sql": "select * from `+list+` where _row < 4"}`).Table
	r.run(compareTool, inCar(query, inST010), "1 same", "(struck out): row 3.")
}

func TestASheetPerStation(t *testing.T) {
	r := smallRig(t)
	hide := func(f *excelize.File) { must(0, f.SetSheetVisible("Old", false)) }
	content := book(hide, "Cover", "Revision,Author\nB,Li\nC,Wang", "ST010", head+rowsA, "ST020", head+rowsB+"N9,9,9,900", "Old", head+"Z1,1,2,3")
	sheets := must(r.uploads.Add(t.Context(), "body.xlsx", strings.NewReader(content), "")).Tables
	r.run(compareTool, inCar(sheets[1].Handle), "6 same", "3 missing", "Only the sheet “ST010” was read", "ST020", sheets[2].Handle)
	r.refuses(compareTool, inCar(sheets[0].Handle), "bad_arguments", "all_sheets")
	all := r.run(compareTool, inCar(sheets[0].Handle, `"all_sheets": true`), "9 same", "without coordinates were left out: Cover", "Hidden sheets were left out: Old")
	r.equal(strings.Split(r.cells(all, "status name sheet _row"), "|")[0], "only_in_list N9 ST020 5")
	r.allSame(inCar(sheets[0].Handle, `"all_sheets": true`, inST010), 6) // N9 is the other station's

	doubtful := r.upload("body.xlsx", book(nil, "ST010", head+rowsA, "ST020", "Name,X,Y,Z,X2\nB1,1,2,3,4"))
	r.refuses(compareTool, inCar(doubtful, `"all_sheets": true`), "ambiguous", "sheet “ST020”", `"X","X2"`)
}

func TestTheTableOfListPointsIsAList(t *testing.T) {
	l := twoStations()
	l.Objects[len(l.Objects)-1].RPY = geom.Vec{1, 2, 93}
	r := rigOn(t, &l.Cell)
	points := r.run("list_points", `{"frame": "Car"}`).Table
	r.allSame(inCar(points), 9)
	r.run(compareTool, inCar(r.run("query_table", `{"sql": "select * from `+points+` where name = 'B3'"}`).Table), "1 same", "deg, as this layout")
}
