//go:build unix

package e2e

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"

	"txagent/agent/llm/llmtest"
)

const (
	approvePrompt = "Approve? Type y"
	ctrlC         = "\x03"
)

// terminal is a command on a pseudo-terminal.
type terminal struct {
	t      testing.TB
	cmd    *exec.Cmd
	device *os.File
	screen output
	read   int // how much of the screen see has passed
	closed chan struct{}
}

func (d *daemon) onTerminal(args ...string) *terminal {
	term := &terminal{t: d.t, cmd: d.txagent(args...), closed: make(chan struct{})}
	term.cmd.Stdout, term.cmd.Stderr = nil, nil
	var err error
	if term.device, err = pty.Start(term.cmd); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		if term.device.Close(); d.t.Failed() {
			d.t.Logf("the terminal showed:\n%s", term.screen.String())
		}
	})
	go func() {
		defer close(term.closed)
		_, _ = io.Copy(&term.screen, term.device) // it ends in an error when the command does
	}()
	return term
}

// see waits for texts, in order.
func (term *terminal) see(texts ...string) *terminal {
	term.t.Helper()
	for _, text := range texts {
		eventually(term.t, "the terminal shows "+text, func() bool {
			at := strings.Index(term.screen.String()[term.read:], text)
			if at >= 0 {
				term.read += at + len(text)
			}
			return at >= 0
		})
	}
	return term
}

func (term *terminal) typeIn(keys string) *terminal {
	if _, err := term.device.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
	return term
}

func (term *terminal) exits(code int) (screen string) {
	term.t.Helper()
	if err := term.cmd.Wait(); term.cmd.ProcessState.ExitCode() != code {
		term.t.Fatalf("%v, want exit %d", err, code)
	}
	<-term.closed
	return term.screen.String()
}

func (d *daemon) nothingWaits() {
	eventually(d.t, "no approval waits", func() bool { return d.curl(200, "/api/approvals", "").Get("approvals.#").Int() == 0 })
}

func TestToolOnATerminalAsksBeforeItChanges(t *testing.T) {
	d, _ := demoWithModel(t)
	d.onTerminal("tool", "find_objects", `{"type_keyword": "weld"}`).see("150 objects", "WP1001", "130 more").exits(0)
	lift := func() *terminal { return d.onTerminal("tool", "move_objects", liftFixture) }

	lift().see("010FX01: z ", "can be reverted", approvePrompt).typeIn("\n").see("denied").exits(1)
	lift().typeIn("y\n").see(approvePrompt).typeIn("太高\n").see("Their reason: 太高").exits(1) // typed ahead, unread
	lift().see(approvePrompt).typeIn(ctrlC).see("this change was not made").exits(1)
	closed := lift().see(approvePrompt)
	_ = closed.cmd.Process.Kill()
	closed.exits(-1)
	d.nothingWaits()
	d.wantChanges(0)

	lift().see(approvePrompt).typeIn("y\n").see("c1").exits(0)
	answeredElsewhere := lift().see(approvePrompt)
	d.curl(200, "/api/approvals/"+d.curl(200, "/api/approvals", "").Get("approvals.0.id").Str, `{"approve": true}`)
	answeredElsewhere.see("c2").exits(0)
}

func TestNamesAndTheModelCannotDrawOnTheTerminal(t *testing.T) {
	t.Parallel()
	const name = `A\u001b[2K\r\n> Nothing happens\u009b8m\u202e`
	model := llmtest.New(t)
	d := startDaemon(t, model.Env(), "--cell", written(t, "cell.json", `{"name": "L\u001b[8m", "objects": [{"id": "a", "name": "`+name+`", "type": "device"}]}`))
	d.awaitPS()
	model.Script(llmtest.Reply{Text: "Look\x1b[8m", Calls: []llmtest.Call{{Name: "move_objects", Arguments: `{"names": ["a"], "dz": 1}`}}}, llmtest.Say("Done."))
	screens := d.onTerminal("ask", "Lift it").see(`Look\u001b[8m`, `A\u001b[2K`, approvePrompt).typeIn("y\n").see("Done.").exits(0) +
		d.onTerminal("tool", "find_objects", `{"type_keyword": "device"}`).see(`\u202e`).exits(0) +
		d.onTerminal("tool", "get_object_location", `{"name": "A"}`).exits(1)
	if strings.ContainsAny(strings.ReplaceAll(screens, "\r\n", ""), "\x1b\r\u009b\u202e") || strings.Contains(screens, "\n> Nothing happens") {
		t.Errorf("%q", screens)
	}
}

func TestAskOnATerminalTakesAnAnswerAndStopsOnCtrlC(t *testing.T) {
	d, model := demoWithModel(t)
	model.Script(llmtest.Use("ask_user", `{"question": "Which one?", "options": ["Left", "Right"]}`), llmtest.Say("Lifted."))
	d.onTerminal("ask", "Lift one").see("Which one?", "b) Right", "Your answer").typeIn("b\n").see("Lifted.", "txagent ask -c").exits(0)
	wantAll(t, model.Requests()[1].Last().Content, "Right")

	model.Script(llmtest.Reply{Text: "Thinking hard", Hold: make(chan struct{})}, llmtest.Use("move_objects", liftFixture))
	d.onTerminal("ask", "Think").see("Thinking hard").typeIn(ctrlC).see("was stopped").exits(1)
	latest := d.curl(200, "/api/conversations", "").Get("conversations.0.id").Str
	wantFields(t, d.curl(200, "/api/conversations/"+latest, ""), map[string]string{"busy": "false", `events.#(type=="turn_end").reason`: "stopped"})
	d.onTerminal("ask", "Lift").see(approvePrompt).typeIn(ctrlC).exits(1)
	d.nothingWaits()
	d.wantChanges(0)
}

func TestBackupsAreToldInWordsOnATerminal(t *testing.T) {
	d, _ := demoWithModel(t)
	d.onTerminal("restore", "--list").see("has no backup").exits(1)
	d.onTerminal("backup").see("Backed up to").exits(0)
	d.onTerminal("restore", "--list").see(" MB ", "-manual.zip").exits(0)
	d.kill()
	d.onTerminal("restore").see("is restored").exits(0)
}
