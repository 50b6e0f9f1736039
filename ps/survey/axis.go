package survey

import (
	"cmp"
	"math"
	"slices"

	"txagent/ps/geom"
	"txagent/ps/kin"
)

// same is how near, in mm at a metre from the device, two motions are when they are one.
const same = 0.005

var aroundDevice = geom.Box{-1000, -1000, -1000, 1000, 1000, 1000}

// apart is how far the corners of a box are at one pose from where they are at another. It
// is infinite if a number is none.
func apart(a, b geom.Pose, box geom.Box) (most float64) {
	for bits := range 8 {
		corner := geom.Vec{box[3*(bits&1)], box[1+3*(bits>>1&1)], box[2+3*(bits>>2)]}
		most = max(most, a.Apply(corner).Distance(b.Apply(corner)))
	}
	if math.IsNaN(most) {
		return math.Inf(1)
	}
	return most
}

// axisOf finds the one axis that all the steps of some joints turn about or slide along.
func axisOf(all []geom.Pose, joints []int) (link kin.Link, ok bool) {
	var motions []geom.Pose
	for _, joint := range joints {
		motions = append(motions, all[stepsPerJoint*joint:stepsPerJoint*(joint+1)]...)
	}
	if motions == nil {
		return link, false
	}
	size := func(motion geom.Pose) float64 { return apart(motion, geom.Identity, aroundDevice) }
	largest := slices.MaxFunc(motions, func(a, b geom.Pose) int { return cmp.Compare(size(a), size(b)) })
	axis, angle := largest.AxisAngle()
	if size(largest.Rotation()) <= same {
		link = kin.Link{Slides: true, Axis: largest.XYZ().Unit()}
	} else {
		chord := largest.XYZ().Across(axis)
		link = kin.Link{Axis: axis, Point: chord.Plus(axis.Cross(chord).Times(1 / math.Tan(angle*geom.Degree/2))).Times(0.5)}
	}
	return link, !slices.ContainsFunc(motions, func(motion geom.Pose) bool {
		return !(apart(moved(&link, amount(&link, motion)), motion, aroundDevice) <= same)
	})
}

// amount is how far a motion turns about a link's axis, or slides along it.
func amount(link *kin.Link, motion geom.Pose) float64 {
	if link.Slides {
		return motion.XYZ().Dot(link.Axis)
	}
	axis, angle := motion.AxisAngle()
	return math.Copysign(angle, axis.Dot(link.Axis))
}

// moved is the motion of a link by an amount.
func moved(link *kin.Link, amount float64) geom.Pose {
	return kin.Single(kin.Joint{Slides: link.Slides}, link.Axis, link.Point).LinkPose(0, []float64{amount})
}
