package lessons

import "txagent/store/msg"

// Conversations and turns.
var (
	TextLessonsUnreadable = msg.Define("lessons_failed.unreadable",
		"the model's answer could not be read.",
		"无法解析模型的回答。")
)
