// Package spin turns the gun about each weld's normal, which is the Z axis of its location.
package spin

import (
	"context"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

// maxWelds is twice what a whole car body has.
const maxWelds = 10_000

// Tools returns the package's tools.
func Tools() []*tool.Tool {
	return []*tool.Tool{tool.Change(tool.Info{
		Name: "rotate_locations", Group: tool.Welding, Common: true,
		Title:    msg.Text{"Turn the gun at welds", "绕法向旋转焊枪"},
		About:    msg.Text{"Turns the gun about each weld’s normal. With no angle it finds the best for each.", "绕焊点法向旋转焊枪。不填角度时，自动为每个焊点寻找最佳角度。"},
		Keywords: msg.Text{"spin orientation singularity singular joint limit wrist", "转枪 转角 姿态 奇异 限位"},
		Description: "Turns the gun about each weld's normal; position and normal stay. names may be welds, operations or a station. " +
			"Without angle it finds the angles with the most joint margin and the least turning along each path, and avoids collisions where there are collision sets.",
	}, rotate)}
}

type arguments struct {
	lookup.Targets
	Angle *tool.Angle `json:"angle,omitzero" label:"Angle|角度" jsonschema:"degrees to turn by, right-handed about each location's Z; default: the best for each" zh:"绕各焊点位 Z 轴按右手定则旋转的度数；默认：各自的最佳角度"`
}

func rotate(ctx context.Context, call *tool.Call, args arguments) (tool.Plan, error) {
	chosen, err := args.Resolve(ctx, call, lookup.Want{Kind: lookup.PointsOrPaths, Fields: []ps.Field{ps.WithPose}})
	if err != nil {
		return tool.Plan{}, err
	}
	points, err := chosen.PointsIn(ctx, lookup.Objects(chosen.Matches), []ps.Type{ps.WeldLocation, ps.WeldPoint})
	if err != nil {
		return tool.Plan{}, err
	}
	welds := lookup.Kind{Fits: lookup.IsWeld}.Among(points)
	others := lookup.Kind{Fits: func(o *ps.Object) bool { return !lookup.IsWeld(o) }}.Among(points)
	notes := lookup.Notes(lookup.About(textSpinNotWelds, others), chosen.Note)
	switch {
	case len(welds) == 0:
		return tool.Plan{Summary: textSpinNoWelds.With(), Warnings: notes}, nil
	case len(welds) > maxWelds:
		return tool.Plan{}, textSpinTooMany.With("count", len(welds), "limit", maxWelds)
	}
	paths, err := readPaths(ctx, chosen.View, welds)
	if err != nil {
		return tool.Plan{}, err
	}
	s := newSearch(call, chosen.Study, (*float64)(args.Angle), len(welds))
	if err = s.run(ctx, paths); err != nil && ctx.Err() == nil {
		return tool.Plan{}, err
	}
	plan := s.plan(paths, ctx.Err() != nil, call.Language)
	plan.Warnings = append(plan.Warnings, notes...)
	return plan, nil //nolint:nilerr // a stopped search hands over what it has
}

// path is the points of one operation in their order, or the welds that are in none.
type path struct {
	operation *ps.Object
	robot     *reach.Robot // may be nil
	stops     []*stop
}

// readPaths gives the whole paths of some welds: the gun also turns to and from their neighbours.
func readPaths(ctx context.Context, view *lookup.View, welds []*ps.Object) ([]*path, error) {
	asked, seen := map[string]bool{}, map[string]bool{}
	var operations []*ps.Object
	for _, weld := range welds {
		asked[weld.ID] = true
		if o := lookup.OperationOf(weld); o != nil && !seen[o.ID] {
			seen[o.ID], operations = true, append(operations, o)
		}
	}
	points, err := view.PointsIn(ctx, operations, lookup.LocationTypes)
	if err == nil {
		points, err = view.Locations(ctx, append(points, welds...))
	}
	if err != nil {
		return nil, err
	}
	work, err := reach.Prepare(ctx, view, points, func() {})
	if err != nil {
		return nil, err
	}
	var paths []*path
	members := map[*ps.Object][]*ps.Object{}
	for _, point := range points {
		operation := work.Path(point)
		if members[operation] == nil {
			paths = append(paths, &path{operation: operation, robot: work.Owner(point)})
		}
		members[operation] = append(members[operation], point)
	}
	for _, p := range paths {
		for i, target := range work.Targets(p.robot, members[p.operation]) {
			point := members[p.operation][i]
			p.stops = append(p.stops, &stop{Object: point, target: target, asked: asked[point.ID]})
		}
	}
	return paths, nil
}

// those gives the stops that pass a test.
func (p *path) those(test func(*stop) bool) (stops []*stop) {
	for _, s := range p.stops {
		if test(s) {
			stops = append(stops, s)
		}
	}
	return stops
}
