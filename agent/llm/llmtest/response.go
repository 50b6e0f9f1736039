package llmtest

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const cacheBlock = 128

type object = map[string]any

func tokens[T string | []byte](text T) int { return (3*len(text) + 9) / 10 }

func writeError(w http.ResponseWriter, status int, why string) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.WriteHeader(status)
	_ = json.MarshalWrite(w, object{"error": object{
		"message": why, "type": "invalid_request_error", "param": nil, "code": "invalid_request_error",
	}}, jsontext.AllowInvalidUTF8(true))
}

// response writes one reply in DeepSeek's chunks.
type response struct {
	w             http.ResponseWriter
	model         string
	input, cached int
	callID        func() string
}

func (r Reply) raw() bool { return r.Status != 0 || r.Body != "" }

// begin writes what comes before the reply's Hold.
func (r *response) begin(reply Reply) {
	if reply.raw() {
		return
	}
	r.w.Header().Set("Content-Type", "text/event-stream")
	_, _ = io.WriteString(r.w, ": keep-alive\n\n")
	r.delta(object{"role": "assistant", "content": nil, "reasoning_content": ""})
	r.words(reply.Reasoning, "reasoning_content", "content")
	r.words(reply.Text, "content", "reasoning_content")
}

func (r *response) end(reply Reply) {
	if reply.raw() {
		r.w.Header().Set("Retry-After", "0")
		r.w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
		_, _ = io.WriteString(r.w, reply.Body)
		return
	}
	r.words(reply.Rest, "content", "reasoning_content")
	finish := "stop"
	output := tokens(reply.Reasoning + reply.Text + reply.Rest)
	for index, call := range reply.Calls {
		finish = "tool_calls"
		output += tokens(call.Name + call.Arguments)
		r.delta(object{"tool_calls": []object{{
			"index": index, "id": r.callID(), "type": "function", "function": object{"name": call.Name, "arguments": ""},
		}}})
		for piece := range strings.SplitAfterSeq(call.Arguments, ":") {
			r.delta(object{"tool_calls": []object{{"index": index, "function": object{"arguments": piece}}}})
		}
	}
	r.chunk(object{"content": ""}, finish, object{
		"prompt_tokens": r.input, "completion_tokens": output, "total_tokens": r.input + output,
		"prompt_cache_hit_tokens": r.cached, "prompt_cache_miss_tokens": r.input - r.cached,
		"prompt_tokens_details":     object{"cached_tokens": r.cached},
		"completion_tokens_details": object{"reasoning_tokens": tokens(reply.Reasoning)},
	})
	_, _ = io.WriteString(r.w, "data: [DONE]\n\n")
}

func (r *response) words(text, field, nullField string) {
	for word := range strings.SplitAfterSeq(text, " ") {
		if word != "" {
			r.delta(object{field: word, nullField: nil})
		}
	}
}

func (r *response) delta(delta object) { r.chunk(delta, nil, nil) }

func (r *response) chunk(delta object, finish, usage any) {
	data, _ := json.Marshal(object{ // maps of strings and numbers always encode
		"id": "scripted", "object": "chat.completion.chunk", "model": r.model, "usage": usage,
		"choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}},
	}, jsontext.AllowInvalidUTF8(true))
	_, _ = fmt.Fprintf(r.w, "data: %s\n\n", data)
	_ = http.NewResponseController(r.w).Flush() // a client that left is no fault
}
