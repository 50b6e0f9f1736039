package recipes_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"

	"txagent/agent/tool"
	"txagent/agent/tools/spin"
	"txagent/ps/fake"
	"txagent/store/msg"
)

func move(name string) string   { return `move_objects "names": ["` + name + `"], "dx": 10` }
func locate(name string) string { return `get_object_location "name": "` + name + `"` }
func rename(from, to string) string {
	return fmt.Sprintf(`batch_rename "names": [%q], "mode": "regex_replace", "old_str": "^.*$", "new_str": %q`, from, to)
}

func signal(name, address string) string {
	return fmt.Sprintf(`create_cee_signal "signal_type": "input", "name": %q, "address": %q`, name, address)
}

const newFrame = `create_frame "name": "F", "x": 1, "y": 2, "z": 3`

func TestIndependentStepsAskOnceAndDependentOnesAgain(t *testing.T) {
	for name, c := range map[string]struct {
		steps []string
		edits string // of each preview
	}{
		"unrelated":           {[]string{move("ST/A"), move("ST/B"), rename("C", "D"), newFrame}, "[4]"},
		"signals":             {[]string{signal("S1", "I0.0"), signal("S2", "I0.1")}, "[2]"},
		"read of the first":   {[]string{move("A"), locate("A"), move("B")}, "[2]"},
		"read of the second":  {[]string{move("A"), locate("B"), move("B")}, "[1 1]"},
		"count, then a frame": {[]string{move("A"), "count_objects", newFrame}, "[1 1]"},
		"the same object":     {[]string{move("A"), move("a")}, "[1 1]"},
		"a child":             {[]string{move("A"), move("Pin")}, "[1 1]"},
		"a parent":            {[]string{move("Pin"), move("A")}, "[1 1]"},
		"carried":             {[]string{move("B"), move("Rider")}, "[1 1]"},
		"as a frame":          {[]string{move("A"), newFrame + `, "frame": "Pin"`}, "[1 1]"},
		"renamed":             {[]string{rename("A", "Z"), move("Z")}, "[1 1]"},
		"created":             {[]string{newFrame, move("F")}, "[1 1]"},
		"idle at first":       {[]string{move("A"), `set_object_location "name": "A", "x": 0`}, "[1 1]"},
		"selection":           {[]string{`select_objects "names": ["B"]`, `move_objects "dx": 1`}, "[1 1]"},
		"table":               {[]string{move("C"), `find_objects "name_keyword": "Pin"`, `move_objects "table": "{{step2.table}}", "dx": 1`}, "[1 1]"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.save("r", "", c.steps...)
			_, previews, err := r.approving("r", "")
			var edits []int
			for _, preview := range previews {
				edits = append(edits, preview.Total)
			}
			if err != nil || fmt.Sprint(edits) != c.edits {
				t.Errorf("previews of %v edits, want %s: %v", edits, c.edits, err)
			}
		})
	}
}

func TestAJoinedChangeIsRevertedAsOne(t *testing.T) {
	r := newRig(t)
	before := r.state()
	r.save("r", "", move("A"), rename("B", "Z"), newFrame, locate("A"))
	result := r.must("run_recipe", `{"name": "r"}`)
	if !strings.Contains(result.Text, "x=10 mm") {
		t.Errorf("the read does not see the move: %s", result.Text)
	}
	if _, err := r.Revert(result.Change); err != nil || r.state() != before {
		t.Errorf("%v: %s", err, r.state())
	}
}

