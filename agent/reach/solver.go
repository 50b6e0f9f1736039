package reach

import (
	"context"
	"errors"
	"math"
	"slices"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// Target is a pose that a tool is to be put at.
type Target struct {
	Pose       geom.Pose // in the world
	Tool       *Tool
	Unoriented bool // only the position counts
	// Obstacle, if set, says why it cannot be graded. There is then no tool.
	Obstacle *msg.Message
}

// ErrBudget ends the work of a Solver that has too little of its Budget left.
var ErrBudget = errors.New("the budget of solved poses is spent")

// Solver grades targets with the solver of one study. It is for one goroutine.
type Solver struct {
	// Solved counts the poses that PS was asked for. If Budget is set, work that would pass
	// it is not begun, and the error is ErrBudget.
	Solved, Budget int
	// Hasty gives up on a target without orientation after HastyPoses, and so may miss one
	// that is reached in few orientations.
	Hasty bool

	study  *ps.Study
	graded func()
	pace   Pace
}

// NewSolver returns a solver that calls graded once for each target, when it has its grade.
func NewSolver(study *ps.Study, graded func()) *Solver {
	return &Solver{study: study, graded: graded, pace: Pace{Most: 1000}}
}

// Grade gives a grade for each target. The robot may be nil if each has an obstacle. After
// an error, those that were not graded have no status.
func (s *Solver) Grade(ctx context.Context, robot *Robot, targets []Target) ([]Grade, error) {
	grades := make([]Grade, len(targets))
	var oriented, unoriented []int
	for i := range targets {
		switch t := &targets[i]; {
		case t.Obstacle != nil:
			grades[i] = Grade{Status: NotChecked, obstacle: t.Obstacle}
			s.graded()
		case t.Unoriented:
			unoriented = append(unoriented, i)
		default:
			oriented = append(oriented, i)
		}
	}
	err := s.solve(ctx, robot, len(oriented), func(i int) geom.Pose {
		t := &targets[oriented[i]]
		return t.Pose.Mul(t.Tool.OnFlange.Inverse())
	}, func(i int, g Grade) {
		grades[oriented[i]] = g
		s.graded()
	})
	if err == nil && len(unoriented) > 0 {
		err = s.sample(ctx, robot, targets, unoriented, grades)
	}
	return grades, err
}

// solve grades so many world poses of the flange, in order.
func (s *Solver) solve(ctx context.Context, robot *Robot, count int, flange func(int) geom.Pose, take func(int, Grade)) error {
	const rows, axes = 12, len(geom.Joints{})
	if s.Budget > 0 && s.Solved+count > s.Budget {
		return ErrBudget
	}
	return s.pace.Each(count, func(from, to int) error {
		s.Solved += to - from
		// To move the targets the other way is the same as to move the robot.
		whatIf := robot.State.Pose.Mul(robot.Base.Inverse())
		asked := ps.Targets{Robot: robot.ID, Flanges: make(ps.Numbers, 0, rows*(to-from))}
		for i := from; i < to; i++ {
			pose := whatIf.Mul(flange(i))
			asked.Flanges = append(asked.Flanges, pose[:rows]...)
		}
		var answer ps.Solutions
		if err := s.study.Ask(ctx, ps.OpSolve, asked, &answer); err != nil {
			return err
		}
		if !fits(answer, to-from, axes) {
			return TextReachBadAnswer.With("op", ps.OpSolve)
		}
		for i, solutions := range answer.Counts {
			grade := robot.best(answer.Joints[:axes*solutions])
			pose := geom.Identity
			copy(pose[:rows], asked.Flanges[rows*i:])
			if grade.Status.Solved() {
				grade.Bend, grade.Stretched = robot.elbow.stretched(pose)
			} else if solutions == 0 && robot.elbow.fallsShort(pose) {
				grade.cause = tooFar
			}
			take(from+i, grade)
			answer.Joints = answer.Joints[axes*solutions:]
		}
		return nil
	})
}

func fits(answer ps.Solutions, targets, axes int) bool {
	left := len(answer.Joints)
	for _, count := range answer.Counts {
		if count < 0 || count > left {
			return false
		}
		left -= axes * count
	}
	return left == 0 && len(answer.Counts) == targets &&
		!slices.ContainsFunc(answer.Joints, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}
