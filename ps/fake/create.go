package fake

import (
	"cmp"
	"slices"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// construct creates an edit's object. If it throws, it has created nothing.
func (c *change) construct(i int) (*node, *msg.Message) {
	e := &c.edits[i]
	if e.Type == ps.CollisionPair {
		return c.constructSet(e.After)
	}
	var parent *node
	if e.Type != ps.WeldPoint {
		parent = c.resolve(e.In)
	}
	robot, badRobot := c.linked(e.Type == ps.Operation, e.Robot, ps.Robot)
	gun, badGun := c.linked(e.Type == ps.Operation, e.Gun, ps.Gun)
	point, badPoint := c.linked(e.Type == ps.WeldLocation, e.WeldPoint, ps.WeldPoint)
	signal, badSignal := newSignal(e)
	if thrown := cmp.Or(unfit(e, parent), c.unpaired(i), badRobot, badGun, badPoint, badSignal); thrown != nil {
		return nil, thrown
	}
	n := c.create(e.Type, e.After.Name, parent)
	n.robot, n.gun, n.weldPoint, n.signal = robot, gun, point, signal
	for _, used := range [...]*node{robot, gun, point} {
		if used != nil {
			used.users = append(used.users, n)
		}
	}
	if e.After.Pose != nil {
		n.pose = *e.After.Pose
	}
	if n.Unoriented = e.Unoriented && e.Type == ps.WeldLocation; n.Unoriented || e.Type == ps.WeldPoint {
		n.pose = geom.Identity.WithXYZ(n.pose.XYZ())
	}
	return n, nil
}

// linked is the object that a new one names, if its type has such a link.
func (c *change) linked(has bool, id string, kind ps.Type) (*node, *msg.Message) {
	if !has || id == "" {
		return nil, nil
	}
	nodes, thrown := c.resolveAll(kind, id)
	if thrown != nil {
		return nil, thrown
	}
	return nodes[0], nil
}

func newSignal(e *ps.Edit) (*ps.SignalSpec, *msg.Message) {
	switch {
	case e.Type != ps.Signal:
		return nil, nil
	case e.After.Signal == nil:
		return nil, textFakeBadWrite.With()
	}
	return signalOf("", e.After.Name, e.After.Signal).spec()
}

// unfit is what a new object throws if no cell file could hold it there.
func unfit(e *ps.Edit, parent *node) *msg.Message {
	tree, _ := (&node{Object: Object{Type: e.Type}}).likelyTree()
	fits := textProblem("name", e.After.Name) == nil && (e.After.Pose == nil || hasPlace(e.After))
	switch {
	case parent != nil && parent.Fault == WriteFails:
		return parent.thrown()
	case e.Type == ps.LogicBlock || e.Type == ps.SCLContainer:
		fits = fits && e.After.Name == string(e.Type) && parent != nil && parent.editableLogic() && !(*parent.logicOf(e.Type)).exists()
	case tree == logicTree:
		fits = fits && parent == nil
	default:
		fits = fits && slices.Contains(ps.Types, e.Type) && (parent == nil || parent.tree == tree && parent.depth < MaxDepth)
	}
	if !fits {
		return textFakeBadWrite.With()
	}
	return nil
}

// unpaired throws, as PS would, unless a new weld point and its location are neighbours.
func (c *change) unpaired(i int) *msg.Message {
	switch c.edits[i].Type {
	case ps.WeldPoint:
		i++
	case ps.WeldLocation:
	default:
		return nil
	}
	if i > 0 && i < len(c.edits) {
		point, location := &c.edits[i-1], &c.edits[i]
		if point.Creates() && point.Type == ps.WeldPoint && location.Creates() && location.Type == ps.WeldLocation &&
			point.Label != "" && location.WeldPoint == point.Label {
			return nil
		}
	}
	return textFakeWeldAlone.With()
}
