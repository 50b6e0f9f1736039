package server

import (
	"sync"
	"testing"

	"txagent/agent/llm/llmtest"
	"txagent/agent/tool/tooltest"
	"txagent/ps"
	"txagent/ps/fake"
)

func TestAStoppedSearchIsStoredShownAndGivenToTheModel(t *testing.T) {
	for _, search := range []struct {
		tool, arguments, words string
		solves                 int // jobs, of which the last is held until the stop
	}{
		{"find_robot_placement", `{"robot": "Robot"}`, "Stopped early, so this is only the best so far. The best place found", 8},
		{"rotate_locations", `{"names": ["Path"]}`, "Stopped, and nothing was changed. The table has the best angles so far", 14},
	} {
		t.Run(search.tool, func(t *testing.T) {
			model := llmtest.New(t)
			s := bareSite(t, model.Env())
			cell := tooltest.Welder(0, 30)
			cell.NoKinematics = true // so the search waits for PS, and can be held there
			s.model, s.ps = model, fake.New(cell)
			held, released := make(chan struct{}), make(chan struct{})
			release := sync.OnceFunc(func() { close(released) })
			defer release()
			err := s.ps.Attach(t.Context(), tooltest.Watcher{Queue: s.Queue, See: func(job ps.Job) {
				if job.Op != ps.OpSolve {
					return
				}
				if search.solves--; search.solves == 0 {
					close(held)
					<-released
				}
			}})
			if err != nil {
				t.Fatal(err)
			}
			c := s.chat()
			model.Script(together(search.tool, search.arguments))
			s.want(202, "POST "+c.path+"/messages", `{"text": "Search.", "approval_mode": "auto_all"}`)
			<-held
			s.want(202, "POST "+c.path+"/stop", "")
			events := c.until("turn_end")
			release()

			equal(t, "reason", events.last().text("reason"), "stopped")
			shown, stored := events.of("tool_result").last(), c.history().of("tool_result").last()
			equal(t, "ok", shown.text("ok"), "true")
			equal(t, "stored", stored.text("result"), shown.text("result"))
			contains(t, shown.text("result.summary"), search.words)
			if rows := s.want(200, "GET /api/tables/"+shown.text("result.table"), ""); rows.at("rows.0.2") == nil {
				t.Errorf("nothing was found: %v", rows)
			}
			c.turn(say("Fine."))
			contains(t, string(s.lastRequest().Body), search.words, "Table "+shown.text("result.table"))
			equal(t, "changes", s.ps.UndoGroups(), 0)
		})
	}
}
