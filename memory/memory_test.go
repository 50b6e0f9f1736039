package memory

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"txagent/store"
)

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func save(m *Memory, e Entry) Entry {
	e, _, err := m.Save(e)
	return must(e, err)
}

func addFact(m *Memory, f Fact) Entry {
	e, _, err := m.AddFact(f)
	return must(e, err)
}

func note(key, content string) Entry { return Entry{Kind: KindNote, Key: key, Content: content} }

func TestOnlyARepeatIsMerged(t *testing.T) {
	for _, c := range []struct {
		first, second string
		same          bool
	}{
		{"The gap is 5 mm.", "gap is  5mm", true},
		{"间隙为５毫米。", "间隙为 5 毫米", true},
		{"Gap is 0.5 mm", "Gap is 5 mm", false},
		{"Gap is .5 mm", "Gap is 5 mm", false},
		{"Gap is 1,5 mm", "Gap is 15 mm", false},
		{"Use guns 1, 5", "Use guns 15", false},
		{"Z is -5", "Z is 5", false},
		{"Gap < 5", "Gap > 5", false},
		{"R1 can reach it", "R1 cannot reach it", false},
		{"可以使用焊枪", "不可以使用焊枪", false},
		{"R1 before R2", "R2 before R1", false},
	} {
		equal(t, c.first+" | "+c.second, gist(c.first) == gist(c.second), c.same)
	}
}

func TestAFactIsRefreshedOrReplaced(t *testing.T) {
	m := open(t)
	first := addFact(m, Fact{Category: "misc", Content: "Gap is 5 mm", Source: SourceUser})
	again, isNew, err := m.AddFact(Fact{Category: Preference, Content: "gap is 5 mm.", Source: SourceLesson})
	equal(t, "a lesson's repeat", fmt.Sprint(again.Version(), isNew, again.Count, err), fmt.Sprint(first.Version(), false, 1, nil))
	second := addFact(m, Fact{Category: "misc", Content: "Gap is 6 mm", Replaces: first.ID})
	equal(t, "the version changed", second.Version() != first.Version(), true)
	addFact(m, Fact{Category: "misc", Content: "Gap is 7 mm"})
	addFact(m, Fact{Category: "misc", Content: "Gap is 7 mm", Replaces: second.ID})
	facts := must(m.All(t.Context(), KindFact))
	if len(facts) != 1 || len(facts[0].Earlier) != 2 || facts[0].Earlier[0].Text != "Gap is 5 mm" {
		t.Errorf("got %+v", facts)
	}
	_, _, err = m.AddFact(Fact{Category: "misc", Content: "x", Replaces: 999})
	equal(t, "an unknown fact is refused", TextMemoryNoFact.Is(err), true)
	_, _, err = m.AddFact(Fact{Category: SceneConstant, Content: "x"})
	equal(t, "a constant needs a study", textMemoryNeedsStudy.Is(err), true)
}

func TestALongNoteIsRefusedAndTheOldOneStays(t *testing.T) {
	m, full := open(t), strings.Repeat("焊", MaxText)
	save(m, note("k", full))
	_, _, err := m.Save(note("k", full+"点"))
	equal(t, "refused", textMemoryTooLong.Is(err), true)
	equal(t, "kept whole", must(m.Find(t.Context(), KindNote, "k")).Content == full, true)
}

func TestFiftyWritersLoseNothing(t *testing.T) {
	m := open(t)
	var writers sync.WaitGroup
	for i := range 50 {
		writers.Go(func() {
			save(m, note(fmt.Sprint("key", i), "zebra"))
			save(m, note("shared", fmt.Sprint("text", i)))
			addFact(m, Fact{Category: "misc", Content: "one fact"})
			converse(m, fmt.Sprint(i), "zebra")
		})
	}
	writers.Wait()
	equal(t, "found", len(must(m.Search(t.Context(), "zebra", Options{Limit: 200}))), 100)
	shared := []Entry{must(m.Find(t.Context(), KindNote, "shared"))}
	check(m.WithEarlier(t.Context(), shared))
	equal(t, "earlier texts", len(shared[0].Earlier), 49)
	equal(t, "repeats", must(m.All(t.Context(), KindFact))[0].Count, 49)
}

