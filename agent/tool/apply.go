package tool

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"txagent/ps"
	"txagent/store"
	"txagent/store/msg"
)

// proposal is a plan with its job, ready to be decided on.
type proposal struct {
	call   *Call
	plan   *Plan
	drafts []Draft // what the plan was put together from
	then   Sequel
	study  *ps.Study // with no name for a Local
	job    ps.Job
	waited bool // the study has had time to change since the plan was made
}

// storedPlan is what the record of a change holds: its edits, its command, or how to undo a Local.
type storedPlan struct {
	Edits []ps.Edit      `json:"edits,omitempty"`
	Op    ps.Op          `json:"op,omitempty"`
	Args  jsontext.Value `json:"args,omitzero"`
	Undo  jsontext.Value `json:"undo,omitzero"`
}

// prepare makes the job before anyone is asked, so that nobody approves what this PS cannot do.
func (p *proposal) prepare() (err error) {
	if p.plan.Local != nil {
		p.study, p.job.ID = new(ps.Study), rand.Text()
		return nil
	}
	if p.study, err = p.call.Study(); err != nil {
		return err
	}
	if command := p.plan.Command; command != nil {
		p.job, err = p.study.NewJob(command.Op, command.Args)
	} else {
		p.job, err = p.study.NewJob(ps.OpApply, ps.NewBatch(p.plan.Edits))
	}
	return err
}

func (p *proposal) auditEntry(decision store.AuditStatus) store.AuditEntry {
	return store.AuditEntry{
		Tool: p.call.tool.Name, Status: decision, Caller: p.call.Name, Conversation: p.call.Owner(),
		Study: p.study.Study, Arguments: p.call.arguments, Detail: p.plan.Summary,
	}
}

// apply syncs the decision, runs the one job, and syncs what came of it.
func (g *Gate) apply(ctx context.Context, p *proposal, decision store.AuditEntry) (Result, error) {
	if !g.admit() {
		return Result{}, TextShuttingDown.With()
	}
	defer g.working.Done()
	ctx, stop := context.WithCancel(ctx) // which withdraws a job that PS has not begun
	defer stop()
	defer context.AfterFunc(g.life, stop)()

	plan := p.plan
	change := store.Change{
		Job: p.job.ID, Tool: p.call.tool.Name, Conversation: decision.Conversation, Call: p.call.CallID, Study: p.study.Study, Fake: p.study.Fake,
		Summary: plan.Summary, Total: plan.total(), Revertible: plan.revertible(), Listed: !plan.harmless() && !plan.unasked(), Reverts: plan.reverts.ID,
	}
	stored, err := p.stored()
	if err == nil {
		err = g.db.BeginChange(&change, stored, decision)
	}
	if err != nil {
		if change.ID != 0 {
			_ = g.record(change.ID, ended(store.Failed, msg.From(err))) // the caller hears the first error
		}
		return Result{}, err
	}
	g.ChangesChanged.Fire()

	o := g.runInTurn(ctx, p, change)
	if err := g.record(change.ID, o); err != nil {
		// The study is what matters: report its state, not the disk's.
		o.output.Notes = append(o.output.Notes, textOutcomeUnrecorded.With("cause", msg.From(err)))
	}
	if o.status != store.Applied {
		return Result{}, o.output.Summary
	}
	if of := plan.reverts; of.Conversation != "" && of.Conversation != change.Conversation {
		g.OnNews(of.Conversation, TextRevertedOutside.With("change", of.ID, "revert", change.ID))
	}
	return g.resultOfChange(p, change, o.output), nil
}

// resultOfChange cannot fail, since an error would pass for "not changed".
func (g *Gate) resultOfChange(p *proposal, change store.Change, output Output) Result {
	plan := p.plan
	if plan.Done != nil {
		output.Summary = TextChangeApplied.With("change", change.ID, "summary", plan.Done)
	}
	output.Notes = slices.Concat(output.Notes, plan.Warnings, plan.Notes)
	output.Table = cmp.Or(output.Table, plan.Table)
	result, err := g.finish(p.call, output)
	if err != nil {
		output.Notes = append(output.Notes, textTableOfChangeLost.With("cause", msg.From(err)))
		result = resultOf(output)
	}
	if change.Listed {
		result.Change = change.ID.String()
	}
	if len(plan.Edits) > 0 {
		result.Text = msg.Clip(result.Text+plan.sample(), MaxText)
	}
	return result
}

// runInTurn runs the changes with Replan one at a time. Otherwise two could both find an
// address free before either has taken it.
func (g *Gate) runInTurn(ctx context.Context, p *proposal, change store.Change) outcome {
	if first := slices.IndexFunc(p.drafts, func(d Draft) bool { return d.Replan }); first >= 0 {
		select {
		case last := <-g.replanned:
			defer func() { g.replanned <- time.Now() }()
			p.waited = p.waited || !last.Before(p.drafts[first].call.basis.Time)
		case <-ctx.Done():
			return ended(store.Failed, ps.TextStopped.With())
		}
	}
	return p.run(ctx, change)
}

func (p *proposal) run(ctx context.Context, change store.Change) outcome {
	if p.plan.Local != nil {
		return outcomeOf(ctx, p.plan.Local.Apply)
	}
	if p.waited {
		for _, draft := range p.drafts {
			if err := draft.recheck(ctx); err != nil {
				return ended(store.Failed, msg.From(err))
			}
		}
	}
	o := judge(change, p.plan, p.study.Change(ctx, p.job))
	if o.status == store.Applied && p.plan.harmless() && p.plan.Command.Then != nil {
		return outcomeOf(ctx, p.plan.Command.Then)
	}
	return o
}

// recheck covers what the plan was worked out from, which PS's own check does not see.
func (d Draft) recheck(ctx context.Context) error {
	study, err := d.call.Study()
	if err == nil {
		err = study.CheckPremises(ctx)
	}
	if err != nil || !d.Replan {
		return err
	}
	again, err := d.call.makePlan(ctx)
	if err != nil {
		return TextPlanNowRefused.With("cause", msg.From(err))
	}
	same := func(a, b ps.Edit) bool {
		return a.ID == b.ID && a.Path == b.Path && a.Field == b.Field && a.Before.Equal(b.Before) && a.After.Equal(b.After)
	}
	if !slices.EqualFunc(d.Edits, again.Edits, same) {
		return textPlanNowDiffers.With()
	}
	return nil
}
