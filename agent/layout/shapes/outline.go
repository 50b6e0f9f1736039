package shapes

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"txagent/ps/geom"
	"txagent/store/msg"
)

const (
	// maxOutlines is as many as the page draws. The largest objects get them.
	maxOutlines = 2500
	// outlineCells is how many cells of a mask span an object's longest side.
	outlineCells = 500
)

// Outline is the edge of an object's shadow in each flat view: closed loops of x, y, x, y…
// along the view's axes. A loop within another is a hole. It is empty for an object that only
// holds others.
type Outline struct {
	Top   [][]float64 `json:"top"`
	Front [][]float64 `json:"front"`
	Side  [][]float64 `json:"side"`
}

// Outlines is what the flat views take from the shapes.
type Outlines struct {
	Outlines map[string]Outline `json:"outlines" jsonschema:"by object; none for one that its box describes"`
	Notes    []*msg.Message     `json:"notes"`
}

// Outlines traces the objects.
func (s *Shapes) Outlines(ctx context.Context) (Outlines, error) {
	bodies := s.Bodies
	outlines := map[string]Outline{}
	objects := map[string][]Body{}
	sizes := map[string]float64{}
	for _, b := range bodies {
		objects[b.ID] = append(objects[b.ID], b)
		sizes[b.ID] = max(sizes[b.ID], b.Box.Low().Distance(b.Box.High()))
	}
	for _, b := range bodies {
		for _, holder := range b.groups {
			if objects[holder] == nil {
				outlines[holder] = Outline{}
			}
		}
	}
	maps.DeleteFunc(objects, func(_ string, own []Body) bool { return len(own) == 1 && own[0].squareBox() })
	ids := slices.SortedFunc(maps.Keys(objects), func(a, b string) int { return cmp.Or(cmp.Compare(sizes[b], sizes[a]), cmp.Compare(a, b)) })
	for _, id := range ids[:min(len(ids), maxOutlines)] {
		if err := ctx.Err(); err != nil {
			return Outlines{}, err
		}
		outlines[id] = outlineOf(objects[id])
	}
	return Outlines{outlines, s.Notes}, nil
}

// squareBox reports whether the body is a box that is square to the world.
func (b *Body) squareBox() bool {
	for i, value := range b.Pose {
		if i%4 < 3 && value != math.Round(value) {
			return false
		}
	}
	inside := func(length uint16) bool { return length != 0 && length != math.MaxUint16 }
	return len(b.packed.vertices) == 8 && !slices.ContainsFunc(b.packed.vertices, func(v vertex) bool { return slices.ContainsFunc(v[:], inside) })
}

func outlineOf(bodies []Body) Outline {
	var places []geom.Vec
	var corners []uint32
	for _, b := range bodies {
		pose := geom.Identity
		copy(pose[:], b.Pose[:])
		for _, corner := range b.packed.corners {
			corners = append(corners, corner+uint32(len(places)))
		}
		places = append(places, b.packed.places(b.Box, pose)...)
	}
	if places == nil {
		return Outline{}
	}
	return Outline{Top: shadow(places, corners, 0, 1), Front: shadow(places, corners, 0, 2), Side: shadow(places, corners, 1, 2)}
}

// shadow draws triangles into a mask along two of the world's axes, and traces that.
func shadow(places []geom.Vec, corners []uint32, across, up int) (loops [][]float64) {
	low := point{math.Inf(1), math.Inf(1)}
	high := point{math.Inf(-1), math.Inf(-1)}
	for _, at := range places {
		low = point{min(low.x, at[across]), min(low.y, at[up])}
		high = point{max(high.x, at[across]), max(high.y, at[up])}
	}
	const finest = 1 // mm
	cell := max(finest, max(high.x-low.x, high.y-low.y)/outlineCells)
	m := newMask(int((high.x-low.x)/cell)+1, int((high.y-low.y)/cell)+1)
	inCells := func(corner uint32) point {
		return point{(places[corner][across] - low.x) / cell, (places[corner][up] - low.y) / cell}
	}
	for t := range slices.Chunk(corners, 3) {
		m.fill(inCells(t[0]), inCells(t[1]), inCells(t[2]))
	}
	tenth := func(length float64) float64 { return math.Round(length*10)/10 + 0 }
	for _, traced := range m.loops() {
		var loop []float64
		for _, p := range traced {
			loop = append(loop, tenth(min(high.x, low.x+p.x*cell)), tenth(min(high.y, low.y+p.y*cell)))
		}
		loops = append(loops, loop)
	}
	return loops
}
