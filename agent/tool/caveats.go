package tool

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/table"
	"txagent/ps"
	"txagent/store"
	"txagent/store/msg"
)

// Warn puts a doubt about the call's input first in its result and its preview, once.
// It ignores nil.
func (c *Call) Warn(warning *msg.Message) {
	if warning != nil && !slices.ContainsFunc(c.warnings, func(other *msg.Message) bool { return other.Error() == warning.Error() }) {
		c.warnings = append(c.warnings, warning)
	}
}

// heed notes a table's doubtful letters here, so that no tool can forget to.
func (c *Call) heed(t *table.Table) {
	c.decodings = append(c.decodings, t.Doubts.Decodings...)
	for _, warning := range t.EncodingWarnings() {
		c.Warn(warning)
	}
}

func warnedRead[A any](run func(context.Context, *Call, A) (Output, error)) func(context.Context, *Call, A) (Output, error) {
	return func(ctx context.Context, call *Call, args A) (Output, error) {
		out, err := run(ctx, call, args)
		out.Notes = slices.Insert(out.Notes, 0, call.warnings...)
		return out, err
	}
}

func warnedPlan[A any](run func(context.Context, *Call, A) (Plan, error)) func(context.Context, *Call, A) (Plan, error) {
	return func(ctx context.Context, call *Call, args A) (Plan, error) {
		plan, err := run(ctx, call, args)
		if err != nil {
			return plan, err
		}
		plan.Warnings = slices.Insert(plan.Warnings, 0, call.warnings...)
		return plan, call.refuseGarbled(plan.Edits)
	}
}

// refuseGarbled keeps out a name that lost a character when its file was read.
func (c *Call) refuseGarbled(edits []ps.Edit) error {
	file := slices.IndexFunc(c.decodings, func(d store.Decoding) bool { return d.Lossy })
	if file < 0 {
		return nil
	}
	for _, e := range edits {
		if d, name := c.decodings[file], e.After.Name; name != e.Before.Name && strings.Contains(name, table.Lost) {
			return TextGarbledRefused.With("file", d.File, "encoding", d.Encoding, "text", table.QuoteRow([]any{name}, 60))
		}
	}
	return nil
}
