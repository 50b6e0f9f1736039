package survey

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/ps/mesh"
)

// realistic is a KUKA as a real study might have it: J3 coupled with J2, and a cylinder and
// its piston between the column and the upper arm. It gives the poses of its links, but for
// those left out, and then of the cylinder and the piston.
func realistic(posture []float64, unseen int) (poses []geom.Pose) {
	arm := kin.Models[0].Robot()
	own := slices.Clone(posture)
	own[2] -= own[1]
	for link := range 6 {
		if link != unseen {
			poses = append(poses, arm.Pose(kin.Frame{Link: link, Pose: geom.At(geom.Vec{100, 200, 300}, geom.Vec{10, 20, 30})}, own))
		}
	}
	foot, eye := arm.LinkPose(0, own).Apply(geom.Vec{-400, 0, 600}), arm.LinkPose(1, own).Apply(geom.Vec{330, 0, 465})
	aside := arm.LinkPose(0, own).Axis(1)
	return append(poses, geom.Aimed(foot, eye.Minus(foot), aside), geom.Aimed(eye, eye.Minus(foot), aside))
}

func TestFitFindsCoupledJointsAndABalancer(t *testing.T) {
	for _, c := range []struct {
		standing []float64
		unseen   int
	}{
		{[]float64{0, -90, 0, 0, 0, 0}, -1},
		{[]float64{33, -50, 20, 100, -70, 200}, -1},
		{[]float64{33, -50, 20, 100, -70, 200}, 4},
	} {
		var steps []float64
		poses := [][]geom.Pose{realistic(c.standing, c.unseen)}
		at := func(joint int, value float64) []geom.Pose {
			posture := slices.Clone(c.standing)
			posture[joint] = value
			return realistic(posture, c.unseen)
		}
		for joint := range 6 {
			steps = append(steps, -8, -20)
			poses = append(poses, at(joint, c.standing[joint]-8), at(joint, c.standing[joint]-20))
		}
		f := fitChain(steps, poses)
		var sweep [][]geom.Pose
		for i := range curveSteps + 1 {
			sweep = append(sweep, at(1, -140+135*float64(i)/curveSteps))
		}
		f.trace(1, -140, -5, poses[0], sweep)
		chain := &kin.Chain{Joints: kin.Models[0].Robot().Joints, Links: f.finish(c.standing)}

		proof := &trial{postures: [][]float64{c.standing}, poses: poses[:1]}
		random := rand.New(rand.NewPCG(1, 2))
		for range 50 {
			var posture []float64
			for _, j := range chain.Joints {
				posture = append(posture, j.Min+(j.Max-j.Min)*random.Float64())
			}
			proof.postures = append(proof.postures, posture)
			proof.poses = append(proof.poses, realistic(posture, c.unseen))
		}
		for thing := range poses[0] {
			if _, misfit := proof.match(chain, thing, grown(geom.Box{}, 500)); misfit > Tolerance {
				t.Errorf("%+v: thing %d is %v mm off", c, thing, misfit)
			}
		}
		flange, _ := proof.match(chain, len(poses[0])-3, aroundDevice)
		if len(chain.Links) != 8 || len(f.curved) != 2 || !kin.NewRobot(chain, flange).ClosedForm() {
			t.Errorf("%+v: the links are %+v", c, chain.Links)
		}
	}
}

func TestDiskCacheDropsWhatIsOldOrDamaged(t *testing.T) {
	d := diskCache{t.TempDir(), 1 << 20}
	for i, key := range []string{"used", "old", "damaged"} {
		m := rigidModel([]solid{{pose: geom.Identity, triangles: slices.Repeat(mesh.Box(aroundDevice), 700)}})
		if err := errors.Join(d.store(key, m), os.Chtimes(d.path(key), time.Time{}, time.Unix(int64(1000+i), 0))); err != nil {
			t.Fatal(err)
		}
	}
	if m := d.load("used"); m == nil || len(m.Parts[0].Triangles) != 12*700 {
		t.Fatal("a model does not come back")
	}
	d.trim()
	if d.load("used") == nil || d.load("old") != nil || d.load("damaged") == nil {
		t.Error("another than the one used longest ago was dropped")
	}
	data, _ := os.ReadFile(d.path("damaged"))
	data[len(data)/2] ^= 2
	if err := os.WriteFile(d.path("damaged"), data, 0o600); err != nil || d.load("damaged") != nil {
		t.Errorf("a damaged file is taken: %v", err)
	}
}
