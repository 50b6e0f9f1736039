package memory

import (
	"context"
	"math"
	"slices"
	"strings"

	"txagent/store"
)

// Learned is every kind but messages.
var Learned = []Kind{KindFact, KindSnippet, KindGotcha, KindNote}

// KindsNamed gives the one kind of that name, or for "" all but messages.
func KindsNamed(name string) ([]Kind, error) {
	switch {
	case name == "":
		return Learned, nil
	case slices.Contains(store.MemoryKinds, Kind(name)):
		return []Kind{Kind(name)}, nil
	default:
		return nil, textMemoryBadChoice.With("field", "kind", "choices", []string{"note", "fact", "gotcha", "snippet", "message"})
	}
}

// List gives a page of the kinds that KindsNamed gave, with their earlier texts: by kind
// and newest first, or best first if there is a query.
func (m *Memory) List(ctx context.Context, kinds []Kind, query string, page store.Page) (entries []Entry, next int64, err error) {
	if query != "" {
		entries, next, err = m.searchPage(ctx, kinds, query, page)
	} else if err = m.seedFor(kinds...); err == nil {
		var rows []store.MemoryEntry
		rows, next, err = m.db.MemoryPage(ctx, store.ShelfOf(kinds...), page)
		entries, err = entriesOf(rows, err)
	}
	if err != nil {
		return nil, 0, err
	}
	return entries, next, m.WithEarlier(ctx, entries)
}

// searchPage counts with the cursor how many results came before.
func (m *Memory) searchPage(ctx context.Context, kinds []Kind, query string, page store.Page) (entries []Entry, next int64, err error) {
	entries, err = m.Search(ctx, query, Options{Kinds: kinds, Limit: MaxResults})
	entries = entries[min(page.Before, int64(len(entries))):]
	if len(entries) > page.Limit {
		return entries[:page.Limit], page.Before + int64(page.Limit), err
	}
	return entries, 0, err
}

// All lists every entry of the kinds that KindsNamed gave, by kind and oldest first.
func (m *Memory) All(ctx context.Context, kinds ...Kind) ([]Entry, error) {
	entries, _, err := m.List(ctx, kinds, "", store.Page{Limit: math.MaxInt32})
	slices.Reverse(entries)
	return entries, err
}

// WithEarlier fills in the texts that these entries had before.
func (m *Memory) WithEarlier(ctx context.Context, entries []Entry) error {
	ids := make([]int64, len(entries))
	for i := range entries {
		ids[i] = entries[i].ID
	}
	texts, err := m.db.EarlierTexts(ctx, ids)
	for i := range entries {
		entries[i].Earlier = texts[entries[i].ID]
	}
	return err
}

// Get finds an entry by its id.
func (m *Memory) Get(ctx context.Context, id int64) (Entry, error) {
	row, err := m.db.Memory(ctx, id)
	if err == nil && row.ID == 0 {
		err = TextMemoryNoEntry.With("id", id)
	}
	return Entry(row), err
}

// Patch is the user's edit. A nil field stays as it is.
type Patch struct {
	Key         *string   `json:"key,omitzero"`
	Category    *string   `json:"category,omitzero"`
	Content     *string   `json:"content,omitzero"`
	Study       *string   `json:"study,omitzero"`
	Description *string   `json:"description,omitzero"`
	Correction  *string   `json:"correction,omitzero"`
	Tags        *[]string `json:"tags,omitzero"`
}

func (p Patch) applied(e Entry) (Entry, error) {
	for _, field := range []struct {
		name     string
		from, to *string
		fits     bool
	}{
		{"key", p.Key, &e.Key, e.Kind != KindFact},
		{"category", p.Category, &e.Category, e.Kind == KindFact || e.Kind == KindNote},
		{"content", p.Content, &e.Content, true},
		{"study", p.Study, &e.Study, e.Kind == KindFact},
		{"description", p.Description, &e.Description, e.Kind == KindSnippet},
		{"correction", p.Correction, &e.Correction, e.Kind == KindGotcha},
	} {
		if field.from == nil || *field.from == *field.to {
			continue
		}
		if !field.fits {
			return e, textMemoryNoField.With("field", field.name)
		}
		*field.to = *field.from
	}
	if p.Tags != nil {
		e.Tags = *p.Tags
	}
	e.Study = strings.TrimSpace(e.Study)
	e.Source = SourceUser
	return e, nil
}

// Add saves an entry that the user wrote. It never overwrites one.
func (m *Memory) Add(kind Kind, fields Patch) (Entry, error) {
	e, err := fields.applied(Entry{Kind: kind})
	if err == nil {
		err = m.seedFor(kind)
	}
	if err != nil {
		return Entry{}, err
	}
	return m.write(func(b *batch) error {
		if twin := b.twin(e); twin.ID != 0 {
			return textMemoryTaken.With("id", twin.ID)
		}
		b.put(e, Entry{})
		return nil
	})
}

// Edit changes an entry, which then counts as the user's own.
func (m *Memory) Edit(id int64, patch Patch) (Entry, error) {
	return m.write(func(b *batch) error {
		old, err := m.Get(b.ctx, id)
		if err != nil {
			return err
		}
		if old.Kind == KindMessage {
			return textMemoryMessageFixed.With()
		}
		e, err := patch.applied(old)
		if err != nil {
			return err
		}
		if twin := b.twin(e); twin.ID != 0 && twin.ID != id {
			return textMemoryTaken.With("id", twin.ID)
		}
		if e.Kind == KindSnippet && shapeOf(e.Content) != shapeOf(old.Content) {
			e.Count = 0
		}
		b.put(e, old)
		return nil
	})
}

// Delete removes entries with their earlier texts, or none if one has changed since it was read.
func (m *Memory) Delete(entries ...Entry) error {
	_, err := m.write(func(b *batch) error {
		for _, e := range entries {
			if e.Kind == KindMessage {
				return textMemoryMessageFixed.With()
			}
			if b.found(b.db.Memory(b.ctx, e.ID)).Version() != e.Version() {
				return textMemoryChanged.With()
			}
			b.Delete = append(b.Delete, e.ID)
		}
		return nil
	})
	return err
}

// Restore brings deleted entries back, or none if the key of one is in use again.
func (m *Memory) Restore(entries []Entry) error {
	_, err := m.write(func(b *batch) error {
		b.adopt(entries)
		if len(b.Rows) != len(entries) {
			return textMemoryChanged.With()
		}
		return nil
	})
	return err
}
