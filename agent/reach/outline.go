package reach

import (
	"math"

	"txagent/ps/geom"
)

// Outline is an arm as its joints' axes give it, so it needs no known model.
type Outline struct {
	// Chain runs from the mounting face over shoulder, elbow and wrist to the flange.
	Chain []geom.Vec `json:"chain"`
	// The wrist stays within Length of a level circle of radius Offset about Centre. Joint
	// limits make its real range smaller, and a tool reaches further.
	Centre geom.Vec `json:"centre"`
	Offset float64  `json:"offset"`
	Length float64  `json:"length"`
}

// Outline is nil unless the robot has six turning joints with known axes, a parallel second
// and third, and a wrist whose axes meet. It is nil too on a rail, which widens the range.
func (r *Robot) Outline() *Outline {
	const level, meets = 0.9999, 1 // a cosine, and mm
	joints := r.State.Joints
	centre, known := r.Shoulder()
	if !known || r.State.External || len(joints) != len(geom.Joints{}) {
		return nil
	}
	var axes [len(geom.Joints{})]axisLine
	for i, joint := range joints {
		if joint.Slides || joint.Axis == nil || joint.Axis[0] == joint.Axis[1] {
			return nil
		}
		from, to := joint.Axis[0], joint.Axis[1]
		axes[i] = axisLine{from, along(geom.Vec{}, to.Minus(from), 1/from.Distance(to))}
	}
	// Where J4 and J5 are square to each other, any point of J5 falls on the wrist's centre.
	wrist := axes[3].nearest(axes[4].point)
	if math.Abs(axes[1].way.Dot(axes[2].way)) < level || wrist.Distance(axes[4].nearest(wrist)) > meets || wrist.Distance(axes[5].nearest(wrist)) > meets {
		return nil
	}
	elbow := axes[2].nearest(wrist)
	shoulder := axes[1].nearest(elbow)
	o := &Outline{
		Chain:  []geom.Vec{r.State.Pose.XYZ(), shoulder, elbow, wrist, r.State.Flange.XYZ()},
		Centre: centre, Offset: centre.Distance(shoulder), Length: shoulder.Distance(elbow) + elbow.Distance(wrist),
	}
	if math.Abs(axes[0].way[2]) < level { // on a wall or a slope, a ball holds it
		o.Offset, o.Length = 0, o.Offset+o.Length
	}
	return o
}

// axisLine runs through a point along a unit vector.
type axisLine struct{ point, way geom.Vec }

func (l axisLine) nearest(to geom.Vec) geom.Vec {
	return along(l.point, l.way, to.Minus(l.point).Dot(l.way))
}
