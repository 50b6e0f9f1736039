package spin

import (
	"context"
	"slices"

	"txagent/agent/pathcheck"
	"txagent/agent/reach"
	"txagent/ps"
	"txagent/ps/geom"
	grading "txagent/ps/plan/reach"
	"txagent/ps/plan/spin"
	"txagent/ps/survey"
	"txagent/ps/workcell"
	"txagent/store/msg"
)

var whyLeft = map[spin.Outcome]msg.Entry{
	spin.NotSearched:    reach.TextSpinNotBegun,
	spin.Unreached:      textSpinUnreached,
	spin.AlwaysCollides: textSpinAlwaysCollides,
	spin.SpoilsAnother:  textSpinSpoilsAnother,
}

// search gives the welds of a path their angles, or the reason why they have none.
func (j *job) search(ctx context.Context, p *path, progress func(stop int)) error {
	open := slices.DeleteFunc(slices.Clone(p.welds), func(w *weld) bool { return w.left != nil })
	if len(open) == 0 {
		return nil
	}
	build := j.onPoints
	if p.followed != nil {
		build = j.onWorkcell
	}
	problem, err := build(ctx, p)
	if err != nil {
		return err
	}
	problem.Optimise = j.Optimise
	problem.Progress = progress
	for _, w := range open {
		problem.Stops[w.stop].Free = true
	}
	result, err := spin.Search(ctx, problem)
	for _, w := range open {
		angle := result.Angles[w.stop]
		if angle != 0 {
			w.after = nil // until the path is assessed
		}
		if why, left := whyLeft[result.Outcomes[w.stop]]; left && angle == 0 {
			w.left = why.With()
		} else {
			w.angle = new(float64(angle))
		}
	}
	return err
}

// onPoints has PS solve each turn, and try its best solution against the collision sets.
func (j *job) onPoints(ctx context.Context, p *path) (problem spin.Problem, _ error) {
	var points []*ps.Object
	for _, stop := range p.surveyed.Stops {
		points = append(points, stop.Object)
	}
	work, err := reach.Prepare(ctx, j.view, points, func() {})
	if err != nil {
		return problem, err
	}
	robot := work.Robot(p.surveyed.Operation.Robot)
	targets := work.Targets(robot, points)
	problem.Stops = make([]spin.Stop, len(targets))
	for i, target := range targets {
		if target.Tool != nil && !target.Unoriented {
			problem.Stops[i] = spin.Stop{Pose: target.Pose, Tool: &target.Tool.OnFlange}
		}
	}
	solver := reach.NewSolver(j.checker.Study, func() {})
	joints := map[spin.Turn]geom.Joints{}
	problem.Grade = func(ctx context.Context, _ []int, turns []spin.Turn) (grades []grading.Grade, _ error) {
		turned := make([]reach.Target, len(turns))
		for i, turn := range turns {
			turned[i] = targets[turn.Stop]
			turned[i].Pose = spin.Turned(turned[i].Pose, float64(turn.Degrees))
		}
		found, err := solver.Grade(ctx, robot, turned)
		for i, grade := range found {
			joints[turns[i]] = grade.Joints
			grades = append(grades, grade.Grade)
		}
		return grades, err
	}
	collider, cover, err := j.colliderFor(ctx, robot)
	if collider == nil {
		return problem, err
	}
	problem.Collides = func(ctx context.Context, _ []int, turns []spin.Turn) ([]bool, error) {
		postures := make([]geom.Joints, len(turns))
		for i, turn := range turns {
			postures[i] = joints[turn]
		}
		collides := make([]bool, len(turns))
		return collides, collider.Try(ctx, cover, postures, func(i int, hits [][2]string) { collides[i] = len(hits) > 0 })
	}
	return problem, nil
}

// colliderFor gives nil if PS's collision sets cannot check the robot.
func (j *job) colliderFor(ctx context.Context, robot *reach.Robot) (*pathcheck.Collider, pathcheck.Coverage, error) {
	cover, err := j.checker.Cover(ctx, robot)
	if err != nil || cover.Obstacle != nil {
		return nil, cover, err
	}
	collider, err := j.checker.Collider(ctx)
	return collider, cover, err
}

