package store

import (
	"context"
	"time"
)

// MemoryKind is the sort of an entry of memory.
type MemoryKind string

// MemoryEntry is a row of memory.
type MemoryEntry struct {
	ID           int64      `json:"id"`
	Kind         MemoryKind `json:"kind"`
	Key          string     `json:"key"` // a note's key, a gotcha's signature or a snippet's name
	Category     string     `json:"category"`
	Content      string     `json:"content"` // a gotcha's error, a snippet's code
	Study        string     `json:"study"`
	Source       string     `json:"source"`
	Conversation string     `json:"conversation"`
	CreatedAt    time.Time  `json:"created_at"`
	UpdatedAt    time.Time  `json:"updated_at"`
	// Count is how often a fact was repeated, a gotcha was hit or a snippet worked.
	Count       int           `json:"count"`
	Description string        `json:"description,omitempty"` // of a snippet
	Tags        []string      `json:"tags,omitempty"`        // of a snippet
	Correction  string        `json:"correction,omitempty"`  // of a gotcha
	Code        string        `json:"code,omitempty"`        // the line on which a gotcha was hit
	Role        string        `json:"role,omitempty"`        // of a message
	Seq         int64         `json:"seq,omitzero"`          // of a message
	Earlier     []EarlierText `json:"earlier,omitempty"`     // oldest first; only lists have it

	Place MemoryPlace `json:"-"`
}

// EarlierText is what an entry said before it was overwritten.
type EarlierText struct {
	Text  string    `json:"text"`
	Until time.Time `json:"until"`
}

// MemoryRow is an entry to be written, with what it is found by. With an ID it replaces
// that entry. Its Earlier texts are added to those that are kept.
type MemoryRow struct {
	MemoryEntry
	Identity, Shape, Terms string
}

const (
	insertMemory = `
		INSERT INTO memory (identity, shape, key, category, study, source, conversation, updated_at, count, length, terms,
			content, description, correction, code, tags, kind, created_at, role, seq, thread, place)
		VALUES (nullif(?, ''), nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?21, ''), coalesce(
			(SELECT place + 1 FROM memory WHERE thread = ?21
				AND NOT EXISTS (SELECT 1 FROM memory next WHERE next.place = memory.place + 1) ORDER BY seq DESC),
			(SELECT iif(?21 = '', place + 1, (place >> 24) + 1 << 24) FROM memory WHERE place BETWEEN ?22 AND ?23 ORDER BY place DESC),
			?22 + (1 << 24)))`
	updateMemory = `
		UPDATE memory SET identity = ?, shape = nullif(?, ''), key = ?, category = ?, study = ?, source = ?, conversation = ?,
			updated_at = ?, count = ?, length = ?, terms = ?, content = ?, description = ?, correction = ?, code = ?, tags = ?
		WHERE id = ?`
)

// MemoryWrite is one transaction on memory.
type MemoryWrite struct {
	Delete []int64
	Rows   []MemoryRow
	// HitIn is a conversation that ran into the gotchas among Rows.
	HitIn string
	// Mark is a setting that becomes true.
	Mark string
}

// WriteMemory commits without a sync, and fills in the ids of new rows.
func (db *DB) WriteMemory(change MemoryWrite) error {
	db.prepare(insertMemory)
	return db.write(func(w *writer) {
		if len(change.Delete) > 0 {
			w.exec(`DELETE FROM memory WHERE id IN (SELECT value FROM json_each(?))`, asJSON{change.Delete})
		}
		var firstNew int64
		for i := range change.Rows {
			row := &change.Rows[i]
			if added := w.putMemory(row); added && firstNew == 0 {
				firstNew = row.ID
			}
			if change.HitIn != "" {
				w.exec(`INSERT OR IGNORE INTO memory_hits SELECT id, ? FROM conversations WHERE id = ?`, row.Identity, change.HitIn)
			}
		}
		if firstNew != 0 {
			w.exec(`INSERT INTO memory_index (rowid, terms) SELECT place, terms FROM memory WHERE id >= ? ORDER BY +place`, firstNew)
		}
		if change.Mark != "" {
			w.exec(`INSERT OR REPLACE INTO settings VALUES (?, 'true')`, change.Mark)
		}
	})
}

func (w *writer) putMemory(r *MemoryRow) (added bool) {
	values := []any{r.Identity, r.Shape, r.Key, r.Category, r.Study, r.Source, r.Conversation, r.UpdatedAt.UnixMicro(), r.Count,
		len(r.Terms), r.Terms, r.Content, r.Description, r.Correction, r.Code, asJSON{r.Tags}}
	if added = r.ID == 0; added {
		thread := ""
		if r.Kind == MemoryMessage {
			thread = r.Conversation
		}
		shelf := ShelfOf(r.Kind)
		r.ID = w.exec(insertMemory, append(values, r.Kind, r.CreatedAt.UnixMicro(), r.Role, r.Seq, thread, shelf.First, shelf.Last)...)
	} else {
		w.exec(updateMemory, append(values, r.ID)...)
	}
	for _, earlier := range r.Earlier {
		w.exec(`INSERT INTO memory_earlier VALUES (?, ?, ?)`, r.ID, earlier.Until.UnixMicro(), earlier.Text)
	}
	return added
}

const selectMemory = `
	SELECT id, place, kind, key, category, content, study, source, conversation, created_at, updated_at, count,
		description, nullif(tags, '[]'), correction, code, role, seq FROM memory `

