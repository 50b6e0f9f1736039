package balance

import (
	"context"
	"slices"

	"txagent/agent/interlock"
	"txagent/agent/lookup"
	"txagent/agent/pathcheck"
	"txagent/agent/reach"
	"txagent/agent/repath"
	"txagent/agent/sharing"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/plan/routing"
	planner "txagent/ps/plan/station"
	"txagent/ps/survey"
	"txagent/store/msg"
)

var (
	textOnWorkcell = msg.Define("balanced.on_workcell",
		"Times are those of planned moves that keep {clearance} mm, from home to home. The gun stays closed for {weld} s at each weld. They are estimates, not a controller's, and leave out the robots' waiting for each other: plan_station counts that too, and interlocks them.",
		"时间按保持 {clearance} mm 间隙的规划运动计算，从原位出发并返回；每个焊点焊枪闭合 {weld} 秒。时间为估算值，并非控制器的结果，且不含机器人之间的等待；plan_station 会计入等待并设置互锁。")
	textScaled = msg.Define("balanced.scaled",
		"The times of these robots are scaled to the durations that Process Simulate has for their paths: {names}.",
		"以下机器人的时间已按 Process Simulate 中其轨迹的时长折算：{names}。")
	textStraight = msg.Define("balanced.straight", "The moves could not be planned, so they are taken as straight. {cause}", "无法规划运动，因此按直线估算。{cause}")
	textNoAccess = msg.Define("balance_welds.no_access",
		"None of these robots can make these welds ({count}) at any spin, so they have no robot and count in no time: {names}. plan_station says what is in the way.",
		"以下 {count} 个焊点在任何焊枪角度下都没有机器人能焊接，未分配，也不计入用时：{names}。plan_station 会说明原因。")
)

// usualStroke is the part of seconds_per_weld in which the gun closes and opens, which a workcell times itself.
const usualStroke = 0.5

// planned is a proposal's times as the workcells give them, in seconds.
type planned struct {
	before, after []load
	bound, weld   float64
	scaled        []string
}

// onWorkcell has the station planner share the welds. It gives nil, and perhaps the cause, if that cannot be done.
func (s *station) onWorkcell(ctx context.Context, call *tool.Call, motion routing.Motion, cycleTime *float64) (*proposal, *msg.Message, error) {
	unfit := func(w *weld) bool { return w.Type != ps.WeldLocation || w.Pose == nil || reach.Unoriented(w.Object) }
	unarmed := func(robot *ps.Object) bool { return len(s.work.Robot(robot.ID).State.Tools) == 0 }
	if s.ungraded || len(s.welds) > planner.MaxWelds || slices.ContainsFunc(s.welds, unfit) || slices.ContainsFunc(s.robots, unarmed) {
		return nil, nil, nil
	}
	setup := sharing.Setup{Robots: s.robots, Welds: objectsOf(s.welds), Clearance: repath.DefaultClearance}
	setup.Times.Usual = new(max(0, motion.Weld.Seconds()-usualStroke))
	checker, err := pathcheck.Open(ctx, call, nil)
	if err != nil {
		return nil, nil, err
	}
	if setup.Wording, err = interlock.WordingOf(ctx, call); err != nil {
		return nil, nil, err
	}
	crew, err := sharing.Open(ctx, checker, setup)
	var result *planner.Result
	if err == nil {
		s.constrain(crew)
		crew.Request.Brief = true
		crew.Request.Progress = func(share float64) { call.Progress(graded+int(share*(100-graded)), 100) }
		result, err = crew.Plan(ctx)
	}
	if result == nil {
		return nil, textStraight.With("cause", msg.From(err)), nil
	}
	p := s.proposalFrom(crew, result, motion, cycleTime)
	p.Stopped = err != nil
	p.planned.weld = *setup.Times.Usual
	p.timeOn(crew, result, setup)
	return p, nil, nil
}

func (s *station) constrain(crew *sharing.Station) {
	crew.Request.Pins, crew.Request.Kept = map[int]int{}, map[int]bool{}
	for number := range crew.Welds {
		crew.Request.Kept[number] = true
	}
	for _, w := range s.welds {
		number := crew.Number(w.ID)
		crew.Request.Kept[number] = w.role == kept
		if w.role == pinned {
			crew.Request.Pins[number] = w.pin
		}
	}
}

func (s *station) proposalFrom(crew *sharing.Station, result *planner.Result, motion routing.Motion, cycleTime *float64) *proposal {
	for _, w := range s.welds {
		w.reachers = reachers{best: result.Able[crew.Number(w.ID)], status: reach.OK}
		w.unmade = w.best == 0
	}
	s.gaps = nil
	p := proposalOf(s, motion, cycleTime)
	p.planned = &planned{bound: result.Bound.Seconds}
	p.Routes = make(routing.Routes, len(s.robots))
	for robot := range s.robots {
		for _, number := range crew.Route(result, robot) {
			if index := slices.IndexFunc(p.shared, func(w *weld) bool { return w.ID == crew.Welds[number].ID }); index >= 0 {
				p.Routes[robot] = append(p.Routes[robot], index)
			}
		}
	}
	return p
}

// timeOn scales each robot's times to its path's duration, unless that is so far off that it must be of another path.
func (p *proposal) timeOn(crew *sharing.Station, result *planner.Result, setup sharing.Setup) {
	t := p.planned
	least := 1.0
	for robot, path := range crew.Own {
		today := interlock.CrewOf([]*survey.Path{path.Today}, setup.Wording, setup.Times)
		var before planner.Timing
		if len(today.Programs) > 0 {
			before = planner.Play(today.Programs, nil).Robots[0]
		}
		scale := 1.0
		if measured := path.Today.Operation.Duration; measured != nil && *measured > before.Total/2 && *measured < 2*before.Total {
			scale = *measured / before.Total
			t.scaled = append(t.scaled, lookup.Short(p.robots[robot].Name))
		}
		least = min(least, scale)
		t.before = append(t.before, loadFrom(before, len(p.problem.Present[robot]), scale))
		t.after = append(t.after, loadFrom(result.Schedule.Robots[robot], len(p.Routes[robot]), scale))
	}
	t.bound *= least
}

func loadFrom(timing planner.Timing, welds int, scale float64) load {
	travel := timing.Total
	for i, done := range timing.Done {
		travel -= done - timing.Arrive[i]
	}
	return load{welds, interlock.Hundredths(timing.Total * scale), interlock.Hundredths(travel * scale)}
}
