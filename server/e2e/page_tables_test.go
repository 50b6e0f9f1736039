package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-json-experiment/json"

	"txagent/agent/llm/llmtest"
)

const awkwardRows = `select 'WP10' as name, 9 as z, '=A1+1' as note union all select 'WP2', 100, '007'
	union all select 'WP1', -2.5, 'a' || char(9) || '<b>焊点' union all select 'XP3', null, 'not ok' union all select 'WP20', 10, 'ok'`

// weldRows is SQL for a table of six columns whose names are out of order.
func weldRows(count int) string {
	return fmt.Sprintf(`with recursive n(i) as (select 1 union all select i + 1 from n where i < %[1]d)
		select i, 'WP' || (i * 7919 %% %[1]d + 1) as name, iif(i %% 10, 'ok', 'unreachable') as status, i * 1.25 as x, i %% 977 - 400.5 as y, 'ST010/R0' || (i %% 6) as path from n`, count)
}

// showQuery runs SQL in the form of query_table.
func (p *tab) showQuery(sql string) {
	p.t.Helper()
	p.openForm("query_table")
	p.write("[name=sql]", sql)
	p.click(".tool-form .primary", "")
	p.see(".outcome td", "")
}

func (p *tab) scrollTable(fraction float64) {
	p.t.Helper()
	evaluate[float64](p, fmt.Sprintf(`((e) => e.scrollTop = %v * e.scrollHeight)(%s[0])`, fraction, matches(".data-grid", "")))
}

// seeColumn waits for the drawn cells of a column, counted from 1, to start with these.
func (p *tab) seeColumn(column int, want string) {
	p.t.Helper()
	p.until(fmt.Sprint("column ", column, " is ", want), fmt.Sprintf(
		`[...document.querySelectorAll(".data-grid td:nth-child(%d)")].map((e) => e.textContent + " ").join("").startsWith(%q)`, column, want+" "))
}

// copiedCells does something, and gives the text and the HTML that it put on the clipboard.
func (p *tab) copiedCells(act func()) (text, html string) {
	p.t.Helper()
	evaluate[bool](p, `!addEventListener("copy", (e) => window.clip = ["text/plain", "text/html"].map((type) => e.clipboardData.getData(type)), {once: true})`)
	act()
	p.until("something is copied", "window.clip")
	clip := evaluate[[2]string](p, "((clip) => (delete window.clip, clip))(clip)")
	return clip[0], clip[1]
}

func TestPageSortsFiltersCopiesAndExportsATable(t *testing.T) {
	p, _ := openDemo(t, "en")
	arrives := p.downloads()
	p.showQuery(awkwardRows)
	for _, step := range [][2]string{
		{"name", "WP1 WP2 WP10 WP20 XP3"}, {"name", "XP3 WP20 WP10 WP2 WP1"}, {"name", "WP10 WP2 WP1 XP3 WP20"},
		{"z", "WP1 WP10 WP20 WP2 XP3"}, {"z", "WP2 WP20 WP10 WP1 XP3"},
	} {
		p.click(".data-grid th", step[0])
		p.seeColumn(1, step[1])
	}
	for filter, why := range map[string]string{
		"z>ten": "needs a number", "z>1,000": "1.000 or 1000", "height>5": "no column “height”", "z>": "needs a value", "z>9 or z<0": "“or” is not understood",
	} {
		p.write(".table-bar input", filter)
		p.see(".filter-fault", why)
		p.seeColumn(1, "WP2 WP20 WP10 WP1 XP3")
	}
	for _, step := range [][2]string{
		{"z>9,5", "WP2 WP20"}, {"note<>ok and z=>9", "WP2 WP10"}, {"note=='ok'", "WP20"},
		{"OK", "WP20 XP3"}, {"note=ok", "WP20"}, {`note = "not ok"`, "XP3"}, {"z＞９", "WP2 WP20"}, {"z<=9 wp1", "WP10 WP1"},
		{"焊点", "WP1"}, {"=a1", "WP10"}, {"-2.5", "WP1"}, {"wp note!=ok", "WP2 WP10 WP1"},
	} {
		p.write(".table-bar input", step[0])
		p.seeColumn(1, step[1])
		p.see(".range", fmt.Sprint(len(strings.Fields(step[1])), " of 5 rows"))
	}
	p.see(".table-scope", "only these rows")

	text, html := p.copiedCells(func() { p.click(".table-foot button", "Copy") })
	if want := "name\tz\tnote\r\nWP2\t100\t007\r\nWP10\t9\t'=A1+1\r\nWP1\t-2.5\t\"a\t<b>焊点\""; text != want {
		t.Errorf("copied %q", text)
	}
	for _, part := range []string{`.t{mso-number-format:"\@"`, `<td class="t" x:str>=A1+1</td>`, `<td x:num="-2.5">`, "&#60;b&#62;"} {
		if !strings.Contains(html, part) {
			t.Errorf("no %s in %s", part, html)
		}
	}
	p.click(".table-foot button", "CSV")
	arrives("*(3 of * rows).csv", "name,z,note\nWP2,100,007\nWP10,9,'=A1+1\nWP1,-2.5,")
	p.click(".table-foot button", "Excel")
	arrives("*(3 of * rows).xlsx", "PK")
}

