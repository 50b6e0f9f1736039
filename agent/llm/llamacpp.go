package llm

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

const (
	probeTimeout = 5 * time.Second
	probeChat    = `,"messages":[{"role":"user","content":"Hello"}],"tools":[{"type":"function","function":{"name":"` +
		ProbeTool + `","description":"A test.","parameters":{"type":"object","properties":{}}}}]}`
)

// AsServed is the model as its server runs it now. llama.cpp is asked for its context size,
// and whether its chat template has a place for tools: without one it drops them silently,
// and the model only talks of work. What the server does not say stays as it was set.
func (m *Model) AsServed(ctx context.Context) (*Model, error) {
	if m.profile != llamaCpp {
		return m, nil
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	var rendered struct {
		Prompt string `json:"prompt"`
	}
	chat := append(appendString([]byte(`{"model":`), m.name), probeChat...)
	m.probe(ctx, http.MethodPost, "../apply-template", chat, &rendered)
	if rendered.Prompt != "" && !strings.Contains(rendered.Prompt, ProbeTool) {
		return m, textModelTemplateLacksTools.With("host", m.Host(), "model", m.name)
	}
	var list struct {
		Data []struct {
			ID   string `json:"id"`
			Meta struct {
				Window int `json:"n_ctx"`
			} `json:"meta"`
		} `json:"data"`
	}
	m.probe(ctx, http.MethodGet, "models", nil, &list)
	served := *m
	for _, entry := range list.Data {
		// A server with one model takes any name for it.
		if window := entry.Meta.Window; (entry.ID == m.name || len(list.Data) == 1) && window >= minWindow && (window < m.window || m.window == m.profile.window) {
			served.window = min(window, maxWindow)
		}
	}
	return &served, nil
}

// probe leaves failures for the request that follows, which explains and retries them.
func (m *Model) probe(ctx context.Context, method, path string, request, answer any) {
	if body, failed := m.send(ctx, method, path, request); failed == nil {
		defer body.Close()
		_ = json.UnmarshalRead(io.LimitReader(body, maxReply), answer, lenient)
	}
}

// promptProgress is how far llama.cpp has read a prompt, which on a CPU takes minutes.
type promptProgress struct {
	Total     int `json:"total"`
	Processed int `json:"processed"`
}

func (s *stream) reading(p *promptProgress) {
	s.watchdog.expectWithin(s.model.patience.output)
	if !s.queued && p.Processed < p.Total && time.Since(s.watchdog.started) >= s.model.patience.waiting {
		s.queued = true
		tell(s.words.listener.Notice, textModelReading.With("host", s.model.Host(), "done", p.Processed, "total", p.Total))
	}
}
