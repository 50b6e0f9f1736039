package station

import (
	"context"
	"math"
	"slices"

	"txagent/agent/interlock"
	"txagent/agent/lookup"
	"txagent/agent/pathcheck"
	"txagent/agent/repath"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/plan/routing"
	"txagent/ps/plan/station"
	"txagent/ps/survey"
	"txagent/store/msg"
)

// What plan_station proposes.
var (
	textPlan = msg.Define("plan.station",
		"Plan “{root}” for a cycle of {seconds} s. Welds: {welds}; robots: {robots}; zones: {zones}; vias added: {added}, deleted: {deleted}",
		"规划“{root}”，节拍 {seconds} 秒。焊点 {welds} 个；机器人 {robots} 台；干涉区 {zones} 个；新增过渡点 {added} 个，删除 {deleted} 个")
	textPlanPartly = msg.Define("plan.station_partly",
		"Plan “{root}” without {names}, so that it is not complete, for a cycle of {seconds} s. Welds: {welds}; robots: {robots}; zones: {zones}; vias added: {added}, deleted: {deleted}",
		"规划“{root}”（不含 {names}，因此不完整），节拍 {seconds} 秒。焊点 {welds} 个；机器人 {robots} 台；干涉区 {zones} 个；新增过渡点 {added} 个，删除 {deleted} 个")
	textRunsAlready = msg.Define("nothing_to_change.station_runs",
		"Nothing was changed: the paths of “{root}” run as they are, in {seconds} s, and no plan is much quicker.",
		"未做任何更改：“{root}”的轨迹已可运行，节拍 {seconds} 秒，没有明显更快的方案。")
	textNoneMade = msg.Define("bad_arguments.station_none_made", "No robot can make any of the welds.", "没有任何焊点可以由这些机器人焊接。")
	textUnmade   = msg.Define("station_plan.unmade",
		"No robot that may have “{name}” can make it, so it is in no path. For “{robot}”: {why}",
		"可分配的机器人都无法焊接“{name}”，它不在任何轨迹中。就“{robot}”而言：{why}")
	textUnsafe = msg.Define("failed.station_unsafe",
		"Nothing is proposed, because the planned station does not pass its check. {cause}",
		"规划出的工位未通过检查，因此不提出更改。{cause}")
	textNotInterlocked = msg.Define("station_plan.not_interlocked",
		"This Process Simulate cannot write commands and read them back, so the zones are not interlocked, and no robot waits for another's first welds. Do not play the robots together until you have added the signals. The table has the zones.",
		"此 Process Simulate 无法写入并回读指令，因此干涉区未互锁，机器人也不会等待其他机器人的先焊焊点。添加信号之前，请勿同时播放这些机器人。干涉区见表格。")
	textSignals = msg.Define("station_plan.signals",
		"The signals {names} are sent and waited for by commands in the paths. Each robot that waits for one needs it defined in Process Simulate.",
		"轨迹中的指令会发送和等待信号 {names}。须在 Process Simulate 中为等待的机器人定义这些信号。")
	textFits   = msg.Define("station_plan.fits", "It meets the cycle time of {cycle} s, with {spare} s to spare.", "满足 {cycle} 秒的节拍，余量 {spare} 秒。")
	textMisses = msg.Define("station_plan.misses", "It misses the cycle time of {cycle} s by {over} s. {limit}", "超出 {cycle} 秒的节拍 {over} 秒。{limit}")
	textBound  = msg.Define("station_plan.bound",
		"No plan can meet it: {count} welds may only go to {names}, and the welding alone takes {seconds} s. That takes more robots, fewer or quicker welds, or more freedom in who makes them.",
		"任何方案都无法满足：{count} 个焊点只能由 {names} 完成，仅焊接就需 {seconds} 秒。需要增加机器人、减少焊点、缩短焊接时间，或放宽对分配的限制。")
	textLimit = msg.Define("station_plan.limit",
		"“{robot}” sets the cycle: it is at its welds for {welding} s, moves for {moving} s and waits for {waiting} s. Of its {count} welds, {only} can go to no other robot.",
		"节拍由“{robot}”决定：焊接 {welding} 秒，移动 {moving} 秒，等待 {waiting} 秒。其 {count} 个焊点中有 {only} 个不能改由其他机器人完成。")
	textBefore   = msg.Define("station_plan.before", "The cycle goes from {before} s to {after} s.", "节拍由 {before} 秒变为 {after} 秒。")
	textSlower   = msg.Define("station_plan.slower", "The cycle grows from {before} s to {after} s, for these reasons:", "节拍由 {before} 秒增至 {after} 秒，原因如下：")
	textNewWelds = msg.Define("station_plan.new_welds", "Welds that no robot made before are now made ({count}).", "原先没有机器人焊接的 {count} 个焊点现已编入轨迹。")
	textNotHome  = msg.Define("station_plan.not_home", "“{path}” did not begin and end at home.", "“{path}”原先不是从原位（HOME）出发并返回原位。")
	textNotRun   = msg.Define("station_plan.not_run", "“{path}” had points or moves that the robot cannot make.", "“{path}”原先含有机器人无法完成的点位或运动。")
	textAsked    = msg.Define("station_plan.asked", "The pins and the first welds are kept to.", "须遵守指定的机器人和先焊顺序。")
	textStops    = msg.Define("station_plan.stops", "The robots stop and wait at the ends of their zones.", "机器人须在干涉区两端停止和等待。")
	textKeeps    = msg.Define("station_plan.keeps",
		"These robots keep their welds and their order, since commands or vias among them must stay: {names}.",
		"以下机器人的焊点之间有必须保留的指令或过渡点，因此其焊点和顺序不变：{names}。")
	textStopped = msg.Define("station_plan.stopped",
		"Stopped, and nothing was changed. The table has the best plan so far, which is a safe one, with a cycle of {seconds} s.",
		"已停止，未做任何更改。表中是目前为止的最佳方案，它是安全的，节拍 {seconds} 秒。")
	textStoppedEarly = msg.Define("station_plan.stopped_early", "Stopped before there was a safe plan to show. Nothing was changed.", "在得出安全的方案之前已停止，未做任何更改。")
	textProposed     = msg.Define("what_if.station", "What if: the station were planned as shown here.", "假设分析：工位按此方案规划。")
)

