package server

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"txagent/ps/fake"
	"txagent/store"
)

// editsFixture was made with the released binary. It has changes of every kind of edit, a chain of
// reverts, a revert of only some objects, a recipe's run, a backup, a conversation, memory, and
// an upload (f3, with the table t2 and the query t3) whose encoding was in doubt.
const editsFixture = releasedFolder + "/0.1.0-edits.zip"

func TestEveryKindOfEditThatAReleaseStoredIsReverted(t *testing.T) {
	t.Parallel()
	s, was := openReleased(t, editsFixture)
	cell := func(name string) []byte { return must(os.ReadFile(filepath.Join(s.folder, name))) }
	s.ps = s.attach(t.Context(), string(cell("after.json")))
	equal(t, "the revert of only some objects", s.want(200, "GET /api/changes", "").at("changes.5.partly_reverted_by"), "c21")
	for _, change := range slices.Backward(was.Standing) {
		if result := s.want(200, "POST /api/changes/"+change+"/revert?approve=true", ""); result.at("change") == nil {
			t.Errorf("%s: %s", change, result.text("text"))
		}
	}
	before := fake.New(must(fake.Parse(cell("before.json"))))
	equal(t, "the study", string(must(s.ps.Snapshot().Encode())), string(must(before.Snapshot().Encode())))
	for _, final := range []string{"c1", "c2", "c4"} { // a pin, a copy of logic, a deletion
		s.wantError(422, "not_revertible", "POST /api/changes/"+final+"/revert?approve=true", "")
	}
}

func TestABackupOfAReleaseIsRestored(t *testing.T) {
	t.Parallel()
	s, was := openReleased(t, editsFixture)
	s.stop()
	must(store.Restore(t.Context(), s.folder, filepath.Join(s.folder, "backups", was.Backup)))
	s.start()
	for _, route := range []string{"GET /api/changes", "GET /api/conversations", "GET /api/tables/t2"} {
		wantKept(t, route, map[string]any(s.want(200, route, "")), map[string]any(was.Answers[route]))
	}
}
