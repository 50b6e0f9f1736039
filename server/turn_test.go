package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"txagent/agent/llm/llmtest"
)

var use, say = llmtest.Use, llmtest.Say

func together(calls ...string) (reply llmtest.Reply) {
	for pair := range slices.Chunk(calls, 2) {
		reply.Calls = append(reply.Calls, llmtest.Call{Name: pair[0], Arguments: pair[1]})
	}
	return reply
}

func TestATurnStreamsOnItsOwnRequestAndGetsATitle(t *testing.T) {
	s := newSite(t)
	window, c := s.listen("GET /api/events", ""), s.chat()
	s.ps.Select("b")
	for window.until("status").last().at("ps.0.selection.total") != 1.0 {
		continue
	}
	locate := use("get_object_location", `{"name": "Clamp"}`)
	locate.Reasoning = "Look it up."
	s.model.Script(locate, say("It is at z = 35."))
	stream := s.listen("POST "+c.path+"/messages", `{"text": "Where is the clamp?"}`)
	turn := stream.until("turn_end")
	equal(t, "after the turn", len(stream.next()), 0)
	equal(t, "types", strings.Join(slices.Compact(strings.Fields(turn.join("type", " "))), " "), "user reasoning tool_call usage tool_result text usage turn_end")
	equal(t, "text", turn.of("text").join("text", ""), "It is at z = 35.")
	equal(t, "data", turn.of("tool_result")[0].at("result.data.z"), any(35.0))
	contains(t, s.model.Requests()[0].Last().Content, `"study":"Line"`, `["Pin"]`, "Where is the clamp?")

	for s.want(200, "GET /api/conversations", "").at("conversations.0.title") != "Scripted title" {
		window.until("conversations")
	}
}

func TestThePromptOnlyGrowsEvenAcrossARestart(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	c.turn(together("find_objects", `{"name_keyword": "in"}`, "query_scene", ``, "nothing", `{}`, "count_objects", `{"broken`), say("一。"))
	c.turn(use("update_plan", `{"items": [{"text": "Look", "done": true}]}`), llmtest.Reply{Reasoning: "Hm.", Text: "Two."})
	s.restart()
	c.watch()
	turn := c.turn(use("get_object_location", `{"name": "Pin"}`), say("Three."))
	equal(t, "results after PS restarted", turn.of("tool_result").join("ok", " "), "true")
	equal(t, "results", c.history().of("tool_result").join("ok", " "), "true true false false true true")
	equal(t, "checklist", c.history().of("plan")[0].text("items.0.text"), "Look")
	equal(t, "rewrites", s.model.Rewrites(), 0)
}

func TestGroupsOpenByRequestOrByUseAndStayOpen(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	turn := c.turn(use("open_tools", `{"group": "none"}`), use("open_tools", `{"group": "robots"}`), use("get_reference_frame", ``), say("Done."))
	equal(t, "results", turn.of("tool_result").join("ok", " "), "false true true")
	s.restart()
	c.watch()
	c.turn(say("Still open."))
	r := s.model.Requests()
	for i, want := range [][2]bool{{}, {}, {true, false}, {true, true}, {true, true}} {
		equal(t, fmt.Sprint("request ", i), [2]bool{slices.Contains(r[i].Tools, "list_points"), slices.Contains(r[i].Tools, "create_frame")}, want)
	}
	equal(t, "earlier tools keep their places", slices.Equal(r[3].Tools[:len(r[2].Tools)], r[2].Tools), true)
}

func TestAMessageJoinsAtTheNextStep(t *testing.T) {
	s := newSite(t)
	c, hold := s.chat(), make(chan struct{})
	s.model.Script(llmtest.Reply{Text: "First ", Hold: hold, Rest: "answer."}, say("Second answer."))
	c.send("One")
	c.until("text")
	c.send("Two")
	s.wantError(409, "busy", "POST "+c.path+"/retry", "")
	close(hold)
	equal(t, "reason", c.until("turn_end").last().text("reason"), "done")
	messages := s.lastRequest().Messages
	equal(t, "the reply stays whole", messages[2].Content, "First answer.")
	contains(t, messages[3].Content, "Two")
	equal(t, "turns", len(c.history().of("turn_end")), 1)
}

