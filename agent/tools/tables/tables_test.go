package tables_test

import (
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"txagent/agent/files"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/tables"
	"txagent/store/msg"
)

func newRig(t *testing.T) *tooltest.Rig {
	rig := tooltest.New(t, nil)
	rig.Add(tables.Tools(rig.Tables, rig.Exports)...)
	return rig
}

func call(t *testing.T, rig *tooltest.Rig, name, arguments string) tool.Result {
	t.Helper()
	result, err := rig.Call(name, arguments)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestQueryThenExport(t *testing.T) {
	rig := newRig(t)
	all := call(t, rig, "query_table",
		`{"sql": "with recursive c(n) as (select 1 union all select n+1 from c limit 8000) select n, '焊点' || n as name from c"}`)
	if length := utf8.RuneCountInString(all.Text); length > tool.MaxText || length < tool.MaxText-100 || !strings.Contains(all.Text, "more not shown") {
		t.Errorf("the model reads %d characters", length)
	}
	if rows := rig.Rows(all.Table).Rows; len(rows) != 8000 {
		t.Errorf("%d rows were kept", len(rows))
	}
	last := call(t, rig, "query_table", `{"sql": "select * from t1 where n > 7998"}`)
	if !strings.HasSuffix(last.Text, "Table t2: 2 rows.\n\"n\",\"name\"\n7999,\"焊点7999\"\n8000,\"焊点8000\"") {
		t.Errorf("got %s", last.Text)
	}
	for arguments, want := range map[string]struct{ name, start string }{
		`{"table": "t2", "filename": "焊点.CSV"}`:                       {"焊点.CSV", "\uFEFFn,name\n7999,焊点7999\n8000,焊点8000\n"},
		`{"data": [["a", 2], ["=b", null]], "filename": "typed.csv"}`: {"typed.csv", "\uFEFFa,2\n'=b,\n"},
		`{"table": "t2"}`:                            {"Query tables.xlsx", "PK"},
		`{"data": [["a"]]}`:                          {"a.xlsx", "PK"},
		`{"table": "t2", "filename": "ST010 rev.B"}`: {"ST010 rev.B.xlsx", "PK"},
	} {
		result := call(t, rig, "export_table", arguments)
		file, err := rig.Exports.Find(t.Context(), result.File)
		if err != nil {
			t.Fatal(err)
		}
		content, _ := os.ReadFile(file.Path)
		if file.Name != want.name || !strings.HasPrefix(string(content), want.start) || !strings.HasSuffix(result.Text, file.Path) {
			t.Errorf("%s: %s holds %.60q", arguments, result.Text, content)
		}
	}
}

func TestBadExports(t *testing.T) {
	rig := newRig(t)
	for arguments, want := range map[string]msg.Entry{
		`{}`:                                                 tables.TextExportWhat,
		`{"data": [[]]}`:                                     tables.TextExportWhat,
		`{"table": "t1", "data": [["a"]]}`:                   tables.TextExportWhat,
		`{"table": "t1"}`:                                    table.TextNoTablesYet,
		`{"data": [["a"], [1, 2]]}`:                          tables.TextExportRowWidth,
		`{"data": [["a"], [{"b": 1}]]}`:                      tables.TextExportCellNested,
		`{"data": [["a"]], "filename": "a.xls"}`:             files.TextExportFormat,
		`{"data": [["a"]], "filename": "../a.csv"}`:          files.TextExportName,
		`{"data": [["` + strings.Repeat("a", 40000) + `"]]}`: files.TextSheetCellTooLong,
	} {
		if _, err := rig.Call("export_table", arguments); !want.Is(err) {
			t.Errorf("%.60s: got %v, want %s", arguments, err, want)
		}
	}
}
