package llm

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/go-json-experiment/json"

	"txagent/store/wake"
)

// ProbeTool is the one tool of the request that Test makes.
const ProbeTool = "txagent_probe"

// standing is whether the model in force is known not to work.
type standing struct {
	keyRejected atomic.Bool
	testFailed  atomic.Bool
	changed     *wake.Signal
	onKey       func(rejected bool) // may be nil
}

func (s *standing) failing() bool { return s.keyRejected.Load() || s.testFailed.Load() }

func (s *standing) set(flag *atomic.Bool, to bool) {
	if flag.Swap(to) == to {
		return
	}
	if flag == &s.keyRejected && s.onKey != nil {
		s.onKey(to)
	}
	s.changed.Fire()
}

// Test makes a real, tiny request with a tool. A list of models proves nothing: it may be
// public, missing, or have models that cannot call tools.
func (m *Model) Test(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, m.patience.test)
	defer cancel()
	served, err := m.AsServed(limited)
	if err == nil {
		err = served.tryOnce(limited)
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		err = m.timedOut().final()
	}
	m.standing.set(&m.standing.testFailed, err != nil)
	return err
}

func (m *Model) tryOnce(ctx context.Context) error {
	p := NewPrompt("This is a test of the connection.")
	p.SetTools([]Tool{{Name: ProbeTool, Description: "Does nothing."}})
	p.Append(Message{Role: User, Text: "Reply with OK."})
	impatient := *m
	impatient.patience.once = true
	_, failed := impatient.complete(ctx, func(now *Model) []byte { return now.briefRequest(p, sideJobOutput) }, nil, Listener{})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case failed == nil || failed.void: // what the model said does not matter
		return nil
	}
	return failed.final()
}

// List names the models that the provider offers. Azure's list has not the user's
// deployments but all that could be deployed, so there it is empty.
func (m *Model) List(ctx context.Context) ([]string, error) {
	if m.profile == azure {
		return []string{}, nil
	}
	limited, cancel := context.WithTimeout(ctx, m.patience.list)
	defer cancel()
	names, failed := m.list(limited)
	switch {
	case failed == nil:
		return names, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		failed = m.timedOut()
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
