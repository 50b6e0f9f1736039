package fake

import (
	"cmp"
	"maps"
	"slices"

	"txagent/ps/geom"
	"txagent/ps/kin"
)

// posing is the study with some devices at other joints. A nil one is the study as it stands.
type posing struct {
	postures map[device][]float64
	shifts   map[*node]geom.Pose // of each object that has moved, in the world
}

// pose leaves the study itself as it is.
func (s *study) pose(postures map[device][]float64) *posing {
	p := &posing{postures, map[*node]geom.Pose{}}
	// A carrier moves what it carries after that has moved itself.
	rank := func(d device) int {
		if d.rail {
			return 2*d.depth - 1
		}
		return 2 * d.depth
	}
	for _, d := range slices.SortedFunc(maps.Keys(postures), func(a, b device) int { return cmp.Or(rank(b)-rank(a), a.index-b.index) }) {
		link, riders := d.riders()
		chain := d.chain()
		moved := d.pose.Mul(chain.LinkPose(link, postures[d])).Mul(d.pose.Mul(chain.LinkPose(link, d.posture())).Inverse())
		s.pass++
		for _, rider := range riders {
			s.follow(rider, func(n *node) { p.shifts[n] = moved.Mul(p.shift(n)) })
		}
	}
	return p
}

// riders are the objects that a link of the device takes along.
func (d device) riders() (link int, riders []*node) {
	switch {
	case d.rail:
		return 0, []*node{d.node}
	case d.Turntable != nil:
		attached := slices.DeleteFunc(slices.Clone(d.users), func(user *node) bool { return user.carrier != d.node })
		return 0, append(attached, d.children...)
	case d.arm() != nil:
		return d.arm().Flange.Link, d.tools()
	default:
		return kin.Ground, nil
	}
}

func (p *posing) shift(n *node) geom.Pose {
	if p != nil {
		if shift, moved := p.shifts[n]; moved {
			return shift
		}
	}
	return geom.Identity
}

// moves reports whether any of the object's geometry may be elsewhere.
func (p *posing) moves(n *node) bool {
	_, shifted := p.shifts[n]
	return shifted || p.postures[device{node: n}] != nil
}

// poseOf has a weld location go with the parts of its weld, as PS attaches it to them.
func (p *posing) poseOf(n *node) geom.Pose {
	if p == nil {
		return n.pose
	}
	leader := n
	if n.carrier == nil && n.weldPoint.exists() {
		leader = n.weldPoint
		if i := slices.IndexFunc(leader.parts, p.moves); i >= 0 {
			leader = leader.parts[i]
		}
	}
	return p.shift(leader).Mul(n.pose)
}

func (p *posing) postureOf(d device) []float64 {
	if p != nil && p.postures[d] != nil {
		return p.postures[d]
	}
	return d.posture()
}

// solidPoses are the world poses of an object's solids.
func (p *posing) solidPoses(n *node, solids []solid) []geom.Pose {
	d := device{node: n}
	at := p.poseOf(n)
	chain := d.chain()
	posture := p.postureOf(d)
	poses := make([]geom.Pose, len(solids))
	for i, solid := range solids {
		poses[i] = at
		if chain != nil {
			poses[i] = at.Mul(chain.Pose(solid.Frame, posture))
		}
	}
	return poses
}

func (p *posing) flangeOf(robot *node) geom.Pose {
	if arm := robot.arm(); arm != nil {
		return p.poseOf(robot).Mul(arm.Pose(arm.Flange, p.postureOf(device{node: robot})))
	}
	return p.poseOf(robot)
}
