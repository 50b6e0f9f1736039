package lookup

import (
	"context"
	"slices"

	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

// InRoot is the argument `root`, for embedding.
type InRoot struct {
	Root string `json:"root,omitzero" label:"Within|范围" jsonschema:"only inside this object or station" zh:"仅限此对象或工位之内"`
}

// InOperation is the argument `operation`, for embedding.
type InOperation struct {
	Operation string `json:"operation,omitzero" label:"Operation|操作" jsonschema:"an operation, a group of them or a station; default: the selected operations, else the whole study" zh:"操作、操作组或工位；默认：选中的操作，未选中则为整个研究"`
}

// Scope is a part of the study, or with no roots all of it.
type Scope struct {
	Roots []*ps.Object
	Note  *msg.Message
}

// Narrow makes a query read what is inside the scope.
func (s Scope) Narrow(query ps.Query) ps.Query {
	query.Under = IDs(s.Roots)
	query.All = len(s.Roots) == 0
	return query
}

// WholeStudy is the scope without roots.
func WholeStudy() Scope { return Scope{Note: TextScopeStudy.With()} }

// scopeOf names a station once. A lone group keeps its tree, as it may be only a part of one.
func scopeOf(roots []*ps.Object, words msg.Entry) Scope {
	paths := make([]string, len(roots))
	for i, o := range roots {
		paths[i] = where(o)
	}
	if len(roots) > 1 && IsStation(roots) && len(slices.Compact(Paths(roots))) == 1 {
		paths = Paths(roots[:1])
	}
	return Scope{roots, words.With("count", len(roots), "paths", paths)}
}

// Root resolves a root that the view was read for. A station's name covers its group in
// each tree, and no root is the whole study.
func (v *View) Root(ctx context.Context, ref string) (Scope, error) {
	if ref == "" {
		return WholeStudy(), nil
	}
	roots, err := v.One(ctx, ref, Kind{Fits: Anything.Fits, Station: true})
	return scopeOf(roots, textScopeInside), err
}

// Robots resolves a reference that the view was read for to a robot, or else to the robots
// inside the group or station of that name.
func (v *View) Robots(ctx context.Context, ref string) ([]*ps.Object, error) {
	robot, refusal := v.One(ctx, ref, Robot)
	if !TextNotARobot.Is(refusal) {
		return robot, refusal
	}
	scope, err := v.Root(ctx, ref)
	if err != nil {
		return nil, err
	}
	inside, err := v.Study.Read(ctx, scope.Narrow(ps.Query{Types: []ps.Type{ps.Robot}, Fields: []ps.Field{ps.WithPose, ps.WithLinks}}))
	if err != nil {
		return nil, err
	}
	if len(inside.Objects) == 0 {
		return nil, refusal
	}
	return inside.Objects, nil
}

// ReadRoot reads a view for a root alone, and resolves it.
func ReadRoot(ctx context.Context, call *tool.Call, ref string) (*View, Scope, error) {
	view, err := Read(ctx, call, []string{ref})
	if err != nil {
		return nil, Scope{}, err
	}
	scope, err := view.Root(ctx, ref)
	return view, scope, err
}

// Operations resolves an operation scope that the view was read for. A station's name
// covers its groups of operations and of welds. No reference means the selected
// operations, or else the whole study.
func (v *View) Operations(ctx context.Context, ref string) (Scope, error) {
	kind := Kind{Fits: holdsPoints, Misfit: TextNotAnOperation, Station: true}
	if ref != "" {
		roots, err := v.One(ctx, ref, kind)
		if TextNotAnOperation.Is(err) {
			return v.mixedGroup(ctx, ref, err)
		}
		return scopeOf(roots, textScopeInside), err
	}
	selected, err := v.Selected(ctx)
	if roots := kind.Among(selected); len(roots) > 0 {
		return scopeOf(roots, textScopeSelected), err
	}
	return Scope{Note: textScopeNoneSelected.With()}, err
}

// mixedGroup accepts a group of resources that has operations in it, as a cell file may.
func (v *View) mixedGroup(ctx context.Context, ref string, refusal error) (Scope, error) {
	scope, err := v.Root(ctx, ref)
	if err != nil {
		return Scope{}, refusal
	}
	listing, err := v.Study.Read(ctx, scope.Narrow(ps.Query{Types: []ps.Type{ps.Operation}}))
	if err == nil && len(listing.Objects) == 0 {
		err = refusal
	}
	return scope, err
}

// WithPaths widens a scope that has no operation inside, such as a robot or a group of
// resources, by the operations whose robot or gun is in it. Its note then says so.
func (v *View) WithPaths(ctx context.Context, scope Scope) (Scope, error) {
	if len(scope.Roots) == 0 {
		return scope, nil
	}
	inside, err := v.Study.Read(ctx, scope.Narrow(ps.Query{IDs: IDs(scope.Roots), Types: []ps.Type{ps.Operation, ps.Robot, ps.Gun, ps.Gripper, ps.Tool}}))
	if err != nil || len(inside.Objects) == 0 || CountTypes(inside.Objects)[ps.Operation] > 0 {
		return scope, err
	}
	users, err := v.Study.Read(ctx, ps.Query{Using: IDs(inside.Objects), Fields: []ps.Field{ps.WithLinks}})
	if err != nil {
		return scope, err
	}
	return Scope{slices.Concat(scope.Roots, users.Objects), textScopeWithPaths.With("scope", scope.Note)}, nil
}

func holdsPoints(o *ps.Object) bool {
	return o.Type == ps.Operation || o.Type == ps.Seam || o.Type == ps.Group && o.Tree != ps.Resources
}
