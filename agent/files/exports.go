// Package files reads the files that users bring, and writes those that they take away.
package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"txagent/agent/table"
	"txagent/store"
	"txagent/store/msg"
)

// File is a finished export.
type File struct {
	ID   string // such as "f3"
	Name string
	Path string
}

// Exports puts files into one folder. It never replaces or deletes one.
type Exports struct {
	db     *store.DB
	home   string // the export folder
	folder string
}

// NewExports exports to folder, which is created on first use.
func NewExports(db *store.DB, folder string) *Exports {
	return &Exports{db: db, home: folder, folder: folder}
}

// Write exports what write writes. A name that is taken gets a number: "welds (2).csv".
func (e *Exports) Write(name string, write func(io.Writer) error) (File, error) {
	return e.Produce(name, func(path string) error {
		file, err := os.Create(path)
		if err != nil {
			return e.failed(name, err)
		}
		return e.failed(name, errors.Join(write(file), file.Close()))
	})
}

// Produce is Write for another process, which create tells to write one file to an
// unused path. An error from create is returned as it is.
func (e *Exports) Produce(name string, create func(path string) error) (File, error) {
	if err := checkName(name); err != nil {
		return File{}, err
	}
	// The file grows in a folder of its own, so that a partial one never has the real name.
	stage, err := e.newStage()
	if err != nil {
		return File{}, e.failed(name, err)
	}
	defer os.RemoveAll(stage)
	staged := filepath.Join(stage, name)
	if err = create(staged); err != nil {
		return File{}, err
	}
	if info, err := os.Lstat(staged); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return File{}, textExportEmpty.With("name", name, "folder", e.folder)
	}
	file, err := e.publish(staged, filepath.Dir(stage))
	return file, e.failed(name, err)
}

// newStage gives an absolute path, since another process has another working folder.
func (e *Exports) newStage() (string, error) {
	folder, err := filepath.Abs(e.folder)
	if err != nil {
		return "", err
	}
	if err = os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(folder, stagePrefix)
}

func (e *Exports) publish(staged, folder string) (File, error) {
	path, err := claim(folder, filepath.Base(staged))
	if err != nil {
		return File{}, err
	}
	var id int64
	if err = os.Rename(staged, path); err == nil {
		id, err = e.db.AddFile(path)
	}
	if err != nil {
		return File{}, errors.Join(err, os.Remove(path))
	}
	return fileOf(id, path), nil
}

// claim creates an empty file under the first free name, which nobody else can then get.
func claim(folder, name string) (string, error) {
	extension := filepath.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	for number := 2; ; number++ {
		path := filepath.Join(folder, name)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			return path, file.Close()
		}
		// Windows reports a folder of that name with another error.
		if _, absent := os.Lstat(path); absent != nil && !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		name = fmt.Sprintf("%s (%d)%s", stem, number, extension)
	}
}

// failed words an error that is not a message yet, and leaves nil alone.
func (e *Exports) failed(name string, err error) error {
	if err == nil {
		return nil
	}
	if explained, ok := errors.AsType[*msg.Message](err); ok {
		return explained
	}
	return textExportFailed.With("name", name, "folder", e.folder, "cause", err)
}

// Find looks up an export by its id, and checks that it is still there.
func (e *Exports) Find(ctx context.Context, id string) (File, error) {
	number := numberOf(id)
	path, err := e.db.FilePath(ctx, number)
	if err != nil {
		return File{}, err
	}
	if path == "" {
		return File{}, TextFileNotFound.With("id", msg.Clip(id, 40))
	}
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return File{}, textFileMoved.With("path", path)
	}
	return fileOf(number, path), nil
}

func fileOf(id int64, path string) File {
	return File{ID: table.FileID(id), Name: filepath.Base(path), Path: path}
}

// numberOf is zero, which no file has, for what is not a file's id.
func numberOf(id string) int64 {
	number, _ := strconv.ParseInt(strings.TrimPrefix(id, "f"), 10, 64) // the id is compared below
	if id != table.FileID(number) {
		return 0
	}
	return number
}
