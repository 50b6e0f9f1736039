package placement

import (
	"context"
	"errors"
	"math"
	"slices"

	"txagent/agent/reach"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// How much of the budget may be spent by the end of each stage.
const (
	gridShare    = 0.42
	coarseShare  = 0.55
	pursuitShare = 0.68
	seedShare    = 0.85
	polishShare  = 0.97
)

const (
	mostAcross = 25 // cells of the map
	mostRows   = 8
	// apart is the mm between places that count as different, in an area with room for that.
	apart = 800
	// otherHeight is the least difference, in mm, for which a cell is tried again.
	otherHeight = 300
)

// search goes from a grid over the whole area to fine steps around its best places.
type search struct {
	*judge
	budget int
	bounds geom.Box
	scene  geom.Box // of the picture: the bounds and the points near them
	grid   grid
	centre geom.Vec // of the points

	language msg.Language // of the picture

	present  *place
	found    []*place // all in the area and clear of equipment, with every point graded
	known    map[spot]*place
	blockers map[int]*ps.Object // of the cells that have no room
	// confirmed is false if the search ended before the rows' points without orientation had their full search.
	confirmed bool
}

// run leaves the best so far in found, also when it fails.
func (s *search) run(ctx context.Context) error {
	s.known, s.blockers = map[spot]*place{}, map[int]*ps.Object{}
	s.layOut()
	for _, stage := range []struct {
		share float64
		run   func(context.Context) error
	}{
		{1, s.gradePresent}, {coarseShare, s.cover}, {coarseShare, s.tryHeights},
		{pursuitShare, s.pursue}, {seedShare, s.climbSeeds}, {polishShare, s.polish}, {1, s.confirm},
	} {
		s.solver.Budget = int(stage.share * float64(s.budget))
		if err := stage.run(ctx); err != nil && !errors.Is(err, reach.ErrBudget) {
			return err
		}
	}
	return nil
}

// layOut takes the finest grid that the budget pays for and the picture has room for.
func (s *search) layOut() {
	s.scene, s.centre = s.bounds, s.middle(s.bounds)
	for _, target := range s.targets {
		if at := target.Pose.XYZ(); flat(clamp(at, s.bounds), at) <= 2*s.span {
			s.scene = s.scene.Union(boxAt(at))
		}
	}
	s.floor.keepNear(s.scene)
	const round = 50
	step := round * math.Ceil(max(width(s.scene), 1)/mostAcross/round)
	for s.grid = gridOver(s.bounds, step); s.grid.cells() > 1 && s.gridCost() > gridShare*float64(s.budget); step += round {
		s.grid = gridOver(s.bounds, step+round)
	}
}

// gridCost estimates the poses. A point without orientation takes a few.
func (s *search) gridCost() (poses float64) {
	height := s.heights()[0]
	for cell := range s.grid.cells() {
		at := s.grid.middle(cell)
		pose := s.poseOf(spot{geom.Vec{at[0], at[1], height}, s.now.RZ})
		for point, target := range s.targets {
			switch {
			case s.tooFar(pose, point):
			case target.Unoriented:
				poses += reach.HastyPoses / 2
			default:
				poses++
			}
		}
	}
	return poses
}

// heights are those of the coarse search, the one nearest the present first.
func (s *search) heights() []float64 {
	low, high := s.bounds[2], s.bounds[5]
	return []float64{min(max(s.now.Z, low), high), low, min(max(snap((low+high)/2, finest), low), high), high}
}

func (s *search) gradePresent(ctx context.Context) error {
	places, err := s.grade(ctx, []spot{s.presentSpot()}, s.every)
	for _, p := range places {
		if s.present = p; clamp(p.at, s.bounds) == p.at && s.floor.blocker(p.pose) == nil {
			s.keep(p)
		}
	}
	return err
}

func (s *search) keep(p *place) { s.found, s.known[p.spot] = append(s.found, p), p }

// try grades every point from those spots that are new, and gives the places of all.
func (s *search) try(ctx context.Context, spots []spot) (places []*place, err error) {
	fresh, err := s.grade(ctx, slices.DeleteFunc(slices.Clone(spots), func(at spot) bool { return s.known[at] != nil }), s.every)
	for _, p := range fresh {
		s.keep(p)
	}
	for _, at := range spots {
		if p := s.known[at]; p != nil {
			places = append(places, p)
		}
	}
	return places, err
}

// cover tries each cell once, from the middle outwards.
func (s *search) cover(ctx context.Context) error {
	var spots []spot
	for cell := range s.grid.cells() {
		if free, blocker := s.roomIn(cell); blocker == nil {
			spots = append(spots, free)
		} else {
			s.blockers[cell] = blocker
		}
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return int(flat(a.at, s.centre)) - int(flat(b.at, s.centre)) })
	_, err := s.try(ctx, spots)
	return err
}

