package scene

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

// filter is what the tools that search have in common.
type filter struct {
	TypeKeyword string `json:"type_keyword,omitzero" label:"Type|类型" jsonschema:"a type, such as device, robot, gun, part, frame, group, operation, weld or via" zh:"如 device（设备）、robot（机器人）、gun（焊枪）、part（零件）、frame（坐标系）、group（组）、operation（操作）、weld（焊点）、via（过渡点）"`
	lookup.InRoot
}

// found is the objects that passed a filter, with their links.
type found struct {
	objects []*ps.Object
	counts  map[ps.Type]int // in their place, if PS has counted them
	notes   []*msg.Message
}

// search completes a query. It leaves a count to PS, unless welds have to be paired.
func (f filter) search(ctx context.Context, call *tool.Call, query ps.Query) (found, error) {
	types, err := lookup.Types(f.TypeKeyword)
	if err != nil {
		return found{}, err
	}
	query.Types = types
	query.Fields = []ps.Field{ps.WithLinks}
	query.Count = query.Count && !slices.Contains(types, ps.WeldPoint)
	// A root may hold the locations of welds whose points are elsewhere, and "0 weld
	// points" alone would mislead.
	pointsOnly := f.Root != "" && slices.Contains(types, ps.WeldPoint) && !slices.Contains(types, ps.WeldLocation)
	if pointsOnly {
		query.Types = append(slices.Clone(types), ps.WeldLocation)
	}
	listing, scope, err := readInside(ctx, call, f.Root, query)
	if err != nil {
		return found{}, err
	}
	result := found{listing.Objects, listing.Counts, []*msg.Message{scope.Note}}
	if names := lookup.TypeNames(types); types != nil && names != f.TypeKeyword {
		result.notes = append(result.notes, textTypeReadAs.With("keyword", lookup.Short(f.TypeKeyword), "types", names))
	}
	if pointsOnly {
		if strays := lookup.CountTypes(withoutLocations(result.objects, anyLocation))[ps.WeldLocation]; strays > 0 {
			result.notes = append(result.notes, textPointsElsewhere.With("count", strays))
		}
		result.objects = slices.DeleteFunc(result.objects, func(o *ps.Object) bool { return o.Type == ps.WeldLocation })
	}
	return result, nil
}

func readInside(ctx context.Context, call *tool.Call, root string, query ps.Query) (*ps.Listing, lookup.Scope, error) {
	view, err := lookup.Read(ctx, call, []string{root})
	if err != nil {
		return nil, lookup.Scope{}, err
	}
	scope, err := view.Root(ctx, root)
	if err != nil {
		return nil, scope, err
	}
	listing, err := scope.List(ctx, view.Study, query)
	return listing, scope, err
}

// withoutLocations leaves out the weld locations that their point, if it is among the
// objects, stands for.
func withoutLocations(objects []*ps.Object, standsFor func(point, location *ps.Object) bool) []*ps.Object {
	points := map[string]*ps.Object{}
	for _, o := range objects {
		if o.Type == ps.WeldPoint {
			points[o.ID] = o
		}
	}
	return slices.DeleteFunc(slices.Clone(objects), func(o *ps.Object) bool {
		point := points[o.WeldPoint]
		return point != nil && standsFor(point, o)
	})
}

func anyLocation(_, _ *ps.Object) bool { return true }

// foldWelds makes each weld one object, as a search by keyword means it.
func (f *found) foldWelds() {
	all := len(f.objects)
	if f.objects = withoutLocations(f.objects, anyLocation); len(f.objects) < all {
		f.notes = append(f.notes, textLocationsFolded.With("count", all-len(f.objects)))
	}
}

// tally spells out counts in the order of the types.
func tally(counts map[ps.Type]int) *msg.Message {
	if len(counts) == 0 {
		return textFoundNothing.With()
	}
	var parts []string
	for _, t := range ps.Types {
		if counts[t] > 0 {
			parts = append(parts, fmt.Sprintf("%s %d", t, counts[t]))
		}
	}
	return textFoundObjects.With("count", total(counts), "types", strings.Join(parts, ", "))
}

