package robots

import (
	"context"
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// The statuses of a point in a check for collisions, beside reach.NotChecked.
const (
	colliding = "collision"
	free      = "clear"
)

// sweep puts each robot at each of its points in turn.
type sweep struct {
	*survey
	collider *Collider

	points []graded
	// For each point: why it was not checked, or else the pairs that collide.
	obstacles []*msg.Message
	hits      [][][2]string
}

// Collisions checks each point of a scope, with its path's robot in its best solution.
// The counts are of points; NotChecked also counts empty paths.
func Collisions(ctx context.Context, call *tool.Call, scope lookup.Scope) (Findings, error) {
	s, err := surveyOf(ctx, call, scope, collisionPasses)
	if err != nil {
		return Findings{}, err
	}
	return s.checkCollisions(ctx)
}

func (s *survey) checkCollisions(ctx context.Context) (f Findings, err error) {
	count := len(s.Points)
	w := &sweep{survey: s, obstacles: make([]*msg.Message, count), hits: make([][][2]string, count)}
	if w.collider, err = NewCollider(ctx, s.study); err != nil {
		return f, err
	}
	if obstacle := w.collider.sets.obstacle(); obstacle != nil {
		w.obstacles = slices.Repeat([]*msg.Message{obstacle}, count)
	} else if err = w.run(ctx); err != nil {
		return f, err
	}
	return w.findings(), nil
}

func (w *sweep) run(ctx context.Context) (err error) {
	if w.points, err = w.grade(ctx); err != nil {
		return err
	}
	for _, c := range w.crews() {
		if err = w.visit(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// visit tries those of a robot's points that can be tried.
func (w *sweep) visit(ctx context.Context, c crew) error {
	cover, err := w.collider.Cover(ctx, c.robot)
	if err != nil {
		return err
	}
	var posed []int
	var postures []geom.Joints
	for _, i := range c.points {
		if w.obstacles[i] = w.points[i].unposed(cover); w.obstacles[i] == nil {
			posed, postures = append(posed, i), append(postures, w.points[i].Joints)
		} else {
			w.step()
		}
	}
	return w.collider.Try(ctx, cover, postures, func(n int, hits [][2]string) {
		if w.hits[posed[n]] = hits; len(hits) == 0 {
			w.obstacles[posed[n]] = cover.Gap
		}
		w.step()
	})
}

// unposed says why the point cannot be checked, or is nil.
func (p graded) unposed(cover Coverage) *msg.Message {
	switch {
	case p.Status == reach.NotChecked:
		return p.Reason()
	case cover.Obstacle != nil:
		return cover.Obstacle
	case reach.Unoriented(p.Object):
		return textCollisionsNoAngles.With()
	case !p.Status.Solved():
		return TextCollisionsNoPosture.With()
	default:
		return nil
	}
}

func (w *sweep) findings() (f Findings) {
	f.Table = table.New(slices.Concat([]string{"id", "name", "status", "reason", "operation"}, hitColumns, []string{"type"})...)
	var lines []*msg.Message
	var skipped gaps
	for i, point := range w.Points {
		add := func(status string, reason any, cells []any) {
			head := []any{point.ID, point.Name, status, reason, lookup.NameCell(lookup.OperationOf(point))}
			f.Table.Add(slices.Concat(head, cells, []any{string(point.Type)})...)
		}
		switch none := make([]any, len(hitColumns)); {
		case w.obstacles[i] != nil:
			f.NotChecked++
			skipped.add(point, w.obstacles[i])
			add(string(reach.NotChecked), w.obstacles[i], none)
		case len(w.hits[i]) == 0:
			add(free, nil, none)
		default:
			f.Wrong++
		}
		for _, pair := range w.hits[i] {
			words, cells := w.collider.sets.hit(pair, w.collider.named[pair])
			lines = append(lines, TextCollisionAt.With("point", lookup.PathOf(point), "pair", words))
			add(colliding, nil, cells)
		}
	}
	count := len(w.Points)
	f.Checked = count - f.NotChecked
	f.Data = map[string]int{"total": count, colliding: f.Wrong, free: f.Checked - f.Wrong, "not_checked": f.NotChecked, "empty_paths": len(emptyPaths(w.Contents))}
	f.Summary, f.Notes = textCollisionsNowhere.With("count", count), slices.Concat(lookup.FirstOf(lines), skipped.notes(), w.collider.sets.notes())
	if f.Checked > 0 {
		f.Summary = textCollisionsOnPaths.With("count", count, "collision", f.Wrong, "clear", f.Checked-f.Wrong, "not_checked", f.NotChecked)
		f.Notes = append(f.Notes, w.collider.Caveats()...)
	}
	w.conclude(&f)
	return f
}
