package kin

import (
	"math"

	"txagent/ps/geom"
)

// Branch tells apart the up to eight ways in which an arm reaches one pose. A move from one
// branch to another passes a singularity. An arm that is not of the usual build has one branch.
type Branch struct {
	Back bool // the wrist is behind axis 1
	Down bool // the elbow is bent the other way than it is with the arm ahead and the elbow up
	Flip bool // the wrist is bent to the negative side of axis 5
}

// Config is all that is needed to pick one of the solutions for a pose.
type Config struct {
	Branch
	// Turns counts, for the first six joints, the whole turns away from -180 to 180.
	Turns [6]int8
}

// Branch is the branch that a posture is on.
func (r *Robot) Branch(posture []float64) Branch {
	if r.wrist == nil {
		return Branch{}
	}
	const noise = -1e-12
	ahead, elbow, wrist := r.wrist.bends(posture)
	return Branch{Back: ahead < noise, Down: elbow < noise, Flip: wrist < noise}
}

// Config is the configuration of a posture.
func (r *Robot) Config(posture []float64) Config {
	config := Config{Branch: r.Branch(posture)}
	for i := range min(r.Axes, len(config.Turns)) {
		if !r.Joints[i].Slides {
			config.Turns[i] = int8(math.Ceil((posture[i] - 180) / 360))
		}
	}
	return config
}

// Singularity is a place where the arm cannot move its flange in some direction.
type Singularity int

// The singularities.
const (
	Regular          Singularity = iota
	WristSingular                // axes 4 and 6 are in line
	ElbowSingular                // the arm is stretched out
	ShoulderSingular             // the wrist is over axis 1
)

// How near a singularity a linear move may come: degrees, degrees and mm.
const (
	WristBand    = 2.0
	ElbowBand    = 2.0
	ShoulderBand = 20.0
)

// Singularity names the singularity, if any, within whose band a posture is.
func (r *Robot) Singularity(posture []float64) Singularity {
	if r.wrist == nil {
		return Regular
	}
	switch ahead, elbow, wrist := r.wrist.bends(posture); {
	case math.Abs(wrist) < math.Sin(WristBand*geom.Degree):
		return WristSingular
	case math.Abs(elbow) < math.Sin(ElbowBand*geom.Degree):
		return ElbowSingular
	case math.Abs(ahead) < ShoulderBand:
		return ShoulderSingular
	default:
		return Regular
	}
}

// WristBend is the angle, up to 90, by which axes 4 and 6 are out of line.
func (r *Robot) WristBend(posture []float64) float64 {
	if r.wrist == nil {
		return 90
	}
	_, _, wrist := r.wrist.bends(posture)
	return math.Asin(math.Abs(wrist)) / geom.Degree
}
