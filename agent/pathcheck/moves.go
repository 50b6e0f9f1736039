package pathcheck

import (
	"context"
	"errors"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/ps"
	"txagent/ps/survey"
	"txagent/ps/workcell"
	"txagent/store/msg"
)

// Why a point or a move is not checked, as clauses.
var (
	textNoStart = msg.Define("uncovered.no_start",
		"the move into it is not known, as the point before has no posture",
		"上一个点位没有可用的姿态，无法确定到该点的运动")
	textNearUnknown     = msg.Define("uncovered.near_unknown", "the robot comes near “{name}”, whose shape is not known", "机器人靠近形状未知的“{name}”")
	textShapesUnknown   = msg.Define("uncovered.shapes_unknown", "the shape of these is not known: {names}", "以下对象的形状未知：{names}")
	textSetsUnsupported = msg.Define("uncovered.unsupported", "this Process Simulate cannot check collision sets", "此 Process Simulate 无法检查干涉集")
)

var statuses = map[workcell.Status]Status{workcell.Clear: Clear, workcell.NotChecked: NotChecked, workcell.Near: Near, workcell.Collision: Collision}

// checkMoves proves each move on the workcell, and has PS try the points against its sets too.
func (c *Checker) checkMoves(ctx context.Context, r *Report, clearance float64) error {
	p := r.Path
	findings, err := p.Check(ctx, clearance)
	if err != nil {
		return err
	}
	cover, err := c.coverOf(ctx, p.Cell)
	if err != nil {
		return err
	}
	r.Timeline = p.Timeline(p.Points)
	for i, grade := range reach.Along(p) {
		r.Rows[i].Reach = grade
		r.Rows[i].blends = p.Points[i].Blends()
		c.take(&r.Rows[i], p, findings[i])
	}
	return c.askSets(ctx, r, cover)
}

func (c *Checker) coverOf(ctx context.Context, cell *survey.Cell) (Coverage, error) {
	if cover, known := c.covers[cell.RobotObject.ID]; known {
		return cover, nil
	}
	if cover, err := c.Cover(ctx, nil); err != nil || c.noSets != nil || c.collider.sets.Obstacle() != nil {
		return cover, err
	}
	robots, err := reach.ReadRobots(ctx, c.Study, []*ps.Object{cell.RobotObject})
	if err != nil {
		return Coverage{}, err
	}
	// The workcell checks what the sets leave out.
	defer func(before []*ps.Object) { c.collider.leftOut = before }(c.collider.leftOut)
	return c.Cover(ctx, robots[0])
}

func (c *Checker) take(row *Row, p *survey.Path, finding workcell.Finding) {
	v := finding.Worst()
	row.Status = statuses[v.Status]
	row.AtPoint = statuses[finding.Point.Status]
	if v.Status == workcell.NotChecked {
		row.Reason = row.unchecked(p, v)
		return
	}
	c.explain(row, v)
}

// RowOf words a verdict that a search got from a workcell itself. It gives no Reason for NotChecked.
func (c *Checker) RowOf(point *ps.Object, grade reach.Grade, v workcell.Verdict) Row {
	row := Row{Object: point, Reach: grade, Status: statuses[v.Status]}
	c.explain(&row, v)
	return row
}

func (c *Checker) explain(row *Row, v workcell.Verdict) {
	row.Verdict = v
	if v.A == nil {
		return
	}
	pair := c.PairOf(v.Gap)
	row.Pairs = []Pair{pair}
	switch v.Status {
	case workcell.Collision:
		row.Reason = pair.Hits()
	case workcell.Near:
		row.Reason = pair.ComesWithin(v.Distance)
	}
}

func (r *Row) unchecked(p *survey.Path, v workcell.Verdict) *msg.Message {
	switch {
	case r.Reach.Status == reach.NotChecked && r.Unoriented:
		return textCollisionsNoAngles.With()
	case r.Reach.Status == reach.NotChecked:
		return r.Reach.Reason()
	case !r.Reach.Posed:
		return TextCollisionsNoPosture.With()
	case r.Reach.Move.Err != nil:
		return reach.MoveFault(p.Robot, r.Reach.Move)
	case errors.Is(v.Err, workcell.ErrNoPosture):
		return textNoStart.With()
	case v.Err != nil:
		return msg.From(v.Err)
	case p.Blind():
		var names []string
		for _, body := range p.Missing {
			if body.Mesh == nil {
				names = append(names, lookup.Short(body.Name))
			}
		}
		return textShapesUnknown.With("names", slices.Compact(names))
	case v.A.Guessed:
		return textNearUnknown.With("name", lookup.Short(v.A.Name))
	default:
		return textNearUnknown.With("name", lookup.Short(v.B.Name))
	}
}

// askSets adds what PS finds at the points, in the study's active collision sets.
func (c *Checker) askSets(ctx context.Context, r *Report, cover Coverage) error {
	p := r.Path
	var posed []int
	var postures [][]float64
	for i, point := range p.Points {
		if point.Posture == nil || cover.Obstacle != nil {
			c.step()
			continue
		}
		posed = append(posed, i)
		postures = append(postures, point.Posture)
	}
	if len(posed) == 0 {
		return nil
	}
	return c.doWithoutSets(c.collider.TryIn(ctx, p.Cell, cover, postures, func(n int, hits [][2]string) {
		for _, ids := range hits {
			if pair := c.collider.Pair(ids); !tipOnSheet(p, posed[n], pair) {
				r.Rows[posed[n]].collides(pair)
			}
		}
		c.step()
	}))
}

// tipOnSheet reports whether a pair is the gun and a weld's own part, of which the workcell
// has the shapes. They touch by design, and only the workcell can tell the tips from the rest.
func tipOnSheet(p *survey.Path, index int, pair Pair) bool {
	var gun, sheet bool
	point := p.Points[index]
	for i := range p.Bodies {
		b := &p.Bodies[i]
		if !b.Is([]string{pair.First.ID, pair.Second.ID}) {
			continue
		}
		if b.Mesh == nil || b.Guessed {
			return false
		}
		gun = gun || b.Role == workcell.Gun
		sheet = sheet || b.Is(point.Parts) || len(point.Parts) == 0 && b.Role == workcell.Part
	}
	return point.Weld && gun && sheet
}
