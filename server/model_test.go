package server

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"txagent/agent/llm/llmtest"
)

func TestAModelIsReadyOnlyWhileItsKeyIsNotRejected(t *testing.T) {
	model := llmtest.New(t)
	model.ExpectRefusals()
	// A gateway whose list of models is public.
	public := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			w.WriteHeader(http.StatusUnauthorized)
		}
		_, _ = w.Write([]byte(`{"data": [{"id": "deepseek-flash"}]}`))
	}))
	defer public.Close()
	s := bareSite(t, nil)
	save := func(address, key string) {
		s.want(200, "PUT /api/model", `{"provider": "compatible", "model": "deepseek-flash", "base_url": "`+address+`", "key": "`+key+`"}`)
	}
	ready := func() string { return s.want(200, "GET /api/status", "").text("model_ready") }

	save(public.URL, "wrong")
	s.want(200, "GET /api/model/available", "")
	s.wantError(422, "wrong_key", "POST /api/model/test", "")
	equal(t, "ready after a failed test", ready(), "false")

	save(model.URL, "wrong")
	c := s.chat()
	c.send("hello")
	c.until("turn_end")
	equal(t, "ready after a rejected turn", ready(), "false")
	save(model.URL, "wrong")
	equal(t, "ready with the same key saved again", ready(), "false")

	save(model.URL, model.Key)
	equal(t, "ready after a test", s.want(200, "POST /api/model/test", "").text("ready"), "true")
}

func TestACallThatIsStreamedTwiceMovesOnce(t *testing.T) {
	call := `{"id":"x","function":{"name":"move_objects","arguments":"{\"names\":[\"a\"],\"dz\":\"100\"}"},"index":`
	replies := make(chan string, 1)
	replies <- `"tool_calls":[` + call + `0},` + call + `1}]`
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		delta := `"content":"Done."`
		select {
		case delta = <-replies:
		default:
		}
		_, _ = w.Write([]byte(`data: {"choices":[{"delta":{` + delta + `},"finish_reason":"stop"}]}` + "\n\ndata: [DONE]\n\n"))
	}))
	defer model.Close()
	s := bareSite(t, map[string]string{"TXAGENT_BASE_URL": model.URL, "TXAGENT_MODEL": "m"})
	s.ps = s.attach(t.Context(), smallCell)
	before, c := s.clampHeight(), s.chat()
	s.want(202, "POST "+c.path+"/messages", `{"text": "Lift it", "approval_mode": "auto_safe"}`)
	equal(t, "calls", strings.Count(c.until("turn_end").of("tool_call").join("name", " "), "move_objects"), 1)
	equal(t, "lifted by", s.clampHeight()-before, 100.0)
}
