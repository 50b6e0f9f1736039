package store

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"txagent/store/backup"
	"txagent/store/disk"
	"txagent/store/msg"
)

const (
	backUpEvery = 24 * time.Hour
	// firstBackup is the age at which a new data folder is worth its first.
	firstBackup = time.Hour
)

// BackUp makes a manual backup of a data folder, whether or not a daemon has it open, and
// gives its path. target is a new file or a folder, or "" for the data folder's own.
func BackUp(ctx context.Context, folder, target string) (path string, err error) {
	switch swap, err := pendingSwap(folder); {
	case err != nil:
		return "", notBackedUp(err)
	case swap != "":
		return "", textSwapUnfinished.With()
	case !disk.Exists(filepath.Join(folder, databaseName)):
		return "", textNothingToBackUp.With("folder", folder)
	}
	path, err = backUp(ctx, folder, backup.Manual, target)
	if isDamage(err) {
		return "", textBackupOfDamaged.With("cause", err)
	}
	return path, notBackedUp(err)
}

// BackUp adds a backup to the folder's own, and gives its path. Damage that it finds counts
// as damage found by a query.
func (db *DB) BackUp(ctx context.Context, kind backup.Kind) (path string, err error) {
	if db.damaged.Load() {
		return "", TextDataDamaged.With()
	}
	if path, err = backUp(ctx, db.folder, kind, ""); isDamage(err) {
		return "", db.explain(err)
	}
	return path, notBackedUp(err)
}

func notBackedUp(err error) error {
	if err == nil {
		return nil
	}
	return textBackupNotMade.With("cause", causeOf(err))
}

// causeOf keeps a message translatable inside another.
func causeOf(err error) any {
	if message, ok := errors.AsType[*msg.Message](err); ok {
		return message
	}
	return err
}

func backUp(ctx context.Context, folder string, kind backup.Kind, target string) (path string, err error) {
	scratch := filepath.Join(folder, backup.FolderName, "partial")
	if disk.Writable(folder) || target == "" {
		unlock, err := backup.Lock(ctx, folder)
		if err != nil {
			return "", errorIn(folder, err)
		}
		defer unlock()
		_ = os.RemoveAll(scratch) // what a kill left only takes room
	} else if scratch, err = os.MkdirTemp("", "txagent-backup"); err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)

	made := backup.New(ownSecond(folder), kind)
	path = targetPath(folder, target, made)
	if disk.Exists(path) {
		return "", textBackupExists.With("path", path)
	}
	contents := backup.Contents{DataFolder: folder, Time: made.Time}
	if contents.Snapshot, err = disk.Scratch(scratch, ""); err != nil {
		return "", err
	}
	if contents.Uploads, err = snapshot(ctx, folder, contents.Snapshot); err != nil {
		return "", err
	}
	if err = writeArchive(ctx, contents, path); err != nil {
		return "", err
	}
	backup.Prune(folder, made)
	return path, nil
}

// errorIn points to the way out if the data folder is read-only.
func errorIn(folder string, err error) error {
	if disk.Writable(folder) {
		return err
	}
	return textBackupReadOnly.With("folder", folder)
}

// ownSecond is now, once that is a later second than the latest backup's, which tells their order.
func ownSecond(folder string) time.Time {
	if wait := time.Until(backup.Latest(folder).Time.Add(time.Second)); wait <= time.Second {
		time.Sleep(wait)
	}
	return time.Now()
}

func targetPath(folder, target string, made backup.Backup) string {
	if target == "" {
		return made.Path(folder)
	}
	if info, err := os.Stat(target); err == nil && info.IsDir() || os.IsPathSeparator(target[len(target)-1]) {
		return filepath.Join(target, made.Name)
	}
	return target
}

func writeArchive(ctx context.Context, contents backup.Contents, path string) error {
	if err := backup.NeedRoom(filepath.Dir(path), contents.Size()); err != nil {
		return err
	}
	write := func(w io.Writer) error { return contents.Zip(ctx, w) }
	if filepath.Dir(path) != filepath.Join(contents.DataFolder, backup.FolderName) {
		return disk.Replace(path, write)
	}
	// Beside the snapshot, what a kill leaves is cleared by the next backup.
	partial := filepath.Join(contents.Snapshot, filepath.Base(path))
	if err := disk.Create(partial, write); err != nil {
		return err
	}
	return disk.Move(partial, path)
}

// BackUpIfDue makes the daily backup if the last is a day old. A failure goes to Notice.
func (db *DB) BackUpIfDue(ctx context.Context, now time.Time) {
	db.mu.Lock()
	young := now.Sub(db.state.Created).Abs() < firstBackup
	db.mu.Unlock()
	recent := func(b backup.Backup) bool { return b.Kind == backup.Daily && now.Sub(b.Time).Abs() < backUpEvery }
	if young || db.damaged.Load() || slices.ContainsFunc(backup.List(db.folder), recent) {
		return
	}
	_ = db.noteIDs(false) // if the disk refuses this, it will refuse the backup
	switch _, err := db.BackUp(ctx, backup.Daily); {
	case err == nil:
		db.setBackupFailed(nil)
	case ctx.Err() == nil && !TextDataDamaged.Is(err):
		db.setBackupFailed(msg.From(err))
	}
}
