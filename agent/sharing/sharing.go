// Package sharing gives a study's robots and welds to the station planner, and turns its result
// into the points of paths. Nothing in it changes the study.
package sharing

import (
	"context"
	"errors"
	"slices"

	"txagent/agent/interlock"
	"txagent/agent/lookup"
	"txagent/agent/pathcheck"
	"txagent/agent/repath"
	"txagent/ps"
	"txagent/ps/plan/motion"
	"txagent/ps/plan/station"
	"txagent/ps/survey"
	"txagent/store/msg"
)

var (
	textSeveralPaths = msg.Define("bad_arguments.station_paths",
		"“{robot}” has several paths ({paths}), and a station is planned with one for each robot. Plan each of them by itself.",
		"“{robot}”有多条轨迹（{paths}），而工位规划要求每台机器人只有一条。请逐条规划。")
	textTooLarge = msg.Define("bad_arguments.station_size",
		"These are {robots} robots and {welds} welds, and the limits are {most_robots} and {most_welds}. Plan one station at a time.",
		"共 {robots} 台机器人、{welds} 个焊点，上限分别为 {most_robots} 台和 {most_welds} 个。请一次只规划一个工位。")
	textHomesOverlap = msg.Define("bad_arguments.homes_overlap",
		"“{robot}” and “{other}” overlap at home: “{a}” touches “{b}”. Give one of them another pose HOME.",
		"“{robot}”与“{other}”在原位（HOME）相互干涉：“{a}”与“{b}”接触。请为其中一台另设 HOME 姿态。")
	textHomeInWay = msg.Define("bad_arguments.home_in_way",
		"At home, “{robot}” is in the way of “{other}”: “{a}” would touch “{b}”. Give it another pose HOME.",
		"“{robot}”在原位（HOME）时挡住了“{other}”：“{a}”会与“{b}”接触。请为其另设 HOME 姿态。")
	textHeldBehind = msg.Define("bad_arguments.first_held",
		"The order contradicts itself: “{name}” must come before “{other}”, but a point of “{robot}” that must stay keeps it behind.",
		"顺序自相矛盾：“{name}”须先于“{other}”焊接，但“{robot}”轨迹中必须保留的点位使它只能排在后面。")
	textNoOrder = msg.Define("bad_arguments.no_safe_order",
		"The order contradicts itself: with the signals that the paths have, and the welds that must come first, the robots would wait for each other for ever.",
		"顺序自相矛盾：按轨迹中已有的信号和须先焊的焊点，机器人会永远相互等待。")
)

// Station is some robots, with the welds that they are to share.
type Station struct {
	*repath.Rewrite
	// Request is filled in but for Pins, Kept, First and Progress.
	Request station.Request
	// Robots and Own have an entry for each of the Request's robots, and Welds for each of its welds.
	Robots []*ps.Object
	Own    []*repath.Path
	Welds  []*ps.Object

	wording interlock.Wording
	jobs    []*repath.Job
	givers  []*repath.Path // hold welds, and are no robot's
}

// Setup is what Open needs.
type Setup struct {
	Robots []*ps.Object
	// Welds are oriented locations, in any holder or none. Those of the robots' paths are taken anyway.
	Welds     []*ps.Object
	Clearance float64
	Times     interlock.WeldTimes
	Wording   interlock.Wording
}

