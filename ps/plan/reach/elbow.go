package reach

import (
	"math"

	"txagent/ps/geom"
)

// easyBend is the degrees of bend, under which an elbow is nearly straight. A large arm is
// then within about 80 mm of the edge of its reach.
const easyBend = 30

// elbow tells how far an arm is bent, from where its flange is. Joint values would not do,
// since each brand counts J3 in its own way.
type elbow struct {
	first        axisLine // through the shoulder's height
	offset       float64  // of J2 from J1
	upper, lower float64
	wrist        geom.Vec // on the flange
}

// elbowOf is nil for an arm with no Outline.
func elbowOf(a *Arm) *elbow {
	o := a.Outline()
	if o == nil {
		return nil
	}
	shoulder, joint, wrist := o.Chain[1], o.Chain[2], o.Chain[3]
	return &elbow{
		first:  axisLine{o.Centre, lineOf(a.Axes[0]).way},
		offset: o.Centre.Distance(shoulder), upper: shoulder.Distance(joint), lower: joint.Distance(wrist),
		wrist: a.Flange.Inverse().Apply(wrist),
	}
}

// stretched gives the degrees by which a nearly straight arm is still bent, facing the flange.
func (e *elbow) stretched(flange geom.Pose) (bend float64, nearly bool) {
	if e == nil {
		return 0, false
	}
	out := e.extent(flange)
	cosine := (out*out - e.upper*e.upper - e.lower*e.lower) / (2 * e.upper * e.lower)
	bend = math.Acos(min(cosine, 1)) / geom.Degree
	return bend, bend < easyBend
}

// fallsShort reports whether the straight arm is known to be too short to put its flange there.
func (e *elbow) fallsShort(flange geom.Pose) bool {
	return e != nil && e.extent(flange) > e.upper+e.lower
}

// extent is the distance from the shoulder to the wrist, with the arm facing the flange.
func (e *elbow) extent(flange geom.Pose) float64 {
	wrist := flange.Apply(e.wrist)
	foot := e.first.nearest(wrist)
	return math.Hypot(foot.Distance(wrist)-e.offset, foot.Distance(e.first.point))
}

// Room is what the searches make the most of: the margin, or the bend of a nearly straight
// elbow if that is less. Margin alone is often greatest at the very edge of reach.
func (g *Grade) Room() float64 {
	if g.Stretched {
		return min(g.Margin, g.Bend)
	}
	return g.Margin
}
