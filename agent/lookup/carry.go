package lookup

import (
	"context"
	"slices"

	"txagent/ps"
)

// Assembly says what follows what in a move: all that is inside an object or attached to it.
type Assembly struct {
	*ps.Listing      // with links and no poses
	Whole       bool // it is all of the study
	followers   map[string][]*ps.Object
}

// assemblyLimit is where looking through an assembly's geometry costs as much as reading a line.
const assemblyLimit = 50_000

// ReadAssembly reads the whole study.
func ReadAssembly(ctx context.Context, study *ps.Study) (*Assembly, error) {
	return readAssembly(ctx, study, ps.Query{All: true})
}

// ReadResources reads the study without its operations and welds, which carry no resource.
func ReadResources(ctx context.Context, study *ps.Study) (*Assembly, error) {
	ofProcess := append([]ps.Type{ps.Operation, ps.Seam, ps.WeldPoint}, LocationTypes...)
	types := slices.DeleteFunc(slices.Clone(ps.Types), func(t ps.Type) bool { return slices.Contains(ofProcess, t) })
	return readAssembly(ctx, study, ps.Query{All: true, Types: types})
}

// ReadAssemblyOf reads at least these objects, what they carry, the rest of each weld among
// those, and what carries any of them. Of a mere carrier it does not know all that it carries.
func ReadAssemblyOf(ctx context.Context, study *ps.Study, ids []string) (*Assembly, error) {
	for {
		found, err := askAssembly(ctx, study, ids)
		if err != nil {
			return nil, err
		}
		if found.GaveUp {
			return ReadAssembly(ctx, study)
		}
		a, err := readAssembly(ctx, study, ps.Query{IDs: found.IDs})
		if err != nil {
			return nil, err
		}
		mates := a.weldMatesBeyond(ids)
		if len(mates) == 0 {
			return a, nil
		}
		ids = slices.Concat(ids, mates)
	}
}

func askAssembly(ctx context.Context, study *ps.Study, ids []string) (found ps.Assembly, err error) {
	if _, found.GaveUp = study.Missing[ps.OpAssembly]; !found.GaveUp {
		err = study.Ask(ctx, ps.OpAssembly, ps.AssemblyOf{IDs: ids, Limit: assemblyLimit}, &found)
	}
	return found, err
}

// ReadGunsOn reads, with links, at least the guns that are mounted on these objects.
func ReadGunsOn(ctx context.Context, study *ps.Study, ids []string) (*ps.Listing, error) {
	near, err := askAssembly(ctx, study, ids)
	if err != nil {
		return nil, err
	}
	return study.Read(ctx, ps.Query{IDs: near.IDs, All: near.GaveUp, Types: []ps.Type{ps.Gun}, Fields: []ps.Field{ps.WithLinks}})
}

func (a *Assembly) weldMatesBeyond(ids []string) (mates []string) {
	known := map[string]bool{"": true}
	for _, id := range ids {
		known[id] = true
	}
	for _, o := range a.Objects {
		for _, id := range slices.Concat(o.Locations, []string{o.WeldPoint}) {
			if !known[id] {
				mates = append(mates, id)
				known[id] = true
			}
		}
	}
	return mates
}

func readAssembly(ctx context.Context, study *ps.Study, query ps.Query) (*Assembly, error) {
	query.Fields = []ps.Field{ps.WithLinks}
	listing, err := study.Read(ctx, query)
	if err != nil {
		return nil, err
	}
	a := &Assembly{listing, query.All && query.Types == nil, map[string][]*ps.Object{}}
	for _, o := range listing.Objects {
		for _, carrier := range a.holders(o) {
			a.followers[carrier.ID] = append(a.followers[carrier.ID], o)
		}
	}
	return a, nil
}

// holders gives the parent, and then what the object is attached to.
func (a *Assembly) holders(o *ps.Object) (holders []*ps.Object) {
	for _, id := range []string{o.ParentID, o.AttachedTo} {
		if holder := a.ByID(id); holder != nil {
			holders = append(holders, holder)
		}
	}
	return holders
}

// Carried gives all that follows the object, nearest first.
func (a *Assembly) Carried(o *ps.Object) []*ps.Object {
	return spread(o, func(o *ps.Object) []*ps.Object { return a.followers[o.ID] })
}

// Carriers gives all that the object follows, nearest first.
func (a *Assembly) Carriers(o *ps.Object) []*ps.Object { return spread(o, a.holders) }

// spread visits each object once, however attachments and parents cross.
func spread(from *ps.Object, next func(*ps.Object) []*ps.Object) []*ps.Object {
	reached := []*ps.Object{from}
	seen := map[string]bool{from.ID: true}
	for i := 0; i < len(reached); i++ {
		for _, o := range next(reached[i]) {
			if !seen[o.ID] {
				seen[o.ID] = true
				reached = append(reached, o)
			}
		}
	}
	return reached[1:]
}
