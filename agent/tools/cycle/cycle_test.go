package cycle_test

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/cycle"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/store/msg"
)

const name = "measure_cycle_time"

// rig notes the player's commands, and can answer "measured" as another PS would.
type rig struct {
	*tooltest.Rig
	t *testing.T

	mu       sync.Mutex
	actions  []string
	actionOf map[string]string
	measured func() ps.Answer
}

func open(t *testing.T, cell *fake.Cell) *rig {
	r := &rig{Rig: tooltest.New(t, nil), t: t, actionOf: map[string]string{}}
	r.Add(cycle.Tools()...)
	r.Fake = fake.New(cell)
	if err := r.Fake.Attach(t.Context(), r); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) Exchange(ctx context.Context, report ps.Report) (ps.Orders, error) {
	r.mu.Lock()
	report.Answers = slices.Clone(report.Answers)
	for i, answer := range report.Answers {
		if r.measured != nil && r.actionOf[answer.Job] == "measured" {
			report.Answers[i] = r.measured()
			report.Answers[i].Job = answer.Job
		}
	}
	r.mu.Unlock()
	orders, err := r.Queue.Exchange(ctx, report)
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, job := range orders.Jobs {
		var command ps.PlayerCommand
		if job.Op == ps.OpPlayer && json.Unmarshal(job.Args, &command) == nil {
			r.actions, r.actionOf[job.ID] = append(r.actions, command.Action), command.Action
		}
	}
	return orders, err
}

func (r *rig) answer(measured func() ps.Answer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.measured = measured
}

func (r *rig) endedWithReset() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Contains(r.actions, "measure") && r.actions[len(r.actions)-1] == "reset"
}

func (r *rig) says(arguments string, want ...string) tool.Result {
	r.t.Helper()
	result, err := r.Call(name, arguments)
	for _, text := range want {
		if err != nil || !strings.Contains(result.Text, text) {
			r.t.Errorf("%s: want %q, got %s, %v", arguments, text, result.Text, err)
		}
	}
	return result
}

// swing is a path of two welds, between which only J1 turns.
func swing(id, robot string, degrees float64, fields string) string {
	path := fmt.Sprintf(`{"id": %q, "name": %[1]q, "type": "operation", "parent": "ops", "robot": %q}`, id, robot)
	for i, j1 := range []float64{0, degrees} {
		at := kin.Models[0].Forward(geom.Joints{j1, -70, 80, 0, 45, 0})
		xyz, _ := json.Marshal(at.XYZ())
		rpy, _ := json.Marshal(at.RPY())
		path += fmt.Sprintf(`, {"id": "%s%d", "name": "%[1]s%[2]d", "type": "weld_location", "parent": %[1]q, "xyz": %[3]s, "rpy": %[4]s %[5]s}`, id, i, xyz, rpy, fields)
	}
	return path
}

func station(t *testing.T, paths ...string) *rig {
	const robot = `"type": "robot", "parent": "st", "model": "KUKA KR 210 R2700-2", "joints": [0, -70, 80, 0, 45, 0]`
	cell, err := fake.Parse(fmt.Appendf(nil, `{"objects": [{"id": "st", "name": "ST", "type": "group"}, {"id": "ops", "name": "ST", "type": "group"},
		{"id": "R1", "name": "R1", %s}, {"id": "R2", "name": "R2", %[1]s}, %s]}`, robot, strings.Join(paths, ",")))
	if err != nil {
		t.Fatal(err)
	}
	return open(t, cell)
}

// At 120°/s with a ramp of 0.3 s, 60° take 0.8 s, 120° take 1.3 s, and 9° take 0.3 s.
func TestTimesComeFromJointSpeedsAndAddUp(t *testing.T) {
	r := station(t, swing("A", "R1", 60, ""), swing("B", "R1", 9, ""), swing("C", "R2", 120, ""), `{"id": "E", "name": "Clamp", "type": "operation", "parent": "ops"}`)
	before := r.Fake.Snapshot()
	result := r.says(`{"operation": "ST"}`, "Timed 3 of 3", "“ST/R1”: 9.1 s", "“ST/R2”: 5.3 s", "“ST”: 9.1 s, set by its busiest robot, “R1”", "not a controller's", "no points: ST/Clamp")
	if result.Change != "" || r.Fake.UndoGroups() != 0 || !reflect.DeepEqual(r.Fake.Snapshot(), before) {
		t.Error("measuring changed the study")
	}
	r.says(`{"operation": "A"}`, "4.8", "“ST/R1” has no time, since these paths were not timed: B", "“ST” has no cycle time")
}

