// Package mesh holds shapes made of triangles, and finds whether two touch and how
// far apart they are. Lengths are mm. A mesh need not be closed, and may have slivers
// and triangles of no area.
package mesh

import "txagent/ps/geom"

// Triangle is three corners, as precise as an STL file holds them.
type Triangle [3][3]float32

// NewTriangle rounds three corners to a triangle.
func NewTriangle(a, b, c geom.Vec) (t Triangle) {
	for i, corner := range [3]geom.Vec{a, b, c} {
		t[i] = [3]float32{float32(corner[0]), float32(corner[1]), float32(corner[2])}
	}
	return t
}

// Corner gives corner 0, 1 or 2.
func (t *Triangle) Corner(i int) geom.Vec { return t.corner(i).Geom() }

// Box gives the twelve triangles of a box's faces, anticlockwise from outside.
func Box(box geom.Box) []Triangle {
	corner := func(bits int) geom.Vec {
		return geom.Vec{box[3*(bits&1)], box[1+3*(bits>>1&1)], box[2+3*(bits>>2)]}
	}
	triangles := make([]Triangle, 0, 12)
	for _, face := range [6][4]int{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		triangles = append(triangles,
			NewTriangle(corner(face[0]), corner(face[1]), corner(face[2])),
			NewTriangle(corner(face[0]), corner(face[2]), corner(face[3])))
	}
	return triangles
}

// Placed gives a copy of the triangles, carried from the pose's frame into its frame of reference.
func Placed(triangles []Triangle, pose geom.Pose) []Triangle {
	placed := make([]Triangle, len(triangles))
	for i := range triangles {
		t := &triangles[i]
		placed[i] = NewTriangle(pose.Apply(t.Corner(0)), pose.Apply(t.Corner(1)), pose.Apply(t.Corner(2)))
	}
	return placed
}

// Bounds is the smallest box around the triangles, and the zero box if there are none.
func Bounds(triangles []Triangle) geom.Box {
	if len(triangles) == 0 {
		return geom.Box{}
	}
	low, high := triangles[0][0], triangles[0][0]
	for i := range triangles {
		for _, corner := range &triangles[i] {
			for axis, x := range corner {
				low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
			}
		}
	}
	return geom.Box{float64(low[0]), float64(low[1]), float64(low[2]), float64(high[0]), float64(high[1]), float64(high[2])}
}

// InMetres reports whether a shape is plainly drawn in metres: read as mm, it is under
// 6 mm long. A car's body in metres is below that, and a weld nut in mm is above.
func InMetres(triangles []Triangle) bool {
	box := Bounds(triangles)
	size := max(box[3]-box[0], box[4]-box[1], box[5]-box[2])
	return size > 0 && size < 6
}
