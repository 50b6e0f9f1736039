package lookup

import (
	"context"

	"txagent/agent/layout/marks"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// The frames that are not objects. An object of such a name is reached by its id.
const (
	World   = "world"
	Working = "working"
)

// InFrame is the argument `frame`, for embedding.
type InFrame struct {
	Frame string `json:"frame,omitzero" label:"Frame|坐标系" jsonschema:"world (default), working, or an object" zh:"world（世界，默认）、working（工作坐标系）或某个对象"`
}

// Frame is a frame of reference: rigid, and with words for it.
type Frame struct {
	Pose geom.Pose
	Name *msg.Message
}

// Local gives a world pose in the frame.
func (f Frame) Local(world geom.Pose) geom.Pose { return f.Pose.Inverse().Mul(world) }

// Frame resolves a frame that the view was read for, with poses.
func (v *View) Frame(ctx context.Context, ref string) (Frame, error) {
	frame := Frame{v.working, textFrameWorking.With()}
	switch ref {
	case "", World:
		return Frame{geom.Identity, marks.TextFrameWorld.With()}, nil
	case Working:
	default:
		place, err := v.Place(ctx, ref)
		if err != nil {
			return Frame{}, err
		}
		frame = Frame{place.Pose, TextFrameOfObject.With("path", PathOf(place.Match[0]))}
	}
	if !frame.Pose.Rigid() {
		return Frame{}, TextFrameNotRigid.With("frame", frame.Name)
	}
	frame.Name = frame.Name.Detail(marks.FramePose, frame.Pose)
	return frame, nil
}

// Place is where one thing is.
type Place struct {
	Match Match
	Pose  geom.Pose
	Note  *msg.Message // for a weld, whose pose this is
}

// Place resolves a reference that the view was read for, with poses. A weld is where its
// point is. A point seldom has a real orientation, so it takes that of its only location.
// A plan goes stale if the place moves before approval.
func (v *View) Place(ctx context.Context, ref string) (Place, error) {
	match, err := v.One(ctx, ref, Placed)
	if err == nil && len(match[0].Locations) == 1 {
		err = v.Fetch(ctx, match[0].Locations)
		match = Match{match[0], v.byID[match[0].Locations[0]]}
	}
	if err == nil {
		err = NeedPoses(match)
	}
	if err != nil {
		return Place{}, err
	}
	first := match[0]
	place := Place{Match: match, Pose: *first.Pose}
	switch {
	case first.Type == ps.WeldLocation && len(match) > 1:
		return Place{}, v.ambiguous(ctx, ref, match)
	case first.Type == ps.WeldLocation:
		place.Note = textPoseOfLocation.With()
	case len(first.Locations) == 1:
		location := match[1]
		place.Pose = location.Pose.WithXYZ(first.Pose.XYZ())
		place.Note = textPoseOfWeld.With("path", PathOf(location), "offset", geom.Round(location.Pose.XYZ().Distance(first.Pose.XYZ())))
	case first.Type == ps.WeldPoint:
		place.Note = textPoseOfPoint.With("count", len(first.Locations))
	}
	return place, nil
}

// NeedPoses fails if PS gave no pose for one of the objects, as it may for a type that
// usually has one.
func NeedPoses(objects []*ps.Object) error {
	for _, o := range objects {
		if o.Pose == nil {
			return TextHasNoPose.With("ref", PathOf(o), "type", o.Type)
		}
	}
	return nil
}
