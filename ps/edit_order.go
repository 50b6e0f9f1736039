package ps

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"txagent/store/msg"
)

// EditOrder moves weld locations within and between paths; Reorder makes it. A value has a
// list for each path or group concerned, and a last one of the Transfers that are at the top
// of the tree. Each transfer in turn is put after its predecessor in the value, and nothing
// else is touched. It is one edit because no path can be put back without the others.
const EditOrder Property = "order"

var _ = define(EditOrder, kind{
	touches:   listed,
	lines:     transferLines,
	explain:   explainOrder,
	differing: func(e Edit, found Value) []string { return differingLists(e.Before.Lists, found.Lists) },
	invert:    invertOrder,
	stage:     reordering,
})

var textConflictOrder = msg.Define("conflict.order",
	"points were added, removed or moved in or from {paths}",
	"{paths} 的点位有增删或位置、顺序变动")

// Transfer is a weld location that an EditOrder moves.
type Transfer struct {
	ID string `json:"id"`

	// For people; PS gets none. From and To are as in "ST010/Weld #3", counting the welds of
	// the path, and empty for the top of the tree.
	Path string `json:"path,omitempty"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
}

// Route is what a path or a group holds, before and after an EditOrder.
type Route struct {
	Holder        *Object
	Before, After []*Object
}

// Reorder is the edit that gives routes, of which there is at least one, their After. What
// is in no Before comes from the top of the tree, and what is in no After goes there. It moves
// as few of the movable welds as it can; everything else must keep its holder and its order.
func Reorder(routes []Route, movable map[string]bool) Edit {
	first := routes[0].Holder
	e := Edit{ID: first.ID, Type: first.Type, Field: EditOrder}
	titles := titlesOf(routes)
	from := map[string]string{}
	for i, r := range routes {
		e.Before.Lists = append(e.Before.Lists, ListOf(r.Holder, r.Before))
		e.After.Lists = append(e.After.Lists, ListOf(r.Holder, r.After))
		eachWeld(r.Before, titles[i], func(o *Object, place string) { from[o.ID] = place })
	}
	var fromTop, toTop []*Object
	held := map[string]bool{}
	for i, r := range routes {
		staying := r.staying(movable)
		eachWeld(r.After, titles[i], func(o *Object, place string) {
			held[o.ID] = true
			if from[o.ID] == "" {
				fromTop = append(fromTop, o)
			}
			if !staying[o.ID] {
				e.Transfers = append(e.Transfers, Transfer{o.ID, o.Path(), from[o.ID], place})
			}
		})
	}
	for i, r := range routes {
		eachWeld(r.Before, titles[i], func(o *Object, place string) {
			if !held[o.ID] {
				toTop = append(toTop, o)
				e.Transfers = append(e.Transfers, Transfer{ID: o.ID, Path: o.Path(), From: place})
			}
		})
	}
	e.Before.Lists = append(e.Before.Lists, ListOf(nil, fromTop))
	e.After.Lists = append(e.After.Lists, ListOf(nil, toTop))
	const named = 10
	e.Path = strings.Join(titles[:min(len(titles), named)], ", ")
	if len(titles) > named {
		e.Path += ", …"
	}
	return e
}

// titlesOf adds its id to a path that has a twin among the routes.
func titlesOf(routes []Route) []string {
	titles := make([]string, len(routes))
	uses := map[string]int{}
	for i, r := range routes {
		titles[i] = r.Holder.Path()
		uses[titles[i]]++
	}
	for i, r := range routes {
		if uses[titles[i]] > 1 {
			titles[i] += " (" + r.Holder.ID + ")"
		}
	}
	return titles
}

func eachWeld(points []*Object, title string, visit func(o *Object, place string)) {
	number := 0
	for _, o := range points {
		if o.Type == WeldLocation {
			number++
			visit(o, fmt.Sprint(title, " #", number))
		}
	}
}

// staying has what cannot be moved, and the movable that are in order among those already.
func (r Route) staying(movable map[string]bool) map[string]bool {
	was := make(map[string]int, len(r.Before)) // counted from one
	for i, o := range r.Before {
		was[o.ID] = i + 1
	}
	bounds := make([]int, len(r.After))
	next := len(r.Before) + 1
	for i, o := range slices.Backward(r.After) {
		bounds[i] = next
		if !movable[o.ID] {
			next = cmp.Or(was[o.ID], next)
		}
	}
	staying := make(map[string]bool, len(r.After))
	last := 0
	for i, o := range r.After {
		if at := was[o.ID]; last < at && at < bounds[i] {
			staying[o.ID] = true
			last = at
		}
	}
	return staying
}

// transferLines has a line for each weld that is moved.
func transferLines(e Edit) []Line {
	lines := make([]Line, len(e.Transfers))
	for i, t := range e.Transfers {
		lines[i] = Line{ID: t.ID, Path: t.Path, Before: textOrNil(t.From), After: textOrNil(t.To)}
	}
	return lines
}

// explainOrder names the path or the weld that stands in the way of an edit of order.
func explainOrder(e Edit, c Conflict) *msg.Message {
	switch c.Reason {
	case ReasonMissing:
		return textConflictMissing.With("path", e.Before.Lists[0].Path)
	case ReasonChanged:
		return textConflictOrder.With("paths", differingLists(e.Before.Lists, c.Value.Lists))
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

// differingLists names the paths that are not as expected, and the welds that have left the top of the tree.
func differingLists(expected, found []List) (paths []string) {
	byID := map[string]List{}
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

// invertOrder puts all paths back, or none: a weld would be in two of them, or in none.
func invertOrder(ctx context.Context, study *Study, made Edit, inverse *Inverse) error {
	made.After.Lists = described(made.After.Lists, made.Before.Lists)
	if len(made.After.Lists) != len(made.Before.Lists) {
		inverse.Changed = append(inverse.Changed, made.Path)
		return nil
	}
	now, err := readPaths(ctx, study, made)
	if err != nil {
		return err
	}
	if lost := now.identify(made); lost != nil {
		inverse.Changed = append(inverse.Changed, lost...)
		return nil
	}
	before := now.renew(made.Before.Lists)
	movable := map[string]bool{}
	for _, transfer := range made.Transfers {
		movable[now.idOf(transfer.ID)] = true
	}
	var routes []Route
	var found []List
	for _, l := range before[:len(before)-1] {
		holder := now.ByID(l.ID)
		routes = append(routes, Route{Holder: holder, Before: now.inside[l.ID], After: now.objects(l.IDs)})
		found = append(found, ListOf(holder, now.inside[l.ID]))
	}
	atTop := slices.DeleteFunc(slices.Clone(now.inside[""]), func(o *Object) bool { return !movable[o.ID] })
	found = append(found, ListOf(nil, atTop))
	changed := differingLists(now.renew(made.After.Lists), found)
	switch {
	case slices.EqualFunc(before, found, List.Equal): // they are back already
	case changed != nil:
		inverse.Changed = append(inverse.Changed, changed...)
	case !members(before).Equal(members(found)): // a failed write let PS put a weld elsewhere
		inverse.Changed = append(inverse.Changed, made.Path)
	default:
		inverse.Edits = append(inverse.Edits, Reorder(routes, movable))
	}
	return nil
}
