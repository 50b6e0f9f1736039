package placement

import (
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

// task is a robot and the points that it is to reach, all of which can be graded.
type task struct {
	view    *lookup.View
	robot   *reach.Robot
	points  []*ps.Object
	targets []reach.Target
	notes   []*msg.Message
}

func (a arguments) read(ctx context.Context, call *tool.Call) (*task, error) {
	t := new(task)
	robot, points, err := a.resolve(ctx, call, t)
	switch {
	case err != nil:
		return nil, err
	case len(points) == 0:
		return nil, TextPlacementNoPoints.With("robot", lookup.PathOf(robot))
	case len(points) > maxPoints:
		return nil, textPlacementTooMany.With("count", len(points), "limit", maxPoints)
	}
	work, err := reach.Prepare(ctx, t.view, points, func() {}, robot)
	if err != nil {
		return nil, err
	}
	t.robot = work.Robot(robot.ID)
	var skipped lookup.Reasons
	targets := work.Targets(t.robot, points)
	for i, target := range targets {
		if target.Obstacle != nil {
			skipped.Add(target.Obstacle, points[i])
		} else {
			t.points = append(t.points, points[i])
			t.targets = append(t.targets, target)
		}
	}
	if t.points == nil {
		return nil, TextPlacementUngraded.With("reason", targets[0].Obstacle)
	}
	t.notes = append(skipped.Notes(textPlacementSkipped), t.notes...)
	return t, nil
}

// resolve gives the task its view, and notes on which points were taken.
func (a arguments) resolve(ctx context.Context, call *tool.Call, t *task) (robot *ps.Object, points []*ps.Object, err error) {
	refs := append(slices.Clone(a.Ignore), a.Robot, a.Operation)
	listed := a.Names != nil || a.Table != ""
	var chosen lookup.Chosen
	switch {
	case listed && a.Operation != "":
		err = reach.TextMatrixTwoSources.With()
	case listed:
		want := lookup.Want{Kind: lookup.PointsOrPaths, Fields: []ps.Field{ps.WithPose}, Also: refs}
		chosen, err = lookup.Targets{Names: a.Names, Table: a.Table}.Resolve(ctx, call, want)
	default:
		chosen.View, err = lookup.Read(ctx, call, refs, ps.WithPose)
	}
	if err != nil {
		return nil, nil, err
	}
	t.view = chosen.View
	match, err := t.view.One(ctx, a.Robot, lookup.Robot)
	if err != nil {
		return nil, nil, err
	}
	if listed {
		points, err = t.view.PointsIn(ctx, lookup.Objects(chosen.Matches), lookup.OfPointType{}.Types())
	} else {
		points, err = t.ofOperation(ctx, match[0], a.Operation)
	}
	return match[0], points, err
}

// ofOperation takes the robot's own paths, so that a station's name does not give it the
// work of its neighbours. In a named scope that has none of them, it takes every point.
func (t *task) ofOperation(ctx context.Context, robot *ps.Object, ref string) (_ []*ps.Object, err error) {
	var scope lookup.Scope
	if ref != "" {
		if scope, err = t.view.Operations(ctx, ref); err != nil {
			return nil, err
		}
	}
	contents, err := scope.Contents(ctx, t.view.Study, nil)
	if err != nil {
		return nil, err
	}
	own := slices.DeleteFunc(contents.Operations, func(o *ps.Object) bool { return o.Robot != robot.ID })
	isPath := func(o *ps.Object) bool { return o.Type != ps.Group }
	switch {
	case len(own) > 0 && !slices.ContainsFunc(scope.Roots, isPath):
		scope = lookup.Scope{Roots: own, Note: textPlacementOwnPaths.With("paths", lookup.Paths(own))}
	case ref == "":
		return nil, nil
	}
	t.notes = append(t.notes, scope.Note)
	return t.view.PointsIn(ctx, scope.Roots, lookup.OfPointType{}.Types())
}
