package llm

import (
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"txagent/store/msg"
)

func badRequest(message string) http.HandlerFunc {
	return answer(400, `{"error":{"message":"`+message+`","type":"invalid_request_error","param":null,"code":"invalid_request_error"}}`)
}

func TestLastingFaultsAreExplainedAndNeverRetried(t *testing.T) {
	const llamaOverflow = `{"code":500,"message":"the request exceeds the available context size","type":"exceed_context_size_error","n_ctx":4096}`
	for name, test := range map[string]struct {
		handler http.HandlerFunc
		want    msg.Entry
		quotes  string
	}{
		"wrong key":            {answer(401, `{"error":{"message":"Authentication Fails"}}`), textModelKeyWrong, "Authentication Fails"},
		"no credit":            {answer(402, `{"error":{"message":"Insufficient Balance"}}`), textModelNoCredit, ""},
		"bare 402":             {answer(402, ""), textModelNoCredit, "HTTP 402"},
		"Qwen's credit":        {answer(400, `{"code":"Arrearage","message":"Access denied"}`), textModelNoCredit, "Access denied"},
		"GLM's credit":         {answer(429, `{"error":{"code":"1113","message":"余额不足"}}`), textModelNoCredit, "余额不足"},
		"OpenAI's credit":      {answer(429, `{"error":{"code":"insufficient_quota","message":"quota"}}`), textModelNoCredit, ""},
		"overflow":             {badRequest("This model's maximum context length is 1048576 tokens"), TextModelOverflow, "1048576"},
		"Qwen's overflow":      {badRequest("Range of input length should be [1, 129024]"), TextModelOverflow, ""},
		"llama.cpp 400":        {answer(400, `{"error":`+llamaOverflow+`}`), TextModelOverflow, ""},
		"llama.cpp 500":        {answer(500, `{"error":`+llamaOverflow+`}`), TextModelOverflow, ""},
		"llama.cpp 200":        {streams(data(`{"error":` + llamaOverflow + `}`)), TextModelOverflow, ""},
		"llama.cpp field":      {streams("error: " + llamaOverflow + "\n\n" + done), TextModelOverflow, ""},
		"GLM's overflow":       {streams(finishes("model_context_window_exceeded"), done), TextModelOverflow, ""},
		"LM Studio's overflow": {answer(400, `{"error":"Trying to keep the first 5000 tokens when context the overflows. However, the model is loaded with context length of only 4096 tokens, which is not enough."}`), TextModelOverflow, "4096"},
		"Claude's overflow":    {badRequest("input length and `max_tokens` exceed context limit: 190000 + 21333 > 200000"), TextModelOverflow, ""},
		"one-api's credit":     {answer(403, `{"error":{"message":"用户额度不足","type":"one_api_error","code":"insufficient_user_quota"}}`), textModelNoCredit, "额度不足"},
		"no such deployment":   {answer(404, `{"error":{"code":"DeploymentNotFound","message":"It does not exist."}}`), textModelUnknown, ""},
		"Gemini's key":         {badRequest("API key not valid. Please pass a valid API key."), textModelKeyWrong, ""},
		"body too large":       {answer(413, "<html>Too Large</html>"), TextModelOverflow, "HTTP 413"},
		"unknown model":        {badRequest("The supported API model names are a or b"), textModelUnknown, "a or b"},
		"Ollama's unknown":     {answer(404, `{"error":"model 'deepseek-v4-pro' not found"}`), textModelUnknown, "not found"},
		"moderation":           {badRequest("Content Exists Risk"), TextModelModerated, ""},
		"filtered":             {streams(says("a"), finishes("content_filter"), done), TextModelModerated, ""},
		"GLM's filter":         {streams(finishes("sensitive"), done), TextModelModerated, ""},
		"vLLM without tools":   {answer(400, `{"object":"error","message":"requires --enable-auto-tool-choice","code":400}`), textModelWithoutTools, ""},
		"template fault":       {answer(500, `{"error":{"code":500,"message":"Jinja Exception: no system role"}}`), TextModelRefused, "no system role"},
		"any other 400":        {badRequest("in the thinking mode must be passed back"), TextModelRefused, "must be passed back"},
		"422 as text":          {answer(422, "cannot\nparse"), TextModelRefused, "cannot parse"},
		"flat error in 200":    {streams(data(`{"object":"error","message":"bad seed","code":400}`)), TextModelRefused, "bad seed"},
		"JSON error in 200":    {streams(`{"error":{"message":"Insufficient Balance"}}`), textModelNoCredit, ""},
		"other JSON in 200":    {streams(`{"status":"ok"}`), textModelAddressWrong, ""},
		"HTML in 200":          {streams("<!doctype html>\n<p>Log in"), textModelAddressWrong, ""},
		"no such path":         {answer(404, "404 page not found"), textModelAddressWrong, "/v1"},
	} {
		t.Run(name, func(t *testing.T) {
			w := serve(t, test.handler)
			_, h, err := listen(t, w.Model, nil)
			wantError(t, err, test.want)
			if !strings.Contains(err.Error(), test.quotes) || w.requests.Load() != 1 || h.retries != nil {
				t.Errorf("after %d requests: %v", w.requests.Load(), err)
			}
			if both := err.Error() + msg.From(err).In(msg.Chinese); strings.Contains(both, "{") {
				t.Errorf("a hole is left in %s", both)
			}
		})
	}
}

