package pathcheck

import (
	"slices"

	"txagent/agent/lookup"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/mesh"
	"txagent/ps/survey"
	"txagent/ps/workcell"
	"txagent/store/msg"
)

// What a check leaves open.
var (
	TextMovesNotChecked = msg.Define("path_check.no_moves",
		"The moves of {paths} were not checked, and no gap was measured. Only the points were tried, against Process Simulate's collision sets. {reason}",
		"{paths} 的运动过程和安全间隙均未检查，只按 Process Simulate 的干涉集检查了点位。{reason}")
	TextShapeUnknown = msg.Define("path_check.shape_unknown",
		"The shape of {paths} is not known: {reason}. Nothing near that counts as clear.",
		"{paths} 的形状未知：{reason}。其附近的运动不会判为无干涉。")
	textLoadGeometry = msg.Define("path_check.load_geometry",
		"Loading the geometry once lets those be checked too.",
		"加载一次几何体后即可检查这些对象。")
	TextInMetres = msg.Define("path_check.metres",
		"These are under 6 mm long, and so seem to be drawn in metres: {names}. Collisions with them are missed until they are scaled to mm.",
		"以下对象不足 6 mm 长，看来是以米为单位绘制的：{names}。缩放到毫米之前，与它们的干涉会被漏掉。")
	textBlendsUnknown = msg.Define("path_check.blends_unknown",
		"The blends of these vias are not known in mm, so each was checked and timed as a stop. A robot that cuts their corners may hit what was not found: {names}.",
		"以下过渡点的转弯区无法以毫米计，因此均按停止点检查和计时。机器人在这些点圆滑过渡时，可能发生未检出的干涉：{names}。")
	textStrokeUnknown = msg.Define("path_check.stroke_unknown",
		"It is not known how the joints of these guns open the tips, so their closing at a weld was not checked: {names}.",
		"无法确定以下焊枪的关节如何开合电极，因此未检查其在焊点处的闭合过程：{names}。")
	TextSetsNotAsked = msg.Define("path_check.no_sets", "The study's collision sets were not checked. {cause}", "未检查研究的干涉集。{cause}")
)

// How a check was made.
var (
	TextIgnored  = msg.Define("path_check.ignored", "Ignored, as asked: {names}.", "已按要求忽略：{names}。")
	TextTouching = msg.Define("path_check.touching",
		"Left out, as they touch in every posture: {pairs}.",
		"以下对象在任何姿态下都相互接触，未纳入检查：{pairs}。")
	TextTakenClosed   = msg.Define("path_check.closed", "Devices taken as closed: {names}.", "按夹紧状态计的设备：{names}。")
	TextTakenAtHome   = msg.Define("path_check.at_home", "Robots taken as at home while another moves: {names}.", "其他机器人运动时按位于原位（HOME）计：{names}。")
	TextTakenStanding = msg.Define("path_check.standing", "Taken as they stand, unless the path moves them: {names}.", "轨迹未带动时按当前状态计：{names}。")
)

// Notes says, once for some paths, what their checks leave open and then how they were made.
func (c *Checker) Notes(paths ...*survey.Path) []*msg.Message {
	var unbuilt lookup.Reasons
	var cells []*survey.Cell
	var unblended nameList
	for _, p := range paths {
		if p.Cell != nil {
			cells = append(cells, p.Cell)
			unblended.add(unknownBlends(p)...)
		} else if p.Operation.Robot != "" {
			unbuilt.Add(c.NoWorkcell(p), p.Operation)
		}
	}
	lines := slices.Concat(lookup.FirstOf(unbuilt.Notes(TextMovesNotChecked)), lookup.Notes(unblended.in(textBlendsUnknown, "names")), c.CellNotes(cells...))
	switch {
	case c.noSets != nil:
		lines = append(lines, TextSetsNotAsked.With("cause", c.noSets))
	case c.byPoints && c.collider != nil:
		lines = append(lines, c.collider.sets.Notes()...)
		if c.collider.asked {
			lines = append(lines, c.collider.Caveats()...)
		}
	}
	return lines
}

