package fake

import (
	"math"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/mesh"
)

func (s *study) distance(pair ps.Objects) (clearance ps.Clearance, _ *ps.Fault) {
	var sides [2][]piece
	if len(pair.IDs) != len(sides) {
		return clearance, failed(textFakeNeedsTwo.With())
	}
	nodes, fault := s.findAll(pair.IDs)
	for i, n := range nodes {
		var err error
		if sides[i], err = n.pieces(); err != nil {
			return clearance, failed(err)
		}
	}
	if least := leastDistance(sides[0], sides[1]); !math.IsInf(least, 1) {
		clearance.Distance = &least
	}
	return clearance, fault
}

// leastDistance leaves the boxes, of which a line has thousands, to a tree of their own.
func leastDistance(a, b []piece) float64 {
	boxesA, meshesA := sortOut(a)
	boxesB, meshesB := sortOut(b)
	least := geom.Clearance(boxesA, boxesB)
	var query mesh.Query
	for _, sides := range [...][2][]piece{{meshesA, b}, {meshesB, a}} {
		for i := range sides[0] {
			one := &sides[0][i]
			around := one.Bounds()
			for j := range sides[1] {
				other := &sides[1][j]
				if around.Gap(other.Bounds()) >= least {
					continue
				}
				if gap, nearer := one.gapTo(other, least, &query); nearer {
					least = min(least, gap)
				}
			}
		}
	}
	return least
}

func sortOut(pieces []piece) (boxes []geom.Solid, meshes []piece) {
	for _, p := range pieces {
		if p.drawing == nil {
			boxes = append(boxes, p.Solid)
		} else {
			meshes = append(meshes, p)
		}
	}
	return boxes, meshes
}
