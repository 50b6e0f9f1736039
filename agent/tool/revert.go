package tool

import (
	"cmp"
	"context"
	"slices"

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
	finder, err := newFinder(ctx, study, made)
	if err != nil {
		return Plan{}, err
	}
	edits, changed := invert(made, finder)
	reloaded := finder.reloaded
	for _, e := range made {
		if e.Field == ps.EditOrder {
			back, differing, err := invertOrder(ctx, study, e)
			if err != nil {
				return Plan{}, err
			}
			edits, changed, reloaded = append(back, edits...), append(changed, differing...), ps.LoadOf(e.ID) != study.Load
		}
	}
	plan := Plan{Edits: edits}
	if plan.Summary = textRevertSummary.With("change", id, "count", plan.total()); reloaded {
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

// invert gives the edits that lead back, and the paths of what no longer is as it was left.
func invert(made []ps.Edit, finder *finder) (edits []ps.Edit, changed []string) {
	var renamed []*ps.Object
	var deletions []ps.Edit
	oldNames := map[string]string{}
	for _, e := range made {
		if ps.IsLabel(e.ID) { // it goes with the new object that it was made on
			continue
		}
		if e.Field == ps.EditOrder {
			continue
		}
		o, back := finder.find(e)
		earlier, known := finder.renew(e.Before)
		switch {
		case back:
		case o == nil || !known:
			changed = append(changed, cmp.Or(e.PathAfter, e.Path))
		case e.Field == ps.EditName:
			renamed, oldNames[o.ID] = append(renamed, o), e.Before.Name
		case e.Creates():
			deletions = append(deletions, ps.Delete(o))
		default:
			edits = append(edits, ps.Edit{ID: o.ID, Type: o.Type, Path: o.Path(), Field: e.Field, Before: o.Value(e.Field), After: earlier})
		}
	}
	slices.Reverse(deletions) // children first
	return slices.Concat(edits, ps.Renames(renamed, oldNames), deletions), changed
}
