package welds_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"txagent/ps/geom"
)

func TestAListAgainstAnEarlierOne(t *testing.T) {
	r := smallRig(t)
	r.Fake.Close()
	against := func(earlier string, more ...string) string {
		return fmt.Sprintf(`{"table": %q, "against": %q%s}`, r.upload("new.csv", revised), r.upload("old.csv", earlier), strings.Join(more, ""))
	}
	r.compares(against(head+rowsA), changes, "against the list “old.csv”")
	r.run(compareTool, against(head+rowsA, `, "tolerance": 3`), "3 same, 0 moved")
	r.run(compareTool, against(head+rowsA+"N7,?,1,1"), "0 only in the list", "1 ambiguous", "In “old.csv”: 1 row left out (unreadable)")
	r.refuses(compareTool, against("Name,X,X1,Y,Z\nA1,1000,1,-400,500"), "ambiguous", "against_reading")
	r.run(compareTool, against("Name,X,X1,Y,Z\nA1,1000,1,-400,500", `, "against_reading": {"columns": {"x": "X"}}`), "1 same")
	r.refuses(compareTool, against(head+rowsA, ", ", inST010), "bad_arguments", "root")
	r.refuses(compareTool, against(head+rowsA, `, "tolerance": -1`), "bad_arguments", "tolerance")
}

func TestAStackDiffersOnlyIfBothSidesNameOtherParts(t *testing.T) {
	l := twoStations()
	l.weld("ST010", "A7", geom.Vec{1, 2, 300})
	r := rigOn(t, &l.Cell)
	list := head + "A1,1000,-400,500,,\nA2,1050,-410,500,P2,-\nA3,1130,-400,540,P3\nA4,1200,-470,529,P1,P3\nA7,1,2,300,P1,P2\n"
	r.equal(r.cells(r.run(compareTool, r.on(list, inST010)), "status study_name note"),
		"moved A4 Its parts differ too.|stack_changed A3 |only_in_study A5 |only_in_study A6 |same A1 |same A2 |same A7 ")
}

func TestSwappedNamesAreMovesThatSaySo(t *testing.T) {
	r := smallRig(t)
	r.run(compareTool, r.on(head+strings.NewReplacer("A1", "A2", "A2", "A1").Replace(rowsA), inST010), "2 moved", "renumbered them instead: A2, A1")
}

// rewritten gives the rows of ST010 with other coordinates and names.
func rewritten(prefix string, change func(geom.Vec) geom.Vec) string {
	list := "Name,X,Y,Z\n"
	for row := range strings.Lines(rowsA) {
		var at geom.Vec
		must(fmt.Sscanf(row[3:], "%f,%f,%f", &at[0], &at[1], &at[2]))
		at = change(at)
		list += fmt.Sprintf("%s%s,%.4f,%.4f,%.4f\n", prefix, row[1:2], at[0], at[1], at[2])
	}
	return list
}

