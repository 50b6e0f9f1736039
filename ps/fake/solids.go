package fake

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"sync"
	"time"

	"txagent/ps/fake/shapes"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/ps/kin/urdf"
	"txagent/ps/mesh"
	"txagent/store/lazy"
)

// drawings are made when a job needs them, so that opening a cell costs little.
var drawings = lazy.Cache[*drawing]{Idle: time.Minute}

// drawing is a shape's triangles.
type drawing struct {
	triangles []mesh.Triangle
	bounds    geom.Box
	tree      func() *mesh.Mesh
}

// shape is a filled box or, with draw, triangles.
type shape struct {
	box  geom.Box
	key  string // among the drawings
	draw func() ([]mesh.Triangle, error)

	file     string
	unscaled bool // the cell does not say what the file's unit is
}

// solid is a piece of an object's geometry, on a link of its chain.
type solid struct {
	shape
	kin.Frame
}

func (s *shape) drawn() (*drawing, error) {
	return drawings.Load(s.key, func() (*drawing, error) {
		triangles, err := s.draw()
		return &drawing{triangles, mesh.Bounds(triangles), sync.OnceValue(func() *mesh.Mesh { return mesh.New(triangles) })}, err
	})
}

func builtIn(key string, draw func() shapes.Drawing) shape {
	return shape{key: key, draw: func() ([]mesh.Triangle, error) { return draw(), nil }}
}

func drawingOf(name string) func() shapes.Drawing {
	for _, named := range shapes.Named {
		if named.Name == name {
			return named.Draw
		}
	}
	return nil
}

func fileShape(path string, scale geom.Vec) shape {
	key, _ := stamp(path) // reading it tells what is wrong
	return shape{key: fmt.Sprint(key, scale), file: path, draw: func() ([]mesh.Triangle, error) { return readSTL(path, scale) }}
}

func (m *Mesh) shape() shape {
	scale := cmp.Or(m.Scale, 1)
	if m.Shape != "" {
		return builtIn(fmt.Sprint(m.Shape, " ", scale), func() shapes.Drawing {
			return mesh.Placed(drawingOf(m.Shape)(), geom.Pose{0: scale, 5: scale, 10: scale, 15: 1})
		})
	}
	s := fileShape(m.File, geom.Vec{scale, scale, scale})
	s.unscaled = m.Scale == 0
	return s
}

func urdfShape(s urdf.Shape) shape {
	switch s.Kind {
	case urdf.Mesh:
		return fileShape(s.File, s.Size)
	case urdf.Cylinder:
		return builtIn(fmt.Sprint("cylinder ", s.Size), func() shapes.Drawing { return shapes.Cylinder(s.Size) })
	case urdf.Sphere:
		return builtIn(fmt.Sprint("sphere ", s.Size), func() shapes.Drawing { return shapes.Sphere(s.Size[0]) })
	default:
		x, y, z := math.Abs(s.Size[0])/2, math.Abs(s.Size[1])/2, math.Abs(s.Size[2])/2
		return shape{box: geom.Box{-x, -y, -z, x, y, z}}
	}
}

// solids is the object's own geometry, in its frame, with its joints at zero.
func (n *node) solids() (solids []solid) {
	add := func(link int, box geom.Box, m *Mesh) {
		frame := kin.Frame{Link: link, Pose: geom.Identity}
		if box != (geom.Box{}) {
			solids = append(solids, solid{shape{box: box}, frame})
		}
		if m != nil {
			solids = append(solids, solid{m.shape(), frame})
		}
	}
	if n.Turntable != nil {
		add(0, n.Box, n.Mesh)
	} else {
		add(kin.Ground, n.Box, n.Mesh)
	}
	if n.Jaw != nil {
		add(0, n.Jaw.Box, n.Jaw.Mesh)
	}
	if n.urdf != nil {
		for _, s := range n.urdf.Shapes {
			solids = append(solids, solid{urdfShape(s), s.Frame})
		}
	}
	if n.Model != "" {
		solids = appendArm(solids, kin.ModelOf(n.Model))
	}
	return solids
}

// appendArm adds a base too, unless the robot has geometry of its own for one.
func appendArm(solids []solid, model *kin.Model) []solid {
	if solids == nil {
		solids = append(solids, solid{builtIn("base", shapes.Base), kin.Frame{Link: kin.Ground, Pose: geom.Identity}})
	}
	for link, frame := range model.Frames() {
		casting := builtIn(model.Model+strconv.Itoa(link), func() shapes.Drawing { return shapes.Link(model, link) })
		solids = append(solids, solid{casting, kin.Frame{Link: link, Pose: frame}})
	}
	return solids
}

// piece is a solid where it is in the world.
type piece struct {
	geom.Solid          // the box itself, or one around the drawing
	drawing    *drawing // nil for a box
	owner      *node
}

// appendPieces adds the object's own geometry as it is in a posing, which may be nil.
func (n *node) appendPieces(pieces []piece, p *posing) ([]piece, error) {
	solids := n.solids()
	for i, pose := range p.solidPoses(n, solids) {
		placed := piece{Solid: geom.Solid{Pose: pose, Box: solids[i].box}, owner: n}
		if solids[i].draw != nil {
			drawn, err := solids[i].drawn()
			if err != nil {
				return pieces, err
			}
			placed.drawing = drawn
			placed.Box = drawn.bounds
		}
		pieces = append(pieces, placed)
	}
	return pieces, nil
}

// pieces is the geometry of the object and of what is inside it, as they stand.
func (n *node) pieces() (pieces []piece, err error) {
	n.walk(0, func(inner *node) {
		if err == nil {
			pieces, err = inner.appendPieces(pieces, nil)
		}
	})
	return pieces, err
}

// bounds is the smallest world-aligned box around the piece.
func (p *piece) bounds() geom.Box {
	if p.drawing == nil {
		return p.Bounds()
	}
	first := p.Pose.Apply(p.drawing.triangles[0].Corner(0))
	low, high := first, first
	for i := range p.drawing.triangles {
		for corner := range 3 {
			for axis, x := range p.Pose.Apply(p.drawing.triangles[i].Corner(corner)) {
				low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
			}
		}
	}
	return geom.Box{low[0], low[1], low[2], high[0], high[1], high[2]}
}

// boundsOf joins a box around each piece. It is nil without any.
func boundsOf(pieces []piece, around func(*piece) geom.Box) (bounds *geom.Box) {
	for i := range pieces {
		if bounds == nil {
			bounds = new(around(&pieces[i]))
		} else {
			*bounds = bounds.Union(around(&pieces[i]))
		}
	}
	return bounds
}

// bounds is nil too if a file can no longer be read.
func (n *node) bounds() *geom.Box {
	pieces, err := n.pieces()
	if err != nil {
		return nil
	}
	return boundsOf(pieces, (*piece).bounds)
}

func (p *piece) tree() *mesh.Mesh {
	if p.drawing == nil {
		return mesh.NewSolid(p.Box)
	}
	return p.drawing.tree()
}

// gapTo is the distance between two pieces, unless it is above limit.
func (p *piece) gapTo(other *piece, limit float64, query *mesh.Query) (float64, bool) {
	at := mesh.FrameOf(other.Pose.Inverse().Mul(p.Pose))
	if limit == 0 {
		return 0, query.Touches(p.tree(), other.tree(), &at)
	}
	gap, found := query.Nearest(p.tree(), other.tree(), &at, limit)
	return gap.Distance, found
}