// unknownBlends names the study's vias between a path's ends whose zone is no length, as FANUC's CNT is not.
func unknownBlends(p *survey.Path) (names []string) {
	for i := 1; i+1 < len(p.Stops); i++ {
		if stop := p.Stops[i]; stop.Type == ps.Via && stop.ID != "" && stop.Motion.Blend == nil {
			names = append(names, lookup.Short(stop.Name))
		}
	}
	return names
}

// CellNotes is the part of Notes that is about workcells: what has no mesh or disagrees with
// PS, what is left out, and how other devices are taken to stand.
func (c *Checker) CellNotes(cells ...*survey.Cell) []*msg.Message {
	var tiny, strokeless, touching nameList
	var taken [3]nameList
	for _, cell := range cells {
		tiny.add(inMetres(cell.Workcell)...)
		isJaw := func(axis survey.Axis) bool { return axis.Kind == survey.Jaw }
		if cell.GunObject != nil && cell.Jaw == nil && slices.ContainsFunc(cell.Axes, isJaw) {
			strokeless.add(lookup.Short(cell.GunObject.Name))
		}
		for _, pair := range cell.Touching {
			touching.add(bodyName(pair[0]) + " – " + bodyName(pair[1]))
		}
		for _, stance := range cell.Stances {
			taken[stance.Taken].add(lookup.Short(stance.Name))
		}
	}
	return append(c.troubles(cells), lookup.Notes(
		tiny.in(TextInMetres, "names"),
		strokeless.in(textStrokeUnknown, "names"),
		nameList(lookup.Paths(c.Ignored)).in(TextIgnored, "names"),
		touching.in(TextTouching, "pairs"),
		taken[survey.Closed].in(TextTakenClosed, "names"),
		taken[survey.AtHome].in(TextTakenAtHome, "names"),
		taken[survey.AsItStands].in(TextTakenStanding, "names"),
	)...)
}

func (c *Checker) troubles(cells []*survey.Cell) []*msg.Message {
	var reasons lookup.Reasons
	united := false
	for _, cell := range cells {
		for _, trouble := range cell.Troubles {
			o := c.Survey.Object(trouble.ID)
			if o == nil {
				o = &ps.Object{ID: trouble.ID, Name: trouble.Name}
			}
			reasons.Add(trouble.Why, o)
			united = united || survey.TextUnited.Is(trouble.Why)
		}
	}
	lines := lookup.FirstOf(reasons.Notes(TextShapeUnknown))
	if united {
		lines = append(lines, textLoadGeometry.With().Hint("Call load_geometry, then check again."))
	}
	return lines
}

// inMetres names the objects of which every body is plainly too small.
func inMetres(cell *workcell.Workcell) (names []string) {
	sized := map[string]bool{}
	for _, b := range cell.Bodies {
		sized[b.ID] = sized[b.ID] || b.Mesh == nil || !mesh.InMetres(diagonal(b.Mesh.Bounds()))
	}
	for _, b := range cell.Bodies {
		if !sized[b.ID] {
			names = append(names, lookup.Short(b.Name))
		}
	}
	return names
}

func diagonal(box geom.Box) []mesh.Triangle {
	return []mesh.Triangle{mesh.NewTriangle(box.Low(), box.High(), box.High())}
}

func bodyName(b *workcell.Body) string {
	if b.Piece == "" {
		return lookup.Short(b.Name)
	}
	return lookup.Short(b.Name + " (" + b.Piece + ")")
}

// nameList has each name once.
type nameList []string

func (l *nameList) add(names ...string) {
	for _, name := range names {
		if !slices.Contains(*l, name) {
			*l = append(*l, name)
		}
	}
}

// in is nil for an empty list.
func (l nameList) in(words msg.Entry, hole string) *msg.Message {
	if len(l) == 0 {
		return nil
	}
	return words.With(hole, []string(l))
}
