package welds_test

import (
	"testing"

	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/kin"
)

func TestAMirroredPathKeepsItsMotionAndToolFrames(t *testing.T) {
	l := newLine("ST010")
	for side, pivot := range map[string]*geom.Vec{"A": nil, "B": {300, 0, 0}} { // so the jaws' values differ
		jaw := &fake.Jaw{Box: geom.Box{0, 0, 0, 9, 9, 9}, Axis: geom.Vec{1: 1}, Stroke: 100, Pivot: pivot}
		l.add(fake.Object{ID: "r" + side, Name: "R" + side, Type: ps.Robot, Model: kin.Models[0].Model},
			fake.Object{ID: "g" + side, Name: "Gun" + side, Type: ps.Gun, Robot: "r" + side, Equipment: fake.Equipment{Jaw: jaw}},
			fake.Object{ID: "tcp" + side, Name: "Tip" + side, Type: ps.Frame, Parent: "g" + side, Place: fake.Place{XYZ: geom.Vec{5, 6, 7}}})
	}
	move := fake.Move{Motion: ps.LinearMove, Speed: new(250.0), Blend: 10, Opening: new(40.0), Commands: []string{"WAIT 1"}}
	l.add(fake.Object{ID: "only", Name: "Only", Type: ps.Frame, Parent: "gA"},
		fake.Object{ID: "path", Name: "Path", Type: ps.Operation, Robot: "rA", Gun: "gA"},
		fake.Object{ID: "v1", Name: "in_L", Type: ps.Via, Parent: "path", ToolFrame: "tcpA", Move: move, Joints: []float64{0, -90, 90, 0, 9, 0}},
		fake.Object{ID: "v2", Name: "out_L", Type: ps.Via, Parent: "path", ToolFrame: "only"})
	r := rigOn(t, &l.Cell)
	before := r.Fake.Snapshot()
	result := r.run(mirrorTool, mirroring("Path", toRight, `"robot": "RB"`), "use its default (1): out_L", "signals that they name (1): in_L")
	copied := r.find(ps.Via, "in_R")
	r.equal([]any{copied.Move, copied.ToolFrame, len(copied.Joints), copied.Parent}, []any{move, "tcpB", 0, r.find(ps.Operation, "Path_R").ID})
	must(r.Revert(result.Change))
	r.isAs(before)
}
