package code

import "txagent/store/msg"

// run_csharp, before it runs.
var (
	textCodeNeedsPS = msg.Define("unsupported.code",
		"This needs a real Process Simulate with the TxAgent plugin: the demo cannot run C# or look into the SDK. Use the other tools.",
		"此功能需要装有 TxAgent 插件的真实 Process Simulate：演示工位不能运行 C#，也不能查看 SDK。请改用其他工具。")
	textCodeEmpty  = msg.Define("bad_code.empty", "The code has no statements. Give the body of a method.", "代码中没有任何语句。请提供一个方法体。")
	textCodeUnseen = msg.Define("bad_code.unseen",
		"Nothing was run: line {line} has the character {character}, which cannot be seen or changes how text is shown. Remove it, or in a string write {escape}.",
		"没有执行任何操作：第 {line} 行含有字符 {character}，它不可见或会改变文字的显示方式。请删除它，或在字符串中写作 {escape}。")
	textCodeDirective = msg.Define("bad_code.directive",
		"Nothing was run: line {line} has a directive, which could hide code or change its line numbers. Remove it; only #region is allowed.",
		"没有执行任何操作：第 {line} 行含有预处理指令，它可能隐藏代码或改变行号。请删除；只允许使用 #region。")
	textCodeTransaction = msg.Define("bad_code.transaction",
		"Nothing was run: line {line} uses {member}, which could damage Undo in Process Simulate. The code already runs in one undo group, so remove all calls on transactions.",
		"没有执行任何操作：第 {line} 行使用了 {member}，可能破坏 Process Simulate 的撤销记录。代码本身已在一个撤销步骤中运行，请删除所有事务调用。")
	textCodeNotCompiled = msg.Define("compile_failed", "The code does not compile, so nothing was run.\n{errors}", "代码无法编译，没有执行任何操作。\n{errors}")
	textCodeError       = msg.Define("code.error", "Line {line}: {number}: {text}", "第 {line} 行：{number}：{text}")
	textCodeErrorAtLast = msg.Define("code.error_at_end",
		"At the end, where a semicolon or a brace may be missing or extra: {number}: {text}",
		"代码末尾（可能缺少或多出分号、花括号）：{number}：{text}")
	textCodeErrorApart  = msg.Define("code.error_apart", "{number}: {text}", "{number}：{text}")
	textCodeMoreErrors  = msg.Define("code.more_errors", "Further errors: {count}.", "另有 {count} 个错误。")
	textCodeRealMembers = msg.Define("code.real_members", "  The nearest that {type} has:", "  {type} 中最接近的成员：")
	textCodeOwners      = msg.Define("code.owners", "  {member} is declared by: {types}", "  声明 {member} 的类型：{types}")
	textCodeRealTypes   = msg.Define("code.real_types", "  The nearest types: {types}", "  最接近的类型：{types}")
	textCodeMember      = msg.Define("code.member", "    {signature}", "    {signature}")
	textCodeCast        = msg.Define("code.cast", "    {signature} (cast to {type})", "    {signature}（需转换为 {type}）")
	textCodeNewer       = msg.Define("code.newer",
		"Line {line} looks newer than C# 5. In place of {form} write {instead}",
		"第 {line} 行似乎使用了 C# 5 之后的语法。请将 {form} 改写为 {instead}")
	textCodeBodyOnly = msg.Define("code.body_only",
		"The code must be the body of one method, with paired braces: no using directives, classes or methods. Write other namespaces in full, and helpers as Func or Action lambdas.",
		"代码必须是单个方法的方法体，且花括号成对：不能包含 using 指令、类或方法。其他命名空间请写全名，辅助函数请写成 Func 或 Action 形式的 lambda。")
	textPlanCode = msg.DefineCounted("plan.code",
		"Run 1 line of C# in Process Simulate, with all your rights and no way to stop it.",
		"Run {count} lines of C# in Process Simulate, with all your rights and no way to stop it.",
		"以您的全部权限在 Process Simulate 中运行 {count} 行 C# 代码，开始后无法中止。")
)

