package llm

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"txagent/store/msg"
)

func TestStreamFraming(t *testing.T) {
	hi, long := says("hi"), strings.Repeat("x", 1<<20)
	for name, test := range map[string]struct{ body, want string }{
		"comments":               {": keep-alive\n\n\n" + hi + "event: x\nid: 1\n: ping\n\n" + stop, "hi"},
		"CRLF":                   {strings.ReplaceAll(hi+stop, "\n", "\r\n"), "hi"},
		"no space":               {strings.ReplaceAll(hi+stop, "data: ", "data:"), "hi"},
		"no blank lines":         {strings.ReplaceAll(hi+stop, "\n\n", "\n"), "hi"},
		"byte order mark":        {"\ufeff" + hi + stop, "hi"},
		"a megabyte line":        {says(long) + stop, long},
		"empty event":            {"data:\n\n" + hi + stop, "hi"},
		"null error":             {data(`{"error":null,"choices":[{"delta":{"content":"hi"}}]}`) + stop, "hi"},
		"no DONE after a finish": {hi + finishes("stop"), "hi"},
		"delta after the finish": {hi + finishes("stop") + data(`{"choices":[{"delta":{},"finish_reason":null}]}`) + done, "hi"},
		"chunk id changes":       {data(`{"id":"a","choices":[{"delta":{"content":"h"}}]}`) + data(`{"id":"b","choices":[{"delta":{"content":"i"}}]}`) + stop, "hi"},
		"not streamed":           {"\n\n{\n\"choices\":[{\"message\":{\"content\":\"hi\"},\n\"finish_reason\":\"stop\"}]}", "hi"},
		"DONE with no finish":    {hi + done, "hi"},
		"whole, with no finish":  {`{"choices":[{"message":{"content":"hi"}}]}`, "hi"},
		"content in parts":       {deltaOf(`"content":[{"type":"thinking","thinking":[{"type":"text","text":"hm"}]},{"type":"text","text":"h"},{"text":"i"}]`) + stop, "hi"},
		"refusal":                {deltaOf(`"content":null,"refusal":"no"`) + stop, "no"},
		"invalid UTF-8":          {deltaOf("\"content\":\"a\xffb\\ud83d\"") + stop, "a\ufffdb\ufffd"},
	} {
		t.Run(name, func(t *testing.T) {
			reply, h := mustReply(t, serve(t, streams(test.body)).Model, nil)
			if reply.Text != test.want || len(h.retries)+len(h.notices) > 0 {
				t.Errorf("got %.40q, %v, %v", reply.Text, h.retries, h.notices)
			}
		})
	}
}

func TestReasoningFields(t *testing.T) {
	w := serve(t, streams(
		deltaOf(`"role":"assistant","content":""`), deltaOf(`"content":null,"reasoning_content":"a"`),
		deltaOf(`"reasoning_content":"","reasoning":"b"`), deltaOf(`"reasoning_content":"c","reasoning":"c"`), says("text"), stop))
	if reply, _ := mustReply(t, w.Model, nil); reply.Reasoning != "abc" || reply.Text != "text" {
		t.Errorf("got %+v", reply)
	}
}

func TestThinkTagsAtEverySplit(t *testing.T) {
	for content, want := range map[string][2]string{
		"<think>想 a<b</think>\n\n答":        {"想 a<b", "答"},
		"\n<think></think>x</think>":       {"", "x</think>"},
		"想一想\n</think>\n\n答":               {"想一想\n", "答"},
		"</think>\nx":                      {"", "x"},
		"a <think>b</think> c":             {"", "a <think>b</think> c"},
		"The tag `</think>` ends thinking": {"", "The tag `</think>` ends thinking"},
		" <thin":                           {"", " <thin"},
		"<think>cut</thi":                  {"cut</thi", ""},
		"  <table>":                        {"", "  <table>"},
	} {
		characters := []rune(content)
		for size := 1; size <= len(characters); size++ {
			h := &heard{t: t}
			w := words{listener: h.listener()}
			for piece := range slices.Chunk(characters, size) {
				w.content(string(piece))
			}
			w.flush()
			h.mustMatch(w.shown())
			if got := w.shown(); got.Reasoning != want[0] || got.Text != want[1] {
				t.Errorf("%q in pieces of %d: got %q and %q", content, size, got.Reasoning, got.Text)
			}
		}
	}
}

