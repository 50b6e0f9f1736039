// Package placement finds where a robot can stand.
package placement

import (
	"context"
	"slices"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

const (
	maxPoints = 1000
	// Budgets, in solved poses.
	usualBudget    = 18_000
	maxBudget      = 500_000
	usualForAPoint = 400
	leastForAPoint = 50
)

// Tools returns the package's tools.
func Tools(exports *files.Exports) []*tool.Tool {
	return []*tool.Tool{tool.Read(tool.Info{
		Name: "find_robot_placement", Group: tool.Welding, Common: true, Exports: true,
		Title:    msg.Text{"Find a place for a robot", "搜索机器人站位"},
		About:    msg.Text{"Searches where a robot could stand to reach every point. Changes nothing.", "搜索机器人能到达所有点位的站位，不改动研究。"},
		Keywords: msg.Text{"where position stand mount riser pedestal base layout", "位置 布置 摆放 安装 底座 放哪"},
		Description: "Searches where a robot could stand (X, Y, riser height, turn) to reach every point, outside other equipment. " +
			"Gives places ranked by joint margin, and a map. Changes nothing: pass a row's x, y, z, rx, ry, rz to set_object_location.",
	}, finder{exports}.find)}
}

type arguments struct {
	Robot     string   `json:"robot" label:"Robot|机器人" nonempty:"true"`
	Operation string   `json:"operation,omitzero" label:"Operation|操作" jsonschema:"an operation, a group of them or a station; default: the robot's own paths" zh:"操作、操作组或工位；默认：该机器人自己的轨迹"`
	Names     []string `json:"names,omitzero" label:"Names|对象" jsonschema:"instead of operation: welds or operations" zh:"代替操作：焊点或多个操作"`
	Table     string   `json:"table,omitzero" label:"Table|表格" nonempty:"true" jsonschema:"instead of operation: welds, in a table with an id or name column" zh:"代替操作：含 id 或 name 列的焊点表格"`
	Area      area     `json:"area,omitzero" label:"Area|搜索区域" jsonschema:"bounds for the robot's base, in world mm; default: all around the points, on a riser of up to 1500" zh:"机器人基座的范围（世界坐标，毫米）；默认：点位四周，底座最高 1500"`
	Ignore    []string `json:"ignore,omitzero" label:"Ignore|忽略的设备" jsonschema:"equipment that may be moved out of the way, such as its own riser" zh:"可以移开的设备，如它自己的底座"`
	Budget    int      `json:"budget,omitzero" label:"Budget|求解次数上限" jsonschema:"the most poses to solve; default 18000, or 400 for each point if that is more" zh:"最多求解的位姿数；默认取 18000 与每个点位 400 次中的较大者"`
	Filename  string   `json:"filename,omitzero" label:"Filename|文件名" jsonschema:"of the map" zh:"用于分布图"`
}

var textPlacementFile = msg.Define("placement.file", "Placement of {robot}", "{robot} 布置图")

type finder struct{ exports *files.Exports }

func (f finder) find(ctx context.Context, call *tool.Call, args arguments) (tool.Output, error) {
	t, err := args.read(ctx, call)
	if err != nil {
		return tool.Output{}, err
	}
	filename, err := files.ExportName(args.Filename, textPlacementFile.With("robot", t.robot.Name).In(call.Language), ".png")
	if err != nil {
		return tool.Output{}, err
	}
	budget, err := args.budget(len(t.points))
	if err != nil {
		return tool.Output{}, err
	}
	ignored, err := t.view.Each(ctx, args.Ignore, lookup.Placed)
	if err != nil {
		return tool.Output{}, err
	}
	ground, err := readFloor(ctx, t.view.Study, t.robot, lookup.Objects(ignored))
	if err != nil {
		return tool.Output{}, err
	}
	s := &search{judge: newJudge(t, ground, func(solved int) { call.Progress(solved, budget) }), budget: budget, language: call.Language}
	if s.bounds, err = args.Area.within(s.judge); err != nil {
		return tool.Output{}, err
	}
	err = s.run(ctx)
	stopped := err != nil && ctx.Err() != nil
	if err != nil && !stopped {
		return tool.Output{}, err
	}
	return s.report(f.exports, filename, stopped), nil
}

func (a arguments) budget(points int) (int, error) {
	switch least := leastForAPoint * points; {
	case a.Budget == 0:
		return max(usualBudget, usualForAPoint*points), nil
	case a.Budget < least || a.Budget > maxBudget:
		return 0, TextPlacementBudget.With("least", least, "most", maxBudget)
	default:
		return a.Budget, nil
	}
}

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
			t.points, t.targets = append(t.points, points[i]), append(t.targets, target)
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
	refs, listed := append(slices.Clone(a.Ignore), a.Robot, a.Operation), a.Names != nil || a.Table != ""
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
	if t.view = chosen.View; err != nil {
		return nil, nil, err
	}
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
