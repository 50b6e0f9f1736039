// Package memory keeps what TxAgent has learned: notes, facts, gotchas, snippets and past
// messages, under one ranked search. Nothing is cut short or evicted, and a text that is
// overwritten is kept.
package memory

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"txagent/store"
)

// MaxEntries is the most of each kind. Messages have no limit.
const MaxEntries = 200_000

// Memory holds nothing itself but a lock; a database has one.
type Memory struct {
	db      *store.DB
	writing sync.Mutex // from looking for a repeat until the commit
	seeded  atomic.Bool
}

// New does no work.
func New(db *store.DB) *Memory { return &Memory{db: db} }

// batch gathers one transaction, and remembers the first error.
type batch struct {
	store.MemoryWrite
	db  *store.DB
	ctx context.Context
	err error
}

// write commits and syncs what plan gathers, and returns the first entry that it put.
func (m *Memory) write(plan func(*batch) error) (first Entry, err error) {
	b, err := m.commit(plan)
	if err != nil {
		return Entry{}, err
	}
	if len(b.Rows) > 0 {
		first = Entry(b.Rows[0].MemoryEntry)
	}
	return first, m.db.Sync()
}

func (m *Memory) commit(plan func(*batch) error) (*batch, error) {
	m.writing.Lock()
	defer m.writing.Unlock()
	b := &batch{db: m.db, ctx: context.Background()}
	planned := plan(b)
	if err := cmp.Or(b.err, planned, b.room()); err != nil {
		return nil, err
	}
	return b, m.db.WriteMemory(b.MemoryWrite)
}

func (b *batch) room() error {
	added := map[Kind]int{}
	for i := range b.Rows {
		if row := &b.Rows[i]; row.ID == 0 && row.Kind != KindMessage {
			added[row.Kind]++
		}
	}
	if len(added) == 0 {
		return nil
	}
	totals, err := b.db.MemoryTotals(b.ctx)
	for kind, count := range added {
		if totals[kind].Entries+count > MaxEntries {
			return textMemoryFull.With("limit", MaxEntries)
		}
	}
	return err
}

// found takes the results of a read.
func (b *batch) found(row store.MemoryEntry, err error) Entry {
	b.err = cmp.Or(b.err, err)
	return Entry(row)
}

// twin is the stored entry that e repeats. Its ID is zero if there is none.
func (b *batch) twin(e Entry) Entry {
	return b.found(b.db.MemoryByIdentity(b.ctx, e.Kind, e.identity()))
}

// put saves e as of now, in place of old unless that is the zero Entry.
func (b *batch) put(e, old Entry) {
	now := now()
	e.ID = old.ID
	e.CreatedAt = cmp.Or(old.CreatedAt, now)
	e.UpdatedAt = now
	// A gotcha that gains its first correction loses nothing.
	solved := old.Kind == KindGotcha && old.Correction == "" && old.Content == e.Content
	if old.ID != 0 && !solved && old.Text() != e.Text() {
		e.Earlier = append(e.Earlier, store.EarlierText{Text: old.Text(), Until: now})
	}
	b.err = cmp.Or(b.err, e.Check())
	if b.err == nil {
		b.Rows = append(b.Rows, e.row())
	}
}

// Find looks up a note by its key, a gotcha by its signature or a snippet by its name.
// The ID is zero if there is none.
func (m *Memory) Find(ctx context.Context, kind Kind, key string) (Entry, error) {
	if err := m.seedFor(kind); err != nil {
		return Entry{}, err
	}
	row, err := m.db.MemoryByIdentity(ctx, kind, Entry{Kind: kind, Key: key}.identity())
	return Entry(row), err
}

// Save adds a note or a snippet, or overwrites the one that has its key.
func (m *Memory) Save(e Entry) (saved Entry, isNew bool, err error) {
	saved, err = m.write(func(b *batch) error {
		old := b.twin(e)
		isNew = old.ID == 0
		if e.Kind == KindSnippet {
			b.inherit(&e, old)
		}
		b.put(e, old)
		return nil
	})
	return saved, isNew, err
}

// Import adds entries in one transaction, with their dates, counts and earlier texts. It
// skips those that repeat an entry, which stays as it is, and those that fail Check.
func (m *Memory) Import(entries []Entry) (added, skipped int, err error) {
	if err = m.seedFor(KindGotcha); err != nil {
		return 0, 0, err
	}
	_, err = m.write(func(b *batch) error {
		b.adopt(entries)
		added = len(b.Rows)
		return nil
	})
	if err != nil {
		return 0, 0, err
	}
	return added, len(entries) - added, nil
}

func (b *batch) adopt(entries []Entry) {
	taken := map[[2]string]bool{}
	now := time.Now()
	for _, e := range entries {
		identity := [2]string{string(e.Kind), e.identity()}
		if e.Check() != nil || taken[identity] {
			continue
		}
		old := b.twin(e)
		replacesStarter := old.Source == SourceStarter && e.Source != SourceStarter && e.Correction != ""
		if old.ID != 0 && !replacesStarter {
			continue
		}
		taken[identity] = true
		e.ID = old.ID
		e.Source = cmp.Or(e.Source, SourceImport)
		for _, date := range []time.Time{e.UpdatedAt, now} {
			if e.CreatedAt.IsZero() {
				e.CreatedAt = date
			}
		}
		if e.UpdatedAt.IsZero() {
			e.UpdatedAt = e.CreatedAt
		}
		b.Rows = append(b.Rows, e.row())
	}
}

// now is as exact as the database.
func now() time.Time { return time.Now().Truncate(time.Microsecond) }
