package taglist

import (
	"maps"
	"slices"
	"testing"

	"txagent/agent/table"
)

// No column has two roles, and the order of a list's columns changes nothing.
func FuzzSignalHeaders(f *testing.F) {
	f.Add("Name", "Type", "Logical Address", "Comment [en-US]", "BOOL")
	f.Add("信号名称", "类型", "数据类型", "Address_2", "输入")
	f.Add("Typ", "Signal type", "Kommentar", "Comment (de-DE)", "DI")
	f.Fuzz(func(t *testing.T, a, b, c, d, cell string) {
		read := func(columns ...string) map[Role]string {
			s, found := &Sheet{Table: &table.Table{Columns: columns, Rows: [][]any{{cell, cell, cell, cell}}}, taken: map[Role]int{}}, map[Role]string{}
			for _, r := range []Role{NameColumn, DirectionColumn, DataTypeColumn, AddressColumn, CommentColumn} {
				if err := s.recognise(r); TextSignalColumnInDoubt.Is(err) {
					return nil
				} else if err != nil {
					t.Fatal(err)
				}
				if s.Has(r) {
					found[r] = columns[s.taken[r]]
				}
			}
			if len(slices.Compact(slices.Sorted(maps.Values(s.taken)))) != len(s.taken) {
				t.Fatalf("%q are taken as %v", columns, s.taken)
			}
			return found
		}
		if one, other := read(a, b, c, d), read(d, c, b, a); !maps.Equal(one, other) {
			t.Fatalf("%q, but backwards %q", one, other)
		}
	})
}
