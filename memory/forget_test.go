package memory

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"testing"

	"txagent/store"
)

func TestAConversationIsWipedFromTheIndexWholeAndAlone(t *testing.T) {
	folder := t.TempDir()
	m, next := openIn(t, folder), prose()
	raw := must(sql.Open("sqlite", filepath.Join(folder, "txagent.db")))
	defer raw.Close()
	holds := func(word string) (found bool) {
		check(raw.QueryRowContext(t.Context(), `SELECT EXISTS (SELECT 1 FROM memory_index_data WHERE instr(block, CAST(? AS BLOB)))`, word).Scan(&found))
		return found
	}
	converse(m, "other", append(texts(next, 30, 100), "gizmo")...) // so that a merge takes several steps
	converse(m, "short", "gizmo wombat")
	converse(m, "long", append(texts(next, 60, 10), "gizmo zanzibar")...)
	// The short one comes last, to show that wiping is on again.
	for i, c := range [][2]string{{"long", "anzibar"}, {"short", "ombat"}} {
		held := holds(c[1])
		if check(m.db.DeleteConversation(c[0])); !held || holds(c[1]) {
			t.Errorf("the index held %q: %v, and holds it: %v", c[1], held, holds(c[1]))
		}
		places := must(m.db.Postings(t.Context(), store.ShelfOf(KindMessage), []store.IndexQuery{store.AnyOf([]string{"gizmo"})}, 100))[0]
		if left := must(m.db.MemoryTotals(t.Context()))[KindMessage].Entries; left != 32-i || len(places) != 2-i {
			t.Errorf("%d messages are left, and %d in the index", left, len(places))
		}
		must(raw.ExecContext(t.Context(), `INSERT INTO memory_index (memory_index, rank) VALUES ('integrity-check', 1)`))
	}
}

func texts(next func() string, count, lines int) []string {
	all := make([]string, count)
	for i := range count * lines {
		all[i/lines] += next()
	}
	return all
}

// BenchmarkForget deletes a conversation of 500 messages of 300 words, beside so many short ones.
func BenchmarkForget(b *testing.B) {
	for _, others := range []int{0, 100_000} {
		b.Run(fmt.Sprint(others), func(b *testing.B) {
			m, next := open(b), prose()
			for i := 0; i < others; i += 200 {
				converse(m, fmt.Sprint(i), texts(next, 200, 1)...)
			}
			for b.Loop() {
				b.StopTimer()
				converse(m, "long", texts(next, 500, 12)...)
				b.StartTimer()
				check(m.db.DeleteConversation("long"))
			}
		})
	}
}
