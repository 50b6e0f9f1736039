package tool

import (
	"slices"

	"txagent/ps"
	"txagent/store"
	"txagent/store/msg"
)

// outcome is what PS's answer says about the study. Unless the change was applied, the
// output's summary is the call's error.
type outcome struct {
	status  store.ChangeStatus
	output  Output
	applied *ps.Applied
}

func ended(status store.ChangeStatus, words *msg.Message) outcome {
	return outcome{status: status, output: Output{Summary: words}}
}

func unknown(change store.Change, cause *msg.Message) outcome {
	return ended(store.Unknown, TextOutcomeUnknown.With("change", change.ID, "cause", cause).Detail("change", change.ID.String()))
}

func succeeded(change store.Change) outcome {
	o := ended(store.Applied, TextChangeApplied.With("change", change.ID, "summary", change.Summary))
	o.output.Data = map[string]any{"total": change.Total}
	return o
}

func judge(change store.Change, plan *Plan, answer ps.Answer) outcome {
	switch fault := answer.Fault; {
	case fault != nil && fault.Code == ps.FaultLost:
		return unknown(change, TextAnswerLost.With())
	case fault != nil && fault.MayHaveWritten():
		return unknown(change, fault.Explain())
	case fault != nil:
		return ended(store.Failed, fault.Explain())
	case plan.Command == nil:
		return judgeEdits(change, plan.Edits, answer)
	case plan.Command.Check == nil:
		var end ps.Ended
		if answer.Result != nil && answer.Decode(&end) == nil && end.Error != "" {
			return ended(store.Failed, textCommandFailed.With("cause", msg.Clip(end.Error, 1000)))
		}
		return succeeded(change)
	}
	output, err := plan.Command.Check(answer)
	if err != nil {
		return ended(store.Failed, msg.From(err))
	}
	return outcome{status: store.Applied, output: output}
}

func judgeEdits(change store.Change, edits []ps.Edit, answer ps.Answer) outcome {
	applied := new(ps.Applied)
	if err := answer.Decode(applied); err != nil {
		return unknown(change, msg.From(err))
	}
	if !wellFormed(applied, len(edits)) {
		return unknown(change, ps.TextPSFailed.With("cause", msg.Clip(string(answer.Result), 200)))
	}
	var o outcome
	switch applied.Outcome {
	case ps.OutcomeApplied:
		o = succeeded(change)
	case ps.OutcomeRefused:
		o = ended(store.Failed, refusal(edits, applied.Conflicts))
	case ps.OutcomeRestored:
		o = ended(store.Failed, TextChangeRestored.With(failedEdit(edits, applied.Failed)...))
	case ps.OutcomePartial:
		var left []string
		for _, found := range applied.Left {
			left = append(left, edits[found.Index].Differing(found.Value)...)
		}
		words := TextChangePartial.With(append(failedEdit(edits, applied.Failed), "left", left, "change", change.ID)...)
		o = ended(store.Partial, words.Detail("change", change.ID.String()))
	}
	o.applied = applied
	return o
}

// wellFormed checks an answer before its indexes are used.
func wellFormed(a *ps.Applied, edits int) bool {
	outside := func(index int) bool { return index < 0 || index >= edits }
	if slices.ContainsFunc(a.Conflicts, func(c ps.Conflict) bool { return outside(c.Index) }) ||
		slices.ContainsFunc(a.Left, func(f ps.Found) bool { return outside(f.Index) }) ||
		slices.ContainsFunc(a.Created, func(c ps.Created) bool { return outside(c.Index) }) {
		return false
	}
	switch a.Outcome {
	case ps.OutcomeRefused:
		return len(a.Conflicts) > 0
	case ps.OutcomeRestored, ps.OutcomePartial:
		return a.Failed != nil && !outside(a.Failed.Index)
	default:
		return a.Outcome == ps.OutcomeApplied
	}
}

// failedEdit gives the values that name the write which went wrong.
func failedEdit(edits []ps.Edit, failed *ps.Failure) []any {
	var cause any = msg.Clip(failed.Cause, 500)
	if failed.Cause == "" {
		cause = textReadBackWrong.With()
	}
	return []any{"number", failed.Index + 1, "total", len(edits), "path", edits[failed.Index].Path, "cause", cause}
}

// refusal says what differs. A lock is no difference: asking again would not help.
func refusal(edits []ps.Edit, conflicts []ps.Conflict) *msg.Message {
	entry := TextChangeRefused
	blocks := func(c ps.Conflict) bool { return c.Reason == ps.ReasonLocked || c.Reason == ps.ReasonInUse }
	if differences := slices.DeleteFunc(slices.Clone(conflicts), blocks); len(differences) > 0 {
		entry = TextStudyChanged
		conflicts = differences
	}
	listed := make([]map[string]any, min(len(conflicts), shownEdits))
	for i, c := range conflicts[:len(listed)] {
		e := edits[c.Index]
		listed[i] = map[string]any{"id": e.ID, "path": e.Path, "reason": c.Reason, "expected": e.Field.Show(e.Before), "found": e.Field.Show(c.Value)}
	}
	first := conflicts[0]
	return entry.With("count", len(conflicts), "first", edits[first.Index].Explain(first)).Detail("conflicts", listed)
}
