package pairing

import (
	"slices"

	"txagent/ps/geom"
)

const (
	// margin is by how many mm in all a pairing must beat every other.
	margin = 1.0
	// maxCandidates is how many partners one weld may have to choose from. Real welds are
	// several times Reach apart.
	maxCandidates = 32
	// patience bounds the solver's steps for each candidate of a cluster, so that time
	// grows no faster than the lists do.
	patience = 60
	// unpairedCost, in radii, is more than any ten pairs cost: pairing more welds comes first.
	unpairedCost = 10
)

// graph has, for each place of a side, the candidates on the other.
type graph struct{ list, study [][]Near }

// byDistance pairs places within a radius so that the distances add up to the least.
func byDistance(list, study []geom.Vec, radius float64) Result {
	r := Result{unlinked(len(list)), unlinked(len(study))}
	if len(list) == 0 || len(study) == 0 {
		return r
	}
	g := graph{candidates(list, study, radius), candidates(study, list, radius)}
	solver := newSolver(g.list, len(study), unpairedCost*radius)
	for _, c := range g.clusters() {
		if !c.crowded && solver.solve(c.list, c.study) {
			solver.report(c.list, c.study, r)
			continue
		}
		for _, l := range c.list {
			r.List[l].Doubt = Crowded
		}
		for _, s := range c.study {
			r.Study[s].Doubt = Crowded
		}
	}
	return r
}

func candidates(from, among []geom.Vec, radius float64) [][]Near {
	index := NewIndex(among)
	found := make([][]Near, len(from))
	for i, at := range from {
		found[i] = index.Nearest(at, maxCandidates+1, radius)
	}
	return found
}

// cluster is places that compete for each other, directly or not.
type cluster struct {
	list, study []int
	crowded     bool
}

// clusters leaves out the places that have no candidate.
func (g graph) clusters() (clusters []*cluster) {
	all := slices.Concat(g.list, g.study)
	leaders := make([]int, len(all))
	for i := range leaders {
		leaders[i] = i
	}
	leader := func(i int) int {
		for ; leaders[i] != i; i = leaders[i] {
			leaders[i] = leaders[leaders[i]]
		}
		return i
	}
	for i, found := range all {
		for _, near := range found {
			if i < len(g.list) {
				near.Index += len(g.list)
			}
			leaders[leader(i)] = leader(near.Index)
		}
	}
	byLeader := make([]*cluster, len(all))
	for i, found := range all {
		if len(found) == 0 {
			continue
		}
		c := byLeader[leader(i)]
		if c == nil {
			c = new(cluster)
			byLeader[leader(i)] = c
			clusters = append(clusters, c)
		}
		c.crowded = c.crowded || len(found) > maxCandidates
		if i < len(g.list) {
			c.list = append(c.list, i)
		} else {
			c.study = append(c.study, i-len(g.list))
		}
	}
	return clusters
}
