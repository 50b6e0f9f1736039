package pairing

import (
	"math"
	"slices"

	"txagent/ps/geom"
)

const leafSize = 8

// Index finds the nearest of many places. It is a k-d tree whose nodes know their boxes:
// gonum's takes quadratic time on places that coincide, as unplaced welds do at the origin.
type Index struct {
	spots []spot
	nodes []node
}

type spot struct {
	at    geom.Vec
	index int
}

// node covers spots[start:end]. Its first child follows it.
type node struct {
	low, high          geom.Vec
	start, end, second int
}

// Near is a place, by its position in what was indexed.
type Near struct {
	Index    int
	Distance float64
}

// NewIndex indexes places.
func NewIndex(places []geom.Vec) *Index {
	x := &Index{spots: make([]spot, len(places))}
	for i, at := range places {
		x.spots[i] = spot{at, i}
	}
	if len(places) > 0 {
		x.build(0, len(places))
	}
	return x
}

func (x *Index) build(start, end int) int {
	spots := x.spots[start:end]
	self := len(x.nodes)
	n := node{low: spots[0].at, high: spots[0].at, start: start, end: end}
	widest := 0
	for axis := range 3 {
		for i := range spots {
			if value := spots[i].at[axis]; value < n.low[axis] {
				n.low[axis] = value
			} else if value > n.high[axis] {
				n.high[axis] = value
			}
		}
		if n.high[axis]-n.low[axis] > n.high[widest]-n.low[widest] {
			widest = axis
		}
	}
	x.nodes = append(x.nodes, n)
	if len(spots) > leafSize {
		halve(spots, widest)
		x.build(start, start+len(spots)/2)
		second := x.build(start+len(spots)/2, end)
		x.nodes[self].second = second
	}
	return self
}

// halve puts the lower half along an axis first.
func halve(spots []spot, axis int) {
	for low, middle, high := 0, len(spots)/2, len(spots)-1; low < high; {
		pivot := spots[middle].at[axis]
		i := low
		j := high
		for i <= j {
			for spots[i].at[axis] < pivot {
				i++
			}
			for spots[j].at[axis] > pivot {
				j--
			}
			if i <= j {
				spots[i], spots[j] = spots[j], spots[i]
				i++
				j--
			}
		}
		if j < middle {
			low = i
		}
		if middle < i {
			high = j
		}
	}
}

// Nearest gives up to count places within a distance, nearest first.
func (x *Index) Nearest(to geom.Vec, count int, within float64) []Near {
	s := search{Index: x, to: to, count: count, bound: math.Nextafter(within+slack, math.Inf(1))}
	if len(x.nodes) > 0 && s.gap(0) < s.bound {
		s.visit(0)
	}
	return s.found
}

// Has reports whether a place is within a distance.
func (x *Index) Has(at geom.Vec, within float64) bool { return len(x.Nearest(at, 1, within)) > 0 }

type search struct {
	*Index
	to    geom.Vec
	count int
	bound float64 // what a place must be nearer than
	found []Near
}

func (s *search) gap(n int) float64 {
	nearest := s.to
	box := &s.nodes[n]
	for axis, value := range s.to {
		if value < box.low[axis] {
			nearest[axis] = box.low[axis]
		} else if value > box.high[axis] {
			nearest[axis] = box.high[axis]
		}
	}
	return nearest.Distance(s.to)
}

func (s *search) visit(n int) {
	if box := &s.nodes[n]; box.second == 0 {
		for _, spot := range s.spots[box.start:box.end] {
			if distance := spot.at.Distance(s.to); distance < s.bound {
				s.keep(Near{spot.index, distance})
			}
		}
		return
	}
	near := n + 1
	far := s.nodes[n].second
	nearGap, farGap := s.gap(near), s.gap(far)
	if farGap < nearGap {
		near, far = far, near
		nearGap, farGap = farGap, nearGap
	}
	if nearGap < s.bound {
		s.visit(near)
	}
	if farGap < s.bound {
		s.visit(far)
	}
}

func (s *search) keep(near Near) {
	at := len(s.found)
	for at > 0 && s.found[at-1].Distance > near.Distance {
		at--
	}
	if s.found = slices.Insert(s.found, at, near); len(s.found) >= s.count {
		s.found = s.found[:s.count]
		s.bound = s.found[s.count-1].Distance
	}
}
