package paths_test

import (
	"slices"
	"strings"
	"testing"

	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
)

func steps(list string) string { return with(thePath, `"steps": [`+list+`]`) }

func TestViasAreAddedMovedAndDeletedByHand(t *testing.T) {
	r := start(t, sheetCell())
	unchanged := r.remember()
	added := r.Run("edit_path", steps(`
		{"action": "add", "after": "b", "back": 150, "lift": -10, "point": "out"},
		{"action": "add", "before": "c", "from": "out", "shift": [0, 400, 0]},
		{"action": "add", "before": "a", "xyz": [1500, 0, 1400], "rpy": [180, 0, 0]}`), "added: 3", "Before: ")
	points := r.inside("Path")
	for i, want := range map[int]geom.Vec{0: {1500, 0, 1400}, 3: {1780, -200, 890}, 4: {1780, 200, 890}} {
		if via := r.point(points[i]); via.XYZ.Distance(want) > 1e-6 || via.Joints == nil || *via.Opening != 100 {
			t.Errorf("point %d is %+v", i, via)
		}
	}
	moved := r.Run("edit_path", steps(`{"action": "delete", "point": "out"}, {"action": "move", "point": "d", "shift": [0, -400, 0], "spin": 10}`),
		"deleted: 1", "weld points stay (1): d", "Clamp")
	if r.point("d").XYZ[1] != 0 || r.point("pd").XYZ[1] != 400 {
		t.Errorf("got %+v", r.point("d"))
	}
	r.revert(moved.Change)
	r.holds("Path: " + strings.Join(points, " "))
	r.revert(added.Change)
	unchanged()

	for step, want := range map[string]string{
		`{"action": "delete", "point": "a"}`:             "Only vias",
		`{"action": "move", "point": "z"}`:               "no point “z”",
		`{"action": "add", "from": "a"}`:                 "before or after",
		`{"action": "add", "before": "a", "after": "a"}`: "not both",
		`{"action": "delete"}`:                           "Name the point",
	} {
		_, err := r.Call("edit_path", steps(`{"action": "add", "after": "a"}, `+step))
		r.fails(err, "Step 2", want)
	}
	unchanged()
}

func TestViasAreEditedWithoutAWorkcell(t *testing.T) {
	r := start(t, sheetCell(withoutMeshes, func(cell *fake.Cell) { object(cell, "a").Joints = []float64{0, -90, 90, 0, 90, 0} }))
	r.Run("edit_path", steps(`{"action": "add", "after": "d", "back": 9000}`), "unreachable 1", "neither checked nor timed")
	r.Run("edit_path", steps(`{"action": "move", "point": "a", "spin": 20}`))
	if r.point("a").Joints != nil {
		t.Error("the joints of its old pose are kept")
	}
}

func TestMotionIsSetByRuleOrByTable(t *testing.T) {
	r := start(t, sheetCell())
	r.Run("edit_path", steps(`{"action": "add", "after": "d", "back": 150, "point": "out"}`))
	out := r.inside("Path")[4]
	unchanged := r.remember()
	rule := `{"names": ["Path"], "point_type": "WeldPoint", "motion": "linear", "speed": 500, "blend": 5, "opening": 30, "add_commands": ["SET 1"]}`
	set := r.Run("set_motion", rule, "4 points", "get no blend (4)", "Before: ")
	if b := r.point("b"); b.Motion != ps.LinearMove || *b.Speed != 500 || b.Blend != 0 || *b.Opening != 30 || b.Joints == nil || r.point(out).Motion != "" {
		t.Errorf("got %+v", b)
	}
	if again := r.Run("set_motion", rule); again.Change != "" {
		t.Error(again.Text)
	}
	_, err := r.Call("set_motion", `{"names": ["Path"], "speed": 50}`)
	r.fails(err, "each kind by itself")

	listed := r.Run("set_motion", r.table("Name,Motion,SPEED,blend,tool,commands", "out,,40,20,TCP2,A;\nB;", "a,PTP,,,,C"), "2 points", "replaced (1): a")
	via, a := r.point(out), r.point("a")
	if *via.Speed != 40 || via.Blend != 20 || via.ToolFrame != "TCP2" || !slices.Equal(via.Commands, []string{"A;", "B;"}) || a.Motion != "" || a.Speed != nil || *a.Opening != 30 {
		t.Errorf("got %+v and %+v", via, a)
	}
	r.Fake.Reload()
	r.revert(listed.Change)
	r.revert(set.Change)
	unchanged()

	for arguments, want := range map[string]string{
		`{"names": ["a"]}`:                       "Say what to set",
		`{"names": ["a"], "speed": 500}`:         "at most 100%",
		`{"names": ["a"], "opening": 101}`:       "0 to 100 mm",
		`{"names": ["out"], "blend": -1}`:        "negative",
		`{"names": ["a"], "tool": "Clamp"}`:      "not a frame",
		`{"names": ["a"], "commands": ["A\nB"]}`: "one line",
		r.table("name,speed", "a,fast"):          "Row 1: “fast”",
		r.table("name,speed", "a,NaN"):           "Row 1: “NaN”",
		r.table("name,speed", "a,10", "Path,20"): "several rows",
	} {
		_, err := r.Call("set_motion", arguments)
		r.fails(err, want)
	}
	unchanged()
}
