package welds

import "txagent/store/msg"

// textWeldsStrayUnchecked stands in for WeldsStray where PS cannot measure its parts.
var (
	textWeldsStrayUnchecked = msg.Define("welds_stray.unchecked",
		"New welds that are near no weld of the study: {count}. Whether they are on a part could not be checked, so make sure of the frame and the unit. {cause}",
		"有 {count} 个新焊点附近没有研究中的焊点。无法检查它们是否在零件上，请核实坐标系和单位。{cause}")
)

// Comparing weld lists.
var (
	textWeldsComparedWith = msg.Define("welds_compared.with", "“{list}” against {other}: {counts}.", "“{list}”与{other}比对：{counts}。")
	textWeldCounts        = msg.Define("weld_counts",
		"{same} same, {moved} moved, {renamed} renamed, {stack_changed} stack changed, {turned} turned, {attributes_changed} with other attributes, {only_in_list} only in the list, {only_in_study} missing from it, {ambiguous} ambiguous",
		"一致 {same}，移动 {moved}，改名 {renamed}，搭接变化 {stack_changed}，法向变化 {turned}，属性变化 {attributes_changed}，仅清单中有 {only_in_list}，清单中没有 {only_in_study}，无法确定 {ambiguous}")
	textWeldCountsInFrame = msg.Define("weld_counts.frame", "In “{frame}” it has: {counts}.", "以“{frame}”为参考时：{counts}。")
	_                     = msg.Define("welds_compared",
		"“{list}” against {other}: {same} same, {moved} moved, {renamed} renamed, {stack_changed} stack changed, {only_in_list} only in the list, {only_in_study} missing from it, {ambiguous} ambiguous.",
		"“{list}”与{other}比对：一致 {same}，移动 {moved}，改名 {renamed}，搭接变化 {stack_changed}，仅清单中有 {only_in_list}，清单中没有 {only_in_study}，无法确定 {ambiguous}。")
	textWeldTheStudy     = msg.Define("weld_side.study", "the study “{name}”", "研究“{name}”")
	textWeldTheList      = msg.Define("weld_side.list", "the list “{name}”", "清单“{name}”")
	textWeldOfList       = msg.Define("weld_of_list", "In “{list}”: {words}", "“{list}”中：{words}")
	textWeldFrameOfLists = msg.Define("frame.lists", "the lists' own frame", "清单自身的坐标系")
	textWeldBasis        = msg.Define("weld_basis",
		"Coordinates are in {frame}, in mm. Tolerance: {tolerance} mm.",
		"坐标以{frame}为参考，单位为 mm。公差：{tolerance} mm。")
	textWeldRowsOutside = msg.DefineCounted("weld_rows_outside",
		"1 row belongs outside the scope, and is left out.",
		"{count} rows belong outside the scope, and are left out.",
		"有 {count} 行属于此范围之外，已排除。")
	textWeldOutsideDiffer = msg.Define("weld_rows_outside.differ",
		"Of those, these differ from the study in this frame ({count}): {names}.",
		"其中 {count} 个在此坐标系下与研究不一致：{names}。")
	textWeldsRenumbered = msg.Define("welds_renumbered",
		"These moved welds ({count}) land exactly where another was, so the list may have renumbered them instead: {names}.",
		"以下 {count} 个移动的焊点恰好落在另一焊点的原位置，清单可能只是重新编号：{names}。")
	textWeldTolerance        = msg.Define("bad_arguments.weld_tolerance", "Give a tolerance from 0 to {limit} mm.", "公差应在 0 到 {limit} mm 之间。")
	textWeldAgainstWithStudy = msg.Define("bad_arguments.weld_against",
		"Two lists are compared as they are, without a frame or a station. Leave those out.",
		"两份清单直接比对，不使用坐标系和工位，请不要指定这两项。")
	textWeldNoteUnreadable   = msg.Define("weld_note.unreadable", "Its row ({row}) cannot be read.", "所在行（{row}）无法读取。")
	textWeldNoteStruck       = msg.Define("weld_note.struck", "Its row ({row}) is struck out or marked as deleted.", "所在行（{row}）带删除线或标为删除。")
	textWeldNoteOtherJoint   = msg.Define("weld_note.other_joint", "Its row ({row}) is not a spot weld.", "所在行（{row}）不是点焊焊点。")
	textWeldNoteStackToo     = msg.Define("weld_note.stack", "Its parts differ too.", "零件也不同。")
	textWeldNoteTwins        = msg.Define("weld_note.twins", "Several welds have this name.", "有多个焊点使用此名称。")
	textWeldNoteCrowded      = msg.Define("weld_note.crowded", "Too many welds are here to pair them.", "此处焊点过于密集，无法配对。")
	textWeldNoteRivals       = msg.Define("weld_note.rivals", "Another pairing is about as good.", "另有一种配对同样合理。")
	textWeldNoteCandidates   = msg.Define("weld_note.candidates", "Another pairing is about as good. Near: {names}.", "另有一种配对同样合理。附近有：{names}。")
	textWeldNoteRenumbered   = msg.Define("weld_note.renumbered", "Now where {name} was; perhaps renumbered.", "现位于 {name} 的原位置，可能是重新编号。")
	textWeldNoteNamedOutside = msg.Define("weld_note.named_outside",
		"The list has {names} here, which belongs outside the scope.",
		"清单中此处为 {names}，而它属于此范围之外。")
)

