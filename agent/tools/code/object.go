package code

import (
	"context"
	"fmt"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

type objectArgs struct {
	Name string `json:"name,omitzero" label:"Name|名称" jsonschema:"an id, a path or an exact name; default: the first selected object" zh:"ID、路径或完整名称；默认：第一个选中的对象"`
}

func inspectObject(ctx context.Context, call *tool.Call, args objectArgs) (tool.Output, error) {
	study, err := realStudy(call)
	if err != nil {
		return tool.Output{}, err
	}
	var targets lookup.Targets
	if args.Name != "" {
		targets.Names = []string{args.Name}
	}
	chosen, err := targets.Resolve(ctx, call, lookup.Want{Kind: lookup.Anything})
	if err != nil {
		return tool.Output{}, err
	}
	objects := lookup.Objects(chosen.Matches) // several for a weld, or from the selection
	var found ps.Properties
	if err = study.Ask(ctx, ps.OpProperties, ps.Objects{IDs: []string{objects[0].ID}}, &found); err != nil {
		return tool.Output{}, err
	}
	out := propertiesOf(objects[0], found)
	out.Notes = append(lookup.Notes(chosen.Note, leftOut(objects[1:])), out.Notes...)
	return out, nil
}

func propertiesOf(o *ps.Object, found ps.Properties) tool.Output {
	out := tool.Output{
		Summary: textObjectInspected.With("path", lookup.PathOf(o), "id", o.ID, "class", found.Class, "count", found.Total),
		Table:   table.New("property", "value", "signature", "cast_to", "error"), Whole: true,
		Data: map[string]any{"total": len(found.Properties), "id": o.ID, "class": found.Class, "interfaces": found.Interfaces},
	}
	var members []ps.Member
	unread := 0
	for _, p := range found.Properties {
		out.Table.Add(p.Name, p.Value, p.Signature, castTo(p.Member), table.OrNil(p.Error))
		members = append(members, p.Member)
		if p.Error != "" {
			unread++
		}
	}
	if found.Total > len(members) {
		out.Notes = append(out.Notes, textObjectCut.With("count", len(members), "total", found.Total))
	}
	if unread > 0 {
		out.Notes = append(out.Notes, textObjectUnread.With("count", unread))
	}
	out.Notes = append(out.Notes, aboutInterfaces(found.Interfaces, members)...)
	return out
}

func leftOut(objects []*ps.Object) *msg.Message {
	if len(objects) == 0 {
		return nil
	}
	texts := make([]string, len(objects))
	for i, o := range objects {
		texts[i] = fmt.Sprintf("%s (%s, id %s)", lookup.Short(o.Name), o.Type, o.ID)
	}
	return textObjectOthers.With("objects", texts)
}
