package placement

import (
	"cmp"
	"context"
	"slices"

	"txagent/agent/reach"
	"txagent/ps/geom"
)

const (
	// rough is the last step, in mm, before the best places are polished.
	rough = 100
	// fullTries is how many neighbours get every point graded before the step is halved.
	fullTries = 3
)

// seeds is how many places are climbed from, which a larger budget pays more of.
func (s *search) seeds() int {
	const least, most, posesForAPoint = 5, 40, 75
	return min(max(s.budget/len(s.points)/posesForAPoint, least), most)
}

// pursue looks for a place that reaches more, if none has reached all: it may lie between the cells.
func (s *search) pursue(ctx context.Context) error {
	for _, seed := range s.distinct(s.seeds(), s.byPromise) {
		if slices.ContainsFunc(s.found, func(p *place) bool { return p.reached == len(s.points) }) {
			break
		}
		if err := s.climb(ctx, seed, s.grid.step/2, 2*finest, s.byPromise); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) climbSeeds(ctx context.Context) error {
	for _, seed := range s.distinct(s.seeds(), s.byRank) {
		if err := s.climb(ctx, seed, max(s.grid.step/2, rough), rough, s.byRank); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) polish(ctx context.Context) error {
	for _, seed := range s.distinct(s.seeds()/2, s.byRank) {
		if err := s.climb(ctx, seed, rough, finest, s.byRank); err != nil {
			return err
		}
	}
	return nil
}

// climb moves to a better neighbour while there is one, and else halves its step. A few
// points decide a place's rank, so the neighbours are first tried on those alone.
func (s *search) climb(ctx context.Context, here *place, step, last float64, order func(a, b *place) int) error {
	var surprises []int // points that spoilt a promising neighbour
	for step >= last {
		deciding := slices.Compact(slices.Sorted(slices.Values(append(s.deciding(here), surprises...))))
		screened, err := s.grade(ctx, s.neighbours(here.spot, snap(step, finest)), deciding)
		if err != nil {
			return err
		}
		bar := s.only(here, deciding)
		screened = slices.DeleteFunc(screened, func(p *place) bool { return order(p, bar) >= 0 })
		slices.SortStableFunc(screened, order)
		from := here
		for _, promising := range screened[:min(len(screened), fullTries)] {
			tried, err := s.try(ctx, []spot{promising.spot})
			if err != nil {
				return err
			}
			if order(tried[0], here) < 0 {
				here = tried[0]
				break
			}
			surprises = append(surprises[max(0, len(surprises)-2):], s.worst(tried[0], here))
		}
		if here == from {
			step /= 2
		}
	}
	return nil
}

// neighbours are a step away along any of the axes at once, since the best way often runs
// along a ridge between two joints' limits; or they are turned.
func (s *search) neighbours(of spot, step float64) (spots []spot) {
	turn := 5.0
	if step >= rough {
		turn = 30
	}
	wanted := []spot{{of.at, of.rz - turn}, {of.at, of.rz + turn}, {of.at, snap(of.rz, 90)}, {of.at, s.facing(of.at)}}
	for i := range 27 {
		by := geom.Vec{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)}
		wanted = append(wanted, spot{geom.Vec{of.at[0] + step*by[0], of.at[1] + step*by[1], of.at[2] + step*by[2]}, of.rz})
	}
	for _, next := range wanted {
		if free, blocker := s.fit(next, false); blocker == nil && free != of && !slices.Contains(spots, free) {
			spots = append(spots, free)
		}
	}
	return spots
}

// deciding gives the points that are likeliest to decide the rank of a place's neighbours:
// the tightest, the nearest and furthest that it reaches, a singular one and a missed one.
func (s *search) deciding(p *place) (points []int) {
	least := func(among func(reach.Status) bool, measure func(point int) float64) {
		fitting := slices.DeleteFunc(slices.Clone(s.every), func(point int) bool { return !among(p.grades[point].Status) })
		if len(fitting) > 0 {
			points = append(points, slices.MinFunc(fitting, func(a, b int) int { return cmp.Compare(measure(a), measure(b)) }))
		}
	}
	room := func(point int) float64 { return p.grades[point].Room() }
	least(reach.Status.Solved, room)
	least(reach.Status.Reached, func(point int) float64 { return s.distance(p.pose, point) })
	least(reach.Status.Reached, func(point int) float64 { return -s.distance(p.pose, point) })
	least(func(status reach.Status) bool { return status == reach.Singular }, room)
	least(func(status reach.Status) bool { return !status.Reached() }, func(point int) float64 { return s.unease(p.pose, point) })
	return points
}

// worst gives the point that most makes a place worse than another.
func (s *search) worst(p, other *place) int {
	for point, g := range p.grades {
		was := other.grades[point].Status
		if was.Reached() && !g.Status.Reached() || g.Status == reach.Singular && was != reach.Singular {
			return point
		}
	}
	return s.deciding(p)[0]
}
