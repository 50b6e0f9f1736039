package interlock

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"txagent/store/msg"
)

// TextLegend explains a chart's Picture, whose font has only Latin letters.
var TextLegend = msg.Define("sequence.legend",
	"Sequence chart, in seconds. Blue is moving, orange welding, grey waiting and green another step; a red line marks the critical path. From the top: {names}.",
	"时序图（单位：秒）。蓝色为移动，橙色为焊接，灰色为等待，绿色为其他工步，红线标出关键路径。自上而下依次为：{names}。")

// Picture draws the chart as a PNG.
func (c *Chart) Picture() ([]byte, error) {
	const width, left, right, lane, top, nameLength = 1100, 150, 30, 44, 10, 17
	colours := map[string]color.Color{
		moving: color.RGBA{66, 124, 196, 255}, welding: color.RGBA{235, 146, 38, 255},
		waiting: color.RGBA{190, 190, 190, 255}, other: color.RGBA{84, 160, 104, 255},
	}
	bottom := top + lane*len(c.Lanes)
	canvas := image.NewRGBA(image.Rect(0, 0, width, bottom+30))
	fill := func(area image.Rectangle, with color.Color) {
		draw.Draw(canvas, area, image.NewUniform(with), image.Point{}, draw.Src)
	}
	write := func(x, y int, text string) {
		(&font.Drawer{Dst: canvas, Src: image.Black, Face: inconsolata.Regular8x16, Dot: fixed.P(x, y)}).DrawString(text)
	}
	cycle := max(c.Cycle, 1)
	xOf := func(seconds float64) int { return left + int(math.Round(seconds/cycle*(width-left-right))) }
	fill(canvas.Bounds(), color.White)
	step := int(math.Pow(10, math.Floor(math.Log10(max(1, cycle/2.5)))))
	for second := 0; float64(second) <= cycle; second += step {
		x, label := xOf(float64(second)), strconv.Itoa(second)
		fill(image.Rect(x, top, x+1, bottom+4), color.Gray{215})
		write(x-4*len(label), bottom+20, label)
	}
	for i, name := range c.Lanes {
		if len(name) != len([]rune(name)) {
			name = strconv.Itoa(i + 1)
		}
		write(6, top+lane*i+24, msg.Clip(name, nameLength))
	}
	for _, bar := range c.Bars {
		y := top + lane*bar.lane
		fill(image.Rect(xOf(bar.Start), y+6, xOf(bar.End), y+32), colours[bar.Kind])
		if bar.Critical {
			fill(image.Rect(xOf(bar.Start), y+34, xOf(bar.End), y+38), color.RGBA{200, 30, 30, 255})
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, canvas)
	return file.Bytes(), err
}
