package server

import (
	"strings"
	"testing"
)

func TestTheChatAndTheModelHearOfEveryRevertInAChain(t *testing.T) {
	s := newSite(t)
	c := s.chat()
	s.want(204, "PATCH "+c.path, `{"approval_mode": "auto_safe"}`)
	equal(t, "the audit", s.want(200, "GET /api/audit", "").text("entries.0.detail"), "The approval mode is Auto if revertible.")
	c.turn(use("move_objects", `{"names": ["Clamp", "Pin"], "dz": 10}`), say("Lifted."))
	var told []string
	revert := func(change, body, news string) {
		t.Helper()
		s.want(200, "POST /api/changes/"+change+"/revert?approve=true", body)
		contains(t, c.until("notice").last().text("text"), news)
		told = append(told, news)
	}
	revert("c1", "", "Change c1 was reverted, as change c2.")
	revert("c2", "", "Change c1 stands again")
	revert("c3", "", "Change c1 was reverted, as change c4.")
	equal(t, "reverted by", s.want(200, "GET /api/changes?ids=c1,c99", "").at("changes.0.reverted_by"), "c4")
	revert("c4", "", "change c5 took back its revert")
	s.want(200, "POST /api/tools/move_objects?approve=true", `{"names": ["Pin"], "dx": 1}`)
	revert("c1", `{"skip_changed": true}`, "change c1 is reverted in part")
	equal(t, "partly reverted by", s.want(200, "GET /api/changes", "").at("changes.6.partly_reverted_by"), "c7")

	result := c.turn(use("revert_change", `{"id": "c7"}`), say("Back.")).of("tool_result").last()
	contains(t, string(s.lastRequest().Body), told...)
	contains(t, result.text("result.text"), "Change c1 stands again: change c8")
}

func TestADeniedRecipeNamesTheChangesThatStay(t *testing.T) {
	s := newSite(t)
	lift := `{"tool": "move_objects", "input": ` + liftClamp + `}`
	s.want(200, "POST /api/tools/save_recipe", `{"name": "twice", "description": "", "steps": [`+lift+`,`+lift+`]}`)
	first := s.want(202, "POST /api/tools/twice", "")
	second := s.want(202, "POST /api/approvals/"+first.text("approval.id"), `{"approve": true}`)
	denial := s.want(200, "POST /api/approvals/"+second.text("approval.id"), `{"approve": false}`)
	equal(t, "changes", denial.text("changes"), "[c2]")
	contains(t, denial.text("summary"), "Changes made: c2.")
	if strings.Contains(strings.ToLower(denial.text("summary")), "nothing was changed") {
		t.Error(denial.text("summary"))
	}
	equal(t, "all changes", s.want(200, "POST /api/tools/twice?approve=true", "").text("changes"), "[c3 c4]")
}
