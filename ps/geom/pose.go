// Package geom is the arithmetic of poses and boxes. Lengths are mm, angles are
// degrees, and R = Rz·Ry·Rx.
package geom

import "math"

// Limits within which two poses are the same, and beyond which a coordinate is refused.
const (
	LengthTolerance   = 0.001
	RotationTolerance = 1e-6
	MaxCoordinate     = 1e6
)

// Pose is a 4×4 matrix, row by row.
type Pose [16]float64

// Identity is the pose of the world.
var Identity = Pose{0: 1, 5: 1, 10: 1, 15: 1}

// At builds a pose from a position and the angles about fixed X, Y and Z.
func At(xyz, rpy Vec) Pose {
	sx, cx := sincos(rpy[0])
	sy, cy := sincos(rpy[1])
	sz, cz := sincos(rpy[2])
	return Pose{
		cz * cy, cz*sy*sx - sz*cx, cz*sy*cx + sz*sx, xyz[0],
		sz * cy, sz*sy*sx + cz*cx, sz*sy*cx - cz*sx, xyz[1],
		-sy, cy * sx, cy * cx, xyz[2],
		0, 0, 0, 1,
	}
}

// sincos is exact at right angles, which most equipment stands at.
func sincos(degrees float64) (sin, cos float64) {
	degrees = math.Mod(degrees, 360)
	sin, cos = math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}

// direction is the angle of the point (x, y). Adding zero drops the sign of -0.
func direction(y, x float64) float64 { return math.Atan2(y+0, x) * 180 / math.Pi }

// XYZ is the pose's position.
func (p Pose) XYZ() Vec { return Vec{p[3], p[7], p[11]} }

// WithXYZ is the pose at another position.
func (p Pose) WithXYZ(xyz Vec) Pose {
	p[3], p[7], p[11] = xyz[0], xyz[1], xyz[2]
	return p
}

// RPY gives the angles about fixed X, Y and Z. Where ry is ±90°, rx is zero.
func (p Pose) RPY() Vec {
	cosY := math.Hypot(p[0], p[4])
	if cosY < 1e-8 {
		return Vec{0, direction(-p[8], cosY), direction(-p[1], p[5])}
	}
	return Vec{direction(p[9], p[10]), direction(-p[8], cosY), direction(p[4], p[0])}
}

// Mul gives p·q: the pose q, which is relative to p, in p's own frame of reference.
func (p Pose) Mul(q Pose) (product Pose) {
	for row := 0; row < 12; row += 4 {
		for column := range 4 {
			product[row+column] = p[row]*q[column] + p[row+1]*q[4+column] + p[row+2]*q[8+column]
		}
		product[row+3] += p[row+3]
	}
	product[15] = 1
	return product
}

// Apply carries a point from the pose's frame into its frame of reference.
func (p Pose) Apply(v Vec) Vec {
	return Vec{
		p[0]*v[0] + p[1]*v[1] + p[2]*v[2] + p[3],
		p[4]*v[0] + p[5]*v[1] + p[6]*v[2] + p[7],
		p[8]*v[0] + p[9]*v[1] + p[10]*v[2] + p[11],
	}
}

// Inverse undoes a pose that is neither scaled nor sheared.
func (p Pose) Inverse() Pose {
	turn := Pose{p[0], p[4], p[8], 0, p[1], p[5], p[9], 0, p[2], p[6], p[10], 0, 0, 0, 0, 1}
	return turn.WithXYZ(turn.Apply(Vec{-p[3], -p[7], -p[11]}))
}

// Equal compares two poses within the tolerances. NaN equals nothing.
func (p Pose) Equal(q Pose) bool {
	for i := range 12 {
		tolerance := RotationTolerance
		if i%4 == 3 {
			tolerance = LengthTolerance
		}
		if !(math.Abs(p[i]-q[i]) <= tolerance) {
			return false
		}
	}
	return true
}

// Rigid reports whether the pose only turns and shifts: no scale, shear or mirror.
func (p Pose) Rigid() bool {
	turn := p.WithXYZ(Vec{})
	determinant := p[0]*(p[5]*p[10]-p[6]*p[9]) - p[1]*(p[4]*p[10]-p[6]*p[8]) + p[2]*(p[4]*p[9]-p[5]*p[8])
	return determinant > 0 && turn.Mul(turn.Inverse()).Equal(Identity)
}

// Round keeps the four decimals that people and the model are shown.
func Round(x float64) float64 { return math.Round(x*1e4)/1e4 + 0 }

// Location is a pose as people write it.
type Location struct {
	X  float64 `json:"x"`
	Y  float64 `json:"y"`
	Z  float64 `json:"z"`
	RX float64 `json:"rx"`
	RY float64 `json:"ry"`
	RZ float64 `json:"rz"`
}

// Location rounds the pose for showing. A half turn is always +180.
func (p Pose) Location() Location {
	rpy := p.RPY()
	for i := range rpy {
		if rpy[i] = Round(rpy[i]); rpy[i] == -180 {
			rpy[i] = 180
		}
	}
	return Location{Round(p[3]), Round(p[7]), Round(p[11]), rpy[0], rpy[1], rpy[2]}
}

// Degree is a degree in radians, in which joints cross to PS.
const Degree = math.Pi / 180

// Joints are the six axes of a robot, as its controller counts them.
type Joints [6]float64
