package server

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"txagent/server/client"
	mcpserver "txagent/server/mcp"
)

// guest is another agent, connected over MCP.
type guest struct {
	*mcp.ClientSession
	t           *testing.T
	listChanged chan struct{}
	progress    chan *mcp.ProgressNotificationParams
}

func (s *site) guest() *guest {
	g := &guest{t: s.t, listChanged: make(chan struct{}, 100), progress: make(chan *mcp.ProgressNotificationParams, 100)}
	ours, theirs := mcp.NewInMemoryTransports()
	go func() { _ = mcpserver.Serve(s.t.Context(), client.Client{Folder: s.folder}, "test", ours) }()
	g.ClientSession = must(mcp.NewClient(&mcp.Implementation{Name: "guest"}, &mcp.ClientOptions{
		ToolListChangedHandler:      func(context.Context, *mcp.ToolListChangedRequest) { g.listChanged <- struct{}{} },
		ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) { g.progress <- r.Params },
	}).Connect(s.t.Context(), theirs, nil))
	return g
}

func (g *guest) tool(matches func(*mcp.Tool) bool) *mcp.Tool {
	tools := must(g.ListTools(g.t.Context(), nil)).Tools
	if i := slices.IndexFunc(tools, matches); i >= 0 {
		return tools[i]
	}
	return nil
}

func (g *guest) has(name string) bool {
	return g.tool(func(t *mcp.Tool) bool { return t.Name == name }) != nil
}

// start calls a tool. What comes is its structured content, or the protocol's error.
func (g *guest) start(ctx context.Context, name, arguments string) <-chan document {
	params := &mcp.CallToolParams{Name: name}
	if err := json.Unmarshal([]byte(arguments), &params.Arguments); err != nil {
		g.t.Fatal(err)
	}
	params.SetProgressToken(name)
	answer := make(chan document, 1)
	go func() {
		if result, err := g.CallTool(ctx, params); err != nil {
			answer <- document{"fault": err.Error()}
		} else if content, ok := result.StructuredContent.(map[string]any); ok && result.IsError == (content["error"] != nil) {
			answer <- content
		} else {
			answer <- document{"fault": fmt.Sprint(result.Content[0])}
		}
	}()
	return answer
}

func (g *guest) call(name, arguments string) document {
	return <-g.start(g.t.Context(), name, arguments)
}

// waiting gives the path of the approval that a guest has been told it waits for.
func (s *site) waiting(g *guest) string {
	contains(s.t, (<-g.progress).Message, "Waiting for the user")
	return "POST /api/approvals/" + s.gate.Approvals()[0].ID
}

const twoLifts = `{"name": "抬高两次", "description": "Lifts twice", "steps": [
	{"tool": "move_objects", "input": ` + liftClamp + `}, {"tool": "move_objects", "input": ` + liftClamp + `}]}`

func TestMCPListsEveryToolAsRecipesAndCatiaComeAndGo(t *testing.T) {
	s := newSite(t)
	g := s.guest()
	listed := must(g.ListTools(t.Context(), nil)).Tools
	for _, want := range s.want(200, "GET /api/tools", "").list("tools") {
		i := slices.IndexFunc(listed, func(t *mcp.Tool) bool { return t.Name == want["name"] })
		if equal(t, want.text("name")+" is listed", i >= 0, want["steers"] == false); i >= 0 {
			equal(t, want.text("name")+" only reads", listed[i].Annotations.ReadOnlyHint, want["changes"] == false && want["saves"] == false && want["exports"] == false)
		}
	}
	for _, name := range []string{"export_table", "export_docx", "station_report", "save_study_copy", "capture_view", "compare_weld_list"} {
		equal(t, name+" only reads", g.tool(func(t *mcp.Tool) bool { return t.Name == name }).Annotations.ReadOnlyHint, false)
	}
	s.want(200, "POST /api/tools/save_recipe", twoLifts)
	<-g.listChanged
	alias := g.tool(func(t *mcp.Tool) bool { return t.Title == "抬高两次" }).Name
	contains(t, alias, "recipe_")
	s.want(200, "POST /api/tools/delete_recipe?approve=true", `{"name": "抬高两次"}`)
	<-g.listChanged
	equal(t, "the deleted recipe is listed", g.has(alias), false)

	equal(t, "CATIA is listed", g.has("catia_read_tree"), false)
	s.attach(t.Context(), `{"name": "Other", "objects": [], "catia": {}}`)
	<-g.listChanged
	equal(t, "CATIA is listed", g.has("catia_read_tree"), true)
}

