package reach

import "txagent/store/msg"

// Why a point has its grade. These are clauses, for a table's cell or after a colon.
var (
	TextReachTooFar     = msg.Define("reach.too_far", "too far: no posture of the arm gets there", "距离过远：手臂的任何姿态都到不了")
	textReachNoSolution = msg.Define("reach.no_solution",
		"no solution; the solver does not say whether distance or a joint limit is the cause",
		"无解；求解器未说明原因是距离还是关节限位")
	textReachBeyondLimit = msg.Define("reach.beyond_limit",
		"{joint} would be at {value}°, {by}° beyond its limit of {limit}°",
		"{joint} 需到 {value}°，超出限位 {limit}° 达 {by}°")
	textReachNearLimit = msg.Define("reach.near_limit",
		"{joint} is at {value}°, {by}° from its limit of {limit}°",
		"{joint} 为 {value}°，距限位 {limit}° 仅 {by}°")
	textReachSingular     = msg.Define("reach.singular", "the wrist is nearly straight: {joint} is at {value}°", "手腕接近伸直：{joint} 为 {value}°")
	textReachPositionOnly = msg.Define("reach.position_only",
		"it has no real orientation; some orientation reaches its position",
		"没有真实姿态；存在能到达其位置的姿态")
	textReachTooFarAnyway = msg.Define("reach.too_far_anyway",
		"it has no real orientation, and is too far in every sampled one",
		"没有真实姿态，且在所有采样姿态下都距离过远")
	textReachNoSample = msg.Define("reach.no_sample",
		"it has no real orientation, and none of {count} sampled ones reaches it; one between them might",
		"没有真实姿态，采样的 {count} 个姿态均不可达；不排除采样之外有可达的姿态")
)

// Why a point cannot be graded, as clauses too.
var (
	TextReachNoRobot = msg.Define("reach.no_robot", "the path has no robot", "轨迹未分配机器人")
	TextReachNoPath  = msg.Define("reach.no_path", "the weld is in no path, so has no robot", "焊点不在任何轨迹中，因而没有机器人")
	textReachOnRail  = msg.Define("reach.rail",
		"the robot “{robot}” is on a rail or has external axes",
		"机器人“{robot}”位于导轨上或带有外部轴")
	textReachNotSixAxes = msg.Define("reach.not_six_axes",
		"the robot “{robot}” does not have exactly six joints, all revolute",
		"机器人“{robot}”不是恰好六个旋转关节")
	textReachNoLimits = msg.Define("reach.no_limits",
		"the limits of {joint} of the robot “{robot}” cannot be read",
		"无法读取机器人“{robot}”的 {joint} 限位")
	textReachRobotNotRigid = msg.Define("reach.robot_not_rigid", "the robot “{robot}” is mirrored or scaled", "机器人“{robot}”经过镜像或缩放")
	textReachExternalAxes  = msg.Define("reach.external_axes",
		"the point sets external axes, such as a rail or a positioner",
		"点位带有外部轴（如导轨或变位机）的值")
	textReachMountedWorkpiece = msg.Define("reach.mounted_workpiece",
		"the robot carries the part to a fixed tool",
		"机器人抓着工件去找固定的工具")
	textReachNotCarried = msg.Define("reach.not_carried",
		"the robot “{robot}” does not carry the gun or tool frame “{tool}”",
		"焊枪或工具坐标系“{tool}”未安装在机器人“{robot}”上")
	textReachBadTCP    = msg.Define("reach.bad_tcp", "the TCP of “{tool}” cannot be read, or is mirrored or scaled", "“{tool}”的 TCP 无法读取，或经过镜像、缩放")
	TextReachBadPose   = msg.Define("reach.bad_pose", "the point's pose cannot be read, or is mirrored or scaled", "点位的位姿无法读取，或经过镜像、缩放")
	TextReachBadAnswer = msg.Define("ps_failed.misfit",
		"Process Simulate's answer to “{op}” does not fit the question, so nothing is graded. Install the plugin again with “txagent plugin install”.",
		"Process Simulate 对“{op}”的返回与请求不符，因此未作判定。请用 “txagent plugin install” 重新安装插件。")
)

// The results of check_reachability and reach_matrix.
var (
	TextReachFault     = msg.Define("reach_checked.fault", "“{point}” ({status}): {reason}.", "“{point}”（{status}）：{reason}。")
	TextMatrixNoRobots = msg.Define("bad_arguments.no_robots",
		"robots is empty. Name at least one; find_objects lists them.",
		"robots 为空。请至少指定一台机器人，可用 find_objects 查找。")
	TextMatrixTwoSources = msg.Define("bad_arguments.operation_and_names",
		"Give operation, or else names or table, not both.",
		"operation 与 names、table 只能提供其中一种。")
)

// Collisions.
var (
	TextCollisionSwitchOff = msg.Define("collision_sets_listed.off", "Collision checking is switched off in this study, so Process Simulate itself shows no collisions. TxAgent checks the active sets all the same.", "此研究的干涉检查已关闭，Process Simulate 自身不会显示干涉。TxAgent 仍会检查已激活的干涉集。")
)

// The plans and results of rotate_locations.
var (
	TextNearlyStretched = msg.Define("spin.stretched",
		"The arm is nearly stretched, close to the edge of its reach, at these points ({count}): {paths}.",
		"以下 {count} 个点位处手臂接近伸直，已靠近工作范围边缘：{paths}。")
)

// Why a weld is not turned or not checked, as clauses.
var (
	TextSpinNotBegun = msg.Define("spin.not_begun", "the search was stopped first", "搜索已提前停止")
)
