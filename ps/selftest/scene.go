package selftest

import (
	"bytes"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

const readFeature = "read"

var (
	textRead     = msg.Define("feature.read", "reading the study", "读取研究")
	textSelect   = msg.Define("feature.select", "selecting objects", "选择对象")
	textMove     = msg.Define("feature.move", "moving objects", "移动对象")
	textRename   = msg.Define("feature.rename", "renaming objects", "重命名对象")
	textMeasure  = msg.Define("feature.measure", "boxes and distances", "包围盒与距离")
	textCapture  = msg.Define("feature.capture", "pictures", "截图")
	textSaveCopy = msg.Define("feature.save_copy", "saving a copy of the study", "另存研究副本")
	textCode     = msg.Define("feature.code", "running C#", "运行 C# 代码")

	textNotFoundAgain = msg.Define("self_test.not_found_again", "an object was not found again by its id or name", "无法再按编号或名称找到某个对象")
	textBadDistance   = msg.Define("self_test.bad_distance", "the distance between two objects does not fit their boxes", "两个对象的距离与其包围盒不符")
	textBadAnswer     = msg.Define("self_test.bad_answer", "the answer is not the right one", "返回的结果不正确")
)

func reading() feature {
	return feature{name: readFeature, title: textRead, covers: operations(ps.OpRead), try: func(t *trial) error {
		objects, err := t.read(ps.Query{All: true, Fields: []ps.Field{ps.WithPose, ps.WithLinks}})
		if err != nil {
			return err
		}
		return onAny(objects, func(o *ps.Object) error {
			for _, query := range []ps.Query{{IDs: []string{o.ID}}, {Names: []string{o.Name}}} {
				found, err := t.read(query)
				if err != nil {
					return err
				}
				if !slices.Contains(idsOf(found), o.ID) {
					return wrong(textNotFoundAgain)
				}
			}
			return nil
		})
	}}
}

func selecting() feature {
	return feature{name: "select", title: textSelect, covers: operations(ps.OpSelect), try: func(t *trial) error {
		before, err := t.read(ps.Query{Selected: true})
		if err != nil {
			return err
		}
		// A link or a solid that is selected could not be selected again.
		if slices.ContainsFunc(before, func(o *ps.Object) bool { return !slices.Contains(idsOf(t.objects), o.ID) }) {
			return notTried(textNothingFits)
		}
		return onAny(t.all(ps.Device, ps.Robot, ps.Part, ps.Frame), func(o *ps.Object) error {
			t.undo = append(t.undo, func() error { return t.selectOnly(idsOf(before)) })
			return t.selectOnly([]string{o.ID})
		})
	}}
}

func (t *trial) selectOnly(ids []string) error {
	if err := t.write(ps.OpSelect, ps.Objects{IDs: ids}, nil); err != nil {
		return err
	}
	now, err := t.read(ps.Query{Selected: true})
	if err == nil && !slices.Equal(slices.Sorted(slices.Values(idsOf(now))), slices.Sorted(slices.Values(ids))) {
		return wrong(textReadBack)
	}
	return err
}

// movable are objects that can be put back exactly.
func (t *trial) movable(types ...ps.Type) []*ps.Object {
	return slices.DeleteFunc(t.all(types...), func(o *ps.Object) bool { return o.Pose == nil || !o.Pose.Rigid() })
}

func moving() feature {
	return feature{name: "move", title: textMove, covers: editsOf(ps.EditPose), try: func(t *trial) error {
		return onAny(t.movable(ps.Device, ps.Frame, ps.Part, ps.Robot), func(o *ps.Object) error {
			to := o.Pose.Mul(geom.At(geom.Vec{100, 20, 3}, geom.Vec{10, 20, 30}))
			return t.change(o, ps.EditPose, ps.Value{Pose: &to})
		})
	}}
}

func renaming() feature {
	return feature{name: "rename", title: textRename, covers: editsOf(ps.EditName), try: func(t *trial) error {
		return onAny(t.all(ps.Device, ps.Frame, ps.Operation, ps.Part, ps.Robot), func(o *ps.Object) error {
			return t.change(o, ps.EditName, ps.Value{Name: scratchName() + "_测试"})
		})
	}}
}

// solids gives two movable objects with geometry and nothing else inside or attached, with their bounds.
func (t *trial) solids() (first, second *ps.Object, err error) {
	holders := t.holders()
	leaves := slices.DeleteFunc(t.movable(ps.Device, ps.Part), func(o *ps.Object) bool { return holders[o.ID] })
	found, err := t.read(ps.Query{IDs: idsOf(leaves[:min(len(leaves), candidates)]), Fields: []ps.Field{ps.WithPose, ps.WithBounds, ps.WithLinks}})
	if err != nil {
		return nil, nil, err
	}
	found = slices.DeleteFunc(found, func(o *ps.Object) bool { return o.Bounds == nil || o.AttachedTo != "" })
	if len(found) < 2 {
		return nil, nil, notTried(textNothingFits)
	}
	return found[0], found[1], nil
}

// distance is between the surfaces of two objects that have geometry.
func (t *trial) distance(a, b *ps.Object) (float64, error) {
	var clearance ps.Clearance
	if err := t.ask(ps.OpDistance, ps.Objects{IDs: []string{a.ID, b.ID}}, &clearance); err != nil {
		return 0, err
	}
	if clearance.Distance == nil {
		return 0, wrong(textBadDistance)
	}
	return *clearance.Distance, nil
}

func measuring() feature {
	readsBounds := jobsWith(func(query ps.Query) bool { return slices.Contains(query.Fields, ps.WithBounds) })
	covers := func(op ps.Op, args any) bool { return op == ps.OpDistance || readsBounds(op, args) }
	return feature{name: "measure", title: textMeasure, covers: covers, try: func(t *trial) error {
		a, b, err := t.solids()
		if err != nil {
			return err
		}
		distance, err := t.distance(a, b)
		if err != nil {
			return err
		}
		var least, most geom.Vec
		for axis := range least {
			least[axis] = max(0, a.Bounds[axis]-b.Bounds[axis+3], b.Bounds[axis]-a.Bounds[axis+3])
			most[axis] = max(math.Abs(a.Bounds[axis+3]-b.Bounds[axis]), math.Abs(b.Bounds[axis+3]-a.Bounds[axis]))
		}
		const slack = 1 // mm; a box and a distance may come from different meshes
		if distance < least.Length()-slack || distance > most.Length()+slack {
			return wrong(textBadDistance)
		}
		return nil
	}}
}

func capturing() feature {
	return feature{name: "capture", title: textCapture, covers: operations(ps.OpCapture), try: func(t *trial) error {
		subjects := t.all(ps.Gun, ps.Robot, ps.Device)
		var picture ps.Picture
		if err := t.ask(ps.OpCapture, ps.Objects{IDs: idsOf(subjects[:min(len(subjects), 1)])}, &picture); err != nil {
			return err
		}
		if _, err := png.DecodeConfig(bytes.NewReader(picture.PNG)); err != nil {
			return wrong(textBadAnswer)
		}
		return nil
	}}
}

func savingCopy() feature {
	return feature{name: "save_copy", title: textSaveCopy, covers: operations(ps.OpSaveCopy), try: func(t *trial) error {
		folder, err := os.MkdirTemp("", "txagent-self-test-")
		if err != nil {
			return notTried(textNothingFits)
		}
		defer os.RemoveAll(folder)
		path := filepath.Join(folder, "copy.psz")
		if err = t.write(ps.OpSaveCopy, ps.Copy{Path: path}, nil); err != nil {
			return err
		}
		if info, err := os.Stat(path); err != nil || info.Size() == 0 {
			return wrong(textReadBack)
		}
		return nil
	}}
}

func runningCode() feature {
	return feature{name: "code", title: textCode, covers: operations(ps.OpCompile, ps.OpRun), try: func(t *trial) error {
		source := ps.Source{Code: "return TxApplication.ActiveDocument == null ? 0 : 6 * 7;"}
		var compiled ps.Compiled
		if err := t.ask(ps.OpCompile, source, &compiled); err != nil {
			return err
		}
		if len(compiled.Errors) > 0 {
			return wrong(textJobFailed, "code", compiled.Errors[0].Number)
		}
		var ran ps.Ran
		if err := t.write(ps.OpRun, source, &ran); err != nil {
			return err
		}
		if ran.Value == nil || *ran.Value != "42" {
			return wrong(textBadAnswer)
		}
		return nil
	}}
}
