package robots

import (
	"txagent/agent/lookup"
	"txagent/ps"
)

// counts is points by their kind.
type counts struct {
	WeldLocations int `json:"weld_locations"`
	Unplanned     int `json:"welds_in_no_path"`
	Vias          int `json:"path_points"`
	SeamLocations int `json:"continuous_points"`
}

func (c counts) with(point *ps.Object) counts {
	switch {
	case lookup.InNoPath(point):
		c.Unplanned++
	case point.Type == ps.WeldLocation:
		c.WeldLocations++
	case point.Type == ps.Via:
		c.Vias++
	default:
		c.SeamLocations++
	}
	return c
}

func (c counts) total() int { return c.WeldLocations + c.Unplanned + c.Vias + c.SeamLocations }

// countByOperation has the points of no operation under nil.
func countByOperation(points []*ps.Object) map[*ps.Object]counts {
	byOperation := map[*ps.Object]counts{}
	for _, point := range points {
		operation := lookup.OperationOf(point)
		byOperation[operation] = byOperation[operation].with(point)
	}
	return byOperation
}
