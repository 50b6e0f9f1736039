package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"txagent/agent/llm/llmtest"
)

const (
	markup     = `<img src=x onerror=alert(1)><b>焊枪</b>`
	preference = "Always give lengths in mm"
	twoLessons = `{"facts": [{"category": "preference", "content": "` + preference + `"}, {"category": "scene_constant", "content": "` + markup + `"}]}`
)

// learn holds a short conversation, and has two lessons drawn from it.
func (p *tab) learn(model *llmtest.Server) {
	p.t.Helper()
	model.Aside(func(r llmtest.Request) llmtest.Reply {
		if strings.Contains(r.Messages[0].Content, "corrections") {
			return llmtest.Say(twoLessons)
		}
		return llmtest.Say(llmtest.Title)
	})
	model.Script(llmtest.Say("Noted."))
	p.say(preference + ".")
	p.answered("Noted.")
	p.click(".learn", "")
	p.count(".lesson", "", 2)
}

func (d *daemon) saveNoteAndSnippet() {
	d.t.Helper()
	d.curl(200, "/api/tools/memory_save", `{"key": "ST010/riser", "content": "The riser of 010R02 is 500 mm high.", "category": "layout"}`)
	d.curl(200, "/api/tools/save_snippet", `{"name": "count_robots", "description": "Counts the robots", "code": "var n = 0; // <b>\nreturn n;"}`)
}

func TestPageShowsWhatWasLearnedAndRecalled(t *testing.T) {
	p, model := openDemo(t, "en")
	p.gone(".learn")
	p.learn(model)
	p.see(".lesson", markup)
	p.gone(".lesson :is(img, b)")
	p.click(".lesson:last-child .strike", "")
	p.see(".lesson.struck", markup)
	p.do(chromedp.Reload())
	p.see(".lesson.struck", markup)
	p.count(".strike", "", 1)
	if facts := p.daemon.curl(200, "/api/memory/entries?kind=fact", "").Get("entries.#.content").Raw; facts != `["`+preference+`."]` {
		t.Errorf("memory holds %s", facts)
	}
	p.click(".learn", "")
	p.see(".notice", "Nothing new")

	p.click("#new-chat", "")
	p.see(".welcome", "")
	model.Script(llmtest.Say("In mm."))
	p.say("How high is it?")
	p.answered("In mm.")
	p.gone(".recalled .memo")
	p.click(".recalled summary", "Recalled from memory: 1")
	p.see(".recalled .memo", preference)
}

func TestPageSearchesEditsAndDeletesMemory(t *testing.T) {
	p, model := openDemo(t, "en")
	p.tolerate("status of 422")
	arrives := p.downloads()
	p.learn(model)
	p.daemon.saveNoteAndSnippet()
	p.click("#new-chat", "")
	p.click("#tab-memory", "")
	p.see(".memory", "stored unencrypted")
	p.choose("[name=kind]", "snippet")
	p.count(".remembered", "", 1)
	p.click(".remembered summary", "Code")
	p.see(".remembered .code .comment", "// <b>")

	p.choose("[name=kind]", "")
	p.write(".memory [type=search]", "焊枪")
	p.see(".remembered:first-child", markup)
	p.gone(".remembered :is(img, b)")
	p.see(".remembered:first-child .entry-foot", "Learned from a conversation")
	p.click(`[aria-label="Open its conversation"]`, "")
	p.see(".user", preference)
	p.click(`.remembered [aria-label="Delete"]`, "")
	p.click("dialog .confirm", "")
	p.count(".remembered", markup, 0)
	p.see(".lesson.struck", markup)

	p.write(".memory [type=search]", "riser")
	p.see(".remembered:first-child", "500 mm")
	p.click(`[aria-label="Edit the entry"]`, "")
	p.write("dialog [name=content]", strings.Repeat("x", 4001))
	p.click("dialog .primary", "")
	p.see("dialog .danger", "4001")
	p.write("dialog [name=content]", "The riser is 650 mm high.")
	p.click("dialog .primary", "")
	p.see(".remembered", "650 mm")
	p.click(".remembered summary", "Earlier versions")
	p.see(".remembered .folded", "500 mm")
	p.click(`[aria-label="Export all"]`, "")
	arrives("*.json", "650 mm")
}

