package balance

import "txagent/store/msg"

// What balance_welds proposes.
var (
	textBalanced = msg.Define("balanced",
		"Proposal: welds shared {count}, robots {robots}, welds left without a robot {left}. The busiest robot takes an estimated {after} s (before: {before} s). The study is unchanged; assign_welds applies the table.",
		"分配方案：{count} 个焊点分给 {robots} 台机器人，{left} 个未能分配。最忙的机器人估计用时 {after} 秒（原为 {before} 秒）。研究未改动，可用 assign_welds 应用此表。")
	textBalanceNoWelds = msg.Define("balanced.no_welds", "There are no welds to share.", "没有可分配的焊点。")
	textBalanceNothing = msg.Define("balanced.nothing",
		"Nothing can be proposed: none of these robots is known to reach any of the welds ({count}).",
		"无法给出方案：这 {count} 个焊点都没有确认可达的机器人。")
	textBalanceStopped = msg.Define("balanced.stopped",
		"The search was stopped. This is the best found so far: it can be applied, but a full search may do better.",
		"搜索已停止。这是目前找到的最佳方案，可以应用，但完整搜索的结果可能更好。")
	textBalanceNotBegun = msg.Define("balanced.not_begun",
		"Stopped before any reach was checked, so there is no proposal. The study is unchanged.",
		"尚未开始检查可达性即已停止，因此没有方案。研究未改动。")
	textBalanceNoPath = msg.Define("balanced.no_path",
		"These robots ({count}) get welds but have no operation. Make one for each with create_weld_operation, before assign_welds: {names}.",
		"以下 {count} 台机器人分到了焊点，但还没有焊接操作。请在 assign_welds 之前用 create_weld_operation 逐个创建：{names}。")
	textBalanceOptimal = msg.Define("balanced.optimal", "Lower bound: {bound} s, so no other sharing is quicker.", "理论下限为 {bound} 秒，已没有更快的分法。")
	textBalanceBound   = msg.Define("balanced.bound",
		"Lower bound: {bound} s, so another sharing could gain at most {gap}%.",
		"理论下限为 {bound} 秒，其他分法最多再快 {gap}%。")
	textBalanceFits       = msg.Define("balanced.fits", "It fits the cycle time of {cycle} s, with {spare} s to spare.", "满足 {cycle} 秒的节拍，余量 {spare} 秒。")
	textBalanceFitsInPart = msg.Define("balanced.fits_in_part",
		"The shared welds fit the cycle time of {cycle} s, with {spare} s to spare, but those without a robot ({count}) are still to be made.",
		"已分配的焊点满足 {cycle} 秒的节拍，余量 {spare} 秒；但还有 {count} 个焊点未分配。")
	textBalanceMisses    = msg.Define("balanced.misses", "It misses the cycle time of {cycle} s by {over} s.", "超出 {cycle} 秒的节拍 {over} 秒。")
	textBalanceCannotFit = msg.Define("balanced.cannot_fit",
		"It misses the cycle time of {cycle} s by {over} s, and the welding alone takes longer. That takes more robots, fewer or quicker welds, or more freedom in who makes them.",
		"超出 {cycle} 秒的节拍 {over} 秒，仅焊接时间就已超出。需要增加机器人、减少焊点、缩短焊接时间，或放宽对分配的限制。")
	textBalanceEstimate = msg.Define("balanced.estimate",
		"Times are estimates, not a controller's: {weld} s for each weld (seconds_per_weld), and straight moves from the robot's present TCP and back, at {speed} mm/s (speed) and {acceleration} mm/s² (acceleration), tilting the gun at {turn}°/s (turn_speed). Vias, waiting, other work and collisions are not considered.",
		"时间为估算值，并非控制器的结果：每个焊点 {weld} 秒（seconds_per_weld）；从机器人当前 TCP 出发直线移动并返回，速度 {speed} mm/s（speed），加速度 {acceleration} mm/s²（acceleration），焊枪摆动 {turn}°/s（turn_speed）。未考虑过渡点、等待、其他作业和干涉。")
	textBalanceRobot = msg.Define("balanced.robot",
		"“{robot}”: welds {welds_before} → {welds}, time {before} → {after} s, of which travel {travel_before} → {travel} s.",
		"“{robot}”：焊点 {welds_before} → {welds} 个，用时 {before} → {after} 秒，其中移动 {travel_before} → {travel} 秒。")
	textBalanceRobotOver   = msg.Define("balanced.robot_over", "{line} Over the cycle time by {over} s.", "{line}超节拍 {over} 秒。")
	textBalanceRobotWithin = msg.Define("balanced.robot_within", "{line} To spare: {spare} s.", "{line}节拍余量 {spare} 秒。")
)

