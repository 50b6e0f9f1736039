package fake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/kin"
)

// mounted reports whether the object is a gun on a robot's flange.
func (n *node) mounted() bool { return n.Type == ps.Gun && n.Robot != "" && n.carrier.exists() }

// mount puts a gun that the file gives no place on its robot's flange. What is inside it stays.
func (n *node) mount() {
	if n.mounted() && n.Place == (Place{}) {
		n.pose = n.carrier.flange()
	}
}

// guns are those on the robot's flange.
func (n *node) guns() (guns []*node) {
	for _, user := range n.users {
		if !user.gone && user.mounted() && user.carrier == n {
			guns = append(guns, user)
		}
	}
	return guns
}

// arm is nil for a robot without a model.
func (n *node) arm() (arm *kin.Model, joints geom.Joints) {
	if arm = kin.ModelOf(n.Model); n.Joints != nil {
		joints = *n.Joints
	} else if arm != nil {
		joints = arm.Rest()
	}
	return arm, joints
}

func (n *node) flange() geom.Pose {
	if arm, joints := n.arm(); arm != nil {
		return n.pose.Mul(arm.Forward(joints))
	}
	return n.pose
}

// systemFrames have moved as the robot has since the file was read.
func (n *node) systemFrames() (frames []ps.NamedPose) {
	for _, frame := range n.SystemFrames {
		onRobot := n.Pose().Inverse().Mul(frame.Pose())
		frames = append(frames, ps.NamedPose{Name: frame.Name, Pose: new(n.pose.Mul(onRobot))})
	}
	return frames
}

func (n *node) controller() string {
	brand, _, _ := strings.Cut(n.Model, " ")
	return cmp.Or(n.Controller, map[string]string{"KUKA": "Kuka-Krc", "ABB": "Abb-Rapid", "FANUC": "Fanuc-Rj"}[brand], "default")
}

func (s *study) findRobots(ids ...string) ([]*node, *ps.Fault) {
	robots, fault := s.findAll(ids)
	for _, n := range robots {
		if n.Type != ps.Robot {
			return nil, unsupported(textFakeWrongType.With("name", n.Name, "type", n.Type, "wanted", ps.Robot))
		}
	}
	return robots, fault
}

// findArm finds a robot that has joints.
func (s *study) findArm(id string) (*node, *kin.Model, *ps.Fault) {
	robots, fault := s.findRobots(id)
	if fault != nil {
		return nil, nil, fault
	}
	arm, _ := robots[0].arm()
	if arm == nil {
		fault = unsupported(textFakeNoJoints.With("name", robots[0].Name))
	}
	return robots[0], arm, fault
}

func (s *study) robots(wanted ps.Objects) (answer ps.Robots, _ *ps.Fault) {
	robots, fault := s.findRobots(wanted.IDs...)
	for _, n := range robots {
		state := ps.RobotState{
			ID: n.tagged, Controller: n.controller(), Model: n.Model, Pose: n.pose, Flange: n.flange(),
			Joints: n.joints(), SystemFrames: n.systemFrames(), External: n.ExternalAxes,
		}
		for _, gun := range n.guns() {
			state.Tools = append(state.Tools, gun.asTool())
		}
		if state.TCP = state.Flange; state.Tools != nil {
			state.TCP = *state.Tools[0].TCP
		}
		answer.Robots = append(answer.Robots, state)
	}
	return answer, fault
}

func (n *node) joints() (joints []ps.Joint) {
	arm, angles := n.arm()
	if arm == nil {
		return nil
	}
	robot := arm.Robot()
	for i, link := range arm.Links(angles) {
		link = n.pose.Mul(link)
		joints = append(joints, ps.Joint{
			Name: fmt.Sprint("J", i+1), Value: angles[i] * geom.Degree,
			Limits: &[2]float64{arm.Min[i] * geom.Degree, arm.Max[i] * geom.Degree},
			Axis:   &[2]geom.Vec{link.XYZ(), link.XYZ().Plus(n.pose.Mul(robot.LinkPose(i, angles[:])).Rotate(robot.Links[i].Axis))},
		})
	}
	return joints
}

func (n *node) asTool() ps.MountedTool {
	tool := ps.MountedTool{ID: n.tagged, Name: n.Name, TCP: &n.pose}
	if n.TCP != nil {
		tool.TCP = new(n.pose.Mul(n.TCP.Pose()))
	}
	n.walk(0, func(inner *node) {
		if inner.Type == ps.Frame {
			tool.Frames = append(tool.Frames, ps.NamedPose{Name: inner.Name, Pose: &inner.pose})
		}
	})
	return tool
}

func (s *study) toolFrames(wanted ps.Objects) (answer ps.ToolFrames, _ *ps.Fault) {
	points, fault := s.findAll(wanted.IDs)
	for _, point := range points {
		entry := ps.ToolFrame{ID: point.tagged, External: point.ExternalAxes && isPathPoint(point.Type)}
		path := point.above(func(n *node) bool { return n.robot.exists() })
		entry.MountedWorkpiece = path != nil && path.MountedWorkpiece
		if frame := point.toolFrame; frame.exists() {
			entry.Name = frame.Name
			if path != nil && frame.above(func(n *node) bool { return n.mounted() && n.carrier == path.robot }) != nil {
				entry.OnFlange = new(path.robot.flange().Inverse().Mul(frame.pose))
			}
		}
		if entry.Name != "" || entry.External || entry.MountedWorkpiece {
			answer.Points = append(answer.Points, entry)
		}
	}
	return answer, fault
}

// above is the nearest ancestor that is as wanted, or nil.
func (n *node) above(wanted func(*node) bool) *node {
	for n = n.parent; n != nil && !wanted(n); {
		n = n.parent
	}
	return n
}

func (s *study) solve(targets ps.Targets) (answer ps.Solutions, _ *ps.Fault) {
	const perTarget, postures = 12, 8
	robot, arm, fault := s.findArm(targets.Robot)
	if fault != nil {
		return answer, fault
	}
	count, fromWorld := len(targets.Flanges)/perTarget, robot.pose.Inverse()
	answer = ps.Solutions{Counts: make([]int, 0, count), Joints: make(ps.Numbers, 0, count*postures*len(arm.Min))}
	var found, middle []float64
	for i := range arm.Min {
		middle = append(middle, (arm.Min[i]+arm.Max[i])/2)
	}
	for numbers := range slices.Chunk(targets.Flanges, perTarget) {
		flange := geom.Identity
		if copy(flange[:], numbers) != perTarget || !flange.Rigid() {
			return answer, badArgument("flanges")
		}
		found = arm.Robot().Branches(found[:0], fromWorld.Mul(flange), middle)
		answer.Counts = append(answer.Counts, len(found)/len(middle))
		for _, joint := range found {
			answer.Joints = append(answer.Joints, joint*geom.Degree)
		}
	}
	return answer, nil
}

func badArgument(field string) *ps.Fault { return failed(textFakeBadArgument.With("field", field)) }
