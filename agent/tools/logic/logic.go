// Package logic has the tools for PLC signals and the logic of resources. Direction is
// always the PLC's: an output feeds an entry, and an exit drives an input.
package logic

import (
	"txagent/agent/tool"
	"txagent/store/msg"
)

// Tools returns the logic tools.
func Tools() []*tool.Tool {
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "get_resource_logic_status", Group: tool.Logic,
			Title:       msg.Text{"Logic status", "逻辑状态"},
			About:       msg.Text{"Shows whether a resource has a logic block or an SCL container.", "查看资源是否已有或可添加逻辑块、SCL 容器。"},
			Keywords:    msg.Text{"smart component behaviour", "智能组件"},
			Description: "Says whether a resource has a logic block or an SCL container, or can take one.",
		}, logicStatus),
		tool.Read(tool.Info{
			Name: "list_lb_elements", Group: tool.Logic,
			Title:       msg.Text{"List a logic block", "列出逻辑块元素"},
			About:       msg.Text{"Lists a logic block’s entries, exits, actions, parameters and constants.", "列出逻辑块的入口、出口、动作、参数和常量。"},
			Keywords:    msg.Text{"pins inputs outputs connected", "引脚 输入 输出"},
			Description: "Lists a logic block's entries and exits with their signals, and its actions, parameters and constants.",
		}, listElements),
		tool.Read(tool.Info{
			Name: "list_cee_modules", Group: tool.Logic,
			Title:       msg.Text{"List modules", "列出模块"},
			About:       msg.Text{"Lists the modules of the built-in PLC (CEE).", "列出内置 PLC（CEE）的模块。"},
			Description: "Lists the modules of the built-in PLC (CEE).",
		}, listModules),
		tool.Read(tool.Info{
			Name: "list_cee_signals", Group: tool.Logic,
			Title:       msg.Text{"List signals", "列出信号"},
			About:       msg.Text{"Lists the PLC signals with their addresses.", "列出 PLC 信号及其地址。"},
			Keywords:    msg.Text{"tags addresses inputs outputs IO", "变量 地址 输入 输出"},
			Description: "Lists PLC signals. One without an address is internal.",
		}, listSignals),
		tool.Change(tool.Info{
			Name: "create_cee_signal", Group: tool.Logic,
			Title:       msg.Text{"Create a signal", "创建信号"},
			About:       msg.Text{"Creates a PLC signal with a free name and address.", "创建 PLC 信号，名称和地址不得与现有信号冲突。"},
			Keywords:    msg.Text{"new add tag address input output", "新建 添加 变量 地址 输入 输出"},
			Description: "Creates a PLC signal. Refuses a taken name and a taken or overlapping address.",
		}, createSignal),
		tool.Change(tool.Info{
			Name: "add_logic_to_resource", Group: tool.Logic,
			Title:       msg.Text{"Add a logic block", "添加逻辑块"},
			About:       msg.Text{"Gives a resource an empty logic block.", "为资源添加空的逻辑块。"},
			Keywords:    msg.Text{"new create smart component", "新建 智能组件"},
			Description: "Gives a resource an empty logic block.",
		}, addBlock),
		tool.Change(tool.Info{
			Name: "create_scl_container", Group: tool.Logic,
			Title:       msg.Text{"Add an SCL container", "创建 SCL 容器"},
			About:       msg.Text{"Gives a resource an empty SCL container.", "为资源添加空的 SCL 容器。"},
			Keywords:    msg.Text{"new structured text", "新建 添加"},
			Description: "Gives a resource an empty SCL container.",
		}, addContainer),
		tool.Change(tool.Info{
			Name: "create_cee_module", Group: tool.Logic,
			Title:       msg.Text{"Create a module", "创建模块"},
			About:       msg.Text{"Creates an empty module in the built-in PLC (CEE).", "在内置 PLC（CEE）中创建空模块。"},
			Keywords:    msg.Text{"new add", "新建 添加"},
			Description: "Creates an empty module in the built-in PLC (CEE).",
		}, createModule),
		tool.Change(tool.Info{
			Name: "create_lb_sensor", Group: tool.Logic,
			Title:       msg.Text{"Create a light sensor", "创建光电传感器"},
			About:       msg.Text{"Creates a light sensor at a resource’s origin.", "在资源原点处创建光电传感器。"},
			Keywords:    msg.Text{"new add photoelectric proximity detect part present", "新建 添加 检测 感应 光电开关"},
			Description: "Creates a light sensor at a resource's origin.",
		}, createSensor),
		tool.Change(tool.Info{
			Name: "connect_signal_to_lb", Group: tool.Logic,
			Title:    msg.Text{"Connect signals", "连接信号"},
			About:    msg.Text{"Connects a signal, or a table of them, to a logic block. Cannot be reverted.", "把一个信号或整张信号表连接到逻辑块。无法撤回。"},
			Keywords: msg.Text{"wire link hook map pin", "接线 接到 连到 关联 绑定 引脚"},
			Description: "Connects a signal, or a table of them, to a logic block, and creates a missing pin. " +
				"A PLC output feeds an entry; an exit drives a PLC input. Cannot be reverted.",
		}, connect),
		tool.Change(tool.Info{
			Name: "copy_logic", Group: tool.Logic,
			Title:       msg.Text{"Copy logic", "复制逻辑"},
			About:       msg.Text{"Copies a logic block to a resource that has none. Cannot be reverted.", "把逻辑块复制到没有逻辑的资源。无法撤回。"},
			Keywords:    msg.Text{"same duplicate clone", "拷贝 相同 一样"},
			Description: "Copies a logic block to a resource that has no logic. Cannot be reverted.",
		}, copyLogic),
		tool.Change(tool.Info{
			Name: "import_signals", Group: tool.Logic,
			Title:       msg.Text{"Import signals", "导入信号"},
			About:       msg.Text{"Creates the signals that a list (TIA Portal, STEP 7, PS) has and the study lacks.", "按信号表（博途、STEP 7、PS）创建研究中缺少的信号。"},
			Keywords:    msg.Text{"tag table symbols TIA IO", "变量表 符号表 信号表 博途"},
			Description: "Creates the signals that a list (TIA Portal, STEP 7, PS) has and the study lacks. Changes no existing signal.",
		}, importSignals),
		tool.Read(tool.Info{
			Name: "audit_signals", Group: tool.Logic,
			Title:       msg.Text{"Audit signals", "检查信号"},
			About:       msg.Text{"Finds overlapping addresses, twins, unconnected pins, and differences from a list.", "检查地址重叠、重名、引脚未连接，以及与信号表的差异。"},
			Keywords:    msg.Text{"check compare conflict duplicate unconnected unwired missing", "核对 比对 冲突 重复 未连接"},
			Description: "Finds overlapping addresses, twins, unconnected pins and wrong connections. With a signal list, also every difference from it.",
		}, auditSignals),
	}
}
