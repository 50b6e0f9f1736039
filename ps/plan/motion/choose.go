package motion

import (
	"math"
	"slices"

	"txagent/ps/workcell"
)

// keepBonus outweighs any gain of time, so that a leg that is clear today is left alone.
const keepBonus = 1e4

// cost is the time of a joint move, and a little for every joint that moves at all, which
// makes the plainer of two equally fast moves win. It is rounded, so that the last bits
// of a sine never decide a tie.
func (p *planner) cost(from, to []float64) float64 {
	const plainness = 0.03
	var slowest, sum float64
	for i, speed := range p.Cell.Speeds() {
		own := math.Abs(to[i]-from[i]) / speed
		sum += own
		if own > slowest {
			slowest = own
		}
	}
	return math.RoundToEven((workcell.MoveTime(slowest)+plainness*sum)*(1<<16)) / (1 << 16)
}

// estimate is what the leg between two options costs if nothing is in its way.
func (p *planner) estimate(from, to *option) float64 {
	if keeps(from, to) {
		return -keepBonus
	}
	cost := p.cost(from.resting(p), to.resting(p))
	if to.anchor.straightToday && p.movesAsToday(from, to) {
		cost -= keepBonus
	}
	if from.branch.Flip != to.branch.Flip {
		cost += wristPenalty
	}
	if from.branch.Back != to.branch.Back || from.branch.Down != to.branch.Down {
		cost += branchPenalty
	}
	return cost
}

// movesAsToday reports whether two options differ from today's postures only by the same whole turns.
func (p *planner) movesAsToday(from, to *option) bool {
	if from.spin != 0 || to.spin != 0 {
		return false
	}
	for i := range p.Cell.Home {
		shift := to.Posture[i] - to.anchor.Posture[i]
		differs := math.Abs(math.Remainder(shift, 360)) > 0.01 || math.Abs(from.Posture[i]-from.anchor.Posture[i]-shift) > 0.01
		if differs && (p.Cell.Jaw == nil || i != p.Cell.Jaw.Joint) {
			return false
		}
	}
	return true
}

// resting is the option's posture with the jaw shut, since its opening is not settled yet.
func (o *option) resting(p *planner) []float64 {
	if o.shut == nil {
		o.shut = p.Cell.Opened(o.Posture, 0)
	}
	return o.shut
}

// choose picks the options that are fastest together.
func (p *planner) choose() {
	counts := make([]int, len(p.anchors))
	for i, a := range p.anchors {
		counts[i] = len(a.options)
	}
	own := func(i, j int) float64 { return math.Round(p.anchors[i].options[j].penalty*1024) / 1024 }
	step := func(i, from, to int) float64 {
		return p.estimate(p.anchors[i-1].options[from], p.anchors[i].options[to])
	}
	for i, j := range cheapestChain(counts, own, step) {
		p.anchors[i].chosen = p.anchors[i].options[j]
	}
}

// cheapestChain picks one of so many choices at each place, by dynamic programming. Each
// choice has its own cost, and one for the step from the choice at the place before.
func cheapestChain(counts []int, own func(place, choice int) float64, step func(place, from, to int) float64) []int {
	cameFrom := make([][]int, len(counts))
	totals := []float64{0}
	for place, count := range counts {
		next := make([]float64, count)
		cameFrom[place] = make([]int, count)
		for to := range next {
			least := math.Inf(1)
			for from, total := range totals {
				if place > 0 {
					total += step(place, from, to)
				}
				if total < least {
					least = total
					cameFrom[place][to] = from
				}
			}
			next[to] = least + own(place, to)
		}
		totals = next
	}
	chain := make([]int, len(counts))
	choice := slices.Index(totals, slices.Min(totals))
	for place := range slices.Backward(chain) {
		chain[place] = choice
		choice = cameFrom[place][choice]
	}
	return chain
}