// onWorkcell grades each turn in the posture that the path gives it. PS is asked only about
// what the workcell has no shape for.
func (j *job) onWorkcell(ctx context.Context, p *path) (spin.Problem, error) {
	surveyed := p.followed
	t := &turnedPath{path: p}
	problem := spin.Problem{
		Stops: make([]spin.Stop, len(surveyed.Stops)), Grade: t.grade, Cell: surveyed.Workcell, Clearance: float64(j.Clearance),
		Solve: func(angles []int) []workcell.Point { return t.at(angles).Points },
	}
	for i, stop := range surveyed.Stops {
		if p.before.Rows[i].Reach.Status == reach.NotChecked {
			continue
		}
		problem.Stops[i] = spin.Stop{Pose: *stop.Pose, Tool: new(geom.Identity)}
		if stop.Tool.Link == surveyed.Robot.Flange.Link {
			*problem.Stops[i].Tool = surveyed.Robot.Flange.Pose.Inverse().Mul(stop.Tool.Pose)
		}
	}
	if len(surveyed.Missing) == 0 {
		return problem, nil
	}
	collider, cover, err := j.colliderFor(ctx, p.robot)
	if collider == nil {
		return problem, err
	}
	shapeless := func(pair [2]string) bool {
		return surveyed.Blind() || slices.ContainsFunc(surveyed.Missing, func(b *workcell.Body) bool { return b.Is(pair[:]) })
	}
	problem.Collides = func(ctx context.Context, angles []int, turns []spin.Turn) ([]bool, error) {
		postures := make([][]float64, len(turns))
		for i, turn := range turns {
			postures[i] = t.posture(angles, turn)
		}
		collides := make([]bool, len(turns))
		return collides, collider.TryIn(ctx, surveyed.Cell, cover, postures, func(i int, hits [][2]string) {
			collides[i] = slices.ContainsFunc(hits, shapeless)
		})
	}
	return problem, nil
}

// turnedPath solves a path at some angles, and remembers the last.
type turnedPath struct {
	*path
	angles []int
	solved *survey.Path
}

func (t *turnedPath) at(angles []int) *survey.Path {
	if t.solved != nil && slices.Equal(angles, t.angles) {
		return t.solved
	}
	stops := slices.Clone(t.followed.Stops)
	for i, angle := range angles {
		if angle != 0 {
			stops[i] = stops[i].At(t.pose(spin.Turn{Stop: i, Degrees: angle}))
		}
	}
	t.angles = angles
	t.solved = t.followed.With(stops)
	return t.solved
}

func (t *turnedPath) pose(turn spin.Turn) geom.Pose {
	return spin.Turned(*t.followed.Stops[turn.Stop].Pose, float64(turn.Degrees))
}

func (t *turnedPath) posture(angles []int, turn spin.Turn) []float64 {
	return t.at(angles).PostureAt(turn.Stop, t.pose(turn))
}

func (t *turnedPath) grade(ctx context.Context, angles []int, turns []spin.Turn) ([]grading.Grade, error) {
	grades := make([]grading.Grade, len(turns))
	for i, turn := range turns {
		grades[i] = t.gradeOf(t.posture(angles, turn))
	}
	return grades, ctx.Err()
}

// gradeOf grades a posture in the path's workcell, which is nil if there is none.
func (p *path) gradeOf(posture []float64) grading.Grade {
	if posture == nil {
		return grading.Grade{Status: reach.Unreachable}
	}
	robot := p.followed.Robot
	grade := grading.OfPosture(robot, posture)
	// The arm was measured where it stands, which a rail may have left.
	flange := p.robot.State.Pose.Mul(robot.Pose(robot.Base, posture).Inverse()).Mul(robot.Pose(robot.Flange, posture))
	grade.Bend, grade.Stretched = p.robot.Arm.Stretched(flange)
	return grade
}
