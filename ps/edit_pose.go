package ps

import "txagent/ps/geom"

// EditPose sets the world pose. What is inside the object or attached to it follows.
const EditPose Property = "pose"

var _ = define(EditPose, kind{
	value:  func(o *Object) Value { return Value{Pose: o.Pose} },
	fields: func(Type) []Field { return []Field{WithPose} },
	moves:  true,
	show:   showPose,
})

// Move is the edit that puts o, whose pose was read, at a world pose.
func Move(o *Object, to geom.Pose) Edit {
	return Edit{ID: o.ID, Type: o.Type, Path: o.Path(), Field: EditPose, Before: o.Value(EditPose), After: Value{Pose: &to}}
}

func showPose(v Value) any {
	if v.Pose == nil {
		return nil
	}
	return v.Pose.Location()
}
