package fake

import (
	"txagent/ps"
	"txagent/store/msg"
)

var _ = define(ps.EditLogic, property{get: getLogic, set: copyLogic, objection: checkCopy})

func getLogic(resource *node, _ *edit) ps.Value {
	if !resource.logicBlock.exists() {
		return ps.Value{}
	}
	return ps.BlockValue(resource.logicBlock.block.described())
}

func checkCopy(k checker, e *edit) ps.Conflict {
	if source := k.find(e.Source); source != nil && !getLogic(source, e).Equal(e.After) {
		return ps.Conflict{Reason: ps.ReasonChanged, Value: getLogic(source, e)}
	}
	return ps.Conflict{Reason: k.newLogic(ps.LogicBlock, e.target)}
}

func copyLogic(c *change, e *edit, _ ps.Value) *msg.Message {
	resource := e.target
	source := c.resolve(e.Source)
	if !resource.editableLogic() || resource.logicBlock.exists() || !source.exists() || !source.logicBlock.exists() {
		return textFakeBadWrite.With()
	}
	c.create(ps.LogicBlock, string(ps.LogicBlock), resource).block = source.logicBlock.block.unconnected()
	return nil
}
