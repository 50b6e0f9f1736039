package tool

import (
	"context"

	"txagent/ps"
	"txagent/store"
)

// PlanRevert plans the undoing of a change. Objects that are back already are left out
// silently. One that was changed since refuses the whole revert, unless skipChanged.
func (c *Call) PlanRevert(ctx context.Context, id store.ChangeID, skipChanged bool) (Plan, error) {
	change, err := c.gate.db.Change(ctx, id)
	if err != nil {
		return Plan{}, err
	}
	if err = canRevert(change); err != nil {
		return Plan{}, err
	}
	if t := c.gate.Lookup(change.Tool); t != nil && t.undoer != nil {
		return c.gate.planLocalRevert(ctx, change, t.undoer)
	}
	study, err := c.Study()
	if err != nil {
		return Plan{}, err
	}
	if change.Study != study.Study || change.Fake != study.Fake {
		return Plan{}, TextRevertOtherStudy.With("change", change.ID, "study", change.Study)
	}
	made, err := c.gate.editsMade(ctx, change)
	if err != nil {
		return Plan{}, err
	}
	inverse, err := study.Invert(ctx, made)
	if err != nil {
		return Plan{}, err
	}
	edits, changed := inverse.Edits, inverse.Changed
	plan := Plan{Edits: edits, Warnings: inverse.Warnings}
	plan.Summary = textRevertSummary.With("change", id, "count", plan.total())
	if inverse.Reloaded {
		plan.Warnings = append(plan.Warnings, textRevertByPath.With())
	}
	switch {
	case len(changed) > 0 && (!skipChanged || len(edits) == 0):
		return Plan{}, TextRevertBlocked.With("change", id, "paths", changed).Detail("can_skip", len(edits) > 0)
	case len(changed) > 0:
		plan.Warnings = append(plan.Warnings, textRevertSkips.With("paths", changed))
	case len(edits) == 0:
		plan.Summary = TextNothingToRevert.With("change", id)
	default:
		plan.reverts = change
	}
	return plan, nil
}

func canRevert(change store.Change) error {
	switch {
	case !change.Revertible:
		return TextNotRevertible.With("change", change.ID)
	case change.Status == store.Failed:
		return TextRevertOfFailed.With("change", change.ID)
	case change.Status == store.Pending:
		return textRevertOfPending.With("change", change.ID)
	}
	return nil
}

// editsMade gives the edits as they really came out. For an unknown outcome that is all
// of them: the study's values will tell.
func (g *Gate) editsMade(ctx context.Context, change store.Change) ([]ps.Edit, error) {
	var plan storedPlan
	var applied ps.Applied
	if err := g.db.ChangePlan(ctx, change.ID, &plan, &applied); err != nil {
		return nil, err
	}
	for _, created := range applied.Created {
		plan.Edits[created.Index].ID = created.ID
	}
	if change.Status != store.Partial {
		return plan.Edits, nil
	}
	left := make([]ps.Edit, len(applied.Left))
	for i, found := range applied.Left {
		left[i] = plan.Edits[found.Index]
		left[i].After = found.Value
	}
	return left, nil
}
