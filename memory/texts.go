package memory

import "txagent/store/msg"

// What memory refuses.
var (
	textMemoryTooLong = msg.Define("too_long.memory",
		"The {field} has {count} characters, and memory takes at most {limit}. Nothing was saved or cut; shorten it or split it.",
		"{field} 有 {count} 个字符，记忆最多接受 {limit} 个。未保存也未截断，请缩短或拆分。")
	textMemoryEmpty = msg.Define("bad_memory.empty",
		"The {field} is empty. Give it some text.",
		"{field} 为空，请填写内容。")
	textMemoryBadChoice = msg.Define("bad_memory.choice",
		"The {field} must be one of: {choices}.",
		"{field} 必须是以下之一：{choices}。")
	textMemoryNoField = msg.Define("bad_memory.field",
		"An entry of this kind has no {field}. Leave it out.",
		"此类记忆没有 {field} 字段，请去掉该字段。")
	textMemoryFull = msg.Define("memory_full",
		"Memory holds at most {limit} entries of a kind, so nothing was saved. Delete some that you no longer need.",
		"每类记忆最多 {limit} 条，本次未保存。请删除不再需要的条目。")
	TextMemoryNoEntry = msg.Define("no_memory",
		"Memory has no entry {id}. It may have been deleted; load the list again.",
		"记忆中没有条目 {id}，可能已被删除。请刷新列表。")
	TextMemoryNoFact = msg.Define("not_found.fact",
		"There is no fact {fact} to replace, so nothing was saved. Take its id from list_facts.",
		"要替换的事实 {fact} 不存在，本次未保存。请用 list_facts 查看编号。")
	textMemoryOtherStudy = msg.Define("bad_memory.study",
		"Fact {id} is about another study, {study}. Add the new fact without replacing it.",
		"事实 {id} 属于另一个研究 {study}。请直接添加新事实，不要替换它。")
	textMemoryNeedsStudy = msg.Define("bad_memory.no_study",
		"A scene_constant belongs to a study, and none is open. Open the study in Process Simulate, or choose another category.",
		"scene_constant 必须属于某个研究，但当前没有打开的研究。请在 Process Simulate 中打开研究，或改用其他类别。")
	textMemoryTaken = msg.Define("bad_memory.taken",
		"Entry {id} already has that key or says the same. Edit or delete that one.",
		"条目 {id} 已使用该名称或内容相同。请编辑或删除该条目。")
	textMemoryMessageFixed = msg.Define("bad_memory.message",
		"A message cannot be edited or deleted by itself. Delete its conversation to forget it.",
		"消息不能单独编辑或删除。如需遗忘，请删除所在的对话。")
	textMemoryChanged = msg.Define("stale.memory",
		"Memory has changed since this was shown, so nothing was done. Look again and repeat the request.",
		"记忆在显示之后已有变动，未执行任何操作。请重新查看后再试。")
)
