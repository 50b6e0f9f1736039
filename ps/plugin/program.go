package plugin

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const programFile = "txagent.exe"

// Program is the plugin's own copy of txagent, which it starts as the daemon.
func (p PS) Program() string { return filepath.Join(p.Folder(), programFile) }

// copyProgram takes the bytes alone. Windows' own copy would bring along the mark of a
// download, and then ask the user at each start.
func copyProgram(from, folder string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, programFile), data, 0o755)
}

// checkFree fails while a PS has the plugin loaded, or if this program is the copy that is to go.
func (p PS) checkFree() error {
	if self, err := os.Executable(); err == nil && sameFile(self, p.Program()) {
		return textPluginOwnCopy.With("program", p.Program())
	}
	return checkWritable(filepath.Join(p.Folder(), coreName+".dll"))
}

// release makes the plugin's folder free to be replaced. It calls stop only if the copy is running.
func (p PS) release(ctx context.Context, stop func() error) error {
	if err := p.checkFree(); err != nil {
		return err
	}
	if err := checkWritable(p.Program()); !errors.Is(err, errInUse) {
		return err
	}
	if err := stop(); err != nil {
		return err
	}
	// A process holds its file for a moment after its work has ended.
	_, err := backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, checkWritable(p.Program()) },
		backoff.WithBackOff(backoff.NewConstantBackOff(50*time.Millisecond)), backoff.WithMaxElapsedTime(5*time.Second))
	if errors.Is(err, errInUse) {
		return textPluginProgramRunning.With("program", p.Program())
	}
	return err
}

func checkWritable(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
