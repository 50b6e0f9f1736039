package placement

import (
	"context"
	"math"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/ps"
	"txagent/ps/geom"
)

// Lengths in mm.
const (
	clearance = 50   // around the base
	headroom  = 1800 // over the mounting face of an upright robot, for its arm
	// widestBase and tallestBase cut the robot's box down to its base: in PS it holds the arm too.
	widestBase  = 800
	tallestBase = 2000
	usualBase   = 500 // each way, for a robot without geometry
	// seated is how far a robot may be sunk into what it stands on.
	seated = 5
	// plate is the thickest thing on the floor that a riser may stand on.
	plate    = 50
	touching = 0.01
)

// floor knows where there is room for a robot.
type floor struct {
	present   geom.Pose
	base      geom.Box // about the robot's origin, along the world's axes, as it is turned now
	level     float64  // that a riser stands on
	obstacles []obstacle
	ignored   []*ps.Object
}

// obstacle is a piece of equipment, as the world-aligned box around it.
type obstacle struct {
	*ps.Object
	box geom.Box
	// support marks what the robot stands on now. It is not in the way of a new riser.
	support bool
}

func readFloor(ctx context.Context, study *ps.Study, robot *reach.Robot, ignored []*ps.Object) (*floor, error) {
	assembly, err := lookup.ReadAssembly(ctx, study)
	if err != nil {
		return nil, err
	}
	r := floorReader{floor: &floor{present: robot.State.Pose, ignored: ignored}, children: map[string][]string{}, skipped: map[string]bool{}, holdsRobot: map[string]bool{}}
	for _, o := range append(slices.Clone(ignored), robot.Object) {
		for _, gone := range append(assembly.Carried(o), o) {
			r.skipped[gone.ID] = true
		}
	}
	for o := robot.Parent; o != nil; o = o.Parent {
		r.holdsRobot[o.ID] = true
	}
	for _, o := range assembly.Objects {
		if o.Tree == ps.Resources && !r.skipped[o.ID] {
			r.children[o.ParentID] = append(r.children[o.ParentID], o.ID)
		}
	}
	r.study, r.assembly = study, assembly
	own, err := r.bounded(ctx, []string{robot.ID})
	if err != nil {
		return nil, err
	}
	r.measure(own)
	equipment, err := r.bounded(ctx, r.children[""])
	if err == nil {
		err = r.add(ctx, equipment)
	}
	r.findLevel()
	return r.floor, err
}

type floorReader struct {
	*floor
	study               *ps.Study
	assembly            *lookup.Assembly
	children            map[string][]string
	skipped, holdsRobot map[string]bool
}

// bounded reads those of the objects that have geometry. A group stands for what is in it.
func (r *floorReader) bounded(ctx context.Context, ids []string) ([]*ps.Object, error) {
	var whole []string
	for ids = slices.Clone(ids); len(ids) > 0; ids = ids[1:] {
		switch o := r.assembly.ByID(ids[0]); {
		case o != nil && o.Type == ps.Group && (r.holdsRobot[o.ID] || len(r.assembly.Carried(o)) > 0):
			ids = append(ids, r.children[o.ID]...)
		default:
			whole = append(whole, ids[0])
		}
	}
	if whole == nil {
		return nil, nil
	}
	listing, err := r.study.Read(ctx, ps.Query{IDs: whole, Fields: []ps.Field{ps.WithBounds}})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(listing.Objects), func(o *ps.Object) bool { return o.Bounds == nil }), nil
}

// add takes each object as one box. One whose box is around the robot, such as a fence of
// panels, is taken by its pieces if they account for that box.
func (r *floorReader) add(ctx context.Context, objects []*ps.Object) error {
	standing := r.body(r.present)
	for _, o := range objects {
		box := geom.Box(*o.Bounds)
		var pieces []*ps.Object
		if r.holdsRobot[o.ID] || overlap(box, standing, seated) {
			var err error
			if pieces, err = r.bounded(ctx, r.children[o.ID]); err != nil {
				return err
			}
		}
		switch {
		case len(pieces) > 0 && (r.holdsRobot[o.ID] || accountFor(pieces, box)):
			if err := r.add(ctx, pieces); err != nil {
				return err
			}
			continue
		case r.holdsRobot[o.ID]: // only what is under the robot is known to be its own
			box[5] = standing[2]
		}
		if !box.Inverted() {
			under := flat(clamp(r.present.XYZ(), box), r.present.XYZ()) == 0 && box[5] <= standing[2]+seated
			r.obstacles = append(r.obstacles, obstacle{o, box, under})
		}
	}
	return nil
}

