package motion

import (
	"math"
	"math/rand/v2"
	"slices"
)

// orderRounds is how often the true times of the legs are fed back into the order.
const orderRounds = 4

// connectInBestOrder orders the welds by estimates, plans the legs that this order uses,
// and orders them again with what those really took. It keeps the fastest order that it planned.
func (p *planner) connectInBestOrder() error {
	anchors := slices.Clone(p.anchors)
	known := map[[2]*anchor]float64{}
	p.likely = map[[2]*anchor]float64{}
	var best []*anchor
	var bestChoice []*option
	least := math.Inf(1)
	for range orderRounds {
		costs := p.orderCosts(anchors, known)
		order := bestOrder(costs, func(i int) bool { return anchors[i].pinned })
		for i, index := range order {
			p.anchors[i] = anchors[index]
		}
		if err := p.connect(); err != nil || len(p.unmade) > 0 {
			return err
		}
		total := 0.0
		choice := []*option{p.anchors[0].chosen}
		for i, a := range p.anchors[1:] {
			seconds := p.legs[[2]*option{choice[i], a.chosen}].seconds
			known[[2]*anchor{p.anchors[i], a}] = seconds
			known[[2]*anchor{a, p.anchors[i]}] = seconds
			total += seconds
			choice = append(choice, a.chosen)
		}
		if total < least {
			best, bestChoice, least = slices.Clone(p.anchors), choice, total
		}
	}
	p.anchors = best
	for i, a := range best {
		a.chosen = bestChoice[i]
	}
	return nil
}

// orderCosts is the table of what the leg between any two anchors took, or is likely to.
func (p *planner) orderCosts(anchors []*anchor, known map[[2]*anchor]float64) [][]float64 {
	costs := make([][]float64, len(anchors))
	for i, a := range anchors {
		costs[i] = make([]float64, len(anchors))
		for j, b := range anchors[:i] {
			cost, ok := known[[2]*anchor{a, b}]
			if !ok && p.ctx.Err() == nil {
				cost = p.likelyCost(a, b)
			}
			costs[i][j], costs[j][i] = cost, cost
		}
	}
	return costs
}

// likelyCost takes the two nearest options, and adds a detour if the tool cannot go straight between them.
func (p *planner) likelyCost(a, b *anchor) float64 {
	if cost, ok := p.likely[[2]*anchor{a, b}]; ok {
		return cost
	}
	const sample, detour = 16, 0.5
	var from, to *option
	least := math.Inf(1)
	for i := 0; i < len(a.options); i += len(a.options)/sample | 1 {
		for j := 0; j < len(b.options); j += len(b.options)/sample | 1 {
			x, y := a.options[i], b.options[j]
			if cost := p.estimate(x, y) + (x.penalty+y.penalty)/2; cost < least-1e-9 {
				from, to, least = x, y, cost
			}
		}
	}
	p.openWide(from)
	p.openWide(to)
	cost := p.estimate(from, to)
	if p.strict.SeemsBlocked(&from.Point, &to.Point) {
		cost += detour
	}
	p.likely[[2]*anchor{a, b}] = cost
	return cost
}

// bestOrder finds a cheap order of the nodes, given symmetric costs. Pinned nodes, among them
// the first and the last, keep their places, and no node passes one.
func bestOrder(costs [][]float64, pinned func(int) bool) []int {
	order := make([]int, len(costs))
	start := 0
	for i := range order {
		order[i] = i
		if i > 0 && pinned(i) {
			improveRun(costs, order[start:i+1])
			start = i
		}
	}
	return order
}

// improveRun reorders all but the ends of a run: it goes down to a local best, shakes that up, and goes down again.
func improveRun(costs [][]float64, run []int) {
	length := func(order []int) (sum float64) {
		for i := 1; i < len(order); i++ {
			sum += costs[order[i-1]][order[i]]
		}
		return sum
	}
	descend(costs, run)
	if len(run) < 6 {
		return
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range min(200, 200_000/(len(run)*len(run))) {
		cuts := random.Perm(len(run) - 1)[:3]
		slices.Sort(cuts)
		a, b, c := cuts[0]+1, cuts[1]+1, cuts[2]+1
		shaken := slices.Concat(run[:a], run[b:c], run[a:b], run[c:])
		descend(costs, shaken)
		if length(shaken) < length(run) {
			copy(run, shaken)
		}
	}
}

// descend reverses stretches, and moves short ones elsewhere, for as long as that gains.
func descend(costs [][]float64, run []int) {
	for gained := true; gained; {
		gained = false
		for i := 1; i < len(run)-1; i++ {
			for j := i; j < len(run)-1; j++ {
				if costs[run[i-1]][run[j]]+costs[run[i]][run[j+1]] < costs[run[i-1]][run[i]]+costs[run[j]][run[j+1]] {
					slices.Reverse(run[i : j+1])
					gained = true
				}
				gained = j < i+3 && relocate(costs, run, i, j) || gained
			}
		}
	}
}

// relocate moves run[i] to run[j] to the first place where they cost less, if there is one.
func relocate(costs [][]float64, run []int, i, j int) bool {
	saved := costs[run[i-1]][run[i]] + costs[run[j]][run[j+1]] - costs[run[i-1]][run[j+1]]
	for k := range len(run) - 1 {
		if k >= i-1 && k <= j || costs[run[k]][run[i]]+costs[run[j]][run[k+1]]-costs[run[k]][run[k+1]] >= saved {
			continue
		}
		if k < i {
			copy(run[k+1:], slices.Concat(run[i:j+1], run[k+1:i]))
		} else {
			copy(run[i:], slices.Concat(run[j+1:k+1], run[i:j+1]))
		}
		return true
	}
	return false
}
