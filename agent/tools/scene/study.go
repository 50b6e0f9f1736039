package scene

import (
	"context"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

func queryScene(ctx context.Context, call *tool.Call, _ struct{}) (tool.Output, error) {
	view, err := lookup.Read(ctx, call, nil)
	if err != nil {
		return tool.Output{}, err
	}
	study := view.Study
	all, err := study.Read(ctx, ps.Query{All: true, Count: true})
	if err != nil {
		return tool.Output{}, err
	}
	tops, err := study.Read(ctx, ps.Query{All: true, Depth: 1, Types: []ps.Type{ps.Group}})
	if err != nil {
		return tool.Output{}, err
	}
	selected, err := view.Selected(ctx)
	if err != nil {
		return tool.Output{}, err
	}
	out := tool.Output{
		Summary: textStudyHolds.With("study", lookup.Short(study.Study), "objects", tally(all.Counts)),
		Data: map[string]any{
			"study": study.Study, "fake": study.Fake, "total": total(all.Counts),
			"counts": all.Counts, "selected": len(selected),
		},
	}
	if groups := distinctNames(tops.Objects); len(groups) > 0 {
		out.Notes = append(out.Notes, textTopGroups.With("names", groups))
	}
	if study.Fake {
		out.Notes = append(out.Notes, textStudyIsFake.With())
	}
	out.Notes = append(out.Notes, selectionNote(selected))
	if len(selected) > 0 {
		out.Table = objectTable(selected)
	}
	return out, nil
}

func distinctNames(objects []*ps.Object) (names []string) {
	for _, o := range objects {
		names = append(names, lookup.Short(o.Name))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func selectionNote(selected []*ps.Object) *msg.Message {
	if len(selected) == 0 {
		return textSelectionEmpty.With()
	}
	return textSelectionIs.With("what", lookup.Describe(selected))
}

func selectObjects(ctx context.Context, call *tool.Call, args lookup.Targets) (tool.Plan, error) {
	chosen, err := args.Resolve(ctx, call, lookup.Want{Kind: lookup.Anything})
	if err != nil {
		return tool.Plan{}, err
	}
	objects := lookup.Objects(chosen.Things())
	if fromSelection := lookup.Notes(chosen.Note); fromSelection != nil {
		return tool.Plan{Summary: selectionNote(objects), Warnings: fromSelection}, nil
	}
	wanted := ps.Objects{IDs: lookup.IDs(objects)}
	command := &tool.Command{Op: ps.OpSelect, Args: wanted, Harmless: true}
	for _, o := range objects {
		command.Shown = append(command.Shown, tool.Line{ID: o.ID, Path: o.Path(), Field: "selected"})
	}
	command.Check = func(answer ps.Answer) (tool.Output, error) {
		var got ps.Objects
		if err := answer.Decode(&got); err != nil {
			return tool.Output{}, err
		}
		slices.Sort(got.IDs)
		if !slices.Equal(got.IDs, slices.Sorted(slices.Values(wanted.IDs))) {
			return tool.Output{}, TextSelectionDiffers.With("wanted", len(objects), "got", len(got.IDs))
		}
		return tool.Output{Summary: selectionNote(objects), Data: map[string]any{"total": len(objects)}}, nil
	}
	if len(objects) == 0 {
		return tool.Plan{Summary: textPlanClearSelection.With(), Command: command}, nil
	}
	return tool.Plan{Summary: textPlanSelect.With("what", lookup.Describe(objects)), Command: command}, nil
}

type copier struct{ exports *files.Exports }

type copyArgs struct {
	Filename string `json:"filename,omitzero" label:"Filename|文件名" jsonschema:"without a folder; default: the study's name and the time" zh:"不含文件夹；默认：研究名称加时间"`
}

func (c copier) save(ctx context.Context, call *tool.Call, args copyArgs) (tool.Output, error) {
	study, err := call.Study()
	if err != nil {
		return tool.Output{}, err
	}
	file, err := c.exports.Produce(copyName(args.Filename, study), func(path string) error {
		return study.Ask(ctx, ps.OpSaveCopy, ps.Copy{Path: path}, nil)
	})
	if err != nil {
		return tool.Output{}, err
	}
	out := tool.Output{
		Summary: textCopySaved.With("path", file.Path), File: file.ID,
		Data: map[string]any{"name": file.Name, "path": file.Path},
	}
	if study.Fake {
		out.Notes = append(out.Notes, textCopyIsCellFile.With())
	}
	return out, nil
}

// copyName gives the extension of what will really be written.
func copyName(name string, study *ps.Study) string {
	if name == "" {
		words := strings.FieldsFunc(withoutExtension(study.Study), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		name = strings.Join(append(words, ""), "_")
		name = strings.TrimSuffix(msg.Clip(name, 40), "…") + time.Now().Format("20060102_150405")
	}
	if study.Fake {
		return withoutExtension(name) + ".json"
	}
	return withoutExtension(name) + ".psz"
}

func withoutExtension(name string) string {
	if extension := path.Ext(name); strings.EqualFold(extension, ".psz") || strings.EqualFold(extension, ".json") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}
