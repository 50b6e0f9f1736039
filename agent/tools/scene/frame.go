package scene

import (
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/geom"
)

type frameArgs struct {
	Name string      `json:"name" label:"Name|名称"`
	X    tool.Length `json:"x" label:"X"`
	Y    tool.Length `json:"y" label:"Y"`
	Z    tool.Length `json:"z" label:"Z"`
	angles
	lookup.InFrame
}

func createFrame(ctx context.Context, call *tool.Call, args frameArgs) (tool.Plan, error) {
	if fault := lookup.NameFault(args.Name); fault != nil {
		return tool.Plan{}, TextBadFrameName.With("fault", fault)
	}
	if slices.Contains([]string{lookup.World, lookup.Working, self}, args.Name) {
		return tool.Plan{}, TextBadFrameName.With("fault", textNameReserved.With("name", args.Name))
	}
	view, err := lookup.Read(ctx, call, []string{args.Name, args.Frame}, ps.WithPose)
	if err != nil {
		return tool.Plan{}, err
	}
	if taken := view.Named(args.Name); len(taken) > 0 {
		return tool.Plan{}, lookup.TextNameInUse.With("name", lookup.Short(args.Name), "paths", lookup.Paths(taken))
	}
	frame, err := view.Frame(ctx, args.Frame)
	if err != nil {
		return tool.Plan{}, err
	}
	local := geom.At(geom.Vec{float64(args.X), float64(args.Y), float64(args.Z)}, args.rpy().over(geom.Vec{}))
	return tool.Plan{
		Summary: textPlanCreateFrame.With("name", lookup.Short(args.Name), "at", spellLocation(local.Location()), "frame", frame.Name),
		Edits:   []ps.Edit{ps.Create(ps.Frame, args.Name, frame.Pose.Mul(local))},
	}, nil
}
