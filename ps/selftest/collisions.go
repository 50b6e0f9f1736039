package selftest

import (
	"slices"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

var (
	textCollisionSets = msg.Define("feature.collision_sets", "new collision sets", "新建干涉集")
	textCollide       = msg.Define("feature.collisions", "Process Simulate's collision check", "Process Simulate 的干涉检查")
	textCollideLists  = msg.Define("feature.collision_lists", "Process Simulate's collision check without sets", "Process Simulate 不依赖干涉集的干涉检查")

	textMissedCollision = msg.Define("self_test.missed_collision", "two objects in the same place were not found to collide", "两个重叠的对象未被判为干涉")
	textFalseCollision  = msg.Define("self_test.false_collision", "two objects far apart were found to collide", "两个相距很远的对象被判为干涉")
)

// newSet makes a scratch collision set of two objects.
func (t *trial) newSet() (a, b *ps.Object, err error) {
	if a, b, err = t.solids(); err != nil {
		return nil, nil, err
	}
	set := scratch(ps.CollisionPair, "")
	set.After.Lists = []ps.List{{IDs: []string{a.ID}}, {IDs: []string{b.ID}}}
	_, err = t.create(set)
	return a, b, err
}

func collisionSets() feature {
	return feature{name: "collision_sets", title: textCollisionSets, needs: []string{"delete", "measure"}, covers: creations(ps.CollisionPair), try: func(t *trial) error {
		_, _, err := t.newSet()
		return err
	}}
}

func colliding() feature {
	needs := []string{"delete", "measure", "move", "robots", "collision_sets"}
	return feature{name: "collisions", title: textCollide, needs: needs, covers: operations(ps.OpCollide), try: func(t *trial) error {
		a, b, err := t.newSet()
		if err == nil {
			err = t.findsOnlyOverlap(a, b, ps.Postures{})
		}
		if err != nil {
			return err
		}
		err = t.onAnyArm(t.posesAndPutsBack)
		if v := verdictOf(err); v.status == NotTried && !v.interrupts {
			return nil
		}
		return err
	}}
}

// collidingLists is how PS checks what the workcell has planned.
func collidingLists() feature {
	lists := jobsWith(func(query ps.Postures) bool { return len(query.First) > 0 })
	return feature{name: "collision_lists", title: textCollideLists, needs: []string{"measure", "move", "collisions"}, covers: lists, try: func(t *trial) error {
		a, b, err := t.solids()
		if err != nil {
			return err
		}
		return t.findsOnlyOverlap(a, b, ps.Postures{First: []string{a.ID}, Second: []string{b.ID}})
	}}
}

// findsOnlyOverlap puts one object far from the other, and then into its middle.
func (t *trial) findsOnlyOverlap(a, b *ps.Object, query ps.Postures) error {
	var together geom.Vec
	for axis := range together {
		together[axis] = (b.Bounds[axis] + b.Bounds[axis+3] - a.Bounds[axis] - a.Bounds[axis+3]) / 2
	}
	collideAt := func(shift geom.Vec) (bool, error) {
		if err := t.change(a, ps.EditPose, ps.Value{Pose: new(geom.Shift(shift).Mul(*a.Pose))}); err != nil {
			return false, err
		}
		var answer ps.Collisions
		err := t.ask(ps.OpCollide, query, &answer)
		pairs := slices.Concat(answer.Found...)
		return slices.Contains(pairs, [2]string{a.ID, b.ID}) || slices.Contains(pairs, [2]string{b.ID, a.ID}), err
	}
	if collide, err := collideAt(geom.Vec{2: b.Bounds[5] - a.Bounds[2] + 1000}); err != nil {
		return err
	} else if collide {
		return wrong(textFalseCollision)
	}
	// One may fit into the other, so it is slid along until their surfaces meet.
	const steps = 8
	for step := range steps {
		shift := together
		for axis := range shift {
			shift[axis] += float64(step) / steps * (b.Bounds[axis+3] - b.Bounds[axis]) / 1.75
		}
		if collide, err := collideAt(shift); err != nil || collide {
			return err
		}
		if distance, err := t.distance(a, b); err != nil {
			return err
		} else if distance == 0 {
			return wrong(textMissedCollision)
		}
	}
	return notTried(textNothingFits)
}

func (t *trial) posesAndPutsBack(robot ps.RobotState) error {
	posture := postureOf(robot)
	first := robot.Joints[0]
	if first.Limits == nil {
		return notTried(textNothingFits)
	}
	posture[0] = (first.Value + first.Limits[1]) / 2
	return t.leavesAll(func() error {
		return t.ask(ps.OpCollide, ps.Postures{Robot: robot.ID, Joints: [][]float64{posture}}, nil)
	})
}