// A list in another frame or unit.
var (
	textWeldMisfitPairs = msg.Define("weld_misfit.pairs",
		"The list seems to be in another frame or unit: {count} of {among} paired welds differ by {motion}.",
		"清单的坐标系或单位似乎不对：{among} 个已配对焊点中有 {count} 个相差{motion}。")
	textWeldMisfitPattern = msg.Define("weld_misfit.pattern",
		"The list seems to be the same welds in another frame or unit: {count} of {among} unpaired welds coincide after {motion}.",
		"清单似乎是同一批焊点，只是坐标系或单位不同：{among} 个未配对焊点中有 {count} 个经{motion}后重合。")
	textWeldMisfitStation = msg.Define("weld_misfit.station",
		"Part of the list seems to be of a station where the car stands elsewhere: {count} of {among} welds that moved far differ by {motion}.",
		"清单中有一部分似乎属于车身位置不同的另一工位：{among} 个大幅移动的焊点中有 {count} 个相差{motion}。")
	textWeldMisfitTiny = msg.Define("weld_misfit.tiny",
		"The list seems to be in metres: read as mm, all its welds are within {size} mm of the origin.",
		"清单的单位似乎是米：按 mm 读取时，所有焊点都在原点 {size} mm 以内。")
	textWeldMotionRigid = msg.Define("weld_motion.rigid",
		"one rigid motion, a turn of {turn}° about X, Y, Z and then a shift of {shift} mm",
		"同一刚体变换（绕 X、Y、Z 旋转 {turn}°，再平移 {shift} mm）")
	textWeldMotionMirrored = msg.Define("weld_motion.mirrored", "a mirror, Y to -Y, and {motion}", "镜像（Y 变为 -Y）及{motion}")
	textWeldMotionScale    = msg.Define("weld_motion.scale", "one scale, a factor of {scale}", "同一比例（{scale} 倍）")
	textWeldMotionScaled   = msg.Define("weld_motion.scaled", "one scale, a factor of {scale}, and {motion}", "同一比例（{scale} 倍）及{motion}")
	textWeldAdviceFrame    = msg.Define("weld_advice.frame",
		"Give the frame that the list is in. If the welds really moved together, move them in the study first.",
		"请指定清单所用的坐标系。若这些焊点确实整体移动了，请先在研究中移动它们。")
	textWeldAdviceFrames = msg.Define("weld_advice.frames",
		"It would fit in these frames: {frames}.",
		"改用以下坐标系之一即可吻合：{frames}。")
	textWeldAdviceRoot = msg.Define("weld_advice.root",
		"Take one station at a time, with its own frame.",
		"请逐个工位处理，并指定各自的坐标系。")
	textWeldAdviceUnit = msg.Define("weld_advice.unit",
		"Give the list's unit: mm, cm, m or in.",
		"请指定清单的单位：mm、cm、m 或 in。")
)

