package legacy

import "txagent/store/msg"

// Import from the earlier TxAgent and dsh-memory-panel.
var (
	textLegacyNothing = msg.Define("not_found.legacy",
		"There is nothing to import at {path}. Give the full path of the earlier TxAgent's folder, or of a dsh memory.json.",
		"{path} 中没有可导入的内容。请提供旧版 TxAgent 文件夹或 dsh memory.json 的完整路径。")
	textLegacyCount         = msg.Define("legacy.count", "{kind}: {imported} imported, {existing} here already, {skipped} skipped.", "{kind}：导入 {imported}，已存在 {existing}，跳过 {skipped}。")
	textLegacyFacts         = msg.Define("legacy.facts", "Facts", "事实")
	textLegacyGotchas       = msg.Define("legacy.gotchas", "Gotchas", "踩坑记录")
	textLegacySnippets      = msg.Define("legacy.snippets", "Snippets", "代码片段")
	textLegacyNotes         = msg.Define("legacy.notes", "Notes", "笔记")
	textLegacyRecipes       = msg.Define("legacy.recipes", "Recipes", "配方")
	textLegacyConversations = msg.Define("legacy.conversations", "Conversations", "对话")
	textLegacyBroken        = msg.Define("legacy.broken",
		"{file} is cut off, damaged or unreadable ({cause}). Whole entries of a list before that point were taken. Restore the file and import again.",
		"{file} 被截断、已损坏或无法读取（{cause}）。列表中此前完整的条目已导入。请恢复该文件后重新导入。")
	textLegacyTooLarge   = msg.Define("legacy.too_large", "not a file of at most {megabytes} MB", "不是 {megabytes} MB 以内的文件")
	textLegacySkipped    = msg.Define("legacy.skipped", "Skipped entry {number} of {file}: {cause}", "已跳过 {file} 的第 {number} 条：{cause}")
	textLegacyLacksField = msg.Define("legacy.lacks_field", "A field is missing or of the wrong type.", "字段缺失或类型有误。")
	textLegacyNoQuestion = msg.Define("legacy.no_question", "It has no message from the user.", "其中没有用户消息。")
	textLegacyNoResult   = msg.Define("legacy.no_result", "The result of this call was not saved.", "该调用的结果未保存。")
	textLegacyMarkdown   = msg.Define("legacy.markdown", "{count} Markdown files under memory were not imported: their format is not known.", "memory 下的 {count} 个 Markdown 文件格式未知，未导入。")
	textLegacyKeys       = msg.Define("legacy.keys", "Keys are not imported. Enter yours again in the settings.", "密钥不会导入。请在设置中重新输入。")
	textLegacyMode       = msg.Define("legacy.mode", "The approval mode {mode} was not adopted: each conversation starts by asking.", "未沿用审批模式 {mode}：每个对话开始时都会先询问。")
	textLegacyModelTaken = msg.Define("legacy.model_taken", "The model is now {model}.", "模型已设为 {model}。")
	textLegacyModelKept  = msg.Define("legacy.model_kept", "The earlier model {model} was not adopted, because one is set up here or its provider is unknown.", "未沿用原模型 {model}：此处已设置模型，或其服务商未知。")
	textLegacyTranslated = msg.Define("legacy.translated", "The recipe “{name}” was translated, in its steps {steps}. See it with list_recipes.", "配方“{name}”的第 {steps} 步已转换，可用 list_recipes 查看。")
	textLegacyAlign      = msg.Define("legacy.align",
		"align_devices_z mostly put a device's origin at Z=0, and here it puts its lowest point there. Save the recipe again if that is what you want.",
		"align_devices_z 以前多是把设备原点放到 Z=0，这里则是把最低点放到该高度。如符合预期，请重新保存配方。")
	textLegacyAngles = msg.Define("legacy.angles",
		"set_object_location probably turned in another order before. Check the angles against R = Rz·Ry·Rx.",
		"set_object_location 以前的旋转顺序可能不同。请按 R = Rz·Ry·Rx 核对角度。")
	textLegacyCodeHole = msg.Define("legacy.code_hole", "The parameter “{name}” was pasted into C# as code, and here it is a string.", "参数“{name}”以前作为代码拼入 C#，这里则是字符串。")
)
