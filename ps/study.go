package ps

import (
	"context"
	"crypto/rand"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"txagent/store/msg"
)

// Study is one load of a study in one window. After a reload its jobs are refused.
type Study struct {
	Window
	queue    *Queue
	readings *Readings // nil unless it is Recording
	onTrial  bool
}

// Open returns the study of the window that Pick gives for id.
func (q *Queue) Open(id string) (*Study, error) {
	w, err := q.Pick(id)
	if err != nil {
		return nil, err
	}
	if w.State == NoStudy {
		return nil, TextNoStudy.With()
	}
	return &Study{Window: w, queue: q}, nil
}

// OnTrial is the same study with no job refused by Queue.Permit, for the self-test.
func (s *Study) OnTrial() *Study { return &Study{Window: s.Window, queue: s.queue, onTrial: true} }

// Current reports whether the window is still connected, with this load of the study.
func (s *Study) Current() bool {
	w, err := s.queue.Pick(s.ID)
	return err == nil && w.State != NoStudy && w.Load == s.Load
}

// Read asks PS for objects. Nothing is cached: PS reports no edits made by hand.
func (s *Study) Read(ctx context.Context, query Query) (_ *Listing, err error) {
	if query.Selected && s.readings != nil {
		if query, err = s.pinSelection(ctx, query); err != nil {
			return nil, err
		}
	}
	listing := new(Listing)
	if err := s.Ask(ctx, OpRead, query, listing); err != nil {
		return nil, err
	}
	listing.link()
	return listing, nil
}

// Ask runs an operation that leaves the study as it is. result may be nil.
func (s *Study) Ask(ctx context.Context, op Op, args, result any) error {
	job, err := s.NewJob(op, args)
	if err != nil {
		return err
	}
	answer := s.queue.run(ctx, s.ID, job)
	if s.readings != nil {
		s.readings.add(job, answer)
	}
	return answer.Decode(result)
}

// NewJob prepares a job, so that its id can be recorded before it is queued.
func (s *Study) NewJob(op Op, args any) (Job, error) {
	if reason, missing := s.Missing[op]; missing {
		return Job{}, TextUnsupported.With("cause", reason)
	}
	if s.Playing != "" && op != OpPlayer {
		return Job{}, TextSimulationPlaying.With("operation", s.Playing)
	}
	if !s.onTrial && s.queue.Permit != nil {
		if err := s.queue.Permit(s.Window, op, args); err != nil {
			return Job{}, err
		}
	}
	encoded, err := json.Marshal(args)
	return Job{ID: s.ID + "/" + rand.Text(), Op: op, Load: s.Load, Args: encoded}, err
}

// Change queues a job that writes to the study. Only the gate and the self-test call it.
func (s *Study) Change(ctx context.Context, job Job) Answer {
	job.Changes = true
	return s.queue.run(ctx, s.ID, job)
}

// Decode reads the answer's result, or explains its fault. result may be nil.
func (a Answer) Decode(result any) error {
	if a.Fault != nil {
		return a.Fault.Explain()
	}
	if result == nil {
		return nil
	}
	// A .NET string may hold half of a surrogate pair.
	if err := json.Unmarshal(a.Result, result, jsontext.AllowInvalidUTF8(true)); err != nil {
		return TextPSFailed.With("cause", err)
	}
	return nil
}

// Cannot reports whether err is of a question that this PS has no answer to, though it has to others.
func Cannot(err error) bool { return TextUnsupported.Is(err) || TextPSFailed.Is(err) }

// MayHaveWritten reports whether a change with this fault could have touched the study.
func (f *Fault) MayHaveWritten() bool {
	switch f.Code {
	case FaultExpired, FaultCancelled, FaultNoStudy, FaultReloaded, FaultUnsupported, FaultMissing, FaultTooLarge, FaultNotSent, FaultNeverReceived:
		return false
	default:
		return true
	}
}

// Explain says what the fault means for the user.
func (f *Fault) Explain() *msg.Message {
	switch f.Code {
	case FaultExpired:
		return TextPSBusy.With()
	case FaultCancelled:
		return TextStopped.With()
	case FaultNoStudy:
		return TextNoStudy.With()
	case FaultReloaded:
		return TextStudyReloaded.With()
	case FaultUnsupported:
		return TextUnsupported.With("cause", f.Detail)
	case FaultMissing:
		return TextObjectGone.With("id", f.Detail)
	case FaultTooLarge:
		return TextAnswerTooLarge.With("megabytes", MaxReportSize>>20)
	case FaultNotSent:
		return textPSDisconnected.With()
	case FaultNeverReceived:
		return textNeverReceived.With()
	case FaultLost:
		return textPSSilent.With()
	default:
		return TextPSFailed.With("cause", f.Detail)
	}
}
