package shapes

import (
	"txagent/ps/geom"
	"txagent/ps/mesh"
)

// The floor's parts and guns are boxes. These add what a box cannot show.

// floorElectrode goes from the body of a floor gun to just short of its TCP.
func floorElectrode() (d Drawing) {
	d.electrode(geom.Vec{-450, 0, 544}, geom.Vec{2: -1}, 144)
	return d
}

// flanges is the foot of a sill or a cross member, by which it is welded to the floor panel.
func flanges(x1, y1, x2, y2 float64) Drawing {
	return mesh.Box(geom.Box{x1, y1, 200, x2, y2, 201})
}

// seatedFlanges is the foot of a left sill, with a slanted seat for one weld.
func seatedFlanges() Drawing {
	seat := mesh.Placed(mesh.Box(geom.Box{-5, -5, 0, 5, 5, 1}), geom.At(geom.Vec{530, -725, 200}, geom.Vec{180, -25, 90}))
	return append(flanges(0, -745, 3000, -600), seat...)
}
