package paths_test

import (
	"slices"
	"testing"

	"txagent/ps"
	"txagent/ps/contract"
	"txagent/ps/plugin/plugintest"
)

func TestThePluginTakesAPlannedPathAndRevertsItAfterAReload(t *testing.T) {
	r := start(t, nil)
	folder := t.TempDir()
	contract.StartDaemon(t, folder, r.Queue)
	cell, err := sheetCell().Encode()
	r.must(err)
	host := plugintest.Start(t, folder, cell)
	load := ""
	points := func() []ps.PathPoint {
		var study *ps.Study
		plugintest.Await(t, "a new load", func() bool {
			study, _ = r.Queue.Open("")
			return study != nil && study.State == ps.Ready && study.Load != load
		})
		load = study.Load
		path, err := study.Read(t.Context(), ps.Query{Names: []string{"Path"}})
		r.must(err)
		courses, err := study.ReadCourses(t.Context(), path.Objects, nil)
		r.must(err)
		return courses[0].Points
	}
	before := points()
	changes := []string{
		r.Run("edit_path", steps(`{"action": "add", "after": "b", "back": 400, "point": "signal"}, {"action": "add", "after": "signal", "from": "c", "back": -20}`)).Change,
		r.Run("set_motion", `{"names": ["signal"], "speed": 40, "opening": 60, "commands": ["WAIT FOR $IN[1]"]}`).Change,
		r.Run("plan_path", thePath, healthy, "deleted: 1", "each new via is a stop").Change,
	}
	r.Run("plan_path", thePath, "runs as it is")
	changes = append(changes, r.Run("assign_welds", `{"operation": "Path", "names": ["d", "c"]}`, "planned anew", healthy).Change)
	host.Reload()
	if planned := points(); !slices.ContainsFunc(planned, func(p ps.PathPoint) bool { return len(p.Motion.Commands) == 1 }) {
		t.Errorf("the command is lost: %v", planned)
	}
	for _, change := range slices.Backward(changes) {
		r.revert(change)
	}
	host.Reload()
	if after := points(); !slices.EqualFunc(after, before, ps.PathPoint.Equal) {
		t.Errorf("got %s, want %s", ps.CoursesValue([]ps.Course{{Points: after}}).Data, ps.CoursesValue([]ps.Course{{Points: before}}).Data)
	}
}
