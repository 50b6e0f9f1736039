package robots

import (
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

// survey is the paths of a scope, ready to be graded.
type survey struct {
	lookup.Contents
	*reach.Work
	study *ps.Study
	scope lookup.Scope
	// robots has the robot for each point: that of its path, if any, until a what-if replaces it.
	robots []*reach.Robot
	// step is called once for each point in each pass.
	step func()
}

// A check's passes over its points: each is prepared for, then solved, then tried for collisions.
const (
	reachPasses     = 2
	collisionPasses = 3
)

// allPoints has the welds that are in no path too: to leave them out would pass them.
var allPoints = lookup.OfPointType{}.Types

// readScope resolves the argument `operation`. The view also serves further references.
func readScope(ctx context.Context, call *tool.Call, operation string, also ...string) (*lookup.View, lookup.Scope, error) {
	view, err := lookup.Read(ctx, call, append(also, operation))
	if err != nil {
		return nil, lookup.Scope{}, err
	}
	scope, err := view.Operations(ctx, operation)
	return view, scope, err
}

func takeSurvey(ctx context.Context, call *tool.Call, view *lookup.View, scope lookup.Scope, passes int, further ...*ps.Object) (s *survey, err error) {
	s = &survey{study: view.Study, scope: scope}
	if s.Contents, err = scope.Contents(ctx, view.Study, allPoints(), ps.WithPose); err != nil {
		return nil, err
	}
	s.step = progress(call, passes*len(s.Points))
	if s.Work, err = reach.Prepare(ctx, view, s.Points, s.step, further...); err != nil {
		return nil, err
	}
	for _, point := range s.Points {
		s.robots = append(s.robots, s.Owner(point))
	}
	return s, nil
}

// surveyOf serves a check that is given a scope and no view.
func surveyOf(ctx context.Context, call *tool.Call, scope lookup.Scope, passes int) (*survey, error) {
	view, err := lookup.Read(ctx, call, nil)
	if err != nil {
		return nil, err
	}
	return takeSurvey(ctx, call, view, scope, passes)
}

// onePath gives the path that is all of a scope, or nil.
func onePath(scope lookup.Scope, c lookup.Contents) *ps.Object {
	if len(scope.Roots) == 1 && scope.Roots[0].Type != ps.Group && len(c.Operations) == 1 {
		return c.Operations[0]
	}
	return nil
}

// refuse fails for a scope of one path that leaves nothing to check. Among several paths
// such a one is a note, so that it does not hide the others.
func (s *survey) refuse() error {
	switch path := onePath(s.scope, s.Contents); {
	case path == nil:
		return nil
	case len(s.Points) == 0:
		return TextPathHasNoPoints.With("path", lookup.PathOf(path))
	case s.robots[0] == nil:
		return msg.PathHasNoRobot.With("path", lookup.PathOf(path))
	default:
		return nil
	}
}

// emptyPaths gives the operations that hold neither points nor other operations.
func emptyPaths(c lookup.Contents) []*ps.Object {
	holds := map[*ps.Object]bool{}
	for _, o := range slices.Concat(c.Points, c.Operations) {
		holds[lookup.OperationOf(o)] = true
	}
	return slices.DeleteFunc(slices.Clone(c.Operations), func(o *ps.Object) bool { return holds[o] })
}

// crew is a robot, which may be nil, and the indexes of its points.
type crew struct {
	robot  *reach.Robot
	points []int
}

func (s *survey) crews() (crews []crew) {
	index := map[*reach.Robot]int{}
	for i, robot := range s.robots {
		at, known := index[robot]
		if !known {
			at, index[robot], crews = len(crews), len(crews), append(crews, crew{robot: robot})
		}
		crews[at].points = append(crews[at].points, i)
	}
	return crews
}

// used gives each robot once.
func (s *survey) used() (robots []*reach.Robot) {
	for _, c := range s.crews() {
		if c.robot != nil {
			robots = append(robots, c.robot)
		}
	}
	return robots
}

func pathsOf(robots []*reach.Robot) []string {
	paths := make([]string, len(robots))
	for i, robot := range robots {
		paths[i] = lookup.PathOf(robot.Object)
	}
	return paths
}

// graded is a point with what came of trying it.
type graded struct {
	*ps.Object
	reach.Grade
	robot *reach.Robot
	tool  *reach.Tool
}

func (s *survey) grade(ctx context.Context) ([]graded, error) {
	solver, results := reach.NewSolver(s.study, s.step), make([]graded, len(s.Points))
	for _, c := range s.crews() {
		points := make([]*ps.Object, len(c.points))
		for i, index := range c.points {
			points[i] = s.Points[index]
		}
		targets := s.Targets(c.robot, points)
		grades, err := solver.Grade(ctx, c.robot, targets)
		if err != nil {
			return nil, err
		}
		for i, index := range c.points {
			results[index] = graded{points[i], grades[i], c.robot, targets[i].Tool}
		}
	}
	return results, nil
}

// conclude adds what any check of paths has to say about its scope.
func (s *survey) conclude(f *Findings) {
	if len(s.Points) == 0 {
		f.Summary, f.Notes = textNoPointsToCheck.With(), nil
	}
	if empty := emptyPaths(s.Contents); len(empty) > 0 {
		f.NotChecked += len(empty)
		f.Notes = slices.Insert(f.Notes, 0, TextPathsWithoutPoints.With("count", len(empty), "paths", lookup.Paths(empty)))
	}
	if robots := s.used(); len(robots) > 1 && len(s.scope.Roots) > 0 && (len(s.scope.Roots) == 1 || lookup.IsStation(s.scope.Roots)) {
		f.Notes = append(f.Notes, textPathsOfSeveral.With("path", lookup.PathOf(s.scope.Roots[0]), "robots", pathsOf(robots)))
	}
	f.Notes = append(f.Notes, lookup.Notes(s.Elsewhere, s.scope.Note)...)
}
