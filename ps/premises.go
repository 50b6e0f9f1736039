package ps

import (
	"context"
	"math"
	"slices"

	"txagent/ps/geom"
)

// premises are what a plan was worked out from, beside the objects that it edits.
type premises struct {
	objects      []*Object
	workingFrame *geom.Pose
}

// RelyOn notes that a plan depends on the poses and bounds that were read of these objects,
// such as a frame or a fixture's lowest point.
func (s *Study) RelyOn(objects ...*Object) {
	s.premises.objects = append(s.premises.objects, objects...)
}

// RelyOnWorkingFrame notes that a plan depends on the working frame being at a pose.
func (s *Study) RelyOnWorkingFrame(pose geom.Pose) { s.premises.workingFrame = &pose }

// CheckPremises reads those again. The edits' own values are checked by PS, in their job.
func (s *Study) CheckPremises(ctx context.Context) error {
	p := s.premises
	if p.objects == nil && p.workingFrame == nil {
		return nil
	}
	query := Query{Fields: []Field{WithPose}}
	for _, o := range p.objects {
		query.IDs = append(query.IDs, o.ID)
	}
	if slices.ContainsFunc(p.objects, func(o *Object) bool { return o.Bounds != nil }) {
		query.Fields = append(query.Fields, WithBounds)
	}
	now, err := s.Read(ctx, query)
	if err != nil {
		return err
	}
	if p.workingFrame != nil && !p.workingFrame.Equal(now.WorkingFrame) {
		return textWorkingFrameChanged.With()
	}
	for _, then := range p.objects {
		if !then.standsAs(now.ByID(then.ID)) {
			return TextPremiseChanged.With("path", then.Path())
		}
	}
	return nil
}

func (o *Object) standsAs(now *Object) bool {
	if now == nil || o.Pose != nil && !o.Value(EditPose).Equal(now.Value(EditPose)) {
		return false
	}
	near := func(a, b float64) bool { return math.Abs(a-b) <= geom.LengthTolerance }
	return o.Bounds == nil || now.Bounds != nil && slices.EqualFunc(o.Bounds[:], now.Bounds[:], near)
}
