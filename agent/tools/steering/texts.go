package steering

import "txagent/store/msg"

// The tools that steer a conversation.
var (
	textNeedsChat = msg.Define("needs_conversation",
		"This tool steers a conversation, so only the model can call it.",
		"此工具用于控制对话，只能由模型调用。")
	textTooManyItems = msg.Define("bad_arguments.items",
		"“{name}” takes at most {limit} entries, each of 1 to {length} characters.",
		"“{name}”最多 {limit} 项，每项 1 到 {length} 个字符。")
	textPlanUpdated   = msg.Define("plan_updated", "The checklist has {done} of {total} done.", "任务清单：已完成 {done} 项，共 {total} 项。")
	textQuestionAsked = msg.Define("question_asked",
		"The question is shown. The user's next message answers it.",
		"问题已显示，用户的下一条消息即为回答。")
	textUnknownGroup = msg.Define("bad_arguments.group",
		"There is no tool group “{group}”. The groups are: {groups}.",
		"没有名为“{group}”的工具组。现有工具组：{groups}。")
	textGroupOpened = msg.Define("group_opened", "These tools are now available: {tools}.", "现在可以使用这些工具：{tools}。")
)