func TestBareCloserIsTakenBackSilently(t *testing.T) {
	w := serve(t, streams(says("hmm</th"), says("ink>yes"), stop))
	reply, h := mustReply(t, w.Model, nil)
	if reply.Text != "yes" || reply.Reasoning != "hmm" || !slices.Equal(h.retries, []*msg.Message{nil}) || w.requests.Load() != 1 {
		t.Errorf("got %+v after %v", reply, h.retries)
	}
}

func TestCallAssembly(t *testing.T) {
	piece := func(head, name, arguments string) string {
		return calling(fmt.Sprintf(`{%s"function":{"name":%q,"arguments":%s}}`, head, name, arguments))
	}
	const open, rest, whole = `"{\"a\":"`, `"1}"`, `"{\"a\":1}"`
	for name, test := range map[string]struct {
		body string
		want string // a made-up id reads *
	}{
		"interleaved": {piece(`"index":0,"id":"x",`, "f", open) + piece(`"index":1,"id":"y",`, "g", open) +
			piece(`"index":0,`, "", rest) + piece(`"index":1,`, "", `"2}"`), `x f {"a":1}; y g {"a":2}`},
		"index absent":         {piece(`"id":"x",`, "f", open) + piece("", "", rest) + piece(`"id":"y",`, "g", `"{}"`), `x f {"a":1}; y g {}`},
		"index null":           {piece(`"index":null,"id":"x",`, "f", open) + piece(`"index":null,`, "", rest), `x f {"a":1}`},
		"index always 0":       {piece(`"index":0,"id":"x",`, "f", whole) + piece(`"index":0,"id":"y",`, "g", open) + piece(`"index":0,`, "", rest), `x f {"a":1}; y g {"a":1}`},
		"index 1, 1000":        {piece(`"index":1,"id":"x",`, "f", whole) + piece(`"index":1000,"id":"y",`, "g", whole), `x f {"a":1}; y g {"a":1}`},
		"head repeated":        {piece(`"index":0,"id":"x",`, "f", open) + piece(`"index":0,"id":"x",`, "f", rest), `x f {"a":1}`},
		"head then empty":      {piece(`"index":0,"id":"x",`, "f", open) + piece(`"index":0,"id":"",`, "", rest), `x f {"a":1}`},
		"id comes late":        {piece(`"index":0,`, "f", open) + piece(`"index":0,"id":"x",`, "", rest), `x f {"a":1}`},
		"no id":                {piece(`"index":0,`, "f", whole) + piece(`"index":1,`, "g", whole), `* f {"a":1}; * g {"a":1}`},
		"no id, no index":      {piece("", "f", whole) + piece("", "g", whole), `* f {"a":1}; * g {"a":1}`},
		"one id twice":         {piece(`"index":0,"id":"x",`, "f", whole) + piece(`"index":1,"id":"x",`, "g", whole), `x f {"a":1}; * g {"a":1}`},
		"Kimi's id":            {piece(`"index":0,"id":"functions.f:0",`, "f", whole), `functions.f:0 f {"a":1}`},
		"blank delta":          {piece(`"index":0,"id":"x",`, "f", whole) + calling(`{"index":1}`), `x f {"a":1}`},
		"empty arguments":      {piece(`"id":"x",`, "f", `""`) + piece(`"id":"y",`, "g", `null`) + piece(`"id":"z",`, "h", `"null"`), `x f {}; y g {}; z h {}`},
		"an object":            {piece(`"id":"x",`, "f", `{"a":1}`), `x f {"a":1}`},
		"streamed twice":       {piece(`"index":0,"id":"x",`, "f", whole) + piece(`"index":1,"id":"x",`, "f", open) + piece(`"index":1,`, "", `" 1}"`), `x f {"a":1}`},
		"twice, no arguments":  {piece(`"index":0,"id":"x",`, "f", `""`) + piece(`"index":1,"id":"x",`, "f", `"{}"`), `x f {}`},
		"twice, no index":      {piece(`"id":"x",`, "f", whole) + piece(`"id":"y",`, "g", whole) + piece(`"id":"x",`, "f", whole), `x f {"a":1}; y g {"a":1}`},
		"twice, in pieces":     {strings.Repeat(piece(`"index":0,"id":"x",`, "f", open)+piece(`"index":0,`, "", rest), 2), `x f {"a":1}`},
		"twice, no id":         {strings.Repeat(piece(`"index":0,`, "f", whole), 2), `* f {"a":1}`},
		"two that are alike":   {piece(`"index":0,"id":"x",`, "f", whole) + piece(`"index":1,"id":"y",`, "f", whole), `x f {"a":1}; y f {"a":1}`},
		"one id, two calls":    {piece(`"index":0,"id":"x",`, "f", whole) + piece(`"index":1,"id":"x",`, "f", `"{\"a\":2}"`), `x f {"a":1}; * f {"a":2}`},
		"index 0, in pieces":   {piece(`"index":0,"id":"x",`, "f", whole) + piece(`"index":0,"id":"y",`, "f", `""`) + piece(`"index":0,`, "", open) + piece(`"index":0,`, "", `"2}"`), `x f {"a":1}; y f {"a":2}`},
		"id changes":           {piece(`"index":0,"id":"x",`, "f", `""`) + piece(`"index":0,"id":"y",`, "", open) + piece(`"index":0,"id":"z",`, "", rest), `x f {"a":1}`},
		"id changes, named":    {piece(`"index":0,"id":"x",`, "f", `""`) + piece(`"index":0,"id":"y",`, "f", open) + piece(`"index":0,"id":"z",`, "f", rest) + piece(`"index":0,"id":"w",`, "f", `""`), `x f {"a":1}`},
		"id changes, no index": {piece(`"id":"x",`, "f", open) + piece(`"id":"y",`, "f", rest) + piece(`"id":"z",`, "f", `""`), `x f {"a":1}`},
		"index changes":        {piece(`"index":0,"id":"x",`, "f", open) + piece(`"index":1,"id":"x",`, "", rest), `x f {"a":1}`},
		"cumulative":           {piece(`"id":"x",`, "f", `"{"`) + piece("", "", open) + piece("", "", open) + piece("", "", whole), `x f {"a":1}`},
		"sent again whole":     {piece(`"id":"x",`, "f", open) + piece("", "", rest) + piece("", "", `"{ \"a\": 1 }"`), `x f {"a":1}`},
		"inner object alike":   {piece(`"id":"x",`, "f", open) + piece("", "", whole) + piece("", "", `"}"`), `x f {"a":{"a":1}}`},
		"empty ones around":    {piece(`"id":"x",`, "f", `"{}"`) + piece("", "", open) + piece("", "", rest) + piece("", "", `"{}"`), `x f {"a":1}`},
		"encoded twice":        {piece(`"id":"x",`, "f", `"\"{\\\"a\\\":1}\""`), `x f {"a":1}`},
		"two that differ":      {piece(`"id":"x",`, "f", whole) + piece(`"id":"x",`, "f", `"{\"a\":2}"`), `x f {"a":1}{"a":2}`},
		"broken":               {piece(`"id":"x",`, "f", open), `x f {"a":`},
	} {
		t.Run(name, func(t *testing.T) {
			reply, _ := mustReply(t, serve(t, streams(test.body, stop)).Model, nil) // "stop", despite the calls
			var got []string
			for _, call := range reply.Calls {
				if strings.HasPrefix(call.ID, "call_") {
					call.ID = "*"
				}
				got = append(got, call.ID+" "+call.Name+" "+call.Arguments)
			}
			if strings.Join(got, "; ") != test.want {
				t.Errorf("got %q", got)
			}
			checkCalls(t, reply.Calls)
		})
	}
}

