package store

import (
	"context"
	"database/sql/driver"
	"iter"
	"time"

	"txagent/store/msg"
)

const chunkRows = 500

// TableHead is a stored table without its rows.
type TableHead struct {
	ID      int64
	Columns []string
	Total   int
	Note    *msg.Message
	Upload  int64 // zero unless it is a sheet of an upload
	Origin  *Origin
	Doubts  Doubts
	Basis   Basis
	Wording []Wording // by column
	Title   Title
	// GuessedFrom names the file whose encoding an earlier release guessed at to make this table.
	GuessedFrom string
}

// Title says what a table holds, and names its exports.
type Title struct {
	Subject string   `json:"subject,omitzero"` // the file or the study that it is about
	Tool    msg.Text `json:"tool,omitzero"`    // that made it
}

// Wording says which texts of a column are TxAgent's own words, which people may be shown
// in their language. All else is the user's text, and is never translated.
type Wording struct {
	Heading bool `json:"heading,omitzero"`
	// Cells is the column that the cells' words are from, such as "status".
	Cells string `json:"cells,omitzero"`
}

// Basis is the state of a study that a table was made from. It is zero for a table of none.
type Basis struct {
	Load string    `json:"load"`
	Time time.Time `json:"time"` // just before the first read
	// WhatIf has a sentence for each way in which the table supposes another state than that one.
	WhatIf []*msg.Message `json:"what_if,omitempty"`
}

// Origin is how a table was read from a sheet of an upload.
type Origin struct {
	Sheet      string   `json:"sheet"` // empty for a text file
	Hidden     bool     `json:"hidden"`
	Headerless bool     `json:"headerless,omitzero"` // its columns are A, B, C…
	Titles     []string `json:"titles,omitempty"`    // the rows above the header
}

// Doubts are what reading a file left open. The answer to a query inherits them.
type Doubts struct {
	Unsure   map[string]string `json:"unsure,omitempty"`   // by column, a value that could be either of two numbers
	Overflow []string          `json:"overflow,omitempty"` // the columns past the header's end, which only a slipped row fills
	Remarks  msg.Lines         `json:"remarks,omitempty"`  // what its user should know
	// Unaccounted has the sheet's rows that are neither in the table nor its titles or header, such as "7-9".
	Unaccounted []string `json:"unaccounted,omitempty"`
}

// EncodedTable is ready to be saved, so that the one writer is held briefly.
type EncodedTable struct {
	head   TableHead
	chunks []driver.Value
}

// EncodeTable takes rows of JSON values under a head, whose id and total it ignores.
func EncodeTable(head TableHead, rows iter.Seq[[]any]) (*EncodedTable, error) {
	t := &EncodedTable{head: head}
	var chunk []any // which encodes faster than [][]any
	flush := func() error {
		encoded, err := asPacked{chunk}.Value()
		t.chunks = append(t.chunks, encoded)
		t.head.Total += len(chunk)
		chunk = chunk[:0]
		return err
	}
	for row := range rows {
		if len(chunk) == chunkRows {
			if err := flush(); err != nil {
				return nil, err
			}
		}
		chunk = append(chunk, row)
	}
	if len(chunk) == 0 {
		return t, nil
	}
	return t, flush()
}

// SaveTable stores a table, and returns an id that is never reused. An empty owner is no
// conversation.
func (db *DB) SaveTable(owner string, t *EncodedTable) (id int64, err error) {
	err = db.write(func(w *writer) { id = w.addTable(owner, 0, t) })
	return id, err
}

func (w *writer) addTable(owner string, upload int64, t *EncodedTable) int64 {
	id := w.exec(`
		INSERT INTO tables (owner, created_at, columns, total, note, upload, origin, doubts, basis, wording, title)
		VALUES (nullif(?, ''), ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?)`,
		owner, time.Now().UnixMicro(), asJSON{t.head.Columns}, t.head.Total, asJSON{t.head.Note}, upload,
		asJSON{t.head.Origin}, asJSON{t.head.Doubts}, asJSON{t.head.Basis}, asJSON{t.head.Wording}, asJSON{t.head.Title})
	for i, chunk := range t.chunks {
		w.exec(`INSERT INTO table_chunks VALUES (?, ?, ?, ?)`, id, i*chunkRows, min((i+1)*chunkRows, t.head.Total), chunk)
	}
	return id
}

const selectHead = `SELECT id, columns, total, note, coalesce(upload, 0), origin, doubts, basis, wording, title, coalesce(guessed_from, '') FROM tables `

// usableBy picks the tables of the owner ?1, and those of the uploads attached to it.
// Outside a conversation the caller is the user, who may use every upload.
const usableBy = `(owner IS nullif(?1, '') OR upload IN (SELECT upload FROM attachments WHERE conversation = ?1))`

func (h *TableHead) fields() []any {
	return []any{
		&h.ID, asJSON{&h.Columns}, &h.Total, asJSON{&h.Note}, &h.Upload, asJSON{&h.Origin}, asJSON{&h.Doubts},
		asJSON{&h.Basis}, asJSON{&h.Wording}, asJSON{&h.Title}, &h.GuessedFrom,
	}
}

// TableHead finds a table. Its ID is zero if there is none.
func (db *DB) TableHead(ctx context.Context, id int64) (TableHead, error) {
	return selectOne(ctx, db, nil, (*TableHead).fields, selectHead+`WHERE id = ?`, id)
}

// UsableTableHead is TableHead among the tables that an owner may use.
func (db *DB) UsableTableHead(ctx context.Context, owner string, id int64) (TableHead, error) {
	return selectOne(ctx, db, nil, (*TableHead).fields, selectHead+`WHERE `+usableBy+` AND id = ?2`, owner, id)
}

// TableRows reads the rows from start up to stop, or none if the table is gone.
func (db *DB) TableRows(ctx context.Context, id int64, start, stop int) ([][]any, error) {
	type chunk struct {
		start int
		rows  [][]any
	}
	chunks, err := selectAll(ctx, db, func(c *chunk) []any { return []any{&c.start, asJSON{&c.rows}} },
		`SELECT start, rows FROM table_chunks WHERE table_id = ? AND stop > ? AND start < ? ORDER BY stop`, id, start, stop)
	rows := make([][]any, 0, stop-start)
	for _, c := range chunks {
		rows = append(rows, c.rows[max(start-c.start, 0):min(stop-c.start, len(c.rows))]...)
	}
	return rows, err
}

// NewestTables lists the ids of the latest tables that an owner may use, newest first.
func (db *DB) NewestTables(ctx context.Context, owner string, limit int) ([]int64, error) {
	return selectAll(ctx, db, whole[int64], `SELECT id FROM tables WHERE `+usableBy+` ORDER BY id DESC LIMIT ?2`, owner, limit)
}

// DeleteOwnerlessTables deletes those saved before a time, except the sheets of uploads.
func (db *DB) DeleteOwnerlessTables(before time.Time) error {
	return db.exec(`DELETE FROM tables WHERE owner IS NULL AND upload IS NULL AND created_at < ?`, before.UnixMicro())
}
