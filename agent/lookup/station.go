package lookup

import (
	"context"
	"slices"

	"txagent/ps"
)

// Holds reports whether an object is in the scope's trees, or is a root.
func (s Scope) Holds(o *ps.Object) bool {
	for ; o != nil; o = o.Parent {
		if s.IsRoot(o) {
			return true
		}
	}
	return len(s.Roots) == 0
}

// IsRoot compares ids, since the object may be of another read.
func (s Scope) IsRoot(o *ps.Object) bool {
	return slices.ContainsFunc(s.Roots, func(root *ps.Object) bool { return root.ID == o.ID })
}

// HasGroup reports whether the scope is a station or another group, and not just paths or devices.
func (s Scope) HasGroup() bool {
	return slices.ContainsFunc(s.Roots, func(root *ps.Object) bool { return root.Type == ps.Group })
}

var weldTypes = []ps.Type{ps.WeldPoint, ps.WeldLocation}

// OutlyingWelds decides a weld's station, for every tool. A weld belongs to a scope that has
// its point or one of its locations. One that is in no group or path at all belongs to the
// group that has one of its parts.
//
// PS puts each new weld point at the top of its tree, so a scope's welds are not all inside it.
// This gives, with links, their points that are not, and their locations at the top of the tree.
func (s Scope) OutlyingWelds(ctx context.Context, study *ps.Study, fields ...ps.Field) ([]*ps.Object, error) {
	if len(s.Roots) == 0 {
		return nil, nil
	}
	inside, err := study.Read(ctx, s.Narrow(ps.Query{IDs: IDs(s.Roots), Types: weldTypes, Fields: []ps.Field{ps.WithLinks}}))
	if err != nil {
		return nil, err
	}
	var ids []string
	own := map[string]bool{} // by the point's id
	for _, o := range inside.Objects {
		if id := ThingID(o); !own[id] {
			own[id] = true
			if inside.ByID(id) == nil {
				ids = append(ids, id)
			}
		}
	}
	if s.HasGroup() {
		loose, err := s.looseWelds(ctx, study, own)
		if err != nil {
			return nil, err
		}
		ids = append(ids, loose...)
	}
	if len(ids) == 0 {
		return nil, nil
	}
	outlying, err := study.Read(ctx, ps.Query{IDs: ids, Fields: append(slices.Clone(fields), ps.WithLinks)})
	if err != nil {
		return nil, err
	}
	return outlying.Objects, nil
}

// looseWelds adds to own the welds that only their parts tie to the scope. It gives their ids,
// and those of the locations of all its own welds that are at the top of the tree.
func (s Scope) looseWelds(ctx context.Context, study *ps.Study, own map[string]bool) (ids []string, err error) {
	top, err := study.Read(ctx, ps.Query{All: true, Depth: 1, Types: weldTypes, Fields: []ps.Field{ps.WithLinks, ps.WithParts}})
	if err != nil {
		return nil, err
	}
	isPlaced := func(location string) bool { return top.ByID(location) == nil }
	var loose []*ps.Object
	var partIDs []string
	for _, o := range top.Objects {
		if len(o.PartIDs) > 0 && !own[o.ID] && !slices.ContainsFunc(o.Locations, isPlaced) {
			loose = append(loose, o)
			partIDs = append(partIDs, o.PartIDs...)
		}
	}
	if loose != nil {
		parts, err := study.Read(ctx, ps.Query{IDs: slices.Compact(slices.Sorted(slices.Values(partIDs)))})
		if err != nil {
			return nil, err
		}
		for _, o := range loose {
			if slices.ContainsFunc(o.PartIDs, func(id string) bool { return s.hasPart(parts.ByID(id)) }) {
				own[o.ID] = true
				ids = append(ids, o.ID)
			}
		}
	}
	for _, o := range top.Objects {
		if own[o.WeldPoint] {
			ids = append(ids, o.ID)
		}
	}
	return ids, nil
}

// hasPart goes by the station's name where the scope has only its operations and welds.
func (s Scope) hasPart(part *ps.Object) bool {
	if slices.ContainsFunc(s.Roots, func(root *ps.Object) bool { return root.Tree == ps.Resources }) {
		return s.Holds(part)
	}
	for o := part; o != nil; o = o.Parent {
		if o.Type == ps.Group && slices.ContainsFunc(s.Roots, func(root *ps.Object) bool { return root.Name == o.Name }) {
			return true
		}
	}
	return false
}

// List reads what is inside the scope. For a group, read to any depth, it adds the members of
// its welds that lie outside.
func (s Scope) List(ctx context.Context, study *ps.Study, query ps.Query) (*ps.Listing, error) {
	wanted := func(kind ps.Type) bool { return len(query.Types) == 0 || slices.Contains(query.Types, kind) }
	listing, err := study.Read(ctx, s.Narrow(query))
	if err != nil || !s.HasGroup() || query.Depth > 0 || !wanted(ps.WeldPoint) {
		return listing, err
	}
	outlying, err := s.OutlyingWelds(ctx, study, query.Fields...)
	for _, o := range outlying {
		switch {
		case !wanted(o.Type):
		case !query.Count:
			listing.Objects = append(listing.Objects, o)
		case listing.Counts == nil:
			listing.Counts = map[ps.Type]int{o.Type: 1}
		default:
			listing.Counts[o.Type]++
		}
	}
	return listing, err
}

// InNoPath reports whether one of Contents.Points is a weld that no path has: a weld point
// without a location, or a location outside every operation.
func InNoPath(point *ps.Object) bool {
	return point.Type == ps.WeldPoint || point.Type == ps.WeldLocation && OperationOf(point) == nil
}
