package station

import (
	"slices"
)

// A robot's route is a ring through its home. Going round it the other way, or entering it at
// another weld, costs little travel, and brings the robot to a shared place at another time.

// turn is a way to go round a ring: from the weld at start, forwards or backwards.
type turn struct {
	start     int
	backwards bool
}

// ring is a robot's planned route, as far as it matters for guessing what a turn would give.
type ring struct {
	route []int
	// legs has the moves before each weld, and last those to home. stays has the time at each weld.
	legs     [][]int
	seconds  []float64
	stays    []float64
	estimate *estimate
	turnable bool
}

func (m *member) ringOf(d draft, e *estimate) *ring {
	r := &ring{route: m.route(d), legs: [][]int{nil}, seconds: make([]float64, len(d)), estimate: e}
	r.turnable = len(r.route) > 1 && len(m.kept) == 0 && m.lastFirst(d) == None
	line := m.Cell.Timeline(d.points())
	for i := 1; i < len(d); i++ {
		r.seconds[i] = line.Arrive[i] - line.Leave[i-1]
		r.legs[len(r.legs)-1] = append(r.legs[len(r.legs)-1], i)
		if d[i].Weld {
			r.stays = append(r.stays, line.Leave[i]-line.Arrive[i])
			r.legs = append(r.legs, nil)
		}
	}
	return r
}

func (r *ring) turned(t turn) []int {
	route := slices.Concat(r.route[t.start:], r.route[:t.start])
	if t.backwards {
		slices.Reverse(route)
	}
	return route
}

// guess gives the times of the ring's moves in a turn, and for each planned move where it then
// comes. A leg that is not planned yet is taken to sweep the same room as those that it replaces.
func (r *ring) guess(t turn) (seconds []float64, places [][]int) {
	count, home := len(r.route), len(r.estimate.moves)-1
	var moves []int
	var travel, stays []float64 // of each move, and after it
	add := func(leg []int, total, stay float64) {
		planned := 0.0
		for _, move := range leg {
			planned += r.seconds[move]
		}
		for _, move := range leg {
			moves = append(moves, move)
			travel = append(travel, r.seconds[move]*total/max(planned, tick))
			stays = append(stays, 0)
		}
		if len(leg) > 0 {
			stays[len(stays)-1] = stay
		}
	}
	from := home
	for i := range count {
		at := (t.start + i) % count
		leg := r.legs[at]
		if at == 0 && i > 0 {
			leg = slices.Concat(r.legs[count], leg)
		}
		add(leg, r.estimate.moves[from][r.route[at]], r.stays[at])
		from = r.route[at]
	}
	if t.start == 0 {
		add(r.legs[count], r.estimate.moves[from][home], 0)
	} else {
		add(r.legs[t.start], r.estimate.moves[from][home], 0)
	}
	if t.backwards && len(moves) > 0 {
		slices.Reverse(moves)
		slices.Reverse(travel)
		slices.Reverse(stays)
		stays = append(stays[1:], 0)
	}
	seconds, places = []float64{0}, make([][]int, len(r.seconds))
	for i, move := range moves {
		seconds = append(seconds, ticks(travel[i]+stays[i]))
		places[move] = append(places[move], i+1)
	}
	return seconds, places
}

// guessCycle is about what the cycle would be if each robot took its turn.
func guessCycle(rings []*ring, turns []turn, clashes []clash) float64 {
	const tries = 30
	t, places := make(times, len(rings)), make([][][]int, len(rings))
	for i, r := range rings {
		t[i], places[i] = r.guess(turns[i])
	}
	var turned []clash
	for _, c := range clashes {
		var cells []cell
		for _, moves := range c.cells {
			for _, a := range places[c.robots[0]][moves[0]] {
				for _, b := range places[c.robots[1]][moves[1]] {
					cells = append(cells, cell{a, b})
				}
			}
		}
		turned = append(turned, group(c.robots, cells, func(_, _ cell) bool { return true })...)
	}
	_, cycle := t.order(turned, nil, tries)
	return cycle
}

// rearrange turns the robots' rings for as long as that spares waiting.
func (p *planner) rearrange() error {
	const rounds = 4
	var refused [][]turn
	for round := 0; round < rounds && p.best != nil && p.best.schedule.Cycle > 1.005*p.best.schedule.Unhindered; round++ {
		base := p.best
		estimates := p.estimates(base.drafts)
		if p.ctx.Err() != nil {
			break
		}
		rings := make([]*ring, len(p.crew))
		for i, m := range p.crew {
			rings[i] = m.ringOf(base.drafts[i], estimates[i])
		}
		turns := p.bestTurns(rings, base.clashes, refused)
		drafts := slices.Clone(base.drafts)
		for i, m := range p.crew {
			if turns[i] != (turn{}) {
				drafts[i] = m.rebuilt(drafts[i], rings[i].turned(turns[i]))
			}
		}
		if slices.EqualFunc(drafts, base.drafts, draft.same) {
			break
		}
		drafts, err := p.planAll(drafts, base.drafts)
		if err == nil {
			err = p.offer(drafts)
		}
		if err != nil {
			return err
		}
		refused = append(refused, turns)
		if p.best != base {
			refused = nil
		}
	}
	return nil //nolint:nilerr // a stop keeps the best so far
}

// bestTurns gives each robot in turn what suits the others best, twice over.
func (p *planner) bestTurns(rings []*ring, clashes []clash, refused [][]turn) []turn {
	const passes, mostStarts = 2, 12
	best := make([]turn, len(rings))
	least := guessCycle(rings, best, clashes)
	for step := range passes * len(rings) {
		robot := step % len(rings)
		count := len(rings[robot].route)
		starts := min(count, mostStarts)
		if !rings[robot].turnable || !slices.ContainsFunc(clashes, func(c clash) bool { return slices.Contains(c.robots[:], robot) }) {
			continue
		}
		tried, cycles := make([][]turn, 2*starts), make([]float64, 2*starts)
		each(p.ctx, len(tried), func(i int) {
			tried[i] = slices.Clone(best)
			tried[i][robot] = turn{i / 2 * count / starts, i%2 == 1}
			cycles[i] = guessCycle(rings, tried[i], clashes)
		})
		for i, turns := range tried {
			if turns != nil && cycles[i] < least && !slices.ContainsFunc(refused, func(other []turn) bool { return slices.Equal(other, turns) }) {
				best, least = turns, cycles[i]
			}
		}
	}
	return best
}