func (p *planning) propose(ctx context.Context, result *station.Result) (tool.Plan, error) {
	unmade := p.unmade(result)
	if len(result.Unmade) == len(p.Welds) {
		return tool.Plan{}, msg.OnLines.Join(append(lookup.Notes(textNoneMade.With()), unmade...)...)
	}
	if err := p.Apply(ctx, result); err != nil {
		return tool.Plan{}, err
	}
	review, err := p.Review(ctx, p.args.MM())
	if err == nil {
		err = review.Confirm(ctx)
	}
	if err != nil {
		return tool.Plan{}, err
	}
	after, err := p.check(ctx, review.After)
	if err != nil {
		return tool.Plan{}, err
	}
	if p.CanInterlock() && !after.Safe() {
		return tool.Plan{}, textUnsafe.With("cause", after.Faults[0])
	}
	before, err := p.check(ctx, review.Before)
	if err != nil {
		return tool.Plan{}, err
	}
	plan := tool.Plan{Edits: p.Edits(), Slow: true, Table: p.weldTable(result)}
	plan.Summary = p.summary(result, after, len(plan.Edits) > 0)
	plan.Warnings = slices.Concat(unmade, p.leftOut(), review.Warnings(), after.Gaps)
	if !p.CanInterlock() && len(result.Zones)+len(result.Gates) > 0 {
		plan.Warnings = slices.Insert(plan.Warnings, 0, textNotInterlocked.With())
		plan.Table = after.Table()
	}
	verdict, meets := p.verdict(result, after.Schedule.Cycle)
	if meets {
		plan.Notes = append(plan.Notes, verdict...)
	} else {
		plan.Warnings = append(plan.Warnings, verdict...)
	}
	plan.Notes = slices.Concat(plan.Notes, p.comparison(review, before, after), after.Times(),
		lookup.Notes(signalNames(after), p.keepers()), review.Notes(), lookup.Notes(repath.TextPlayFirst.With()))
	return plan, nil
}

