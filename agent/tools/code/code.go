// Package code has the tools that run C# in Process Simulate and look into its SDK.
package code

import (
	"txagent/agent/tool"
	"txagent/memory"
	"txagent/ps"
	"txagent/store/msg"
)

// Tools returns run_csharp and the tools of reflection.
func Tools(mem *memory.Memory) []*tool.Tool {
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "list_types", Group: tool.Code,
			Title:       msg.Text{"Search the SDK's types", "搜索 SDK 类型"},
			About:       msg.Text{"Searches the .NET types of PS’s SDK by name.", "按名称搜索 PS SDK 中的 .NET 类型。"},
			Description: "Searches the names of the .NET types in PS's SDK (Tecnomatix.*).",
		}, listTypes),
		tool.Read(tool.Info{
			Name: "inspect_type", Group: tool.Code,
			Title:       msg.Text{"Inspect an SDK type", "查看 SDK 类型"},
			About:       msg.Text{"Shows the members of a .NET type.", "查看 .NET 类型各成员的签名。"},
			Description: "The real signatures of a .NET type's members, with inherited and interface members, constructors and enum values. Use it before writing C# against a type.",
		}, inspectType),
		tool.Read(tool.Info{
			Name: "inspect_object", Group: tool.Code,
			Title:       msg.Text{"Inspect an object", "查看对象属性"},
			About:       msg.Text{"Shows an object’s .NET class and property values.", "查看对象的 .NET 类、接口和属性值。"},
			Keywords:    msg.Text{"properties attributes class", "属性"},
			Description: "The .NET class, interfaces and property values of one object of the study.",
		}, inspectObject),
		tool.Change(tool.Info{
			Name: "run_csharp", Group: tool.Code,
			Title:    msg.Text{"Run C# code", "运行 C# 代码"},
			About:    msg.Text{"Runs C# inside PS. It cannot be reverted or stopped.", "在 PS 中运行 C# 代码。无法撤回，也无法中止。"},
			Keywords: msg.Text{"csharp script macro program API SDK", "脚本 宏 编程 二次开发"},
			Description: "Runs C# inside PS, on its UI thread. Use it only where no other tool does the job: it cannot be reverted or stopped, so bound every loop and start no threads. " +
				"Never guess a member; use inspect_type. Start from TxApplication.ActiveDocument. The SDK works in mm and radians, and its ids are ours up to the @. " +
				"The code is one undo step: do not start transactions. A returned collection becomes a table, with a column for each member of an anonymous type.",
		}, runner{mem}.plan),
	}
}

// realStudy refuses the fake before a name is looked up or code is checked in vain.
func realStudy(call *tool.Call) (*ps.Study, error) {
	study, err := call.Study()
	if err == nil && study.Fake {
		return nil, textCodeNeedsPS.With()
	}
	return study, err
}
