package link

import (
	"context"
	"net/http"
	"path/filepath"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/gofrs/flock"

	"txagent/store"
)

// QuitPath is where a daemon is asked to end.
const QuitPath = "/api/quit"

// Quit asks the daemon to end, and returns once it has let go of its data folder.
func (d Daemon) Quit(ctx context.Context, folder string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	stillRunning := textStopFailed.With("folder", folder, "pid", d.PID)
	response, err := d.Do(ctx, http.MethodPost, QuitPath, nil)
	if err != nil {
		return stillRunning
	}
	response.Body.Close()
	if response.StatusCode != http.StatusAccepted {
		return stillRunning
	}
	_, err = backoff.Retry(ctx, func() (struct{}, error) {
		if d.hasLeft(folder) {
			return struct{}{}, nil
		}
		return struct{}{}, stillRunning
	}, backoff.WithBackOff(backoff.NewConstantBackOff(50*time.Millisecond)))
	if err != nil {
		return stillRunning
	}
	return nil
}

// hasLeft allows for an open PS, which may have started another daemon already.
func (d Daemon) hasLeft(folder string) bool {
	if now, err := Read(folder); err == nil && now.PID != d.PID {
		return true
	}
	return !Held(folder)
}

// Held tries the lock that store.Open takes.
func Held(folder string) bool {
	lock := flock.New(filepath.Join(folder, store.LockName))
	defer lock.Close()
	free, err := lock.TryLock()
	return err == nil && !free
}
