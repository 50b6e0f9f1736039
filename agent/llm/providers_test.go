package llm

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"txagent/store/msg"
)

// gateway is a server that decides by what it is sent, and keeps that.
type gateway struct {
	URL string
	mu  sync.Mutex
	got []sent
}

type sent struct {
	target, body string
	header       http.Header
}

func (s sent) has(text string) bool { return strings.Contains(s.body, text) }

func newGateway(t *testing.T, decide func(sent) http.HandlerFunc) *gateway {
	g := &gateway{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		request := sent{r.URL.RequestURI(), string(body), r.Header}
		g.mu.Lock()
		g.got = append(g.got, request)
		g.mu.Unlock()
		decide(request)(w, r)
	}))
	t.Cleanup(server.Close)
	g.URL = server.URL
	return g
}

func (g *gateway) requests() []sent {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.got)
}

func (g *gateway) last() sent { return g.requests()[len(g.requests())-1] }

func always(handler http.HandlerFunc) func(sent) http.HandlerFunc {
	return func(sent) http.HandlerFunc { return handler }
}

func TestAzureTakesEachFormOfItsAddress(t *testing.T) {
	// Its first chunk has only the verdict of the content filter.
	g := newGateway(t, always(streams(data(`{"choices":[],"prompt_filter_results":[{"prompt_index":0}]}`), says("fine"), stop)))
	const version, v1 = "?api-version=2024-10-21", "/openai/v1/chat/completions"
	for _, test := range []struct{ provider, path, name, target string }{
		{"azure", "", "plant 7", v1},
		{"azure", "/openai/", "plant 7", v1},
		{"azure", "/openai/v1/", "plant 7", v1},
		{"azure", "/openai/v1/responses", "plant 7", v1},
		{"azure", "/openai/v1?api-version=preview", "plant 7", v1 + "?api-version=preview"},
		{"azure", "/" + version, "plant 7", "/openai/deployments/plant%207/chat/completions" + version},
		{"azure", "/openai/deployments/own", "own", v1},
		{"azure", "/openai/deployments/own/chat/completions" + version, "own", "/openai/deployments/own/chat/completions" + version},
		{"compatible", "/apim/deployments/own" + version, "own", "/apim/deployments/own/chat/completions" + version},
	} {
		m := modelAt(t, test.provider, g.URL+test.path, "plant 7", testKey)
		mustReply(t, m, nil)
		got := g.last()
		if got.target != test.target || !got.has(`"model":"`+test.name+`"`) || m.Name() != test.name {
			t.Errorf("%s: asked %s for %s", test.path, got.target, m.Name())
		}
		if got.header.Get("api-key") != testKey || got.header.Get("Authorization") != "" {
			t.Errorf("%s: sent %v", test.path, got.header)
		}
	}
}

// These models are built and never asked.
func TestAProvidersOwnHostsAndWindows(t *testing.T) {
	for _, test := range []struct {
		base, model, profile string
		window               int
	}{
		{"https://plant.openai.azure.com", "prod", "azure", 128_000},
		{"https://plant.cognitiveservices.azure.com/openai/v1", "GPT-5.6", "azure", 272_000},
		{"https://openai.azure.com.example.org", "m", "compatible", 1 << 15},
		{"https://dashscope-us.aliyuncs.com/compatible-mode/v1", "m", "qwen", 1 << 17},
		{"https://ws-1.cn-beijing.maas.aliyuncs.com/compatible-mode/v1", "m", "qwen", 1 << 17},
		{"https://api.moonshot.cn/v1", "kimi-k3.1-pro", "kimi", 1 << 20},
		{"https://api.moonshot.cn/v1", "kimi-k2.6", "kimi", 1 << 18},
		{"https://api.z.ai/api/paas/v4", "glm-5.3", "glm", 1_000_000},
		{"https://api.z.ai/api/paas/v4", "glm-4.7", "glm", 200_000},
	} {
		if m := modelAt(t, "compatible", test.base, test.model, ""); m.profile.ID != test.profile || m.Window() != test.window {
			t.Errorf("%+v: got %s with %d", test, m.profile.ID, m.Window())
		}
	}
	if m := modelAt(t, "openai", openAI.BaseURL, "gpt-6-astra", ""); !m.current().quirks.has(responsesOnly) {
		t.Error("GPT-6 is first asked in vain")
	}
}

