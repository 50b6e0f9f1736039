package workcell

import (
	"math"

	"txagent/ps/geom"
	"txagent/ps/mesh"
)

// Sheet is the shape of a part, as bodies on the ground that all have meshes.
type Sheet []Body

// Distance is how far a point is from the part.
func (s Sheet) Distance(point geom.Vec) float64 {
	var query mesh.Query
	origin := geom.Vec{}
	dot := mesh.New([]mesh.Triangle{mesh.NewTriangle(origin, origin, origin)})
	least := math.Inf(1)
	for _, b := range s {
		at := mesh.FrameOf(geom.Identity.WithXYZ(b.Frame.Pose.Inverse().Apply(point)))
		if gap, found := query.Nearest(dot, b.Mesh, &at, min(least, 4*geom.MaxCoordinate)); found {
			least = gap.Distance
		}
	}
	return least
}

// Tilt is the least angle between the z axis of a weld, either way, and the normal of the part
// within a distance of it. It is not known if no surface is that near.
func (s Sheet) Tilt(weld geom.Pose, within float64) (degrees float64, known bool) {
	cosine := 0.0
	for _, b := range s {
		local := mesh.FrameOf(b.Frame.Pose.Inverse().Mul(weld))
		b.Mesh.Around(local.Origin, within, func(normal mesh.Vec) {
			cosine = max(cosine, math.Abs(normal.Dot(local.Z)))
			known = true
		})
	}
	return math.Acos(min(cosine, 1)) / geom.Degree, known
}
