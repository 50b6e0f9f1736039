package shapes

import "txagent/ps/geom"

// The guns are drawn on the flange, closed. The C-gun's electrode slides along the flange's
// Z, and the X-gun's arm swings about an axis along its Y.
var (
	CGunTip   = geom.Vec{200, 0, 760}
	XGunTip   = geom.Vec{0, 0, 1050}
	XGunPivot = geom.Vec{0, 0, 400}
)

// sheets is the room that the fixed tip leaves for the sheets, and for sliding in beside them.
const sheets = 4

// bar is a round arm along a line of points in the XZ plane, which tapers evenly.
func (d *Drawing) bar(first, last float64, points ...geom.Vec) {
	var rings [][]geom.Vec
	for i, point := range points {
		along := points[min(i+1, len(points)-1)].Minus(point).Unit().Plus(point.Minus(points[max(i-1, 0)]).Unit())
		radius := first + (last-first)*float64(i)/float64(len(points)-1)
		rings = append(rings, oval(geom.Aimed(point, along, geom.Vec{1: 1}), 0.8*radius, radius))
	}
	d.loft(rings...)
}

// electrode is a cap on its shank, from the tip backwards.
func (d *Drawing) electrode(tip, back geom.Vec, length float64) {
	at := func(distance float64) geom.Vec { return tip.Plus(back.Times(distance)) }
	d.cone(tip, at(5), 3, 8)
	d.cylinder(at(5), at(0.75*length), 8)
	d.cone(at(0.75*length), at(length), 8, 13)
}

// transformer is the part of a gun that sits on the flange.
func (d *Drawing) transformer(box geom.Box) {
	d.cylinder(geom.Vec{}, geom.Vec{2: box[2]}, 85)
	d.box(box)
	for _, y := range []float64{box[1] - 12, box[4]} {
		d.box(geom.Box{box[0] + 25, y, box[2] + 30, box[3] - 25, y + 12, box[5] + 70})
	}
}

func cGun() (d Drawing) {
	x, z := CGunTip[0], CGunTip[2]
	d.transformer(geom.Box{-150, -80, 30, 90, 80, 310})
	d.box(geom.Box{-130, -55, 310, x + 60, 55, 410})
	d.cylinder(geom.Vec{x, 0, 200}, geom.Vec{x, 0, 470}, 48)
	d.box(geom.Box{x - 58, -58, 50, x + 58, 58, 200})
	d.bar(42, 22,
		geom.Vec{-80, 0, 410}, geom.Vec{-80, 0, z - 20}, geom.Vec{-68, 0, z + 45}, geom.Vec{-35, 0, z + 98},
		geom.Vec{25, 0, z + 125}, geom.Vec{x - 70, 0, z + 128}, geom.Vec{x + 18, 0, z + 122},
	)
	d.electrode(geom.Vec{x, 0, z + sheets}, geom.Vec{2: 1}, 105)
	return d
}

func cGunJaw() (d Drawing) {
	x, z := CGunTip[0], CGunTip[2]
	d.cylinder(geom.Vec{x, 0, 400}, geom.Vec{x, 0, z - 125}, 20)
	d.electrode(CGunTip, geom.Vec{2: -1}, 125)
	return d
}

// xArm is an arm of the X-gun on one side of the TCP, with its tip so far from it.
func (d *Drawing) xArm(side, gap float64) {
	z := XGunTip[2]
	d.bar(40, 20,
		geom.Vec{side * 30, 0, 400}, geom.Vec{side * 120, 0, 500}, geom.Vec{side * 150, 0, 620},
		geom.Vec{side * 145, 0, z - 150}, geom.Vec{side * 122, 0, z + 18},
	)
	d.electrode(geom.Vec{side * gap, 0, z}, geom.Vec{side}, 112-gap)
}

func xGun() (d Drawing) {
	d.transformer(geom.Box{-120, -80, 30, 120, 80, 320})
	d.cylinder(XGunPivot.Plus(geom.Vec{1: -95}), XGunPivot.Plus(geom.Vec{1: 95}), 55)
	d.cylinder(geom.Vec{-190, 0, 90}, geom.Vec{-190, 0, 400}, 52)
	d.xArm(1, sheets)
	return d
}

func xGunJaw() (d Drawing) {
	d.xArm(-1, 0)
	return d
}