func TestPageScrollsALongTableAndWorksItByKeyboard(t *testing.T) {
	p, _ := openDemo(t, "en")
	p.showQuery(weldRows(15_000))
	p.scrollTable(1)
	p.see(`[aria-rowindex="15001"]`, "15000")
	p.until("only the rows in sight are drawn", `document.querySelectorAll(".data-grid tr").length < 40`)
	p.click(".enlarge", "")
	p.press(kb.ArrowRight + kb.Enter)
	p.seeColumn(2, "WP1 WP2 WP3")
	p.do(chromedp.KeyEvent(kb.End, chromedp.KeyModifiers(kb.ModifierCtrl)))
	p.press(kb.Home + kb.ArrowRight + kb.ArrowUp)
	p.see("dialog .cursor", "WP14999")
	if text, _ := p.copiedCells(func() { p.do(chromedp.KeyEvent("c", chromedp.KeyModifiers(kb.ModifierCtrl))) }); text != "WP14999" {
		t.Errorf("copied %q", text)
	}
	p.press(kb.Escape)
	p.see(".outcome .data-grid:focus .cursor", "WP14999")

	p.click(".panel button", "All tools")
	p.openForm("find_objects")
	p.write("[name=name_keyword]", "010FX0")
	p.press(kb.Enter)
	p.click(".data-grid th", "Name")
	p.count(".data-grid th", "Id", 0)
	p.press(kb.ArrowDown + kb.Enter)
	p.see(".toast", "Fixtures/010FX01")
	p.click(".data-grid th", "Name")
	p.write(".table-bar input", "clamp2")
	p.see(".range", " of ")
	p.click(".data-grid .link", "010FX03_Clamp2")
	eventually(t, "PS has the sorted and filtered row's object selected", func() bool {
		return p.daemon.curl(200, "/api/status", "").Get("ps.0.selection.names").Raw == `["010FX03_Clamp2"]`
	})
}

// A browser cannot lay out a box that is as high as all rows of the largest uploads.
func TestPageGridReachesTheLastOfMillionsOfRows(t *testing.T) {
	p, _ := openDemo(t, "en")
	evaluate[bool](p, `import("/ui/table/grid.js").then(({Grid}) => {
		const grid = new Grid([{name: "n", label: "n", words: new Map(), at: 0, idAt: -1, width: 90, fraction: 0}], (place) => [place + 1], () => {});
		document.querySelector(".waiting").append(grid.element);
		grid.element.style.setProperty("--widest", "280px");
		grid.show(5e6);
		return true;
	})`)
	p.scrollTable(1)
	p.click(".data-grid td", "5000000")
	p.press(strings.Repeat(kb.ArrowUp, 15))
	p.click(".cursor", "4999985")
}

