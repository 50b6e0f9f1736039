package repath

import (
	"context"
	"fmt"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/pathcheck"
	"txagent/ps"
	"txagent/store/msg"
)

var textSeveralGuns = msg.Define("ambiguous.gun",
	"“{robot}” carries several guns: {guns}. Say which one, in gun.",
	"“{robot}”装有多把焊枪：{guns}。请在 gun 中指明一把。")

// AddPath adds an empty weld path for a robot, which Edits creates if it is given Points. It
// fails if the robot has no workcell.
func (r *Rewrite) AddPath(ctx context.Context, robot *ps.Object) (*Path, error) {
	if r.Survey == nil {
		return nil, r.NoSurvey()
	}
	operation := &ps.Object{ID: fmt.Sprint("#", len(r.Paths)+1), Type: ps.Operation, Tree: ps.Operations, Robot: robot.ID}
	gun, err := MountedGun(ctx, r.Study, robot)
	if err != nil {
		return nil, err
	}
	if gun != nil {
		operation.Gun = gun.ID
	}
	if operation.Parent, err = GroupOfPaths(ctx, r.Study, robot); err != nil {
		return nil, err
	}
	if operation.Parent != nil {
		operation.ParentID = operation.Parent.ID
	}
	if operation.Name, err = r.freeName(ctx, robot.Name+"_WELD"); err != nil {
		return nil, err
	}
	p := &Path{Holder: operation, course: ps.Course{ID: operation.ID, Path: operation.Path()}, reports: map[float64]*pathcheck.Report{}}
	if p.Today, err = r.Survey.NewPath(ctx, operation, r.Setup()); err != nil {
		return nil, err
	}
	if p.Blends, err = BlendsOf(ctx, r.Study, robot.ID); err != nil {
		return nil, err
	}
	r.Paths = append(r.Paths, p)
	return p, nil
}

// IsNew reports whether the path is one of AddPath.
func (p *Path) IsNew() bool { return ps.IsLabel(p.Holder.ID) }

func (r *Rewrite) freeName(ctx context.Context, wanted string) (string, error) {
	name := wanted
	for number := 2; ; number++ {
		twins, err := r.Study.Read(ctx, ps.Query{Names: []string{name}, Types: []ps.Type{ps.Operation}})
		if err != nil {
			return "", err
		}
		if len(twins.Objects) == 0 && !slices.ContainsFunc(r.Paths, func(p *Path) bool { return p.Holder.Name == name }) {
			return name, nil
		}
		name = fmt.Sprint(wanted, number)
	}
}

func (p *Path) creation() ps.Edit {
	o := p.Holder
	return ps.Edit{Type: ps.Operation, Path: o.Path(), Field: ps.EditExists, After: ps.Value{Name: o.Name}, Label: o.ID, In: o.ParentID, Robot: o.Robot, Gun: o.Gun}
}

// MountedGun gives a robot's one gun, or nil if it carries none.
func MountedGun(ctx context.Context, study *ps.Study, robot *ps.Object) (*ps.Object, error) {
	guns, err := lookup.ReadGunsOn(ctx, study, []string{robot.ID})
	if err != nil {
		return nil, err
	}
	mounted := slices.DeleteFunc(guns.Objects, func(o *ps.Object) bool { return o.AttachedTo != robot.ID })
	switch len(mounted) {
	case 0:
		return nil, nil
	case 1:
		return mounted[0], nil
	}
	return nil, textSeveralGuns.With("robot", lookup.PathOf(robot), "guns", WithIDs(mounted))
}

// GroupOfPaths gives the group that has all of a robot's paths, or else the one that is named as the
// nearest group above the robot, or else nil for the top of the tree.
func GroupOfPaths(ctx context.Context, study *ps.Study, robot *ps.Object) (*ps.Object, error) {
	query := ps.Query{Using: []string{robot.ID}, Types: []ps.Type{ps.Operation, ps.Group}, Fields: []ps.Field{ps.WithLinks}}
	for above := robot.Parent; above != nil; above = above.Parent {
		query.Names = append(query.Names, above.Name)
	}
	near, err := study.Read(ctx, query)
	if err != nil {
		return nil, err
	}
	var homes []*ps.Object
	for _, path := range lookup.Path.Among(near.Objects) {
		if path.Robot == robot.ID {
			homes = append(homes, path.Parent)
		}
	}
	homes = slices.Compact(homes)
	if len(homes) == 1 && (homes[0] == nil || IsGroupOfPaths(homes[0])) {
		return homes[0], nil
	}
	for above := robot.Parent; above != nil; above = above.Parent {
		named := lookup.Kind{Fits: func(o *ps.Object) bool { return IsGroupOfPaths(o) && o.Name == above.Name }}.Among(near.Objects)
		if len(named) == 1 {
			return named[0], nil
		}
	}
	return nil, nil
}

// IsGroupOfPaths reports whether an object is a group in the tree of operations.
func IsGroupOfPaths(o *ps.Object) bool { return o.Type == ps.Group && o.Tree == ps.Operations }

// WithIDs names objects so that twins can be told apart.
func WithIDs(objects []*ps.Object) []string {
	texts := lookup.Paths(objects)
	for i, o := range objects {
		texts[i] += " (id " + o.ID + ")"
	}
	return texts
}
