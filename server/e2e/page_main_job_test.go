package e2e

import (
	"archive/zip"
	"fmt"
	"html"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"txagent/agent/llm/llmtest"
)

// wordText is the text of a Word file, without its markup.
func wordText(t *testing.T, path string) string {
	t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	part, err := archive.Open("word/document.xml")
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(part)
	if err != nil {
		t.Fatal(err)
	}
	return regexp.MustCompile(`<[^>]*>`).ReplaceAllString(string(content), "")
}

// The commonest job: take over a revised weld list, check it, report, and take it back.
func TestPageTakesOverAWeldList(t *testing.T) {
	p, model := openDemo(t, "en")
	ask := func(words, tool, arguments string) {
		model.Script(llmtest.Use(tool, arguments), llmtest.Say("Finished: "+words))
		p.say(words)
	}
	// summary is the first line that a tool answers over HTTP.
	summary := func(tool, arguments string) string {
		_, answer := p.daemon.call("POST", "/api/tools/"+tool, arguments)
		first, _, _ := strings.Cut(fmt.Sprint(answer["summary"]), "\n")
		return first
	}
	const station, operations = `{"root": "ST010"}`, `{"operation": "ST010"}`
	before := summary("audit_weld_points", station)

	content, err := os.ReadFile("../../agent/samples/revC.xlsx")
	p.check(err)
	p.pick(".composer", p.file("revC.xlsx", string(content)))
	p.see(".tray", "79 rows")
	handle := regexp.MustCompile(`Table (t\d+)`).FindStringSubmatch(evaluate[string](p, matches(".tray", "")+"[0].textContent"))[1]
	list := `{"table": "` + handle + `", "root": "ST010", "frame": "ST010_CarFrame"`
	ask("compare this with ST010", "compare_weld_list", list+`}`)
	p.answered("Finished: compare")
	p.see(".tool", "1 turned, 0 with other attributes, 5 only in the list, 1 missing from it")
	p.look("main-job-compared")

	ask("take it over, with its normals", "import_weld_points", list+`, "take_normals": true}`)
	p.see(".approval .preview > :first-child", "Welds to create: 5")
	p.count(".approval .preview .callout", "", 1)
	p.see(".approval .plan-note", "oriented by the list's normals (5)")
	p.look("main-job-preview")
	p.click(".approve:enabled", "")
	p.answered("Finished: take it over")
	p.see(".tool", "Welds created: 5")

	ask("check the reach", "check_reachability", operations)
	p.answered("Finished: check")
	reach, audit := summary("check_reachability", operations), summary("audit_weld_points", station)
	p.see(".tool", reach)
	p.look("main-job-reach")

	ask("write the report", "station_report", `{"root": "ST010", "filename": "ST010 rev C"}`)
	p.answered("Finished: write")
	p.see(".tool", "ST010 rev C.docx")
	p.look("main-job-report")
	report := html.UnescapeString(wordText(t, filepath.Join(p.daemon.Folder, "exports", "ST010 rev C.docx")))
	for _, want := range []string{reach, audit, "Weld points checked: 80.", "in no path: 5;", "unoriented: 0.", "Welds in no path: 5."} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q:\n%s", want, report)
		}
	}
	if strings.Contains(report, "020FX") {
		t.Errorf("the report has a problem of ST020:\n%s", report)
	}

	p.click(".tool .revert", "")
	p.click("dialog .approve", "")
	p.see(".tool", "Reverted")
	if after := summary("audit_weld_points", station); after != before {
		t.Errorf("after the revert: %s\nbefore the import: %s", after, before)
	}
}
