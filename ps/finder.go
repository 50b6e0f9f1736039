package ps

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// finder locates the objects of old edits: by id within the same load, else by type,
// path and value.
type finder struct {
	load    string
	listing *Listing
	byPlace map[place][]*Object
	parts   map[string][]string // ids by name
}

type place struct {
	kind Type
	path string
}

func newFinder(ctx context.Context, study *Study, edits []Edit) (*finder, error) {
	var query Query
	for _, e := range edits {
		if LoadOf(e.ID) == study.Load {
			query.IDs = append(query.IDs, e.ID)
		} else {
			query.All = true
			query.Names = append(query.Names, e.Before.Items...)
		}
		query.Types = union(query.Types, e.Type)
		query.Fields = union(query.Fields, e.Field.Fields(e.Type)...)
	}
	if len(query.Names) > 0 {
		query.Types = union(query.Types, Part)
	}
	listing, err := study.Read(ctx, query)
	if err != nil {
		return nil, err
	}
	f := &finder{load: study.Load, listing: listing, byPlace: map[place][]*Object{}, parts: map[string][]string{}}
	if query.All {
		for _, o := range listing.Objects {
			at := place{o.Type, o.Path()}
			f.byPlace[at] = append(f.byPlace[at], o)
			if o.Type == Part {
				f.parts[o.Name] = append(f.parts[o.Name], o.ID)
			}
		}
	}
	return f, nil
}

// find returns the object that is as the edit left it, or else whether the edit is undone
// already. With neither, the object was changed since or cannot be told from another.
func (f *finder) find(e Edit) (_ *Object, back bool) {
	if LoadOf(e.ID) != f.load {
		return f.findAfterReload(e)
	}
	switch o := f.listing.ByID(e.ID); {
	case o == nil:
		return nil, e.Creates()
	case e.Field.Equal(o.Value(e.Field), e.After):
		return o, false
	default:
		return nil, e.Field.Equal(o.Value(e.Field), e.Before)
	}
}

// findAfterReload allows for a study that was closed without saving, where an untouched
// twin may look just as the edit left its object. PS tends to give an object the same id
// again; that settles a doubt, and is never enough by itself.
func (f *finder) findAfterReload(e Edit) (_ *Object, back bool) {
	having := func(objects []*Object, v Value) []*Object {
		return slices.DeleteFunc(slices.Clone(objects), func(o *Object) bool { return !e.Field.Equal(byNames(o.Value(e.Field)), byNames(v)) })
	}
	atAfter := f.byPlace[place{e.Type, cmp.Or(e.PathAfter, e.Path)}]
	atBefore := f.byPlace[place{e.Type, e.Path}]
	left := having(atAfter, e.After)
	undone := having(atBefore, e.Before)
	sameID := f.listing.ByID(likelyID(e.ID, f.load))
	switch {
	case len(left) == 1 && len(undone) == 0:
		return left[0], false
	case slices.Contains(left, sameID):
		return sameID, false
	case e.Creates():
		renamed := sameID != nil && sameID.Type == e.Type && sameID.Pose != nil && sameID.Value(EditPose).Equal(Value{Pose: e.After.Pose})
		return nil, len(atAfter) == 0 && !renamed
	default:
		return nil, slices.Contains(undone, sameID) || len(left) == 0 && len(undone) > 0 && len(undone) == len(atBefore)
	}
}

// byNames makes the sides of a collision set comparable with those of another load.
func byNames(v Value) Value {
	v.Lists = slices.Clone(v.Lists)
	for i, side := range v.Lists {
		v.Lists[i] = List{IDs: side.Names}
	}
	return v
}

// likelyID gives the id that an object is likely to have in this load.
func likelyID(id, load string) string { return strings.TrimSuffix(id, LoadOf(id)) + load }

// renew gives a value the ids that its parts have in this load, if their names tell.
func (f *finder) renew(v Value) (_ Value, known bool) {
	v.IDs = slices.Clone(v.IDs)
	for i, id := range v.IDs {
		if LoadOf(id) == f.load {
			continue
		}
		ids := f.parts[v.Items[i]]
		if len(ids) != 1 {
			return v, false
		}
		v.IDs[i] = ids[0]
	}
	return v, true
}

func union[T comparable](set []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(set, item) {
			set = append(set, item)
		}
	}
	return set
}
