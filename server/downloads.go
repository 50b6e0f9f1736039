package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"mime"
	"net/http"
	"os"
	"time"

	"github.com/go-chi/chi/v5"

	"txagent/agent/files"
	"txagent/agent/table"
	"txagent/store/msg"
)

const (
	csvType  = "text/csv"
	xlsxType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

var tableFormats = map[string]struct {
	mediaType string
	write     func(io.Writer, *table.Table) error
	stream    func(io.Writer, files.Parts) error
}{
	"csv":  {csvType + "; charset=utf-8", files.WriteCSV, files.StreamCSV},
	"xlsx": {xlsxType, files.WriteXLSX, files.StreamXLSX},
}

type tableRows struct {
	Columns []string      `json:"columns"`
	Rows    [][]any       `json:"rows"`
	Total   int           `json:"total" jsonschema:"rows in the whole table"`
	Note    *msg.Message  `json:"note,omitzero" jsonschema:"what the numbers mean, such as their units and frame"`
	Written [][]string    `json:"written,omitzero" jsonschema:"by column and row, the digits of numbers that the file wrote with trailing zeros, such as 10.10"`
	Words   []table.Words `json:"words,omitzero" jsonschema:"by column, with words=true or chinese=true"`
}

func (d *Daemon) showTable(x *exchange) error {
	name := cmp.Or(x.URL.Query().Get("format"), "json")
	_, isFile := tableFormats[name]
	if !isFile && name != "json" {
		return textBadParameter.With("name", "format", "expected", "json | csv | xlsx")
	}
	offset, err := x.number("offset", 0, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	limit, err := x.number("limit", -1, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	chinese, err := x.switchedOn("chinese")
	if err != nil {
		return err
	}
	worded, err := x.switchedOn("words")
	if err != nil {
		return err
	}
	handle := chi.URLParam(x.Request, "id")
	rows, total, err := d.tables.Page(x.Context(), handle, int(offset), int(limit))
	if err != nil {
		return err
	}
	if isFile {
		return x.attachTable(rows.Name(x.language()), name, rows)
	}
	answer := tableRows{Columns: rows.Columns, Rows: rows.Spelt().Rows, Total: total, Note: rows.Note, Written: rows.Spellings()}
	if chinese {
		answer.Words = rows.Words(msg.Chinese)
	} else if worded {
		answer.Words = rows.Words(x.language())
	}
	return x.ok(answer, nil)
}

func (x *exchange) attachTable(title, format string, rows *table.Table) error {
	name, err := files.ExportName(x.URL.Query().Get("filename"), title, "."+format)
	if err != nil {
		return err
	}
	if chinese, err := x.switchedOn("chinese"); err != nil {
		return err
	} else if chinese {
		rows = rows.InChinese()
	}
	var file bytes.Buffer // whole before it is sent, so that a failure is not a short file
	if err := tableFormats[format].write(&file, rows); err != nil {
		return err
	}
	x.attach(name, tableFormats[format].mediaType, bytes.NewReader(file.Bytes()))
	return nil
}

func (d *Daemon) downloadFile(x *exchange) error {
	found, err := d.findFile(x.Context(), chi.URLParam(x.Request, "id"))
	if err != nil {
		return err
	}
	file, err := os.Open(found.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return files.TextFileNotFound.With("id", found.ID)
	} else if err != nil {
		return err
	}
	defer file.Close()
	x.attach(found.Name, "application/octet-stream", file)
	return nil
}

// findFile looks among uploads and exports, which share their ids.
func (d *Daemon) findFile(ctx context.Context, id string) (files.File, error) {
	upload, err := d.uploads.Find(ctx, "", id)
	if files.TextUploadGone.Is(err) {
		return d.exports.Find(ctx, id)
	}
	return files.File{ID: upload.ID, Name: upload.Name, Path: upload.Path}, err
}

func (x *exchange) attach(name, mediaType string, content io.ReadSeeker) {
	x.nameFile(name, mediaType)
	http.ServeContent(x.writer, x.Request, "", time.Time{}, content)
}

func (x *exchange) nameFile(name, mediaType string) {
	x.writer.Header().Set("Content-Type", mediaType)
	x.writer.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}
