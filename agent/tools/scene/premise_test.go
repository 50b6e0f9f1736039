package scene_test

import (
	"strings"
	"testing"

	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/changes"
	"txagent/agent/tools/scene"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/store/msg"
)

func panelRig(t *testing.T) *tooltest.Rig {
	cell, err := fake.Parse([]byte(`{"name": "Line", "objects": [
		{"id": "p", "name": "Panel", "type": "part", "xyz": [0, 0, 900]},
		{"id": "f", "name": "Fixture", "type": "device", "xyz": [0, 0, 100], "box": [0, 0, 0, 9, 9, 9]},
		{"id": "c", "name": "Clamp", "type": "device", "parent": "f", "xyz": [0, 0, 110], "box": [0, 0, 0, 9, 9, 9]},
		{"id": "o", "name": "Path", "type": "operation"},
		{"id": "w", "name": "WP1", "type": "weld_point", "xyz": [5, 0, 900], "attached_to": "p"},
		{"id": "l", "name": "WP1", "type": "weld_location", "parent": "o", "weld_point": "w", "xyz": [5, 0, 900], "rpy": [180, 0, 0]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	rig := tooltest.New(t, cell)
	rig.Add(scene.Tools(rig.Exports)...)
	return rig
}

func TestAPreviewIsStaleOnceWhatItWasWorkedOutFromHasMoved(t *testing.T) {
	for _, test := range [][3]string{
		{"set_object_location", `{"name": "Fixture", "x": 7, "frame": "Panel"}`, "p"},
		{"move_objects", `{"names": ["Fixture"], "rz": 90, "pivot": "Panel"}`, "p"},
		{"create_frame", `{"name": "F", "x": 0, "y": 0, "z": 0, "frame": "Panel"}`, "p"},
		{"align_devices_z", `{"names": ["Fixture"], "z_value": 0}`, "c"},
	} {
		rig := panelRig(t)
		_, approval, err := rig.Gate.Call(t.Context(), tool.Caller{}, test[0], []byte(test[1]))
		if err != nil {
			t.Fatal(err)
		}
		rig.Fake.Move(test[2], geom.At(geom.Vec{300, 0, 70}, geom.Vec{}))
		if _, err = rig.Gate.Answer(t.Context(), approval.ID, true, ""); !tool.TextEditNowDiffers.Is(err) || rig.Fake.UndoGroups() != 0 {
			t.Errorf("%s: got %v", test[0], err)
		}
	}
}

func TestAWeldIsTurnedAlikeByNameAndByItsPointsID(t *testing.T) {
	for _, name := range []string{"WP1", "w"} {
		rig := panelRig(t)
		if _, err := rig.Call("set_object_location", `{"name": "`+name+`", "rx": 180, "ry": 0, "rz": 30}`); err != nil {
			t.Fatal(err)
		}
		if got := rig.Fake.Object("l").Pose.Location(); got != (geom.Location{X: 5, Z: 900, RX: 180, RZ: 30}) {
			t.Errorf("by %s: got %+v", name, got)
		}
	}
}

func TestARevertNamesWhatItCarriesAndKeepsWeldsWhole(t *testing.T) {
	rig := panelRig(t)
	for _, arguments := range []string{`{"names": ["Fixture"], "dx": 9}`, `{"names": ["Panel"], "dx": 1000}`, `{"names": ["WP1"], "dy": 7}`} {
		if _, err := rig.Call("move_objects", arguments); err != nil {
			t.Fatal(err)
		}
	}
	if preview, err := rig.Preview("revert_change", `{"id": "c1"}`); err != nil || !strings.Contains(msg.Lines(preview.Warnings).In(msg.English), "Clamp") {
		t.Errorf("got %v, %v", preview.Warnings, err)
	}
	if _, err := rig.Call("revert_change", `{"id": "c2", "skip_changed": true}`); !changes.TextRevertTearsWeld.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestAnEmptyTableArgumentIsNotTheSelection(t *testing.T) {
	rig := panelRig(t)
	rig.Fake.Select("f")
	if _, err := rig.Call("move_objects", `{"table": "", "dx": 1}`); !tool.TextArgumentInvalid.Is(err) {
		t.Errorf("got %v", err)
	}
}
