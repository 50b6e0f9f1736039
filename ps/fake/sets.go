package fake

import (
	"cmp"
	"slices"

	"txagent/ps"
	"txagent/store/msg"
)

type collisionSet struct {
	node          *node // by which it is read, named and deleted
	active        bool
	first, second []*node
}

// exists is false once all of Second is deleted, which would leave First checked against itself.
func (set *collisionSet) exists() bool {
	return !set.node.gone && (set.second == nil || slices.ContainsFunc(set.second, (*node).exists))
}

func (s *study) addSets(sets []CollisionSet) *msg.Message {
	for _, set := range sets {
		if _, problem := s.addSet(set); problem != nil {
			return textCellInSet.With("name", shown(set.Name), "problem", problem)
		}
	}
	return nil
}

func (s *study) addSet(set CollisionSet) (*node, *msg.Message) {
	first, badFirst := s.targets("first", set.First, "")
	second, badSecond := s.targets("second", set.Second, "")
	if problem := cmp.Or(textProblem("name", set.Name), badFirst, badSecond); problem != nil {
		return nil, problem
	}
	n := s.create(ps.CollisionPair, set.Name, nil)
	n.set = &collisionSet{n, set.Active == nil || *set.Active, first, second}
	s.sets = append(s.sets, n.set)
	return n, nil
}

// constructSet is construct for a collision set.
func (c *change) constructSet(value ps.Value) (*node, *msg.Message) {
	if len(value.Lists) != 2 {
		return nil, textFakeBadWrite.With()
	}
	var sides [2][]string
	for i, side := range value.Lists {
		for _, id := range side.IDs {
			sides[i] = append(sides[i], c.resolve(id).bareID())
		}
	}
	return c.addSet(CollisionSet{Name: value.Name, First: sides[0], Second: sides[1]})
}

// sides are nil for what is no collision set.
func (n *node) sides() (sides []ps.List) {
	if n.set == nil {
		return nil
	}
	for _, members := range [...][]*node{n.set.first, n.set.second} {
		var side ps.List
		side.Names, side.IDs = byName(members)
		sides = append(sides, side)
	}
	return sides
}

func (s *study) collisionSets(struct{}) (ps.CollisionSets, *ps.Fault) {
	answer := ps.CollisionSets{Enabled: !s.collisionsOff}
	for _, set := range s.sets {
		if set.exists() {
			answer.Sets = append(answer.Sets, ps.CollisionSet{Name: set.node.Name, Active: set.active, First: references(set.first), Second: references(set.second)})
		}
	}
	return answer, nil
}
