package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"txagent/agent/llm/llmtest"
)

// narrowSite has a model that takes so many tokens, and is believed to take as many as told.
func narrowSite(t *testing.T, takes, told int) *site {
	model := llmtest.New(t)
	s := bareSite(t, map[string]string{"TXAGENT_BASE_URL": model.URL, "TXAGENT_API_KEY": model.Key, "TXAGENT_MODEL": "deepseek-v4-pro"})
	s.model, s.ps = model, s.attach(t.Context(), smallCell)
	s.want(200, "PUT /api/model", fmt.Sprintf(`{"provider": "compatible", "base_url": %q, "model": "deepseek-v4-pro", "context_window": %d}`, model.URL, told))
	model.SetWindow(takes)
	return s
}

func TestFiveHundredTurnsFitASmallWindow(t *testing.T) {
	s := narrowSite(t, 32_000, 32_000)
	c := s.chat()
	s.want(204, "PATCH "+c.path, `{"approval_mode": "auto_safe"}`)
	s.want(200, "POST /api/tools/add_fact", `{"category": "preference", "content": "Report in mm"}`)
	c.turn(together("update_plan", `{"items": [{"text": "Survive"}]}`, "find_objects", `{}`, "move_objects", liftClamp), say("Begun."))
	for i := range 500 {
		if i == 250 {
			s.restart()
			c.watch()
		}
		answer := llmtest.Reply{Reasoning: strings.Repeat("想", 100), Text: strings.Repeat("x", 40*(i%30)+1)}
		if i%3 == 0 {
			s.model.Script(together("get_object_location", `{"name": "Pin"}`, "count_objects", `{}`))
		}
		s.model.Script(answer)
		c.send(fmt.Sprint("问题 ", i, "."))
		turn := c.until("turn_end")
		if turn.last().text("reason") != "done" {
			t.Fatalf("turn %d: %v", i, turn)
		}
		if len(turn.of("compacted")) > 0 {
			equal(t, "times that the preference is in the prompt", strings.Count(string(s.lastRequest().Body), "Report in mm"), 1)
			contains(t, string(s.lastRequest().Body), "Survive", "t1", "c1: ", llmtest.Title, fmt.Sprint("问题 ", i-2, "."), fmt.Sprint("问题 ", i, "."))
		}
	}
	compactions := 0
	for query := ""; ; {
		page := s.want(200, "GET "+c.path+query, "")
		if compactions += len(transcript(page.list("events")).of("compacted")); page["next"] == nil {
			break
		}
		query = "?cursor=" + page.text("next")
	}
	if rewrites := s.model.Rewrites(); compactions == 0 || compactions > 25 || rewrites != compactions {
		t.Errorf("%d compactions and %d rewrites", compactions, rewrites)
	}
}

func TestOneLongTurnIsCompactedAroundItsQuestion(t *testing.T) {
	s := narrowSite(t, 32_000, 32_000)
	var steps []llmtest.Reply
	for i := range 30 {
		long := fmt.Sprintf(`{"sql": "with recursive n(i) as (select %d union all select i + 1 from n limit 900) select i, 'some text' from n"}`, i)
		steps = append(steps, together("query_table", long, "query_table", long+" "))
	}
	turn := s.chat().turn(append(steps, say("Done."))...)
	equal(t, "reason", turn.last().text("reason"), "done")
	contains(t, s.lastRequest().Messages[2].Content, "Please.")
}

func TestAnOverflowIsCompactedAndAskedAgain(t *testing.T) {
	s := narrowSite(t, 1_000_000, 1_000_000)
	c := s.chat()
	for range 6 {
		c.turn(say(strings.Repeat("x", 3000)))
	}
	overflow := llmtest.Reply{Status: 400, Body: `{"error": {"message": "This model's maximum context length is 9 tokens"}}`}
	s.model.Aside(func(llmtest.Request) llmtest.Reply { return llmtest.Reply{Status: 402, Body: `{}`} }) // no summary to be had
	turn := c.turn(overflow, say("It fits."))
	equal(t, "reason and compactions", fmt.Sprint(turn.last()["reason"], len(turn.of("compacted"))), "done1")
	if requests := s.model.Requests(); len(s.lastRequest().Body) > len(requests[len(requests)-2].Body)-12_000 {
		t.Error("the prompt did not shrink")
	}

	turn = s.chat().turn(overflow)
	equal(t, "with nothing to drop", slices.Contains(strings.Fields(turn.join("error.code", " ")), "context_overflow"), true)
}

func TestACompactionKeepsUnreadResultsAndAnEarlierSummary(t *testing.T) {
	s := narrowSite(t, 32_000, 32_000)
	c := s.chat()
	for len(c.turn(say(strings.Repeat("x", 6000))).of("compacted")) == 0 {
		continue
	}
	s.model.Aside(func(llmtest.Request) llmtest.Reply { return llmtest.Reply{Status: 402, Body: `{}`} })
	for range 5 {
		c.turn(say(strings.Repeat("x", 6000)))
	}
	var calls []string
	for i := range 6 {
		calls = append(calls, "query_table", fmt.Sprintf(`{"sql": "with recursive n(i) as (select %d union all select i + 1 from n limit 900) select i, 'some text' from n"}`, i))
	}
	turn := c.turn(together(calls...), say("Read."))
	contains(t, turn.of("notice").join("text", ""), "could not be summarised")
	equal(t, "last message", s.lastRequest().Last().Role, "tool")
	contains(t, s.lastRequest().Messages[1].Content, llmtest.Title)
}
