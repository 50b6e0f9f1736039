package spin

import (
	"cmp"
	"context"
	"slices"

	"txagent/agent/pathcheck"
	"txagent/agent/reach"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/geom"
)

const (
	// step is the degrees between the angles that are tried. They count from how a weld
	// stands, so a second run tries the same orientations.
	step = 5
	// lazyRounds bounds how often a path is planned anew before all its angles are tried for collisions.
	lazyRounds  = 8
	posesAtOnce = 1000
)

// search finds the angles for some paths.
type search struct {
	study    *ps.Study
	angle    *float64 // that the user gave, if any
	solver   *reach.Solver
	progress func(further int)

	collider *pathcheck.Collider
	covers   map[*reach.Robot]*pathcheck.Coverage
}

// newSearch counts each weld twice for progress: it is graded, and then chosen for.
func newSearch(call *tool.Call, study *ps.Study, angle *float64, welds int) *search {
	done := 0
	s := &search{study: study, angle: angle, covers: map[*reach.Robot]*pathcheck.Coverage{}, progress: func(further int) {
		done += further
		call.Progress(done, 2*welds)
	}}
	s.solver = reach.NewSolver(study, func() { s.progress(0) })
	return s
}

// run leaves the best so far in the stops, also when it fails.
func (s *search) run(ctx context.Context, paths []*path) error {
	for _, p := range paths {
		if err := s.visit(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) visit(ctx context.Context, p *path) (err error) {
	asked := p.those(func(w *stop) bool { return w.asked })
	for _, w := range asked {
		if w.left = w.noNormal(); s.angle == nil {
			w.left = cmp.Or(w.left, w.target.Obstacle)
		}
	}
	open := p.those(func(w *stop) bool { return w.asked && w.aimed() })
	s.progress(len(asked) - len(open))
	if s.angle != nil {
		err = s.turnBy(ctx, p, open, *s.angle)
	} else {
		err = s.findBest(ctx, p, open)
	}
	for _, w := range open {
		w.options = slices.Clone(w.options[:min(1, len(w.options))]) // a line has too many to keep
	}
	s.progress(len(asked))
	return err
}

// turnBy needs no robot. Where there is one, it finds what comes of the angle.
func (s *search) turnBy(ctx context.Context, p *path, open []*stop, angle float64) error {
	err := s.grade(ctx, p.robot, open, []float64{0, angle}, 1)
	if ps.TextUnsupported.Is(err) {
		for _, w := range open {
			w.target.Obstacle = textSpinUnsupported.With()
		}
	} else if err != nil {
		return err
	}
	var options []*option
	for _, w := range p.those(func(w *stop) bool { return w.asked && w.left == nil }) {
		if len(w.options) == 2 {
			w.chosen, options = w.options[1], append(options, w.options...)
		} else if w.chosen = (&option{angle: angle, Grade: reach.Ungraded(nil)}); w.aimed() {
			w.chosen.flange = w.at(angle).flange
		}
	}
	return s.try(ctx, p.robot, options)
}

// angles gives those whole degrees that pass a test, the smallest turn first.
func angles(test func(degrees int) bool) (chosen []float64) {
	for i := range 360 {
		if degrees := (i + 1) / 2 * (i%2*2 - 1); test(degrees) {
			chosen = append(chosen, float64(degrees))
		}
	}
	return chosen
}

func (s *search) findBest(ctx context.Context, p *path, open []*stop) error {
	err := s.grade(ctx, p.robot, open, angles(func(degrees int) bool { return degrees%step == 0 }), 1)
	if err == nil {
		missed := slices.DeleteFunc(slices.Clone(open), (*stop).reached)
		err = s.grade(ctx, p.robot, missed, angles(func(degrees int) bool { return degrees%step != 0 }), 0)
	}
	for round := 0; ; round++ {
		if choose(p.stops); err != nil {
			break
		}
		var settled bool
		if settled, err = s.confirm(ctx, p.robot, open, round == lazyRounds); settled {
			break
		}
	}
	for _, w := range open {
		if w.chosen != nil || err != nil {
			continue
		}
		w.left = textSpinUnreached.With()
		if w.reached() {
			w.left = textSpinAlwaysCollides.With()
		}
	}
	return err
}

// confirm tries for collisions only what the choice rests on, since that is slow in PS.
// Where any of it collides, it tries all angles of that weld, and the choice is not settled.
func (s *search) confirm(ctx context.Context, robot *reach.Robot, open []*stop, thorough bool) (settled bool, err error) {
	var first, rest []*option
	restsOn := make([][]*option, len(open))
	for i, w := range open {
		if w.chosen != nil {
			restsOn[i] = slices.Compact([]*option{w.chosen, roomiest(w.usable())})
			first = append(append(first, restsOn[i]...), w.before())
		}
	}
	if err = s.try(ctx, robot, first); err != nil {
		return false, err
	}
	settled = true
	for i, w := range open {
		collides := slices.ContainsFunc(restsOn[i], func(o *option) bool { return o.hit != nil })
		if settled = settled && !collides; collides || thorough {
			rest = append(rest, w.options...)
		}
	}
	if settled {
		return true, nil
	}
	return false, s.try(ctx, robot, rest)
}

// grade adds an option for each angle to each weld, which counts so much for progress.
func (s *search) grade(ctx context.Context, robot *reach.Robot, welds []*stop, angles []float64, counts int) error {
	for some := range slices.Chunk(welds, max(1, posesAtOnce/len(angles))) {
		var targets []reach.Target
		for _, w := range some {
			for _, angle := range angles {
				targets = append(targets, reach.Target{Pose: w.turned(angle), Tool: w.target.Tool})
			}
		}
		grades, err := s.solver.Grade(ctx, robot, targets)
		for i, w := range some {
			own := grades[i*len(angles):][:len(angles)]
			if own[len(own)-1].Status == "" {
				return err
			}
			for n, grade := range own {
				o := w.at(angles[n])
				o.Grade, w.options = grade, append(w.options, o)
			}
			s.progress(counts)
		}
	}
	return nil
}

// try asks what collides in those options that have a posture and were not tried before.
func (s *search) try(ctx context.Context, robot *reach.Robot, options []*option) error {
	var posed []*option
	var postures []geom.Joints
	seen := map[*option]bool{}
	for _, o := range options {
		if o.Status.Solved() && !o.tried && !seen[o] {
			seen[o], posed, postures = true, append(posed, o), append(postures, o.Joints)
		}
	}
	if len(posed) == 0 {
		return nil
	}
	cover, err := s.cover(ctx, robot)
	if err == nil && cover.Obstacle == nil {
		err = s.collider.Try(ctx, *cover, postures, func(i int, hits [][2]string) {
			if posed[i].tried = true; len(hits) > 0 {
				posed[i].hit = s.collider.Hit(hits[0])
			}
			s.progress(0)
		})
	}
	if ps.TextUnsupported.Is(err) {
		s.covers[robot], err = &pathcheck.Coverage{Obstacle: textSpinUnsupported.With()}, nil
	}
	return err
}

func (s *search) cover(ctx context.Context, robot *reach.Robot) (*pathcheck.Coverage, error) {
	if known := s.covers[robot]; known != nil {
		return known, nil
	}
	if s.collider == nil {
		collider, err := pathcheck.NewCollider(ctx, s.study)
		if err != nil {
			return nil, err
		}
		s.collider = collider
	}
	cover, err := s.collider.Cover(ctx, robot)
	if err == nil {
		s.covers[robot] = &cover
	}
	return &cover, err
}
