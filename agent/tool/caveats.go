package tool

import (
	"context"
	"slices"

	"txagent/store/msg"
)

// Warn puts a doubt about the call's input first in its result and its preview, once.
// It ignores nil.
func (c *Call) Warn(warning *msg.Message) {
	if warning != nil && !slices.ContainsFunc(c.warnings, func(other *msg.Message) bool { return other.Error() == warning.Error() }) {
		c.warnings = append(c.warnings, warning)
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
		return plan, nil
	}
}