func TestPageFetchesATableOnlyWhenItIsOpened(t *testing.T) {
	p, model := openDemo(t, "en")
	model.Script(llmtest.Use("count_objects", "{}"), llmtest.Use("list_operations", "{}"), llmtest.Say("Listed."))
	p.say("list")
	p.answered("Listed.")
	p.click(".rows summary", "")
	p.see(".data-grid td", "")
	if asked := evaluate[[]string](p, `performance.getEntriesByType("resource").map((e) => e.name).filter((name) => name.includes("/api/tables/"))`); len(asked) != 1 {
		t.Errorf("fetched %q", asked)
	}
}

// cpuTime is the milliseconds that the page's thread works during an action, with layout and paint.
func (p *tab) cpuTime(act func()) float64 {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	p.check(err)
	before := p.busySeconds()
	act()
	spent := p.busySeconds() - before
	_, err = chromedp.Call(p.ctx, performance.Disable, cdp.Empty{})
	p.check(err)
	return 1000 * spent
}

// BenchmarkPageTable works 100,000 rows in the large view. A jump draws every row in sight anew.
func BenchmarkPageTable(b *testing.B) {
	p, _ := openDemo(b, "en")
	p.showQuery(weldRows(100_000))
	p.click(".enlarge", "")
	p.click(".data-grid th", "status")
	p.see("[aria-sort]", "status") // so all rows have come
	const frames = 60
	for b.Loop() {
		for unit, pixels := range map[string]int{"cpu-ms/scroll": 100, "cpu-ms/jump": 40_001} {
			b.ReportMetric(p.cpuTime(func() {
				evaluate[bool](p, fmt.Sprintf(`(async (grid) => {
					for (let i = 1; i <= %d; i++) await new Promise((drawn) => requestAnimationFrame(drawn, grid.scrollTop = i * %d));
					return true;
				})(document.querySelector(".data-grid"))`, frames, pixels))
			})/frames, unit)
		}
		b.ReportMetric(p.cpuTime(func() {
			p.click(".data-grid th", "name")
			p.seeColumn(2, "WP1 WP2")
		}), "cpu-ms/sort")
		b.ReportMetric(p.cpuTime(func() {
			p.write(".table-bar input", "unreach")
			p.see(".range", "10,000 of")
		}), "cpu-ms/filter")
		p.write(".table-bar input", " ")
		b.ReportMetric(p.trace(func() {
			p.click(".data-grid th", "name")
			p.seeColumn(2, "WP100000 WP99999")
		}).longestTask, "ms-cpu-longest-task/sort")
		p.click(".data-grid th", "status")
		p.see("[aria-sort]", "status")
	}
}

// BenchmarkPageOpensManyTables opens a conversation with 300 tables.
func BenchmarkPageOpensManyTables(b *testing.B) {
	p, model := openDemo(b, "en")
	for turn := range 10 {
		var reply llmtest.Reply
		for i := range 30 {
			arguments, _ := json.Marshal(map[string]string{"sql": fmt.Sprint("select ", 30*turn+i)}) // strings always encode
			reply.Calls = append(reply.Calls, llmtest.Use("query_table", string(arguments)).Calls...)
		}
		model.Script(reply, llmtest.Say(fmt.Sprint("Done ", turn)))
		p.say(fmt.Sprint("query ", turn))
		p.answered(fmt.Sprint("Done ", turn))
	}
	for b.Loop() {
		p.click("#new-chat", "")
		p.see(".welcome", "")
		b.ReportMetric(p.cpuTime(func() {
			p.click(".chat-row .row", "")
			p.until("the last answer is back", `document.querySelector(".rows") && document.body.textContent.includes("Done 9")`)
		}), "cpu-ms/open")
	}
}
