// Package reach grades how well a robot reaches points. PS or the fake solves for the
// joints; all judging is here, and so is the same for both. Nothing in it touches the study.
package reach

import (
	"context"
	"math"
	"slices"

	"txagent/agent/lookup"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// Robot is a robot as it was at one read.
type Robot struct {
	*ps.Object
	State ps.RobotState
	// Base is where it is taken to stand, which differs from State.Pose in a what-if.
	Base geom.Pose
	// Unfit, if set, says why its reach cannot be graded.
	Unfit *msg.Message

	low, high geom.Joints
	elbow     *elbow // may be nil
}

// ReadRobots reads the state of robots, in one job.
func ReadRobots(ctx context.Context, study *ps.Study, objects []*ps.Object) ([]*Robot, error) {
	if len(objects) == 0 {
		return nil, nil
	}
	var answer ps.Robots
	if err := study.Ask(ctx, ps.OpRobots, ps.Objects{IDs: lookup.IDs(objects)}, &answer); err != nil {
		return nil, err
	}
	if len(answer.Robots) != len(objects) {
		return nil, TextReachBadAnswer.With("op", ps.OpRobots)
	}
	robots := make([]*Robot, len(objects))
	for i, state := range answer.Robots {
		robots[i] = &Robot{Object: objects[i], State: state, Base: state.Pose}
		if robots[i].Unfit = robots[i].takeLimits(); robots[i].Unfit == nil {
			robots[i].elbow = elbowOf(robots[i])
		}
	}
	return robots, nil
}

// takeLimits returns why the robot cannot be graded, or nil.
func (r *Robot) takeLimits() *msg.Message {
	name, joints := lookup.PathOf(r.Object), r.State.Joints
	switch {
	case r.State.External:
		return textReachOnRail.With("robot", name)
	case len(joints) != len(r.low) || slices.ContainsFunc(joints, func(j ps.Joint) bool { return j.Slides }):
		return textReachNotSixAxes.With("robot", name)
	case !r.State.Pose.Rigid() || !r.State.Flange.Rigid():
		return textReachRobotNotRigid.With("robot", name)
	}
	for i, joint := range joints {
		if joint.Limits == nil || joint.Limits[0] >= joint.Limits[1] {
			return textReachNoLimits.With("robot", name, "joint", lookup.Short(joint.Name))
		}
		r.low[i], r.high[i] = Degrees(joint.Limits[0]), Degrees(joint.Limits[1])
	}
	return nil
}

// Degrees converts an angle of PS's.
func Degrees(radians float64) float64 { return radians * (180 / math.Pi) }

// Radians gives joints as PS takes them.
func Radians(joints geom.Joints) []float64 {
	for i := range joints {
		joints[i] *= math.Pi / 180
	}
	return joints[:]
}

// At is the robot as if it stood at another world pose.
func (r *Robot) At(base geom.Pose) *Robot {
	moved := *r
	moved.Base = base
	return &moved
}

// OnFlange gives a world pose relative to the flange.
func (r *Robot) OnFlange(world geom.Pose) geom.Pose { return r.State.Flange.Inverse().Mul(world) }

// Shoulder is the point of the J1 axis that is nearest to the J2 axis, in the world, with
// the robot where it really stands. It is not known if the axes are unreadable or parallel.
func (r *Robot) Shoulder() (point geom.Vec, known bool) {
	joints := r.State.Joints
	if len(joints) < 2 || joints[0].Axis == nil || joints[1].Axis == nil {
		return point, false
	}
	first, second := *joints[0].Axis, *joints[1].Axis
	u, v, w := first[1].Minus(first[0]), second[1].Minus(second[0]), second[0].Minus(first[0])
	across := u.Dot(u)*v.Dot(v) - u.Dot(v)*u.Dot(v)
	if across <= 1e-6*u.Dot(u)*v.Dot(v) {
		return point, false
	}
	return along(first[0], u, (w.Dot(u)*v.Dot(v)-w.Dot(v)*u.Dot(v))/across), true
}

// Span is a length that the flange is never further than from the Shoulder. A point of a
// joint's axis keeps its distance to one of the next, so these distances add up to one.
func (r *Robot) Span() (length float64, known bool) {
	from, known := r.Shoulder()
	if !known {
		return 0, false
	}
	for _, joint := range r.State.Joints[1:] {
		if joint.Axis == nil {
			return 0, false
		}
		length, from = length+from.Distance(joint.Axis[0]), joint.Axis[0]
	}
	return length + from.Distance(r.State.Flange.XYZ()), true
}

func along(from, step geom.Vec, steps float64) geom.Vec {
	return geom.Vec{from[0] + steps*step[0], from[1] + steps*step[1], from[2] + steps*step[2]}
}
