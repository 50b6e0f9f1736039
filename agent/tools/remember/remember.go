// Package remember has the tools of memory: facts, notes, past conversations, snippets and gotchas.
package remember

import (
	"context"
	"time"

	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/memory"
	"txagent/store/msg"
)

type tools struct{ *memory.Memory }

// Tools returns them all. None needs PS.
func Tools(mem *memory.Memory) []*tool.Tool {
	t := tools{mem}
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "memory_recall", Group: tool.Core,
			Title:       msg.Text{"Search memory", "搜索记忆"},
			About:       msg.Text{"Searches the saved notes and facts.", "搜索已保存的笔记和事实。"},
			Description: "Searches saved notes and facts, best first. Takes words or a question.",
		}, t.recall),
		tool.Read(tool.Info{
			Name: "memory_save", Group: tool.Core, Saves: true,
			Title:       msg.Text{"Save a note", "保存笔记"},
			About:       msg.Text{"Saves a note, in place of any with the same key.", "保存一条笔记，同名笔记将被覆盖。"},
			Description: "Saves a note of up to 4000 characters under a key, in place of any with that key.",
		}, t.saveNote),
		tool.Read(tool.Info{
			Name: "add_fact", Group: tool.Core, Saves: true,
			Title: msg.Text{"Remember a fact", "记住事实"},
			About: msg.Text{"Remembers a short, lasting fact for later conversations.", "记住一条简短、长期有效的事实，供以后的对话使用。"},
			Description: "Remembers one short, lasting fact, which later conversations are told when it matters. " +
				"A preference comes only from the user's own words. A scene_constant is about the open study.",
		}, t.addFact),
		tool.Read(tool.Info{
			Name: "list_facts", Group: tool.Memory,
			Title:       msg.Text{"List facts", "列出事实"},
			About:       msg.Text{"Lists every remembered fact.", "列出所有已记住的事实。"},
			Keywords:    msg.Text{"remember know memory preferences", "记得 记忆 偏好"},
			Description: "Every remembered fact, with its id, study and source.",
		}, t.listFacts),
		tool.Read(tool.Info{
			Name: "memory_list", Group: tool.Memory,
			Title:       msg.Text{"List notes", "列出笔记"},
			About:       msg.Text{"Lists the saved notes.", "列出已保存的笔记。"},
			Description: "The saved notes.",
		}, t.listNotes),
		tool.Change(tool.Info{
			Name: "memory_delete", Group: tool.Memory,
			Title:       msg.Text{"Delete a note", "删除笔记"},
			About:       msg.Text{"Deletes one note.", "删除一条笔记。"},
			Keywords:    msg.Text{"forget remove", "忘掉 忘记"},
			Description: "Deletes the note that has exactly this key.",
		}, t.deleteNote).WithUndo(t.restore),
		tool.Change(tool.Info{
			Name: "memory_clear", Group: tool.Memory,
			Title:       msg.Text{"Delete all notes", "清空笔记"},
			About:       msg.Text{"Deletes every note. Facts, snippets and conversations stay.", "删除全部笔记。事实、代码片段和对话会保留。"},
			Description: "Deletes every note. Facts, snippets, gotchas and conversations stay.",
		}, t.clearNotes).WithUndo(t.restore),
		tool.Read(tool.Info{
			Name: "search_past_conversations", Group: tool.Memory,
			Title:       msg.Text{"Search past conversations", "搜索历史对话"},
			About:       msg.Text{"Finds what was said in earlier conversations.", "在历史对话中查找内容。"},
			Keywords:    msg.Text{"earlier previous last time yesterday week discussed said chat", "之前 以前 上次 昨天 上周 聊过 说过 讨论"},
			Description: "Finds what was said in conversations, best first, with the date and the messages around it.",
		}, t.searchPast),
		tool.Read(tool.Info{
			Name: "find_snippet", Group: tool.Code,
			Title:       msg.Text{"Search snippets", "搜索代码片段"},
			About:       msg.Text{"Searches the C# that was saved or has run.", "搜索已保存或运行过的 C# 代码。"},
			Description: "Searches saved C#, and C# that ran before. Try it before writing code.",
		}, t.findSnippet),
		tool.Read(tool.Info{
			Name: "get_snippet", Group: tool.Code,
			Title:       msg.Text{"Read a snippet", "查看代码片段"},
			About:       msg.Text{"Shows a snippet’s code.", "查看代码片段的内容。"},
			Description: "The code of a snippet.",
		}, t.getSnippet),
		tool.Read(tool.Info{
			Name: "list_snippets", Group: tool.Code,
			Title:       msg.Text{"List snippets", "列出代码片段"},
			About:       msg.Text{"Lists the snippets, the most successful first.", "按成功次数列出所有代码片段。"},
			Description: "Every snippet, those that worked most often first.",
		}, t.listSnippets),
		tool.Read(tool.Info{
			Name: "save_snippet", Group: tool.Code, Saves: true,
			Title:       msg.Text{"Save a snippet", "保存代码片段"},
			About:       msg.Text{"Saves C# under a name, in place of any with that name.", "保存 C# 代码片段，同名片段将被覆盖。"},
			Description: "Saves code for run_csharp under a name, in place of any with that name.",
		}, t.saveSnippet),
		tool.Read(tool.Info{
			Name: "list_gotchas", Group: tool.Code,
			Title:       msg.Text{"List gotchas", "列出踩坑记录"},
			About:       msg.Text{"Lists known mistakes in C# for PS, with their corrections.", "列出 PS 二次开发的常见错误及正确写法。"},
			Description: "Known mistakes in C# for PS, with their corrections, the most frequent first.",
		}, t.listGotchas),
		tool.Read(tool.Info{
			Name: "add_gotcha_correction", Group: tool.Code, Saves: true,
			Title:       msg.Text{"Record a correction", "记录正确写法"},
			About:       msg.Text{"Records what to write in place of a mistake.", "记录某个错误对应的正确写法。"},
			Description: "Records what to write in place of a mistake. Call it once corrected code has run.",
		}, t.correct),
	}
}

