package console

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"txagent/server/client"
)

func TestJSONForPowerShellIsASCIIAndMeansTheSame(t *testing.T) {
	text, out := "焊点😀\u2028\x7f\x1b\\u\"é", new(strings.Builder)
	var back string
	err := (&Console{Out: out, ASCII: true}).PrintJSON(text)
	if err != nil || json.Unmarshal([]byte(out.String()), &back) != nil || back != text || strings.ContainsFunc(out.String(), func(r rune) bool { return r > 126 }) {
		t.Fatalf("%s, %v", out, err)
	}
}

func TestAPreviewShowsEveryLineOfCodeAndEndsWithWhatMatters(t *testing.T) {
	var approval client.Approval
	if err := json.Unmarshal([]byte(`{"tool": "x", "study": "S", "preview": {"summary": "Do\nit", "total": 203, "table": "t7", "warnings": ["Mind"],
		"code": "// count\u2028Wipe();\r\n\tDone();", "edits": [
		{"path": "A", "field": "name", "before": "A", "after": "B → C"},
		{"path": "D", "field": "exists", "before": {"x": 1.5, "y": 0, "z": 0, "rx": 0, "ry": 0, "rz": 9}, "after": null},
		{"path": "E", "field": "pose", "before": {"x": 1, "y": 0, "z": 0, "rx": 0, "ry": 0, "rz": 9}, "after": {"x": 2, "y": 0, "z": 0, "rx": 0, "ry": 0, "rz": 0}}]}}`), &approval); err != nil {
		t.Fatal(err)
	}
	const want = `== x · S
  A: name "A" → "B → C"
  D: DELETE xyz(1.5, 0, 0) rpy(0, 0, 9)
  E: x 1 → 2, rz 9 → 0
  … and 200 more. “txagent table t7” shows all.
   1 | // count
   2 | Wipe();
   3 | 	Done();
> Do ↵ it
! Mind
! This CANNOT be reverted.`
	if got := new(Console).preview(approval); got != want {
		t.Error(got)
	}
}

func TestALetterPicksAnOptionUnlessItIsOne(t *testing.T) {
	q := question{Options: []string{"B", "2", "1"}}
	for typed, want := range map[string]string{"b": "B", "c": "1", "1": "1", "3": "3", "": "", "the left one": "the left one"} {
		if got := q.pick(typed); got != want {
			t.Errorf("%q picks %q, want %q", typed, got, want)
		}
	}
}
