package changes

import (
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/ps"
)

// checkCarried says what a revert's moves take along, and refuses one that would carry
// part of a weld away from the rest.
func checkCarried(ctx context.Context, study *ps.Study, plan *tool.Plan) error {
	moving := map[string]bool{}
	var ids []string
	for _, e := range plan.Edits {
		if e.Moves() {
			ids = append(ids, e.ID)
			moving[e.ID] = true
		}
	}
	if len(moving) == 0 {
		return nil
	}
	assembly, err := lookup.ReadAssemblyOf(ctx, study, ids)
	if err != nil {
		return err
	}
	var carried []*ps.Object
	for _, e := range plan.Edits {
		if mover := assembly.ByID(e.ID); mover != nil && e.Moves() {
			for _, o := range assembly.Carried(mover) {
				if !moving[o.ID] {
					carried = append(carried, o)
					moving[o.ID] = true
				}
			}
		}
	}
	stays := func(id string) bool { return !moving[id] }
	for _, o := range carried {
		if point := assembly.ByID(lookup.ThingID(o)); point != nil && (stays(point.ID) || slices.ContainsFunc(point.Locations, stays)) {
			return TextRevertTearsWeld.With("path", lookup.PathOf(o))
		}
	}
	plan.Warnings = append(plan.Warnings, lookup.Notes(lookup.CarriedAlong(carried))...)
	return nil
}
