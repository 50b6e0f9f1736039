package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-json-experiment/json"

	"txagent/agent/llm/llmtest"
	"txagent/agent/tool"
	"txagent/ps/geom"
)

func TestPageShowsAnApprovalFromCurlInTenTabs(t *testing.T) {
	first, _ := openDemo(t, "en")
	d := first.daemon
	tabs := []*tab{first}
	for range 9 {
		tabs = append(tabs, first.another())
	}
	before := d.fixtures()
	d.curl(202, "/api/tools/align_devices_z", groundFixtures)
	for _, p := range tabs {
		p.see(".approval .origin", "by a script")
	}
	tabs[9].click(".approve", "")
	for _, p := range tabs {
		p.gone(".approval")
	}
	eventually(t, "the fixtures move", func() bool { return d.fixtures() != before })
}

func TestPageReachesEveryRowOfALongPreview(t *testing.T) {
	p, _ := openDemo(t, "en")
	welds := p.daemon.curl(200, "/api/tools/find_objects", `{"type_keyword": "weld_point"}`).Get("table").Str
	approval := p.daemon.curl(202, "/api/tools/batch_rename",
		fmt.Sprintf(`{"table": %q, "mode": "prefix_replace", "old_str": "WP", "new_str": "WS"}`, welds)).Get("approval")
	total := approval.Get("preview.total").Int()
	p.count(".edit", "", 200)
	p.see(".edit .names", "WP1001 → WS1001")
	p.until("only the changed letter is marked", `document.querySelector(".edit del").textContent + document.querySelector(".edit ins").textContent === "PS"`)
	p.click(".all-rows summary", fmt.Sprint("Show all ", total))
	p.see(".range", fmt.Sprint(total, " rows"))
	p.scrollTable(1)
	p.see(fmt.Sprintf(`[aria-rowindex="%d"]`, total+1), "WS2075")
	p.daemon.curl(200, "/api/approvals/"+approval.Get("id").Str, `{"approve": false}`)
	p.gone(".approval")
}

func TestPageRevertsWhatWasNotChangedSince(t *testing.T) {
	p, _ := openDemo(t, "en")
	p.tolerate("status of 409")
	d := p.daemon
	d.curl(200, "/api/tools/align_devices_z?approve=true", groundFixtures)
	d.curl(200, "/api/tools/move_objects?approve=true", `{"names": ["010FX03"], "dx": 10}`)
	moved := d.fixtures()
	askToRevert := func() {
		p.click(`.change [data-change="c1"] .revert`, "")
		p.see("dialog", "010FX03")
		p.click("dialog .confirm", "Revert only the others")
		p.count("dialog .edit", "", 1)
		p.see("dialog .approve:enabled", "")
	}

	p.click("#tab-changes", "")
	askToRevert()
	p.press(kb.Enter + " " + kb.Escape) // the first two press nothing, and closing denies
	p.click("#tab-audit", "")
	p.see(".audit", "Denied")
	p.wantFixtures("after closing the preview", moved)

	p.click("#tab-changes", "")
	askToRevert()
	p.click("dialog .approve", "")
	p.count(".change", "", 3)
	p.gone("dialog")
	p.see(".toast", "")
	if z := d.curl(200, "/api/tools/get_object_location", `{"name": "010FX02"}`).Get("data.z").Float(); z != 820 {
		t.Errorf("010FX02 is at %v", z)
	}
}

func TestPageSetsApprovalModes(t *testing.T) {
	p, model := openDemo(t, "en")
	pick := func(label string) {
		p.click("#mode", "")
		p.click(".menu button", label)
	}
	pick("Auto if revertible")
	p.see("#mode", "Auto if revertible")
	before := p.daemon.fixtures()
	model.Script(llmtest.Use("align_devices_z", groundFixtures), llmtest.Say("Done unasked."))
	p.say("ground them")
	p.answered("Done unasked.")
	if p.daemon.fixtures() == before {
		t.Error("nothing moved")
	}

	pick("Never ask")
	p.click("dialog .confirm", "Continue")
	p.see("dialog", "Even C#, and what cannot be reverted?")
	p.click("dialog button", "Cancel")
	p.gone("dialog")
	if modes := p.daemon.curl(200, "/api/status", "").Get("modes.@values").Raw; modes != `["auto_safe"]` {
		t.Errorf("after one confirmation the modes are %s", modes)
	}
	pick("Never ask")
	p.click("dialog .confirm", "Continue")
	p.click("dialog .confirm", "Yes, never ask")
	p.see("#mode", "Never ask")
	p.click("#new-chat", "")
	p.see("#mode", "Ask first")
}

