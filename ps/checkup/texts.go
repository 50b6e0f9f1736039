package checkup

import "txagent/store/msg"

// txagent doctor.
var (
	textCheckupNotFoundAgain = msg.Define("checkup.not_found_again",
		"An object of the trees was not found again by its id or name.",
		"对象树中的某个对象无法再按编号或名称找到。")
	textCheckupSolverDisagrees = msg.Define("checkup.solver_disagrees",
		"The solver does not find the joints that the robot stands at.",
		"逆解求不出机器人当前的关节值。")
	textCheckupNotCompiled = msg.Define("checkup.not_compiled",
		"The simplest code does not compile: {cause}",
		"最简单的代码也无法编译：{cause}")
	textCheckupTypeNotFound = msg.Define("checkup.type_not_found",
		"A type that every SDK has was not found.",
		"未找到各版本 SDK 都应包含的类型。")
)
