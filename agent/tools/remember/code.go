package remember

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/tool"
	"txagent/memory"
	"txagent/store/msg"
)

const maxSnippets = 10

type snippetArgs struct {
	Name        string   `json:"name" label:"Name|名称" nonempty:"true"`
	Code        string   `json:"code" label:"Code|代码" nonempty:"true"`
	Description string   `json:"description,omitzero" label:"Description|说明" jsonschema:"what it does, in the user's language" zh:"这段代码的用途"`
	Tags        []string `json:"tags,omitzero" label:"Tags|标签"`
}

func (t tools) saveSnippet(_ context.Context, call *tool.Call, args snippetArgs) (tool.Output, error) {
	snippet := newEntry(call, memory.KindSnippet)
	snippet.Key = args.Name
	snippet.Content = args.Code
	snippet.Description = args.Description
	snippet.Tags = args.Tags
	return t.save(snippet)
}

func snippetListing(snippets []memory.Entry) tool.Output {
	return listing(snippets, func(e memory.Entry) []any {
		return []any{e.Key, e.Description, strings.Join(e.Tags, ", "), e.Count, e.Content}
	}, "name", "description", "tags", "worked", "code")
}

func (t tools) mostCounted(ctx context.Context, kind memory.Kind) ([]memory.Entry, error) {
	entries, err := t.All(ctx, kind)
	slices.SortStableFunc(entries, func(a, b memory.Entry) int { return b.Count - a.Count })
	return entries, err
}

func (t tools) listSnippets(ctx context.Context, _ *tool.Call, _ struct{}) (tool.Output, error) {
	snippets, err := t.mostCounted(ctx, memory.KindSnippet)
	return snippetListing(snippets), err
}

func (t tools) findSnippet(ctx context.Context, _ *tool.Call, args keywordArgs) (tool.Output, error) {
	found, err := t.search(ctx, args.Keyword, maxSnippets, memory.KindSnippet)
	return withBest(snippetListing(found), found), err
}

type getArgs struct {
	Name string `json:"name" label:"Name|名称"`
	From int    `json:"char_from,omitzero" label:"From character|起始字符" jsonschema:"to read on in long code" zh:"代码较长时从此处继续读取"`
}

// codeShown leaves room in a result for the words around the code.
const codeShown = tool.MaxText - 1000

func (t tools) getSnippet(ctx context.Context, _ *tool.Call, args getArgs) (tool.Output, error) {
	snippet, err := t.Find(ctx, memory.KindSnippet, args.Name)
	if err == nil && snippet.ID == 0 {
		err = textNoSuchSnippet.With("name", msg.Clip(args.Name, memory.MaxKey))
	}
	code := []rune(snippet.Content)
	from := min(max(args.From, 0), len(code))
	to := min(from+codeShown, len(code))
	out := tool.Output{
		Summary: textSnippetShown.With("name", snippet.Key, "description", msg.Clip(snippet.Description, 400), "worked", snippet.Count, "code", string(code[from:to])),
		Data:    map[string]any{"name": snippet.Key, "code": snippet.Content, "description": snippet.Description, "tags": snippet.Tags, "worked": snippet.Count, "source": snippet.Source},
	}
	if to < len(code) {
		out.Notes = append(out.Notes, textSnippetGoesOn.With("from", to))
	}
	return out, err
}

func (t tools) listGotchas(ctx context.Context, _ *tool.Call, _ struct{}) (tool.Output, error) {
	gotchas, err := t.mostCounted(ctx, memory.KindGotcha)
	return listing(gotchas, func(e memory.Entry) []any { return []any{e.Key, e.Correction, e.Count, e.Content} },
		"signature", "correction", "hits", "error"), err
}

type correctionArgs struct {
	Signature  string `json:"signature" label:"Signature|错误特征" nonempty:"true" jsonschema:"as the error gave it, such as CS1061:TxDocument.Name" zh:"与报错一致，如 CS1061:TxDocument.Name"`
	Correction string `json:"correction" label:"Correction|正确写法"`
}

func (t tools) correct(_ context.Context, call *tool.Call, args correctionArgs) (tool.Output, error) {
	by := newEntry(call, memory.KindGotcha)
	e, err := t.Correct(args.Signature, args.Correction, by.Source, by.Conversation)
	out := saved(e, e.CreatedAt.Equal(e.UpdatedAt), textGotchaCorrected.With("signature", e.Key, "correction", e.Correction))
	if e.Count == 0 {
		out.Notes = append(out.Notes, textGotchaNeverHit.With())
	}
	return out, err
}
