package fake

import (
	"bytes"
	"image/color"
	"image/png"

	"txagent/ps"
	"txagent/ps/geom"
)

// camera turns the world into the view, where X is right, Y is up and Z is towards the
// eye. It looks down steeply enough to see over a fence.
var camera = geom.At(geom.Vec{}, geom.Vec{48, 0, 28}).Inverse()

// figure is a piece or, with no box, a dot, as the camera sees it.
type figure struct {
	piece
	colour color.RGBA
}

// capture draws the objects over a pale rest of the cell, so that nothing hides them.
func (s *study) capture(wanted ps.Objects) (picture ps.Picture, _ *ps.Fault) {
	targets, fault := s.findAll(wanted.IDs)
	if fault != nil {
		return picture, fault
	}
	var subject, rest []figure
	s.pass++
	for _, target := range targets {
		s.follow(target, func(n *node) { subject = n.appendFigures(subject, true) })
	}
	for _, n := range s.nodes {
		if !n.gone && s.firstMeeting(n) {
			rest = n.appendFigures(rest, false)
		}
	}
	if subject == nil {
		subject, rest = rest, nil
	}
	canvas := newCanvas(viewOf(subject))
	canvas.layer(rest, 0.7)
	canvas.layer(subject, 0)
	var file bytes.Buffer
	err := png.Encode(&file, canvas.Halved())
	return ps.Picture{PNG: file.Bytes()}, failed(err)
}

func viewOf(figures []figure) (view geom.Box) {
	for i, s := range figures {
		if i == 0 {
			view = s.bounds()
		}
		view = view.Union(s.bounds())
	}
	return view
}

// appendFigures shows a frame or a path point only if it was asked for. A mesh whose file
// has gone is left out.
func (n *node) appendFigures(figures []figure, asked bool) []figure {
	pieces, _ := n.appendPieces(nil, nil)
	colour := n.colour(pieces != nil)
	if pieces == nil && (n.Type == ps.WeldPoint || asked && n.placed() && n.Type != ps.Group && len(n.children) == 0) {
		pieces = []piece{{Solid: geom.Solid{Pose: n.pose}}}
	}
	for _, p := range pieces {
		p.Pose = camera.Mul(p.Pose)
		figures = append(figures, figure{p, colour})
	}
	return figures
}

func (n *node) colour(solid bool) color.RGBA {
	switch {
	case n.Type == ps.Robot:
		return color.RGBA{245, 150, 45, 255}
	case isTool(n.Type):
		return color.RGBA{70, 165, 135, 255}
	case n.Type == ps.Part:
		return color.RGBA{150, 190, 230, 255}
	case n.Type == ps.WeldPoint || n.Type == ps.WeldLocation:
		return color.RGBA{215, 30, 40, 255}
	case !solid:
		return color.RGBA{40, 80, 200, 255}
	default:
		return color.RGBA{185, 188, 194, 255}
	}
}
