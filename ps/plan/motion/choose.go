package motion

import (
	"math"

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

// choose picks the options that are fastest together, by dynamic programming along the path.
func (p *planner) choose() {
	cameFrom := make([][]int, len(p.anchors))
	var totals []float64
	for i, a := range p.anchors {
		next := make([]float64, len(a.options))
		cameFrom[i] = make([]int, len(a.options))
		for j, to := range a.options {
			if i > 0 {
				cameFrom[i][j], next[j] = p.bestBefore(p.anchors[i-1].options, totals, to)
			}
			next[j] += math.Round(to.penalty*1024) / 1024
		}
		totals = next
	}
	best := 0
	for j, total := range totals {
		if total < totals[best] {
			best = j
		}
	}
	for i := len(p.anchors) - 1; i >= 0; i-- {
		p.anchors[i].chosen = p.anchors[i].options[best]
		best = cameFrom[i][best]
	}
}

func (p *planner) bestBefore(options []*option, totals []float64, to *option) (best int, least float64) {
	least = math.Inf(1)
	for k, from := range options {
		if totals[k] >= least && !to.anchor.clearToday && !to.anchor.straightToday {
			continue
		}
		if total := totals[k] + p.estimate(from, to); total < least {
			best, least = k, total
		}
	}
	return best, least
}
