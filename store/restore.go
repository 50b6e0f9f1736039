package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"txagent/store/disk"
)

// Restore puts a backup in the place of the data of a folder that no daemon has open.
// source is an archive, or a data folder such as one that was set aside.
func Restore(ctx context.Context, folder, source string) (Notice, error) {
	db, err := openAfter(folder, func(db *DB) error { return db.StageRestore(ctx, source) })
	if err != nil {
		return Notice{}, err
	}
	return db.Notice(), db.Close()
}

// StageRestore checks a backup and readies it to replace the data at the next Open.
func (db *DB) StageRestore(ctx context.Context, source string) error {
	err := db.stage(ctx, func(into string) (Notice, error) {
		info, err := os.Stat(source)
		if err != nil {
			return Notice{}, errors.Unwrap(err)
		}
		fetch := unpack
		if info.IsDir() {
			fetch = copyFolder
		}
		made, err := fetch(ctx, source, into)
		if err != nil {
			return Notice{}, err
		}
		pool := connectReadOnly(into)
		defer pool.Close()
		_, err = inspect(ctx, pool, into, "integrity_check")
		return Notice{Kind: Restored, Backup: Backup{Name: filepath.Base(source), Time: made, Size: info.Size()}}, err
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
		err = copyFile(ctx, work, into, databaseName) // which syncs it
	}
	for i := 0; i < len(uploads) && err == nil; i++ {
		if err = copyFile(ctx, source, into, uploads[i]); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	return made, err
}

func copyFile(ctx context.Context, from, to, name string) error {
	file, err := os.Open(filepath.Join(from, name))
	if err != nil {
		return err
	}
	defer file.Close()
	return copyToNew(ctx, filepath.Join(to, name), file)
}
