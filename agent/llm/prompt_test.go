package llm

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"txagent/agent/llm/llmtest"
	"txagent/store/msg"
)

type object = map[string]any

// awkward is a history with everything that stopped turns and other providers leave behind.
var awkward = []Message{
	{Role: User, Text: "again \xff<b>"},
	{Role: Assistant, Reasoning: "only a thought"},
	{Role: Assistant, Text: "half a sent"},
	{Role: User, Text: "焊点"},
	{Role: Assistant, Calls: []Call{{ID: "functions.find:0", Name: "functions.find", Arguments: `{"a":`}, {ID: "b", Name: "find", Arguments: `{ "a": 1 }`}}},
	{Role: ToolResult, CallID: "functions.find:0"},
	{Role: ToolResult, CallID: "b", Text: "found"},
	{Role: User, Text: "joined"},
	{Role: Assistant, Text: "stopped"},
}

func scripted(t *testing.T) (*llmtest.Server, *Model) {
	server := llmtest.New(t)
	return server, modelAt(t, "compatible", server.URL, "deepseek-v4-pro", server.Key)
}

func TestDeepSeekAcceptsAnAwkwardHistory(t *testing.T) {
	server, m := scripted(t)
	server.Script(llmtest.Say("one"), llmtest.Say("two"))
	p := question(awkward...)
	mustReply(t, m, p)
	want := []llmtest.Message{
		{Role: "system", Content: "system"},
		{Role: "user", Content: "hello"},
		{Role: "user", Content: "again \ufffd<b>"},
		{Role: "assistant", Reasoning: "only a thought"},
		{Role: "user", Content: carryOn},
		{Role: "assistant", Content: "half a sent"},
		{Role: "user", Content: "焊点"},
		{Role: "assistant", Calls: []llmtest.Call{{Name: "functions_find", Arguments: "{}"}, {Name: "find", Arguments: `{ "a": 1 }`}}},
		{Role: "tool", CallID: "functions.find:0", Content: noOutput},
		{Role: "tool", CallID: "b", Content: "found"},
		{Role: "user", Content: "joined"},
		{Role: "assistant", Content: "stopped"},
		{Role: "user", Content: carryOn},
	}
	if got := server.Requests()[0].Messages; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	p.Append(Message{Role: Assistant, Text: "one"})
	p.Append(Message{Role: User, Text: "more"})
	if mustReply(t, m, p); server.Rewrites() != 0 {
		t.Error("the prompt was rewritten")
	}
}

func TestDialects(t *testing.T) {
	const alternating = "system user assistant user assistant user assistant user assistant tool tool assistant user assistant user"
	for _, provider := range providers {
		body := modelAt(t, provider.ID, "http://127.0.0.1", "m", "").request(question(awkward...))
		var roles []string
		for _, m := range decode[map[string]any](t, body)["messages"].([]any) {
			m := m.(object)
			roles = append(roles, m["role"].(string))
			if m["role"] != "assistant" {
				continue
			}
			reasoning, resent := m["reasoning_content"]
			if resent != slices.Contains([]string{"deepseek", "kimi", "glm"}, provider.ID) || provider.ID == "kimi" && reasoning == "" {
				t.Errorf("%s: reasoning in %v", provider.ID, m)
			}
			if m["content"] == nil || m["content"] == "" && m["tool_calls"] == nil && provider != deepSeek {
				t.Errorf("%s: empty %v", provider.ID, m)
			}
		}
		strict := slices.Contains([]string{"qwen", "ollama", "vllm", "llamacpp", "compatible"}, provider.ID)
		if got := strings.Join(roles, " "); (got == alternating) != strict {
			t.Errorf("%s: %s", provider.ID, got)
		}
	}
}

func TestBytesDependOnlyOnTheMessages(t *testing.T) {
	one, other := modelAt(t, "deepseek", "http://127.0.0.1", "a", ""), modelAt(t, "ollama", "http://127.0.0.1", "b", "")
	steady, switched := question(), question()
	for _, m := range awkward {
		steady.Append(m)
		switched.Append(m)
		one.request(steady)
		one.request(switched)
		other.request(switched)
	}
	fresh := one.request(question(awkward...))
	if !bytes.Equal(one.request(steady), fresh) || !bytes.Equal(one.request(switched), fresh) {
		t.Error("the same messages gave other bytes")
	}
}

