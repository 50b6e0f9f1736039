package fake

import (
	"math"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// Every model moves alike, about as a heavy welding robot does.
var jointSpeeds = geom.Joints{120, 115, 112, 179, 172, 219} // degrees a second

const (
	rampSeconds = 0.3 // from rest to full speed
	weldSeconds = 2.0
)

// pathTime is how long an operation's robot takes from its first point to its last. It
// goes to the solution that it gets to soonest, and stops at each point.
func (n *node) pathTime() (seconds float64, err error) {
	robot := n.robot
	if !robot.exists() {
		return 0, msg.PathHasNoRobot.With("path", n.Name)
	}
	arm, joints := robot.arm()
	if arm == nil {
		return 0, textFakeNoJoints.With("name", robot.Name)
	}
	var points []*node
	n.walk(0, func(inner *node) {
		if isPathPoint(inner.Type) && inner.above(func(o *node) bool { return o.Type == ps.Operation }) == n {
			points = append(points, inner)
		}
	})
	for i, point := range points {
		tool, carried := n.toolFor(point)
		if !carried || robot.ExternalAxes || point.ExternalAxes {
			return 0, textFakeCannotTime.With("name", point.Name)
		}
		from, soonest := joints, math.Inf(1)
		for _, solution := range arm.Inverse(robot.pose.Inverse().Mul(point.pose).Mul(tool.Inverse()).Mul(robot.flange())) {
			if took := moveTime(from, solution); took < soonest {
				joints, soonest = solution, took
			}
		}
		if math.IsInf(soonest, 1) {
			return 0, msg.CycleUnreachable.With("points", []string{point.Name})
		}
		if i > 0 {
			seconds += soonest
		}
		if point.Type == ps.WeldLocation {
			seconds += weldSeconds
		}
	}
	return seconds, nil
}

// toolFor gives the world pose of the frame that an operation puts at a point, and whether
// its robot carries that frame.
func (n *node) toolFor(point *node) (tool geom.Pose, carried bool) {
	onRobot := func(gun *node) bool { return gun.mounted() && gun.carrier == n.robot }
	switch guns := n.robot.guns(); {
	case point.toolFrame.exists():
		return point.toolFrame.pose, point.toolFrame.above(onRobot) != nil
	case n.gun.exists():
		return *n.gun.asTool().TCP, onRobot(n.gun)
	case len(guns) > 0:
		return *guns[0].asTool().TCP, true
	default:
		return n.robot.flange(), true
	}
}

// moveTime is that of the slowest joint. A short move never reaches full speed.
func moveTime(from, to geom.Joints) float64 {
	var atFullSpeed float64
	for i, speed := range jointSpeeds {
		atFullSpeed = max(atFullSpeed, math.Abs(to[i]-from[i])/speed)
	}
	if atFullSpeed < rampSeconds {
		return 2 * math.Sqrt(atFullSpeed*rampSeconds)
	}
	return atFullSpeed + rampSeconds
}