func TestPageApprovesAndRevertsADeletionFromMemoryWithoutPS(t *testing.T) {
	d := startDaemon(t, nil)
	p := newTab(startBrowser(t), t, d, "en", chromedp.WithNewBrowserContext())
	p.do(chromedp.Navigate(d.LaunchLink()))
	d.saveNoteAndSnippet()
	d.curl(202, "/api/tools/memory_delete", `{"key": "ST010/riser"}`)
	p.see(".edit strong", "ST010/riser")
	p.see(".edit .effect", "deleted")
	p.see(".edit .values", "500 mm high")
	p.click(".approve", "")
	p.click("#tab-changes", "")
	p.click(".change .revert", "")
	p.see("dialog .effect", "new")
	p.click("dialog .approve", "")
	p.click("#tab-memory", "")
	p.see(".remembered", "500 mm high")
}

func tourOfMemory(t *testing.T, language string, width int64) {
	p, model := openDemo(t, language)
	p.do(chromedp.EmulateViewport(width, 900))
	p.learn(model)
	p.click(".lesson:last-child .strike", "")
	p.daemon.saveNoteAndSnippet()
	model.Script(llmtest.Say("500 mm"))
	p.say("riser 010R02?")
	p.answered("500 mm")
	p.click(".recalled summary", "")
	p.see(".struck", "")
	p.look("lessons")
	p.daemon.curl(202, "/api/tools/memory_delete", `{"key": "ST010/riser"}`)
	p.see(".approve:enabled", "")
	p.look("forget")
	p.click(".deny", "")

	if width < 900 {
		p.click("#toggle-panel", "")
	}
	p.click("#tab-memory", "")
	p.see(".remembered", "count_robots")
	p.look("memory")
	p.choose("[name=kind]", "snippet")
	p.count(".remembered", "", 1)
	p.click(".remembered summary", "")
	p.click(".remembered .icon-button:nth-last-child(2)", "")
	p.look("memory-editor")
}

func TestPageAddsToMemoryAndFollowsEditsOnLaterPages(t *testing.T) {
	p, model := openDemo(t, "en")
	p.tolerate("status of 422")
	folder := filepath.Dir(p.file("facts.json", manyFacts(130)))
	p.daemon.curl(200, "/api/import", fmt.Sprintf(`{"path": %q}`, folder))
	p.click("#tab-memory", "")
	p.choose("[name=kind]", "fact")
	p.count(".remembered", "Rule", 100)
	p.click(".list-foot button", "")
	p.count(".remembered", "Rule", 130)
	p.click(`.remembered:last-child [aria-label="Delete"]`, "")
	p.click("dialog .confirm", "")
	p.count(".remembered", "Rule", 129)
	p.see(".remembered:last-child", "not recalled")
	p.click(`.remembered:last-child [aria-label="Edit the entry"]`, "")
	p.see("dialog .warning", "without its study")
	p.write("dialog [name=content]", "Fences are 2200 mm high")
	p.click("dialog .primary", "")
	p.see(".remembered:last-child", "Fences are 2200 mm high")
	p.count(".remembered", "not recalled", 128)

	add := func() {
		p.click(".add-entry", "")
		p.write("dialog [name=content]", "Keep 25 mm from 010FX02")
		p.choose("dialog [name=category]", "scene_constant")
		p.click("dialog .primary", "")
	}
	add()
	p.see(".remembered:first-child", "Keep 25 mm")
	add()
	p.see("dialog .danger", "already")
	p.look("memory-add")
	p.press(kb.Escape)
	p.write(".memory [type=search]", "FX02")
	p.count(".remembered", "", 1)
	p.look("memory-found")

	model.Script(llmtest.Say("Yes."))
	p.say("围栏离 FX02 多远？")
	p.click(".recalled summary", "2")
	p.see(".recalled .memo", "Keep 25 mm")
	p.see(".recalled .memo", "Fences")
}

// manyFacts is a file of the earlier TxAgent, whose rules name no study.
func manyFacts(count int) string {
	facts := make([]string, count)
	for i := range facts {
		facts[i] = fmt.Sprintf(`{"Content": "Rule %d", "Category": "scene_constant"}`, i)
	}
	return "[" + strings.Join(facts, ",") + "]"
}