func TestAListInAnotherFrameOrUnitIsNamedAndRefused(t *testing.T) {
	metres := func(v geom.Vec) geom.Vec { return geom.Vec{v[0] / 1000, v[1] / 1000, v[2] / 1000} }
	r := smallRig(t)
	for list, says := range map[string][]string{
		rewritten("A", car.Pose().Apply): {"6 of 6 paired", "(0, 0, -90)°", "(-2000, 5000, -100) mm", "in these frames: world"},
		rewritten("N", car.Pose().Apply): {"same welds", "(0, 0, -90)°", "in these frames: world"},
		rewritten("A", metres):           {"a factor of 1000.", "unit"},
		rewritten("N", metres):           {"same welds", "a factor of 1000."},
		rewritten("A", func(v geom.Vec) geom.Vec { return metres(car.Pose().Apply(v)) }):    {"a factor of 1000, and", "(0, 0, -90)°"},
		rewritten("A", func(v geom.Vec) geom.Vec { return geom.Vec{v[0], -v[1], v[2]} }):    {"mirror"},
		rewritten("A", func(v geom.Vec) geom.Vec { return geom.Vec{v[0] + 2, v[1], v[2]} }): {"(0, 0, 0)°", "(-2, 0, 0) mm", "move_objects"},
		rewritten("N", func(v geom.Vec) geom.Vec { return geom.Vec{v[0] + 2, v[1], v[2]} }): {"(-2, 0, 0) mm"},
		"Name,X,Y,Z\nN1,2.5,0.4,0.7\nN2,2.6,0.4,0.8\n":                                      {"in metres"},
		"Name,X,Y,Z\nA1,1,-0.4,0.5\n": {"a factor of 1000."},
	} {
		for _, arguments := range []string{r.on(list), r.on(list, inST010)} {
			r.run(compareTool, arguments, says...)
			r.refuses(importTool, arguments, "list_misfit", says...)
		}
	}
	r.refuses(importTool, `{"frame": "world", "table": "`+r.upload("list.csv", revised)+`"}`, "list_misfit", "in these frames: Car")
	r.allSame(r.on(rewritten("A", metres), inST010, `"unit": "m"`), 6)
	r.refuses(importTool, r.on(rewritten("A", car.Pose().Apply), `"all_new": true`), "list_misfit")
	r.run(importTool, r.on(rewritten("N", car.Pose().Apply), `"all_new": true`), "created: 6")
}

func TestTheWorkbookStandsAlone(t *testing.T) {
	r := smallRig(t)
	list := revised + "=1+1,1,2,300\n007,1,2,400\nA9,?,0,0\n"
	for language, words := range map[string][]string{
		"en": {"Summary", "Welds", "Rows left out", "Moved", "Added", "the frame of “Car”, in mm. Tolerance: 0.5 mm", "list vs ST010.xlsx"},
		"zh": {"汇总", "焊点明细", "未计入的行", "移动", "新增", "“Car”的坐标系为参考，单位为 mm。公差：0.5 mm", "list 与 ST010 比对.xlsx"},
	} {
		result := r.run(compareTool, r.on(list, inST010, `"export": true, "language": "`+language+`"`), words[6])
		f := must(excelize.OpenFile(must(r.Exports.Find(t.Context(), result.File)).Path))
		r.equal(f.GetSheetList(), words[:3])
		r.says(fmt.Sprint(must(f.GetRows(words[0]))), "", []string{words[5], "[" + words[3] + " 1 ", "[" + words[4] + " 3 "})
		rows := must(f.GetRows(words[1], excelize.Options{RawCellValue: true}))
		r.equal(rows[1], append([]string{words[3]}, "A2", "A2", "2.5", "0", "0", "2.5", "1050", "-410", "502.5", "1050", "-410", "500", "P1, P2", "P1, P2", "3"))
		r.equal([]string{rows[5][1], rows[6][1], must(f.GetCellFormula(words[1], "B6"))}, []string{"=1+1", "007", ""})
		var fills []string
		for row := 2; row <= len(rows); row++ {
			fills = append(fills, fmt.Sprint(must(f.GetStyle(must(f.GetCellStyle(words[1], fmt.Sprint("B", row))))).Fill.Color))
		}
		r.equal(len(slices.Compact(fills)), 6)
		r.equal([]any{must(f.GetPanes(words[1])).YSplit, f.GetDefinedName()[0].RefersTo}, []any{1, "'" + words[1] + "'!$A$1:$S$10"})
		r.equal(must(f.GetRows(words[2]))[1][2:], []string{"A9", `X: "?"`})
	}
	r.run(compareTool, r.on(revised, `"filename": "rev 1.2"`), "rev 1.2.xlsx")
	r.refuses(compareTool, r.on(revised, `"filename": "a.csv"`), "bad_arguments", ".xlsx")
	r.refuses(compareTool, r.on(revised, `"filename": "../a.xlsx"`), "bad_arguments")
}