func TestAPathThatCannotBePlayedWholeHasNoTime(t *testing.T) {
	r := station(t, swing("A", "R1", 60, ""), swing("Orphan", "", 60, ""), swing("Raw", "R2", 60, `, "unoriented": true`), swing("Rail", "R2", 60, `, "external_axes": true`))
	r.says(`{}`, "Timed 1 of 4", "“ST/R1”: 4.8 s", "“ST/Orphan”: It has no robot", "orientation: Raw0, Raw1", "“ST/Rail”: The simulation failed", "“ST/R2” has no time", "“ST” has no cycle time")
	if _, err := r.Call(name, `{"operation": "Orphan"}`); !cycle.TextCycleNoneFit.Is(err) {
		t.Errorf("got %v", err)
	}
	r.answer(func() ps.Answer { return ps.Answer{Result: []byte(`{}`)} })
	r.says(`{"operation": "A"}`, "Timed 0 of 1", "did not run to its end")
	r.answer(func() ps.Answer { return ps.Answer{Result: []byte(`{"seconds": 7}`)} })
	r.says(`{"operation": "Rail"}`, "reach_not_checked", "Reach could not be checked on ST/Rail")
}

func TestTheDemo(t *testing.T) {
	r := open(t, fake.Demo())
	preview, err := r.Preview(name, `{}`)
	if err != nil || preview.Total != 5 || !preview.Harmless || len(r.actions) > 0 || !strings.Contains(msg.Lines(preview.Warnings).In(msg.English), "WP1025") {
		t.Errorf("got %+v, %v after %v", preview, err, r.actions)
	}
	result := r.says(`{}`, "Timed 5 of 6", "“ST010” has no cycle time", "set by its busiest robot, “020R0")
	if strings.Count(result.Summary.In(msg.English), "WP1025") != 1 {
		t.Errorf("want WP1025 once in %s", result.Text)
	}
	t.Log(result.Text)
}

func TestAPointMovedOutOfReachWhileTheUserIsAsked(t *testing.T) {
	r := station(t, swing("A", "R1", 60, ""))
	_, approval, err := r.Gate.Call(t.Context(), tool.Caller{Name: "test"}, name, nil)
	if err != nil {
		t.Fatal(err)
	}
	r.Fake.Move("A1", geom.At(geom.Vec{9000}, geom.Vec{}))
	if _, err := r.Gate.Answer(t.Context(), approval.ID, true, ""); !tool.TextPlanNowRefused.Is(err) || !strings.Contains(err.Error(), "“ST/A”: Its robot does not reach A1") {
		t.Errorf("got %v", err)
	}
}

func TestAFailedStepResets(t *testing.T) {
	r := station(t, swing("A", "R1", 60, ""))
	r.answer(func() ps.Answer { return ps.Answer{Fault: &ps.Fault{Code: ps.FaultFailed, Detail: "boom"}} })
	if _, err := r.Call(name, `{}`); !ps.TextPSFailed.Is(err) || !r.endedWithReset() {
		t.Errorf("got %v after %v", err, r.actions)
	}
}

type chat struct{}

func (chat) ID() string              { return "" }
func (chat) Window() (string, error) { return "", nil }
func (chat) Mode() tool.Mode         { return tool.AutoSafe }

func TestItShowsProgressAndAStopResets(t *testing.T) {
	r := station(t, swing("A", "R1", 60, ""))
	r.answer(func() ps.Answer { return ps.Answer{Result: []byte(`{"playing": true}`)} })
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, _, err := r.Gate.Call(ctx, tool.Caller{Name: "test", Chat: chat{}, OnProgress: func(int, int) { stop() }}, name, nil)
	if !ps.TextStopped.Is(err) || !r.endedWithReset() {
		t.Errorf("got %v after %v", err, r.actions)
	}
}

func TestWeldsInNoPathAreNamedBesideTheTime(t *testing.T) {
	r := station(t, swing("A", "R1", 30, ""), `{"id": "new", "name": "New", "type": "weld_location", "parent": "ops"}, {"id": "bare", "name": "Bare", "type": "weld_point"}`)
	r.says(`{"operation": "ST"}`, "Station “ST”:", "(1) are in no path, so the times lack them: ST/New.")
	r.says(`{}`, "(2) are in no path")
	if text := r.says(`{"operation": "A"}`, "Timed 1 of 1").Text; strings.Contains(text, "in no path") {
		t.Errorf("got %s", text)
	}
}
