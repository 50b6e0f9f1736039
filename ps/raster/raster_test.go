package raster_test

import (
	"image"
	"image/color"
	"testing"

	"txagent/ps/geom"
	"txagent/ps/raster"
)

var (
	white = color.RGBA{255, 255, 255, 255}
	red   = color.RGBA{R: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
)

func TestTheNearerHidesTheFartherWithinALayer(t *testing.T) {
	s := raster.NewScene(20, 20, white)
	across, down := geom.Vec{0: 20}, geom.Vec{1: 20}
	s.Triangle(geom.Vec{2: 5}, across, down, red)
	s.Parallelogram(geom.Vec{}, across, down, blue, blue, 1)
	if s.RGBAAt(4, 4) != red || s.RGBAAt(15, 15) != blue {
		t.Errorf("got %v and %v", s.RGBAAt(4, 4), s.RGBAAt(15, 15))
	}
	s.NewLayer()
	s.Triangle(geom.Vec{2: -5}, across, down, white)
	if got := s.Halved().At(2, 2); got != white {
		t.Errorf("a new layer gave %v", got)
	}
}

func TestAStrokeStaysWithinItsRadiusAndTheClip(t *testing.T) {
	c := raster.New(20, 20, white)
	c.Clip(image.Rect(0, 0, 10, 20)).Stroke(image.Pt(-50, 10), image.Pt(50, 10), 2, red)
	if c.RGBAAt(5, 11) != red || c.RGBAAt(5, 14) != white || c.RGBAAt(12, 10) != white {
		t.Errorf("got %v, %v and %v", c.RGBAAt(5, 11), c.RGBAAt(5, 14), c.RGBAAt(12, 10))
	}
}
