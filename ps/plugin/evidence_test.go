package plugin_test

import (
	"bytes"
	"strings"
	"testing"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/plugin/plugintest"
)

// These tests are of what public plugins report of the real SDK, where the fake has no like.

// withObjects puts further objects into a cell.
func withObjects(cell, objects string) string {
	return strings.Replace(cell, `"objects": [`, `"objects": [`+objects+",", 1)
}

func (r *rig) answers(op ps.Op, args any, want string) {
	r.Helper()
	if answer := r.change(op, args); !strings.Contains(string(answer.Result), want) {
		r.Errorf("%s gives %s and the fault %v, want %s", op, answer.Result, answer.Fault, want)
	}
}

func TestAContinuousPathIsReachedWithItsOwnTool(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, withObjects(working(cell), `{"id": "nozzle", "name": "Nozzle", "type": "gun"},
	{"id": "glue", "name": "Glue", "type": "continuous_operation", "robot": "arm", "tool": "nozzle"}, {"id": "fixed", "name": "Fixed", "type": "via", "parent": "glue"},
	{"id": "seal", "name": "Seal", "type": "continuous_operation", "robot": "arm", "tool": "gun"}, {"id": "carried", "name": "Carried", "type": "via", "parent": "seal"}`))
	var got ps.ToolFrames
	must(t, r.study.Ask(t.Context(), ps.OpToolFrames, r.objects("fixed", "carried"), &got))
	if len(got.Points) != 2 {
		t.Fatalf("got %+v", got)
	}
	if fixed := got.Points[0]; fixed.Name != "Nozzle" || fixed.OnFlange != nil {
		t.Errorf("a tool that stays put gives %+v", fixed)
	}
	if carried := got.Points[1].OnFlange; carried == nil || !carried.Equal(geom.At(geom.Vec{0, 50, 400}, geom.Vec{})) {
		t.Errorf("a mounted tool gives %v", carried)
	}
}

func TestASolverThatLiesIsFoundOutWithAStraightWristToo(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, strings.Replace(working(wiredCell(`"solver_lies"`)), "[0, 0, 0, 0, 30, 0]", "[0, 0, 0, 0, 0, 0]", 1))
	wantFault(t, r.change(ps.OpSolve, r.targets(1)), ps.FaultFailed, "cannot be trusted")
}

func TestALeadingPartThatPSDoesNotTakeFailsTheChange(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, wiredCell(`"leading_part_ignored"`))
	edit := r.noParts()
	edit.After = ps.Value{Items: []string{"𠮷"}, IDs: []string{r.id("p")}}
	r.ends(ps.OutcomePartial, edit)
}

func TestCollisionsAllowThePenetrationThatTheStudyDoes(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, strings.Replace(cell, `"objects"`, `"allowed_penetration": 2, "collision_sets": [{"name": "Set", "first": ["a"], "second": ["b"]}], "objects"`, 1))
	r.Move("b", geom.At(geom.Vec{9, 0, 0}, geom.Vec{}))
	r.answers(ps.OpCollide, ps.Postures{}, `"found":[[]]`)
	r.Move("b", geom.At(geom.Vec{7, 0, 0}, geom.Vec{}))
	r.answers(ps.OpCollide, ps.Postures{}, `"found":[[["a@`)
}

func TestTheCollisionSwitchGoesBackAfterAFailure(t *testing.T) {
	r := startWorking(t)
	r.Do(nil, "SwitchCollisionsOff")
	r.On("GetCollidingObjects", 1, "Throw")
	wantFault(t, r.change(ps.OpCollide, r.swings(90)), ps.FaultFailed, "External component")
	r.answers(ps.OpCollisionSets, nil, `"enabled":false`)
}

func TestASystemFrameOnTheFlangeIsMarked(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, strings.Replace(working(cell), `{"name": "BASE0"}`, `{"name": "BASE0", "attached_to": "gun"}`, 1))
	r.answers(ps.OpRobots, r.objects("arm"), `"on_flange":true`)
}

// The stand-in fails a test in which the operation is changed halfway through a simulation.
func TestThePlayerRewindsBeforeItChangesItsOperation(t *testing.T) {
	r := startWorking(t)
	must(t, r.drive("play").Decode(nil))
	must(t, r.drive("stop").Decode(nil))
	must(t, r.change(ps.OpPlayer, ps.PlayerCommand{Action: "play", Operation: r.id("o")}).Decode(nil))
	r.says("Path", "Current")
	must(t, r.drive("reset").Decode(nil))
}

func TestANewFrameShowsInItsGroupInTheObjectTree(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, cell)
	r.ends(ps.OutcomeApplied, placed(ps.Frame, "Mark", r.id("s")))
	if study := r.Snapshot(); bytes.Contains(study, []byte("shown_flat")) {
		t.Errorf("the study is %s", study)
	}
}

func TestLogicOnALibraryDeviceSaysToOpenItForModelling(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, strings.ReplaceAll(wiredCell(""), `"type": "device"`, `"type": "device", "closed_for_modeling": true`))
	r.answers(ps.OpLogic, r.objects("twin"), `"closed_for_modeling":true`)
	for _, edit := range []ps.Edit{
		creation(ps.LogicBlock, "logic_block", r.id("twin")), creation(ps.SCLContainer, "scl_container", r.id("twin")),
		{ID: r.id("twin"), Type: ps.Device, Field: ps.EditLogic, Source: r.id("clamp"), After: ps.BlockValue(&ps.Block{})},
		r.connection("In", "Close", r.id("Close")),
	} {
		wantFault(t, r.apply(edit), ps.FaultUnsupported, "Set Modeling Scope")
	}
}
