package server

import (
	"archive/zip"
	"crypto/sha256"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"txagent/agent"
	"txagent/agent/journal"
	"txagent/agent/llm/llmtest"
	"txagent/store"
)

// Each zip in releasedFolder is a data folder as one release left it, with that release's
// answers about it. A RELEASED FIXTURE IS NEVER REGENERATED: it stands for users' data, so if
// it fails, fix the code or add a migration. Each release adds its own, before it is tagged:
//
//	go test ./server -run TestMakeReleasedData -release 0.2.0
const (
	releasedFolder = "testdata/released"
	answersName    = "answers.json"
)

var release = flag.String("release", "", "write the data folder of this release into "+releasedFolder)

// recorded is what a release said about its data.
type recorded struct {
	Answers      map[string]document `json:"answers"` // by route
	Files        map[string]string   `json:"files"`   // the SHA-256 of each upload, by route
	Conversation string              `json:"conversation"`
	Change       string              `json:"change"`   // that has lifted the clamp from 35 to 45
	Standing     []string            `json:"standing"` // the changes that lead from before.json to after.json
	Backup       string              `json:"backup"`
}

func (s *site) digest(route string) string {
	response := s.request(route, "")
	defer response.Body.Close()
	return fmt.Sprintf("%x", sha256.Sum256(must(io.ReadAll(response.Body))))
}

// openReleased starts a daemon on a fixture, and checks that it answers as that release did.
func openReleased(t *testing.T, fixture string) (*site, recorded) {
	archive := must(zip.OpenReader(fixture))
	defer archive.Close()
	model := llmtest.New(t)
	s := &site{t: t, folder: t.TempDir(), env: model.Env(), model: model}
	var was recorded
	must(s, os.CopyFS(s.folder, archive))
	must(s, json.Unmarshal(must(os.ReadFile(filepath.Join(s.folder, answersName))), &was))
	s.start()
	equal(t, "notice", s.want(200, "GET /api/status", "").at("data"), nil)
	for route, answer := range was.Answers {
		wantKept(t, route, map[string]any(s.want(200, route, "")), map[string]any(answer))
	}
	for route, digest := range was.Files {
		equal(t, route, s.digest(route), digest)
	}
	return s, was
}

func TestEveryReleasedDataFolderOpensWhole(t *testing.T) {
	fixtures := must(filepath.Glob(filepath.Join(releasedFolder, "*[0-9].zip")))
	if len(fixtures) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			t.Parallel()
			s, was := openReleased(t, fixture)
			s.ps = s.attach(t.Context(), strings.Replace(smallCell, "900, 35", "900, 45", 1))

			s.want(200, "POST /api/changes/"+was.Change+"/revert?approve=true", "")
			equal(t, "height after the revert", s.clampHeight(), 35)
			s.want(200, "POST /api/tools/lift?approve=true", `{"name": "Clamp"}`)
			equal(t, "height after the recipe", s.clampHeight(), 42)
			c := &chat{site: s, path: "/api/conversations/" + was.Conversation}
			c.watch()
			turn := c.turn(use("query_table", `{"sql": "select count(*) from t1"}`), say("Still here."))
			equal(t, "the next turn", turn.of("tool_result").join("ok", "")+" "+turn.last().text("reason"), "true done")
			contains(t, string(s.lastRequest().Body), "把夹具抬高", "Which one?")
			s.want(201, "POST /api/backups", "") // which checks the database
		})
	}
}

// wantKept checks that an answer has all that it had. It may have more fields, and what comes
// from the catalogue may be reworded, as long as its key is still known.
func wantKept(t *testing.T, where string, got, was any) {
	t.Helper()
	switch was := was.(type) {
	case map[string]any:
		fields, _ := got.(map[string]any)
		for name, value := range was {
			worded := slices.Contains([]string{"summary", "detail", "message", "note", "warnings"}, name) || name == "text" && was["type"] == "notice"
			if now := fmt.Sprint(fields[name]); !worded {
				wantKept(t, where+"."+name, fields[name], value)
			} else if fields[name] == nil || strings.Contains(now, "map[") || strings.Count(now, "{") > strings.Count(fmt.Sprint(value), "{") {
				t.Errorf("%s.%s: got %s, was %v", where, name, now, value)
			}
		}
	case []any:
		items, _ := got.([]any)
		equal(t, where+" length", len(items), len(was))
		for i := range min(len(items), len(was)) {
			wantKept(t, fmt.Sprint(where, ".", i), items[i], was[i])
		}
	default:
		then, notTime := time.Parse(time.RFC3339, fmt.Sprint(was))
		now, _ := time.Parse(time.RFC3339, fmt.Sprint(got))
		if got != was && (notTime != nil || !now.Equal(then)) {
			t.Errorf("%s: got %v, was %v", where, got, was)
		}
	}
}

