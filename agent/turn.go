package agent

import (
	"cmp"
	"context"
	"log/slog"

	"txagent/agent/journal"
	"txagent/agent/llm"
	"txagent/agent/tool"
	"txagent/store"
	"txagent/store/msg"
)

const maxSteps = 200

// turn is the work from a user's message to the model's last word.
type turn struct {
	*Conversation
	model    *llm.Model
	language msg.Language
	ctx      context.Context
	stop     context.CancelFunc
	done     chan struct{}
	repeats  repeats
	served   bool // model is as its server runs it

	// Guarded by the conversation's lock.
	ownMode tool.Mode // overrides the conversation's, if set
	joined  int       // messages that the model has not seen
}

func newTurn(c *Conversation, model *llm.Model, opening Message) *turn {
	t := &turn{Conversation: c, model: model, language: opening.Language, ownMode: opening.Mode, done: make(chan struct{})}
	t.ctx, t.stop = context.WithCancel(c.agent.life)
	return t
}

// run is the loop: ask the model, run its calls, and repeat until it has no more.
func (t *turn) run() {
	for steps := 1; ; steps++ {
		reason, err := t.step()
		switch {
		case t.ctx.Err() != nil:
			reason = journal.Stopped
			err = nil
		case steps == maxSteps && reason == "", steps > maxSteps:
			reason = journal.Limit
			err = textStepLimit.With("count", steps)
		}
		if reason != "" && t.end(reason, err) {
			return
		}
	}
}

// step returns why the turn should end, or nothing if the model has results to read.
func (t *turn) step() (journal.Reason, error) {
	if err := t.prepare(); err != nil {
		return journal.Failed, err
	}
	reply, err := t.askWithinWindow()
	switch {
	case err != nil:
		return journal.Failed, err
	case reply.Cut:
		return journal.Limit, textAnswerCut.With()
	case len(reply.Calls) == 0:
		return journal.Done, nil
	}
	if err = t.runCalls(reply.Calls); err != nil {
		return journal.Failed, err
	}
	switch {
	case t.history.asked:
		return journal.Done, nil
	case t.repeats.stuck:
		return journal.Limit, textRepeating.With()
	}
	return "", nil
}

// prepare makes the prompt ready, and compacts it if it nears the model's window.
func (t *turn) prepare() (err error) {
	if err = t.admit(); err != nil {
		return err
	}
	if err = t.recall(); err != nil {
		return err
	}
	if !t.served {
		if t.model, err = t.model.AsServed(t.ctx); err != nil {
			return err
		}
		t.served = true
	}
	if window := t.model.Window(); t.size() > full(window) {
		_, err = t.compact(max(window/4, min(t.history.unread(), window/2)))
	}
	return err
}

// askWithinWindow compacts and asks once more if the provider says that the prompt is too long.
func (t *turn) askWithinWindow() (llm.Reply, error) {
	reply, err := t.ask()
	if !llm.TextModelOverflow.Is(err) {
		return reply, err
	}
	if failed := t.Log.Append(journal.Event{Type: journal.Retry}); failed != nil {
		return reply, failed
	}
	if done, failed := t.compact(min(t.model.Window(), tokens(t.history.messages)) / 4); !done {
		return reply, cmp.Or(failed, err)
	}
	return t.ask()
}

func (t *turn) prompt() *llm.Prompt { return t.history.forModel(&t.agent.gate.Registry) }

// admit brings the history up to date, and lets in the messages and news that wait.
func (t *turn) admit() error {
	err := t.history.catchUp(t.Log)
	t.mu.Lock()
	waiting := t.joined > 0 || len(t.history.news) > 0
	if err == nil && waiting {
		err = t.Log.Append(journal.Event{Type: journal.Joined})
		t.joined = 0
		t.repeats = repeats{}
	}
	t.mu.Unlock()
	if err == nil && waiting {
		err = t.history.catchUp(t.Log)
	}
	return err
}

// ask streams one reply into the log.
func (t *turn) ask() (llm.Reply, error) {
	ctx, abandon := context.WithCancelCause(t.ctx)
	defer abandon(nil)
	record := func(events ...journal.Event) {
		if err := t.Log.Append(events...); err != nil {
			abandon(err)
		}
	}
	reply, err := t.model.Stream(ctx, t.prompt(), llm.Listener{
		Text:      func(text string) { t.Log.Stream(journal.Text, text) },
		Reasoning: func(text string) { t.Log.Stream(journal.Reasoning, text) },
		Notice:    func(notice *msg.Message) { record(journal.Event{Type: journal.Notice, Notice: notice}) },
		Retry: func(why *msg.Message) {
			record(journal.Event{Type: journal.Retry})
			if why != nil {
				record(journal.Event{Type: journal.Notice, Notice: why})
			}
		},
	})
	if ctx.Err() != nil {
		return reply, context.Cause(ctx)
	}
	if err != nil {
		return reply, err
	}
	return reply, t.Log.Report(nil, replyEnd(reply)...)
}

// replyEnd gives a reply's calls and then its usage, which marks the reply as whole.
func replyEnd(reply llm.Reply) (events []journal.Event) {
	for _, call := range reply.Calls {
		events = append(events, journal.Event{Type: journal.ToolCall, Call: call.ID, Name: call.Name, Arguments: call.Arguments, Extra: call.Extra})
	}
	return append(events, journal.Event{Type: journal.Usage, Usage: &reply.Usage})
}

// end closes the turn, unless a message has joined that the model should still answer.
func (t *turn) end(reason journal.Reason, cause error) (ended bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if reason == journal.Done && t.joined > 0 {
		return false
	}
	if t.agent.life.Err() != nil {
		reason = journal.Failed
		cause = textInterrupted.With()
	}
	var err error
	if reason == journal.Done {
		err = t.recordEnd(ending(reason, nil))
	} else { // a failed write may have left calls without results
		err = t.closeTurn(reason, cause)
	}
	if err != nil && !store.Refused(err) {
		slog.Error("the end of a turn was not saved", "conversation", t.id, "error", err)
	}
	t.stop()
	t.turn = nil
	close(t.done)
	if t.ownMode != "" {
		t.agent.ModesChanged.Fire()
	}
	t.indexInBackground()
	if reason == journal.Done && !t.record.Titled {
		t.nameInBackground(t.model)
	}
	return true
}

// ending gives the events that close a turn. cause may be nil.
func ending(reason journal.Reason, cause error) []journal.Event {
	end := journal.Event{Type: journal.TurnEnd, Reason: reason}
	if cause == nil {
		return []journal.Event{end}
	}
	notice := journal.Event{Type: journal.Notice, Notice: msg.From(cause), ForModel: reason == journal.Limit}
	if reason == journal.Failed {
		notice.Error = msg.FailureOf(cause)
	}
	return []journal.Event{notice, end}
}
