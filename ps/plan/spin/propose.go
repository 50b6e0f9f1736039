package spin

import (
	"cmp"
	"math"
	"slices"

	"txagent/ps/plan/reach"
)

// lazyRounds bounds how often the path is chosen anew before all its angles are tested for collisions.
const lazyRounds = 8

// candidates are the angles of one stop, how it stands now first.
type candidates struct {
	options []*option
	blocked map[*option]bool // has those that the workcell has checked
}

// usable gives the options of the best status among those that are not known to collide.
func (c *candidates) usable() (options []*option) {
	for _, status := range []reach.Status{reach.OK, reach.NearLimit, reach.Singular} {
		for _, o := range c.options {
			if o.Status == status && !c.collides(o) {
				options = append(options, o)
			}
		}
		if options != nil {
			break
		}
	}
	return options
}

func (c *candidates) collides(o *option) bool { return o.collides || c.blocked[o] }

func byRoom(a, b *option) int { return cmp.Compare(a.Room, b.Room) }

// propose tests for collisions only what the choice rests on, since that is slow in PS. Where
// any of it collides, it tests all angles of that weld and chooses again.
func (s *search) propose() ([]*option, error) {
	welds := map[int]*candidates{}
	var all []*option
	for _, stop := range s.free {
		c := &candidates{options: s.steps(stop), blocked: map[*option]bool{}}
		welds[stop] = c
		all = append(all, c.options...)
	}
	if err := s.grade(all); err != nil {
		return nil, err
	}
	for round := 0; ; round++ {
		proposal := s.choose(welds)
		doubtful, err := s.confirm(welds, proposal)
		if err != nil || doubtful == nil {
			return proposal, err
		}
		if round == lazyRounds {
			doubtful = all
		}
		if err := s.testAll(welds, doubtful); err != nil {
			return nil, err
		}
	}
}

// confirm gives all options of each weld at which the choice rests on one that collides.
func (s *search) confirm(welds map[int]*candidates, proposal []*option) (doubtful []*option, _ error) {
	var restsOn []*option
	for _, o := range proposal {
		restsOn = append(restsOn, o, slices.MaxFunc(welds[o.Stop].usable(), byRoom))
	}
	if err := s.testAll(welds, restsOn); err != nil {
		return nil, err
	}
	for _, o := range restsOn {
		if c := welds[o.Stop]; c.collides(o) {
			doubtful = append(doubtful, c.options...)
		}
	}
	return doubtful, nil
}

func (s *search) testAll(welds map[int]*candidates, options []*option) error {
	for _, o := range options {
		blocked := welds[o.Stop].blocked
		if _, checked := blocked[o]; !checked && s.Cell != nil && o.Status.Solved() && s.ctx.Err() == nil {
			blocked[o] = s.checks.point(s.with(o).path, o.Stop).stops()
		}
	}
	return cmp.Or(s.ctx.Err(), s.test(options))
}

// choose gives each free stop that has a usable option the one that is best for the path. The
// least room comes first; above it, room is weighed against turning.
func (s *search) choose(welds map[int]*candidates) []*option {
	var layers []layer
	possible, present := math.Inf(1), math.Inf(1)
	for i, stop := range s.Stops {
		if stop.Tool == nil {
			continue
		}
		standing := s.current(i)
		if !stop.Free {
			layers = append(layers, layer{[]*option{standing}, standing})
		} else if usable := welds[i].usable(); usable != nil {
			layers = append(layers, layer{usable, standing})
			possible = min(possible, slices.MaxFunc(usable, byRoom).Room)
			present = min(present, standing.Room)
		}
	}
	// Where it can, the least room is no less than now. So a second run has only fewer choices.
	least := min(max(present, possible-slack), possible)
	for i, l := range layers {
		if s.Stops[l.standing.Stop].Free {
			layers[i].options = slices.DeleteFunc(l.options, func(o *option) bool { return o.Room < least-noise })
		}
	}
	return slices.DeleteFunc(cheapest(layers), func(o *option) bool { return !s.Stops[o.Stop].Free })
}
