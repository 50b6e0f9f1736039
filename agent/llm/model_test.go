package llm

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"txagent/agent/llm/llmtest"
)

func TestToolRoundWithTheScriptedModel(t *testing.T) {
	server, m := scripted(t)
	hold := make(chan struct{})
	server.Script(
		llmtest.Reply{Status: 503},
		llmtest.Reply{Reasoning: "let me look", Calls: []llmtest.Call{{Name: "find", Arguments: `{"name": "R01"}`}}},
		llmtest.Reply{Compute: func(r llmtest.Request) llmtest.Reply {
			return llmtest.Reply{Text: r.Last().Content, Hold: hold, Rest: " mm"}
		}})
	p := question(Message{Role: User, Text: strings.Repeat("long ", 200)})
	first, _ := mustReply(t, m, p)
	if len(first.Calls) != 1 || first.Calls[0].Arguments != `{"name": "R01"}` || first.Usage.Reasoning == 0 {
		t.Fatalf("got %+v", first)
	}
	p.Append(Message{Role: Assistant, Reasoning: first.Reasoning, Calls: first.Calls})
	p.Append(Message{Role: ToolResult, CallID: first.Calls[0].ID, Text: "at 5"})
	second, err := m.Stream(t.Context(), p, Listener{Text: func(piece string) {
		if piece == "5" {
			close(hold) // the piece came while the reply was still open
		}
	}})
	if err != nil || second.Text != "at 5 mm" || second.Usage.Cached == 0 {
		t.Errorf("got %+v, %v", second, err)
	}
	if resent := server.Requests()[2].Messages[3].Reasoning; resent != "let me look" || server.Rewrites() != 0 {
		t.Errorf("resent %q, with %d rewrites", resent, server.Rewrites())
	}
}

func TestAskAndList(t *testing.T) {
	server, m := scripted(t)
	if title, err := m.Ask(t.Context(), "Name it", "hello"); err != nil || title != llmtest.Title {
		t.Errorf("got %q, %v", title, err)
	}
	if names, err := m.List(t.Context()); err != nil || !slices.Equal(names, []string{"deepseek-flash", "deepseek-v4-pro"}) {
		t.Errorf("got %q, %v", names, err)
	}

	server.ExpectRefusals()
	_, err := modelAt(t, "compatible", server.URL, "m", testKey).List(t.Context())
	wantError(t, err, textModelKeyWrong)
	_, err = modelAt(t, "compatible", server.URL, "m", "").List(t.Context())
	wantError(t, err, textModelKeyMissing)
	_, err = serve(t, streams("<html>")).List(t.Context())
	wantError(t, err, textModelAddressWrong)
	_, err = serve(t, streams(deltaOf(`"reasoning":"hm"`), finishes("length"))).Ask(t.Context(), "", "")
	wantError(t, err, textModelGaveUp)
}

func TestOpenAIVariablesAreIgnored(t *testing.T) {
	other := serve(t, fine)
	t.Setenv("OPENAI_BASE_URL", other.server.URL)
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"} {
		t.Setenv(name, "secret")
	}
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Custom: secret")
	w := serve(t, func(w http.ResponseWriter, r *http.Request) {
		for name, values := range r.Header {
			if name == "Authorization" || strings.Contains(values[0], "secret") {
				t.Errorf("sent %s: %s", name, values)
			}
		}
		if r.URL.Path != "/v1/chat/completions" {
			t.Errorf("asked for %s", r.URL)
		}
		fine(w, r)
	})
	mustReply(t, modelAt(t, "compatible", w.server.URL+"/v1", "m", ""), nil)
	if other.requests.Load() != 0 {
		t.Error("OPENAI_BASE_URL was followed")
	}
}

func TestRedirectsAreNotFollowed(t *testing.T) {
	other := serve(t, fine)
	w := serve(t, http.RedirectHandler(other.server.URL, http.StatusTemporaryRedirect).ServeHTTP)
	_, _, err := listen(t, w.Model, nil)
	wantError(t, err, textModelRedirects)
	if other.connections.Load() != 0 {
		t.Error("the redirect was followed")
	}
}

func TestProxyIsUsedButNotForLoopback(t *testing.T) {
	proxy, direct := serve(t, streams(says("proxied"), stop)), serve(t, fine)
	proxyURL, _ := url.Parse(proxy.server.URL)
	through := newTransport(http.ProxyURL(proxyURL))
	for base, want := range map[string]string{"http://model.invalid/v1": "proxied", direct.server.URL: "fine"} {
		m := through.model(modelAt(t, "compatible", base, "m", "").choice, "")
		if reply, _ := mustReply(t, m, nil); reply.Text != want {
			t.Errorf("%s answered %q", base, reply.Text)
		}
	}
}

func TestConnectionIsKept(t *testing.T) {
	w := serve(t, answer(500, "oops"), streams(says("hi"), stop, strings.Repeat(": padding\n", 2000)))
	w.patience.drain = w.patience.silence
	for range 5 {
		mustReply(t, w.Model, nil)
	}
	if w.connections.Load() != 1 {
		t.Errorf("%d connections", w.connections.Load())
	}
}

func TestAddresses(t *testing.T) {
	for text, want := range map[string]struct {
		base  string
		local bool
	}{
		"https://API.DeepSeek.com:443/v1/chat/completions/": {"https://api.deepseek.com/v1", false},
		"https://api.deepseek.com.example.org":              {"https://api.deepseek.com.example.org", false},
		"http://127.0.0.1.example.org/":                     {"http://127.0.0.1.example.org", false},
		"http://203.0.113.5:8080":                           {"http://203.0.113.5:8080", false},
		"http://[2001:db8::1]":                              {"http://[2001:db8::1]", false},
		"http://[::1]:80/v1":                                {"http://[::1]/v1", true},
		"http://localhost:11434/v1":                         {"http://localhost:11434/v1", true},
		"http://192.168.1.5/v1":                             {"http://192.168.1.5/v1", true},
		"http://gpu01.local/v1":                             {"http://gpu01.local/v1", true},
	} {
		if got, err := parseAddress(text); err != nil || got.String() != want.base || got.local() != want.local {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}
