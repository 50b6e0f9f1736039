package remember

import "txagent/store/msg"

// What the tools of memory answer.
var (
	textMemoryListed      = msg.DefineCounted("memory.listed", "1 entry of memory.", "{count} entries of memory.", "共 {count} 条记忆。")
	textMemoryBest        = msg.Define("memory.best", "The text of the first, as data:\n{text}", "第一条的内容：\n{text}")
	textMemorySaved       = msg.Define("memory.saved", "Saved “{key}”.", "已保存“{key}”。")
	textMemoryOverwritten = msg.Define("memory.overwritten", "Saved “{key}”. Its earlier text is kept in its history.", "已保存“{key}”，原内容保留在历史记录中。")
	textPassagesFound     = msg.DefineCounted("memory.passages", "1 passage of a conversation.", "{count} passages of conversations, best first.", "在对话中找到 {count} 段，按相关度排序。")
	textFactAdded         = msg.Define("memory.fact_added", "Remembered as fact {id}: {content}", "已记住（事实 {id}）：{content}")
	textFactRefreshed     = msg.Define("memory.fact_refreshed", "Already known as fact {id}, now confirmed: {content}", "已有此事实（{id}），已再次确认：{content}")
	textFactReplaced      = msg.Define("memory.fact_replaced", "Remembered as fact {id}: {content}\nIt replaces: {earlier}", "已记住（事实 {id}）：{content}\n它取代了：{earlier}")
	textNoSuchNote        = msg.Define("memory.no_note", "No note has the key “{key}”, so nothing was deleted. memory_list shows the keys.", "没有名为“{key}”的笔记，未删除任何内容。可用 memory_list 查看名称。")
	textNotesNotCleared   = msg.Define("memory.not_cleared", "Nothing was deleted. Pass confirm: true to delete every note.", "未删除任何内容。如需删除全部笔记，请传入 confirm: true。")
	textPlanDeleteNotes   = msg.DefineCounted("memory.plan_delete", "Delete 1 note from memory.", "Delete {count} notes from memory.", "从记忆中删除 {count} 条笔记。")
	textNoteDeleted       = msg.Define("memory.note_deleted", "Deleted the note “{key}”, which said: {content}", "已删除笔记“{key}”，其内容为：{content}")
	textNotesDeleted      = msg.DefineCounted("memory.notes_deleted", "Deleted 1 note.", "Deleted {count} notes.", "已删除 {count} 条笔记。")
	textPlanRestoreNotes  = msg.DefineCounted("memory.plan_restore", "Bring back 1 note.", "Bring back {count} notes.", "恢复 {count} 条笔记。")
	textNotesRestored     = msg.DefineCounted("memory.notes_restored", "Brought back 1 note.", "Brought back {count} notes.", "已恢复 {count} 条笔记。")
	textNotesBackAlready  = msg.Define("memory.notes_back", "Those notes are back already.", "这些笔记已经恢复。")
	textNotesSavedSince   = msg.Define("memory_taken",
		"These keys hold newer notes, which stay as they are: {keys}. To get an old text back, delete the newer note first.",
		"以下名称已保存了新的笔记，将保持不变：{keys}。如需恢复旧内容，请先删除新笔记。")
	textNoSuchSnippet   = msg.Define("not_found.snippet", "No snippet is named “{name}”. Search with find_snippet.", "没有名为“{name}”的代码片段。请用 find_snippet 搜索。")
	textSnippetShown    = msg.Define("memory.snippet", "Snippet “{name}” (successful runs: {worked}). {description}\n{code}", "代码片段“{name}”（成功运行 {worked} 次）。{description}\n{code}")
	textSnippetGoesOn   = msg.Define("memory.snippet_goes_on", "The code goes on. Read the rest with char_from {from}.", "代码未完，请用 char_from {from} 继续读取。")
	textGotchaCorrected = msg.Define("memory.gotcha_corrected", "Remembered for {signature}: {correction}", "已记住 {signature} 的正确写法：{correction}")
	textGotchaNeverHit  = msg.Define("memory.gotcha_never_hit", "No error has had this signature so far. If you meant one that has, take it from list_gotchas.", "目前还没有出现过带此签名的错误。如果指的是已出现的错误，请从 list_gotchas 中获取签名。")
)
