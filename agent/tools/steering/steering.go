// Package steering has the tools with which the model steers its own conversation.
package steering

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"txagent/agent/journal"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

const (
	maxItems    = 50
	maxItem     = 300
	maxOptions  = 12
	maxQuestion = 2000
)

// Recorder is a conversation that takes events. What they mean is up to its readers.
type Recorder interface {
	Record(journal.Event) error
}

type planArgs struct {
	Items []struct {
		Text string `json:"text"`
		Done bool   `json:"done,omitzero"`
	} `json:"items"`
}

type questionArgs struct {
	Question string   `json:"question"`
	Options  []string `json:"options,omitzero" jsonschema:"short answers to offer as buttons"`
}

type groupArgs struct {
	Group string `json:"group"`
}

// Tools returns update_plan, ask_user and open_tools. Register them last: open_tools
// describes the groups that the registry has by then.
func Tools(registry *tool.Registry, queue *ps.Queue) []*tool.Tool {
	groups := closedGroups(registry)
	menu := ""
	for _, group := range groups {
		if tool.Offered(group) { // the others are announced with a message, which leaves the prefix alone
			menu += "\n" + group + ": " + tool.Names(registry.Group(group))
		}
	}
	return []*tool.Tool{
		eventTool("update_plan", msg.Text{"Update the checklist", "更新任务清单"}, "Replaces the checklist that the user sees.", updatePlan),
		eventTool("ask_user", msg.Text{"Ask a question", "向用户提问"}, "Asks the user and ends your turn. Not for approval: changes ask by themselves.", askUser),
		eventTool("open_tools", msg.Text{"Open more tools", "启用更多工具"}, "Adds a group of tools for the rest of the conversation."+menu,
			func(args groupArgs) (journal.Event, *msg.Message, error) {
				groups := slices.DeleteFunc(slices.Clone(groups), func(group string) bool { return !tool.Offered(group, queue.Windows()...) })
				if !slices.Contains(groups, args.Group) {
					return journal.Event{}, nil, textUnknownGroup.With("group", msg.Clip(args.Group, 40), "groups", groups)
				}
				opened := textGroupOpened.With("tools", tool.Names(registry.Group(args.Group)))
				return journal.Event{Type: journal.Tools, Group: args.Group}, opened, nil
			}),
	}
}

func closedGroups(registry *tool.Registry) (groups []string) {
	for _, t := range registry.Tools() {
		if t.Group != tool.Core && !slices.Contains(groups, t.Group) {
			groups = append(groups, t.Group)
		}
	}
	return groups
}

// eventTool makes a tool whose whole effect is one event.
func eventTool[A any](name string, title msg.Text, description string, decide func(A) (journal.Event, *msg.Message, error)) *tool.Tool {
	info := tool.Info{Name: name, Group: tool.Core, Title: title, Description: description, Steers: true}
	return tool.Read(info, func(_ context.Context, call *tool.Call, args A) (tool.Output, error) {
		chat, inConversation := call.Chat.(Recorder)
		if !inConversation {
			return tool.Output{}, textNeedsChat.With()
		}
		event, summary, err := decide(args)
		if err == nil {
			err = chat.Record(event)
		}
		return tool.Output{Summary: summary}, err
	})
}

func updatePlan(args planArgs) (journal.Event, *msg.Message, error) {
	items := make([]journal.Item, len(args.Items))
	texts := make([]string, len(args.Items))
	done := 0
	for i, item := range args.Items {
		items[i] = journal.Item{Text: item.Text, Done: item.Done}
		texts[i] = item.Text
		if item.Done {
			done++
		}
	}
	summary := textPlanUpdated.With("done", done, "total", len(items))
	return journal.Event{Type: journal.Plan, Items: items}, summary, checkTexts("items", texts, maxItems, maxItem)
}

func askUser(args questionArgs) (journal.Event, *msg.Message, error) {
	err := checkTexts("question", []string{args.Question}, 1, maxQuestion)
	if err == nil {
		err = checkTexts("options", args.Options, maxOptions, maxItem)
	}
	options := append([]string{}, args.Options...) // not nil, so that the event always has the field
	return journal.Event{Type: journal.Question, Text: args.Question, Options: options}, textQuestionAsked.With(), err
}

func checkTexts(name string, texts []string, limit, length int) error {
	unfit := func(text string) bool { return strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > length }
	if len(texts) > limit || slices.ContainsFunc(texts, unfit) {
		return textTooManyItems.With("name", name, "limit", limit, "length", length)
	}
	return nil
}