// The comparison's workbook. A header's words are divided by bars.
var (
	textWeldWorkbookSaved = msg.Define("weld_workbook_saved", "Saved the comparison as {path}.", "比对结果已保存为 {path}。")
	_                     = msg.Define("bad_arguments.weld_workbook",
		"The comparison is saved as .xlsx, not {extension}. For a csv, export its table.",
		"比对结果只能保存为 .xlsx，不能是 {extension}。如需 csv，请导出其表格。")
	textWeldBookTitle       = msg.Define("weld_book.title", "Weld list comparison", "焊点清单比对")
	textWeldBookName        = msg.Define("weld_book.name", "{list} vs {other}", "{list} 与 {other} 比对")
	textWeldBookSummary     = msg.Define("weld_book.summary", "Summary", "汇总")
	textWeldBookWelds       = msg.Define("weld_book.welds", "Welds", "焊点明细")
	textWeldBookLeftOut     = msg.Define("weld_book.left_out", "Rows left out", "未计入的行")
	textWeldBookSides       = msg.Define("weld_book.sides", "New: the list “{list}”. Old: {other}.", "新：清单“{list}”。原：{other}。")
	textWeldBookCountHeader = msg.Define("weld_book.count_header", "Status|Count|Meaning", "状态|数量|含义")
	textWeldBookWeldHeader  = msg.Define("weld_book.weld_header",
		"Status|Name|Old name|Distance (mm)|dX (mm)|dY (mm)|dZ (mm)|X (mm)|Y (mm)|Z (mm)|Old X (mm)|Old Y (mm)|Old Z (mm)|Parts|Old parts|List row|Note|Normal turned by (°)|What changed",
		"状态|焊点编号|原编号|距离 (mm)|dX (mm)|dY (mm)|dZ (mm)|X (mm)|Y (mm)|Z (mm)|原 X (mm)|原 Y (mm)|原 Z (mm)|零件|原零件|清单行号|备注|法向偏差 (°)|变化内容")
	textWeldBookLeftOutHeader = msg.Define("weld_book.left_out_header", "List row|Reason|Name|Cell", "清单行号|原因|名称|单元格")
	textWeldLabelAmbiguous    = msg.Define("weld_label.ambiguous", "Ambiguous", "无法确定")
	textWeldLabelMoved        = msg.Define("weld_label.moved", "Moved", "移动")
	textWeldLabelRenamed      = msg.Define("weld_label.renamed", "Renamed", "改名")
	textWeldLabelStack        = msg.Define("weld_label.stack", "Stack changed", "搭接变化")
	textWeldLabelTurned       = msg.Define("weld_label.turned", "Normal turned", "法向变化")
	textWeldLabelAttributes   = msg.Define("weld_label.attributes", "Attributes changed", "属性变化")
	textWeldLabelAdded        = msg.Define("weld_label.added", "Added", "新增")
	textWeldLabelRemoved      = msg.Define("weld_label.removed", "Removed", "取消")
	textWeldLabelSame         = msg.Define("weld_label.same", "Same", "一致")
	textWeldMeansAmbiguous    = msg.Define("weld_means.ambiguous", "Cannot be paired with certainty; see its note", "无法可靠配对，见备注")
	textWeldMeansMoved        = msg.Define("weld_means.moved", "Same name, further away than the tolerance", "编号相同，位置偏差超出公差")
	textWeldMeansRenamed      = msg.Define("weld_means.renamed", "A new name close to a weld whose name is gone", "新编号，紧邻一个编号已不存在的原焊点")
	textWeldMeansStack        = msg.Define("weld_means.stack", "Same name and place, other parts", "编号和位置相同，零件不同")
	textWeldMeansTurned       = msg.Define("weld_means.turned", "Same name, place and parts, a normal that differs by over 1°", "编号、位置和零件相同，法向相差超过 1°")
	textWeldMeansAttributes   = msg.Define("weld_means.attributes", "Only other columns differ, such as a thickness or a schedule", "仅板厚、焊接规范等其他列不同")
	textWeldMeansAdded        = msg.Define("weld_means.added", "Only in the new list", "仅新清单中有")
	textWeldMeansRemoved      = msg.Define("weld_means.removed", "Not in the new list", "新清单中没有")
	textWeldMeansSame         = msg.Define("weld_means.same", "Same name, within the tolerance", "编号相同，位置在公差以内")
)

