package tooltest

import (
	"strings"
	"testing"
	"unicode"

	"txagent/agent/tool"
	"txagent/store/msg"
)

// checkWords fails the test of any tool whose table has a heading or a status word with no Chinese,
// or that writes a file and does not say so.
func (r *Rig) checkWords(name string, result tool.Result) {
	r.t.Helper()
	const rowsChecked = 500
	if called := r.Gate.Lookup(name); result.File != "" && !called.Exports && !called.Changes {
		r.t.Errorf("%s wrote a file, so its tool.Info needs Exports: true", name)
	}
	if _, isTest := r.t.(*testing.T); !isTest || result.Table == "" {
		return
	}
	rows, _, err := r.Tables.Page(r.t.Context(), result.Table, 0, rowsChecked)
	r.check(err)
	want := func(stored, shown string) {
		for part := range strings.SplitSeq(shown, ", ") {
			if !strings.ContainsFunc(part, func(c rune) bool { return unicode.Is(unicode.Han, c) }) {
				r.t.Errorf("%s gives %q, which needs its Chinese in a msg.DefineTerms beside it", name, stored)
			}
		}
	}
	for c, words := range rows.Words(msg.Chinese) {
		if words.Heading != "" {
			want(rows.Columns[c], words.Heading)
		}
		for stored, shown := range words.Cells {
			want(stored, shown)
		}
	}
}
