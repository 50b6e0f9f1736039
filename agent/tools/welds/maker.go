package welds

import (
	"strconv"

	"txagent/agent/lookup"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// place is where a new object goes. The zero place is the top of its tree.
type place struct{ id, prefix string }

func placeIn(o *ps.Object) place {
	if o == nil {
		return place{}
	}
	return place{o.ID, o.Path() + "/"}
}

// landing says where new welds end up.
func landing(home *ps.Object) *msg.Message {
	switch {
	case home == nil:
		return textWeldsLandOnTop.With()
	case home.Type == ps.Group:
		return textWeldsLandInGroup.With("path", lookup.PathOf(home))
	}
	return textWeldsLandInPath.With("path", lookup.PathOf(home))
}

// newWeld is in the world.
type newWeld struct {
	name, locationName string
	at                 geom.Vec
	location           *geom.Pose // nil for a weld that has no orientation
	in                 place
}

// maker gathers edits, and labels what they create.
type maker struct{ edits []ps.Edit }

// make adds a creation, and gives its label.
func (m *maker) make(e ps.Edit, in place) string {
	e.Label = "#" + strconv.Itoa(len(m.edits)+1)
	e.In = in.id
	e.Path = in.prefix + e.After.Name
	m.edits = append(m.edits, e)
	return e.Label
}

// weld creates a point and its location, and gives the point's label.
func (m *maker) weld(w newWeld) string {
	unturned := geom.Identity.WithXYZ(w.at)
	point := m.make(ps.Create(ps.WeldPoint, w.name, unturned), place{})
	location := ps.Create(ps.WeldLocation, w.locationName, unturned)
	location.WeldPoint = point
	location.Unoriented = w.location == nil
	if w.location != nil {
		location.After.Pose = w.location
	}
	m.make(location, w.in)
	return point
}
