package logic

import "txagent/store/msg"

// Why a definition will not do. These are clauses of other texts.
var (
	textPinKindUnreadable = msg.Define("signal_fault.pin_kind", "“{word}” is neither entry nor exit", "“{word}”既不是 entry 也不是 exit")
	textSignalTypeUnread  = msg.Define("signal_fault.type_unread", "PS does not tell the signal's data type", "PS 未能给出该信号的数据类型")
)

// Signals and modules.
var (
	TextLogicNotCreated = msg.Define("bad_arguments.logic_creation", "“{name}” cannot be created: {cause}. Correct that, and try again.", "无法创建“{name}”：{cause}。请更正后重试。")
	TextSignalNameTaken = msg.Define("name_taken.signal", "There is a signal “{name}” already ({signal}). Use it, or choose another name.", "已存在信号“{name}”（{signal}）。请直接使用它，或换一个名称。")
	TextModuleNameTaken = msg.Define("name_taken.module", "There is a module “{name}” already. Choose another name.", "已存在模块“{name}”。请换一个名称。")
	TextAddressTaken    = msg.Define("address_taken",
		"“{name}” cannot be at {address}: that overlaps “{holder}” at {held}. Choose a free address; list_cee_signals shows those in use.",
		"“{name}”不能使用 {address}：与信号“{holder}”的 {held} 重叠。请换一个空闲地址；list_cee_signals 可列出已用地址。")
	TextSignalNotFound = msg.Define("not_found.signal",
		"No signal has the id or exact name “{ref}”. The nearest are: {nearest}. Use one if it is what was meant, or create the signal first.",
		"找不到 id 或名称为“{ref}”的信号。最接近的有：{nearest}。若其中有所指的信号请改用它，否则请先创建信号。")
	textNoSignalsYet      = msg.Define("not_found.no_signals", "The study has no signals, so no “{ref}”. Create or import it first.", "研究中还没有任何信号，找不到“{ref}”。请先创建或导入。")
	textOverlapNotChecked = msg.Define("overlap_not_checked",
		"Overlap was not checked against the signals whose address could not be read ({count}): {signals}.",
		"以下 {count} 个信号的地址无法解析，未检查是否与其重叠：{signals}。")
	textSignalsListed = msg.DefineCounted("signals_listed",
		"1 signal (external: {external}, internal: {internal}).",
		"{count} signals (external: {external}, internal: {internal}).",
		"共 {count} 个信号（外部 {external} 个，内部 {internal} 个）。")
	textSignalsFiltered = msg.Define("signals_listed.filter", "Only names with “{filter}” are listed; the study has {total} in all.", "仅列出名称包含“{filter}”的信号；研究中共有 {total} 个。")
	textModulesListed   = msg.DefineCounted("modules_listed", "1 module.", "{count} modules.", "共 {count} 个模块。")
	textPlanSignal      = msg.Define("plan.signal", "Create the signal “{name}” ({signal}).", "创建信号“{name}”（{signal}）。")
	textPlanModule      = msg.Define("plan.module", "Create the module “{name}”.", "创建模块“{name}”。")
)