// The welds that a proposal names.
var (
	textBalanceNobody = msg.Define("balance_welds.nobody",
		"None of these robots reaches these welds ({count}), so they have no robot and count in no time: {names}. That is with the gun turned as it is now; rotate_locations or find_robot_placement may help.",
		"以下 {count} 个焊点所有机器人均不可达，未分配，也不计入用时：{names}。这是按焊枪当前角度得出的，可尝试 rotate_locations 或 find_robot_placement。")
	textBalanceUnknown = msg.Define("balance_welds.unknown",
		"No robot is known to reach these welds ({count}), as some could not be checked, so they have no robot and count in no time: {names}. A pin gives a weld to an unchecked robot.",
		"以下 {count} 个焊点因部分机器人无法检查而没有确认可达的机器人，未分配，也不计入用时：{names}。可用 pins 指定给无法检查的机器人。")
	textBalanceKeptUnreachable = msg.Define("balance_welds.kept_unreachable",
		"These welds ({count}) stay with a robot that does not reach them, as they were not among those to share: {names}.",
		"以下 {count} 个焊点不在本次分配范围内，仍留在不可达的机器人上：{names}。")
	textBalanceUnchecked = msg.Define("balance_welds.unchecked",
		"These welds ({count}) stay with their robot or follow a pin, though its reach could not be checked: {names}.",
		"以下 {count} 个焊点留在原机器人上或按指定分配，但可达性未能检查：{names}。")
	textBalanceUnoriented = msg.Define("balance_welds.unoriented",
		"These welds ({count}) have no real orientation, so only their position is known to be reached: {names}. {advice} Then balance again.",
		"以下 {count} 个焊点没有真实姿态，只确认了位置可达：{names}。{advice}然后重新分配。")
	textBalanceUnlocated = msg.Define("balance_welds.unlocated",
		"These weld points ({count}) have no location yet, and assign_welds moves only locations. Drag them onto any operation in Process Simulate first: {names}.",
		"以下 {count} 个焊点还没有焊点位，而 assign_welds 只能移动焊点位。请先在 Process Simulate 中将其拖到任一操作上：{names}。")
	textBalanceSingular = msg.Define("balance_welds.singular",
		"These welds ({count}) are reached with a nearly straight wrist; rotate_locations may help: {names}.",
		"以下 {count} 个焊点处手腕接近奇异位形，可尝试 rotate_locations：{names}。")
	textBalanceNearLimit = msg.Define("balance_welds.near_limit",
		"These welds ({count}) are reached near a joint limit; rotate_locations may help: {names}.",
		"以下 {count} 个焊点处接近关节限位，可尝试 rotate_locations：{names}。")
	textBalanceNoGun = msg.Define("balance_welds.no_gun",
		"These robots ({count}) carry no gun, so their reach is that of their present TCP: {names}.",
		"以下 {count} 台机器人未安装焊枪，可达性按其当前 TCP 计算：{names}。")
	textBalanceGap = msg.Define("balance_welds.gap",
		"Some reach of {paths} is not known (checks: {count}), so those welds go there only if they are there already or pinned: {reason}.",
		"{paths} 有 {count} 项可达性未检查，相应焊点除原有或指定的以外不会分给它：{reason}。")
	textBalanceMoreGaps = msg.Define("balance_welds.more_gaps",
		"Reach is not known for further reasons ({count}); reach_matrix shows where.",
		"另有 {count} 种原因导致可达性未检查，可用 reach_matrix 查看。")
	textBalancePinned = msg.Define("balance_welds.pinned", "Pinned to a robot ({count}): {names}.", "已指定机器人的焊点（{count} 个）：{names}。")
	textBalanceForced = msg.Define("balance_welds.forced",
		"These welds ({count}) change robot whatever it costs, since theirs does not reach them, or not as well as another: {names}.",
		"以下 {count} 个焊点因原机器人不可达或可达性不如其他机器人，不论用时均改换机器人：{names}。")
	textBalanceTaken = msg.Define("balance_welds.taken",
		"These welds ({count}) are taken from robots that were not named, and are not in the times before: {names}.",
		"以下 {count} 个焊点取自未列出的机器人，不计入原用时：{names}。")
	textBalanceNew = msg.Define("balance_welds.new",
		"These welds ({count}) have no robot yet, and are not in the times before: {names}.",
		"以下 {count} 个焊点原先没有机器人，不计入原用时：{names}。")
	textBalanceKept = msg.Define("balance_welds.kept",
		"The other welds of these robots ({count}) keep their robot and their order. They count in the times, and are in the table with the role kept.",
		"这些机器人的其余 {count} 个焊点保持原机器人和先后顺序，计入用时，表中角色为“保持不变”。")
	textBalanceDoubled = msg.Define("balance_welds.doubled",
		"These welds ({count}) have several locations, and so are welded more than once. Each has one row; its other locations stay where they are and take their robot's time: {names}.",
		"以下 {count} 个焊点有多个焊点位，会被重复焊接。每个焊点只占一行，其余焊点位留在原处并计入所属机器人的用时：{names}。")
	textBalanceNamedTwice = msg.Define("balance_welds.named_twice", "Named more than once, and taken once ({count}): {names}.", "以下 {count} 个焊点重复列出，只按一次处理：{names}。")
	textBalanceTookPaths  = msg.Define("balance_welds.took_paths",
		"No welds were named or selected, so those in these robots' paths were taken.",
		"未指定也未选中焊点，因此取这些机器人轨迹中的全部焊点。")
	textBalanceLeftLoose = msg.Define("balance_welds.left_loose",
		"Left out: the study's welds that are in no robot's path ({count}): {names}. To share them too, give names, table or operation.",
		"研究中另有 {count} 个焊点不在任何机器人的轨迹中，未参与分配：{names}。如需一并分配，请提供 names、table 或 operation。")
)

