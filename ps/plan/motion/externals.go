package motion

import (
	"math"
	"slices"

	"txagent/ps/kin"
)

// externals lists postures with the settings of the rails and turntables that are tried for an anchor.
func (p *planner) externals(a *anchor) [][]float64 {
	start := p.Cell.Home
	if p.usable(a.Posture) {
		start = a.Posture
	}
	var joints []int
	for joint := p.Cell.Robot.Axes; joint < len(start); joint++ {
		if p.drives(joint, p.Cell.Robot.Flange.Link) || p.drives(joint, a.Target.Link) {
			joints = append(joints, joint)
		}
	}
	postures := [][]float64{start}
	for _, joint := range joints {
		step := 30.0
		if p.Cell.Robot.Joints[joint].Slides {
			step = 300
		}
		// The same values for every weld, so that the axis can stay where it is.
		width := p.high[joint] - p.low[joint]
		steps := min(math.Ceil(width/step), float64(24/(len(joints)*len(joints))))
		values := []float64{p.Cell.Home[joint]}
		for i := 0.0; i <= steps; i++ {
			values = append(values, min(max(math.Round(p.low[joint]+width*i/max(steps, 1)), p.low[joint]), p.high[joint]))
		}
		slices.Sort(values)
		for _, posture := range postures {
			for _, value := range slices.Compact(slices.Clone(values)) {
				if value != start[joint] {
					postures = append(postures, slices.Clone(posture))
					postures[len(postures)-1][joint] = value
				}
			}
		}
	}
	return postures
}

// drives reports whether a joint moves a link.
func (p *planner) drives(joint, link int) bool {
	for ; link != kin.Ground; link = p.Cell.Robot.Links[link].Parent {
		if slices.ContainsFunc(p.Cell.Robot.Links[link].Drives, func(d kin.Drive) bool { return d.Joint == joint }) {
			return true
		}
	}
	return false
}

// travel is the seconds that the rails and turntables need between two options, at full speed.
func (p *planner) travel(from, to *option) (seconds float64) {
	for joint := p.Cell.Robot.Axes; joint < len(p.Cell.Home); joint++ {
		if p.Cell.Jaw == nil || joint != p.Cell.Jaw.Joint {
			seconds = max(seconds, math.Abs(to.Posture[joint]-from.Posture[joint])/p.Cell.Speeds()[joint])
		}
	}
	return seconds
}
