package store

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"txagent/store/backup"
)

func overwrite(path string, offset int64, size int) {
	file := must(os.OpenFile(path, os.O_WRONLY, 0))
	defer file.Close()
	must(file.WriteAt(bytes.Repeat([]byte{0xa5}, size), offset))
}

// remains is the database and its log, as they are now.
func remains(folder string) (files [2][]byte) {
	for i, name := range []string{databaseName, walName} {
		files[i], _ = os.ReadFile(filepath.Join(folder, name)) // either may be missing
	}
	return files
}

func wantSetAside(t *testing.T, db *DB, before [2][]byte) {
	t.Helper()
	notice := db.Notice()
	if notice.Kind != StartedEmpty || notice.Backup.Kind != backup.LastGood {
		t.Fatalf("the notice is %+v", notice)
	}
	for i, kept := range remains(notice.Aside) {
		if !bytes.Equal(kept, before[i]) {
			t.Errorf("file %d was touched: %d bytes, from %d", i, len(kept), len(before[i]))
		}
	}
	must(os.Stat(filepath.Join(notice.Aside, UploadsName, "later.upload")))
	wantMark(t, db, "")
}

// killedWithALog is backedUp as a kill leaves it, with a log that holds only a setting.
func killedWithALog(t *testing.T) (folder string, lastID int64) {
	folder, _, lastID = backedUp(t)
	db := mustOpen(t, folder)
	check(db.SaveSetting("logged", true))
	return copyOf(t, folder), lastID
}

func TestDamageAtOpeningIsKeptAsideUntouchedAndTold(t *testing.T) {
	sound, lastID := killedWithALog(t)
	for name, harm := range map[string]func(path string){
		"header":    func(path string) { overwrite(path, 0, 100) },
		"schema":    func(path string) { overwrite(path, 100, 3000) },
		"cut short": func(path string) { check(os.Truncate(path, 5000)) },
		"emptied":   func(path string) { check(os.Truncate(path, 0)) },
		"deleted":   func(path string) { check(os.Remove(path)); check(os.Remove(path + "-wal")) },
	} {
		t.Run(name, func(t *testing.T) {
			folder := copyOf(t, sound)
			harm(filepath.Join(folder, databaseName))
			before := remains(folder)
			db := mustOpen(t, folder)
			wantSetAside(t, db, before)
			meanwhile := must(db.AddFile("x"))
			check(db.Close())

			must(Restore(t.Context(), folder, OfferedBackup(folder).Path(folder)))
			db = mustOpen(t, folder)
			wantMark(t, db, "earlier")
			if id := must(db.AddFile("x")); meanwhile <= lastID || id <= meanwhile {
				t.Errorf("the ids go %d, %d, %d", lastID, meanwhile, id)
			}
		})
	}
}

// withABadTable opens a folder in which only the table of files is damaged.
func withABadTable(t *testing.T) *DB {
	folder, _ := killedWithALog(t)
	pool := connectReadOnly(folder)
	var page int64
	check(pool.QueryRowContext(t.Context(), `SELECT rootpage FROM sqlite_schema WHERE name = 'files'`).Scan(&page))
	check(pool.Close())
	overwrite(filepath.Join(folder, databaseName), (page-1)*4096, 4096)
	db := mustOpen(t, folder)
	if db.Notice().Kind != "" {
		t.Fatal("start-up read the whole database")
	}
	return db
}

func TestDamageFoundByAQueryStopsAllWriting(t *testing.T) {
	db := withABadTable(t)
	before := remains(db.folder)
	_, read := db.FilePaths(t.Context())
	written := db.SaveSetting("a", 1)
	check(db.DismissNotice())
	if notice := db.Notice(); !TextDataDamaged.Is(read) || !TextDataDamaged.Is(written) || notice.Kind != Damaged || notice.Backup.Name == "" {
		t.Fatalf("read: %v; write: %v; notice: %v", read, written, notice)
	}
	wantMark(t, db, "later") // the rest can still be read
	check(db.Close())
	wantSetAside(t, mustOpen(t, db.folder), before)
}

func TestNeitherDamageNorTheEmptyDatabaseAfterItPushesOutAGoodBackup(t *testing.T) {
	db := withABadTable(t)
	plant(db.folder, 6)
	good, later := backup.List(db.folder), time.Now().AddDate(0, 0, 2)
	if _, err := BackUp(t.Context(), db.folder, ""); !textBackupOfDamaged.Is(err) {
		t.Errorf("by hand: %v", err)
	}
	if db.BackUpIfDue(t.Context(), later); db.Notice().Kind != Damaged || !slices.Equal(backup.List(db.folder), good) {
		t.Fatalf("notice %v, backups %v", db.Notice(), backup.List(db.folder))
	}
	check(db.Close())

	db = mustOpen(t, db.folder)
	db.BackUpIfDue(t.Context(), later)
	check(db.Close())
	db = mustOpen(t, db.folder)
	offered := OfferedBackup(db.folder)
	if db.Notice().Kind != StartedEmpty || offered.Kind != backup.LastGood || offered.Size != good[0].Size || backup.Latest(db.folder).Kind != backup.Daily {
		t.Errorf("after a restart: notice %v, offer %v", db.Notice(), offered)
	}
	if check(db.DismissNotice()); db.Notice().Kind != "" {
		t.Error("the notice stays")
	}
}

