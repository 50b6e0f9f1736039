package store

import (
	"archive/zip"
	"compress/flate"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"txagent/migrations"
	"txagent/store/disk"
)

const (
	// spareRoom is left free by a backup or a restore, so that the daemon can go on writing.
	spareRoom  = 8 << 20
	sealPrefix = "TxAgent backup "
)

// pack checks a folder's database, and writes a zip of it and its uploads. The caller holds
// the lock of the backups.
func pack(ctx context.Context, folder, target string, at time.Time) error {
	scratch := filepath.Join(folder, backupsName, "partial")
	_ = os.RemoveAll(scratch) // what stays only takes room
	defer os.RemoveAll(scratch)
	work, err := disk.Scratch(scratch, "")
	if err != nil {
		return err
	}
	uploads, err := snapshot(ctx, folder, work)
	if err != nil {
		return err
	}
	size := disk.Size(filepath.Join(work, databaseName))
	for _, name := range uploads {
		size += disk.Size(filepath.Join(folder, name))
	}
	if err = needRoom(filepath.Dir(target), uint64(size)); err != nil {
		return err
	}
	write := func(w io.Writer) error {
		archive := zip.NewWriter(w)
		var deflate *flate.Writer // one for all files, since it is large
		archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (_ io.WriteCloser, err error) {
			if deflate == nil {
				deflate, err = flate.NewWriter(out, flate.BestSpeed)
			} else {
				deflate.Reset(out)
			}
			return deflate, err
		})
		if err := addFile(ctx, archive, work, databaseName, at); err != nil {
			return err
		}
		names := []string{databaseName}
		for _, name := range uploads {
			if err := addFile(ctx, archive, folder, name, at); err == nil {
				names = append(names, name)
			} else if !errors.Is(err, fs.ErrNotExist) { // its user has deleted it since the snapshot
				return err
			}
		}
		return errors.Join(archive.SetComment(sealOf(names, at)), archive.Close())
	}
	if filepath.Dir(target) != filepath.Dir(scratch) {
		return disk.Replace(target, write)
	}
	// In the work folder, what a kill leaves is cleared by the next backup.
	partial := filepath.Join(work, filepath.Base(target))
	if err = disk.Create(partial, write); err != nil {
		return err
	}
	return disk.Move(partial, target)
}

// sealOf is an archive's comment: a checksum of its names and its time, which zip's own leave out.
func sealOf(names []string, made time.Time) string {
	return fmt.Sprintf("%s%08x", sealPrefix, crc32.ChecksumIEEE(fmt.Append(nil, names, made.Unix())))
}

// snapshot copies a sound database, as of one moment, into an empty folder.
// The copy has no free pages, and so nothing that was deleted. It lists the copy's uploads.
func snapshot(ctx context.Context, folder, into string) (uploads []string, err error) {
	source := connectReadOnly(folder)
	defer source.Close()
	if _, err = inspect(ctx, source, folder, "integrity_check"); err != nil {
		return nil, err
	}
	if err = needRoom(into, uint64(disk.Size(filepath.Join(folder, databaseName))+disk.Size(filepath.Join(folder, walName)))); err != nil {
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
		if uploads[i] = UploadsName + "/" + stored; !isUpload(uploads[i]) {
			return nil, damage("an upload is stored as " + stored)
		}
	}
	return uploads, nil
}

// isUpload reports whether a name in an archive is of a file directly in the uploads folder.
func isUpload(name string) bool {
	folder, file := path.Split(name)
	return folder == UploadsName+"/" && filepath.IsLocal(file) && file != "." && !strings.Contains(file, `\`)
}

func needRoom(folder string, bytes uint64) error {
	// A system that cannot tell is left to refuse the write.
	if free, err := disk.Free(folder); err == nil && (free < spareRoom || free-spareRoom < bytes) {
		return textNoRoom.With("folder", folder, "megabytes", bytes>>20+spareRoom>>20+1)
	}
	return nil
}

func addFile(ctx context.Context, archive *zip.Writer, folder, name string, at time.Time) error {
	file, err := os.Open(filepath.Join(folder, name))
	if err != nil {
		return err
	}
	defer file.Close()
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: at}
	header.SetMode(0o600)
	entry, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	return copyUntil(ctx, entry, file)
}

// copyUntil is io.Copy that gives up when ctx ends.
func copyUntil(ctx context.Context, to io.Writer, from io.Reader) error {
	for ctx.Err() == nil {
		if _, err := io.CopyN(to, from, 4<<20); err == io.EOF { //nolint:errorlint // as io.CopyN gives it
			return nil
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// unpack writes the database and the uploads of an archive into a folder, and tells when it
// was made. Reading a file checks its checksum and its size.
func unpack(ctx context.Context, source, into string) (made time.Time, err error) {
	archive, err := zip.OpenReader(source)
	if err != nil {
		return made, err
	}
	defer archive.Close()
	var names []string
	for _, file := range archive.File {
		if names = append(names, file.Name); file.Name == databaseName {
			made = file.Modified
		} else if !isUpload(file.Name) {
			continue
		}
		if err = needRoom(into, file.UncompressedSize64); err != nil {
			return made, err
		}
		content, err := file.Open()
		if err != nil {
			return made, err
		}
		if err = errors.Join(copyToNew(ctx, filepath.Join(into, file.Name), content), content.Close()); err != nil {
			return made, err
		}
	}
	// One that its user has zipped anew has no seal.
	if strings.HasPrefix(archive.Comment, sealPrefix) && archive.Comment != sealOf(names, made) {
		return made, textBackupAltered.With()
	}
	return made, nil
}

func copyToNew(ctx context.Context, path string, content io.Reader) error {
	return disk.Create(path, func(w io.Writer) error { return copyUntil(ctx, w, content) })
}