func checkCalls(t *testing.T, calls []Call) {
	t.Helper()
	taken := map[string]bool{"": true}
	for _, call := range calls {
		if taken[call.ID] || call.Name == "" || call.Arguments == "" {
			t.Errorf("bad call %+v", call)
		}
		taken[call.ID] = true
	}
}

func TestExtraContentGoesBackOnlyToUnknownHosts(t *testing.T) {
	const extra = `"extra_content":{"google":{"thought_signature":"s"}}`
	w := serve(t, streams(calling(`{"id":"x",`+extra+`,"function":{"name":"find"}}`), says(" "), stop))
	reply, _ := mustReply(t, w.Model, nil)
	p := question(Message{Role: Assistant, Calls: reply.Calls}, Message{Role: ToolResult, CallID: "x"})
	for provider, want := range map[string]bool{"compatible": true, "openai": false} {
		if body := modelAt(t, provider, w.server.URL, "m", "").request(p); strings.Contains(string(body), extra) != want {
			t.Errorf("%s is sent %s", provider, body)
		}
	}
}

func TestUsage(t *testing.T) {
	const counts = `"prompt_tokens":300,"completion_tokens":20,"completion_tokens_details":{"reasoning_tokens":7},`
	full := Usage{Model: "deepseek-v4-pro", Input: 300, Cached: 256, Output: 20, Reasoning: 7, Window: 1_048_576}
	openAI := data(`{"choices":[],"usage":{` + counts + `"prompt_tokens_details":{"cached_tokens":256}}}`)
	for name, test := range map[string]struct {
		end  string
		want Usage
	}{
		"on the finish":    {data(`{"choices":[{"finish_reason":"stop"}],"usage":{` + counts + `"prompt_cache_hit_tokens":256}}`), full},
		"after the finish": {finishes("stop") + openAI, full},
		"in the choice":    {data(`{"choices":[{"finish_reason":"stop","usage":{` + counts + `"cached_tokens":256}}]}`), full},
		"repeated":         {data(`{"usage":{"prompt_tokens":300,"completion_tokens":1}}`) + openAI + finishes("stop") + data(`{"usage":{}}`), full},
		"none":             {finishes("stop"), Usage{Model: full.Model, Window: full.Window}},
	} {
		if reply, _ := mustReply(t, serve(t, streams(says("hi"), test.end, done)).Model, nil); reply.Usage != test.want {
			t.Errorf("%s: got %+v", name, reply.Usage)
		}
	}
}

