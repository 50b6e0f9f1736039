package disk

import (
	"errors"
	"os"
)

// probeSize is more than SQLite adds to a file at once.
const probeSize = 64 << 10

// Writable reports whether files may be made in a folder, were there room.
func Writable(folder string) bool {
	file, err := os.CreateTemp(folder, "probe")
	if err != nil {
		return Full(err)
	}
	_ = errors.Join(file.Close(), os.Remove(file.Name())) // it is empty
	return true
}

// TryWrite gives the system's own error for a write at an offset of a file in a folder.
func TryWrite(folder string, offset int64) error {
	file, err := os.CreateTemp(folder, "probe")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteAt(make([]byte, probeSize), offset)
	return errors.Join(err, file.Sync(), file.Close())
}
