// Package balance shares welds among robots. It reads a study and words the result; the
// search is in routing.
package balance

import (
	"context"

	"txagent/agent/tool"
	"txagent/ps/plan/routing"
)

// Tools returns the package's tools.
func Tools() []*tool.Tool {
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "balance_welds", Group: tool.Welding, Title: textTitleBalanceWelds,
			Description: "Proposes which robot makes which weld, and in what order, so that the busiest robot finishes soonest and paths are short. It checks reach itself and changes nothing: pass its table to assign_welds. Its times are estimates.",
		}, balanceWelds),
	}
}

type arguments struct {
	Robots    []string `json:"robots"`
	Names     []string `json:"names,omitzero" jsonschema:"the welds to share; without names, table and operation: the selected welds, else all in these robots' paths"`
	Table     string   `json:"table,omitzero" nonempty:"true" jsonschema:"instead of names: a table with an id or name column"`
	Operation string   `json:"operation,omitzero" nonempty:"true" jsonschema:"instead of names: an operation, a group or a station, with its welds that are in no path yet"`
	Pins      []pin    `json:"pins,omitzero" jsonschema:"welds that must go to a certain robot"`
	timing
}

type pin struct {
	Robot string   `json:"robot"`
	Names []string `json:"names"`
}

// Progress is in percent. Grading reach takes it this far, and the search the rest of the way.
const graded = 50

func balanceWelds(ctx context.Context, call *tool.Call, args arguments) (tool.Output, error) {
	motion, err := args.motion()
	if err != nil {
		return tool.Output{}, err
	}
	s, err := readStation(ctx, call, args)
	if err != nil {
		return tool.Output{}, err
	}
	if len(s.welds) == 0 {
		return tool.Output{Summary: textBalanceNoWelds.With(), Notes: s.notes, Table: newTable()}, nil
	}
	switch err = s.grade(ctx, func(done, total int) { call.Progress(graded*done/total, 100) }); {
	case err != nil && ctx.Err() != nil:
		return tool.Output{Summary: textBalanceNotBegun.With(), Table: newTable()}, nil //nolint:nilerr // a stop is no failure
	case err != nil:
		return tool.Output{}, err
	}
	p := proposalOf(s, motion, args.CycleTime)
	p.Solution = routing.Solve(ctx, p.problem, func(share float64) { call.Progress(graded+int(share*(100-graded)), 100) })
	return p.output(), nil
}
