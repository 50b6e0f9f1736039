package server

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"txagent/agent/tool"
	"txagent/ps/link"
)

func TestARequestWithNoTokenOrFromElsewhereDoesNothing(t *testing.T) {
	s := newSite(t)
	port := s.Link.URL[strings.LastIndex(s.Link.URL, ":"):]
	refusals := []struct {
		status        int
		code          string
		header, value string
	}{
		{401, "unauthorized", "Authorization", ""},
		{401, "unauthorized", "Authorization", "Bearer wrong"},
		{403, "forbidden", "Origin", "http://foreign.invalid" + port},
		{403, "forbidden", "Origin", "http://127.0.0.1:1"},
		{403, "forbidden", "Origin", "null"},
		{403, "forbidden", "Host", "foreign.invalid" + port},
		{403, "forbidden", "Host", "127.0.0.1:1"},
		{403, "forbidden", "X-Forwarded-For", "192.0.2.1"},
	}
	routes := []string{"POST /api/tools/move_objects?approve=true&token=" + s.Link.Token}
	_ = chi.Walk(s.router(), func(method, route string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		if route != "/healthz" {
			routes = append(routes, method+" "+route)
		}
		return nil
	})
	for _, route := range routes {
		for _, r := range refusals {
			s.wantError(r.status, r.code, route, liftClamp, r.header, r.value)
		}
	}
	equal(t, "height", s.clampHeight(), 35)
	equal(t, "audit entries", len(s.want(200, "GET /api/audit", "").list("entries")), 0)

	s.want(200, "GET /api/status", "", "Origin", s.Link.URL)
	s.want(200, "GET /api/status", "", "Host", "localhost"+port, "Origin", "http://localhost"+port)
	page := s.request("GET /", "", "Authorization", "")
	defer page.Body.Close()
	contains(t, page.Status+page.Header.Get("Content-Security-Policy"), "200", "default-src 'none'")
}

func TestTheDaemonProvesItselfKeepsItsTokenAndStaysOnLoopback(t *testing.T) {
	s := bareSite(t, nil)
	first := must(link.Find(t.Context(), s.folder))
	s.restart()
	equal(t, "token", must(link.Find(t.Context(), s.folder)).Token, first.Token)

	other := s.Link
	other.Token = "the token of another daemon"
	folder := t.TempDir()
	if err := other.Write(folder); err != nil {
		t.Fatal(err)
	}
	if _, err := link.Find(t.Context(), folder); !link.TextStranger.Is(err) {
		t.Errorf("a stranger gives %v", err)
	}
	for _, address := range []string{":0", "0.0.0.0:0", "example.invalid:80", "8765"} {
		if _, err := Open(Config{Folder: t.TempDir(), Address: address}); !TextNotLoopback.Is(err) {
			t.Errorf("%s gives %v", address, err)
		}
	}
}

func TestBadRequests(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	for _, test := range []struct {
		status            int
		code, route, body string
	}{
		{404, "no_route", "GET /api/nothing", ""},
		{404, "no_route", "GET /../go.mod", ""},
		{405, "bad_method", "PUT /api/status", ""},
		{404, "no_tool", "POST /api/tools/nothing", ""},
		{404, "no_conversation", "GET /api/conversations/nothing", ""},
		{404, "no_conversation", "GET /api/conversations/nothing/events", ""},
		{404, "no_table", "GET /api/tables/t99", ""},
		{404, "no_file", "GET /api/files/f99", ""},
		{404, "no_change", "POST /api/changes/c99/revert", ""},
		{404, "no_change", "POST /api/changes/%FF/revert", ""},
		{404, "no_file", "POST " + c.path + "/messages", `{"text": "a", "files": ["f1"]}`},
		{400, "bad_request", "POST /api/tools/find_objects", `{`},
		{400, "bad_request", "POST /api/tools/move_objects?approve=yes", liftClamp},
		{400, "bad_request", "POST /api/approvals/any", `{}`},
		{400, "bad_request", "POST " + c.path + "/messages", `{"text": " "}`},
		{400, "bad_request", "POST " + c.path + "/messages", `{"text": "a", "mode": "ask"}`},
		{400, "bad_request", "POST " + c.path + "/messages", `{"text": "a", "approval_mode": "yolo"}`},
		{400, "bad_request", "POST " + c.path + "/retry", ""},
		{400, "bad_request", "GET /api/audit?limit=0", ""},
		{400, "bad_request", "GET /api/conversations?cursor=x", ""},
		{400, "bad_request", "GET /api/tables/t1?format=pdf", ""},
		{409, "stale", "POST /api/approvals/any", `{"approve": true}`},
		{413, "too_large", "POST " + c.path + "/messages", `{"text": "` + strings.Repeat("焊", 100_001) + `"}`},
		{422, "bad_arguments", "POST /api/tools/find_objects", `{"colour": "red"}`},
		{422, "not_found", "POST /api/tools/get_object_location", `{"name": "Clump"}`},
		{422, "stale", "POST /api/tools/get_object_location", `{"name": "a@0ld00"}`},
		{422, "needs_conversation", "POST /api/tools/ask_user", `{"question": "Why?"}`},
		{422, "not_found", "POST /api/tools/query_scene?ps=nothing", ""},
	} {
		s.wantError(test.status, test.code, test.route, test.body)
	}
	s.wantError(413, "too_large", "POST /api/tools/find_objects", strings.Repeat(" ", 2*maxBody))
	twins := s.wantError(422, "ambiguous", "POST /api/tools/get_object_location", `{"name": "Twin"}`)
	equal(t, "candidates", len(twins.list("error.candidates")), 2)
	equal(t, "listed conversations", len(s.want(200, "GET /api/conversations", "").list("conversations")), 0)
}

