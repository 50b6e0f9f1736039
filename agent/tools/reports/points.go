package reports

import (
	"context"
	"io"
	"slices"
	"time"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/agent/tools/robots"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

type pointsArgs struct {
	lookup.OfPointType
	UseMfgName bool `json:"use_mfg_name,omitzero" label:"Use Mfg name|使用制造特征名称" jsonschema:"name a weld by its weld point, not by its location" zh:"使用焊点的名称，而不是焊点位的名称"`
	named
	inFolder
	lookup.InOperation
	lookup.InFrame
	Format string `json:"format,omitzero" label:"Format|格式" enum:"xlsx,mfg_csv" choices:"Excel workbook|Excel 工作簿,CSV for Import Mfgs|用于 Import Mfgs 的 CSV" jsonschema:"default xlsx; mfg_csv is for Import Mfgs" zh:"默认 xlsx；mfg_csv 用于 Import Mfgs"`
}

const mfgCSV = "mfg_csv"

// pointList is the points that an export is about.
type pointList struct {
	*lookup.View
	frame  lookup.Frame
	points []*ps.Object
	at     time.Time
	name   string // of the file, without its extension
	notes  []*msg.Message
}

func (e exporter) points(ctx context.Context, call *tool.Call, args pointsArgs) (tool.Output, error) {
	if args.Format == mfgCSV {
		if !slices.Contains(args.Types(), ps.WeldPoint) {
			return tool.Output{}, TextMfgsAreWelds.With()
		}
		args.PointType = "WeldPoint"
	}
	folder, err := e.exports.In(args.Folder)
	if err != nil {
		return tool.Output{}, err
	}
	list, err := args.read(ctx, call)
	if err != nil {
		return tool.Output{}, err
	}
	if args.Format == mfgCSV {
		return list.exportMfgs(folder)
	}
	return list.exportSheet(folder, args.UseMfgName)
}

func (a pointsArgs) read(ctx context.Context, call *tool.Call) (l pointList, err error) {
	if l.View, err = lookup.Read(ctx, call, []string{a.Operation, a.Frame}, ps.WithPose); err != nil {
		return l, err
	}
	if l.frame, err = l.Frame(ctx, a.Frame); err != nil {
		return l, err
	}
	scope, err := l.Operations(ctx, a.Operation)
	if err != nil {
		return l, err
	}
	contents, err := scope.Contents(ctx, l.Study, a.Types(), ps.WithPose)
	if err != nil {
		return l, err
	}
	l.points = contents.Points
	l.at = time.Now()
	if len(l.points) == 0 {
		return l, TextNothingToExport.With("scope", msg.OnLines.Join(lookup.Notes(scope.Note, contents.Elsewhere)...))
	}
	extension := ".xlsx"
	if a.Format == mfgCSV {
		extension = ".csv"
	}
	if l.name, err = a.stemOr(nameFor("WeldPoints", l.View, scope, l.at), extension); err != nil {
		return l, err
	}
	l.notes = lookup.Notes(scope.Note, contents.Elsewhere, onlyIf(l.Study.Fake, textReportIsFake.With()))
	if !a.UseMfgName && a.Format != mfgCSV {
		return l, nil
	}
	mfgs := make([]string, len(l.points))
	for i, o := range l.points {
		mfgs[i] = o.WeldPoint
	}
	return l, l.Fetch(ctx, mfgs)
}

// mfgOf gives a location's weld point, if that was fetched, and else the object itself.
func (l pointList) mfgOf(o *ps.Object) *ps.Object {
	if mfg := l.ByID(o.WeldPoint); mfg != nil {
		return mfg
	}
	return o
}

// local refuses a pose whose angles would mean nothing.
func (l pointList) local(o *ps.Object) (geom.Pose, error) {
	if o.Pose == nil || !o.Pose.Rigid() {
		return geom.Pose{}, textPointNotExportable.With("path", lookup.PathOf(o))
	}
	return l.frame.Local(*o.Pose), nil
}

// pointLabels, like the columns, are the same in every language: other programs read them.
var pointLabels = map[ps.Type]string{ps.WeldLocation: "焊点", ps.WeldPoint: "焊点", ps.Via: "路径点", ps.SeamLocation: "连续点"}

func (l pointList) exportSheet(folder *files.Exports, useMfgName bool) (tool.Output, error) {
	rows := table.New("操作名", "点名", "点类型", "X (mm)", "Y (mm)", "Z (mm)", "RX (°)", "RY (°)", "RZ (°)")
	var unoriented []*ps.Object
	for _, o := range l.points {
		pose, err := l.local(o)
		if err != nil {
			return tool.Output{}, err
		}
		name := o.Name
		if useMfgName {
			name = l.mfgOf(o).Name
		}
		if reach.Unoriented(o) {
			unoriented = append(unoriented, o)
		}
		rows.Add(append([]any{lookup.NameCell(lookup.OperationOf(o)), name, pointLabels[o.Type]}, lookup.PoseCells(&pose)...)...)
	}
	notes := slices.Concat(lookup.Notes(
		robots.TextPointsInFrame.With("frame", l.frame.Name),
		onlyIf(unoriented != nil, textPointsUnoriented.With("count", len(unoriented), "paths", lookup.Paths(unoriented))),
	), l.notes)
	rows.Note = msg.OnLines.Join(slices.Concat(notes, lookup.Notes(origin(l.Study.Study, l.at), textPointColumns.With()))...)
	return exportList(folder, l.name, files.Sheet{Name: "Points 点位", Table: rows, Decimals: 4}, notes)
}

func exportList(folder *files.Exports, name string, sheet files.Sheet, notes []*msg.Message) (tool.Output, error) {
	file, err := folder.Write(name+".xlsx", func(w io.Writer) error { return files.WriteBook(w, sheet.Note, sheet) })
	return tool.Output{
		Summary: table.TextTableExported.With("count", len(sheet.Rows), "path", file.Path), Notes: notes,
		Data: listData{len(sheet.Rows), fileData(file)}, File: file.ID,
	}, err
}
