package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/xuri/excelize/v2"
)

func TestPageShowsOurWordsInChineseAndTheUsersAsTheyAre(t *testing.T) {
	p, model := openDemo(t, "zh-CN")
	arrives := p.downloads()
	p.daemon.curl(200, "/api/tools/batch_rename?approve=true", `{"names": ["WP1025"], "mode": "regex_replace", "old_str": ".+", "new_str": "ok"}`)
	graded := p.daemon.curl(200, "/api/tools/check_reachability", `{"operation": "010R01_WELD"}`).Get("table").Str
	p.showQuery("select name, status, j1 from " + graded + " where name in ('WP1001', 'ok') order by name")
	p.seeColumn(1, "WP1001 ok")
	p.seeColumn(2, "正常 不可达")
	p.see(`td[title=unreachable]`, "不可达")
	p.click(`th[title*=status]`, "状态")
	p.seeColumn(2, "不可达 正常")
	for _, step := range [][2]string{{"正常", "WP1001"}, {"状态！＝正常", "ok"}, {"J1 轴<999", "WP1001"}, {"unreachable", "ok"}, {"status=ok", "WP1001"}, {"不可", "ok"}} {
		p.write(".table-bar input", step[0])
		p.seeColumn(1, step[1])
		p.see(".range", "1 / 2")
	}
	if text, _ := p.copiedCells(func() { p.click(".table-foot button", "复制") }); text != "名称\t状态\tJ1 轴\r\nok\t不可达\t" {
		t.Errorf("copied %q", text)
	}
	p.click(".table-foot button", "CSV")
	arrives("*.csv", "name,status,j1\nok,unreachable,")
	p.click(".table-foot button", "Excel")
	arrives("*.xlsx", "PK")
	p.until("the workbook is asked for in Chinese", `performance.getEntriesByType("resource").some((e) => e.name.endsWith("format=xlsx&chinese=true"))`)

	p.askFor(model, "count_objects", `{}`)
	p.askFor(model, "export_table", `{"table": "t3", "filename": "数量"}`)
	book, err := excelize.OpenFile(filepath.Join(p.daemon.Folder, "exports", "数量.xlsx"))
	p.check(err)
	defer book.Close()
	if rows, err := book.GetRows("Sheet1"); err != nil || !strings.HasPrefix(fmt.Sprint(rows), "[[类型 数量]") || !strings.Contains(fmt.Sprint(rows), "[机器人 8]") {
		t.Errorf("the model exports %v: %v", rows, err)
	}

	p.pick(".dock", p.file("own.csv", "name,status,x\nok,moved,1\n"))
	p.click(".sheet summary", "")
	p.until("an upload keeps its words", `document.querySelector(".sheet table").textContent === "namestatusx行号okmoved12"`)
}

// reupload exports a table as a workbook in Chinese, and uploads that.
func (d *daemon) reupload(handle string) string {
	d.t.Helper()
	path := filepath.Join(d.t.TempDir(), "book.xlsx")
	curl := func(args ...string) []byte {
		printed, err := exec.CommandContext(d.t.Context(), "curl", append(args, "-fsS", "--noproxy", "*", "-H", "Authorization: Bearer "+d.Token)...).CombinedOutput()
		if err != nil {
			d.t.Fatalf("%v: %s", err, printed)
		}
		return printed
	}
	curl("-o", path, d.URL+"/api/tables/"+handle+"?format=xlsx&chinese=true")
	return gjson.GetBytes(curl("-F", "file=@"+path, d.URL+"/api/files"), "tables.0.id").Str
}

func TestAWorkbookInChineseIsReadBackLikeItsTable(t *testing.T) {
	needCurl(t)
	t.Parallel()
	d := startDaemon(t, nil, "--demo")
	d.awaitPS()
	for _, c := range []struct {
		from, fromArguments, to, arguments string
		status                             int
		compared                           string
	}{
		{"balance_welds", `{"robots": ["010R01", "010R02"]}`, "assign_welds", ``, 202, "approval.preview.edits"},
		{"list_points", `{"operation": "010R01_WELD"}`, "compare_weld_list", `, "frame": "world"`, 200, "[data.same,data.moved,data.only_in_list,data.skipped.#]"},
		{"list_cee_signals", `{}`, "audit_signals", ``, 200, "data"},
	} {
		handle := d.curl(200, "/api/tools/"+c.from, c.fromArguments).Get("table").Str
		book := d.reupload(handle)
		if columns := d.curl(200, "/api/tables/"+book+"?limit=1", "").Get("columns").Raw; !strings.Contains(columns, "名称") {
			t.Errorf("%s exports %s", c.from, columns)
		}
		use := func(table string) string {
			return d.curl(c.status, "/api/tools/"+c.to, `{"table": "`+table+`"`+c.arguments+`}`).Get(c.compared).Raw
		}
		if want, got := use(handle), use(book); got != want || want == "" {
			t.Errorf("%s gives %.600s, and from the workbook %.600s", c.to, want, got)
		}
	}
}

func TestPageSendsAnEmptyFieldOnlyWhereTheSchemaAllowsIt(t *testing.T) {
	p, _ := openDemo(t, "en")
	p.openForm("batch_rename")
	p.write("[name=names]", "010FX02")
	p.choose("[name=mode]", "prefix_replace")
	p.write("[name=new_str]", "L_")
	p.click(".tool-form .primary", "")
	p.click("dialog .approve", "")
	p.see(".outcome .revert", "")
	if sent := p.daemon.curl(200, "/api/audit", "").Get("entries.0.arguments"); !sent.Get("old_str").Exists() || sent.Get("table").Exists() {
		t.Errorf("sent %s", sent.Raw)
	}
	p.daemon.curl(200, "/api/tools/get_object_location", `{"name": "L_010FX02"}`)
}

func TestPageSortsManyRowsAsTheBrowserWould(t *testing.T) {
	p, _ := openDemo(t, "en")
	if !evaluate[bool](p, `import("/ui/table/work.js").then(async ({inSlices, mergeSort}) => {
		const places = () => [...Array(5003).keys()], compare = (a, b) => a * 7919 % 97 - b * 7919 % 97;
		const sorted = await inSlices(mergeSort(places(), compare), () => true);
		let asked = 0;
		return String(sorted) === String(places().sort(compare)) && !await inSlices(mergeSort(places(), compare), () => asked++ < 3);
	})`) {
		t.Error("the sort is wrong or unstable, or cannot be given up")
	}
}
