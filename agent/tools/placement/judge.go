package placement

import (
	"cmp"
	"context"
	"math"
	"slices"

	"txagent/agent/reach"
	"txagent/ps/geom"
)

const (
	// usualSpan, in mm, stands in for an arm whose axes cannot be read. It only sizes the area.
	usualSpan = 3200
	// longestSpan bounds the area, since an axis may be given by points far outside the arm.
	longestSpan = 6000
	// easyReach is the share of its span at which an arm has the most freedom.
	easyReach   = 0.55
	posesAtOnce = 500
)

// spot is where the robot's base might be. Its values are those that the table shows.
type spot struct {
	at geom.Vec
	rz float64
}

// place is a spot with the grades of some or all of the points.
type place struct {
	spot
	pose   geom.Pose
	grades []reach.Grade
	score
}

// score sums grades up.
type score struct {
	reached, singular int
	margin, room      float64 // the least; infinite if no point has joints
	// lack is how far from an easy distance the nearest missed point is, and strain how far
	// the worst of those without orientation is. They guide where there is no margin.
	lack, strain float64
}

// judge grades places for a task.
type judge struct {
	*task
	floor  *floor
	solver *reach.Solver
	now    geom.Location
	every  []int // the indexes of the points

	// anchors has for each point where the flange must be, or else where the tool must be.
	anchors   []geom.Vec
	shoulder  geom.Vec // on the base
	span      float64
	spanKnown bool
	radius    float64 // how far from the points the search goes
}

func newJudge(t *task, ground *floor, progress func(solved int)) *judge {
	j := &judge{task: t, floor: ground, now: t.robot.Base.Location(), span: usualSpan}
	j.solver = reach.NewSolver(t.view.Study, func() { progress(j.solver.Solved) })
	j.solver.Hasty = true
	if span, known := t.robot.Span(); known {
		shoulder, _ := t.robot.Shoulder()
		j.span, j.spanKnown, j.shoulder = span, true, t.robot.Base.Inverse().Apply(shoulder)
	}
	for i, target := range t.targets {
		anchor := target.Pose
		if !target.Unoriented {
			anchor = anchor.Mul(target.Tool.OnFlange.Inverse())
		}
		j.every, j.anchors = append(j.every, i), append(j.anchors, anchor.XYZ())
		j.radius = max(j.radius, min(j.span+j.freePlay(i), longestSpan))
	}
	return j
}

// freePlay is how far the flange may be from a point's anchor.
func (j *judge) freePlay(point int) float64 {
	if target := j.targets[point]; target.Unoriented {
		return target.Tool.OnFlange.XYZ().Distance(geom.Vec{})
	}
	return 0
}

// poseOf turns the robot about the vertical only, and is what set_object_location makes of a row.
func (j *judge) poseOf(s spot) geom.Pose { return geom.At(s.at, geom.Vec{j.now.RX, j.now.RY, s.rz}) }

func (j *judge) presentSpot() spot { return spot{geom.Vec{j.now.X, j.now.Y, j.now.Z}, j.now.RZ} }

func (j *judge) distance(pose geom.Pose, point int) float64 {
	return pose.Apply(j.shoulder).Distance(j.anchors[point])
}

// tooFar spares the solver a point that the arm cannot span.
func (j *judge) tooFar(pose geom.Pose, point int) bool {
	return j.spanKnown && j.distance(pose, point) > j.span+j.freePlay(point)+1
}

func (j *judge) unease(pose geom.Pose, point int) float64 {
	return math.Abs(j.distance(pose, point) - easyReach*j.span)
}

// grade tries some points from each spot. After an error it returns the places that were finished.
func (j *judge) grade(ctx context.Context, spots []spot, points []int) (places []*place, _ error) {
	for some := range slices.Chunk(spots, max(1, min(posesAtOnce, j.solver.Budget/20)/len(points))) {
		var batch []*place
		var targets []reach.Target
		var waiting []*reach.Grade
		for _, s := range some {
			p := &place{spot: s, pose: j.poseOf(s), grades: make([]reach.Grade, len(points))}
			// The points move in place of the robot, so that many places share a job.
			shift := j.robot.Base.Mul(p.pose.Inverse())
			for n, point := range points {
				if target := j.targets[point]; j.tooFar(p.pose, point) {
					p.grades[n].Status = reach.Unreachable
				} else {
					target.Pose = shift.Mul(target.Pose)
					targets, waiting = append(targets, target), append(waiting, &p.grades[n])
				}
			}
			batch = append(batch, p)
		}
		grades, err := j.solver.Grade(ctx, j.robot, targets)
		for i, grade := range grades {
			*waiting[i] = grade
		}
		for _, p := range batch {
			if !slices.ContainsFunc(p.grades, func(g reach.Grade) bool { return g.Status == "" }) {
				j.sum(p, points)
				places = append(places, p)
			}
		}
		if err != nil {
			return places, err
		}
	}
	return places, nil
}

// retry gives the missed points without orientation the full search of check_reachability.
func (j *judge) retry(ctx context.Context, p *place) error {
	j.solver.Hasty = false
	defer j.sum(p, j.every)
	for i, target := range j.targets {
		if target.Unoriented && !j.tooFar(p.pose, i) && !p.grades[i].Status.Reached() {
			grades, err := j.solver.Grade(ctx, j.robot.At(p.pose), []reach.Target{target})
			if err != nil {
				return err
			}
			p.grades[i] = grades[0]
		}
	}
	return nil
}

func (j *judge) sum(p *place, points []int) {
	p.score = score{margin: math.Inf(1), room: math.Inf(1), lack: math.Inf(1)}
	for n, g := range p.grades {
		switch {
		case g.Status.Solved():
			p.reached, p.margin, p.room = p.reached+1, min(p.margin, geom.Round(g.Margin)), min(p.room, geom.Round(g.Room()))
		case g.Status.Reached():
			p.reached, p.strain = p.reached+1, max(p.strain, math.Round(j.unease(p.pose, points[n])))
		default:
			p.lack = min(p.lack, math.Round(j.unease(p.pose, points[n])))
		}
		if g.Status == reach.Singular {
			p.singular++
		}
	}
}

// only is the place as if just some points had been graded.
func (j *judge) only(p *place, points []int) *place {
	part := &place{spot: p.spot, pose: p.pose}
	for _, point := range points {
		part.grades = append(part.grades, p.grades[point])
	}
	j.sum(part, points)
	return part
}

// byRank puts the better place first. Of equals it prefers the nearer to the present one,
// and then the one at a right angle.
func (j *judge) byRank(a, b *place) int {
	if a.reached == 0 && b.reached == 0 {
		return cmp.Compare(a.lack, b.lack)
	}
	now := j.presentSpot()
	askew := func(p *place) float64 {
		if p.spot == now {
			return -1
		}
		return math.Abs(math.Remainder(p.rz, 90))
	}
	return cmp.Or(
		b.reached-a.reached, a.singular-b.singular, cmp.Compare(b.room, a.room), cmp.Compare(a.strain, b.strain),
		cmp.Compare(a.at.Distance(now.at), b.at.Distance(now.at)), cmp.Compare(askew(a), askew(b)),
	)
}

// byPromise puts first the place that is nearer to reaching one more point.
func (j *judge) byPromise(a, b *place) int {
	return cmp.Or(b.reached-a.reached, cmp.Compare(a.lack, b.lack), j.byRank(a, b))
}
