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
	outside   bool // it does not belong to the root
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

func (s setting) rootName() string {
	if !s.hasRoot() {
		return ""
	}
	return s.scope.Roots[0].Name
}

// detail is how much is read of each weld, beside its point's name and place.
type detail struct{ parts, locations, locationPoses bool }

// welds reads every weld of the study, since a list may reach beyond the scope.
func (s setting) welds(ctx context.Context, d detail) ([]*known, error) {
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
	outlying, err := s.scope.OutlyingWelds(ctx, s.Study)
	if err != nil {
		return nil, err
	}
	belongs := make(map[string]bool, len(outlying))
	for _, o := range outlying {
		belongs[o.ID] = true
	}
	welds := make([]*known, len(points.Objects))
	block := make([]known, len(points.Objects))
	for i, o := range points.Objects {
		block[i] = known{Weld: weldlist.Weld{Name: o.Name, Parts: o.PartNames}, point: o, outside: !belongs[o.ID] && !s.scope.Holds(o)}
		welds[i] = &block[i]
	}
	if d.locations || d.locationPoses {
		if err = s.addLocations(ctx, welds, d.locationPoses); err != nil {
			return nil, err
		}
	}
	locate(welds, s.frame.Pose)
	return welds, nil
}

// locate gives the study's welds their places in a frame, and their angles where those were read.
func locate(welds []*known, frame geom.Pose) {
	toFrame := frame.Inverse()
	for _, k := range welds {
		k.At = toFrame.Apply(k.point.Pose.XYZ())
		if location := oriented(k.locations); location != nil && location.Pose != nil {
			k.RPY = new(toFrame.Mul(*location.Pose).RPY())
		}
	}
}

// inFrame gives copies of the study's welds in another frame.
func inFrame(welds []*known, frame geom.Pose) []*known {
	copies := make([]*known, len(welds))
	for i, k := range welds {
		copies[i] = new(*k)
	}
	locate(copies, frame)
	return copies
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
			k.locations = append(k.locations, o)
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
