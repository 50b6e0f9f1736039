package plugin_test

import (
	"slices"
	"strings"
	"testing"

	"txagent/ps"
	"txagent/ps/plugin/plugintest"
)

// programmed has a FANUC's path, with what only a real controller's points hold.
const programmed = `{"objects": [
	{"id": "r", "name": "R", "type": "robot", "model": "FANUC R-2000iC/210F"}, {"id": "base", "name": "Base", "type": "frame"},
	{"id": "g", "name": "G", "type": "gun", "robot": "r", "jaw": {"box": [0, 0, 0, 9, 9, 9], "axis": [0, 0, 1], "stroke": 120}},
	{"id": "o", "name": "Path", "type": "operation", "robot": "r", "gun": "g"},
	{"id": "v", "name": "plain", "type": "via", "parent": "o", "zone": "CNT50", "parameters": {"ACC": 80, "LOAD": 12.3, "NOTE": "夹紧", "RRS_OBJECT_FRAME": "@base"}},
	{"id": "m", "name": "matrix", "type": "via", "parent": "o", "parameters": {"OFFSET": []}},
	{"id": "d", "name": "driving", "type": "via", "parent": "o", "commands": ["# Drive Clamp"]},
	{"id": "t", "name": "taught", "type": "via", "parent": "o", "xyz": [9000, 0, 0], "joints": [0, 0, 0, 0, 30, 0]}
]}`

// repath changes the points of the path "o".
func (r *rig) repath(change func(points []ps.PathPoint) []ps.PathPoint) ps.Edit {
	r.Helper()
	before, err := r.study.ReadCourses(r.Context(), []*ps.Object{r.get("o")}, nil)
	must(r, err)
	after := ps.CoursesValue(before).Courses()[:1] // a deep copy
	after[0].Points = change(after[0].Points)
	return ps.Repath(before, after)
}

func (r *rig) remotion(index int, change func(*ps.Motion)) ps.Edit {
	return r.repath(func(points []ps.PathPoint) []ps.PathPoint {
		change(points[index].Motion)
		return points
	})
}

func (r *rig) without(index int) ps.Edit {
	return r.repath(func(points []ps.PathPoint) []ps.PathPoint { return slices.Delete(points, index, index+1) })
}

// comesBack applies an edit and reverts it.
func (r *rig) comesBack(edit ps.Edit, meanwhile func()) {
	r.Helper()
	r.ends(ps.OutcomeApplied, edit)
	meanwhile()
	inverse, err := r.study.Invert(r.Context(), []ps.Edit{edit})
	must(r, err)
	r.ends(ps.OutcomeApplied, inverse.Edits...)
}

func (r *rig) studyHas(want bool, texts ...string) {
	r.Helper()
	study := string(r.Snapshot())
	for _, text := range texts {
		if strings.Contains(study, text) != want {
			r.Errorf("whether the study has %s is not %t: %s", text, want, study)
		}
	}
}

func TestAViaComesBackWithItsControllersOwnParameters(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, programmed)
	r.comesBack(r.remotion(0, func(m *ps.Motion) { m.Blend = new(0.0) }), func() { r.studyHas(false, "CNT50") })
	r.comesBack(r.without(0), func() {
		r.studyHas(false, "CNT50", "LOAD")
		before := r.study.Load
		r.Reload()
		plugintest.Await(t, "a new load", func() bool { r.await(ps.Ready); return r.study.Load != before })
	})
	r.studyHas(true, `"zone":"CNT50"`, `"ACC":80`, `"LOAD":12.3`, `"NOTE":"夹紧"`, `"RRS_OBJECT_FRAME":"@base"`)
}

func TestWhatCouldNotBeWrittenBackIsNeverTakenAway(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, programmed)
	for index, id := range map[int]string{1: "m", 2: "d", 3: "t"} {
		if got := r.ends(ps.OutcomeRefused, r.without(index)).Conflicts[0]; got.Reason != ps.ReasonLocked || got.ID != r.id(id) {
			t.Errorf("deleting %s gives %+v", id, got)
		}
	}
	r.ends(ps.OutcomeRefused, r.remotion(2, func(m *ps.Motion) { m.Commands = nil }))
	wantFault(t, r.apply(r.remotion(0, func(m *ps.Motion) { m.Blend = new(10.0) })), ps.FaultUnsupported, "no known zone of 10 mm")
	if r.UndoGroups() != 0 {
		t.Error("an undo group was opened")
	}
	r.comesBack(r.remotion(2, func(m *ps.Motion) { m.Commands = append(m.Commands, "Wait 1") }), func() { r.studyHas(true, `["# Drive Clamp","Wait 1"]`) })
	r.comesBack(r.remotion(3, func(m *ps.Motion) { m.Speed = new(10.0) }), func() { r.studyHas(true, `"joints":[0,0,0,0,30,0]`) })
	r.On("Commands", 0, "Throw")
	r.ends(ps.OutcomeRefused, r.without(0))
}

func TestAnAxisTakesAnotherValueOnLeaving(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, programmed)
	jaw := ps.Axis{Device: r.id("g")}
	r.comesBack(r.remotion(0, func(m *ps.Motion) {
		m.Axes = []ps.AxisValue{{Axis: jaw, Value: 20}}
		m.Departure = []ps.AxisValue{{Axis: jaw, Value: 90}}
	}), func() { r.answers(ps.OpMotions, r.objects("v"), `"joint":0,"value":90}]`) })
	r.answers(ps.OpMotions, r.objects("v"), `"axes":[],"departure":[]`)
}
