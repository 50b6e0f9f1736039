package reports_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"txagent/agent/files"
	"txagent/agent/tools/reports"
)

const about = "About 说明"

func smallCell(t *testing.T, more ...string) rig {
	return cellOf(t, append([]string{
		`{"id": "car", "name": "Car", "type": "frame", "xyz": [1000, 0, 0], "rpy": [0, 0, 90]}`,
		`{"id": "op", "name": "OP", "type": "operation"}`,
		`{"id": "v", "name": "=via", "type": "via", "parent": "op", "xyz": [1, 2, 3.00004]}`,
		`{"id": "p", "name": "Mfg7", "type": "weld_point", "xyz": [1000, 200, 30.123456]}`,
		`{"id": "l", "name": "007", "type": "weld_location", "parent": "op", "weld_point": "p", "xyz": [1000, 200, 31], "rpy": [10, 20, 120]}`,
		`{"id": "loose", "name": "Loose", "type": "weld_point", "xyz": [5, 6, 7]}`,
	}, more...)...)
}

func TestPointsHaveTheNineColumnsAndIgnoreASelectedFrame(t *testing.T) {
	r := smallCell(t)
	r.Fake.Select("car")
	result := r.run("export_points_excel", `{}`)
	book := r.book(result.File)
	sheet := book.GetSheetName(0)
	want := []string{
		"操作名|点名|点类型|X (mm)|Y (mm)|Z (mm)|RX (°)|RY (°)|RZ (°)",
		"OP|=via|路径点|1.0000|2.0000|3.0000|0.0000|0.0000|0.0000",
		"OP|007|焊点|1000.0000|200.0000|31.0000|10.0000|20.0000|120.0000",
		"|Loose|焊点|5.0000|6.0000|7.0000|0.0000|0.0000|0.0000",
	}
	if got := r.rows(book, sheet); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	formula, _ := book.GetCellFormula(sheet, "B2")
	kind, _ := book.GetCellType(sheet, "D2")
	if formula != "" || kind != excelize.CellTypeUnset {
		t.Errorf("a name has the formula %q, and X the type %v", formula, kind)
	}
	if name := filepath.Base(r.path(result.File)); !regexp.MustCompile(`^WeldPoints_Untitled_\d{8}_\d{6}\.xlsx$`).MatchString(name) {
		t.Errorf("the file is %s", name)
	}
	inOrder(t, strings.Join(r.rows(book, about), "\n"), "the world frame, in mm and degrees", "not a gun's (1): Loose", "fake cell", "世界坐标系")
}

func TestPointsInAFrameUnderTheirMfgNames(t *testing.T) {
	r := smallCell(t)
	result := r.run("export_points_excel", `{"operation": "OP", "point_type": "WeldPoint", "frame": "Car", "use_mfg_name": true, "folder": "jobs"}`)
	book := r.book(result.File)
	if got := r.rows(book, book.GetSheetName(0))[1:]; !slices.Equal(got, []string{"OP|Mfg7|焊点|200.0000|0.0000|31.0000|10.0000|20.0000|30.0000"}) {
		t.Errorf("got %q", got)
	}
	inOrder(t, result.Text, filepath.Join("jobs", "WeldPoints_"), "the frame of “Car”")
}

func TestTheCSVForImportMfgs(t *testing.T) {
	r := smallCell(t)
	result := r.run("export_points_excel", `{"format": "mfg_csv", "frame": "Car"}`)
	want := "Name,X,Y,Z,Rx,Ry,Rz\r\nMfg7,200.0000,0.0000,30.1235,0.174532925,0.34906585,0.523598776\r\nLoose,6.0000,995.0000,7.0000,0,0,-1.570796327\r\n"
	if got := r.text(result.File); got != want {
		t.Errorf("got %q", got)
	}
	inOrder(t, result.Text, "the frame of “Car”, in mm and radians", "not a gun's (1): Loose")
}

func TestTheCSVHasAWeldOnceAndReportsRepeatedNames(t *testing.T) {
	r := smallCell(t,
		`{"id": "l2", "name": "again", "type": "weld_location", "parent": "op", "weld_point": "p"}`,
		`{"id": "twin", "name": "Loose", "type": "weld_point"}`, `{"id": "zh", "name": "焊点1", "type": "weld_point"}`)
	result := r.run("export_points_excel", `{"format": "mfg_csv"}`)
	if got := r.text(result.File); strings.Count(got, "Mfg7,") != 1 || strings.Count(got, "Loose,") != 2 || !strings.Contains(got, "\n焊点1,") {
		t.Errorf("got %q", got)
	}
	inOrder(t, result.Text, "repeated (1): Loose", "not ASCII (1): 焊点1", "not a gun's (4): Mfg7")
	inOrder(t, r.encode(result.Data), `"total":4`, `"repeated":["Loose"]`)
}

func TestWhatAListCannotHoldLeavesNoFile(t *testing.T) {
	r := smallCell(t)
	for _, name := range []string{"=1+1", "-5", "＠x", "a,b", `a"b`, " a", "a\nb", "\uFEFFa"} {
		r.Fake.Rename("loose", name)
		r.refuses("export_points_excel", `{"format": "mfg_csv"}`, reports.TextMfgNamesUnfit)
	}
	r.refuses("export_points_excel", `{"format": "mfg_csv", "point_type": "PathPoint"}`, reports.TextMfgsAreWelds)
	r.refuses("export_points_excel", `{"point_type": "ContinuousPoint"}`, reports.TextNothingToExport)
	r.refuses("export_object_list", `{"type_keyword": "robot"}`, reports.TextNothingToExport)
	for _, name := range []string{"export_points_excel", "export_object_list", "station_report"} {
		r.refuses(name, fmt.Sprintf(`{"folder": %q}`, t.TempDir()), files.TextExportFolderNotListed)
	}
}

func TestTheObjectList(t *testing.T) {
	r := demo(t)
	for language, want := range map[string]string{"en": "#|Name|Type|Parent 1|020R01|robot|Robots", "zh": "#|名称|类型|父级 1|020R01|机器人|Robots"} {
		book := r.book(r.run("export_object_list", `{"type_keyword": "机器人", "root": "ST020", "language": "`+language+`"}`).File)
		if got := r.rows(book, book.GetSheetName(0)); len(got) != 4 || got[0]+" "+got[1] != want {
			t.Errorf("got %q", got)
		}
	}
	inOrder(t, r.run("export_object_list", `{}`).Text, "ObjectList_", "Weld points (150) and their locations in paths (150)")
}
