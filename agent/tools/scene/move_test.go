package scene_test

import (
	"strings"
	"testing"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/agent/tools/scene"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/store/msg"
)

type places = map[string]geom.Location

func TestMoves(t *testing.T) {
	for _, c := range []struct {
		about, tool, arguments, phrase string
		want                           places // all that moves
	}{
		{
			"a child moves once", "move_objects", `{"names": ["clamp", "table", "FX_Table"], "dx": 10}`,
			"Move “ST010/Fixtures/FX_Table” by dx=10 mm in the world frame.\n1 object inside or attached goes along",
			places{"table": {X: 10, Y: 900, Z: 35, RZ: 90}, "clamp": {X: 110, Y: 900, Z: 335}},
		},
		{
			"what is attached moves once", "move_objects", `{"names": ["Camera", "Gun"], "dz": 5}`, "2 objects inside or attached",
			places{"gun": {X: 2000, Z: 1505}, "tip": {X: 1900, Z: 1505}, "camera": {X: 1900, Z: 1605}},
		},
		{
			"what two moved objects carry moves once", "move_objects", `{"names": ["Guns", "R01"], "dy": 5}`, "Move 3 objects",
			places{
				"guns": {Y: 5}, "r": {X: 3000, Y: 5, Z: 500}, "gun": {X: 2000, Y: 5, Z: 1500},
				"tip": {X: 1900, Y: 5, Z: 1500}, "camera": {X: 1900, Y: 5, Z: 1600},
			},
		},
		{
			"a gun stays on its robot", "move_objects", `{"names": ["Guns", "R01"], "rz": 180}`, "about each one's own origin",
			places{
				"guns": {RZ: 180}, "r": {X: 3000, Z: 500, RZ: 180}, "gun": {X: 4000, Z: 1500, RZ: 180},
				"tip": {X: 4100, Z: 1500, RZ: 180}, "camera": {X: 4100, Z: 1600, RZ: 180},
			},
		},
		{
			"along its own axes", "move_objects", `{"names": ["table"], "dx": 10, "frame": "self"}`, "each one's own frame",
			places{"table": {Y: 910, Z: 35, RZ: 90}, "clamp": {X: 100, Y: 910, Z: 335}},
		},
		{
			"about a pivot, in the working frame", "move_objects", `{"names": ["Hollow"], "rx": 90, "dx": 1, "frame": "working", "pivot": "ST010"}`,
			"about “ST010”, then move by dx=1 mm, in the working frame", places{"hollow": {X: 70, Y: 1, RY: 90}},
		},
		{
			"a weld by one of its locations", "move_objects", `{"names": ["l2b"], "dy": 3}`, "the weld “WP2” (points: 1, locations: 2)",
			places{"w2": {X: 200, Y: 3, Z: 900}, "l2": {X: 200, Y: 3, Z: 900, RX: 180}, "l2b": {X: 200, Y: 3, Z: 900, RX: 180, RZ: 90}},
		},
		{
			"a weld along its gun's axes", "move_objects", `{"names": ["w1"], "dz": 10, "frame": "self"}`, "",
			places{"w1": {X: 100, Z: 890}, "l1": {X: 100, Z: 892, RX: 180}},
		},
		{
			"a carried point takes its location along", "move_objects", `{"names": ["Panel"], "dx": 7}`, "these move too (1): ST010/B/WP4",
			places{"panel": {X: 7, Z: 800}, "w4": {X: 407, Z: 900}, "l4": {X: 407, Z: 900, RX: 180}},
		},
		{
			"a named weld still follows its part", "move_objects", `{"names": ["WP4", "Panel"], "rz": 90}`, "",
			places{"panel": {Z: 800, RZ: 90}, "w4": {Y: 400, Z: 900, RZ: 90}, "l4": {Y: 400, Z: 900, RX: 180, RZ: 90}},
		},
		{
			"a weld keeps its offset", "set_object_location", `{"name": "WP1", "z": 1000}`, "Place the weld “WP1”",
			places{"w1": {X: 100, Z: 1000}, "l1": {X: 100, Z: 1002, RX: 180}},
		},
		{
			"a weld's angles are its location's", "set_object_location", `{"name": "WP1", "rz": 90}`, "",
			places{"w1": {X: 100, Z: 900, RZ: 90}, "l1": {X: 100, Z: 902, RX: 180, RZ: 90}},
		},
		{
			"in a frame", "set_object_location", `{"name": "Hollow", "x": 5, "rz": 0, "frame": "working"}`, "at x=5 mm, rz=0° in the working frame",
			places{"hollow": {Y: 5, Z: 70, RZ: 90}},
		},
		{"already there", "set_object_location", `{"name": "WP1", "x": 100, "rx": -180}`, "already as asked", nil},
		{"a whole turn", "move_objects", `{"names": ["table"], "rz": 360}`, "already as asked", nil},
		{"no names", "move_objects", `{"names": [], "dx": 1}`, "list of objects is empty", nil},
	} {
		t.Run(c.about, func(t *testing.T) {
			r := smallRig(t)
			r.Fake.Select("level")
			before := r.Fake.Snapshot()
			result := r.run(c.tool, c.arguments, c.phrase)
			for id, want := range c.want {
				r.at(id, want)
			}
			equal(t, "objects moved", len(r.changedFrom(before)), len(c.want))
			equal(t, "undo groups", r.Fake.UndoGroups(), min(len(c.want), 1))
			if result.Change != "" {
				r.run("revert_change", `{"id": "`+result.Change+`"}`)
			}
			r.unchangedFrom(before)
		})
	}
}

