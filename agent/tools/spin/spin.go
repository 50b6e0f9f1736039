// Package spin turns the gun about each weld's normal, which is the Z axis of its location.
package spin

import (
	"context"

	"txagent/agent/lookup"
	"txagent/agent/pathcheck"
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
		Title: msg.Text{"Turn the gun at welds", "绕法向旋转焊枪"},
		About: msg.Text{
			"Turns the gun about each weld’s normal. With no angle it turns only the welds that fail, each by the least that cures it.",
			"绕焊点法向旋转焊枪。不填角度时，只旋转有问题的焊点，并取能解决问题的最小角度。",
		},
		Keywords: msg.Text{"spin orientation singularity singular joint limit wrist", "转枪 转角 姿态 奇异 限位"},
		Description: "Turns the gun about each weld's normal; position and normal stay. names may be welds, operations or a station. " +
			"Without angle it turns only welds that are unreachable, singular, near a limit or collide (moves included), by the least angle that cures each.",
	}, rotate)}
}

type arguments struct {
	lookup.Targets
	Angle     *tool.Angle `json:"angle,omitzero" label:"Angle|角度" jsonschema:"degrees to turn each by, right-handed about its Z, whatever comes of it" zh:"绕各焊点位 Z 轴按右手定则旋转的度数，无论结果如何都执行"`
	Optimise  bool        `json:"optimise,omitzero" label:"Optimise|优化" jsonschema:"also turn sound welds, for more joint margin and less turning" zh:"同时旋转没有问题的焊点，以增大关节裕量、减少转枪"`
	Clearance tool.Length `json:"clearance,omitzero" label:"Clearance|安全间隙" jsonschema:"mm to keep; default 0" zh:"需保持的间隙（毫米）；默认 0"`
	pathcheck.Ignoring
}

func rotate(ctx context.Context, call *tool.Call, args arguments) (tool.Plan, error) {
	if args.Angle != nil && args.Optimise {
		return tool.Plan{}, TextAngleOrOptimise.With()
	}
	if err := pathcheck.CheckClearance(args.Clearance); err != nil {
		return tool.Plan{}, err
	}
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
	checker, err := pathcheck.Open(ctx, call, args.Ignore)
	if err != nil {
		return tool.Plan{}, err
	}
	j := &job{arguments: args, view: chosen.View, checker: checker, paths: pathsOf(welds)}
	err = j.run(ctx, func(done int) { call.Progress(done, len(welds)) })
	stopped := ctx.Err() != nil
	if err != nil && !stopped {
		return tool.Plan{}, err
	}
	plan := j.plan(stopped, call.Language)
	plan.Warnings = append(plan.Warnings, notes...)
	return plan, nil //nolint:nilerr // a stopped search hands over what it has
}
