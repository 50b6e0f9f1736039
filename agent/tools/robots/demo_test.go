package robots_test

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/agent/tools/robots"
	"txagent/ps/fake"
)

// except checks the rows that do not begin with the status of a pass.
func (a answer) except(passed, columns string, want ...string) {
	a.t.Helper()
	got := slices.DeleteFunc(a.spell("status "+columns), func(row string) bool { return strings.HasPrefix(row, passed+" ") })
	if !slices.Equal(got, want) {
		a.t.Errorf("got %q, want %q\n%s", got, want, a.Text)
	}
}

func TestEachFaultOfTheDemoIsFoundAndNothingElse(t *testing.T) {
	r := openRig(t, fake.Demo())
	r.run("check_reachability", `{}`, "too far").except("ok", "name", "unreachable WP1025", "singular WP2006")
	r.run("reach_matrix", `{"robots": ["010R01", "010R03"], "names": ["WP1025"]}`).has("010R01 010R03", "unreachable ok")
	r.run("check_robot_base", `{}`, "consistent 6").except("consistent", "name distance", "deviates 010R02 12", "not_comparable 030R02 -")
	r.run("check_robot_base", `{"robot": "ST020"}`).has("brand status", "ABB consistent", "ABB consistent", "FANUC consistent")
	r.run("check_collisions", `{}`, "collide now: 0")
	r.run("check_collisions", `{"operation": "ST010"}`).except("clear", "name", "not_checked WP1025", "not_checked 010R01_via5")
	const pair = "ST020/Robots/020R03_Gun ST020/Fixtures/020FX04/020FX04_Clamp2"
	r.run("check_collisions", `{"operation": "ST020"}`).
		except("clear", "name at_percent first second", "collision WP2067 100 "+pair, "collision 020R03_via3 0 "+pair)
}

func TestTheChecksLeaveTheStudyAsItWas(t *testing.T) {
	r := openRig(t, fake.Demo())
	const inspect = `{"robot": "020R03"}`
	cell, robot := r.Fake.Snapshot(), r.run("inspect_robot_kinematics", inspect).Data
	arguments := map[string]string{
		"check_reachability":       `{"operation": "020R03_WELD", "robot": "020R02", "base_offset": {"x": 100}}`,
		"reach_matrix":             `{"robots": ["020R03"]}`,
		"find_robot_for_op":        `{"operation": "020R03_WELD"}`,
		"inspect_robot_kinematics": inspect,
		"check_collisions":         `{"operation": "ST020"}`,
	}
	for _, each := range robots.Tools() {
		if each.Changes {
			continue
		}
		r.run(each.Name, arguments[each.Name])
		if !reflect.DeepEqual(cell, r.Fake.Snapshot()) || !reflect.DeepEqual(robot, r.run("inspect_robot_kinematics", inspect).Data) || r.Fake.UndoGroups() != 0 {
			t.Fatalf("%s changed the study", each.Name)
		}
	}
}

func TestFindingsForAReport(t *testing.T) {
	for _, c := range []struct {
		check func(context.Context, *tool.Call, lookup.Scope) (robots.Findings, error)
		root  string
		want  [3]int
	}{
		{robots.Bases, "", [3]int{7, 1, 1}},
		{robots.Bases, "ST020", [3]int{3, 0, 0}},
		{robots.Reach, "", [3]int{188, 2, 0}},
		{robots.Reach, "ST010", [3]int{93, 1, 0}},
		{robots.Reach, "010FX01", [3]int{}},
		{robots.Collisions, "", [3]int{186, 2, 2}},
		{robots.Collisions, "ST020", [3]int{95, 2, 0}},
	} {
		r := openRig(t, fake.Demo())
		r.Add(tool.Read(tool.Info{Name: "report", Group: tool.Robots}, func(ctx context.Context, call *tool.Call, _ struct{}) (tool.Output, error) {
			view, err := lookup.Read(ctx, call, []string{c.root})
			if err != nil {
				return tool.Output{}, err
			}
			scope, err := view.Root(ctx, c.root)
			if err != nil {
				return tool.Output{}, err
			}
			f, err := c.check(ctx, call, scope)
			if got := [3]int{f.Checked, f.Wrong, f.NotChecked}; got != c.want {
				t.Errorf("%q: got %v, want %v: %v", c.root, got, c.want, f.Summary)
			}
			return f.Output, err
		}))
		r.run("report", `{}`)
	}
}
