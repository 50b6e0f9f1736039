package server

import (
	"slices"
	"testing"
)

// halfOfThePeers is half of the smaller first request in docs on performance.
const halfOfThePeers = 32_241 / 2

func TestAGreetingGetsTheCoreToolsAlone(t *testing.T) {
	s := newSite(t)
	for _, greeting := range []string{"hello", "Hello! Who are you?", "你好", "谢谢"} {
		c := s.chat()
		s.model.Script(say("Hello."))
		c.send(greeting)
		c.until("turn_end")
		first := s.lastRequest()
		t.Logf("%s: %d tools in %d bytes", greeting, len(first.Tools), len(first.Body))
		equal(t, greeting+": tools", len(first.Tools), len(s.gate.Group("core")))
		if len(first.Body) > halfOfThePeers {
			t.Errorf("%s: %d bytes", greeting, len(first.Body))
		}
	}
}

func TestAMessageBringsItsToolsAndTheyStay(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	ask := func(text string) []string {
		s.model.Script(say("Yes."))
		c.send(text)
		c.until("turn_end")
		return s.lastRequest().Tools
	}
	first := ask("列出 PLC 信号及其地址")
	equal(t, "offered at once", slices.Contains(first, "list_cee_signals"), true)
	c.turn(use("list_cee_signals", ``), say("None."))
	s.restart()
	c.watch()
	for _, text := range []string{"Thanks, and the ones with an address? List those signals.", "Raise the clamp by 5 mm", "ok"} {
		ask(text)
	}
	equal(t, "rewrites while the tools suffice", s.model.Rewrites(), 0)
	later := ask("Take a screenshot")
	equal(t, "offered later", slices.Contains(later, "capture_view"), true)
	equal(t, "earlier tools keep their places", slices.Equal(later[:len(first)], first), true)
	for _, text := range []string{"Compare the weld list", "Balance the welds", "Run a C# script", "Write a station report"} {
		if tools := ask(text); len(tools) > 40 {
			t.Errorf("%d tools are offered unasked", len(tools))
		}
	}
}
