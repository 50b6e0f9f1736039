// Package selftest tries each feature of the plugin on an open study, and switches off those
// that fail. It takes back all that it changes, and its report holds nothing of the study.
package selftest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"txagent/ps"
	"txagent/ps/plugin"
	"txagent/store/msg"
)

// Status is what came of trying a feature.
type Status string

// The statuses.
const (
	Works    Status = "works"
	Failed   Status = "failed"
	NotTried Status = "not_tried"
)

// Result is of one feature.
type Result struct {
	Feature      string       `json:"feature"`
	Title        *msg.Message `json:"title"`
	Status       Status       `json:"status"`
	Reason       *msg.Message `json:"reason,omitzero"`
	English      string       `json:"english,omitempty" jsonschema:"the reason in English, for a report to the makers"`
	Milliseconds int64        `json:"milliseconds"`
}

// Report is all that a self-test learns.
type Report struct {
	SDK     string   `json:"sdk" jsonschema:"its version, or fake"`
	Results []Result `json:"results"`
	// Study is the check that all is as the self-test found it.
	Study Result `json:"study"`
	// Interrupted says that PS was busy or went away, so that some features were not tried.
	Interrupted bool `json:"interrupted"`
}

// Passed reports whether it ran to its end with no failure.
func (r Report) Passed() bool {
	failed := slices.ContainsFunc(r.Results, func(result Result) bool { return result.Status == Failed })
	return !failed && !r.Interrupted && r.Study.Status == Works
}

var (
	textUnchanged   = msg.Define("self_test.unchanged", "the study is as it was found", "研究与自检前一致")
	textChanged     = msg.Define("self_test.changed", "the study is not as it was found. Close it without saving", "研究与自检前不一致，请关闭且不要保存")
	textNeedsOther  = msg.Define("self_test.needs_other", "it needs {feature}, which failed", "依赖未通过的 {feature}")
	textInterrupted = msg.Define("self_test.interrupted", "the self-test was cut short ({code})", "自检被中断（{code}）")
	textJobFailed   = msg.Define("self_test.job_failed", "Process Simulate answered with an error ({code})", "Process Simulate 返回了错误（{code}）")
	textNotOffered  = msg.Define("self_test.not_offered", "it is not offered here", "此处不提供该功能")
)

// Run tries every feature, even one that is switched off.
func Run(ctx context.Context, study *ps.Study) Report {
	report := Report{SDK: sdkOf(study.Window)}
	t := &trial{ctx: ctx, study: study.OnTrial()}
	before, unread := t.snapshot()
	t.objects = before.objects

	var failed []string
	var interruption *verdict
	for _, f := range features() {
		began := time.Now()
		var v *verdict
		switch need := slices.IndexFunc(f.needs, func(name string) bool { return slices.Contains(failed, name) }); {
		case interruption != nil:
			v = interruption
		case f.name != readFeature && slices.Contains(failed, readFeature):
			v = notTried(textNeedsOther, "feature", readFeature)
		case need >= 0:
			v = notTried(textNeedsOther, "feature", f.needs[need])
		default:
			v = t.attempt(f)
		}
		if v.interrupts {
			interruption = v
		}
		if v.status == Failed {
			failed = append(failed, f.name)
		}
		report.Results = append(report.Results, v.result(f.name, f.title, began))
	}
	report.Interrupted = interruption != nil

	began := time.Now()
	t.ctx = context.WithoutCancel(ctx)
	if unread == nil {
		unread = t.isStill(before)
	}
	report.Study = verdictOf(unread).result("study", textUnchanged, began)
	return report
}

// attempt tries a feature, and then takes back what that changed, even after a stop.
func (t *trial) attempt(f feature) *verdict {
	v := verdictOf(f.try(t))
	ctx := t.ctx
	t.ctx = context.WithoutCancel(ctx)
	for _, undo := range slices.Backward(t.undo) {
		if back := verdictOf(undo()); back.status != Works && v.status != Failed {
			v = back
		}
	}
	t.ctx = ctx
	t.undo = nil
	return v
}

// verdict is how a try ended. Its reason holds nothing of the study.
type verdict struct {
	status     Status
	reason     *msg.Message
	interrupts bool
}

func (v *verdict) Error() string { return v.reason.Error() }

func notTried(reason msg.Entry, values ...any) *verdict {
	return &verdict{status: NotTried, reason: reason.With(values...)}
}

func wrong(reason msg.Entry, values ...any) *verdict {
	return &verdict{status: Failed, reason: reason.With(values...)}
}

func (v *verdict) result(name string, title msg.Entry, began time.Time) Result {
	result := Result{Feature: name, Title: title.With(), Status: v.status, Reason: v.reason, Milliseconds: time.Since(began).Milliseconds()}
	if v.reason != nil {
		result.English = v.reason.In(msg.English)
	}
	return result
}

// verdictOf blames a feature only for what is its fault, and drops PS's words, which may name objects.
func verdictOf(err error) *verdict {
	if err == nil {
		return &verdict{status: Works}
	}
	if v, own := errors.AsType[*verdict](err); own {
		return v
	}
	m := msg.From(err)
	if slices.Contains([]string{"stopped", "ps_busy", "ps_disconnected", "no_study", "stale"}, m.Code()) {
		return &verdict{status: NotTried, reason: textInterrupted.With("code", m.Code()), interrupts: true}
	}
	said, lacks := plugin.Anonymous(m.Values["cause"])
	if ps.TextUnsupported.Is(m) && !lacks {
		return &verdict{status: NotTried, reason: cmp.Or(said, textNotOffered.With())}
	}
	return &verdict{status: Failed, reason: cmp.Or(said, textJobFailed.With("code", m.Code()))}
}