func TestARecipeDoesWhatItsStepsDoOneByOne(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	object := func() string {
		return pick("A", "ST/B", "C", "c", "Pin", "Rider", "WP1", "Loc1", "ST", "A", "B", "F", "Z")
	}
	for range 40 {
		steps := make([]string, 4)
		for i := range steps {
			steps[i] = pick(move(object()), move(object())+`, "rz": 90, "pivot": "`+object()+`"`, locate(object()), rename(object(), pick("Z", "C", "F")),
				newFrame+`, "frame": "`+object()+`"`, `align_devices_z "names": ["`+object()+`"], "z_value": `+pick("0", "5"), `move_objects "dz": 3`,
				`set_object_location "name": "`+object()+`", "x": 0`, signal(pick("S1", "S2"), pick("I0.0", "I1.1", "IW0")), `count_objects`)
		}
		t.Run("", func(t *testing.T) {
			whole, single := newRig(t), newRig(t)
			whole.must("select_objects", `{"names": ["C"]}`)
			single.must("select_objects", `{"names": ["C"]}`)
			whole.save("r", "", steps...)
			result, _, err := whole.approving("r", "")
			data := result.Data
			if err != nil {
				data = msg.From(err).Details
			}
			report, _ := json.Marshal(data)
			ran := 0
			for i, step := range steps {
				name, input, _ := strings.Cut(step, " ")
				alone, err := single.Call(name, "{"+input+"}")
				if err != nil {
					break
				}
				ran++
				want, _ := json.Marshal(alone.Data)
				if got := gjson.GetBytes(report, fmt.Sprint("steps.", i, ".data")).Raw; name == "get_object_location" && got != string(want) {
					t.Errorf("%q: step %d read %s, want %s", steps, i+1, got, want)
				}
			}
			if got := gjson.GetBytes(report, "steps.#").Int(); int(got) != ran || whole.state() != single.state() {
				t.Errorf("%q: %d steps ran, want %d\n%s\nwant\n%s", steps, got, ran, whole.state(), single.state())
			}
		})
	}
}

func TestAFailureStopsItAndKeepsItsCode(t *testing.T) {
	r := newRig(t)
	r.save("r", "", move("A"), locate("Nothing"), move("B"))
	_, err := r.Call("r", "")
	wantError(t, err, "stopped at step 2 of 3")
	wantError(t, err, "Changes made: c2.\n1. move_objects")
	if code := msg.From(err).Details["code"]; code != "not_found" || r.x("A") != 10 || r.x("B") != 100 {
		t.Errorf("%v\n%s", code, r.state())
	}
	if _, err = rigOn(t, nil).Call("scene_overview", ""); msg.From(err).Code() != "ps_disconnected" {
		t.Errorf("got %v", err)
	}
}

func TestADenialStopsIt(t *testing.T) {
	r := newRig(t)
	r.save("r", "", move("A"), move("A"), `select_objects "names": ["B"]`)
	_, first, _ := r.Gate.Call(t.Context(), tool.Caller{}, "r", nil)
	result, _ := r.Gate.Answer(t.Context(), first.ID, true, "")
	if _, err := r.Gate.Answer(t.Context(), result.Next.ID, false, "enough"); err != nil {
		t.Error(err)
	}
	_, err := result.Next.Result()
	wantError(t, err, "enough")
	wantError(t, err, "Changes made: c2")
	if r.x("A") != 10 || len(r.Gate.Approvals()) > 0 {
		t.Error(r.state())
	}
}

func TestEveryJoinedStepIsCheckedAgainAfterApproval(t *testing.T) {
	r := newRig(t)
	r.save("r", "", move("A"), newFrame+`, "frame": "C"`)
	_, approval, _ := r.Gate.Call(t.Context(), tool.Caller{}, "r", nil)
	r.must("move_objects", `{"names": ["C"], "dx": 1}`)
	if _, err := r.Gate.Answer(t.Context(), approval.ID, true, ""); err == nil || msg.From(err).Code() != "stale" || r.x("A") != 0 {
		t.Errorf("got %v", err)
	}
}

type chat tool.Mode

func (chat) ID() string              { return "" }
func (chat) Window() (string, error) { return "", nil }
func (c chat) Mode() tool.Mode       { return tool.Mode(c) }

func TestTheModeDecidesForEachChange(t *testing.T) {
	r := newRig(t)
	r.must("add_logic_to_resource", `{"name": "B"}`)
	r.save("r", "", move("A"), `copy_logic "source_name": "B", "target_name": "C"`)
	for _, c := range []struct {
		mode tool.Mode
		asks string
		x    float64
	}{{tool.Ask, "move_objects", 0}, {tool.AutoSafe, "copy_logic", 10}, {tool.AutoAll, "", 20}} {
		_, approval, err := r.Gate.Call(t.Context(), tool.Caller{Chat: chat(c.mode)}, "run_recipe", []byte(`{"name": "r"}`))
		asks := ""
		if approval != nil {
			asks = approval.Tool
		}
		if err != nil || asks != c.asks || r.x("A") != c.x {
			t.Errorf("%s asks for %q with A at %v: %v", c.mode, asks, r.x("A"), err)
		}
	}
}

