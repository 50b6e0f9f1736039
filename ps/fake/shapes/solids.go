// Package shapes draws the fake's built-in robots, guns and parts. Lengths are mm.
package shapes

import (
	"math"

	"txagent/ps/geom"
	"txagent/ps/mesh"
)

// sides is how many flats stand for a circle.
const sides = 20

// Drawing is triangles, to which its methods add.
type Drawing []mesh.Triangle

func (d *Drawing) box(box geom.Box) { *d = append(*d, mesh.Box(box)...) }

// skin joins each ring of points to the next. The rings are closed.
func (d *Drawing) skin(rings ...[]geom.Vec) {
	for r := 1; r < len(rings); r++ {
		a, b := rings[r-1], rings[r]
		for i := range a {
			next := (i + 1) % len(a)
			*d = append(*d, mesh.NewTriangle(a[i], a[next], b[next]), mesh.NewTriangle(a[i], b[next], b[i]))
		}
	}
}

// lid fills a convex ring.
func (d *Drawing) lid(ring []geom.Vec) {
	for i := 2; i < len(ring); i++ {
		*d = append(*d, mesh.NewTriangle(ring[0], ring[i-1], ring[i]))
	}
}

// loft is the solid through some convex rings.
func (d *Drawing) loft(rings ...[]geom.Vec) {
	d.skin(rings...)
	d.lid(rings[0])
	d.lid(rings[len(rings)-1])
}

// oval is a ring about a pose's Z, with its radii along X and Y.
func oval(at geom.Pose, x, y float64) []geom.Vec {
	ring := make([]geom.Vec, sides)
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		ring[i] = at.Apply(geom.Vec{x * cos, y * sin})
	}
	return ring
}

// cone has a radius at each end.
func (d *Drawing) cone(from, to geom.Vec, first, last float64) {
	at := geom.Aimed(from, to.Minus(from), geom.Vec{1})
	d.loft(oval(at, first, first), oval(at.WithXYZ(to), last, last))
}

func (d *Drawing) cylinder(from, to geom.Vec, radius float64) { d.cone(from, to, radius, radius) }

// Cylinder lies along Z, about the origin.
func Cylinder(size geom.Vec) (d Drawing) {
	d.cylinder(geom.Vec{2: -size[2] / 2}, geom.Vec{2: size[2] / 2}, enclosing(size[0]/2))
	return d
}

// Sphere lies about the origin.
func Sphere(diameter float64) (d Drawing) {
	radius := enclosing(enclosing(diameter / 2))
	var rings [][]geom.Vec
	for i := range sides/2 + 1 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		rings = append(rings, oval(geom.Shift(geom.Vec{2: radius * cos}), radius*sin, radius*sin))
	}
	d.skin(rings...)
	return d
}

// enclosing is the radius of the ring whose flats touch a circle, so that a shape is never
// drawn smaller than it is.
func enclosing(radius float64) float64 { return radius / math.Cos(math.Pi/sides) }