// Importing.
var (
	textPlanWeldImport = msg.Define("plan.weld_import",
		"Import “{list}” in {frame}. Welds to create: {created}, to move: {moved}, to rename: {renamed}, to give parts: {assigned}, to delete: {deleted}.",
		"以{frame}为参考导入“{list}”：新建 {created} 个焊点，移动 {moved} 个，改名 {renamed} 个，分配零件 {assigned} 个，删除 {deleted} 个。")
	textWeldsImported = msg.Define("welds_imported",
		"Imported “{list}” in {frame}. Welds created: {created}, moved: {moved}, renamed: {renamed}, given parts: {assigned}, deleted: {deleted}.",
		"已以{frame}为参考导入“{list}”：已新建 {created} 个焊点，移动 {moved} 个，改名 {renamed} 个，分配零件 {assigned} 个，删除 {deleted} 个。")
	textWeldsImportedOriented = msg.Define("welds_imported.oriented", "{import} Existing welds oriented: {count}.", "{import}已为 {count} 个现有焊点设置姿态。")
	textWeldsKeepNormals      = msg.Define("welds_keep_normals",
		"{turns} These welds keep their orientation, unless you import with the list's normals taken over.",
		"{turns}这些焊点保持原有姿态；如需更新，请在导入时选择采用清单中的法向。")
	textWeldsTakeNormals = msg.Define("welds_take_normals",
		"{turns} These welds take the list's normal, and the gun keeps its side.",
		"{turns}这些焊点改用清单中的法向，进枪一侧不变。")
	textWeldsByNormal = msg.Define("welds_by_normal",
		"Welds oriented by the list's normals ({count}): {names}. The gun's spin about a normal is that of a weld within 200 mm, or else arbitrary.",
		"以下 {count} 个焊点按清单中的法向定向：{names}。焊枪绕法向的转角取自 200 mm 内的焊点；没有相邻焊点时为任意值。")
	textWeldImportNothing = msg.Define("weld_import_nothing",
		"Nothing was changed. Welds that already match “{list}” in {frame}: {count}.",
		"未做任何更改。以{frame}为参考，已有 {count} 个焊点与“{list}”一致。")
	textWeldImportRefused        = msg.Define("list_misfit", "Nothing was imported. {misfit}", "未导入任何内容。{misfit}")
	textWeldImportRefusedPattern = msg.Define("list_misfit.pattern",
		"Nothing was imported. {misfit} If they are new welds in the same pattern, confirm that.",
		"未导入任何内容。{misfit}若它们只是排布相同的新焊点，请予以确认。")
	textWeldImportRefusedFar = msg.Define("list_misfit.far",
		"Nothing was imported. The list was taken to be in {frame}. {moves} If they really moved so far, confirm that.",
		"未导入任何内容。清单按{frame}读取。{moves}若它们确实移动了这么远，请予以确认。")
	textWeldsMovedFar = msg.Define("welds_moved_far",
		"Moved by over {distance} mm, which a revision seldom does ({count}): {names}. Check the frame, the unit, and those rows' names and numbers.",
		"以下 {count} 个焊点移动超过 {distance} mm，改版中很少如此：{names}。请核对坐标系、单位，以及这些行的名称和数值。")
	textWeldsStray = msg.Define("welds_stray",
		"New welds that are on no part and near no weld of the study ({count}): {names}. Unless their part is not loaded, the frame, the unit or their numbers are wrong.",
		"以下 {count} 个新焊点不在任何零件上，附近也没有研究中的焊点：{names}。除非其零件尚未加载，否则坐标系、单位或数值有误。")
	_ = msg.Define("welds_tilted",
		"The list's angles give these welds a normal that differs by over {angle}° ({count}): {names}. No status shows that, and an import keeps the orientation that a weld has: project them again in Process Simulate.",
		"按清单中的角度，以下 {count} 个焊点的法向相差超过 {angle}°：{names}。比对状态不反映这一差异，导入也不会改动已有的姿态，请在 Process Simulate 中重新投影。")
	textWeldsUnlocated = msg.Define("welds_unlocated",
		"These weld points have no location, so they get no orientation and join no path ({count}): {names}. An import cannot add one: drag them onto a weld operation in Process Simulate, and project them.",
		"以下 {count} 个焊点没有焊点位，因此不会获得姿态，也不会编入轨迹：{names}。导入无法为已有焊点补建焊点位，请在 Process Simulate 中把它们拖到焊接操作上并投影。")
	textWeldDeleteNeedsRoot = msg.Define("bad_arguments.weld_delete_root",
		"To delete missing welds, name the station that the list covers, so that it cannot delete the welds of another.",
		"如需删除清单中没有的焊点，请指定清单对应的工位，以免删除其他工位的焊点。")
	textWeldPathOutsideRoot = msg.Define("bad_arguments.weld_path_root",
		"The operation “{path}” is outside the scope, so the new welds would be too. Pick one inside it.",
		"操作“{path}”不在所选范围之内，新焊点也会落在其外。请选择范围之内的操作。")
	textWeldsAmbiguousStay = msg.Define("welds_ambiguous_stay",
		"Ambiguous, and left alone ({count}): {names}. A comparison says why.",
		"无法确定、保持不变的有 {count} 个：{names}。原因见比对结果。")
	textWeldsMissingStay = msg.Define("welds_missing_stay", "Not in the list, and kept ({count}): {names}.", "清单中没有、予以保留的有 {count} 个：{names}。")
	textWeldsUnoriented  = msg.Define("welds_unoriented",
		"New welds that are unoriented, having no gun orientation yet ({count}): {names}.",
		"以下 {count} 个新焊点尚无焊枪姿态：{names}。")
	textWeldsNeedOrienting = msg.Define("welds_unoriented.effect",
		"{welds} Such a weld cannot be turned, checked for collisions or timed. {advice}",
		"{welds}这类焊点无法转枪、检查干涉或测量节拍。{advice}")
	textWeldsNoLender = msg.Define("welds_unoriented.no_lender",
		"Welds with no oriented neighbour within 200 mm, and so no gun orientation yet ({count}): {names}. Project them in Process Simulate.",
		"以下 {count} 个焊点在 200 mm 内没有可借用姿态的相邻焊点，仍无焊枪姿态：{names}。请在 Process Simulate 中投影。")
	textPlanWeldImportOrients = msg.Define("plan.weld_import_orients",
		"{import} Existing welds to orient: {count}.",
		"{import}另为 {count} 个现有焊点设置姿态。")
	textWeldsOriented = msg.Define("welds_oriented",
		"Welds that were unoriented, and take the list's orientation ({count}): {names}.",
		"以下 {count} 个焊点原先没有姿态，现采用清单中的姿态：{names}。")
	textWeldsBorrowed = msg.Define("welds_borrowed",
		"Welds whose orientation is borrowed from a neighbour, and needs checking ({count}): {names}.",
		"以下 {count} 个焊点的姿态借用自相邻焊点，请核对：{names}。")
	textWeldsUnassigned = msg.Define("welds_unassigned",
		"Parts are not assigned to these welds, since not all of theirs can be identified ({count}): {names}.",
		"以下 {count} 个焊点的零件无法全部确定，因此未分配零件：{names}。")
	textWeldPartsByNumber  = msg.Define("weld_parts.by_number", "Part numbers taken for the parts whose names they start ({count}): {names}.", "以下 {count} 个零件号已对应到以其开头的零件名称：{names}。")
	textWeldPartsUnknown   = msg.Define("weld_parts.unknown", "No part has these names ({count}): {names}.", "研究中没有以下 {count} 个零件：{names}。")
	textWeldPartsTwins     = msg.Define("weld_parts.twins", "Several parts have each of these names ({count}): {names}.", "以下 {count} 个名称各对应多个零件：{names}。")
	textWeldsShortOfSheets = msg.Define("welds_unassigned.short",
		"Parts are not assigned to these welds, whose rows name fewer parts than sheets ({count}): {names}.",
		"以下 {count} 个焊点列出的零件少于板层数，因此未分配零件：{names}。")
	textWeldsMoveAsTheyAre = msg.Define("welds_move_as_they_are",
		"The longest move is {distance} mm. Locations move with their points, and keep their orientation.",
		"最大移动距离为 {distance} mm。焊点位随焊点平移，姿态不变。")
	textWeldsMayBelongElsewhere = msg.Define("welds_may_belong_elsewhere",
		"The list reaches beyond the scope, so check that the new welds belong to it.",
		"清单还包含此范围之外的焊点，请核对新焊点是否属于此范围。")
	textWeldsLandOnTop = msg.Define("welds_land.top",
		"New weld points go to the top of the weld tree, and their locations are in no path.",
		"新焊点位于制造特征树的顶层，其焊点位不在任何轨迹中。")
	textWeldsLandInGroup = msg.Define("welds_land.group",
		"New weld points go to the top of the weld tree, and their locations into the group “{path}”, in no path.",
		"新焊点位于制造特征树的顶层，其焊点位放入操作组“{path}”，不在任何轨迹中。")
	textWeldsLandInPath = msg.Define("welds_land.path",
		"New weld points go to the top of the weld tree, and their locations to the very end of “{path}”.",
		"新焊点位于制造特征树的顶层，其焊点位追加到“{path}”的最末尾。")
	textWeldsDeleted = msg.Define("welds_deleted",
		"Deleted with their locations, which cannot be reverted ({count}): {names}.",
		"以下 {count} 个焊点连同其焊点位一并删除，无法撤销：{names}。")
	textWeldsKeptUnreadable = msg.Define("welds_kept.unreadable",
		"Nothing is deleted, because rows that could not be read ({rows}) may hold the missing welds: {names}. Correct those rows, or take them out of the file.",
		"不删除任何焊点，因为未能读取的行（行号 {rows}）中可能有缺少的焊点：{names}。请更正这些行，或将其从文件中删去。")
	textWeldsKeptOtherList = msg.Define("welds_kept.other_list",
		"Nothing is deleted, because the list does not seem to be about this station. Kept ({count}): {names}. Check the station.",
		"不删除任何焊点，因为清单似乎与所选工位无关。保留 {count} 个：{names}。请检查所选工位。")
	textWeldsKeptShortList = msg.Define("welds_kept.short_list",
		"Nothing is deleted, because the list has under half of the scope's welds. Kept ({count}): {names}. Give the whole list, or a smaller scope.",
		"不删除任何焊点，因为清单只包含所选范围内不到一半的焊点。保留 {count} 个：{names}。请提供完整的清单，或缩小范围。")
	textWeldsKeptOtherSheet = msg.Define("welds_kept.other_sheet",
		"Nothing is deleted, because the sheet “{sheet}” was not read and names missing welds: {names}. Read all sheets, or take that one out of the file.",
		"不删除任何焊点，因为未读取的工作表“{sheet}”中有缺少的焊点：{names}。请读取全部工作表，或将该工作表从文件中删去。")
	textWeldsKeptOtherGroup = msg.Define("welds_kept.other_group",
		"Not deleted, because the list has under half of the welds of their station or group ({count}): {names}. Give a list that covers that group.",
		"以下 {count} 个焊点不删除，因为清单只包含其所在工位或组不到一半的焊点：{names}。如需删除，请提供涵盖该组的清单。")
	textWeldsKeptShared = msg.Define("welds_kept.shared",
		"Not deleted, because a path outside the scope has them ({count}): {names}.",
		"以下 {count} 个焊点不删除，因为范围之外的轨迹也在使用：{names}。")
	textWeldsKeptOtherJoint = msg.Define("welds_kept.other_joint",
		"Not deleted, because the list has them as another kind of joint ({count}): {names}.",
		"以下 {count} 个不删除，因为清单将其列为其他连接方式：{names}。")
)

