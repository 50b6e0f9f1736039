package ps

import "slices"

// EditLogic copies the logic of the edit's Source to a resource that has none. A value is
// zero for no logic block, and else BlockValue. It cannot be written back.
const EditLogic Property = "logic"

var _ = define(EditLogic, kind{final: always, show: showItems})

// BlockValue is a logic block as EditLogic sees it: its pins, as "entry Name", sorted.
func BlockValue(b *Block) Value {
	v := Value{Name: string(LogicBlock)}
	for _, pin := range b.Pins {
		v.Items = append(v.Items, pin.Kind+" "+pin.Name)
	}
	slices.Sort(v.Items)
	return v
}
