package motion

import (
	"cmp"
	"context"
	"slices"

	"txagent/ps/kin"
	"txagent/ps/workcell"
)

// Ways lists a few different ways in which a robot can make a weld, with the jaw as wide open as
// it can be: at any spin with BestOrder, and else at its own if that will do. It takes no Path.
func Ways(ctx context.Context, r Request, weld Stop, most int) (ways []Stop) {
	cell := r.Cell
	p, a := newPlanner(ctx, &r, nil), &anchor{Step: Step{Stop: weld}}
	p.ordering = r.BestOrder
	p.findFirstOptions(a)
	if r.Easy && slices.ContainsFunc(a.options, p.easyOption) {
		a.options = slices.DeleteFunc(a.options, func(o *option) bool { return !p.easyOption(o) })
	}
	// Of the postures that put the tool and the external axes in one place, the nearest to home stands for all.
	var distinct []*option
	fromHome := func(o *option) float64 { return p.cost(cell.Home, o.Posture) + o.penalty }
	for _, o := range a.options {
		same := slices.IndexFunc(distinct, func(other *option) bool {
			return other.target == o.target && slices.Equal(other.resting(p)[cell.Robot.Axes:], o.resting(p)[cell.Robot.Axes:])
		})
		if same < 0 {
			distinct = append(distinct, o)
		} else if fromHome(o) < fromHome(distinct[same]) {
			distinct[same] = o
		}
	}
	slices.SortStableFunc(distinct, func(x, y *option) int { return cmp.Compare(x.spin, y.spin) })
	count := min(most, len(distinct))
	for i := range count {
		o := distinct[(2*i+1)*len(distinct)/(2*count)]
		p.openWide(o)
		ways = append(ways, Stop{Point: o.Point, Target: o.target, Fixed: weld.Fixed})
	}
	return ways
}

// Via is a new via at a posture, at which the robot stops.
func Via(cell *workcell.Workcell, posture []float64) Step {
	robot := cell.Robot
	over := kin.Ground
	if cell.FixedGun() {
		over = robot.Flange.Link
	}
	target := robot.FrameAt(over, robot.Pose(cell.TCP, posture), posture)
	return Step{Stop: Stop{Point: workcell.Point{Posture: slices.Clone(posture)}, Target: target}, Source: NewVia}
}

// Compare says how a path, which may have come of several plans, differs from the stops that its Sources index.
func Compare(stops []Stop, path []Step) *Result {
	return (&Request{Path: stops}).result(path, nil)
}
