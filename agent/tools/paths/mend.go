package paths

import (
	"context"
	"maps"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/pathcheck"
	"txagent/agent/repath"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

var (
	textMended = msg.Define("assign.mended",
		"The moves around these changes are planned anew, with a clearance of {clearance} mm. Vias added: {added}, deleted: {deleted}.",
		"已按 {clearance} mm 的安全间隙重新规划这些更改前后的运动。新增过渡点 {added} 个，删除 {deleted} 个。")
	textNotMended = msg.Define("assign.not_mended", "No via is added or deleted. {cause}", "未添加或删除过渡点。{cause}")
	textToolsLost = msg.Define("assign.tools_lost",
		"These welds lose a tool frame of their old robot's gun ({count}): {names}.",
		"以下 {count} 个焊点不再使用原机器人焊枪上的工具坐标系：{names}。")
	textUnmadeGoIn = msg.Define("assign.unmade_go_in",
		"A weld that cannot be made is in its path all the same, so that path will not run.",
		"无法焊接的焊点仍按要求编入轨迹，因此该轨迹无法运行。")
)

// mending is the paths of an assignment, with their moves planned anew where that can be done.
type mending struct {
	*repath.Rewrite
	mended    map[string]bool // by the id of a path
	unposed   bool            // a weld loses what it held for another robot
	toolsLost []string
	causes    []*msg.Message // why paths are not mended
}

// mend gives no Rewrite, and the cause, if the paths' motions cannot be read or written.
func (a *assignment) mend(ctx context.Context, call *tool.Call, args assignArgs, routes []ps.Route) (*mending, error) {
	m := &mending{mended: map[string]bool{}}
	err := m.open(ctx, call, args.Ignore, routes, slices.Sorted(maps.Keys(a.assigned)))
	if ps.Cannot(err) || repath.Nested(err) {
		m.Rewrite = nil
		m.causes = append(m.causes, msg.From(err))
		return m, nil
	}
	if err != nil || args.KeepVias {
		return m, err
	}
	for _, p := range m.Paths {
		if p.Today == nil || len(p.Points) == 0 {
			continue
		}
		switch err := m.Mend(ctx, p, args.MM(), call.Progress); {
		case repath.CannotPlan(err):
			m.causes = append(m.causes, msg.From(err))
		case err != nil:
			return nil, err
		default:
			m.mended[p.Holder.ID] = true
		}
	}
	return m, nil
}

func (m *mending) open(ctx context.Context, call *tool.Call, ignore []string, routes []ps.Route, welds []string) error {
	checker, err := pathcheck.Open(ctx, call, ignore)
	if err != nil {
		return err
	}
	holders := make([]*ps.Object, len(routes))
	for i, route := range routes {
		holders[i] = route.Holder
	}
	if m.Rewrite, err = repath.Open(ctx, checker, holders, welds); err != nil {
		return err
	}
	known := m.Known()
	robots := map[string]string{} // by the id of a path
	for _, p := range m.Paths {
		if p.Today != nil {
			robots[p.Holder.ID] = p.Today.Operation.Robot
		}
	}
	for i, p := range m.Paths {
		p.Points = nil
		for _, o := range routes[i].After {
			switch point, found := known[o.ID]; {
			case !found:
				return ps.TextObjectGone.With("id", o.ID)
			case !ps.IsPoint(o.Type):
			case o.ParentID == p.Holder.ID || robots[o.ParentID] == robots[p.Holder.ID]:
				p.Points = append(p.Points, point)
			default:
				p.Points = append(p.Points, m.arriving(p, point))
			}
		}
	}
	return nil
}

func (m *mending) arriving(p *repath.Path, weld ps.PathPoint) ps.PathPoint {
	arrived, lostTool := m.Arriving(p, weld)
	if lostTool {
		m.toolsLost = append(m.toolsLost, lookup.Short(weld.Name))
	}
	m.unposed = m.unposed || !weld.Motion.Unposed().Equal(weld.Motion)
	return arrived
}

// rewrites reports whether more must be written than the order of the welds.
func (m *mending) rewrites() bool { return m.Rewrite != nil && (len(m.mended) > 0 || m.unposed) }

// complete gives a plan the edit of the mended paths, and what it costs.
func (m *mending) complete(ctx context.Context, plan *tool.Plan, clearance float64) error {
	for _, cause := range lookup.FirstOf(m.causes) {
		plan.Notes = append(plan.Notes, textNotMended.With("cause", cause))
	}
	if m.Rewrite == nil {
		return nil
	}
	review, err := m.Review(ctx, clearance)
	if ps.Cannot(err) && !m.rewrites() { // the warnings on reach have the cause
		return nil
	}
	if err != nil {
		return err
	}
	plan.Notes = append(review.Notes(), plan.Notes...)
	if !m.rewrites() {
		plan.Warnings = slices.Concat(plan.Warnings, review.Warnings(), lookup.FirstOf(review.Contacts()))
		return nil
	}
	plan.Edits = m.Edits()
	plan.Warnings = slices.Concat(review.Warnings(), plan.Warnings, lookup.Notes(named(textToolsLost, m.toolsLost)), lookup.FirstOf(review.Faults()))
	if len(m.mended) == 0 {
		return nil
	}
	if slices.ContainsFunc(m.Paths, func(p *repath.Path) bool { return len(p.Unmade) > 0 }) {
		plan.Warnings = append(plan.Warnings, textUnmadeGoIn.With())
	}
	added, deleted := m.Vias()
	plan.Slow = true
	plan.Notes = slices.Concat(lookup.Notes(textMended.With("clearance", clearance, "added", added, "deleted", deleted)), plan.Notes, lookup.Notes(repath.TextPlayFirst.With()))
	return review.AskPS(ctx)
}
