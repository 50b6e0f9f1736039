// Package lookup turns the arguments that tools share into objects: a reference, a list
// or table of them, a root, an operation scope and a frame. It never guesses between
// matches, and it treats a weld point and its locations as one thing.
package lookup

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/geom"
)

const (
	maxReference = ps.MaxPath // bytes
	// maxNameParts bounds the tails that are sent for one path: a name inside a path is
	// found if it has fewer slashes than this.
	maxNameParts = 10
)

// View is the objects that one call has read, all with links and the same further fields.
type View struct {
	Study *ps.Study

	fields  []ps.Field
	working geom.Pose
	byID    map[string]*ps.Object
	byName  map[string][]*ps.Object
	// byTail holds, for each name that a path has ended in, its objects by their paths' tails.
	byTail map[string]map[string][]*ps.Object
}

// Read fetches all that the references could mean, as a rule in one job. Only they can be resolved
// in the view. Empty ones are skipped, and with none there is no job.
func Read(ctx context.Context, call *tool.Call, refs []string, fields ...ps.Field) (*View, error) {
	study, err := call.Study()
	if err != nil {
		return nil, err
	}
	v := &View{
		Study: study, fields: append([]ps.Field{ps.WithLinks}, fields...),
		byID: map[string]*ps.Object{}, byName: map[string][]*ps.Object{}, byTail: map[string]map[string][]*ps.Object{},
	}
	query, err := queryFor(refs)
	if err == nil && slices.Contains(fields, ps.WithBounds) && slices.ContainsFunc(refs, isPath) {
		query, err = withoutNamesakes(ctx, call, refs)
	}
	if err == nil && len(query.IDs) > 0 {
		_, err = v.read(ctx, query)
	}
	return v, err
}

func isPath(ref string) bool { return strings.Contains(ref, "/") }

// withoutNamesakes spends a job to leave out what only shares a path's last name. The bounds
// of every station's "Fixtures" would cost as much as those of the whole study.
func withoutNamesakes(ctx context.Context, call *tool.Call, refs []string) (ps.Query, error) {
	bare, err := Read(ctx, call, refs)
	if err != nil {
		return ps.Query{}, err
	}
	refs = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(refs))), func(ref string) bool { return ref == "" })
	query := ps.Query{IDs: slices.Clone(refs)}
	for _, ref := range refs {
		query.IDs = append(query.IDs, IDs(bare.byName[ref])...)
		for _, name := range tails(ref) {
			query.IDs = append(query.IDs, IDs(bare.pathsEndingIn(name)[ref])...)
		}
	}
	return query, nil
}

func queryFor(refs []string) (query ps.Query, err error) {
	named := make(map[string]bool, len(refs))
	name := func(text string) {
		if text != "" && !named[text] {
			named[text] = true
			query.Names = append(query.Names, text)
		}
	}
	for _, ref := range refs {
		if len(ref) > maxReference {
			return query, TextReferenceTooLong.With("ref", Short(ref), "bytes", maxReference)
		}
		if ref != "" {
			query.IDs = append(query.IDs, ref)
		}
		name(ref)
		for _, tail := range tails(ref) {
			name(tail)
		}
	}
	return query, nil
}

// tails gives what follows each slash, shortest first. Any of them may be the last name
// of the path, since a name may contain slashes.
func tails(ref string) (found []string) {
	for end := len(ref); len(found) < maxNameParts; {
		if end = strings.LastIndexByte(ref[:end], '/'); end < 0 {
			break
		}
		found = append(found, ref[end+1:])
	}
	return found
}

// read adds to the view. An object keeps the values of its first read, so that a plan's
// "before" is what its "after" was computed from.
func (v *View) read(ctx context.Context, query ps.Query) ([]*ps.Object, error) {
	query.Fields = v.fields
	listing, err := v.Study.Read(ctx, query)
	if err != nil {
		return nil, err
	}
	v.working = listing.WorkingFrame
	for i, o := range listing.Objects {
		if known := v.byID[o.ID]; known != nil {
			listing.Objects[i] = known
			continue
		}
		v.byID[o.ID] = o
		v.byName[o.Name] = append(v.byName[o.Name], o)
	}
	return listing.Objects, nil
}

// Selected reads the selection.
func (v *View) Selected(ctx context.Context) ([]*ps.Object, error) {
	return v.read(ctx, ps.Query{Selected: true})
}

// ByID gives an object that the view has read, or nil.
func (v *View) ByID(id string) *ps.Object { return v.byID[id] }

// Named gives the objects of exactly a name that the view was read for.
func (v *View) Named(name string) []*ps.Object { return v.byName[name] }

// Fetch reads those of the ids that the view lacks. It skips empty ones, which are
// links to nothing, and fails if an object is gone.
func (v *View) Fetch(ctx context.Context, ids []string) error {
	lacking := func(id string) bool { return id != "" && v.byID[id] == nil }
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !lacking(id) })
	if len(ids) == 0 {
		return nil
	}
	if _, err := v.read(ctx, ps.Query{IDs: ids}); err != nil {
		return err
	}
	if at := slices.IndexFunc(ids, lacking); at >= 0 {
		return ps.TextObjectGone.With("id", ids[at])
	}
	return nil
}

// IDs lists the ids of objects.
func IDs(objects []*ps.Object) []string {
	ids := make([]string, len(objects))
	for i, o := range objects {
		ids[i] = o.ID
	}
	return ids
}