func TestPassingFaultsAreRetried(t *testing.T) {
	half := says("half") + calling(`{"id":"x","function":{"name":"find","arguments":"{}"}}`)
	for name, test := range map[string]struct {
		handler http.HandlerFunc
		why     msg.Entry
		retries int
	}{
		"429":              {answer(429, `{"error":{"message":"Too many"}}`), textModelBusy, 5},
		"GLM 1302":         {answer(429, `{"error":{"code":"1302"}}`), textModelBusy, 5},
		"GLM 1305":         {streams(data(`{"error":{"code":"1305"}}`)), textModelServerFault, 5},
		"503":              {answer(503, "<html>"), textModelServerFault, 5},
		"408":              {answer(408, ""), textModelServerFault, 5},
		"connection reset": {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, textModelNoConnection, 5},
		"error after 200":  {streams(half, data(`{"error":{"message":"oops"}}`), stop), textModelServerFault, 5},
		"no resources":     {streams(half, finishes("insufficient_system_resource"), done), textModelServerFault, 5},
		"aborted":          {streams(half, finishes("aborted"), done), textModelServerFault, 5},
		"network_error":    {streams(half, finishes("network_error"), done), textModelServerFault, 5},
		"clean close":      {streams(half), textModelBrokeOff, 5},
		"close in a line":  {streams(half, `data: {"choi`), textModelBrokeOff, 5},
		"DONE, no finish":  {streams(half, done), textModelBrokeOff, 5},
		"unreadable chunk": {streams(half, data("nonsense"), stop), textModelBrokeOff, 5},
		"comments only":    {streams(": keep-alive\n\n"), textModelBrokeOff, 5},
		"no output":        {streams(says("\n"), stop), textModelSaidNothing, 2},
		"only reasoning":   {streams(deltaOf(`"reasoning_content":"hm"`), stop), textModelSaidNothing, 2},
		"leaked call":      {streams(says("Done <｜DS"), says("ML｜tool_calls>"), stop), textModelCallLeaked, 2},
		"nameless call":    {streams(half, calling(`{"id":"y","function":{"arguments":"{}"}}`), stop), textModelCallNameless, 2},
	} {
		t.Run(name, func(t *testing.T) {
			reply, h := mustReply(t, serve(t, test.handler, fine).Model, nil)
			if reply.Text != "fine" || reply.Calls != nil || len(h.retries) != 1 || h.retries[0].Parts["cause"].Key != test.why {
				t.Errorf("got %+v after %v", reply, h.retries)
			}

			always := serve(t, test.handler)
			reply, _, err := listen(t, always.Model, nil)
			if err == nil || msg.From(err).Parts["cause"].Key != test.why || int(always.requests.Load()) != 1+test.retries {
				t.Errorf("after %d requests: %v", always.requests.Load(), err)
			}
			if test.retries == garbledRetries && reply.Text+reply.Reasoning != "" {
				t.Errorf("a useless reply was kept: %+v", reply)
			}
		})
	}
}

func TestRetryAfter(t *testing.T) {
	busy := func(retryAfter string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", retryAfter)
			w.WriteHeader(http.StatusTooManyRequests)
		}
	}
	w := serve(t, busy("0"), busy("Mon, 02 Jan 2006 15:04:05 GMT"), busy("3600"))
	w.patience.pause = time.Hour
	_, _, err := listen(t, w.Model, nil)
	wantError(t, err, textModelGaveUp)
	if w.requests.Load() != 3 {
		t.Errorf("%d requests", w.requests.Load())
	}

	var f fault
	if f.honour("soon"); f.pause(time.Second) != time.Second {
		t.Error("an unreadable header changed the pause")
	}
	if f.honour("50"); f.pause(time.Second) < 20*time.Second {
		t.Error("the header was ignored")
	}
}

