package interlock

import (
	"context"

	"txagent/agent/lookup"
	"txagent/agent/pathcheck"
	"txagent/agent/tool"
	"txagent/ps/survey"
)

// OfStation is the argument `root`, for embedding.
type OfStation struct {
	Root string `json:"root" label:"Station|工位" nonempty:"true" jsonschema:"the station" zh:"工位"`
}

// Resolve gives the station with its robots' paths. The view also serves further references.
func (a OfStation) Resolve(ctx context.Context, call *tool.Call, also ...string) (*lookup.View, lookup.Scope, error) {
	view, err := lookup.Read(ctx, call, append(also, a.Root))
	if err != nil {
		return nil, lookup.Scope{}, err
	}
	scope, err := view.Root(ctx, a.Root)
	if err == nil {
		scope, err = view.WithPaths(ctx, scope)
	}
	return view, scope, err
}

// CheckScope is Check for the paths of a scope.
func CheckScope(ctx context.Context, call *tool.Call, scope lookup.Scope, ignore []string, clearance float64, times WeldTimes) (*Findings, error) {
	checker, err := pathcheck.Open(ctx, call, ignore)
	if err != nil {
		return nil, err
	}
	contents, err := scope.Contents(ctx, checker.Study, nil)
	if err != nil {
		return nil, err
	}
	var paths []*survey.Path
	for i, operation := range contents.Operations {
		call.Progress(i, len(contents.Operations))
		if operation.Robot == "" {
			continue
		}
		path, err := checker.Path(ctx, operation.ID)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return Check(ctx, call, checker, paths, clearance, times)
}
