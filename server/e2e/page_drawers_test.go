package e2e

import (
	"fmt"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"txagent/agent/llm/llmtest"
	"txagent/ps/fake"
)

const liftRecipe = `{"name": "抬高_lift", "description": "Lifts a fixture",
	"parameters": [{"name": "fixture", "required": true}, {"name": "by", "type": "number", "default": 15}, {"name": "list", "type": "table"}],
	"steps": [{"tool": "move_objects", "input": {"names": ["{{fixture}}"], "dz": "{{by}}", "table": "{{list}}"}}]}`

func TestPageExportsAConversationAndTheAudit(t *testing.T) {
	p, model := openDemo(t, "en")
	arrives := p.downloads()
	model.Script(llmtest.Use("align_devices_z", groundFixtures), llmtest.Say("They **stand** now."))
	p.say("ground them")
	p.click(".approve", "")
	p.answered("stand")
	p.see(".chat-row", llmtest.Title)
	p.click(`[aria-label="Export as Markdown"]`, "")
	arrives(llmtest.Title+".md", "They **stand** now.")
	p.click("#tab-audit", "")
	p.click(".audit-bar button", "CSV")
	arrives("audit-*.csv", "Approved,align_devices_z,c1")
	p.click(".audit-bar button", "Excel")
	arrives("audit-*.xlsx", "PK")
}

func TestPageRunsAndDeletesRecipes(t *testing.T) {
	p, _ := openDemo(t, "en")
	p.daemon.curl(200, "/api/tools/save_recipe", liftRecipe)
	p.click("#tab-recipes", "")
	p.count(".recipe .icon-button", "", 1)
	p.click(".recipe .row", "Scene overview")
	p.see(".outcome", "ran all 2 steps")
	p.click(".panel button", "All recipes")

	p.click(".recipe .row", "抬高_lift")
	p.see(".tool-form small", "default: 15")
	p.see(".table-field [name=list]", "")
	p.write("[name=fixture]", "010FX02")
	p.press(kb.Enter)
	p.see("dialog .effect", "15 mm up")
	p.click("dialog .approve", "")
	p.see(".outcome .revert", "")
	p.click(".panel button", "All recipes")
	p.click(".recipe .row", "抬高_lift")
	p.see("[name=fixture]", "010FX02")
	p.click(".panel button", "All recipes")

	p.click(".recipe .icon-button", "")
	p.click("dialog .approve", "")
	p.count(".recipe", "抬高_lift", 0)
	p.click(".group-bar button", "New")
	p.see(".recipe-editor .step-card", "")
}

func TestPageStopsASearchAndShowsTheBestSoFar(t *testing.T) {
	cell := fake.Demo()
	cell.NoKinematics = true // so the search waits for PS, and can be held there
	p, _, w := openWindowOn(t, "en", cell)
	p.openForm("find_robot_placement")
	p.write("[name=robot]", "010R01")
	defer w.stall()()
	p.press(kb.Enter)
	eventually(t, "the search sticks", func() bool { return w.solves.Load() > 1 })
	p.click(".running button", "Stop")
	p.see(".outcome", "only the best so far")
	p.see(".outcome", "solved poses")
}

func TestPageKeepsAConnectionFreeWhileFormsRun(t *testing.T) {
	p, _, w := openWindow(t, "en")
	defer w.stall()()
	for _, step := range [][2]string{{"check_reachability", " of "}, {"count_objects", "Working"}, {"list_operations", "Waiting for its turn"}} {
		p.openForm(step[0])
		p.click(".tool-form .primary", "")
		p.see(".running", step[1])
		p.click(".panel button", "All tools")
	}
	p.openForm("count_objects")
	p.click(".running button", "Stop")
	p.gone(".running")
	p.click(".panel button", "All tools")
	p.openForm("list_operations")
	p.count(".running", "Waiting for its turn", 0)
}

func TestPageDescribesToolsInChinese(t *testing.T) {
	p, _ := openDemo(t, "zh-CN")
	p.click("#tab-tools", "")
	p.write(".panel [type=search]", "最低点 悬空")
	p.count(".tool-row", "", 1)
	p.click("[data-tool=scan_devices_z]", "")
	p.see(".tool-form label", "对象")
	p.see(".tool-form small", "都不填时使用当前选择")
	p.click(".reference summary", "")
	p.see(".reference [lang=en]", "lowest point")
}

func TestPageQuitsAndCarriesOnAfterARestart(t *testing.T) {
	p, _ := openDemo(t, "en")
	p.tolerate("net::ERR_")
	// This module is on its way when the daemon ends.
	evaluate[bool](p, `import("/core/later.js").then(({later}) => !later(async () => {
		await new Promise((resolve) => window.goOn = resolve);
		await import("/core/value.js?late").finally(() => window.lost = true);
	})())`)
	p.click("#open-settings", "")
	p.see(".about", "version "+p.daemon.curl(200, "/api/status", "").Get("version").Str)
	p.click(".quit", "")
	p.click("dialog .confirm", "Quit")
	p.see(".farewell", "TxAgent has quit")
	p.look("quit")
	if err := p.daemon.process.Wait(); err != nil {
		t.Fatal(err)
	}
	evaluate[bool](p, "!goOn()")
	p.until("the module is lost", "lost")
	p.daemon.start()
	p.until("the page has loaded anew", "!window.lost")
	p.gone("dialog, #fault")
	p.see("#study .demo", "")
}

func TestPageOffersTheProvidersModelsInTheSettings(t *testing.T) {
	model := llmtest.New(t)
	model.Offer("large", "small")
	p := openPage(t, startDaemon(t, map[string]string{"TXAGENT_API_KEY": model.Key, "TXAGENT_BASE_URL": model.URL}, "--demo"), "en")
	model.ExpectRefusals()
	p.tolerate("status of 422")
	p.click("#open-settings", "")
	p.write("[name=model]", "gone")
	p.press(kb.Enter)
	p.see(".verdict .warning", "Choose one from the list")
	p.choose("[name=offered]", "small")
	p.look("models")
	p.click(".model-form .primary", "")
	p.see(".verdict .success", "small is ready")
}

func TestPageFitsTablesAndRecipes(t *testing.T) {
	t.Parallel()
	views := map[string][]int64{"en": {1440}, "zh-CN": {380}}
	if os.Getenv("SCREENSHOTS") != "" {
		views = map[string][]int64{"en": {380, 1440}, "zh-CN": {380, 1440}}
	}
	for language, widths := range views {
		for _, width := range widths {
			t.Run(fmt.Sprint(language, "-", width), func(t *testing.T) { tourOfTables(t, language, width) })
		}
	}
}

func tourOfTables(t *testing.T, language string, width int64) {
	p, model := openDemo(t, language)
	p.do(chromedp.EmulateViewport(width, 900))
	model.Script(llmtest.Use("check_reachability", `{"operation": "ST010"}`), llmtest.Say("ST010"))
	p.say("ST010?")
	p.answered("ST010")
	p.click(".rows summary", "")
	p.click(".data-grid th[title*=status]", "")
	p.write(".table-bar input", "wp10")
	p.see(".table-scope", "")
	p.look("table")
	p.click(".enlarge", "")
	p.press(kb.ArrowDown + kb.ArrowDown)
	p.look("table-large")
	p.press(kb.Escape)

	p.daemon.curl(200, "/api/tools/save_recipe", liftRecipe)
	if width < 900 {
		p.click("#toggle-panel", "")
	}
	p.click("#tab-recipes", "")
	p.see(".recipe", "抬高_lift")
	p.look("recipes")
}