func TestTablesAndArgumentsReachNestedRecipes(t *testing.T) {
	r := newRig(t)
	r.save("shift", `{"name": "rows", "type": "table", "required": true}, {"name": "by", "type": "number", "default": 7}`, `move_objects "table": "{{rows}}", "dx": "{{ by }}"`)
	r.save("移动", `{"name": "名称", "required": true}`, "find_objects",
		`query_table "sql": "select * from {{step1.table}} where name = '{{名称}}'"`, `run_recipe "name": "shift", "arguments": {"rows": "{{step2.table}}"}`)
	r.must("移动", `{"名称": "C"}`)
	r.must("移动", `{"名称": "x' or name = 'C"}`)
	if r.x("C") != 207 || r.x("A") != 0 || !r.Gate.Lookup("移动").Changes {
		t.Error(r.state())
	}
}

func TestBadArgumentsChangeNothing(t *testing.T) {
	r := newRig(t)
	r.must("select_objects", `{"names": ["C"]}`)
	r.save("r", `{"name": "d", "type": "number", "required": true}, {"name": "list", "type": "array"}`, move("A"), `move_objects "names": "{{list}}", "dx": "{{d}}"`)
	r.save("item", `{"name": "one"}`, `move_objects "names": ["{{one}}"], "dx": 1`)
	before := r.state()
	for arguments, want := range map[string]string{
		`{}`: "needs the argument “d”", `{"d": "one"}`: "“d”", `{"d": 1, "e": 1}`: "“e”", `{"d": 1}`: "Give list", `{"d": 1e9, "list": ["B"]}`: "“dx”",
	} {
		_, err := r.Call("run_recipe", `{"name": "r", "arguments": `+arguments+`}`)
		wantError(t, err, want)
	}
	if r.must("item", ""); r.state() != before {
		t.Error(r.state())
	}
}

func TestTheBuiltInRecipesRunOnTheDemo(t *testing.T) {
	r := rigOn(t, fake.Demo())
	for name, steps := range map[string]int{"preflight_check": 3, "scene_overview": 2, "robot_audit": 2, "weld_preflight": 8} {
		result, previews, err := r.approving(name, "")
		if err != nil || len(previews) > 0 || !strings.Contains(result.Text, fmt.Sprintf("\n%d. ", steps)) || len([]rune(result.Text)) > tool.MaxText || r.Gate.Lookup(name).Changes {
			t.Errorf("%s: %v\n%s", name, err, result.Text)
		}
	}
}

func TestARequiredValueMayNotBeEmpty(t *testing.T) {
	r := newRig(t)
	r.save("lift", `{"name": "word", "required": true}`, `find_objects "name_keyword": "{{word}}"`, `move_objects "table": "{{step1.table}}", "dx": 1`)
	r.save("outer", `{"name": "word"}`, `lift "word": "{{word}}{{word}}"`)
	r.save("shift", `{"name": "names", "type": "array", "required": true}`, `move_objects "names": "{{names}}", "dx": 1`)
	for _, call := range [][2]string{
		{"lift", `{"word": ""}`}, {"lift", `{"word": " "}`}, {"run_recipe", `{"name": "lift", "arguments": {"word": ""}}`},
		{"outer", `{}`}, {"shift", `{"names": []}`},
	} {
		_, err := r.Call(call[0], call[1])
		wantError(t, err, "needs a value for")
	}
	if r.Fake.UndoGroups() != 0 {
		t.Error("something was moved")
	}
}

func TestTheWeldPreflightChecksItsOperation(t *testing.T) {
	result, err := rigOn(t, fake.Demo()).Call("run_recipe", `{"name": "weld_preflight", "arguments": {"operation": "ST020"}}`)
	for _, want := range []string{"WP2067", "Weld points checked: 75."} {
		if err != nil || !strings.Contains(result.Text, want) {
			t.Errorf("no %q in %s, %v", want, result.Text, err)
		}
	}
}

func TestAStepThatClaimsMoreThanItsObjectsAsksAlone(t *testing.T) {
	r := rigOn(t, fake.Demo())
	r.Add(spin.Tools()...)
	r.save("r", "", `rotate_locations "names": ["010R02_WELD"], "angle": 5`, `move_objects "names": ["010FX03"], "dz": 250`)
	if _, previews, err := r.approving("r", ""); err != nil || len(previews) != 2 {
		t.Errorf("got %d previews, %v; one would call welds clear that its own move blocks", len(previews), err)
	}
}