func accountFor(pieces []*ps.Object, whole geom.Box) bool {
	union := geom.Box(*pieces[0].Bounds)
	for _, piece := range pieces {
		union = union.Union(*piece.Bounds)
	}
	return union.Low().Distance(whole.Low()) < 1 && union.High().Distance(whole.High()) < 1
}

// measure takes the robot, or nothing if it has no geometry.
func (f *floor) measure(robot []*ps.Object) {
	if len(robot) == 0 {
		f.base = geom.Solid{Pose: f.present.WithXYZ(geom.Vec{}), Box: geom.Box{-usualBase, -usualBase, 0, usualBase, usualBase, 2 * usualBase}}.Bounds()
		return
	}
	limits := geom.Box{-widestBase, -widestBase, -tallestBase, widestBase, widestBase, tallestBase}
	if f.upright() {
		limits[2] = -plate // anything lower is the arm, reaching down
	}
	at := f.present.XYZ()
	for i, side := range robot[0].Bounds {
		f.base[i] = min(max(side-at[i%3], limits[i%3]), limits[i%3+3])
	}
	if f.upright() && f.base[2] == -plate {
		f.base[2] = 0
	}
}

func (f *floor) upright() bool { return f.present[10] > math.Cos(geom.Degree) }

// findLevel takes zero as the floor, unless the robot is plainly on another storey.
func (f *floor) findLevel() {
	if z := f.present.XYZ()[2]; z < 0 || z > tallestRiser {
		f.level = z
		for _, o := range f.obstacles {
			if o.support && math.Abs(o.box[5]-z) <= plate && z-o.box[2] <= 2*tallestRiser && width(o.box) <= 4*widestBase {
				f.level = min(f.level, o.box[2])
			}
		}
	}
}

// heights are those to search where the user gives none. A robot on a wall or a ceiling keeps its own.
func (f *floor) heights() (low, high float64) {
	z := geom.Round(f.present.XYZ()[2])
	if !f.upright() {
		return z, z
	}
	return geom.Round(f.level), max(geom.Round(f.level+tallestRiser), z)
}

// body is the box around the robot's base at a pose.
func (f *floor) body(pose geom.Pose) geom.Box {
	turn := pose.Mul(f.present.Inverse())
	return geom.Solid{Pose: turn.WithXYZ(pose.XYZ()), Box: f.base}.Bounds()
}

// blocker gives a piece of equipment that is in the way of the robot or its riser, or nil.
func (f *floor) blocker(pose geom.Pose) *ps.Object {
	body := f.body(pose)
	body[0], body[1], body[3], body[4] = body[0]-clearance, body[1]-clearance, body[3]+clearance, body[4]+clearance
	riser := body
	riser[2], riser[5] = f.level+plate, body[2]
	raised := f.upright() && !riser.Inverted()
	if f.upright() {
		body[5] = max(body[5], pose.XYZ()[2]+headroom)
	}
	for _, o := range f.obstacles {
		if overlap(o.box, body, touching) || raised && !o.support && overlap(o.box, riser, touching) {
			return o.Object
		}
	}
	return nil
}

// those gives the equipment that passes a test.
func (f *floor) those(test func(obstacle) bool) (objects []*ps.Object) {
	for _, o := range f.obstacles {
		if test(o) {
			objects = append(objects, o.Object)
		}
	}
	return objects
}

// keepNear forgets the equipment that is far from a box, seen from above.
func (f *floor) keepNear(view geom.Box) {
	const far = 2*widestBase + clearance
	around := geom.Box{view[0] - far, view[1] - far, math.Inf(-1), view[3] + far, view[4] + far, math.Inf(1)}
	standing := f.body(f.present)
	f.obstacles = slices.DeleteFunc(f.obstacles, func(o obstacle) bool {
		return !o.support && !overlap(o.box, around, 0) && !overlap(o.box, standing, 0)
	})
}

func overlap(a, b geom.Box, depth float64) bool {
	for axis := range 3 {
		if a[axis+3]-b[axis] <= depth || b[axis+3]-a[axis] <= depth {
			return false
		}
	}
	return true
}
