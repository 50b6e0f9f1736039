package tool

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"txagent/agent/table"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// shownEdits is how many edits a preview holds; its table has them all.
const shownEdits = 200

// Preview is a plan as the user sees it before deciding.
type Preview = PreviewOf[*msg.Message, any]

// PreviewOf is Preview with the types of its texts and values left open.
type PreviewOf[Text, Value any] struct {
	Summary    Text            `json:"summary"`
	Total      int             `json:"total"`
	Revertible bool            `json:"revertible"`
	Harmless   bool            `json:"harmless,omitzero"`
	Warnings   []Text          `json:"warnings"`
	Notes      []Text          `json:"notes,omitempty"`
	Edits      []LineOf[Value] `json:"edits"`
	Code       string          `json:"code,omitempty"`
	Table      string          `json:"table,omitempty"`
}

func (c *Call) makePlan(ctx context.Context) (Plan, error) {
	plan, err := c.tool.plan(ctx, c, c.arguments)
	if err == nil {
		err = plan.tidy()
	}
	if err == nil && ctx.Err() != nil && !plan.empty() { // even with consent given in advance
		err = ps.TextStopped.With()
	}
	return plan, err
}

// tidy drops the edits that change nothing, and refuses a pose that is out of range.
func (p *Plan) tidy() error {
	for _, e := range p.Edits {
		if to := e.After.Pose; to != nil && (!to.XYZ().InRange() || !to.Equal(*to)) { // NaN is not equal to itself
			return TextPoseOutOfRange.With("path", e.Path)
		}
	}
	planned := len(p.Edits)
	p.Edits = slices.DeleteFunc(p.Edits, func(e ps.Edit) bool { return e.Before.Equal(e.After) })
	newPaths := map[string]string{}
	for _, e := range p.Edits {
		if e.Field == ps.EditName {
			newPaths[e.ID] = e.PathAfter
		}
	}
	for i := range p.Edits { // an object may be moved and renamed at once
		p.Edits[i].PathAfter = cmp.Or(p.Edits[i].PathAfter, newPaths[p.Edits[i].ID])
	}
	if planned > 0 && len(p.Edits) == 0 {
		p.Summary = TextNothingToChange.With()
	}
	return nil
}

func (p *Plan) empty() bool    { return len(p.Edits) == 0 && p.Command == nil && p.Local == nil }
func (p *Plan) harmless() bool { return p.Command != nil && p.Command.Harmless }

func (p *Plan) revertible() bool {
	if p.Local != nil {
		return p.Local.Undo != nil
	}
	return p.Command == nil && !slices.ContainsFunc(p.Edits, ps.Edit.Final)
}

func (p *Plan) unasked() bool {
	return p.harmless() && p.Command.Unasked || p.Local != nil && p.Local.Unasked
}

// given is the preview of a plan that has no edits.
func (p *Plan) given() []Line {
	switch {
	case p.Command != nil:
		return p.Command.Shown
	case p.Local != nil:
		return p.Local.Shown
	}
	return nil
}

// total counts the lines of the preview, where an edit of order has one for each weld that it moves.
func (p *Plan) total() int {
	total := len(p.given())
	for _, e := range p.Edits {
		total += max(1, len(e.Transfers))
	}
	return total
}

// lines gives up to limit rows of the preview.
func (p *Plan) lines(limit int) []Line {
	limit = min(limit, p.total())
	if len(p.Edits) == 0 {
		return p.given()[:limit]
	}
	lines := make([]Line, 0, limit)
	for i := 0; len(lines) < limit; i++ {
		lines = append(lines, linesOf(p.Edits[i])...)
	}
	return lines[:limit]
}

func linesOf(e ps.Edit) (lines []Line) {
	for _, t := range e.Transfers {
		lines = append(lines, Line{ID: t.ID, Path: t.Path, Field: string(e.Field), Before: shown(ps.Value{Name: t.From}), After: shown(ps.Value{Name: t.To})})
	}
	if lines != nil {
		return lines
	}
	if ps.IsLabel(e.ID) {
		e.ID = ""
	}
	return []Line{{ID: e.ID, Path: e.Path, Field: string(e.Field), Before: shown(e.Before), After: shown(e.After)}}
}

func (g *Gate) preview(call *Call, p *Plan) (preview Preview, err error) {
	preview = Preview{
		Summary: p.Summary, Total: p.total(), Revertible: p.revertible(), Harmless: p.harmless(),
		Warnings: p.Warnings, Notes: p.Notes, Edits: p.lines(shownEdits),
	}
	if p.Command != nil {
		preview.Code = p.Command.Code
	}
	if preview.Total > shownEdits {
		all := table.New("id", "path", "field", "before", "after")
		all.Wording = table.ToolWording(all.Columns)
		for _, line := range p.lines(preview.Total) {
			all.Add(line.ID, line.Path, line.Field, spell(line.Before), spell(line.After))
		}
		preview.Table, err = g.tables.Save(call.Owner(), all)
	}
	return preview, err
}

// shown is a value as a Line holds it.
func shown(v ps.Value) any {
	switch {
	case v.Pose != nil:
		return v.Pose.Location()
	case v.Signal != nil:
		return v.Signal.String()
	case v.Name != "" && len(v.Lists) == 2: // a collision set
		side := func(l ps.List) string { return cmp.Or(l.Path, strings.Join(l.Names, ", ")) }
		return side(v.Lists[0]) + " ↔ " + side(v.Lists[1])
	case len(v.Items) > 0:
		return strings.Join(v.Items, ", ")
	case v.Name != "":
		return v.Name
	default:
		return nil
	}
}

// spell writes a Line's value as text.
func spell(value any) string {
	switch v := value.(type) {
	case geom.Location:
		number := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
		return fmt.Sprintf("xyz(%s, %s, %s) rpy(%s, %s, %s)", number(v.X), number(v.Y), number(v.Z), number(v.RX), number(v.RY), number(v.RZ))
	case string:
		return v
	default:
		return ""
	}
}

// sample shows the model the first edits, so that it reports what was done rather than
// what it meant to do.
func (p *Plan) sample() string {
	text, count := "", 0
	for _, line := range p.lines(shownEdits) {
		row := fmt.Sprintf("\n%q %s: %q → %q", line.Path, line.Field, cmp.Or(spell(line.Before), "none"), cmp.Or(spell(line.After), "none"))
		if len(text)+len(row) > firstRows {
			return text + fmt.Sprintf("\n… and %d more edits.", p.total()-count)
		}
		text, count = text+row, count+1
	}
	return text
}
