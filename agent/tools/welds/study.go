package welds

import (
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/agent/weldlist"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/plan/pairing"
	"txagent/store/msg"
)

// known is a weld that a list is held against: one of the study, or of an earlier list,
// which has no point.
type known struct {
	weldlist.Weld
	point     *ps.Object
	locations []*ps.Object
	outside   bool // the root has neither its point nor a location
}

func (k *known) members() []*ps.Object { return append([]*ps.Object{k.point}, k.locations...) }

// groups gives the groups around its point and its locations.
func (k *known) groups() (groups []*ps.Object) {
	for _, o := range k.members() {
		for above := o.Parent; above != nil; above = above.Parent {
			if above.Type == ps.Group && !slices.Contains(groups, above) {
				groups = append(groups, above)
			}
		}
	}
	return groups
}

// setting is the frame and the part of the study that a call is about.
type setting struct {
	*lookup.View
	frame lookup.Frame
	scope lookup.Scope
}

// readSetting also reads further references, for the view to resolve.
func readSetting(ctx context.Context, call *tool.Call, frame, root string, also ...string) (s setting, err error) {
	if s.View, err = lookup.Read(ctx, call, append(also, frame, root), ps.WithPose); err != nil {
		return s, err
	}
	if s.frame, err = s.Frame(ctx, frame); err != nil {
		return s, err
	}
	s.scope, err = s.Root(ctx, root)
	return s, err
}

func (s setting) hasRoot() bool { return len(s.scope.Roots) > 0 }

// holds reports whether an object is in the scope, or is its root.
func (s setting) holds(o *ps.Object) bool {
	for ; o != nil; o = o.Parent {
		if s.isRoot(o) {
			return true
		}
	}
	return !s.hasRoot()
}

func (s setting) isRoot(o *ps.Object) bool {
	return slices.ContainsFunc(s.scope.Roots, func(root *ps.Object) bool { return root.ID == o.ID })
}

// detail is how much is read of each weld, beside its point's name and place.
type detail struct{ parts, locations, locationPoses, angles bool }

// welds reads every weld of the study, since a list may reach beyond the scope.
func (s setting) welds(ctx context.Context, d detail) ([]*known, error) {
	d.locationPoses = d.locationPoses || d.angles
	query := ps.Query{All: true, Types: []ps.Type{ps.WeldPoint}, Fields: []ps.Field{ps.WithPose}}
	if d.parts {
		query.Fields = append(query.Fields, ps.WithParts)
	}
	points, err := s.Study.Read(ctx, query)
	if err != nil {
		return nil, err
	}
	if err = lookup.NeedPoses(points.Objects); err != nil {
		return nil, err
	}
	welds, block, toFrame := make([]*known, len(points.Objects)), make([]known, len(points.Objects)), s.frame.Pose.Inverse()
	for i, o := range points.Objects {
		block[i] = known{Weld: weldlist.Weld{Name: o.Name, At: toFrame.Apply(o.Pose.XYZ()), Parts: o.PartNames}, point: o, outside: !s.holds(o)}
		welds[i] = &block[i]
	}
	if d.locations || d.locationPoses {
		err = s.addLocations(ctx, welds, d.locationPoses)
	}
	for i := 0; d.angles && err == nil && i < len(welds); i++ {
		if location := oriented(welds[i].locations); location != nil {
			welds[i].RPY = new(toFrame.Mul(*location.Pose).RPY())
		}
	}
	return welds, err
}

func (s setting) addLocations(ctx context.Context, welds []*known, poses bool) error {
	query := ps.Query{All: true, Types: []ps.Type{ps.WeldLocation}, Fields: []ps.Field{ps.WithLinks}}
	if poses {
		query.Fields = append(query.Fields, ps.WithPose)
	}
	locations, err := s.Study.Read(ctx, query)
	if err != nil {
		return err
	}
	byPoint := make(map[string]*known, len(welds))
	for _, k := range welds {
		byPoint[k.point.ID] = k
	}
	for _, o := range locations.Objects {
		if k := byPoint[o.WeldPoint]; k != nil {
			k.locations, k.outside = append(k.locations, o), k.outside && !s.holds(o)
		}
	}
	if poses {
		return lookup.NeedPoses(locations.Objects)
	}
	return nil
}

func placesOf(welds []*known) []geom.Vec {
	places := make([]geom.Vec, len(welds))
	for i, k := range welds {
		places[i] = k.At
	}
	return places
}

// toleranceOf checks the argument `tolerance`.
func toleranceOf(given *tool.Length) (float64, error) {
	const widest = 50
	if given == nil {
		return pairing.SamePlace, nil
	}
	if *given < 0 || *given > widest {
		return 0, textWeldTolerance.With("limit", widest)
	}
	// What PS takes for one pose is one place.
	return max(float64(*given), 2*geom.LengthTolerance), nil
}

// some fills an entry's {count} and {names}. With no names it is nil.
func some(entry msg.Entry, names []string) *msg.Message {
	if len(names) == 0 {
		return nil
	}
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = lookup.Short(name)
	}
	return entry.With("count", len(names), "names", short)
}
