package ps

import (
	"cmp"
	"context"
	"slices"
)

// pathFinder locates the paths in the Lists of an old edit, and the points in them.
type pathFinder struct {
	*Listing
	load    string
	inside  map[string][]*Object // by the parent's id, in order
	renewed map[string]string    // the ids of this load, by those of the edit's
}

func readPaths(ctx context.Context, study *Study, e Edit) (*pathFinder, error) {
	query := Query{All: true}
	if LoadOf(e.ID) == study.Load {
		query = Query{Depth: 1}
		for _, l := range e.Before.Lists[:len(e.Before.Lists)-1] {
			query.Under = append(query.Under, l.ID)
		}
	}
	listing, err := study.Read(ctx, query)
	if err != nil {
		return nil, err
	}
	now := &pathFinder{Listing: listing, load: study.Load, inside: map[string][]*Object{}, renewed: map[string]string{}}
	for _, o := range listing.Objects {
		now.inside[o.ParentID] = append(now.inside[o.ParentID], o)
	}
	if query.All {
		return now, nil
	}
	// Asked for in the same read, these would come first and spoil the order.
	now.Listing, err = study.Read(ctx, Query{IDs: append(query.Under, members(e.Before.Lists).IDs...)})
	if err == nil {
		now.inside[""] = slices.DeleteFunc(slices.Clone(now.Objects), func(o *Object) bool { return o.ParentID != "" })
	}
	return now, err
}

func (now *pathFinder) idOf(old string) string { return cmp.Or(now.renewed[old], old) }

func (now *pathFinder) objects(ids []string) []*Object {
	objects := make([]*Object, len(ids))
	for i, id := range ids {
		objects[i] = now.ByID(id)
	}
	return objects
}

func (now *pathFinder) renew(lists []List) []List {
	lists = slices.Clone(lists)
	for i, l := range lists {
		lists[i].ID = now.idOf(l.ID)
		lists[i].IDs = make([]string, len(l.IDs))
		for j, id := range l.IDs {
			lists[i].IDs[j] = now.idOf(id)
		}
	}
	return lists
}

// identify finds the edit's objects after a reload, and gives the paths of those that it cannot.
func (now *pathFinder) identify(e Edit) (lost []string) {
	if LoadOf(e.ID) == now.load {
		return nil
	}
	if lost = now.identifyHolders(e); lost != nil {
		return lost
	}
	if lost = now.identifyTransfers(e); lost != nil {
		return lost
	}
	taken := map[string]bool{}
	for _, id := range now.renewed {
		taken[id] = true
	}
	// The rest kept its order in its path, which tells twins such as two homes apart.
	for _, l := range e.Before.Lists[:len(e.Before.Lists)-1] {
		waiting := map[string][]string{}
		for _, o := range now.inside[now.idOf(l.ID)] {
			if !taken[o.ID] {
				waiting[o.Name] = append(waiting[o.Name], o.ID)
			}
		}
		for i, id := range l.IDs {
			if twins := waiting[l.Names[i]]; now.renewed[id] == "" && len(twins) > 0 {
				now.renewed[id] = twins[0]
				waiting[l.Names[i]] = twins[1:]
			}
		}
	}
	return nil
}

// identifyHolders tells twin paths apart by what they hold, and else by their ids.
func (now *pathFinder) identifyHolders(e Edit) (lost []string) {
	byPath := map[string][]*Object{}
	taken := map[*Object]bool{}
	for _, o := range now.Objects {
		if o.Type == Operation || o.Type == Group {
			byPath[o.Path()] = append(byPath[o.Path()], o)
		}
	}
	for i, l := range e.Before.Lists[:len(e.Before.Lists)-1] {
		alike := slices.DeleteFunc(slices.Clone(byPath[l.Path]), func(o *Object) bool {
			names := ListOf(nil, now.inside[o.ID]).Names
			return !slices.Equal(names, l.Names) && !slices.Equal(names, e.After.Lists[i].Names)
		})
		if sameID := now.ByID(likelyID(l.ID, now.load)); slices.Contains(alike, sameID) {
			alike = []*Object{sameID}
		}
		if len(alike) == 1 && !taken[alike[0]] {
			now.renewed[l.ID] = alike[0].ID
			taken[alike[0]] = true
		} else {
			lost = append(lost, l.Path)
		}
	}
	return lost
}

// identifyTransfers goes by names, and for twins by their ids.
func (now *pathFinder) identifyTransfers(e Edit) (lost []string) {
	byName := map[string][]*Object{}
	names := map[string]string{}
	uses := map[string]int{}
	for _, l := range e.Before.Lists {
		for _, o := range now.inside[now.idOf(l.ID)] {
			if o.Type == WeldLocation {
				byName[o.Name] = append(byName[o.Name], o)
			}
		}
		for i, id := range l.IDs {
			names[id] = l.Names[i]
			uses[l.Names[i]]++
		}
	}
	for _, transfer := range e.Transfers {
		name := names[transfer.ID]
		sameID := now.ByID(likelyID(transfer.ID, now.load))
		switch {
		case uses[name] == 1 && len(byName[name]) == 1:
			now.renewed[transfer.ID] = byName[name][0].ID
		case sameID != nil && sameID.Name == name:
			now.renewed[transfer.ID] = sameID.ID
		default:
			lost = append(lost, transfer.Path)
		}
	}
	return lost
}

// described gives lists the names and paths of others, since those that PS reports have only ids.
func described(lists, others []List) []List {
	names := map[string]string{}
	paths := map[string]string{}
	for _, l := range others {
		paths[l.ID] = l.Path
		for i, id := range l.IDs {
			names[id] = l.Names[i]
		}
	}
	lists = slices.Clone(lists)
	for i, l := range lists {
		lists[i].Path = paths[l.ID]
		lists[i].Names = make([]string, len(l.IDs))
		for j, id := range l.IDs {
			lists[i].Names[j] = cmp.Or(names[id], id)
		}
	}
	return lists
}

func members(lists []List) (all List) {
	for _, l := range lists {
		all.IDs = append(all.IDs, l.IDs...)
	}
	return all
}
