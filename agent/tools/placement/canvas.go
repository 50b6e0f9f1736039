package placement

import (
	"image"
	"image/color"
	"image/draw"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"txagent/ps/raster"
)

// letter is the width of each character, in pixels.
const letter = 8

// canvas adds text to the flat shapes.
type canvas struct{ raster.Canvas }

// write starts a text at a point, which is at the height of its middle.
func (c canvas) write(at image.Point, text string, colour color.Color) {
	pen := font.Drawer{Dst: c.RGBA, Src: image.NewUniform(colour), Face: inconsolata.Bold8x16, Dot: fixed.P(at.X, at.Y+5)}
	for _, r := range text {
		before, _, isHan := strings.Cut(hanLetters, string(r))
		if !isHan {
			pen.DrawString(string(r))
			continue
		}
		square := image.Rect(0, 0, hanSize, hanSize).Add(image.Pt(pen.Dot.X.Round(), at.Y-hanSize/2-1))
		draw.DrawMask(c.RGBA, square, pen.Src, image.Point{}, hanMask(), image.Pt(hanSize*len([]rune(before)), 0), draw.Over)
		pen.Dot.X += fixed.I(hanSize)
	}
}

// label centres a text on a point.
func (c canvas) label(at image.Point, text string, colour color.Color) {
	c.write(at.Sub(image.Pt(letter*len([]rune(text))/2, 0)), text, colour)
}
