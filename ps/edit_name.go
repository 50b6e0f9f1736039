package ps

// EditName renames an object.
const EditName Property = "name"

var _ = define(EditName, kind{
	value:   func(o *Object) Value { return Value{Name: o.Name} },
	restore: restoreNames,
	stage:   renaming,
})

// Renames gives the edits that rename objects to names, which is keyed by id. They are
// made together because a new name also changes the paths below it.
func Renames(objects []*Object, names map[string]string) []Edit {
	nameAfter := func(o *Object) string {
		if name, renamed := names[o.ID]; renamed {
			return name
		}
		return o.Name
	}
	edits := make([]Edit, len(objects))
	for i, o := range objects {
		edits[i] = Edit{
			ID: o.ID, Type: o.Type, Path: o.Path(), PathAfter: o.pathBy(nameAfter),
			Field: EditName, Before: o.Value(EditName), After: Value{Name: nameAfter(o)},
		}
	}
	return edits
}

func restoreNames(inverse *Inverse, made []located) {
	objects := make([]*Object, len(made))
	oldNames := make(map[string]string, len(made))
	for i, e := range made {
		objects[i] = e.object
		oldNames[e.object.ID] = e.Before.Name
	}
	inverse.Edits = append(inverse.Edits, Renames(objects, oldNames)...)
}
