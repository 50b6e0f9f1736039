package cli

import (
	"context"
	"os"

	"txagent/ps/link"
	mcpserver "txagent/server/mcp"
	"txagent/store/msg"
)

type mcpCommand struct {
	PS string `name:"ps" placeholder:"ID" help:"${window}"`
	daemonFlags
}

// Help shows how a client starts it.
func (*mcpCommand) Help() string { return words(textHelpMCPExamples.With()) }

// Run serves the client on stdin and stdout until it leaves. The daemon may come later.
func (c *mcpCommand) Run(ctx context.Context, line *commandLine) error {
	daemon, err := c.client(line, c.PS)
	if err != nil {
		return err
	}
	if _, err = link.Find(ctx, daemon.Folder); err != nil {
		warn(explainAbsence(ctx, line, err))
	}
	err = mcpserver.Serve(ctx, daemon, version, mcpserver.Lines(os.Stdin, stdout))
	if err == nil || ctx.Err() != nil || stdout.err != nil {
		return nil //nolint:nilerr // being interrupted is how it ends, and exit tells of a closed pipe
	}
	return textMCPBroken.With("cause", msg.Clip(err.Error(), 200))
}
