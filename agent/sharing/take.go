package sharing

import (
	"context"
	"slices"

	"txagent/agent/interlock"
	"txagent/ps"
	"txagent/ps/plan/station"
)

// CanInterlock reports whether commands can be written. They must be read back, so that takes a PS that lists them.
func (s *Station) CanInterlock() bool {
	for _, point := range s.Known() {
		if point.Motion != nil && point.Motion.CommandsUnknown {
			return false
		}
	}
	return true
}

// Apply gives the paths the points of a result and, where it can, its signals.
func (s *Station) Apply(ctx context.Context, result *station.Result) error {
	placed := map[string]bool{}
	for i, job := range s.jobs {
		if err := s.Take(ctx, job, result.Paths[i]); err != nil {
			return err
		}
		for _, point := range s.Own[i].Points {
			placed[point.ID] = true
		}
	}
	for _, giver := range s.givers {
		giver.Points = slices.DeleteFunc(giver.Points, func(point ps.PathPoint) bool { return placed[point.ID] })
	}
	if s.CanInterlock() {
		s.addSignals(result)
	}
	return nil
}

// addSignals puts what a robot sends before what it waits for, or two could wait for each other.
func (s *Station) addSignals(result *station.Result) {
	sends, waits := map[station.Place][]string{}, map[station.Place][]string{}
	add := func(signal station.Signal, letter rune, number int) {
		name, waiter := interlock.SignalName(s.Robots[signal.Send.Robot].Name, letter, number), s.Robots[signal.Wait.Robot].Name
		sends[signal.Send] = append(sends[signal.Send], interlock.Lines(s.wording.Send, name, waiter)...)
		waits[signal.Wait] = slices.Concat(waits[signal.Wait], interlock.Lines(s.wording.Wait, name, waiter), interlock.Lines(s.wording.Reset, name, waiter))
	}
	for i, zone := range result.Zones {
		add(zone.Signal(), interlock.ZoneSignal, i+1)
	}
	for i, gate := range result.Gates {
		add(gate, interlock.GateSignal, i+1)
	}
	for robot, p := range s.Own {
		for i, point := range p.Points {
			at := station.Place{Robot: robot, Point: i}
			if sends[at] != nil || waits[at] != nil {
				p.Points[i].Motion = withCommands(point.Motion, slices.Concat(sends[at], point.Motion.Commands, waits[at]))
			}
		}
	}
}
