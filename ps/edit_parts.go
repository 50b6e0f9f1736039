package ps

// EditParts sets the parts of a weld point.
const EditParts Property = "parts"

var _ = define(EditParts, kind{
	value:  func(o *Object) Value { return Value{Items: o.PartNames, IDs: o.PartIDs} },
	fields: func(Type) []Field { return []Field{WithParts} },
	show:   showItems,
})
