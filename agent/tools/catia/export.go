package catia

import (
	"context"
	"fmt"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

type exportArgs struct {
	lookup.InOperation
	lookup.InFrame
	lookup.OfPointType
}

func exportPoints(ctx context.Context, call *tool.Call, args exportArgs) (tool.Plan, error) {
	view, err := lookup.Read(ctx, call, []string{args.Operation, args.Frame}, ps.WithPose)
	if err != nil {
		return tool.Plan{}, err
	}
	frame, err := view.Frame(ctx, args.Frame)
	if err != nil {
		return tool.Plan{}, err
	}
	scope, err := view.Operations(ctx, args.Operation)
	if err != nil {
		return tool.Plan{}, err
	}
	order := ps.CatiaPoints{Set: call.Began.Format("TxAgent_20060102_150405")}
	if err = view.Study.Ask(ctx, ps.OpCatiaPart, struct{}{}, &order.CatiaPart); err != nil {
		return tool.Plan{}, err
	}
	c, err := scope.Contents(ctx, view.Study, args.Types(), ps.WithPose)
	if err == nil {
		err = lookup.NeedPoses(c.Points)
	}
	if err != nil || len(c.Points) == 0 {
		return tool.Plan{Summary: textCatiaNoPoints.With(), Warnings: lookup.Notes(c.Elsewhere, scope.Note)}, err
	}
	shown := make([]tool.Line, len(c.Points))
	for i, point := range c.Points {
		local := frame.Local(*point.Pose)
		order.Points = append(order.Points, ps.CatiaPoint{Name: point.Name, XYZ: local.XYZ()})
		at := local.Location()
		shown[i] = tool.Line{ID: point.ID, Path: point.Path(), Field: "catia_point", After: fmt.Sprintf("xyz(%.10g, %.10g, %.10g)", at.X, at.Y, at.Z)}
	}
	return tool.Plan{
		Summary:  textPlanCatiaPoints.With("count", len(shown), "set", order.Set, "document", order.Document),
		Warnings: lookup.Notes(textCatiaFinal.With(), textCatiaFrame.With("frame", frame.Name), c.Elsewhere, scope.Note),
		Command: &tool.Command{Op: ps.OpCatiaPoints, Args: order, Shown: shown, Check: func(answer ps.Answer) (tool.Output, error) {
			return outcome(order, answer)
		}},
	}, nil
}

// outcome takes anything short of all points for a failure, and says what is left in CATIA.
func outcome(order ps.CatiaPoints, answer ps.Answer) (tool.Output, error) {
	var end ps.CatiaWritten
	if err := answer.Decode(&end); err != nil {
		return tool.Output{}, err
	}
	if end.Error == "" && end.Written == len(order.Points) {
		return tool.Output{
			Summary: textCatiaWritten.With("count", end.Written, "set", order.Set, "document", order.Document),
			Data:    map[string]any{"total": end.Written, "set": order.Set, "document": order.Document},
		}, nil
	}
	var cause any = msg.Clip(end.Error, 500)
	if end.Error == "" {
		cause = textCatiaNoCause.With()
	}
	return tool.Output{}, textCatiaBrokeOff.With("written", end.Written, "total", len(order.Points), "cause", cause, "set", order.Set, "document", order.Document)
}
