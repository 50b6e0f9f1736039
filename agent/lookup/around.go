package lookup

import "txagent/ps"

// Around is the smallest scope with one root in each tree that has all the objects inside
// it. It has no note.
func Around(objects []*ps.Object) (scope Scope) {
	for _, tree := range []ps.Tree{ps.Resources, ps.Operations, ps.Welds} {
		members := Kind{Fits: func(o *ps.Object) bool { return o.Tree == tree }}.Among(objects)
		if len(members) == 0 {
			continue
		}
		root := members[0].Parent
		for _, o := range members {
			for root != nil && !isInside(o, root) {
				root = root.Parent
			}
		}
		if root == nil {
			return Scope{}
		}
		scope.Roots = append(scope.Roots, root)
	}
	return scope
}

// isInside compares ids, since the two may be of different reads.
func isInside(o, holder *ps.Object) bool {
	return o.Parent != nil && (o.Parent.ID == holder.ID || isInside(o.Parent, holder))
}
