package code

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

const maxTypeName = 500 // bytes

type listArgs struct {
	Keyword string `json:"keyword" label:"Keyword|关键词" jsonschema:"words that a type's full name must all contain, in any case" zh:"类型全名须包含的所有词，不区分大小写"`
}

type typeArgs struct {
	TypeName string `json:"type_name" label:"Type name|类型名称" nonempty:"true" jsonschema:"such as TxRobot; the namespace is optional" zh:"如 TxRobot，命名空间可省略"`
}

func listTypes(ctx context.Context, call *tool.Call, args listArgs) (tool.Output, error) {
	study, err := studyFor(call, args.Keyword)
	if err != nil {
		return tool.Output{}, err
	}
	classes, err := search(ctx, study, ps.ClassQuery{Words: strings.Fields(args.Keyword)})
	if err != nil {
		return tool.Output{}, err
	}
	out := tool.Output{
		Summary: textClassesFound.With("keyword", lookup.Short(args.Keyword), "count", len(classes)),
		Table:   table.New("name", "kind", "base", "namespace"), Whole: true,
	}
	for _, class := range classes {
		out.Table.Add(class.Name, class.Kind, table.OrNil(class.Base), class.Namespace)
	}
	if len(classes) > 0 {
		return out, nil
	}
	nearest, err := nearestTypes(ctx, study, args.Keyword)
	out.Notes = append(out.Notes, textClassesNear.With("types", nearest))
	return out, err
}

func inspectType(ctx context.Context, call *tool.Call, args typeArgs) (tool.Output, error) {
	study, err := studyFor(call, args.TypeName)
	if err != nil {
		return tool.Output{}, err
	}
	class, err := describe(ctx, study, args.TypeName)
	if err == nil && len(class.Matches) != 1 {
		err = notOneType(ctx, study, args.TypeName, namesOf(class.Matches))
	}
	if err != nil {
		return tool.Output{}, err
	}
	info := class.Matches[0]
	out := tool.Output{
		Summary: textClassDescribed.With("kind", info.Kind, "name", info.Name, "namespace", info.Namespace, "count", len(class.Members)),
		Table:   table.New("name", "kind", "signature", "declared_by", "cast_to"), Whole: true,
		Data: map[string]any{"total": len(class.Members), "type": info, "interfaces": class.Interfaces},
	}
	for _, m := range class.Members {
		out.Table.Add(m.Name, m.Kind, m.Signature, m.DeclaredBy, castTo(m))
	}
	if info.Base != "" {
		out.Notes = append(out.Notes, textClassBase.With("base", info.Base))
	}
	out.Notes = append(out.Notes, aboutInterfaces(class.Interfaces, class.Members)...)
	return out, nil
}

func studyFor(call *tool.Call, name string) (*ps.Study, error) {
	if len(name) > maxTypeName {
		return nil, lookup.TextReferenceTooLong.With("ref", lookup.Short(name), "bytes", maxTypeName)
	}
	return realStudy(call)
}

func notOneType(ctx context.Context, study *ps.Study, name string, matches []string) error {
	if len(matches) > 0 {
		return textClassAmbiguous.With("name", lookup.Short(name), "count", len(matches), "types", matches).Detail("candidates", matches)
	}
	nearest, err := nearestTypes(ctx, study, name)
	if err != nil {
		return err
	}
	return textClassUnknown.With("name", lookup.Short(name), "types", nearest).Detail("nearest", nearest)
}

func aboutInterfaces(interfaces []string, members []ps.Member) (notes []*msg.Message) {
	if len(interfaces) > 0 {
		notes = append(notes, textClassFaces.With("interfaces", strings.Join(interfaces, ", ")))
	}
	if slices.ContainsFunc(members, func(m ps.Member) bool { return m.Cast }) {
		notes = append(notes, textClassCasts.With())
	}
	return notes
}

func castTo(m ps.Member) any {
	if m.Cast {
		return m.DeclaredBy
	}
	return nil
}

func describe(ctx context.Context, study *ps.Study, name string) (class ps.Class, err error) {
	err = study.Ask(ctx, ps.OpClass, ps.ClassName{Name: name}, &class)
	return class, err
}

func search(ctx context.Context, study *ps.Study, query ps.ClassQuery) ([]ps.ClassInfo, error) {
	var found ps.Classes
	err := study.Ask(ctx, ps.OpClasses, query, &found)
	return found.Classes, err
}

// nearestTypes compares names without their namespaces, and gives them as code must write them.
func nearestTypes(ctx context.Context, study *ps.Study, name string) (nearest []string, err error) {
	classes, err := search(ctx, study, ps.ClassQuery{})
	bare := make([]string, len(classes))
	written := map[string][]string{}
	for i, class := range classes {
		bare[i] = lookup.Short(unqualified(class.Name))
		written[bare[i]] = append(written[bare[i]], class.Name)
	}
	for _, near := range lookup.NearestNames(unqualified(name), bare) {
		nearest = append(nearest, written[near]...)
	}
	return nearest, err
}

func namesOf(classes []ps.ClassInfo) []string {
	names := make([]string, len(classes))
	for i, class := range classes {
		names[i] = class.Name
	}
	return names
}
