package geom

import "math"

// Vec is a point or a direction.
type Vec [3]float64

// Minus is the step from w to v.
func (v Vec) Minus(w Vec) Vec { return Vec{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }

// Dot is the scalar product.
func (v Vec) Dot(w Vec) float64 { return v[0]*w[0] + v[1]*w[1] + v[2]*w[2] }

// Cross is the vector product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{v[1]*w[2] - v[2]*w[1], v[2]*w[0] - v[0]*w[2], v[0]*w[1] - v[1]*w[0]}
}

// InRange reports whether every coordinate is a number within a kilometre.
func (v Vec) InRange() bool {
	return math.Abs(v[0]) <= MaxCoordinate && math.Abs(v[1]) <= MaxCoordinate && math.Abs(v[2]) <= MaxCoordinate
}

// Distance is the length of the line from v to w.
func (v Vec) Distance(w Vec) float64 {
	x, y, z := v[0]-w[0], v[1]-w[1], v[2]-w[2]
	return math.Sqrt(x*x + y*y + z*z)
}

// Plus is the point that the step w leads to from v.
func (v Vec) Plus(w Vec) Vec { return Vec{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }

// Times is v scaled by a factor.
func (v Vec) Times(factor float64) Vec { return Vec{v[0] * factor, v[1] * factor, v[2] * factor} }

// Length is the distance from the origin.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Unit is the direction of v, or zero if v is.
func (v Vec) Unit() Vec {
	length := v.Length()
	if length == 0 {
		return Vec{}
	}
	return Vec{v[0] / length, v[1] / length, v[2] / length}
}

// Toward is the point at a fraction of the way from v to w.
func (v Vec) Toward(w Vec, fraction float64) Vec { return v.Plus(w.Minus(v).Times(fraction)) }

// Across is what is left of v without its part along a unit axis.
func (v Vec) Across(axis Vec) Vec { return v.Minus(axis.Times(v.Dot(axis))) }

// Angle is the angle between two directions, from 0 to 180.
func (v Vec) Angle(w Vec) float64 { return direction(v.Cross(w).Length(), v.Dot(w)) }

// Perpendicular is some unit direction at right angles to v.
func (v Vec) Perpendicular() Vec {
	if math.Abs(v[0]) > math.Abs(v[1]) {
		return Vec{1: 1}.Across(v.Unit()).Unit()
	}
	return Vec{0: 1}.Across(v.Unit()).Unit()
}
