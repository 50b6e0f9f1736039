package tool

import (
	"context"
	"log/slog"

	"txagent/ps"
	"txagent/store"
)

// record is settle that, while the database refuses, goes on trying until Close.
func (g *Gate) record(id store.ChangeID, o outcome) error {
	settle := func() error {
		_, err := g.settle(id, o)
		return err
	}
	err := settle()
	if store.Refused(err) {
		g.whenThereIsRoom(settle)
	} else if err != nil {
		slog.Error("the outcome of a change was not saved", "change", id, "error", err)
	}
	return err
}

// settle records an outcome, unless one as good is on record. It reports whether it
// replaced an unknown.
func (g *Gate) settle(id store.ChangeID, o outcome) (wasUnknown bool, err error) {
	g.settling.Lock()
	defer g.settling.Unlock()
	change, err := g.db.Change(context.Background(), id)
	wasUnknown = change.Status == store.Unknown && o.status != store.Unknown
	if err != nil || change.Status != store.Pending && !wasUnknown {
		return false, err
	}
	defer g.ChangesChanged.Fire()
	return wasUnknown, g.db.SettleChange(id, o.status, o.output.Summary, o.applied)
}

// inquire asks a window that is back about its unknown changes. For those that it never
// received, it gives a late answer.
func (g *Gate) inquire(window string) {
	jobs, err := g.db.UnknownJobs(context.Background(), window)
	if err != nil && !store.Refused(err) {
		slog.Error("the unknown changes were not read", "error", err)
	}
	g.queue.Inquire(window, jobs)
}

// settleLate corrects the record from an answer that PS kept while it could not hand it in.
func (g *Gate) settleLate(answer ps.Answer) {
	settle := func() error { return g.settleFrom(context.Background(), answer) }
	if err := settle(); store.Refused(err) {
		g.whenThereIsRoom(settle)
	} else if err != nil {
		slog.Error("a late answer was not saved", "job", answer.Job, "error", err)
	}
}

func (g *Gate) settleFrom(ctx context.Context, answer ps.Answer) error {
	change, err := g.db.ChangeOfJob(ctx, answer.Job)
	if err != nil || change.Status != store.Pending && change.Status != store.Unknown {
		return err
	}
	var stored storedPlan
	if err = g.db.ChangePlan(ctx, change.ID, &stored, new(ps.Applied)); err != nil {
		return err
	}
	plan := &Plan{Edits: stored.Edits}
	if stored.Op != "" {
		plan.Command = &Command{Op: stored.Op}
	}
	o := judge(change, plan, answer)
	wasUnknown, err := g.settle(change.ID, o)
	if err == nil && wasUnknown && change.Conversation != "" {
		g.OnNews(change.Conversation, textOutcomeSettled.With("change", change.ID, "outcome", o.output.Summary))
	}
	if err == nil && wasUnknown {
		g.tellOfRevert(change, "")
	}
	return err
}
