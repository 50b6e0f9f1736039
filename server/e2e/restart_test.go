package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"txagent/agent/llm/llmtest"
)

// curl sends a request with the real curl. A body makes it a POST.
func (d *daemon) curl(status int, path, body string) gjson.Result {
	d.t.Helper()
	args := []string{"-sS", "--noproxy", "*", "-w", "\n%{http_code}", "-H", "Authorization: Bearer " + d.Token, d.URL + path}
	if body != "" {
		args = append(args, "-d", body)
	}
	printed, err := exec.CommandContext(d.t.Context(), "curl", args...).CombinedOutput()
	if err != nil || !strings.HasSuffix(string(printed), fmt.Sprint("\n", status)) {
		d.t.Fatalf("curl %s: %v\n%s", path, err, printed)
	}
	return gjson.ParseBytes(printed)
}

func needCurl(t testing.TB) {
	if _, err := exec.LookPath("curl"); err != nil && os.Getenv("CI") == "" {
		t.Skip("curl is not installed")
	}
}

func (d *daemon) awaitPS() {
	d.t.Helper()
	eventually(d.t, "PS connects", func() bool { return d.curl(200, "/api/status", "").Get("ps.0.state").Str == "ready" })
}

// fixtures gives the lowest points of ST010's fixtures.
func (d *daemon) fixtures() string {
	scan := d.curl(200, "/api/tools/scan_devices_z", `{"names": ["ST010/Fixtures"]}`)
	return d.curl(200, "/api/tables/"+scan.Get("table").Str, "").Get("rows").Raw
}

const groundFixtures = `{"names": ["ST010/Fixtures"], "z_value": 0}`

// changeRestartRevert is the first story of every PS, told with curl alone.
func changeRestartRevert(t *testing.T, d *daemon) {
	d.awaitPS()
	before := d.fixtures()
	approval := d.curl(202, "/api/tools/align_devices_z", groundFixtures).Get("approval")
	if approval.Get("preview.total").Int() < 2 || d.fixtures() != before {
		t.Fatalf("the preview is %s", approval)
	}
	change := d.curl(200, "/api/approvals/"+approval.Get("id").Str, `{"approve": true}`).Get("change").Str
	if again := d.curl(200, "/api/tools/align_devices_z", groundFixtures); d.fixtures() == before || again.Get("data.total").Int() != 0 {
		t.Fatalf("after the change: %s", again)
	}
	unanswered := d.curl(202, "/api/changes/"+change+"/revert", "{}").Get("approval.id").Str

	d.kill()
	d.start()
	d.awaitPS()
	for id, want := range map[string]string{unanswered: "stale", approval.Get("id").Str: "answered"} {
		if got := d.curl(409, "/api/approvals/"+id, `{"approve": true}`).Get("error.code").Str; got != want {
			t.Errorf("an approval from before the restart is %s, want %s", got, want)
		}
	}
	revert := d.curl(202, "/api/changes/"+change+"/revert", "{}").Get("approval.id").Str
	d.curl(200, "/api/approvals/"+revert, `{"approve": true}`)
	if after := d.fixtures(); after != before {
		t.Errorf("after the revert:\n%s\nwant\n%s", after, before)
	}
	if audit := d.curl(200, "/api/audit", "").Get("entries.#.status").Raw; audit != `["APPLIED","APPROVED","LAPSED","APPLIED","APPROVED"]` {
		t.Errorf("the audit has %s", audit)
	}
}

func TestAChangeIsRevertedWithCurlAfterARestart(t *testing.T) {
	needCurl(t)
	d := startDaemon(t, nil)
	background(t, nil, "fake", "--data", d.Folder)
	changeRestartRevert(t, d)
}

func TestATurnThatWasKilledIsClosedAndCanGoOn(t *testing.T) {
	needCurl(t)
	model := llmtest.New(t)
	d := startDaemon(t, model.Env(), "--demo")
	path := "/api/conversations/" + d.curl(201, "/api/conversations", "{}").Get("id").Str
	killAt := func(event string) gjson.Result {
		d.curl(202, path+"/messages", `{"text": "Go"}`)
		eventually(t, event, func() bool { return d.curl(200, path, "").Get("events.@reverse.0.type").Str == event })
		d.kill()
		d.start()
		loaded := d.curl(200, path, "")
		if loaded.Get("busy").Bool() || loaded.Get("events.@reverse.0.reason").Str != "error" {
			t.Fatalf("after the kill: %s", loaded)
		}
		return loaded
	}
	model.Script(
		llmtest.Reply{Text: "Shown ", Hold: t.Context().Done()},
		llmtest.Reply{Calls: []llmtest.Call{{Name: "query_scene"}, {Name: "align_devices_z", Arguments: groundFixtures}, {Name: "count_points"}}},
		llmtest.Say("Going on."))
	killAt("text")
	events := killAt("approval").Get("events")
	if got := events.Get(`#(type=="tool_result")#.error.code`).Raw + events.Get(`#(type=="approval_end").outcome`).Str; got != `["not_run","not_run"]lapsed` {
		t.Errorf("the open calls ended as %s", got)
	}
	d.curl(202, path+"/messages", `{"text": "Go on"}`)
	eventually(t, "the turn ends", func() bool { return d.curl(200, path, "").Get("events.@reverse.0.reason").Str == "done" })
	if last := model.Requests()[2]; last.Messages[2].Content != "Shown " {
		t.Errorf("the model was sent %s", last.Body)
	}
}

func TestCommandLine(t *testing.T) {
	d := startDaemon(t, nil, "--demo")
	broken := filepath.Join(t.TempDir(), "broken.json")
	if err := os.WriteFile(broken, []byte(`{"name": "L", "objects": [{"id": "a", "name": "A", "type": "kettle"}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		args  []string
		exit  int
		words string
	}{
		{[]string{"--no-open", "--demo", "--data", d.Folder}, 0, "running already, at " + d.URL},
		{[]string{"--no-open", "--addr", strings.TrimPrefix(d.URL, "http://")}, 1, "Pick another port"},
		{[]string{"--no-open", "--cell", broken}, 1, "kettle"},
		{[]string{"fake", "--cell", broken + ".missing"}, 1, "broken.json.missing"},
		{[]string{"--addr", "0.0.0.0:0"}, 2, "only on this machine"},
		{[]string{"--demo", "--cell", broken}, 2, "--help"},
		{[]string{"--colour"}, 2, "--colour"},
	} {
		cmd, printed := command(t, nil, test.args...)
		_ = cmd.Run()
		if text := printed.String(); cmd.ProcessState.ExitCode() != test.exit || !strings.Contains(text, test.words) || strings.Contains(text, d.Token) {
			t.Errorf("%v: exit %d: %s", test.args, cmd.ProcessState.ExitCode(), text)
		}
	}
}
