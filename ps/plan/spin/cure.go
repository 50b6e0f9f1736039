package spin

import (
	"iter"
	"slices"
)

// ring is how many angles are graded at once, so that a small cure costs few poses.
const ring = 30

// alternating counts 0, 1, -1, 2, -2, and so on.
func alternating(i int) int { return (i + 1) / 2 * (i%2*2 - 1) }

// leastFirst yields every option of some stops, graded, the smallest turn first. After an
// error it yields that alone.
func (s *search) leastFirst(stops ...int) iter.Seq2[*option, error] {
	return func(yield func(*option, error) bool) {
		for first := 0; first < 360; first += ring {
			var options []*option
			for i := first; i < first+ring; i++ {
				for _, stop := range stops {
					options = append(options, s.option(stop, alternating(i)))
				}
			}
			if err := s.grade(options); err != nil {
				yield(nil, err)
				return
			}
			for _, o := range options {
				if !yield(o, nil) {
					return
				}
			}
		}
	}
}

func (s *search) cureWelds() error {
	for _, stop := range s.free {
		outcome := Chosen
		if s.weldFault(stop).fails() {
			var err error
			if outcome, err = s.cureWeld(stop); err != nil {
				return err
			}
		}
		s.outcomes[stop] = outcome
		s.Progress(stop)
	}
	return nil
}

// cure is how far a turn helps, by what is left wrong, in this order.
type cure struct {
	weld         fault
	failingMoves int
	// grazes says that the weld is clear by a hair, as the least turn out of a collision would leave it.
	grazes bool
}

func (c cure) beats(other cure) bool {
	switch {
	case c.weld != other.weld:
		return c.weld < other.weld
	case c.failingMoves != other.failingMoves:
		return c.failingMoves < other.failingMoves
	default:
		return other.grazes && !c.grazes
	}
}

// cureWeld takes the least of the turns that help most.
func (s *search) cureWeld(stop int) (Outcome, error) {
	best := s.now
	// Only a turn that helps the weld itself is taken, and none that ends in a collision.
	bar := cure{weld: min(s.weldFault(stop), collision)}
	bestCure := bar
	outcome := Unreached
	for o, err := range s.leastFirst(stop) {
		if err != nil {
			return NotSearched, err
		}
		if o.Status.Solved() {
			outcome = max(outcome, AlwaysCollides)
		}
		if !(cure{weld: o.fault()}).beats(bestCure) {
			continue
		}
		if err := s.test([]*option{o}); err != nil {
			return NotSearched, err
		}
		st := s.with(o)
		c := s.cureBy(o, st, bestCure)
		if !c.beats(bestCure) {
			continue
		}
		outcome = SpoilsAnother
		if !s.recheck(&st) {
			continue
		}
		best, bestCure = st, c
		if c == (cure{}) {
			break
		}
	}
	if bestCure != bar || !bar.weld.stops() && outcome != SpoilsAnother {
		outcome = Chosen
	}
	return outcome, s.take(best)
}

// cureBy leaves out the moves if the weld alone cannot beat the best so far.
func (s *search) cureBy(o *option, st state, best cure) cure {
	c := cure{weld: o.fault()}
	if st.path == nil {
		return c
	}
	if found := s.checks.point(st.path, o.Stop); found.fails() {
		c.weld = max(c.weld, found)
	}
	c.grazes = !c.weld.stops() && s.checks.grazes(&st.path[o.Stop])
	for i := o.Stop; i <= o.Stop+1 && i < len(st.path) && c.beats(best); i++ {
		if s.checks.move(st.path, i).fails() {
			c.failingMoves++
		}
	}
	return c
}

// cureMoves clears each failing move between two sound points, if a turn at either end does it.
func (s *search) cureMoves() error {
	for i := 1; i < len(s.now.path); i++ {
		if !s.now.moves[i].fails() || s.now.points[i-1].stops() || s.now.points[i].stops() {
			continue
		}
		ends := slices.DeleteFunc([]int{i, i - 1}, func(stop int) bool { return !s.Stops[stop].Free })
		if err := s.cureMove(i, ends); err != nil {
			return err
		}
		s.Progress(i)
	}
	return nil
}

func (s *search) cureMove(move int, ends []int) error {
	for o, err := range s.leastFirst(ends...) {
		if err != nil {
			return err
		}
		allowed := s.current(o.Stop).fault()
		if o.fault() > allowed {
			continue
		}
		st := s.with(o)
		if s.checks.point(st.path, o.Stop).stops() || s.checks.move(st.path, move).fails() || !s.recheck(&st) {
			continue
		}
		if err := s.test([]*option{o}); err != nil {
			return err
		}
		if o.fault() <= allowed {
			return s.take(st)
		}
	}
	return nil
}