// Open reads the robots' paths, and supposes one for each robot that has none.
func Open(ctx context.Context, checker *pathcheck.Checker, setup Setup) (*Station, error) {
	if len(setup.Robots) > station.MaxRobots || len(setup.Welds) > station.MaxWelds {
		return nil, textTooLarge.With("robots", len(setup.Robots), "welds", len(setup.Welds), "most_robots", station.MaxRobots, "most_welds", station.MaxWelds)
	}
	s := &Station{Robots: setup.Robots, wording: setup.Wording, Request: station.Request{Clearance: setup.Clearance}}
	if err := s.openPaths(ctx, checker, setup.Welds); err != nil {
		return nil, err
	}
	for _, p := range s.Own {
		for _, stop := range p.Today.Stops {
			if stop.Type == ps.WeldLocation {
				s.Welds = append(s.Welds, stop.Object)
			}
		}
	}
	for _, weld := range setup.Welds {
		if s.Number(weld.ID) == station.None {
			s.Welds = append(s.Welds, weld)
		}
	}
	s.Request.Welds = len(s.Welds)
	if err := s.stripSignals(ctx); err != nil {
		return nil, err
	}
	for _, p := range s.Own {
		if err := s.addRobot(ctx, p, setup.Times); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Number is that of a weld location in the Request, or station.None.
func (s *Station) Number(id string) int {
	return slices.IndexFunc(s.Welds, func(o *ps.Object) bool { return o.ID == id })
}

func (s *Station) openPaths(ctx context.Context, checker *pathcheck.Checker, welds []*ps.Object) error {
	used, err := checker.Study.Read(ctx, ps.Query{Using: lookup.IDs(s.Robots), Fields: []ps.Field{ps.WithLinks}})
	if err != nil {
		return err
	}
	var holders []*ps.Object
	places := make([]int, len(s.Robots))
	for i, robot := range s.Robots {
		own := slices.DeleteFunc(lookup.Path.Among(used.Objects), func(o *ps.Object) bool { return o.Robot != robot.ID })
		if len(own) > 1 {
			return textSeveralPaths.With("robot", lookup.PathOf(robot), "paths", lookup.Paths(own))
		}
		places[i] = station.None
		if len(own) == 1 {
			places[i] = len(holders)
			holders = append(holders, own[0])
		}
	}
	owned := len(holders)
	var loose []string
	for _, weld := range welds {
		if weld.Parent == nil {
			loose = append(loose, weld.ID)
		} else if !slices.Contains(lookup.IDs(holders), weld.ParentID) {
			holders = append(holders, weld.Parent)
		}
	}
	if s.Rewrite, err = repath.Open(ctx, checker, holders, loose); err != nil {
		return err
	}
	s.givers = slices.Clone(s.Paths[owned:])
	for _, giver := range s.givers {
		giver.Today = nil // it is not planned, so its moves are not judged
	}
	for i, robot := range s.Robots {
		if places[i] != station.None {
			s.Own = append(s.Own, s.Paths[places[i]])
			continue
		}
		p, err := s.AddPath(ctx, robot)
		if err != nil {
			return err
		}
		s.Own = append(s.Own, p)
	}
	return nil
}

// stripSignals takes out those of an earlier plan, and notes the user's own.
func (s *Station) stripSignals(ctx context.Context) error {
	strip := s.wording.Stripper()
	paths := make([]*survey.Path, len(s.Own))
	for i, p := range s.Own {
		for j, point := range p.Points {
			p.Points[j].Motion = withCommands(point.Motion, strip(point.Motion.Commands))
		}
		var err error
		if paths[i], err = s.After(ctx, p); err != nil {
			return err
		}
	}
	crew := interlock.CrewOf(paths, s.wording, interlock.WeldTimes{})
	place := func(at station.Place) station.Place {
		visit := crew.Robots[at.Robot].Visits[at.Point]
		return station.Place{Robot: slices.Index(paths, visit.Path), Point: visit.Index}
	}
	for _, signal := range crew.Signals {
		s.Request.Signals = append(s.Request.Signals, station.Signal{Send: place(signal.Send), Wait: place(signal.Wait)})
	}
	return nil
}

func withCommands(m *ps.Motion, commands []string) *ps.Motion {
	changed := *m
	changed.Commands = commands
	return &changed
}

// addRobot offers a robot every weld, after the points that it has.
func (s *Station) addRobot(ctx context.Context, p *repath.Path, times interlock.WeldTimes) error {
	today, known, strip := len(p.Points), s.Known(), s.wording.Stripper()
	for _, weld := range s.Welds {
		point, found := known[weld.ID]
		if !found {
			return ps.TextObjectGone.With("id", weld.ID)
		}
		if weld.ParentID != p.Holder.ID || weld.Parent == nil {
			point, _ = s.Arriving(p, point)
			point.Motion = withCommands(point.Motion, strip(point.Motion.Commands))
			p.Points = append(p.Points, point)
		}
	}
	job, err := s.Job(ctx, p, s.Request.Clearance)
	if err != nil {
		return err
	}
	if job.Request.Cell.Blind() {
		return s.Refusal(ctx, job, motion.ErrNoGeometry)
	}
	if !repath.HasGunShape(job.Given.Cell) {
		return s.Refusal(ctx, job, motion.ErrNoGun)
	}
	request := job.Request
	robot := station.Robot{Cell: request.Cell, Stops: request.Path, Today: today, NoBlends: request.NoBlends, Limits: request.Limits}
	for i, stop := range job.Given.Stops {
		weld := station.None
		if robot.Stops[i].Weld {
			weld = s.Number(stop.ID)
			robot.Stops[i].Wait = times.Of(stop.Object, robot.Stops[i].Parts)
		}
		if i >= today {
			robot.Stops[i].Posture = nil
		}
		robot.Welds = append(robot.Welds, weld)
	}
	s.jobs = append(s.jobs, job)
	s.Request.Robots = append(s.Request.Robots, robot)
	return nil
}

// Plan runs the planner. If it is stopped, it gives the best so far, which may be nil, with ps.TextStopped.
func (s *Station) Plan(ctx context.Context) (*station.Result, error) {
	result, err := station.Plan(ctx, s.Request)
	if ctx.Err() != nil {
		return result, ps.TextStopped.With()
	}
	name := func(robot int) string { return lookup.PathOf(s.Robots[robot]) }
	if failed, is := errors.AsType[*station.RobotError](err); is {
		return nil, s.Refusal(ctx, s.jobs[failed.Robot], failed.Err)
	}
	if home, is := errors.AsType[*station.HomeError](err); is {
		words := textHomeInWay
		if home.AtRest {
			words = textHomesOverlap
		}
		return nil, words.With("robot", name(home.Resting), "other", name(home.Other), "a", lookup.Short(home.Gap.A.Name), "b", lookup.Short(home.Gap.B.Name))
	}
	if order, is := errors.AsType[*station.OrderError](err); is {
		return nil, textHeldBehind.With("name", lookup.Short(s.Welds[order.Weld].Name), "other", lookup.Short(s.Welds[order.Behind].Name), "robot", name(order.Robot))
	}
	if errors.Is(err, station.ErrDeadlock) {
		return nil, textNoOrder.With()
	}
	return result, err
}

// Route gives the numbers of the welds that a result has for a robot, in order.
func (s *Station) Route(result *station.Result, robot int) (welds []int) {
	for _, step := range result.Paths[robot].Path {
		if step.Weld {
			welds = append(welds, s.Request.Robots[robot].Welds[step.Source])
		}
	}
	return welds
}

// Why says what keeps the robot that comes nearest from a weld.
func (s *Station) Why(unmade station.Unmade) *msg.Message {
	return repath.Obstacle(s.Checker, s.jobs[unmade.Robot].Given.Cell, unmade.Obstacle, s.Request.Clearance)
}
