package scene_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/tools/scene"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
)

func TestFindObjects(t *testing.T) {
	r := smallRig(t)
	for arguments, want := range map[string]string{
		`{"name_keyword": "fx_"}`:                                "FX_Table FX_Clamp_FX_",
		`{"name_keyword": "wp"}`:                                 "WP5 WP1 WP2 WP3 WP4",
		`{"name_keyword": "loc"}`:                                "Loc3",
		`{"type_keyword": "焊点", "root": "ST010"}`:                "WP5 WP1 WP2 WP3 WP4",
		`{"type_keyword": "weld", "root": "A"}`:                  "WP2 WP1 Loc3",
		`{"type_keyword": "weld_location"}`:                      "WP2 WP1 Loc3 WP4 WP2_B",
		`{"type_keyword": "TxRobot"}`:                            "R01",
		`{"type_keyword": "fixture", "root": "ST010/Fixtures"}`:  "FX_Table FX_Clamp_FX_ Tilted Level Hollow",
		`{"name_keyword": "nothing", "type_keyword": "fixture"}`: "",
	} {
		equal(t, arguments, r.column(r.run("find_objects", arguments, "Scope: "), "name"), want)
	}
	r.run("find_objects", `{"name_keyword": "WP*"}`, "0 objects", "not wildcards")
	r.run("find_objects", `{"type_keyword": "weld_point", "root": "A"}`, "0 objects", "weld locations here (3)")
	r.refuses("find_objects", `{"type_keyword": "banana"}`, lookup.TextUnknownType)
	r.refuses("find_objects", `{"root": "ST999"}`, lookup.TextNotFoundNear)
}

func TestCountsAndTrees(t *testing.T) {
	r := rigOn(t, fake.Demo())
	r.run("count_objects", `{"type_keyword": "焊点"}`, "150 objects: weld_point 150.", "counts once")
	r.run("count_objects", `{"root": "ST010"}`, "robot 3", "weld_point 75, weld_location 75", "Scope: inside ST010.")
	equal(t, "top", r.column(r.run("list_children", `{}`), "tree"), "resources resources resources operations operations operations welds welds welds")
	equal(t, "one level", r.column(r.run("list_children", `{"name": "ST010/Fixtures"}`), "name"), "010FX01 010FX02 010FX03 010FX04 010FX05")
	r.run("list_children", `{"name": "ST010/Fixtures", "depth": 0}`, "15 objects")
	r.refuses("list_children", `{"depth": -1}`, scene.TextBadDepth)
	r.refuses("list_children", `{"name": "Fixtures"}`, lookup.TextAmbiguous)

	r.run("query_scene", `{}`, "Demo line UB10", "robot 8", "Top groups: ST010, ST020, ST030.", "simulated", "Nothing is selected")
	r.Fake.Select("r010_1")
	equal(t, "selection", r.column(r.run("query_scene", `{}`), "name"), "010R01")
}

func TestGetLocation(t *testing.T) {
	r := smallRig(t)
	for arguments, want := range map[string]geom.Location{
		`{"name": "FX_Table"}`:                     {Y: 900, Z: 35, RZ: 90},
		`{"name": "FX_Table", "frame": "working"}`: {X: 900, Y: 1000, Z: 35},
		`{"name": "clamp", "frame": "FX_Table"}`:   {Y: -100, Z: 300, RZ: -90},
		`{"name": "ST010"}`:                        {},
		`{"name": "WP1"}`:                          {X: 100, Z: 900, RX: 180},
		`{"name": "A/WP1"}`:                        {X: 100, Z: 902, RX: 180},
		`{"name": "WP2"}`:                          {X: 200, Z: 900},
	} {
		equal(t, arguments, r.run("get_object_location", arguments, " frame").Data.(geom.Location), want)
	}
	r.run("get_object_location", `{"name": "table"}`, "“ST010/Fixtures/FX_Table” (device) is at x=0 mm, y=900 mm")
	r.run("get_object_location", `{"name": "WP1"}`, "2 mm from the point")
	r.refuses("get_object_location", `{"name": "A"}`, lookup.TextHasNoPose)
	r.Fake.Rename("l2", "WP2_B")
	r.refuses("get_object_location", `{"name": "WP2_B"}`, lookup.TextAmbiguous)
	equal(t, "working frame", r.run("get_reference_frame", `{}`).Data.(geom.Location), geom.Location{X: 1000, RZ: 90})
}

// tap stands between the fake and the queue.
type tap struct {
	ps.Exchanger
	jobs   atomic.Int32
	tamper func(*ps.Report)
}

func (c *tap) Exchange(ctx context.Context, report ps.Report) (ps.Orders, error) {
	if c.tamper != nil {
		c.tamper(&report)
	}
	orders, err := c.Exchanger.Exchange(ctx, report)
	c.jobs.Add(int32(len(orders.Jobs)))
	return orders, err
}

