package plugin_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"

	"txagent/ps"
	"txagent/ps/contract"
	"txagent/ps/link"
	"txagent/ps/plugin"
	"txagent/ps/plugin/plugintest"
	"txagent/store/msg"
)

// scripted is a daemon whose answers a test writes.
type scripted struct {
	link.Daemon
	impostor atomic.Bool  // it no longer knows the token
	proofs   atomic.Int32 // that were asked of it as an impostor
	leaked   atomic.Bool  // the token reached it as an impostor
}

func startScripted(t *testing.T, folder string, exchange func(http.ResponseWriter, *http.Request, ps.Report)) *scripted {
	s := &scripted{}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case s.impostor.Load():
			s.proofs.Add(1)
			s.leaked.CompareAndSwap(false, strings.Contains(fmt.Sprint(r.Header, r.URL), s.Token))
			// The proof of the same daemon on another port.
			fmt.Fprintf(w, `{"proof": %q}`, link.Daemon{URL: s.URL + "0", Token: s.Token}.Proof(r.URL.Query().Get("nonce")))
		case r.URL.Path == "/healthz":
			fmt.Fprintf(w, `{"proof": %q}`, s.Proof(r.URL.Query().Get("nonce")))
		default:
			var report ps.Report
			if json.UnmarshalRead(r.Body, &report) == nil {
				exchange(w, r, report)
			}
		}
	}))
	s.Daemon = link.Daemon{URL: "http://" + server.Listener.Addr().String(), Token: "THE-TOKEN-OF-THIS-TEST"}
	server.Start()
	t.Cleanup(server.Close)
	must(t, s.Write(folder))
	return s
}

func TestAStrangerOnThePortNeverGetsTheToken(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	var daemon atomic.Pointer[scripted]
	var reports, polls atomic.Int32
	quiet := make(chan struct{})
	daemon.Store(startScripted(t, folder, func(w http.ResponseWriter, _ *http.Request, report ps.Report) {
		if report.Poll == 0 && reports.Add(1) == 2 { // the greeting and the status: no other is under way
			close(quiet)
		}
		if report.Poll == 0 || polls.Add(1) == 1 { // so that the next poll is on a connection that was used before
			fmt.Fprint(w, "{}")
			return
		}
		<-quiet
		daemon.Load().impostor.Store(true)
		panic(http.ErrAbortHandler)
	}))
	daemon.Load().impostor.Store(true)
	host := plugintest.Start(t, folder, []byte(cell))
	host.Click()
	awaitNotice(t, host, folder, link.TextStranger.With("url", daemon.Load().URL).Error())
	if daemon.Load().leaked.Load() || len(host.Browsed()) > 0 {
		t.Fatal("the token went to a stranger")
	}

	// It proves itself and takes a poll, and then the stranger is back.
	daemon.Load().impostor.Store(false)
	plugintest.Await(t, "the proof to be checked again", func() bool { return strings.Count(logOf(folder), "is not this TxAgent") == 2 })
	host.Select("a")
	asked := daemon.Load().proofs.Load()
	plugintest.Await(t, "further tries", func() bool { return daemon.Load().proofs.Load() > asked+1 })
	if daemon.Load().leaked.Load() || strings.Contains(logOf(folder), daemon.Load().Token) {
		t.Error("the token went to a stranger, or into the log")
	}
}

func TestADaemonOfAnotherVersionIsShownInTheUsersLanguage(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	startScripted(t, folder, func(w http.ResponseWriter, r *http.Request, report ps.Report) {
		w.WriteHeader(http.StatusConflict)
		refusal := msg.FailureOf(ps.TextProtocolMismatch.With("theirs", report.Protocol, "ours", 99))
		_ = json.MarshalWrite(w, map[string]any{"error": refusal}, msg.JSON(msg.Negotiate(r.Header.Get("Accept-Language"))))
	})
	host := plugintest.Options{Language: "zh-CN"}.Start(t, folder, []byte(cell))
	host.Click()
	awaitNotice(t, host, folder, ps.TextProtocolMismatch.With("theirs", ps.Protocol, "ours", 99).In(msg.Chinese))
	if windows := host.Windows(); len(windows) != 1 || !strings.HasPrefix(windows[0], "TxForm|modeless|") {
		t.Errorf("the windows are %q", windows)
	}
}

