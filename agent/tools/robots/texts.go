package robots

import "txagent/store/msg"

// The results of check_reachability and reach_matrix.
var (
	textReachAllOK = msg.DefineCounted("reach_checked.ok",
		"The point is reachable, clear of the joint limits and of a straight wrist.",
		"All {count} points are reachable, clear of the joint limits and of a straight wrist.",
		"{count} 个点位全部可达，且远离关节限位和奇异位形。")
	textReachCounts = msg.Define("reach_checked.counts",
		"ok {ok}, near a limit {near_limit}, singular {singular}, unreachable {unreachable}, position only {position_only}, not checked {not_checked}",
		"正常 {ok} 个，接近限位 {near_limit} 个，奇异 {singular} 个，不可达 {unreachable} 个，仅位置可达 {position_only} 个，未检查 {not_checked} 个")
	textReachChecked  = msg.DefineCounted("reach_checked", "Reach of 1 point: {counts}.", "Reach of {count} points: {counts}.", "{count} 个点位的可达性：{counts}。")
	textReachOfRobot  = msg.Define("reach_checked.robot", "“{robot}”: {counts}.", "“{robot}”：{counts}。")
	textReachColumns  = msg.Define("reach_checked.columns", "Joints, and margin to the nearest limit, are in degrees. In its own path a robot takes the stored configuration, or else the posture nearest to the one before.", "关节值和距最近限位的裕量以度为单位。机器人在自己的轨迹中采用保存的配置；没有时取离上一点最近的姿态。")
	TextReachByPoints = msg.Define("reach_tool.point", "Tool: the points' own tool frames ({names}).", "工具：点位自带的工具坐标系（{names}）。")
	TextReachByGuns   = msg.Define("reach_tool.gun", "Tool: the TCP of the operation's gun ({names}).", "工具：操作所用焊枪的 TCP（{names}）。")
	TextReachByRobots = msg.Define("reach_tool.robot", "Tool: the robot's current TCP ({names}).", "工具：机器人当前的 TCP（{names}）。")
	textReachWhatIf   = msg.Define("what_if.robot",
		"What if: every point was tried with “{robot}”. The study is unchanged.",
		"假设分析：所有点位均按机器人“{robot}”计算，研究未改动。")
	textReachWhatIfBase = msg.Define("what_if.base",
		"What if: “{robot}” stood at xyz({xyz}) rpy({rpy}) in the world frame. The study is unchanged.",
		"假设分析：“{robot}”位于世界坐标系的 xyz({xyz}) rpy({rpy})，研究未改动。")
	TextOffsetOfSeveral = msg.Define("bad_arguments.offset_of_several",
		"base_offset moves one robot, and these paths have {count}: {robots}. Name one robot's operation, or give robot.",
		"base_offset 只能移动一台机器人，而这些轨迹用到 {count} 台：{robots}。请指定某一台机器人的操作，或提供 robot。")
	textMatrixChecked = msg.Define("reach_matrix",
		"Reach of each robot ({robots}) at each point ({count}). Reached by some robot: {reached}; by none: {none}; not known: {unknown}.",
		"{robots} 台机器人对 {count} 个点位的可达性：有机器人可达 {reached} 个，均不可达 {none} 个，无法确定 {unknown} 个。")
	textMatrixNobody  = msg.Define("reach_matrix.nobody", "No robot reaches: {names}.", "所有机器人均不可达：{names}。")
	textMatrixSampled = msg.Define("reach_matrix.sampled",
		"For welds with no real orientation ({count}), orientations were sampled, and only the position counts.",
		"{count} 个焊点没有真实姿态，已对姿态采样，结果只针对位置。")
	textMatrixColumns = msg.Define("reach_matrix.columns",
		"A weld has a row for each of its locations. reached_by counts every status but unreachable and not_checked.",
		"焊点的每个焊点位各占一行。“可达机器人数”统计“不可达”和“未检查”之外的所有状态。")
	TextNotAPoint = msg.Define("bad_arguments.not_point",
		"“{ref}” ({type}) is not a weld or a point of a path. For an operation's welds, use the argument operation.",
		"“{ref}”（{type}）不是焊点或路径点。如需某个操作中的焊点，请使用 operation 参数。")
)

