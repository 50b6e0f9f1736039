package welds

import (
	"context"
	"slices"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/agent/weldlist"
	"txagent/ps"
	"txagent/store/msg"
)

// listArgs are the arguments that comparing and importing share.
type listArgs struct {
	Table string `json:"table" label:"Table|表格" jsonschema:"the list's handle" zh:"焊点清单"`
	lookup.InRoot
	Tolerance *tool.Length `json:"tolerance,omitzero" label:"Tolerance|公差" jsonschema:"mm; default 0.5" zh:"毫米；默认 0.5"`
	weldlist.Options
}

// againstStudy compares the list with the study's welds.
func (a listArgs) againstStudy(ctx context.Context, call *tool.Call, s setting, d detail) (*comparison, *misfit, error) {
	tolerance, err := toleranceOf(a.Tolerance)
	if err != nil {
		return nil, nil, err
	}
	list, err := weldlist.Read(ctx, call.Table, a.Table, a.Options)
	if err != nil {
		return nil, nil, err
	}
	d.parts = list.HasParts()
	d.locations = s.hasRoot()
	d.locationPoses = d.locationPoses || list.HasNormals()
	var parts map[string][]*ps.Object
	if d.parts {
		if parts, err = s.partsFor(ctx, list); err != nil {
			return nil, nil, err
		}
	}
	all, err := s.welds(ctx, d)
	if err != nil {
		return nil, nil, err
	}
	c := compare(list, all, tolerance, s.rootName())
	c.parts = parts
	m := c.misfit()
	if m == nil {
		return c, nil, c.findStrays(ctx, s)
	}
	fitting, err := m.findFrames(ctx, s, list)
	if fitting != nil {
		m.countIn(compare(list, inFrame(all, *fitting), tolerance, s.rootName()))
	}
	return c, m, err
}

type compareArgs struct {
	listArgs
	lookup.InFrame
	Against        string           `json:"against,omitzero" label:"Earlier list|旧版清单" nonempty:"true" jsonschema:"an earlier list's handle, in place of the study" zh:"与旧版清单比对，而不是与研究比对"`
	AgainstReading weldlist.Options `json:"against_reading,omitzero" label:"Reading the earlier list|旧版清单的读取方式"`
	Export         bool             `json:"export,omitzero" label:"Export|导出工作簿" jsonschema:"also save a coloured workbook for the customer" zh:"另存一份带颜色标记的工作簿，可发给客户"`
	Filename       string           `json:"filename,omitzero" label:"Filename|文件名" jsonschema:"of that workbook" zh:"用于该工作簿"`
	Language       string           `json:"language,omitzero" label:"Language|语言" enum:"en,zh" choices:"English|英文,Chinese|中文" jsonschema:"of that workbook; give the user's" zh:"该工作簿的语言"`
}

// outcome is a comparison with all that is said about it.
type outcome struct {
	*comparison
	misfit  *misfit
	earlier *weldlist.List // in place of the study
	other   *msg.Message   // what the list was compared with
	frame   *msg.Message
	scope   *msg.Message // nil against a list
}

type comparer struct{ exports *files.Exports }

func (c comparer) compare(ctx context.Context, call *tool.Call, args compareArgs) (tool.Output, error) {
	run := args.withStudy
	if args.Against != "" {
		run = args.withList
	}
	o, err := run(ctx, call)
	if err != nil {
		return tool.Output{}, err
	}
	out := o.output(call.Language)
	if !args.Export && args.Filename == "" {
		return out, nil
	}
	if args.Language == "" && call.Language == msg.Chinese {
		args.Language = "zh"
	}
	file, err := c.export(o, args.Filename, args.Language)
	out.File = file.ID
	out.Notes = slices.Insert(out.Notes, 0, textWeldWorkbookSaved.With("path", file.Path))
	return out, err
}

func (a compareArgs) withStudy(ctx context.Context, call *tool.Call) (outcome, error) {
	s, err := readSetting(ctx, call, a.Frame, a.Root)
	if err != nil {
		return outcome{}, err
	}
	c, m, err := a.againstStudy(ctx, call, s, detail{})
	return outcome{comparison: c, misfit: m, other: textWeldTheStudy.With("name", s.Study.Study), frame: s.frame.Name, scope: s.scope.Note}, err
}

func (a compareArgs) withList(ctx context.Context, call *tool.Call) (outcome, error) {
	if a.Root != "" || a.Frame != "" && a.Frame != lookup.World {
		return outcome{}, textWeldAgainstWithStudy.With().Hint("Leave out frame and root, and filter a list with query_table.")
	}
	tolerance, err := toleranceOf(a.Tolerance)
	if err != nil {
		return outcome{}, err
	}
	list, err := weldlist.Read(ctx, call.Table, a.Table, a.Options)
	if err != nil {
		return outcome{}, err
	}
	a.AgainstReading.AllSheets = a.AgainstReading.AllSheets || a.AllSheets
	earlier, err := weldlist.Read(ctx, call.Table, a.Against, a.AgainstReading)
	if err != nil {
		return outcome{}, weldlist.Reword(err, textWeldInAgainst.With("cause", msg.From(err)).Hint("Its options go into against_reading."))
	}
	welds := make([]*known, len(earlier.Welds))
	for i, w := range earlier.Welds {
		welds[i] = &known{Weld: w}
	}
	c := compare(list, welds, tolerance, "")
	c.doubtUnread(earlier)
	return outcome{comparison: c, misfit: c.misfit(), earlier: earlier, other: textWeldTheList.With("name", earlier.Title), frame: textWeldFrameOfLists.With()}, nil
}

func (o outcome) basis() *msg.Message {
	return textWeldBasis.With("frame", o.frame, "tolerance", o.tolerance)
}

// cautions are what a reader must know before trusting the counts.
func (o outcome) cautions() []*msg.Message {
	cautions := o.warnings()
	if o.misfit == nil { // which would explain them
		cautions = slices.Concat(o.outliers(), lookup.Notes(o.turns(), o.changed()), cautions)
	}
	if o.earlier != nil {
		for _, warning := range o.earlier.Warnings {
			cautions = append(cautions, textWeldOfList.With("list", o.earlier.Title, "words", warning))
		}
	}
	return cautions
}

func (o outcome) readings() []*msg.Message {
	if o.earlier == nil {
		return slices.Concat(o.uncompared(nil), o.list.Notes)
	}
	return slices.Concat(o.uncompared(o.earlier), o.list.Notes, o.earlier.Notes)
}

func (o outcome) output(language msg.Language) tool.Output {
	rows := o.table(language)
	data := map[string]any{"total": len(rows.Rows), "outside_root": len(o.elsewhere), "read": o.list.Readings, "skipped": o.list.Skipped}
	for status, count := range o.counts() {
		data[status] = count
	}
	summary := textWeldsComparedWith.With("list", o.list.Title, "other", o.other, "counts", o.tally())
	lines := slices.Concat([]*msg.Message{summary, o.basis()}, lookup.Notes(o.scope), o.cautions(), o.readings())
	if o.misfit != nil {
		lines = slices.Insert(lines, 0, o.misfit.words())
		data["misfit"] = o.misfit
	}
	return tool.Output{Summary: lines[0], Notes: lines[1:], Data: data, Table: rows}
}
