package welds

import (
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/weldlist"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/plan/pairing"
	"txagent/store/msg"
)

// borrowReach is how far, in mm, a weld may be from one that lends it an orientation.
const borrowReach = 200

// orienter finds an orientation for the welds of a list that lack one.
type orienter struct {
	toWorld geom.Pose
	borrow  bool
	lenders []*known
	nearby  *pairing.Index

	turned int // welds of the study that get one
	// These hold names of welds.
	unoriented, borrowed, fromList []string
}

func newOrienter(study []*known, frame geom.Pose, borrow bool) orienter {
	o := orienter{toWorld: frame, borrow: borrow}
	if borrow {
		o.lenders = slices.DeleteFunc(slices.Clone(study), func(k *known) bool { return k.outside || oriented(k.locations) == nil })
	}
	o.nearby = pairing.NewIndex(placesOf(o.lenders))
	return o
}

// oriented gives the first location that has a real orientation, or nil.
func oriented(locations []*ps.Object) *ps.Object {
	if at := slices.IndexFunc(locations, func(o *ps.Object) bool { return !o.Unoriented }); at >= 0 {
		return locations[at]
	}
	return nil
}

// poseOf gives a weld's location in the world, by the list's angles or a neighbour's, or nil.
func (o *orienter) poseOf(w *weldlist.Weld) *geom.Pose {
	if w.RPY != nil {
		return new(o.toWorld.Mul(geom.At(w.At, *w.RPY)))
	}
	near := o.nearby.Nearest(w.At, 1, borrowReach)
	if near == nil {
		o.unoriented = append(o.unoriented, w.Name)
		return nil
	}
	lender := o.lenders[near[0].Index]
	o.borrowed = append(o.borrowed, w.Name+" ← "+lender.Name)
	return new(oriented(lender.locations).Pose.WithXYZ(o.toWorld.Apply(w.At)))
}

// ofKnown gives the axes for the unoriented locations of a weld that the study has, or nil.
func (o *orienter) ofKnown(w *weldlist.Weld, k *known) *geom.Pose {
	blank := slices.IndexFunc(k.locations, func(l *ps.Object) bool { return l.Unoriented })
	if blank < 0 || w.RPY == nil && !o.borrow {
		return nil
	}
	axes := o.poseOf(w)
	if was := *k.locations[blank].Pose; axes == nil || axes.WithXYZ(was.XYZ()).Equal(was) {
		return nil
	}
	if o.turned++; w.RPY != nil {
		o.fromList = append(o.fromList, w.Name)
	}
	return axes
}

// lacking names the welds that got no orientation, and says how they can get one.
func (o *orienter) lacking() *msg.Message {
	if o.borrow || o.unoriented == nil {
		return some(textWeldsNoLender, o.unoriented)
	}
	return textWeldsNeedOrienting.With("welds", some(textWeldsUnoriented, o.unoriented), "advice", lookup.TextHowToOrient.With())
}
