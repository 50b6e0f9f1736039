package server

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"txagent/agent/llm/llmtest"
	"txagent/store"
)

// fetchFile gives a download's Content-Disposition and bytes.
func (s *site) fetchFile(route, body string, headers ...string) (disposition string, content []byte) {
	s.t.Helper()
	response := s.request(route, body, headers...)
	defer response.Body.Close()
	if content = must(io.ReadAll(response.Body)); response.StatusCode != 200 {
		s.t.Fatalf("%s: %d %s", route, response.StatusCode, content)
	}
	return response.Header.Get("Content-Disposition"), content
}

func sheetRows(content []byte, sheet int) [][]string {
	book := must(excelize.OpenReader(bytes.NewReader(content)))
	defer book.Close()
	return must(book.GetRows(book.GetSheetName(sheet)))
}

func TestAFilteredExportSaysWhatItHolds(t *testing.T) {
	s := bareSite(t, nil)
	path := "POST /api/tables/" + s.want(200, "POST /api/tools/query_table", `{"sql": "select 'a' as name union all select 'b' union all select '=c'"}`).text("table")
	name, content := s.fetchFile(path, `{"rows": [2, 0], "filter": "name!=b", "sort": "name", "descending": true}`)
	contains(t, name, " rows).xlsx")
	equal(t, "the rows", fmt.Sprint(sheetRows(content, 0)), "[[name] [=c] [a]]")
	contains(t, fmt.Sprint(sheetRows(content, 1)), "2 of the table's 3 rows", "“name!=b”", "descending", "降序")
	name, _ = s.fetchFile(path+"?format=csv", `{"rows": [2, 0, 1]}`)
	contains(t, name, "Query tables.csv")
	for _, body := range []string{`{}`, `{"rows": [3]}`, `{"rows": [-1]}`, `{"rows": [0, 0]}`} {
		s.wantError(400, "bad_request", path, body)
	}
	s.wantError(400, "bad_request", path+"?format=pdf", `{"rows": []}`)
	s.wantError(404, "no_table", "POST /api/tables/t99", `{"rows": []}`)
}

func TestTheAuditIsExportedWhole(t *testing.T) {
	s := bareSite(t, nil)
	_, content := s.fetchFile("GET /api/audit/export", "", "Accept-Language", "zh")
	equal(t, "an empty audit", fmt.Sprint(sheetRows(content, 0)), "[[时间 状态 工具 更改 详情 研究 调用方 对话 参数]]")

	const entries = 105
	long := `{"code":"` + strings.Repeat("焊😀", 25_000) + `"}`
	for i := range entries {
		entry := store.AuditEntry{Tool: fmt.Sprint("tool", i), Status: store.AuditDenied, Study: "=Line", Arguments: []byte("{}")}
		if i == 0 {
			entry.Arguments = []byte(long)
		}
		equal(t, "the error", s.db.AddAudit(entry), nil)
	}
	_, book := s.fetchFile("GET /api/audit/export?format=xlsx", "")
	_, text := s.fetchFile("GET /api/audit/export?format=csv", "")
	for study, rows := range map[string][][]string{"=Line": sheetRows(book, 0), "'=Line": must(csv.NewReader(bytes.NewReader(text)).ReadAll())} {
		equal(t, "the number of rows", len(rows), entries+1)
		for i, row := range rows[1:] {
			equal(t, "a row", row[1]+row[2]+row[5], fmt.Sprint("Deniedtool", entries-1-i, study))
		}
		equal(t, "the long arguments are whole", strings.Join(rows[entries][8:], "") == long, true)
	}
}

func TestAConversationIsExportedAsMarkdown(t *testing.T) {
	c := newSite(t).chat()
	lift := llmtest.Use("move_objects", liftClamp)
	lift.Text, lift.Reasoning = "I will lift it.", "private thoughts"
	c.model.Script(lift, llmtest.Use("get_object_location", `{"name": "Nowhere"}`), llmtest.Say("It is **up**. ![x](http://127.0.0.1:1/a.png)"))
	c.send("# Lift <b>Clamp</b> *now*")
	c.want(200, "POST /api/approvals/"+c.until("approval").last().text("approval.id"), `{"approve": true}`)
	c.until("turn_end")
	c.want(204, "PATCH "+c.path, `{"title": "ST010/Clamp: up?"}`)

	name, content := c.fetchFile("GET "+c.path+"/export", "")
	contains(t, name, `"ST010 Clamp up.md"`)
	rest := string(content)
	for _, part := range []string{
		"# ST010/Clamp: up?\n", "## You · ", `\# Lift \<b>Clamp\</b> \*now\*`, "## TxAgent\n\nI will lift it.", "Asked for approval", "**Approved**",
		"**Move objects**", liftClamp, "Did not succeed: ", "Nowhere", `It is **up**. \![x]`,
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, content)
		}
	}
	equal(t, "reasoning is there", bytes.Contains(content, []byte("private")), false)
	c.wantError(404, "no_conversation", "GET /api/conversations/none/export", "")
}

func TestRecipesAreListedUnderTheirOwnNames(t *testing.T) {
	s := bareSite(t, nil)
	s.want(200, "POST /api/tools/save_recipe", `{"name": "点数", "description": "Counts", "steps": [{"tool": "count_objects"}]}`)
	var listed string
	for _, tool := range s.want(200, "GET /api/tools", "").list("tools") {
		listed += fmt.Sprint(tool["name"], ":", tool["title"], " ")
	}
	contains(t, listed, "点数:点数 ", "scene_overview:Scene overview ")
}
