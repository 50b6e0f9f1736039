// Package pairing finds which weld of a list is which weld of a study, by name and then
// by distance, and whether the two are in one frame and unit at all.
package pairing

import (
	"slices"

	"txagent/ps/geom"
)

// Distances, in mm.
const (
	// Reach is how far a weld may be from its old place and still count as renamed.
	Reach = 5.0
	// SamePlace is the default tolerance.
	SamePlace = 0.5
	// slack keeps a distance that is exactly at a limit inside it, whatever the rounding.
	slack = 1e-6
)

// Within compares a distance with a limit.
func Within(distance, limit float64) bool { return distance <= limit+slack }

// Point is a weld on either side.
type Point struct {
	Name string
	At   geom.Vec
	// Aside marks a weld of the study outside the scope. It yields to a nearer namesake inside.
	Aside bool
}

// Doubt is why a point has no partner although it may have one.
type Doubt uint8

// The doubts.
const (
	Sure    Doubt = iota
	Twins         // several welds have its name
	Rivals        // another pairing is about as good
	Crowded       // too many welds are near it to weigh them
)

// None is the partner of a point that has none.
const None = -1

// Link is what became of a point.
type Link struct {
	Partner int // on the other side
	Doubt   Doubt
}

// Result has a link for each point of each side.
type Result struct{ List, Study []Link }

func unlinked(count int) []Link { return slices.Repeat([]Link{{Partner: None}}, count) }

func (r Result) link(l, s int) {
	r.List[l].Partner = s
	r.Study[s].Partner = l
}

func (l Link) free() bool { return l.Partner == None && l.Doubt == Sure }

// Pair pairs equal names however far apart, and then the rest within Reach.
func Pair(list, study []Point, tolerance float64) Result {
	r := Result{unlinked(len(list)), unlinked(len(study))}
	r.byName(list, study, tolerance)
	ls, ss := freeOf(r.List), freeOf(r.Study)
	near := byDistance(placesAt(list, ls), placesAt(study, ss), max(Reach, tolerance))
	for i, link := range near.List {
		r.List[ls[i]].Doubt = link.Doubt
		if link.Partner != None {
			r.link(ls[i], ss[link.Partner])
		}
	}
	for i, link := range near.Study {
		r.Study[ss[i]].Doubt = link.Doubt
	}
	return r
}

func freeOf(links []Link) (indexes []int) {
	for i, link := range links {
		if link.free() {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func placesAt(points []Point, indexes []int) []geom.Vec {
	places := make([]geom.Vec, len(indexes))
	for i, index := range indexes {
		places[i] = points[index].At
	}
	return places
}

func (r Result) byName(list, study []Point, tolerance float64) {
	type namesakes struct{ list, study []int }
	groups := make([]namesakes, 0, len(list))
	byName := make(map[string]*namesakes, len(list))
	for l, p := range list {
		if byName[p.Name] == nil {
			groups = append(groups, namesakes{})
			byName[p.Name] = &groups[len(groups)-1]
		}
		byName[p.Name].list = append(byName[p.Name].list, l)
	}
	for s, p := range study {
		if group := byName[p.Name]; group != nil {
			group.study = append(group.study, s)
		}
	}
	for _, group := range groups {
		switch {
		case len(group.list) > 1 || len(group.study) > 1:
			r.amongTwins(list, study, group.list, group.study, tolerance)
		case len(group.study) == 1:
			r.link(group.list[0], group.study[0])
		}
	}
}

// amongTwins pairs namesakes by their places. If rows are left over, so is the doubt:
// none of them may become one more weld of that name.
func (r Result) amongTwins(list, study []Point, ls, ss []int, tolerance float64) {
	for _, radius := range []float64{tolerance, max(Reach, tolerance)} {
		for i, link := range byDistance(placesAt(list, ls), placesAt(study, ss), radius).List {
			if link.Partner != None {
				r.link(ls[i], ss[link.Partner])
			}
		}
		ls = slices.DeleteFunc(ls, func(l int) bool { return !r.List[l].free() })
		ss = slices.DeleteFunc(ss, func(s int) bool { return !r.Study[s].free() })
	}
	if len(ls) == 0 {
		return
	}
	if s := soleCandidate(list[ls[0]].At, study, ss); len(ls) == 1 && s != None {
		r.link(ls[0], s)
		return
	}
	for _, l := range ls {
		r.List[l].Doubt = Twins
	}
	for _, s := range ss {
		r.Study[s].Doubt = Twins
	}
}

// soleCandidate is the only namesake, or the only one inside the scope if that is the nearest.
func soleCandidate(at geom.Vec, study []Point, ss []int) int {
	if len(ss) == 1 {
		return ss[0]
	}
	inside := slices.DeleteFunc(slices.Clone(ss), func(s int) bool { return study[s].Aside })
	if len(inside) != 1 || slices.ContainsFunc(ss, func(s int) bool {
		return study[s].Aside && study[s].At.Distance(at) <= study[inside[0]].At.Distance(at)
	}) {
		return None
	}
	return inside[0]
}