func TestStopKeepsTheTextAndLapsesTheApproval(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	s.model.Script(llmtest.Reply{Text: "Half ", Hold: t.Context().Done()}, together("move_objects", liftClamp, "query_scene", ``))
	c.send("One")
	c.until("text")
	s.want(202, "POST "+c.path+"/stop", "")
	c.send("Two") // at once: it must not join the dying turn
	equal(t, "reason", c.until("turn_end").last().text("reason"), "stopped")

	approval := c.until("approval").last().text("approval.id")
	s.want(202, "POST "+c.path+"/stop", "")
	s.wantError(409, "stale", "POST /api/approvals/"+approval, `{"approve": true}`)
	equal(t, "results", c.until("turn_end").of("tool_result").join("error.code", " "), "stale stopped")
	equal(t, "reason", c.turn(say("Fine.")).last().text("reason"), "done")
	contains(t, string(s.lastRequest().Body), "Half", "stopped your last turn")
	equal(t, "height", s.clampHeight(), 35)
}

func TestADenialReachesTheModelAndHoldsBackTheNextChange(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	s.model.Script(together("move_objects", liftClamp, "move_objects", `{"names": ["Pin"], "dz": 1}`), say("Understood."))
	c.send("Lift")
	s.want(200, "POST /api/approvals/"+c.until("approval").last().text("approval.id"), `{"approve": false, "reason": "too high"}`)
	turn := c.until("turn_end")
	equal(t, "results", turn.of("approval_end").join("outcome", "")+" "+turn.of("tool_result").join("error.code", " "), "denied denied not_run")
	contains(t, string(s.lastRequest().Body), "too high")
	equal(t, "undo groups", s.ps.UndoGroups(), 0)
}

func TestAQuestionEndsTheTurnAndNoChangeRunsBeforeItsAnswer(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	s.want(204, "PATCH "+c.path, `{"approval_mode": "auto_all"}`)
	turn := c.turn(together("ask_user", `{"question": "Which?", "options": ["A", "B"]}`, "move_objects", liftClamp))
	equal(t, "question", turn.of("question")[0].text("options")+turn.last().text("reason"), "[A B]done")
	equal(t, "height", s.clampHeight(), 35)
	equal(t, "steps of the next turn", len(c.turn(use("move_objects", liftClamp), say("Done.")).of("usage")), 2)
	equal(t, "height", s.clampHeight(), 45)
}

func TestTheLoopHasLimits(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	turn := c.turn(slices.Repeat([]llmtest.Reply{use("find_objects", `{"name_keyword": "Pin"}`)}, 5)...)
	equal(t, "repeating", turn.last().text("reason"), "limit")
	contains(t, turn.of("tool_result")[2].text("result.text"), "made this call before")

	var steps []llmtest.Reply
	for i := range 200 {
		steps = append(steps, use("update_plan", fmt.Sprintf(`{"items": [{"text": "%d"}]}`, i)))
	}
	turn = c.turn(steps...)
	contains(t, turn.last().text("reason")+turn.of("notice").join("text", ""), "limit", "200 steps")
}

func TestTheModelHearsOfARevertMadeOutside(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	s.want(204, "PATCH "+c.path, `{"approval_mode": "auto_safe"}`)
	change := c.turn(use("move_objects", liftClamp), say("Done.")).of("tool_result")[0].text("result.change")
	s.want(200, "POST /api/changes/"+change+"/revert?approve=true", "")
	c.turn(say("Noted."))
	contains(t, s.lastRequest().Last().Content, "Change c1 was reverted")
}

func TestAMessageIsKeptWhenTheModelCannotAnswer(t *testing.T) {
	s := bareSite(t, nil)
	s.model = llmtest.New(t)
	c := s.chat()
	contains(t, s.wantError(503, "no_model", "POST "+c.path+"/messages", `{"text": "Keep me"}`).text("error.message"), "key")
	equal(t, "events", c.until("turn_end").join("type", " "), "user notice turn_end")

	saved := s.want(200, "PUT /api/model", fmt.Sprintf(`{"provider": "compatible", "base_url": %q, "model": "deepseek-v4-pro", "key": %q}`, s.model.URL, s.model.Key))
	equal(t, "where the key is", saved.text("key")+saved.text("keyring"), "runfalse")
	s.model.Script(llmtest.Reply{Status: 402, Body: `{"error": {"message": "Insufficient Balance"}}`}, use("query_scene", ``), say("No PS."))
	s.want(202, "POST "+c.path+"/retry", "")
	equal(t, "error", c.until("turn_end").of("notice").join("error.code", ""), "no_credit")
	s.want(202, "POST "+c.path+"/retry", "")
	equal(t, "error", c.until("turn_end").of("tool_result").join("error.code", ""), "ps_disconnected")
	equal(t, "times sent", strings.Count(string(s.lastRequest().Body), "Keep me"), 1)

	// The refusal comes before any request, so this address is never contacted.
	s.want(200, "PUT /api/model", `{"provider": "compatible", "base_url": "https://model.invalid/v1", "model": "m", "key": "k"}`)
	s.wantError(409, "remote_model", "POST "+c.path+"/messages", `{"text": "Secret"}`)
	equal(t, "messages", len(c.history().of("user")), 1)
}

