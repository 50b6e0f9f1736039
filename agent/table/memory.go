package table

import (
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"modernc.org/libc"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// allowance is the memory of one connection. SQLite's own heap limit would fail the
// daemon's database along with a query, and an interrupt is not heard while a statement
// is prepared. A failed allocation is heard everywhere.
type allowance struct {
	thread   uintptr // the connection's libc.TLS, which every allocation names
	left     atomic.Int64
	exceeded atomic.Bool
	closed   atomic.Bool // the time is up
}

var (
	allowances        atomic.Pointer[[]*allowance]
	changingAllowance sync.Mutex
	plainAllocator    sqlite3.Tsqlite3_mem_methods
)

// SQLite takes a function and an allocator only before its first connection opens.
func init() {
	sqlite.MustRegisterDeterministicScalarFunction("number", 1, sqlNumber)

	tls := libc.NewTLS()
	defer tls.Close()
	const size = int(unsafe.Sizeof(plainAllocator))
	shared := tls.Alloc(size)
	defer tls.Free(size)
	arguments := libc.NewVaList(shared)
	defer libc.Xfree(tls, arguments)
	methods := (*sqlite3.Tsqlite3_mem_methods)(unsafe.Pointer(&libc.GoBytes(shared, size)[0]))
	got := sqlite3.Xsqlite3_config(tls, sqlite3.SQLITE_CONFIG_GETMALLOC, arguments)
	plainAllocator = *methods
	methods.FxMalloc = toC(allocate)
	methods.FxRealloc = toC(reallocate)
	methods.FxFree = toC(free)
	if got != sqlite3.SQLITE_OK || sqlite3.Xsqlite3_config(tls, sqlite3.SQLITE_CONFIG_MALLOC, arguments) != sqlite3.SQLITE_OK {
		panic("table: SQLite was started before it could be given an allocator")
	}
}

// toC and fromC convert between a declared function and the pointer by which translated C calls it.
func toC[F any](function F) uintptr { return *(*uintptr)(unsafe.Pointer(&function)) }

func fromC[F any](pointer *uintptr) F { return *(*F)(unsafe.Pointer(pointer)) }

// grant limits a connection until the allowance is withdrawn.
func grant(thread uintptr, bytes int) *allowance {
	a := &allowance{thread: thread}
	a.left.Store(int64(bytes))
	changeAllowances(func(all []*allowance) []*allowance { return append(all, a) })
	return a
}

func (a *allowance) withdraw() {
	changeAllowances(func(all []*allowance) []*allowance {
		return slices.DeleteFunc(all, func(other *allowance) bool { return other == a })
	})
}

func changeAllowances(change func([]*allowance) []*allowance) {
	changingAllowance.Lock()
	defer changingAllowance.Unlock()
	var all []*allowance
	if old := allowances.Load(); old != nil {
		all = slices.Clone(*old)
	}
	allowances.Store(new(change(all)))
}

func allowanceOf(tls *libc.TLS) *allowance {
	if all := allowances.Load(); all != nil {
		for _, a := range *all {
			if a.thread == uintptr(unsafe.Pointer(tls)) {
				return a
			}
		}
	}
	return nil
}

// spend refuses everything once it has refused anything, so that the work unwinds.
func (a *allowance) spend(bytes int32) bool {
	if a.left.Add(-int64(bytes)) < 0 {
		a.exceeded.Store(true)
	}
	return !a.exceeded.Load() && !a.closed.Load()
}

func sizeOf(tls *libc.TLS, block uintptr) int32 {
	return fromC[func(*libc.TLS, uintptr) int32](&plainAllocator.FxSize)(tls, block)
}

func allocate(tls *libc.TLS, bytes int32) uintptr {
	if a := allowanceOf(tls); a != nil && !a.spend(bytes) {
		return 0
	}
	return fromC[func(*libc.TLS, int32) uintptr](&plainAllocator.FxMalloc)(tls, bytes)
}

func reallocate(tls *libc.TLS, block uintptr, bytes int32) uintptr {
	if a := allowanceOf(tls); a != nil && !a.spend(bytes-sizeOf(tls, block)) {
		return 0
	}
	return fromC[func(*libc.TLS, uintptr, int32) uintptr](&plainAllocator.FxRealloc)(tls, block, bytes)
}

func free(tls *libc.TLS, block uintptr) {
	if a := allowanceOf(tls); a != nil {
		a.left.Add(int64(sizeOf(tls, block)))
	}
	fromC[func(*libc.TLS, uintptr)](&plainAllocator.FxFree)(tls, block)
}