// newEntry starts an entry that a call saves. Whoever calls from outside a conversation is the user.
func newEntry(call *tool.Call, kind memory.Kind) memory.Entry {
	e := memory.Entry{Kind: kind, Source: memory.SourceModel, Conversation: call.Owner()}
	if call.Chat == nil {
		e.Source = memory.SourceUser
	}
	return e
}

func saved(e memory.Entry, isNew bool, summary *msg.Message) tool.Output {
	return tool.Output{Summary: summary, Data: map[string]any{"id": e.ID, "new": isNew, "entry": e}}
}

func date(t time.Time) string { return t.Format("2006-01-02 15:04") }

// listing has a row for each entry, which ends with where and when it came from.
func listing(entries []memory.Entry, cells func(memory.Entry) []any, columns ...string) tool.Output {
	rows := table.New(append(columns, "source", "updated")...)
	for _, e := range entries {
		rows.Add(append(cells(e), e.Source, date(e.UpdatedAt))...)
	}
	return tool.Output{Summary: textMemoryListed.With("count", len(entries)), Table: rows, Whole: true}
}

// withBest shows the first result in full, which its cell in the table may not.
func withBest(out tool.Output, found []memory.Entry) tool.Output {
	if len(found) > 0 && len([]rune(found[0].Content)) > cellShown {
		out.Notes = append(out.Notes, textMemoryBest.With("text", msg.Clip(found[0].Content, memory.MaxText)))
	}
	return out
}

// cellShown is how much of a cell the model sees in any table.
const cellShown = 200

func (t tools) search(ctx context.Context, query string, limit int, kinds ...memory.Kind) ([]memory.Entry, error) {
	return t.Search(ctx, query, memory.Options{Kinds: kinds, Limit: limit})
}
