package store

import (
	"crypto/rand"
	"io"
	"os"

	"txagent/store/backup"
	"txagent/store/disk"
)

// SQLite needs room even to open a database or to delete from it. The reserve is a file that
// holds that room until the disk is full.
const (
	reserveName = "reserve"
	reserveSize = 4 << 20
	roomToStart = 1 << 20
)

// KeepReserve makes the reserve, unless it is there or room is short.
func (db *DB) KeepReserve() {
	if disk.Exists(db.path(reserveName)) || backup.NeedRoom(db.folder, reserveSize) != nil {
		return
	}
	_ = disk.Replace(db.path(reserveName), func(w io.Writer) error { // the next call tries again
		_, err := io.CopyN(w, rand.Reader, reserveSize) // zeros take no room in a compressed folder
		return err
	})
}

func (db *DB) spendReserve() (freed bool) { return os.Remove(db.path(reserveName)) == nil }

// makingRoom runs a deletion, which a full disk must not hold up.
func (db *DB) makingRoom(remove func() error) error {
	err := remove()
	if textDiskFull.Is(err) && db.spendReserve() {
		return remove()
	}
	return err
}