// Auditing and mirroring.
var (
	textWeldsAudited = msg.Define("welds_audited",
		"Weld points checked: {count}. With a twin of the same name: {twin}; nearer than {min_distance} mm to another: {too_close}; in no path: {in_no_path}; in two paths, or twice in one: {in_two_paths}; with a location over {offset} mm off the point: {off_point}; unoriented: {unoriented}.",
		"已检查 {count} 个焊点：重名 {twin} 个，间距小于 {min_distance} mm {too_close} 个，未分配到轨迹 {in_no_path} 个，重复分配 {in_two_paths} 个，焊点位偏离焊点超过 {offset} mm {off_point} 个，无姿态 {unoriented} 个。")
	textWeldAuditKey = msg.Define("weld_audit_key",
		"Distances are in mm. too_close is under {min_distance} mm, and off_point over {offset} mm.",
		"距离单位为 mm。“间距过小”指小于 {min_distance} mm，“焊点位偏离焊点”指偏离超过 {offset} mm。")
	textWeldAuditTwoScopes = msg.Define("bad_arguments.weld_audit_scope", "Give either a scope or an operation, not both.", "范围和操作只能指定其中一个。")
	textWeldMinDistance    = msg.Define("bad_arguments.weld_min_distance", "min_distance cannot be negative.", "min_distance 不能为负数。")
	textPlanWeldMirror     = msg.Define("plan.weld_mirror",
		"Create mirrored copies, Y to -Y in {frame}. Welds: {welds}, paths: {paths}, vias: {vias}.",
		"在{frame}中按 Y 变为 -Y 创建镜像副本：焊点 {welds} 个，轨迹 {paths} 条，过渡点 {vias} 个。")
	textWeldMirrorCrowds = msg.Define("weld_mirror.crowds",
		"These copies land on or beside a weld that exists, as on the centre line ({count}): {names}.",
		"以下 {count} 个副本与现有焊点重合或紧邻（例如位于中心线上）：{names}。")
	textWeldMirrorVariants = msg.Define("weld_mirror.variants",
		"These welds have several locations, and only the first oriented one is copied ({count}): {names}.",
		"以下 {count} 个焊点有多个焊点位，只复制第一个有姿态的：{names}。")
	textWeldMirrorLeaves = msg.Define("weld_mirror.leaves",
		"The copies get no parts, tool frames or motion settings. Check their reach.",
		"副本不带零件、工具坐标系和运动参数。请检查其可达性。")
	textWeldMirrorNoRobot = msg.Define("weld_mirror.no_robot",
		"The new paths have no robot.",
		"新轨迹未指定机器人。")
	textWeldNotMirrorable = msg.Define("bad_arguments.weld_mirror_what",
		"“{ref}” ({type}) is neither a weld with a weld point nor a robot path. Name welds or operations.",
		"“{ref}”（{type}）既不是焊点，也不是机器人轨迹。请指定焊点或操作。")
	textWeldMirrorOtherPoint = msg.Define("bad_arguments.weld_mirror_point",
		"Nothing was mirrored: the path holds “{path}” ({type}), and only welds and vias can be created. Mirror its welds alone.",
		"未镜像任何内容：轨迹中含有“{path}”（{type}），而只能创建焊点和过渡点。请只镜像其中的焊点。")
	textWeldMirrorTwice = msg.Define("bad_arguments.weld_mirror_twice",
		"Nothing was mirrored: the weld “{name}” is in these paths twice, and a new weld can have only one location. Mirror a path that has it once.",
		"未镜像任何内容：焊点“{name}”在这些轨迹中出现了两次，而新焊点只能有一个焊点位。请镜像只包含它一次的轨迹。")
	textWeldMirrorUnnamed = msg.Define("bad_arguments.weld_mirror_rename",
		"Nothing was mirrored: rename does not fit these names ({count}): {names}. old_str must occur once, or at the end that mode names; without it new_str is added.",
		"未镜像任何内容：rename 不适用于以下 {count} 个名称：{names}。old_str 须恰好出现一次，或位于 mode 指定的一端；省略时则直接添加 new_str。")
	textWeldMirrorBadName = msg.Define("bad_arguments.weld_mirror_name",
		"Nothing was mirrored, because a new name will not do: {fault}. Change rename.",
		"未镜像任何内容：有新名称不可用：{fault}。请修改 rename。")
	textWeldMirrorTaken = msg.Define("name_taken.weld_mirror",
		"Nothing was mirrored: these new names are in use, or would be given twice ({count}): {names}. Change rename, or leave those out.",
		"未镜像任何内容：以下 {count} 个新名称已被使用或彼此重复：{names}。请修改 rename，或排除这些对象。")
)

// Lists that cannot be read without an answer.
var (
	textWeldInAgainst = msg.Define("weld_in.against",
		"In the earlier list: {cause}",
		"上一版清单：{cause}")
)
