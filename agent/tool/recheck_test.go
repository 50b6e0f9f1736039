package tool_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/logic"
	"txagent/agent/tools/paths"
	"txagent/agent/tools/spin"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/store/msg"
)

func TestAPreviewWhoseClaimsNoLongerHoldIsStale(t *testing.T) {
	type call struct{ tool, arguments string }
	move := func(name, by string) call { return call{"move_objects", `{"names": ["` + name + `"], ` + by + `}`} }
	rename := func(name string) call {
		return call{"batch_rename", `{"names": ["` + name + `"], "mode": "regex_replace", "old_str": ".+", "new_str": "Same"}`}
	}
	sensor := call{"create_lb_sensor", `{"resource_name": "010FX05", "sensor_name": "Eye"}`}
	for name, test := range map[string]struct {
		previewed, meanwhile call
		words                string
	}{
		"clear of collisions": {call{"rotate_locations", `{"names": ["010R02_WELD"], "angle": 5}`}, move("010FX03", `"dz": 250`), "Nothing was changed"},
		"within reach":        {call{"rotate_locations", `{"names": ["010R02_WELD"], "angle": 5}`}, move("010R02", `"dy": 6000`), "unreachable"},
		"no warning":          {call{"assign_welds", `{"names": ["WP1025"], "operation": "010R03_WELD", "keep_vias": true}`}, move("010R03", `"dx": 4000`), "WP1025"},
		"at its origin":       {sensor, move("010FX05", `"dx": 100`), "Eye” would now get"},
		"what goes along":     {move("010FX05", `"dx": 100`), sensor, "Eye"},
		"a free name":         {rename("010FX01"), rename("010FX02"), "Same"},
	} {
		t.Run(name, func(t *testing.T) {
			rig := newRig(t, fake.Demo())
			rig.Add(slices.Concat(spin.Tools(), paths.Tools(), logic.Tools())...)
			approval := propose(t.Context(), rig, tool.Caller{}, test.previewed.tool, test.previewed.arguments)
			must(rig.Call(test.meanwhile.tool, test.meanwhile.arguments))
			before := rig.Fake.Snapshot()
			_, err := rig.Gate.Answer(t.Context(), approval.ID, true, "")
			if err == nil || msg.From(err).Code() != "stale" {
				t.Fatalf("got %v", err)
			}
			wantError(t, err, msg.From(err).Key, test.words)
			wantCell(t, rig, before)
		})
	}
}

func TestTwoRenamesToOneNameNeverSlipPastEachOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := newRig(t, tenClamps(nil))
		var approvals []*tool.Approval
		for _, name := range []string{"C1", "C2"} {
			arguments := fmt.Sprintf(`{"names": [%q], "mode": "regex_replace", "old_str": ".+", "new_str": "Same"}`, name)
			approvals = append(approvals, propose(t.Context(), rig, tool.Caller{}, "batch_rename", arguments))
		}
		release := rig.Fake.Hold()
		var answering sync.WaitGroup
		for _, approval := range approvals {
			answering.Go(func() {
				if _, err := rig.Gate.Answer(t.Context(), approval.ID, true, ""); err != nil && !tool.TextPreviewLacks.Is(err) {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		release()
		answering.Wait()
		if rig.Fake.UndoGroups() != 1 {
			t.Errorf("%d renames were made", rig.Fake.UndoGroups())
		}
	})
}

func TestAPreviewOfTheSelectionOutlivesOtherClicksAndUnrelatedChanges(t *testing.T) {
	rig := newRig(t, tenClamps(nil))
	rig.Fake.Select("c1")
	approval := propose(t.Context(), rig, tool.Caller{}, "move_objects", `{"dz": 50}`)
	rig.Fake.Select("c2")
	rig.Fake.Move("c3", at(1, 2, 3))
	must(rig.Gate.Answer(t.Context(), approval.ID, true, ""))
	if height(rig, "c1") != 50 || height(rig, "c2") != 0 {
		t.Errorf("C1 is at %v, and C2 at %v", height(rig, "c1"), height(rig, "c2"))
	}
}

// addPlanner adds a tool that knows nothing of rechecks. It reads C1 to C3, and puts C1 where C2 is.
func addPlanner(rig *tooltest.Rig, slow bool, search func()) {
	rig.Add(tool.Change(tool.Info{Name: "search"}, func(ctx context.Context, call *tool.Call, _ struct{}) (tool.Plan, error) {
		listing, err := must(call.Study()).Read(ctx, ps.Query{IDs: []string{"c1", "c2", "c3"}, Fields: []ps.Field{ps.WithPose}})
		if err != nil {
			return tool.Plan{}, err
		}
		search()
		move := ps.Move(listing.Objects[0], *listing.Objects[1].Pose)
		return tool.Plan{Summary: msg.Verbatim.With("text", "Found."), Edits: []ps.Edit{move}, Slow: slow}, nil
	}))
}

func TestAPlanIsMadeAgainOnlyIfWhatItReadHasChanged(t *testing.T) {
	for _, test := range []struct {
		slow     bool
		moved    string
		searches int
		want     msg.Entry
	}{
		{false, "c4", 1, ""},
		{false, "c3", 2, ""},
		{false, "c2", 2, tool.TextEditNowDiffers},
		{true, "c4", 1, ""},
		{true, "c3", 1, tool.TextPlanNowDiffers},
	} {
		rig := newRig(t, tenClamps(nil))
		searches := 0
		addPlanner(rig, test.slow, func() { searches++ })
		approval := propose(t.Context(), rig, tool.Caller{}, "search", "")
		rig.Fake.Move(test.moved, at(1, 2, 3))
		_, err := rig.Gate.Answer(t.Context(), approval.ID, true, "")
		if searches != test.searches || err != nil && !test.want.Is(err) || (err == nil) != (test.want == "") {
			t.Errorf("%+v: got %v after %d searches", test, err, searches)
		}
	}
}

func TestAnUnaskedPlanThatTookLongIsRecheckedToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		rig := newRig(t, tenClamps(nil))
		addPlanner(rig, true, func() {
			time.Sleep(time.Minute)
			rig.Fake.Move("c2", at(1, 2, 3))
		})
		_, err := rig.Call("search", "")
		wantError(t, err, tool.TextPlanNowDiffers)
	})
}

func TestRoundingNoiseInPSDoesNotMakeASlowPlanStale(t *testing.T) {
	for by, stale := range map[float64]bool{1e-9: false, 1e-3: true} {
		rig := newRig(t, tenClamps(nil))
		addPlanner(rig, true, func() {})
		approval := propose(t.Context(), rig, tool.Caller{}, "search", "")
		rig.Fake.Move("c3", at(300+by, -by, 0))
		if _, err := rig.Gate.Answer(t.Context(), approval.ID, true, ""); (err != nil) != stale {
			t.Errorf("moved by %v: got %v", by, err)
		}
	}
}
