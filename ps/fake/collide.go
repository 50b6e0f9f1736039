package fake

import (
	"cmp"
	"slices"

	"txagent/ps"
	"txagent/ps/geom"
)

const (
	collisionDepth = 0.01    // mm; touching is not colliding
	maxContacts    = 250_000 // in one job, since a heap of boxes has the square of their number
)

// collide works on copies of what the flange carries, so the study itself never moves.
func (s *study) collide(postures ps.Postures) (answer ps.Collisions, fault *ps.Fault) {
	search := &contactSearch{study: s, carried: map[*node]bool{}}
	shifts := []geom.Pose{geom.Identity}
	if postures.Robot != "" {
		if shifts, fault = search.pose(postures); fault != nil {
			return answer, fault
		}
	}
	search.found = make([][][2]*node, len(shifts))
	for _, set := range s.sets {
		if set.active && set.exists() {
			search.checkSet(set, shifts)
		}
	}
	if search.contacts > maxContacts {
		return answer, &ps.Fault{Code: ps.FaultTooLarge}
	}
	answer.CollisionSets, fault = s.collisionSets(struct{}{})
	for _, pairs := range search.found {
		answer.Found = append(answer.Found, pairsOnce(pairs))
	}
	return answer, fault
}

// contactSearch is one collide job.
type contactSearch struct {
	*study
	carried  map[*node]bool // what moves with the flange
	found    [][][2]*node   // by posture
	contacts int
}

// pose notes what the robot carries, and gives how each posture shifts that.
func (c *contactSearch) pose(postures ps.Postures) (shifts []geom.Pose, _ *ps.Fault) {
	robot, arm, fault := c.findArm(postures.Robot)
	if fault != nil {
		return nil, fault
	}
	c.pass++
	for _, gun := range robot.guns() {
		c.follow(gun, func(n *node) { c.carried[n] = true })
	}
	toFlange := robot.flange().Inverse()
	for _, radians := range postures.Joints {
		var joints geom.Joints
		if len(radians) != len(joints) {
			return nil, badArgument("joints")
		}
		for i := range joints {
			joints[i] = radians[i] / geom.Degree
		}
		shifts = append(shifts, robot.pose.Mul(arm.Forward(joints)).Mul(toFlange))
	}
	return shifts, nil
}

// bodies are objects with geometry.
type bodies struct {
	nodes []*node
	crowd geom.Crowd
}

// bodiesOf splits what is in one side of a set by whether it moves with the flange.
func (c *contactSearch) bodiesOf(members []*node) (still, moving bodies) {
	c.pass++
	for _, member := range members {
		member.walk(0, func(n *node) {
			switch {
			case n.Box == geom.Box{} || !c.firstMeeting(n):
			case c.carried[n]:
				moving.nodes = append(moving.nodes, n)
			default:
				still.nodes = append(still.nodes, n)
			}
		})
	}
	for _, b := range [...]*bodies{&still, &moving} {
		solids := make([]geom.Solid, len(b.nodes))
		for i, n := range b.nodes {
			solids[i] = geom.Solid{Pose: n.pose, Box: n.Box}
		}
		b.crowd = geom.NewCrowd(solids)
	}
	return still, moving
}

func (c *contactSearch) checkSet(set *collisionSet, shifts []geom.Pose) {
	firstStill, firstMoving := c.bodiesOf(set.first)
	secondStill, secondMoving := firstStill, firstMoving
	if set.second != nil {
		secondStill, secondMoving = c.bodiesOf(set.second)
	}
	always := append(c.pairs(firstStill, secondStill, geom.Identity), c.pairs(firstMoving, secondMoving, geom.Identity)...)
	if c.contacts += len(always) * (len(shifts) - 1); c.contacts > maxContacts {
		return
	}
	for i, shift := range shifts {
		c.found[i] = append(append(c.found[i], always...), c.pairs(firstMoving, secondStill, shift)...)
		for _, pair := range c.pairs(secondMoving, firstStill, shift) {
			c.found[i] = append(c.found[i], [2]*node{pair[1], pair[0]})
		}
	}
}

// pairs are those that collide once a is shifted.
func (c *contactSearch) pairs(a, b bodies, shift geom.Pose) (pairs [][2]*node) {
	for _, n := range a.nodes {
		if c.contacts > maxContacts {
			break
		}
		for _, i := range b.crowd.Overlapping(geom.Solid{Pose: shift.Mul(n.pose), Box: n.Box}, collisionDepth) {
			if other := b.nodes[i]; !c.holds(n, other) && !c.holds(other, n) {
				pairs = append(pairs, [2]*node{n, other})
				c.contacts++
			}
		}
	}
	return pairs
}

// holds reports whether n is the holder itself, inside it or carried by it, at any remove.
func (s *study) holds(holder, n *node) bool {
	s.pass++
	var leadsUp func(*node) bool
	leadsUp = func(n *node) bool {
		return n == holder || n.exists() && n.depth > holder.depth && s.firstMeeting(n) && (leadsUp(n.parent) || leadsUp(n.carrier))
	}
	return leadsUp(n)
}

// pairsOnce gives each pair once, whichever way round, in the order of the file.
func pairsOnce(pairs [][2]*node) (ids [][2]string) {
	slices.SortFunc(pairs, func(a, b [2]*node) int { return cmp.Or(a[0].index-b[0].index, a[1].index-b[1].index) })
	seen := map[[2]*node]bool{}
	for _, pair := range pairs {
		if !seen[pair] && !seen[[2]*node{pair[1], pair[0]}] {
			seen[pair] = true
			ids = append(ids, [2]string{pair[0].tagged, pair[1].tagged})
		}
	}
	return ids
}