func TestOmittedValuesStayExactly(t *testing.T) {
	r := smallRig(t)
	want := *r.Fake.Object("tilted").Pose
	want[3] = 123.456
	r.run("set_object_location", `{"name": "Tilted", "x": 123.456}`)
	equal(t, "pose", *r.Fake.Object("tilted").Pose, want)
	r.run("set_object_location", `{"name": "Tilted", "ry": 33, "frame": "working"}`)
	equal(t, "position", r.Fake.Object("tilted").Pose.XYZ(), want.XYZ())
}

func TestMovesWarn(t *testing.T) {
	r := smallRig(t)
	r.run("move_objects", `{"names": ["ST010"], "dx": 100}`, "Only the resources of ST010 move")
	r.at("w1", geom.Location{X: 100, Z: 900})
	r.Fake.Select("level")
	r.run("move_objects", `{"dx": 1}`, "selection was used", "Level")

	cell := smallCell(t)
	for i, o := range cell.Objects {
		if o.ID == "l4" {
			cell.Objects[i].AttachedTo = "table"
		}
	}
	rigOn(t, cell).run("move_objects", `{"names": ["Panel", "table"], "rz": 10}`, "(1) will part from the rest of their weld")
}

func TestMovesThatAreRefused(t *testing.T) {
	r := smallRig(t)
	r.refuses("move_objects", `{"names": ["table"]}`, scene.TextNoValues)
	r.refuses("set_object_location", `{"name": "table"}`, scene.TextNoValues)
	r.refuses("move_objects", `{"dx": 1}`, lookup.TextNothingSelected)
	r.refuses("move_objects", `{"names": ["A"], "dx": 1}`, lookup.TextHasNoPose)
	r.refuses("move_objects", `{"names": ["table", "home"], "dx": 1}`, lookup.TextAmbiguous)
	r.refuses("move_objects", `{"names": ["w2"], "dx": 1, "frame": "self"}`, scene.TextWeldAxesDiffer)
	r.refuses("move_objects", `{"names": ["R01"], "dx": 999999}`, ps.TextPoseOutOfRange)
	r.refuses("set_object_location", `{"name": "table", "x": 2e6}`, tool.TextArgumentInvalid)
}

func TestMirroredObjectsStayMirrored(t *testing.T) {
	r := smallRig(t)
	mirrored := geom.Identity
	mirrored[5] = -1
	r.Fake.Move("hollow", mirrored)
	r.run("get_object_location", `{"name": "Hollow"}`, "mirrored")
	r.refuses("set_object_location", `{"name": "Hollow", "rz": 10}`, scene.TextCannotSetAngles)
	r.refuses("get_object_location", `{"name": "table", "frame": "Hollow"}`, lookup.TextFrameNotRigid)
	r.refuses("move_objects", `{"names": ["Hollow"], "dx": 1, "frame": "self"}`, lookup.TextFrameNotRigid)
	if preview, err := r.Preview("set_object_location", `{"name": "Hollow", "x": 10}`); err != nil || preview.Total != 1 {
		t.Errorf("shifting it: got %+v, %v", preview, err)
	}
}

