package llm

import (
	"net/http"
	"strings"
	"testing"

	"txagent/store/msg"
)

func event(kind, fields string) string {
	return "event: " + kind + "\n" + data(`{"type":"`+kind+`",`+fields+`}`)
}

const (
	thought = `{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"sealed"}`
	aCall   = `{"type":"function_call","id":"fc_1","call_id":"x","name":"find","arguments":"{\"a\":1}"}`
	aText   = `{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Found.","annotations":[]}]}`
	counts  = `"usage":{"input_tokens":300,"input_tokens_details":{"cached_tokens":256},"output_tokens":20,"output_tokens_details":{"reasoning_tokens":7}}`
)

func completed(output string) string {
	return event("response.completed", `"response":{"status":"completed","error":null,"incomplete_details":null,"output":[`+output+`],`+counts+`}`)
}

var (
	begun       = event("response.created", `"response":{"status":"in_progress","error":null,"output":[],"usage":null}`)
	streamedAsk = begun + event("response.output_item.done", `"output_index":0,"item":`+thought) +
		event("response.output_item.added", `"output_index":1,"item":{"type":"function_call","call_id":"x","name":"find","arguments":""}`) +
		event("response.function_call_arguments.delta", `"output_index":1,"delta":"{\"a\""`) +
		event("response.function_call_arguments.delta", `"output_index":1,"delta":":1}"`) +
		event("response.output_item.done", `"output_index":1,"item":`+aCall)
	streamedText = begun + event("response.output_text.delta", `"delta":"Fou"`) + event("response.output_text.delta", `"delta":"nd."`)
)

// astra refuses chat completions as GPT-6 Astra does.
func astra(t *testing.T, responses func(sent) http.HandlerFunc) (*gateway, *Model) {
	g := newGateway(t, func(s sent) http.HandlerFunc {
		switch {
		case s.target == "/v1/responses":
			return responses(s)
		case s.has(`"reasoning_effort":"none"`):
			return badRequest("Unsupported value: 'reasoning_effort' does not support 'none' with this model. Supported values are: 'low', 'medium'.")
		}
		return badRequest(toolsNeedNoEffort)
	})
	return g, modelAt(t, "compatible", g.URL+"/v1", "plant-gpt-vision", testKey)
}

func TestAToolRoundThroughTheResponsesAPI(t *testing.T) {
	g, m := astra(t, func(s sent) http.HandlerFunc {
		if s.has("function_call_output") {
			return streams(streamedText, completed(aText))
		}
		return streams(streamedAsk, completed(thought+","+aCall))
	})
	p := question(Message{Role: User, Text: "see", Pictures: [][]byte{{1}}})
	first, _ := mustReply(t, m, p)
	if want := (Usage{m.name, 300, 256, 20, 7, m.window}); len(first.Calls) != 1 || first.Calls[0].Arguments != `{"a":1}` || first.Usage != want {
		t.Fatalf("got %+v", first)
	}
	before := g.last().body
	p.Append(Message{Role: Assistant, Calls: first.Calls})
	p.Append(Message{Role: ToolResult, CallID: first.Calls[0].ID, Text: "at 5"})
	if second, _ := mustReply(t, m, p); second.Text != "Found." || len(g.requests()) != 4 {
		t.Errorf("got %+v after %d requests", second, len(g.requests()))
	}
	const want = `{"model":"plant-gpt-vision","stream":true,"store":false,"include":["reasoning.encrypted_content"],"tools":[` +
		`{"type":"function","strict":false,"name":"find","description":"","parameters":{"properties":{},"type":"object"}},` +
		`{"type":"function","strict":false,"name":"move_objects","description":"","parameters":{"properties":{},"type":"object"}}],` +
		`"input":[{"role":"system","content":"system"},{"role":"user","content":"hello"},` +
		`{"role":"user","content":[{"type":"input_text","text":"see"},{"type":"input_image","detail":"auto","image_url":"data:image/png;base64,AQ=="}]},` +
		`{"type":"reasoning","summary":[],"encrypted_content":"sealed"},` +
		`{"type":"function_call","call_id":"x","name":"find","arguments":"{\"a\":1}"},` +
		`{"type":"function_call_output","call_id":"x","output":"at 5"}]}`
	if got := g.last().body; got != want || !strings.HasPrefix(got, strings.TrimSuffix(before, "]}")) {
		t.Errorf("sent %s\nafter %s", got, before)
	}
	if chat := modelAt(t, "compatible", g.URL, "m", "").request(p); strings.Contains(string(chat), "sealed") {
		t.Errorf("another model is sent %s", chat)
	}
}

func TestHowAResponseEnds(t *testing.T) {
	ends := func(status, fields string) string {
		return event("response."+status, `"response":{"status":"`+status+`",`+fields+`}`)
	}
	for name, test := range map[string]struct {
		handler http.HandlerFunc
		text    string
		cut     bool
		fails   msg.Entry
	}{
		"not streamed":   {handler: streams(`{"object":"response","status":"completed","output":[` + aText + `]}`), text: "Found."},
		"only at last":   {handler: streams(begun, completed(aText)), text: "Found."},
		"cut":            {handler: streams(streamedText, streamedAsk, ends("incomplete", `"incomplete_details":{"reason":"max_output_tokens"}`)), text: "Found.", cut: true},
		"filtered":       {handler: streams(ends("incomplete", `"incomplete_details":{"reason":"content_filter"}`)), fails: TextModelModerated},
		"too long":       {handler: streams(ends("failed", `"error":{"code":"context_length_exceeded","message":"no"}`)), fails: TextModelOverflow},
		"an error":       {handler: streams(streamedAsk, event("error", `"code":"server_error","message":"oops"`)), fails: textModelGaveUp},
		"a call, no end": {handler: streams(streamedAsk, done), fails: textModelGaveUp},
		"no such API":    {handler: answer(404, "404 page not found"), fails: textModelNeedsResponses},
	} {
		t.Run(name, func(t *testing.T) {
			_, m := astra(t, always(test.handler))
			reply, _, err := listen(t, m, nil)
			if test.fails != "" {
				wantError(t, err, test.fails)
			} else if err != nil || reply.Text != test.text || reply.Cut != test.cut || reply.Calls != nil {
				t.Errorf("got %+v, %v", reply, err)
			}
		})
	}
}

func TestReasoningThatAnotherAccountSealedIsLeftOut(t *testing.T) {
	_, m := astra(t, func(s sent) http.HandlerFunc {
		if s.has("sealed") {
			return badRequest("The encrypted content could not be verified.")
		}
		return streams(completed(aText))
	})
	call := Call{ID: "x", Name: "find", Extra: []byte(`{"encrypted_reasoning":["sealed"]}`)}
	mustReply(t, m, question(Message{Role: Assistant, Calls: []Call{call}}, Message{Role: ToolResult, CallID: "x"}))
}