// Operations and their points.
var (
	textOperationsListed = msg.DefineCounted("operations_listed",
		"1 operation. Points and welds count its locations.",
		"{count} operations. Points and welds count their locations.",
		"共 {count} 个操作。points 和 welds 列按点位计数。")
	textPointsCounted = msg.Define("points_counted",
		"Points: {count} (weld locations: {locations}, weld points in no path: {unplanned}, vias: {vias}, seam locations: {seams}). Distinct welds: {welds}.",
		"共 {count} 个点位：焊点位 {locations} 个，未分配到轨迹的焊点 {unplanned} 个，过渡点 {vias} 个，连续点 {seams} 个。不重复的焊点共 {welds} 个。")
	textWeldsCounted = msg.Define("points_counted.welds",
		"Distinct welds: {welds} (weld locations: {locations}, weld points in no path: {unplanned}).",
		"不重复的焊点共 {welds} 个（焊点位 {locations} 个，未分配到轨迹的焊点 {unplanned} 个）。")
	textViasCounted       = msg.DefineCounted("points_counted.vias", "1 via.", "{count} vias.", "共 {count} 个过渡点。")
	textSeamPointsCounted = msg.DefineCounted("points_counted.seams", "1 seam location.", "{count} seam locations.", "共 {count} 个连续点。")
	TextPointsInFrame     = msg.Define("points_in_frame", "Poses are in {frame}, in mm and degrees.", "位姿以{frame}为参考，单位为 mm 和度。")
	textUnplannedAngles   = msg.Define("unplanned_angles",
		"Rows of type weld_point are in no path. Their angles are not a gun's orientation.",
		"类型为 weld_point 的行不在任何轨迹中，其角度不代表焊枪姿态。")
)

// What the checks of robots and paths share.
var (
	TextPathHasNoPoints = msg.Define("bad_arguments.path_no_points",
		"“{path}” has no points. Add locations to it, or pick another from list_operations.",
		"“{path}”中没有点位。请为其添加点位，或从 list_operations 的结果中另选。")
	TextPathsWithoutPoints = msg.Define("paths_without.points", "Paths with no points to check ({count}): {paths}.", "以下 {count} 条轨迹没有可检查的点位：{paths}。")
	textPathsWithoutRobot  = msg.Define("paths_without.robot", "Paths with no robot ({count}): {paths}.", "以下 {count} 条轨迹未分配机器人：{paths}。")
	textPathsOfSeveral     = msg.Define("paths_of_several",
		"“{path}” has several robots ({robots}). Each path was checked with its own.",
		"“{path}”用到多台机器人（{robots}），各条轨迹分别按各自的机器人检查。")
	textNoPointsToCheck  = msg.Define("no_points_to_check", "Nothing was checked: there are no such points here.", "未作任何检查：此范围内没有相应的点位。")
	textPointsNotChecked = msg.Define("points_not_checked", "Not checked in {paths} (points: {count}): {reason}.", "{paths} 中有 {count} 个点位未检查：{reason}。")
)

// A robot, its tools and its operations.
var (
	textRobotOfOperation  = msg.Define("robot_of_operation", "The robot of “{path}” is “{robot}”.", "“{path}”的机器人是“{robot}”。")
	textRobotsOfOperation = msg.Define("robot_of_operation.several",
		"“{path}” has several robots, not one: {robots}. Name one of its paths for that path's robot.",
		"“{path}”用到多台机器人：{robots}。如需某条轨迹的机器人，请指定该轨迹。")
	textRobotDescribed = msg.Define("robot_described",
		"The robot “{robot}” (model: {model}; controller: {controller}) has these driving joints: {count}.",
		"机器人“{robot}”（型号：{model}；控制器：{controller}）有 {count} 个驱动关节。")
	textRobotStands = msg.Define("robot_described.base", "Base, in the world frame: xyz({xyz}) rpy({rpy}).", "底座（世界坐标系）：xyz({xyz}) rpy({rpy})。")
	textRobotTCP    = msg.Define("robot_described.tcp", "Current TCP, in the world frame: xyz({xyz}) rpy({rpy}).", "当前 TCP（世界坐标系）：xyz({xyz}) rpy({rpy})。")
	textRobotOffset = msg.Define("robot_described.offset", "Current TCP, from the flange: xyz({xyz}) rpy({rpy}).", "当前 TCP（相对法兰）：xyz({xyz}) rpy({rpy})。")
	textRobotTools  = msg.Define("robot_described.tools", "Mounted tools: {names}.", "已安装的工具：{names}。")
	textRobotBare   = msg.Define("robot_described.bare", "No tool is mounted.", "未安装工具。")
	textRobotUnfit  = msg.Define("robot_described.unfit", "Its reach cannot be checked: {reason}.", "无法检查其可达性：{reason}。")
	textTCPsListed  = msg.Define("tcps_listed",
		"Frames that could be the TCP: {count}, on {robots}. Poses are from the robot's flange, in mm and degrees. points counts the points that use each.",
		"{robots} 共有 {count} 个可用作 TCP 的坐标系。位姿相对于法兰，单位为 mm 和度。points 列是使用该坐标系的点位数。")
	textTCPsNone        = msg.Define("tcps_listed.none", "No path here has a robot, so there is no TCP to list.", "此范围内的轨迹均未分配机器人，没有可列出的 TCP。")
	textTCPsWithoutPose = msg.Define("tcps_listed.no_pose",
		"A row with no pose cannot be read, is not on the robot, or is one of the controller's frames, which may be a base and not a tool.",
		"没有位姿的行：或无法读取，或不在机器人上，或是控制器的坐标系（可能是基坐标而非工具坐标）。")
)