func TestMessagesAreAddedOnceAndGoWithTheirConversation(t *testing.T) {
	folder := t.TempDir()
	m := openIn(t, folder)
	converse(m, "a", "the quixotry fixture", "noted")
	converse(m, "b", "another fixture")
	check(m.AddMessages("a", []Message{{2, "assistant", "noted", time.Now()}, {7, "user", "quixotry again", time.Now()}}))
	equal(t, "last", must(m.LastMessage(t.Context(), "a")), 7)
	equal(t, "found", len(must(m.Search(t.Context(), "noted", Options{}))), 1)
	check(m.db.DeleteConversation("a"))
	equal(t, "left", len(must(m.Search(t.Context(), "fixture quixotry", Options{}))), 1)
	equal(t, "a deleted one takes no more", store.TextConversationNotFound.Is(m.AddMessages("a", []Message{{Seq: 8, Text: "x"}})), true)
	check(m.db.Close())
	equal(t, "a trace in the file", bytes.Contains(must(os.ReadFile(filepath.Join(folder, "txagent.db"))), []byte("uixotr")), false)
}

func TestImportKeepsDatesAndNeverOverwrites(t *testing.T) {
	m, then := open(t), time.Date(2026, 7, 2, 8, 0, 0, 0, time.UTC)
	save(m, note("mine", "new"))
	entries := []Entry{
		note("mine", "old"), note("long", strings.Repeat("x", MaxText+1)),
		{Kind: KindSnippet, Key: "Count", Content: "return 1;", Count: 4, CreatedAt: then},
		{Kind: KindSnippet, Key: "count", Content: "return 2;"},
		{Kind: KindGotcha, Key: "CS1061:TxDocument.Name", Correction: "my own words"},
		{Kind: KindGotcha, Key: "CS1061:TxDocument.Save"},
	}
	equal(t, "first", fmt.Sprint(m.Import(entries)), "2 4 <nil>")
	equal(t, "second", fmt.Sprint(m.Import(entries)), "0 6 <nil>")
	snippet := must(m.Find(t.Context(), KindSnippet, "COUNT"))
	equal(t, "snippet", fmt.Sprint(snippet.Count, snippet.UpdatedAt.Equal(then), snippet.Source), fmt.Sprint(4, true, SourceImport))
	equal(t, "note", must(m.Find(t.Context(), KindNote, "mine")).Content, "new")
	equal(t, "over a starter", must(m.Find(t.Context(), KindGotcha, "CS1061:TxDocument.Name")).Correction, "my own words")
}

func TestADeletedStarterStaysDeleted(t *testing.T) {
	m := open(t)
	starter := must(m.Find(t.Context(), KindGotcha, "CS0117:TxRobot.BaseFrame"))
	equal(t, "source", starter.Source, SourceStarter)
	check(m.Delete(starter))
	equal(t, "after a restart", must(New(m.db).Find(t.Context(), KindGotcha, starter.Key)).ID, 0)
}

func TestAGotchaIsUnsolvedUntilItIsCorrected(t *testing.T) {
	m := open(t)
	converse(m, "a")
	mistakes := []Mistake{{"CS1061:A.B", "no B", "a.B();"}, {"CS1061:A.B", "no B", "a.B();"}, {"CS1002:", "; expected", "f()"}, {"CS1002:", "; expected", "int x"}}
	equal(t, "hit", len(must(m.Hit(mistakes, "a"))), 3)
	must(m.Correct("CS1061:A.B", "use C", SourceModel, "a"))
	equal(t, "unsolved", len(must(m.Unsolved(t.Context(), "a"))), 2)
	equal(t, "elsewhere", len(must(m.Unsolved(t.Context(), "b"))), 0)
	again := must(m.Hit(mistakes[:1], ""))[0]
	equal(t, "again", fmt.Sprint(again.Correction, again.Count), "use C2")
}

func TestNearlyEqualCodeIsOneSnippet(t *testing.T) {
	m := open(t)
	first := must(m.Worked(`var gun = Find("G1"); return gun.Z + 5;`, "gun height", ""))
	second := must(m.Worked("// again\nvar g = Find(\"G2\");\nreturn g.Z + 7.5;", "", ""))
	equal(t, "the same", fmt.Sprint(second.Version(), second.Count), fmt.Sprint(first.Version(), 2))
	other := must(m.Worked(`var gun = Find("G1"); return gun.Y + 5;`, "gun height", ""))
	equal(t, "another member is other code", other.ID != first.ID, true)
	equal(t, "the proven one leads", must(m.Search(t.Context(), "gun height", Options{}))[0].ID, first.ID)
	named := save(m, Entry{Kind: KindSnippet, Key: "height", Content: first.Content})
	equal(t, "naming keeps the count", named.Count, 2)
	equal(t, "automatic one gone", slices.ContainsFunc(must(m.All(t.Context(), KindSnippet)), func(e Entry) bool { return e.ID == first.ID }), false)
}