// The logic of resources.
var (
	TextNotALogicResource = msg.Define("bad_arguments.not_logic_resource",
		"“{ref}” ({type}) is not a resource. Name a device, robot, gun, gripper, tool or conveyor.",
		"“{ref}”（{type}）不是资源。请指定设备、机器人、焊枪、抓手、工具或输送机。")
	TextNoResourceSelected       = msg.Define("bad_arguments.no_resource", "No resource is named or selected. Give resource_name.", "未指定也未选中资源。请提供 resource_name。")
	TextSeveralResourcesSelected = msg.Define("bad_arguments.several_resources", "Several resources are selected: {paths}. Give resource_name.", "选中了多个资源：{paths}。请提供 resource_name。")
	textHasBlock                 = msg.Define("logic_state.block",
		"“{path}” has a logic block (entries: {entries}, exits: {exits}, unconnected: {unconnected}).",
		"“{path}”已有逻辑块（入口 {entries} 个，出口 {exits} 个，其中 {unconnected} 个未连接）。")
	textCanTakeBlock    = msg.Define("logic_state.no_block", "“{path}” has no logic block, and can take one.", "“{path}”没有逻辑块，可以添加。")
	textCannotTakeBlock = msg.Define("logic_state.block_barred", "“{path}” has no logic block, and PS does not let it take one.", "“{path}”没有逻辑块，且 PS 不允许添加。")
	textHasSCL          = msg.Define("logic_state.scl", "“{path}” has an SCL container.", "“{path}”已有 SCL 容器。")
	textCanTakeSCL      = msg.Define("logic_state.no_scl", "“{path}” has no SCL container, and can take one.", "“{path}”没有 SCL 容器，可以创建。")
	textCannotTakeSCL   = msg.Define("logic_state.scl_barred", "“{path}” has no SCL container, and PS does not let it take one.", "“{path}”没有 SCL 容器，且 PS 不允许创建。")
	textLogicAsWanted   = msg.Define("logic_as_wanted", "Nothing to change: {state}", "无需更改：{state}")
	TextLogicRefused    = msg.Define("logic_refused",
		"{state} It must be equipment that is not locked, and may have to be opened for modelling (Set Modeling Scope).",
		"{state}该对象须是未锁定的设备，并可能需要先进入建模状态（设置建模范围）。")
	TextNoBlock       = msg.Define("no_logic", "“{path}” has no logic block. Give it one with add_logic_to_resource or copy_logic.", "“{path}”没有逻辑块。请先用 add_logic_to_resource 或 copy_logic 添加。")
	TextNoBlockToCopy = msg.Define("no_logic.source", "“{path}” has no logic block to copy. Name a source that has one.", "“{path}”没有可复制的逻辑块。请指定带有逻辑块的源资源。")
	TextCopyOverLogic = msg.Define("has_logic",
		"“{target}” has logic already, which a copy from “{source}” would destroy. Choose another target, or delete its logic in PS first.",
		"“{target}”已有逻辑，从“{source}”复制会将其覆盖。请换一个目标，或先在 PS 中删除其逻辑。")
	textPinTypesUnread  = msg.Define("pin_types_unread", "PS does not tell the data type of these pins, so it is not checked: {pins}.", "PS 未能给出以下引脚的数据类型，因此未检查类型：{pins}。")
	textCheckCopiedPins = msg.Define("check_copied_pins", "Check the copy's connections afterwards, with list_lb_elements.", "复制后请用 list_lb_elements 核对副本的信号连接。")
	textPlanBlock       = msg.Define("plan.logic_block", "Add an empty logic block to “{path}”.", "为“{path}”添加空逻辑块。")
	textPlanSCL         = msg.Define("plan.scl_container", "Add an empty SCL container to “{path}”.", "为“{path}”创建空 SCL 容器。")
	textPlanCopyLogic   = msg.Define("plan.copy_logic",
		"Copy the logic block of “{source}” (entries: {entries}, exits: {exits}) to “{target}”.",
		"将“{source}”的逻辑块（入口 {entries} 个，出口 {exits} 个）复制到“{target}”。")
	textPlanSensor      = msg.Define("plan.sensor", "Create the light sensor “{name}” in “{path}”, at its origin.", "在“{path}”下、其原点处创建光电传感器“{name}”。")
	textPlanLooseSensor = msg.Define("plan.sensor_at_top",
		"Create the light sensor “{name}” at the world's origin and the top of the tree, since no resource is named or selected.",
		"未指定也未选中资源，因此在对象树顶层、世界原点处创建光电传感器“{name}”。")
)

