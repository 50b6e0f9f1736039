package placement

import (
	"fmt"
	"math"

	"txagent/agent/tool"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// area is a part of the world, as an argument gives it.
type area struct {
	XMin *tool.Length `json:"x_min,omitzero" label:"Least X|X 下限"`
	XMax *tool.Length `json:"x_max,omitzero" label:"Greatest X|X 上限"`
	YMin *tool.Length `json:"y_min,omitzero" label:"Least Y|Y 下限"`
	YMax *tool.Length `json:"y_max,omitzero" label:"Greatest Y|Y 上限"`
	ZMin *tool.Length `json:"z_min,omitzero" label:"Least Z|Z 下限"`
	ZMax *tool.Length `json:"z_max,omitzero" label:"Greatest Z|Z 上限"`
}

// box is infinite where the area has no bound.
func (a area) box(empty msg.Entry) (box geom.Box, _ error) {
	for i, bound := range []*tool.Length{a.XMin, a.YMin, a.ZMin, a.XMax, a.YMax, a.ZMax} {
		box[i] = math.Inf(i - 3)
		if bound != nil {
			box[i] = float64(*bound)
		}
	}
	for axis, name := range []string{"x", "y", "z"} {
		if box[axis] > box[axis+3] {
			return box, empty.With("axis", name, "min", box[axis], "max", box[axis+3])
		}
	}
	return box, nil
}

// placed reports whether the area is less than the whole floor.
func (a area) placed() bool { return a.XMin != nil || a.XMax != nil || a.YMin != nil || a.YMax != nil }

func spellBounds(b geom.Box) string {
	return fmt.Sprintf("x %.10g…%.10g, y %.10g…%.10g, z %.10g…%.10g", b[0], b[3], b[1], b[4], b[2], b[5])
}
