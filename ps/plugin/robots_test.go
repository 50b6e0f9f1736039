package plugin_test

import (
	"bytes"
	"fmt"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/plugin/plugintest"
)

// working adds to a cell a robot whose gun hits a post when J1 is at 90 degrees.
func working(cell string) string {
	return strings.Replace(cell, `"objects": [`, `"selection": ["b"], "collision_sets": [{"name": "Set", "first": ["gun"], "second": ["post"]}], "objects": [
	{"id": "arm", "name": "Arm", "type": "robot", "xyz": [500, -300, 0], "model": "ABB IRB 6700-235/2.65", "joints": [0, 0, 0, 0, 30, 0], "system_frames": [{"name": "BASE0"}]},
	{"id": "gun", "name": "Gun", "type": "gun", "robot": "arm", "box": [-100, -100, 0, 100, 100, 300], "tcp": {"xyz": [0, 50, 400]}},
	{"id": "post", "name": "Post", "type": "device", "xyz": [500, 1500, 0], "box": [-200, -200, 0, 200, 200, 3000]},
	{"id": "rider", "name": "Rider", "type": "robot", "attached_to": "arm"}, {"id": "sitter", "name": "Sitter", "type": "robot", "attached_to": "post"},
	{"id": "long", "name": "Long", "type": "operation", "robot": "arm", "gun": "gun", "duration": 600},
	{"id": "via", "name": "Via", "type": "via", "parent": "long"},`, 1)
}

func startWorking(t *testing.T) *rig {
	t.Parallel()
	return start(t, plugintest.Options{}, working(cell))
}

func (r *rig) objects(bare ...string) (objects ps.Objects) {
	for _, id := range bare {
		objects.IDs = append(objects.IDs, r.id(id))
	}
	return objects
}

// swings turns J1 alone, to each of some angles.
func (r *rig) swings(degrees ...float64) ps.Postures {
	postures := ps.Postures{Robot: r.id("arm")}
	for _, angle := range degrees {
		postures.Joints = append(postures.Joints, []float64{angle * geom.Degree, 0, 0, 0, 30 * geom.Degree, 0})
	}
	return postures
}

func (r *rig) targets(count int) ps.Targets {
	flange := geom.At(geom.Vec{2000, 0, 1200}, geom.Vec{180, 0, 0})
	return ps.Targets{Robot: r.id("arm"), Flanges: slices.Repeat(flange[:12], count)}
}

func (r *rig) drive(action string) ps.Answer {
	return r.change(ps.OpPlayer, ps.PlayerCommand{Action: action, Operation: r.id("long")})
}

func (r *rig) robot(bare string) ps.RobotState {
	r.Helper()
	var answer ps.Robots
	must(r, r.study.Ask(r.Context(), ps.OpRobots, r.objects(bare), &answer))
	return answer.Robots[0]
}

func (r *rig) says(want any, command string, args ...any) {
	r.Helper()
	var got any
	if r.Do(&got, command, args...); fmt.Sprint(got) != fmt.Sprint(want) {
		r.Errorf("%s %v gives %v, want %v", command, args, got, want)
	}
}

func (r *rig) armIsHome() {
	r.Helper()
	if j1 := r.robot("arm").Joints[0].Value; math.Abs(j1) > 1e-9 {
		r.Errorf("J1 was left at %v", j1)
	}
}

// robotWork tries all that the plugin does with robots, the player and the viewer.
func (r *rig) robotWork() map[string]ps.Answer {
	return map[string]ps.Answer{
		"robots": r.change(ps.OpRobots, r.objects("arm")), "tool_frames": r.change(ps.OpToolFrames, r.objects("via")),
		"solve": r.change(ps.OpSolve, r.targets(1)), "collision_sets": r.change(ps.OpCollisionSets, nil), "collide": r.change(ps.OpCollide, r.swings(90)),
		"components": r.change(ps.OpComponents, ps.Objects{}), "meshes": r.change(ps.OpMeshes, ps.MeshQuery{IDs: r.objects("gun").IDs}),
		"detail": r.change(ps.OpDetail, ps.Detail{}), "motions": r.change(ps.OpMotions, r.objects("via")),
		"trials":  r.change(ps.OpTrials, ps.Trials{Trials: []ps.Trial{{Device: r.id("arm"), Joints: r.swings(10).Joints}}}),
		"capture": r.change(ps.OpCapture, ps.Objects{}), "zoom": r.change(ps.OpCapture, r.objects("gun")),
		"play": r.drive("play"), "pause": r.drive("pause"), "reset": r.drive("reset"),
	}
}

