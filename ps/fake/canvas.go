package fake

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"txagent/ps/geom"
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
	image  *image.RGBA
	depth  []float32
	middle geom.Vec
	scale  float64 // pixels for each mm
	pale   float64 // the share of paper in the colours of this layer
}

// newCanvas fits a box of the view into the picture.
func newCanvas(view geom.Box) *canvas {
	const filled = 0.9
	c := &canvas{
		image: image.NewRGBA(image.Rect(0, 0, canvasWidth, canvasHeight)), depth: make([]float32, canvasWidth*canvasHeight),
		middle: geom.Vec{(view[0] + view[3]) / 2, (view[1] + view[4]) / 2, (view[2] + view[5]) / 2},
		scale:  filled * min(canvasWidth/max(view[3]-view[0], leastView), canvasHeight/(view[4]-view[1])),
	}
	draw.Draw(c.image, c.image.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	return c
}

// pixel is where a point of the view is drawn, with its nearness.
func (c *canvas) pixel(v geom.Vec) geom.Vec {
	return geom.Vec{canvasWidth/2 + (v[0]-c.middle[0])*c.scale, canvasHeight/2 - (v[1]-c.middle[1])*c.scale, v[2] - c.middle[2]}
}

// layer draws over all that is there. Dots are never hidden.
func (c *canvas) layer(figures []figure, pale float64) {
	c.pale = pale
	for i := range c.depth {
		c.depth[i] = -math.MaxFloat32
	}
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
	corner, normal := s.Box.Low(), geom.Vec{s.Pose[axis], s.Pose[4+axis], s.Pose[8+axis]}
	if normal[2] > 0 {
		corner[axis] = s.Box[axis+3]
	} else {
		normal = geom.Vec{-normal[0], -normal[1], -normal[2]}
	}
	origin := c.pixel(s.Pose.Apply(corner))
	side := func(along int) geom.Vec {
		end := corner
		end[along] = s.Box[along+3]
		return c.pixel(s.Pose.Apply(end)).Minus(origin)
	}
	c.fill(origin, side((axis+1)%3), side((axis+2)%3), lit(s.colour, normal, 0.25))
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
		c.scan(origin, c.pixel(q).Minus(origin), c.pixel(r).Minus(origin), 1, func(float64, float64) color.RGBA { return colour })
	}
}

// fill draws the parallelogram origin + u·a + v·b, with a darker edge.
func (c *canvas) fill(origin, a, b geom.Vec, colour color.RGBA) {
	area := math.Abs(a[0]*b[1] - a[1]*b[0])
	edge, colour := blend(blend(colour, ink, 0.3), paper, c.pale), blend(colour, paper, c.pale)
	edgeU, edgeV := edgeWidth*math.Hypot(b[0], b[1])/area, edgeWidth*math.Hypot(a[0], a[1])/area
	c.scan(origin, a, b, 2, func(u, v float64) color.RGBA {
		if u < edgeU || 1-u < edgeU || v < edgeV || 1-v < edgeV {
			return edge
		}
		return colour
	})
}

// scan paints the points origin + u·a + v·b whose u and v are from 0 to 1, and together at
// most sum: 1 for a triangle, and 2 for a parallelogram.
func (c *canvas) scan(origin, a, b geom.Vec, sum float64, paint func(u, v float64) color.RGBA) {
	area := a[0]*b[1] - a[1]*b[0]
	if math.Abs(area) < 1e-6 {
		return
	}
	span := func(axis int, size float64) (from, to int) {
		low, high := origin[axis]+min(a[axis], 0)+min(b[axis], 0), origin[axis]+max(a[axis], 0)+max(b[axis], 0)
		return int(max(low, 0)), int(min(high+1, size))
	}
	left, right := span(0, canvasWidth)
	top, bottom := span(1, canvasHeight)
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			dx, dy := float64(x)-origin[0], float64(y)-origin[1]
			u, v := (dx*b[1]-dy*b[0])/area, (dy*a[0]-dx*a[1])/area
			near := float32(origin[2] + u*a[2] + v*b[2])
			if u < 0 || u > 1 || v < 0 || v > 1 || u+v > sum || near < c.depth[y*canvasWidth+x] {
				continue
			}
			c.depth[y*canvasWidth+x] = near
			c.image.SetRGBA(x, y, paint(u, v))
		}
	}
}

// dot grows as the picture zooms in, up to three times.
func (c *canvas) dot(at geom.Vec, colour color.RGBA) {
	radius := int(min(max(16*c.scale, dotRadius), 3*dotRadius))
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			if dx*dx+dy*dy < radius*radius {
				c.image.SetRGBA(int(at[0])+dx, int(at[1])+dy, colour)
			}
		}
	}
}

func (c *canvas) finish() image.Image {
	half := image.NewRGBA(image.Rect(0, 0, canvasWidth/2, canvasHeight/2))
	for y := range half.Rect.Dy() {
		upper, lower, row := c.image.Pix[2*y*c.image.Stride:], c.image.Pix[(2*y+1)*c.image.Stride:], half.Pix[y*half.Stride:]
		for i := range half.Stride {
			left := 2*i - i%4
			row[i] = uint8((int(upper[left]) + int(upper[left+4]) + int(lower[left]) + int(lower[left+4])) / 4)
		}
	}
	return half
}

// blend takes a share of the other colour.
func blend(colour, other color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a)*(1-share) + float64(b)*share) }
	return color.RGBA{mix(colour.R, other.R), mix(colour.G, other.G), mix(colour.B, other.B), 255}
}
