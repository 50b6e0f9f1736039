package lookup

import "txagent/store/msg"

// Signal lists.
var (
	textSignalSheetsUnread = msg.Define("signal_columns.other_sheets", "The file's other sheets were not read: {sheets}.", "未读取该文件的其他工作表：{sheets}。")
)

// Audits.
var (
	TextFoundRowStruck = msg.Define("signal_finding.struck", "Rows left out because they are struck out ({count}): {items}.", "带删除线，已跳过（{count} 行）：{items}。")
)

// References that do not come to one object.
var (
	TextAmbiguous = msg.Define("ambiguous",
		"“{ref}” matches {count} objects: {candidates}. Say which one, by its id.",
		"“{ref}”匹配到 {count} 个对象：{candidates}。请用 id 指明是哪一个。")
	textNotFound = msg.Define("not_found",
		"Nothing suitable has the id, path or name “{ref}”. Look for it with find_objects.",
		"找不到 id、路径或名称为“{ref}”的合适对象。请用 find_objects 查找。")
	TextNotFoundNear = msg.Define("not_found.near",
		"Nothing has the id, path or exact name “{ref}”. The nearest are: {nearest}. Use one if it is what was meant, or search with find_objects.",
		"找不到 id、路径或名称为“{ref}”的对象。最接近的有：{nearest}。若其中有所指的对象请改用它，否则请用 find_objects 查找。")
	textAmbiguousAndMore = msg.Define("ambiguous.several", "{first} {more}", "{first}{more}")
	textNotFoundAndMore  = msg.Define("not_found.several", "{first} {more}", "{first}{more}")
	textMoreUnresolved   = msg.DefineCounted("more_unresolved",
		"One more is unknown or ambiguous: {refs}.",
		"{count} more are unknown or ambiguous: {refs}.",
		"另有 {count} 个名称不存在或不唯一：{refs}。")
	TextStaleID = msg.Define("stale.id",
		"The id {id} is from before the study was last loaded, or from another window. Look the object up again.",
		"id {id} 来自此前加载的研究或另一个窗口，已失效。请重新查找该对象。")
	TextReferenceTooLong = msg.Define("bad_arguments.reference",
		"“{ref}” is longer than {bytes} bytes. Use the object's id.",
		"“{ref}”超过 {bytes} 字节。请改用对象的 id。")
	TextHasNoPose = msg.Define("bad_arguments.no_pose",
		"“{ref}” ({type}) has no position of its own. For the points of an operation, use the table of list_points.",
		"“{ref}”（{type}）本身没有位置。如需处理操作中的点位，请使用 list_points 返回的表。")
	TextNotAnOperation = msg.Define("bad_arguments.not_operation",
		"“{ref}” ({type}) is not an operation or a group of them. Pick one from list_operations.",
		"“{ref}”（{type}）不是操作或操作组。请从 list_operations 的结果中选择。")
	TextUnknownType = msg.Define("bad_arguments.type",
		"No type matches “{keyword}”. The types are: {types}. To search by name, use name_keyword of find_objects.",
		"没有与“{keyword}”对应的类型。现有类型：{types}。如需按名称查找，请使用 find_objects 的 name_keyword。")
)

// Lists, tables and the selection.
var (
	textNamesAndTable = msg.Define("bad_arguments.names_and_table",
		"Give names or table, not both.",
		"names 和 table 只能提供其中一个。")
	TextColumnMissing = msg.Define("bad_arguments.column",
		"The table {table} needs a column {column}, and has: {columns}. Make one with query_table, using AS.",
		"表 {table} 缺少 {column} 列，现有的列：{columns}。请在 query_table 中用 AS 生成该列。")
	textRowsSlipped = msg.Define("bad_arguments.rows_slipped",
		"These rows of the table {table} have cells beyond the end of the header, so their cells may have slipped: {rows}. Mend them, or put quotes around a text that holds the separator.",
		"表 {table} 的以下行在表头末列之后还有内容，单元格可能已错位：{rows}。请修正，或给含分隔符的文字加上引号。")
	textRowNamesNothing = msg.Define("bad_arguments.row",
		"Row {row} of the table {table} has neither a name nor the id of an object. Leave such rows out with query_table.",
		"表 {table} 的第 {row} 行既没有名称，也没有对象的 id。请用 query_table 去掉这样的行。")
	TextNothingSelected = msg.Define("bad_arguments.no_selection",
		"No names or table were given, and nothing is selected. Name the objects, or select them first.",
		"未提供 names 或 table，也没有选中任何对象。请指定对象，或先选中它们。")
	textUsedSelection = msg.Define("used_selection",
		"No names were given, so the selection was used.",
		"未指定名称，已使用当前选中的对象。")
	textUsedPartOfSelection = msg.Define("used_selection.part",
		"No names were given, so the selection was used, without what this does not apply to: {left_out}.",
		"未指定名称，已使用当前选中的对象，其中不适用的已排除：{left_out}。")
)