// Connections.
var (
	TextConnectArguments = msg.Define("bad_arguments.connect",
		"Give signal_name and pin_type for one connection, or else only table (and columns) for many.",
		"连接单个信号时请提供 signal_name 和 pin_type；批量连接时只提供 table（及 columns）。")
	TextConnectDirection = msg.Define("bad_connection.direction",
		"“{signal}” ({direction}) cannot go on an {kind} of “{path}”. Direction is the PLC's: an output feeds an entry, and an exit drives an input. Choose another signal or pin_type.",
		"“{signal}”（{direction}）不能接到“{path}”的 {kind}。方向以 PLC 为准：输出信号接入口（entry），出口（exit）驱动输入信号。请换一个信号或 pin_type。")
	TextConnectType = msg.Define("bad_connection.type",
		"“{signal}” is {type}, but “{pin}” is {pin_type}. Choose a signal and a pin of the same data type.",
		"“{signal}”的类型为 {type}，而“{pin}”为 {pin_type}。请选用数据类型相同的信号和引脚。")
	TextPinOccupied = msg.Define("bad_connection.occupied",
		"“{pin}” has “{other}” already, and only a BOOL entry takes several signals. Choose another pin for “{signal}”, or disconnect that one in PS.",
		"“{pin}”已连接“{other}”，而只有 BOOL 入口可以连接多个信号。请为“{signal}”换一个引脚，或先在 PS 中断开原连接。")
	TextInputDriven = msg.Define("bad_connection.driven",
		"“{signal}” is driven by “{driver}” already, and an input has only one exit. Choose another signal for “{pin}”, or disconnect that one in PS.",
		"“{signal}”已由“{driver}”驱动，而一个输入信号只能由一个出口驱动。请为“{pin}”换一个信号，或先在 PS 中断开原连接。")
	TextPinOfOtherKind = msg.Define("bad_connection.kind",
		"“{pin}” has that name, and is not an {kind}. Check pin_type and the signal, or choose another pin_name.",
		"该名称属于“{pin}”，它不是 {kind}。请检查 pin_type 和信号，或换一个 pin_name。")
	textPinTwins           = msg.Define("bad_connection.twins", "There are {count} pins “{pin}”. Give them different names in PS first.", "有 {count} 个同名引脚“{pin}”。请先在 PS 中改为不同的名称。")
	textRowUnreadable      = msg.Define("bad_connection.row", "{cause}.", "{cause}。")
	textRowRefused         = msg.Define("bad_connection.one", "Row {row}: {cause}", "第 {row} 行：{cause}")
	textRowsRefused        = msg.Define("bad_connection.more", "{first}\n{more}", "{first}\n{more}")
	TextConnectionsRefused = msg.DefineCounted("bad_connection.table",
		"Nothing was connected, because of 1 row. Correct it, or leave it out with query_table.\n{causes}",
		"Nothing was connected, because of {count} rows: {rows}. Correct them, or leave them out with query_table. The first:\n{causes}",
		"未连接任何信号，因为有 {count} 行存在问题：{rows}。请更正，或用 query_table 排除这些行。其中：\n{causes}")
	textPlanConnection   = msg.Define("plan.connection", "Connect “{signal}” to “{pin}”.", "将“{signal}”连接到“{pin}”。")
	textPlanConnections  = msg.Define("plan.connections", "Connect signals (new connections: {count}, pins: {pins}, there already: {present}).", "在 {pins} 个引脚上建立 {count} 个连接（另有 {present} 个已存在）。")
	textNothingToConnect = msg.DefineCounted("nothing_to_connect",
		"Nothing to change: the signal is connected already.",
		"Nothing to change: {count} connections were asked for, and none is missing.",
		"无需更改：所需的 {count} 个连接均已存在。")
	textPinsCreated = msg.DefineCounted("pins_created",
		"The pin “{pins}” does not exist, and is created with the signal's type. No logic uses it yet.",
		"{count} pins do not exist, and are created with their signals' types: {pins}. No logic uses them yet.",
		"以下 {count} 个引脚不存在，将按信号的类型新建：{pins}。新引脚尚未被任何逻辑使用。")
	textPinMayBeTypo = msg.Define("pins_created.near", "If “{pin}” is a typo, the nearest pins are: {nearest}.", "若“{pin}”是笔误，最接近的现有引脚有：{nearest}。")
)

