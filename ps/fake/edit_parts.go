package fake

import (
	"cmp"
	"slices"

	"txagent/ps"
	"txagent/store/msg"
)

var _ = define(ps.EditParts, property{get: getParts, set: setParts, has: func(_ checker, n *node) bool { return n.Type == ps.WeldPoint }})

func getParts(weld *node, _ *edit) (value ps.Value) {
	value.Items, value.IDs = byName(weld.parts)
	value.Leading = weld.leadingPart()
	return value
}

// leadingPart is the name of the first of a weld's parts, if that still exists.
func (n *node) leadingPart() string {
	if len(n.parts) == 0 || !n.parts[0].exists() {
		return ""
	}
	return n.parts[0].Name
}

func setParts(c *change, e *edit, to ps.Value) *msg.Message {
	if e.target.Type != ps.WeldPoint {
		return textFakeBadWrite.With()
	}
	parts, thrown := c.resolveAll(ps.Part, to.IDs...)
	if thrown != nil {
		return thrown
	}
	leading := cmp.Or(to.Leading, e.target.leadingPart())
	if at := slices.IndexFunc(parts, func(part *node) bool { return part.Name == leading }); at > 0 {
		parts = slices.Concat(parts[at:at+1], parts[:at], parts[at+1:])
	}
	e.target.parts = parts
	return nil
}
