package backup

import (
	"archive/zip"
	"compress/flate"
	"context"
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

	"txagent/store/disk"
	"txagent/store/msg"
)

const (
	// spareRoom is left free by a backup or a restore, so that the daemon can go on writing.
	spareRoom  = 8 << 20
	sealPrefix = "TxAgent backup "
)

var (
	textNoRoom  = msg.Define("backup_failed.no_room", "it needs {megabytes} MB free in {folder}. Free some space there.", "{folder} 中需要 {megabytes} MB 可用空间，请先释放空间。")
	textAltered = msg.Define("restore_failed.altered", "its list of files has changed since it was made. Try another backup.", "其文件列表在备份后发生了变化，请换一个备份。")
)

// Contents is what goes into an archive.
type Contents struct {
	Snapshot   string   // the folder that has the copy of the database
	DataFolder string   // has the uploads
	Uploads    []string // relative to it
	Time       time.Time
}

// Size is the room that the archive needs at most.
func (c Contents) Size() uint64 {
	size := disk.Size(filepath.Join(c.Snapshot, DatabaseName))
	for _, name := range c.Uploads {
		size += disk.Size(filepath.Join(c.DataFolder, name))
	}
	return uint64(size)
}

// Zip writes the archive.
func (c Contents) Zip(ctx context.Context, w io.Writer) error {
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
	if err := addFile(ctx, archive, c.Snapshot, DatabaseName, c.Time); err != nil {
		return err
	}
	names := []string{DatabaseName}
	for _, name := range c.Uploads {
		if err := addFile(ctx, archive, c.DataFolder, name, c.Time); err == nil {
			names = append(names, name)
		} else if !errors.Is(err, fs.ErrNotExist) { // its user has deleted it since the snapshot
			return err
		}
	}
	return errors.Join(archive.SetComment(sealOf(names, c.Time)), archive.Close())
}

// sealOf is an archive's comment: a checksum of its names and its time, which zip's own leave out.
func sealOf(names []string, made time.Time) string {
	return fmt.Sprintf("%s%08x", sealPrefix, crc32.ChecksumIEEE(fmt.Append(nil, names, made.Unix())))
}

// IsUpload reports whether a name in an archive is of a file directly in the uploads folder.
func IsUpload(name string) bool {
	folder, file := path.Split(name)
	return folder == UploadsName+"/" && filepath.IsLocal(file) && file != "." && !strings.Contains(file, `\`)
}

// NeedRoom refuses a write of so many bytes that would leave the daemon no room.
func NeedRoom(folder string, bytes uint64) error {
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

// Unpack writes the database and the uploads of an archive into a folder, and tells when it
// was made. Reading a file checks its checksum and its size.
func Unpack(ctx context.Context, source, into string) (made time.Time, err error) {
	archive, err := zip.OpenReader(source)
	if err != nil {
		return made, err
	}
	defer archive.Close()
	var names []string
	for _, file := range archive.File {
		names = append(names, file.Name)
		if file.Name == DatabaseName {
			made = file.Modified
		} else if !IsUpload(file.Name) {
			continue
		}
		if err = NeedRoom(into, file.UncompressedSize64); err != nil {
			return made, err
		}
		content, err := file.Open()
		if err != nil {
			return made, err
		}
		if err = errors.Join(CopyToNew(ctx, filepath.Join(into, file.Name), content), content.Close()); err != nil {
			return made, err
		}
	}
	// One that its user has zipped anew has no seal.
	if strings.HasPrefix(archive.Comment, sealPrefix) && archive.Comment != sealOf(names, made) {
		return made, textAltered.With()
	}
	return made, nil
}

// CopyToNew writes a new, synced file, and gives up when ctx ends.
func CopyToNew(ctx context.Context, path string, content io.Reader) error {
	return disk.Create(path, func(w io.Writer) error { return copyUntil(ctx, w, content) })
}