func TestCutReplyKeepsTextAndDropsCalls(t *testing.T) {
	w := serve(t, streams(says("so far"), calling(`{"id":"x","function":{"name":"find","arguments":"{}"}}`), finishes("length"), done))
	if reply, _ := mustReply(t, w.Model, nil); !reply.Cut || reply.Text != "so far" || reply.Calls != nil {
		t.Errorf("got %+v", reply)
	}
}

func TestLeakedCalls(t *testing.T) {
	for text, want := range map[string]bool{
		`Moving. <｜DSML｜tool_calls><｜DSML｜invoke name="find">`: true,
		`<|DSML|tool_calls>`:                                              true,
		`< | | DSML | | invoke name="find">`:                              true,
		`<｜tool▁calls▁begin｜>`:                                            true,
		"<tool_call>\n{\"name\": \"other\"}\n</tool_call>":                true,
		"<tool_response>\n- group 14: tip dresser 010TD01":                true,
		`I will look. find {"name": "R01"}`:                               true,
		`move_objects({"dx": 1})`:                                         true,
		`{"name": "find", "arguments": {}}`:                               true,
		"```json\n{\"name\": \"find\", \"arguments\": {}}\n```":           true,
		`<tools>{"name": "guessed", "arguments": {"dx": 1}}</tools>`:      true,
		`{"name": "find", "arguments": {}} It has been moved.`:            true,
		"Send `{\"name\": \"find\", \"arguments\": {}}` over MCP.":        false,
		"Call it like this:\n```\nfind {\"name\": \"R01\"}\n```":          false,
		"The marker `<tool_call>` is Qwen's.":                             false,
		`I ran find {"name": "R01"} and it is at the origin.`:             false,
		`The pose is {"x": 1}`:                                            false,
		"| a < b | DSML |\n```json\n{\"name\": \"R01\", \"x\": 1}\n```\n": false,
	} {
		if got := leaksCall(text, question().tools.names); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}

func TestOversizedRepliesAreDropped(t *testing.T) {
	var calls strings.Builder
	for i := range maxCalls + 1 {
		calls.WriteString(calling(fmt.Sprintf(`{"index":%d,"function":{"name":"find"}}`, i)))
	}
	megabyte := strings.Repeat("x", 1<<20)
	for name, body := range map[string]string{
		"line":     "data: " + strings.Repeat(megabyte, 9),
		"text":     strings.Repeat(says(megabyte), 9),
		"document": "{\n" + strings.Repeat(megabyte+"\n", 9),
		"calls":    calls.String(),
	} {
		t.Run(name, func(t *testing.T) {
			w := serve(t, streams(body, stop))
			reply, _, err := listen(t, w.Model, nil)
			wantError(t, err, textModelReplyTooLong)
			if reply.Text != "" || w.requests.Load() != 1 {
				t.Errorf("%d bytes kept after %d requests", len(reply.Text), w.requests.Load())
			}
		})
	}
}

// FuzzStream checks what the loop relies on, whatever a server sends.
func FuzzStream(f *testing.F) {
	f.Add(deltaOf(`"reasoning":"想"`) + says("<think>a</thi") + says("nk> b") + stop)
	f.Add(says("a</think>b") + calling(`{"index":0,"id":"x","extra_content":{},"function":{"name":"f","arguments":"{\"a\":1}"}},{"function":{"name":"g","arguments":{}}}`) + stop)
	f.Add(": ping\n" + data(`{"error":{"message":"bad `+testKey+`","code":400}}`) + "error: x\n")
	f.Add(`{"choices":[{"message":{"content":"find {}"},"finish_reason":"length"}],"usage":{"prompt_tokens":1}}`)
	f.Add(streamedAsk + completed(thought+","+aCall))
	m := modelAt(f, "compatible", "http://127.0.0.1", "m", testKey)
	f.Fuzz(func(t *testing.T, body string) {
		h, p := &heard{t: t}, question()
		s := &stream{model: m, watchdog: newWatchdog(usualPatience, func() {}), words: words{listener: h.listener()}}
		defer s.watchdog.stop()
		if strings.HasPrefix(body, "event:") {
			s.model = m.current()
			s.model.quirks |= responsesOnly
		}
		var reply Reply
		failed := s.read(t.Context(), strings.NewReader(body))
		if failed == nil {
			reply, failed = s.conclude(p.tools.names)
		}
		h.mustMatch(s.words.shown())
		if failed != nil && (len(reply.Calls) > 0 || strings.Contains(failed.final().Error(), testKey)) {
			t.Errorf("failed with %v and %+v", failed.final(), reply.Calls)
		}
		checkCalls(t, reply.Calls)
		p.Append(Message{Role: Assistant, Text: reply.Text, Reasoning: reply.Reasoning, Calls: reply.Calls})
		decode[any](t, m.request(p))
	})
}
