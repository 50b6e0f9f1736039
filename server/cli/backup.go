package cli

import (
	"context"
	"fmt"
	"path/filepath"

	"txagent/server/cli/console"
	"txagent/store"
	"txagent/store/backup"
)

type backupCommand struct {
	Target string `arg:"" optional:"" help:"${backup_target}"`
	consoleFlags
}

// Run backs up, whether or not a daemon has the data folder.
func (c *backupCommand) Run(ctx context.Context, line *commandLine) error {
	return c.with(ctx, line, "", func(out *console.Console) error {
		path, err := store.BackUp(ctx, out.Daemon.Folder, c.Target)
		if err != nil {
			return err
		} else if out.JSON {
			return out.PrintJSON(map[string]string{"name": filepath.Base(path), "path": path})
		}
		say(textBackupMade.With("path", path))
		return nil
	})
}

type restoreCommand struct {
	Source *string `arg:"" optional:"" help:"${restore_source}"`
	List   bool    `help:"${restore_list}"`
	consoleFlags
}

// Validate refuses an empty name, as from a script's unset variable. It would mean the latest backup.
func (c *restoreCommand) Validate() error {
	if c.Source != nil && *c.Source == "" {
		return textGivenEmpty.With("name", "<source>")
	}
	return nil
}

// Run restores into a data folder that no daemon has open.
func (c *restoreCommand) Run(ctx context.Context, line *commandLine) error {
	if c.List {
		return c.with(ctx, line, "", listBackups)
	}
	return c.with(ctx, line, "", func(out *console.Console) error { return c.restore(ctx, out) })
}

func (c *restoreCommand) restore(ctx context.Context, out *console.Console) error {
	folder := out.Daemon.Folder
	offered := store.OfferedBackup(folder)
	source := offered.Path(folder)
	if c.Source != nil {
		source = *c.Source
	} else if offered.Name == "" {
		return textNoBackups.With("folder", folder)
	}
	for _, archive := range backup.List(folder) {
		if archive.Name == source {
			source = archive.Path(folder)
		}
	}
	notice, err := store.Restore(ctx, folder, filepath.Clean(source))
	switch {
	case store.TextDataLocked.Is(err):
		return textRestoreWhileRunning.With("folder", folder)
	case err != nil:
		return err
	case out.JSON:
		return out.PrintJSON(map[string]string{"text": words(notice.Text), "aside": notice.Aside})
	}
	say(notice.Text)
	return nil
}

func listBackups(out *console.Console) error {
	type listed struct {
		backup.Backup
		Path string `json:"path"`
	}
	var backups []listed
	for _, archive := range backup.List(out.Daemon.Folder) {
		backups = append(backups, listed{archive, archive.Path(out.Daemon.Folder)})
	}
	if out.JSON {
		return out.PrintJSON(map[string]any{"backups": backups})
	} else if len(backups) == 0 {
		return textNoBackups.With("folder", out.Daemon.Folder)
	}
	for _, archive := range backups {
		fmt.Fprintf(stdout, "%8.1f MB  %s\n", float64(archive.Size)/(1<<20), archive.Path)
	}
	return nil
}

// tellOfData puts a notice into the terminal, with the way to take up its offer.
func tellOfData(notice store.Notice) {
	if notice.Kind != store.Restored && notice.Backup.Name != "" {
		notice.Text = textHowToRestore.With("notice", notice.Text)
	}
	warn(notice.Text)
}
