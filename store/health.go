package store

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"modernc.org/sqlite" // also the driver
	sqlite3 "modernc.org/sqlite/lib"

	"txagent/store/disk"
	"txagent/store/msg"
)

const retryEvery = 500 * time.Millisecond

// health is what has gone wrong with the folder.
type health struct {
	damaged atomic.Bool // nothing more is written
	full    atomic.Bool // the last write found no room

	mu           sync.Mutex
	state        state
	backupFailed *msg.Message
}

// damage is what our own checks find, beside SQLite's errors.
type damage string

func (d damage) Error() string { return string(d) }

const errLost = damage(databaseName + " is missing or empty")

func sqliteCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code()
	}
	return sqlite3.SQLITE_OK
}

func isDamage(err error) bool {
	_, found := errors.AsType[damage](err)
	primary := sqliteCode(err) & 0xff
	return found || primary == sqlite3.SQLITE_CORRUPT || primary == sqlite3.SQLITE_NOTADB
}

func isFull(err error) bool {
	switch sqliteCode(err) {
	// SQLite reports a quota, and no room for its index of the log, as I/O errors.
	case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_FSYNC, sqlite3.SQLITE_IOERR_SHMSIZE:
		return true
	}
	return disk.Full(err)
}

// explain words a full disk and a damaged database, and takes note of them. Every error
// of SQLite's passes through it.
func (db *DB) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case isDamage(err):
		db.markDamaged(err)
		return TextDataDamaged.With()
	case isFull(err):
		db.setFull(true)
		return textDiskFull.With("folder", db.folder)
	}
	return err
}

func (db *DB) setFull(full bool) {
	if db.full.CompareAndSwap(!full, full) {
		db.NoticeChanged.Fire()
	}
}

// markDamaged stops all writing until the database passes its check. If it has not by the next
// start, that sets it aside.
func (db *DB) markDamaged(cause error) {
	if db.damaged.Swap(true) {
		return
	}
	slog.Error("the database is damaged", "cause", cause)
	if err := db.changeState(func(s *state) { s.Notice = Notice{Kind: Damaged, Time: time.Now()} }); err != nil {
		slog.Error("the damage was not noted for the next start", "error", err)
	}
}

// isOutOfReach reports whether err is about the way to the database, and says nothing of its content.
func isOutOfReach(err error) bool {
	switch sqliteCode(err) & 0xff {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR:
		return true
	}
	_, found := errors.AsType[*fs.PathError](err)
	return found
}

// Refused reports whether err is a full disk or damage, of which Notice tells the user.
func Refused(err error) bool { return textDiskFull.Is(err) || TextDataDamaged.Is(err) }

// WhenThereIsRoom repeats a write that was Refused, until it passes, fails for another
// reason, or ctx ends.
func WhenThereIsRoom(ctx context.Context, write func() error) error {
	for {
		select {
		case <-ctx.Done():
			return write()
		case <-time.After(retryEvery):
		}
		if err := write(); !Refused(err) {
			return err
		}
	}
}
