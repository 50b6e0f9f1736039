package plugin_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/mesh"
	"txagent/ps/plugin/plugintest"
	"txagent/ps/survey"
)

func (r *rig) components(bare ...string) []ps.Component {
	r.Helper()
	var answer ps.Components
	must(r, r.study.Ask(r.Context(), ps.OpComponents, r.objects(bare...), &answer))
	return answer.Components
}

// startWithMesh opens a cell whose object "big" has so many boxes' worth of triangles.
func startWithMesh(t testing.TB, boxes int) (*rig, []mesh.Triangle) {
	var triangles []mesh.Triangle
	for i := range boxes {
		triangles = append(triangles, mesh.Box(geom.Box{float64(i), 0, 0, float64(i) + 0.5, 20, 30})...)
	}
	var stl bytes.Buffer
	must(t, mesh.WriteSTL(&stl, triangles))
	path := filepath.Join(t.TempDir(), "big.stl")
	must(t, os.WriteFile(path, stl.Bytes(), 0o600))
	return start(t, plugintest.Options{}, withObjects(cell, fmt.Sprintf(`{"id": "big", "name": "Big", "type": "part", "mesh": {"file": %q}}`, path))), triangles
}

func (r *rig) triangles(bare ...string) (triangles []mesh.Triangle, answers int) {
	r.Helper()
	for from := new(ps.MeshCursor); from != nil; answers++ {
		var answer ps.Meshes
		must(r, r.study.Ask(r.Context(), ps.OpMeshes, ps.MeshQuery{IDs: r.objects(bare...).IDs, From: *from}, &answer))
		for _, piece := range answer.Pieces {
			triangles = append(triangles, mesh.Placed(piece.Triangles, piece.Pose)...)
		}
		from = answer.Next
	}
	return triangles, answers
}

func TestALargeMeshCrossesWholeInSeveralAnswers(t *testing.T) {
	t.Parallel()
	r, want := startWithMesh(t, ps.SliceTriangles/12+100)
	if got, answers := r.triangles("big", "a"); answers != 2 || len(got) != len(want)+12 || !slices.Equal(got[:len(want)], want) {
		t.Errorf("got %d triangles in %d answers, want the %d of the file and a box", len(got), answers, len(want))
	}
}

func TestAMeshThatCannotBeReadIsNamedAndSpoilsNoOther(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, cell)
	r.On("Approximation", 1, "Throw")
	var answer ps.Meshes
	must(t, r.study.Ask(t.Context(), ps.OpMeshes, ps.MeshQuery{IDs: r.objects("a", "b").IDs}, &answer))
	if pieces := answer.Pieces; len(pieces) != 2 || !strings.Contains(pieces[0].Unreadable, "TxException") || len(pieces[1].Triangles) != 12 {
		t.Errorf("got %+v", pieces)
	}
}

func TestAnAppearanceHasTheMeshOfItsPart(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, withObjects(cell, `{"id": "ghost", "name": "Ghost", "type": "part", "origin": "b", "xyz": [0, 500, 0]}`))
	if triangles, _ := r.triangles("ghost"); len(r.components("ghost")) != 1 || mesh.Bounds(triangles) != (geom.Box{0, 0, 0, 10, 10, 10}) {
		t.Errorf("got %v", triangles)
	}
}

func TestInstancesOfALibraryComponentShareAKeyAndStayHiddenThroughALoad(t *testing.T) {
	t.Parallel()
	library := t.TempDir()
	file := filepath.Join(library, "post.jt")
	must(t, os.WriteFile(file, []byte("JT"), 0o600))
	post := fmt.Sprintf(`"name": "Post", "type": "device", "box": [0, 0, 0, 9, 9, 9], "united": true, "library": %q`, library)
	r := start(t, plugintest.Options{}, withObjects(cell, `{"id": "p1", `+post+`}, {"id": "p2", "blanked": true, `+post+`}`))
	before := r.components("p1", "p2", "a")
	if before[0].Key == "" || before[1].Key != before[0].Key || before[2].Key != "" {
		t.Errorf("want a key for the library's alone: %+v", before)
	}
	for _, restore := range []bool{false, true} {
		r.answers(ps.OpDetail, ps.Detail{IDs: r.objects("p1").IDs, Restore: restore}, "{}")
		if now := r.components("p2")[0]; now.United != restore || now.Key != before[0].Key || !bytes.Contains(r.Snapshot(), []byte(`"blanked":true`)) {
			t.Errorf("the other instance is %+v in %s", now, r.Snapshot())
		}
	}
	must(t, os.Chtimes(file, time.Time{}, time.Now().Add(time.Hour)))
	if r.components("p1")[0].Key == before[0].Key {
		t.Error("the key outlasts a change of the file")
	}
}

