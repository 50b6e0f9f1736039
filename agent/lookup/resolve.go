package lookup

import (
	"context"
	"slices"
	"strings"

	"txagent/ps"
	"txagent/store/msg"
)

// Kind narrows a reference to the objects that its argument can mean.
type Kind struct {
	Fits func(*ps.Object) bool
	// Misfit is the error when only other objects match. It has the holes {ref} and {type}.
	Misfit msg.Entry
	// Station lets one name stand for a group in each of several trees.
	Station bool
}

// The kinds that many tools share.
var (
	Anything = Kind{Fits: func(*ps.Object) bool { return true }}
	// Placed is what has a pose.
	Placed = Kind{Fits: hasPlace, Misfit: TextHasNoPose}
	Robot  = Kind{Fits: func(o *ps.Object) bool { return o.Type == ps.Robot }, Misfit: TextNotARobot}
	// Path is one robot's operation, not a group of them.
	Path = Kind{Fits: func(o *ps.Object) bool { return o.Type == ps.Operation }, Misfit: textWeldNotAPath}
)

func hasPlace(o *ps.Object) bool {
	return o.Type != ps.Operation && o.Type != ps.Seam && (o.Type != ps.Group || o.Tree == ps.Resources)
}

// Among gives the objects that are of the kind.
func (k Kind) Among(objects []*ps.Object) (fitting []*ps.Object) {
	for _, o := range objects {
		if k.Fits(o) {
			fitting = append(fitting, o)
		}
	}
	return fitting
}

// One resolves a reference that the view was read for.
func (v *View) One(ctx context.Context, ref string, kind Kind) (Match, error) {
	matches, err := v.Each(ctx, []string{ref}, kind)
	if err != nil {
		return nil, err
	}
	return matches[0], nil
}

// Each resolves references that the view was read for, giving one match for each.
func (v *View) Each(ctx context.Context, refs []string, kind Kind) ([]Match, error) {
	matches := make([]Match, len(refs))
	resolved := make(map[string]Match, len(refs))
	var failed []string
	for i, ref := range refs {
		match, seen := resolved[ref]
		if !seen {
			match = single(v.candidates(ref, kind), kind)
			resolved[ref] = match
			if match == nil {
				failed = append(failed, ref)
			}
		}
		matches[i] = match
	}
	if len(failed) > 0 {
		return nil, v.explain(ctx, failed, kind)
	}
	return matches, nil
}

// single gives the candidates if they are one thing, and else nil.
func single(candidates []*ps.Object, kind Kind) Match {
	if len(candidates) == 1 || kind.Station && IsStation(candidates) {
		return candidates
	}
	if things := Things(candidates); len(things) == 1 {
		return things[0]
	}
	return nil
}

// candidates gives the objects of a kind that a reference means. An id wins over all. A
// name and a full path rank alike, so that an object at the top of a tree does not hide
// its twins; the mere tail of a path comes last.
func (v *View) candidates(ref string, kind Kind) []*ps.Object {
	if o := v.byID[ref]; o != nil {
		return kind.Among([]*ps.Object{o})
	}
	exact := kind.Among(v.byName[ref])
	var partial []*ps.Object
	for _, name := range tails(ref) {
		for _, o := range kind.Among(v.pathsEndingIn(name)[ref]) {
			if o.Path() == ref {
				exact = append(exact, o)
			} else {
				partial = append(partial, o)
			}
		}
	}
	if o := v.byBareID(ref); o != nil && kind.Fits(o) && !slices.Contains(exact, o) {
		exact = append(exact, o)
	}
	if len(exact) == 0 {
		return partial
	}
	return exact
}

// byBareID finds an object of the fake by its id in the cell file.
func (v *View) byBareID(ref string) *ps.Object {
	if !v.Study.Fake {
		return nil
	}
	return v.byID[ref+"@"+v.Study.Load]
}

// pathsEndingIn indexes the objects of one name, so that thousands of paths to as many
// objects named "Clamp" are not each compared with each.
func (v *View) pathsEndingIn(name string) map[string][]*ps.Object {
	index, built := v.byTail[name]
	if built || len(v.byName[name]) == 0 {
		return index
	}
	index = map[string][]*ps.Object{}
	for _, o := range v.byName[name] {
		path := o.Path()
		tail := name
		for above := o.Parent; above != nil; above = above.Parent {
			before := strings.TrimSuffix(path[:len(path)-len(tail)], "/")
			if !strings.HasSuffix(before, above.Name) { // the path is cut here, and only all of it names the object
				index[path] = append(index[path], o)
				break
			}
			tail = path[len(before)-len(above.Name):]
			index[tail] = append(index[tail], o)
		}
	}
	v.byTail[name] = index
	return index
}

// IsStation reports whether the objects are groups, no two in the same tree.
func IsStation(objects []*ps.Object) bool {
	for i, o := range objects {
		if o.Type != ps.Group || slices.ContainsFunc(objects[:i], func(p *ps.Object) bool { return p.Tree == o.Tree }) {
			return false
		}
	}
	return len(objects) > 0
}
