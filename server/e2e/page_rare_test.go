package e2e

import (
	"bytes"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"txagent/agent/llm/llmtest"
)

// These tours have the views that other tests meet in one language and width only.

func tourOfResults(t *testing.T, language string, width int64) {
	p, model, w := openWindow(t, language)
	p.do(chromedp.EmulateViewport(width, 900))
	p.askFor(model, "station_report", `{"root": "ST010"}`)
	p.look("report")
	model.Script(llmtest.Use("assign_welds", `{"names": ["WP1028", "WP1026", "WP1027", "WP1024"], "operation": "010R02_WELD"}`), llmtest.Say("Left."))
	p.say("010R02")
	p.see(".approve:enabled", "")
	p.look("assignment")
	p.click(".deny", "")
	p.answered("Left.")

	p.askFor(model, "check_reachability", `{}`)
	p.click(".result .to-plan", "")
	p.planPaints("bad", true)
	p.look("plan-reach")
	model.Script(llmtest.Use("move_objects", `{"names": ["010R01"], "dx": -600, "dy": 400}`), llmtest.Say("Moved."))
	p.say("010R01")
	p.see(".approve:enabled", "")
	p.planPaints("move", true)
	p.look("plan-move")
	p.click(".approve", "")
	p.answered("Moved.")
	p.see(".plan-legend .warning", "")
	p.look("plan-outdated")
	p.click("#toggle-plan", "")

	if width < 900 {
		p.click("#toggle-panel", "")
	}
	p.openForm("check_reachability")
	defer w.stall()()
	p.click(".tool-form .primary", "")
	p.see(".running progress", "")
	p.look("form-progress")
}

func tourOfCare(t *testing.T, language string, width int64) {
	model := llmtest.New(t)
	model.Offer("large", "small")
	d := startDaemon(t, map[string]string{"TXAGENT_API_KEY": model.Key, "TXAGENT_BASE_URL": model.URL}, "--demo")
	p := openPage(t, d, language)
	p.tolerate("ERR_", "507", "404", "422")
	model.ExpectRefusals()
	p.do(chromedp.EmulateViewport(width, 900))
	d.curl(200, "/api/tools/move_objects?approve=true", liftFixture)
	p.click("#open-settings", "")
	p.write("[name=model]", "gone")
	p.press(kb.Enter)
	p.see(".verdict .warning", "")
	p.look("models")
	p.click(".back-up", "")
	p.see(".toast", "")
	p.loadWhole()

	d.damage(func(database []byte) int { return bytes.Index(database, []byte("APPLIED")) / 4096 * 4096 })
	d.start()
	d.awaitPS()
	d.curl(507, "/api/audit", "")
	p.do(chromedp.Reload())
	p.see(".data-notice .start-empty", "")
	p.look("damaged")
	p.click(".data-notice .start-empty", "")
	p.look("confirm")
	p.click(".confirm", "")
	p.see(".data-notice .dismiss", "")
	p.look("started-empty")
	p.click("#open-settings", "")
	p.click(".quit", "")
	p.click("dialog .confirm", "")
	p.see(".farewell pre", "")
	p.look("quit")
}
