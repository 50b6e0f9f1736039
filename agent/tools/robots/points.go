package robots

import (
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

type pointArgs struct {
	lookup.InOperation
	lookup.OfPointType
}

// words counts the points that point_type covers.
func (a pointArgs) words() msg.Entry {
	switch a.PointType {
	case "WeldPoint":
		return textWeldsCounted
	case "PathPoint":
		return textViasCounted
	case "ContinuousPoint":
		return textSeamPointsCounted
	default:
		return textPointsCounted
	}
}

// pointTotals is the data of count_points and list_points. Total counts a weld once for
// each of its locations, as the list does; Welds counts it once.
type pointTotals struct {
	Total int `json:"total"`
	Welds int `json:"welds"`
	counts
}

// read gives the points, and an output that lacks only its table.
func (a pointArgs) read(ctx context.Context, view *lookup.View, fields ...ps.Field) (lookup.Contents, tool.Output, error) {
	scope, err := view.Operations(ctx, a.Operation)
	if err != nil {
		return lookup.Contents{}, tool.Output{}, err
	}
	p, err := scope.Contents(ctx, view.Study, a.Types(), fields...)
	if err != nil {
		return p, tool.Output{}, err
	}
	t := pointTotals{Total: len(p.Points), Welds: len(lookup.Things(lookup.Kind{Fits: lookup.IsWeld}.Among(p.Points)))}
	for _, point := range p.Points {
		t.counts = t.with(point)
	}
	out := tool.Output{Data: t, Notes: lookup.Notes(scope.Note, p.Elsewhere), Summary: a.words().With(
		"count", t.Total, "welds", t.Welds, "locations", t.WeldLocations, "unplanned", t.Unplanned, "vias", t.Vias, "seams", t.SeamLocations,
	)}
	return p, out, nil
}

func countPoints(ctx context.Context, call *tool.Call, args pointArgs) (tool.Output, error) {
	view, err := lookup.Read(ctx, call, []string{args.Operation})
	if err != nil {
		return tool.Output{}, err
	}
	p, out, err := args.read(ctx, view)
	if err != nil {
		return out, err
	}
	out.Table = table.New("id", "name", "points", "path")
	if args.PointType == "" || args.PointType == "All" {
		out.Table.Columns = append(out.Table.Columns, "welds", "path_points", "continuous_points")
	}
	add := func(id, name, path any, c counts) {
		row := []any{id, name, c.total(), path, c.WeldLocations + c.Unplanned, c.Vias, c.SeamLocations}
		out.Table.Add(row[:len(out.Table.Columns)]...)
	}
	byOperation := countByOperation(p.Points)
	for _, o := range p.Operations {
		add(o.ID, o.Name, o.Path(), byOperation[o])
	}
	if c, some := byOperation[nil]; some {
		add(nil, nil, nil, c)
	}
	return out, nil
}

type listArgs struct {
	pointArgs
	lookup.InFrame
}

func listPoints(ctx context.Context, call *tool.Call, args listArgs) (tool.Output, error) {
	view, err := lookup.Read(ctx, call, []string{args.Operation, args.Frame}, ps.WithPose)
	if err != nil {
		return tool.Output{}, err
	}
	frame, err := view.Frame(ctx, args.Frame)
	if err != nil {
		return tool.Output{}, err
	}
	p, out, err := args.read(ctx, view, ps.WithPose)
	if err != nil {
		return out, err
	}
	motions, err := readMotions(ctx, call, view, p.Points)
	if err != nil {
		return out, err
	}
	out.Table = table.New(append([]string{"id", "name", "type", "operation", "x", "y", "z", "rx", "ry", "rz"}, motionColumns...)...)
	for _, o := range p.Points {
		var at *geom.Pose
		if o.Pose != nil {
			at = new(frame.Local(*o.Pose))
		}
		out.Table.Add(slices.Concat([]any{o.ID, o.Name, string(o.Type), lookup.NameCell(lookup.OperationOf(o))}, lookup.PoseCells(at), motions.cells(o))...)
	}
	out.Table.Note = TextPointsInFrame.With("frame", frame.Name)
	out.Notes = append(out.Notes, out.Table.Note)
	out.Notes = append(out.Notes, motions.notes...)
	if lookup.CountTypes(p.Points)[ps.WeldPoint] > 0 {
		out.Notes = append(out.Notes, textUnplannedAngles.With())
	}
	return out, nil
}
