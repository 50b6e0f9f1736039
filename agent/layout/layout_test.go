package layout_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"txagent/agent/layout"
	"txagent/agent/layout/marks"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/balance"
	"txagent/agent/tools/cycle"
	"txagent/agent/tools/robots"
	"txagent/agent/tools/scene"
	"txagent/agent/tools/tables"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/store/msg"
)

type rig struct {
	*tooltest.Rig
	t testing.TB
}

func newRig(t testing.TB, cell *fake.Cell) rig {
	r := tooltest.New(t, cell)
	r.Add(slices.Concat(scene.Tools(r.Exports), robots.Tools(), cycle.Tools(), tables.Tools(r.Tables, r.Exports))...)
	return rig{r, t}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r rig) study() *ps.Study { return must(r.Queue.Open("")) }

func (r rig) read() *layout.Layout { return must(layout.Read(r.t.Context(), r.study())) }

func (r rig) query(sql string, from tool.Result) tool.Result {
	return must(r.Call("query_table", fmt.Sprintf(`{"sql": %q}`, strings.ReplaceAll(sql, "RESULT", from.Table))))
}

func (r rig) overlay(result tool.Result) layout.Overlay {
	version := must(layout.VersionOf(r.t.Context(), r.DB, r.study()))
	return must(version.Overlay(r.t.Context(), r.Tables, result.Table))
}

func TestReachComesFromTheAxesAndJustHoldsThatOfTheDataSheets(t *testing.T) {
	for i, want := range []float64{2701, 3100, 2650, 2655} {
		for _, place := range []fake.Place{{XYZ: geom.Vec{500, -900, 300}, RPY: geom.Vec{0, 0, 35}}, {RPY: geom.Vec{180, 0, 0}}, {RPY: geom.Vec{0, 90, 10}}} {
			robot := fake.Object{ID: "r", Name: "R", Type: ps.Robot, Model: kin.Models[i].Model, Place: place, Joints: []float64{20, -30, 15, 40, 50, 60}}
			arm := newRig(t, &fake.Cell{Name: "One", Objects: []fake.Object{robot}}).read().Objects[0].Arm
			if arm == nil || arm.Offset+arm.Length < want || arm.Offset+arm.Length > 1.015*want || (arm.Offset == 0) != (place.RPY[1] == 90) {
				t.Errorf("%s at %v: got %+v, want a reach of %v", robot.Model, place, arm, want)
			}
		}
	}
}

