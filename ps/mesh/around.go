package mesh

import "math"

// Around calls visit for each triangle within a distance of a point, with its unit normal.
// It passes over triangles of no area.
func (m *Mesh) Around(point Vec, distance float64, visit func(normal Vec)) {
	m.around(&m.nodes[0], point, distance, visit)
}

func (m *Mesh) around(n *node, point Vec, limit float64, visit func(Vec)) {
	box := Frame{n.axes.x.wide(), n.axes.y.wide(), n.axes.z.wide(), n.centre.wide()}
	beyond := box.ApplyBack(point).Abs().Minus(n.half.wide())
	if max(beyond.X, beyond.Y, beyond.Z) > limit+rounding*m.reach {
		return
	}
	if n.link > 0 {
		m.around(&m.nodes[n.link], point, limit, visit)
		m.around(&m.nodes[n.link+1], point, limit, visit)
		return
	}
	triangles := m.leaf(n.link)
	for i := range triangles {
		f := facetOf(&triangles[i])
		normal := f[1].Minus(f[0]).Cross(f[2].Minus(f[0]))
		if normal.Length() < 1e-9 {
			continue
		}
		normal = normal.Unit()
		if f.distanceTo(point, normal) <= limit {
			visit(normal)
		}
	}
}

func (f *facet) distanceTo(point, normal Vec) float64 {
	if f.covers(normal, point) {
		return math.Abs(normal.Dot(point.Minus(f[0])))
	}
	least := math.Inf(1)
	for i := range f {
		edge := f[(i+1)%3].Minus(f[i])
		along := min(max(point.Minus(f[i]).Dot(edge)/edge.Dot(edge), 0), 1)
		least = min(least, f[i].Plus(edge.Times(along)).Minus(point).Length())
	}
	return least
}
