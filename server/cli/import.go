package cli

import (
	"context"
	"fmt"
	"os"

	"txagent/agent/llm"
	"txagent/server"
	"txagent/server/client"
	"txagent/store"
	"txagent/store/msg"
)

type importCommand struct {
	Path string `arg:"" type:"path" help:"${import_path}"`
	daemonFlags
}

// Run imports into the data folder, through its daemon if one has it open.
func (c *importCommand) Run(ctx context.Context, line *commandLine) error {
	daemon, err := c.client(line, "")
	if err != nil {
		return err
	}
	report, err := server.Import(ctx, server.Config{Folder: daemon.Folder, Keyring: llm.SystemKeyring(), Getenv: os.Getenv, Tell: tellOfData}, c.Path)
	text := report.Text.In(msg.Negotiate(locale()))
	broken := report.Broken
	if store.TextDataLocked.Is(err) {
		text, broken, err = c.throughDaemon(ctx, daemon)
	}
	if err != nil {
		return err
	}
	fmt.Fprintln(stdout, text)
	if len(broken) > 0 {
		return textLegacyIncomplete.With("count", len(broken))
	}
	return nil
}

func (c *importCommand) throughDaemon(ctx context.Context, daemon client.Client) (text string, broken []string, err error) {
	var answer struct {
		Text   string   `json:"text"`
		Broken []string `json:"broken"`
	}
	if err = daemon.Post(ctx, "/api/import", map[string]string{"path": c.Path}, &answer); err != nil {
		return "", nil, textLegacyRefused.With("cause", daemon.Explain(err))
	}
	return answer.Text, answer.Broken, nil
}
