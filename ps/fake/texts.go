package fake

import "txagent/store/msg"

// Cycle times.
var (
	textFakeCannotTime = msg.Define("fake.cannot_time", "The fake cannot time “{name}”, which has external axes or a fixed gun.", "模拟环境无法计算“{name}”的时间：它使用了外部轴或固定焊枪。")
)

// Cell files.
var (
	textCellUnreadable = msg.Define("bad_cell.unreadable",
		"The cell file cannot be read: {cause}. Check the path given with --cell.",
		"无法读取工位文件：{cause}。请检查 --cell 指定的路径。")
	textCellTooLarge = msg.Define("bad_cell.too_large",
		"A cell file holds at most {megabytes} MB, {objects} objects and {signals} signals. Split it into smaller cells.",
		"工位文件最大 {megabytes} MB，最多 {objects} 个对象、{signals} 个信号。请拆分成较小的工位。")
	textCellInvalid = msg.Define("bad_cell",
		"The cell file is not valid: {problem}. Correct it and start again.",
		"工位文件有误：{problem}。请修改后重新启动。")
	textCellObjectInvalid = msg.Define("bad_cell.object",
		"Object {number} of the cell file (id “{id}”, name “{name}”) is not valid: {problem}. Correct it and start again.",
		"工位文件中的第 {number} 个对象（id “{id}”，名称“{name}”）有误：{problem}。请修改后重新启动。")
	textCellSignalInvalid = msg.Define("bad_cell.signal",
		"Signal {number} of the cell file (name “{name}”) is not valid: {problem}. Correct it and start again.",
		"工位文件中的第 {number} 个信号（名称“{name}”）有误：{problem}。请修改后重新启动。")
	textCellSyntax = msg.Define("cell_problem.syntax",
		"line {line} is not JSON in UTF-8 ({cause})",
		"第 {line} 行不是 UTF-8 编码的 JSON（{cause}）")
	textCellUnknownField = msg.Define("cell_problem.field",
		"there is no field “{field}”",
		"不存在字段“{field}”")
	textCellWrongValue = msg.Define("cell_problem.value",
		"the value at “{field}” on line {line} is of the wrong kind, length or size",
		"第 {line} 行“{field}”处的值类型、长度或大小不对")
	textCellBadText = msg.Define("cell_problem.text",
		"“{field}” needs 1 to {length} characters",
		"“{field}”需要 1 至 {length} 个字符")
	textCellTaggedID = msg.Define("cell_problem.id",
		"an id cannot hold “@”",
		"id 中不能含有“@”")
	textCellRepeatedID = msg.Define("cell_problem.repeated",
		"object {number} has the same id",
		"id 与第 {number} 个对象重复")
	textCellUnknownChoice = msg.Define("cell_problem.choice",
		"the {field} “{value}” is unknown; use one of {choices}",
		"{field} 的值“{value}”无法识别，可用的值有 {choices}")
	textCellMisplacedField = msg.Define("cell_problem.misplaced",
		"this {type} cannot have “{field}”",
		"此 {type} 不能有“{field}”字段")
	textCellOutOfRange = msg.Define("cell_problem.range",
		"“{field}” needs finite numbers, and lengths within 1 km",
		"“{field}”必须是有限的数值，且长度不超过 1 km")
	textCellInvertedBox = msg.Define("cell_problem.box",
		"the box is inverted; give the lowest x, y, z and then the highest",
		"box 的上下限颠倒，应先写最小的 x、y、z，再写最大的")
	_ = msg.Define("cell_problem.joints",
		"“joints” needs a “model”, and angles within that model's limits",
		"使用“joints”时必须给出“model”，且各轴角度不能超出该型号的限位")
	textCellBadDuration = msg.Define("cell_problem.duration",
		"“duration” needs a number of seconds that is not negative",
		"“duration”必须是不小于 0 的秒数")
	textCellUnknownID = msg.Define("cell_problem.unknown_id",
		"“{field}” names “{id}”, which is no object's id",
		"“{field}”指向的“{id}”不是任何对象的 id")
	textCellWrongTarget = msg.Define("cell_problem.target",
		"“{field}” cannot name “{id}”, which is of the type {type}",
		"“{field}”不能指向类型为 {type} 的“{id}”")
	textCellCycle = msg.Define("cell_problem.cycle",
		"following its “parent” or “attached_to” leads round in a cycle",
		"沿“parent”或“attached_to”向上追溯时出现循环")
	textCellTooDeep = msg.Define("cell_problem.depth",
		"it is nested or attached more than {depth} levels deep",
		"嵌套或附着超过 {depth} 层")
	textCellWrongTree = msg.Define("cell_problem.tree",
		"its “tree” is not that of its parent",
		"它的“tree”与父对象所在的树不同")
	textCellSignalID = msg.Define("cell_problem.signal_id",
		"its id “{id}” is that of an object or an earlier signal; give it an “id” of its own",
		"它的 id “{id}”与某个对象或前面的信号重复，请为它单独指定“id”")
	textCellBadAddress = msg.Define("cell_problem.address",
		"the address “{address}” is not one for its direction and data type, such as {example}",
		"地址“{address}”与信号的方向和数据类型不符，正确的写法如 {example}")
	textCellRepeatedPin = msg.Define("cell_problem.pin",
		"its logic has the pin “{name}” twice",
		"逻辑块中的引脚“{name}”重复")
	textCellInSet = msg.Define("cell_problem.set",
		"in the collision set “{name}”, {problem}",
		"干涉集“{name}”中，{problem}")
	textCellCatiaTooDeep = msg.Define("cell_problem.catia_depth",
		"the product in “catia” is nested more than {depth} levels deep",
		"“catia”中的产品嵌套超过 {depth} 层")
	textCellTwoDocuments = msg.Define("cell_problem.catia",
		"“catia” has one active document: a “product” or a “part”",
		"“catia”只能有一个当前文档：“product”或“part”")
)