// roomIn looks beside a cell's middle too, so as not to miss a gap between equipment.
func (s *search) roomIn(cell int) (_ spot, first *ps.Object) {
	middle, aside := s.grid.middle(cell), finest*math.Floor(0.4*s.grid.step/finest)
	for _, z := range s.heights() {
		for _, dx := range []float64{0, -aside / 2, aside / 2, -aside, aside} {
			for _, dy := range []float64{0, -aside / 2, aside / 2, -aside, aside} {
				free, blocker := s.fit(spot{at: geom.Vec{middle[0] + dx, middle[1] + dy, z}}, true)
				if blocker == nil {
					return free, nil
				} else if first == nil {
					first = blocker
				}
			}
		}
	}
	return spot{}, first
}

// fit rounds a spot and brings it into the area. Where there is no room for it, it tries
// the nearest right angle, at which a base takes the least.
func (s *search) fit(wanted spot, facing bool) (_ spot, blocker *ps.Object) {
	for axis, x := range wanted.at {
		wanted.at[axis] = geom.Round(x)
	}
	if wanted.at = clamp(wanted.at, s.bounds); facing {
		wanted.rz = s.facing(wanted.at)
	}
	for _, rz := range []float64{wanted.rz, snap(wanted.rz, 90)} {
		if wanted.rz = geom.Round(math.Remainder(rz, 360)); wanted.rz == -180 {
			wanted.rz = 180
		}
		if blocker = s.floor.blocker(s.poseOf(wanted)); blocker == nil {
			break
		}
	}
	return wanted, blocker
}

// facing is the turn that has the points in front of the robot, to 15°.
func (s *search) facing(at geom.Vec) float64 {
	unturned := s.poseOf(spot{})
	front := math.Atan2(unturned[4], unturned[0])
	if onWall := math.Abs(unturned[10]) < math.Sqrt2/2; onWall {
		front = math.Atan2(unturned[6], unturned[2])
	}
	return snap(reach.Degrees(math.Atan2(s.centre[1]-at[1], s.centre[0]-at[0])-front), 15)
}

// tryHeights gives the cells the other heights, the most promising first.
func (s *search) tryHeights(ctx context.Context) error {
	var spots []spot
	for _, p := range slices.SortedStableFunc(slices.Values(s.found), s.byPromise) {
		tried := []float64{p.at[2]}
		for _, z := range s.heights() {
			if slices.ContainsFunc(tried, func(other float64) bool { return math.Abs(other-z) < otherHeight }) {
				continue
			}
			if free, blocker := s.fit(spot{geom.Vec{p.at[0], p.at[1], z}, p.rz}, false); blocker == nil {
				spots, tried = append(spots, free), append(tried, z)
			}
		}
	}
	_, err := s.try(ctx, spots)
	return err
}

// distinct gives the best places that are not each other's neighbours.
func (s *search) distinct(count int, order func(a, b *place) int) (chosen []*place) {
	least := max(min(apart, width(s.bounds)/3), finest)
	for _, p := range slices.SortedStableFunc(slices.Values(s.found), order) {
		if len(chosen) < count && !slices.ContainsFunc(chosen, func(other *place) bool { return flat(p.at, other.at) < least }) {
			chosen = append(chosen, p)
		}
	}
	return chosen
}

// rows are the best place, and those that differ from it in nothing but the margin. One that
// ranks lower for its stretched arm is left out, unless the best has one too.
func (s *search) rows() []*place {
	rows := s.distinct(mostRows, s.byRank)
	if len(rows) == 0 || rows[0].reached == 0 {
		return nil
	}
	best := rows[0].score
	return slices.DeleteFunc(rows, func(p *place) bool {
		return p.reached != best.reached || p.singular != best.singular || p.room < p.margin && best.room == best.margin
	})
}

// confirm makes the counts that are reported those of check_reachability.
func (s *search) confirm(ctx context.Context) error {
	for _, p := range append(s.rows(), s.present) {
		if err := s.retry(ctx, p); err != nil {
			return err
		}
	}
	s.confirmed = true
	return nil
}
