package station

import (
	"math"
	"math/rand/v2"
	"slices"

	"txagent/ps/plan/routing"
	"txagent/ps/workcell"
)

// staggering anneals routes so that robots are not at neighbouring welds at the same time. The
// quickest routes alone often have two robots in one door at once, and then one waits.
type staggering struct {
	*planner
	estimates []*estimate
	random    *rand.Rand
	routes    routing.Routes
	// reached has, for each robot, when it gets to each weld of its route, and last to its home.
	reached [][]float64
	// standing has each robot at each weld, and crowded whether two of those are near: 1 if so, -1 if not, 0 until asked.
	standing [][]*workcell.Sweep
	crowded  map[[2]int][]int8
	meeting  workcell.Meeting
	// neighbours lists the pairs of robots that come near each other at all.
	neighbours [][2]int
}

// stagger improves routes that are quick when each robot is alone.
func (p *planner) stagger(routes routing.Routes, estimates []*estimate) routing.Routes {
	// About what a gun needs around a weld, to get in and out.
	const elbowRoom = 450
	const heat = 0.5 // seconds, at first
	s := &staggering{
		planner: p, estimates: estimates, random: rand.New(rand.NewPCG(1, 2)), routes: slices.Clone(routes),
		reached: make([][]float64, len(routes)), crowded: map[[2]int][]int8{}, meeting: workcell.Meeting{Margin: elbowRoom, Tolerance: Tolerance},
	}
	s.findNeighbours()
	welds := len(slices.Concat(routes...))
	best, now := slices.Clone(routes), s.cost()
	least := now
	tries := min(40*welds*welds, 250_000)
	for try := 0; try < tries && (try%1024 != 0 || p.ctx.Err() == nil); try++ {
		before := slices.Clone(s.routes)
		if !s.change() {
			continue
		}
		left := 1 - float64(try)/float64(tries)
		if cost := s.cost(); cost <= now+ticks(heat*left*left*s.random.ExpFloat64()) {
			now = cost
		} else {
			s.routes = before
		}
		if now < least {
			best, least = slices.Clone(s.routes), now
		}
	}
	return best
}

func (s *staggering) findNeighbours() {
	all := make([][]*workcell.Sweep, len(s.crew))
	for robot, m := range s.crew {
		mover := m.Cell.Mover(nil)
		s.standing = append(s.standing, make([]*workcell.Sweep, s.Welds))
		for weld, posture := range s.estimates[robot].postures {
			if posture != nil {
				s.standing[robot][weld] = mover.At(nil, &workcell.Point{Posture: posture}, nil)
				all[robot] = append(all[robot], s.standing[robot][weld])
			}
		}
		for other := range robot {
			if pair := [2]int{other, robot}; !workcell.Apart(all[other], all[robot], s.meeting.Margin) {
				s.neighbours = append(s.neighbours, pair)
				s.crowded[pair] = make([]int8, s.Welds*s.Welds)
			}
		}
	}
}

// cost is the busiest robot's time, a little of everybody's, and the time for which robots crowd each other.
func (s *staggering) cost() float64 {
	var busiest, total, crowding float64
	for robot, route := range s.routes {
		e := s.estimates[robot]
		reached, from, now := s.reached[robot][:0], s.Welds, 0.0
		for _, weld := range route {
			now += e.moves[from][weld]
			reached = append(reached, now)
			now += e.stays[weld]
			from = weld
		}
		now += e.moves[from][s.Welds]
		s.reached[robot] = append(reached, now)
		busiest = max(busiest, now)
		total += now
	}
	for _, pair := range s.neighbours {
		crowding += s.crowding(pair)
	}
	return ticks(busiest + total/float64(2*len(s.routes)) + crowding)
}

// crowding takes a robot to be about a weld from leaving the one before until it gets to the next.
func (s *staggering) crowding(pair [2]int) (seconds float64) {
	span := func(robot, i int) (from, to float64) {
		if i > 0 {
			from = s.reached[robot][i-1] + s.estimates[robot].stays[s.routes[robot][i-1]]
		}
		return from, s.reached[robot][i+1]
	}
	a, b := pair[0], pair[1]
	crowded, first := s.crowded[pair], 0
	for i, own := range s.routes[a] {
		from, to := span(a, i)
		for first < len(s.routes[b]) && s.reached[b][first+1] <= from {
			first++
		}
		for j := first; j < len(s.routes[b]); j++ {
			otherFrom, otherTo := span(b, j)
			if otherFrom >= to {
				break
			}
			other := s.routes[b][j]
			known := &crowded[own*s.Welds+other]
			if *known == 0 {
				*known = -1
				if _, near := s.meeting.Meets(s.standing[a][own], s.standing[b][other]); near {
					*known = 1
				}
			}
			if *known > 0 {
				seconds += min(to, otherTo) - max(from, otherFrom)
			}
		}
	}
	return seconds
}

// change reverses a run of welds, or moves it. It makes new slices, and reports whether it did anything.
func (s *staggering) change() bool {
	robot := s.random.IntN(len(s.routes))
	route := s.routes[robot]
	if len(route) == 0 {
		return false
	}
	start := s.random.IntN(len(route))
	end := start + 1 + s.random.IntN(len(route)-start)
	kind := s.random.IntN(8)
	if kind >= 4 {
		end = min(end, start+1+s.random.IntN(3))
	}
	run := slices.Clone(route[start:end])
	if slices.ContainsFunc(run, func(weld int) bool { return s.crew[robot].kept[weld] || slices.Contains(s.First, weld) }) {
		return false
	}
	if kind < 2 || s.random.IntN(2) == 0 {
		slices.Reverse(run)
	}
	taker, rest := robot, slices.Concat(route[:start], route[end:])
	if kind > 2 {
		taker = s.random.IntN(len(s.routes))
	}
	if slices.ContainsFunc(run, func(weld int) bool { return s.estimates[taker].moves[weld] == nil }) {
		return false
	}
	s.routes[robot] = rest
	at := start
	if kind >= 2 {
		at = s.placeFor(taker, run)
	}
	s.routes[taker] = slices.Concat(s.routes[taker][:at], run, s.routes[taker][at:])
	return true
}

// placeFor draws a few places in a route behind its first welds, and takes the one with the least detour.
func (s *staggering) placeFor(robot int, run []int) int {
	route, moves := s.routes[robot], s.estimates[robot].moves
	first := 0
	for first < len(route) && slices.Contains(s.First, route[first]) {
		first++
	}
	best, least := first, math.Inf(1)
	for range 1 + s.random.IntN(len(route)/2+1) {
		at := first + s.random.IntN(len(route)-first+1)
		from, to := s.Welds, s.Welds
		if at > 0 {
			from = route[at-1]
		}
		if at < len(route) {
			to = route[at]
		}
		if detour := moves[from][run[0]] + moves[run[len(run)-1]][to] - moves[from][to]; detour < least {
			best, least = at, detour
		}
	}
	return best
}
