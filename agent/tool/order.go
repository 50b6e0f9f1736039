package tool

import (
	"cmp"
	"context"
	"slices"

	"txagent/ps"
	"txagent/store/msg"
)

// explainOrder names the path or the weld that stands in the way of an edit of order.
func explainOrder(e ps.Edit, c ps.Conflict) *msg.Message {
	switch c.Reason {
	case ps.ReasonMissing:
		return textConflictMissing.With("path", e.Before.Lists[0].Path)
	case ps.ReasonChanged:
		return textConflictOrder.With("paths", differing(e.Before.Lists, c.Value.Lists))
	}
	paths := map[string]string{}
	for _, l := range e.Before.Lists {
		paths[l.ID] = l.Path
	}
	for _, transfer := range e.Transfers {
		paths[transfer.ID] = transfer.Path
	}
	return textConflictLocked.With("path", cmp.Or(paths[c.ID], e.Path))
}

// differing names the paths that are not as expected, and the welds that have left the top of the tree.
func differing(expected, found []ps.List) (paths []string) {
	byID := map[string]ps.List{}
	for _, l := range found {
		byID[l.ID] = l
	}
	for _, l := range expected {
		if l.ID != "" && !l.Equal(byID[l.ID]) {
			paths = append(paths, l.Path)
		}
	}
	there := map[string]bool{}
	for _, id := range byID[""].IDs {
		there[id] = true
	}
	top := expected[len(expected)-1]
	for i, id := range top.IDs {
		if !there[id] {
			paths = append(paths, top.Names[i])
		}
	}
	return paths
}

// invertOrder gives the edit that puts all paths back, or none if they are back already, or
// else the paths that were changed since. It never puts back only some: a weld would be in
// two of them, or in none.
func invertOrder(ctx context.Context, study *ps.Study, made ps.Edit) (edits []ps.Edit, changed []string, err error) {
	made.After.Lists = described(made.After.Lists, made.Before.Lists)
	if len(made.After.Lists) != len(made.Before.Lists) {
		return nil, []string{made.Path}, nil
	}
	now, err := readOrder(ctx, study, made)
	if err != nil {
		return nil, nil, err
	}
	if changed = now.identify(made); changed != nil {
		return nil, changed, nil
	}
	before, after := now.renew(made.Before.Lists), now.renew(made.After.Lists)
	movable := map[string]bool{}
	for _, transfer := range made.Transfers {
		movable[now.idOf(transfer.ID)] = true
	}
	var routes []ps.Route
	var found []ps.List
	for _, l := range before[:len(before)-1] {
		holder := now.ByID(l.ID)
		routes = append(routes, ps.Route{Holder: holder, Before: now.inside[l.ID], After: now.objects(l.IDs)})
		found = append(found, ps.ListOf(holder, now.inside[l.ID]))
	}
	found = append(found, ps.ListOf(nil, slices.DeleteFunc(slices.Clone(now.inside[""]), func(o *ps.Object) bool { return !movable[o.ID] })))
	switch changed = differing(after, found); {
	case slices.EqualFunc(before, found, ps.List.Equal):
		return nil, nil, nil
	case changed != nil:
		return nil, changed, nil
	case !members(before).Equal(members(found)): // a failed write let PS put a weld elsewhere
		return nil, []string{made.Path}, nil
	}
	return []ps.Edit{ps.Reorder(routes, movable)}, nil, nil
}

// described gives lists the names and paths of others, since those that PS reports have only ids.
func described(lists, others []ps.List) []ps.List {
	names, paths := map[string]string{}, map[string]string{}
	for _, l := range others {
		paths[l.ID] = l.Path
		for i, id := range l.IDs {
			names[id] = l.Names[i]
		}
	}
	lists = slices.Clone(lists)
	for i, l := range lists {
		lists[i].Path, lists[i].Names = paths[l.ID], make([]string, len(l.IDs))
		for j, id := range l.IDs {
			lists[i].Names[j] = cmp.Or(names[id], id)
		}
	}
	return lists
}

func members(lists []ps.List) (all ps.List) {
	for _, l := range lists {
		all.IDs = append(all.IDs, l.IDs...)
	}
	return all
}
