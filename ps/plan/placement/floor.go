package placement

import (
	"math"
	"slices"

	"txagent/ps/geom"
)

const (
	headroom     = 1800 // over the mounting face of an upright robot, for its arm
	tallestRiser = 1500
	// widestBase and tallestBase cut the robot's box down to its base: in PS it holds the arm too.
	widestBase  = 800
	tallestBase = 2000
	widestRiser = 4 * widestBase // what is wider is a platform
	usualBase   = 500            // each way, for a robot without geometry
	// seated is how far a robot may be sunk into what it stands on.
	seated = 5
	// plate is the thickest thing on the floor that a riser may stand on.
	plate    = 50
	touching = 0.01
)

// What may be in the way of a base, besides an obstacle.
const (
	Free    = -1
	KeptOut = -2
)

// Floor knows where there is room for a robot.
type Floor struct {
	Present geom.Pose
	// Base is about the robot's origin, along the world's axes, as it is turned now.
	Base      geom.Box
	Obstacles []geom.Box
	KeepOut   []geom.Box
	Clearance float64 // from the base to the obstacles beside it
	// Along has the obstacles that move with the robot, which then keeps its height.
	Along []int
}

// Stand sets Present and Base. It takes the box around the robot, or nil if that has no geometry.
func (f *Floor) Stand(present geom.Pose, robot *geom.Box) {
	f.Present = present
	if robot == nil {
		f.Base = geom.Solid{Pose: present.Rotation(), Box: geom.Box{-usualBase, -usualBase, 0, usualBase, usualBase, 2 * usualBase}}.Bounds()
		return
	}
	limits := geom.Box{-widestBase, -widestBase, -tallestBase, widestBase, widestBase, tallestBase}
	if f.upright() {
		limits[2] = -plate // anything lower is the arm, reaching down
	}
	own := f.relative(*robot)
	f.Base = boxAt(clamp(own.Low(), limits)).Union(boxAt(clamp(own.High(), limits)))
	if f.upright() && f.Base[2] == -plate {
		f.Base[2] = 0
	}
}

func (f *Floor) relative(box geom.Box) geom.Box {
	return geom.Solid{Pose: geom.Shift(f.Present.XYZ().Times(-1)), Box: box}.Bounds()
}

func (f *Floor) upright() bool { return f.Present.Axis(2)[2] > math.Cos(geom.Degree) }

// Underside is the height of the base's lowest point, as the robot stands now.
func (f *Floor) Underside() float64 { return f.Present.XYZ()[2] + f.Base[2] }

// StandsIn reports whether the base is now inside a box.
func (f *Floor) StandsIn(box geom.Box) bool { return overlap(box, f.baseAt(f.Present), seated) }

// supports reports whether a box is under the robot now. It is then not in the way of a new riser.
func (f *Floor) supports(box geom.Box) bool {
	at := f.Present.XYZ()
	return flat(clamp(at, box), at) == 0 && box[5] <= f.Underside()+seated
}

// level is what a riser stands on: zero, unless the robot is plainly on another storey.
func (f *Floor) level() float64 {
	z := f.Present.XYZ()[2]
	if z >= 0 && z <= tallestRiser {
		return 0
	}
	level := z
	for _, box := range f.Obstacles {
		if f.supports(box) && math.Abs(box[5]-z) <= plate && z-box[2] <= 2*tallestRiser && Width(box) <= widestRiser {
			level = min(level, box[2])
		}
	}
	return level
}

// Risers gives the obstacles that lift the robot off the floor now.
func (f *Floor) Risers() (indexes []int) {
	level := f.level()
	for i, box := range f.Obstacles {
		if f.supports(box) && box[5] > level+plate && box[2] > level-plate && Width(box) <= widestRiser {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// TakeAlong lets obstacles move with the robot, and widens its base by them.
func (f *Floor) TakeAlong(obstacles []int) {
	f.Along = obstacles
	for _, i := range obstacles {
		box := f.relative(f.Obstacles[i])
		box[2], box[5] = f.Base[2], f.Base[5]
		f.Base = f.Base.Union(box)
	}
}

// heights are those to search where the user gives none. A robot on a wall or a ceiling keeps its own.
func (f *Floor) heights() (low, high float64) {
	z := geom.Round(f.Present.XYZ()[2])
	if !f.upright() || f.Along != nil {
		return z, z
	}
	return geom.Round(f.level()), max(geom.Round(f.level()+tallestRiser), z)
}

// baseAt is the box around the robot's base at a pose.
func (f *Floor) baseAt(pose geom.Pose) geom.Box {
	turn := pose.Mul(f.Present.Inverse())
	return geom.Solid{Pose: turn.WithXYZ(pose.XYZ()), Box: f.Base}.Bounds()
}

// site is the part of a floor that is searched.
type site struct {
	*Floor
	level float64
	near  []int // obstacles
}

func (f *Floor) siteFor(bounds geom.Box) site {
	s := site{Floor: f, level: f.level()}
	for i, box := range f.Obstacles {
		box[2], box[5] = bounds[2], bounds[5]
		if box.Gap(bounds) <= 2*(Width(f.Base)+f.Clearance) && !slices.Contains(f.Along, i) {
			s.near = append(s.near, i)
		}
	}
	return s
}

// blocker gives an obstacle that is in the way of the robot or its riser, KeptOut or Free.
func (s site) blocker(pose geom.Pose) int {
	base := s.baseAt(pose)
	column := base
	if s.upright() {
		column[2] = min(base[2], s.level+plate)
		column[5] = max(base[5], pose.XYZ()[2]+headroom)
	}
	whole := column
	if s.upright() {
		whole[2] = min(base[2], s.level) - 1 // an area may be drawn flat on the floor
	}
	if slices.ContainsFunc(s.KeepOut, func(area geom.Box) bool { return overlap(area, whole, touching) }) {
		return KeptOut
	}
	column = Widened(column, s.Clearance)
	for _, i := range s.near {
		box := s.Obstacles[i]
		if overlap(box, column, touching) && !(s.supports(box) && box[5] <= base[2]+touching) {
			return i
		}
	}
	return Free
}
