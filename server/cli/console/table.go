package console

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"txagent/server/client"
)

// Table gives the whole of a table. Without a format, the file's name decides, or else the console.
func (c *Console) Table(ctx context.Context, handle, format, file string) error {
	if file != "" {
		format = cmp.Or(format, strings.ToLower(strings.TrimPrefix(filepath.Ext(file), ".")), "json")
	}
	switch {
	case format == "" && !c.JSON:
		return c.showRows(ctx, handle, true)
	case format == "xlsx" && file == "":
		return TextUsage.With("cause", textWorkbookNeedsFile.With(), "command", "txagent table")
	}
	format = cmp.Or(format, "json")
	answer, err := c.Daemon.Send(ctx, http.MethodGet, client.TablePath(handle)+"?format="+url.QueryEscape(format), nil)
	switch {
	case err != nil:
		return c.fail(err)
	case file != "":
		if err = os.WriteFile(file, answer.Body, 0o600); err != nil {
			return textOutputUnwritable.With("file", file, "cause", errors.Unwrap(err))
		}
	case format == "json":
		return c.PrintJSON(answer.Body)
	case !c.Screen:
		_, _ = c.Out.Write(answer.Body) // as for print
	default:
		c.print(paragraphs(strings.TrimSpace(strings.TrimPrefix(string(answer.Body), "\ufeff"))))
	}
	return nil
}
