package ps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"txagent/ps/geom"
	"txagent/store/msg"
)

// EditPath gives some paths their points, in order, with their poses and motions; Repath makes
// it. A value's Data is a list of Course: one for each path or group concerned, and a last one
// of the weld locations that come from the top of the tree or go there. It is one edit because
// no path can be put back without the others.
//
// A point of After with no id is a new via. A via of Before that After lacks is deleted, which
// is refused as locked if it is Irreplaceable. Only weld locations change their path. Each point
// with Write is then given its pose and its motion, and loses what that motion lacks.
//
// A course's ID may be the label of a path that the batch creates, which is empty before. The
// edit's own ID is always that of an object that exists. A path that the edit empties may be
// deleted later in the batch. Such a path is no part of the course of the group that it is in,
// unless Before lists it there.
//
// The check also compares the ids in Before. Nothing else does, since a via that is made again
// gets a new one.
const EditPath Property = "path"

var _ = define(EditPath, kind{
	equal:     func(a, b Value) bool { return slices.EqualFunc(a.Courses(), b.Courses(), Course.Equal) },
	touches:   pathTouches,
	lines:     pointLines,
	explain:   explainPath,
	differing: func(e Edit, found Value) []string { return differingCourses(e.Before.Courses(), found.Courses()) },
	invert:    invertPath,
	stage:     reordering,
})

var textConflictPath = msg.Define("conflict.path",
	"the points of {paths}, their order or their motion were changed",
	"{paths} 的点位、顺序或运动参数有变动")

// Course is all that is directly inside a path or a group, in order. With no ID it is weld
// locations at the top of the tree, in no order and with Unposed motions.
type Course struct {
	ID     string      `json:"id,omitempty"`
	Points []PathPoint `json:"points"`

	// For people, and for finding the objects after a reload. PS gives neither.
	Path string `json:"path,omitempty"`
	// Named has the paths of the tool frames and devices that the motions name, by their ids.
	Named map[string]string `json:"named,omitempty"`
}

// PathPoint is an object in a Course. Only a via or a weld location has a pose and a motion.
type PathPoint struct {
	ID     string     `json:"id,omitempty"`
	Type   Type       `json:"type"`
	Name   string     `json:"name"`
	Pose   *geom.Pose `json:"pose,omitzero"`
	Motion *Motion    `json:"motion,omitzero"` // without its ID

	// Write, in After, marks a point that is new, or whose pose or motion changes.
	Write bool `json:"write,omitzero"`
	// Former is the id that a via had before it was deleted. A client need not heed it.
	Former string `json:"former,omitempty"`
}

// IsPoint reports whether objects of a type have a pose and a motion in a Course.
func IsPoint(t Type) bool { return t == Via || t == WeldLocation }

// Equal leaves out the ids. A new via is also equal to one that has PS's defaults for what it leaves out.
func (p PathPoint) Equal(other PathPoint) bool {
	if p.Motion != nil && other.Motion != nil {
		if p.ID == "" {
			p.Motion = p.Motion.Over(other.Motion)
		}
		if other.ID == "" {
			other.Motion = other.Motion.Over(p.Motion)
		}
	}
	return p.Type == other.Type && p.Name == other.Name && Value{Pose: p.Pose}.Equal(Value{Pose: other.Pose}) && p.Motion.Equal(other.Motion)
}

// Equal reports whether the courses have equal points, and in a path in the same order.
func (c Course) Equal(other Course) bool {
	if c.ID != other.ID || len(c.Points) != len(other.Points) {
		return false
	}
	if c.ID == "" {
		return !slices.Contains(pairUp(c.Points, other.Points), -1)
	}
	return slices.EqualFunc(c.Points, other.Points, PathPoint.Equal)
}

// pairUp gives each point the index of its own equal among others, or -1.
func pairUp(points, others []PathPoint) []int {
	free := map[string][]int{}
	for i, other := range others {
		free[other.Name] = append(free[other.Name], i)
	}
	pairs := make([]int, len(points))
	for i, p := range points {
		pairs[i] = -1
		if at := slices.IndexFunc(free[p.Name], func(j int) bool { return p.Equal(others[j]) }); at >= 0 {
			pairs[i] = free[p.Name][at]
			free[p.Name] = slices.Delete(free[p.Name], at, at+1)
		}
	}
	return pairs
}