// run_csharp, after it ran.
var (
	textCodeRan      = msg.Define("code.ran", "The code ran and returned nothing.", "代码已运行，没有返回值。")
	textCodeReturned = msg.Define("code.returned", "The code ran and returned: {value}", "代码已运行，返回：{value}")
	textCodeValueCut = msg.Define("code.value_cut", "The value was cut at {limit} characters.", "返回值已截断至 {limit} 个字符。")
	textCodeRows     = msg.DefineCounted("code.rows", "The code ran and returned 1 item.", "The code ran and returned {count} items.", "代码已运行，返回 {count} 项。")
	textCodeRowsCut  = msg.Define("code.rows_cut",
		"The code ran and returned more than {count} items. The rest were not read, so a lazy query did not run to its end.",
		"代码已运行，返回超过 {count} 项。其余未读取，因此延迟查询没有执行完。")
	textCodeLog      = msg.Define("code.log", "Log:\n{log}", "日志：\n{log}")
	textCodeLogCut   = msg.Define("code.log_cut", "Log, without {count} characters of its middle:\n{log}", "日志（中间省略 {count} 个字符）：\n{log}")
	textCodeFailed   = msg.Define("code_failed", "{report}", "{report}")
	textCodeThrew    = msg.Define("code.threw", "The code failed: {cause}", "代码运行失败：{cause}")
	textCodeThrewAt  = msg.Define("code.threw_at", "The code failed at line {line}: {cause}", "代码在第 {line} 行运行失败：{cause}")
	textCodeThrownBy = msg.Define("code.thrown_by", "It was thrown in {call}.", "异常由 {call} 抛出。")
	textCodeStays    = msg.Define("code.stays",
		"What ran before that stays. If it edited the study, one Undo (Ctrl+Z) in Process Simulate takes that back. Look at the study before running it again.",
		"此前已执行的部分仍然保留。若它修改了研究，可在 Process Simulate 中撤销一次（Ctrl+Z）来恢复。再次运行之前请先检查研究。")
	textCodeStudyGone = msg.Define("code.study_gone",
		"Undo cannot take back what ran, and earlier ids are stale. Look at the study that is open now before going on.",
		"已执行的部分无法撤销，之前的对象编号也已失效。请先检查当前打开的研究再继续。")
)

// Reflection.
var (
	textClassesFound = msg.Define("classes", "Types of the SDK that match “{keyword}”: {count}.", "SDK 中与“{keyword}”匹配的类型共 {count} 个。")
	textClassesNear  = msg.Define("classes.nearest", "The nearest types: {types}.", "最接近的类型：{types}。")
	textClassUnknown = msg.Define("not_found.class",
		"There is no type “{name}”. The nearest: {types}. Search with list_types.",
		"不存在类型“{name}”。最接近的有：{types}。可用 list_types 搜索。")
	textClassAmbiguous = msg.Define("ambiguous.class", "“{name}” could be any of {count} types. Name one of: {types}.", "“{name}”可能指 {count} 个类型。请指定其中之一：{types}。")
	textClassDescribed = msg.Define("class", "{kind} {name}, in {namespace}. Members: {count}.", "{kind} {name}，位于 {namespace}，共 {count} 个成员。")
	textClassBase      = msg.Define("class.base", "Base class: {base}.", "基类：{base}。")
	textClassFaces     = msg.Define("class.interfaces", "Interfaces: {interfaces}.", "接口：{interfaces}。")
	textClassCasts     = msg.Define("class.casts",
		"A member with cast_to is reached only by a cast to that interface.",
		"带有 cast_to 的成员必须先转换为该接口才能访问。")
	textObjectInspected = msg.Define("object_inspected",
		"“{path}” (id {id}) is a {class}. Properties: {count}. Values are the SDK's own: mm and radians.",
		"“{path}”（编号 {id}）的类是 {class}，共 {count} 个属性。数值为 SDK 原始值，单位为 mm 和弧度。")
	textObjectUnread = msg.Define("object_inspected.unread", "Properties that could not be read: {count}; see the column error.", "有 {count} 个属性无法读取，见 error 列。")
	textObjectCut    = msg.Define("object_inspected.cut", "Only the first {count} of its {total} properties were read.", "共 {total} 个属性，仅读取了前 {count} 个。")
	textObjectOthers = msg.Define("object_inspected.others", "Not inspected; name one by its id: {objects}.", "以下对象未查看，可用编号指定：{objects}。")
)

// What the tools of memory answer.
var (
	textGotchaKnown    = msg.Define("memory.gotcha_known", "Remembered correction for {signature}: “{correction}”", "记忆中 {signature} 的正确写法：“{correction}”")
	textGotchaUnsolved = msg.Define("memory.gotcha_unsolved", "No correction is known for {signatures}. Once the code works, record it with add_gotcha_correction.", "{signatures} 还没有已知的正确写法。代码运行成功后，请用 add_gotcha_correction 记录。")
	textRunNotLearned  = msg.Define("memory.not_learned", "This run was not added to memory: {cause}", "本次运行未能写入记忆：{cause}")
)
