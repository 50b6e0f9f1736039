package cli

import (
	"context"

	"txagent/ps/link"
	"txagent/store/msg"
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
		say(msg.StopNothing.With("folder", folder))
	case !c.Demo:
		say(msg.StopComesBack.With())
	}
	return err
}

// stopDaemon ends the folder's daemon, if it has one, and says so.
func stopDaemon(ctx context.Context, folder string) (stopped bool, err error) {
	daemon, err := link.Find(ctx, folder)
	if msg.NoDaemon.Is(err) || msg.Stranger.Is(err) {
		if link.Held(folder) { // by one that does not answer
			return false, msg.StopUnanswered.With("folder", folder)
		}
		return false, nil
	}
	if err = daemon.Quit(ctx, folder); err != nil {
		return false, err
	}
	say(msg.StopDone.With("folder", folder))
	return true, nil
}
