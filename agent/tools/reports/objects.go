package reports

import (
	"context"
	"slices"
	"strings"
	"time"

	"txagent/agent/files"
	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

type objectsArgs struct {
	TypeKeyword string `json:"type_keyword,omitzero" label:"Type|类型" jsonschema:"a type, as for find_objects; default all" zh:"对象类型，同“查找对象”；默认全部"`
	named
	inFolder
	lookup.InRoot
	inLanguage
}

func (e exporter) objects(ctx context.Context, call *tool.Call, args objectsArgs) (tool.Output, error) {
	types, err := lookup.Types(args.TypeKeyword)
	if err != nil {
		return tool.Output{}, err
	}
	folder, err := e.exports.In(args.Folder)
	if err != nil {
		return tool.Output{}, err
	}
	view, scope, err := lookup.ReadRoot(ctx, call, args.Root)
	if err != nil {
		return tool.Output{}, err
	}
	listing, err := scope.List(ctx, view.Study, ps.Query{Types: types})
	if err != nil {
		return tool.Output{}, err
	}
	counts := lookup.CountTypes(listing.Objects)
	at := time.Now()
	notes := lookup.Notes(
		scope.Note,
		onlyIf(types != nil, textObjectsOfTypes.With("types", lookup.TypeNames(types))),
		onlyIf(counts[ps.WeldPoint] > 0 && counts[ps.WeldLocation] > 0,
			textWeldsListedTwice.With("points", counts[ps.WeldPoint], "locations", counts[ps.WeldLocation])),
	)
	if len(listing.Objects) == 0 {
		return tool.Output{}, TextNothingToExport.With("scope", msg.OnLines.Join(notes...))
	}
	name, err := args.stemOr(nameFor("ObjectList", view, scope, at), ".xlsx")
	if err != nil {
		return tool.Output{}, err
	}
	w := args.words(call)
	rows := table.New(strings.Split(w.say(textObjectHeadings.With()), "|")...)
	for i, o := range listing.Objects {
		kind := string(o.Type)
		if w.language == msg.Chinese {
			kind = w.term(kind)
		}
		rows.Add(i+1, o.Name, kind, lookup.NameCell(o.Parent))
	}
	notes = append(notes, lookup.Notes(onlyIf(view.Study.Fake, textReportIsFake.With()))...)
	rows.Note = msg.OnLines.Join(slices.Concat(notes, lookup.Notes(origin(view.Study.Study, at), textObjectColumns.With()))...)
	return exportList(folder, name, files.Sheet{Name: w.say(textObjectSheet.With()), Table: rows}, notes)
}
