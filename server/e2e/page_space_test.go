package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"txagent/agent/llm/llmtest"
)

// spaceTour saves the 3D view of a cell, for a person to look at.
func spaceTour(t *testing.T, language string, width int64, name, choice string, args ...string) {
	browser := startBrowser(t)
	p := newTab(browser, t, startDaemon(t, nil, args...), language, chromedp.WithNewBrowserContext()).launch()
	p.do(chromedp.EmulateViewport(width, 900))
	p.click("#toggle-plan", "")
	p.planPaints("robot", true)
	p.awaitLongWork(".plan-state:not(:has(.spinner))", "")
	p.look(name + "-outlines")
	p.click("#plan-space", "")
	p.see("#play-what", "")
	p.until("the meshes have come", `performance.getEntriesByType("resource").some(({name}) => name.endsWith("/meshes"))`)
	p.play(choice)
	_, err := chromedp.Call(p.ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	p.check(err)
	const frames = 10
	evaluate[bool](p, `!document.querySelector("#play-toggle").click()`)
	before := p.cpuSeconds("ScriptDuration")
	evaluate[bool](p, fmt.Sprintf(`(async () => { for (let i = 0; i < %d; i++) await new Promise(requestAnimationFrame); return true; })()`, frames))
	t.Logf("%.2f ms of script a frame", (p.cpuSeconds("ScriptDuration")-before)*1000/frames)
	p.goTo(4)
	p.look(name + "-playing")
}

// play chooses a path or a station.
func (p *tab) play(name string) {
	p.t.Helper()
	option := fmt.Sprintf(`[...document.querySelectorAll("#play-what option")].find((o) => o.value && o.text.includes(%q))`, name)
	p.until(name+" can be chosen", option)
	p.choose("#play-what", evaluate[string](p, option+".value"))
	p.awaitLongWork(".plan-player :is(.plan-lane, .callout)", "")
}

func (p *tab) goTo(seconds float64) {
	evaluate[bool](p, fmt.Sprintf(`((e) => (e.value = %v, e.dispatchEvent(new Event("input"))))(document.querySelector("#play-time"))`, seconds))
}

// boxOf gives the left, top, width and height of an element, once it is drawn.
func (p *tab) boxOf(selector string) [4]float64 {
	return evaluate[[4]float64](p, fmt.Sprintf(`new Promise(requestAnimationFrame).then(() => {
		const {x, y, width, height} = document.querySelector(%q).getBoundingClientRect();
		return [x, y, width, height];
	})`, selector))
}

func (p *tab) tcpOnScreen() (x, y float64) {
	box := p.boxOf(".plan-tcp")
	return box[0] + box[2]/2, box[1] + box[3]/2
}

// dragMouse holds the left button from one pixel to another.
func (p *tab) dragMouse(x, y, toX, toY float64) {
	for _, event := range []input.DispatchMouseEventParams{
		{Type: "mousePressed", X: x, Y: y}, {Type: "mouseMoved", X: toX, Y: toY}, {Type: "mouseReleased", X: toX, Y: toY},
	} {
		event.Button = "left"
		_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, event)
		p.check(err)
	}
}

// spaceShows waits until a patch of the 3D view has, or has not, a colour. It looks at the
// screen, where only a body is large enough.
func (p *tab) spaceShows(what string, want bool, is func(red, green, blue int) bool) {
	p.t.Helper()
	const patch = 600 // pixels
	box := p.boxOf(".plan-stage")
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		data, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		p.check(err)
		picture, err := png.Decode(bytes.NewReader(data))
		p.check(err)
		count := 0
		for y := int(box[1]); y < int(box[1]+box[3]); y++ {
			for x := int(box[0]); x < int(box[0]+box[2]); x++ {
				if red, green, blue, _ := picture.At(x, y).RGBA(); is(int(red>>8), int(green>>8), int(blue>>8)) {
					count++
				}
			}
		}
		if count > patch == want {
			return
		}
	}
	p.t.Fatalf("timed out before %s is drawn: %t", what, want)
}

func isTeal(red, green, blue int) bool { return green > red+50 && blue > red+50 && blue < green+25 }
func isRed(red, green, blue int) bool  { return red > 3*green && red > 3*blue }

func TestPageSpacePlaysPicksAndRecovers(t *testing.T) {
	if os.Getenv("SCREENSHOTS") != "" {
		t.Run("pictures", takeSpacePictures)
	}
	p, model, w := openWindow(t, "en")
	p.do(chromedp.EmulateViewport(1000, 800))
	p.click("#toggle-plan", "")
	p.click("#plan-space", "")
	p.play("010R02_WELD")
	p.spaceShows("a robot", true, isTeal)

	// At a weld the TCP is where the plan has that weld, however the cell is turned.
	for range 3 {
		p.click("#play-after", "")
	}
	p.see("#play-point", "WP")
	weld := evaluate[string](p, `document.querySelector("#play-point").innerText`)
	p.click("#plan-in", "")
	x, y := p.tcpOnScreen()
	p.dragMouse(x, y, x+70, y+30)
	turnedX, turnedY := p.tcpOnScreen()
	if turnedX == x && turnedY == y {
		t.Error("a drag did not turn the cell")
	}
	p.do(chromedp.MouseClickXY(turnedX, turnedY))
	p.see(".plan-tip strong", weld)
	p.see(".toast", weld)
	// The gun has come along, and is picked through the arm.
	p.click("#see-through-arm", "")
	p.do(chromedp.MouseClickXY(turnedX, turnedY-35))
	p.see(".toast", "010R02_Gun")
	p.click("#see-through-arm", "")

	line := p.boxOf("#play-time")
	p.dragMouse(line[0]+5, line[1]+5, line[0]+line[2]/2, line[1]+5)
	p.until("the cursor is dragged to the middle", `((e) => Math.abs(e.value / e.max - 0.5) < 0.02)(document.querySelector("#play-time"))`)
	p.choose("#play-speed", "8")
	p.tabTo(planCanvas, "")
	p.press(" ")
	p.until("it has played to the end", `((e) => e.value === e.max)(document.querySelector("#play-time"))`)

	evaluate[bool](p, `!(window.driver = document.querySelector("canvas.plan-bodies").getContext("webgl2").getExtension("WEBGL_lose_context")).loseContext()`)
	p.see(".plan-trouble", "graphics driver")
	evaluate[bool](p, `!driver.restoreContext()`)
	p.gone(".plan-trouble .callout")
	p.spaceShows("a robot", true, isTeal)

	// A check's row goes to its moment, and colours the gun only there.
	p.askFor(model, "check_collisions", `{"operation": "020R03_WELD"}`)
	p.click(".rows summary", "")
	p.write(".table-bar input", "status=collision")
	p.click("td[title=collision] .link", "")
	p.see("#play-moment", "WP2067")
	p.spaceShows("the gun in red", true, isRed)
	p.look("space-moment")
	p.click("#play-before", "")
	p.spaceShows("the gun in red", false, isRed)

	w.Reload()
	p.gone("#play-time")
	p.play("ST010")
	p.count(".plan-lane", "", 3)
}

