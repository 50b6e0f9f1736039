package recipes

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/ps"
)

type set = map[string]bool

// footprint is what a step has to do with. Two steps whose footprints do not meet give
// the same result in either order.
type footprint struct {
	objects set // objects with all that follows them, labels, and bits of the PLC
	words   set // the parts of names and paths, in lower case
}

func newFootprint() footprint { return footprint{set{}, set{}} }

func (f *footprint) add(other footprint) {
	if f.objects == nil {
		*f = newFootprint()
	}
	maps.Copy(f.objects, other.objects)
	maps.Copy(f.words, other.words)
}

func (f *footprint) meets(other footprint) bool {
	return overlap(f.objects, other.objects) || overlap(f.words, other.words)
}

func overlap(a, b set) bool {
	for item := range b {
		if a[item] {
			return true
		}
	}
	return false
}

func (f *footprint) addWords(name string) {
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '/' }) {
		f.words[strings.ToLower(strings.TrimSpace(part))] = true
	}
}

// snapshot is the study before a batch.
type snapshot struct {
	*lookup.Assembly
	load     string
	selected []*ps.Object
}

func newSnapshot(ctx context.Context, call *tool.Call) (*snapshot, error) {
	study, err := call.Study()
	if err != nil {
		return nil, err
	}
	assembly, err := lookup.ReadAssembly(ctx, study)
	if err != nil {
		return nil, err
	}
	selection, err := study.Read(ctx, ps.Query{Selected: true})
	if err != nil {
		return nil, err
	}
	return &snapshot{assembly, study.Load, selection.Objects}, nil
}

// cover adds an object, what it carries, and the rest of each weld among them. So the
// footprints of an object and of anything that holds it always meet.
func (s *snapshot) cover(f footprint, id string) {
	if id == "" || f.objects[id] {
		return
	}
	f.objects[id] = true
	o := s.ByID(id)
	if o == nil {
		return
	}
	for _, member := range append(s.Carried(o), o) {
		f.objects[member.ID] = true
		for _, mate := range slices.Concat(member.Locations, []string{member.WeldPoint}) {
			s.cover(f, mate)
		}
	}
}

func (s *snapshot) writtenBy(edits []ps.Edit) footprint {
	f := newFootprint()
	for _, e := range edits {
		for _, id := range e.Touches() {
			s.cover(f, id)
		}
		if e.Type != ps.LogicBlock && e.Type != ps.SCLContainer { // these all have one name
			f.addWords(e.Before.Name)
			f.addWords(e.After.Name)
		}
		if signal := e.After.Signal; signal != nil && signal.Address != nil {
			bits := 8 * ps.Widths[signal.DataType]
			if signal.DataType == "BOOL" {
				bits = 1
			}
			for bit := range bits {
				f.objects[fmt.Sprint(signal.Direction, 8*signal.Address.Byte+signal.Address.Bit+bit)] = true
			}
		}
	}
	return f
}

// namedBy takes every text of a step's input for a reference, and covers all that it could mean.
func (s *snapshot) namedBy(t *tool.Tool, input map[string]any) footprint {
	f := newFootprint()
	refs := set{}
	for _, argument := range input {
		items, isList := argument.([]any)
		if !isList {
			items = []any{argument}
		}
		for _, item := range items {
			if ref, isText := item.(string); isText {
				refs[ref] = true
				f.addWords(ref)
			}
		}
	}
	for _, o := range s.Objects {
		if refs[o.ID] || refs[strings.TrimSuffix(o.ID, "@"+s.load)] || endsInAny(o, refs) {
			s.cover(f, o.ID)
		}
	}
	if slices.ContainsFunc(targets, func(name string) bool { return name != "table" && t.Argument(name) != nil && !given(input[name]) }) {
		for _, o := range s.withoutTargets(t) {
			s.cover(f, o.ID)
		}
	}
	return f
}

// withoutTargets is what a tool may take when it is given no objects. A read goes on to the whole study.
func (s *snapshot) withoutTargets(t *tool.Tool) []*ps.Object {
	if t.Changes {
		return s.selected
	}
	return s.Objects
}

func endsInAny(o *ps.Object, refs set) bool {
	tail := o.Name
	for above := o.Parent; above != nil && !refs[tail]; above = above.Parent {
		tail = above.Name + "/" + tail
	}
	return refs[tail]
}
