package spin

import (
	"cmp"
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/pathcheck"
	"txagent/agent/reach"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/plan/spin"
	"txagent/ps/survey"
	"txagent/store/msg"
)

// weld is a location that the user named.
type weld struct {
	*ps.Object
	stop  int          // its place in its path
	angle *float64     // nil if it is left out
	left  *msg.Message // why it is
	// before and after are how it fares. They are nil if that is not known.
	before, after *pathcheck.Row
}

// path is the named welds of one operation, or those that are in none.
type path struct {
	operation *ps.Object
	welds     []*weld

	surveyed *survey.Path
	// followed solves the path as it runs: surveyed or, without a workcell, its bare kinematics. It may be nil.
	followed      *survey.Path
	robot         *reach.Robot // may be nil
	before, after *pathcheck.Report
	unassessed    *msg.Message // why there are no reports
}

func pathsOf(welds []*ps.Object) (paths []*path) {
	byOperation := map[string]*path{}
	for _, o := range welds {
		var id string
		operation := lookup.OperationOf(o)
		if o.Type == ps.WeldPoint {
			operation = nil
		} else if operation != nil {
			id = operation.ID
		}
		if byOperation[id] == nil {
			byOperation[id] = &path{operation: operation}
			paths = append(paths, byOperation[id])
		}
		byOperation[id].welds = append(byOperation[id].welds, &weld{Object: o, left: noNormal(o)})
	}
	return paths
}

// noNormal says why there is nothing to turn about, or is nil.
func noNormal(o *ps.Object) *msg.Message {
	switch {
	case o.Type == ps.WeldPoint:
		return textSpinNoLocation.With()
	case o.Unoriented:
		return textSpinUnoriented.With()
	case o.Pose == nil || !o.Pose.Rigid():
		return reach.TextReachBadPose.With()
	default:
		return nil
	}
}

// moves reports whether the weld gets an edit.
func (w *weld) moves() bool { return w.angle != nil && !spin.Turned(*w.Pose, *w.angle).Equal(*w.Pose) }

// job is one call of the tool.
type job struct {
	arguments
	view    *lookup.View
	checker *pathcheck.Checker
	paths   []*path
}

// run leaves the best so far in the welds, also when it fails.
func (j *job) run(ctx context.Context, progress func(welds int)) error {
	done := 0
	for _, p := range j.paths {
		furthest := 0
		err := j.turn(ctx, p, func(stop int) {
			furthest = max(furthest, slices.IndexFunc(p.welds, func(w *weld) bool { return w.stop == stop }))
			progress(done + furthest)
		})
		if err != nil {
			return err
		}
		done += len(p.welds)
		progress(done)
	}
	return nil
}

func (j *job) turn(ctx context.Context, p *path, progress func(stop int)) error {
	if err := j.read(ctx, p); err != nil {
		return err
	}
	for _, w := range p.welds {
		switch {
		case w.left != nil:
		case j.Angle != nil:
			w.angle = (*float64)(j.Angle)
		case w.before == nil:
			w.left = p.unassessed
		case w.before.Reach.Status == reach.NotChecked:
			w.left = w.before.Reach.Reason()
		}
	}
	if p.before == nil {
		return nil
	}
	if j.Angle == nil {
		if err := j.search(ctx, p, progress); err != nil {
			return err
		}
	}
	return j.assessTurns(ctx, p)
}

// read finds how a path fares now. A given angle needs no robot, and no solver in PS.
func (j *job) read(ctx context.Context, p *path) (err error) {
	if p.operation == nil {
		p.unassessed = reach.TextReachNoPath.With()
		return nil
	}
	if p.surveyed, err = j.checker.Path(ctx, p.operation.ID); err != nil {
		return err
	}
	for _, w := range p.welds {
		w.stop = slices.IndexFunc(p.surveyed.Stops, func(s survey.Stop) bool { return s.ID == w.ID })
		if w.stop < 0 {
			return ps.TextObjectGone.With("id", w.ID)
		}
	}
	slices.SortFunc(p.welds, func(a, b *weld) int { return a.stop - b.stop })
	p.followed = p.surveyed
	if p.surveyed.Cell == nil {
		if p.followed, err = j.checker.Bare(ctx, p.operation.ID, survey.Setup{}); err != nil {
			return err
		}
	}
	if p.followed != nil && !slices.EqualFunc(p.followed.Stops, p.surveyed.Stops, func(a, b survey.Stop) bool { return a.ID == b.ID }) {
		return tool.TextPlanNowDiffers.With()
	}
	if p.followed != nil {
		robots, err := reach.ReadRobots(ctx, j.checker.Study, []*ps.Object{p.followed.RobotObject})
		if err != nil {
			return err
		}
		p.robot = robots[0]
	}
	p.before, err = j.assess(ctx, p)
	if j.Angle != nil && ps.TextUnsupported.Is(err) {
		p.unassessed = textSpinUnsupported.With()
		return nil
	}
	if err != nil {
		return err
	}
	p.after = p.before
	for _, w := range p.welds {
		w.before = &p.before.Rows[w.stop]
		w.after = w.before
	}
	return nil
}

// turned is a path with the welds at their angles.
func (p *path) turned(base *survey.Path) *survey.Path {
	stops := slices.Clone(base.Stops)
	for _, w := range p.welds {
		if w.moves() {
			stops[w.stop] = stops[w.stop].At(spin.Turned(*w.Pose, *w.angle))
		}
	}
	return base.With(stops)
}

// assess takes the welds at their angles. Like check_reachability it follows the path wherever it can.
func (j *job) assess(ctx context.Context, p *path) (*pathcheck.Report, error) {
	report, err := j.checker.Assess(ctx, p.turned(p.surveyed), float64(j.Clearance))
	if err != nil || p.followed == nil {
		return report, err
	}
	followed := p.turned(p.followed)
	for i, grade := range reach.Along(followed) {
		grade.Stretched = p.gradeOf(followed.Points[i].Posture).Stretched
		report.Rows[i].Reach = grade
	}
	return report, nil
}

// assessTurns has the last word on a search: PS may find what the workcell did not.
func (j *job) assessTurns(ctx context.Context, p *path) error {
	if !slices.ContainsFunc(p.welds, (*weld).moves) {
		return nil
	}
	after, err := j.assess(ctx, p)
	if err != nil {
		return err
	}
	spoilt := firstSpoilt(p.before, after)
	if j.Angle == nil && spoilt != nil {
		for _, w := range p.welds {
			if w.moves() {
				w.angle = nil
				w.left = textSpinOverruled.With("point", lookup.PathOf(spoilt.Object), "cause", cmp.Or(spoilt.Reason, spoilt.Reach.Reason()))
			}
			w.after = w.before
		}
		return nil
	}
	p.after = after
	for _, w := range p.welds {
		w.after = &after.Rows[w.stop]
	}
	return nil
}

// firstSpoilt gives a row that was healthy and no longer is, or nil.
func firstSpoilt(before, after *pathcheck.Report) *pathcheck.Row {
	for i := range after.Rows {
		if before.Rows[i].Healthy() && !after.Rows[i].Healthy() {
			return &after.Rows[i]
		}
	}
	return nil
}
