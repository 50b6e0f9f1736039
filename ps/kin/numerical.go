package kin

import (
	"math"
	"math/rand/v2"
	"slices"

	"txagent/ps/geom"
)

const (
	starts     = 48   // of the search, besides the posture that the arm comes from
	iterations = 80   // from each start
	lever      = 1000 // mm for which a radian counts
	solved     = 1e-7 // mm
	maxStep    = 25.0 // degrees
)

// search adds the solutions that are found from from, and from postures spread over the
// joints' ranges. The starts are always the same, and so is the answer.
func (r *Robot) search(postures []float64, first int, flange geom.Pose, from []float64) []float64 {
	postures = r.keepIfSolved(append(postures, from...), first, flange, from)
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // it must repeat
	for range starts {
		for _, j := range r.Joints[:r.Axes] {
			low, high := j.Min, j.Max
			if !j.Slides && high-low > 360 {
				low, high = -180, 180
			}
			postures = append(postures, low+(high-low)*random.Float64())
		}
		postures = r.keepIfSolved(append(postures, from[r.Axes:]...), first, flange, from)
	}
	return postures
}

// keepIfSolved solves from the last of postures, and drops it if that fails or leads to one
// of those from first on.
func (r *Robot) keepIfSolved(postures []float64, first int, flange geom.Pose, from []float64) []float64 {
	last := len(postures) - len(from)
	posture := postures[last:]
	if !r.converge(posture, flange) {
		return postures[:last]
	}
	r.turnNear(posture, from)
	for at := first; at < last; at += len(from) {
		if slices.EqualFunc(postures[at:at+len(from)], posture, func(a, b float64) bool { return math.Abs(a-b) < 1e-3 }) {
			return postures[:last]
		}
	}
	return postures
}

// converge moves the arm's joints by damped least squares until the flange is at a pose.
func (r *Robot) converge(posture []float64, flange geom.Pose) bool {
	poses := make([]geom.Pose, len(r.Links))
	columns := make([][6]float64, len(r.Joints))
	for range iterations {
		r.Forward(posture, poses)
		now := poses[r.Flange.Link].Mul(r.Flange.Pose)
		axis, angle := flange.Mul(now.Inverse()).AxisAngle()
		miss := twist(flange.XYZ().Minus(now.XYZ()), axis.Times(angle*geom.Degree))
		size := math.Sqrt(dot(miss, miss))
		if size < solved {
			return true
		}
		r.jacobian(columns, poses, now.XYZ())
		if !step(posture, columns[:r.Axes], miss, min(size*1e-3, 1)) {
			return false
		}
	}
	return false
}

// jacobian writes how the flange, which is at tip, moves for a unit of each joint.
func (r *Robot) jacobian(columns [][6]float64, poses []geom.Pose, tip geom.Vec) {
	clear(columns)
	for i := r.Flange.Link; i != Ground; i = r.Links[i].Parent {
		link := &r.Links[i]
		axis := poses[i].Rotate(link.Axis)
		motion := twist(axis, geom.Vec{})
		if !link.Slides {
			axis = axis.Times(geom.Degree)
			motion = twist(axis.Cross(tip.Minus(poses[i].Apply(link.Point))), axis)
		}
		for _, d := range link.Drives {
			for row, x := range motion {
				columns[d.Joint][row] += d.Ratio * x
			}
		}
	}
}

func step(posture []float64, columns [][6]float64, miss [6]float64, damping float64) bool {
	var normal [6][6]float64
	for i := range normal {
		normal[i][i] = damping*damping + 1e-10
		for _, column := range columns {
			for j := range normal {
				normal[i][j] += column[i] * column[j]
			}
		}
	}
	weights, ok := solve(normal, miss)
	longest := maxStep
	for _, column := range columns {
		if turns := column[3] != 0 || column[4] != 0 || column[5] != 0; turns {
			longest = max(longest, math.Abs(dot(column, weights)))
		}
	}
	for i, column := range columns {
		posture[i] += dot(column, weights) * maxStep / longest
	}
	return ok
}

func twist(shift, turn geom.Vec) [6]float64 {
	return [6]float64{shift[0], shift[1], shift[2], lever * turn[0], lever * turn[1], lever * turn[2]}
}

func dot(a, b [6]float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// solve finds x with m·x = v, by Gauss-Jordan elimination.
func solve(m [6][6]float64, v [6]float64) (x [6]float64, ok bool) {
	for column := range 6 {
		pivot := column
		for row := column; row < 6; row++ {
			if math.Abs(m[row][column]) > math.Abs(m[pivot][column]) {
				pivot = row
			}
		}
		if !(math.Abs(m[pivot][column]) > 0) {
			return x, false
		}
		m[column], m[pivot] = m[pivot], m[column]
		v[column], v[pivot] = v[pivot], v[column]
		for row := range 6 {
			if row == column {
				continue
			}
			factor := m[row][column] / m[column][column]
			for j := column; j < 6; j++ {
				m[row][j] -= factor * m[column][j]
			}
			v[row] -= factor * v[column]
		}
	}
	for i := range x {
		x[i] = v[i] / m[i][i]
	}
	return x, true
}
