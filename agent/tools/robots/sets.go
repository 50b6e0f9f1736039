package robots

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/pathcheck"
	"txagent/agent/reach"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

var textCollisionSetsListed = msg.Define("collision_sets_listed", "Collision sets: {count}, of which active: {active}.", "共 {count} 个干涉集，其中已激活 {active} 个。")

func queryCollisionSets(ctx context.Context, call *tool.Call, _ struct{}) (tool.Output, error) {
	study, err := call.Study()
	if err != nil {
		return tool.Output{}, err
	}
	s, err := pathcheck.ReadSets(ctx, study)
	if err != nil {
		return tool.Output{}, err
	}
	active := slices.DeleteFunc(slices.Clone(s.Sets), func(set ps.CollisionSet) bool { return !set.Active })
	out := tool.Output{
		Summary: textCollisionSetsListed.With("count", len(s.Sets), "active", len(active)),
		Table:   table.New("name", "active", "checked", "first", "second"),
		Data:    map[string]any{"total": len(s.Sets), "enabled": s.Enabled},
	}
	for _, set := range s.Sets {
		out.Table.Add(set.Name, set.Active, s.Checks(set), spellMembers(s, set.First), spellMembers(s, set.Second))
	}
	if !s.Enabled {
		out.Notes = append(out.Notes, reach.TextCollisionSwitchOff.With())
	}
	out.Notes = append(out.Notes, s.Notes()...)
	return out, nil
}

// spellMembers lists a side's members by their paths.
func spellMembers(s *pathcheck.Sets, ids []string) any {
	paths := slices.Clone(ids)
	for i, id := range ids {
		if o := s.Member(id); o != nil {
			paths[i] = o.Path()
		}
	}
	return table.OrNil(strings.Join(paths, "; "))
}
