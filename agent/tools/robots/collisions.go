package robots

import (
	"context"
	"reflect"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

type collisionArgs struct {
	Operation string `json:"operation,omitzero" label:"Operation|操作" jsonschema:"an operation, a group of them or a station; without it, the study as it stands now" zh:"操作、操作组或工位；不填则检查研究的当前状态"`
}

func checkCollisions(ctx context.Context, call *tool.Call, args collisionArgs) (tool.Output, error) {
	if args.Operation == "" {
		f, err := CollisionsNow(ctx, call)
		return f.worded(call.Language), err
	}
	view, scope, err := readScope(ctx, call, args.Operation)
	if err != nil {
		return tool.Output{}, err
	}
	s, err := takeSurvey(ctx, call, view, scope, collisionPasses)
	if err == nil {
		err = s.refuse()
	}
	if err != nil {
		return tool.Output{}, err
	}
	f, err := s.checkCollisions(ctx)
	return f.worded(call.Language), err
}

// collide asks about some postures, or with none about the study as it is.
func (s *sets) collide(ctx context.Context, study *ps.Study, postures ps.Postures) ([][][2]string, error) {
	var answer ps.Collisions
	switch err := study.Ask(ctx, ps.OpCollide, postures, &answer); {
	case err != nil:
		return nil, err
	case !reflect.DeepEqual(answer.CollisionSets, s.CollisionSets):
		return nil, TextCollisionSetsChanged.With()
	case len(answer.Found) != max(1, len(postures.Joints)):
		return nil, reach.TextReachBadAnswer.With("op", ps.OpCollide)
	default:
		return answer.Found, nil
	}
}

var hitColumns = []string{"set", "first", "second", "first_id", "second_id"}

// hit words a pair that collides, and gives its cells. An object that the listing lacks is
// shown by its id: it collides all the same.
func (s *sets) hit(pair [2]string, objects *ps.Listing) (*msg.Message, []any) {
	var ends [2]*ps.Object
	for i, id := range pair {
		if ends[i] = objects.ByID(id); ends[i] == nil {
			ends[i] = &ps.Object{ID: id, Name: id}
		}
	}
	set, first, second := s.between(ends[0], ends[1])
	words := TextCollisionPair.With("first", lookup.PathOf(first), "second", lookup.PathOf(second), "set", lookup.Short(set))
	return words, []any{table.OrNil(set), first.Path(), second.Path(), first.ID, second.ID}
}

// CollisionsNow checks the whole study as it stands. Wrong counts the pairs that collide;
// Checked and NotChecked count sets, and with no set at all NotChecked is 1.
func CollisionsNow(ctx context.Context, call *tool.Call) (f Findings, err error) {
	study, err := call.Study()
	if err != nil {
		return f, err
	}
	s, err := readSets(ctx, study)
	if err != nil {
		return f, err
	}
	f.Table = table.New(hitColumns...)
	if obstacle := s.obstacle(); obstacle != nil {
		f.Summary, f.Notes, f.NotChecked = textCollisionsNotChecked.With("reason", obstacle), s.notes(), max(1, len(s.Sets))
	} else if err = s.checkNow(ctx, study, &f); err != nil {
		return f, err
	}
	f.Data = map[string]int{"total": f.Wrong, "sets_checked": f.Checked, "not_checked": f.NotChecked}
	return f, nil
}

func (s *sets) checkNow(ctx context.Context, study *ps.Study, f *Findings) error {
	found, err := s.collide(ctx, study, ps.Postures{})
	if err != nil {
		return err
	}
	var ids, checked []string
	for _, pair := range found[0] {
		ids = append(ids, pair[:]...)
	}
	objects, err := study.Read(ctx, ps.Query{IDs: ids})
	if err != nil {
		return err
	}
	var lines []*msg.Message
	for _, pair := range found[0] {
		words, cells := s.hit(pair, objects)
		lines = append(lines, words)
		f.Table.Add(cells...)
	}
	for _, set := range s.live {
		checked = append(checked, lookup.Short(set.name))
	}
	f.Checked, f.Wrong, f.NotChecked = len(s.live), len(lines), len(s.Sets)-len(s.live)
	f.Summary = textCollisionsNow.With("count", len(lines), "sets", checked)
	f.Notes = slices.Concat(lookup.FirstOf(lines), s.notes(), []*msg.Message{textCollisionsAsItIs.With()})
	return nil
}
