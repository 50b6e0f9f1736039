package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"

	"txagent/agent/llm/llmtest"
)

const liftFixture = `{"names": ["010FX01"], "dz": 25}`

// ended is what a finished command printed.
type ended struct{ out, err string }

func (e ended) json() gjson.Result { return gjson.Parse(e.out) }

// finish runs a command through pipes. Success must leave stderr empty, and all else one line there.
func finish(t testing.TB, cmd *exec.Cmd, exit int) ended {
	t.Helper()
	var out, complaint bytes.Buffer
	if _, isPipe := cmd.Stdout.(*os.File); !isPipe {
		cmd.Stdout = &out
	}
	cmd.Stderr = &complaint
	err := cmd.Run()
	if cmd.ProcessState.ExitCode() != exit || strings.Count(complaint.String(), "\n") != min(exit, 1) || strings.Contains(complaint.String(), "TxAgent failed") {
		t.Fatalf("%v: %v, want exit %d\n%.500s\n%s", cmd.Args[1:], err, exit, &out, &complaint)
	}
	return ended{out.String(), complaint.String()}
}

func (d *daemon) txagent(args ...string) *exec.Cmd {
	cmd, _ := command(d.t, nil, append(args, "--data", d.Folder)...)
	return cmd
}

func (d *daemon) piped(exit int, args ...string) ended {
	d.t.Helper()
	return finish(d.t, d.txagent(args...), exit)
}

func demoWithModel(t *testing.T) (*daemon, *llmtest.Server) {
	needCurl(t)
	t.Parallel()
	model := llmtest.New(t)
	d := startDaemon(t, model.Env(), "--demo")
	d.awaitPS()
	return d, model
}

func wantFields(t *testing.T, got gjson.Result, want map[string]string) {
	t.Helper()
	for path, value := range want {
		if got.Get(path).String() != value {
			t.Errorf("%s: got %.200s, want %s, in %.600s", path, got.Get(path), value, got.Raw)
		}
	}
}

func (d *daemon) wantChanges(count int64) {
	d.t.Helper()
	if _, answer := d.call("GET", "/api/changes", ""); int64(len(answer["changes"].([]any))) != count {
		d.t.Fatalf("want %d changes: %v", count, answer)
	}
}