const toolsNeedNoEffort = "Function tools with reasoning_effort are not supported for gpt-5.6-sol in /v1/chat/completions. " +
	"To use function tools, use /v1/responses or set reasoning_effort to 'none'."

func afterACall() *Prompt {
	call := Message{Role: Assistant, Reasoning: "hm", Calls: []Call{{ID: "x", Name: "find", Arguments: "{}"}}}
	return question(Message{Role: Assistant, Text: "Hi"}, Message{Role: User, Text: "Go"}, call, Message{Role: ToolResult, CallID: "x"})
}

func TestARefusalThatSaysHowIsActedOnOnce(t *testing.T) {
	for name, test := range map[string]struct {
		provider, refusal string
		refuses           func(sent) bool
	}{
		"tools need no effort": {"compatible", toolsNeedNoEffort, func(s sent) bool { return !s.has(`"reasoning_effort":"none"`) }},
		"on a deployment":      {"azure", toolsNeedNoEffort, func(s sent) bool { return !s.has(`"reasoning_effort":"none"`) }},
		"an old api-version":   {"azure", "Unrecognized request argument supplied: stream_options", func(s sent) bool { return s.has("stream_options") }},
		"no reasoning back":    {"compatible", "property 'reasoning_content' is unsupported", func(s sent) bool { return s.has("reasoning") }},
		"all reasoning back": {"compatible", "The reasoning_content in the thinking mode must be passed back to the API.",
			func(s sent) bool { return strings.Count(s.body, "reasoning_content") < 2 }},
		"no switch": {"qwen", "The value of the enable_thinking parameter is restricted", func(s sent) bool { return s.has("enable_thinking") }},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGateway(t, func(s sent) http.HandlerFunc {
				if test.refuses(s) {
					return badRequest(test.refusal)
				}
				return fine
			})
			m := modelAt(t, test.provider, g.URL, "any-name", testKey)
			_, h := mustReply(t, m, afterACall())
			mustReply(t, m, afterACall())
			if len(g.requests()) != 3 || h.retries != nil {
				t.Errorf("%d requests, and the user heard %v", len(g.requests()), h.retries)
			}
			stubborn := newGateway(t, always(badRequest(test.refusal)))
			_, _, err := listen(t, modelAt(t, test.provider, stubborn.URL, "any-name", testKey), afterACall())
			if wantError(t, err, TextModelRefused); len(stubborn.requests()) > 4 {
				t.Errorf("%d requests in vain", len(stubborn.requests()))
			}
		})
	}
}

