package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"txagent/agent/llm/llmtest"
)

func TestPageSpeaksChinese(t *testing.T) {
	p, model := openDemo(t, "zh-CN")
	p.see("#study", "演示")
	p.write("#message", "把夹具")
	_, err := chromedp.Call(p.ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "luodi", SelectionStart: 5, SelectionEnd: 5})
	p.check(err)
	_, err = chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Key: kb.Keys['\r'].Key})
	p.check(err)
	_, err = chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: "落地"})
	p.check(err)
	p.see("#message", "把夹具落地")

	model.Script(llmtest.Use("align_devices_z", groundFixtures), llmtest.Say("**注意：**夹具已落地。"))
	p.press(kb.Enter)
	p.see(".edit", "下移 120 mm")
	p.until("the daemon's summary is Chinese", `/\p{Script=Han}/u.test(document.querySelector(".approval .summary").innerText)`)
	p.click(".approve", "批准")
	p.answered("注意：夹具已落地。")
	p.count(".user", "", 1)
	p.see(".user", "把夹具落地")

	p.click("#open-settings", "")
	p.choose("[name=theme]", "dark")
	p.choose("[name=language]", "en")
	p.see(".tool .revert", "Revert")
	p.until("the theme is dark", `getComputedStyle(document.body).colorScheme === "dark"`)
}

func TestPageKeepsHostileHTMLAsText(t *testing.T) {
	const name = `<img src=x onerror=alert(1)>`
	p, model := openDemo(t, "en")
	p.daemon.curl(200, "/api/tools/create_frame?approve=true", fmt.Sprintf(`{"name": %q, "x": 0, "y": 0, "z": 0}`, name))
	model.Script(
		llmtest.Use("find_objects", `{"name_keyword": "img"}`),
		llmtest.Use("move_objects", fmt.Sprintf(`{"names": [%q], "dz": 5}`, name)),
		llmtest.Reply{Reasoning: name, Text: name + "\n\n<script>alert(1)</script>\n\n![plan](http://127.0.0.1:1/a.png) [run](javascript:alert(1))"})
	p.say("move " + name)
	p.see(".edit", name)
	p.click(".approve", "")
	p.answered("<script>alert(1)</script>")
	p.click(".rows summary", "")
	p.see(".table-view td", name)
	p.click(".reasoning summary", "")
	p.see(".reasoning p", name)
	for drawer, row := range map[string]string{"cell": ".node", "changes": ".change"} {
		p.click("#tab-"+drawer, "")
		p.see(row, name)
	}
	p.count(".columns :is(img, script)", "", 0)
	p.count(".answer a", "", 1)
	p.see(`.answer a[rel~=noopener][target=_blank][href^="http:"]`, "plan")
}

func TestPageStreamsWithoutDisturbingTheReader(t *testing.T) {
	p, model := openDemo(t, "en")
	hold := make(chan struct{})
	model.Script(
		llmtest.Reply{Text: strings.Repeat("A paragraph.\n\n", 60) + "The **middle", Hold: hold, Rest: "** of it.\n\n" + strings.Repeat("More.\n\n", 30) + "The end."},
		llmtest.Say("And the guns."))
	p.say("tell me all")
	p.see(".answer", "The **middle")
	const scroller = `document.querySelector(".scroller")`
	p.until("the page follows the answer", scroller+".scrollTop > 500")
	p.say("guns too")
	p.see(".queued .user", "guns too")
	p.write("#message", "a draft")
	evaluate[bool](p, scroller+`.scrollTop = 100, document.querySelector(".answer p").kept = true`)
	p.see(".jump", "")

	close(hold)
	p.answered("And the guns.")
	p.see(".answer strong", "middle")
	p.gone(".queued .user")
	if !evaluate[bool](p, scroller+`.scrollTop === 100 && document.querySelector(".answer p").kept === true`) {
		t.Error("the page scrolled, or drew a settled paragraph again")
	}
	p.click(".jump", "")
	p.gone(".jump")
	p.do(chromedp.Reload())
	p.see("#message", "a draft")
}

func TestPageShowsChecklistsQuestionsAndErrors(t *testing.T) {
	p, model := openDemo(t, "en")
	model.Script(
		llmtest.Use("update_plan", `{"items": [{"text": "Find the fixtures", "done": true}, {"text": "Ground them", "done": false}]}`),
		llmtest.Use("ask_user", `{"question": "Which station?", "options": ["ST010", "ST020"]}`),
		llmtest.Reply{Status: 402, Body: `{"error": {"message": "Insufficient Balance"}}`},
		llmtest.Say("ST020 it is."))
	p.see(".samples", "") // they move the examples as they arrive
	p.click(".example", "Put the fixtures")
	p.click("#send", "")
	p.see(".checklist", "1/2")
	p.see(".checklist summary", "Ground them")
	p.gone("#stop")
	p.click(".question button", "ST020")
	p.see(".transcript .callout.danger", "")
	p.click(".retry", "")
	p.answered("ST020 it is.")
	p.count(".user", "ST020", 1)
	p.gone(".question button, .retry")
}

func TestPageDownloadsTablesAndFiles(t *testing.T) {
	p, model := openDemo(t, "en")
	arrives := p.downloads()
	model.Script(
		llmtest.Use("find_objects", `{"type_keyword": "weld_point"}`),
		llmtest.Use("export_table", `{"table": "t1", "filename": "焊点 清单.csv"}`),
		llmtest.Say("Exported."))
	p.say("export the welds")
	p.answered("Exported.")
	p.click(".result button", "Download")
	arrives("焊点 清单.csv", "WP2075")
	p.click(".rows summary", "")
	p.see(".range", "150 rows")
	p.click(".table-foot button", "CSV")
	arrives("* - Find*.csv", "WP2075")
	p.click(".table-view .link", "WP1002")
	p.see(".toast", "Selected: “ST010/WP1002”")
}

func TestPageKeepsHistory(t *testing.T) {
	p, model := openDemo(t, "en")
	for _, topic := range []string{"robots", "welds"} {
		model.Script(llmtest.Say("About " + topic))
		p.click("#new-chat", "")
		p.see(".welcome", "")
		p.say("list the " + topic)
		p.answered("About " + topic)
	}
	p.count(".chat-row", llmtest.Title, 2)
	other := p.another()
	other.see(".answer", "About welds")

	p.write(".panel [type=search]", "robots")
	p.count(".chat-row", "", 1)
	p.click(".chat-row .row", "")
	p.see(".answer", "About robots")
	p.click(`.chat-row [aria-label="Rename"]`, "")
	p.write("dialog input", "Six arms")
	p.press(kb.Enter)
	p.see(".title", "Six arms")

	other.tolerate("status of 404")
	other.click(".chat-row .row", "Six arms")
	other.see(".answer", "About robots")
	p.click(`.chat-row [aria-label="Delete"]`, "")
	p.click("dialog .confirm", "Delete")
	p.see(".welcome", "")
	other.see(".welcome", "")
	other.count(".chat-row", "", 1)
}
