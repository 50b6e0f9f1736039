package lookup

import (
	"txagent/ps"
	"txagent/ps/geom"
)

// NameCell gives the cell for an object that may be nil.
func NameCell(o *ps.Object) any {
	if o == nil {
		return nil
	}
	return o.Name
}

// PoseCells gives the cells x, y, z, rx, ry, rz for a pose that may be nil.
func PoseCells(pose *geom.Pose) []any {
	if pose == nil {
		return make([]any, 6)
	}
	at := pose.Location()
	return []any{at.X, at.Y, at.Z, at.RX, at.RY, at.RZ}
}
