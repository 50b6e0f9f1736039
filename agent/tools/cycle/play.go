package cycle

import (
	"context"
	"time"

	"txagent/ps"
	"txagent/store/msg"
)

const askEvery = 100 * time.Millisecond

// play gives the path its seconds or a flaw. PS resets by itself when the simulation ends.
func (p *path) play(ctx context.Context, study *ps.Study, waiting func()) error {
	if err := study.Ask(ctx, ps.OpPlayer, ps.PlayerCommand{Action: "measure", Operation: p.ID}, nil); err != nil {
		return err
	}
	for {
		waiting()
		var got ps.Measured
		err := study.Ask(ctx, ps.OpPlayer, ps.PlayerCommand{Action: "measured", Operation: p.ID}, &got)
		switch {
		case ps.TextPSBusy.Is(err) || err == nil && got.Playing: // PS may hold its UI thread while it plays
			select {
			case <-time.After(askEvery):
			case <-ctx.Done(): // the next job says so
			}
			continue
		case err != nil:
			return err
		case got.Error != "":
			p.flaw = textCycleFailed.With("cause", msg.Clip(got.Error, 500))
		case got.Seconds == nil || *got.Seconds < 0:
			p.flaw = textCycleCutShort.With()
		default:
			p.seconds = got.Seconds
		}
		return nil
	}
}

// reset ends a simulation that may still be playing, even after a stop. It returns the cause.
func reset(ctx context.Context, study *ps.Study, cause error) error {
	err := study.Ask(context.WithoutCancel(ctx), ps.OpPlayer, ps.PlayerCommand{Action: "reset"}, nil)
	if err != nil && !ps.TextStudyReloaded.Is(err) && !ps.TextNoStudy.Is(err) {
		return textCycleNotReset.With("cause", msg.From(cause), "reset", msg.From(err))
	}
	return cause
}
