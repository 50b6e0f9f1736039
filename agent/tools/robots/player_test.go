package robots_test

import (
	"strings"
	"testing"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/agent/tools/robots"
	"txagent/ps"
	"txagent/store/msg"
)

func TestPauseAndStopGetThroughWhileItPlays(t *testing.T) {
	r := cellRig(t, "", welder("R", kuka, base), object("Long", ps.Operation, `"robot": "R", "duration": 3600`), weld("A", "Long", tip(easy)))
	const play = `{"name": "Long", "action": "play"}`
	for action, want := range map[string]string{"pause": "Paused “Long”", "stop": "Stopped “Long”"} {
		r.run("simulate_operation", play, "has begun to play")
		r.refuses("check_reachability", `{}`, ps.TextSimulationPlaying, "Long")
		// A preview that holds the outcome was never waiting for approval.
		if preview, err := r.Preview("simulate_operation", `{"name": "Long", "action": "`+action+`"}`); err != nil || !strings.Contains(preview.Summary.Error(), want) {
			t.Fatalf("%s: got %v, %v", action, preview.Summary, err)
		}
		r.run("check_reachability", `{"operation": "Long"}`)
	}
	r.run("simulate_operation", `{"action": "stop"}`, "No simulation was playing")

	r.run("simulate_operation", play)
	if preview, err := r.Preview("simulate_operation", `{"action": "reset"}`); err != nil || !preview.Harmless {
		t.Errorf("reset: got %+v, %v", preview, err)
	}
	if reset := r.run("simulate_operation", `{"action": "reset"}`, "rewound"); reset.Change != "" || r.Fake.UndoGroups() != 0 {
		t.Errorf("playing left the change %q", reset.Change)
	}
	r.run("check_reachability", `{"operation": "Long"}`)
}

func TestWhatCannotBePlayed(t *testing.T) {
	r := flawedRig(t, "")
	r.refuses("simulate_operation", `{"action": "play"}`, robots.TextPlayWhat, "")
	r.refuses("simulate_operation", `{"action": "play", "name": "R"}`, lookup.TextNotAnOperation, "robot")
	r.refuses("simulate_operation", `{"action": "play", "name": "Orphan"}`, msg.PathHasNoRobot, "All/Orphan")
	r.refuses("simulate_operation", `{"action": "play", "name": "Empty"}`, robots.TextPathHasNoPoints, "All/Empty")
	r.refuses("simulate_operation", `{"action": "rewind", "name": "Good"}`, tool.TextArgumentInvalid, "reset")
	preview, err := r.Preview("simulate_operation", `{"action": "play", "name": "All"}`)
	if warnings := msg.Lines(preview.Warnings).In(msg.English); err != nil || !strings.Contains(warnings, "All/Orphan") || !strings.Contains(warnings, "All/Empty") {
		t.Errorf("got %q, %v", warnings, err)
	}
	if r.jobs(ps.OpPlayer) > 0 {
		t.Error("something was played")
	}
}