func TestTheModelIsSwitchedInMidConversationAndResultsFitItsWindow(t *testing.T) {
	s := bareSite(t, nil)
	s.ps = s.attach(t.Context(), smallCell)
	c := s.chat()
	for _, choice := range []string{`"model": "deepseek-flash", "thinking": false`, `"model": "deepseek-v4-pro", "context_window": 16000`} {
		s.model = llmtest.New(t)
		s.want(200, "PUT /api/model", fmt.Sprintf(`{"provider": "compatible", "base_url": %q, "key": %q, %s}`, s.model.URL, s.model.Key, choice))
		c.turn(use("query_table", `{"sql": "with recursive n(i) as (select 1 union all select i + 1 from n limit 900) select i, 'some text' from n"}`), say("Listed."))
	}
	last := s.lastRequest()
	equal(t, "model and messages", fmt.Sprint(last.Model, len(last.Messages)), "deepseek-v4-pro8")
	if contains(t, last.Last().Content, "table t2"); len(last.Last().Content) > 3300 {
		t.Errorf("a result of %d bytes in a window of 16,000 tokens", len(last.Last().Content))
	}
}

func TestDeletingAConversationEndsItsTurnAndKeepsTheAudit(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	s.model.Script(use("find_objects", `{}`), use("move_objects", liftClamp), use("move_objects", liftClamp))
	c.send("Lift twice")
	table := c.until("tool_result").last().text("result.table")
	s.want(200, "POST /api/approvals/"+c.until("approval").last().text("approval.id"), `{"approve": true}`)
	c.until("approval")
	s.want(204, "DELETE "+c.path, "")
	for c.next() != nil {
		continue
	}
	s.wantError(404, "no_conversation", "POST "+c.path+"/messages", `{"text": "Hello?"}`)
	s.wantError(404, "no_table", "GET /api/tables/"+table, "")
	equal(t, "approvals", len(s.want(200, "GET /api/approvals", "").list("approvals")), 0)
	equal(t, "audit", transcript(s.want(200, "GET /api/audit", "").list("entries")).join("caller", " "), "model model model")
	s.want(200, "POST /api/changes/c1/revert?approve=true", "")
}

func TestAMisspeltToolHoldsBackTheChangeAfterIt(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	s.ps.Select("a")
	s.want(204, "PATCH "+c.path, `{"approval_mode": "auto_safe"}`)
	turn := c.turn(together("select_object", `{"names": ["Pin"]}`, "move_objects", `{"dz": 1}`), say("Sorry."))
	equal(t, "results", turn.of("tool_result").join("error.code", " "), "no_tool not_run")
}

func TestARepeatedReadBetweenChangesIsProgress(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	s.want(204, "PATCH "+c.path, `{"approval_mode": "auto_safe"}`)
	steps := slices.Repeat([]llmtest.Reply{together("move_objects", liftClamp, "count_points", ``)}, 8)
	equal(t, "reason", c.turn(append(steps, say("Done."))...).last().text("reason"), "done")
}

func TestTheModelHearsOfARevertDuringItsTurn(t *testing.T) {
	s := newSite(t)
	c, hold := s.chat(), make(chan struct{})
	s.want(204, "PATCH "+c.path, `{"approval_mode": "auto_safe"}`)
	next := use("query_scene", ``)
	next.Text, next.Hold = "Moved. ", hold
	s.model.Script(use("move_objects", liftClamp), next, say("I see."))
	c.send("Lift")
	c.until("text")
	s.want(200, "POST /api/changes/c1/revert?approve=true", "")
	close(hold)
	c.until("turn_end")
	contains(t, s.lastRequest().Last().Content, "Change c1 was reverted")
}
