package paths

import "txagent/store/msg"

// The tools that build paths and collision sets.
var (
	textNameUnfit = msg.Define("bad_arguments.unfit_name", "That name cannot be used: {fault}.", "不能使用该名称：{fault}。")
)

// Why assign_welds refuses.
var (
	textNotAWeld = msg.Define("bad_arguments.not_weld",
		"“{ref}” ({type}) is not a weld. Only welds are put into paths.",
		"“{ref}”（{type}）不是焊点。只有焊点能编入轨迹。")
	textAssignNeedsTarget = msg.Define("bad_arguments.assign_target",
		"Say where the welds go: give operation, or a table with a column robot.",
		"请指明焊点的去向：提供 operation，或提供带有 robot 列的表。")
	textAssignProblems = msg.Define("bad_arguments.assign_several", "{first} {more}", "{first}{more}")
	textAssignTwice    = msg.DefineCounted("bad_arguments.assign_twice",
		"The weld {names} is named more than once. Keep one row for it.",
		"{count} welds are named more than once: {names}. Keep one row for each.",
		"有 {count} 个焊点被重复列出：{names}。每个焊点请只保留一行。")
	textAssignWhichLocation = msg.Define("ambiguous.assign_location",
		"A weld with several locations was named: {locations}. Say which one is to move, by its id.",
		"所列焊点带有多个焊点位：{locations}。请用 id 指明要移动哪一个。")
	textAssignBadOrder = msg.Define("bad_arguments.assign_order",
		"The order is not a number for: {names}. Fill it in, or leave the column out to take the order of the rows.",
		"以下焊点的 order 不是数字：{names}。请补全，或去掉该列以按行的先后排序。")
	textAssignNoPath = msg.Define("not_found.assign_path",
		"There is no weld operation for: {robots}. Make one for each with create_weld_operation, then try again.",
		"以下机器人没有焊接操作：{robots}。请先用 create_weld_operation 逐个创建，然后重试。")
	textAssignWhichPath = msg.Define("ambiguous.assign_path",
		"There are several weld operations for {robots}: {paths}. Name the one to use for each robot in operations.",
		"{robots} 有多个焊接操作：{paths}。请在 operations 中为每台机器人指明一个。")
	textAssignTwoPathsNamed = msg.Define("bad_arguments.assign_two_paths",
		"These operations have the same robot: {paths}. Name one, and fill the other in a second call.",
		"以下操作属于同一台机器人：{paths}。请只指定一个，另一个再单独分配。")
	textAssignOtherRobot = msg.Define("bad_arguments.assign_other_robot",
		"The table gives welds to “{robot}”, which is not the robot of “{path}”. Leave operation out, or name it in operations.",
		"表中有焊点分配给“{robot}”，但它不是“{path}”的机器人。请去掉 operation，或改在 operations 中指定。")
	textAssignToSeams = msg.Define("bad_arguments.assign_seams",
		"“{path}” is a continuous path and takes no spot welds. Make a path for them with create_weld_operation.",
		"“{path}”是连续轨迹，不能编入点焊焊点。请用 create_weld_operation 另建焊接操作。")
)

