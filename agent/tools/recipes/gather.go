package recipes

import (
	"context"
	"slices"

	"txagent/agent/tool"
	"txagent/ps"
)

// All drafts of a batch are planned on the study as it is before the batch. That is right
// only for a tool of which it is known what its answer rests on. Any other ends the batch.
var (
	// localChanges rest on the objects and names that they are given, and on free addresses.
	localChanges = []string{
		"set_object_location", "move_objects", "align_devices_z", "batch_rename", "create_frame",
		"create_cee_signal", "create_cee_module", "create_lb_sensor", "add_logic_to_resource", "create_scl_container",
	}
	// localReads rest on the objects that they are given, and write no file.
	localReads = []string{"get_object_location", "measure_distance", "get_reference_frame", "scan_devices_z"}
	// treeReads rest on no pose, and write no file.
	treeReads = []string{"query_scene", "count_objects", "find_objects", "list_children", "check_names", "list_operations", "count_points"}
)

// batch is the changing steps that become one change.
type batch struct {
	steps  []int
	drafts []tool.Draft

	study   *snapshot
	written footprint // by the drafts
	// The reads between the steps run after the whole batch, so later steps must not show in them.
	watched   footprint
	posesOnly bool
}

// gather adds later steps to a draft for as long as they are sure not to depend on it.
func (r *run) gather(ctx context.Context, first int, draft tool.Draft) *batch {
	b := &batch{steps: []int{first}, drafts: []tool.Draft{draft}}
	last := first
	for i := first + 1; i < len(r.tasks) && mayJoin(r.tasks[i]); i++ {
		if r.tasks[i].tool.Changes {
			last = i
		}
	}
	if last == first || len(draft.Edits) == 0 || !draft.Joinable() || !mayJoin(r.tasks[first]) {
		return b
	}
	var err error
	if b.study, err = newSnapshot(ctx, r.call); err != nil {
		return b
	}
	b.written.add(b.study.writtenBy(draft.Edits))
	// A step that fails now gets its turn after the batch, and may well succeed then.
	for i := first + 1; i <= last; i++ {
		t := r.tasks[i]
		input, err := t.input()
		if err != nil || input["table"] != nil {
			break
		}
		if t.tool.Changes && !b.join(ctx, r.call, i, t.tool, input) || !t.tool.Changes && !b.pass(ctx, r.call, t.tool, input) {
			break
		}
	}
	return b
}

func mayJoin(t *task) bool {
	return !t.usesTable && slices.Contains(slices.Concat(localChanges, localReads, treeReads), t.tool.Name)
}

func (b *batch) join(ctx context.Context, call *tool.Call, step int, t *tool.Tool, input map[string]any) bool {
	draft, err := call.Draft(ctx, t, []byte(encode(input)))
	if err != nil || !draft.Joinable() {
		return false
	}
	writes := b.study.writtenBy(draft.Edits)
	showsInTree := slices.ContainsFunc(draft.Edits, func(e ps.Edit) bool { return !e.Moves() })
	if b.written.meets(writes) || b.written.meets(b.study.namedBy(t, input)) || b.watched.meets(writes) || b.posesOnly && showsInTree {
		return false
	}
	b.steps = append(b.steps, step)
	b.drafts = append(b.drafts, draft)
	b.written.add(writes)
	return true
}

// pass lets the batch go on beyond a read, if that is sure to succeed when its turn comes:
// no step may run after a failure.
func (b *batch) pass(ctx context.Context, call *tool.Call, t *tool.Tool, input map[string]any) bool {
	named := b.study.namedBy(t, input)
	if _, err := call.Read(ctx, t, []byte(encode(input))); err != nil || overlap(b.written.words, named.words) {
		return false
	}
	b.watched.add(named)
	b.posesOnly = b.posesOnly || slices.Contains(treeReads, t.Name)
	return true
}
