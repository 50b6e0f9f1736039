package reports

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"txagent/agent/docx"
	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/store/msg"
)

// The size of a document.
const (
	maxTitle        = 200 // characters
	maxCells        = 300_000
	maxPictureBytes = 100 << 20 // of them all
)

type documentArgs struct {
	Title    string   `json:"title" label:"Title|标题" nonempty:"true"`
	Markdown string   `json:"markdown" label:"Markdown|正文" jsonschema:"the text below the title, in the user's language" zh:"标题以下的正文（Markdown）"`
	Tables   []string `json:"tables,omitzero" label:"Tables|附表" jsonschema:"handles of tables to add at the end" zh:"附在末尾的表格编号"`
	named
	inFolder
	inLanguage
}

// author builds the document of export_docx.
type author struct {
	paper
	call    *tool.Call
	exports *files.Exports

	placed       map[string]bool // handles
	pictures     map[string]*docx.Picture
	cells, bytes int
	notes        []*msg.Message // what the document lacks
}

func (e exporter) document(ctx context.Context, call *tool.Call, args documentArgs) (tool.Output, error) {
	if utf8.RuneCountInString(args.Title) > maxTitle {
		return tool.Output{}, TextDocxTitleTooLong.With("limit", maxTitle)
	}
	name, err := args.stemOr(strings.TrimPrefix(stem(args.Title)+stamp(time.Now()), "_"), ".docx")
	if err != nil {
		return tool.Output{}, err
	}
	folder, err := e.exports.In(args.Folder)
	if err != nil {
		return tool.Output{}, err
	}
	a := &author{
		paper: newPaper(args.Title, args.words(call)), call: call, exports: e.exports,
		placed: map[string]bool{}, pictures: map[string]*docx.Picture{},
	}
	if err = a.compose(ctx, args); err != nil {
		return tool.Output{}, err
	}
	file, err := folder.Write(name+".docx", a.Write)
	return tool.Output{Summary: textDocxExported.With("path", file.Path), Notes: a.notes, Data: fileData(file), File: file.ID}, err
}

func (a *author) compose(ctx context.Context, args documentArgs) error {
	if err := a.addMarkdown(ctx, args.Title, []byte(args.Markdown)); err != nil {
		return err
	}
	for _, handle := range args.Tables {
		if a.placed[handle] {
			continue
		}
		if err := a.addTable(ctx, handle, a.say(textReportTableNumber.With("number", len(a.placed)+1))); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// embed adds what a Markdown image stands for. It loads nothing but a table or an export.
func (a *author) embed(ctx context.Context, target, caption string) error {
	switch {
	case isHandle(target, "t"):
		return a.addTable(ctx, target, caption)
	case isHandle(target, "f"):
		return a.addPicture(ctx, target, caption)
	}
	a.tell(docx.Note, textDocxPictureAbsent.With("what", strings.TrimSpace(caption+" "+lookup.Short(target))))
	if !slices.ContainsFunc(a.notes, func(m *msg.Message) bool { return m.Key == textDocxPicturesLeftOut }) {
		a.notes = append(a.notes, textDocxPicturesLeftOut.With("target", lookup.Short(target)))
	}
	return nil
}

func isHandle(text, letter string) bool {
	digits, found := strings.CutPrefix(text, letter)
	return found && digits != "" && strings.Trim(digits, "0123456789") == ""
}

func (a *author) addTable(ctx context.Context, handle, caption string) error {
	rows, err := a.call.Table(ctx, handle)
	if err != nil {
		return err
	}
	rows = rows.Spelt()
	total := len(rows.Rows)
	rows.Rows = rows.Rows[:min(total, maxRows)]
	if err = a.makeRoom(1+len(rows.Rows), len(rows.Columns)); err != nil {
		return err
	}
	a.placed[handle] = true
	if caption != "" {
		a.Text(docx.Caption, caption)
	}
	if total > maxRows {
		a.tell(docx.Warning, textDocxRowsCut.With("shown", maxRows, "total", total))
		a.notes = append(a.notes, textDocxTableCut.With("table", handle, "shown", maxRows, "total", total).Hint("Use export_table."))
	}
	if rows.Source == nil { // an upload's words are the user's
		rows = a.table(withoutIDs(rows))
	}
	if len(rows.Columns) > 0 {
		a.grid(rows)
	}
	a.tell(docx.Note, lookup.Notes(onlyIf(total == 0, textReportNoRows.With()), rows.Note)...)
	return nil
}

// makeRoom counts a table against the document's limits.
func (a *author) makeRoom(rows, columns int) error {
	if a.cells += rows * columns; a.cells > maxCells || columns > maxColumns {
		return TextDocxTablesTooLarge.With("columns", maxColumns, "cells", maxCells)
	}
	return nil
}

func (a *author) addPicture(ctx context.Context, id, caption string) error {
	if a.pictures[id] == nil {
		file, err := a.exports.Find(ctx, id)
		if err != nil {
			return err
		}
		data, err := readAtMost(file.Path, maxPictureBytes-a.bytes+1)
		if err != nil {
			return textDocxPictureUnread.With("path", file.Path, "cause", err)
		}
		if a.bytes += len(data); a.bytes > maxPictureBytes {
			return textDocxPicturesTooLarge.With("megabytes", maxPictureBytes>>20)
		}
		if a.pictures[id], err = docx.NewPicture(data); err != nil {
			return TextDocxNotPNG.With("id", id, "name", file.Name)
		}
	}
	a.Picture(a.pictures[id], caption)
	return nil
}

func readAtMost(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)))
	return data, errors.Join(err, file.Close())
}
