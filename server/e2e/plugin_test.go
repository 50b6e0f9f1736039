package e2e

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"txagent/agent/llm"
	"txagent/agent/llm/llmtest"
	"txagent/ps/contract"
	"txagent/ps/fake"
	"txagent/ps/link"
	"txagent/ps/plugin"
	"txagent/ps/plugin/plugintest"
	"txagent/server"
	"txagent/store"
)

// idle is a program that the doctor finds, and that leaves no daemon behind if the plugin starts it.
const idle = "/bin/true"

func demoFile(t *testing.T) []byte {
	cell, err := fake.Demo().Encode()
	if err != nil {
		t.Fatal(err)
	}
	return cell
}

// parsed evens out spelling: the stand-in writes a moved object's zeros, which a cell file leaves out.
func parsed(t *testing.T, snapshot []byte) *fake.Cell {
	cell, err := fake.Parse(snapshot)
	if err != nil {
		t.Fatal(err)
	}
	return cell
}

// run runs the binary to its end, with the compiler in reach.
func run(t *testing.T, exit int, args ...string) string {
	t.Helper()
	cmd, printed := command(t, map[string]string{"PATH": os.Getenv("PATH")}, args...)
	if _ = cmd.Run(); cmd.ProcessState.ExitCode() != exit {
		t.Fatalf("%v: exit %d: %s", args, cmd.ProcessState.ExitCode(), printed)
	}
	return printed.String()
}

func install(t *testing.T, variant plugintest.Variant, d *daemon) plugin.PS {
	target := variant.SDK(t)
	run(t, 0, "plugin", "install", "--ps-dir", string(target), "--data", d.Folder)
	return target
}

// hosted is a daemon whose PS is the plugin, on the demo cell.
func hosted(t *testing.T, env map[string]string) (*daemon, *plugintest.Host) {
	needCurl(t)
	d := startDaemon(t, env)
	host := plugintest.Start(t, d.Folder, demoFile(t))
	d.awaitPS()
	return d, host
}

func (d *daemon) audit() string {
	return d.curl(200, "/api/audit", "").Get("entries.#.status|@reverse").Raw
}

func TestTheInstalledPluginRunsTheStoryAndPassesTheDoctor(t *testing.T) {
	needCurl(t)
	model := llmtest.New(t)
	d := startDaemon(t, model.Env())
	target := install(t, plugintest.Variant{}, d)
	host := plugintest.Options{PS: target, Program: idle}.Start(t, d.Folder, demoFile(t))
	d.awaitPS()
	before := host.Snapshot()

	report := filepath.Join(t.TempDir(), "report.txt")
	run(t, 0, "doctor", "--data", d.Folder, "--ps-dir", string(target), "--out", report)
	text, err := os.ReadFile(report)
	if err != nil || !bytes.Contains(text, []byte("ok       operation solve")) || !bytes.Equal(host.Snapshot(), before) || host.UndoGroups() != 0 {
		t.Fatalf("%v\n%s", err, text)
	}
	for _, secret := range []string{d.Token, model.Key, "Demo line", "ST010", "010R01", "WP1"} {
		if bytes.Contains(text, []byte(secret)) {
			t.Errorf("the report holds %s:\n%s", secret, text)
		}
	}

	model.Script(llmtest.Use("align_devices_z", groundFixtures), llmtest.Say("They stand on the floor."))
	path := "/api/conversations/" + d.curl(201, "/api/conversations", "{}").Get("id").Str
	d.curl(202, path+"/messages", `{"text": "Put the fixtures of ST010 on the floor"}`)
	eventually(t, "the preview", func() bool { return d.curl(200, "/api/approvals", "").Get("approvals.#").Int() == 1 })
	if !bytes.Equal(host.Snapshot(), before) {
		t.Fatal("the study changed before approval")
	}
	approval := d.curl(200, "/api/approvals", "").Get("approvals.0.id").Str
	change := d.curl(200, "/api/approvals/"+approval, `{"approve": true}`).Get("change").Str
	eventually(t, "the turn ends", func() bool { return !d.curl(200, path, "").Get("busy").Bool() })
	if scan := d.curl(200, "/api/tools/scan_devices_z", `{"names": ["ST010/Fixtures"]}`); scan.Get("data.off_floor").Int() != 0 || host.UndoGroups() != 1 {
		t.Errorf("%d undo groups, and %s", host.UndoGroups(), scan)
	}
	d.curl(200, "/api/changes/"+change+"/revert?approve=true", "{}")
	if !reflect.DeepEqual(parsed(t, host.Snapshot()), parsed(t, before)) || host.UndoGroups() != 2 {
		t.Errorf("not as before, after %d undo groups", host.UndoGroups())
	}
}

func TestAChangeThroughThePluginIsRevertedAfterARestart(t *testing.T) {
	d, _ := hosted(t, nil)
	changeRestartRevert(t, d)
}