func TestOnlyADeviceWithJointsMakesARobotRide(t *testing.T) {
	r := startWorking(t)
	for id, want := range map[string]bool{"arm": false, "rider": true, "sitter": false} {
		if got := r.robot(id).External; got != want {
			t.Errorf("whether %s has external axes is %v", id, got)
		}
	}
}

func TestAxesAndSolutionsInAnotherFrameAreNotPassedOn(t *testing.T) {
	r := startWorking(t)
	r.Do(nil, "ThinkLocally", "arm")
	if axis := r.robot("arm").Joints[0].Axis; axis != nil {
		t.Errorf("J1 has the axis %v", axis)
	}
	wantFault(t, r.change(ps.OpSolve, r.targets(1)), ps.FaultFailed, "cannot be trusted")
}

func TestSystemFramesStayWithAMovedRobotThroughAReload(t *testing.T) {
	r := startWorking(t)
	r.Move("arm", geom.At(geom.Vec{500, -300, 100}, geom.Vec{}))
	before := r.study.Load
	r.Reload()
	plugintest.Await(t, "a new load", func() bool { r.await(ps.Ready); return r.study.Load != before })
	if at := r.robot("arm").SystemFrames[0].Pose.XYZ(); at != (geom.Vec{0, 0, 100}) {
		t.Errorf("BASE0 is at %v", at)
	}
}

func TestSolvingGivesWayAndSolvesEachTargetOnce(t *testing.T) {
	r := startWorking(t)
	r.On("CalcInverseSolutions", 0, "Tally", "solved")
	r.On("CalcInverseSolutions", 3, "AfterSlice", []any{"Delete", "gun"})
	var answer ps.Solutions
	must(t, r.study.Ask(t.Context(), ps.OpSolve, r.targets(5), &answer))
	r.says(5+1, "Tallied", "solved") // one is the solver's test
	if len(r.robot("arm").Tools) > 0 || answer.Counts[0] == 0 || slices.Max(answer.Counts) != slices.Min(answer.Counts) {
		t.Fatalf("the counts are %v", answer.Counts)
	}
	for i, first := range answer.Joints[:6] {
		if last := answer.Joints[4*6*answer.Counts[0]+i]; math.Abs(first-last) > 1e-9 {
			t.Errorf("with another TCP, J%d is %v and not %v", i+1, last, first)
		}
	}
}

func TestAnEditBetweenSlicesSpoilsNoAnswer(t *testing.T) {
	r := startWorking(t)
	r.On("CalcInverseSolutions", 3, "AfterSlice", []any{"Nudge", "arm"})
	wantFault(t, r.change(ps.OpSolve, r.targets(5)), ps.FaultFailed, "kept changing")
	r.On("GetCollidingObjects", 1, "AfterSlice", []any{"SwitchCollisionsOff"})
	wantFault(t, r.change(ps.OpCollide, r.swings(90, 90)), ps.FaultFailed, "kept changing")
	r.armIsHome()
}

// The stand-in also fails a test in which a robot is away from home between slices.
func TestTheRobotIsPutBackWhateverGoesWrong(t *testing.T) {
	r := startWorking(t)
	r.On("GetCollidingObjects", 1, "AfterSlice", []any{"Tally", "gaps"})
	var answer ps.Collisions
	must(t, r.study.Ask(t.Context(), ps.OpCollide, r.swings(90, 45, 90), &answer))
	if want := fmt.Sprintf("[[[%s %s]] [] [[%[1]s %[2]s]]]", r.id("gun"), r.id("post")); fmt.Sprint(answer.Found) != want {
		t.Errorf("found %v", answer.Found)
	}
	r.On("GetCollidingObjects", 2, "Throw")
	wantFault(t, r.change(ps.OpCollide, r.swings(90, 45)), ps.FaultFailed, "External component")
	r.armIsHome()
	wantFault(t, r.change(ps.OpCollide, r.swings(90, 175.5)), ps.FaultFailed, "did not go to the joint values 175.5°, 0°")
	if r.armIsHome(); r.UndoGroups() != 0 {
		t.Error("an undo group was opened")
	}
}

