package placement

import (
	"fmt"
	"math"

	"txagent/agent/tool"
	"txagent/ps/geom"
)

// Lengths in mm.
const (
	tallestRiser = 1500
	// finest is the search's last step, and what its places are rounded to.
	finest = 10
)

// area is the argument that bounds the search.
type area struct {
	XMin *tool.Length `json:"x_min,omitzero" label:"Least X|X 下限"`
	XMax *tool.Length `json:"x_max,omitzero" label:"Greatest X|X 上限"`
	YMin *tool.Length `json:"y_min,omitzero" label:"Least Y|Y 下限"`
	YMax *tool.Length `json:"y_max,omitzero" label:"Greatest Y|Y 上限"`
	ZMin *tool.Length `json:"z_min,omitzero" label:"Least Z|Z 下限"`
	ZMax *tool.Length `json:"z_max,omitzero" label:"Greatest Z|Z 上限"`
}

// within gives the part of the area that is worth searching: no more than the arm's span
// around the points. Equal bounds hold a coordinate fixed.
func (a area) within(j *judge) (geom.Box, error) {
	low, high := j.floor.heights()
	bounds := geom.Box{-geom.MaxCoordinate, -geom.MaxCoordinate, low, geom.MaxCoordinate, geom.MaxCoordinate, high}
	for axis, ends := range [3][2]*tool.Length{{a.XMin, a.XMax}, {a.YMin, a.YMax}, {a.ZMin, a.ZMax}} {
		from, to := ends[0], ends[1]
		if from != nil && to != nil && *from > *to {
			return bounds, TextPlacementEmptyArea.With("axis", "xyz"[axis:axis+1], "min", float64(*from), "max", float64(*to))
		}
		if from != nil {
			bounds[axis] = geom.Round(float64(*from))
			bounds[axis+3] = max(bounds[axis], bounds[axis+3])
		}
		if to != nil {
			bounds[axis+3] = geom.Round(float64(*to))
			bounds[axis] = min(bounds[axis], bounds[axis+3])
		}
	}
	radius := j.radius
	for axis, at := range clamp(j.middle(bounds), bounds) {
		if low, high := bounds[axis], bounds[axis+3]; high-low > 2*radius {
			bounds[axis], bounds[axis+3] = min(max(snap(at-radius, finest), low), high), max(min(snap(at+radius, finest), high), low)
		}
	}
	return bounds, nil
}

// middle is that of the largest crowd of points that an area has in range, so that one
// stray weld does not draw the search away from the others.
func (j *judge) middle(area geom.Box) geom.Vec {
	var near []geom.Vec
	for _, at := range j.anchors {
		if flat(clamp(at, area), at) <= j.radius {
			near = append(near, at)
		}
	}
	if near == nil {
		return j.anchors[0]
	}
	around := func(at geom.Vec, radius float64) (count int, box geom.Box) {
		box = boxAt(at)
		for _, other := range near {
			if flat(at, other) <= radius {
				count, box = count+1, box.Union(boxAt(other))
			}
		}
		return count, box
	}
	most, core := 0, near[0]
	for _, at := range near {
		if count, _ := around(at, j.radius); count > most {
			most, core = count, at
		}
	}
	_, crowd := around(core, 2*j.radius)
	return middleOf(crowd)
}

func boxAt(v geom.Vec) geom.Box { return geom.Box{v[0], v[1], v[2], v[0], v[1], v[2]} }

func middleOf(b geom.Box) geom.Vec {
	return geom.Vec{(b[0] + b[3]) / 2, (b[1] + b[4]) / 2, (b[2] + b[5]) / 2}
}

// width is the longer side of a box, seen from above.
func width(b geom.Box) float64 { return max(b[3]-b[0], b[4]-b[1]) }

func clamp(v geom.Vec, b geom.Box) geom.Vec {
	for axis := range v {
		v[axis] = min(max(v[axis], b[axis]), b[axis+3])
	}
	return v
}

// flat is the distance seen from above.
func flat(v, w geom.Vec) float64 { return math.Hypot(v[0]-w[0], v[1]-w[1]) }

func snap(x, step float64) float64 { return math.Round(x/step)*step + 0 }

func spellBounds(b geom.Box) string {
	return fmt.Sprintf("x %.10g…%.10g, y %.10g…%.10g, z %.10g…%.10g", b[0], b[3], b[1], b[4], b[2], b[5])
}

// grid is the cells of the map, which cover some bounds.
type grid struct {
	step  float64
	first geom.Vec // the middle of the first cell
	count [2]int
}

func gridOver(bounds geom.Box, step float64) grid {
	g := grid{step: step}
	for axis := range g.count {
		g.count[axis] = max(1, int(math.Ceil((bounds[axis+3]-bounds[axis])/step)))
		g.first[axis] = snap(middleOf(bounds)[axis]-step*float64(g.count[axis]-1)/2, finest)
	}
	g.first = clamp(g.first, bounds)
	return g
}

func (g grid) cells() int { return g.count[0] * g.count[1] }

func (g grid) middle(cell int) geom.Vec {
	return geom.Vec{g.first[0] + g.step*float64(cell%g.count[0]), g.first[1] + g.step*float64(cell/g.count[0])}
}

func (g grid) cellOf(at geom.Vec) int {
	nearest := func(axis int) int {
		return min(max(int(math.Round((at[axis]-g.first[axis])/g.step)), 0), g.count[axis]-1)
	}
	return nearest(1)*g.count[0] + nearest(0)
}