func TestTheDoctorNamesAWrongGuessAboutTheSDK(t *testing.T) {
	needCurl(t)
	d := startDaemon(t, nil)
	target := install(t, plugintest.Variant{Without: "GetMinimalDistance"}, d)
	plugintest.Options{PS: target, Program: idle}.Start(t, d.Folder, demoFile(t))
	d.awaitPS()
	printed := run(t, 1, "doctor", "--data", d.Folder, "--ps-dir", string(target), "--out", filepath.Join(t.TempDir(), "report.txt"))
	wantAll(t, printed, "FAILED   unit Distance", "GetMinimalDistance", "FAILED   operation distance", "FAILED   model", "ok       operation read: bounds", "3 checks failed")
	wantAll(t, d.curl(200, "/api/tools/measure_distance", `{"a": "010FX01", "b": "010FX02"}`).Raw, "Surfaces were not measured", "GetMinimalDistance")
}

func TestTheDoctorReportsWithNothingRunning(t *testing.T) {
	report := filepath.Join(t.TempDir(), "report.txt")
	run(t, 1, "doctor", "--out", report)
	if text, err := os.ReadFile(report); err != nil || !bytes.Contains(text, []byte("No TxAgent is running on ~")) {
		t.Errorf("%v\n%s", err, text)
	}
}

// halfway starts a move of two fixtures, and returns once PS is held between its writes.
func halfway(d *daemon, host *plugintest.Host) (status <-chan int) {
	host.On("AbsoluteLocation=", 2, "Block")
	answered, daemon := make(chan int, 1), d.Daemon
	go func() {
		defer close(answered)
		move := []byte(`{"names": ["010FX01", "010FX04"], "dz": 10}`)
		if response, err := daemon.Do(d.t.Context(), "POST", "/api/tools/move_objects?approve=true", move); err == nil {
			answered <- response.StatusCode
			response.Body.Close()
		}
	}()
	host.AwaitHeld()
	return answered
}

func (d *daemon) heights() (z [2]float64) {
	for i, name := range []string{"010FX01", "010FX04"} {
		z[i] = d.curl(200, "/api/tools/get_object_location", `{"name": "`+name+`"}`).Get("data.z").Num
	}
	return z
}

func TestADaemonKilledDuringAChangeLearnsItsOutcome(t *testing.T) {
	d, host := hosted(t, nil)
	before := d.heights()
	halfway(d, host)
	d.kill()
	d.start()
	if audit := d.audit(); audit != `["APPROVED","UNKNOWN"]` {
		t.Errorf("while PS is still at it, the audit has %s", audit)
	}
	host.Release()
	eventually(t, "the audit is corrected", func() bool { return d.audit() == `["APPROVED","UNKNOWN","APPLIED"]` })
	if after := d.heights(); after != [2]float64{before[0] + 10, before[1] + 10} || host.UndoGroups() != 1 {
		t.Errorf("from %v to %v, in %d undo groups", before, after, host.UndoGroups())
	}
	if d.curl(200, "/api/changes/c1/revert?approve=true", "{}"); d.heights() != before {
		t.Error("not reverted")
	}
}

func TestAPSKilledDuringAChangeLeavesItUnknownAndNeverRepeated(t *testing.T) {
	d, host := hosted(t, nil)
	before := d.heights()
	status := halfway(d, host)
	halfDone := host.Snapshot()
	host.Kill()
	if got := <-status; got != 504 {
		t.Errorf("the caller hears %d", got)
	}
	host = plugintest.Start(t, d.Folder, halfDone)
	d.awaitPS()
	if after := d.heights(); after != [2]float64{before[0] + 10, before[1]} || host.UndoGroups() != 0 || d.audit() != `["APPROVED","UNKNOWN"]` {
		t.Errorf("from %v to %v; the audit has %s", before, after, d.audit())
	}
	if d.curl(200, "/api/changes/c1/revert?approve=true", "{}"); d.heights() != before {
		t.Error("the half that was done is not reverted")
	}
}