// Courses reads the value of an EditPath. It gives nil for any other.
func (v Value) Courses() (courses []Course) {
	if json.Unmarshal(v.Data, &courses) != nil {
		return nil
	}
	return courses
}

// CoursesValue is the value of an EditPath. It is zero if a number is not finite.
func CoursesValue(courses []Course) Value {
	data, err := json.Marshal(courses, json.Deterministic(true))
	if err != nil {
		return Value{}
	}
	return Value{Data: data}
}

// Repath is the edit that turns before, as ReadCourses gave it, into after, which has the same
// paths and no last course. A weld that is in none of them goes to the top of the tree.
func Repath(before, after []Course) Edit {
	after = slices.Clone(after)
	held := map[string]bool{}
	for _, p := range pointsOf(after) {
		held[p.ID] = true
	}
	var top Course
	for _, p := range pointsOf(before) {
		if p.Type == WeldLocation && !held[p.ID] {
			p.Motion = p.Motion.Unposed()
			top.Points = append(top.Points, p)
		}
	}
	return pathEdit(before, append(after, top))
}

// pathEdit marks what has to be written.
func pathEdit(before, after []Course) Edit {
	was := placesOf(before)
	var titles []string
	for i := range after {
		c := &after[i]
		c.Points = slices.Clone(c.Points)
		for j := range c.Points {
			p := &c.Points[j]
			old, known := was[p.ID]
			if known && c.ID == "" {
				old.Motion = old.Motion.Unposed()
			}
			p.Write = !known || !p.Equal(old.PathPoint) || c.ID != "" && old.course != i
		}
		if c.ID != "" {
			titles = append(titles, c.Path)
		}
	}
	const named = 10
	if len(titles) > named {
		titles = append(titles[:named], "…")
	}
	return Edit{ID: anyID(before), Type: Operation, Path: strings.Join(titles, ", "), Field: EditPath, Before: CoursesValue(before), After: CoursesValue(after)}
}

// anyID is that of the first holder that exists, or else of the first point.
func anyID(courses []Course) string {
	for _, c := range courses {
		if c.ID != "" && !IsLabel(c.ID) {
			return c.ID
		}
	}
	if points := pointsOf(courses); points != nil {
		return points[0].ID
	}
	return ""
}

func pointsOf(courses []Course) (points []PathPoint) {
	for _, c := range courses {
		points = append(points, c.Points...)
	}
	return points
}

// placed is a point with where it is among some courses.
type placed struct {
	PathPoint
	course, index int
}

func placesOf(courses []Course) map[string]placed {
	places := map[string]placed{}
	for i, c := range courses {
		for j, p := range c.Points {
			if p.ID != "" {
				places[p.ID] = placed{p, i, j}
			}
		}
	}
	return places
}

func pathTouches(e Edit) (ids []string) {
	for _, c := range e.Before.Courses() {
		ids = append(ids, c.ID)
		for _, p := range c.Points {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

func explainPath(e Edit, c Conflict) *msg.Message {
	before := e.Before.Courses()
	if c.Reason == ReasonChanged {
		return textConflictPath.With("paths", e.Differing(c.Value))
	}
	path := e.Path
	if at := slices.IndexFunc(before, func(course Course) bool { return course.ID == c.ID }); at >= 0 {
		path = cmp.Or(before[at].Path, path)
	}
	if point, known := placesOf(before)[c.ID]; known {
		path = before[point.course].pathOf(point.PathPoint)
	}
	return Edit{Path: path}.Explain(c)
}

func (c Course) pathOf(p PathPoint) string { return strings.TrimPrefix(c.Path+"/"+p.Name, "/") }

// differingCourses names the paths that are not as expected, and the welds that have left the top
// of the tree. If none differs, only ids do, and it names all the paths.
func differingCourses(expected, found []Course) (paths []string) {
	var all []string
	for _, c := range expected {
		var now Course
		if at := slices.IndexFunc(found, func(f Course) bool { return f.ID == c.ID }); at >= 0 {
			now = found[at]
		}
		if c.ID != "" {
			all = append(all, c.Path)
			if !c.Equal(now) {
				paths = append(paths, c.Path)
			}
			continue
		}
		for i, pair := range pairUp(c.Points, now.Points) {
			if pair < 0 {
				paths = append(paths, c.Points[i].Name)
			}
		}
	}
	if paths == nil {
		return all
	}
	return paths
}
