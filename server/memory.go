package server

import (
	"bytes"
	"net/http"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"txagent/memory"
	"txagent/store"
	"txagent/store/msg"
)

// note has the shape of dsh-memory-panel's memory.json, in which every field is a string.
type note struct {
	ID        string `json:"id"`
	Key       string `json:"key"`
	Category  string `json:"category"`
	Content   string `json:"content"`
	CreatedAt string `json:"created_at"`
	UpdatedAt string `json:"updated_at"`
}

type noteList struct {
	Version  int    `json:"version"`
	Memories []note `json:"memories"`
}

func (d *Daemon) listNotes(x *exchange) error {
	entries, err := d.memory.All(x.Context(), memory.KindNote)
	stamp := func(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }
	notes := make([]note, len(entries))
	for i, e := range entries {
		notes[i] = note{strconv.FormatInt(e.ID, 10), e.Key, e.Category, e.Content, stamp(e.CreatedAt), stamp(e.UpdatedAt)}
	}
	return x.ok(noteList{1, notes}, err)
}

type memoryResult struct {
	Kind    memory.Kind `json:"kind"`
	Key     string      `json:"key"`
	Content string      `json:"content"`
}

type memoryResults struct {
	Results []memoryResult `json:"results"`
}

func (d *Daemon) searchMemory(x *exchange) error {
	page, err := x.page(10)
	if err != nil {
		return err
	}
	found, err := d.memory.Search(x.Context(), x.URL.Query().Get("q"), memory.Options{Limit: page.Limit})
	results := make([]memoryResult, len(found))
	for i, e := range found {
		results[i] = memoryResult{e.Kind, e.Key, e.Text()}
		switch e.Kind {
		case memory.KindMessage:
			results[i].Key = e.Conversation
		case memory.KindFact:
			results[i].Key = strconv.FormatInt(e.ID, 10)
		}
	}
	return x.ok(memoryResults{results}, err)
}

type memoryList struct {
	Entries []memory.Entry `json:"entries"`
	more
}

func (d *Daemon) listMemory(x *exchange) error {
	query := x.URL.Query()
	kinds, err := memory.KindsNamed(query.Get("kind"))
	if err != nil {
		return err
	}
	page, err := x.page(defaultLimit)
	if err != nil {
		return err
	}
	entries, next, err := d.memory.List(x.Context(), kinds, query.Get("q"), page)
	return x.ok(memoryList{entries, after(next)}, err)
}

func (d *Daemon) memoryEntry(x *exchange) (memory.Entry, error) {
	text := chi.URLParam(x.Request, "id")
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return memory.Entry{}, memory.TextMemoryNoEntry.With("id", msg.Clip(text, 40))
	}
	return d.memory.Get(x.Context(), id)
}

type newMemory struct {
	Kind memory.Kind `json:"kind"`
	memory.Patch
}

func (d *Daemon) addMemory(x *exchange) error {
	var request newMemory
	if err := x.decode(&request); err != nil {
		return err
	}
	e, err := d.memory.Add(request.Kind, request.Patch)
	if err != nil {
		return err
	}
	return x.ok(e, d.auditMemory("add_memory", e, textMemoryAdded.With("id", e.ID)))
}

func (d *Daemon) editMemory(x *exchange) error {
	var patch memory.Patch
	e, err := d.memoryEntry(x)
	if err == nil {
		err = x.decode(&patch)
	}
	if err == nil {
		e, err = d.memory.Edit(e.ID, patch)
	}
	if err != nil {
		return err
	}
	return x.ok(e, d.auditMemory("edit_memory", e, textMemoryEdited.With("id", e.ID)))
}

func (d *Daemon) deleteMemory(x *exchange) error {
	e, err := d.memoryEntry(x)
	if err == nil {
		err = d.memory.Delete(e)
	}
	if err != nil {
		return err
	}
	return x.done(http.StatusNoContent, d.auditMemory("delete_memory", e, textMemoryStruck.With("id", e.ID)))
}

// auditMemory leaves the text out: what the user strikes should not live on in the audit.
func (d *Daemon) auditMemory(action string, e memory.Entry, detail *msg.Message) error {
	arguments, err := json.Marshal(map[string]any{"id": e.ID, "kind": e.Kind, "key": e.Key}, json.Deterministic(true))
	if err != nil {
		return err
	}
	return d.db.AddAudit(store.AuditEntry{Tool: action, Status: store.AuditApplied, Caller: "http", Study: e.Study, Arguments: arguments, Detail: detail})
}

type memoryExport struct {
	Version int            `json:"version"`
	Entries []memory.Entry `json:"entries"`
}

func (d *Daemon) exportMemory(x *exchange) error {
	entries, err := d.memory.All(x.Context(), memory.Learned...)
	if err != nil {
		return err
	}
	body, err := json.Marshal(memoryExport{1, entries}, msg.JSON(x.language()), jsontext.Multiline(true))
	if err == nil {
		x.attach("txagent-memory.json", "application/json; charset=utf-8", bytes.NewReader(body))
	}
	return err
}