// What balance_welds refuses.
var (
	TextBalanceOutOfRange = msg.Define("bad_arguments.balance_range", "{name} must be from {low} to {high}.", "{name} 必须在 {low} 到 {high} 之间。")
	TextBalanceNotAWeld   = msg.Define("bad_arguments.balance_not_weld",
		"“{ref}” ({type}) is not a weld. For the welds of an operation or a station, use the argument operation.",
		"“{ref}”（{type}）不是焊点。如需某个操作或工位的焊点，请使用 operation 参数。")
	textBalanceTooManyWelds = msg.Define("bad_arguments.balance_welds",
		"These are {count} welds, with those that the robots keep, and the limit is {limit}. Balance fewer stations at a time.",
		"连同机器人原有的焊点共 {count} 个，超过上限 {limit} 个。请减少一次处理的工位数。")
	TextBalanceTooManyRobots = msg.Define("bad_arguments.balance_robots",
		"These are {count} robots, and the limit is {limit}. Balance fewer stations at a time.",
		"共 {count} 台机器人，超过上限 {limit} 台。请减少一次处理的工位数。")
	TextBalancePinStranger = msg.Define("bad_arguments.pin_stranger",
		"A pin names “{robot}”, which is not among robots. Add it there, or drop the pin.",
		"pins 中的“{robot}”不在 robots 中。请将其加入 robots，或取消该指定。")
	TextBalancePinTwice = msg.Define("bad_arguments.pin_twice",
		"“{name}” is pinned to both “{first}” and “{second}”. Keep one of the pins.",
		"“{name}”同时指定给了“{first}”和“{second}”，请只保留一个。")
	TextBalancePinUnreachable = msg.Define("bad_arguments.pin_unreachable",
		"“{name}” is pinned to “{robot}”, which does not reach it: {reason}. Drop the pin, or see with reach_matrix which robot does.",
		"“{name}”指定给了“{robot}”，但该机器人不可达：{reason}。请取消该指定，或用 reach_matrix 查看哪台机器人可达。")
)
