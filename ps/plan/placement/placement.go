// Package placement finds where a robot can stand to reach its points. Lengths are mm in the
// world, and angles degrees. The same problem always has the same result.
package placement

import (
	"context"
	"errors"
	"math"
	"slices"

	"txagent/ps/geom"
	"txagent/ps/plan/reach"
)

// Point is a point that the robot is to reach.
type Point struct {
	Pose       geom.Pose
	Tool       geom.Pose // on the flange
	Unoriented bool      // only the position counts
}

// Question asks how the robot would reach a point if it stood elsewhere.
type Question struct {
	Base  geom.Pose
	Point int
}

// ErrBudget ends a stage of the search that has too little of its budget left.
var ErrBudget = errors.New("the budget of solved poses is spent")

// Solver grades questions by their best solution, and says how many poses it has solved for them.
// It fails with ErrBudget rather than solve more than most. After an error, those that were not
// graded have no status. Unless it is thorough, it may give up early on a point without orientation.
type Solver func(ctx context.Context, questions []Question, most int, thorough bool) (_ []reach.Grade, solved int, _ error)

// Problem is a robot, its points and its surroundings.
type Problem struct {
	Floor  Floor
	Arm    *reach.Arm
	Points []Point
	// Area bounds the base's origin. A bound that is not given is infinite.
	Area   geom.Box
	Budget int // of solved poses
	// Solver grades the points that are in none of Paths.
	Solver Solver
	// Paths has points that are graded as their path runs, with the arm and the gun checked.
	Paths     []Path
	Clearance float64 // of the arm and the gun
	// Progress hears how many poses have been solved.
	Progress func(solved int)
}

// Spot is where the robot's base might be. It turns about the vertical only.
type Spot struct {
	At geom.Vec
	RZ float64
}

// Place is a spot with what was found there.
type Place struct {
	Spot
	Pose   geom.Pose
	Grades []reach.Grade // by point
	Score
	Inspection
}

// Score sums grades up.
type Score struct {
	Reached, Singular int
	Margin, Room      float64 // the least; infinite if no point has joints
	// These guide where there is no margin. They say how far from the arm's ideal distance the
	// nearest missed point is, and the worst of those without orientation.
	missedOffset, unorientedOffset float64
}

// Result is what a search found.
type Result struct {
	// Best has the best place first, and then others that differ only in margin.
	Best    []*Place
	Present *Place // nil if the search was stopped at once
	Solved  int    // poses
	Tried   int    // places that have room
	// Confirmed is false if the search ended before the points without orientation had their
	// thorough search from the best places.
	Confirmed bool

	Bounds geom.Box // that were searched
	Scene  geom.Box // the bounds and the points near them
	Step   float64  // of the cells
	Cells  []Cell   // without those that were not tried
}

// Cell is a square of the floor.
type Cell struct {
	Middle  geom.Vec
	Best    *Place // nil if it has no room
	Blocker int    // what then is in the way: an index of Floor.Obstacles or KeptOut
}

// Search goes from a grid over the whole area to fine steps around its best places. If the robot
// can run its paths where it stands, a place where it would be slower ranks below any where it
// would not. With an error it gives the best so far.
func Search(ctx context.Context, p Problem) (Result, error) {
	s, err := newSearch(ctx, p)
	if err != nil {
		return Result{}, err
	}
	err = s.run()
	best := s.best()
	for _, place := range append(slices.Clip(best), s.present) {
		s.explain(place)
	}
	return Result{
		Best: best, Present: s.present, Solved: s.solved, Tried: len(s.found), Confirmed: s.confirmed,
		Bounds: s.bounds, Scene: s.scene, Step: s.grid.step, Cells: s.cells(),
	}, err
}

// HasMargin reports whether any point that is reached has joints.
func (s Score) HasMargin() bool { return !math.IsInf(s.Margin, 1) }
