package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"txagent/store/disk"
	"txagent/store/msg"
)

const (
	backupsName = "backups"
	stampStyle  = "20060102-150405"

	backUpEvery = 24 * time.Hour
	// firstBackup is the age at which a new data folder is worth its first.
	firstBackup = time.Hour
)

// BackupKind is why a backup was made.
type BackupKind string

// The kinds.
const (
	Daily        BackupKind = "daily"
	BeforeUpdate BackupKind = "update"
	Manual       BackupKind = "manual"
	lastGood     BackupKind = "last-good" // the latest when damage was found
)

// keptOfKind is how many backups stay. Those of other kinds are never deleted.
var keptOfKind = map[BackupKind]int{Daily: 7, BeforeUpdate: 3}

// Backup is an archive in the data folder's backups.
type Backup struct {
	Name string     `json:"name"`
	Time time.Time  `json:"time"`
	Kind BackupKind `json:"kind"`
	Size int64      `json:"size"` // in bytes
}

// Path is where the backup is in a data folder.
func (b Backup) Path(folder string) string { return filepath.Join(folder, backupsName, b.Name) }

func backupOf(at time.Time, kind BackupKind) Backup {
	return Backup{Name: "txagent-" + at.Local().Format(stampStyle) + "-" + string(kind) + ".zip", Time: at, Kind: kind}
}

// Backups lists those of a data folder, newest first.
func Backups(folder string) (backups []Backup) {
	entries, _ := os.ReadDir(filepath.Join(folder, backupsName)) // no folder, no backups
	if len(entries) == 0 {
		return nil
	}
	name := regexp.MustCompile(`^txagent-(\d{8}-\d{6})-([a-z-]+)\.zip$`)
	for _, entry := range slices.Backward(entries) {
		parts := name.FindStringSubmatch(entry.Name())
		if parts == nil {
			continue
		}
		if at, err := time.ParseInLocation(stampStyle, parts[1], time.Local); err == nil {
			b := backupOf(at, BackupKind(parts[2]))
			b.Name = entry.Name()
			b.Size = disk.Size(b.Path(folder))
			backups = append(backups, b)
		}
	}
	return backups
}

// LatestBackup is zero if the folder has none. One that a wrong clock dated in the future
// counts only if there is no other.
func LatestBackup(folder string) (latest Backup) {
	for _, latest = range Backups(folder) {
		if time.Until(latest.Time) < time.Hour {
			break
		}
	}
	return latest
}

// lockBackups keeps backups apart from each other and from a swap, in any process.
func lockBackups(ctx context.Context, folder string) (unlock func(), err error) {
	if err = os.MkdirAll(filepath.Join(folder, backupsName), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, backupsName, LockName))
	_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	return func() { _ = lock.Close() }, err
}

// BackUp makes a manual backup of a data folder, whether or not a daemon has it open, and
// gives its path. target is a new file or a folder, or "" for the data folder's own.
func BackUp(ctx context.Context, folder, target string) (path string, err error) {
	switch swap, err := pendingSwap(folder); {
	case err != nil:
		return "", notBackedUp(err)
	case swap != "":
		return "", textSwapUnfinished.With()
	case !disk.Exists(filepath.Join(folder, databaseName)):
		return "", textNothingToBackUp.With("folder", folder)
	}
	path, err = backUp(ctx, folder, Manual, target)
	if isDamage(err) {
		return "", textBackupOfDamaged.With("cause", err)
	}
	return path, notBackedUp(err)
}

// BackUp adds a backup to the folder's own, and gives its path. Damage that it finds counts
// as damage found by a query.
func (db *DB) BackUp(ctx context.Context, kind BackupKind) (path string, err error) {
	if db.damaged.Load() {
		return "", TextDataDamaged.With()
	}
	if path, err = backUp(ctx, db.folder, kind, ""); isDamage(err) {
		return "", db.explain(err)
	}
	return path, notBackedUp(err)
}

func notBackedUp(err error) error {
	if err == nil {
		return nil
	}
	return textBackupNotMade.With("cause", causeOf(err))
}

// causeOf keeps a message translatable inside another.
func causeOf(err error) any {
	if message, ok := errors.AsType[*msg.Message](err); ok {
		return message
	}
	return err
}

func backUp(ctx context.Context, folder string, kind BackupKind, target string) (path string, err error) {
	unlock, err := lockBackups(ctx, folder)
	if err != nil {
		return "", err
	}
	defer unlock()
	// Names tell the order, so each backup has a second of its own.
	now := time.Now()
	if wait := LatestBackup(folder).Time.Add(time.Second).Sub(now); wait > 0 && wait <= time.Second {
		time.Sleep(wait)
		now = time.Now()
	}
	made := backupOf(now, kind)
	if path = target; target == "" {
		path = made.Path(folder)
	} else if info, err := os.Stat(target); err == nil && info.IsDir() || os.IsPathSeparator(target[len(target)-1]) {
		path = filepath.Join(target, made.Name)
	}
	if disk.Exists(path) {
		return "", textBackupExists.With("path", path)
	}
	if err = pack(ctx, folder, path, now); err != nil {
		return "", err
	}
	prune(folder, made)
	return path, nil
}

// prune deletes the oldest of a kind, once a good one has been made.
func prune(folder string, made Backup) {
	limit, bounded := keptOfKind[made.Kind]
	others := slices.DeleteFunc(Backups(folder), func(b Backup) bool { return b.Kind != made.Kind || b.Name == made.Name })
	if !bounded || len(others) < limit {
		return
	}
	for _, old := range others[limit-1:] {
		_ = os.Remove(old.Path(folder)) // the next backup tries again
	}
}

// BackUpIfDue makes the daily backup if the last is a day old. A failure goes to Notice.
func (db *DB) BackUpIfDue(ctx context.Context, now time.Time) {
	db.mu.Lock()
	young := now.Sub(db.state.Created).Abs() < firstBackup
	db.mu.Unlock()
	recent := func(b Backup) bool { return b.Kind == Daily && now.Sub(b.Time).Abs() < backUpEvery }
	if young || db.damaged.Load() || slices.ContainsFunc(Backups(db.folder), recent) {
		return
	}
	_ = db.noteIDs(false) // if the disk refuses this, it will refuse the backup
	switch _, err := db.BackUp(ctx, Daily); {
	case err == nil:
		db.setBackupFailed(nil)
	case ctx.Err() == nil && !TextDataDamaged.Is(err):
		db.setBackupFailed(msg.From(err))
	}
}
