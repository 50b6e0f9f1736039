package llm

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// maxReply bounds a reply and any one line of it, in bytes. The longest reply that a
// model can write is about 2 MB.
const maxReply = 8 << 20

// lenient replaces invalid UTF-8 instead of refusing it.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// chunk is one event of a stream, or a whole answer from a server that did not stream.
type chunk struct {
	Choices []choiceChunk  `json:"choices"`
	Usage   *wireUsage     `json:"usage"`
	Error   jsontext.Value `json:"error"`
	Message jsontext.Value `json:"message"` // of a flat error

	Progress *promptProgress `json:"prompt_progress"`
}

func (c *chunk) complains() bool {
	hasText := func(v jsontext.Value) bool { return v.Kind() == '"' && string(v) != `""` }
	return c.Error.Kind() == '{' || hasText(c.Error) || len(c.Choices) == 0 && hasText(c.Message)
}

type choiceChunk struct {
	Delta   delta      `json:"delta"`
	Message *delta     `json:"message"`
	Finish  string     `json:"finish_reason"`
	Usage   *wireUsage `json:"usage"` // where Kimi puts it
}

type delta struct {
	Content          content     `json:"content"`
	Refusal          string      `json:"refusal"`
	ReasoningContent string      `json:"reasoning_content"`
	Reasoning        string      `json:"reasoning"`
	Calls            []callDelta `json:"tool_calls"`
}

type wireUsage struct {
	Prompt        int `json:"prompt_tokens"`
	Completion    int `json:"completion_tokens"`
	CacheHits     int `json:"prompt_cache_hit_tokens"`
	Cached        int `json:"cached_tokens"`
	PromptDetails struct {
		Cached int `json:"cached_tokens"`
	} `json:"prompt_tokens_details"`
	CompletionDetails struct {
		Reasoning int `json:"reasoning_tokens"`
	} `json:"completion_tokens_details"`
}

// stream assembles one reply from the body of a response.
type stream struct {
	model    *Model
	watchdog *watchdog
	chunk    chunk // reused for every event

	words  words
	calls  callList
	usage  Usage
	finish string
	size   int  // bytes of output
	queued bool // the user has heard that the request waits
}

// read takes each data line for an event, since some servers leave out the blank line
// between them. It succeeds only if the reply is known to be whole.
func (s *stream) read(ctx context.Context, body io.Reader) *fault {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxReply)
	var failed *fault
	for failed == nil && ctx.Err() == nil && lines.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		field, value, _ := bytes.Cut(line, []byte(":"))
		value = bytes.TrimSpace(value)
		switch {
		case string(field) == "data" && string(value) == "[DONE]":
			return s.done(body)
		case string(field) == "data" && len(value) > 0:
			failed = s.event(value)
		case string(field) == "error":
			failed = s.model.refusal(http.StatusOK, value)
		case bytes.HasPrefix(line, []byte("{")):
			return s.document(bytes.Clone(line), lines)
		case bytes.HasPrefix(line, []byte("<")):
			failed = s.model.wrongAddress()
		case bytes.HasPrefix(line, []byte(":")):
			s.keptAlive()
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return tooLong()
	}
	return cmp.Or(failed, s.checkFinished())
}

// done takes [DONE] for the finish of a text. A call needs its own: it might have been cut.
func (s *stream) done(body io.Reader) *fault {
	s.watchdog.expectWithin(s.model.patience.drain)
	_, _ = io.CopyN(io.Discard, body, maxErrorBody) // a failure costs only the connection
	return s.checkWhole()
}

func (s *stream) checkWhole() *fault {
	if s.finish == "" && len(s.calls) == 0 && s.words.text.Len() > 0 {
		s.finish = "stop"
	}
	return s.checkFinished()
}

func (s *stream) keptAlive() {
	if s.size == 0 && !s.queued && time.Since(s.watchdog.started) >= s.model.patience.waiting {
		s.queued = true
		tell(s.words.listener.Notice, textModelQueued.With("host", s.model.Host()))
	}
}

