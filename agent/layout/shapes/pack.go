package shapes

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"

	"txagent/ps/geom"
	"txagent/ps/mesh"
)

// creaseCosine is that of 35°. Faces that meet at more than this have an edge drawn between them.
const creaseCosine = 0.82

// vertex is a place within a mesh's box, from 0 to 65535 along each axis. So all boxes are one mesh.
type vertex [3]uint16

// packed is a mesh whose triangles share their vertices.
type packed struct {
	id       string // the hash of its bytes
	source   *mesh.Mesh
	vertices []vertex
	corners  []uint32 // three for each triangle
	edges    []uint32 // two for each crease or rim
}

// pack merges the vertices within ever larger cells, until at most so many triangles are left.
func pack(source *mesh.Mesh, most int) *packed {
	p := &packed{source: source}
	triangles := source.Triangles()
	if len(triangles) <= most {
		p.merge(0)
		p.findEdges()
	} else { // the creases of such a mesh are not those of the part, so it gets none
		bounds := source.Bounds()
		cell := max(math.Sqrt(areaOf(triangles)/float64(most)), bounds.Low().Distance(bounds.High())/math.MaxUint16) / 2
		for p.merge(cell); len(p.corners) > 3*most; p.merge(cell) {
			cell *= max(1.2, math.Sqrt(float64(len(p.corners))/float64(3*most)))
		}
	}
	sum := sha256.Sum256(p.appendTo(nil))
	p.id = hex.EncodeToString(sum[:10])
	return p
}

func areaOf(triangles []mesh.Triangle) (area float64) {
	for i := range triangles {
		t := &triangles[i]
		area += t.Corner(1).Minus(t.Corner(0)).Cross(t.Corner(2).Minus(t.Corner(0))).Length() / 2
	}
	return area
}

// merge lets the first vertex in each cell, of so many mm, stand for the others, and drops the
// triangles that this flattens.
func (p *packed) merge(cell float64) {
	bounds := p.source.Bounds()
	var scale, cells geom.Vec
	for axis := range 3 {
		if size := bounds[axis+3] - bounds[axis]; size > 0 {
			scale[axis] = math.MaxUint16 / size
			cells[axis] = 1 / max(1, cell*scale[axis])
		}
	}
	p.vertices = nil
	p.corners = nil
	known := map[uint64]uint32{}
	for _, triangle := range p.source.Triangles() {
		var at [3]vertex
		var keys [3]uint64
		for i, corner := range triangle {
			for axis, length := range corner {
				at[i][axis] = uint16((float64(length)-bounds[axis])*scale[axis] + 0.5)
				keys[i] = keys[i]<<16 | uint64(float64(at[i][axis])*cells[axis])
			}
		}
		if keys[0] == keys[1] || keys[1] == keys[2] || keys[0] == keys[2] {
			continue
		}
		for i, key := range keys {
			index, found := known[key]
			if !found {
				index = uint32(len(p.vertices))
				known[key] = index
				p.vertices = append(p.vertices, at[i])
			}
			p.corners = append(p.corners, index)
		}
	}
}

// places gives the vertices in mm, at a pose of a mesh that fills a box.
func (p *packed) places(box geom.Box, pose geom.Pose) []geom.Vec {
	places := make([]geom.Vec, len(p.vertices))
	for i, v := range p.vertices {
		for axis := range 3 {
			places[i][axis] = box[axis] + (box[axis+3]-box[axis])*float64(v[axis])/math.MaxUint16
		}
		places[i] = pose.Apply(places[i])
	}
	return places
}

// findEdges keeps the sides that are creases, and those that only one triangle has.
func (p *packed) findEdges() {
	type side struct {
		to, triangle, next uint32 // next is another side of the same first vertex, counted from one
		paired, crease     bool
	}
	places := p.places(p.source.Bounds(), geom.Identity)
	normals := make([]geom.Vec, len(p.corners)/3)
	for i := range normals {
		a := places[p.corners[3*i]]
		normals[i] = places[p.corners[3*i+1]].Minus(a).Cross(places[p.corners[3*i+2]].Minus(a)).Unit()
	}
	const longestSearch = 64 // the middle of a fan may have any number of sides
	heads := make([]uint32, len(p.vertices))
	sides := make([]side, 1, len(p.corners)/2+1)
	for i, a := range p.corners {
		b := p.corners[i/3*3+(i+1)%3]
		from, to := min(a, b), max(a, b)
		at := heads[from]
		for tries := 0; at != 0 && sides[at].to != to && tries < longestSearch; tries++ {
			at = sides[at].next
		}
		if s := &sides[at]; at != 0 && s.to == to {
			s.paired = true
			s.crease = s.crease || math.Abs(normals[s.triangle].Dot(normals[i/3])) < creaseCosine
			continue
		}
		sides = append(sides, side{to: to, triangle: uint32(i / 3), next: heads[from]})
		heads[from] = uint32(len(sides) - 1)
	}
	for from, at := range heads {
		for ; at != 0; at = sides[at].next {
			if sides[at].crease || !sides[at].paired {
				p.edges = append(p.edges, uint32(from), sides[at].to)
			}
		}
	}
}

// appendTo writes the format of docs/reference/plan-view.md.
func (p *packed) appendTo(data []byte) []byte {
	order := binary.LittleEndian
	pad := func() { data = append(data, make([]byte, len(data)%4)...) }
	for _, count := range []int{len(p.vertices), len(p.corners) / 3, len(p.edges) / 2} {
		data = order.AppendUint32(data, uint32(count))
	}
	for _, v := range p.vertices {
		for _, length := range v {
			data = order.AppendUint16(data, length)
		}
	}
	pad()
	for _, indices := range [][]uint32{p.corners, p.edges} {
		for _, index := range indices {
			if len(p.vertices) > math.MaxUint16 {
				data = order.AppendUint32(data, index)
			} else {
				data = order.AppendUint16(data, uint16(index))
			}
		}
	}
	pad()
	return data
}
