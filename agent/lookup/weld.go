package lookup

import (
	"context"
	"slices"

	"txagent/ps"
)

// Match is one thing: an object, the members of a weld with its point first, or a
// station's groups. From a reference it holds only what that named, so the id of a weld
// location gives that location alone; Whole adds the rest.
type Match []*ps.Object

// IsWeld reports whether the object is a weld point or a weld location.
func IsWeld(o *ps.Object) bool { return o.Type == ps.WeldPoint || o.Type == ps.WeldLocation }

// ThingID is the same for all members of a weld, and else the object's id. Links must
// have been read.
func ThingID(o *ps.Object) string {
	if o.WeldPoint != "" {
		return o.WeldPoint
	}
	return o.ID
}

// Things gathers the members of each weld, drops repeats, and keeps the order.
func Things(objects []*ps.Object) []Match {
	things := make([]Match, 0, len(objects))
	index := make(map[string]int, len(objects))
	for _, o := range objects {
		at, known := index[ThingID(o)]
		switch {
		case !known:
			index[ThingID(o)] = len(things)
			things = append(things, Match{o})
		case slices.Contains(things[at], o):
		case o.Type == ps.WeldPoint:
			things[at] = slices.Insert(things[at], 0, o)
		default:
			things[at] = append(things[at], o)
		}
	}
	return things
}

// Objects lists all that the matches hold.
func Objects(matches []Match) []*ps.Object { return slices.Concat(matches...) }

func leaders(matches []Match) []*ps.Object {
	objects := make([]*ps.Object, len(matches))
	for i, m := range matches {
		objects[i] = m[0]
	}
	return objects
}

// Whole gives each thing with all members of its weld, as the view has them. It reads
// those that the view lacks.
func (v *View) Whole(ctx context.Context, matches []Match) ([]Match, error) {
	var points, locations []string
	for _, m := range matches {
		points = append(points, ThingID(m[0]))
	}
	if err := v.Fetch(ctx, points); err != nil {
		return nil, err
	}
	for _, id := range points {
		locations = append(locations, v.byID[id].Locations...)
	}
	if err := v.Fetch(ctx, locations); err != nil {
		return nil, err
	}
	whole := make([]Match, len(matches))
	for i, id := range points {
		whole[i] = Match{v.byID[id]}
		for _, location := range v.byID[id].Locations {
			whole[i] = append(whole[i], v.byID[location])
		}
	}
	return whole, nil
}

// Locations puts in place of each weld point its locations, if it has any, and drops
// repeats. It reads those that the view lacks.
func (v *View) Locations(ctx context.Context, objects []*ps.Object) ([]*ps.Object, error) {
	var ids []string
	for _, o := range objects {
		ids = append(ids, o.Locations...)
		if len(o.Locations) == 0 {
			ids = append(ids, o.ID)
		}
	}
	if err := v.Fetch(ctx, ids); err != nil {
		return nil, err
	}
	locations := make([]*ps.Object, 0, len(ids))
	seen := make(map[string]bool, len(ids))
	for _, id := range ids {
		if !seen[id] {
			seen[id] = true
			locations = append(locations, v.byID[id])
		}
	}
	return locations, nil
}
