package e2e

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"txagent/agent/llm/llmtest"
	"txagent/ps"
	"txagent/ps/fake"
)

// window is a fake PS in the test's process, where the test can act on it.
type window struct {
	*fake.Fake
	ps.Exchanger
	stalling, cancelled atomic.Bool
	solves              atomic.Int32 // since it began to stall
}

// stall makes the next check of reach stick halfway: its first batch of points takes long
// enough for the daemon to report progress, and its second is not answered until release.
func (w *window) stall() (release func()) {
	w.solves.Store(0)
	w.stalling.Store(true)
	return func() { w.stalling.Store(false) }
}

func (w *window) Exchange(ctx context.Context, report ps.Report) (ps.Orders, error) {
	for len(report.Answers) > 0 && w.stalling.Load() && w.solves.Load() > 0 && ctx.Err() == nil {
		if time.Sleep(500 * time.Millisecond); w.solves.Load() == 1 {
			break
		}
	}
	orders, err := w.Exchanger.Exchange(ctx, report)
	if len(orders.Cancel) > 0 {
		w.cancelled.Store(true)
	}
	for _, job := range orders.Jobs {
		if job.Op == ps.OpSolve || job.Op == ps.OpCollide {
			w.solves.Add(1)
		}
	}
	return orders, err
}

// openWindow opens the page on the demo cell in such a window, with a scripted model that takes pictures.
func openWindow(t *testing.T, language string) (*tab, *llmtest.Server, *window) {
	t.Helper()
	return openWindowOn(t, language, fake.Demo())
}

func openWindowOn(t *testing.T, language string, cell *fake.Cell) (*tab, *llmtest.Server, *window) {
	t.Helper()
	browser, model := startBrowser(t), llmtest.New(t)
	env := model.Env()
	env["TXAGENT_MODEL"] = "deepseek-flash"
	d := startDaemon(t, env)
	w := &window{Fake: fake.New(cell), Exchanger: fake.Remote(d.Folder)}
	if err := w.Attach(t.Context(), w); err != nil {
		t.Fatal(err)
	}
	return newTab(browser, t, d, language, chromedp.WithNewBrowserContext()).launch(), model, w
}

func (p *tab) seePicture(within string) {
	p.t.Helper()
	p.until(within+" shows a picture", matches(within+" img", "")+"[0].naturalWidth > 100")
}

func TestPageShowsAPictureAndSendsItOnlyWhenAsked(t *testing.T) {
	p, model, _ := openWindow(t, "en")
	arrives := p.downloads()
	model.Script(llmtest.Use("capture_view", "{}"), llmtest.Say("Here it is."), llmtest.Say("I see two stations."))
	p.say("take a picture")
	p.answered("Here it is.")
	p.seePicture(".tool")
	p.click(".thumbnail", "")
	p.seePicture("dialog")
	p.click("dialog .button", "Download")
	arrives("*.png", "PNG")
	p.press(kb.Escape)

	p.click(".show-model", "")
	p.click(".show-model", "")
	p.do(chromedp.Reload())
	p.seePicture(".tray")
	p.click("#send", "")
	p.answered("I see two stations.")
	p.seePicture(".sent")
	p.gone(".tray")
	for i, want := range []int{0, 0, 1} {
		if got := strings.Count(string(model.Requests()[i].Body), "data:image/png"); got != want {
			t.Errorf("request %d has %d pictures", i, got)
		}
	}

	p.daemon.env["TXAGENT_MODEL"] = "deepseek-v4-pro"
	p.tolerate("net::ERR_")
	p.daemon.kill()
	p.daemon.start()
	p.see("#model", "deepseek-v4-pro")
	p.gone(".show-model")
}

