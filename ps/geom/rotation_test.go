package geom

import (
	"math"
	"testing"
)

func TestAxisAngleUndoesTurn(t *testing.T) {
	random := seeded()
	for i := range 2000 {
		angle := []float64{0, 1e-6, 90, 179.999999, 180, 180 * random.Float64()}[i%6]
		turn := Turn(randomVec(random, 1).Unit(), angle)
		axis, got := turn.AxisAngle()
		if math.Abs(got-angle) > 1e-9 || !Turn(axis, got).Equal(turn) {
			t.Fatalf("a turn of %v comes back as %v about %v", angle, got, axis)
		}
	}
}

func TestTowardGoesEvenlyFromPoseToPose(t *testing.T) {
	random := seeded()
	for range 500 {
		p, q := randomPose(random, 1000), randomPose(random, 1000)
		quarter := p.Toward(q, 0.25)
		if !p.Toward(q, 1).Equal(q) || math.Abs(4*p.Angle(quarter)-p.Angle(q)) > 1e-6 {
			t.Fatalf("from %v to %v the first quarter ends at %v", p, q, quarter)
		}
	}
}

func TestAimedIsRigidWhateverXIs(t *testing.T) {
	for _, z := range []Vec{{0, 0, 2}, {3, 0, 0}, {0, -1, 0}, {1, 2, 3}} {
		for _, x := range []Vec{{}, z, {1, 1, 0}} {
			if p := Aimed(Vec{1, 2, 3}, z, x); !p.Rigid() || p.Axis(2).Angle(z) > 1e-9 {
				t.Errorf("aimed along %v with X near %v: %v", z, x, p)
			}
		}
	}
}