func keepsAlive(w http.ResponseWriter, r *http.Request) {
	for r.Context().Err() == nil {
		_, _ = io.WriteString(w, ": keep-alive\n\n")
		w.(http.Flusher).Flush()
		time.Sleep(time.Millisecond)
	}
}

func TestStalls(t *testing.T) {
	const short = 10 * time.Millisecond
	for name, test := range map[string]struct {
		handler         http.HandlerFunc
		silence, output time.Duration
	}{
		"no headers":       {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, short, time.Hour},
		"mid-reasoning":    {hangs(deltaOf(`"reasoning_content":"hm"`)), short, time.Hour},
		"only keep-alives": {keepsAlive, time.Hour, short},
	} {
		t.Run(name, func(t *testing.T) {
			w := serve(t, test.handler)
			w.patience.silence, w.patience.output = test.silence, test.output
			_, h, err := listen(t, w.Model, nil)
			if err == nil || msg.From(err).Parts["cause"].Key != textModelStalled || len(h.retries) != passingRetries {
				t.Errorf("got %v after %v", err, h.retries)
			}
		})
	}
}

func TestQueuedRequestIsAnnouncedOnce(t *testing.T) {
	w := serve(t, streams(": keep-alive\n\n: keep-alive\n\n", says("hi"), stop))
	w.patience.waiting = 0
	if _, h := mustReply(t, w.Model, nil); len(h.notices) != 1 || h.notices[0].Key != textModelQueued {
		t.Errorf("got %v", h.notices)
	}
}

func TestFinishedReplyDoesNotWaitForTheServerToClose(t *testing.T) {
	for _, end := range []string{stop, finishes("stop")} {
		w := serve(t, hangs(says("hi"), end))
		w.patience.closing = time.Millisecond
		if reply, h := mustReply(t, w.Model, nil); reply.Text != "hi" || h.retries != nil {
			t.Errorf("got %+v after %v", reply, h.retries)
		}
	}
}

func TestCancel(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{"mid-text": hangs(says("hi")), "between attempts": answer(500, "")} {
		t.Run(name, func(t *testing.T) {
			w := serve(t, handler)
			w.patience.pause = time.Hour
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			_, err := w.Stream(ctx, question(), Listener{Text: func(string) { go cancel() }, Retry: func(*msg.Message) { cancel() }})
			if !errors.Is(err, context.Canceled) || w.requests.Load() != 1 {
				t.Errorf("got %v after %d requests", err, w.requests.Load())
			}
		})
	}
}

func TestUntrustedCertificateIsUnreachableAtOnce(t *testing.T) {
	server := httptest.NewUnstartedServer(fine)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	_, h, err := listen(t, modelAt(t, "compatible", server.URL, "m", testKey), nil)
	wantError(t, err, textModelUnreachable)
	if h.retries != nil || !strings.Contains(err.Error(), "certificate") {
		t.Errorf("got %v after %v", err, h.retries)
	}
}

func TestEchoedKeysAreScrubbed(t *testing.T) {
	for _, echo := range []string{testKey, "Bearer%20" + testKey, testKey[:12] + "...", "sk-0a1b****8293", "****8293", `\u0073` + testKey[1:]} {
		w := serve(t, answer(500, `{"error":"`+echo+`"}`), answer(401, `{"error":{"message":"the key `+echo+` is bad"}}`))
		_, h, err := listen(t, w.Model, nil)
		wantError(t, err, textModelKeyWrong)
		if told := err.Error() + h.retries[0].Error(); strings.Contains(strings.ReplaceAll(told, w.Host(), ""), "8293") || strings.Contains(told, "0a1b") {
			t.Errorf("%s shows in %s", echo, told)
		}
	}
}

func TestEndlessErrorBodyIsCut(t *testing.T) {
	w := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusBadRequest)
		for r.Context().Err() == nil {
			_, _ = io.WriteString(w, strings.Repeat("bad ", 1000))
		}
	})
	_, _, err := listen(t, w.Model, nil)
	wantError(t, err, TextModelRefused)
	if len(err.Error()) > 2*maxQuote {
		t.Errorf("the error has %d bytes", len(err.Error()))
	}
}
