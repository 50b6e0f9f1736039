package robots

import (
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

// extent is the paths and points that a check covers.
type extent struct {
	lookup.Contents
	view  *lookup.View
	scope lookup.Scope
}

// readScope resolves the argument `operation`. The view also serves further references.
func readScope(ctx context.Context, call *tool.Call, operation string, also ...string) (*lookup.View, lookup.Scope, error) {
	view, err := lookup.Read(ctx, call, append(also, operation))
	if err != nil {
		return nil, lookup.Scope{}, err
	}
	scope, err := view.Operations(ctx, operation)
	return view, scope, err
}

// allPoints has the welds that are in no path too: to leave them out would pass them.
var allPoints = lookup.OfPointType{}.Types

func readExtent(ctx context.Context, view *lookup.View, scope lookup.Scope) (e extent, err error) {
	e = extent{view: view, scope: scope}
	if e.Contents, err = scope.Contents(ctx, view.Study, allPoints(), ps.WithPose); err != nil {
		return e, err
	}
	if err := view.Fetch(ctx, lookup.IDs(e.paths())); err != nil {
		return e, err
	}
	var robots []string
	for _, path := range e.paths() {
		robots = append(robots, view.ByID(path.ID).Robot)
	}
	return e, view.Fetch(ctx, robots)
}

// pathsWith gives, once each, the operations that have some of the points.
func pathsWith(points []*ps.Object) (paths []*ps.Object) {
	seen := map[string]bool{}
	for _, point := range points {
		if path := lookup.OperationOf(point); path != nil && point.Type != ps.WeldPoint && !seen[path.ID] {
			seen[path.ID] = true
			paths = append(paths, path)
		}
	}
	return paths
}

func (e extent) paths() []*ps.Object { return pathsWith(e.Points) }

// owners names the robots of the paths, once each.
func (e extent) owners() []string {
	var robots names
	for _, path := range e.paths() {
		if robot := e.view.ByID(e.view.ByID(path.ID).Robot); robot != nil {
			robots.add(lookup.PathOf(robot))
		}
	}
	return robots.list
}

// onePath gives the path that is all of a scope, or nil.
func onePath(scope lookup.Scope, c lookup.Contents) *ps.Object {
	if len(scope.Roots) == 1 && scope.Roots[0].Type != ps.Group && len(c.Operations) == 1 {
		return c.Operations[0]
	}
	return nil
}

// refuse fails for a scope of one path that leaves nothing to check. Among several paths
// such a one is a note, so that it does not hide the others.
func (e extent) refuse(standIn bool) error {
	switch path := onePath(e.scope, e.Contents); {
	case path == nil:
		return nil
	case len(e.Points) == 0:
		return TextPathHasNoPoints.With("path", lookup.PathOf(path))
	case !standIn && len(e.owners()) == 0:
		return msg.PathHasNoRobot.With("path", lookup.PathOf(path))
	default:
		return nil
	}
}

// emptyPaths gives the operations that hold neither points nor other operations.
func emptyPaths(c lookup.Contents) []*ps.Object {
	holds := map[*ps.Object]bool{}
	for _, o := range slices.Concat(c.Points, c.Operations) {
		holds[lookup.OperationOf(o)] = true
	}
	return slices.DeleteFunc(slices.Clone(c.Operations), func(o *ps.Object) bool { return holds[o] })
}

// conclude adds what any check of paths has to say about its scope, given the robots that it used.
func (e extent) conclude(f *Findings, robots []string) {
	if len(e.Points) == 0 {
		f.Summary = textNoPointsToCheck.With()
		f.Notes = nil
	}
	if empty := emptyPaths(e.Contents); len(empty) > 0 {
		f.NotChecked += len(empty)
		f.Notes = slices.Insert(f.Notes, 0, TextPathsWithoutPoints.With("count", len(empty), "paths", lookup.Paths(empty)))
	}
	if roots := e.scope.Roots; len(robots) > 1 && len(roots) > 0 && (len(roots) == 1 || lookup.IsStation(roots)) {
		f.Notes = append(f.Notes, textPathsOfSeveral.With("path", lookup.PathOf(roots[0]), "robots", robots))
	}
	f.Notes = append(f.Notes, lookup.Notes(e.Elsewhere, e.scope.Note)...)
}
