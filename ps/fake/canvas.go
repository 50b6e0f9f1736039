package fake

import (
	"image"
	"image/color"
	"math"

	"txagent/ps/geom"
	"txagent/ps/raster"
)

// A picture is drawn at twice its size and then halved, which smooths the edges.
const (
	canvasWidth, canvasHeight = 2 * 1200, 2 * 750

	edgeWidth = 1.2 // in the canvas's pixels
	dotRadius = 5
	leastView = 1500 // mm across
)

var (
	paper = color.RGBA{250, 250, 250, 255}
	ink   = color.RGBA{A: 255}
)

// canvas draws figures without perspective, the nearer hiding the farther.
type canvas struct {
	raster.Scene
	middle geom.Vec
	scale  float64 // pixels for each mm
	pale   float64 // the share of paper in the colours of this layer
}

// newCanvas fits a box of the view into the picture.
func newCanvas(view geom.Box) *canvas {
	const filled = 0.9
	return &canvas{
		Scene:  raster.NewScene(canvasWidth, canvasHeight, paper),
		middle: view.Low().Toward(view.High(), 0.5),
		scale:  filled * min(canvasWidth/max(view[3]-view[0], leastView), canvasHeight/(view[4]-view[1])),
	}
}

// pixel is where a point of the view is drawn, with its nearness.
func (c *canvas) pixel(v geom.Vec) geom.Vec {
	return geom.Vec{canvasWidth/2 + (v[0]-c.middle[0])*c.scale, canvasHeight/2 - (v[1]-c.middle[1])*c.scale, v[2] - c.middle[2]}
}

// layer draws over all that is there. Dots are never hidden.
func (c *canvas) layer(figures []figure, pale float64) {
	c.pale = pale
	c.NewLayer()
	for i := range figures {
		if figures[i].drawing != nil {
			c.mesh(&figures[i])
			continue
		}
		for axis := range 3 {
			c.face(&figures[i], axis)
		}
	}
	for _, s := range figures {
		if s.Box == (geom.Box{}) {
			c.dot(c.pixel(s.Pose.XYZ()), blend(s.colour, paper, pale))
		}
	}
}

// face draws, of the two faces across an axis, the one that looks at the camera.
func (c *canvas) face(s *figure, axis int) {
	corner := s.Box.Low()
	normal := s.Pose.Axis(axis)
	if normal[2] > 0 {
		corner[axis] = s.Box[axis+3]
	} else {
		normal = normal.Times(-1)
	}
	origin := c.pixel(s.Pose.Apply(corner))
	side := func(along int) geom.Vec {
		end := corner
		end[along] = s.Box[along+3]
		return c.pixel(s.Pose.Apply(end)).Minus(origin)
	}
	colour := lit(s.colour, normal, 0.25)
	edge := blend(colour, ink, 0.3)
	c.Parallelogram(origin, side((axis+1)%3), side((axis+2)%3), blend(colour, paper, c.pale), blend(edge, paper, c.pale), edgeWidth)
}

// lit darkens a colour, by up to twice a share, as its face turns from the light.
func lit(colour color.RGBA, normal geom.Vec, share float64) color.RGBA {
	light := geom.Vec{-0.25, 0.75, 0.6} // from above and a little to the left
	return blend(colour, ink, share*(1-normal.Dot(light)))
}

// mesh draws both sides of each triangle, since a mesh may be open. It has no edges to show
// its form, so its shading is stronger.
func (c *canvas) mesh(f *figure) {
	for i := range f.drawing.triangles {
		t := &f.drawing.triangles[i]
		p, q, r := f.Pose.Apply(t.Corner(0)), f.Pose.Apply(t.Corner(1)), f.Pose.Apply(t.Corner(2))
		normal := q.Minus(p).Cross(r.Minus(p)).Unit()
		colour := blend(lit(f.colour, normal.Times(math.Copysign(1, normal[2])), 0.4), paper, c.pale)
		origin := c.pixel(p)
		c.Triangle(origin, c.pixel(q).Minus(origin), c.pixel(r).Minus(origin), colour)
	}
}

// dot grows as the picture zooms in, up to three times.
func (c *canvas) dot(at geom.Vec, colour color.RGBA) {
	middle := image.Pt(int(at[0]), int(at[1]))
	c.Stroke(middle, middle, min(max(16*c.scale, dotRadius), 3*dotRadius), colour)
}

// blend takes a share of the other colour.
func blend(colour, other color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a)*(1-share) + float64(b)*share) }
	return color.RGBA{mix(colour.R, other.R), mix(colour.G, other.G), mix(colour.B, other.B), 255}
}