// What assign_welds plans, and warns of.
var (
	textPlanAssign = msg.DefineCounted("plan.assign",
		"Put 1 weld into a path. Welds in each: {paths}",
		"Put {count} welds into paths. Welds in each: {paths}",
		"将 {count} 个焊点编入轨迹。各轨迹的焊点数：{paths}")
	textPlanReorder = msg.DefineCounted("plan.reorder",
		"Move 1 weld within its path. Welds in each: {paths}",
		"Move {count} welds within their paths. Welds in each: {paths}",
		"在原轨迹内调整 {count} 个焊点的顺序。各轨迹的焊点数：{paths}")
	textPlanAssignAndReorder = msg.DefineCounted("plan.assign_reorder",
		"Put 1 weld into a path, and move {reordered} within the same path. Welds in each: {paths}",
		"Put {count} welds into paths, and move {reordered} within the same path. Welds in each: {paths}",
		"将 {count} 个焊点编入轨迹，并在原轨迹内调整 {reordered} 个焊点的顺序。各轨迹的焊点数：{paths}")
	textAssignNothing = msg.Define("nothing_to_change.assign",
		"Nothing was changed: there is no weld that can be put into a path.",
		"未做任何更改：没有可编入轨迹的焊点。")
	textAssignNoRobot = msg.DefineCounted("assign.no_robot",
		"Left out, having no robot in the table: {names}. It stays where it is.",
		"{count} welds are left out, having no robot in the table: {names}. They stay where they are.",
		"有 {count} 个焊点在表中没有机器人，未作分配，保持原位：{names}。")
	textAssignNoLocation = msg.DefineCounted("assign.no_location",
		"Left out, having no weld location: {names}. Drag it onto its operation in Process Simulate, then assign again.",
		"{count} weld points are left out, having no weld location: {names}. Drag them onto an operation in Process Simulate, then assign again.",
		"有 {count} 个焊点没有焊点位，未作分配：{names}。请在 Process Simulate 中把它们拖到任一焊接操作上，再重新分配。")
	textAssignOtherLocations = msg.DefineCounted("assign.other_locations",
		"{names} has several locations, and so may be welded twice. Only those that were named are moved.",
		"{count} welds have several locations, and so may be welded twice: {names}. Only the locations that were named are moved.",
		"有 {count} 个焊点带有多个焊点位，可能被重复焊接：{names}。只移动所指定的焊点位。")
	textAssignColumnsUnread = msg.Define("assign.columns_unread",
		"These columns were not read: {columns}. Only name, robot and order count; without order, the welds keep the order of the rows.",
		"以下列未读取：{columns}。只读取名称（name）、机器人（robot）和顺序（order）；没有顺序列时，按行的先后排序。")
	textAssignTied = msg.DefineCounted("assign.tied",
		"{names} has the same order as an earlier row, and goes after it.",
		"{count} welds have the same order as an earlier row, and go after it: {names}.",
		"有 {count} 个焊点的 order 与前面的行相同，将排在其后：{names}。")
	textAssignOthersStay = msg.DefineCounted("assign.others_stay",
		"The paths also keep a weld that the table gives to no robot: {names}.",
		"The paths also keep {count} welds that the table gives to no robot: {names}.",
		"这些轨迹中另有 {count} 个表中未分配的焊点，保持原位：{names}。")
	textAssignStrayVias = msg.DefineCounted("assign.stray_vias",
		"A via stays where it is and may now lead nowhere, as the weld before or after it changes: {names}. TxAgent can plan the path, or edit the via.",
		"{count} vias stay where they are and may now lead nowhere, as the welds before or after them change: {names}. TxAgent can plan the paths, or edit the vias.",
		"有 {count} 个过渡点保持原位，但其前后的焊点已改变，可能不再适用：{names}。可让 TxAgent 规划轨迹，或编辑这些过渡点。")
	textAssignAmongVias = msg.DefineCounted("assign.among_vias",
		"{names} holds only vias so far. The welds go halfway between them; check that this path is meant for welding.",
		"{count} paths hold only vias so far: {names}. The welds go halfway between them; check that these paths are meant for welding.",
		"有 {count} 条轨迹目前只有过渡点：{names}。焊点将插在过渡点的正中间，请确认它确实用于焊接。")
	textAssignToolFrames = msg.DefineCounted("assign.tool_frames",
		"{names} goes to “{path}” but keeps a tool frame of its old robot's gun. Have its tool frame set before simulating.",
		"{count} welds go to “{path}” but keep a tool frame of their old robot's gun: {names}. Have their tool frames set before simulating.",
		"有 {count} 个焊点将编入“{path}”，但仍沿用原机器人焊枪上的工具坐标系：{names}。仿真前请重新设置其工具坐标系。")
	textAssignUnreachable = msg.DefineCounted("assign.unreachable",
		"The robot of “{path}” cannot reach {names} as it is turned now. Try rotate_locations, or another robot.",
		"The robot of “{path}” cannot reach {count} of its new welds as they are turned now: {names}. Try rotate_locations, or another robot.",
		"按当前姿态，“{path}”的机器人无法到达 {count} 个新编入的焊点：{names}。请尝试 rotate_locations，或换一台机器人。")
	textAssignAwkward = msg.DefineCounted("assign.awkward",
		"The robot of “{path}” reaches {names} only near a joint limit or a singularity. Try rotate_locations.",
		"The robot of “{path}” reaches {count} of its new welds only near a joint limit or a singularity: {names}. Try rotate_locations.",
		"“{path}”的机器人到达 {count} 个新编入的焊点时接近关节限位或奇异点：{names}。请尝试 rotate_locations。")
	textAssignUnoriented = msg.DefineCounted("assign.unoriented",
		"{names} goes to “{path}” with no real orientation, so only its position was checked for reach. {advice}",
		"{count} welds go to “{path}” with no real orientation, so only their positions were checked for reach: {names}. {advice}",
		"有 {count} 个编入“{path}”的焊点没有真实姿态，只检查了位置的可达性：{names}。{advice}")
	textAssignNotChecked = msg.DefineCounted("assign.not_checked",
		"Reach was not checked for {names} in “{path}”: {cause}.",
		"Reach was not checked for {count} new welds of “{path}”: {names}. For the first: {cause}.",
		"“{path}”中有 {count} 个新编入的焊点未检查可达性：{names}。第一个的原因：{cause}。")
	textAssignReachUnknown = msg.Define("assign.reach_unknown",
		"Reach and tool frames were not checked. {cause}",
		"未检查可达性和工具坐标系。{cause}")
)

