package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"txagent/agent/llm/llmtest"
)

// The second step moves what the first has moved, so it has a preview of its own.
const (
	nudgeSteps      = `[{"tool": "move_objects", "input": {"names": ["{{fixture}}"], "dx": 10}}, {"tool": "move_objects", "input": {"names": ["{{fixture}}"], "dx": 25}}]`
	nudgeParameters = `[{"name": "fixture", "required": true}]`
)

// fillNudge writes that recipe into the form of save_recipe.
func (p *tab) fillNudge() {
	p.t.Helper()
	p.openForm("save_recipe")
	for name, text := range map[string]string{"name": "nudge", "description": "Moves a fixture twice", "parameters": nudgeParameters, "steps": nudgeSteps} {
		p.write(".tool-form [name="+name+"]", text)
	}
}

func TestPageSavesARecipeAndAsksForEachStep(t *testing.T) {
	p, model := openDemo(t, "en")
	x := func() float64 {
		return p.daemon.curl(200, "/api/tools/get_object_location", `{"name": "010FX02"}`).Get("data.x").Float()
	}
	start := x()
	twoSteps := func(within, second string, moved float64) {
		t.Helper()
		p.see(within+" .effect", "moves 10 mm")
		p.click(within+" .approve", "")
		p.see(within+" .effect", "moves 25 mm")
		p.click(within+" "+second, "")
		p.gone(".approval")
		eventually(t, "the approved steps are applied", func() bool { return x() == start+moved })
	}
	p.fillNudge()
	p.click(".tool-form .primary", "")
	p.see(".outcome", "Saved the recipe")
	p.click(".panel button", "All tools")
	p.see(".group", "Recipes")
	p.click("[data-tool=nudge]", "")
	p.write("[name=fixture]", "010FX02")
	p.click(".tool-form .primary", "")
	twoSteps("dialog", ".approve", 35)
	p.see(".outcome", "ran all 2 steps")
	p.click(".tool-form .primary", "")
	twoSteps("dialog", ".deny", 45)
	p.see(".outcome", "Changes made: c4.")
	p.see(".outcome [data-change=c4] .revert", "")

	model.Script(llmtest.Use("run_recipe", `{"name": "nudge", "arguments": {"fixture": "010FX02"}}`), llmtest.Say("Nudged."))
	p.say("nudge it")
	twoSteps(".waiting", ".approve", 80)
	p.answered("Nudged.")
	p.click(".tool[data-state=done] .call summary", "")
	p.count(".call .preview", "", 2)

	// Each change has its own Revert, whose state follows the chain of reverts.
	p.click(".tool .revert", "Revert c6")
	p.click("dialog .approve", "")
	p.see(".tool [data-change=c6]", "c6 · Reverted")
	p.see(".tool .revert", "Revert c5")
	p.daemon.curl(200, "/api/changes/c7/revert?approve=true", "{}")
	p.see(".tool .revert", "Revert c6")
	p.daemon.curl(200, "/api/changes/c8/revert?approve=true", "{}")
	p.see(".tool [data-change=c6]", "c6 · Reverted")

	p.click(".panel button", "All tools")
	p.daemon.curl(202, "/api/tools/delete_recipe", `{"name": "nudge"}`)
	p.see(".approval .effect", "deleted")
	p.see(".approval .values", "2. Move objects")
	p.click(".approve", "")
	p.gone("[data-tool=nudge]")
}

func TestPageShowsEachResultOfARecipeAndEditsItsSteps(t *testing.T) {
	p, _ := openDemo(t, "en")
	p.daemon.curl(200, "/api/tools/save_recipe", `{"name": "survey", "description": "Looks around", "parameters": [{"name": "word", "default": "010R01_WELD"}], "steps": [
		{"tool": "check_reachability", "input": {"operation": "{{word}}"}}, {"tool": "count_objects"},
		{"tool": "query_table", "input": {"sql": "select name from {{step1.table}} where status <> 'ok'"}}]}`)
	p.click("#tab-recipes", "")
	p.click("[data-tool=survey]", "")
	p.click(".tool-form .primary", "")
	p.count(".outcome .recipe-step", "", 3)
	p.see(".outcome .recipe-step:last-child", "WP1025")
	p.click(".recipe-step .to-plan", "")
	p.see(".plan-entry", "Unreachable")
	p.click(".recipe-steps summary", "")
	p.see(".recipe-steps", "2. Count objects")
	p.look("recipe-results")

	p.click(".edit-recipe", "")
	p.click(`[aria-label="Run step 2 earlier"]`, "")
	p.write("#step-1-operation", "010R02_WELD")
	p.click("#add-step", "")
	p.choose("#step-3", "move_objects")
	for _, argument := range [][2]string{{"names", "010FX01"}, {"dz", "5"}} {
		p.choose(".step-card:last-child > select", argument[0])
		p.write("#step-3-"+argument[0], argument[1])
	}
	p.look("recipe-editor")
	p.click(".recipe-editor .primary", "")
	p.click("dialog .approve", "")
	p.gone(".recipe-editor")
	want := `[{"tool":"count_objects","input":{}},{"tool":"check_reachability","input":{"operation":"010R02_WELD"}},` +
		`{"tool":"query_table","input":{"sql":"select name from {{step2.table}} where status <> 'ok'"}},{"tool":"move_objects","input":{"dz":5,"names":["010FX01"]}}]`
	if got := p.daemon.curl(200, "/api/tools/list_recipes", `{"name": "survey"}`).Get("data.steps").Raw; got != want {
		t.Errorf("the steps are %s", got)
	}
	p.click("#tab-audit", "")
	p.see(".entry .badge", "Needs no approval")
}

func tourOfRecipes(t *testing.T, language string, width int64) {
	p, _ := openDemo(t, language)
	p.do(chromedp.EmulateViewport(width, 900))
	if width < 900 {
		p.click("#toggle-panel", "")
	}
	p.fillNudge()
	p.click(".tool-form .primary", "")
	p.see(".outcome", "nudge")
	p.look("recipe-form")
	p.write("[name=description]", "Moves it by 40 mm")
	p.write("[name=parameters]", `[{"name": "fixture", "required": true}, {"name": "way", "type": "number", "default": 30}]`)
	p.write("[name=steps]", `[{"tool": "select_objects", "input": {"names": ["{{fixture}}"]}}, `+strings.Replace(nudgeSteps[1:], "25", `"{{way}}"`, 1))
	p.click(".tool-form .primary", "")
	p.see("dialog .approve:enabled", "")
	p.count(".recipe-change dd", "", 6)
	p.count(".recipe-change dd[class]", "", 3)
	p.see(".recipe-change .added", "default30")
	p.see(".recipe-change .added", "1. ")
	p.see(".recipe-change .changed", `dx25 → "{{way}}"`)
	p.look("recipe-replace")
}
