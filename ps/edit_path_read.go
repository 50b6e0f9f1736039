package ps

import (
	"context"
	"maps"
	"slices"
)

// ReadCourses gives the course of each of some paths or groups, and a last one of those weld
// locations among loose that are at the top of the tree.
func (s *Study) ReadCourses(ctx context.Context, holders []*Object, loose []string) ([]Course, error) {
	courses := make([]Course, len(holders)+1)
	at := map[string]int{"": len(holders)}
	query := Query{IDs: loose, Depth: 1, Fields: []Field{WithPose}}
	var under []string
	for i, holder := range holders {
		courses[i] = Course{ID: holder.ID, Path: holder.Path()}
		at[holder.ID] = i
		under = append(under, holder.ID)
	}
	inside, err := s.Read(ctx, Query{Under: under, Depth: 1, Fields: query.Fields})
	if err != nil {
		return nil, err
	}
	objects := inside.Objects
	if len(loose) > 0 { // asked for in the same read, they would come first and spoil the order
		listing, err := s.Read(ctx, query)
		if err != nil {
			return nil, err
		}
		objects = append(objects, slices.DeleteFunc(listing.Objects, func(o *Object) bool { return o.ParentID != "" || o.Type != WeldLocation })...)
	}
	motions, err := s.MotionsOf(ctx, objects)
	if err != nil {
		return nil, err
	}
	for _, o := range objects {
		p := PathPoint{ID: o.ID, Type: o.Type, Name: o.Name, Motion: motions[o.ID]}
		if IsPoint(o.Type) {
			p.Pose = o.Pose
		}
		if o.ParentID == "" {
			p.Motion = p.Motion.Unposed()
		}
		c := &courses[at[o.ParentID]]
		c.Points = append(c.Points, p)
	}
	return courses, s.nameLinks(ctx, courses)
}

// MotionsOf reads the motions of the vias and weld locations among some objects, by their ids.
func (s *Study) MotionsOf(ctx context.Context, objects []*Object) (map[string]*Motion, error) {
	var points Objects
	for _, o := range objects {
		if IsPoint(o.Type) {
			points.IDs = append(points.IDs, o.ID)
		}
	}
	var answer Motions
	if err := s.Ask(ctx, OpMotions, points, &answer); err != nil {
		return nil, err
	}
	motions := make(map[string]*Motion, len(points.IDs))
	for _, m := range answer.Points {
		id := m.ID
		m.ID = ""
		motions[id] = &m
	}
	if at := slices.IndexFunc(points.IDs, func(id string) bool { return motions[id] == nil }); at >= 0 {
		return nil, TextObjectGone.With("id", points.IDs[at])
	}
	return motions, nil
}

// links are the ids of other objects that a motion names.
func (m *Motion) links() (ids []*string) {
	if m == nil {
		return nil
	}
	if m.Tool != "" {
		ids = append(ids, &m.Tool)
	}
	for _, axes := range [][]AxisValue{m.Axes, m.Departure} {
		for i := range axes {
			ids = append(ids, &axes[i].Device)
		}
	}
	return ids
}

// nameLinks fills in Named, on the first course.
func (s *Study) nameLinks(ctx context.Context, courses []Course) error {
	var ids []string
	for _, p := range pointsOf(courses) {
		for _, id := range p.Motion.links() {
			ids = union(ids, *id)
		}
	}
	if ids == nil {
		return nil
	}
	listing, err := s.Read(ctx, Query{IDs: ids})
	if err != nil {
		return err
	}
	for _, o := range listing.Objects {
		courses[0].Name(o)
	}
	return nil
}

// Name notes an object that a motion names.
func (c *Course) Name(o *Object) {
	named := map[string]string{o.ID: o.Path()}
	maps.Copy(named, c.Named) // which other courses may share
	c.Named = named
}
