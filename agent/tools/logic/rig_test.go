package logic_test

import (
	"context"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"txagent/agent/files"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/logic"
	"txagent/ps/fake"
	"txagent/store/msg"
)

type rig struct {
	*tooltest.Rig
	testing.TB
}

func open(t testing.TB, cell *fake.Cell) rig {
	r := rig{tooltest.New(t, cell), t}
	r.Add(logic.Tools()...)
	return r
}

func parse(t testing.TB, text string) *fake.Cell {
	t.Helper()
	cell, err := fake.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return cell
}

func openFile(t testing.TB, name string) rig {
	text, err := os.ReadFile("testdata/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	return open(t, parse(t, string(text)))
}

var hole = regexp.MustCompile(`\{[a-z_]+\}`)

// says checks that messages hold the phrases in English, and no hole in either language.
func (r rig) says(lines msg.Lines, phrases ...string) {
	r.Helper()
	text := lines.In(msg.English)
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			r.Errorf("no %q in\n%s", phrase, text)
		}
	}
	if both := text + lines.In(msg.Chinese); hole.MatchString(both) {
		r.Errorf("a hole is left in %s", both)
	}
}

func (r rig) do(name, arguments string, phrases ...string) tool.Result {
	r.Helper()
	result, err := r.Call(name, arguments)
	if err != nil {
		r.Fatalf("%s %s: %v", name, arguments, err)
	}
	r.says(result.Summary, phrases...)
	return result
}

// leavesAlone checks that a step changes nothing, and opens no undo group.
func (r rig) leavesAlone(step func()) {
	r.Helper()
	before, groups := r.Fake.Snapshot(), r.Fake.UndoGroups()
	step()
	if !reflect.DeepEqual(before, r.Fake.Snapshot()) || groups != r.Fake.UndoGroups() {
		r.Error("the study was written to")
	}
}

func (r rig) fails(name, arguments string, want msg.Entry, phrases ...string) {
	r.Helper()
	var err error
	r.leavesAlone(func() { _, err = r.Call(name, arguments) })
	if !want.Is(err) {
		r.Errorf("%s %s: got %v, want %s", name, arguments, err, want)
		return
	}
	r.says(msg.Lines{msg.From(err)}, phrases...)
}

func (r rig) preview(name, arguments string, phrases ...string) tool.Preview {
	r.Helper()
	preview, err := r.Preview(name, arguments)
	if err != nil {
		r.Fatalf("%s %s: %v", name, arguments, err)
	}
	r.says(slices.Concat(msg.Lines{preview.Summary}, preview.Warnings, preview.Notes), phrases...)
	return preview
}

// shows compares some columns of a result's table with rows of their cells that are not empty.
func (r rig) shows(result tool.Result, columns string, want ...string) {
	r.Helper()
	rows := r.Rows(result.Table)
	got := make([]string, len(rows.Rows))
	for i, row := range rows.Rows {
		for column := range strings.FieldsSeq(columns) {
			if text := table.Text(row[rows.Column(column)]); text != "" {
				got[i] = strings.TrimSpace(got[i] + " " + text)
			}
		}
	}
	if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
		r.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// upload gives the arguments that name the first table of a file, followed by more.
func (r rig) upload(name, content string, more ...string) string {
	r.Helper()
	file, err := files.NewUploads(r.DB, r.Tables, r.TempDir()).Add(context.Background(), name, strings.NewReader(content), "")
	if err != nil {
		r.Fatal(err)
	}
	return `{` + strings.Join(append([]string{`"table": "` + file.Tables[0].Handle + `"`}, more...), ", ") + `}`
}
