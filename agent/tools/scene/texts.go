package scene

import "txagent/store/msg"

// Finding, selecting and saving.
var (
	textFoundNothing = msg.Define("found.nothing", "0 objects.", "共 0 个对象。")
	textFoundObjects = msg.DefineCounted("found", "1 object: {types}.", "{count} objects: {types}.", "共 {count} 个对象：{types}。")
	textTypeReadAs   = msg.Define("type_read_as",
		"“{keyword}” was taken as every object of type {types}.",
		"“{keyword}”按 {types} 类型的全部对象处理。")
	textLocationsFolded = msg.Define("locations_folded",
		"A weld counts once, as its point. For the locations ({count}), ask for the type weld_location.",
		"每个焊点只计一次。如需其焊点位（{count} 个），请指定类型 weld_location。")
	textPointsElsewhere = msg.Define("points_elsewhere",
		"There are also weld locations here ({count}) whose points lie outside this scope. The type weld includes them.",
		"此范围内另有 {count} 个焊点位，其焊点在范围之外。指定类型 weld 可包含它们。")
	textNoWildcards = msg.Define("no_wildcards",
		"The keyword is plain text: * and ? are not wildcards.",
		"关键字按普通文本匹配，* 和 ? 不是通配符。")
	TextBadDepth = msg.Define("bad_arguments.depth",
		"depth must be from 1 to {limit}, or 0 for all levels.",
		"depth 须为 1 到 {limit}，或用 0 表示所有层级。")
	textListedToDepth = msg.DefineCounted("listed_to_depth", "Only the first level is listed.", "{count} levels are listed.", "只列出前 {count} 层。")
	textStudyHolds    = msg.Define("study_holds", "The study “{study}” has {objects}", "研究“{study}”{objects}")
	textTopGroups     = msg.Define("top_groups", "Top groups: {names}.", "顶层组：{names}。")
	textStudyIsFake   = msg.Define("study_is_fake",
		"This is a simulated cell, not a real Process Simulate.",
		"这是模拟工位，不是真实的 Process Simulate。")
	textSelectionEmpty     = msg.Define("selection.empty", "Nothing is selected.", "当前未选中任何对象。")
	textSelectionIs        = msg.Define("selection", "Selected: {what}.", "已选中{what}。")
	textPlanSelect         = msg.Define("plan.select", "Select {what}.", "选中{what}。")
	textPlanClearSelection = msg.Define("plan.clear_selection", "Clear the selection.", "清空选择。")
	TextSelectionDiffers   = msg.Define("selection_differs",
		"Process Simulate's selection is not as asked (asked: {wanted}, selected: {got}). See it with query_scene.",
		"Process Simulate 的选择结果与要求不符（要求 {wanted} 个，实际 {got} 个）。请用 query_scene 查看。")
	textCopySaved      = msg.Define("copy_saved", "Saved a copy of the study as {path}", "研究副本已保存到 {path}")
	textCopyIsCellFile = msg.Define("copy_is_cell_file",
		"This is a simulated cell, so the copy is a cell file (.json) for “txagent --cell”, not a .psz.",
		"这是模拟工位，副本是供 “txagent --cell” 使用的工位文件（.json），不是 .psz。")
)

// Locations and moves.
var (
	textLocationIs       = msg.Define("location", "“{path}” ({type}) is at {at} in {frame}.", "“{path}”（{type}）在{frame}中的位置：{at}。")
	textWorkingFrameIs   = msg.Define("working_frame", "The working frame is at {at} in the world frame.", "工作坐标系在世界坐标系中的位置：{at}。")
	textAnglesIncomplete = msg.Define("angles_incomplete",
		"It is mirrored or scaled, so the angles do not describe its orientation.",
		"该对象经过镜像或缩放，这些角度不能完整描述其姿态。")
	textOriginsApart = msg.Define("origins_apart",
		"The origins of “{a}” and “{b}” are {distance} mm apart: {offset} in {frame}.",
		"“{a}”与“{b}”的原点相距 {distance} mm，在{frame}中为 {offset}。")
	textSurfacesApart       = msg.Define("surfaces_apart", "Their surfaces are {distance} mm apart.", "两者表面的最短距离为 {distance} mm。")
	textSurfacesMissing     = msg.Define("surfaces_missing", "Surfaces were not measured: one of the two has no geometry.", "未测量表面距离：其中有对象没有几何体。")
	textSurfacesNotMeasured = msg.Define("surfaces_not_measured", "Surfaces were not measured. {cause}", "未测量表面距离。{cause}")
	TextNoValues            = msg.Define("bad_arguments.no_values", "Give at least one of {arguments}.", "请至少提供 {arguments} 中的一个。")
	TextWhichLocation       = msg.Define("ambiguous.location",
		"The weld “{name}” has several locations, each with angles of its own. Name one by its id: {ids}.",
		"焊点“{name}”有多个焊点位，各有自己的角度。请用编号指定其中一个：{ids}。")
	TextCannotSetAngles = msg.Define("bad_arguments.not_rigid",
		"“{path}” is mirrored or scaled, and setting angles would lose that. Turn it with move_objects instead.",
		"“{path}”经过镜像或缩放，直接设置角度会使其丢失。请改用 move_objects 旋转。")
	TextWeldAxesDiffer = msg.Define("bad_arguments.weld_axes",
		"The weld “{name}” has no single frame of its own: its locations are turned differently. Give the id of one: {ids}.",
		"焊点“{name}”的各焊点位姿态不同，没有唯一的自身坐标系。请给出其中一个的 id：{ids}。")
	textWeldKeepsShape = msg.Define("weld_keeps_shape",
		"The weld's point and locations move together, keeping their offsets and relative angles.",
		"焊点与其焊点位一起移动，相互之间的偏移和角度保持不变。")
	textFrameSelf        = msg.Define("frame.self", "each one's own frame", "各自的坐标系")
	textPivotOwn         = msg.Define("pivot_own", "each one's own origin", "各自的原点")
	textPlanSetLocation  = msg.Define("plan.set_location", "Place {what} at {values} in {frame}.", "将{what}在{frame}中的位置设为 {values}。")
	textPlanShift        = msg.Define("plan.shift", "Move {what} by {shift} in {frame}.", "将{what}在{frame}中平移 {shift}。")
	textPlanTurn         = msg.Define("plan.turn", "Turn {what} by {turn} about {pivot}, in {frame}.", "将{what}在{frame}中绕{pivot}旋转 {turn}。")
	textPlanTurnAndShift = msg.Define("plan.turn_and_shift",
		"Turn {what} by {turn} about {pivot}, then move by {shift}, in {frame}.",
		"将{what}在{frame}中绕{pivot}旋转 {turn}，再平移 {shift}。")
	textPlanCreateFrame = msg.Define("plan.create_frame", "Create the frame “{name}” at {at} in {frame}.", "在{frame}中的 {at} 处创建坐标系“{name}”。")
)