func total(counts map[ps.Type]int) (sum int) {
	for _, count := range counts {
		sum += count
	}
	return sum
}

func counted(objects []*ps.Object) *msg.Message { return tally(lookup.CountTypes(objects)) }

func objectTable(objects []*ps.Object) *table.Table {
	rows := table.New("id", "name", "type", "path")
	for _, o := range objects {
		rows.Add(o.ID, o.Name, string(o.Type), o.Path())
	}
	return rows
}

type findArgs struct {
	NameKeyword string `json:"name_keyword,omitzero" label:"Name contains|名称包含" jsonschema:"text within the name, in any case; no wildcards" zh:"名称中包含的文字，不区分大小写，不支持通配符"`
	filter
}

func findObjects(ctx context.Context, call *tool.Call, args findArgs) (tool.Output, error) {
	var query ps.Query
	if !strings.ContainsFunc(args.NameKeyword, func(r rune) bool { return r > unicode.MaxASCII && unicode.SimpleFold(r) != r }) {
		query.Containing = args.NameKeyword // so that PS need not send the whole study
	}
	result, err := args.search(ctx, call, query)
	if err != nil {
		return tool.Output{}, err
	}
	keyword := strings.ToLower(args.NameKeyword)
	result.objects = slices.DeleteFunc(result.objects, func(o *ps.Object) bool { return !strings.Contains(strings.ToLower(o.Name), keyword) })
	if keyword != "" || args.TypeKeyword != "" {
		result.foldWelds()
	}
	if len(result.objects) == 0 && strings.ContainsAny(keyword, "*?") {
		result.notes = append(result.notes, textNoWildcards.With())
	}
	return tool.Output{Summary: counted(result.objects), Notes: result.notes, Table: objectTable(result.objects)}, nil
}

func countObjects(ctx context.Context, call *tool.Call, args filter) (tool.Output, error) {
	result, err := args.search(ctx, call, ps.Query{Count: true})
	if err != nil {
		return tool.Output{}, err
	}
	if args.TypeKeyword != "" {
		result.foldWelds()
	}
	counts := result.counts
	rows := table.New("type", "count")
	if len(counts) == 0 {
		counts = lookup.CountTypes(result.objects)
	}
	for _, t := range ps.Types {
		if counts[t] > 0 {
			rows.Add(string(t), counts[t])
		}
	}
	return tool.Output{
		Summary: tally(counts), Notes: result.notes, Table: rows,
		Data: map[string]any{"total": total(counts), "counts": counts},
	}, nil
}

type childrenArgs struct {
	Name  string `json:"name,omitzero" label:"Name|名称" jsonschema:"default: the top of the study" zh:"默认：研究的顶层"`
	Depth *int   `json:"depth,omitzero" label:"Depth|层数" jsonschema:"levels to go down: default 1, 0 for all" zh:"向下展开的层数：默认 1，0 为全部"`
}

func listChildren(ctx context.Context, call *tool.Call, args childrenArgs) (tool.Output, error) {
	query := ps.Query{Depth: 1}
	if args.Depth != nil {
		query.Depth = *args.Depth
	}
	if query.Depth < 0 || query.Depth > maxDepth {
		return tool.Output{}, TextBadDepth.With("limit", maxDepth)
	}
	listing, scope, err := readInside(ctx, call, args.Name, query)
	if err != nil {
		return tool.Output{}, err
	}
	rows := table.New("id", "name", "type", "path", "tree")
	for _, o := range listing.Objects {
		rows.Add(o.ID, o.Name, string(o.Type), o.Path(), treeOf(o))
	}
	notes := []*msg.Message{scope.Note}
	if query.Depth > 0 {
		notes = append(notes, textListedToDepth.With("count", query.Depth))
	}
	return tool.Output{Summary: counted(listing.Objects), Notes: notes, Table: rows}, nil
}

const maxDepth = 1000

func treeOf(o *ps.Object) string {
	if o.Tree == ps.Resources {
		return "resources"
	}
	return string(o.Tree)
}
