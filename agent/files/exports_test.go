package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"txagent/ps"
	"txagent/store"
	"txagent/store/msg"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newExports(t *testing.T) *Exports {
	folder := t.TempDir()
	db, err := store.Open(folder)
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return NewExports(db, filepath.Join(folder, "new", "exports"))
}

func writing(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

func TestNoExportReplacesAnother(t *testing.T) {
	exports := newExports(t)
	first, err := exports.Write("焊点.csv", writing("first"))
	check(t, err)
	check(t, os.Mkdir(filepath.Join(exports.folder, "焊点 (2).csv"), 0o700))
	next, err := exports.Write("焊点.csv", writing("next"))
	check(t, err)
	if first.ID != "f1" || first.Name != "焊点.csv" || next.Name != "焊点 (3).csv" {
		t.Errorf("got %v and %v", first, next)
	}
	var writers sync.WaitGroup
	written := make([]File, 20)
	for i := range written {
		writers.Go(func() {
			var err error
			if written[i], err = exports.Write("焊点.csv", writing(fmt.Sprint(i))); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	want := map[string]string{first.ID: "first", next.ID: "next"}
	for i, file := range written {
		want[file.ID] = fmt.Sprint(i)
	}
	for id, text := range want {
		file, err := exports.Find(t.Context(), id)
		check(t, err)
		if got, _ := os.ReadFile(file.Path); string(got) != text {
			t.Errorf("%s holds %q, want %q", file.Name, got, text)
		}
	}
	if entries, _ := os.ReadDir(exports.folder); len(entries) != 23 || len(want) != 22 {
		t.Errorf("%d ids for %v", len(want), entries)
	}
}

func TestNames(t *testing.T) {
	exports := newExports(t)
	for _, name := range []string{
		"", ".", "..", "../a.csv", `..\a.csv`, filepath.Join(t.TempDir(), "a.csv"), "C:a.csv", "a.csv:stream", "a?.csv", "a\x00.csv",
		"a\n.csv", "a\u202evsc.exe", "a.csv.", "a.csv ", ".csv", "CON", "nul.csv", "Com1 .tar.gz", "LPT².csv", "\xff.csv", strings.Repeat("a", 81),
	} {
		if _, err := exports.Write(name, writing("x")); !TextExportName.Is(err) {
			t.Errorf("%q: %v", name, err)
		}
	}
	if _, err := os.Stat(exports.folder); err == nil {
		t.Error("the folder was created before its first use")
	}
	longest := strings.Repeat("焊", maxName-4) + ".csv"
	for _, name := range []string{"console.csv", "ST010 焊点（左）.v2.xlsx", longest, longest} {
		_, err := exports.Write(name, writing("x"))
		check(t, err)
	}
}

func TestFailureLeavesNothing(t *testing.T) {
	exports := newExports(t)
	_, err := exports.Write("a.csv", func(w io.Writer) error { return errors.Join(writing("half")(w), errors.New("disk full")) })
	if !textExportFailed.Is(err) || !strings.Contains(err.Error(), "disk full") {
		t.Errorf("got %v", err)
	}
	for _, c := range []struct {
		want   msg.Entry
		create func(string) error
	}{
		{textExportEmpty, func(string) error { return nil }},
		{textExportEmpty, func(path string) error { return os.WriteFile(path, nil, 0o600) }},
		{ps.TextPSBusy, func(path string) error {
			return errors.Join(os.WriteFile(path, []byte("half"), 0o600), ps.TextPSBusy.With())
		}},
	} {
		if _, err = exports.Produce("a.psz", c.create); !c.want.Is(err) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
	if left, _ := os.ReadDir(exports.folder); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestFind(t *testing.T) {
	exports := newExports(t)
	file, err := exports.Produce("study.psz", func(path string) error { return os.WriteFile(path, []byte("study"), 0o600) })
	check(t, err)
	if found, err := exports.Find(t.Context(), "f1"); err != nil || found != file || file.Path != filepath.Join(exports.folder, "study.psz") {
		t.Errorf("got %v, %v", found, err)
	}
	for _, id := range []string{"", "f0", "f2", "1", "f01", "../study.psz"} {
		if _, err = exports.Find(t.Context(), id); !TextFileNotFound.Is(err) {
			t.Errorf("%q: %v", id, err)
		}
	}
	check(t, os.Remove(file.Path))
	if _, err = exports.Find(t.Context(), "f1"); !textFileMoved.Is(err) {
		t.Errorf("got %v", err)
	}
}