func TestPageShowsProgressAndCancelsAForm(t *testing.T) {
	p, model, w := openWindow(t, "en")
	release := w.stall()
	model.Script(llmtest.Use("check_collisions", `{"operation": "ST010"}`), llmtest.Say("Checked."))
	p.see(".samples", "")
	p.click(".example", "collide")
	p.click("#send", "")
	p.until("the bar and its numbers agree", `((bar) => bar.value > 0 && bar.parentElement.innerText === bar.value + " of " + bar.max)(document.querySelector(".tool progress"))`)
	release()
	p.answered("Checked.")
	p.gone(".tool progress")

	p.openForm("check_reachability")
	defer w.stall()()
	p.click(".tool-form .primary", "Run")
	eventually(t, "the check sticks", func() bool { return w.solves.Load() > 1 })
	p.until("the form's bar and numbers agree", `((bar) => bar.value > 0 && bar.parentElement.innerText.includes(bar.value + " of " + bar.max))(document.querySelector(".running progress"))`)
	p.look("form-progress")
	p.click(".outcome button", "Stop")
	p.gone(".running")
	p.see(".outcome .warning", "stopped")
	eventually(t, "PS is told to drop the job", w.cancelled.Load)
	p.see(".tool-form .primary:enabled", "")
	p.gone(".offline")
}

func TestPagePausesAndStopsASimulation(t *testing.T) {
	p, _ := openDemo(t, "en")
	for _, action := range []string{"Pause", "Stop"} {
		p.daemon.curl(202, "/api/tools/simulate_operation", `{"name": "010R01_WELD", "action": "play"}`)
		p.see(".edit", "played")
		p.click(".approve", "")
		p.see(".player", "Simulating 010R01_WELD")
		p.click(".player button", action)
		p.gone(".player")
		if asked := p.daemon.curl(200, "/api/audit", "").Get("entries.0.arguments.action").Str; asked != strings.ToLower(action) {
			t.Errorf("%s sent %q", action, asked)
		}
	}
}

// notInChinese lists what the forms of all tools would show in English.
const notInChinese = `import("/core/live.js").then(({offeredTools}) => offeredTools.value.filter(({steers}) => !steers).flatMap((tool) =>
	[tool.about ?? "no about", ...Object.values(tool.labels).flatMap(({label, help}) => [label.length > 2 && label, help])]
		.filter((text) => text && !/\p{Script=Han}/u.test(text)).map((text) => tool.name + ": " + text)))`

func TestPageListsCatiaToolsWhileCatiaRuns(t *testing.T) {
	p, _, w := openWindow(t, "zh-CN")
	w.SetCatia(nil)
	p.click("#tab-tools", "")
	p.see("[data-tool=find_objects]", "")
	p.gone("[data-tool^=catia]")
	w.SetCatia(&fake.Catia{Part: "Part1"})
	p.see("[data-tool=catia_read_tree]", "")
	p.until("every group has a Chinese name", `[...document.querySelectorAll("h2.group")].every((e) => /\p{Script=Han}/u.test(e.innerText))`)
	if lacking := evaluate[[]string](p, notInChinese); len(lacking) > 0 {
		t.Errorf("there is no Chinese for:\n%s", strings.Join(lacking, "\n"))
	}
	w.SetCatia(nil)
	p.gone("[data-tool^=catia]")
}

func TestPageSendsArgumentsThatAreObjects(t *testing.T) {
	p := openPage(t, startDaemon(t, nil, "--demo"), "en")
	p.openForm("check_reachability")
	p.write("[name=operation]", "010R01_WELD")
	p.click("[data-argument=base_offset] summary", "")
	p.write(`[name="base_offset.z"]`, "9000")
	p.see("[data-argument=base_offset] summary small", "z")
	p.press(kb.Enter)
	p.until("a robot under the roof reaches nothing", `((rows) => rows.length && rows.every((row) => row.innerText.includes("Unreachable")))([...document.querySelectorAll(".outcome tbody tr")])`)

	// The columns of a signal list are pairs that the user names.
	p.click(".panel button", "All tools")
	p.openForm("import_signals")
	p.pick(".table-field", p.file("tags.csv", "Foo,Bar\nDoor_Closed,%I900.0\n"))
	p.see(".chosen .upload", "")
	p.click("[data-argument=columns] summary", "")
	for i, text := range []string{"name", "Foo", "address", "Bar"} {
		p.write(fmt.Sprintf(".pairs input:nth-of-type(%d)", i+1), text)
	}
	p.press(kb.Enter)
	p.see("dialog .edit", "Door_Closed")
	p.see("dialog .values", "I900.0")
	p.gone("dialog .units")
}