// options is the fields of a request that depend on the profile.
func options(t *testing.T, body []byte) string {
	fields := decode[object](t, body)
	if fields["stream"] != true {
		t.Errorf("not streamed: %s", body)
	}
	for _, common := range []string{"messages", "tools", "stream", "stream_options"} {
		delete(fields, common)
	}
	return strings.NewReplacer("map[", "", "]", "").Replace(fmt.Sprint(fields))
}

// These requests are built and never sent.
func TestVendorFields(t *testing.T) {
	const gateway, flashJob = "http://127.0.0.1:9/v1", "max_tokens:512 model:deepseek-flash thinking:type:disabled"
	for _, test := range []struct{ provider, base, model, turn, sideJob string }{
		{"deepseek", "", "deepseek-v4-pro", "max_tokens:65536 model:deepseek-v4-pro thinking:type:enabled", flashJob},
		{"deepseek", "", "deepseek-v4-flash", "max_tokens:65536 model:deepseek-flash thinking:type:enabled", flashJob},
		{"deepseek", "", "deepseek-reasoner", "max_tokens:65536 model:deepseek-flash thinking:type:enabled", flashJob},
		{"compatible", deepSeek.BaseURL + "/v1", "deepseek-chat", "max_tokens:65536 model:deepseek-flash thinking:type:disabled", flashJob},
		{"compatible", gateway, "deepseek-v4-flash", "max_tokens:65536 model:deepseek-v4-flash thinking:type:enabled", "max_tokens:512 model:deepseek-v4-flash thinking:type:disabled"},
		{"compatible", gateway, "m", "model:m", "max_tokens:4096 model:m"},
		{"openai", "", "gpt-5.6", "model:gpt-5.6 reasoning_effort:none", "max_completion_tokens:512 model:gpt-5.4-mini reasoning_effort:none"},
		{"openai", gateway, "gpt-5-mini", "model:gpt-5-mini", "max_completion_tokens:4096 model:gpt-5-mini"},
		{"qwen", "", "qwen-plus", "enable_thinking:true model:qwen-plus", "enable_thinking:false max_tokens:512 model:qwen-flash"},
		{"kimi", "", "kimi-k2.6", "max_tokens:32768 model:kimi-k2.6 thinking:type:enabled", "max_tokens:512 model:kimi-k2.6 thinking:type:disabled"},
		{"kimi", "", "kimi-k2-thinking", "max_tokens:32768 model:kimi-k2-thinking", "max_tokens:4096 model:kimi-k2-thinking"},
		{"glm", "", "glm-5.3", "model:glm-5.3 thinking:type:enabled", "max_tokens:4096 model:glm-5.3 reasoning_effort:low thinking:type:enabled"},
		{"kimi", "", "kimi-k3", "max_tokens:32768 model:kimi-k3", "max_tokens:4096 model:kimi-k3 reasoning_effort:low"},
		{"azure", gateway, "prod", "model:prod", "max_completion_tokens:4096 model:prod"},
		{"glm", "", "glm-4.7", "model:glm-4.7 thinking:type:enabled", "max_tokens:512 model:glm-4.7 thinking:type:disabled"},
		{"ollama", "", "deepseek-r1:8b", "model:deepseek-r1:8b", "max_tokens:2048 model:deepseek-r1:8b reasoning_effort:none"},
		{"vllm", "", "m", "model:m", "chat_template_kwargs:enable_thinking:false max_tokens:4096 model:m"},
		{"llamacpp", "", "m", "model:m return_progress:true", "chat_template_kwargs:enable_thinking:false max_tokens:4096 model:m return_progress:true"},
	} {
		if test.base == "" {
			test.base = providerWithID(test.provider).BaseURL
		}
		m := modelAt(t, test.provider, test.base, test.model, "")
		if got := options(t, m.request(question())); got != test.turn {
			t.Errorf("%s %s: a turn has %s", test.provider, test.model, got)
		}
		job := m.forSideJobs().briefRequest(NewPrompt("system"), sideJobOutput)
		if got := options(t, job); got != test.sideJob || bytes.Contains(job, []byte(`"tools"`)) {
			t.Errorf("%s %s: a side job has %s", test.provider, test.model, job)
		}
	}
}