func TestATrialReportsALimitAndLeavesARobotBeyondOneAlone(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, withObjects(working(cell), `{"id": "bent", "name": "Bent", "type": "robot", "model": "ABB IRB 6700-235/2.65", "joints": [0, 0, 0, 0, 140, 0]}`))
	postures := r.swings(175).Joints
	var answer ps.Sightings
	must(t, r.study.Ask(t.Context(), ps.OpTrials, ps.Trials{Trials: []ps.Trial{{Device: r.id("arm"), Joints: postures}, {Device: r.id("bent"), Joints: postures}}}, &answer))
	if got := answer.Trials; geom.Round(got[0].Seen[0].Joints[0]/geom.Degree) != 170 || got[1].Seen != nil || !strings.Contains(got[1].Refused, "beyond a joint limit") {
		t.Errorf("got %+v", got)
	}
	r.armIsHome()
}

func TestAJointThatIsCoupledToAnotherIsMeasured(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, `{"objects": [{"id": "r", "name": "R", "type": "robot", "model": "FANUC R-2000iC/210F coupled", "joints": [0, 10, 5, 0, 30, 0]}]}`)
	s, err := survey.Open(t.Context(), r.study, survey.Options{})
	must(t, err)
	cell, err := s.Workcell(t.Context(), survey.Setup{Robot: r.id("r")})
	must(t, err)
	// J3 counts against the horizon, so J2 alone does not tilt the flange.
	upright, leaning := cell.Robot.Pose(cell.Robot.Flange, []float64{0, 0, 0, 0, 30, 0}), cell.Robot.Pose(cell.Robot.Flange, []float64{0, 40, 0, 0, 30, 0})
	if len(cell.Troubles) > 0 || upright.XYZ().Distance(leaning.XYZ()) < 500 || !upright.WithXYZ(leaning.XYZ()).Equal(leaning) {
		t.Errorf("the flange goes from %v to %v, with the troubles %+v", upright, leaning, cell.Troubles)
	}
}

func TestAUnitedComponentIsReadIntoTheCacheAndPutBack(t *testing.T) {
	t.Parallel()
	library := filepath.Join(t.TempDir(), "arm.jt")
	must(t, os.WriteFile(library, []byte("JT"), 0o600))
	r := start(t, plugintest.Options{}, fmt.Sprintf(`{"objects": [{"id": "r", "name": "R", "type": "robot", "model": "ABB IRB 6700-235/2.65", "united": true, "library": %q}]}`, library))
	options := survey.Options{Cache: t.TempDir()}
	s, err := survey.Open(t.Context(), r.study, options)
	must(t, err)
	trouble, err := s.LoadDetail(t.Context(), r.id("r"), func(_ context.Context, op ps.Op, args any) error { return r.change(op, args).Decode(nil) })
	must(t, err)
	s, err = survey.Open(t.Context(), r.study, options)
	must(t, err)
	cell, err := s.Workcell(t.Context(), survey.Setup{Robot: r.id("r")})
	must(t, err)
	if trouble != nil || len(cell.Troubles) > 0 || !r.components("r")[0].United {
		t.Errorf("got %v and %+v", trouble, cell.Troubles)
	}
}

func TestWhatAControllerDoesNotTellInMillimetresIsNotKnown(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, withObjects(cell, `{"id": "arc", "name": "Arc", "type": "via", "parent": "o", "motion": "circular", "zone": "CNT50"}`))
	r.On("Commands", 0, "Throw")
	var answer ps.Motions
	must(t, r.study.Ask(t.Context(), ps.OpMotions, r.objects("arc"), &answer))
	if got := answer.Points[0]; got.Type != ps.OtherMove || got.Speed != nil || got.Blend != nil || !got.CommandsUnknown {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkMeshes(b *testing.B) {
	r, triangles := startWithMesh(b, 50_000)
	for b.Loop() {
		r.triangles("big")
	}
	b.ReportMetric(float64(len(triangles)*b.N)/b.Elapsed().Seconds(), "triangles/s")
}
