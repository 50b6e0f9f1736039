package tables_test

import (
	"os"
	"strings"
	"testing"
)

func TestAnExportTakesAFilter(t *testing.T) {
	rig := newRig(t)
	call(t, rig, "query_table", `{"sql": "select 'A' as name, 'ok' as status union all select 'B', 'far' union all select 'C', 'near'"}`)
	result := rig.Run("export_table", `{"table": "t1", "where": "status <> 'ok'", "filename": "bad.csv"}`, "Of the 3 rows of t1")
	written, err := os.ReadFile(result.Data.(map[string]any)["path"].(string))
	if err != nil || string(written) != "\uFEFFname,status\nB,far\nC,near\n" {
		t.Errorf("got %q, %v", written, err)
	}
	for arguments, want := range map[string]string{
		`{"table": "t1", "where": "state = 'ok'"}`:     "state",
		`{"table": "t1", "where": "1; drop table t1"}`: "SELECT",
		`{"data": [["a"], [1]], "where": "a = 1"}`:     "stored table",
	} {
		if _, err := rig.Call("export_table", arguments); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", arguments, err)
		}
	}
}
