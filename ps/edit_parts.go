package ps

// EditParts sets the parts of a weld point. The leading part is the value's, or else the
// former one if that stays, or else the first.
const EditParts Property = "parts"

var _ = define(EditParts, kind{
	value:  func(o *Object) Value { return Value{Items: o.PartNames, IDs: o.PartIDs, Leading: o.LeadingPart} },
	fields: func(Type) []Field { return []Field{WithParts} },
	show:   showItems,
})
