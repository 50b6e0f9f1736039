package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"txagent/agent/llm/llmtest"
)

func (p *tab) seeDraft(text string) {
	p.t.Helper()
	p.until("the draft is "+text, `document.querySelector("#message").value === "`+text+`"`)
}

func TestPageKeepsWhatWasTyped(t *testing.T) {
	p, model := openDemo(t, "en")
	p.tolerate("status of 404")
	model.Script(llmtest.Use("move_objects", shiftFixture), llmtest.Say("Left."))
	p.say("shift it")
	p.write(".reason", "the gun needs that room")
	p.write("#message", "for the first")

	p.click("#new-chat", "")
	p.seeDraft("")
	p.see(".reason", "the gun needs that room")
	p.write("#message", "for the new one")
	p.click("#mode", "")
	p.click("[role^=menuitem]", "Auto if revertible")
	p.see("#mode", "Auto if revertible")
	p.click(".chat-row .row", "")
	p.seeDraft("for the first")
	p.click("#new-chat", "")
	p.seeDraft("for the new one")

	p.do(chromedp.Reload())
	p.seeDraft("for the new one")
	p.click(".chat-row .row", "")
	p.seeDraft("for the first")
	p.click(".deny", "")
	p.answered("Left.")
	if told := model.Requests()[1].Last().Content; !strings.Contains(told, "the gun needs that room") {
		t.Errorf("the model was told %q", told)
	}

	evaluate[bool](p, `import("/core/api.js").then(({api}) => api("DELETE", "conversations/" + sessionStorage.conversation)).then(() => true)`) // as another tab would
	p.seeDraft(`for the new one\nfor the first`)
}

func TestPageShowsAChangeBeforeItCanBeApproved(t *testing.T) {
	p, model := openDemo(t, "en")
	p.do(chromedp.EmulateViewport(380, 600))
	model.Script(llmtest.Use("move_objects", `{"names": ["ST010/Parts", "010R01", "ST010/Fixtures"], "dz": 3000}`), llmtest.Say("Moved."))
	p.say("lift them")
	p.see(".more-below", "More below")
	p.look("approval-small")
	p.click(".deny", "")
	p.answered("Moved.")

	evaluate[bool](p, `import("/approval/card.js").then(async ({ApprovalCard}) => {
		const edits = [{path: "ST010/010FX01", field: "name", before: "010FX01", after: "010FX09"}];
		const preview = {summary: "Rename it", revertible: true, warnings: Array(5).fill("A warning that takes two lines at this width of the window."), edits};
		document.querySelector(".waiting").replaceChildren(new ApprovalCard({id: "a", tool: "batch_rename", study: "Line", preview}, async () => {}).element);
		await new Promise((resolve) => setTimeout(resolve, 700));
		return true;
	})`)
	p.see(".approve:disabled", "")
	p.look("approval-hidden")
	p.until("the change has come into sight", `!document.querySelector(".approve").disabled || document.querySelector(".more-below").click()`)
	if !evaluate[bool](p, `document.querySelector(".edit strong").getBoundingClientRect().bottom <= document.querySelector(".preview").getBoundingClientRect().bottom`) {
		t.Error("Approve is on, and the edit is out of sight")
	}
}

func TestPageNamesCSharpBeforeItNeverAsks(t *testing.T) {
	for _, language := range []string{"en", "zh-CN"} {
		t.Run(language, func(t *testing.T) {
			p, _ := openDemo(t, language)
			p.click("#mode", "")
			p.click("[role^=menuitem]", "C#")
			p.see("dialog p", "C#")
			p.click("dialog .confirm", "")
			p.see("dialog h2", "C#")
			p.look("never-ask")
			p.press(kb.Escape)
			p.see("#mode[data-mode=ask]", "")
		})
	}
}
