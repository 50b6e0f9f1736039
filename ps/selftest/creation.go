package selftest

import (
	"slices"
	"strings"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

var (
	textDelete    = msg.Define("feature.delete", "deleting objects", "删除对象")
	textFrames    = msg.Define("feature.frames", "new frames", "新建坐标系")
	textSensors   = msg.Define("feature.sensors", "new sensors", "新建传感器")
	textNewPaths  = msg.Define("feature.paths", "new paths and vias", "新建路径和过渡点")
	textNewWelds  = msg.Define("feature.welds", "new welds", "新建焊点")
	textWeldParts = msg.Define("feature.weld_parts", "setting the parts of welds", "设置焊点的零件")
	textWeldOrder = msg.Define("feature.weld_order", "moving welds within and between paths", "在路径内和路径间移动焊点")
)

// placed is scratch, at a pose with no axis along one of the world's.
func placed(kind ps.Type, in string) ps.Edit {
	e := scratch(kind, in)
	e.After.Pose = new(geom.At(geom.Vec{1234.5, -678, 900}, geom.Vec{170, 5, 80}))
	return e
}

// deleting comes before all else that makes scratch objects, so that a failure leaves only one.
func deleting() feature {
	return feature{name: "delete", title: textDelete, covers: edits(ps.Edit.Deletes), try: func(t *trial) error {
		if _, err := t.create(placed(ps.Frame, "")); verdictOf(err).interrupts {
			return err
		} else if err != nil {
			return notTried(textNeedsOther, "feature", "frames")
		}
		return nil
	}}
}

// atTopAndInGroup creates an object at the top of the tree, and one in a group of resources.
func (t *trial) atTopAndInGroup(kind ps.Type) error {
	if _, err := t.create(placed(kind, "")); err != nil {
		return err
	}
	var groups []*ps.Object
	for _, resource := range t.all(ps.Robot, ps.Device) {
		if group := resource.Parent; group != nil && group.Type == ps.Group && !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	err := onAny(groups, func(group *ps.Object) error {
		_, err := t.create(placed(kind, group.ID))
		return err
	})
	if v := verdictOf(err); v.status == NotTried && !v.interrupts {
		return nil
	}
	return err
}

func frames() feature {
	return feature{name: "frames", title: textFrames, needs: []string{"delete"}, covers: creations(ps.Frame), try: func(t *trial) error {
		return t.atTopAndInGroup(ps.Frame)
	}}
}

func sensors() feature {
	return feature{name: "sensors", title: textSensors, needs: []string{"delete"}, covers: creations(ps.Sensor), try: func(t *trial) error {
		return t.atTopAndInGroup(ps.Sensor)
	}}
}

// newPath makes a scratch path, with the robot and the gun of one of the study's if there is one.
func (t *trial) newPath() (*ps.Object, error) {
	models, err := t.read(ps.Query{IDs: idsOf(t.all(ps.Operation)), Fields: []ps.Field{ps.WithLinks}})
	if err != nil {
		return nil, err
	}
	path := scratch(ps.Operation, "")
	if at := slices.IndexFunc(models, func(o *ps.Object) bool { return o.Robot != "" && o.Gun != "" }); at >= 0 {
		path.Robot = models[at].Robot
		path.Gun = models[at].Gun
	}
	made, err := t.create(path)
	if err != nil {
		return nil, err
	}
	return made[0], nil
}

// newWeld makes a scratch weld at the end of a path, or at the top of the tree.
func (t *trial) newWeld(in string) (point, location *ps.Object, err error) {
	second := placed(ps.WeldLocation, in)
	first := ps.Create(ps.WeldPoint, second.After.Name, geom.Shift(second.After.Pose.XYZ()))
	first.Label = "#weld"
	second.WeldPoint = first.Label
	made, err := t.create(first, second)
	if err != nil {
		return nil, nil, err
	}
	return made[0], made[1], nil
}

// holds fails unless a path has just these points, in this order.
func (t *trial) holds(path *ps.Object, points ...*ps.Object) error {
	found, err := t.read(ps.Query{Under: []string{path.ID}})
	if err == nil && !slices.Equal(idsOf(found), idsOf(points)) {
		return wrong(textReadBack)
	}
	return err
}

func newPaths() feature {
	return feature{name: "paths", title: textNewPaths, needs: []string{"delete"}, covers: creations(ps.Operation, ps.Via), try: func(t *trial) error {
		path, err := t.newPath()
		if err != nil {
			return err
		}
		vias, err := t.create(placed(ps.Via, path.ID), placed(ps.Via, path.ID))
		if err != nil {
			return err
		}
		return t.holds(path, vias...)
	}}
}

func newWelds() feature {
	return feature{name: "welds", title: textNewWelds, needs: []string{"delete", "paths"}, covers: creations(ps.WeldPoint), try: func(t *trial) error {
		path, err := t.newPath()
		if err != nil {
			return err
		}
		_, location, err := t.newWeld(path.ID)
		if err != nil {
			return err
		}
		return t.holds(path, location)
	}}
}

func weldParts() feature {
	return feature{name: "weld_parts", title: textWeldParts, needs: []string{"delete", "welds"}, covers: editsOf(ps.EditParts), try: func(t *trial) error {
		parts := t.all(ps.Part)
		slices.SortStableFunc(parts, func(a, b *ps.Object) int { return strings.Compare(a.Name, b.Name) })
		parts = slices.CompactFunc(parts, func(a, b *ps.Object) bool { return a.Name == b.Name })
		if len(parts) < 2 {
			return notTried(textNothingFits)
		}
		point, _, err := t.newWeld("")
		if err != nil {
			return err
		}
		return t.change(point, ps.EditParts, ps.Value{Items: []string{parts[0].Name, parts[1].Name}, IDs: idsOf(parts[:2]), Leading: parts[1].Name})
	}}
}

// weldOrder moves scratch welds only, since PS might put a copy in the place of one.
func weldOrder() feature {
	return feature{name: "weld_order", title: textWeldOrder, needs: []string{"delete", "paths", "welds"}, covers: editsOf(ps.EditOrder), try: func(t *trial) (err error) {
		var paths [2]*ps.Object
		for i := range paths {
			if paths[i], err = t.newPath(); err != nil {
				return err
			}
		}
		var welds [3]*ps.Object
		for i := range welds {
			if _, welds[i], err = t.newWeld(paths[i/2].ID); err != nil {
				return err
			}
		}
		a, b, c := welds[0], welds[1], welds[2]
		toFront := ps.Reorder([]ps.Route{{Holder: paths[0], Before: []*ps.Object{a, b}, After: []*ps.Object{b, a}}}, map[string]bool{b.ID: true})
		across := ps.Reorder([]ps.Route{
			{Holder: paths[0], Before: []*ps.Object{b, a}, After: []*ps.Object{c, b, a}}, {Holder: paths[1], Before: []*ps.Object{c}},
		}, map[string]bool{c.ID: true})
		for _, edit := range []ps.Edit{toFront, across} {
			if _, err = t.apply(edit); err != nil {
				return err
			}
		}
		return t.holds(paths[0], c, b, a)
	}}
}
