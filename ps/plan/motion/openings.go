package motion

import (
	"math"

	"txagent/ps/workcell"
)

// openingSteps are the openings that a programmer would write, in mm.
var openingSteps = []float64{12, 20, 30, 50, 80, 120}

// narrowing chooses the openings of a planned path. A short move waits for the jaw, so no
// point's opening can be chosen without its neighbours'.
type narrowing struct {
	*router
	choices [][]*workcell.Point // for each point, from the narrowest to the one that is proved
	// moves has the moves into each point that have been checked, by the choices at their ends.
	moves []map[[2]int]bool
}

// narrowOpenings gives the loose points the openings that make the path fastest, and of those the smallest.
func (p *planner) narrowOpenings(path []Step) {
	if p.Cell.Jaw == nil {
		return
	}
	n := narrowing{router: &router{planner: p, checker: p.strict}}
	counts := make([]int, len(path))
	for i := range path {
		n.choices = append(n.choices, n.narrower(&path[i]))
		counts[i] = len(n.choices[i])
		n.moves = append(n.moves, map[[2]int]bool{{counts[max(i-1, 0)] - 1, counts[i] - 1}: true})
	}
	for p.ctx.Err() == nil {
		if chain := cheapestChain(counts, n.strokeCost, n.moveCost); n.passes(chain) {
			for i, choice := range chain {
				path[i].Posture = n.choices[i][choice].Posture
			}
			return
		}
	}
}

func (n *narrowing) narrower(s *Step) (choices []*workcell.Point) {
	for _, opening := range openingSteps {
		if !s.loose || opening > n.Cell.Opening(s.Posture)-1 {
			break
		}
		point := s.Point
		point.Posture = n.Cell.Opened(s.Posture, opening)
		// A weld's stroke has been proved, so once the tips are off the sheet every wider opening will do.
		if s.Weld && len(choices) > 0 || n.stands(&point) {
			choices = append(choices, &point)
		}
	}
	return append(choices, &s.Point)
}

func (n *narrowing) strokeCost(place, choice int) float64 {
	point := n.choices[place][choice]
	cost := float64(choice) / 1024
	if point.Weld {
		cost += 2 * n.cost(point.Posture, n.Cell.Opened(point.Posture, 0))
	}
	return cost
}

func (n *narrowing) moveCost(place, from, to int) float64 {
	if free, checked := n.moves[place][[2]int{from, to}]; checked && !free {
		return math.Inf(1)
	}
	return n.cost(n.choices[place-1][from].Posture, n.choices[place][to].Posture)
}

// passes checks the moves of a chain that are not known yet.
func (n *narrowing) passes(chain []int) bool {
	all := true
	for i := 1; i < len(chain); i++ {
		from, to := chain[i-1], chain[i]
		if n.moves[i][[2]int{from, to}] {
			continue
		}
		if n.free(n.choices[i-1][from], n.choices[i][to]) {
			n.moves[i][[2]int{from, to}] = true
			continue
		}
		all = false
		// What is narrower at both ends is not worth a try.
		for narrower := range (from + 1) * (to + 1) {
			ends := [2]int{narrower / (to + 1), narrower % (to + 1)}
			if !n.moves[i][ends] {
				n.moves[i][ends] = false
			}
		}
	}
	return all
}
