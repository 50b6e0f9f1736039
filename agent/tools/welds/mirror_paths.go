package welds

import (
	"context"

	"txagent/agent/lookup"
	"txagent/ps"
)

// copyPaths puts each copy beside its original, with its points in order.
func (m *mirrorer) copyPaths(ctx context.Context, operations []*ps.Object) error {
	if len(operations) == 0 {
		return nil
	}
	robot, gun, err := m.equipment(ctx)
	if err != nil {
		return err
	}
	listing, err := m.Study.Read(ctx, ps.Query{Under: lookup.IDs(operations), Depth: 1, Fields: []ps.Field{ps.WithPose, ps.WithLinks}})
	if err != nil {
		return err
	}
	m.outfit = outfit{robot, gun}
	points := map[string][]*ps.Object{}
	for _, o := range listing.Objects {
		points[o.ParentID] = append(points[o.ParentID], o)
	}
	for _, operation := range operations {
		name := m.Rename.pathName(operation.Name)
		beside := placeIn(operation.Parent)
		label := m.make(ps.Edit{Type: ps.Operation, Field: ps.EditExists, After: ps.Value{Name: name}, Robot: robot, Gun: gun}, beside)
		for _, o := range points[operation.ID] {
			if err = m.copyPoint(o, place{label, beside.prefix + name + "/"}); err != nil {
				return err
			}
		}
		m.paths++
	}
	return nil
}

// copyPoint fails rather than leave a hole in a path.
func (m *mirrorer) copyPoint(o *ps.Object, in place) error {
	switch k := m.byPoint[o.WeldPoint]; {
	case o.Type == ps.Via && o.Pose != nil:
		name, _ := m.Rename.apply(o.Name) // every path has its own "home"
		m.make(ps.Create(ps.Via, name, m.reflect(o)), in)
		m.copiedLast(o)
		m.vias++
	case k == nil:
		return textWeldMirrorOtherPoint.With("path", lookup.PathOf(o), "type", o.Type)
	case m.copied[k.point.ID]:
		return textWeldMirrorTwice.With("name", lookup.Short(k.Name))
	default:
		m.copyWeld(k, o, in)
	}
	return nil
}

// equipment gives the ids of the robot that was asked for, and of its gun if it has just one.
func (m *mirrorer) equipment(ctx context.Context) (robot, gun string, err error) {
	if m.Robot == "" {
		return "", "", nil
	}
	match, err := m.One(ctx, m.Robot, lookup.Robot)
	if err != nil {
		return "", "", err
	}
	assembly, err := lookup.ReadAssemblyOf(ctx, m.Study, []string{match[0].ID})
	if err != nil {
		return "", "", err
	}
	robot = match[0].ID
	if mounted := (lookup.Kind{Fits: func(o *ps.Object) bool { return o.Type == ps.Gun && o.AttachedTo == robot }}).Among(assembly.Objects); len(mounted) == 1 {
		gun = mounted[0].ID
	}
	return robot, gun, nil
}
