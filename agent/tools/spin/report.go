package spin

import (
	"cmp"
	"math"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/pathcheck"
	"txagent/agent/reach"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// report gathers what there is to say about the welds.
type report struct {
	rows                       *table.Table
	edits                      []ps.Edit
	left, unreached, unchecked lookup.Reasons
	faults, paths              []*msg.Message
	stretched                  []*ps.Object
	found, clear               int
}

// plan has no edits if the search was stopped: nobody is there to approve them.
func (s *search) plan(paths []*path, stopped bool, language msg.Language) tool.Plan {
	r := report{rows: table.New("id", "name", "angle", "status", "margin", "collision", "status_before", "margin_before", "operation", "reason")}
	for _, p := range paths {
		for _, w := range p.those(func(w *stop) bool { return w.asked }) {
			if w.chosen == nil && w.left == nil {
				w.left = reach.TextSpinNotBegun.With()
			}
			r.add(w, s.covers[p.robot], language)
		}
		r.compare(p)
	}
	total := len(r.rows.Rows)
	plan := tool.Plan{Table: r.rows, Edits: r.edits, Warnings: slices.Concat(
		lookup.FirstOf(r.left.Notes(textSpinLeft)), lookup.FirstOf(r.faults),
		lookup.Notes(lookup.About(reach.TextNearlyStretched, r.stretched)), lookup.FirstOf(r.paths),
		lookup.FirstOf(r.unreached.Notes(textSpinReachUnchecked)), lookup.FirstOf(r.unchecked.Notes(textSpinCollisionsUnchecked)),
	)}
	if r.clear > 0 {
		plan.Warnings = append(append(plan.Warnings, textSpinClear.With("count", r.clear)), s.collider.Caveats()...)
	}
	if len(r.edits) > 0 {
		plan.Warnings = append(plan.Warnings, textSpinAboutZ.With())
	}
	switch {
	case stopped:
		plan.Summary, plan.Edits = textSpinStopped.With("found", r.found, "total", total), nil
	case len(r.edits) == 0 && s.angle == nil && r.found > 0:
		plan.Summary = textSpinAlreadyBest.With("found", r.found, "total", total)
	case len(r.edits) == 0:
		plan.Summary = textSpinNothing.With()
	case s.angle != nil:
		plan.Summary = textSpinBy.With("count", len(r.edits), "angle", *s.angle)
	default:
		plan.Summary = textSpinToBest.With("count", len(r.edits), "total", total)
	}
	return plan
}

func (r *report) add(w *stop, cover *pathcheck.Coverage, language msg.Language) {
	var angle, operation, words any
	reason := w.left
	if w.chosen == nil {
		r.left.Add(w.left, w.Object)
	} else {
		angle, reason = w.chosen.angle, r.judge(w)
		r.found++
		if w.chosen.Stretched {
			r.stretched = append(r.stretched, w.Object)
		}
	}
	if w.moves() {
		r.edits = append(r.edits, ps.Move(w.Object, w.turned(w.chosen.angle)))
	}
	if o := lookup.OperationOf(w.Object); o != nil {
		operation = o.Name
	}
	if reason != nil {
		words = reason.In(language)
	}
	r.rows.Add(slices.Concat([]any{w.ID, w.Name, angle}, gradeCells(w.after()), []any{r.collision(w, cover)}, gradeCells(w.before()), []any{operation, words})...)
}

// judge notes what is wrong with the reach at the chosen angle, and returns that or nil.
func (r *report) judge(w *stop) *msg.Message {
	if w.chosen.Status == reach.NotChecked {
		r.unreached.Add(w.target.Obstacle, w.Object)
		return w.target.Obstacle
	}
	reason := w.chosen.Reason()
	if reason != nil {
		r.faults = append(r.faults, reach.TextReachFault.With("point", w.path(), "status", msg.CellWord(w.chosen.Status), "reason", reason))
	}
	return reason
}

// collision notes whether the gun collides as it will stand, and returns the cell for that.
func (r *report) collision(w *stop, cover *pathcheck.Coverage) string {
	cover = cmp.Or(cover, new(pathcheck.Coverage))
	var unchecked *msg.Message
	switch after := w.after(); {
	case after != nil && after.hit != nil:
		r.faults = append(r.faults, pathcheck.TextCollisionAt.With("point", w.path(), "pair", after.hit))
		return "collision"
	case after != nil && after.tried && cover.Gap == nil:
		r.clear++
		return "clear"
	case w.chosen == nil: // it is named already
		return string(reach.NotChecked)
	case !after.Status.Solved():
		unchecked = cmp.Or(w.target.Obstacle, pathcheck.TextCollisionsNoPosture.With())
	default:
		unchecked = cmp.Or(cover.Obstacle, cover.Gap, reach.TextSpinNotBegun.With())
	}
	r.unchecked.Add(unchecked, w.Object)
	return string(reach.NotChecked)
}

// gradeCells gives the status and the margin of an option that may be nil.
func gradeCells(o *option) []any {
	switch {
	case o == nil:
		return []any{string(reach.NotChecked), nil}
	case o.Status.Solved():
		return []any{string(o.Status), geom.Round(o.Margin)}
	default:
		return []any{string(o.Status), nil}
	}
}

// side sums up the graded welds of a path, before or after.
type side struct {
	margin float64
	faults int
}

func (s *side) add(o *option) {
	if o.Status.Solved() {
		s.margin = min(s.margin, o.Margin)
	}
	if o.Status != reach.OK || o.hit != nil {
		s.faults++
	}
}

func (s *side) least() any {
	if math.IsInf(s.margin, 1) {
		return "-"
	}
	return math.Round(s.margin*100) / 100
}

// compare says what a path gains, if anything in it is turned.
func (r *report) compare(p *path) {
	graded := p.those(func(w *stop) bool { return w.before() != nil })
	if !slices.ContainsFunc(graded, (*stop).moves) {
		return
	}
	before, after := side{margin: math.Inf(1)}, side{margin: math.Inf(1)}
	for _, w := range graded {
		before.add(w.before())
		after.add(w.after())
	}
	turnedBefore, turnedAfter := p.totalTurning()
	r.paths = append(r.paths, textSpinGain.With(
		"path", lookup.PathOf(p.operation), "margin_before", before.least(), "margin", after.least(),
		"faults_before", before.faults, "faults", after.faults, "turning_before", math.Round(turnedBefore), "turning", math.Round(turnedAfter),
	))
}
