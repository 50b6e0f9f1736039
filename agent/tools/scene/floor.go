package scene

import (
	"context"
	"fmt"
	"math"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/geom"
)

// heightTolerance is how near, in mm, a lowest point must be to count as at a height.
const heightTolerance = 0.01

var wantDevices = lookup.Want{Kind: resources, Fields: []ps.Field{ps.WithPose, ps.WithBounds}}

func (d device) at(height float64) bool {
	return geom.Round(math.Abs(d.lowest()-height)) <= heightTolerance
}

func (d device) status() string {
	switch {
	case d.skip != "":
		return string(d.skip)
	case d.at(0):
		return "on_floor"
	case d.lowest() > 0:
		return "above_floor"
	default:
		return "below_floor"
	}
}

func scanDevices(ctx context.Context, call *tool.Call, args lookup.Targets) (tool.Output, error) {
	chosen, err := args.Resolve(ctx, call, wantDevices)
	all := lookup.TextNothingSelected.Is(err)
	if all {
		chosen.Note = lookup.WholeStudy().Note
	} else if err != nil {
		return tool.Output{}, err
	}
	s, err := takeSurvey(ctx, chosen.View, lookup.Objects(chosen.Matches), all)
	if err != nil {
		return tool.Output{}, err
	}
	rows := table.New("id", "name", "type", "path", "lowest_z", "origin_z", "status")
	var off []string
	for _, d := range s.devices {
		// Were a group's parts in the table, passing it on would name them for aligning.
		if d.skip == skipOther {
			continue
		}
		var lowest, origin any
		if d.Bounds != nil {
			lowest = geom.Round(d.lowest())
		}
		if d.Pose != nil {
			origin = geom.Round(d.Pose.XYZ()[2])
		}
		rows.Add(d.ID, d.Name, string(d.Type), d.Path(), lowest, origin, d.status())
		if d.skip == "" && !d.at(0) {
			off = append(off, fmt.Sprintf("%s (%s)", lookup.PathOf(d.Object), spell("z", new(d.lowest()))))
		}
	}
	tool.ProblemsFirst(rows, "below_floor", "above_floor")
	standing := len(s.having(""))
	out := tool.Output{
		Summary: textDevicesScanned.With("count", standing, "on", standing-len(off), "off", len(off)),
		Notes:   lookup.Notes(chosen.Note), Table: rows,
		Data: map[string]any{"total": len(rows.Rows), "on_floor": standing - len(off), "off_floor": len(off), "skipped": len(rows.Rows) - standing},
	}
	if len(off) > 0 {
		out.Notes = append(out.Notes, textDevicesOffFloor.With("devices", off))
	}
	out.Notes = append(out.Notes, s.skipped()...)
	return out, nil
}

type alignArgs struct {
	lookup.Targets
	ZValue tool.Length `json:"z_value" label:"Height|高度" jsonschema:"0 is the floor" zh:"0 为地面"`
}

func alignDevices(ctx context.Context, call *tool.Call, args alignArgs) (tool.Plan, error) {
	chosen, err := args.Resolve(ctx, call, wantDevices)
	if err != nil {
		return tool.Plan{}, err
	}
	s, err := takeSurvey(ctx, chosen.View, lookup.Objects(chosen.Matches), false)
	if err != nil {
		return tool.Plan{}, err
	}
	height := float64(args.ZValue)
	standing := s.having("")
	off := slices.DeleteFunc(slices.Clone(standing), func(d device) bool { return d.at(height) })
	lift := lifts{}
	for _, d := range off {
		lift[d.ID] = height - d.lowest()
	}
	loads, err := lift.withLoads(ctx, chosen.View)
	if err != nil {
		return tool.Plan{}, err
	}
	var lifted, held []*ps.Object
	for _, d := range off {
		if lift[d.ID] == 0 {
			held = append(held, d.Object)
		} else {
			lifted = append(lifted, d.Object)
		}
	}
	var moves []lookup.Move
	for _, o := range slices.Concat(lifted, loads) {
		moves = append(moves, lookup.Move{Match: lookup.Match{o}, By: lookup.Motion{Turn: geom.Identity, To: geom.Vec{2: lift[o.ID]}}})
	}
	plan, err := withWelds{true}.planMoves(ctx, chosen.View, moves, textPlanAlign, "z", height)
	plan.Summary = textPlanAlign.With("what", lookup.Describe(lifted), "z", height)
	switch there := len(standing) - len(off); {
	case len(standing) == 0:
		plan.Summary = textNoDevices.With()
	case len(off) == 0:
		plan.Summary = textAllAtHeight.With("count", there, "z", height)
	case len(moves) == 0:
		plan.Summary = textNoneCanMove.With()
	case there > 0:
		plan.Notes = append(plan.Notes, textSomeAtHeight.With("count", there))
	}
	plan.Warnings = append(lookup.Notes(chosen.Note, lookup.About(textLoadGoesAlong, loads), lookup.About(textSkippedLoaded, held)), plan.Warnings...)
	plan.Notes = append(plan.Notes, s.without(loads).skipped()...)
	return plan, err
}
