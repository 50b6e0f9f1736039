package paths

import (
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/pathcheck"
	"txagent/agent/repath"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/plan/motion"
	"txagent/store/msg"
)

var (
	textPlanPathRuns = msg.Define("plan.path_runs",
		"Plan “{path}” with a clearance of {clearance} mm. Welds: {welds}; vias added: {added}, deleted: {deleted}",
		"按 {clearance} mm 的安全间隙规划“{path}”。焊点 {welds} 个；新增过渡点 {added} 个，删除 {deleted} 个")
	textPlanPathPartly = msg.Define("plan.path_partly",
		"Take {names} out of “{path}”, which is then not complete, and plan the rest with a clearance of {clearance} mm. Welds left: {welds}; vias added: {added}, deleted: {deleted}",
		"将 {names} 移出“{path}”（轨迹因此不完整），并按 {clearance} mm 的安全间隙规划其余部分。剩余焊点 {welds} 个；新增过渡点 {added} 个，删除 {deleted} 个")
	textPathRunsAlready = msg.Define("nothing_to_change.path_runs",
		"Nothing was changed: “{path}” runs as it is, and keeps {clearance} mm.",
		"未做任何更改：“{path}”已可运行，且保持 {clearance} mm 的间隙。")
	textPathEmpty = msg.Define("nothing_to_change.path_empty",
		"Nothing was changed: “{path}” has no points. Put welds into it first.",
		"未做任何更改：“{path}”中没有点位。请先编入焊点。")
	textNewOrder     = msg.Define("path_plan.new_order", "The welds get a new order: {names}.", "焊点的新顺序：{names}。")
	textUnmadeStay   = msg.Define("path_plan.unmade_stay", "A weld that leaves the path stays in the study, at the top of the operation tree.", "移出轨迹的焊点仍保留在研究中，位于操作树的顶层。")
	textWeldsWaiting = msg.Define("path_plan.in_no_path", "Welds of the study that are still in no path ({count}): {names}.", "研究中仍有 {count} 个焊点不在任何轨迹中：{names}。")
	textPlanStopped  = msg.Define("path_plan.stopped",
		"Stopped, and nothing was changed. The table has the best so far, which has not been checked as a whole.",
		"已停止，未做任何更改。表中是目前为止的最佳结果，尚未经过整体检查。")
	textStoppedEarly = msg.Define("path_plan.stopped_early", "Stopped before there was anything to show. Nothing was changed.", "在得出结果之前已停止，未做任何更改。")
	textBadRange     = msg.Define("bad_arguments.joint_range",
		"The range of J{joint} needs its lower angle first, and a robot that has this joint.",
		"J{joint} 的范围须先写较小的角度，且机器人须有该关节。")
)

type planArgs struct {
	Operation string `json:"operation" nonempty:"true" label:"Operation|操作" jsonschema:"one robot's path" zh:"一台机器人的轨迹"`
	repath.Clearing
	Order     string         `json:"order,omitzero" label:"Order|顺序" enum:"keep,best" choices:"Keep|保持不变,The fastest|最快" jsonschema:"of the welds; default keep" zh:"焊点的顺序，默认保持不变"`
	KeepSpins bool           `json:"keep_spins,omitzero" label:"Keep spins|不旋转焊点" jsonschema:"turn and flip no weld" zh:"不旋转也不翻转任何焊点"`
	J4        *[2]tool.Angle `json:"j4,omitzero" label:"Range of J4|J4 范围" jsonschema:"lowest and highest degrees, to spare the cables" zh:"最小和最大角度，用于保护管线"`
	J6        *[2]tool.Angle `json:"j6,omitzero" label:"Range of J6|J6 范围" jsonschema:"lowest and highest degrees, to spare the cables" zh:"最小和最大角度，用于保护管线"`
	pathcheck.Ignoring
}

func planPathTool() *tool.Tool {
	return tool.Change(tool.Info{
		Name: "plan_path", Group: tool.Motion, Common: true,
		Title:    msg.Text{"Plan a path", "规划轨迹"},
		About:    msg.Text{"Makes a robot’s path run without collisions: spins, configurations, openings, vias and blends.", "使机器人的轨迹无干涉地运行：确定焊枪角度、姿态配置、开口、过渡点和转弯区。"},
		Keywords: msg.Text{"collision-free avoid obstacle fix cure clash route motion planning via optimise order faster", "避障 无碰撞 消除干涉 路径规划 自动 过渡点 优化 顺序"},
		Description: "Makes one robot's path reachable and collision-free, moves included: chooses spins, configurations, rail, openings, vias " +
			"and blends. Clear moves and vias with commands stay. A weld that cannot be made leaves the path, with the reason.",
	}, planPath)
}

