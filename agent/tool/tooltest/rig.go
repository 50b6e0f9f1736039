// Package tooltest runs tools as the daemon does: through the gate and the queue, on the
// fake, with a real database.
package tooltest

import (
	"path/filepath"
	"testing"

	"txagent/agent/files"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/agent/tools/changes"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/store"
)

// Rig is a gate with a cell behind it.
type Rig struct {
	Folder  string // of the data
	DB      *store.DB
	Queue   *ps.Queue
	Fake    *fake.Fake
	Tables  *table.Store
	Exports *files.Exports
	Gate    *tool.Gate

	t testing.TB
}

// New returns a rig that has list_changes and revert_change. With no cell, no PS is connected.
func New(t testing.TB, cell *fake.Cell) *Rig {
	t.Helper()
	folder := t.TempDir()
	r := &Rig{Folder: folder, t: t, Queue: ps.NewQueue()}
	var err error
	r.DB, err = store.Open(folder)
	r.check(err)
	t.Cleanup(func() { r.check(r.DB.Close()) })
	r.Tables = table.NewStore(r.DB)
	r.Exports = files.NewExports(r.DB, filepath.Join(folder, "exports"))
	r.Gate, err = tool.NewGate(r.DB, r.Queue, r.Tables)
	r.check(err)
	r.Add(changes.Tools(r.DB)...)
	if cell != nil {
		r.Fake = fake.New(cell)
		r.check(r.Fake.Attach(t.Context(), r.Queue))
	}
	return r
}

func (r *Rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// Add registers tools.
func (r *Rig) Add(tools ...*tool.Tool) { r.Gate.Add(tools...) }

// Call runs a tool, approved.
func (r *Rig) Call(name, arguments string) (tool.Result, error) {
	result, _, err := r.Gate.Call(r.t.Context(), tool.Caller{Name: "test", Approved: true}, name, []byte(arguments))
	r.checkWords(name, result)
	return result, err
}

// Preview returns what the user would be shown, and denies it. An empty plan gives an
// empty preview with the result's summary.
func (r *Rig) Preview(name, arguments string) (tool.Preview, error) {
	result, approval, err := r.Gate.Call(r.t.Context(), tool.Caller{Name: "test"}, name, []byte(arguments))
	if err != nil {
		return tool.Preview{}, err
	}
	if approval == nil {
		return tool.Preview{Summary: result.Summary[0], Warnings: result.Summary[1:]}, nil
	}
	_, err = r.Gate.Answer(r.t.Context(), approval.ID, false, "")
	return approval.Preview, err
}

// Revert takes a change back, approved.
func (r *Rig) Revert(change string) (tool.Result, error) {
	return r.Call(changes.Revert, `{"id": "`+change+`"}`)
}

// Rows loads a result's table.
func (r *Rig) Rows(handle string) *table.Table {
	r.t.Helper()
	rows, err := r.Tables.Load(r.t.Context(), "", handle)
	r.check(err)
	return rows
}