// document reads a body that is one JSON value and no stream.
func (s *stream) document(text []byte, rest *bufio.Scanner) *fault {
	for rest.Scan() {
		if text = append(text, rest.Bytes()...); len(text) > maxReply {
			return tooLong()
		}
	}
	if failed := s.event(text); failed != nil {
		return failed
	}
	if len(s.chunk.Choices) == 0 && s.finish == "" {
		return s.model.wrongAddress()
	}
	return s.checkWhole()
}

func (s *stream) checkFinished() *fault {
	if s.finish == "" {
		return s.brokenOff()
	}
	return nil
}

func (s *stream) brokenOff() *fault { return passing(textModelBrokeOff.With("host", s.model.Host())) }

func tooLong() *fault {
	return &fault{why: textModelReplyTooLong.With("megabytes", maxReply>>20, "calls", maxCalls), void: true}
}

func (s *stream) event(data []byte) *fault {
	if s.model.quirks.has(responsesOnly) {
		return s.responseEvent(data)
	}
	c := &s.chunk
	*c = chunk{Choices: c.Choices[:0]}
	if json.Unmarshal(data, c, lenient) != nil {
		return s.brokenOff()
	}
	if c.complains() {
		return s.model.refusal(http.StatusOK, data)
	}
	if c.Progress != nil {
		s.reading(c.Progress)
	}
	if len(c.Choices) > 0 {
		choice := &c.Choices[0]
		s.count(choice.Usage)
		if failed := s.add(cmp.Or(choice.Message, &choice.Delta)); failed != nil {
			return failed
		}
		if choice.Finish != "" {
			s.finish = choice.Finish
			s.watchdog.expectWithin(s.model.patience.closing)
		}
	}
	s.count(c.Usage)
	return nil
}

func (s *stream) add(d *delta) *fault {
	s.model.noteReasoningField(d)
	reasoning := cmp.Or(d.ReasoningContent, d.Reasoning, d.Content.thinking)
	text := cmp.Or(d.Content.text, d.Refusal)
	size := len(reasoning) + len(text)
	for i := range d.Calls {
		size += s.calls.add(&d.Calls[i])
		if len(s.calls) > maxCalls {
			return tooLong()
		}
	}
	if size == 0 {
		return nil
	}
	if s.size += size; s.size > maxReply {
		return tooLong()
	}
	s.watchdog.expectWithin(s.model.patience.output)
	s.words.think(reasoning)
	s.words.content(text)
	return nil
}

// count keeps the last usage, since some servers repeat it with running totals.
func (s *stream) count(u *wireUsage) {
	if u != nil && u.Prompt+u.Completion > 0 {
		s.usage = Usage{
			Input: u.Prompt, Cached: cmp.Or(u.CacheHits, u.PromptDetails.Cached, u.Cached),
			Output: u.Completion, Reasoning: u.CompletionDetails.Reasoning,
		}
	}
}

// conclude judges a finished reply. Calls decide for themselves, whatever the finish says.
func (s *stream) conclude(tools map[string]bool) (Reply, *fault) {
	s.words.flush()
	reply := s.words.shown()
	reply.Usage = s.usage
	switch s.finish {
	case "length":
		reply.Cut = true
		return reply, nil
	case "content_filter", "sensitive":
		return reply, lasting(s.model.explain(TextModelModerated, s.finish))
	case "model_context_window_exceeded":
		return reply, lasting(s.model.explain(TextModelOverflow, s.finish))
	case "insufficient_system_resource", "aborted", "abort", "network_error", "error":
		return reply, passing(s.model.explain(textModelServerFault, s.finish))
	}
	calls, wellFormed := s.calls.finish()
	switch {
	case !wellFormed:
		return reply, garbled(textModelCallNameless)
	case len(calls) > 0:
		reply.Calls = calls
	case strings.TrimSpace(reply.Text) == "":
		return reply, garbled(textModelSaidNothing)
	case leaksCall(reply.Text, tools):
		return reply, garbled(textModelCallLeaked)
	}
	return reply, nil
}
