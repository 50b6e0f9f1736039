package store

import (
	"context"
	"log/slog"
	"os"
	"time"
)

// SQLite also calls a failed read corruption, and a drive that was away for a moment is no
// damage. So a database that counts as damaged is checked whole, and stays in use if it passes.
const (
	firstCheckPause   = 250 * time.Millisecond
	longestCheckPause = 5 * time.Minute
)

// confirmDamage is the check at start-up, before the database is given up for an empty one.
func (db *DB) confirmDamage() error {
	switch err := db.checkWhole(context.Background()); {
	case isOutOfReach(err):
		return err
	case err != nil:
		return db.StageEmpty()
	}
	return db.markSound()
}

// KeepChecking lets writing go on once a damaged database passes its check, until ctx ends.
// The pause only grows, so that a fault which the check cannot see stays on show.
func (db *DB) KeepChecking(ctx context.Context) {
	opened, _ := os.Stat(db.path(databaseName)) // without it, no file is the same
	for pause := firstCheckPause; ; {
		changed := db.NoticeChanged.Next()
		var due <-chan time.Time
		if db.damaged.Load() {
			changed = nil
			due = time.After(pause)
			pause = min(2*pause, longestCheckPause)
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-due:
			if db.canGoOn(ctx, opened) {
				_ = db.markSound() // if that is not saved, the next start checks again
			}
		}
	}
}

func (db *DB) canGoOn(ctx context.Context, opened os.FileInfo) bool {
	// Were another file in its place, that would be checked and the old one written to.
	inPlace := func(open os.FileInfo, name string) bool {
		named, err := os.Stat(db.path(name))
		return err == nil && os.SameFile(open, named)
	}
	log, _ := db.wal.Stat()
	if !inPlace(opened, databaseName) || !inPlace(log, walName) || db.checkWhole(ctx) != nil {
		return false
	}
	if swap, err := pendingSwap(db.folder); swap != "" || err != nil { // it is about to be replaced
		return false
	}
	// A page that was misread may be cached. The writer drops its own, and a write makes the readers drop theirs.
	return db.transact(func(w *writer) {
		w.exec(`PRAGMA shrink_memory`)
		w.exec(`INSERT OR REPLACE INTO settings VALUES ('checked', ?)`, asJSON{time.Now()})
	}) == nil
}

// checkWhole has a connection of its own, with nothing cached.
func (db *DB) checkWhole(ctx context.Context) error {
	pool := connectReadOnly(db.folder)
	defer pool.Close()
	_, err := inspect(ctx, pool, db.folder, "integrity_check")
	return err
}

func (db *DB) markSound() error {
	slog.Warn("the database passes its check after all, and stays in use")
	defer db.damaged.Store(false) // last, or a new notice could be wiped
	return db.changeState(func(s *state) { s.Notice = Notice{} })
}
