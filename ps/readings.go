package ps

import (
	"context"
	"crypto/rand"
	"hash/maphash"
	"slices"
	"sync"
)

// maxRecorded is how many bytes of questions one plan's readings keep. There may be 100 waiting.
const maxRecorded = 8 << 20

// Readings are the questions that a plan put to PS, each with a digest of its answer. While PS
// gives the same answers, all that was worked out from them still holds.
type Readings struct {
	mu       sync.Mutex
	seed     maphash.Seed
	all      []reading
	size     int
	closed   bool
	selected *List // the objects that were selected when that was first asked
}

type reading struct {
	job    Job
	digest uint64
}

// Recording gives the same study, with all that is asked of it noted in new readings.
func (s *Study) Recording() (*Study, *Readings) {
	recording := *s
	recording.readings = &Readings{seed: maphash.MakeSeed()}
	return &recording, recording.readings
}

// Close ends the recording.
func (r *Readings) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
}

// Whole reports whether every question was kept.
func (r *Readings) Whole() bool { return r.size <= maxRecorded }

func (r *Readings) add(job Job, answer Answer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed || job.Op == OpCompile { // which is slow, and looks at no study
		return
	}
	r.size += len(job.Args)
	r.all = append(r.all, reading{job, r.digest(answer)})
	if !r.Whole() {
		r.all = nil
	}
}

func (r *Readings) digest(answer Answer) uint64 {
	if answer.Fault != nil {
		return maphash.Comparable(r.seed, *answer.Fault)
	}
	return maphash.Bytes(r.seed, answer.Result)
}

// StillReads asks the questions of closed readings again, until one has another answer.
func (s *Study) StillReads(ctx context.Context, r *Readings) (bool, error) {
	// A simulation that has begun since would keep each job waiting until it expires.
	if w, err := s.queue.Pick(s.ID); err == nil && w.Playing != "" && len(r.all) > 0 {
		return false, TextSimulationPlaying.With("operation", w.Playing)
	}
	for _, then := range r.all {
		job := then.job
		job.ID = s.ID + "/" + rand.Text()
		answer := s.queue.run(ctx, s.ID, job)
		if answer.Fault != nil && !answer.Fault.ofTheQuestion() {
			return false, answer.Fault.Explain()
		}
		if r.digest(answer) != then.digest {
			return false, nil
		}
	}
	return r.Whole(), nil
}

// ofTheQuestion reports whether PS got as far as looking at the job.
func (f *Fault) ofTheQuestion() bool {
	return slices.Contains([]FaultCode{FaultMissing, FaultUnsupported, FaultTooLarge, FaultFailed}, f.Code)
}

// pinSelection names the selected objects in a query, so that a plan keeps meaning them
// while the user clicks on others to look at them.
func (s *Study) pinSelection(ctx context.Context, query Query) (Query, error) {
	r := s.readings
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.selected == nil {
		unrecorded := Study{Window: s.Window, queue: s.queue}
		listing, err := unrecorded.Read(ctx, Query{Selected: true})
		if err != nil {
			return query, err
		}
		r.selected = new(ListOf(nil, listing.Objects))
	}
	query.Selected = false
	query.IDs = slices.Concat(query.IDs, r.selected.IDs)
	return query, nil
}
