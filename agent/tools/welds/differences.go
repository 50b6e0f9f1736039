package welds

import (
	"fmt"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/weldlist"
	"txagent/ps/plan/pairing"
	"txagent/store/msg"
)

var (
	textWeldsTurned = msg.Define("welds_turned",
		"Normals that differ by over {angle}° ({count}): {names}.",
		"以下 {count} 个焊点的法向相差超过 {angle}°：{names}。")
	textWeldsChanged = msg.Define("welds_changed",
		"Welds whose attributes changed ({count}): {names}.",
		"以下 {count} 个焊点的属性有变化：{names}。")
	textWeldColumnsNotInStudy = msg.Define("weld_columns.not_in_study",
		"Columns that could not be compared, since the study has no such values: {columns}. An earlier list can be compared in them.",
		"以下列在研究中没有对应的值，无法比对：{columns}。可与上一版清单比对这些列。")
	textWeldColumnsNotShared = msg.Define("weld_columns.not_shared",
		"Columns of “{list}” that were not compared, since the other list lacks them or they only number the rows: {columns}.",
		"“{list}”的以下列未比对（另一份清单中没有，或只是行的序号）：{columns}。")
	textWeldColumnsUnused     = msg.Define("weld_columns.unused", "Columns that were not used: {columns}.", "未使用的列：{columns}。")
	textWeldStacksNotCompared = msg.Define("weld_stacks.not_compared",
		"Welds whose parts were not compared, since one side names none: {count}.",
		"有 {count} 个焊点因一方未给出零件，未比对搭接关系。")
)

// judgePair gives the status of the gravest difference. The entry keeps the others too.
func (c *comparison) judgePair(e *entry) {
	stackDiffers := differ(e.listed, &e.known.Weld)
	e.angle = tilt(e.listed, &e.known.Weld)
	e.changes = e.listed.ChangesSince(&e.known.Weld)
	switch {
	case e.listed.Name != e.known.Name:
		e.status = renamed
	case !pairing.Within(e.distance(), c.tolerance):
		e.status = moved
	case stackDiffers:
		e.status = stackChanged
		return
	case e.isTurned():
		e.status = turned
	case e.changes != nil:
		e.status = attributesChanged
	default:
		e.status = same
	}
	if stackDiffers {
		e.note = textWeldNoteStackToo.With()
	}
}

func (e entry) isTurned() bool { return e.angle != nil && *e.angle > sameNormal }

// differ reports whether both welds name parts, and not the same. A row that names only
// some of its sheets, such as its leading part, agrees with any stack that has them.
func differ(a, b *weldlist.Weld) bool {
	agrees := func(few, all *weldlist.Weld) bool {
		return (few.Partial() || len(few.Parts) == 1) && !slices.ContainsFunc(few.Parts, func(part string) bool { return !slices.Contains(all.Parts, part) })
	}
	if len(a.Parts) == 0 || len(b.Parts) == 0 || slices.Equal(a.Parts, b.Parts) {
		return false
	}
	return !slices.Equal(a.Parts, slices.Compact(slices.Clone(b.Parts))) && !agrees(a, b) && (!b.Partial() || !agrees(b, a))
}

// turns names the welds whose normals differ, whatever their status, or is nil.
func (c *comparison) turns() *msg.Message {
	var names []string
	for _, e := range c.pairs() {
		if e.isTurned() {
			names = append(names, fmt.Sprintf("%s (%.1f°)", lookup.Short(e.name()), *e.angle))
		}
	}
	if names == nil {
		return nil
	}
	return textWeldsTurned.With("count", len(names), "names", names, "angle", sameNormal)
}

// changed names the welds whose attributes differ, whatever their status, or is nil.
func (c *comparison) changed() *msg.Message {
	var names []string
	for _, e := range c.pairs() {
		if e.changes != nil {
			names = append(names, e.name())
		}
	}
	return some(textWeldsChanged, names)
}

// uncompared says what "same" does not vouch for. earlier is nil against the study.
func (c *comparison) uncompared(earlier *weldlist.List) []*msg.Message {
	var lines []*msg.Message
	if earlier == nil {
		lines = append(lines, aboutColumns(textWeldColumnsNotInStudy, c.list.NotIn(nil)))
	} else {
		lines = append(lines,
			aboutColumns(textWeldColumnsNotShared, c.list.NotIn(earlier), "list", c.list.Title),
			aboutColumns(textWeldColumnsNotShared, earlier.NotIn(c.list), "list", earlier.Title))
	}
	partless := slices.DeleteFunc(c.pairs(), func(e entry) bool { return len(e.listed.Parts) > 0 && len(e.known.Parts) > 0 })
	if len(partless) > 0 {
		lines = append(lines, textWeldStacksNotCompared.With("count", len(partless)))
	}
	return lookup.Notes(lines...)
}

// aboutColumns fills an entry's {columns}, beside other values. With none it is nil.
func aboutColumns(entry msg.Entry, columns []string, values ...any) *msg.Message {
	if len(columns) == 0 {
		return nil
	}
	return entry.With(append(values, "columns", table.QuoteFirst(columns, 60, 1000))...)
}
