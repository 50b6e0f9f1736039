package kin

import (
	"math"

	"txagent/ps/geom"
)

// Jaw converts between a gun's joint and the opening between its tips, in mm. The sign and
// the zero of the joint differ from gun to gun.
type Jaw struct {
	Closed, Open float64 // the joint's values
	// Lever is the mm that the tip moves for each mm of a sliding joint, or the distance
	// from the pivot's axis to the tip.
	Lever float64
	Turns bool
}

// Stroke is the widest opening.
func (j Jaw) Stroke() float64 { return j.Opening(j.Open) }

// Opening is the gap between the tips at a value of the joint.
func (j Jaw) Opening(value float64) float64 {
	moved := math.Abs(value - j.Closed)
	if j.Turns {
		return 2 * j.Lever * math.Sin(moved*geom.Degree/2)
	}
	return moved * j.Lever
}

// Value is the joint's value at an opening.
func (j Jaw) Value(opening float64) float64 {
	moved := opening / j.Lever
	if j.Turns {
		moved = 2 * math.Asin(min(1, moved/2)) / geom.Degree
	}
	return j.Closed + math.Copysign(moved, j.Open-j.Closed)
}
