package robots_test

import (
	"strings"
	"testing"

	"txagent/agent/table"
	"txagent/ps/fake"
)

func TestAChecksFirstRowIsItsWorst(t *testing.T) {
	r := openRig(t, fake.Demo())
	for _, check := range []struct{ tool, arguments, first, phrase string }{
		{"check_reachability", `{"operation": "ST010"}`, "WP1025", `Rows by status: "unreachable" 1, `},
		{"check_collisions", `{"operation": "ST020"}`, "WP2067", `Rows by status: "collision" 2, "clear" `},
		{"check_robot_base", `{}`, "010R02", "deviates 1"},
	} {
		result := r.Run(check.tool, check.arguments, check.phrase)
		rows := r.Rows(result.Table)
		if first := table.Text(rows.Rows[0][1]); first != check.first {
			t.Errorf("%s begins with %s", check.tool, first)
		}
		if kind := rows.Column("type"); check.first != "010R02" && rows.Rows[0][kind] != "weld_location" {
			t.Errorf("%s gives the type %v", check.tool, rows.Rows[0][kind])
		}
		if strings.Contains(result.Text, "not checked 0") && strings.Count(strings.ToLower(result.Text), "not checked") > 1 {
			t.Errorf("%s contradicts itself:\n%s", check.tool, result.Text)
		}
	}
}

func TestOnlyRobotKeepsToItsOwnPaths(t *testing.T) {
	r := openRig(t, fake.Demo())
	own := r.run("check_reachability", `{"operation": "010R02_WELD"}`).spell("name status robot")
	for _, arguments := range []string{`{"only_robot": "010R02"}`, `{"only_robot": "010R02", "operation": "ST010"}`, `{"only_robot": "010R02", "operation": "010R02_WELD"}`} {
		r.run("check_reachability", arguments, "only the paths of").has("name status robot", own...)
	}
	if _, err := r.Call("check_reachability", `{"only_robot": "010R02", "operation": "ST020"}`); err == nil || !strings.Contains(err.Error(), "has no path here") {
		t.Errorf("got %v", err)
	}
}
