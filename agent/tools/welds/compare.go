package welds

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/agent/weldlist"
	"txagent/ps"
	"txagent/ps/geom"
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
	d.parts, d.locations = slices.ContainsFunc(list.Welds, func(w weldlist.Weld) bool { return w.Parts != nil }), s.hasRoot()
	d.angles = slices.ContainsFunc(list.Welds, func(w weldlist.Weld) bool { return w.RPY != nil })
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
	station := ""
	if s.hasRoot() {
		station = s.scope.Roots[0].Name
	}
	c := compare(list, all, tolerance, station)
	c.parts = parts
	m := c.misfit()
	if m != nil {
		return c, m, m.findFrames(ctx, s, list)
	}
	return c, nil, c.findStrays(ctx, s)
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
	out.File, out.Notes = file.ID, slices.Insert(out.Notes, 0, textWeldWorkbookSaved.With("path", file.Path))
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
		return outcome{}, textWeldAgainstWithStudy.With()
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
		return outcome{}, weldlist.Reword(err, textWeldInAgainst.With("cause", msg.From(err)))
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
		cautions = append(o.outliers(), cautions...)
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
		return o.list.Notes
	}
	return slices.Concat(o.list.Notes, o.earlier.Notes)
}

func (o outcome) output(language msg.Language) tool.Output {
	rows := o.table(language)
	data := map[string]any{"total": len(rows.Rows), "outside_root": len(o.elsewhere), "read": o.list.Readings, "skipped": o.list.Skipped}
	values := []any{"list", o.list.Title, "other", o.other}
	for _, s := range statuses {
		data[string(s)], values = len(o.entries[s]), append(values, string(s), len(o.entries[s]))
	}
	lines := slices.Concat([]*msg.Message{textWeldsCompared.With(values...), o.basis()}, lookup.Notes(o.scope), o.cautions(), o.readings())
	if o.misfit != nil {
		lines, data["misfit"] = slices.Insert(lines, 0, o.misfit.words()), o.misfit
	}
	return tool.Output{Summary: lines[0], Notes: lines[1:], Data: data, Table: rows}
}

// table has the list's place and parts, or for a weld that it lacks the study's place.
func (o outcome) table(language msg.Language) *table.Table {
	rows := table.New("status", "name", "study_name", "distance", "id", "x", "y", "z", "parts", "study_parts", "note", "sheet", table.RowColumn)
	rows.Note = o.basis()
	for _, s := range statuses {
		var word any = string(s)
		for _, e := range o.entries[s] {
			row := make([]any, len(rows.Columns))
			var at geom.Vec
			if row[0] = word; e.known != nil {
				if at, row[2], row[9] = e.known.At, e.known.Name, stack(e.known.Parts); e.known.point != nil {
					row[4] = e.known.point.ID
				}
			}
			if w := e.listed; w != nil {
				at, row[1], row[8], row[11], row[12] = w.At, w.Name, stack(w.Parts), table.OrNil(w.Sheet), float64(w.Row)
			}
			if row[5], row[6], row[7] = geom.Round(at[0]), geom.Round(at[1]), geom.Round(at[2]); e.paired() {
				row[3] = geom.Round(e.distance())
			}
			if e.note != nil {
				row[10] = e.note.In(language)
			}
			rows.Add(row...)
		}
	}
	return rows
}

func stack(parts []string) any { return table.OrNil(strings.Join(parts, ", ")) }
