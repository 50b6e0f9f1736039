package selftest

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"txagent/ps"
	"txagent/store/msg"
)

// candidates is how many objects are offered to PS, in search of one that is not locked.
const candidates = 20

// trial is what a feature is tried with.
type trial struct {
	ctx     context.Context
	study   *ps.Study
	objects []*ps.Object   // of the three trees, with their poses, as they were at the start
	undo    []func() error // run last first, once the feature has been tried
}

var (
	textNothingFits = msg.Define("self_test.nothing_fits", "the study has nothing to try it on", "研究中没有可供测试的对象")
	textAllLocked   = msg.Define("self_test.locked", "the objects to try it on are locked", "可供测试的对象均被锁定")
	textRefused     = msg.Define("self_test.refused", "the change was refused ({reason})", "修改被拒绝（{reason}）")
	textReadBack    = msg.Define("self_test.read_back", "what was written did not read back", "写入的内容读回后不一致")
	textNotDeleted  = msg.Define("self_test.not_deleted", "what was deleted is still there", "已删除的对象仍然存在")
)

// all gives the objects of some types, in the order of the types.
func (t *trial) all(types ...ps.Type) (found []*ps.Object) {
	for _, kind := range types {
		for _, o := range t.objects {
			if o.Type == kind {
				found = append(found, o)
			}
		}
	}
	return found
}

// holders has the ids of the objects that have others inside them.
func (t *trial) holders() map[string]bool {
	holders := map[string]bool{}
	for _, o := range t.objects {
		holders[o.ParentID] = true
	}
	return holders
}

// onAny tries objects in turn until one is fit for the try.
func onAny(objects []*ps.Object, try func(*ps.Object) error) error {
	var err error = notTried(textNothingFits)
	for _, o := range objects[:min(len(objects), candidates)] {
		err = try(o)
		if v, own := errors.AsType[*verdict](err); !own || v.status != NotTried {
			break
		}
	}
	return err
}

func (t *trial) ask(op ps.Op, args, result any) error { return t.study.Ask(t.ctx, op, args, result) }

func (t *trial) read(query ps.Query) ([]*ps.Object, error) {
	listing, err := t.study.Read(t.ctx, query)
	if err != nil {
		return nil, err
	}
	return listing.Objects, nil
}

// get reads one object afresh.
func (t *trial) get(id string, kind ps.Type, fields ...ps.Field) (*ps.Object, error) {
	found, err := t.read(ps.Query{IDs: []string{id}, Types: []ps.Type{kind}, Fields: fields})
	if err != nil {
		return nil, err
	}
	if len(found) != 1 {
		return nil, wrong(textReadBack)
	}
	return found[0], nil
}

// write runs a job that changes something. A stop does not cut it short, so its outcome is known.
func (t *trial) write(op ps.Op, args, result any) error {
	if t.ctx.Err() != nil {
		return ps.TextStopped.With()
	}
	job, err := t.study.NewJob(op, args)
	if err != nil {
		return err
	}
	return t.study.Change(context.WithoutCancel(t.ctx), job).Decode(result)
}

func (t *trial) apply(edits ...ps.Edit) (applied ps.Applied, err error) {
	err = t.write(ps.OpApply, ps.NewBatch(edits), &applied)
	switch {
	case err != nil || applied.Outcome == ps.OutcomeApplied:
		return applied, err
	case len(applied.Conflicts) > 0 && applied.Conflicts[0].Reason == ps.ReasonLocked:
		return applied, notTried(textAllLocked)
	case len(applied.Conflicts) > 0:
		return applied, wrong(textRefused, "reason", applied.Conflicts[0].Reason)
	case applied.Failed != nil && applied.Failed.Cause != "":
		return applied, ps.TextPSFailed.With("cause", applied.Failed.Cause)
	default:
		return applied, wrong(textReadBack)
	}
}

// change gives an object's property a value, and has it put back afterwards.
func (t *trial) change(o *ps.Object, field ps.Property, value ps.Value) error {
	before, err := t.valueOf(o, field)
	if err != nil {
		return err
	}
	t.undo = append(t.undo, func() error { return t.set(o, field, before) })
	return t.set(o, field, value)
}

// set does not rely on the plugin's own reading back.
func (t *trial) set(o *ps.Object, field ps.Property, value ps.Value) error {
	now, err := t.valueOf(o, field)
	if err != nil || now.Equal(value) {
		return err
	}
	if _, err = t.apply(ps.Edit{ID: o.ID, Type: o.Type, Field: field, Before: now, After: value}); err != nil {
		return err
	}
	now, err = t.valueOf(o, field)
	if err == nil && !now.Equal(value) {
		return wrong(textReadBack)
	}
	return err
}

func (t *trial) valueOf(o *ps.Object, field ps.Property) (ps.Value, error) {
	now, err := t.get(o.ID, o.Type, field.Fields(o.Type)...)
	if err != nil {
		return ps.Value{}, err
	}
	return now.Value(field), nil
}

// create makes scratch objects, reads them back, and has them deleted afterwards.
func (t *trial) create(edits ...ps.Edit) ([]*ps.Object, error) {
	applied, err := t.apply(edits...)
	var made []*ps.Object
	for _, created := range applied.Created {
		made = append(made, &ps.Object{ID: created.ID, Type: edits[created.Index].Type})
	}
	t.undo = append(t.undo, func() error { return t.remove(made) })
	if err != nil {
		return nil, err
	}
	if len(made) != len(edits) {
		return nil, wrong(textReadBack)
	}
	for i, e := range edits {
		o, err := t.get(made[i].ID, e.Type, ps.EditExists.Fields(e.Type)...)
		if err != nil {
			return nil, err
		}
		made[i] = o
		misplaced := !ps.IsLabel(e.In) && o.ParentID != e.In
		if misplaced || !o.Value(ps.EditExists).Equal(e.After) {
			return nil, wrong(textReadBack)
		}
	}
	return made, nil
}

// remove deletes those of the objects that are still there, last first.
func (t *trial) remove(objects []*ps.Object) error {
	left := func() (deletions []ps.Edit, _ error) {
		for _, o := range slices.Backward(objects) {
			found, err := t.read(ps.Query{IDs: []string{o.ID}, Types: []ps.Type{o.Type}, Fields: ps.EditExists.Fields(o.Type)})
			if err != nil {
				return nil, err
			}
			for _, there := range found {
				deletions = append(deletions, ps.Delete(there))
			}
		}
		return deletions, nil
	}
	deletions, err := left()
	if err != nil || len(deletions) == 0 {
		return err
	}
	if _, err = t.apply(deletions...); err != nil {
		return err
	}
	deletions, err = left()
	if len(deletions) > 0 {
		return wrong(textNotDeleted)
	}
	return err
}

// scratch is the edit that makes an object with a name that nothing else has.
func scratch(kind ps.Type, in string) ps.Edit {
	return ps.Edit{Type: kind, Field: ps.EditExists, In: in, After: ps.Value{Name: scratchName()}}
}

func scratchName() string { return "TxAgent_test_" + rand.Text()[:6] }

func idsOf(objects []*ps.Object) (ids []string) {
	for _, o := range objects {
		ids = append(ids, o.ID)
	}
	return ids
}