// Signal lists.
var (
	textPlanImportSignals = msg.DefineCounted("plan.import_signals",
		"Create 1 signal (rows in the list: {rows}, in the study already: {same}, differing or left out: {others}).",
		"Create {count} signals (rows in the list: {rows}, in the study already: {same}, differing or left out: {others}).",
		"创建 {count} 个信号（信号表共 {rows} 行，已存在且一致 {same} 行，不一致或未导入 {others} 行）。")
	textNoSignalsToImport = msg.Define("no_signals_to_import",
		"No signal was created (rows in the list: {rows}, in the study already: {same}, differing or left out: {others}).",
		"未创建任何信号（信号表共 {rows} 行，已存在且一致 {same} 行，不一致或未导入 {others} 行）。")
	textAuditListsRows = msg.Define("audit_lists_rows",
		"Existing signals are not changed. audit_signals with the table {table} lists every one of these rows.",
		"现有信号不会被修改。用表 {table} 运行 audit_signals 可列出上述全部行。")
	textDataTypesAssumed = msg.Define("data_types_assumed",
		"Signals without a data type in the list get that of their address's width, or else BOOL ({count}): {signals}.",
		"以下 {count} 个信号在表中没有数据类型，按地址宽度取值，无地址则为 BOOL：{signals}。")
	textDataTypesReplaced = msg.Define("data_types_replaced",
		"PS has no unsigned or time types, so these are taken as its type of the same width ({count}): {signals}.",
		"PS 没有无符号类型和时间类型，以下 {count} 个信号按相同宽度的 PS 类型处理：{signals}。")
	textSignalsImported = msg.DefineCounted("signals_imported",
		"Created 1 signal (rows in the list: {rows}, in the study already: {same}, differing or left out: {others}).",
		"Created {count} signals (rows in the list: {rows}, in the study already: {same}, differing or left out: {others}).",
		"已创建 {count} 个信号（信号表共 {rows} 行，已存在且一致 {same} 行，不一致或未导入 {others} 行）。")
	textFirstUnreadableRow = msg.Define("first_unreadable_signal", "In row {row}, {cause}.", "第 {row} 行：{cause}。")
)

