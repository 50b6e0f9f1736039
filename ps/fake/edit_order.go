package fake

import (
	"container/list"
	"slices"

	"txagent/ps"
	"txagent/store/msg"
)

var _ = define(ps.EditOrder, weldOrder{})

type weldOrder struct{}

// read gives the lists of an EditOrder. A holder that is gone is left out.
func (weldOrder) read(c *change, e *edit) (value ps.Value) {
	for _, l := range e.Before.Lists {
		if holder := c.find(l.ID); holder != nil {
			value.Lists = append(value.Lists, ps.List{ID: l.ID, IDs: references(holder.children)})
		}
	}
	var top ps.List
	for _, transfer := range e.Transfers {
		if n := c.find(transfer.ID); n != nil && n.parent == nil {
			top.IDs = append(top.IDs, n.tagged)
		}
	}
	value.Lists = append(value.Lists, top)
	return value
}

// check names the first holder or transfer that cannot be changed.
func (o weldOrder) check(k checker, e *edit) ps.Conflict {
	if k.find(e.ID) == nil {
		return ps.Conflict{Reason: ps.ReasonMissing}
	}
	if found := o.read(k.change, e); !found.Equal(e.Before) {
		return ps.Conflict{Reason: ps.ReasonChanged, Value: found}
	}
	for _, l := range e.Before.Lists {
		if n := k.find(l.ID); n != nil && (n.Locked || n.Type != ps.Operation && n.Type != ps.Group) {
			return ps.Conflict{Reason: ps.ReasonLocked, ID: l.ID}
		}
	}
	for _, transfer := range e.Transfers {
		if n := k.find(transfer.ID); n == nil || n.Locked || n.Type != ps.WeldLocation {
			return ps.Conflict{Reason: ps.ReasonLocked, ID: transfer.ID}
		}
	}
	return ps.Conflict{}
}

func (weldOrder) write(c *change, e *edit) *msg.Message {
	chosen := map[*node]bool{}
	for _, transfer := range e.Transfers {
		chosen[c.find(transfer.ID)] = true
	}
	moved, thrown := c.reorder(e.After, chosen, WriteFails)
	c.writeBacks = append(c.writeBacks, func() { // also if it threw midway
		_, _ = c.reorder(e.Before, moved, WriteOnce)
	})
	return thrown
}

// shuffle is the holders of an EditOrder as linked lists, in which each move costs the same.
type shuffle struct {
	*study
	lists  map[*node]*list.List // under nil, the top of the tree
	places map[*node]*list.Element
}

func (s *study) newShuffle(value ps.Value) *shuffle {
	sh := &shuffle{s, map[*node]*list.List{}, map[*node]*list.Element{}}
	for _, l := range value.Lists {
		holder := s.find(l.ID)
		sh.lists[holder] = list.New()
		for _, n := range *s.contentOf(holder) {
			sh.places[n] = sh.lists[holder].PushBack(n)
		}
	}
	return sh
}

func (s *study) contentOf(holder *node) *[]*node {
	if holder == nil {
		return &s.tops[operationTree]
	}
	return &holder.children
}

func (sh *shuffle) put(n, holder, predecessor *node) {
	if from := sh.lists[n.parent]; from != nil {
		from.Remove(sh.places[n])
	}
	n.putUnder(holder)
	if predecessor == nil {
		sh.places[n] = sh.lists[holder].PushFront(n)
	} else {
		sh.places[n] = sh.lists[holder].InsertAfter(n, sh.places[predecessor])
	}
}

// keep makes the lists the study's. The top of the tree stays in the order of the file.
func (sh *shuffle) keep() {
	for holder, members := range sh.lists {
		content := make([]*node, 0, members.Len())
		for place := members.Front(); place != nil; place = place.Next() {
			content = append(content, place.Value.(*node))
		}
		if holder == nil {
			slices.SortFunc(content, byIndex)
		}
		*sh.contentOf(holder) = content
	}
}

// reorder puts each of the chosen after its predecessor in the value, and gives those that it
// tried. On the way back it goes on past a move that throws.
func (s *study) reorder(value ps.Value, chosen map[*node]bool, throwing Fault) (tried map[*node]bool, thrown *msg.Message) {
	sh := s.newShuffle(value)
	tried = map[*node]bool{}
	defer sh.keep()
	for _, l := range value.Lists {
		var predecessor *node
		holder := s.find(l.ID)
		for _, id := range l.IDs {
			n := s.find(id)
			faulty := func(f Fault) bool { return n.Fault == f || holder != nil && holder.Fault == f }
			switch {
			case n == nil:
				return tried, textFakeBadWrite.With()
			case !chosen[n] || faulty(WriteIgnored):
			case !faulty(throwing):
				tried[n] = true
				sh.put(n, holder, predecessor)
			case throwing == WriteFails:
				return tried, textFakeWriteFault.With("name", n.Name, "fault", throwing)
			}
			if n.parent == holder {
				predecessor = n
			}
		}
	}
	return tried, nil
}

// inTreeOrder gives the nodes in the order of the file, but with the places of each parent's
// children filled in their present order, which a file has no other way to say.
func (s *study) inTreeOrder() []*node {
	nodes := slices.Clone(s.nodes)
	for _, parent := range s.nodes {
		if !slices.IsSortedFunc(parent.children, byIndex) {
			for i, slot := range slices.SortedFunc(slices.Values(parent.children), byIndex) {
				nodes[slot.index] = parent.children[i]
			}
		}
	}
	return nodes
}

func byIndex(a, b *node) int { return a.index - b.index }
