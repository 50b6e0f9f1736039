package repath_test

import (
	"context"
	"slices"
	"testing"

	"txagent/agent/pathcheck"
	"txagent/agent/repath"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/ps"
	"txagent/ps/contract"
	"txagent/ps/fake"
	"txagent/ps/plugin/plugintest"
)

// fill gives Robot a new path, with a via and the welds that are in no path.
func fill(ctx context.Context, call *tool.Call, _ struct{}) (plan tool.Plan, _ error) {
	checker, err := pathcheck.Open(ctx, call, nil)
	if err != nil {
		return plan, err
	}
	found, err := checker.Study.Read(ctx, ps.Query{Names: []string{"Robot", "W1", "W2"}})
	if err != nil {
		return plan, err
	}
	welds := []string{found.Objects[1].ID, found.Objects[2].ID}
	var groups []*ps.Object
	if group := found.Objects[1].Parent; group != nil {
		groups = append(groups, group)
	}
	r, err := repath.Open(ctx, checker, groups, welds)
	if err != nil {
		return plan, err
	}
	for _, group := range r.Paths {
		group.Points = nil
	}
	p, err := r.AddPath(ctx, found.Objects[0])
	if err != nil {
		return plan, err
	}
	first, second := r.Known()[welds[0]], r.Known()[welds[1]]
	p.Points = []ps.PathPoint{second, {Type: ps.Via, Name: p.ViaName(), Pose: first.Pose, Motion: &ps.Motion{Type: ps.JointMove}}, first}
	if err = r.Teach(ctx, p, []int{0, 1, 2}); err != nil {
		return plan, err
	}
	review, err := r.Review(ctx, 0)
	if err != nil {
		return plan, err
	}
	return tool.Plan{Summary: review.Notes()[0], Edits: r.Edits()}, nil
}

func TestAPathIsCreatedFilledAndRevertedAsOneChange(t *testing.T) {
	cell := func(fault fake.Fault) *fake.Cell {
		cell := tooltest.Welder(0, 2)
		cell.Objects = slices.Delete(cell.Objects, 2, 3)
		cell.Objects[2].Parent, cell.Objects[3].Parent = "", ""
		cell.Objects[2].Fault = fault
		return cell
	}
	for name, start := range map[string]func(*testing.T, *fake.Cell) (*tooltest.Rig, func()){"fake": onFake, "plugin": onPlugin} {
		t.Run(name, func(t *testing.T) {
			r, reload := start(t, cell(""))
			for _, between := range []func(){func() {}, reload} {
				change := r.Run("fill", `{}`).Change
				between()
				wantTree(t, r, "Robot_WELD", "Robot_WELD/Robot_via1", "Robot_WELD/W1", "Robot_WELD/W2")
				if _, err := r.Revert(change); err != nil {
					t.Fatal(err)
				}
				wantTree(t, r, "W1", "W2")
			}
		})
		t.Run(name+" in the group that has the welds", func(t *testing.T) {
			grouped := cell("")
			grouped.Objects[0].Parent = "st"
			grouped.Objects[2].Parent, grouped.Objects[3].Parent = "ops", "ops"
			groups := []fake.Object{{ID: "st", Name: "ST", Type: ps.Group}, {ID: "ops", Name: "ST", Type: ps.Group, Tree: "operations"}}
			grouped.Objects = append(groups, grouped.Objects...)
			r, _ := start(t, grouped)
			change := r.Run("fill", `{}`).Change
			wantTree(t, r, "ST/Robot_WELD", "ST/Robot_WELD/Robot_via1", "ST/Robot_WELD/W1", "ST/Robot_WELD/W2")
			if _, err := r.Revert(change); err != nil {
				t.Fatal(err)
			}
			wantTree(t, r, "ST/W1", "ST/W2")
		})
		t.Run(name+" that fails", func(t *testing.T) {
			r, _ := start(t, cell(fake.WriteFails))
			if _, err := r.Call("fill", `{}`); err == nil {
				t.Error("no error")
			}
			wantTree(t, r, "W1", "W2")
		})
	}
}

func onFake(t *testing.T, cell *fake.Cell) (*tooltest.Rig, func()) {
	r := tooltest.New(t, cell)
	r.Add(tool.Change(tool.Info{Name: "fill"}, fill))
	return r, r.Fake.Reload
}

func onPlugin(t *testing.T, cell *fake.Cell) (*tooltest.Rig, func()) {
	r, _ := onFake(t, nil)
	folder := t.TempDir()
	contract.StartDaemon(t, folder, r.Queue)
	data, err := cell.Encode()
	if err != nil {
		t.Fatal(err)
	}
	host := plugintest.Start(t, folder, data)
	load := ""
	await := func() {
		plugintest.Await(t, "a new load", func() bool {
			study, _ := r.Queue.Open("")
			fresh := study != nil && study.State == ps.Ready && study.Load != load
			if fresh {
				load = study.Load
			}
			return fresh
		})
	}
	await()
	return r, func() {
		host.Reload()
		await()
	}
}

func wantTree(t *testing.T, r *tooltest.Rig, want ...string) {
	t.Helper()
	study, err := r.Queue.Open("")
	if err != nil {
		t.Fatal(err)
	}
	listing, err := study.Read(t.Context(), ps.Query{All: true, Types: []ps.Type{ps.Operation, ps.Via, ps.WeldLocation}})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, o := range listing.Objects {
		got = append(got, o.Path())
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