func (e *MemoryEntry) fields() []any {
	return []any{&e.ID, &e.Place, &e.Kind, &e.Key, &e.Category, &e.Content, &e.Study, &e.Source, &e.Conversation, micros{&e.CreatedAt},
		micros{&e.UpdatedAt}, &e.Count, &e.Description, asJSON{&e.Tags}, &e.Correction, &e.Code, &e.Role, &e.Seq}
}

func (db *DB) memories(ctx context.Context, where string, args ...any) ([]MemoryEntry, error) {
	return selectOften(ctx, db, (*MemoryEntry).fields, selectMemory+where, args...)
}

func (db *DB) memory(ctx context.Context, where string, args ...any) (MemoryEntry, error) {
	found, err := db.memories(ctx, where+` LIMIT 1`, args...)
	if len(found) == 0 {
		return MemoryEntry{}, err
	}
	return found[0], err
}

// Memory finds an entry. Here and below, its ID is zero if there is none.
func (db *DB) Memory(ctx context.Context, id int64) (MemoryEntry, error) {
	return db.memory(ctx, `WHERE id = ?`, id)
}

// MemoryByIdentity finds the entry that another would repeat.
func (db *DB) MemoryByIdentity(ctx context.Context, kind MemoryKind, identity string) (MemoryEntry, error) {
	return db.memory(ctx, `WHERE kind = ? AND identity = ?`, kind, identity)
}

// MemoryByShape finds a snippet that is nearly the same as another, a named one first.
func (db *DB) MemoryByShape(ctx context.Context, shape string) (MemoryEntry, error) {
	return db.memory(ctx, `WHERE shape = ? ORDER BY source = 'auto', count DESC`, shape)
}

// MemoryAt reads the entries that are at any of these places, in the order of places.
func (db *DB) MemoryAt(ctx context.Context, places []MemoryPlace) ([]MemoryEntry, error) {
	return db.memories(ctx, `WHERE place IN (SELECT value FROM json_each(?)) ORDER BY place`, asJSON{places})
}

// MemoryPage lists a shelf, by kind and then newest first.
func (db *DB) MemoryPage(ctx context.Context, shelf Shelf, page Page) (entries []MemoryEntry, next int64, err error) {
	return selectPage(ctx, db, page, (*MemoryEntry).fields, func(e MemoryEntry) int64 { return int64(e.Place) },
		selectMemory+`WHERE place >= ?1 AND place < min(?2 + 1, ?3) ORDER BY place DESC LIMIT ?4`, shelf.First, shelf.Last)
}

// EarlierTexts gives those of some entries, by id.
func (db *DB) EarlierTexts(ctx context.Context, ids []int64) (map[int64][]EarlierText, error) {
	type row struct {
		entry int64
		EarlierText
	}
	rows, err := selectAll(ctx, db, func(r *row) []any { return []any{&r.entry, &r.Text, micros{&r.Until}} },
		`SELECT entry, text, until FROM memory_earlier WHERE entry IN (SELECT value FROM json_each(?)) ORDER BY rowid`, asJSON{ids})
	texts := map[int64][]EarlierText{}
	for _, r := range rows {
		texts[r.entry] = append(texts[r.entry], r.EarlierText)
	}
	return texts, err
}

// Preferences lists the latest facts and notes of that category that hold in a study.
func (db *DB) Preferences(ctx context.Context, study string) ([]MemoryEntry, error) {
	return db.memories(ctx, `WHERE category = 'preference' AND study COLLATE NOCASE IN ('', ?) ORDER BY updated_at DESC LIMIT 30`, study)
}

// CorrectedGotchas lists those with a correction that were met on this machine: of the
// latest, the three last and then the most frequent.
func (db *DB) CorrectedGotchas(ctx context.Context) ([]MemoryEntry, error) {
	return db.memories(ctx, `JOIN (
		SELECT id, row_number() OVER (ORDER BY updated_at DESC) AS age, count AS hits FROM (
			SELECT id, updated_at, count FROM memory WHERE correction != '' AND (count > 0 OR source != 'starter') ORDER BY updated_at DESC LIMIT 40)
		ORDER BY min(age, 4), hits DESC LIMIT 8) USING (id) ORDER BY min(age, 4), hits DESC`)
}

// UnsolvedGotchas lists those without a correction that a conversation ran into.
func (db *DB) UnsolvedGotchas(ctx context.Context, conversation string) ([]MemoryEntry, error) {
	return db.memories(ctx, `WHERE kind = 'gotcha' AND correction = ''
		AND identity IN (SELECT identity FROM memory_hits WHERE conversation = ?) ORDER BY id`, conversation)
}

// RememberedSeqs lists the numbers, from one on, of a conversation's messages in memory.
func (db *DB) RememberedSeqs(ctx context.Context, conversation string, from int64) ([]int64, error) {
	return selectOften(ctx, db, whole[int64], `SELECT seq FROM memory WHERE thread = ? AND seq >= ?`, conversation, from)
}

// LastRemembered finds a conversation's last message in memory, of one role or of any for "".
func (db *DB) LastRemembered(ctx context.Context, conversation, role string) (MemoryEntry, error) {
	return db.memory(ctx, `WHERE thread = ? AND ? IN ('', role) ORDER BY seq DESC`, conversation, role)
}
