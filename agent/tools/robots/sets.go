package robots

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

// sets is the study's collision sets, with what it takes to tell which of them check anything.
type sets struct {
	ps.CollisionSets
	members *ps.Listing // with bounds
	// live has the sets that are active and have geometry on both sides.
	live        []liveSet
	empty, idle []string
}

// liveSet has the ids on each side. A set with one list has it on both.
type liveSet struct {
	name  string
	sides [2]map[string]bool
}

func readSets(ctx context.Context, study *ps.Study) (*sets, error) {
	s := new(sets)
	err := study.Ask(ctx, ps.OpCollisionSets, struct{}{}, &s.CollisionSets)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, set := range s.Sets {
		ids = append(append(ids, set.First...), set.Second...)
	}
	if s.members, err = study.Read(ctx, ps.Query{IDs: ids, Fields: []ps.Field{ps.WithBounds}}); err != nil {
		return nil, err
	}
	for _, set := range s.Sets {
		switch sides, filled := s.sidesOf(set); {
		case !set.Active:
			s.idle = append(s.idle, lookup.Short(set.Name))
		case !filled:
			s.empty = append(s.empty, lookup.Short(set.Name))
		default:
			s.live = append(s.live, liveSet{set.Name, sides})
		}
	}
	return s, nil
}

// sidesOf keeps the members that have geometry, and reports whether they make any pair.
func (s *sets) sidesOf(set ps.CollisionSet) (sides [2]map[string]bool, filled bool) {
	lists := [2][]string{set.First, set.Second}
	if len(set.Second) == 0 {
		lists[1] = set.First
	}
	solid, group := map[string]bool{}, false
	for i, ids := range lists {
		sides[i] = map[string]bool{}
		for _, id := range ids {
			if o := s.members.ByID(id); o != nil && o.Bounds != nil {
				sides[i][id], solid[id], group = true, true, group || o.Type == ps.Group
			}
		}
	}
	return sides, len(sides[0]) > 0 && len(sides[1]) > 0 && (len(solid) > 1 || group)
}

// obstacle says why nothing at all is checked, or is nil.
func (s *sets) obstacle() *msg.Message {
	switch {
	case len(s.live) > 0:
		return nil
	case len(s.empty) > 0:
		return textCollisionsAllEmpty.With()
	default:
		return textCollisionsNoSet.With()
	}
}

// notes name the sets that check nothing.
func (s *sets) notes() (lines []*msg.Message) {
	if len(s.empty) > 0 {
		lines = append(lines, TextCollisionSetsEmpty.With("names", s.empty))
	}
	if len(s.idle) > 0 {
		lines = append(lines, TextCollisionSetsIdle.With("names", s.idle))
	}
	return lines
}

// holds reports whether the object, or one that it is inside, is on a side.
func holds(side map[string]bool, o *ps.Object) bool {
	return o != nil && (side[o.ID] || holds(side, o.Parent))
}

// cover reports whether a set checks an object against anything that does not move with it.
func (s *sets) cover(o *ps.Object, moving map[string]bool) bool {
	for _, set := range s.live {
		for i, side := range set.sides {
			if !holds(side, o) {
				continue
			}
			for id := range set.sides[1-i] {
				if !moving[id] {
					return true
				}
			}
		}
	}
	return false
}

// hold reports whether an object is in any set that is checked.
func (s *sets) hold(o *ps.Object) bool {
	return slices.ContainsFunc(s.live, func(set liveSet) bool { return holds(set.sides[0], o) || holds(set.sides[1], o) })
}

// between names the sets that check one object against another, and puts first the one
// that is on their first side.
func (s *sets) between(a, b *ps.Object) (names string, first, second *ps.Object) {
	var found []string
	for _, set := range s.live {
		forwards := holds(set.sides[0], a) && holds(set.sides[1], b)
		if !forwards && (!holds(set.sides[0], b) || !holds(set.sides[1], a)) {
			continue
		}
		if !forwards && found == nil {
			a, b = b, a
		}
		found = append(found, set.name)
	}
	return strings.Join(found, ", "), a, b
}

func queryCollisionSets(ctx context.Context, call *tool.Call, _ struct{}) (tool.Output, error) {
	study, err := call.Study()
	if err != nil {
		return tool.Output{}, err
	}
	s, err := readSets(ctx, study)
	if err != nil {
		return tool.Output{}, err
	}
	out := tool.Output{
		Summary: textCollisionSetsListed.With("count", len(s.Sets), "active", len(s.Sets)-len(s.idle)),
		Table:   table.New("name", "active", "checked", "first", "second"),
		Data:    map[string]any{"total": len(s.Sets), "enabled": s.Enabled},
	}
	for _, set := range s.Sets {
		_, filled := s.sidesOf(set)
		out.Table.Add(set.Name, set.Active, set.Active && filled, s.spell(set.First), s.spell(set.Second))
	}
	if !s.Enabled {
		out.Notes = append(out.Notes, reach.TextCollisionSwitchOff.With())
	}
	out.Notes = append(out.Notes, s.notes()...)
	return out, nil
}

// spell lists a side's members by their paths.
func (s *sets) spell(ids []string) any {
	paths := slices.Clone(ids)
	for i, id := range ids {
		if o := s.members.ByID(id); o != nil {
			paths[i] = o.Path()
		}
	}
	return table.OrNil(strings.Join(paths, "; "))
}
