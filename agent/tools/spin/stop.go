package spin

import (
	"cmp"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// stop is a point of a path.
type stop struct {
	*ps.Object
	target reach.Target
	asked  bool // it is to be turned, and is no mere neighbour

	options []*option // that are graded; the first is how it stands
	chosen  *option   // nil if it is left as it is
	left    *msg.Message
}

// option is the gun at a stop, turned by some angle.
type option struct {
	angle  float64
	flange geom.Pose
	reach.Grade
	tried bool         // for collisions
	hit   *msg.Message // the first pair that collides
}

// aimed reports whether it is known how the robot's flange stands at the stop.
func (s *stop) aimed() bool { return s.target.Tool != nil && !s.target.Unoriented }

// noNormal says why there is nothing to turn about, or is nil.
func (s *stop) noNormal() *msg.Message {
	switch {
	case s.Type == ps.WeldPoint:
		return textSpinNoLocation.With()
	case s.Unoriented:
		return textSpinUnoriented.With()
	case s.Pose == nil || !s.Pose.Rigid():
		return reach.TextReachBadPose.With()
	default:
		return nil
	}
}

func (s *stop) turned(angle float64) geom.Pose {
	return s.Pose.Mul(geom.At(geom.Vec{}, geom.Vec{2: angle}))
}

// at needs a stop that is aimed.
func (s *stop) at(angle float64) *option {
	return &option{angle: angle, flange: s.turned(angle).Mul(s.target.Tool.OnFlange.Inverse())}
}

func (s *stop) reached() bool {
	return slices.ContainsFunc(s.options, func(o *option) bool { return o.Status.Solved() })
}

// usable gives the options of the best status among those that are not known to collide.
func (s *stop) usable() (options []*option) {
	for _, status := range []reach.Status{reach.OK, reach.NearLimit, reach.Singular} {
		for _, o := range s.options {
			if o.Status == status && o.hit == nil {
				options = append(options, o)
			}
		}
		if options != nil {
			break
		}
	}
	return options
}

// roomiest gives the option with the most room, or nil of none.
func roomiest(options []*option) *option {
	if len(options) == 0 {
		return nil
	}
	return slices.MaxFunc(options, func(a, b *option) int { return cmp.Compare(a.Room(), b.Room()) })
}

// moves reports whether the stop gets an edit.
func (s *stop) moves() bool { return s.chosen != nil && !s.turned(s.chosen.angle).Equal(*s.Pose) }

// before and after give how the stop stands and will stand, or nil if that was not graded.
func (s *stop) before() *option {
	if len(s.options) == 0 {
		return nil
	}
	return s.options[0]
}

func (s *stop) after() *option { return cmp.Or(s.chosen, s.before()) }

func (s *stop) path() string { return lookup.PathOf(s.Object) }