func TestTheStatesOfPSAreToldApart(t *testing.T) {
	s := bareSite(t, nil)
	s.wantError(503, "ps_disconnected", "POST /api/tools/query_scene", "")
	first, second := s.attach(t.Context(), smallCell), s.attach(t.Context(), smallCell)
	s.wantError(409, "ps_ambiguous", "POST /api/tools/query_scene", "")
	s.want(200, "POST /api/tools/move_objects?approve=true&ps="+second.ID(), liftClamp)
	equal(t, "undo groups", [2]int{first.UndoGroups(), second.UndoGroups()}, [2]int{0, 1})
	first.Close()
	s.wantError(503, "no_study", "POST /api/tools/query_scene?ps="+first.ID(), "")
}

func TestAChangeFromOutsideIsPreviewedAnnouncedAndAudited(t *testing.T) {
	s := newSite(t)
	window := s.listen("GET /api/events", "")
	equal(t, "first events", window.until("changes").join("type", " "), "status approvals conversations changes")

	approval := s.want(202, "POST /api/tools/move_objects", liftClamp, "Accept-Language", "zh-CN")
	contains(t, approval.text("approval.preview.summary"), "平移")
	equal(t, "after", approval.at("approval.preview.edits.0.after.z"), any(45.0))
	id := approval.text("approval.id")
	equal(t, "announced", window.until("approvals").last().text("approvals.0.id"), id)
	equal(t, "listed", s.want(200, "GET /api/approvals", "").text("approvals.0.id"), id)

	change := s.want(200, "POST /api/approvals/"+id, `{"approve": true}`).text("change")
	equal(t, "waiting", len(window.until("approvals").last().list("approvals")), 0)
	contains(t, s.wantError(409, "answered", "POST /api/approvals/"+id, `{"approve": false}`, "Accept-Language", "zh").text("error.message"), "审批")

	revert := s.want(202, "POST /api/changes/"+change+"/revert", "").text("approval.id")
	equal(t, "denied", s.want(200, "POST /api/approvals/"+revert, `{"approve": false}`).at("denied"), any(true))
	equal(t, "height", s.clampHeight(), 45)

	late := s.want(202, "POST /api/tools/move_objects", liftClamp).text("approval.id")
	s.want(200, "POST /api/changes/"+change+"/revert?approve=true", "")
	s.wantError(409, "stale", "POST /api/approvals/"+late, `{"approve": true}`)
	equal(t, "height", s.clampHeight(), 35)
	equal(t, "changes", transcript(s.want(200, "GET /api/changes", "").list("changes")).join("status", " "), "failed applied applied")

	var audit transcript
	for query := "?limit=3"; ; {
		page := s.want(200, "GET /api/audit"+query, "")
		if audit = append(audit, page.list("entries")...); page["next"] == nil {
			break
		}
		query = "?limit=3&cursor=" + page.text("next")
	}
	equal(t, "audit", audit.join("status", " "), "FAILED APPROVED APPLIED APPROVED DENIED APPLIED APPROVED")
	equal(t, "entry", audit[5].text("caller")+audit[5].text("study")+audit[5].text("arguments.dz"), "httpLine10")
}

func TestTablesAndExportsAreDownloaded(t *testing.T) {
	s := newSite(t)
	found := s.want(200, "POST /api/tools/find_objects", `{"name_keyword": "i"}`)
	path := "GET /api/tables/" + found.text("table")
	page := s.want(200, path+"?offset=1&limit=1", "")
	equal(t, "page", page.text("total")+page.text("columns.1")+page.text("rows.1"), "3name<nil>")

	export := s.want(200, "POST /api/tools/export_table", `{"table": "`+found.text("table")+`", "filename": "夹具.csv"}`)
	for route, want := range map[string]string{path + "?format=csv": "ST010/Pin", path + "?format=xlsx": "PK", "GET /api/files/" + export.text("file"): "ST010/Pin"} {
		response := s.request(route, "")
		contains(t, response.Header.Get("Content-Disposition")+string(must(io.ReadAll(response.Body))), "attachment", want)
		response.Body.Close()
	}
}

func TestEveryToolIsDescribedAndSurvivesEmptyArguments(t *testing.T) {
	s := newSite(t)
	core := 0
	for _, entry := range s.want(200, "GET /api/tools", "", "Accept-Language", "zh").list("tools") {
		name := entry.text("name")
		if entry.text("description") == "" || entry.at("schema.type") != "object" || !regexp.MustCompile(`\p{Han}`).MatchString(entry.text("title")) {
			t.Errorf("got %v", entry)
		}
		if entry["group"] == tool.Core {
			core++
		}
		response := s.request("POST /api/tools/"+name, "")
		if response.Body.Close(); response.StatusCode >= 500 {
			t.Errorf("%s answers %d", name, response.StatusCode)
		}
	}
	if core == 0 || core > 30 {
		t.Errorf("%d core tools", core)
	}
}
