package survey

import (
	"math"
	"slices"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/ps/workcell"
)

const (
	// horizon is how far beyond the robot's reach objects are still taken in, in mm.
	horizon = 1000
	// A device that is taken at another pose may be this far, in mm, outside the box that it now fills.
	deviceSwing = 1000
	robotSwing  = 5000
)

// ball is all that is within a radius of a box.
type ball struct {
	core   geom.Box
	radius float64
}

// reachOf bounds where each moving body can be. A point on a link's axis keeps its distance
// from any point of that link, so such distances add up along the chain.
func reachOf(spec *workcell.Spec) (reach []ball) {
	robot := spec.Robot
	for _, body := range spec.Bodies {
		if body.Frame.Link == kin.Ground {
			continue
		}
		around := geom.Solid{Pose: body.Frame.Pose}
		if body.Mesh != nil {
			around.Box = body.Mesh.Bounds()
		}
		b := ball{core: around.Bounds()}
		for i := body.Frame.Link; i != kin.Ground; i = robot.Links[i].Parent {
			b = b.sweptBy(&robot.Links[i], robot.Joints)
		}
		reach = append(reach, b)
	}
	return reach
}

// roaming bounds a reach whose base may be anywhere in a box.
func roaming(reach []ball, base geom.Vec, box geom.Box) ball {
	all := ball{core: box}
	for _, b := range reach {
		low, high := b.core.Low(), b.core.High()
		all.radius = max(all.radius, base.Distance(low.Toward(high, 0.5))+low.Distance(high)/2+b.radius)
	}
	return all
}

func (b ball) sweptBy(link *kin.Link, joints []kin.Joint) ball {
	low, high := b.core.Low(), b.core.High()
	if !link.Slides {
		middle := low.Toward(high, 0.5)
		aside := middle.Minus(link.Point).Across(link.Axis)
		centre := middle.Minus(aside)
		return ball{geom.Box(append(centre[:], centre[:]...)), b.radius + aside.Length() + middle.Distance(high)}
	}
	var farthest float64
	for _, d := range link.Drives {
		j := joints[d.Joint]
		if d.Curve != nil {
			farthest += d.Ratio * (j.Max - j.Min)
		} else {
			farthest += math.Abs(d.Ratio) * max(-j.Min, j.Max)
		}
	}
	for axis, share := range link.Axis {
		b.core[axis] -= farthest * math.Abs(share)
		b.core[axis+3] += farthest * math.Abs(share)
	}
	return b
}

// near reports whether an item may come within the horizon of the reach.
func (it *item) near(reach []ball) bool {
	if it.Bounds == nil {
		return true
	}
	room := float64(horizon)
	for device := it; device != nil; device = device.host {
		if posture, _ := device.stance(); posture != nil && device.is(ps.Robot) {
			room += robotSwing
		} else if posture != nil {
			room += deviceSwing
		}
	}
	return slices.ContainsFunc(reach, func(b ball) bool { return b.core.Gap(*it.Bounds) <= b.radius+room })
}
