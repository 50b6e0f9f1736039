package fake

import (
	"txagent/ps"
	"txagent/store/msg"
)

var _ = define(ps.EditParts, property{get: getParts, set: setParts, has: func(_ checker, n *node) bool { return n.Type == ps.WeldPoint }})

func getParts(weld *node, _ *edit) (value ps.Value) {
	value.Items, value.IDs = byName(weld.parts)
	return value
}

func setParts(c *change, e *edit, to ps.Value) *msg.Message {
	if e.target.Type != ps.WeldPoint {
		return textFakeBadWrite.With()
	}
	parts, thrown := c.resolveAll(ps.Part, to.IDs...)
	if thrown == nil {
		e.target.parts = parts
	}
	return thrown
}
