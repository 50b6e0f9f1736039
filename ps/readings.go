package ps

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"hash/maphash"
	"io"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	// maxRecorded is how many bytes of questions one plan's readings keep, and how many of answers.
	maxRecorded = 8 << 20
	// noise is by how much a number may differ after PS has posed a robot and put it back.
	noise = 1e-6
)

// Readings are the questions that a plan put to PS, each with a digest of its answer. While PS
// gives the same answers, all that was worked out from them still holds.
type Readings struct {
	mu       sync.Mutex
	seed     maphash.Seed
	all      []reading
	size     int  // of the questions
	kept     int  // the size of the answers
	robots   bool // OpRobots was asked
	closed   bool
	selected *List // the objects that were selected when that was first asked
}

type reading struct {
	job    Job
	digest uint64
	result jsontext.Value // nil if there was no room, so that only the digest can tell
}

// Recording gives the same study, with all that is asked of it noted in new readings.
func (s *Study) Recording() (*Study, *Readings) {
	recording := *s
	recording.readings = &Readings{seed: maphash.MakeSeed()}
	return &recording, recording.readings
}

// Unrecorded gives the same study, for questions whose answers follow from others that are recorded.
func (s *Study) Unrecorded() *Study {
	plain := *s
	plain.readings = nil
	return &plain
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
	r.robots = r.robots || job.Op == OpRobots
	// These are slow, and tell nothing more: compiling looks at no study, and solving only at the robot.
	if r.closed || job.Op == OpCompile || job.Op == OpSolve && r.robots {
		return
	}
	added := reading{job: job, digest: r.digest(answer)}
	if r.kept+len(answer.Result) <= maxRecorded {
		r.kept += len(answer.Result)
		added.result = answer.Result
	}
	r.size += len(job.Args)
	r.all = append(r.all, added)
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
		if r.digest(answer) != then.digest && !sameButForNoise(then.result, answer.Result) {
			return false, nil
		}
	}
	return r.Whole(), nil
}

func sameButForNoise(then, now jsontext.Value) bool {
	if then == nil || now == nil {
		return false
	}
	a := jsontext.NewDecoder(bytes.NewBuffer(then), jsontext.AllowInvalidUTF8(true))
	b := jsontext.NewDecoder(bytes.NewBuffer(now), jsontext.AllowInvalidUTF8(true))
	for {
		x, errX := a.ReadToken()
		y, errY := b.ReadToken()
		if errX != nil || errY != nil {
			return errors.Is(errX, io.EOF) && errors.Is(errY, io.EOF)
		}
		if x.Kind() != y.Kind() || x.String() != y.String() && (x.Kind() != '0' || !near(x.String(), y.String())) {
			return false
		}
	}
}

func near(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return errX == nil && errY == nil && math.Abs(x-y) <= noise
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