func counting(promptTokens int) string {
	return says("hi") + data(fmt.Sprintf(`{"usage":{"prompt_tokens":%d}}`, promptTokens)) + stop
}

func TestOutputCapLeavesRoomByTheProvidersCount(t *testing.T) {
	w, p := serve(t, streams(counting(1_000_000))), question()
	mustReply(t, w.Model, p)
	if limit := decode[object](t, w.request(p))["max_tokens"].(float64); limit < thinkingOutput || limit > 48_576 {
		t.Errorf("max_tokens is %v", limit)
	}
}

func TestEstimate(t *testing.T) {
	if got := tenthsOfTokens("weld焊点"); got != 4*3+2*6 {
		t.Errorf("got %d", got)
	}
}

func TestSilentTruncationIsReportedOnce(t *testing.T) {
	for _, test := range []struct {
		provider            string
		sent, counted, want int
	}{
		{"ollama", 6000, 4096, 1}, {"compatible", 20_000, 4096, 1},
		{"ollama", 3900, 2800, 0}, {"ollama", 20_000, 15_000, 0}, {"deepseek", 20_000, 100, 0},
	} {
		m := modelAt(t, test.provider, serve(t, streams(counting(test.counted))).server.URL, "m", "")
		p := question(Message{Role: User, Text: strings.Repeat("x", test.sent*10/3)})
		_, first := mustReply(t, m, p)
		_, second := mustReply(t, m, p)
		if len(first.notices) != test.want || second.notices != nil {
			t.Errorf("%+v: %v, then %v", test, first.notices, second.notices)
		}
	}
}

func TestSchemasAreCompleted(t *testing.T) {
	server, m := scripted(t)
	server.Script(llmtest.Say("ok"))
	p := question()
	p.SetTools([]Tool{{Name: "a"}, {Name: "b", Schema: []byte(`{}`)}, {Name: "c", Schema: []byte(`{"type":"object","properties":{"z":{},"a":{}},"required":null}`)}})
	mustReply(t, m, p)
	if body := server.Requests()[0].Body; !bytes.Contains(body, []byte(`{"properties":{"z":{},"a":{}},"type":"object"}`)) {
		t.Errorf("got %s", body)
	}
}

func TestToolsThatProvidersRefuseAreNotSent(t *testing.T) {
	var many []Tool
	for i := range maxTools + 1 {
		many = append(many, Tool{Name: fmt.Sprint("t", i)})
	}
	_, m := scripted(t)
	for _, tools := range [][]Tool{
		many, {{}}, {{Name: "a.b"}}, {{Name: strings.Repeat("a", 65)}}, {{Name: "a"}, {Name: "a"}},
		{{Name: "a", Schema: []byte(`{"type":"string"}`)}}, {{Name: "a", Schema: []byte(`{`)}},
	} {
		p := question()
		p.SetTools(tools)
		_, _, err := listen(t, m, p)
		wantError(t, err, msg.Internal)
	}
}

func TestAPictureGoesOnlyToAModelThatSeesIt(t *testing.T) {
	server, blind := scripted(t)
	server.Script(llmtest.Say("one"), llmtest.Say("two"))
	p := question(Message{Role: User, Text: "look", Pictures: [][]byte{[]byte("png")}})
	mustReply(t, modelAt(t, "compatible", server.URL, "deepseek-flash", server.Key), p)
	mustReply(t, blind, p)
	requests := server.Requests()
	if !bytes.Contains(requests[0].Body, []byte(`"url":"data:image/png;base64,cG5n"`)) || requests[1].Last().Content != "look"+unseen {
		t.Errorf("got %s\nand %s", requests[0].Body, requests[1].Body)
	}
}
