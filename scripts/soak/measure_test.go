//go:build linux

package soak

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"runtime/pprof"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"txagent/ps/link"
)

const (
	// SQLite keeps a closed reader's descriptor for the next one, and the pool has up to four.
	spareDescriptors = 6
	// Allowed growth: caches and pools fill up to their bounds.
	spareHeapKiB = 3 << 10
	// The resident size also has SQLite's memory, and the race detector's, which is never returned.
	spareResident = 1.15
)

type resources struct{ Goroutines, Descriptors, HeapKiB int }

func (r resources) exceed(earlier resources) bool {
	return r.Goroutines > earlier.Goroutines || r.Descriptors > earlier.Descriptors+spareDescriptors || r.HeapKiB > earlier.HeapKiB+spareHeapKiB
}

func measure() resources {
	runtime.GC()
	runtime.GC() // the second empties the pools
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	descriptors, _ := os.ReadDir("/proc/self/fd")
	return resources{runtime.NumGoroutine(), len(descriptors), int(memory.HeapAlloc >> 10)}
}

// atRest measures with no connection open, once two readings agree and are within
// earlier, if that is given. The wait is long because a busy machine takes long to
// index the last turns.
func (s *soak) atRest(earlier resources) (now resources) {
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); {
		link.Client.CloseIdleConnections()
		s.model.HangUp()
		time.Sleep(200 * time.Millisecond)
		last := now
		if now = measure(); now.Goroutines == last.Goroutines && (earlier == resources{} || !now.exceed(earlier)) {
			break
		}
	}
	return now
}

func stacks() string {
	var text strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&text, 1)
	return text.String()
}

// blockedInWrite finds how many goroutines share a stack that waits for a socket to take more.
var blockedInWrite = regexp.MustCompile(`(?m)^(\d+) @.*\n(?:#.*\n)*?#.*waitWrite`)

type sample struct {
	resources
	ResidentKiB    int
	BlockedWriters int // of event streams, behind a stalled reader
}

func sampleUntil(ctx context.Context, every time.Duration) (samples []sample) {
	for {
		select {
		case <-ctx.Done():
			return samples
		case <-time.After(every):
		}
		taken := sample{resources: measure()}
		pages, _ := os.ReadFile("/proc/self/statm")
		_, _ = fmt.Sscan(string(pages), new(int), &taken.ResidentKiB)
		taken.ResidentKiB *= os.Getpagesize() >> 10
		for _, group := range blockedInWrite.FindAllStringSubmatch(stacks(), -1) {
			count, _ := strconv.Atoi(group[1])
			taken.BlockedWriters += count
		}
		samples = append(samples, taken)
	}
}

// checkLevel compares the last quarter of a long run with its second, when caches are full.
func checkLevel(t *testing.T, samples []sample) {
	blocked := 0
	for _, s := range samples {
		blocked = max(blocked, s.BlockedWriters)
	}
	t.Logf("most writers blocked by stalled readers at once: %d", blocked)
	if *length < time.Minute {
		return
	}
	var quarters []sample
	for quarter := range slices.Chunk(samples[:len(samples)/4*4], len(samples)/4) {
		median := func(of func(sample) int) int {
			slices.SortFunc(quarter, func(a, b sample) int { return of(a) - of(b) })
			return of(quarter[len(quarter)/2])
		}
		quarters = append(quarters, sample{
			resources{median(func(s sample) int { return s.Goroutines }), median(func(s sample) int { return s.Descriptors }), median(func(s sample) int { return s.HeapKiB })},
			median(func(s sample) int { return s.ResidentKiB }), median(func(s sample) int { return s.BlockedWriters }),
		})
		t.Logf("medians of quarter %d: %+v", len(quarters), quarters[len(quarters)-1])
	}
	if early, late := quarters[1], quarters[3]; late.HeapKiB > early.HeapKiB+spareHeapKiB || float64(late.ResidentKiB) > float64(early.ResidentKiB)*spareResident {
		t.Error("memory is not level")
	}
	if blocked == 0 {
		t.Error("no stalled reader ever blocked its stream, so that went untested")
	}
}
