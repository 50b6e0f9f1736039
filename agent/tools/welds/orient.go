package welds

import (
	"math"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/weldlist"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/plan/pairing"
	"txagent/store/msg"
)

const (
	// borrowReach is how far, in mm, a weld may be from one that lends it an orientation.
	borrowReach = 200
	sameNormal  = 1.0 // degrees
	slightSpin  = 0.1 // degrees
)

// orienter finds the orientations of a list's welds.
type orienter struct {
	toWorld geom.Pose
	borrow  bool
	lenders []*known
	nearby  *pairing.Index

	turned int // unoriented welds of the study that get an orientation
	// These hold names of welds.
	unoriented, borrowed, fromList, byNormal []string
}

func newOrienter(study []*known, frame geom.Pose, borrow bool) orienter {
	lenders := slices.DeleteFunc(slices.Clone(study), func(k *known) bool { return k.outside || oriented(k.locations) == nil })
	return orienter{toWorld: frame, borrow: borrow, lenders: lenders, nearby: pairing.NewIndex(placesOf(lenders))}
}

// oriented gives the first location that has a real orientation, or nil.
func oriented(locations []*ps.Object) *ps.Object {
	if at := slices.IndexFunc(locations, func(o *ps.Object) bool { return !o.Unoriented }); at >= 0 {
		return locations[at]
	}
	return nil
}

func (o *orienter) lender(w *weldlist.Weld) *known {
	if near := o.nearby.Nearest(w.At, 1, borrowReach); near != nil {
		return o.lenders[near[0].Index]
	}
	return nil
}

// poseOf gives a weld's location in the world, or nil. What the list says comes first: a
// neighbour lends only the gun's spin about a normal, unless the list says nothing.
func (o *orienter) poseOf(w *weldlist.Weld) *geom.Pose {
	at := o.toWorld.Apply(w.At)
	lender := o.lender(w)
	var pose geom.Pose
	switch {
	case w.RPY != nil:
		pose = o.toWorld.Mul(geom.At(w.At, *w.RPY))
	case lender != nil && (w.Normal != nil || o.borrow):
		pose = oriented(lender.locations).Pose.WithXYZ(at)
	case w.Normal != nil:
		pose = o.toWorld.WithXYZ(at)
	default:
		o.unoriented = append(o.unoriented, w.Name)
		return nil
	}
	switch {
	case w.Normal != nil:
		pose = withNormal(pose, o.toWorld.Rotate(*w.Normal))
		if w.RPY == nil {
			o.byNormal = append(o.byNormal, w.Name)
		}
	case w.RPY == nil:
		o.borrowed = append(o.borrowed, w.Name+" ← "+lender.Name)
	}
	return &pose
}

// ofKnown gives the axes for the unoriented locations of a weld that the study has, or nil.
func (o *orienter) ofKnown(w *weldlist.Weld, k *known) *geom.Pose {
	blank := slices.IndexFunc(k.locations, func(l *ps.Object) bool { return l.Unoriented })
	listed := normalOf(w) != nil
	if blank < 0 || !listed && !o.borrow {
		return nil
	}
	axes := o.poseOf(w)
	if was := *k.locations[blank].Pose; axes == nil || axes.WithXYZ(was.XYZ()).Equal(was) {
		return nil
	}
	o.turned++
	if listed {
		o.fromList = append(o.fromList, w.Name)
	}
	return axes
}

// tilted gives a location the list's normal. The gun keeps its side, and as far as it can its spin.
func (o *orienter) tilted(location geom.Pose, w *weldlist.Weld) geom.Pose {
	normal := o.toWorld.Rotate(*normalOf(w))
	if normal.Dot(location.Axis(2)) < 0 {
		normal = normal.Times(-1)
	}
	return withNormal(location, normal)
}

// lacking names the welds that got no orientation, and says how they can get one.
func (o *orienter) lacking() *msg.Message {
	if o.borrow || o.unoriented == nil {
		return some(textWeldsNoLender, o.unoriented)
	}
	return textWeldsNeedOrienting.With("welds", some(textWeldsUnoriented, o.unoriented), "advice", lookup.HowToOrient())
}

// withNormal turns a pose so that its Z is a normal, and its X changes least.
func withNormal(pose geom.Pose, normal geom.Vec) geom.Pose {
	aimed := geom.Aimed(pose.XYZ(), normal, pose.Axis(0))
	if aimed.Rotation().Equal(geom.Identity) { // which PS takes for no orientation at all
		return geom.At(pose.XYZ(), geom.Vec{2: slightSpin})
	}
	return aimed
}

// normalOf is a weld's normal, or else the Z of its angles, or nil.
func normalOf(w *weldlist.Weld) *geom.Vec {
	if w.Normal != nil || w.RPY == nil {
		return w.Normal
	}
	return new(geom.At(geom.Vec{}, *w.RPY).Axis(2))
}

// tilt is the angle in degrees between two welds' normals, or nil. In angles, the side that the
// gun comes from is the planner's choice, so only two stated normals can be opposite.
func tilt(a, b *weldlist.Weld) *float64 {
	first, second := normalOf(a), normalOf(b)
	if first == nil || second == nil {
		return nil
	}
	angle := first.Angle(*second)
	if a.Normal == nil || b.Normal == nil {
		angle = min(angle, 180-angle)
	}
	return new(math.Round(angle*100) / 100)
}