func (p *planning) check(ctx context.Context, reports []*pathcheck.Report) (*interlock.Findings, error) {
	paths := make([]*survey.Path, len(reports))
	for i, report := range reports {
		paths[i] = report.Path
	}
	return interlock.Check(ctx, p.call, p.Checker, paths, p.args.MM(), p.times)
}

func (p *planning) unmade(result *station.Result) (lines []*msg.Message) {
	for _, weld := range result.Unmade {
		lines = append(lines, textUnmade.With("name", lookup.Short(p.Welds[weld.Weld].Name), "robot", lookup.PathOf(p.Robots[weld.Robot]), "why", p.Why(weld)))
	}
	return lookup.FirstOf(lines)
}

func (p *planning) summary(result *station.Result, after *interlock.Findings, changes bool) *msg.Message {
	added, deleted := p.Vias()
	values := []any{
		"root", lookup.Short(p.args.Root), "seconds", interlock.Hundredths(after.Schedule.Cycle), "welds", len(p.Welds) - len(result.Unmade),
		"robots", len(after.Robots), "zones", len(after.Zones), "added", added, "deleted", deleted,
	}
	var missing []string
	for _, weld := range result.Unmade {
		missing = append(missing, lookup.Short(p.Welds[weld.Weld].Name))
	}
	for _, weld := range p.unplannable {
		missing = append(missing, lookup.Short(weld.Name))
	}
	switch {
	case !changes:
		return textRunsAlready.With(values...)
	case missing != nil:
		return textPlanPartly.With(append(values, "names", missing)...)
	default:
		return textPlan.With(values...)
	}
}

// verdict compares the plan with the cycle time, and says what limits it.
func (p *planning) verdict(result *station.Result, seconds float64) (_ []*msg.Message, meets bool) {
	limit := p.limit(result)
	if p.args.CycleTime == nil {
		return lookup.Notes(limit), true
	}
	cycle := *p.args.CycleTime
	if seconds <= cycle {
		return lookup.Notes(textFits.With("cycle", cycle, "spare", math.Floor(100*(cycle-seconds))/100), limit), true
	}
	lines := lookup.Notes(textMisses.With("cycle", cycle, "over", math.Ceil(100*(seconds-cycle))/100, "limit", limit))
	if bound := result.Bound; bound.Seconds > cycle {
		var names []string
		for i, robot := range p.Robots {
			if bound.Robots.Has(i) {
				names = append(names, lookup.Short(robot.Name))
			}
		}
		lines = append(lines, textBound.With("count", bound.Welds, "names", names, "seconds", interlock.Hundredths(bound.Seconds)))
	}
	return lines, false
}

func (p *planning) limit(result *station.Result) *msg.Message {
	robot := result.Schedule.Last()
	timing, route := result.Schedule.Robots[robot], p.Route(result, robot)
	welding := 0.0
	for i, done := range timing.Done {
		welding += done - timing.Arrive[i]
	}
	only := slices.DeleteFunc(slices.Clone(route), func(weld int) bool { return result.Able[weld] != routing.Only(robot) })
	return textLimit.With("robot", lookup.Short(p.Robots[robot].Name), "count", len(route), "only", len(only),
		"welding", interlock.Hundredths(welding), "moving", interlock.Hundredths(timing.Total-timing.Waiting-welding), "waiting", interlock.Hundredths(timing.Waiting))
}

