package table

import (
	"context"
	"reflect"
	"sync"
	"time"

	"modernc.org/libc"
	sqlite3 "modernc.org/sqlite/lib"
)

// interruptEvery repeats an interrupt, which SQLite forgets when a statement starts.
const interruptEvery = 5 * time.Millisecond

// watch limits the sandbox's memory, and ends its work once ctx ends, until stop returns.
func (b *sandbox) watch(ctx context.Context, conn any) (stop func()) {
	// The driver watches a context only up to the first row, and does not export the handle
	// that would interrupt the search for a second one.
	fields := reflect.ValueOf(conn).Elem()
	handle := uintptr(fields.FieldByName("db").Uint())
	b.memory = grant(fields.FieldByName("tls").Pointer(), b.limits.memory)
	stopped := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		select {
		case <-stopped:
			return
		case <-ctx.Done():
		}
		b.memory.closed.Store(true)
		tls := libc.NewTLS()
		defer tls.Close()
		for {
			sqlite3.Xsqlite3_interrupt(tls, handle)
			select {
			case <-stopped:
				return
			case <-time.After(interruptEvery):
			}
		}
	})
	return func() {
		close(stopped)
		watcher.Wait()
		b.memory.withdraw()
	}
}