// disguised hides a call behind a line separator, which ends a comment, and turns a string round.
const disguised = "// Count the robots\u2028Wipe();\r\n" +
	"var label = \"<b>user\u202e\" + @\"C:\\\"; /* two\nlines */ int n\u200b = 0x1F;\n" +
	"#region /* no comment\n" +
	"foreach (var robot in robots) { if (robot.Name.StartsWith(\"010\")) { n += robot.DrivingJoints.Count; } } // 关节数\n" +
	"return n;"

// showPreview draws a card for a made-up preview, since the fake PS runs no code.
func (p *tab) showPreview(edits []tool.Line, code string) {
	p.t.Helper()
	fields, err := json.Marshal(map[string]any{"edits": edits, "code": code})
	p.check(err)
	evaluate[bool](p, fmt.Sprintf(`import("/approval/card.js").then(({ApprovalCard}) => {
		const preview = {summary: "Run it", revertible: false, warnings: ["It is in a path."], ...%s};
		const card = new ApprovalCard({id: "a", tool: "run_csharp", study: "Line", preview}, async () => {});
		document.querySelector(".waiting").replaceChildren(card.element);
		return card.element.querySelector(".approve").disabled;
	}).then((off) => window.startedOff = off)`, fields))
}

var finalEdits = []tool.Line{
	{Path: "ST010/Old", Field: "exists", Before: geom.Location{X: 1, Y: 2, Z: 3}},
	{Path: "ST010/WP1001", Field: "parts", Before: "Sill, Floor", After: "Sill, Floor, Bracket"},
	{Path: "ST010/010FX04: exit Opened", Field: "pin", After: "010FX04_Opened"},
	{Path: "ST010/010FX05", Field: "logic", After: "entry Close, exit Closed"},
	{Path: "Door_Closed", Field: "exists", After: "input BOOL I900.0"},
	{Path: "Safety", Field: "exists", After: "Safety"},
}

func TestPageWarnsOfWhatCannotBeReverted(t *testing.T) {
	p, _ := openDemo(t, "en")
	p.showPreview(finalEdits, "")
	p.until("Approve starts off", "startedOff")
	p.see(".approval > .callout.danger", "This cannot be reverted.")
	p.see(".preview > .summary + .callout", "It is in a path.")
	for i, text := range []string{"deleted", "Sill, Floor → Sill, Floor, Bracket", "none → 010FX04_Opened", "logic copied", "input BOOL I900.0", "new"} {
		p.see(fmt.Sprintf(".edit:nth-child(%d)", i+1), text)
	}
	p.see(".approve.danger:enabled", "")
}

func TestPageShowsCodeWholeAndUndisguised(t *testing.T) {
	p, _ := openDemo(t, "en")
	p.do(chromedp.EmulateViewport(380, 900))
	p.showPreview(nil, disguised+strings.Repeat("\nn++;", 3000))
	p.see(".preview .warning", "characters in the code: 3.")
	p.gone(".edits, .units, .code b")
	texts := func(selector string) string {
		return evaluate[string](p, fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.textContent).join("\n")`, selector))
	}
	marked := strings.NewReplacer("\u2028", "U+2028\n", "\u202e", "U+202E", "\u200b", "U+200B", "\r", "").Replace(disguised)
	for selector, want := range map[string]string{
		".code li":       marked + strings.Repeat("\nn++;", 3000),
		".code .comment": "// Count the robots\n/* two\nlines */\n// 关节数",
		".code .keyword": "var\nint\nforeach\nvar\nin\nif\nreturn",
	} {
		if got := texts(selector); got != want {
			t.Errorf("%s shows %.400q", selector, got)
		}
	}
	p.until("no line is cut", `((e) => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight)(document.querySelector(".code"))`)
}