// Scopes and frames.
var (
	TextScopeStudy     = msg.Define("scope.study", "Scope: the whole study.", "范围：整个研究。")
	textScopeInside    = msg.Define("scope.inside", "Scope: inside {paths}.", "范围：{paths} 之内。")
	textScopeWithPaths = msg.Define("scope.with_paths",
		"{scope} No operations are inside it, so those whose robot or gun is there are taken.",
		"{scope}其下没有操作，因此取的是使用其中机器人或焊枪的操作。")
	textScopeSelected     = msg.Define("scope.selected", "Scope: the selected operations ({paths}).", "范围：选中的操作（{paths}）。")
	textScopeNoneSelected = msg.Define("scope.none_selected",
		"Scope: the whole study, since no operation is selected.",
		"范围：整个研究（未选中任何操作）。")
	textFrameWorking  = msg.Define("frame.working", "the working frame", "工作坐标系")
	TextFrameOfObject = msg.Define("frame.object", "the frame of “{path}”", "“{path}”的坐标系")
	TextFrameNotRigid = msg.Define("bad_arguments.frame",
		"Coordinates cannot be given in {frame}: it is mirrored or scaled. Use another frame.",
		"{frame}经过镜像或缩放，不能用作参考。请改用其他坐标系。")
	textPoseOfWeld = msg.Define("pose_of.weld",
		"For this weld, the position is its point's and the angles are those of its location “{path}”, {offset} mm from the point.",
		"此焊点的位置取自焊点本身，角度取自其焊点位“{path}”（与焊点相距 {offset} mm）。")
	textPoseOfPoint = msg.Define("pose_of.point",
		"This is the pose of the weld point, not of a gun. Its locations ({count}) have their own, which list_points gives.",
		"这是焊点本身的位姿，不是焊枪姿态。其焊点位（{count} 个）各有位姿，可用 list_points 查看。")
	textPoseOfLocation = msg.Define("pose_of.location",
		"This is the pose of one weld location, not of its weld point.",
		"这是单个焊点位的位姿，不是其焊点的位姿。")
)

// What a change covers.
var (
	TextOneObject       = msg.Define("what.object", "“{path}”", "“{path}”")
	textOneWeld         = msg.Define("what.weld", "the weld “{name}” ({members})", "焊点“{name}”（{members}）")
	textCountOfObjects  = msg.DefineCounted("what.objects", "1 object", "{count} objects", " {count} 个对象")
	textCountOfWelds    = msg.DefineCounted("what.welds", "1 weld ({members})", "{count} welds ({members})", " {count} 个焊点（{members}）")
	textObjectsAndWelds = msg.Define("what.both", "{objects} and {welds}", "{objects}和{welds}")
	textWeldMembers     = msg.Define("what.members", "points: {points}, locations: {locations}", "焊点 {points} 个，焊点位 {locations} 个")
	textCarriedAlong    = msg.DefineCounted("carried_along",
		"1 object inside or attached goes along: {names}.",
		"{count} objects inside or attached go along: {names}.",
		"位于其内部或附着其上的 {count} 个对象会随之移动：{names}。")
	textWeldsJoinMove = msg.Define("welds_join_move",
		"To keep each carried weld's point and locations together, these move too ({count}): {paths}.",
		"为使随动焊点与其焊点位保持一致，以下 {count} 项也一并移动：{paths}。")
	textWeldsComeApart = msg.Define("welds_come_apart",
		"These weld locations ({count}) will part from the rest of their weld, because objects that move differently carry them: {paths}.",
		"以下 {count} 个焊点位将偏离所属焊点，因为带动它们的对象移动方式不同：{paths}。")
	textStationWeldsStay = msg.Define("station_welds_stay",
		"Only the resources of {paths} move. Welds and path points in the groups of that name stay where they are.",
		"只移动 {paths} 的资源；同名组中的焊点和路径点保持原位。")
)

// Operations and their points.
var (
	TextWeldsElsewhere = msg.Define("welds_elsewhere",
		"Not counted: weld points here whose locations are in operations outside this scope ({count}).",
		"另有 {count} 个焊点未计入：其焊点位属于此范围之外的操作。")
)

// What the checks of robots and paths share.
var (
	TextNotARobot = msg.Define("bad_arguments.not_robot",
		"“{ref}” ({type}) is not a robot. Look for robots with find_objects.",
		"“{ref}”（{type}）不是机器人。请用 find_objects 查找机器人。")
	textMoreInTable = msg.Define("more_in_table", "… and {count} more, in the table.", "……另有 {count} 项，见表。")
)

// Locations and moves.
var (
	TextNoTargets = msg.Define("no_targets", "Nothing was changed: the list of objects is empty.", "未做任何更改：对象列表为空。")
)

// Names.
var (
	textNameEmpty     = msg.Define("name_fault.empty", "it is empty", "名称为空")
	textNameTooLong   = msg.Define("name_fault.long", "it has more than {limit} characters", "名称超过 {limit} 个字符")
	textNameInvisible = msg.Define("name_fault.invisible", "{name} has a control or invisible character", "{name} 含有控制字符或不可见字符")
	TextNameInUse     = msg.Define("name_taken", "The name “{name}” is in use by {paths}. Choose another.", "名称“{name}”已被 {paths} 使用。请换一个名称。")
)

// The plans and results of rotate_locations.
var (
	TextNotPointsOrPaths = msg.Define("bad_arguments.not_points_or_paths",
		"“{ref}” ({type}) is not a weld, a point of a path, an operation or a station.",
		"“{ref}”（{type}）不是焊点、路径点、操作或工位。")
)

// Importing.
var (
	textWeldNotAPath = msg.Define("bad_arguments.weld_path",
		"“{ref}” ({type}) is not a robot path. Pick one from list_operations.",
		"“{ref}”（{type}）不是机器人轨迹。请从 list_operations 的结果中选择。")
	textHowToOrient = msg.Define("welds_unoriented.advice",
		"To orient a weld, project it in Process Simulate, or import a list with normals, or import again and let it borrow a neighbour's orientation.",
		"请在 Process Simulate 中投影，或导入带法向的清单，或重新导入并借用相邻焊点的姿态。")
)
