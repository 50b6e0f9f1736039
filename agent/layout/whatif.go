package layout

import (
	"txagent/agent/layout/marks"
	"txagent/agent/reach"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// TriedRobot is the detail of a what-if's sentence that holds the robot where it was tried.
const TriedRobot = "tried_robot"

// MovedRobot is a robot as it would be drawn after a motion in the world.
func MovedRobot(robot *reach.Robot, motion geom.Pose) Object {
	moved := Object{ID: robot.ID, Name: robot.Name, Type: robot.Type, At: motion.Apply(robot.State.Pose.XYZ()), Arm: robot.Outline()}
	if moved.Arm == nil {
		return moved
	}
	moved.Arm.Centre = motion.Apply(moved.Arm.Centre)
	for i, joint := range moved.Arm.Chain {
		moved.Arm.Chain[i] = motion.Apply(joint)
	}
	return moved
}

func triedRobots(whatIf []*msg.Message) (robots []Object) {
	for _, sentence := range whatIf {
		if robot := marks.Detail[Object](sentence, TriedRobot); robot != nil {
			robots = append(robots, *robot)
		}
	}
	return robots
}
