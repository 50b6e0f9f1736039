package server

import "testing"

func TestAFeatureThatFailsTheSelfTestIsOffUntilItPassesOrIsOverruled(t *testing.T) {
	const deaf = `{"name": "Line", "objects": [{"id": "a", "name": "A", "type": "device", "fault": "write_ignored"}, {"id": "b", "name": "B", "type": "device"}]}`
	const move = `{"name": "B", "x": 5}`
	s := bareSite(t, nil)
	s.ps = s.attach(t.Context(), deaf)
	s.wantError(400, "bad_request", "POST /api/ps/self-test", `{}`)
	s.wantError(400, "bad_request", "POST /api/ps/self-test", `{"study": "Another"}`)
	equal(t, "undo groups without a yes", s.ps.UndoGroups(), 0)

	equal(t, "the study", s.want(200, "POST /api/ps/self-test", `{"study": "Line"}`).text("study.status"), "works")
	equal(t, "audit", s.want(200, "GET /api/audit", "").list("entries")[1].text("status"), "APPROVED")
	s.stop()
	s.start()
	s.ps = s.attach(t.Context(), deaf)
	equal(t, "off", s.want(200, "GET /api/ps/features-off", "").text("features"), "[move rename]")
	refusal := s.wantError(422, "unsupported", "POST /api/tools/set_object_location", move, "Accept-Language", "zh-CN")
	contains(t, refusal.text("error.message"), "移动对象", "txagent doctor --enable move")

	s.wantError(422, "not_found", "DELETE /api/ps/features-off/mvoe", "")
	s.want(204, "DELETE /api/ps/features-off/move", "")
	s.want(202, "POST /api/tools/set_object_location", move)
	equal(t, "off", s.want(200, "GET /api/ps/features-off", "").text("features"), "[rename]")

	s.ps.Delete("a")
	s.want(200, "POST /api/ps/self-test", `{"study": "Line"}`)
	equal(t, "off", s.want(200, "GET /api/ps/features-off", "").text("features"), "[]")
}
