package playback

import (
	"context"
	"slices"

	"txagent/ps"
	"txagent/ps/survey"
	"txagent/store/msg"
)

// Planned plays the paths that some edits would leave, each with its present way.
func (c Station) Planned(ctx context.Context, edits []ps.Edit) (*Playback, error) {
	p := new(Playback)
	var runs []*run
	for _, course := range plannedCourses(edits) {
		r, err := c.runOf(ctx, course, edits)
		switch {
		case err == nil:
			runs = append(runs, r)
		case msg.PathHasNoRobot.Is(err): // a group that welds come from
		default:
			if err = p.leaveOut(course.Path, err); err != nil {
				return nil, err
			}
		}
	}
	return p.of(ctx, c, runs)
}

func (c Station) runOf(ctx context.Context, course ps.Course, edits []ps.Edit) (r *run, err error) {
	r = new(run)
	at := slices.IndexFunc(edits, func(e ps.Edit) bool { return e.Label == course.ID })
	if at < 0 {
		if r.Path, err = c.Survey.PathAs(ctx, course, survey.Setup{}); err == nil {
			r.before, err = c.Survey.Path(ctx, course.ID, survey.Setup{Bare: true})
		}
		return r, err
	}
	creation := edits[at]
	operation := &ps.Object{ID: course.ID, Type: ps.Operation, Name: creation.After.Name, Robot: creation.Robot, Gun: creation.Gun}
	if operation.Robot == "" {
		return nil, msg.PathHasNoRobot.With("path", operation.Name)
	}
	if r.Path, err = c.Survey.NewPath(ctx, operation, survey.Setup{}); err == nil {
		r.Path, err = r.Through(ctx, c.Study, c.Survey, course.Points)
	}
	return r, err
}

func plannedCourses(edits []ps.Edit) (courses []ps.Course) {
	for _, e := range edits {
		if e.Field == ps.EditPath {
			courses = append(courses, e.After.Courses()...)
		}
	}
	return slices.DeleteFunc(courses, func(c ps.Course) bool { return c.ID == "" || len(c.Points) == 0 })
}
