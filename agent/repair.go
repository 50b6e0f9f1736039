package agent

import (
	"context"
	"slices"

	"txagent/agent/journal"
	"txagent/agent/tool"
	"txagent/store"
	"txagent/store/msg"
)

func (c *Conversation) repairIfOpen() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.indexInBackground()
	return c.repair()
}

// repair closes a turn that is open in the log but not running.
func (c *Conversation) repair() error {
	if !c.record.Busy {
		return nil
	}
	return c.closeTurn(journal.Failed, textInterrupted.With())
}

// closeTurn ends a turn early, after giving each open call a result: one call
// without a result would make every later request fail.
func (c *Conversation) closeTurn(reason journal.Reason, cause error) error {
	ctx := context.Background()
	reply, err := c.sinceLastReply(ctx)
	if err != nil {
		return err
	}
	gap, err := c.agent.db.Gap(ctx)
	if err != nil {
		return err
	}
	var events []journal.Event
	for i, e := range reply {
		has := func(kind journal.Type) bool {
			return slices.ContainsFunc(reply[i:], func(later journal.Event) bool { return later.Type == kind && later.Call == e.Call })
		}
		if e.Type != journal.ToolCall || has(journal.ToolResult) {
			continue
		}
		changes, err := c.agent.db.ChangesOfCall(ctx, c.id, e.Call, e.Time)
		if err != nil {
			return err
		}
		if has(journal.Approval) && !has(journal.ApprovalEnd) {
			verdict := tool.Lapsed
			if len(changes) > 0 {
				verdict = tool.Approved
			}
			events = append(events, journal.Event{Type: journal.ApprovalEnd, Call: e.Call, Outcome: verdict})
		}
		known := outcomeOfCall(e.Name, changes)
		if len(changes) == 0 && e.Time.Before(gap.To) { // the turn went on after the backup was made
			known = outcome{err: textCallInGap.With()}
		}
		events = append(events, resultEvent(e.Call, known))
	}
	return c.recordEnd(append(events, ending(reason, cause)...))
}

// recordEnd logs the last events of a turn. Its readers get them even on a full disk, and
// they are saved once there is room.
func (c *Conversation) recordEnd(events []journal.Event) error {
	c.record.Busy = false
	err := c.Log.Report(&c.record, events...)
	if store.Refused(err) && !c.awaitsRoom {
		c.awaitsRoom = true
		c.agent.spawn(c, func() {
			// If room never comes, the next start closes the turn.
			_ = store.WhenThereIsRoom(c.agent.life, func() error {
				c.mu.Lock()
				defer c.mu.Unlock()
				err := c.Log.AppendWith(&c.record)
				c.awaitsRoom = store.Refused(err)
				return err
			})
		})
	}
	return err
}

// sinceLastReply returns the events from the calls of the open turn's last reply on.
func (c *Conversation) sinceLastReply(ctx context.Context) (events []journal.Event, err error) {
	page := store.Page{Limit: 100}
	for {
		var earlier []journal.Event
		if earlier, page.Before, err = c.Log.Last(ctx, page); err != nil {
			return nil, err
		}
		events = append(earlier, events...)
		replies := 0
		for i, e := range slices.Backward(events) {
			if e.Type == journal.Usage {
				replies++
			}
			// A reply's calls are saved with its usage, directly before it.
			if e.Type == journal.TurnEnd || replies == 2 {
				return events[i+1:], nil
			}
		}
		if page.Before == 0 {
			return events, nil
		}
	}
}

var textRecipeInterrupted = msg.Define("interrupted.recipe",
	"The recipe was interrupted, and its later steps may not have run. This is what is known of its changes:\n{report}",
	"配方运行被中断，后续步骤可能未运行。其更改的情况如下：\n{report}")

// outcomeOfCall words what is known of an interrupted call from the changes that it made.
func outcomeOfCall(name string, changes []store.Change) outcome {
	switch {
	case len(changes) == 0:
		return outcome{err: textNotRunInterrupted.With()}
	case len(changes) == 1 && changes[0].Tool == name:
		return outcomeOnRecord(changes[0])
	}
	var lines msg.Lines
	var ids []string
	for _, change := range changes {
		if o := outcomeOnRecord(change); o.err != nil {
			lines = append(lines, msg.From(o.err))
		} else {
			lines = append(lines, o.result.Summary...)
		}
		if change.Listed && change.Status != store.Failed {
			ids = append(ids, change.ID.String())
		}
	}
	return outcome{err: textRecipeInterrupted.With("report", msg.OnLines.Join(lines...)).Detail("changes", ids)}
}

func outcomeOnRecord(change store.Change) outcome {
	switch change.Status {
	case store.Applied:
		done := tool.TextChangeApplied.With("change", change.ID, "summary", change.Summary)
		return outcome{result: tool.Result{Text: done.In(msg.English), Summary: msg.Lines{done}, Change: change.ID.String()}}
	case store.Failed, store.Partial:
		return outcome{err: textChangeDidNotHold.With("change", change.ID, "status", change.Status)}
	default:
		return outcome{err: tool.TextOutcomeUnknown.With("change", change.ID, "cause", tool.TextAnswerLost.With()).Detail("change", change.ID.String())}
	}
}