func TestAnUnknownReachIsLeftOutAndNamed(t *testing.T) {
	l := newRig(t, &fake.Cell{Name: "Two", Objects: []fake.Object{
		{ID: "g", Name: "ST", Type: ps.Group},
		{ID: "a", Name: "NoJoints", Type: ps.Robot, Parent: "g", Box: geom.Box{-1, -2, 0, 1, 2, 3.04}},
		{ID: "b", Name: "OnRail", Type: ps.Robot, Model: kin.Models[0].Model, ExternalAxes: true},
	}}).read()
	if len(l.Objects) != 2 || l.Objects[0].Arm != nil || l.Objects[1].Arm != nil || !slices.Equal(l.Objects[0].Box, []float64{-1, -2, 0, 1, 2, 3}) {
		t.Errorf("got %+v", l.Objects)
	}
	if notes := msg.Lines(l.Notes).In(msg.English); !strings.Contains(notes, "NoJoints, OnRail") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestOnlyGradedPointsAreMarks(t *testing.T) {
	r := newRig(t, fake.Demo())
	for _, test := range []struct {
		tool, arguments string
		want            marks.Kind
	}{
		{"check_reachability", `{}`, marks.Reach},
		{"reach_matrix", `{"robots": ["010R01", "010R02"], "operation": "010R01_WELD"}`, marks.BestReach},
		{"check_collisions", `{"operation": "010R01_WELD"}`, marks.Collision},
		{"list_operations", `{}`, ""},
		{"measure_cycle_time", `{"operation": "010R02_WELD"}`, ""},
		{"check_robot_base", `{}`, ""},
		{"scan_devices_z", `{}`, ""},
		{"list_tcp_options", `{"operation": "010R01_WELD"}`, ""},
		{"list_points", `{}`, ""},
	} {
		result := must(r.Call(test.tool, test.arguments))
		o, rows := r.overlay(result), len(r.Rows(result.Table).Rows)
		if result.Marks != test.want || o.Kind != test.want || test.want != "" && len(o.Marks) != rows {
			t.Errorf("%s: %q and %q, with %d marks for %d rows", test.tool, result.Marks, o.Kind, len(o.Marks), rows)
		}
	}
}

func TestCoordinatesArePlacedByTheirFrameAsItWas(t *testing.T) {
	r := newRig(t, fake.Demo())
	r.Fake.Move("car010", geom.At(geom.Vec{100, 200, 300}, geom.Vec{10, 20, 30}))
	want := r.Fake.Object("wl1001").Pose.XYZ()
	var listed []tool.Result
	for _, frame := range []string{"ST010_CarFrame", "world", "working"} {
		listed = append(listed, must(r.Call("list_points", `{"operation": "010R01_WELD", "frame": "`+frame+`"}`)))
	}
	r.Fake.Move("car010", geom.Identity)
	for _, points := range listed {
		got := r.overlay(r.query("select name, x, y, z, 'R1' as robot from RESULT where name = 'WP1001'", points)).Marks
		if len(got) != 1 || got[0].At.Distance(want) > 0.001 || got[0].Grade != "R1" {
			t.Errorf("got %+v, want %v", got, want)
		}
	}
	mixed := r.query("select a.x, a.y, b.z, 'R1' as robot from RESULT a join "+listed[1].Table+" b using (id)", listed[0])
	if mixed.Marks != "" {
		t.Error("coordinates of no one frame were taken for a place")
	}
}

func TestAProposalIsDrawnByRobotAndNamesakesStayApart(t *testing.T) {
	r := newRig(t, fake.Demo())
	proposal := r.query(`select id, status, 'R' as robot, name < 'WP1002' as robot_id, 7 as "order" from RESULT where name in ('WP1001', 'WP1002')`,
		must(r.Call("check_reachability", `{}`)))
	if o := r.overlay(proposal); o.Kind != marks.Robot || o.Marks[0].Grade != "R (1)" || o.Marks[1].Grade != "R (0)" || *o.Marks[1].Order != 7 {
		t.Errorf("got %+v", o)
	}
}

func TestAResultAgesWithAChangeOrAReloadAndAQueryDoesNotRenewIt(t *testing.T) {
	r := newRig(t, fake.Demo())
	first := must(r.Call("check_reachability", `{}`))
	want := func(when string, result tool.Result, age layout.Age) {
		t.Helper()
		for _, o := range []layout.Overlay{r.overlay(result), r.overlay(r.query("select id, status from RESULT", result))} {
			if o.Age != age || (o.Marks == nil) != (age == layout.OtherLoad) {
				t.Errorf("%s: %s with %d marks, want %s", when, o.Age, len(o.Marks), age)
			}
		}
	}
	must(r.Call("select_objects", `{"names": ["010R01"]}`))
	want("after a selection", first, layout.Current)
	must(r.Call("move_objects", `{"names": ["010R01"], "dx": 100}`))
	want("after a move", first, layout.Outdated)
	second := must(r.Call("check_reachability", `{}`))
	want("checked again", second, layout.Current)
	want("joined with the old", r.query("select a.id, b.status from RESULT a join "+first.Table+" b using (id)", second), layout.Outdated)
	load := r.study().Load
	r.Fake.Reload()
	for changed := r.Queue.Changed.Next(); r.study().Load == load; changed = r.Queue.Changed.Next() {
		<-changed
	}
	want("after a reload", second, layout.OtherLoad)
}

func BenchmarkLayoutOf50000(b *testing.B) {
	r := newRig(b, fake.Generate(1, 50000, 5000))
	for b.Loop() {
		b.ReportMetric(float64(len(must(json.Marshal(r.read())))), "bytes")
	}
}

func TestAWhatIfIsMarkedAndHasTheTriedBase(t *testing.T) {
	r := newRig(t, fake.Demo())
	r.Add(balance.Tools()...)
	asItIs := must(r.Call("check_reachability", `{"operation": "010R01_WELD"}`))
	tried := must(r.Call("check_reachability", `{"operation": "010R01_WELD", "base_offset": {"x": 400, "rz": 30}}`))
	joined := r.query("select a.id, b.status from "+asItIs.Table+" a join RESULT b using (id)", tried)
	otherRobot := must(r.Call("check_reachability", `{"operation": "010R01_WELD", "robot": "010R02"}`))
	proposal := must(r.Call("balance_welds", `{"robots": ["010R01"]}`))
	for result, want := range map[*tool.Result][2]int{&asItIs: {0, 0}, &tried: {1, 1}, &joined: {1, 1}, &otherRobot: {1, 0}, &proposal: {1, 0}} {
		if o := r.overlay(*result); [2]int{len(o.WhatIf), len(o.Tried)} != want {
			t.Fatalf("%s supposes %v, and has %d tried robots", result.Table, o.WhatIf, len(o.Tried))
		}
	}

	drawn := r.overlay(joined).Tried[0]
	must(r.Call("move_objects", `{"names": ["010R01"], "dx": 400, "rz": 30}`))
	objects := r.read().Objects
	moved := objects[slices.IndexFunc(objects, func(o layout.Object) bool { return o.ID == drawn.ID })]
	if drawn.At.Distance(moved.At) > 0.1 || drawn.Arm.Chain[4].Distance(moved.Arm.Chain[4]) > 0.1 {
		t.Errorf("it is drawn at %v with %v, and would stand at %v with %v", drawn.At, drawn.Arm, moved.At, moved.Arm)
	}
}
