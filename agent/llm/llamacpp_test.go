package llm

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"txagent/store/msg"
)

// llama answers as llama.cpp b9222 does.
func llama(t *testing.T, prompt, models string) *Model {
	routes := http.NewServeMux()
	routes.Handle("POST /apply-template", answer(200, `{"prompt":"`+prompt+`"}`))
	routes.Handle("GET /v1/models", answer(200, `{"data":[`+models+`]}`))
	return modelAt(t, "llamacpp", serve(t, routes.ServeHTTP).server.URL+"/v1", "m", "")
}

func TestLlamaCppGivesItsWindow(t *testing.T) {
	const small, large = `{"id":"smol.gguf","meta":{"n_ctx":8192,"n_ctx_train":16384}}`, `{"id":"m","meta":{"n_ctx":65536}}`
	for _, c := range []struct {
		models    string
		set, want int
	}{{small, 32768, 8192}, {small + "," + large, 32768, 65536}, {large, 20000, 20000}, {small, 20000, 8192}, {`{"id":"m"}`, 32768, 32768}} {
		m := llama(t, "<tools>"+ProbeTool, c.models)
		m.window = c.set
		if served, err := m.AsServed(t.Context()); err != nil || served.Window() != c.want {
			t.Errorf("%+v: got %d, %v", c, served.Window(), err)
		}
	}
}

func TestATemplateThatDropsToolsIsRefused(t *testing.T) {
	if _, err := llama(t, "<|im_start|>user Hello", "").AsServed(t.Context()); !textModelTemplateLacksTools.Is(err) {
		t.Errorf("got %v", err)
	}
	silent := modelAt(t, "llamacpp", serve(t, answer(404, "")).server.URL, "m", "")
	if _, err := silent.AsServed(t.Context()); err != nil {
		t.Errorf("a server that does not say: %v", err)
	}
}

func TestReadingAPromptIsNoStall(t *testing.T) {
	const progress = `{"choices":[{"delta":{"role":"assistant","content":null}}],"prompt_progress":{"total":4000,"cache":0,"processed":512}}`
	w := serve(t, func(out http.ResponseWriter, r *http.Request) {
		for range 15 {
			streams(data(progress))(out, r)
			out.(http.Flusher).Flush()
			time.Sleep(100 * time.Millisecond)
		}
		streams(data(`{"choices":[{"delta":{"content":"Hi"},"finish_reason":"stop"}]}`), done)(out, r)
	})
	w.patience.output, w.patience.waiting = time.Second, 0
	var notices msg.Lines
	reply, err := w.Stream(t.Context(), NewPrompt("system"), Listener{Notice: func(m *msg.Message) { notices = append(notices, m) }})
	if err != nil || reply.Text != "Hi" || len(notices) != 1 || !strings.Contains(notices.In(msg.English), "512 of ") {
		t.Errorf("got %q, %v, %v", reply.Text, notices, err)
	}
}

func TestAListOfAnythingGetsTypes(t *testing.T) {
	got, err := objectSchema([]byte(`{"properties": {"data": {"description": "\"items\":true", "type": "array", "items": true}}}`))
	const want = `{"properties":{"data":{"description":"\"items\":true","type":"array","items":{"type":["string","number","boolean","null"]}}},"type":"object"}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}
