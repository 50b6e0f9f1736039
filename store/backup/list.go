// Package backup names, lists, writes and unpacks the archives of a data folder. It knows
// files only; package store checks the database in them.
package backup

import (
	"archive/zip"
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"txagent/store/disk"
	"txagent/store/lazy"
)

// Names in the data folder.
const (
	FolderName   = "backups"
	DatabaseName = "txagent.db"
	UploadsName  = "uploads"
)

// StampStyle is how names give the local time.
const StampStyle = "20060102-150405"

// Kind is why a backup was made.
type Kind string

// The kinds.
const (
	Daily        Kind = "daily"
	BeforeUpdate Kind = "update"
	Manual       Kind = "manual"
	LastGood     Kind = "last-good" // the latest when damage was found
)

// keptOfKind is how many backups stay. Those of other kinds are never deleted.
var keptOfKind = map[Kind]int{Daily: 7, BeforeUpdate: 3}

var namePattern = lazy.Regexp(`^txagent-(\d{8}-\d{6})-([a-z-]+)\.zip$`)

// Backup is an archive in a folder of backups.
type Backup struct {
	Name string    `json:"name"`
	Time time.Time `json:"time"`
	Kind Kind      `json:"kind"`
	Size int64     `json:"size"` // in bytes
}

// New names the backup of a moment.
func New(at time.Time, kind Kind) Backup {
	return Backup{Name: "txagent-" + at.Local().Format(StampStyle) + "-" + string(kind) + ".zip", Time: at, Kind: kind}
}

// Path is where the backup is in a data folder.
func (b Backup) Path(dataFolder string) string { return filepath.Join(dataFolder, FolderName, b.Name) }

// List gives those of a data folder, newest first.
func List(dataFolder string) []Backup { return listIn(filepath.Join(dataFolder, FolderName)) }

// Latest is zero if the data folder has none.
func Latest(dataFolder string) Backup { return LatestIn(filepath.Join(dataFolder, FolderName)) }

// LatestIn is the latest in any folder, or zero. One that a wrong clock dated in the future
// counts only if there is no other.
func LatestIn(folder string) (latest Backup) {
	for _, latest = range listIn(folder) {
		if time.Until(latest.Time) < time.Hour {
			break
		}
	}
	return latest
}

func listIn(folder string) (backups []Backup) {
	entries, _ := os.ReadDir(folder) // no folder, no backups
	for _, entry := range slices.Backward(entries) {
		parts := namePattern().FindStringSubmatch(entry.Name())
		if parts == nil {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if at, err := timeMade(path, parts[1]); err == nil {
			backups = append(backups, Backup{Name: entry.Name(), Time: at, Kind: Kind(parts[2]), Size: disk.Size(path)})
		}
	}
	slices.SortStableFunc(backups, func(a, b Backup) int { return b.Time.Compare(a.Time) })
	return backups
}

// timeMade asks the archive, since the stamp in its name has no time zone. The stamp serves
// for one that cannot be read, which must still be listed and pruned.
func timeMade(path, stamp string) (time.Time, error) {
	if archive, err := zip.OpenReader(path); err == nil {
		defer archive.Close()
		for _, file := range archive.File {
			if file.Name == DatabaseName {
				return file.Modified.Local(), nil
			}
		}
	}
	return time.ParseInLocation(StampStyle, stamp, time.Local)
}

// Lock keeps a data folder's backups apart from each other and from a restore, in any process.
func Lock(ctx context.Context, dataFolder string) (unlock func(), err error) {
	if err = os.MkdirAll(filepath.Join(dataFolder, FolderName), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dataFolder, FolderName, "lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	return func() { _ = lock.Close() }, err
}

// Prune deletes the oldest of a kind, once a good one has been made.
func Prune(dataFolder string, made Backup) {
	limit, bounded := keptOfKind[made.Kind]
	others := slices.DeleteFunc(List(dataFolder), func(b Backup) bool { return b.Kind != made.Kind || b.Name == made.Name })
	if !bounded || len(others) < limit {
		return
	}
	for _, old := range others[limit-1:] {
		_ = os.Remove(old.Path(dataFolder)) // the next backup tries again
	}
}

// KeepLatest makes sure that backups of an empty database never push the latest out.
func KeepLatest(dataFolder string) Backup {
	latest := Latest(dataFolder)
	kept := New(latest.Time, LastGood)
	kept.Size = latest.Size
	if _, bounded := keptOfKind[latest.Kind]; !bounded || disk.Move(latest.Path(dataFolder), kept.Path(dataFolder)) != nil {
		return latest
	}
	return kept
}