// Heights.
var (
	TextNotAResource = msg.Define("bad_arguments.not_resource",
		"“{ref}” ({type}) is not a device or a group of devices. Name one, or a station.",
		"“{ref}”（{type}）不是设备或设备组。请指定设备或工位。")
	textDevicesScanned = msg.Define("devices_scanned",
		"Free-standing devices: {count}. By their lowest points, {on} on the floor (world Z = 0) and {off} off it.",
		"独立放置的设备共 {count} 台。按最低点判断，{on} 台已落地（世界坐标 Z = 0），{off} 台未落地。")
	textDevicesOffFloor = msg.Define("devices_off_floor", "Off the floor: {devices}.", "未落地：{devices}。")
	textPlanAlign       = msg.Define("plan.align",
		"Put the lowest point of {what} at world Z = {z} mm.",
		"将{what}的最低点对齐到世界坐标 Z = {z} mm。")
	textNoDevices   = msg.Define("no_devices", "Nothing was changed: there is no free-standing device among these.", "未做任何更改：其中没有独立放置的设备。")
	textAllAtHeight = msg.DefineCounted("all_at_height",
		"Nothing was changed: the device's lowest point is already at world Z = {z} mm.",
		"Nothing was changed: the lowest points of all {count} devices are already at world Z = {z} mm.",
		"未做任何更改：{count} 台设备的最低点均已在世界坐标 Z = {z} mm。")
	textSomeAtHeight = msg.DefineCounted("some_at_height",
		"1 other device is at that height already.",
		"{count} other devices are at that height already.",
		"另有 {count} 台设备已在该高度。")
	textSkippedKind = msg.Define("skipped.kind",
		"Skipped as a robot, gun, gripper, tool, human or conveyor ({count}): {paths}.",
		"已跳过机器人、焊枪、抓手、工具、人体或输送机（{count} 个）：{paths}。")
	textSkippedMounted = msg.Define("skipped.mounted",
		"Skipped as inside or attached to another object ({count}): {paths}.",
		"已跳过位于其他对象内部或附着其上的对象（{count} 个）：{paths}。")
	textSkippedBase  = msg.Define("skipped.base", "Skipped as carrying a robot ({count}): {paths}.", "已跳过承载机器人的对象（{count} 个）：{paths}。")
	textSkippedEmpty = msg.Define("skipped.empty",
		"Skipped as having no geometry, so no lowest point ({count}): {paths}.",
		"已跳过没有几何体、无法确定最低点的对象（{count} 个）：{paths}。")
	textSkippedOther = msg.Define("skipped.other", "Skipped as not a device ({count}): {paths}.", "已跳过零件等非设备对象（{count} 个）：{paths}。")
)

