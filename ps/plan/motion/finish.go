package motion

import (
	"slices"

	"txagent/ps/workcell"
)

// The values that a programmer would write, in mm.
var (
	openingSteps = []float64{12, 20, 30, 50, 80, 120}
	blendSteps   = []float64{200, 150, 100, 70, 50, 30, 20, 10, 5, 2}
)

// narrowOpenings gives each loose point the smallest opening that clears and loses no time.
// Welds go first, since the jaw makes their opening twice more.
func (p *planner) narrowOpenings(path []Step) {
	if p.Cell.Jaw == nil {
		return
	}
	for _, welds := range []bool{true, false} {
		for i := range path {
			if path[i].loose && path[i].Weld == welds {
				p.narrowOpening(path, i)
			}
		}
	}
}

func (p *planner) narrowOpening(path []Step, i int) {
	// A short move would wait for the jaw, so the vias beside a point are tried along with it.
	first, last := i, i
	for first > 0 && path[first-1].loose && !path[first-1].Weld {
		first--
	}
	for last+1 < len(path) && path[last+1].loose && !path[last+1].Weld {
		last++
	}
	for _, opening := range openingSteps {
		if opening > p.Cell.Opening(path[i].Posture)-1 {
			return
		}
		for _, run := range slices.Compact([][2]int{{first, last}, {first, i}, {i, last}, {i, i}}) {
			if p.narrowTo(path, run[0], run[1], opening) {
				return
			}
		}
	}
}

// narrowTo opens a run of points no wider than so much, if that is clear and no slower.
func (p *planner) narrowTo(path []Step, first, last int, opening float64) bool {
	offset := max(first-1, 0)
	points := pointsOf(path[offset:min(last+2, len(path))])
	seconds := p.Cell.Timeline(points).Total
	way := make([]*workcell.Point, len(points))
	for j := range points {
		way[j] = &points[j]
	}
	run := way[first-offset : last-offset+1]
	for _, point := range run {
		if p.Cell.Opening(point.Posture) > opening {
			point.Posture = p.Cell.Opened(point.Posture, opening)
		}
	}
	r := router{planner: p, checker: p.strict}
	blocked := func(point *workcell.Point) bool { return !r.stands(point) }
	if p.Cell.Timeline(points).Total > seconds+1e-6 || slices.ContainsFunc(run, blocked) || !r.free(way...) {
		return false
	}
	for j, point := range run {
		path[first+j].Posture = point.Posture
	}
	return true
}

// sizeBlends gives each new via the largest blend that stays within its room. A blend that
// is there today is made smaller only if it cuts into something.
func (p *planner) sizeBlends(path []Step) {
	for i := 1; i+1 < len(path); i++ {
		before, via, after := &path[i-1].Point, &path[i].Point, &path[i+1].Point
		switch {
		case path[i].loose && !via.Weld && !p.NoBlends:
			via.Blend = p.largestBlend(before, *via, after, blendSteps[0])
		case via.Blends():
			if _, blocked := p.lenient.BlendBlocked(before, via, after); blocked {
				via.Blend = p.largestBlend(before, *via, after, via.Blend)
			}
		}
	}
}

func (p *planner) largestBlend(before *workcell.Point, via workcell.Point, after *workcell.Point, most float64) float64 {
	room := p.strict.Room(via.Posture, most)
	for _, blend := range blendSteps {
		if blend > room {
			continue
		}
		via.Blend = blend
		if _, blocked := p.strict.BlendBlocked(before, &via, after); !blocked {
			return blend
		}
	}
	return 0
}
