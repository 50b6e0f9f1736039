package legacy

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"txagent/agent"
	"txagent/agent/llm"
)

type message struct {
	Role, ReasoningContent, ToolCallID string
	Content                            any // text, or a list of parts
	ToolCalls                          []struct {
		ID       string
		Function struct{ Name, Arguments string }
	}
}

func (m message) text() string {
	if text, plain := m.Content.(string); plain {
		return text
	}
	parts, _ := m.Content.([]any)
	var texts []string
	for _, part := range parts {
		fields, _ := part.(map[string]any)
		if text, isText := fields["text"].(string); isText {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

func (im *importer) conversation(ctx context.Context, from source) error {
	var old struct {
		ID, Title              string
		CreatedUtc, UpdatedUtc date
		Messages               []message
	}
	var into any = &old
	if bytes.HasPrefix(bytes.TrimSpace(from.data), []byte("[")) {
		into = &old.Messages
		old.ID = "conv_legacy" // the id that later releases gave it
	}
	if err := decode(from.data, into); err != nil {
		im.broken(from.name, err)
		from.count.Skipped++
	} else if messages := repair(old.Messages); len(messages) == 0 {
		im.skip(from, 0, textLegacyNoQuestion.With())
	} else {
		added, err := im.Agent.Import(ctx, agent.Imported{
			Key: old.ID + "\x00" + messages[0].Text, Title: old.Title, Created: old.CreatedUtc.time(), Updated: old.UpdatedUtc.time(), Messages: messages,
		})
		from.count.add(added)
		return err
	}
	return nil
}

// repair gives messages that providers accept: they start with the user's, none is empty,
// and each call has an id of its own and one result.
func repair(old []message) (messages []llm.Message) {
	for i, m := range old {
		text := m.text()
		if m.Role == "user" && strings.TrimSpace(text) != "" {
			messages = append(messages, llm.Message{Role: llm.User, Text: text})
		}
		if m.Role != "assistant" || len(messages) == 0 {
			continue
		}
		reply := llm.Message{Role: llm.Assistant, Text: text, Reasoning: m.ReasoningContent}
		answers := old[i+1:]
		if end := slices.IndexFunc(answers, func(m message) bool { return m.Role == "user" || m.Role == "assistant" }); end >= 0 {
			answers = answers[:end]
		}
		byID := map[string][]string{}
		for _, answer := range answers {
			if answer.Role == "tool" {
				byID[answer.ToolCallID] = append(byID[answer.ToolCallID], answer.text())
			}
		}
		var results []llm.Message
		for j, call := range m.ToolCalls {
			if call.Function.Name == "" {
				continue
			}
			result := llm.Message{Role: llm.ToolResult, CallID: fmt.Sprintf("old_%d_%d", i, j), Text: textLegacyNoResult.With().Error()}
			if texts := byID[call.ID]; len(texts) > 0 {
				result.Text = cmp.Or(texts[0], result.Text)
				byID[call.ID] = texts[1:]
			}
			reply.Calls = append(reply.Calls, llm.Call{ID: result.CallID, Name: call.Function.Name, Arguments: cmp.Or(call.Function.Arguments, "{}")})
			results = append(results, result)
		}
		if strings.TrimSpace(text) != "" || len(results) > 0 {
			messages = append(append(messages, reply), results...)
		}
	}
	return messages
}
