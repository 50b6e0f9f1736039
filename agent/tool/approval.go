package tool

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"txagent/ps"
	"txagent/store"
)

const (
	approvalLife = 30 * time.Minute
	maxApprovals = 100
)

// Verdict is how an approval ended.
type Verdict string

// The verdicts.
const (
	Approved Verdict = "approved"
	Denied   Verdict = "denied"
	Lapsed   Verdict = "lapsed"
)

// Request is what an approval shows.
type Request = RequestOf[Preview]

// RequestOf is Request for a client too, whose preview has been put into words.
type RequestOf[P any] struct {
	ID           string `json:"id"`
	Tool         string `json:"tool"`
	Study        string `json:"study"`
	Conversation string `json:"conversation,omitempty"`
	Call         string `json:"call,omitempty"`
	Preview      P      `json:"preview"`
}

// Approval is a change that waits for the user.
type Approval struct {
	Request

	edits   []ps.Edit
	answers chan answer // unbuffered: the first answer wins
	decided chan struct{}
	verdict Verdict
	done    chan struct{}
	result  Result
	err     error
	denied  bool // err is a denial, and it is on record
}

type answer struct {
	verdict Verdict
	reason  string
}

// Verdict waits for the user's decision, or for the approval to lapse.
func (a *Approval) Verdict() Verdict {
	<-a.decided
	return a.verdict
}

// Withdraw lets the approval lapse, unless it has been decided.
func (a *Approval) Withdraw() {
	select {
	case a.answers <- answer{verdict: Lapsed}:
	case <-a.decided:
	}
}

// Result waits for what the call would have returned had it not needed approval.
func (a *Approval) Result() (Result, error) {
	<-a.done
	return a.result, a.err
}

func (g *Gate) ask(ctx context.Context, p *proposal) (*Approval, error) {
	preview, err := g.preview(p.call, p.plan)
	if err != nil {
		return nil, err
	}
	a := &Approval{
		Request: Request{ID: rand.Text(), Tool: p.call.tool.Name, Study: p.study.Study, Conversation: p.call.Owner(), Call: p.call.CallID, Preview: preview},
		edits:   p.plan.Edits, answers: make(chan answer), decided: make(chan struct{}), done: make(chan struct{}),
	}
	if !g.enlist(a) {
		return nil, textTooManyApprovals.With("count", maxApprovals)
	}
	_ = g.db.NoteWaiting(a.auditEntry(p, store.AuditLapsed)) // a disk that refuses this will refuse the decision, and say so
	g.ApprovalsChanged.Fire()
	go g.handleApproval(ctx, a, p)
	return a, nil
}

func (g *Gate) enlist(a *Approval) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.waiting) >= maxApprovals {
		return false
	}
	g.waiting = append(g.waiting, a)
	return true
}

func (a *Approval) auditEntry(p *proposal, decision store.AuditStatus) store.AuditEntry {
	entry := p.auditEntry(decision)
	entry.Approval = a.ID
	return entry
}

// handleApproval waits for the decision, and carries it out.
func (g *Gate) handleApproval(ctx context.Context, a *Approval, p *proposal) {
	defer close(a.done)
	defer g.forget(a)
	defer contain(&a.err)
	var reason string
	a.verdict, reason = g.await(ctx, a, p)
	if a.verdict == Lapsed && g.admit() {
		_ = g.db.AddAudit(a.auditEntry(p, store.AuditLapsed)) // or else the next start does
		g.working.Done()
	}
	close(a.decided)
	g.ApprovalsChanged.Fire()

	switch a.verdict {
	case Approved:
		p.asked = true
		a.result, a.err = g.apply(ctx, p, a.auditEntry(p, store.AuditApproved))
	case Denied:
		denial := textDenied.With()
		if reason != "" {
			denial = TextDeniedBecause.With("reason", reason)
		}
		decision := a.auditEntry(p, store.AuditDenied)
		decision.Detail = denial
		if a.err = g.db.AddAudit(decision); a.err == nil {
			a.err = denial
			a.denied = true
		}
	case Lapsed:
		a.err = TextApprovalLapsed.With()
	}
	a.result, a.err = p.then(ctx, a.result, a.err)
}

func (g *Gate) await(ctx context.Context, a *Approval, p *proposal) (_ Verdict, reason string) {
	ctx, cancel := context.WithTimeout(ctx, approvalLife)
	defer cancel()
	var given *answer
	for {
		windowsChanged := g.queue.Changed.Next()
		switch {
		case ctx.Err() != nil || p.plan.Local == nil && !p.study.Current():
			return Lapsed, ""
		case given != nil:
			return given.verdict, given.reason
		}
		select {
		case answer := <-a.answers:
			given = &answer
		case <-windowsChanged:
		case <-ctx.Done():
		}
	}
}

func (g *Gate) forget(a *Approval) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.waiting = slices.DeleteFunc(g.waiting, func(other *Approval) bool { return other == a })
}

// Approvals lists those that wait, oldest first.
func (g *Gate) Approvals() []Request {
	g.mu.Lock()
	defer g.mu.Unlock()
	var requests []Request
	for _, a := range g.waiting {
		select {
		case <-a.decided:
		default:
			requests = append(requests, a.Request)
		}
	}
	return requests
}

// WaitingEdits gives what an approval would change, to be looked at. Do not change them.
func (g *Gate) WaitingEdits(id string) ([]ps.Edit, error) {
	if a := g.approval(id); a != nil {
		return a.edits, nil
	}
	return nil, TextApprovalLapsed.With()
}

// Answer gives the user's decision and returns the change's result, which for a denial is no
// error. Only the edge may call it: nothing that a model says or reads leads here.
func (g *Gate) Answer(ctx context.Context, id string, approve bool, reason string) (Result, error) {
	given := answer{Denied, reason}
	if approve {
		given = answer{verdict: Approved}
	}
	if a := g.approval(id); a != nil {
		select {
		case a.answers <- given:
			result, err := a.Result()
			if a.denied {
				return Failed(err), nil
			}
			return result, err
		case <-a.decided:
			if a.verdict != Lapsed {
				return Result{}, TextApprovalAnswered.With()
			}
		}
	}
	switch answered, err := g.db.ApprovalAnswered(ctx, id); {
	case err != nil:
		return Result{}, err
	case answered:
		return Result{}, TextApprovalAnswered.With()
	default:
		return Result{}, TextApprovalLapsed.With()
	}
}

func (g *Gate) approval(id string) *Approval {
	g.mu.Lock()
	defer g.mu.Unlock()
	if i := slices.IndexFunc(g.waiting, func(a *Approval) bool { return a.ID == id }); i >= 0 {
		return g.waiting[i]
	}
	return nil
}
