package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"math"
)

// writer runs statements in a transaction and remembers the first error, so that
// callers need not check each one.
type writer struct {
	db         *DB
	tx         *sql.Tx
	unprepared []string
	err        error
}

// write runs do in one transaction. It takes no context: a record of what has
// happened is never abandoned because its caller left.
func (db *DB) write(do func(w *writer)) error {
	if db.damaged.Load() {
		return TextDataDamaged.With()
	}
	err := db.transact(do)
	if err == nil {
		db.setRefusal(nil)
	}
	return db.explain(err)
}

func (db *DB) transact(do func(w *writer)) error {
	tx, err := db.writer.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	w := &writer{db: db, tx: tx}
	do(w)
	if w.err != nil {
		_ = tx.Rollback() // SQLite may have rolled back by itself
		return w.err
	}
	if err = tx.Commit(); err != nil {
		return err
	}
	// The one connection is free again, so statements can be prepared for next time.
	for _, query := range w.unprepared {
		db.prepare(query)
	}
	return nil
}

func (db *DB) prepare(query string) {
	if _, done := db.statements.Load(query); done {
		return
	}
	if statement, err := db.writer.PrepareContext(context.Background(), query); err == nil {
		db.statements.Store(query, statement)
	}
}

// exec returns the id of the row that the statement inserted, if any.
func (w *writer) exec(query string, args ...any) (id int64) {
	if w.err != nil {
		return 0
	}
	ctx := context.Background()
	var result sql.Result
	if statement, ok := w.db.statements.Load(query); ok {
		result, w.err = w.tx.StmtContext(ctx, statement.(*sql.Stmt)).ExecContext(ctx, args...)
	} else {
		w.unprepared = append(w.unprepared, query)
		result, w.err = w.tx.ExecContext(ctx, query, args...)
	}
	if w.err == nil {
		id, w.err = result.LastInsertId()
	}
	return id
}

// exec runs one statement as a transaction.
func (db *DB) exec(query string, args ...any) error {
	return db.write(func(w *writer) { w.exec(query, args...) })
}

// selectAll reads every row of a query; fields lists where a row's columns go.
func selectAll[T any](ctx context.Context, db *DB, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := db.reader.QueryContext(ctx, query, args...)
	all, err := scanAll(rows, err, fields)
	return all, db.explain(err)
}

// scanAll reads and closes what a query returned.
func scanAll[T any](rows *sql.Rows, err error, fields func(*T) []any) ([]T, error) {
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		all = append(all, *new(T))
		if err = rows.Scan(fields(&all[len(all)-1])...); err != nil {
			return nil, err
		}
	}
	return all, rows.Err()
}

// selectOne reads the first row of a query, or returns missing (which may be nil)
// with the zero row.
func selectOne[T any](ctx context.Context, db *DB, missing error, fields func(*T) []any, query string, args ...any) (row T, err error) {
	err = db.reader.QueryRowContext(ctx, query, args...).Scan(fields(&row)...)
	if errors.Is(err, sql.ErrNoRows) {
		return row, missing
	}
	return row, db.explain(err)
}

// whole is the fields function of a row with one column.
func whole[T any](value *T) []any { return []any{value} }

// writeSynced is write for what must survive a power cut.
func (db *DB) writeSynced(do func(w *writer)) error {
	if err := db.write(do); err != nil {
		return err
	}
	return db.Sync()
}

// Page asks for up to Limit rows whose keys are below Before, or the last rows for zero.
type Page struct {
	Before int64
	Limit  int
}

// selectPage runs a query whose last two parameters are the key's bound and the limit.
// next is the Before of the following page, or zero at the end.
func selectPage[T any](ctx context.Context, db *DB, page Page, fields func(*T) []any, key func(T) int64, query string, args ...any) (rows []T, next int64, err error) {
	rows, err = selectAll(ctx, db, fields, query, append(args, cmp.Or(page.Before, math.MaxInt64), page.Limit+1)...)
	if len(rows) > page.Limit {
		rows = rows[:page.Limit]
		next = key(rows[page.Limit-1])
	}
	return rows, next, err
}
