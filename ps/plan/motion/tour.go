package motion

import (
	"math/rand/v2"
	"slices"
)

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
