package plugin_test

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/plugin/plugintest"
)

// features tries all that the plugin does, and gives the answers by name.
func (r *rig) features() map[string]ps.Answer {
	read := func(id string, field ps.Field) ps.Answer {
		return r.change(ps.OpRead, ps.Query{IDs: []string{r.id(id)}, Fields: []ps.Field{field}})
	}
	pair, frame := ps.Objects{IDs: []string{r.id("a"), r.id("b")}}, r.get("c")
	return map[string]ps.Answer{
		"bounds": read("a", ps.WithBounds), "links": read("o", ps.WithLinks), "weld links": read("l", ps.WithLinks),
		"select": r.change(ps.OpSelect, pair), "distance": r.change(ps.OpDistance, pair),
		"save_copy": r.change(ps.OpSaveCopy, ps.Copy{Path: filepath.Join(r.TempDir(), "copy.psz")}),
		"move":      r.apply(r.lift("a")),
		"rename":    r.apply(ps.Renames([]*ps.Object{r.get("b")}, map[string]string{r.id("b"): "New"})...),
		"create":    r.apply(ps.Create(ps.Frame, "D", geom.Identity)),
		"delete":    r.apply(ps.Delete(frame)),
	}
}

func TestAMemberThatTheSDKLacksCostsOnlyWhatUsesIt(t *testing.T) {
	t.Parallel()
	for member, want := range map[string]struct{ units, features []string }{
		"CanLocate":            {},
		"CanBeRenamed":         {},
		"TxHuman":              {},
		"SaveDataToFile":       {[]string{"SaveCopy"}, []string{"save_copy"}},
		"CalculateBoundingBox": {[]string{"Bounds", "Distance"}, []string{"bounds", "distance"}},
		"WeldPoint":            {[]string{"WeldLinks", "Welds"}, []string{"delete", "new weld", "weld in path", "weld links"}},
		"AddObjectAfter":       {[]string{"Nest", "Reorder", "Repath"}, []string{"reorder", "weld in path"}},
		"ClearAssignedParts":   {[]string{"AssignParts"}, []string{"assign parts"}},
		"CreateWeldOperation":  {nil, []string{"new path"}},
		"CreateModule":         {[]string{"Modules"}, []string{"new module"}},
		"CreateExit":           {[]string{"Pins"}, []string{"connect"}},
		"SclContainer":         {[]string{"Scl"}, []string{"logic", "new scl"}},
		"GetObjectById":        {[]string{"LookUp"}, nil},
		"SemiModal":            {[]string{"Window"}, nil},

		// Each variant is a whole install, so members that have no unit in common share one.
		"CalcInverseSolutions Pause CurrentCamera GetAxisPoints": {[]string{"Pause", "Solve", "Zoom"}, []string{"pause", "solve", "zoom"}},
		"Approximation Reload GetPoseAtLocation PoseList":        {[]string{"Components", "Detail", "Meshes", "Motions", "Repath", "SetMotion"}, []string{"components", "detail", "meshes", "motions"}},
		"SecondList GetImage RobotExternalAxesData": {
			[]string{"Capture", "Collide", "CollisionSets", "NewCollisionSets"}, []string{"capture", "collide", "collision_sets", "motions", "new set", "tool_frames", "zoom"},
		},
	} {
		t.Run(member, func(t *testing.T) {
			t.Parallel()
			installed := plugintest.Variant{Without: member}.Installed(t)
			manifest, err := installed.Manifest()
			must(t, err)
			var units, features []string
			for _, unit := range manifest.Units {
				if unit.Error != "" {
					units = append(units, unit.Name)
				}
			}
			r := start(t, plugintest.Options{PS: installed}, working(wiredCell("")))
			answers, writes := r.features(), 0
			maps.Copy(answers, r.weldsAndLogic())
			maps.Copy(answers, r.robotWork())
			// The compiler names it, or else the look-up at run time does.
			cause := regexp.MustCompile("(does not contain a definition for `|\\.)(" + strings.ReplaceAll(member, " ", "|") + ")")
			for _, name := range slices.Sorted(maps.Keys(answers)) {
				switch {
				case answers[name].Fault != nil:
					features = append(features, name)
					if fault := answers[name].Fault; fault.Code != ps.FaultUnsupported || !cause.MatchString(fault.Detail) {
						t.Errorf("%s gave %v", name, fault)
					}
				case strings.Contains(string(answers[name].Result), `"applied"`):
					writes++
				case strings.Contains(string(answers[name].Result), `"outcome"`):
					t.Errorf("%s gave %s", name, answers[name].Result)
				}
			}
			if slices.Sort(units); !slices.Equal(units, want.units) || !slices.Equal(features, want.features) {
				t.Errorf("it costs the units %v and the features %v, want %v", units, features, want)
			}
			if writes == 0 || r.UndoGroups() != writes {
				t.Errorf("%d changes were applied, in %d undo groups", writes, r.UndoGroups())
			}
			if _, listed := r.study.Missing[ps.OpSaveCopy]; listed != (member == "SaveDataToFile") {
				t.Errorf("the status says that these are missing: %v", r.study.Missing)
			}
			r.Click()
			plugintest.Await(t, "the browser", func() bool { return len(r.Browsed()) == 1 })
		})
	}
}