// create_weld_operation.
var (
	textNotAGun = msg.Define("bad_arguments.not_gun",
		"“{ref}” ({type}) is not a gun. Look for one with find_objects.",
		"“{ref}”（{type}）不是焊枪。请用 find_objects 查找。")
	textNotAGroupOfPaths = msg.Define("bad_arguments.not_operation_group",
		"“{ref}” ({type}) is not a group in the tree of operations. Name one, or leave group out.",
		"“{ref}”（{type}）不是操作树中的复合操作。请另行指定，或去掉 group。")
	textPlanPath = msg.Define("plan.path",
		"Create the weld operation “{name}” for the robot “{robot}”, with the gun “{gun}”",
		"为机器人“{robot}”创建焊接操作“{name}”，使用焊枪“{gun}”")
	textPlanPathWithoutGun = msg.Define("plan.path_without_gun",
		"Create the weld operation “{name}” for the robot “{robot}”, with no gun",
		"为机器人“{robot}”创建焊接操作“{name}”，不指定焊枪")
	textPathHasNoGun = msg.Define("path.no_gun",
		"“{robot}” carries no gun. Give the operation one in Process Simulate before simulating.",
		"“{robot}”未安装焊枪。仿真前请在 Process Simulate 中为该操作指定焊枪。")
	textGunNotMounted = msg.Define("path.gun_not_mounted",
		"“{gun}” is not mounted on “{robot}”, so reach cannot be checked for this path.",
		"“{gun}”未安装在“{robot}”上，因此无法检查这条轨迹的可达性。")
)

// create_collision_set.
var (
	textCannotCollide = msg.Define("bad_arguments.cannot_collide",
		"“{ref}” ({type}) cannot be in a collision set. Name resources, parts or groups of them.",
		"“{ref}”（{type}）不能加入干涉集。请指定资源、零件或它们所在的组。")
	textSetSideEmpty = msg.Define("bad_arguments.set_side",
		"A collision set needs at least one object in first, and one in second.",
		"干涉集的 first 和 second 都至少需要一个对象。")
	textSetNameTaken = msg.Define("bad_arguments.set_name",
		"There is a collision set “{name}” already. See it with query_collision_sets, or choose another name.",
		"干涉集“{name}”已存在。请用 query_collision_sets 查看，或换一个名称。")
	textPlanCollisionSet = msg.Define("plan.collision_set",
		"Create the collision set “{name}”, which checks {first} against {second}",
		"创建干涉集“{name}”，检查 {first} 与 {second} 之间的干涉")
	textSetMembersHollow = msg.Define("set.hollow",
		"These have no geometry, and so never collide: {paths}.",
		"以下对象没有几何体，不会检出干涉：{paths}。")
	textSetSidesOverlap = msg.Define("set.overlap",
		"These are on both sides, themselves or by a group that holds them: {paths}. What they are mounted on or touch may always show as a collision.",
		"以下对象同时位于两侧（直接列出，或包含在所列的组中）：{paths}。与其相连或接触的对象可能始终显示为干涉。")
	textSetLacksGuns = msg.Define("set.lacks_guns",
		"A mounted gun is not part of its robot, so this set does not check these ({count}): {paths}. Name them beside their robots.",
		"已安装的焊枪不属于机器人本体，此干涉集不会检查以下 {count} 把焊枪：{paths}。请将其与机器人一并列出。")
	textSetRepeats = msg.Define("set.repeats", "The set “{name}” has the same two sides already.", "已有的干涉集“{name}”两侧对象与此相同。")
)