func TestAnMCPClientCannotApproveItsOwnCall(t *testing.T) {
	s := newSite(t)
	g := s.guest()
	equal(t, "an argument", g.call("move_objects", `{"names": ["Clamp"], "dz": 10, "approve": true}`).text("error.code"), "bad_arguments")
	for _, name := range []string{"move_objects?approve=true", "../approvals/x", "ask_user"} {
		contains(t, g.call(name, liftClamp).text("fault"), "unknown tool")
	}
	equal(t, "a path as a handle", g.call("read_table", `{"table": "../approvals"}`).text("error.code"), "no_table")
	contains(t, g.call("upload_file", `{"name": "a.json", "path": "server.json"}`).text("fault"), "path")

	g.call("save_recipe", twoLifts)
	answer := g.start(t.Context(), "run_recipe", `{"name": "抬高两次"}`)
	first := s.waiting(g)
	equal(t, "height", s.clampHeight(), 35)
	s.want(202, first, `{"approve": true}`)
	s.want(200, s.waiting(g), `{"approve": false, "reason": "once is enough"}`)
	contains(t, (<-answer).text("error.message"), "once is enough", "c2")
	equal(t, "height", s.clampHeight(), 45)
	for _, entry := range s.want(200, "GET /api/audit", "").list("entries") {
		equal(t, "caller", entry.text("caller"), "mcp")
	}
}

func TestACancelledMCPCallWithdrawsItsApprovalOrStopsItsSearch(t *testing.T) {
	s := newSite(t)
	ended, g := s.addSearch(), s.guest()
	ctx, cancel := context.WithCancel(t.Context())
	g.start(ctx, "move_objects", liftClamp)
	approval, withdrawn := s.waiting(g), s.gate.ApprovalsChanged.Next()
	g.start(ctx, "search", "{}")
	progress := <-g.progress
	equal(t, "progress", [2]float64{progress.Progress, progress.Total}, [2]float64{3, 10})
	cancel()
	<-withdrawn
	<-ended
	s.wantError(409, "stale", approval, `{"approve": true}`)
	equal(t, "height", s.clampHeight(), 35)
}

func TestMCPOutlivesTheDaemonAndSaysWhenThereIsNone(t *testing.T) {
	s := newSite(t)
	s.stop()
	g := s.guest()
	equal(t, "listed with no daemon", g.has("move_objects"), true)
	contains(t, g.call("count_objects", "null").text("error.message"), "Start it with “txagent”")
	s.restart()
	answer := g.start(t.Context(), "move_objects", liftClamp)
	s.waiting(g)
	s.restart()
	contains(t, "daemon_lost stale", (<-answer).text("error.code"))
	equal(t, "objects", g.call("count_objects", "null").text("data.total"), "5")
}

func TestMCPTakesAFileAndGivesItsRowsInPages(t *testing.T) {
	g := newSite(t).guest()
	text := "name,note\n"
	for i := range 250 {
		text += fmt.Sprintf("焊点%d,%s\n", i, strings.Repeat("x", 500))
	}
	table := g.call("upload_file", string(must(json.Marshal(document{"name": "清单.csv", "text": text})))).text("tables.0.id")
	seen, pages := 0, 0
	for offset := "0"; offset != "<nil>"; pages++ {
		page := g.call("read_table", `{"table": "`+table+`", "offset": `+offset+`}`)
		for _, row := range page["rows"].([]any) {
			contains(t, fmt.Sprint(row), fmt.Sprintf("焊点%d ", seen))
			seen++
		}
		offset = page.text("next_offset")
	}
	equal(t, "rows and pages", [2]int{seen, pages}, [2]int{250, 5})
	equal(t, "no content", g.call("upload_file", `{"name": "a.csv", "base64": "?"}`).text("error.code"), "bad_arguments")
	equal(t, "a negative offset", g.call("read_table", `{"table": "`+table+`", "offset": -1}`).text("error.code"), "bad_request")
}
