package robots_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"txagent/agent/lookup"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/robots"
	"txagent/ps/fake"
)

const cell = `{"name": "Paths", "objects": [
{"id": "s", "name": "ST010", "type": "group"},
{"id": "bots", "name": "Robots", "type": "group", "parent": "s"},
{"id": "r", "name": "R01", "type": "robot", "parent": "bots"},
{"id": "g", "name": "Gun", "type": "gun", "parent": "s", "robot": "r"},
{"id": "car", "name": "Car", "type": "frame", "parent": "s", "xyz": [100, 0, 0], "rpy": [0, 0, 90]},
{"id": "ops", "name": "ST010", "type": "group"},
{"id": "a", "name": "R01", "type": "operation", "parent": "ops", "robot": "r", "gun": "g", "duration": 12.5},
{"id": "v1", "name": "via", "type": "via", "parent": "a", "xyz": [100, 0, 50]},
{"id": "l1", "name": "WP1", "type": "weld_location", "parent": "a", "weld_point": "w1", "xyz": [100, 20, 0], "rpy": [180, 0, 0]},
{"id": "v2", "name": "via", "type": "via", "parent": "a", "xyz": [100, 0, 60]},
{"id": "b", "name": "Glue", "type": "operation", "parent": "ops"},
{"id": "seam", "name": "Bead", "type": "seam", "parent": "b"},
{"id": "p1", "name": "Bead_1", "type": "seam_location", "parent": "seam"},
{"id": "c", "name": "Spare", "type": "operation"},
{"id": "l1b", "name": "WP1_B", "type": "weld_location", "parent": "c", "weld_point": "w1"},
{"id": "l3", "name": "WP3", "type": "weld_location", "parent": "c", "weld_point": "w3"},
{"id": "mfg", "name": "ST010", "type": "group"},
{"id": "w1", "name": "WP1", "type": "weld_point", "parent": "mfg"},
{"id": "w2", "name": "WP2", "type": "weld_point", "parent": "mfg", "xyz": [5, 6, 7]},
{"id": "w3", "name": "WP3", "type": "weld_point", "parent": "mfg"},
{"id": "mixed", "name": "Mixed", "type": "group"},
{"id": "d", "name": "Table", "type": "device", "parent": "mixed"},
{"id": "e", "name": "Empty", "type": "operation", "parent": "mixed"}
]}`

func rigOn(t *testing.T, cell *fake.Cell) *tooltest.Rig {
	rig := tooltest.New(t, cell)
	rig.Add(robots.Tools()...)
	return rig
}

func pathsRig(t *testing.T) *tooltest.Rig {
	parsed, err := fake.Parse([]byte(cell))
	if err != nil {
		t.Fatal(err)
	}
	return rigOn(t, parsed)
}

// check compares a call's rows, without their ids, and looks for phrases in its text.
func check(t *testing.T, rig *tooltest.Rig, name, arguments, wantRows string, phrases ...string) {
	t.Helper()
	result, err := rig.Call(name, arguments)
	if err != nil {
		t.Fatalf("%s %s: %v", name, arguments, err)
	}
	var rows []string
	for _, row := range rig.Rows(result.Table).Rows {
		rows = append(rows, strings.ReplaceAll(strings.TrimSpace(fmt.Sprintln(row[1:]...)), "<nil>", "-"))
	}
	if got := strings.Join(rows, "; "); got != wantRows {
		t.Errorf("%s %s:\n got %s\nwant %s", name, arguments, got, wantRows)
	}
	for _, phrase := range phrases {
		if !strings.Contains(result.Text, phrase) {
			t.Errorf("%s %s: no %q in\n%s", name, arguments, phrase, result.Text)
		}
	}
}

func TestListOperations(t *testing.T) {
	rig := pathsRig(t)
	const weld, glue = "R01 R01 Gun 3 12.5 1 ST010/R01", "Glue - - 1 - 0 ST010/Glue"
	check(t, rig, "list_operations", `{}`, "Empty - - 0 - 0 Mixed/Empty; "+weld+"; "+glue+"; Spare - - 2 - 2 Spare", "4 operations", "whole study")
	check(t, rig, "list_operations", `{"root": "ST010"}`, weld+"; "+glue)
	check(t, rig, "list_operations", `{"root": "Glue"}`, glue)
	check(t, rig, "list_operations", `{"root": "Robots"}`, weld, "whose robot or gun is there")
}

func TestCountPoints(t *testing.T) {
	rig := pathsRig(t)
	check(t, rig, "count_points", `{"point_type": "WeldPoint"}`, "Empty 0 Mixed/Empty; R01 1 ST010/R01; Glue 0 ST010/Glue; Spare 2 Spare; - 1 -",
		"Distinct welds: 3 (weld locations: 3, weld points in no path: 1)", "no operation is selected")
	check(t, rig, "count_points", `{"operation": "ST010"}`, "R01 3 ST010/R01 1 2 0; Glue 1 ST010/Glue 0 0 1; - 1 - 1 0 0", "Points: 5", "outside this scope (1)")
	check(t, rig, "count_points", `{"operation": "R01", "point_type": "PathPoint"}`, "R01 2 ST010/R01", "2 vias")
	check(t, rig, "count_points", `{"operation": "Bead", "point_type": "ContinuousPoint"}`, "Glue 1 ST010/Glue", "1 seam location")
	check(t, rig, "count_points", `{"operation": "Mixed"}`, "Empty 0 Mixed/Empty 0 0 0")
	rig.Fake.Select("r", "ops", "a")
	check(t, rig, "count_points", `{"point_type": "PathPoint"}`, "R01 2 ST010/R01; Glue 0 ST010/Glue", "the selected operations")
	if _, err := rig.Call("count_points", `{"operation": "Robots"}`); !lookup.TextNotAnOperation.Is(err) {
		t.Errorf("a group of resources: got %v", err)
	}
}

func TestListPoints(t *testing.T) {
	motion := " joint 100 0" + strings.Repeat(" -", 9)
	rig := pathsRig(t)
	check(t, rig, "list_points", `{"operation": "R01", "frame": "Car"}`,
		"via via R01 0 0 50 0 0 -90"+motion+"; WP1 weld_location R01 20 0 0 180 0 -90"+motion+"; via via R01 0 0 60 0 0 -90"+motion, "the frame of “ST010/Car”")
	check(t, rig, "list_points", `{"operation": "ST010", "point_type": "WeldPoint"}`,
		"WP1 weld_location R01 100 20 0 180 0 0"+motion+"; WP2 weld_point - 5 6 7 0 0 0"+strings.Repeat(" -", 12), "the world frame", "not a gun's orientation")
}

func TestTheDemoIsCountedAndLeftAlone(t *testing.T) {
	rig := rigOn(t, fake.Demo())
	before := rig.Fake.Snapshot()
	for name, want := range map[string]string{"list_operations": "6 operations", "count_points": "Distinct welds: 150", "list_points": "Points: 188"} {
		if result, err := rig.Call(name, `{}`); err != nil || !strings.Contains(result.Text, want) {
			t.Errorf("%s: got %q, %v", name, result.Text, err)
		}
	}
	if !reflect.DeepEqual(before, rig.Fake.Snapshot()) || rig.Fake.UndoGroups() != 0 {
		t.Error("reading changed the study")
	}
}