func TestAJobThatComesTwiceRunsOnceAndIsHeldUntilItsAnswerIsIn(t *testing.T) {
	t.Parallel()
	folder, orders := t.TempDir(), make(chan ps.Orders)
	polls, answers := make(chan ps.Report, 100), make(chan ps.Answer, 100)
	startScripted(t, folder, func(w http.ResponseWriter, r *http.Request, report ps.Report) {
		for _, answer := range report.Answers {
			answers <- answer
		}
		var next ps.Orders
		if report.Poll > 0 {
			polls <- report
			select {
			case next = <-orders:
			case <-r.Context().Done():
			}
		}
		_ = json.MarshalWrite(w, next)
	})
	host := plugintest.Start(t, folder, []byte(cell))
	load := (<-polls).Status.Load
	args, err := json.Marshal(ps.Batch{Edits: []ps.Edit{{ID: "a@" + load, Field: ps.EditName, Before: ps.Value{Name: "A"}, After: ps.Value{Name: "Z"}}}})
	must(t, err)
	job := ps.Job{ID: "once", Op: ps.OpApply, Load: load, Changes: true, Args: args, BeginWithinMS: 60000}

	release := host.Hold()
	orders <- ps.Orders{Jobs: []ps.Job{job, job}}
	if holding := (<-polls).Holding; !slices.Equal(holding, []string{"once"}) {
		t.Errorf("it holds %v", holding)
	}
	release()
	first := <-answers
	plugintest.Await(t, "the job to be let go", func() bool {
		orders <- ps.Orders{}
		return len((<-polls).Holding) == 0
	})
	host.Rename("a", "A") // so that the job could run again
	orders <- ps.Orders{Jobs: []ps.Job{job}}
	if again := <-answers; string(first.Result) != `{"outcome":"applied"}` || string(again.Result) != string(first.Result) || host.UndoGroups() != 1 {
		t.Errorf("got %s and then %s, in %d undo groups", first.Result, again.Result, host.UndoGroups())
	}
}

func TestANewDaemonIsHandedTheAnswersToChanges(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, cell)
	earlier, edit, cut := r.apply(r.lift("b")), r.lift("a"), make(chan ps.Answer)
	r.On("AbsoluteLocation=", 1, "Block")
	go func() { cut <- r.apply(edit) }()
	r.AwaitHeld()
	r.daemon.Stop()
	lost := <-cut
	wantFault(t, lost, ps.FaultLost, "")
	r.Release()

	var late sync.Map
	queue, window := ps.NewQueue(), r.study.ID
	queue.OnLateAnswer = func(answer ps.Answer) { late.Store(answer.Job, string(answer.Result)) }
	r.daemon = contract.StartDaemon(t, r.folder, queue)
	for _, job := range []string{earlier.Job, lost.Job} {
		plugintest.Await(t, "a late answer", func() bool {
			result, _ := late.Load(job)
			return result == `{"outcome":"applied"}`
		})
	}
	if r.await(ps.Ready); r.study.ID != window || r.get("a").Pose.XYZ()[2] != 100.5 || r.UndoGroups() != 2 {
		t.Errorf("window %s was %s, with the study %s", r.study.ID, window, r.Snapshot())
	}
}

func TestAChangeIsLostWhenPSIsKilledInIt(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, cell)
	edit, answer := r.lift("a"), make(chan ps.Answer)
	r.On("AbsoluteLocation=", 1, "Block")
	go func() { answer <- r.apply(edit) }()
	r.AwaitHeld()
	r.Kill()
	wantFault(t, <-answer, ps.FaultLost, "")
}

func TestItConnectsWithoutBeingAskedAndPastTheProxy(t *testing.T) {
	t.Parallel()
	proxy := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the proxy was asked") }))
	defer proxy.Close()
	r := start(t, plugintest.Options{Idle: true, Env: []string{"http_proxy=" + proxy.URL, "no_proxy=", "NO_PROXY="}}, cell)
	r.get("a")
}

func TestItStartsTheDaemonOnceUntilTheUserAsksAgain(t *testing.T) {
	t.Parallel()
	folder, program := filepath.Join(t.TempDir(), "数据 1"), filepath.Join(t.TempDir(), "tx agent")
	installed := plugintest.Variant{}.Installed(t)
	must(t, os.WriteFile(program, []byte("#!/bin/sh\nprintf '[%s]' \"$@\" >> \"$0.starts\"\nexit 7\n"), 0o700))
	starts := func() int {
		lines, _ := os.ReadFile(program + ".starts")
		return strings.Count(string(lines), "[serve][--no-open][--data]["+folder+"]")
	}
	host := plugintest.Options{PS: installed, Program: program}.Start(t, folder, []byte(cell))
	ended := plugin.TextPluginDaemonEnded.With("program", program, "code", 7).Error()
	plugintest.Await(t, "the daemon's end", func() bool { return strings.Contains(logOf(folder), ended) })
	if starts() != 1 {
		t.Errorf("it was started %d times", starts())
	}
	host.Click()
	plugintest.Await(t, "a second start", func() bool { return starts() == 2 })
	awaitNotice(t, host, folder, ended)

	// Once there is a daemon, the window hands over to the browser.
	daemon := contract.StartDaemon(t, folder, ps.NewQueue())
	plugintest.Await(t, "the browser", func() bool { return len(host.Browsed()) > 0 && len(host.Windows()) == 0 })
	if got, want := host.Browsed(), boundLink(t, folder, daemon); !slices.Equal(got, []string{want}) {
		t.Errorf("the browser got %v, want %s", got, want)
	}
}

func boundLink(t *testing.T, folder string, daemon *contract.Daemon) string {
	address, err := link.Read(folder)
	must(t, err)
	return address.LaunchLink() + "&ps=" + daemon.Queue.Windows()[0].ID
}

func TestTheLogIsBounded(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	must(t, os.WriteFile(plugin.LogPath(folder), make([]byte, 300<<10), 0o600))
	plugintest.Start(t, folder, []byte(cell))
	if log := logOf(folder); len(log) > 10<<10 || !strings.Contains(log, "Version=2402") {
		t.Errorf("the log has %d bytes: %.500q", len(log), log)
	}
}