func written(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestToolGivesJSONAndWholeTablesInAPipe(t *testing.T) {
	d, _ := demoWithModel(t)
	wantFields(t, d.piped(0, "tool").json(), map[string]string{`tools.#(name=="move_objects").changes`: "true"})
	wantFields(t, d.piped(0, "tool", "find_objects", "--describe").json(), map[string]string{"schema.properties.root.type": "string"})
	welds := d.piped(0, "tool", "find_objects", `{"type_keyword": "weld"}`, "--rows").json()
	wantFields(t, welds, map[string]string{"data.total": "150", "rows.#": "150", "columns.1": "name"})
	table, workbook := welds.Get("table").Str, filepath.Join(t.TempDir(), "焊点.xlsx")
	if csv := d.piped(0, "table", table, "--format", "csv").out; strings.Count(csv, "\n") != 151 {
		t.Errorf("%.200s", csv)
	}
	d.piped(0, "table", table, "--out", workbook)
	if saved, err := os.ReadFile(workbook); !bytes.HasPrefix(saved, []byte("PK")) {
		t.Errorf("%.20q, %v", saved, err)
	}
	wantFields(t, d.piped(1, "tool", "get_object_location", `{"name": "R0"}`).json(), map[string]string{"error.code": "not_found", "error.nearest.#": "5"})
	wantFields(t, d.piped(1, "tool", "move_objects?approve=true", liftFixture).json(), map[string]string{"error.code": "no_tool"})
	wantFields(t, d.piped(1, "table", "t999").json(), map[string]string{"error.code": "no_table"})
}

func TestToolReadsArgumentsAsPowerShellWritesThem(t *testing.T) {
	d, _ := demoWithModel(t)
	const note = `{"key": "夹具", "content": "第一", "category": "task"}` + "\r\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(note)
	wantAll(t, d.piped(0, "tool", "memory_save", "--args", written(t, "a.json", wide)).out, "夹具")
	cmd := d.txagent("tool", "memory_save", "-")
	cmd.Stdin = strings.NewReader("\ufeff" + note)
	wantAll(t, finish(t, cmd, 0).out, "夹具")

	wantAll(t, d.piped(1, "tool", "memory_save", "--args", written(t, "gbk.json", "{\"key\": \"\xbc\xd0\"}")).err, "-Encoding utf8")
	wantAll(t, d.piped(1, "tool", "count_objects", "-").err, "is empty")
	wantAll(t, d.piped(1, "tool", "count_objects", "--args", "missing.json").err, "missing.json")
	wantAll(t, d.piped(2, "tool", "find_objects", "{root: ST010}").err, "--args FILE")
}

func TestAChangeInAPipeWaitsToBeApprovedOrDenied(t *testing.T) {
	d, _ := demoWithModel(t)
	ids := make([]string, 2)
	for i := range ids {
		cmd := d.txagent("tool", "move_objects", liftFixture)
		cmd.Stdin = strings.NewReader("y\n") // no person
		waiting := finish(t, cmd, 3)
		ids[i] = waiting.json().Get("approval.id").Str
		wantAll(t, waiting.err, "txagent approve "+ids[i]+"”")
	}
	wantFields(t, d.piped(0, "approvals").json(), map[string]string{"approvals.#": "2", "approvals.0.id": ids[0]})
	wantFields(t, d.piped(0, "deny", ids[0], "too high").json(), map[string]string{"denied": "true"})
	wantFields(t, d.piped(1, "approve", ids[0]).json(), map[string]string{"error.code": "answered"})
	d.wantChanges(0)
	wantFields(t, d.piped(0, "approve", ids[1]).json(), map[string]string{"change": "c1"})
	wantFields(t, d.piped(0, "tool", "revert_change", `{"id": "c1"}`, "--approve").json(), map[string]string{"change": "c2"})
	wantFields(t, d.curl(200, "/api/audit", ""), map[string]string{"entries.0.caller": "cli"})
}

func TestAskInAPipeGoesOnThroughAQuestionAndAnApproval(t *testing.T) {
	d, model := demoWithModel(t)
	model.Script(llmtest.Use("ask_user", `{"question": "How far?", "options": ["25", "50"]}`))
	asked := d.piped(3, "ask", "Lift it", "--json", "--file", written(t, "a,b.csv", "name,x\nWP1,5\n")).json()
	wantFields(t, asked, map[string]string{"reason": "question", "question.options.1": "50"})
	wantAll(t, model.Requests()[0].Last().Content, "a,b.csv")
	id := asked.Get("conversation").Str

	d.call("PATCH", "/api/conversations/"+id, `{"approval_mode": "auto_all"}`) // as in the page, and no leave for a script
	model.Script(llmtest.Use("move_objects", liftFixture), llmtest.Say("Lifted."))
	approval := d.piped(3, "ask", "-c", id, "25", "--json").json().Get("approval.id").Str
	wantAll(t, d.piped(3, "ask", "-c", id, "Well?").out, "010FX01: z ")
	d.wantChanges(0)
	wantFields(t, d.piped(0, "approve", approval).json(), map[string]string{"reason": "done", "text": "Lifted.", "calls.0.result.change": "c1"})

	model.Script(llmtest.Use("move_objects", liftFixture), llmtest.Say("Again."))
	if got := d.piped(0, "ask", "Again", "--mode", "auto_safe").out; got != "Again.\n" {
		t.Errorf("%q", got)
	}
	d.wantChanges(2)
	model.Script(llmtest.Reply{Status: 401, Body: `{"error": {"message": "bad key"}}`})
	wantFields(t, d.piped(1, "ask", "Hello", "--json").json(), map[string]string{"reason": "error"})
	wantAll(t, d.piped(1, "ask", "-c", "gone", "Hello").err, "no conversation")

	model.Script(llmtest.Use("move_objects", liftFixture), llmtest.Say("It had moved."))
	approval = d.piped(3, "ask", "Lift it", "--json").json().Get("approval.id").Str
	d.piped(0, "tool", "move_objects", liftFixture, "--approve")
	wantFields(t, d.piped(1, "approve", approval).json(), map[string]string{"reason": "done", "calls.0.error.code": "stale"})
}

// BenchmarkToolCallFromTheCommandLine is a whole process: start, proof, call, print and exit.
func BenchmarkToolCallFromTheCommandLine(b *testing.B) {
	d := startDaemon(b, nil, "--demo")
	d.awaitPS()
	var cpu float64
	for b.Loop() {
		cmd := d.txagent("tool", "get_object_location", `{"name": "010FX01"}`)
		finish(b, cmd, 0)
		cpu += (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}
	b.ReportMetric(1000*cpu/float64(b.N), "cpu-ms/op")
}

func TestAskReportsItsTurnWhenTheDaemonIsLost(t *testing.T) {
	d, model := demoWithModel(t)
	model.Script(llmtest.Reply{Hold: make(chan struct{})})
	cmd, out := d.txagent("ask", "Hello", "--json"), new(bytes.Buffer)
	cmd.Stdout = out
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the model is asked", func() bool { return len(model.Requests()) > 0 })
	id := d.curl(200, "/api/conversations", "").Get("conversations.0.id").Str
	d.kill()
	if cmd.Wait() == nil {
		t.Error("it exits with 0")
	}
	wantFields(t, gjson.Parse(out.String()), map[string]string{"reason": "error", "conversation": id})
}

func TestAskSendsNothingUntilAnEncodingIsGiven(t *testing.T) {
	d, model := demoWithModel(t)
	list := written(t, "a.csv", germanList)
	wantAll(t, d.piped(1, "ask", "Read it", "--file", list).err, "--encoding windows-1252", "Tür_1")
	model.Script(llmtest.Say("Read."))
	d.piped(0, "ask", "Read it", "--file", list, "--encoding", "windows-1252")
	wantAll(t, model.Requests()[0].Last().Content, "Tür_1")
}