// BASE0.
var (
	textBasesChecked = msg.Define("bases_checked",
		"BASE0 of robots ({count}), within {tolerance} mm and {angle}°: consistent {consistent}, deviates {deviates}, not comparable {not_comparable}, no BASE0 {no_base0}.",
		"{count} 台机器人的 BASE0（容差 {tolerance} mm、{angle}°）：一致 {consistent} 台，有偏差 {deviates} 台，无法比较 {not_comparable} 台，没有 BASE0 {no_base0} 台。")
	textBasesNone     = msg.Define("bases_checked.none", "Nothing was checked: there is no robot here.", "未作任何检查：此范围内没有机器人。")
	TextBaseRule      = msg.Define("bases_checked.rule", "KUKA and ABB have BASE0 on the mounting face; FANUC on the J1 axis at the height of J2. Poses are in the world frame.", "KUKA 和 ABB 的 BASE0 在安装面上；FANUC 的在 J1 轴线上、J2 的高度处。位姿以世界坐标系为参考。")
	TextBaseOfRobot   = msg.Define("bases_checked.robot", "“{robot}”: {reason}.", "“{robot}”：{reason}。")
	textBaseDeviates  = msg.Define("base0.deviates", "BASE0 is {distance} mm and {angle}° from where it should be", "BASE0 与应在位置相差 {distance} mm、{angle}°")
	textBaseMissing   = msg.Define("base0.missing", "not comparable, as it has no stored BASE0", "无法比较：没有已保存的 BASE0")
	textBaseNotFound  = msg.Define("base0.not_found", "not comparable, as none of its system frames is named like a BASE0 and stays put: {names}", "无法比较：其系统坐标系中没有名称像 BASE0 且不随法兰运动的：{names}")
	textBaseUnread    = msg.Define("base0.unread", "not comparable, as its pose or its BASE0 cannot be read, or is mirrored or scaled", "无法比较：其位姿或 BASE0 无法读取，或经过镜像、缩放")
	textBaseNoBrand   = msg.Define("base0.no_brand", "not comparable, as it is not known to be a KUKA, ABB or FANUC (controller: {controller})", "无法比较：不能确定是 KUKA、ABB 还是 FANUC（控制器：{controller}）")
	textBaseNoAxes    = msg.Define("base0.no_axes", "not comparable, as its J1 and J2 axes cannot be read", "无法比较：无法读取其 J1 和 J2 的轴线")
	textBaseOnRail    = msg.Define("base0.rail", "not comparable, as it is on a rail or has external axes", "无法比较：位于导轨上或带有外部轴")
	TextBaseTolerance = msg.Define("bad_arguments.base_tolerance", "A tolerance cannot be negative. Leave it out for the default.", "容差不能为负数。省略则使用默认值。")
)

// The simulation.
var (
	TextPlayWhat     = msg.Define("bad_arguments.play_what", "play needs the name of an operation. Pick one from list_operations.", "play 需要操作名称。请从 list_operations 的结果中选择。")
	textPlanPlay     = msg.Define("plan.play", "Play “{path}”.", "播放“{path}”。")
	textPlanPause    = msg.Define("plan.pause", "Pause the simulation.", "暂停仿真。")
	textPlanStop     = msg.Define("plan.stop", "Stop the simulation.", "停止仿真。")
	textPlanReset    = msg.Define("plan.reset", "Stop the simulation and rewind it.", "停止仿真并复位。")
	textPlayBegun    = msg.Define("player.playing", "“{path}” has begun to play. Until it ends, or is paused or stopped, no other tool can read or change the study.", "“{path}”已开始播放。在其结束、暂停或停止之前，其他工具无法读取或修改研究。")
	textPlayPaused   = msg.Define("player.paused", "Paused “{operation}”. play goes on, and reset rewinds.", "已暂停“{operation}”。用 play 继续，用 reset 复位。")
	textPlayStopped  = msg.Define("player.stopped", "Stopped “{operation}”. Everything stays where it got to, until reset.", "已停止“{operation}”。复位（reset）之前，各对象停留在当前位置。")
	textPlayIdle     = msg.Define("player.idle", "No simulation was playing.", "当前没有正在播放的仿真。")
	textPlayRewound  = msg.Define("player.reset", "The simulation is stopped and rewound.", "仿真已停止并复位。")
	textPlayNoPoints = msg.Define("player.no_points", "Operations with no points ({count}): {paths}.", "以下 {count} 个操作没有点位：{paths}。")
)
