package files

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"txagent/agent/table"
)

// Sweep deletes the uploads that have expired, and the bytes that no upload uses: those
// of deleted conversations, and those that a kill left.
func (u *Uploads) Sweep() error {
	if err := u.db.DeleteLooseUploads(time.Now().Add(-table.OwnerlessLife)); err != nil {
		return err
	}
	entries, err := os.ReadDir(u.folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	// Bytes that have arrived by now are in the database when it is asked below.
	unused := map[string]bool{}
	for _, entry := range entries {
		if _, arriving := u.arriving.Load(entry.Name()); !arriving && strings.HasSuffix(entry.Name(), storedSuffix) {
			unused[entry.Name()] = true
		}
	}
	used, usedErr := u.db.StoredUploads(context.Background())
	if usedErr != nil {
		return usedErr
	}
	for _, name := range used {
		delete(unused, name)
	}
	for name := range unused {
		err = errors.Join(err, os.RemoveAll(filepath.Join(u.folder, name)))
	}
	return err
}
