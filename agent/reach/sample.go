package reach

import (
	"context"
	"math"
	"slices"
	"sync"

	"txagent/ps/geom"
)

// Lengths that steer the sampling, in mm.
const (
	usualWrist = 200 // from the wrist's centre to the flange
	// slack is more than is lost by not knowing exactly where the wrist and the shoulder are.
	slack = 150
	// deadZone is more than the room around the shoulder that an arm cannot fold into.
	deadZone = 500
	// longestArm is well beyond any six-axis robot; the largest reach under 5 m.
	longestArm = 6000
)

// A position gets the fine samples only if one of the others missed by under nearMiss degrees.
const (
	firstSamples = 8
	usualSamples = 96
	fineSamples  = 1536
	nearMiss     = 20
)

// HastyPoses is the most that a hasty Solver spends on one target.
const HastyPoses = firstSamples + 1

// samples are the turns that are tried, away from the stretched posture, which comes
// first. They spread evenly over all rotations, and so does any beginning of them.
var samples = sync.OnceValue(func() []geom.Pose {
	turns := make([]geom.Pose, fineSamples)
	for i := range turns {
		step := func(irrational float64) float64 { return math.Mod(float64(i)*irrational, 1) }
		tilt := Degrees(math.Acos(1 - 2*step(0.8191725134)))
		turns[i] = geom.At(geom.Vec{}, geom.Vec{0, tilt, 360 * step(0.6710436067)}).Mul(geom.At(geom.Vec{}, geom.Vec{2: 360 * step(0.5497004779)}))
	}
	return turns
})

// facing is the frame at a point whose Z is a direction.
func facing(at, direction geom.Vec) geom.Pose {
	tilt := math.Atan2(math.Hypot(direction[0], direction[1]), direction[2])
	return geom.At(at, geom.Vec{0, Degrees(tilt), Degrees(math.Atan2(direction[1], direction[0]))})
}

// position is a target that has no orientation, while orientations are tried.
type position struct {
	grade *Grade
	// outwards is at the target and points away from the shoulder. Hand is the flange as
	// seen from the TCP, looking from the wrist. Together they stretch the arm furthest.
	outwards, hand geom.Pose
	gap            float64 // from the shoulder to the wrist, when stretched
	near           bool    // a solution was only a little beyond a limit
}

func (p *position) flange(turn geom.Pose) geom.Pose { return p.outwards.Mul(turn).Mul(p.hand) }

func positionsOf(robot *Robot, targets []Target, chosen []int, grades []Grade) []*position {
	shoulder := robot.Base.XYZ()
	if point, known := robot.Shoulder(); known {
		shoulder = robot.Base.Mul(robot.State.Pose.Inverse()).Apply(point)
	}
	positions := make([]*position, len(chosen))
	for i, index := range chosen {
		at, tcp, wrist := targets[index].Pose.XYZ(), targets[index].Tool.OnFlange.XYZ(), geom.Vec{2: -usualWrist}
		positions[i] = &position{
			grade: &grades[index], gap: at.Distance(shoulder) - tcp.Distance(wrist),
			outwards: facing(at, at.Minus(shoulder)), hand: facing(tcp, tcp.Minus(wrist)).Inverse(),
		}
	}
	return positions
}

// sample looks for any orientation that reaches each of the chosen targets. Most are
// settled by the first, so the later rounds, which try many more, have few left.
func (s *Solver) sample(ctx context.Context, robot *Robot, targets []Target, chosen []int, grades []Grade) error {
	open, turns := positionsOf(robot, targets, chosen, grades), samples()
	open, err := s.try(ctx, robot, open, turns[:1])
	if err == nil {
		open, err = s.dropFar(ctx, robot, open)
	}
	if err == nil {
		open, err = s.try(ctx, robot, open, turns[1:firstSamples])
	}
	if err == nil && s.Hasty {
		s.giveUp(open, firstSamples, func(*position) bool { return true })
		return nil
	}
	if err == nil {
		open, err = s.try(ctx, robot, open, turns[firstSamples:usualSamples])
	}
	if err == nil {
		s.giveUp(open, usualSamples, func(p *position) bool { return !p.near })
		open, err = s.try(ctx, robot, slices.DeleteFunc(open, (*position).settled), turns[usualSamples:])
	}
	if err == nil {
		s.giveUp(open, fineSamples, func(*position) bool { return true })
	}
	return err
}

// try settles the positions that one of the turns reaches, and returns the others.
func (s *Solver) try(ctx context.Context, robot *Robot, open []*position, turns []geom.Pose) ([]*position, error) {
	err := s.solve(ctx, robot, len(open)*len(turns), func(i int) geom.Pose {
		return open[i/len(turns)].flange(turns[i%len(turns)])
	}, func(i int, g Grade) {
		switch p := open[i/len(turns)]; {
		case p.settled():
		case g.Status.Solved():
			s.settle(p, Grade{Status: PositionOnly})
		case g.Margin > -nearMiss:
			p.near = true
		}
	})
	return slices.DeleteFunc(open, (*position).settled), err
}

func (s *Solver) giveUp(open []*position, tried int, hopeless func(*position) bool) {
	for _, p := range open {
		if hopeless(p) {
			s.settle(p, Grade{Status: Unreachable, cause: noSample, tried: tried})
		}
	}
}

// dropFar settles the positions that the stretched arm misses even when they are brought
// nearer, and returns the others.
func (s *Solver) dropFar(ctx context.Context, robot *Robot, open []*position) ([]*position, error) {
	nearer := geom.Identity.WithXYZ(geom.Vec{2: -slack})
	err := s.solve(ctx, robot, len(open), func(i int) geom.Pose { return open[i].flange(nearer) }, func(i int, g Grade) {
		if p := open[i]; g.cause == tooFar && p.gap > deadZone || g.cause == noSolution && p.gap > longestArm {
			s.settle(p, Grade{Status: Unreachable, cause: tooFarAnyway})
		}
	})
	return slices.DeleteFunc(open, (*position).settled), err
}

func (p *position) settled() bool { return p.grade.Status != "" }

func (s *Solver) settle(p *position, g Grade) {
	*p.grade = g
	s.graded()
}
