package fake

import (
	"txagent/ps"
	"txagent/store/msg"
)

var _ = define(ps.EditPose, property{get: getPose, set: setPose, has: func(_ checker, n *node) bool { return n.placed() }})

func getPose(n *node, _ *edit) ps.Value {
	if !n.placed() {
		return ps.Value{}
	}
	return ps.Value{Pose: &n.pose}
}

func setPose(c *change, e *edit, to ps.Value) *msg.Message {
	if !e.target.placed() || !hasPlace(to) {
		return textFakeBadWrite.With()
	}
	c.move(e.target, *to.Pose)
	return nil
}

func hasPlace(value ps.Value) bool {
	return value.Pose != nil && value.Pose.Rigid() && value.Pose.XYZ().InRange()
}
