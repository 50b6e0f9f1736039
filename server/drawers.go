package server

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"txagent/agent"
	"txagent/agent/files"
	"txagent/agent/table"
)

func (x *exchange) fileFormat() (string, error) {
	format := cmp.Or(x.URL.Query().Get("format"), "xlsx")
	if _, known := tableFormats[format]; !known {
		return "", textBadParameter.With("name", "format", "expected", "xlsx | csv")
	}
	return format, nil
}

func (d *Daemon) exportView(x *exchange) error {
	format, err := x.fileFormat()
	if err != nil {
		return err
	}
	var view table.View
	if err = x.decode(&view); err != nil {
		return err
	}
	if view.Rows == nil {
		return textBadParameter.With("name", "rows", "expected", "[0, 1, …]")
	}
	whole, _, err := d.tables.Page(x.Context(), chi.URLParam(x.Request, "id"), 0, -1)
	if err != nil {
		return err
	}
	rows, err := view.Of(whole)
	if err != nil {
		return err
	}
	return x.attachTable(view.Name(whole, x.language()), format, rows)
}

func (d *Daemon) exportAudit(x *exchange) error {
	format, err := x.fileFormat()
	if err != nil {
		return err
	}
	name, err := files.ExportName(x.URL.Query().Get("filename"), "audit-"+time.Now().Format("20060102-150405"), "."+format)
	if err != nil {
		return err
	}
	file := &streamedFile{x: x, name: name, mediaType: tableFormats[format].mediaType}
	if err = tableFormats[format].stream(file, files.Audit(x.Context(), d.db, x.language())); err != nil && file.started {
		panic(http.ErrAbortHandler) // breaks the connection, so that a short file does not pass for whole
	}
	return err
}

// streamedFile sends its headers with its first bytes. Until then an error can still be the answer.
type streamedFile struct {
	x               *exchange
	name, mediaType string
	started         bool
}

func (f *streamedFile) Write(data []byte) (int, error) {
	if !f.started {
		f.started = true
		f.x.nameFile(f.name, f.mediaType)
	}
	return f.x.writer.Write(data)
}

func exportConversation(x *exchange, c *agent.Conversation) error {
	title, document, err := c.Markdown(x.Context(), x.language())
	if err == nil {
		x.attach(files.NameFrom(title, c.ID(), ".md"), "text/markdown; charset=utf-8", strings.NewReader(document))
	}
	return err
}
