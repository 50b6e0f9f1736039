package store

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"txagent/migrations"
	"txagent/store/backup"
	"txagent/store/disk"
)

// snapshot copies a sound database, as of one moment, into an empty folder.
// The copy has no free pages, and so nothing that was deleted. It lists the copy's uploads.
func snapshot(ctx context.Context, folder, into string) (uploads []string, err error) {
	// SQLite reads a database with a log through an index file, which it cannot make in a
	// read-only folder. Without that file nobody has the database open, so a plain copy is whole.
	if disk.Absent(filepath.Join(folder, indexName)) && !disk.Writable(folder) {
		readOnly := folder
		folder = filepath.Join(into, "source")
		if err = copyFiles(ctx, readOnly, folder, databaseName, walName); err != nil {
			return nil, err
		}
	}
	source := connectReadOnly(folder)
	defer source.Close()
	if _, err = inspect(ctx, source, folder, "integrity_check"); err != nil {
		return nil, err
	}
	if err = backup.NeedRoom(into, uint64(disk.Size(filepath.Join(folder, databaseName))+disk.Size(filepath.Join(folder, walName)))); err != nil {
		return nil, err
	}
	copied := filepath.Join(into, databaseName)
	if err = os.WriteFile(copied, nil, 0o600); err != nil { // SQLite would let all read it
		return nil, err
	}
	if _, err = source.ExecContext(ctx, `VACUUM INTO ?`, copied); err != nil {
		return nil, err
	}
	pool := connectReadOnly(into)
	defer pool.Close()
	if uploads, err = inspect(ctx, pool, into, "quick_check"); isDamage(err) {
		return nil, errors.New(err.Error()) // a bad copy is no damage to the original
	}
	return uploads, err
}

// inspect runs one of SQLite's checks, and lists the uploads that the database needs.
func inspect(ctx context.Context, pool *sql.DB, folder, check string) (uploads []string, err error) {
	switch version, err := schemaVersion(pool, folder); {
	case err != nil:
		return nil, err
	case version == 0:
		return nil, errLost
	case version > migrations.Latest():
		return nil, textBackupTooNew.With()
	}
	var verdict string
	if err = pool.QueryRowContext(ctx, `PRAGMA `+check+`(1)`).Scan(&verdict); err != nil {
		return nil, err
	} else if verdict != "ok" {
		return nil, damage(strings.Join(strings.Fields(verdict), " "))
	}
	var hasUploads bool
	if err = pool.QueryRowContext(ctx, `SELECT count(*) FROM sqlite_schema WHERE name = 'uploads'`).Scan(&hasUploads); err != nil || !hasUploads {
		return nil, err
	}
	rows, err := pool.QueryContext(ctx, `SELECT stored FROM uploads`)
	if uploads, err = scanAll(rows, err, whole[string]); err != nil {
		return nil, err
	}
	for i, stored := range uploads {
		uploads[i] = UploadsName + "/" + stored
		if !backup.IsUpload(uploads[i]) {
			return nil, damage("an upload is stored as " + stored)
		}
	}
	return uploads, nil
}
