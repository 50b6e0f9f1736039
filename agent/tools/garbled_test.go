package tools_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"txagent/agent/files"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/logic"
	"txagent/agent/tools/scene"
	"txagent/agent/tools/tables"
	"txagent/agent/tools/welds"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/store/msg"
)

func TestGarbledNamesAreRefusedOrQuoted(t *testing.T) {
	const (
		door = "T\xfcr" // Tür in Windows-1252, which is also valid GBK
		// Each tool can read this list.
		header, row = "name;new_name;X;Y;Z;Address;Comment\n", "%[1]s;%[2]s;100;200;300;I0.0;%[2]s\n"
	)
	for name, use := range map[string]struct{ arguments, rowName string }{
		"import_weld_points": {`"frame": "world",`, door},
		"import_signals":     {"", door},
		"batch_rename":       {`"mode": "from_table",`, "Clamp"},
	} {
		r := tooltest.New(t, &fake.Cell{Name: "Cell", Objects: []fake.Object{{ID: "c", Name: "Clamp", Type: ps.Device}}})
		r.Add(slices.Concat(welds.Tools(r.Exports), logic.Tools(), scene.Tools(r.Exports), tables.Tools(r.Tables, r.Exports))...)
		uploads := files.NewUploads(r.DB, r.Tables, t.TempDir())
		upload := func(encoding string) string {
			u, err := uploads.Add(t.Context(), "de.csv", strings.NewReader(header+fmt.Sprintf(row, use.rowName, door)), encoding)
			if err != nil {
				t.Fatal(err)
			}
			return u.Tables[0].Handle
		}
		on := func(handle string) string { return `{` + use.arguments + `"table": "` + handle + `"}` }
		const quoted = `was read as gbk: "T黵"`

		doubtful := upload("")
		r.Run("compare_weld_list", `{"table": "`+doubtful+`"}`, quoted)
		r.Run("audit_signals", `{"table": "`+doubtful+`"}`, quoted)
		for _, handle := range []string{doubtful, r.Run("query_table", `{"sql": "select * from `+doubtful+`"}`, quoted).Table} {
			if preview, err := r.Preview(name, on(handle)); err != nil || !strings.Contains(preview.Warnings[0].In(msg.English), quoted) {
				t.Errorf("%s: %v, %v", name, preview.Warnings, err)
			}
		}

		before := r.Fake.Snapshot()
		lossy := upload("utf-8")
		r.Run("compare_weld_list", `{"table": "`+lossy+`"}`, "is garbled as utf-8")
		if _, err := r.Call(name, on(lossy)); !tool.TextGarbledRefused.Is(err) {
			t.Errorf("%s: %v", name, err)
		}
		if !reflect.DeepEqual(before, r.Fake.Snapshot()) {
			t.Errorf("%s changed the study", name)
		}
		if text := r.Run(name, on(upload("windows-1252"))).Text; strings.Contains(text, "encoding") {
			t.Errorf("%s: %s", name, text)
		}
	}
}
