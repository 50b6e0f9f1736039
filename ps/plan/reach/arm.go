// Package reach grades how well an arm reaches points: each by itself, in the best solution
// that a solver offers, or along a path, in the postures that the path has.
package reach

import "txagent/ps/geom"

// Arm is a robot as it stands, in the world.
type Arm struct {
	Pose, Flange geom.Pose
	// Axes has two points on the axis of each joint, or nil where they are not known.
	Axes []*[2]geom.Vec
	// Low and High are the limits, in degrees. Only an arm of six turning joints can be graded.
	Low, High geom.Joints
	Rail      *Rail // may be nil

	elbow *elbow // may be nil
}

// NewArm makes an arm, which still lacks its limits.
func NewArm(pose, flange geom.Pose, axes []*[2]geom.Vec) *Arm {
	a := &Arm{Pose: pose, Flange: flange, Axes: axes}
	a.elbow = elbowOf(a)
	return a
}

// Stretched gives the degrees by which the elbow is bent with the flange at a pose, and whether that is nearly straight.
func (a *Arm) Stretched(flange geom.Pose) (bend float64, nearly bool) {
	return a.elbow.stretched(flange)
}

// Shoulder is the point of the J1 axis that is nearest to the J2 axis. It is not known if
// the axes are unreadable or parallel.
func (a *Arm) Shoulder() (point geom.Vec, known bool) {
	if len(a.Axes) < 2 || a.Axes[0] == nil || a.Axes[1] == nil {
		return point, false
	}
	first, second := *a.Axes[0], *a.Axes[1]
	u, v, w := first[1].Minus(first[0]), second[1].Minus(second[0]), second[0].Minus(first[0])
	across := u.Dot(u)*v.Dot(v) - u.Dot(v)*u.Dot(v)
	if across <= 1e-6*u.Dot(u)*v.Dot(v) {
		return point, false
	}
	return first[0].Plus(u.Times((w.Dot(u)*v.Dot(v) - w.Dot(v)*u.Dot(v)) / across)), true
}

// Span is a length that the flange is never further than from the Shoulder. A point of a
// joint's axis keeps its distance to one of the next, so these distances add up to one.
func (a *Arm) Span() (length float64, known bool) {
	from, known := a.Shoulder()
	if !known {
		return 0, false
	}
	for _, axis := range a.Axes[1:] {
		if axis == nil {
			return 0, false
		}
		length += from.Distance(axis[0])
		from = axis[0]
	}
	return length + from.Distance(a.Flange.XYZ()), true
}
