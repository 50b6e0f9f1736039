// Package raster draws flat shapes into a picture. Lengths are pixels.
package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"txagent/ps/geom"
)

// Canvas is a picture to draw on. What falls outside it is dropped.
type Canvas struct{ *image.RGBA }

// New makes a canvas of one colour.
func New(width, height int, paper color.Color) Canvas {
	c := Canvas{image.NewRGBA(image.Rect(0, 0, width, height))}
	c.Fill(c.Rect, paper)
	return c
}

// Clip is the part of the canvas within a rectangle. It shares its pixels.
func (c Canvas) Clip(r image.Rectangle) Canvas { return Canvas{c.SubImage(r).(*image.RGBA)} }

// Fill paints a rectangle.
func (c Canvas) Fill(r image.Rectangle, colour color.Color) {
	draw.Draw(c.RGBA, r, image.NewUniform(colour), image.Point{}, draw.Over)
}

// Outline paints the outermost pixels of a rectangle.
func (c Canvas) Outline(r image.Rectangle, colour color.Color) {
	c.Fill(image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1), colour)
	c.Fill(image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y), colour)
	c.Fill(image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y), colour)
	c.Fill(image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y), colour)
}

// Hatch draws diagonal lines, which run on from one rectangle into the next.
func (c Canvas) Hatch(r image.Rectangle, colour color.RGBA) {
	const pitch = 7
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X + pitch - 1 - (r.Min.X+y)%pitch; x < r.Max.X; x += pitch {
			c.SetRGBA(x, y, colour)
		}
	}
}

// Stroke paints all within a radius of a line, with smooth edges. With no length it is a disc.
func (c Canvas) Stroke(from, to image.Point, radius float64, colour color.Color) {
	mask := image.NewAlpha(image.Rectangle{from, to}.Canon().Inset(-int(radius) - 2).Intersect(c.Rect))
	line := vec(to.Sub(from))
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			pixel := vec(image.Pt(x, y).Sub(from))
			nearest := line.Times(unit(pixel.Dot(line) / max(line.Dot(line), 1)))
			mask.SetAlpha(x, y, color.Alpha{uint8(255 * unit(radius+0.5-pixel.Distance(nearest)))})
		}
	}
	draw.DrawMask(c.RGBA, mask.Rect, image.NewUniform(colour), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

func vec(p image.Point) geom.Vec { return geom.Vec{float64(p.X), float64(p.Y)} }

func unit(x float64) float64 { return min(max(x, 0), 1) }

// Halved is the picture at half its size, which smooths its edges.
func (c Canvas) Halved() image.Image {
	half := image.NewRGBA(image.Rect(0, 0, c.Rect.Dx()/2, c.Rect.Dy()/2))
	for y := range half.Rect.Dy() {
		upper, lower := c.Pix[2*y*c.Stride:], c.Pix[(2*y+1)*c.Stride:]
		row := half.Pix[y*half.Stride:]
		for i := range half.Stride {
			left := 2*i - i%4
			row[i] = uint8((int(upper[left]) + int(upper[left+4]) + int(lower[left]) + int(lower[left+4])) / 4)
		}
	}
	return half
}

// Scene is a canvas on which the nearer hides the farther. A point's third coordinate is its nearness.
type Scene struct {
	Canvas
	depth []float32
}

// NewScene makes a scene of one colour.
func NewScene(width, height int, paper color.Color) Scene {
	s := Scene{New(width, height, paper), make([]float32, width*height)}
	s.NewLayer()
	return s
}

// NewLayer lets what follows cover all that is there.
func (s Scene) NewLayer() {
	for i := range s.depth {
		s.depth[i] = -math.MaxFloat32
	}
}

// Triangle paints the triangle with the sides a and b from a corner.
func (s Scene) Triangle(corner, a, b geom.Vec, colour color.RGBA) {
	s.scan(corner, a, b, 1, func(float64, float64) color.RGBA { return colour })
}

// Parallelogram paints the one with the sides a and b from a corner, with an edge of some width.
func (s Scene) Parallelogram(corner, a, b geom.Vec, colour, edge color.RGBA, width float64) {
	area := math.Abs(a.Cross(b)[2])
	edgeU, edgeV := width*math.Hypot(b[0], b[1])/area, width*math.Hypot(a[0], a[1])/area
	s.scan(corner, a, b, 2, func(u, v float64) color.RGBA {
		if u < edgeU || 1-u < edgeU || v < edgeV || 1-v < edgeV {
			return edge
		}
		return colour
	})
}

// scan paints the points corner + u·a + v·b whose u and v are from 0 to 1, and together at most sum.
func (s Scene) scan(corner, a, b geom.Vec, sum float64, paint func(u, v float64) color.RGBA) {
	area := a.Cross(b)[2]
	if math.Abs(area) < 1e-6 {
		return
	}
	span := func(axis, size int) (from, to int) {
		low := corner[axis] + min(a[axis], 0) + min(b[axis], 0)
		high := corner[axis] + max(a[axis], 0) + max(b[axis], 0)
		return int(max(low, 0)), int(min(high+1, float64(size)))
	}
	width := s.Rect.Dx()
	left, right := span(0, width)
	top, bottom := span(1, s.Rect.Dy())
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			dx, dy := float64(x)-corner[0], float64(y)-corner[1]
			u, v := (dx*b[1]-dy*b[0])/area, (dy*a[0]-dx*a[1])/area
			near := float32(corner[2] + u*a[2] + v*b[2])
			if u < 0 || u > 1 || v < 0 || v > 1 || u+v > sum || near < s.depth[y*width+x] {
				continue
			}
			s.depth[y*width+x] = near
			s.SetRGBA(x, y, paint(u, v))
		}
	}
}
