package fake

import (
	"txagent/ps"
	"txagent/store/msg"
)

var _ = define(ps.EditName, property{
	get:       func(n *node, _ *edit) ps.Value { return ps.Value{Name: n.Name} },
	set:       setName,
	objection: fixedName,
})

func setName(c *change, e *edit, to ps.Value) *msg.Message {
	if textProblem("name", to.Name) != nil {
		return textFakeBadWrite.With()
	}
	c.rename(e.target, to.Name)
	return nil
}

// fixedName refuses a resource's logic, whose name is its type.
func fixedName(_ checker, e *edit) ps.Conflict {
	if e.target.tree == logicTree && e.target.parent != nil {
		return ps.Conflict{Reason: ps.ReasonLocked}
	}
	return ps.Conflict{}
}
