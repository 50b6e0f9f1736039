package lookup

import (
	"context"
	"slices"

	"txagent/ps"
)

// PointsOrPaths is a weld, a point of a path, or what holds them: an operation, a group or a station.
var PointsOrPaths = Kind{
	Fits: func(o *ps.Object) bool {
		return o.Type == ps.WeldPoint || slices.Contains(LocationTypes, o.Type) || holdsPoints(o)
	},
	Misfit: TextNotPointsOrPaths, Station: true,
}

// PointsIn gives, once each, the locations that objects of the kind PointsOrPaths stand
// for, and the weld points that have none. Of what is inside them it takes only these types.
func (v *View) PointsIn(ctx context.Context, objects []*ps.Object, types []ps.Type) ([]*ps.Object, error) {
	points := slices.DeleteFunc(slices.Clone(objects), holdsPoints)
	if holders := (Kind{Fits: holdsPoints}).Among(objects); len(holders) > 0 {
		inside, err := v.read(ctx, ps.Query{Under: IDs(holders), Types: types})
		if err != nil {
			return nil, err
		}
		points = append(points, inside...)
	}
	return v.Locations(ctx, points)
}