// TestMakeReleasedData saves its folder only with -release.
func TestMakeReleasedData(t *testing.T) {
	s := narrowSite(t, 1_000_000, 64_000)
	was := useEverything(s)
	s.restart() // which waits for the index and the titles
	routes := []string{
		"GET /api/conversations", "GET /api/changes", "GET /api/audit", "GET /api/memory", "GET /api/memory/entries",
		"GET /api/memory/search?q=riser", "GET /api/export-folders",
	}
	var events transcript
	for _, c := range s.want(200, "GET /api/conversations", "").list("conversations") {
		routes = append(routes, "GET /api/conversations/"+c.text("id")+"?limit=1000")
		events = append(events, s.want(200, routes[len(routes)-1], "").list("events")...)
	}
	for _, kind := range strings.Fields(`user joined text reasoning tool_call tool_result approval approval_end progress
		question plan tools recalled learned compacted usage notice retry turn_end`) {
		if len(events.of(kind)) == 0 {
			t.Errorf("there is no %s event", kind)
		}
	}
	for id := int64(1); must(s.db.TableHead(t.Context(), id)).ID != 0; id++ {
		routes = append(routes, fmt.Sprint("GET /api/tables/t", id))
	}
	for _, kind := range store.MemoryKinds {
		if len(s.want(200, "GET /api/memory/entries?kind="+string(kind), "").list("entries")) == 0 {
			t.Errorf("there is no %s in memory", kind)
		}
	}
	was.Answers = map[string]document{"GET /api/model": {"context_window": 64_000}}
	for _, route := range routes {
		was.Answers[route] = s.want(200, route, "")
	}
	delete(was.Answers["GET /api/export-folders"], "default")
	was.Files = map[string]string{"GET /api/files/f1": s.digest("GET /api/files/f1")}
	s.stop()
	if t.Failed() || *release == "" {
		return
	}

	must(s, os.Remove(filepath.Join(s.folder, "server.json")))
	must(s, os.WriteFile(filepath.Join(s.folder, answersName), must(json.Marshal(was, json.Deterministic(true))), 0o600))
	must(s, os.MkdirAll(releasedFolder, 0o755))
	file := must(os.Create(filepath.Join(releasedFolder, *release+".zip")))
	archive := zip.NewWriter(file)
	must(s, archive.AddFS(os.DirFS(s.folder)))
	must(s, archive.Close())
	must(s, file.Close())
}

// useEverything leaves some of each kind of data, as a user would.
func useEverything(s *site) (was recorded) {
	upload := s.uploadForm("焊点.csv", "焊点,X,Y\r\nWP1001,1800.5,0\r\nWP1002,1900,-20\r\n")
	for _, call := range [][2]string{
		{"add_fact", `{"category": "preference", "content": "Report in mm"}`},
		{"memory_save", `{"key": "riser", "category": "decision", "content": "The riser is 400 high"}`},
		{"memory_save", `{"key": "riser", "category": "decision", "content": "The riser is 500 high"}`},
		{"save_snippet", `{"name": "answer", "code": "return 42;", "description": "The answer", "tags": ["test"]}`},
		{"add_gotcha_correction", `{"signature": "CS1061:TxDocument.Name", "correction": "Use FinalDestination"}`},
		{"save_recipe", `{"name": "lift", "description": "Lifts by 7", "parameters": [{"name": "name", "required": true}],
			"steps": [{"tool": "move_objects", "input": {"names": ["{{name}}"], "dz": 7}}]}`},
		{"move_objects", `{"names": ["Pin"], "dx": 5}`},
	} {
		s.want(200, "POST /api/tools/"+call[0]+"?approve=true", call[1])
	}
	s.want(200, "POST /api/changes/"+s.want(200, "GET /api/changes", "").text("changes.0.id")+"/revert?approve=true", "")
	s.want(200, "PUT /api/export-folders", string(must(json.Marshal(document{"folders": []string{s.t.TempDir()}}))))

	c, hold := s.chat(), make(chan struct{})
	plan := together("update_plan", `{"items": [{"text": "Lift"}]}`, "find_objects", `{}`, "list_changes", `{}`, "get_object_location", `{"name": "Twin"}`)
	plan.Reasoning, plan.Text, plan.Hold = "先看看。", "Looking. ", hold
	s.model.Script(llmtest.Reply{Status: 503, Body: "busy"}, plan, use("move_objects", liftClamp), use("move_objects", liftClamp),
		use("ask_user", `{"question": "Which one?", "options": ["A", "B"]}`))
	s.want(202, "POST "+c.path+"/messages", `{"text": "把夹具抬高", "files": ["`+upload.text("id")+`"]}`)
	c.until("text")
	c.send("By 10, please.")
	must(s, s.agent.With(s.t.Context(), c.id, func(c *agent.Conversation) error { // a tool reports only after half a second
		return c.Record(journal.Event{Type: journal.Progress, Call: "call_1", Done: 1, Total: 2})
	}))
	close(hold)
	answer := func(decision string) document {
		return s.want(200, "POST /api/approvals/"+c.until("approval").last().text("approval.id"), decision)
	}
	answer(`{"approve": false, "reason": "Not yet"}`)
	was.Conversation, was.Change = c.id, answer(`{"approve": true}`).text("change")
	c.until("turn_end")
	s.teach(`{"facts": [{"category": "workflow", "content": "Check the riser after lifting a clamp"}]}`)
	s.want(202, "POST "+c.path+"/lessons", "")
	c.until("learned")

	long := s.chat()
	s.want(204, "PATCH "+long.path, `{"approval_mode": "auto_safe", "title": "A long one"}`)
	long.turn(use("export_table", `{"data": [["A"], [1]], "filename": "a.csv"}`), say("Exported."))
	for len(long.turn(say(strings.Repeat("x", 30_000))).of("compacted")) == 0 {
		continue
	}
	long.turn(llmtest.Reply{Status: 400, Body: `{"error": {"message": "No."}}`})
	return was
}