func TestASideJobFindsTheNameOfTheOutputCap(t *testing.T) {
	g := newGateway(t, func(s sent) http.HandlerFunc {
		if s.has(`"max_tokens"`) {
			return badRequest("Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
		}
		return fine
	})
	if title, err := modelAt(t, "compatible", g.URL, "m", "").Ask(t.Context(), "Name it", "hello"); title != "fine" || !g.last().has(maxCompletionTokens) {
		t.Errorf("got %q, %v", title, err)
	}
}

func TestReasoningGoesBackWithCallsUnderTheNameThatItCameWith(t *testing.T) {
	for _, test := range [][3]string{
		{"vllm", "reasoning", "reasoning"}, {"vllm", "reasoning_content", "reasoning_content"}, {"ollama", "reasoning", "reasoning"},
		{"qwen", "reasoning_content", "reasoning_content"}, {"llamacpp", "reasoning_content", "reasoning_content"},
		{"compatible", "reasoning_content", "reasoning_content"}, {"compatible", "reasoning", "reasoning"}, {"openai", "reasoning", ""},
	} {
		g := newGateway(t, always(streams(deltaOf(`"`+test[1]+`":"hm"`), calling(`{"id":"x","function":{"name":"find"}}`), stop)))
		m, p := modelAt(t, test[0], g.URL, "m", ""), question()
		reply, _ := mustReply(t, m, p)
		p.Append(Message{Role: Assistant, Reasoning: reply.Reasoning, Calls: reply.Calls})
		p.Append(Message{Role: ToolResult, CallID: "x"})
		mustReply(t, m, p)
		if got := g.last(); got.has(`"hm"`) != (test[2] != "") || test[2] != "" && !got.has(`"`+test[2]+`":"hm"`) {
			t.Errorf("%v: sent %s", test, got.body)
		}
	}
}

func TestQwensQuotaIsALimitAMinuteAndItsKeysAreRegional(t *testing.T) {
	quota := func(message string) http.HandlerFunc {
		return answer(429, `{"error":{"code":"insufficient_quota","message":"`+message+`"}}`)
	}
	for provider, message := range map[string]string{
		"qwen":       "You exceeded your current quota, please check your plan and billing details.",
		"compatible": "Allocated quota exceeded, please increase your quota limit.",
	} {
		m := modelAt(t, provider, serve(t, quota(message), fine).server.URL, "m", testKey)
		if _, h := mustReply(t, m, nil); len(h.retries) != 1 || h.retries[0].Parts["cause"].Key != textModelBusy {
			t.Errorf("%s: %v", provider, h.retries)
		}
		failed, waited := m.refusal(429, []byte(message)), time.Duration(0)
		for retry := range failed.retries {
			waited += failed.pause(min(usualPatience.pause<<retry, maxPause))
		}
		if waited < time.Minute {
			t.Errorf("%s: the retries end after %v", provider, waited)
		}
	}
	for want, handler := range map[msg.Entry]http.HandlerFunc{
		textModelNoCredit:    quota("Free allocated quota exceeded."),
		textModelKeyRegional: answer(401, `{"error":{"code":"invalid_api_key","message":"Incorrect API key provided."}}`),
	} {
		_, _, err := listen(t, modelAt(t, "qwen", serve(t, handler).server.URL, "m", testKey), nil)
		wantError(t, err, want)
	}
}

func TestATestIsARealRequest(t *testing.T) {
	for name, test := range map[string]struct {
		chat http.HandlerFunc
		want msg.Entry
	}{
		"answers":      {fine, ""},
		"only thinks":  {streams(deltaOf(`"reasoning":"hm"`), stop), ""},
		"wrong key":    {answer(401, "no"), textModelKeyWrong},
		"no tools":     {badRequest("m does not support tools"), textModelWithoutTools},
		"is down":      {answer(503, ""), textModelGaveUp},
		"says nothing": {hangs(), textModelUnreachable},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGateway(t, always(test.chat))
			m := modelAt(t, "compatible", g.URL, "m", testKey)
			if test.want == textModelUnreachable {
				m.patience.test = 50 * time.Millisecond
			}
			err := m.Test(t.Context())
			if test.want != "" {
				wantError(t, err, test.want)
			}
			if (err != nil) != (test.want != "") || m.standing.failing() != (err != nil) || len(g.requests()) > 1 {
				t.Errorf("after %d requests: %v", len(g.requests()), err)
			}
		})
	}
}

func TestATimeoutIsToldInPlainWords(t *testing.T) {
	for _, handler := range []http.HandlerFunc{hangs(`{"data":[`), func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }} {
		w := serve(t, handler)
		w.patience.list = 30 * time.Millisecond
		_, err := w.List(t.Context())
		if wantError(t, err, textModelUnreachable); !strings.Contains(err.Error(), "did not answer in time.") {
			t.Error(err)
		}
	}
}
