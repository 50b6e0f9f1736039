package store

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAFailingDriveIsNotCalledFull(t *testing.T) {
	db := mustOpen(t, t.TempDir())
	log := must(filepath.EvalSymlinks(db.path(walName)))
	readOnly := must(os.Open(log))
	defer readOnly.Close()
	// Every write through a read-only descriptor fails, though there is room.
	var mend []func()
	for _, entry := range must(os.ReadDir("/proc/self/fd")) {
		descriptor := must(strconv.Atoi(entry.Name()))
		if target, _ := os.Readlink("/proc/self/fd/" + entry.Name()); target == log && descriptor != int(readOnly.Fd()) {
			saved := must(unix.FcntlInt(uintptr(descriptor), unix.F_DUPFD_CLOEXEC, 500))
			check(unix.Dup3(int(readOnly.Fd()), descriptor, 0))
			mend = append(mend, func() {
				check(unix.Dup3(saved, descriptor, 0))
				check(unix.Close(saved))
			})
		}
	}
	if err := db.SaveSetting("a", 1); !textDiskError.Is(err) || !Refused(err) || db.Notice().Kind != DiskError {
		t.Errorf("got %v, with the notice %v", err, db.Notice())
	}
	for _, step := range mend {
		step()
	}
	if err := db.SaveSetting("a", 1); err != nil || db.Notice().Kind != "" {
		t.Errorf("once the drive is back: %v, with the notice %v", err, db.Notice())
	}
}
