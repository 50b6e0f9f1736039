//go:build unix

package e2e

import (
	"database/sql"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"txagent/ps/link"
	"txagent/store"
)

func wantLine(t *testing.T, exit int, text string, args ...string) {
	t.Helper()
	cmd, _ := command(t, nil, args...)
	got := finish(t, cmd, exit)
	if wantAll(t, got.err, text); got.out != "" {
		t.Errorf("%v printed %s", args, got.out)
	}
}

func TestWrongUsageAndNoDaemonGiveOneLine(t *testing.T) {
	t.Parallel()
	wantLine(t, 2, "unknown flag --bogus. See “txagent tool --help”", "tool", "--bogus")
	wantLine(t, 2, "See “txagent --help”", "bogus")
	wantLine(t, 2, "<text>", "ask")
	wantLine(t, 2, "either as JSON or with --args", "tool", "x", "{}", "--args", "a.json")
	wantLine(t, 2, "--out FILE", "table", "t1", "--format", "xlsx")
	wantLine(t, 2, "--data is empty", "restore", "--data", "")
	wantLine(t, 2, "<source> is empty", "restore", "")
	wantLine(t, 2, "name the tool", "tool", "", "{}")
	wantLine(t, 2, "--addr must be like", "--addr", "8765")
	wantLine(t, 1, "No TxAgent is running", "tool", "count_objects")
	wantLine(t, 1, "No TxAgent is running", "ask", "Hello")
	cmd, _ := command(t, map[string]string{"LANG": "zh_CN.UTF-8"}, "tool", "--help")
	wantAll(t, finish(t, cmd, 0).out, "直接批准更改", "txagent tool find_objects --describe")
}

func TestATakenPortGivesOneLineAndItsProgramGetsNoToken(t *testing.T) {
	t.Parallel()
	stranger := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/healthz" || r.Header.Get("Authorization") != "" {
			t.Errorf("it was sent %s with %v", r.URL, r.Header)
		}
		_, _ = w.Write([]byte(`{"proof": "00"}`))
	}))
	defer stranger.Close()
	folder := t.TempDir()
	wantLine(t, 1, "Pick another port", "--no-open", "--data", folder, "--addr", stranger.Listener.Addr().String())
	if err := (link.Daemon{URL: stranger.URL, Token: "secret"}).Write(folder); err != nil {
		t.Fatal(err)
	}
	wantLine(t, 1, "is not this TxAgent", "tool", "count_objects", "--data", folder)
	wantLine(t, 1, "is not this TxAgent", "ask", "Hello", "--data", folder)
}

func TestAFolderFromANewerReleaseGivesOneLine(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	made, err := store.Open(folder)
	if err != nil || made.Close() != nil {
		t.Fatal(err)
	}
	db, _ := sql.Open("sqlite", filepath.Join(folder, "txagent.db")) // Exec tells
	if _, err = db.Exec("insert into goose_db_version (version_id, is_applied) values (9999, 1)"); err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	wantLine(t, 1, "newer TxAgent", "--no-open", "--data", folder, "--addr", "127.0.0.1:0")
}

func TestAReadOnlyFolderGivesOneLine(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(binaryFolder, "read-only")
	cmd, _ := command(t, nil, "--no-open", "--data", folder, "--addr", "127.0.0.1:0")
	if err := os.MkdirAll(folder, 0o555); err != nil || os.Chmod(binaryFolder, 0o755) != nil {
		t.Fatal(err)
	}
	if os.Getuid() == 0 { // who may write anywhere
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	wantAll(t, finish(t, cmd, 1).err, "permission denied", "Pass a writable folder")
}

func TestAClosedPipeGivesOneLine(t *testing.T) {
	d, _ := demoWithModel(t)
	reader, closed, err := os.Pipe()
	if err != nil || reader.Close() != nil {
		t.Fatal(err)
	}
	defer closed.Close()
	for _, args := range [][]string{{"tool", "count_objects"}, {"--help"}, {"--version"}, {"mcp"}} {
		cmd := d.txagent(args...)
		input, keepsOpen, _ := os.Pipe()
		defer keepsOpen.Close()
		defer input.Close()
		_, _ = keepsOpen.WriteString(`{"jsonrpc": "2.0", "id": 1, "method": "ping"}` + "\n")
		cmd.Stdin, cmd.Stdout = input, closed
		wantAll(t, finish(t, cmd, 1).err, "cut short: broken pipe")
	}
	cmd := d.txagent("mcp")
	cmd.Stdin = strings.NewReader("hello\n")
	wantAll(t, finish(t, cmd, 1).err, "for an MCP client to start")
}

func TestTheDemoIsUsedOnlyWhenAskedFor(t *testing.T) {
	t.Parallel()
	env := map[string]string{"XDG_CONFIG_HOME": t.TempDir()}
	_, printed, _ := background(t, env, "--demo", "--no-open", "--addr", "127.0.0.1:0")
	eventually(t, "the demo runs", func() bool { return strings.Contains(printed.String(), "is running") })
	cmd, _ := command(t, env, "tool", "count_objects")
	wantAll(t, finish(t, cmd, 1).err, "Add --demo")
	cmd, _ = command(t, env, "tool", "count_objects", "--demo")
	wantAll(t, finish(t, cmd, 0).out, "robot 8")
	cmd, _ = command(t, env, "stop", "--demo")
	wantAll(t, finish(t, cmd, 0).out, "has been stopped")
}

func TestStopFailsWhileTheFolderIsHeldByOneThatDoesNotAnswer(t *testing.T) {
	folder := t.TempDir()
	db, err := store.Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	wantLine(t, 1, "does not answer", "stop", "--data", folder)
}
