package scene

import (
	"bytes"
	"context"
	"image/png"
	"io"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

type camera struct{ exports *files.Exports }

type captureArgs struct {
	lookup.Targets
	Filename string `json:"filename,omitzero" label:"Filename|文件名" jsonschema:"no folder; default: what it shows" zh:"不含文件夹；默认：按所示内容命名"`
}

var textViewFile = msg.Define("view_captured.file", "View of {what}", "{what} 视图")

func (c camera) capture(ctx context.Context, call *tool.Call, args captureArgs) (tool.Output, error) {
	chosen, err := args.Resolve(ctx, call, lookup.Want{Kind: lookup.Kind{Fits: lookup.Anything.Fits, Station: true}})
	if err != nil && !lookup.TextNothingSelected.Is(err) {
		return tool.Output{}, err
	}
	objects := lookup.Objects(chosen.Things())
	shown := withoutExtension(chosen.Study.Study)
	if len(objects) > 0 {
		shown = objects[0].Name
	}
	name, err := files.ExportName(args.Filename, textViewFile.With("what", shown).In(call.Language), ".png")
	if err != nil {
		return tool.Output{}, err
	}
	var picture ps.Picture
	if err = chosen.Study.Ask(ctx, ps.OpCapture, ps.Objects{IDs: lookup.IDs(objects)}, &picture); err != nil {
		return tool.Output{}, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(picture.PNG))
	if err != nil {
		return tool.Output{}, msg.ViewNotPNG.With()
	}
	file, err := c.exports.Write(name, func(w io.Writer) error {
		_, err := w.Write(picture.PNG)
		return err
	})
	if err != nil {
		return tool.Output{}, err
	}
	out := tool.Output{
		Summary: textViewCaptured.With("width", size.Width, "height", size.Height, "path", file.Path), File: file.ID, Picture: true,
		Data: map[string]any{"name": file.Name, "path": file.Path, "width": size.Width, "height": size.Height},
	}
	if len(objects) > 0 {
		out.Notes = lookup.Notes(textViewZoomed.With("what", lookup.Describe(objects)), chosen.Note)
	}
	if chosen.Study.Fake {
		out.Notes = append(out.Notes, msg.ViewIsDrawn.With())
	}
	out.Notes = append(out.Notes, textViewUnseen.With())
	return out, nil
}
