package llm

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

// Output caps, in tokens.
const (
	sideJobOutput  = 512
	thinkingOutput = 4096 // the least that leaves a thinking model room for an answer
)

// patience is how long a model is waited for.
type patience struct {
	silence time.Duration // with no bytes at all
	output  time.Duration // with keep-alives but no output
	waiting time.Duration // until the user hears that the request is queued
	closing time.Duration // for the usage, once the reply has finished
	drain   time.Duration // for the end of the body, so that the connection can be used again
	pause   time.Duration // before the first retry; it doubles up to maxPause
}

// DeepSeek itself gives up on a queued request after ten minutes.
var usualPatience = patience{
	silence: 5 * time.Minute, output: 11 * time.Minute, waiting: 10 * time.Second,
	closing: 5 * time.Second, drain: 200 * time.Millisecond, pause: 500 * time.Millisecond,
}

const (
	maxPause      = 10 * time.Second
	maxRetryAfter = time.Minute
	listTimeout   = 30 * time.Second
)

// Model is one model at one address. It never changes, and is safe for concurrent use.
type Model struct {
	choice
	key      string
	execute  executor
	patience patience
}

// Name is the model's name, as it is sent.
func (m *Model) Name() string { return m.name }

// Local reports whether the model is at a loopback or private address.
func (m *Model) Local() bool { return m.base.local() }

// Host is where prompts go, with the port if the address has one.
func (m *Model) Host() string { return m.base.Host }

// Window is the size of the model's context in tokens.
func (m *Model) Window() int { return m.window }

// SeesPictures reports whether the model is known to take images.
func (m *Model) SeesPictures() bool {
	name := strings.ToLower(m.name)
	return name == "deepseek-flash" || atLeast(name, "gpt-", 5, 0) || atLeast(name, "kimi-k", 2, 5) ||
		strings.Contains(name, "-vl") || strings.Contains(name, "vision")
}

// Stream asks the model, and asks again after a fault that may pass. With an error,
// the reply holds the pieces shown so far and no calls. The error is ctx.Err() or a
// *msg.Message.
func (m *Model) Stream(ctx context.Context, p *Prompt, l Listener) (Reply, error) {
	if p.tools.err != nil {
		return Reply{}, p.tools.err
	}
	reply, err := m.complete(ctx, m.request(p), p.tools.names, l)
	if err != nil {
		return reply, err
	}
	reply.Usage.Model, reply.Usage.Window = m.name, m.window
	if counted := reply.Usage.Input; counted > 0 {
		p.drift = counted - p.estimate()
		if !p.warned && m.truncated(counted, p.estimate()) {
			p.warned = true
			tell(l.Notice, textModelTruncates.With("counted", counted, "sent", p.estimate()))
		}
	}
	return reply, nil
}

// Size estimates a prompt in tokens, corrected by the provider's last count of it.
func (m *Model) Size(p *Prompt) int {
	dialect := m.profile.dialect
	dialect.pictures = m.SeesPictures()
	p.encode(dialect)
	return p.estimate() + p.drift
}

func (m *Model) request(p *Prompt) []byte {
	// The cap counts against the window, so it shrinks as the prompt nears the end. Half
	// of what seems left is kept back, since new text is only estimated.
	room := (m.window - m.Size(p)) / 2
	thinking, _ := m.profile.thinking(m.name, m.thinking)
	return p.body(m.head(m.name, thinking, min(m.profile.output, max(room, thinkingOutput))))
}

// truncated guesses from the server's count whether it dropped part of the prompt.
func (m *Model) truncated(counted, sent int) bool {
	const slack = 1000
	return m.profile.truncates && sent-counted > slack &&
		(counted < sent/2 || counted <= m.window && m.window < sent)
}

// SideJob is a question beside the conversation: no tools, no thinking, and on the
// provider's own host its cheap model.
type SideJob struct {
	System, User string
	Output       int // tokens
}

// Ask runs a side job with a short answer, such as a title.
func (m *Model) Ask(ctx context.Context, system, user string) (string, error) {
	return m.Work(ctx, SideJob{System: system, User: user, Output: sideJobOutput})
}

// Work runs a side job on the model's host.
func (m *Model) Work(ctx context.Context, job SideJob) (string, error) {
	reply, err := m.complete(ctx, m.sideJob(job), nil, Listener{})
	if err != nil {
		return "", err
	}
	text := strings.TrimSpace(reply.Text)
	if text == "" {
		return "", textModelGaveUp.With("cause", textModelSaidNothing.With())
	}
	return text, nil
}

func (m *Model) sideJob(job SideJob) []byte {
	name, output := m.name, thinkingOutput
	if m.base.owner() != nil {
		name = cmp.Or(m.profile.cheap, name)
	}
	thinking, off := m.profile.thinking(name, false)
	if off {
		output = job.Output
	}
	p := NewPrompt(job.System)
	p.Append(Message{Role: User, Text: job.User})
	p.encode(m.profile.dialect)
	return p.body(m.head(name, thinking, min(output, m.window/2)))
}

// head opens a request. It has no temperature and no tool_choice, which several
// providers refuse.
func (m *Model) head(name, thinking string, output int) []byte {
	head := appendString(append(make([]byte, 0, 256), `{"model":`...), name)
	head = append(append(head, `,"stream":true,"stream_options":{"include_usage":true}`...), thinking...)
	if m.profile == llamaCpp { // or it is silent until it has read the whole prompt
		head = append(head, `,"return_progress":true`...)
	}
	if output > 0 {
		head = appendString(append(head, ','), cmp.Or(m.profile.capField, "max_tokens"))
		head = strconv.AppendInt(append(head, ':'), int64(output), 10)
	}
	return head
}

func (m *Model) complete(ctx context.Context, body []byte, tools map[string]bool, l Listener) (Reply, error) {
	for retries := 0; ; retries++ {
		reply, failed := m.attempt(ctx, body, tools, l)
		switch {
		case failed == nil:
			return reply, nil
		case ctx.Err() != nil:
			return reply, ctx.Err()
		case retries >= failed.retries:
			if failed.void {
				tell(l.Retry, nil)
				reply = Reply{}
			}
			return reply, failed.final()
		}
		tell(l.Retry, textModelRetrying.With("cause", failed.why, "retry", retries+1, "retries", failed.retries))
		select {
		case <-time.After(failed.pause(min(m.patience.pause<<retries, maxPause))):
		case <-ctx.Done():
			return Reply{}, ctx.Err()
		}
	}
}

// List names the models that the provider offers, which also tests the key.
func (m *Model) List(ctx context.Context) ([]string, error) {
	limited, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	names, failed := m.list(limited)
	switch {
	case failed == nil:
		return names, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	return nil, failed.final()
}

func (m *Model) list(ctx context.Context) ([]string, *fault) {
	body, failed := m.send(ctx, http.MethodGet, "models", nil)
	if failed != nil {
		return nil, failed
	}
	defer body.Close()
	var answer struct {
		Data []struct {
			ID string `json:"id"`
		} `json:"data"`
	}
	if json.UnmarshalRead(io.LimitReader(body, maxReply), &answer) != nil {
		return nil, m.wrongAddress()
	}
	names := make([]string, len(answer.Data))
	for i, model := range answer.Data {
		names[i] = model.ID
	}
	slices.Sort(names)
	return names, nil
}