// Names.
var (
	textNameReserved = msg.Define("name_fault.reserved", "“{name}” already means something as the argument frame", "“{name}”在 frame 参数中已有特定含义")
	TextBadNewName   = msg.Define("bad_arguments.new_name",
		"Nothing was renamed, because the new name of “{path}” will not do: {fault}. Change the rule, or leave that object out.",
		"未重命名任何对象，因为“{path}”的新名称不可用：{fault}。请修改规则，或排除该对象。")
	TextBadFrameName    = msg.Define("bad_arguments.frame_name", "The frame's name will not do: {fault}. Choose another.", "坐标系名称不可用：{fault}。请换一个名称。")
	TextRenameArguments = msg.Define("bad_arguments.rename",
		"These arguments do not fit the mode {mode}. The replace modes need both old_str and new_str (\"\" is allowed, except as a regex), number takes only new_str, and from_table only table.",
		"参数与模式 {mode} 不符。替换类模式需要同时提供 old_str 和 new_str（可为 \"\"，正则表达式除外）；number 只用 new_str；from_table 只用 table。")
	TextBadPattern = msg.Define("bad_arguments.pattern",
		"The pattern is not valid RE2, which has no look-around or back-references: {cause}",
		"不是有效的 RE2 正则表达式（不支持环视和反向引用）：{cause}")
	TextPatternTooLong    = msg.Define("bad_arguments.pattern_length", "A pattern or replacement may have {limit} characters. Shorten it.", "表达式或替换文本最多 {limit} 个字符，请缩短。")
	TextUnknownRegexGroup = msg.Define("bad_arguments.regex_group",
		"{reference} in new_str is not a group of the pattern, which has {count}. Write $1 for a group, ${1} before a digit, and $$ for a dollar sign.",
		"new_str 中的 {reference} 不是表达式的分组（共 {count} 个分组）。分组写作 $1，后面紧跟数字时写作 ${1}，美元符号写作 $$。")
	TextBadNumbering = msg.Define("bad_arguments.numbering",
		"For numbering, new_str must hold {n}, or {n:3} with a width from 1 to 9, and start cannot be negative.",
		"编号时 new_str 须包含 {n}，或 {n:3}（位数 1 到 9），且 start 不能为负数。")
	TextTwoNewNames = msg.Define("bad_arguments.two_names",
		"The table gives “{path}” two new names, “{first}” and “{second}”. Keep one row for it.",
		"表中给“{path}”指定了两个新名称：“{first}”和“{second}”。请只保留一行。")
	textPlanRename     = msg.Define("plan.rename", "Rename {what}: {how}.", "重命名{what}：{how}。")
	textByPrefix       = msg.Define("rename_by.prefix", "prefix “{old}” to “{new}”", "前缀“{old}”改为“{new}”")
	textBySuffix       = msg.Define("rename_by.suffix", "suffix “{old}” to “{new}”", "后缀“{old}”改为“{new}”")
	textByPattern      = msg.Define("rename_by.pattern", "pattern “{old}” to “{new}”", "将匹配“{old}”的部分改为“{new}”")
	textByNumber       = msg.Define("rename_by.number", "“{new}” from {start}, in path order", "按路径顺序从 {start} 起编号为“{new}”")
	textByTable        = msg.Define("rename_by.table", "as the table {table} says", "按表 {table} 改名")
	textNoNameChanges  = msg.Define("no_name_changes", "Nothing was renamed: no name would change.", "未重命名任何对象：没有名称会改变。")
	textRenameCollides = msg.DefineCounted("rename_collides",
		"1 new name collides, belonging to more than one object: {names}.",
		"{count} new names collide, each belonging to more than one object: {names}.",
		"{count} 个新名称会造成重名：{names}。")
	textRenameUnmatched = msg.DefineCounted("rename_unmatched",
		"1 name does not match, and stays: {names}.",
		"{count} names do not match, and stay: {names}.",
		"{count} 个名称不匹配，保持不变：{names}。")
	textRenameUneven = msg.Define("rename_uneven",
		"Welds whose point and locations will have different names ({count}): {names}.",
		"{count} 个焊点与其焊点位的名称将不一致：{names}。")
	textRenameEvens = msg.Define("rename_evens",
		"Welds whose differently named locations take the same new name ({count}): {names}.",
		"{count} 个焊点原本名称不同的焊点位将统一为新名称：{names}。")
	textNamesChecked = msg.Define("names_checked",
		"Names checked: {count}. Not matching {pattern}: {broken}. Objects with a twin: {twins}.",
		"已检查 {count} 个名称：{broken} 个不符合 {pattern}，{twins} 个对象重名。")
	textTwinsChecked = msg.Define("names_checked.twins",
		"Names checked: {count}. Objects with a twin: {twins}.",
		"已检查 {count} 个名称：{twins} 个对象重名。")
	textWhatTwinsAre = msg.Define("what_twins_are",
		"Twins were sought among these only; for groups and path points, under the same parent. A weld counts once.",
		"只在这些对象之间查找重名；组和路径点只比较同一父级下的。每个焊点只计一次。")
)

// Pictures of the viewer.
var (
	textViewCaptured = msg.Define("view_captured", "A picture of the viewer, {width}×{height}, is saved as {path}.", "视图截图（{width}×{height}）已保存为 {path}。")
	textViewZoomed   = msg.Define("view_captured.zoomed", "It is zoomed to {what}.", "画面已缩放至{what}。")
	textViewUnseen   = msg.Define("view_captured.unseen",
		"The model has not seen this picture and cannot describe it. To show it to a model that takes images, attach it to a message.",
		"模型没有看到这张图片，无法描述其内容。如需让支持图像的模型查看，请把它附在消息中。")
)