func TestARobotThatCannotBePutBackIsReported(t *testing.T) {
	r := startWorking(t)
	r.On("GetCollidingObjects", 1, "Jam", "arm")
	const advice = "Jog it to the joint values 0°, 0°, 0°, 0°, 30°, 0°"
	if wantFault(t, r.change(ps.OpCollide, r.swings(90)), ps.FaultFailed, advice); !strings.Contains(logOf(r.folder), advice) {
		t.Error("the log does not say so")
	}
}

func TestARobotBeyondItsLimitsIsNotMoved(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, strings.Replace(working(cell), "[0, 0, 0, 0, 30, 0]", "[0, 0, 0, 0, 140, 0]", 1))
	r.On("CurrentPose=", 0, "Tally", "moves")
	wantFault(t, r.change(ps.OpCollide, r.swings(90)), ps.FaultUnsupported, "beyond a joint limit")
	r.says(0, "Tallied", "moves")
}

func TestPlayGoesOnAfterAPauseAndResetBringsBackTheUsersOperation(t *testing.T) {
	r := startWorking(t)
	r.Do(nil, "MakeCurrent", "o")
	r.On("Rewind", 0, "Tally", "rewinds")
	for _, step := range []struct {
		action, current string
		rewinds         int
	}{{"play", "Long", 1}, {"pause", "Long", 1}, {"play", "Long", 1}, {"stop", "Long", 1}, {"play", "Long", 2}, {"reset", "Path", 3}} {
		must(t, r.drive(step.action).Decode(nil))
		r.says(step.current, "Current")
		r.says(step.rewinds, "Tallied", "rewinds")
		if w, err := r.daemon.Queue.Pick(""); err != nil || (w.Playing == "Long") != (step.action == "play") {
			t.Errorf("after %s the status is %+v", step.action, w.Status)
		}
	}
}

func TestThePlayerIsNotEnteredTwice(t *testing.T) {
	r := startWorking(t)
	must(t, r.drive("play").Decode(nil))
	wantFault(t, r.drive("play"), ps.FaultUnsupported, "still playing")
	must(t, r.drive("stop").Decode(nil))

	r.On("GetCollidingObjects", 1, "Pump")
	checked := make(chan ps.Answer)
	go func() { checked <- r.change(ps.OpCollide, ps.Postures{}) }()
	r.AwaitHeld()
	wantFault(t, r.drive("play"), ps.FaultExpired, "")
	wantFault(t, r.drive("reset"), ps.FaultExpired, "")
	r.Release()
	must(t, (<-checked).Decode(nil))
}

func TestAPlayThatFailsAtOnceIsNotCalledBegun(t *testing.T) {
	r := startWorking(t)
	r.On("Play", 1, "Throw")
	wantFault(t, r.drive("play"), ps.FaultFailed, "External component")
	if r.await(ps.Ready); r.study.Playing != "" {
		t.Errorf("%s is said to be playing", r.study.Playing)
	}
}

func TestAPictureLeavesCameraAndSelection(t *testing.T) {
	r := startWorking(t)
	var picture ps.Picture
	must(t, r.study.Ask(t.Context(), ps.OpCapture, r.objects("gun"), &picture))
	drawn, err := png.Decode(bytes.NewReader(picture.PNG))
	must(t, err)
	if unzoomed, _, _, _ := drawn.At(0, 0).RGBA(); unzoomed != 0 || drawn.Bounds().Dx() != 640 {
		t.Error("the picture is not of the zoomed viewer")
	}
	r.On("GetImage", 1, "Throw")
	wantFault(t, r.change(ps.OpCapture, r.objects("post")), ps.FaultFailed, "External component")
	r.says("", "LooksAt")
	if !bytes.Contains(r.Snapshot(), []byte(`"selection":["b"]`)) {
		t.Errorf("the study is %s", r.Snapshot())
	}
}