// openPaths reads operations for rewriting.
func openPaths(ctx context.Context, call *tool.Call, operations []*ps.Object, ignore []string) (*repath.Rewrite, error) {
	checker, err := pathcheck.Open(ctx, call, ignore)
	if err != nil {
		return nil, err
	}
	return repath.Open(ctx, checker, operations, nil)
}

// openPath is openPaths for one reference.
func openPath(ctx context.Context, call *tool.Call, ref string, ignore []string) (*repath.Rewrite, error) {
	view, err := lookup.Read(ctx, call, []string{ref})
	if err != nil {
		return nil, err
	}
	operation, err := view.One(ctx, ref, lookup.Path)
	if err != nil {
		return nil, err
	}
	return openPaths(ctx, call, operation[:1], ignore)
}

func planPath(ctx context.Context, call *tool.Call, args planArgs) (tool.Plan, error) {
	if err := pathcheck.CheckClearance(tool.Length(args.MM())); err != nil {
		return tool.Plan{}, err
	}
	r, err := openPath(ctx, call, args.Operation, args.Ignore)
	if err != nil {
		return tool.Plan{}, err
	}
	p := r.Paths[0]
	job, err := r.Job(ctx, p, args.MM())
	if err == nil {
		err = args.direct(job)
	}
	if err != nil {
		return tool.Plan{}, err
	}
	if len(p.Points) == 0 {
		return tool.Plan{Summary: textPathEmpty.With("path", lookup.PathOf(p.Holder))}, nil
	}
	job.Request.Progress = call.Progress
	result, err := r.Plan(ctx, job)
	var plan tool.Plan
	if err == nil {
		plan, err = propose(ctx, r, args.MM())
	}
	if ctx.Err() != nil {
		return bestSoFar(job, result), nil //nolint:nilerr // a stopped search hands over what it has
	}
	return plan, err
}

// direct gives the planner the user's wishes.
func (a planArgs) direct(job *repath.Job) error {
	job.Request.BestOrder = a.Order == "best"
	job.Request.KeepSpins = a.KeepSpins
	for joint, limits := range []*[2]tool.Angle{3: a.J4, 5: a.J6} {
		if limits == nil {
			continue
		}
		if limits[0] > limits[1] || joint >= job.Given.Robot.Axes {
			return textBadRange.With("joint", joint+1)
		}
		job.Request.Limits[joint] = [2]float64{float64(limits[0]), float64(limits[1])}
	}
	return nil
}

func propose(ctx context.Context, r *repath.Rewrite, clearance float64) (tool.Plan, error) {
	review, err := r.Review(ctx, clearance)
	if err == nil {
		err = review.Confirm(ctx)
	}
	if err != nil {
		return tool.Plan{}, err
	}
	loose, err := r.Study.Read(ctx, ps.Query{All: true, Depth: 1, Types: []ps.Type{ps.WeldLocation}})
	if err != nil {
		return tool.Plan{}, err
	}
	p := r.Paths[0]
	plan := tool.Plan{Summary: planSummary(r, clearance), Warnings: review.Warnings(), Notes: review.Notes(), Edits: r.Edits(), Slow: true, Table: pathTable(review)}
	if order := weldNames(p.Points); len(p.Unmade) == 0 && !slices.Equal(order, weldNames(p.Was())) {
		plan.Notes = slices.Insert(plan.Notes, 1, textNewOrder.With("names", order))
	}
	if len(p.Unmade) > 0 {
		plan.Warnings = append(plan.Warnings, textUnmadeStay.With())
	}
	plan.Warnings = append(plan.Warnings, lookup.Notes(about(textWeldsWaiting, loose.Objects))...)
	plan.Notes = append(plan.Notes, repath.TextPlayFirst.With())
	return plan, nil
}

func planSummary(r *repath.Rewrite, clearance float64) *msg.Message {
	p := r.Paths[0]
	added, deleted := r.Vias()
	values := []any{"path", lookup.PathOf(p.Holder), "clearance", clearance, "welds", len(weldNames(p.Points)), "added", added, "deleted", deleted}
	var unmade []string
	for _, weld := range p.Unmade {
		unmade = append(unmade, lookup.Short(weld.Name))
	}
	switch {
	case !p.Changed():
		return textPathRunsAlready.With(values...)
	case unmade != nil:
		return textPlanPathPartly.With(append(values, "names", unmade)...)
	default:
		return textPlanPathRuns.With(values...)
	}
}

func weldNames(points []ps.PathPoint) (names []string) {
	for _, point := range points {
		if point.Type == ps.WeldLocation {
			names = append(names, lookup.Short(point.Name))
		}
	}
	return names
}

// bestSoFar has no edits, so that no mode of approval applies it.
func bestSoFar(job *repath.Job, result *motion.Result) tool.Plan {
	if result == nil {
		return tool.Plan{Summary: textStoppedEarly.With()}
	}
	return tool.Plan{Summary: textPlanStopped.With(), Table: stepTable(job, result)}
}