// comparison names the faults for whose sake the station gets slower.
func (p *planning) comparison(review *repath.Review, before, after *interlock.Findings) []*msg.Message {
	was, will := interlock.Hundredths(station.Play(before.Programs, before.Signals).Cycle), interlock.Hundredths(after.Schedule.Cycle)
	switch {
	case was == 0 || was == will:
		return nil
	case will < was:
		return lookup.Notes(textBefore.With("before", was, "after", will))
	}
	var causes []*msg.Message
	made := 0
	for i, report := range review.Before {
		path := lookup.PathOf(report.Path.Operation)
		causes = append(causes, report.Faults()...)
		if len(report.Timeline.Skipped) > 0 {
			causes = append(causes, textNotRun.With("path", path))
		}
		if points := report.Path.Points; len(points) > 0 && (!sameEnd(report, review.After[i], 0) || !sameEnd(report, review.After[i], 1)) {
			causes = append(causes, textNotHome.With("path", path))
		}
		made += countWelds(review.After[i]) - countWelds(report)
	}
	causes = lookup.FirstOf(append(slices.Clone(before.Faults), causes...))
	if made > 0 {
		causes = append(causes, textNewWelds.With("count", made))
	}
	if len(p.Request.Pins)+len(p.Request.First) > 0 {
		causes = append(causes, textAsked.With())
	}
	if causes == nil {
		causes = append(causes, textStops.With())
	}
	return append(lookup.Notes(textSlower.With("before", was, "after", will)), causes...)
}

// sameEnd reports whether two paths begin, for an end of 0, or finish in one posture of the arm.
func sameEnd(a, b *pathcheck.Report, end int) bool {
	arm := func(p *survey.Path) []float64 {
		if len(p.Points) == 0 {
			return nil
		}
		posture := p.Points[end*(len(p.Points)-1)].Posture
		return posture[:min(len(posture), p.Robot.Axes)]
	}
	return slices.EqualFunc(arm(a.Path), arm(b.Path), func(x, y float64) bool { return math.Abs(x-y) < 0.1 })
}

func countWelds(report *pathcheck.Report) (count int) {
	for _, stop := range report.Path.Stops {
		if stop.Type == ps.WeldLocation {
			count++
		}
	}
	return count
}

func signalNames(f *interlock.Findings) *msg.Message {
	var names []string
	for _, signal := range f.Signals {
		names = append(names, f.Names[signal])
	}
	if names == nil {
		return nil
	}
	return textSignals.With("names", names)
}

func (p *planning) keepers() *msg.Message {
	var names []string
	for i, robot := range p.Request.Robots {
		if robot.KeepsAll() {
			names = append(names, lookup.Short(p.Robots[i].Name))
		}
	}
	if names == nil {
		return nil
	}
	return textKeeps.With("names", names)
}

func (p *planning) weldTable(result *station.Result) *table.Table {
	rows := table.New("id", "name", "robot", "order", "start", "robot_id")
	for i, robot := range p.Robots {
		order := 0
		for j, step := range result.Paths[i].Path {
			if step.Weld {
				order++
				weld := p.Welds[p.Request.Robots[i].Welds[step.Source]]
				rows.Add(weld.ID, weld.Name, robot.Name, order, interlock.Hundredths(result.Schedule.Robots[i].Arrive[j]), robot.ID)
			}
		}
	}
	for _, unmade := range result.Unmade {
		rows.Add(p.Welds[unmade.Weld].ID, p.Welds[unmade.Weld].Name, nil, nil, nil, nil)
	}
	return rows
}

// bestSoFar has no edits, so that no mode of approval applies it.
func (p *planning) bestSoFar(result *station.Result) tool.Plan {
	if result == nil {
		return tool.Plan{Summary: textStoppedEarly.With()}
	}
	rows := p.weldTable(result)
	rows.Suppose(textProposed.With())
	return tool.Plan{Summary: textStopped.With("seconds", interlock.Hundredths(result.Schedule.Cycle)), Table: rows}
}
