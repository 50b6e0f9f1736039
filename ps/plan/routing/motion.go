package routing

import (
	"math"

	"txagent/ps/geom"
)

// Millis is a time in milliseconds. Whole numbers add up alike on every machine.
type Millis int64

// Seconds gives the time in seconds.
func (t Millis) Seconds() float64 { return float64(t) / 1000 }

// Place is where a gun's tip is, in mm, and the unit vector along which the gun points.
type Place struct {
	At, Axis geom.Vec
}

// Motion is how fast the robots work. All but Weld must be above zero, and high enough that
// any move fits in an int32.
type Motion struct {
	Weld         Millis
	Speed        float64 // mm/s
	Acceleration float64 // mm/s²
	TurnSpeed    float64 // °/s
}

// Travel is the time of a straight move from rest to rest, or of tilting the gun if that
// takes longer. It is the same both ways, and no detour is quicker, which the bound needs.
func (m *Motion) Travel(a, b *Place) Millis {
	distance := math.Sqrt(squared(&a.At, &b.At))
	seconds := distance/m.Speed + m.Speed/m.Acceleration
	if distance*m.Acceleration < m.Speed*m.Speed { // too short to reach full speed
		seconds = 2 * math.Sqrt(distance/m.Acceleration)
	}
	// A tilt is at most 90° for each unit of its chord, which mostly saves the arc sine.
	if chord := math.Sqrt(squared(&a.Axis, &b.Axis)); 90*chord > seconds*m.TurnSpeed {
		seconds = max(seconds, math.Asin(min(chord/2, 1))*(360/math.Pi)/m.TurnSpeed)
	}
	// Without the allowance, noise in the last bit would decide how a whole number rounds.
	const noise = 1e-9
	return Millis(math.Ceil((seconds - noise) * 1000))
}

// squared is the square of a distance. The conversions keep a compiler from fusing the
// operations, which rounds differently.
func squared(v, w *geom.Vec) float64 {
	x, y, z := v[0]-w[0], v[1]-w[1], v[2]-w[2]
	return float64(x*x) + float64(y*y) + float64(z*z)
}
