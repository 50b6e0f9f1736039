package survey

import (
	"cmp"
	"context"

	"txagent/ps"
	"txagent/store/msg"
)

// Change runs an operation that writes to the study, as only the gate may.
type Change func(ctx context.Context, op ps.Op, args any) error

// United lists the components whose meshes cannot be had without LoadDetail. With roots,
// only those that are or lie within one of them count.
func (s *Survey) United(roots ...string) (objects []*ps.Object) {
	for _, it := range s.items {
		if it.United && it.object != nil && (len(roots) == 0 || it.within(roots...)) && !s.known(it) {
			objects = append(objects, it.object)
		}
	}
	return objects
}

func (s *Survey) known(it *item) bool {
	if it.Key == "" {
		return false
	}
	if s.options.Cache == "" {
		_, found := models.Get(it.Key)
		return found
	}
	return s.disk().load(it.Key) != nil
}

var textNoKey = msg.Define("survey.no_key",
	"it has no library file by which to keep its mesh. Load it in detail in Process Simulate instead",
	"它没有可用于缓存网格的库文件。请改在 Process Simulate 中将其加载为 Detailed")

// LoadDetail loads a United component in detail, reads it into the cache, and puts it back,
// also after a failure or a stop. It passes over one whose mesh another instance has given.
// The trouble says why the mesh is still not known.
func (s *Survey) LoadDetail(ctx context.Context, id string, change Change) (trouble *msg.Message, err error) {
	it := s.byID[id]
	switch {
	case it == nil:
		return nil, ps.TextObjectGone.With("id", id)
	case !it.United || s.known(it):
		return nil, nil
	case it.Key == "":
		return textNoKey.With(), nil
	}
	defer func() {
		it.United = true
		it.state = unread
		if failed := change(context.WithoutCancel(ctx), ps.OpDetail, ps.Detail{IDs: []string{id}, Restore: true}); failed != nil {
			err = failed
		}
	}()
	if err := change(ctx, ps.OpDetail, ps.Detail{IDs: []string{id}}); err != nil {
		return nil, err
	}
	it.United = false
	it.state = unread
	s.read = 0
	b := &batch{Survey: s, wanted: shapeRead, keep: true}
	err = b.readAll(ctx, []*item{it})
	return cmp.Or(it.trouble, it.immovable), err
}