func TestTheDoctorFindsThePluginsFolderAndAUnitThatDoesNotLoad(t *testing.T) {
	needCurl(t)
	d, target := startDaemon(t, nil), plugintest.Variant{}.Installed(t)
	if err := os.WriteFile(filepath.Join(target.Folder(), "TxAgent.Bounds.dll"), []byte("damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	plugintest.Options{PS: target}.Start(t, d.Folder, demoFile(t))
	d.awaitPS()
	wantAll(t, run(t, 1, "doctor", "--ps-dir", string(target), "--out", filepath.Join(t.TempDir(), "report.txt")),
		"FAILED   unit Bounds: compiled, but Process Simulate cannot load it: BadImageFormatException", "ok       unit Read",
		"read: bounds: unsupported BadImageFormatException", "SDK version: 2402.0.0.0",
		"ok       operation compile", "ok       operation classes", "ok       operation class:", "ok       operation properties")
}

func wantAll(t *testing.T, printed string, texts ...string) {
	t.Helper()
	for _, want := range texts {
		if !strings.Contains(printed, want) {
			t.Errorf("no %q in\n%s", want, printed)
		}
	}
}

type noKeys struct{ llm.Keyring }

func (noKeys) Get(string) (string, error) { return "", nil }

func TestTheDoctorFailsADaemonOfAnotherVersion(t *testing.T) {
	folder := t.TempDir()
	older, err := server.Open(server.Config{Folder: folder, Address: "127.0.0.1:0", Version: "0.1", Keyring: noKeys{}, Getenv: func(string) string { return "" }})
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error, 1)
	go func() { served <- older.Serve(t.Context()) }()
	wantAll(t, run(t, 1, "doctor", "--data", folder, "--out", filepath.Join(t.TempDir(), "report.txt")), "FAILED   daemon: It is version 0.1")
	if run(t, 0, "stop", "--data", folder); <-served != nil {
		t.Error("it did not end cleanly")
	}
}

func TestStopReturnsOnceTheFolderIsFree(t *testing.T) {
	d := startDaemon(t, nil)
	wantAll(t, run(t, 0, "stop", "--data", d.Folder), "has been stopped")
	db, err := store.Open(d.Folder)
	if err != nil {
		t.Fatal(err)
	}
	if err = errors.Join(db.Close(), d.process.Wait()); err != nil {
		t.Error(err)
	}
	wantAll(t, run(t, 0, "stop", "--data", d.Folder), "nothing to stop")
}

// startedByPlugin returns the daemon that a host's plugin starts from its own copy, and ends the host.
func startedByPlugin(t *testing.T, target plugin.PS, folder string) (found link.Daemon) {
	host := plugintest.Options{PS: target, Program: target.Program(), Env: noBus(t)}.Start(t, folder, demoFile(t))
	defer host.Kill()
	plugintest.Await(t, "the plugin's daemon", func() bool {
		found, _ = link.Find(t.Context(), folder)
		return found.PID != 0
	})
	t.Cleanup(func() {
		if running, err := link.Find(context.Background(), folder); err == nil {
			_ = running.Quit(context.Background(), folder) // only after a failure
		}
	})
	return found
}

func noBus(t *testing.T) []string {
	return []string{"DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(t.TempDir(), "no-bus")}
}

func TestThePluginStartsItsOwnCopyWhichInstallAndUninstallStop(t *testing.T) {
	target, folder := plugintest.Variant{}.SDK(t), t.TempDir()
	installing := []string{"plugin", "install", "--ps-dir", string(target), "--data", folder}
	removing := []string{"plugin", "uninstall", "--ps-dir", string(target)}
	if printed := run(t, 0, installing...); !strings.Contains(printed, target.Program()) || strings.Contains(printed, "stopped") {
		t.Errorf("got %s", printed)
	}
	itself, printed := command(t, nil, removing...)
	itself.Path = target.Program()
	_ = itself.Run()
	wantAll(t, printed.String(), "cannot replace or remove itself")

	// Its last port has gone to another program.
	taken := httptest.NewServer(http.NotFoundHandler())
	defer taken.Close()
	if err := (link.Daemon{URL: taken.URL}).Write(folder); err != nil {
		t.Fatal(err)
	}
	first := startedByPlugin(t, target, folder)
	wantAll(t, run(t, 0, installing...), "has been stopped", "is installed")
	if second := startedByPlugin(t, target, folder); second.PID == first.PID || second.URL != first.URL {
		t.Errorf("process %d at %s was followed by %d at %s", first.PID, first.URL, second.PID, second.URL)
	}
	wantAll(t, run(t, 0, removing...), "has been stopped", "Nothing of the plugin is left")
	if _, err := os.Stat(target.Folder()); err == nil {
		t.Error("the plugin's folder is left")
	}
}

func TestWhyTheDaemonCannotStartReachesThePluginsWindowAndLog(t *testing.T) {
	program, err := binary()
	folder := t.TempDir()
	if err = errors.Join(err, os.Mkdir(filepath.Join(folder, "txagent.db"), 0o700)); err != nil {
		t.Fatal(err)
	}
	host := plugintest.Options{Program: program, Env: append(noBus(t), "TMPDIR="+t.TempDir())}.Start(t, folder, demoFile(t))
	host.Click()
	plugintest.Await(t, "the reason", func() bool {
		log, _ := os.ReadFile(plugin.LogPath(folder))
		want := "TxAgent could not start: The data folder " + folder + " cannot be used"
		return bytes.Contains(log, []byte(want)) && strings.Contains(strings.Join(host.Windows(), ""), want)
	})
}

func TestTheSelfTestAsksFirstAndReportsNothingOfTheStudy(t *testing.T) {
	t.Parallel()
	d := startDaemon(t, nil, "--cell", written(t, "cell.json", contract.SelfTestCell()))
	d.awaitPS()
	report := filepath.Join(t.TempDir(), "report.txt")
	wantAll(t, finish(t, d.txagent("doctor", "--self-test", "--out", report), 1).out, "changes the study “Secret study”")

	agreed := d.txagent("doctor", "--self-test", "--out", report)
	agreed.Stdin = strings.NewReader("yes\n")
	wantAll(t, finish(t, agreed, 0).out, "works      move (moving objects)", "not tried  connect", "works      study")
	if text, err := os.ReadFile(report); err != nil || !bytes.Contains(text, []byte("works      solve")) || bytes.Contains(text, []byte("Secret")) {
		t.Errorf("the report is %s, %v", text, err)
	}
}
