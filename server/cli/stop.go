package cli

import (
	"context"

	"txagent/ps/link"
)

type stopCommand struct {
	psFlag
	daemonFlags
}

// Run ends the daemon. That none is running is no failure.
func (c *stopCommand) Run(ctx context.Context, line *commandLine) error {
	folder, err := line.pluginData(c.PSDir)
	if c.Demo {
		folder, err = line.folder(true)
	}
	if err != nil {
		return err
	}
	stopped, err := stopDaemon(ctx, folder)
	switch {
	case err != nil:
	case !stopped:
		say(textStopNothing.With("folder", folder))
	case !c.Demo:
		say(textStopComesBack.With())
	}
	return err
}

// stopDaemon ends the folder's daemon, if it has one, and says so.
func stopDaemon(ctx context.Context, folder string) (stopped bool, err error) {
	daemon, err := link.Find(ctx, folder)
	if link.TextNoDaemon.Is(err) || link.TextStranger.Is(err) {
		if link.Held(folder) { // by one that does not answer
			return false, textStopUnanswered.With("folder", folder)
		}
		return false, nil
	}
	if err = daemon.Quit(ctx, folder); err != nil {
		return false, err
	}
	say(textStopDone.With("folder", folder))
	return true, nil
}