// Audits.
var (
	textSignalsAudited = msg.Define("signals_audited",
		"Signals: {signals}, pins: {pins}. Problems found: {problems}. Not checked: {unchecked}.",
		"共 {signals} 个信号、{pins} 个引脚：发现 {problems} 处问题，另有 {unchecked} 项未能检查。")
	textNoSignalsToAudit   = msg.Define("signals_audited.none", "There are no signals or pins to check.", "没有可检查的信号或引脚。")
	textSignalListCompared = msg.Define("signals_audited.list",
		"Rows in the list: {rows}, the same in the study: {same}, not compared: {uncompared}. Differences, both ways: {differences}.",
		"信号表共 {rows} 行，与研究一致 {same} 行，未比较 {uncompared} 行；双向共有 {differences} 处差异。")
	TextPinsAuditedInside = msg.Define("signals_audited.inside",
		"Pins were checked inside {paths}. Signals that are wired only to resources outside were left out.",
		"引脚的检查范围为 {paths} 之内；仅连接到此范围之外资源的信号未检查。")
	TextSCLNotAudited       = msg.Define("signals_audited.scl", "SCL containers cannot be read, and were not checked: {paths}.", "SCL 容器的内容无法读取，未作检查：{paths}。")
	textFoundOverlap        = msg.Define("signal_finding.overlap", "Signals whose address overlaps another's ({count}): {items}.", "地址重叠的信号（{count} 个）：{items}。")
	textFoundSignalTwins    = msg.Define("signal_finding.twin", "Signals that share a name ({count}): {items}.", "重名的信号（{count} 个）：{items}。")
	textFoundWrongDirection = msg.Define("signal_finding.direction",
		"Connections in the wrong direction; an entry takes PLC outputs, and an exit an input ({count}): {items}.",
		"方向错误的连接，入口应接 PLC 输出，出口应接 PLC 输入（{count} 处）：{items}。")
	textFoundWrongType      = msg.Define("signal_finding.type", "Signals on a pin of another data type ({count}): {items}.", "与引脚数据类型不符的连接（{count} 处）：{items}。")
	textFoundSeveralSignals = msg.Define("signal_finding.several_signals", "Pins with several signals, though not BOOL entries ({count}): {items}.", "不是 BOOL 入口却连接了多个信号的引脚（{count} 个）：{items}。")
	textFoundSeveralDrivers = msg.Define("signal_finding.several_drivers", "Exits that drive the same signal as another ({count}): {items}.", "与其他出口驱动同一信号的出口（{count} 个）：{items}。")
	textFoundUnconnected    = msg.Define("signal_finding.unconnected", "Unconnected pins ({count}): {items}.", "未连接的引脚（{count} 个）：{items}。")
	TextFoundUncheckedLogic = msg.Define("signal_finding.not_checked",
		"Not checked, because the address, direction or type in PS could not be read ({count}): {items}.",
		"因无法读取 PS 中的地址、方向或类型而未检查（{count} 项）：{items}。")
	textFoundSignalDiffers     = msg.Define("signal_finding.differs", "Signals that the list defines otherwise, as in brackets ({count}): {items}.", "与信号表定义不一致的信号，括号内为表中的定义（{count} 个）：{items}。")
	textFoundCommentDiffers    = msg.Define("signal_finding.comment", "Signals that differ only in their comment ({count}): {items}.", "仅注释不同的信号（{count} 个）：{items}。")
	textFoundSignalOnlyInList  = msg.Define("signal_finding.only_in_list", "Only in the list ({count}): {items}.", "仅在信号表中（{count} 个）：{items}。")
	textFoundSignalOnlyInStudy = msg.Define("signal_finding.only_in_study", "Only in the study ({count}): {items}.", "仅在研究中（{count} 个）：{items}。")
	textFoundAddressTaken      = msg.Define("signal_finding.address_taken",
		"Only in the list, and cannot be created, since the address overlaps that of another signal or row ({count}): {items}.",
		"仅在信号表中，但地址与其他信号或其他行重叠，无法创建（{count} 个）：{items}。")
	textFoundRowOfTwins         = msg.Define("signal_finding.ambiguous", "Rows left out because several signals in the study have the name ({count}): {items}.", "研究中有多个同名信号，已跳过（{count} 行）：{items}。")
	textFoundRowRepeated        = msg.Define("signal_finding.repeated", "Rows left out because the list repeats the name with another definition ({count}): {items}.", "名称在表中重复且定义不同，已跳过（{count} 行）：{items}。")
	textFoundRowDuplicate       = msg.Define("signal_finding.duplicate", "Rows that exactly repeat an earlier one, which counts for them ({count}): {items}.", "与前面的行完全重复，只计一次（{count} 行）：{items}。")
	textFoundRowUnreadable      = msg.Define("signal_finding.unreadable", "Rows left out because they could not be read ({count}): {items}.", "无法读取，已跳过（{count} 行）：{items}。")
	textFoundRowNameless        = msg.Define("signal_finding.no_name", "Rows left out because they name no signal ({count}): {items}.", "没有信号名称，已跳过（{count} 行）：{items}。")
	textFoundRowWithoutResource = msg.Define("signal_finding.no_resource", "Rows left out because they name no resource ({count}): {items}.", "没有资源名称，已跳过（{count} 行）：{items}。")
	textFoundRowUnsupported     = msg.Define("signal_finding.unsupported",
		"Rows left out because PS has no such signals, as with markers, timers, blocks and other data types ({count}): {items}.",
		"PS 没有对应的信号（位存储器、定时器、程序块或不支持的数据类型），已跳过（{count} 行）：{items}。")
	textFoundRowPlaceholder = msg.Define("signal_finding.placeholder",
		"Rows left out because <Robot> must first be replaced by a robot's name ({count}): {items}.",
		"名称中的 <Robot> 须先替换为机器人名称，已跳过（{count} 行）：{items}。")
)
