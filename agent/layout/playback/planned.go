package playback

import (
	"context"
	"slices"

	"txagent/ps"
	"txagent/ps/survey"
	"txagent/store/msg"
)

// Planned plays the paths that some edits would leave, each with its present way.
func Planned(ctx context.Context, s *survey.Survey, edits []ps.Edit) (*Playback, error) {
	p := new(Playback)
	var runs []*run
	for _, course := range plannedCourses(edits) {
		r := new(run)
		var err error
		if r.Path, err = s.PathAs(ctx, course, survey.Setup{}); err == nil {
			r.before, err = s.Path(ctx, course.ID, survey.Setup{Bare: true})
		}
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
	return p.of(runs)
}

func plannedCourses(edits []ps.Edit) (courses []ps.Course) {
	for _, e := range edits {
		if e.Field == ps.EditPath {
			courses = append(courses, e.After.Courses()...)
		}
	}
	return slices.DeleteFunc(courses, func(c ps.Course) bool { return c.ID == "" || len(c.Points) == 0 })
}
