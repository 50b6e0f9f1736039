package shapes

import (
	"txagent/ps/geom"
	"txagent/ps/kin"
)

// Base is the foot of a built-in robot, on its mounting face.
func Base() (d Drawing) {
	d.box(geom.Box{-400, -400, 0, 400, 400, 50})
	d.cone(geom.Vec{2: 50}, geom.Vec{2: 230}, 370, 320)
	return d
}

// Link is one of the six moving castings of a built-in robot, in its frame of Model.Frames.
// The upper arm stands beside the shoulder and the forearm, as on most heavy robots.
func Link(model *kin.Model, link int) (d Drawing) {
	frames := model.Frames()
	next := func(i int) geom.Vec { return frames[link].Inverse().Mul(frames[link+i]).XYZ() }
	aside := func(at geom.Vec, y float64) geom.Vec { return at.Plus(geom.Vec{1: y}) }
	var origin geom.Vec
	switch link {
	case 0:
		shoulder := next(1)
		d.cylinder(geom.Vec{2: 235}, geom.Vec{2: 340}, 310)
		d.loft(oval(geom.Shift(geom.Vec{0, -30, 340}), 270, 170), oval(geom.Shift(aside(shoulder, -40)), 190, 150))
		d.cylinder(aside(shoulder, -220), aside(shoulder, 135), 200)
		d.cylinder(aside(shoulder, -400), aside(shoulder, -220), 95)
	case 1:
		elbow := next(1)
		d.cylinder(aside(origin, 140), aside(origin, 300), 195)
		d.loft(
			oval(geom.Shift(aside(origin, 220)), 170, 75),
			oval(geom.Shift(aside(elbow.Times(0.55), 230)), 115, 75),
			oval(geom.Shift(aside(elbow, 215)), 120, 65),
		)
		d.cylinder(aside(elbow, 140), aside(elbow, 285), 150)
	case 2:
		axis := next(1)
		d.cylinder(aside(origin, -130), aside(origin, 135), 155)
		d.cylinder(axis.Plus(geom.Vec{2: -170}), axis.Plus(geom.Vec{2: 300}), 125)
		for _, motor := range []geom.Vec{{-60, 0}, {35, -55}, {35, 55}} {
			d.cylinder(axis.Plus(motor).Plus(geom.Vec{2: -330}), axis.Plus(motor).Plus(geom.Vec{2: -170}), 48)
		}
	case 3:
		wrist := next(1)
		d.cone(geom.Vec{2: 305}, wrist.Minus(geom.Vec{2: 130}), 110, 80)
		for _, side := range []float64{-1, 1} {
			d.loft(oval(geom.Shift(wrist.Plus(geom.Vec{0, side * 60, -200})), 55, 20), oval(geom.Shift(aside(wrist, side*88)), 70, 18))
			d.cylinder(aside(wrist, side*68), aside(wrist, side*108), 80)
		}
	case 4:
		d.cylinder(aside(origin, -65), aside(origin, 65), 85)
		d.cone(origin, next(1).Minus(geom.Vec{2: 42}), 62, 72)
	default:
		d.cylinder(geom.Vec{2: -40}, origin, 70)
	}
	return d
}