// The fake Process Simulate.
var (
	textFakeOtherVersion = msg.Define("protocol_mismatch.fake",
		"The running TxAgent is of another version than this fake. Start both from the same program.",
		"正在运行的 TxAgent 与此模拟端版本不同。请用同一个程序启动两者。")
	textFakeTurnedAway = msg.Define("fake_refused",
		"TxAgent answered the fake with status {status}: {cause}",
		"TxAgent 对模拟端返回了状态 {status}：{cause}")
	textFakeLacksOperation = msg.Define("fake.operation",
		"the fake cannot run C# or look into the SDK, so “{op}” needs a real Process Simulate",
		"模拟端不能运行 C#，也不能查看 SDK，“{op}”需要真实的 Process Simulate")
	textFakeNeedsTwo = msg.Define("fake.two",
		"a distance needs two objects",
		"测量距离需要两个对象")
	textFakeBadWrite = msg.Define("fake.value",
		"the object cannot take this value",
		"该对象不能接受此值")
	textFakeWeldAlone = msg.Define("fake.weld",
		"a weld point and its one location are created together",
		"焊点和它的焊点位必须一起创建")
	textFakeWrongType = msg.Define("fake.type",
		"“{name}” is of the type {type}, not {wanted}",
		"“{name}”的类型是 {type}，不是 {wanted}")
	textFakeNoJoints = msg.Define("fake.joints",
		"the robot “{name}” has no joints, since the cell file gives it no model",
		"工位文件没有给出机器人“{name}”的型号，因此它没有关节")
	textFakeBadArgument = msg.Define("fake.argument",
		"the job's “{field}” is not valid",
		"任务中的“{field}”无效")
	textFakeNoCatia = msg.Define("fake.catia",
		"CATIA is not running",
		"CATIA 未运行")
	textFakeOtherDocument = msg.Define("fake.document",
		"the active document in CATIA is not {wanted}",
		"CATIA 的当前文档不是 {wanted}")
	textFakeWriteFault = msg.Define("fake.fault",
		"the cell file gives “{name}” the fault {fault}",
		"工位文件为“{name}”设置了故障 {fault}")
)