func TestPageSpacePlaysAPlannedPathFromItsCard(t *testing.T) {
	p, model := openDemo(t, "en")
	p.do(chromedp.EmulateViewport(1000, 900))
	seconds := `Number(document.querySelector("#play-time").max)`
	model.Script(llmtest.Use("edit_path", `{"operation": "010R02_WELD", "steps": [{"action": "move", "point": "010R02_via1", "shift": [0, 0, 500]}]}`), llmtest.Say("Raised."))
	p.say("raise the first via")
	p.click(".approval .play-planned", "")
	p.see(".plan-player", "The path as it is now")
	p.until("it plays", `document.querySelector("#play-time").value > 0`)
	p.goTo(0)
	planned := evaluate[float64](p, seconds)
	p.look("space-planned")

	// What is approved is what was played.
	p.click(".approve", "")
	p.answered("Raised.")
	p.count(".plan-player", "The path as it is now", 0)
	p.until("the study's path takes as long as the planned one", fmt.Sprint(matches("#play-time", ""), ".length && ", seconds, " === ", planned))
}

// awaitLongWork waits for an element for longer than see does.
func (p *tab) awaitLongWork(selector, text string) {
	for p.ctx.Err() == nil && !evaluate[bool](p, matches(selector+", .tour [role=alert]", text)+".length > 0") {
		time.Sleep(200 * time.Millisecond)
	}
}

func TestPagePlansTheDemosStationWithNoModel(t *testing.T) {
	p := openPage(t, startDaemon(t, nil, "--demo"), cmp.Or(os.Getenv("SCREENSHOT_LANGUAGE"), "en"))
	p.useTheme("light") // and reduced motion
	p.click("#tour-start", "")
	p.see("dialog .approval", "ST030")
	approve := func() {
		evaluate[bool](p, `!document.querySelector("dialog .edits").scrollIntoView()`)
		p.click("dialog .approve", "")
	}
	approve()
	p.awaitLongWork("dialog .play-planned", "")
	p.click("dialog .play-planned", "")
	p.awaitLongWork(".plan-player :is(.plan-lane, .callout)", "")
	p.goTo(0) // without a graphics card, playing takes all of the CPU
	p.count(".plan-lane", "", 2)
	// The card leaves the player in use.
	p.click("#play-after", "")
	approve()
	p.awaitLongWork(".tour .result", "")
	p.see(".tour [role=status] button", "")
	p.until("the station is chosen", `document.querySelector("#play-what").selectedOptions[0].text.startsWith("ST030")`)
	p.awaitLongWork(".plan-player :is(.plan-lane, .callout)", "")
	p.count(".plan-lane", "", 2)
	if os.Getenv("SCREENSHOTS") != "" { // the README's picture
		p.goTo(20)
		p.click("#toggle-panel", "")
		p.gone(".plan-view .spinner")
		evaluate[bool](p, `!document.querySelector(".scroller").scrollTo(0, 0)`)
		p.look("tour")
	}
}

func TestPageSaysWhyThereIsNoSpace(t *testing.T) {
	p, _ := openDemo(t, "en")
	evaluate[bool](p, `((own) => !!(HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "webgl2" ? null : own.call(this, kind); }))(HTMLCanvasElement.prototype.getContext)`)
	p.click("#toggle-plan", "")
	p.tabTo("#plan-space", "")
	p.press(kb.Enter)
	p.see(".plan-legend", "needs WebGL 2")
	p.see("#plan-top[aria-pressed=true]", "")
	p.planPaints("robot", true)
}

// takeSpacePictures saves the 3D views in both languages and widths.
func takeSpacePictures(t *testing.T) {
	station, _ := filepath.Abs(os.Getenv("SCREENSHOT_CELL"))
	for _, language := range []string{"en", "zh-CN"} {
		for _, width := range []int64{380, 1440} {
			t.Run(fmt.Sprint("demo-", language, "-", width), func(t *testing.T) { spaceTour(t, language, width, "demo", "ST010", "--demo") })
			if os.Getenv("SCREENSHOT_CELL") != "" {
				t.Run(fmt.Sprint("cell-", language, "-", width), func(t *testing.T) { spaceTour(t, language, width, "cell", "", "--cell", station) })
			}
		}
	}
}
