package scene

import (
	"bytes"
	"context"
	"image/png"
	"io"
	"time"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

type camera struct{ exports *files.Exports }

func (c camera) capture(ctx context.Context, call *tool.Call, args lookup.Targets) (tool.Output, error) {
	chosen, err := args.Resolve(ctx, call, lookup.Want{Kind: lookup.Kind{Fits: lookup.Anything.Fits, Station: true}})
	if err != nil && !lookup.TextNothingSelected.Is(err) {
		return tool.Output{}, err
	}
	objects := lookup.Objects(chosen.Things())
	var picture ps.Picture
	if err = chosen.Study.Ask(ctx, ps.OpCapture, ps.Objects{IDs: lookup.IDs(objects)}, &picture); err != nil {
		return tool.Output{}, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(picture.PNG))
	if err != nil {
		return tool.Output{}, msg.ViewNotPNG.With()
	}
	file, err := c.exports.Write(time.Now().Format("View_20060102_150405.png"), func(w io.Writer) error {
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
