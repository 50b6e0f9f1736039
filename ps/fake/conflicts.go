package fake

import (
	"slices"

	"txagent/ps"
)

// checker looks at a batch's edits in order, and keeps what the earlier ones will have done.
type checker struct {
	*change
	claimed map[claim]bool
	doomed  map[*node]bool
	deleted map[*node]bool // by any edit of the batch
	emptied map[*node]bool // paths that an earlier edit takes all points from
}

// claim is a name that a new object takes: among those of its kind, or with no kind among all.
// Logic takes the id of its resource instead.
type claim struct {
	kind ps.Type
	name string
}

// check finds the objects, and every reason not to begin.
func (c *change) check() (conflicts []ps.Conflict) {
	k := checker{c, map[claim]bool{}, map[*node]bool{}, map[*node]bool{}, map[*node]bool{}}
	for _, e := range c.edits {
		if e.Deletes() {
			k.deleted[c.find(e.ID)] = true
		}
	}
	for i := range c.edits {
		e := &c.edits[i]
		conflict := ps.Conflict{Reason: ps.ReasonMissing}
		if k.allKnown(e.In, e.Robot, e.Gun, e.WeldPoint, e.Source) && k.allKnown(e.After.IDs...) {
			conflict = e.kind.check(k, e)
		}
		if e.Creates() && e.Label != "" {
			c.labels[e.Label] = e
		}
		if conflict.Reason != "" {
			conflict.Index = i
			conflicts = append(conflicts, conflict)
		}
	}
	return conflicts
}

// allKnown reports whether some objects exist, or will by the time of the edit.
func (k checker) allKnown(ids ...string) bool {
	return !slices.ContainsFunc(ids, func(id string) bool { return id != "" && k.labels[id] == nil && k.find(id) == nil })
}
