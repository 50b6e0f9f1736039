package mesh

import (
	"math"

	"txagent/ps/geom"
)

// Vec is geom.Vec for inner loops: Go keeps a struct in registers, and an array in memory.
//
// Products in this package stand inside a conversion, which forbids fusing them with a
// sum. Processors that fuse would otherwise build other trees and plan other paths.
type Vec struct{ X, Y, Z float64 }

// VecOf converts a geom.Vec.
func VecOf(v geom.Vec) Vec { return Vec{v[0], v[1], v[2]} }

// Geom converts to a geom.Vec.
func (v Vec) Geom() geom.Vec { return geom.Vec{v.X, v.Y, v.Z} }

// Plus is the sum.
func (v Vec) Plus(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Minus is the step from w to v.
func (v Vec) Minus(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Times scales the vector.
func (v Vec) Times(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)} }

// Dot is the scalar product.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z) }

// Cross is the vector product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{float64(v.Y*w.Z) - float64(v.Z*w.Y), float64(v.Z*w.X) - float64(v.X*w.Z), float64(v.X*w.Y) - float64(v.Y*w.X)}
}

// Length is the distance from the origin.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Abs drops the sign of each coordinate.
func (v Vec) Abs() Vec { return Vec{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }

// Unit is the direction of v, and zero if v is.
func (v Vec) Unit() Vec {
	length := v.Length()
	if length == 0 {
		return v
	}
	return v.Times(1 / length)
}

// perpendicular is some direction at right angles to v.
func (v Vec) perpendicular() Vec {
	if math.Abs(v.X) > math.Abs(v.Z) {
		return Vec{-v.Y, v.X, 0}.Unit()
	}
	return Vec{0, -v.Z, v.Y}.Unit()
}

// Frame is a rigid geom.Pose for inner loops: three axes and an origin.
type Frame struct{ X, Y, Z, Origin Vec }

// FrameOf converts a pose.
func FrameOf(p geom.Pose) (f Frame) {
	f.Set(&p)
	return f
}

// Set converts a pose in place.
func (f *Frame) Set(p *geom.Pose) {
	f.X = Vec{p[0], p[4], p[8]}
	f.Y = Vec{p[1], p[5], p[9]}
	f.Z = Vec{p[2], p[6], p[10]}
	f.Origin = Vec{p[3], p[7], p[11]}
}

// Pose converts to a pose.
func (f *Frame) Pose() geom.Pose {
	return geom.Pose{f.X.X, f.Y.X, f.Z.X, f.Origin.X, f.X.Y, f.Y.Y, f.Z.Y, f.Origin.Y, f.X.Z, f.Y.Z, f.Z.Z, f.Origin.Z, 0, 0, 0, 1}
}

// Turn carries a direction out of the frame.
func (f *Frame) Turn(v Vec) Vec {
	return Vec{
		float64(f.X.X*v.X) + float64(f.Y.X*v.Y) + float64(f.Z.X*v.Z),
		float64(f.X.Y*v.X) + float64(f.Y.Y*v.Y) + float64(f.Z.Y*v.Z),
		float64(f.X.Z*v.X) + float64(f.Y.Z*v.Y) + float64(f.Z.Z*v.Z),
	}
}

// TurnBack carries a direction into the frame.
func (f *Frame) TurnBack(v Vec) Vec {
	return Vec{
		float64(f.X.X*v.X) + float64(f.X.Y*v.Y) + float64(f.X.Z*v.Z),
		float64(f.Y.X*v.X) + float64(f.Y.Y*v.Y) + float64(f.Y.Z*v.Z),
		float64(f.Z.X*v.X) + float64(f.Z.Y*v.Y) + float64(f.Z.Z*v.Z),
	}
}

// Apply carries a point out of the frame.
func (f *Frame) Apply(v Vec) Vec { return f.Turn(v).Plus(f.Origin) }

// ApplyBack carries a point into the frame.
func (f *Frame) ApplyBack(v Vec) Vec { return f.TurnBack(v.Minus(f.Origin)) }

// Mul sets f to child, which is relative to parent, in parent's frame of reference. Neither may be f.
func (f *Frame) Mul(parent, child *Frame) {
	f.X = parent.Turn(child.X)
	f.Y = parent.Turn(child.Y)
	f.Z = parent.Turn(child.Z)
	f.Origin = parent.Turn(child.Origin).Plus(parent.Origin)
}

// Relate sets f to the frame seen as the viewer sees it. Neither may be f.
func (f *Frame) Relate(viewer, seen *Frame) {
	f.X = viewer.TurnBack(seen.X)
	f.Y = viewer.TurnBack(seen.Y)
	f.Z = viewer.TurnBack(seen.Z)
	f.Origin = viewer.TurnBack(seen.Origin.Minus(viewer.Origin))
}

// vec32 is precise enough for the boxes of a tree, which only rule pairs out.
type vec32 struct{ x, y, z float32 }

func narrow(v Vec) vec32 { return vec32{float32(v.X), float32(v.Y), float32(v.Z)} }

func (v vec32) wide() Vec { return Vec{float64(v.x), float64(v.y), float64(v.z)} }

func (v vec32) plus(w vec32) vec32 { return vec32{v.x + w.x, v.y + w.y, v.z + w.z} }

func (v vec32) minus(w vec32) vec32 { return vec32{v.x - w.x, v.y - w.y, v.z - w.z} }

func (v vec32) dot(w vec32) float32 { return float32(v.x*w.x) + float32(v.y*w.y) + float32(v.z*w.z) }

func (v vec32) abs() vec32 { return vec32{abs32(v.x), abs32(v.y), abs32(v.z)} }

func abs32(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// rows32 is a matrix, row by row.
type rows32 struct{ x, y, z vec32 }

func (m *rows32) apply(v vec32) vec32 {
	return vec32{
		float32(m.x.x*v.x) + float32(m.x.y*v.y) + float32(m.x.z*v.z),
		float32(m.y.x*v.x) + float32(m.y.y*v.y) + float32(m.y.z*v.z),
		float32(m.z.x*v.x) + float32(m.z.y*v.y) + float32(m.z.z*v.z),
	}
}
