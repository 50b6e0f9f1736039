// Package robots has the tools for robots and their operations.
package robots

import (
	"txagent/agent/tool"
	"txagent/store/msg"
)

// Tools returns the robot tools.
func Tools() []*tool.Tool {
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "list_operations", Group: tool.Core,
			Title:       msg.Text{"List operations", "列出操作"},
			About:       msg.Text{"Lists operations with their robot, gun, points and duration.", "列出操作及其机器人、焊枪、点位数和时长。"},
			Description: "Lists operations with robot, gun, number of points and duration in seconds.",
		}, listOperations),
		tool.Read(tool.Info{
			Name: "count_points", Group: tool.Core,
			Title:       msg.Text{"Count points", "统计点位"},
			About:       msg.Text{"Counts welds, vias and seam points in each operation.", "统计各操作的焊点、过渡点和焊缝点位。"},
			Description: "Counts welds, vias (PathPoint) and seam points (ContinuousPoint), in total and per operation.",
		}, countPoints),
		tool.Read(tool.Info{
			Name: "list_points", Group: tool.Robots, Common: true,
			Title:       msg.Text{"List points", "列出点位"},
			About:       msg.Text{"Lists the points of operations in path order, with their poses, motion, joints and commands.", "按轨迹顺序列出操作的点位及其位姿、运动设置、关节值和指令。"},
			Keywords:    msg.Text{"coordinates vias locations sequence order", "焊点 坐标 过渡点 顺序"},
			Description: "Lists the points of operations in path order, with their poses, motion, joints and commands. A weld in no path is listed too.",
		}, listPoints),
		tool.Read(tool.Info{
			Name: "check_reachability", Group: tool.Core,
			Title:       msg.Text{"Check reach", "检查可达性"},
			About:       msg.Text{"Grades each point of a path: reachable, near a limit, singular or out of reach. It can try another robot or base position, and changes nothing.", "逐点判定轨迹可达性：可达、接近限位、奇异或不可达。可试算其他机器人或底座位置，不改动研究。"},
			Description: "Follows paths and grades each point: ok, near_limit, singular, unreachable, position_only or not_checked, with the reason, joints and margin. Names wrist flips and linear moves that fail. robot and base_offset ask what if, and change nothing.",
		}, checkReach),
		tool.Read(tool.Info{
			Name: "reach_matrix", Group: tool.Robots, Common: true,
			Title:       msg.Text{"Which robot reaches which weld", "可达性矩阵"},
			About:       msg.Text{"Shows which robot reaches which weld, each with its own gun.", "查看每台机器人用自己的焊枪能到达哪些焊点。"},
			Keywords:    msg.Text{"can other reachable", "哪台 够得着 够到 能焊"},
			Description: "Which robot reaches which weld: a row for each weld, and a column of statuses for each robot, with its own gun.",
		}, reachMatrix),
		tool.Read(tool.Info{
			Name: "find_robot_for_op", Group: tool.Robots,
			Title:       msg.Text{"Find an operation's robot", "查找操作的机器人"},
			About:       msg.Text{"Finds the robot of an operation, or the robots of a group.", "查找操作或操作组所用的机器人。"},
			Keywords:    msg.Text{"which assigned runs belongs", "哪台 负责 属于"},
			Description: "The robot of an operation, or the robots of a group.",
		}, findRobot),
		tool.Read(tool.Info{
			Name: "list_tcp_options", Group: tool.Robots,
			Title:       msg.Text{"List TCP options", "列出可选 TCP"},
			About:       msg.Text{"Lists the frames that could be the TCP, and how many points use each.", "列出可用作 TCP 的坐标系及使用它们的点位数。"},
			Keywords:    msg.Text{"tool frame centre point", "工具坐标系 工具中心点"},
			Description: "The frames that the operations' robots could use as TCP, and how many points use each.",
		}, listTCPOptions),
		tool.Read(tool.Info{
			Name: "inspect_robot_kinematics", Group: tool.Robots,
			Title:       msg.Text{"Inspect a robot", "查看机器人运动学"},
			About:       msg.Text{"Shows a robot’s joints, limits, base, TCP and tools.", "查看机器人的关节、限位、基座、TCP 和已安装的工具。"},
			Keywords:    msg.Text{"axis axes joint limit range model controller", "轴 关节 限位 范围 型号 控制器"},
			Description: "A robot's joints and limits, base, TCP and mounted tools.",
		}, inspectRobot),
		tool.Read(tool.Info{
			Name: "check_robot_base", Group: tool.Robots,
			Title:       msg.Text{"Check BASE0", "检查 BASE0"},
			About:       msg.Text{"Compares each robot’s BASE0 with its brand’s rule.", "按品牌规则核对机器人的 BASE0。"},
			Keywords:    msg.Text{"base frame calibration", "基坐标 底座坐标系"},
			Description: "Compares robots' stored BASE0 with their brand's rule. not_comparable and no_base0 are not a pass.",
		}, checkBase),
		tool.Read(tool.Info{
			Name: "query_collision_sets", Group: tool.Robots,
			Title:       msg.Text{"List collision sets", "列出干涉集"},
			About:       msg.Text{"Lists the collision sets and their members.", "列出干涉集及其成员和启用状态。"},
			Keywords:    msg.Text{"interference pairs active", "碰撞集 碰撞对"},
			Description: "Lists the collision sets, their members, and whether each is checked.",
		}, queryCollisionSets),
		tool.Read(tool.Info{
			Name: "check_collisions", Group: tool.Robots, Common: true,
			Title:       msg.Text{"Check collisions", "检查干涉"},
			About:       msg.Text{"Finds what collides now, or at each point of a path and on the move into it, with the arm and the gun.", "检查当前状态的干涉，或沿轨迹检查手臂和焊枪在各点位及运动过程中的干涉。"},
			Keywords:    msg.Text{"collide clash interference hit crash touch gap distance", "碰撞 撞到 碰到 间隙"},
			Description: "What collides now, or at each point of an operation's paths and on the move into it, with the least distance. not_checked is never clear.",
		}, checkCollisions),
		tool.Change(geometryTool, loadGeometry),
		tool.Change(tool.Info{
			Name: "simulate_operation", Group: tool.Robots, Common: true,
			Title:       msg.Text{"Simulate", "仿真播放"},
			About:       msg.Text{"Plays, pauses, stops or resets the simulation. While it plays, no other tool reaches the study.", "播放、暂停、停止或复位仿真。播放期间其他工具无法访问研究。"},
			Keywords:    msg.Text{"play run start pause stop reset rewind animation", "运行 跑一遍 暂停 停止 复位 模拟"},
			Description: "Plays, pauses, stops or resets the simulation. play returns at once, and no other tool reaches the study until it ends.",
		}, simulate),
	}
}
