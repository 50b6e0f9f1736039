package table

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"txagent/store"
	"txagent/store/msg"
)

// OwnerlessLife is how long a table or an upload lasts that belongs to no conversation.
const OwnerlessLife = 7 * 24 * time.Hour

const handlesListed = 10

// Store keeps tables under handles such as "t12", which are never reused. A table's
// owner is the conversation that it lasts as long as, or "" for seven days.
type Store struct {
	db     *store.DB
	limits limits
	// querying admits one query at a time, since SQLite counts memory for the whole process.
	querying chan struct{}
	// AskEncoding gives the question for an upload whose encoding is in doubt.
	AskEncoding func(ctx context.Context, file string) error
}

// NewStore keeps tables in db.
func NewStore(db *store.DB) *Store {
	return &Store{db: db, limits: defaultLimits(), querying: make(chan struct{}, 1)}
}

// Save stores a table and returns its handle.
func (s *Store) Save(owner string, t *Table) (handle string, err error) {
	rows, err := t.plainRows()
	if err != nil {
		return "", err
	}
	encoded, err := store.EncodeTable(store.TableHead{Columns: t.Columns, Title: t.Title, Note: t.Note, Doubts: t.Doubts, Basis: t.Basis, Wording: t.Wording}, slices.Values(rows))
	if err != nil {
		return "", err
	}
	id, err := s.db.SaveTable(owner, encoded)
	if err != nil {
		return "", err
	}
	return Handle(id), nil
}

func (t *Table) plainRows() ([][]any, error) {
	rows := make([][]any, len(t.Rows))
	cells := make([]any, 0, len(t.Rows)*len(t.Columns))
	for r, row := range t.Rows {
		if len(row) != len(t.Columns) {
			return nil, fmt.Errorf("row %d has %d cells for %d columns", r+1, len(row), len(t.Columns))
		}
		for c, cell := range row {
			cell, err := t.finite(cell, r, c)
			if err != nil {
				return nil, err
			}
			cells = append(cells, cell)
		}
		rows[r] = slices.Clip(cells[len(cells)-len(row):])
		if r < len(t.written) {
			rows[r] = t.written[r].After(rows[r])
		}
	}
	return rows, nil
}

// finite is Plain for a cell that is to be stored, as JSON.
func (t *Table) finite(cell any, row, column int) (any, error) {
	cell = Plain(cell)
	if number, ok := cell.(float64); ok && (math.IsNaN(number) || math.IsInf(number, 0)) {
		return nil, textTableNotFinite.With("row", row+1, "column", msg.Clip(t.Columns[column], 80))
	}
	return cell, nil
}

// Load reads one of the owner's tables, or a sheet of an upload that is attached to it.
// Its numbers are float64.
func (s *Store) Load(ctx context.Context, owner, handle string) (*Table, error) {
	return s.LoadUpTo(ctx, owner, handle, WholeSize)
}

// LoadUpTo is Load for a table of at most some size.
func (s *Store) LoadUpTo(ctx context.Context, owner, handle string, most Size) (*Table, error) {
	head, err := s.db.UsableTableHead(ctx, owner, idOf(handle))
	if err != nil {
		return nil, err
	}
	if head.ID == 0 {
		return nil, s.notFound(ctx, owner, handle)
	}
	if head.GuessedFrom != "" {
		return nil, s.refuseGuessed(ctx, head)
	}
	if err = most.Check(Handle(head.ID), head.Total, len(head.Columns)); err != nil {
		return nil, err
	}
	return s.read(ctx, head, 0, head.Total)
}

func (s *Store) refuseGuessed(ctx context.Context, head store.TableHead) error {
	remake := textTableFromGuess.With("handle", Handle(head.ID), "file", head.GuessedFrom)
	if head.Upload == 0 || s.AskEncoding == nil {
		return remake
	}
	return cmp.Or(s.AskEncoding(ctx, FileID(head.Upload)), error(remake))
}

// Page reads up to limit rows of any owner's table, or all from offset on if limit is negative.
func (s *Store) Page(ctx context.Context, handle string, offset, limit int) (t *Table, total int, err error) {
	head, err := s.db.TableHead(ctx, idOf(handle))
	if err != nil {
		return nil, 0, err
	}
	if head.ID == 0 {
		return nil, 0, textTableGone.With("handle", msg.Clip(handle, 40))
	}
	offset = min(max(offset, 0), head.Total)
	if limit < 0 || limit > head.Total-offset {
		limit = head.Total - offset
	}
	if err = WholeSize.Check(Handle(head.ID), limit, len(head.Columns)); err != nil {
		return nil, 0, err
	}
	t, err = s.read(ctx, head, offset, offset+limit)
	return t, head.Total, err
}

// Sweep deletes the tables that have no owner and are more than seven days old.
func (s *Store) Sweep() error { return s.db.DeleteOwnerlessTables(time.Now().Add(-OwnerlessLife)) }

func (s *Store) read(ctx context.Context, head store.TableHead, start, stop int) (*Table, error) {
	rows, err := s.db.TableRows(ctx, head.ID, start, stop)
	if err != nil {
		return nil, err
	}
	if len(rows) != stop-start { // deleted since its head was read
		return nil, textTableGone.With("handle", Handle(head.ID))
	}
	source, err := s.sourceOf(ctx, head)
	t := &Table{Columns: head.Columns, Rows: rows, Title: head.Title, Note: head.Note, Source: source, Doubts: head.Doubts, Basis: head.Basis, Wording: head.Wording}
	t.detachWritten()
	return t, err
}

func (s *Store) notFound(ctx context.Context, owner, handle string) error {
	ids, err := s.db.NewestTables(ctx, owner, handlesListed+1)
	if err != nil {
		return err
	}
	if len(ids) == 0 {
		return TextNoTablesYet.With("handle", msg.Clip(handle, 40))
	}
	handles := make([]string, len(ids))
	for i, id := range ids {
		handles[i] = Handle(id)
	}
	if len(ids) > handlesListed {
		handles[handlesListed] = "…"
	}
	return TextTableNotYours.With("handle", msg.Clip(handle, 40), "handles", strings.Join(handles, ", "))
}

// Handle names a stored table.
func Handle(id int64) string { return "t" + strconv.FormatInt(id, 10) }

// idOf is zero, which no table has, for what is not a handle.
func idOf(handle string) int64 {
	id, _ := strconv.ParseInt(strings.TrimLeft(handle, "tT"), 10, 64)
	if !strings.EqualFold(handle, Handle(id)) {
		return 0
	}
	return id
}
