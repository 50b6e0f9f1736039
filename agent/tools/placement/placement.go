// Package placement finds where a robot can stand.
package placement

import (
	"cmp"
	"context"

	"txagent/agent/files"
	"txagent/agent/pathcheck"
	"txagent/agent/tool"
	"txagent/ps/plan/placement"
	"txagent/store/msg"
)

const (
	maxPoints = 1000
	// Budgets, in solved poses.
	usualBudget    = 18_000
	maxBudget      = 500_000
	usualForAPoint = 400
	leastForAPoint = 50
	// usualClearance, in mm, is that of the arm and the gun.
	usualClearance = 10
	// usualBaseClearance, in mm, is the gap in which ISO 13854 has no body crushed.
	usualBaseClearance = 500
)

// Tools returns the package's tools.
func Tools(exports *files.Exports) []*tool.Tool {
	return []*tool.Tool{tool.Read(tool.Info{
		Name: "find_robot_placement", Group: tool.Welding, Common: true, Exports: true,
		Title:    msg.Text{"Find a place for a robot", "搜索机器人站位"},
		About:    msg.Text{"Searches where a robot could stand to reach every point. Changes nothing.", "搜索机器人能到达所有点位的站位，不改动研究。"},
		Keywords: msg.Text{"where position stand mount riser pedestal base layout", "位置 布置 摆放 安装 底座 放哪"},
		Description: "Searches where a robot could stand (X, Y, riser height, turn) to reach every point with its arm and gun clear. " +
			"Gives places ranked by joint margin, and a map. Changes nothing: pass a row's x, y, z, rx, ry, rz to set_object_location; " +
			"after with_riser, name the riser in its along.",
	}, finder{exports}.find)}
}

type arguments struct {
	Robot         string       `json:"robot" label:"Robot|机器人" nonempty:"true"`
	Operation     string       `json:"operation,omitzero" label:"Operation|操作" jsonschema:"an operation, a group of them or a station; default: the robot's own paths" zh:"操作、操作组或工位；默认：该机器人自己的轨迹"`
	Names         []string     `json:"names,omitzero" label:"Names|对象" jsonschema:"instead of operation: welds or operations" zh:"代替操作：焊点或多个操作"`
	Table         string       `json:"table,omitzero" label:"Table|表格" nonempty:"true" jsonschema:"instead of operation: welds, in a table with an id or name column" zh:"代替操作：含 id 或 name 列的焊点表格"`
	Area          area         `json:"area,omitzero" label:"Area|搜索区域" jsonschema:"bounds for the robot's base, in world mm; default: all around the points, on a riser of up to 1500" zh:"机器人基座的范围（世界坐标，毫米）；默认：点位四周，底座最高 1500"`
	KeepOut       []area       `json:"keep_out,omitzero" label:"Keep out of|禁入区域" jsonschema:"areas that the base must stay out of, such as a transfer lane, in world mm" zh:"基座不得进入的区域（世界坐标，毫米），如输送通道"`
	Clearance     *tool.Length `json:"clearance,omitzero" label:"Clearance|安全间隙" jsonschema:"mm for the arm and the gun; default 10" zh:"手臂和焊枪的间隙（毫米）；默认 10"`
	BaseClearance *tool.Length `json:"base_clearance,omitzero" label:"Room around the base|基座四周间距" jsonschema:"mm from the base to other equipment; default 500" zh:"基座与其他设备的间距（毫米）；默认 500"`
	WithRiser     bool         `json:"with_riser,omitzero" label:"Take the riser along|底座一并移动" jsonschema:"its present riser moves with it, so the height stays" zh:"现有底座随之移动，因此高度不变"`
	Ignore        []string     `json:"ignore,omitzero" label:"Ignore|忽略的设备" jsonschema:"equipment that may be moved out of the way" zh:"可以移开的设备"`
	Budget        int          `json:"budget,omitzero" label:"Budget|求解次数上限" jsonschema:"the most poses to solve; default 18000, or 400 for each point if that is more" zh:"最多求解的位姿数；默认取 18000 与每个点位 400 次中的较大者"`
	Filename      string       `json:"filename,omitzero" label:"Filename|文件名" jsonschema:"of the map" zh:"用于分布图"`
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
	s := &search{task: t, language: call.Language}
	if s.problem, err = args.limits(len(t.points)); err != nil {
		return tool.Output{}, err
	}
	if s.checker, err = pathcheck.Open(ctx, call, args.Ignore); err != nil {
		return tool.Output{}, err
	}
	if err = s.readFloor(ctx, args.WithRiser); err != nil {
		return tool.Output{}, err
	}
	s.addPoints()
	if err = s.addPaths(ctx); err != nil {
		return tool.Output{}, err
	}
	s.problem.Progress = func(solved int) { call.Progress(solved, s.problem.Budget) }
	s.Result, err = placement.Search(ctx, s.problem)
	stopped := err != nil && ctx.Err() != nil
	if err != nil && !stopped {
		return tool.Output{}, err
	}
	return s.report(f.exports, filename, stopped), nil
}

// limits is the part of the problem that the arguments give.
func (a arguments) limits(points int) (p placement.Problem, err error) {
	if p.Budget, err = a.budget(points); err != nil {
		return p, err
	}
	if p.Area, err = a.Area.box(TextPlacementEmptyArea); err != nil {
		return p, err
	}
	for _, area := range a.KeepOut {
		box, err := area.box(TextPlacementEmptyKeepOut)
		if err != nil {
			return p, err
		}
		if !area.placed() {
			return p, TextPlacementUnbounded.With()
		}
		p.Floor.KeepOut = append(p.Floor.KeepOut, box)
	}
	clearance := *cmp.Or(a.Clearance, new(tool.Length(usualClearance)))
	baseClearance := *cmp.Or(a.BaseClearance, new(tool.Length(usualBaseClearance)))
	p.Clearance = float64(clearance)
	p.Floor.Clearance = float64(baseClearance)
	return p, pathcheck.CheckClearance(min(clearance, baseClearance))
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