func TestAUnitThatCannotBeLoadedIsMissing(t *testing.T) {
	t.Parallel()
	installed := plugintest.Variant{}.Installed(t)
	must(t, os.WriteFile(filepath.Join(installed.Folder(), "TxAgent.Select.dll"), []byte("damaged"), 0o600))
	r := start(t, plugintest.Options{PS: installed, Language: "zh-CN"}, cell)
	if reason := r.study.Missing[ps.OpSelect]; len(r.study.Missing) != 1 || !strings.Contains(reason, "插件的 Select 单元") || !strings.Contains(reason, "BadImageFormatException") {
		t.Errorf("missing are %v", r.study.Missing)
	}
	if len(r.study.Unloaded) != 1 || !strings.HasPrefix(r.study.Unloaded["Select"], "BadImageFormatException") || r.study.SDK != "2402.0.0.0" {
		t.Errorf("on the SDK %q, unloaded are %v", r.study.SDK, r.study.Unloaded)
	}
}

func startProbe(t *testing.T) *rig {
	t.Parallel()
	source, err := os.ReadFile("testdata/Probe.cs")
	must(t, err)
	return start(t, plugintest.Options{PS: plugintest.Variant{Units: fstest.MapFS{"Probe/Handlers.cs": {Data: source}}}.Installed(t)}, cell)
}

func TestAnAnswerThatCannotBeSentFailsAlone(t *testing.T) {
	r := startProbe(t)
	huge := map[string]int{"megabytes": 100}
	if err := r.study.Ask(t.Context(), "huge", huge, nil); err == nil || !strings.Contains(err.Error(), "would pass 96 MB") {
		t.Errorf("a read gave %v", err)
	}
	wantFault(t, r.change("huge", huge), ps.FaultFailed, "96 MB") // a change may have written
	wantFault(t, r.change("no_json", nil), ps.FaultFailed, "refused")
	r.await(ps.Ready)
	r.get("a")
}

func TestNoFaultAfterAWriteSaysThatNothingWasWritten(t *testing.T) {
	wantFault(t, startProbe(t).change("throw_after_writing", nil), ps.FaultFailed, "gone")
}

func TestAUnitAddsToTheStatus(t *testing.T) {
	if !startProbe(t).study.Catia {
		t.Error("the status lacks what the unit announced")
	}
}

func TestAHandlerInTheBackgroundReachesTheUIThreadOnRequest(t *testing.T) {
	var got map[string]string
	must(t, startProbe(t).study.Ask(t.Context(), "background", nil, &got))
	if got["handler"] != "TxAgent jobs" || got["document"] != "Line 1" {
		t.Errorf("got %v", got)
	}
}

func TestOnlyAnInterruptingJobGetsThroughWhileAnotherHoldsTheDrain(t *testing.T) {
	r := startProbe(t)
	job, err := r.study.NewJob(ps.OpApply, ps.NewBatch([]ps.Edit{r.lift("a")}))
	must(t, err)
	must(t, r.change("play", nil).Decode(nil))
	r.await(ps.Busy)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	wantFault(t, r.study.Change(ctx, job), ps.FaultCancelled, "")
	if answer := r.change("stop", nil); string(answer.Result) != `{"was_playing":true}` {
		t.Errorf("stop gave %s, %v", answer.Result, answer.Fault)
	}
	if r.await(ps.Ready); r.get("a").Pose.XYZ()[2] != 0.5 {
		t.Error("the cancelled change ran")
	}
}
