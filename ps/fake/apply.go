package fake

import (
	"slices"

	"txagent/ps"
	"txagent/store/msg"
)

// change is a batch under way.
type change struct {
	*study
	edits   []ps.Edit
	targets []*node        // by edit; nil for an object that is yet to be created
	labels  map[string]int // the edits that create them
	written []int
	// transferred has, by edit, the locations that an EditOrder has moved.
	transferred map[int]map[*node]bool
}

func (s *study) apply(batch ps.Batch) (ps.Applied, *ps.Fault) {
	c := &change{
		study: s, edits: batch.Edits, targets: make([]*node, len(batch.Edits)),
		labels: map[string]int{}, transferred: map[int]map[*node]bool{},
	}
	if conflicts := c.check(); conflicts != nil {
		return ps.Applied{Outcome: ps.OutcomeRefused, Conflicts: conflicts}, nil
	}
	if len(c.edits) > 0 {
		s.undoGroups++
	}
	result := ps.Applied{Outcome: ps.OutcomeApplied}
	if result.Failed = c.writeAll(false); result.Failed == nil {
		result.Failed = c.writeAll(true)
	}
	if result.Failed != nil {
		if result.Outcome, result.Left = ps.OutcomeRestored, c.writeBack(); result.Left != nil {
			result.Outcome = ps.OutcomePartial
		}
	}
	for i, e := range c.edits {
		if e.Creates() && c.targets[i].exists() {
			result.Created = append(result.Created, ps.Created{Index: i, ID: c.targets[i].tagged})
		}
	}
	return result, nil
}

// resolve takes an id or a label. It gives nil for what is not there, or not yet.
func (c *change) resolve(id string) *node {
	if i, labelled := c.labels[id]; labelled {
		return c.targets[i]
	}
	return c.find(id)
}

// subject is the object that an edit writes to. A logic block stands for its resource's pins.
func (c *change) subject(e *ps.Edit) *node {
	n := c.resolve(e.ID)
	if n != nil && e.Field == ps.EditPin && n.Type == ps.LogicBlock {
		return n.parent
	}
	return n
}

// now is the state of an edit's property.
func (c *change) now(i int) ps.Value {
	if c.edits[i].Field == ps.EditOrder {
		return c.order(&c.edits[i])
	}
	return c.targets[i].value(&c.edits[i])
}

// value is the state of an edit's property, and zero for an object that is not there.
func (n *node) value(e *ps.Edit) (value ps.Value) {
	switch {
	case !n.exists():
	case e.Field == ps.EditPin:
		if p := n.pin(e.Pin); p != nil {
			value.Name = p.name
			value.Items, value.IDs = byName(p.signals)
		}
	case e.Field == ps.EditLogic:
		if n.logicBlock.exists() {
			value = ps.BlockValue(n.logicBlock.block.described())
		}
	case e.Field == ps.EditParts:
		value.Items, value.IDs = byName(n.parts)
	default:
		o := ps.Object{Name: n.Name, Signal: n.signal, Sides: n.sides()}
		if n.placed() {
			o.Pose = &n.pose
		}
		value = o.Value(e.Field)
	}
	return value
}

// writeAll makes the edits that are final, or the others. It stops at a write that throws,
// and reads back only if none did.
func (c *change) writeAll(final bool) *ps.Failure {
	first := len(c.written)
	for i := range c.edits {
		e := &c.edits[i]
		if e.Final() != final {
			continue
		}
		var thrown *msg.Message
		switch {
		case e.Creates():
			c.targets[i], thrown = c.construct(i)
		case e.Field == ps.EditOrder:
			thrown = c.writeOrder(i)
		default:
			c.targets[i] = c.subject(e)
			thrown = c.write(i, e.After, WriteFails)
		}
		if thrown != nil {
			return &ps.Failure{Index: i, Cause: thrown.Error()}
		}
		c.written = append(c.written, i)
	}
	for _, i := range c.written[first:] {
		if !c.now(i).Equal(c.edits[i].After) {
			return &ps.Failure{Index: i}
		}
	}
	return nil
}

