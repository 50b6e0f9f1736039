package geom

import "math"

// Shift is the pose that moves by a step and does not turn.
func Shift(step Vec) Pose { return Identity.WithXYZ(step) }

// Turn is the rotation about a unit axis through the origin.
func Turn(axis Vec, degrees float64) Pose {
	sin, cos := sincos(degrees)
	x, y, z := axis[0], axis[1], axis[2]
	k := 1 - cos
	return Pose{
		k*x*x + cos, k*x*y - sin*z, k*x*z + sin*y, 0,
		k*x*y + sin*z, k*y*y + cos, k*y*z - sin*x, 0,
		k*x*z - sin*y, k*y*z + sin*x, k*z*z + cos, 0,
		0, 0, 0, 1,
	}
}

// Aimed is the pose at a point whose Z points along z, and whose X is as near to x as it can be.
func Aimed(at, z, x Vec) Pose {
	z = z.Unit()
	x = x.Unit().Across(z)
	if x.Length() < 1e-9 {
		x = z.Perpendicular()
	}
	x = x.Unit()
	y := z.Cross(x)
	return Pose{x[0], y[0], z[0], at[0], x[1], y[1], z[1], at[1], x[2], y[2], z[2], at[2], 0, 0, 0, 1}
}

// Axis is the direction of the pose's X (0), Y (1) or Z (2).
func (p Pose) Axis(i int) Vec { return Vec{p[i], p[4+i], p[8+i]} }

// Rotation is the pose without its position.
func (p Pose) Rotation() Pose { return p.WithXYZ(Vec{}) }

// Rotate carries a direction from the pose's frame into its frame of reference.
func (p Pose) Rotate(v Vec) Vec {
	return Vec{
		p[0]*v[0] + p[1]*v[1] + p[2]*v[2],
		p[4]*v[0] + p[5]*v[1] + p[6]*v[2],
		p[8]*v[0] + p[9]*v[1] + p[10]*v[2],
	}
}

// AxisAngle gives the pose's rotation as a unit axis and an angle from 0 to 180.
func (p Pose) AxisAngle() (axis Vec, degrees float64) {
	skew := Vec{p[9] - p[6], p[2] - p[8], p[4] - p[1]}
	sin, cos := skew.Length()/2, (p[0]+p[5]+p[10]-1)/2
	degrees = direction(sin, cos)
	if sin == 0 && cos > 0 {
		return Vec{2: 1}, 0
	}
	if cos > -0.9 {
		return skew.Unit(), degrees
	}
	// Near a half turn the skew part vanishes, and the symmetric part holds the axis.
	longest := 0
	for i := range 3 {
		if p[5*i] > p[5*longest] {
			longest = i
		}
	}
	axis = p.Axis(longest).Plus(Vec(p[4*longest:]))
	axis[longest] -= 2 * cos
	return axis.Unit().Times(math.Copysign(1, axis.Dot(skew))), degrees
}

// Angle is the least turn, from 0 to 180, that gives p the orientation of q.
func (p Pose) Angle(q Pose) float64 {
	_, degrees := p.Inverse().Mul(q).AxisAngle()
	return degrees
}

// Toward is the pose at a fraction of a linear move from p to q: along the straight line,
// and turning about one axis.
func (p Pose) Toward(q Pose, fraction float64) Pose {
	axis, degrees := p.Inverse().Mul(q).AxisAngle()
	return p.Mul(Turn(axis, degrees*fraction)).WithXYZ(p.XYZ().Toward(q.XYZ(), fraction))
}
