package reach

import (
	"math"

	"txagent/agent/lookup"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// Status is the grade of a point's best solution.
type Status string

// The statuses.
const (
	OK           Status = "ok"
	NearLimit    Status = "near_limit"
	Singular     Status = "singular"
	Unreachable  Status = "unreachable"
	PositionOnly Status = "position_only" // the point has no real orientation, and some orientation reaches it
	NotChecked   Status = "not_checked"
)

// Solved reports whether the status comes with joints.
func (s Status) Solved() bool { return s == OK || s == NearLimit || s == Singular }

// Reached reports whether the robot gets to the point at all.
func (s Status) Reached() bool { return s.Solved() || s == PositionOnly }

const (
	limitBand    = 10 // degrees from a limit, under which a joint is near it
	singularBand = 10 // degrees from zero, within which J5 is singular
	wrist        = 4  // the index of J5
	noise        = 5e-5
)

// cause says why a point is unreachable.
type cause int

const (
	noSolution cause = iota // the solver does not say why
	tooFar
	beyondLimit
	tooFarAnyway
	noSample
)

// Grade is how well a robot reaches a point.
type Grade struct {
	Status Status
	// Joints, and their Margin to the nearest limit, are in degrees. They hold if Status.Solved.
	Joints geom.Joints
	Margin float64
	// Stretched says that the elbow is nearly straight, and Bend by how many degrees it is not.
	Stretched bool
	Bend      float64

	robot    *Robot
	tightest int     // the joint that has the margin
	stray    float64 // of all joints from the middle of their ranges
	cause    cause
	tried    int // orientations, for noSample
	obstacle *msg.Message
}

// best grades a target from its solutions, which are in radians.
func (r *Robot) best(solutions []float64) Grade {
	best := Grade{Status: Unreachable, Margin: math.Inf(-1), robot: r}
	for ; len(solutions) > 0; solutions = solutions[len(best.Joints):] {
		if g := r.grade(geom.Joints(solutions)); g.beats(&best) {
			best = g
		}
	}
	return best
}

// grade takes each joint to the turn that is nearest the middle of its range, where it
// has the most margin.
func (r *Robot) grade(radians geom.Joints) Grade {
	g := Grade{Margin: math.Inf(1), robot: r, cause: beyondLimit}
	for i, value := range radians {
		middle, angle := (r.low[i]+r.high[i])/2, Degrees(value)
		angle -= 360 * math.Round((angle-middle)/360)
		g.Joints[i], g.stray = angle, g.stray+math.Abs(angle-middle)
		if margin := min(angle-r.low[i], r.high[i]-angle); margin < g.Margin {
			g.Margin, g.tightest = margin, i
		}
	}
	switch bend := g.Joints[wrist]; {
	case g.Margin < -noise:
		g.Status = Unreachable
	case math.Abs(bend-360*math.Round(bend/360)) <= singularBand+noise:
		g.Status = Singular
	case g.Margin < limitBand-noise:
		g.Status = NearLimit
	default:
		g.Status = OK
	}
	return g
}

// beats goes by status, then by margin, and then takes the less twisted arm.
func (g *Grade) beats(other *Grade) bool {
	switch {
	case g.Status != other.Status:
		return g.Status == OK || other.Status == Unreachable || g.Status == NearLimit && other.Status == Singular
	case math.Abs(g.Margin-other.Margin) > noise:
		return g.Margin > other.Margin
	default:
		return g.stray < other.stray-noise
	}
}

// Reason explains any status but OK, for which it is nil.
func (g Grade) Reason() *msg.Message {
	switch g.Status {
	case OK:
		return nil
	case NotChecked:
		return g.obstacle
	case PositionOnly:
		return textReachPositionOnly.With()
	case Singular:
		return textReachSingular.With("joint", g.jointName(wrist), "value", hundredths(g.Joints[wrist]))
	case NearLimit:
		return g.atLimit(textReachNearLimit)
	}
	switch g.cause {
	case tooFar:
		return TextReachTooFar.With()
	case beyondLimit:
		return g.atLimit(textReachBeyondLimit)
	case tooFarAnyway:
		return textReachTooFarAnyway.With()
	case noSample:
		return textReachNoSample.With("count", g.tried)
	default:
		return textReachNoSolution.With()
	}
}

func (g Grade) atLimit(words msg.Entry) *msg.Message {
	value, limit := g.Joints[g.tightest], g.robot.high[g.tightest]
	if low := g.robot.low[g.tightest]; value-low < limit-value {
		limit = low
	}
	return words.With("joint", g.jointName(g.tightest), "value", hundredths(value), "by", hundredths(math.Abs(g.Margin)), "limit", hundredths(limit))
}

func (g Grade) jointName(index int) string { return lookup.Short(g.robot.State.Joints[index].Name) }

func hundredths(x float64) float64 { return math.Round(x*100) / 100 }