func TestCreateFrame(t *testing.T) {
	r := smallRig(t)
	before := r.Fake.Snapshot()
	result := r.run("create_frame", `{"name": "基准", "x": 10, "y": 0, "z": 5, "rz": 90, "frame": "working"}`)
	equal(t, "frame", r.run("get_object_location", `{"name": "基准"}`, "(frame)").Data.(geom.Location), geom.Location{X: 1000, Y: 10, Z: 5, RZ: 180})
	for name, want := range map[string]msg.Entry{"基准": lookup.TextNameInUse, "world": scene.TextBadFrameName, " ": scene.TextBadFrameName} {
		r.refuses("create_frame", `{"name": "`+name+`", "x": 0, "y": 0, "z": 0}`, want)
	}
	r.run("revert_change", `{"id": "`+result.Change+`"}`)
	r.unchangedFrom(before)
}

func TestFloorOfTheDemo(t *testing.T) {
	r := rigOn(t, fake.Demo())
	r.run("scan_devices_z", `{}`, "whole study", "2 off it", "010FX02 (z=120 mm)", "010FX03 (z=-4 mm)")
	before := r.Fake.Snapshot()
	result := r.run("align_devices_z", `{"names": ["ST010"], "z_value": 0}`, "lowest point of 2 objects", "ST010/Robots/010R01", "not a device (5)")
	equal(t, "moved", strings.Join(r.changedFrom(before), " "), "fx010_2 fx010_2_c1 fx010_2_c2 fx010_2_c3 fx010_3 fx010_3_c1 fx010_3_c2")
	r.run("scan_devices_z", `{"names": ["ST010/Fixtures"]}`, "5 on the floor", "0 off it")
	r.run("align_devices_z", `{"names": ["ST010/Fixtures"], "z_value": 0}`, "all 5 devices are already")
	r.run("revert_change", `{"id": "`+result.Change+`"}`)
	r.unchangedFrom(before)
}

func TestAlignSkipsWhatMustNotDrop(t *testing.T) {
	r := smallRig(t)
	scan := r.run("scan_devices_z", `{"names": ["ST010"]}`)
	r.run("scan_devices_z", `{"names": ["ST010"]}`, "attached to another object (1): ST010/Camera.")
	equal(t, "names", r.column(scan, "name"), "FX_Table Tilted FX_Clamp_FX_ Level Hollow Riser R01 Gun Camera")
	equal(t, "status", r.column(scan, "status"), "above_floor above_floor mounted on_floor no_geometry carries_robot robot_or_tool robot_or_tool mounted")
	equal(t, "lowest", r.column(scan, "lowest_z"), "15 300.3 335 0.01 <nil> 10 500 <nil> 1600")

	before := r.Fake.Snapshot()
	r.run("align_devices_z", `{"table": "`+scan.Table+`", "z_value": 0}`, "1 other device", "carrying a robot (1): ST010/Riser", "no geometry")
	equal(t, "moved", strings.Join(r.changedFrom(before), " "), "table clamp tilted")
	r.at("table", geom.Location{Y: 900, Z: 20, RZ: 90})
	r.run("align_devices_z", `{"names": ["R01", "clamp", "Tip"], "z_value": 0}`, "no free-standing device", "ST010/R01", "FX_Clamp_FX_")
	r.run("align_devices_z", `{"names": [], "z_value": 0}`, "Nothing was changed")
	r.refuses("align_devices_z", `{"z_value": 0}`, lookup.TextNothingSelected)
	r.refuses("align_devices_z", `{"names": ["WP1"], "z_value": 0}`, scene.TextNotAResource)

	r.run("align_devices_z", `{"names": ["Panel"], "z_value": 700}`, "these move too")
	r.at("l4", geom.Location{X: 400, Z: 800, RX: 180})
}
