package plugin_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/plugin"
	"txagent/ps/plugin/plugintest"
	"txagent/store/msg"
)

// readWhile reads everything, and ends the slice at the nth pose to run a command.
func (r *rig) readWhile(ctx context.Context, nth int, command ...any) (*ps.Listing, error) {
	r.On("AbsoluteLocation", nth, "AfterSlice", command)
	return r.study.Read(ctx, ps.Query{All: true, Fields: []ps.Field{ps.WithPose}})
}

func paths(listing *ps.Listing) (paths []string) {
	for _, o := range listing.Objects {
		paths = append(paths, o.Path())
	}
	return paths
}

func TestAnEditBetweenSlicesGivesTheStudyAsItIsAfterIt(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		command []any
		want    []string
	}{
		"renaming what was read":   {[]any{"Rename", "s", "New"}, []string{"New", "New/A", "New/B", "C", "Path", "Path/L1", "WP1"}},
		"deleting what was read":   {[]any{"Delete", "a"}, []string{"ST010", "ST010/B", "C", "Path", "Path/L1", "WP1"}},
		"deleting what comes next": {[]any{"Delete", "b"}, []string{"ST010", "ST010/A", "C", "Path", "Path/L1", "WP1"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			listing, err := start(t, plugintest.Options{}, cell).readWhile(t.Context(), 2, c.command...)
			must(t, err)
			if got := paths(listing); !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func TestAReadOfAStudyThatGoesOrNeverRestsFails(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		nth     int
		command []any
		want    *msg.Message
	}{
		"reloaded": {2, []any{"Reload"}, ps.TextStudyReloaded.With()},
		"closed":   {2, []any{"Close"}, ps.TextNoStudy.With()},
		"moving":   {0, []any{"Nudge", "a"}, plugin.TextPluginStudyChanging.With()},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := start(t, plugintest.Options{}, cell).readWhile(t.Context(), c.nth, c.command...)
			if err == nil || !strings.Contains(err.Error(), c.want.Error()) {
				t.Errorf("got %v, want %v", err, c.want)
			}
		})
	}
}

func TestLinksAndGeometryAreNotListedAndComponentsGoByTheirParent(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, `{"objects": [
		{"id": "d", "name": "Clamp", "type": "device"}, {"id": "j", "name": "j1", "type": "joint", "parent": "d"},
		{"id": "p", "name": "OPEN", "type": "pose", "parent": "d"},
		{"id": "f", "name": "Fence", "type": "component"}, {"id": "g", "name": "Body", "type": "compound_part"},
		{"id": "s", "name": "Sheet", "type": "component", "parent": "g"},
		{"id": "1", "name": "Belt", "type": "conveyor"}, {"id": "2", "name": "Jack", "type": "human"},
		{"id": "3", "name": "Hand", "type": "gripper"}, {"id": "4", "name": "Torch", "type": "tool"}, {"id": "5", "name": "Note", "type": "other"},
		{"id": "6", "name": "Bead", "type": "seam"}, {"id": "7", "name": "Start", "type": "seam_location", "parent": "6"}]}`)
	listing, err := r.study.Read(t.Context(), ps.Query{Names: []string{"lnk1", "j1"}, All: true})
	must(t, err)
	var got []string
	for _, o := range listing.Objects {
		got = append(got, o.Name+":"+string(o.Type))
	}
	want := "Clamp:device Fence:device Body:group Sheet:part Belt:conveyor Jack:human Hand:gripper Torch:tool Note:other Bead:seam Start:seam_location"
	if strings.Join(got, " ") != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMirroredOrScaledPlacementIsNeverWritten(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, cell)
	mirrored, scaled := geom.Identity, geom.Identity
	mirrored[5], scaled[0] = -1, 2
	r.Move("b", mirrored)
	before := r.Snapshot()
	wantFault(t, r.apply(r.lift("a"), r.lift("b")), ps.FaultUnsupported, "“B” is mirrored or scaled")
	wantFault(t, r.apply(r.lift("a"), ps.Move(r.get("c"), scaled)), ps.FaultUnsupported, "“C” is mirrored or scaled")
	wantFault(t, r.apply(r.lift("a"), ps.Create(ps.Frame, "D", mirrored)), ps.FaultUnsupported, "“D” is mirrored or scaled")
	if *r.get("b").Pose != mirrored || !bytes.Equal(r.Snapshot(), before) || r.UndoGroups() != 0 {
		t.Errorf("the study was touched: %s", r.Snapshot())
	}
}

func TestNothingIsWrittenToAStudyThatWasLoadedDuringAChange(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, cell)
	before := r.Snapshot()
	r.On("AbsoluteLocation=", 1, "Reload")
	wantFault(t, r.apply(r.lift("a"), ps.Create(ps.Frame, "D", geom.Identity)), ps.FaultFailed, "closed or reloaded in the middle")
	if after := r.Snapshot(); !bytes.Equal(after, before) {
		t.Errorf("got %s, want %s", after, before)
	}
}

func TestADeletionThatCannotBeTakenBackIsListed(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, `{"objects": [{"id": "a", "name": "A", "type": "frame"}, {"id": "b", "name": "B", "type": "frame", "fault": "write_ignored"}]}`)
	var got ps.Applied
	must(t, r.apply(ps.Delete(r.get("a")), ps.Delete(r.get("b"))).Decode(&got))
	if got.Outcome != ps.OutcomePartial || got.Failed.Index != 1 || len(got.Left) != 1 || got.Left[0].Index != 0 || !got.Left[0].Value.IsZero() {
		t.Errorf("got %+v", got)
	}
}

func TestWhatIsInUseIsDeletedOnlyAfterItsUsers(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, cell)
	point, path, location := ps.Delete(r.get("w")), ps.Delete(r.get("o")), ps.Delete(r.get("l"))
	var early, late ps.Applied
	must(t, r.apply(point, path, location).Decode(&early))
	must(t, r.apply(location, point, path).Decode(&late))
	if len(early.Conflicts) != 2 || early.Conflicts[1].Reason != ps.ReasonInUse || late.Outcome != ps.OutcomeApplied {
		t.Errorf("got %+v and then %+v", early, late)
	}
}

func TestAReadOfAnUnknownTypeOrFieldIsRefused(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, cell)
	wantFault(t, r.change(ps.OpRead, ps.Query{All: true, Types: []ps.Type{"unicorn"}}), ps.FaultUnsupported, "unicorn")
	wantFault(t, r.change(ps.OpRead, ps.Query{All: true, Fields: []ps.Field{"colour"}}), ps.FaultUnsupported, "colour")
}

func TestNoJobStartsInsideACallThatRunsTheMessageLoop(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, cell)
	edit, answer := r.lift("a"), make(chan ps.Answer)
	r.On("AbsoluteLocation=", 1, "Pump")
	go func() { answer <- r.apply(edit) }()
	r.AwaitHeld()
	r.await(ps.Busy) // the status, which goes through the same drain, is not let in either
	r.Release()
	must(t, (<-answer).Decode(nil))
	r.await(ps.Ready)
}

func TestACopyThatFailsLeavesNoFile(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, cell)
	path := filepath.Join(t.TempDir(), "no such folder", "copy.psz")
	wantFault(t, r.change(ps.OpSaveCopy, ps.Copy{Path: path}), ps.FaultFailed, "DirectoryNotFoundException")
	if _, err := os.Stat(path); err == nil {
		t.Error("there is a file")
	}
}
