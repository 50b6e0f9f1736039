package robots

import (
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/pathcheck"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

// What a check of the study as it stands says.
var (
	textCollisionsNotChecked = msg.Define("collisions_checked.not",
		"Collisions were not checked: {reason}. Set that up in Process Simulate, or check along a path, which needs no set.",
		"未检查干涉：{reason}。请在 Process Simulate 中设置，或改为沿轨迹检查（无需干涉集）。")
	textCollisionsNow    = msg.Define("collisions_checked.now", "Pairs that collide now: {count}. Sets checked: {sets}.", "当前有 {count} 对对象干涉。已检查的干涉集：{sets}。")
	textCollisionsAsItIs = msg.Define("collisions_checked.as_it_is",
		"This is the study as it stands now. To check along a path, give operation.",
		"以上是研究当前状态的结果。如需沿轨迹检查，请提供 operation。")
	textClearanceNeedsPath = msg.Define("bad_arguments.clearance_needs_path",
		"A clearance is checked along paths. Name an operation or a station too.",
		"安全间隙只能沿轨迹检查。请同时指定操作或工位。")
)

type collisionArgs struct {
	Operation string      `json:"operation,omitzero" label:"Operation|操作" jsonschema:"an operation, a group of them or a station; without it, the study as it stands now" zh:"操作、操作组或工位；不填则检查研究的当前状态"`
	Clearance tool.Length `json:"clearance,omitzero" label:"Clearance|安全间隙" jsonschema:"mm; what comes nearer is too near; default 0" zh:"毫米；小于此距离即为间隙不足；默认 0"`
	pathcheck.Ignoring
}

func checkCollisions(ctx context.Context, call *tool.Call, args collisionArgs) (tool.Output, error) {
	if err := pathcheck.CheckClearance(args.Clearance); err != nil {
		return tool.Output{}, err
	}
	if args.Operation == "" {
		if args.Clearance > 0 {
			return tool.Output{}, textClearanceNeedsPath.With()
		}
		f, err := CollisionsNow(ctx, call, args.Ignore...)
		return f.worded(call.Language), err
	}
	view, scope, err := readScope(ctx, call, args.Operation)
	if err != nil {
		return tool.Output{}, err
	}
	e, err := readExtent(ctx, view, scope)
	if err == nil {
		err = e.refuse(false)
	}
	if err != nil {
		return tool.Output{}, err
	}
	f, err := e.checkCollisions(ctx, call, args, true)
	return f.worded(call.Language), err
}

var hitColumns = []string{"set", "first", "second", "first_id", "second_id"}

func hitCells(pair pathcheck.Pair) []any {
	return []any{table.OrNil(pair.Set), pair.First.Path(), pair.Second.Path(), pair.First.ID, pair.Second.ID}
}

// CollisionsNow checks the whole study as it stands. Wrong counts the pairs that collide;
// Checked and NotChecked count sets, and with no set at all NotChecked is 1.
func CollisionsNow(ctx context.Context, call *tool.Call, ignore ...string) (f Findings, err error) {
	view, err := lookup.Read(ctx, call, ignore)
	if err != nil {
		return f, err
	}
	ignored, err := pathcheck.Resolve(ctx, view, ignore)
	if err != nil {
		return f, err
	}
	sets, err := pathcheck.ReadSets(ctx, view.Study)
	if err != nil {
		return f, err
	}
	f.Table = table.New(hitColumns...)
	if obstacle := sets.Obstacle(); obstacle != nil {
		f.Summary = textCollisionsNotChecked.With("reason", obstacle)
		f.Notes = sets.Notes()
		f.NotChecked = max(1, len(sets.Sets))
	} else if err = f.checkNow(ctx, view.Study, sets, ignored); err != nil {
		return f, err
	}
	f.Data = map[string]int{"total": f.Wrong, "sets_checked": f.Checked, "not_checked": f.NotChecked}
	return f, nil
}

func (f *Findings) checkNow(ctx context.Context, study *ps.Study, sets *pathcheck.Sets, ignored []*ps.Object) error {
	found, err := sets.Collide(ctx, study, ps.Postures{})
	if err != nil {
		return err
	}
	var ids []string
	for _, pair := range found[0] {
		ids = append(ids, pair[:]...)
	}
	objects, err := study.Read(ctx, ps.Query{IDs: ids})
	if err != nil {
		return err
	}
	for _, ids := range found[0] {
		if pair := sets.Pair(ids, objects); !pair.Within(lookup.IDs(ignored)) {
			f.Faults = append(f.Faults, pair.Hits())
			f.Table.Add(hitCells(pair)...)
		}
	}
	f.Checked = len(sets.Live())
	f.Wrong = len(f.Faults)
	f.NotChecked = len(sets.Sets) - f.Checked
	f.Summary = textCollisionsNow.With("count", f.Wrong, "sets", sets.Live())
	f.Notes = slices.Concat(lookup.FirstOf(f.Faults), sets.Notes())
	if len(ignored) > 0 {
		f.Notes = append(f.Notes, pathcheck.TextIgnored.With("names", lookup.Paths(ignored)))
	}
	f.Notes = append(f.Notes, textCollisionsAsItIs.With())
	return nil
}
