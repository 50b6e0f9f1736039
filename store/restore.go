package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"txagent/store/backup"
	"txagent/store/disk"
)

// Restore puts a backup in the place of the data of a folder that no daemon has open.
// source is an archive, a folder of archives, or a data folder such as one that was set aside.
func Restore(ctx context.Context, folder, source string) (Notice, error) {
	db, err := openAfter(folder, func(db *DB) error { return db.StageRestore(ctx, source) })
	if err != nil {
		return Notice{}, err
	}
	return db.Notice(), db.Close()
}

// StageRestore checks a backup and readies it to replace the data at the next Open.
func (db *DB) StageRestore(ctx context.Context, source string) error {
	if latest := backup.LatestIn(source); latest.Name != "" && disk.Absent(filepath.Join(source, databaseName)) {
		source = filepath.Join(source, latest.Name)
	}
	err := db.stage(ctx, func(into string) (Notice, error) {
		info, err := os.Stat(source)
		if err != nil {
			return Notice{}, errors.Unwrap(err)
		}
		fetch := backup.Unpack
		if info.IsDir() {
			if disk.Absent(filepath.Join(source, databaseName)) {
				return Notice{}, textNoBackupInFolder.With()
			}
			fetch = copyFolder
		}
		made, err := fetch(ctx, source, into)
		if err != nil {
			return Notice{}, err
		}
		pool := connectReadOnly(into)
		defer pool.Close()
		_, err = inspect(ctx, pool, into, "integrity_check")
		return Notice{Kind: Restored, Backup: backup.Backup{Name: filepath.Base(source), Time: made, Size: info.Size()}}, err
	})
	if err != nil {
		return textNotRestored.With("path", source, "cause", causeOf(err))
	}
	return nil
}

// StageEmpty readies an empty database to replace a damaged one at the next Open.
func (db *DB) StageEmpty() error {
	if !db.damaged.Load() {
		return textNotDamaged.With()
	}
	if swap, err := pendingSwap(db.folder); swap != "" || err != nil { // a backup is about to replace it
		return err
	}
	return db.stage(context.Background(), func(string) (Notice, error) { return Notice{Kind: StartedEmpty}, nil })
}

// copyFolder is unpack for a data folder.
func copyFolder(ctx context.Context, source, into string) (made time.Time, err error) {
	for _, name := range []string{databaseName, walName} {
		if info, err := os.Stat(filepath.Join(source, name)); err == nil && info.Size() > 0 && info.ModTime().After(made) {
			made = info.ModTime()
		}
	}
	work, err := disk.Scratch(filepath.Dir(into), "snapshot")
	if err != nil {
		return made, err
	}
	defer os.RemoveAll(work)
	uploads, err := snapshot(ctx, source, work)
	if err == nil {
		err = copyFiles(ctx, work, into, databaseName) // which syncs it
	}
	if err == nil {
		err = copyFiles(ctx, source, into, uploads...)
	}
	return made, err
}

// copyFiles leaves out those that do not exist.
func copyFiles(ctx context.Context, from, to string, names ...string) error {
	for _, name := range names {
		file, err := os.Open(filepath.Join(from, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		if err = errors.Join(backup.CopyToNew(ctx, filepath.Join(to, name), file), file.Close()); err != nil {
			return err
		}
	}
	return nil
}
