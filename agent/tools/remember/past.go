package remember

import (
	"context"

	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/memory"
)

const maxPassages = 8

type keywordArgs struct {
	Keyword string `json:"keyword" label:"Keyword|关键词" nonempty:"true" jsonschema:"words, or a whole question" zh:"关键词或完整的问题"`
}

func (t tools) searchPast(ctx context.Context, call *tool.Call, args keywordArgs) (tool.Output, error) {
	passages, err := t.Passages(ctx, args.Keyword, call.Owner(), maxPassages)
	rows := table.New("passage", "conversation", "title", "date", "role", "content", "match")
	for i, passage := range passages {
		for _, said := range passage.Messages {
			var match any
			if said.ID == passage.Found.ID {
				if match = memory.Around(said.Content, args.Keyword, cellShown); match == said.Content {
					match = true
				}
			}
			rows.Add(i+1, said.Conversation, passage.Title, date(said.CreatedAt), said.Role, said.Content, match)
		}
	}
	return tool.Output{Summary: textPassagesFound.With("count", len(passages)), Table: rows, Whole: true}, err
}
