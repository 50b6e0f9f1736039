package fake

import (
	"txagent/ps"
	"txagent/store/msg"
)

var _ = define(ps.EditPin, property{get: getPin, set: setPin, has: hasLogicBlock, owner: resourceOfBlock})

func hasLogicBlock(k checker, n *node) bool {
	return n.logicBlock.exists() || k.claimed[claim{ps.LogicBlock, n.ID}]
}

// resourceOfBlock lets a logic block stand for its resource's pins.
func resourceOfBlock(n *node) *node {
	if n.Type == ps.LogicBlock {
		return n.parent
	}
	return n
}

func getPin(resource *node, e *edit) (value ps.Value) {
	if p := resource.pin(e.Pin); p != nil {
		value.Name = p.name
		value.Items, value.IDs = byName(p.signals)
	}
	return value
}

func setPin(c *change, e *edit, to ps.Value) *msg.Message {
	resource := e.target
	if !resource.logicBlock.exists() || e.Pin == nil {
		return textFakeBadWrite.With()
	}
	signals, thrown := c.resolveAll(ps.Signal, to.IDs...)
	if thrown != nil {
		return thrown
	}
	p := resource.pin(e.Pin)
	if p == nil {
		written := Pin{Name: e.Pin.Name, DataType: e.Pin.DataType}
		if e.Pin.Kind != entry && e.Pin.Kind != exit || written.problem() != nil {
			return textFakeBadWrite.With()
		}
		p = resource.logicBlock.block.add(e.Pin.Kind, written)
	}
	c.connect(resource.logicBlock, p, signals)
	return nil
}