func TestADatabaseThatFailedOnlyOnceIsKept(t *testing.T) {
	folder, _, _ := backedUp(t)
	db := mustOpen(t, folder)
	db.markDamaged(damage("a read failed"))
	check(db.Close())
	db = mustOpen(t, folder)
	wantMark(t, db, "later")
	if err := db.SaveSetting("a", 1); err != nil || db.Notice().Kind != "" {
		t.Errorf("write: %v; notice: %v", err, db.Notice())
	}
}

// whileChecking runs a test on its own clock, beside KeepChecking.
func whileChecking(t *testing.T, test func(t *testing.T, db *DB, path string)) {
	folder, _, _ := backedUp(t)
	synctest.Test(t, func(t *testing.T) {
		db := mustOpen(t, folder)
		go db.KeepChecking(t.Context())
		synctest.Wait()
		test(t, db, db.path(databaseName))
	})
}

func TestWritingGoesOnOnceTheDatabaseReadsWellAgain(t *testing.T) {
	whileChecking(t, func(t *testing.T, db *DB, path string) {
		sound := must(os.ReadFile(path))
		overwrite(path, 4096, len(sound)-4096)
		_, read := db.FilePaths(t.Context())
		retried := make(chan error, 1)
		go func() { retried <- WhenThereIsRoom(t.Context(), func() error { return db.SaveSetting("a", 1) }) }()
		if time.Sleep(time.Minute); !TextDataDamaged.Is(read) || len(retried) > 0 || db.Notice().Kind != Damaged {
			t.Fatalf("read: %v; notice: %v", read, db.Notice())
		}
		check(os.WriteFile(path, sound, 0o600))
		time.Sleep(longestCheckPause)
		if len(retried) == 0 || <-retried != nil || db.Notice().Kind != "" || readState(db.folder).Notice.Kind != "" {
			t.Fatalf("the write still fails, with the notice %v", db.Notice())
		}
		must(db.AddFile("x"))
		must(db.FilePaths(t.Context()))
		wantMark(t, db, "later")
	})
}

func TestAFailedRestoreDoesNotKeepWritingFromGoingOn(t *testing.T) {
	whileChecking(t, func(t *testing.T, db *DB, _ string) {
		if err := db.StageRestore(t.Context(), "missing.zip"); !textNotRestored.Is(err) {
			t.Fatal(err)
		}
		db.markDamaged(errLost)
		time.Sleep(time.Minute)
		if err := db.SaveSetting("a", 1); err != nil {
			t.Error(err)
		}
	})
}

func TestASoundFileInTheDatabasesPlaceDoesNotLetWritingGoOn(t *testing.T) {
	whileChecking(t, func(t *testing.T, db *DB, path string) {
		check(os.WriteFile(path+".copy", must(os.ReadFile(path)), 0o600))
		if os.Rename(path+".copy", path) != nil {
			return // Windows keeps an open file in its place
		}
		db.markDamaged(errLost)
		if time.Sleep(time.Minute); !TextDataDamaged.Is(db.SaveSetting("a", 1)) {
			t.Error("a write went to a file that is gone")
		}
	})
}

func TestADatabaseOutOfReachIsNotTakenForLost(t *testing.T) {
	folder, _, _ := backedUp(t)
	path, drive := filepath.Join(folder, databaseName), filepath.Join(t.TempDir(), databaseName)
	check(os.Rename(path, drive+".away"))
	if err := os.Symlink(drive, path); err != nil {
		t.Skip(err)
	}
	if _, err := Open(folder); !TextDataUnusable.Is(err) {
		t.Fatal(err)
	}
	check(os.Remove(path))
	check(os.Rename(drive+".away", path))
	wantMark(t, mustOpen(t, folder), "later")
}

func TestABackupWithAChangedByteIsRefusedOrUnpacksTheSame(t *testing.T) {
	_, archive, _ := backedUp(t)
	good, source := must(os.ReadFile(archive)), filepath.Join(t.TempDir(), "backup.zip")
	unpacked := func(archive []byte) (content string, err error) {
		into := t.TempDir()
		check(os.WriteFile(source, archive, 0o600))
		made, err := backup.Unpack(t.Context(), source, into)
		upload, _ := os.ReadFile(filepath.Join(into, UploadsName, "earlier.upload"))
		return fmt.Sprint(made.Unix(), string(upload), crc32.ChecksumIEEE(remains(into)[0])), err
	}
	want := must(unpacked(good))
	directory := bytes.Index(good, []byte("PK\x01\x02"))
	for at := range good {
		if at < directory && at%997 != 0 || at >= directory && at%4 != 0 { // a sample, denser in the list of files
			continue
		}
		changed := bytes.Clone(good)
		changed[at] ^= 1
		if got, err := unpacked(changed); err == nil && got != want {
			t.Errorf("byte %d of %d went unnoticed", at, len(good))
		}
	}
}
