package placement

import (
	"context"
	"math"
	"slices"

	"txagent/ps/geom"
	"txagent/ps/plan/reach"
)

const (
	// usualSpan stands in for an arm whose axes cannot be read. It only sizes the area.
	usualSpan = 3200
	// longestSpan bounds the area, since an axis may be given by points far outside the arm.
	longestSpan = 6000
	// idealReach is the share of its span at which an arm has the most freedom.
	idealReach  = 0.55
	posesAtOnce = 500
)

// grader grades places by reach.
type grader struct {
	Problem
	ctx            context.Context
	now            geom.Location
	allPoints      []int
	solved, budget int // poses so far, and by the end of this stage
	inspectors     []*inspector
	inPath         []*inspector // by point; nil for one that the Solver grades

	// anchors has for each point where the flange must be, or else where the tool must be.
	anchors   []geom.Vec
	shoulder  geom.Vec // on the base
	span      float64
	spanKnown bool
	radius    float64 // how far from the points the search goes
}

func newGrader(ctx context.Context, p Problem) *grader {
	g := &grader{Problem: p, ctx: ctx, now: p.Floor.Present.Location(), span: usualSpan, inPath: make([]*inspector, len(p.Points))}
	if span, known := p.Arm.Span(); known {
		shoulder, _ := p.Arm.Shoulder()
		g.shoulder = p.Floor.Present.Inverse().Apply(shoulder)
		g.span = span
		g.spanKnown = true
	}
	for i, point := range p.Points {
		g.allPoints = append(g.allPoints, i)
		g.anchors = append(g.anchors, point.anchor())
		g.radius = max(g.radius, min(g.span+point.freePlay(), longestSpan))
	}
	return g
}

func (p *Point) anchor() geom.Vec {
	if p.Unoriented {
		return p.Pose.XYZ()
	}
	return p.Pose.Mul(p.Tool.Inverse()).XYZ()
}

// freePlay is how far the flange may be from the anchor.
func (p *Point) freePlay() float64 {
	if p.Unoriented {
		return p.Tool.XYZ().Length()
	}
	return 0
}

// poseOf is what set_object_location makes of a spot.
func (g *grader) poseOf(s Spot) geom.Pose { return geom.At(s.At, geom.Vec{g.now.RX, g.now.RY, s.RZ}) }

func (g *grader) presentSpot() Spot { return Spot{geom.Vec{g.now.X, g.now.Y, g.now.Z}, g.now.RZ} }

func (g *grader) distance(pose geom.Pose, point int) float64 {
	return pose.Apply(g.shoulder).Distance(g.anchors[point])
}

// tooFar spares the solver a point that the arm cannot span.
func (g *grader) tooFar(pose geom.Pose, point int) bool {
	return g.spanKnown && g.distance(pose, point) > g.span+g.Points[point].freePlay()+1
}

// offset is how far a point is from the arm's ideal distance.
func (g *grader) offset(pose geom.Pose, point int) float64 {
	return math.Abs(g.distance(pose, point) - idealReach*g.span)
}

// grade tries some points from each spot. Given a place close by, a point of a path takes the
// posture nearest to the one that it has there; else the paths are solved whole, which needs all
// points. After an error it returns the places that were finished.
func (g *grader) grade(spots []Spot, points []int, closeBy *Place) (places []*Place, _ error) {
	for some := range slices.Chunk(spots, max(1, min(posesAtOnce, g.budget/20)/len(points))) {
		var batch []*Place
		var questions []Question
		var waiting []*reach.Grade
		if err := g.spend(some, points); err != nil {
			return places, err
		}
		for _, s := range some {
			p := &Place{Spot: s, Pose: g.poseOf(s), Grades: make([]reach.Grade, len(points))}
			for n, point := range points {
				switch in := g.inPath[point]; {
				case g.tooFar(p.Pose, point):
					p.Grades[n] = reach.Grade{Status: reach.Unreachable, Cause: reach.TooFar}
				case in == nil:
					questions = append(questions, Question{p.Pose, point})
					waiting = append(waiting, &p.Grades[n])
				case closeBy != nil:
					p.Grades[n] = in.gradeNear(p.Pose, &g.Points[point], &closeBy.Grades[point])
				}
			}
			if closeBy == nil {
				g.inspect(p)
			}
			batch = append(batch, p)
		}
		grades, err := g.solve(questions, false)
		for i, grade := range grades {
			*waiting[i] = grade
		}
		places = append(places, g.finished(batch, points)...)
		if err != nil {
			return places, err
		}
	}
	return places, nil
}

// finished sums up those places that have all their grades.
func (g *grader) finished(batch []*Place, points []int) []*Place {
	batch = slices.DeleteFunc(batch, func(p *Place) bool {
		return slices.ContainsFunc(p.Grades, func(grade reach.Grade) bool { return grade.Status == "" })
	})
	for _, p := range batch {
		g.sum(p, points)
	}
	return batch
}

// spend counts the poses that the workcells are about to solve.
func (g *grader) spend(spots []Spot, points []int) error {
	poses := 0
	for _, s := range spots {
		pose := g.poseOf(s)
		for _, point := range points {
			if g.inPath[point] != nil && !g.tooFar(pose, point) {
				poses++
			}
		}
	}
	if g.solved+poses > g.budget {
		return ErrBudget
	}
	g.solved += poses
	g.Progress(g.solved)
	return g.ctx.Err()
}

func (g *grader) solve(questions []Question, thorough bool) ([]reach.Grade, error) {
	switch {
	case len(questions) == 0:
		return nil, nil
	case g.solved >= g.budget:
		return nil, ErrBudget
	}
	grades, solved, err := g.Solver(g.ctx, questions, g.budget-g.solved, thorough)
	g.solved += solved
	g.Progress(g.solved)
	return grades, err
}

// retry gives the missed points without orientation a thorough search.
func (g *grader) retry(p *Place) error {
	defer g.sum(p, g.allPoints)
	for i, point := range g.Points {
		if point.Unoriented && !g.tooFar(p.Pose, i) && !p.Grades[i].Status.Reached() {
			grades, err := g.solve([]Question{{p.Pose, i}}, true)
			if err != nil {
				return err
			}
			p.Grades[i] = grades[0]
		}
	}
	return nil
}

func (g *grader) sum(p *Place, points []int) {
	p.Score = Score{Margin: math.Inf(1), Room: math.Inf(1), missedOffset: math.Inf(1)}
	for n := range p.Grades {
		grade := &p.Grades[n]
		switch {
		case grade.Status.Solved():
			p.Reached++
			p.Margin = min(p.Margin, geom.Round(grade.Margin))
			p.Room = min(p.Room, geom.Round(grade.Room()))
		case grade.Status.Reached():
			p.Reached++
			p.unorientedOffset = max(p.unorientedOffset, math.Round(g.offset(p.Pose, points[n])))
		default:
			p.missedOffset = min(p.missedOffset, math.Round(g.offset(p.Pose, points[n])))
		}
		if grade.Status == reach.Singular {
			p.Singular++
		}
	}
}

// only is the place as if just some points had been graded, and nothing inspected.
func (g *grader) only(p *Place, points []int) *Place {
	part := &Place{Spot: p.Spot, Pose: p.Pose}
	for _, point := range points {
		part.Grades = append(part.Grades, p.Grades[point])
	}
	g.sum(part, points)
	return part
}
