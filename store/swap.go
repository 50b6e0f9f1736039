package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"txagent/store/backup"
	"txagent/store/disk"
)

// A swap replaces the database and the uploads, and keeps the old ones aside. It is built
// in a folder of its own, and is decided when that drops its suffix. From then on each step is
// one rename or removal that tells by its effect whether it has been made, so that whoever
// takes the data folder next finishes what a kill cut short. What is left then means nothing.
const (
	swapName      = "swap" // holds a folder for each
	undecidedSwap = ".partial"
	asideName     = "aside"

	swapNotice = "notice.json" // gone once the state has it
	swapOld    = "old"         // gone once it holds all that is replaced
	swapNew    = "new"
)

// pendingSwap gives the folder of the swap that is decided and has steps left, or "".
func pendingSwap(folder string) (string, error) {
	if disk.Absent(filepath.Join(folder, swapName)) {
		return "", nil
	}
	entries, err := os.ReadDir(filepath.Join(folder, swapName))
	toGo := []string{swapNotice, swapOld, filepath.Join(swapNew, UploadsName), filepath.Join(swapNew, databaseName)}
	for _, entry := range entries {
		swap := filepath.Join(folder, swapName, entry.Name())
		left := func(name string) bool { return !disk.Absent(filepath.Join(swap, name)) }
		if entry.IsDir() && !strings.HasSuffix(swap, undecidedSwap) && slices.ContainsFunc(toGo, left) {
			return swap, nil
		}
	}
	return "", err
}

// clearSwaps deletes leftovers, when no swap is pending. The next start tries again.
func (db *DB) clearSwaps() { _ = os.RemoveAll(db.path(swapName)) }

// stage decides on a swap, for what fill puts into an empty folder.
func (db *DB) stage(ctx context.Context, fill func(into string) (Notice, error)) error {
	unlock, err := backup.Lock(ctx, db.folder)
	if err != nil {
		return err
	}
	defer unlock()
	if swap, err := pendingSwap(db.folder); err != nil {
		return err
	} else if swap != "" {
		return textSwapUnfinished.With()
	}
	work, err := disk.Scratch(db.path(swapName), "*"+undecidedSwap)
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	into := filepath.Join(work, swapNew)
	if err = errors.Join(os.Mkdir(into, 0o700), os.Mkdir(filepath.Join(work, swapOld), 0o700)); err != nil {
		return err
	}
	notice, err := fill(into)
	if err != nil {
		return err
	}
	disk.SyncFolder(filepath.Join(into, UploadsName))
	disk.SyncFolder(into)
	if err = writeJSON(filepath.Join(work, swapNotice), notice); err != nil {
		return err
	}
	disk.SyncFolder(db.folder)
	return disk.Move(work, strings.TrimSuffix(work, undecidedSwap))
}

// finishSwap makes the steps that are left, if any. The database is closed.
func (db *DB) finishSwap() error {
	swap, err := pendingSwap(db.folder)
	if swap == "" {
		return err
	}
	unlock, err := backup.Lock(context.Background(), db.folder)
	if err != nil {
		return err
	}
	defer unlock()
	for _, step := range db.swapSteps(swap) {
		if err = step(); err != nil {
			return err
		}
	}
	db.damaged.Store(false)
	db.clearSwaps()
	return nil
}

func (db *DB) swapSteps(swap string) []func() error {
	steps := []func() error{func() error { return db.announceSwap(swap) }}
	old := filepath.Join(swap, swapOld)
	for _, name := range []string{journalName, walName, indexName, databaseName, UploadsName} {
		steps = append(steps, func() error {
			if disk.Absent(old) { // what has that name now is new
				return nil
			}
			return moveIfThere(db.path(name), filepath.Join(old, name))
		})
	}
	steps = append(steps, func() error {
		if err := os.MkdirAll(db.path(asideName), 0o700); err != nil {
			return err
		}
		return moveIfThere(old, db.path(asideName, filepath.Base(db.state.Notice.Aside)))
	})
	for _, name := range []string{UploadsName, databaseName} {
		steps = append(steps, func() error { return moveIfThere(filepath.Join(swap, swapNew, name), db.path(name)) })
	}
	return steps
}

func moveIfThere(from, to string) error {
	if disk.Absent(from) {
		return nil
	}
	return disk.Move(from, to)
}

// announceSwap saves what must outlive the old database: its ids, and the notice.
func (db *DB) announceSwap(swap string) error {
	var notice Notice
	if err := readJSON(filepath.Join(swap, swapNotice), &notice); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	why := "replaced"
	if db.damaged.Load() {
		why = "damaged"
	}
	notice.Time = time.Now()
	stem, err := filepath.Abs(db.path(asideName, notice.Time.Format(backup.StampStyle)+"-"+why))
	if err != nil {
		return err
	}
	notice.Aside = stem
	for number := 2; disk.Exists(notice.Aside); number++ {
		notice.Aside = stem + "-" + strconv.Itoa(number)
	}
	if notice.Kind == StartedEmpty {
		notice.Backup = backup.KeepLatest(db.folder)
	}
	if err = db.noteIDs(true); err != nil {
		return err
	}
	if err = db.changeState(func(s *state) {
		s.Notice = notice
		s.Swapped = true
	}); err != nil {
		return err
	}
	defer disk.SyncFolder(swap)
	return os.Remove(filepath.Join(swap, swapNotice))
}
