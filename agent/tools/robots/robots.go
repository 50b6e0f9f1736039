// Package robots has the tools for robots and their operations.
package robots

import (
	"txagent/agent/tool"
)

// Tools returns the robot tools.
func Tools() []*tool.Tool {
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "list_operations", Group: tool.Core, Title: textTitleListOperations,
			Description: "Lists operations with robot, gun, number of points and duration in seconds.",
		}, listOperations),
		tool.Read(tool.Info{
			Name: "count_points", Group: tool.Core, Title: textTitleCountPoints,
			Description: "Counts welds, vias (PathPoint) and seam points (ContinuousPoint), in total and per operation.",
		}, countPoints),
		tool.Read(tool.Info{
			Name: "list_points", Group: tool.Robots, Title: textTitleListPoints,
			Description: "Lists the points of operations in path order, with their poses. A weld in no path is listed too.",
		}, listPoints),
		tool.Read(tool.Info{
			Name: "check_reachability", Group: tool.Core, Title: textTitleCheckReach,
			Description: "Grades each point of paths: ok, near_limit, singular, unreachable, position_only or not_checked, with the reason, joints and margin. robot and base_offset ask what if, and change nothing.",
		}, checkReach),
		tool.Read(tool.Info{
			Name: "reach_matrix", Group: tool.Robots, Title: textTitleReachMatrix,
			Description: "Which robot reaches which weld: a row for each weld, and a column of statuses for each robot, with its own gun.",
		}, reachMatrix),
		tool.Read(tool.Info{
			Name: "find_robot_for_op", Group: tool.Robots, Title: textTitleFindRobot,
			Description: "The robot of an operation, or the robots of a group.",
		}, findRobot),
		tool.Read(tool.Info{
			Name: "list_tcp_options", Group: tool.Robots, Title: textTitleListTCPOptions,
			Description: "The frames that the operations' robots could use as TCP, and how many points use each.",
		}, listTCPOptions),
		tool.Read(tool.Info{
			Name: "inspect_robot_kinematics", Group: tool.Robots, Title: textTitleInspectRobot,
			Description: "A robot's joints and limits, base, TCP and mounted tools.",
		}, inspectRobot),
		tool.Read(tool.Info{
			Name: "check_robot_base", Group: tool.Robots, Title: TextTitleCheckBase,
			Description: "Compares robots' stored BASE0 with their brand's rule. not_comparable and no_base0 are not a pass.",
		}, checkBase),
		tool.Read(tool.Info{
			Name: "query_collision_sets", Group: tool.Robots, Title: textTitleCollisionSets,
			Description: "Lists the collision sets, their members, and whether each is checked.",
		}, queryCollisionSets),
		tool.Read(tool.Info{
			Name: "check_collisions", Group: tool.Robots, Title: textTitleCheckCollisions,
			Description: "What collides now, or at each point of an operation's paths. not_checked is never clear.",
		}, checkCollisions),
		tool.Change(tool.Info{
			Name: "simulate_operation", Group: tool.Robots, Title: textTitleSimulateOperation,
			Description: "Plays, pauses, stops or resets the simulation. play returns at once, and no other tool reaches the study until it ends.",
		}, simulate),
	}
}
