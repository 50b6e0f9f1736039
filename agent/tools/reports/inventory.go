package reports

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/table"
	"txagent/ps"
	"txagent/ps/geom"
)

func (s *station) listRobots(ctx context.Context, sec *section) error {
	listing, err := s.Study.Read(ctx, s.scope.Narrow(ps.Query{IDs: lookup.IDs(s.scope.Roots), Types: []ps.Type{ps.Robot}}))
	if err != nil {
		return err
	}
	robots, err := reach.ReadRobots(ctx, s.Study, listing.Objects)
	if err != nil {
		return err
	}
	sec.all = table.New("name", "model", "controller", "gun_or_tool", "x", "y", "z", "rx", "ry", "rz", "path")
	for _, robot := range robots {
		var tools []string
		for _, each := range robot.State.Tools {
			tools = append(tools, each.Name)
		}
		sec.all.Add(slices.Concat([]any{robot.Name, robot.State.Model, robot.State.Controller, strings.Join(tools, ", ")},
			lookup.PoseCells(&robot.Base), []any{robot.Path()})...)
	}
	sec.summary = textReportRobotsListed.With("count", len(robots))
	sec.shown = append(sec.shown, pick(sec.all, rowsOf(sec.all), "name", "model", "controller", "gun_or_tool", "x", "y", "z"))
	return nil
}

func (s *station) listPaths(ctx context.Context, sec *section) error {
	contents, err := s.scope.Contents(ctx, s.Study, lookup.OfPointType{}.Types())
	if err != nil {
		return err
	}
	var equipment []string
	for _, o := range contents.Operations {
		equipment = append(equipment, o.Robot, o.Gun)
	}
	if err = s.Fetch(ctx, equipment); err != nil {
		return err
	}
	points := map[*ps.Object][]*ps.Object{}
	for _, point := range contents.Points {
		path := lookup.OperationOf(point)
		points[path] = append(points[path], point)
	}
	sec.all = table.New("name", "robot", "gun", "welds", "path_points", "continuous_points", "duration", "path")
	for _, o := range contents.Operations {
		var duration any
		if o.Duration != nil {
			duration = geom.Round(*o.Duration)
		}
		n := lookup.CountTypes(points[o])
		sec.all.Add(o.Name, lookup.NameCell(s.ByID(o.Robot)), lookup.NameCell(s.ByID(o.Gun)), n[ps.WeldLocation], n[ps.Via], n[ps.SeamLocation], duration, o.Path())
	}
	unplanned := lookup.Kind{Fits: lookup.InNoPath}.Among(contents.Points)
	planned := lookup.CountTypes(contents.Points)[ps.WeldLocation] - lookup.CountTypes(unplanned)[ps.WeldLocation]
	sec.summary = textReportPathsListed.With("count", len(contents.Operations), "locations", planned, "unplanned", len(lookup.Things(unplanned)))
	sec.notes = lookup.Notes(onlyIf(len(contents.Operations) > 0, textReportDurations.With()), contents.Elsewhere)
	sec.shown = append(sec.shown, pick(sec.all, rowsOf(sec.all), sec.all.Columns[:7]...))
	return nil
}
