package fake

import (
	"txagent/ps"
	"txagent/store/msg"
)

// property is the editKind of one value on one object. Only get and set are needed.
type property struct {
	get func(n *node, e *edit) ps.Value
	set func(c *change, e *edit, to ps.Value) *msg.Message
	// has reports whether an object has the property, as an operation has no pose.
	has func(k checker, n *node) bool
	// owner is the object that is written to in place of the one named.
	owner func(n *node) *node
	// objection finds a further reason not to begin.
	objection func(k checker, e *edit) ps.Conflict
}

func (p property) find(c *change, e *edit) {
	e.target = c.resolve(e.ID)
	if e.target != nil && p.owner != nil {
		e.target = p.owner(e.target)
	}
}

func (p property) check(k checker, e *edit) ps.Conflict {
	if k.onNew(e) {
		return ps.Conflict{}
	}
	p.find(k.change, e)
	switch n := e.target; {
	case n == nil:
		return ps.Conflict{Reason: ps.ReasonMissing}
	case p.has != nil && !p.has(k, n):
		return ps.Conflict{Reason: ps.ReasonLocked}
	case !e.Field.Equal(p.get(n, e), e.Before):
		return ps.Conflict{Reason: ps.ReasonChanged, Value: p.get(n, e)}
	case n.Locked || n.tree == logicTree && n.parent != nil && n.parent.Locked:
		return ps.Conflict{Reason: ps.ReasonLocked}
	case p.objection != nil:
		return p.objection(k, e)
	default:
		return ps.Conflict{}
	}
}

func (p property) read(_ *change, e *edit) ps.Value {
	if !e.target.exists() {
		return ps.Value{}
	}
	return p.get(e.target, e)
}

func (p property) write(c *change, e *edit) *msg.Message {
	p.find(c, e)
	thrown := p.setUnless(WriteFails, c, e, e.After)
	if thrown == nil && !e.Final() && !c.onNew(e) {
		c.writeBacks = append(c.writeBacks, func() {
			_ = p.setUnless(WriteOnce, c, e, e.Before) // what throws is found by reading back
		})
	}
	return thrown
}

// setUnless throws for an object with the fault given.
func (p property) setUnless(throwing Fault, c *change, e *edit, to ps.Value) *msg.Message {
	switch n := e.target; {
	case !n.exists():
		return textFakeBadWrite.With()
	case n.Fault == throwing:
		return n.thrown()
	case n.Fault == WriteIgnored:
		return nil
	default:
		return p.set(c, e, to)
	}
}

func (n *node) thrown() *msg.Message {
	return textFakeWriteFault.With("name", n.Name, "fault", n.Fault)
}
