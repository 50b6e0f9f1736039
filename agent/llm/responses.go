package llm

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// OpenAI's Responses API, for the models that take tools no other way. As for chat
// completions, the SDK only carries the bytes: its types would add megabytes to the program.

// responsesOptions keep the conversation off the provider's servers. The model's reasoning
// then comes back encrypted, to be sent again with its calls.
const responsesOptions = `,"store":false,"include":["reasoning.encrypted_content"]`

// sealedReasoning is the Extra of a reply's first call.
type sealedReasoning struct {
	Items []string `json:"encrypted_reasoning"`
}

func sealedIn(c Call) []string {
	var sealed sealedReasoning
	_ = json.Unmarshal(c.Extra, &sealed) // another provider's has none
	return sealed.Items
}

// item encodes a message as the items of a request's input.
func (p *Prompt) item(m Message) {
	switch m.Role {
	case User:
		p.wire = append(p.wire, `,{"role":"user"`...)
		p.userContent(m)
		p.wire = append(p.wire, '}')
	case ToolResult:
		p.wire = append(p.wire, `,{"type":"function_call_output"`...)
		p.field("call_id", m.CallID)
		p.field("output", cmp.Or(m.Text, noOutput))
		p.wire = append(p.wire, '}')
	case Assistant:
		p.assistantItems(m)
	}
}

func (p *Prompt) assistantItems(m Message) {
	if len(m.Calls) > 0 && p.dialect.extra {
		for _, sealed := range sealedIn(m.Calls[0]) {
			p.wire = appendString(append(p.wire, `,{"type":"reasoning","summary":[],"encrypted_content":`...), sealed)
			p.wire = append(p.wire, '}')
		}
	}
	if text := strings.TrimSpace(m.Text); text != "" || len(m.Calls) == 0 {
		p.wire = append(p.wire, `,{"role":"assistant"`...)
		p.field("content", cmp.Or(text, noAnswer))
		p.wire = append(p.wire, '}')
	}
	for _, call := range m.Calls {
		p.wire = append(p.wire, `,{"type":"function_call"`...)
		p.field("call_id", call.ID)
		p.field("name", legalName(call.Name))
		p.field("arguments", call.soundArguments())
		p.wire = append(p.wire, '}')
	}
}

func (p *Prompt) inputParts(m Message) {
	p.wire = append(p.wire, `,"content":[{"type":"input_text"`...)
	p.field("text", m.Text)
	for _, png := range m.Pictures {
		p.wire = append(p.wire, `},{"type":"input_image","detail":"auto","image_url":"data:image/png;base64,`...)
		p.wire = append(base64.StdEncoding.AppendEncode(p.wire, png), '"')
	}
	p.wire = append(p.wire, "}]"...)
}

type responseEvent struct {
	Type     string         `json:"type"`
	Index    *int           `json:"output_index"`
	Delta    jsontext.Value `json:"delta"`
	Item     outputItem     `json:"item"`
	Response *response      `json:"response"`
	response                // the whole of it, from a server that did not stream
}

type response struct {
	Status     string         `json:"status"`
	Output     []outputItem   `json:"output"`
	Error      jsontext.Value `json:"error"`
	Incomplete struct {
		Reason string `json:"reason"`
	} `json:"incomplete_details"`
	Usage struct {
		Input        int `json:"input_tokens"`
		Output       int `json:"output_tokens"`
		InputDetails struct {
			Cached int `json:"cached_tokens"`
		} `json:"input_tokens_details"`
		OutputDetails struct {
			Reasoning int `json:"reasoning_tokens"`
		} `json:"output_tokens_details"`
	} `json:"usage"`
}

type outputItem struct {
	Type      string         `json:"type"`
	CallID    string         `json:"call_id"`
	Name      string         `json:"name"`
	Arguments jsontext.Value `json:"arguments"`
	Content   content        `json:"content"`
	Encrypted string         `json:"encrypted_content"`
}

// callPiece words a part of a call as chat completions do.
func callPiece(index *int, id, name string, arguments jsontext.Value) *delta {
	call := callDelta{Index: index, ID: id}
	call.Function.Name = name
	call.Function.Arguments = arguments
	return &delta{Calls: []callDelta{call}}
}

func (s *stream) responseEvent(data []byte) *fault {
	var e responseEvent
	if json.Unmarshal(data, &e, lenient) != nil {
		return s.brokenOff()
	}
	text, _ := jsontext.AppendUnquote(nil, e.Delta) // empty for an event with no text
	switch e.Type {
	case "response.output_text.delta", "response.refusal.delta":
		return s.add(&delta{Content: content{text: string(text)}})
	case "response.reasoning_summary_text.delta", "response.reasoning_text.delta":
		return s.add(&delta{Content: content{thinking: string(text)}})
	case "response.function_call_arguments.delta":
		return s.add(callPiece(e.Index, "", "", e.Delta))
	case "response.output_item.added", "response.output_item.done":
		s.watchdog.expectWithin(s.model.patience.output)
		if e.Item.Type == "function_call" {
			return s.add(callPiece(e.Index, e.Item.CallID, e.Item.Name, e.Item.Arguments))
		}
	case "response.completed", "response.incomplete", "response.failed", "":
		return s.endResponse(cmp.Or(e.Response, &e.response))
	case "error":
		return s.model.refusal(http.StatusOK, data)
	}
	return nil
}

// endResponse takes from the whole response what its events have not brought.
func (s *stream) endResponse(r *response) *fault {
	switch {
	case r.Error.Kind() == '{':
		return s.model.refusal(http.StatusOK, r.Error)
	case r.Incomplete.Reason == "content_filter":
		s.finish = "content_filter"
	case r.Status == "incomplete":
		s.finish = "length"
	case r.Status == "completed":
		s.finish = "stop"
	default:
		s.finish = "error"
	}
	s.usage = Usage{Input: r.Usage.Input, Cached: r.Usage.InputDetails.Cached, Output: r.Usage.Output, Reasoning: r.Usage.OutputDetails.Reasoning}
	var sealed sealedReasoning
	var failed *fault
	hasText := s.words.text.Len()+len(s.words.held) > 0
	hasCalls := len(s.calls) > 0
	for i, item := range r.Output {
		switch {
		case item.Encrypted != "":
			sealed.Items = append(sealed.Items, item.Encrypted)
		case item.Type == "message" && !hasText:
			failed = cmp.Or(failed, s.add(&delta{Content: item.Content}))
		case item.Type == "function_call" && !hasCalls:
			failed = cmp.Or(failed, s.add(callPiece(&i, item.CallID, item.Name, item.Arguments)))
		}
	}
	if len(sealed.Items) > 0 && len(s.calls) > 0 {
		s.calls[0].extra, _ = json.Marshal(sealed) // strings always encode
	}
	s.watchdog.expectWithin(s.model.patience.drain)
	return failed
}
