package welds

import (
	"cmp"
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// homes says where the locations of new welds go. PS puts each new point at the top of its
// tree, so it is the location that ties a weld to its station.
type homes struct {
	chosen     *ps.Object // the operation, or the root's place among the operations
	neighbours indexed    // the welds that have a group of operations
	fallback   *ps.Object // the operations of the paired welds, or of the frame's station
	used       []*ps.Object
}

// chosenHome is nil if the arguments do not say.
func (s setting) chosenHome(ctx context.Context, operation string) (*ps.Object, error) {
	if operation == "" {
		for _, root := range s.scope.Roots {
			if root.Type == ps.Operation || isOperationGroup(root) {
				return root, nil
			}
		}
		return nil, nil
	}
	match, err := s.One(ctx, operation, lookup.Path)
	if err != nil {
		return nil, err
	}
	if path := match[0]; path.Parent != nil && !s.scope.Holds(path) {
		return nil, textWeldPathOutsideRoot.With("path", lookup.PathOf(path))
	}
	return match[0], nil
}

func isOperationGroup(o *ps.Object) bool { return o.Type == ps.Group && o.Tree == ps.Operations }

// findHomes needs the study's welds to have been read with their locations.
func (s setting) findHomes(ctx context.Context, chosen *ps.Object, c *comparison, frame string) (*homes, error) {
	h := &homes{chosen: chosen}
	if chosen != nil {
		return h, nil
	}
	h.neighbours = placesIndexed(slices.DeleteFunc(slices.Clone(c.known), func(k *known) bool { return k.outside || k.operationGroup() == nil }))
	h.fallback = commonGroup(c.pairs())
	if h.fallback != nil || frame == lookup.World || frame == lookup.Working || s.hasRoot() {
		return h, nil
	}
	match, err := s.One(ctx, frame, lookup.Placed)
	if err != nil {
		return nil, err
	}
	for above := match[0]; above != nil && h.fallback == nil; above = above.Parent {
		namesakes, err := s.Study.Read(ctx, ps.Query{Names: []string{above.Name}, Types: []ps.Type{ps.Group}})
		if err != nil {
			return nil, err
		}
		if groups := (lookup.Kind{Fits: isOperationGroup}).Among(namesakes.Objects); len(groups) == 1 {
			h.fallback = groups[0]
		}
	}
	return h, nil
}

// commonGroup is the one group of operations that the paired welds are in, or nil.
func commonGroup(pairs []entry) (common *ps.Object) {
	for _, e := range pairs {
		group := e.known.operationGroup()
		if common != nil && group != nil && group != common {
			return nil
		}
		common = cmp.Or(common, group)
	}
	return common
}

// operationGroup is the nearest group around one of its locations, or nil.
func (k *known) operationGroup() *ps.Object {
	groups := k.groups()
	if at := slices.IndexFunc(groups, isOperationGroup); at >= 0 {
		return groups[at]
	}
	return nil
}

// of gives a new weld the chosen home, or the group of the nearest weld, or the fallback.
func (h *homes) of(at geom.Vec) place {
	home := h.chosen
	if home == nil {
		home = h.fallback
		if near := h.neighbours.index.Nearest(at, 1, otherStation); near != nil {
			home = h.neighbours.welds[near[0].Index].operationGroup()
		}
	}
	return h.put(home)
}

// put notes a home for the landings. Nil is the top of the tree.
func (h *homes) put(home *ps.Object) place {
	if !slices.ContainsFunc(h.used, func(o *ps.Object) bool { return placeIn(o).id == placeIn(home).id }) {
		h.used = append(h.used, home)
	}
	return placeIn(home)
}

// landings say where the new welds end up.
func (h *homes) landings() (lines []*msg.Message) {
	for _, home := range h.used {
		lines = append(lines, landing(home))
	}
	return lines
}
