package motion

import "txagent/ps/workcell"

// blendSteps are the blends that a programmer would write, in mm.
var blendSteps = []float64{200, 150, 100, 70, 50, 30, 20, 10, 5, 2}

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
