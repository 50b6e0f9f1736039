package mesh

import "math"

// facet is a triangle in full precision.
type facet [3]Vec

func (t *Triangle) corner(i int) Vec {
	return Vec{float64(t[i][0]), float64(t[i][1]), float64(t[i][2])}
}

func (f *facet) set(t *Triangle) { f[0], f[1], f[2] = t.corner(0), t.corner(1), t.corner(2) }

func facetOf(t *Triangle) (f facet) {
	f.set(t)
	return f
}

// noise is the distance, in mm, that rounding alone can make.
const noise = 1e-9

var next = [3]int{1, 2, 0}

// normal is not of unit length. It is zero for a triangle too thin to have one: its edges then stand for it.
func (f *facet) normal() Vec {
	u, v := f[1].Minus(f[0]), f[2].Minus(f[0])
	n := u.Cross(v)
	if size := u.Dot(u) + v.Dot(v); n.Dot(n) <= 1e-16*size*size {
		return Vec{}
	}
	return n
}

// heights gives how far each corner lies along n from a point.
func (f *facet) heights(n, from Vec) Vec {
	base := n.Dot(from)
	return Vec{n.Dot(f[0]) - base, n.Dot(f[1]) - base, n.Dot(f[2]) - base}
}

func (f *facet) lowest(n Vec) float64 { return min(n.Dot(f[0]), n.Dot(f[1]), n.Dot(f[2])) }

// covers reports whether a point lies over the facet, whose normal is n.
func (f *facet) covers(n, point Vec) bool {
	for i := range 3 {
		if n.Dot(f[next[i]].Minus(f[i]).Cross(point.Minus(f[i]))) < 0 {
			return false
		}
	}
	return true
}

// oneSide reports whether three heights are all above the limit, or all below its negative.
func oneSide(h Vec, limit float64) bool {
	return h.X > limit && h.Y > limit && h.Z > limit || h.X < -limit && h.Y < -limit && h.Z < -limit
}

// pierces finds where an edge of f, whose corners are at these heights over g, passes through g.
func (f *facet) pierces(heights Vec, g *facet, n Vec) (Vec, bool) {
	h := [3]float64{heights.X, heights.Y, heights.Z}
	for i, j := range &next {
		if h[i] > 0 == (h[j] > 0) {
			continue
		}
		point := f[i].Plus(f[j].Minus(f[i]).Times(h[i] / (h[i] - h[j])))
		if g.covers(n, point) {
			return point, true
		}
	}
	return Vec{}, false
}

// face is a facet with its unit normal.
type face struct {
	facet
	normal Vec
}

// approach is where two facets come nearest.
type approach struct {
	squared float64
	a, b    Vec
}

// nearest finds where two faces come nearest, unless they are more than limit apart.
func nearest(a, b *face, limit float64) (approach, bool) {
	limit += noise
	overB := a.heights(b.normal, b.facet[0])
	if oneSide(overB, limit) {
		return approach{}, false
	}
	overA := b.heights(a.normal, a.facet[0])
	if oneSide(overA, limit) {
		return approach{}, false
	}
	if point, ok := a.pierces(overB, &b.facet, b.normal); ok {
		return approach{0, point, point}, true
	}
	if point, ok := b.pierces(overA, &a.facet, a.normal); ok {
		return approach{0, point, point}, true
	}
	best, settled := nearestEdges(&a.facet, &b.facet, limit)
	if !settled {
		best = a.overFace(overB, b, best)
		swapped := b.overFace(overA, a, approach{best.squared, best.b, best.a})
		best = approach{swapped.squared, swapped.b, swapped.a}
	}
	if best.squared <= noise*noise {
		best.squared = 0
	}
	return best, best.squared <= limit*limit
}

// overFace improves on best with the corners of f that lie over g.
func (f *face) overFace(heights Vec, g *face, best approach) approach {
	if g.normal == (Vec{}) {
		return best
	}
	for i, h := range [3]float64{heights.X, heights.Y, heights.Z} {
		if h*h < best.squared && g.covers(g.normal, f.facet[i]) {
			best = approach{h * h, f.facet[i], f.facet[i].Minus(g.normal.Times(h))}
		}
	}
	return best
}

// nearestEdges tries the nine pairs of edges. The line between two edges' nearest points
// also bounds the facets' distance from below, which often settles the matter early.
func nearestEdges(a, b *facet, limit float64) (best approach, settled bool) {
	best.squared = math.Inf(1)
	for i, j := range &next {
		for k, l := range &next {
			p, q := nearestOnSegments(a[i], a[j], b[k], b[l])
			line := q.Minus(p)
			squared := line.Dot(line)
			if squared >= best.squared {
				continue
			}
			best = approach{squared, p, q}
			apart := b.lowest(line) + a.lowest(Vec{}.Minus(line))
			if apart >= squared*(1-1e-9) || apart > 0 && apart*apart > limit*limit*squared {
				return best, true
			}
		}
	}
	return best, false
}

func nearestOnSegments(a0, a1, b0, b1 Vec) (Vec, Vec) {
	u, v, w := a1.Minus(a0), b1.Minus(b0), b0.Minus(a0)
	uu, uv, vv := u.Dot(u), u.Dot(v), v.Dot(v)
	// Cross products keep their precision where the segments are nearly parallel.
	n := u.Cross(v)
	s := share(w.Cross(v).Dot(n), n.Dot(n))
	t := share(float64(s*uv)-w.Dot(v), vv)
	s = share(float64(t*uv)+w.Dot(u), uu)
	return a0.Plus(u.Times(s)), b0.Plus(v.Times(t))
}

// share is part / whole, kept between 0 and 1.
func share(part, whole float64) float64 {
	if part <= 0 {
		return 0
	}
	if part >= whole {
		return 1
	}
	return part / whole
}