// writeBack undoes what it can, and lists the edits that are not at their Before after that.
func (c *change) writeBack() (left []ps.Found) {
	for i, moved := range c.transferred { // also of an edit that threw midway
		_, _ = c.reorder(c.edits[i].Before, moved, WriteOnce)
	}
	for _, i := range c.written {
		if e := &c.edits[i]; !e.Final() && !e.Creates() && !c.onNew(e) && e.Field != ps.EditOrder {
			_ = c.write(i, e.Before, WriteOnce) // what throws is found by reading back
		}
	}
	for _, i := range slices.Backward(c.written) {
		if n := c.targets[i]; c.edits[i].Creates() && !n.inUse(nil) {
			n.gone = true
		}
	}
	for i := range c.edits {
		e, n := &c.edits[i], c.targets[i]
		if now := c.now(i); !now.Equal(e.Before) && (n.exists() || !c.onNew(e)) {
			left = append(left, ps.Found{Index: i, Value: now})
		}
	}
	return left
}

// onNew reports whether the edit is to an object that the batch creates.
func (c *change) onNew(e *ps.Edit) bool {
	_, labelled := c.labels[e.ID]
	return labelled
}

// write gives an edit's property a value. It throws for an object with the fault given.
func (c *change) write(i int, value ps.Value, throwing Fault) *msg.Message {
	e, n := &c.edits[i], c.targets[i]
	switch {
	case !n.exists():
		return textFakeBadWrite.With()
	case n.Fault == throwing:
		return n.thrown()
	case n.Fault == WriteIgnored:
	case e.Deletes() && !n.inUse(nil):
		n.gone = true
	case e.Field == ps.EditName && textProblem("name", value.Name) == nil:
		c.rename(n, value.Name)
	case e.Field == ps.EditPose && n.placed() && hasPlace(value):
		c.move(n, *value.Pose)
	case e.Field == ps.EditParts && n.Type == ps.WeldPoint:
		return c.setParts(n, value.IDs)
	case e.Field == ps.EditPin && n.logicBlock.exists() && e.Pin != nil:
		return c.setPin(n, e.Pin, value.IDs)
	case e.Field == ps.EditLogic && n.editableLogic() && !n.logicBlock.exists():
		return c.copyLogic(n, c.resolve(e.Source))
	default:
		return textFakeBadWrite.With()
	}
	return nil
}

func (n *node) thrown() *msg.Message {
	return textFakeWriteFault.With("name", n.Name, "fault", n.Fault)
}

func hasPlace(value ps.Value) bool {
	return value.Pose != nil && value.Pose.Rigid() && value.Pose.XYZ().InRange()
}

// resolveAll throws at an object that is not of the kind.
func (c *change) resolveAll(kind ps.Type, ids ...string) (nodes []*node, thrown *msg.Message) {
	for _, id := range ids {
		n := c.resolve(id)
		if !n.exists() {
			return nil, textFakeBadWrite.With()
		}
		if n.Type != kind {
			return nil, textFakeWrongType.With("name", n.Name, "type", n.Type, "wanted", kind)
		}
		nodes = append(nodes, n)
	}
	return c.eachOnce(nodes), nil
}

func (c *change) setParts(weld *node, ids []string) *msg.Message {
	parts, thrown := c.resolveAll(ps.Part, ids...)
	if thrown == nil {
		weld.parts = parts
	}
	return thrown
}

func (c *change) setPin(resource *node, wanted *ps.Pin, ids []string) *msg.Message {
	signals, thrown := c.resolveAll(ps.Signal, ids...)
	if thrown != nil {
		return thrown
	}
	p := resource.pin(wanted)
	if p == nil {
		written := Pin{Name: wanted.Name, DataType: wanted.DataType}
		if wanted.Kind != entry && wanted.Kind != exit || written.problem() != nil {
			return textFakeBadWrite.With()
		}
		p = resource.logicBlock.block.add(wanted.Kind, written)
	}
	c.connect(resource.logicBlock, p, signals)
	return nil
}

func (c *change) copyLogic(resource, source *node) *msg.Message {
	if !source.exists() || !source.logicBlock.exists() {
		return textFakeBadWrite.With()
	}
	c.create(ps.LogicBlock, string(ps.LogicBlock), resource).block = source.logicBlock.block.unconnected()
	return nil
}
