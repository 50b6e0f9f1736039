package survey

import (
	"slices"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/workcell"
)

// With is the path as it would be with other stops: its own in another order, changed ones, or
// those of NewStop. Their postures are found afresh, from each one's Target, Tool and Motion.
// The path itself stays as it is. It may have no Cell, and the result then has no postures.
func (p *Path) With(stops []Stop) *Path {
	revised := &Path{Cell: p.Cell, Operation: p.Operation, Stops: slices.Clone(stops)}
	for i := range revised.Stops {
		stop := &revised.Stops[i]
		stop.Leaving = nil
		stop.Err = stop.flaw
		revised.Points = append(revised.Points, workcell.Point{Weld: stop.Type == ps.WeldLocation, Parts: stop.Parts})
	}
	if p.Cell != nil {
		revised.solve()
	}
	return revised
}

// PostureAt is the posture that a stop would have at another pose in the world, or nil.
func (p *Path) PostureAt(index int, pose geom.Pose) []float64 {
	stop := p.Stops[index].At(pose)
	if stop.flaw != nil {
		return nil
	}
	posture, _ := p.postureAt(&stop, p.Points[index].Linear && index > 0)
	return posture
}

// NewStop is a point that the path does not have yet, for the workcell's own tool. The object
// needs its Type and Pose. The move into it is a joint move.
func (p *Path) NewStop(point *ps.Object) Stop {
	stop := Stop{Object: point, Motion: ps.Motion{Type: ps.JointMove}}
	if p.Cell != nil {
		p.aim(&stop, ps.ToolFrame{MountedWorkpiece: p.FixedGun(), Pose: p.fixedTCP()})
		stop.flaw = stop.Err
	}
	return stop
}

func (p *Path) fixedTCP() *geom.Pose {
	if !p.FixedGun() {
		return nil
	}
	return &p.TCP.Pose
}

// At is the stop at another pose in the world, with a real orientation.
func (s Stop) At(pose geom.Pose) Stop {
	moved := *s.Object
	moved.Pose = &pose
	moved.Unoriented = false
	if s.Pose != nil && s.Pose.Rigid() {
		s.Target.Pose = s.Target.Pose.Mul(s.Pose.Inverse()).Mul(pose)
	}
	if textUnoriented.Is(s.flaw) {
		s.flaw = nil
	}
	s.Object = &moved
	return s
}

// Unaimed reports whether the stop has an orientation, and still cannot be judged.
func (s Stop) Unaimed() bool { return s.flaw != nil && !textUnoriented.Is(s.flaw) }