func tappedRig(t *testing.T, c *tap) rig {
	r := rigOn(t, nil)
	r.Fake, c.Exchanger = fake.New(smallCell(t)), r.Queue
	if err := r.Fake.Attach(t.Context(), c); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestGetLocationIsOneJob(t *testing.T) {
	c := new(tap)
	r := tappedRig(t, c)
	for _, arguments := range []string{`{"name": "table"}`, `{"name": "WP1"}`, `{"name": "Fixtures/Level", "frame": "Tip"}`} {
		r.run("get_object_location", arguments)
		equal(t, arguments, c.jobs.Swap(0), 1)
	}
}

func TestMeasureDistance(t *testing.T) {
	r := smallRig(t)
	r.run("measure_distance", `{"a": "Riser", "b": "R01"}`, "are 490 mm apart: dx=0 mm, dy=0 mm, dz=490 mm in the world", "surfaces are 0 mm")
	r.run("measure_distance", `{"a": "WP1", "b": "WP5", "frame": "working"}`, "dx=0 mm, dy=-400 mm", "no geometry")
	r = tappedRig(t, &tap{tamper: func(report *ps.Report) { report.Status.Missing = map[ps.Op]string{ps.OpDistance: "no such unit"} }})
	r.run("measure_distance", `{"a": "Riser", "b": "R01"}`, "490 mm apart", "not measured", "no such unit")
}

func TestSelectObjects(t *testing.T) {
	r := smallRig(t)
	preview, err := r.Preview("select_objects", `{"names": ["R01", "WP1"]}`)
	if err != nil || !preview.Harmless || preview.Total != 3 || preview.Edits[0].Field != "selected" {
		t.Errorf("got %+v, %v", preview, err)
	}
	equal(t, "change", r.run("select_objects", `{"names": ["R01", "WP1", "r"]}`, "1 object and 1 weld").Change, "")
	r.run("select_objects", `{}`, "selection was used")
	equal(t, "selection", strings.Join(r.Fake.Snapshot().Selection, " "), "r w1 l1")
	r.run("select_objects", `{"names": []}`, "Nothing is selected")
	equal(t, "selected", len(r.Fake.Snapshot().Selection), 0)
	equal(t, "undo groups", r.Fake.UndoGroups(), 0)
}

func TestSelectionThatReadsBackWrongFails(t *testing.T) {
	r := tappedRig(t, &tap{tamper: func(report *ps.Report) {
		for i, answer := range report.Answers {
			if strings.HasPrefix(string(answer.Result), `{"ids"`) {
				report.Answers[i].Result = []byte(`{"ids": []}`)
			}
		}
	}})
	if _, err := r.Call("select_objects", `{"names": ["R01"]}`); !scene.TextSelectionDiffers.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestSaveStudyCopy(t *testing.T) {
	r := smallRig(t)
	for _, c := range [][2]string{{`{}`, "Line_1_2*.json"}, {`{"filename": "v1.2.psz"}`, "v1.2.json"}, {`{"filename": "v1.2"}`, "v1.2 (2).json"}} {
		file, err := r.Exports.Find(t.Context(), r.run("save_study_copy", c[0], "not a .psz").File)
		if matches, _ := filepath.Match(c[1], file.Name); err != nil || !matches {
			t.Fatalf("%s: got %+v, %v", c[0], file, err)
		}
		data, _ := os.ReadFile(file.Path)
		copied, err := fake.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		r.unchangedFrom(copied)
	}
	r.refuses("save_study_copy", `{"filename": "../up"}`, files.TextExportName)
}

func TestCheckNames(t *testing.T) {
	r := rigOn(t, fake.Demo())
	equal(t, "twins", r.column(r.run("check_names", `{}`, "twin: 4"), "name"), "020FX01_Clamp1 020FX01_Clamp1 020TD01 020TD01")
	equal(t, "misnamed", r.column(r.run("check_names", `{"pattern": "WP\\d{4}", "type_keyword": "weld"}`, "checked: 150"), "name"), "wp_1042")

	r = smallRig(t)
	for pattern, want := range map[string]string{`WP\\d`: "Loc3 WP2_B", `^WP`: "Loc3", `\\d$`: "WP2_B", `WP[^_]`: "Loc3 WP2_B"} {
		equal(t, pattern, r.column(r.run("check_names", `{"type_keyword": "weld", "pattern": "`+pattern+`"}`), "name"), want)
	}
	equal(t, "a home in each path", r.column(r.run("check_names", `{}`), "name"), "")
	r.Fake.Rename("w5", "WP1")
	equal(t, "twin welds", r.column(r.run("check_names", `{}`), "problem"), "twin twin")
	r.refuses("check_names", `{"pattern": "a)(b"}`, scene.TextBadPattern)
}

func TestReadToolsLeaveTheStudyAlone(t *testing.T) {
	r := smallRig(t)
	r.Fake.Select("table")
	before := r.Fake.Snapshot()
	arguments := map[string]string{"get_object_location": `{"name": "WP1"}`, "measure_distance": `{"a": "r", "b": "table"}`}
	for _, tool := range scene.Tools(r.Exports) {
		if given := arguments[tool.Name]; !tool.Changes && given == "" {
			r.run(tool.Name, `{}`)
		} else if !tool.Changes {
			r.run(tool.Name, given)
		}
	}
	r.unchangedFrom(before)
	equal(t, "undo groups", r.Fake.UndoGroups(), 0)
}
