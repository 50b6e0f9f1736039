package cli

import (
	"context"
	"fmt"

	"txagent/ps/fake"
)

type fakeCommand struct {
	Cell string `placeholder:"FILE" help:"${fake_cell}"`
}

// Run serves the daemon of the data folder, across its restarts, until interrupted.
func (c *fakeCommand) Run(ctx context.Context, line *commandLine) error {
	folder, err := line.folder(false)
	if err != nil {
		return err
	}
	cell, err := loadCell(c.Cell)
	if err != nil {
		return err
	}
	err = fake.New(cell).Run(ctx, fake.Remote(folder), func(problem error) {
		state := textFakeConnected.With()
		if problem != nil {
			state = textFakeWaiting.With("cause", problem)
		}
		fmt.Println(words(state))
	})
	if ctx.Err() != nil {
		return nil //nolint:nilerr // being interrupted is how it ends
	}
	return err
}

// loadCell reads a cell file, or gives the demo cell for no path.
func loadCell(path string) (*fake.Cell, error) {
	if path == "" {
		return fake.Demo(), nil
	}
	return fake.Load(path)
}
