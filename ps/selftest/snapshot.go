package selftest

import (
	"math"
	"slices"

	"github.com/go-json-experiment/json"

	"txagent/ps"
)

// snapshot is all that the self-test could have changed.
type snapshot struct {
	objects []*ps.Object
	joints  []float64
	rest    []string // the answers of further reads
}

// snapshot leaves out what this PS cannot read, but for the trees.
func (t *trial) snapshot() (s snapshot, err error) {
	if s.objects, err = t.read(ps.Query{All: true, Fields: []ps.Field{ps.WithPose}}); err != nil {
		return s, err
	}
	var robots ps.Robots
	if t.ask(ps.OpRobots, ps.Objects{IDs: idsOf((&trial{objects: s.objects}).all(ps.Robot))}, &robots) == nil {
		for _, robot := range robots.Robots {
			s.joints = append(s.joints, postureOf(robot)...)
		}
	}
	note := func(op ps.Op, args, answer any) {
		if t.ask(op, args, answer) == nil {
			text, _ := json.Marshal(answer, json.Deterministic(true)) // it has just been read from JSON
			s.rest = append(s.rest, string(text))
		}
	}
	note(ps.OpRead, ps.Query{Selected: true}, new(ps.Listing))
	note(ps.OpRead, ps.Query{All: true, Types: []ps.Type{ps.Signal, ps.Module}, Fields: []ps.Field{ps.WithSignal}}, new(ps.Listing))
	note(ps.OpLogic, ps.Objects{}, new(ps.Logics))
	note(ps.OpCollisionSets, struct{}{}, new(ps.CollisionSets))
	return s, nil
}

// isStill fails unless the study is as in the snapshot.
func (t *trial) isStill(before snapshot) error {
	now, err := t.snapshot()
	if err != nil {
		return err
	}
	sameObject := func(a, b *ps.Object) bool {
		return a.ID == b.ID && a.Name == b.Name && a.ParentID == b.ParentID && a.Value(ps.EditPose).Equal(b.Value(ps.EditPose))
	}
	sameJoint := func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
	if !slices.EqualFunc(now.objects, before.objects, sameObject) || !slices.EqualFunc(now.joints, before.joints, sameJoint) || !slices.Equal(now.rest, before.rest) {
		return wrong(textChanged)
	}
	return nil
}

// leavesAll runs work that is to leave the study as it is.
func (t *trial) leavesAll(work func() error) error {
	before, err := t.snapshot()
	if err == nil {
		err = work()
	}
	if err != nil {
		return err
	}
	return t.isStill(before)
}
