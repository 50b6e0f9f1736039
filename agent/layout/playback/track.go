package playback

import (
	"cmp"
	"math"
	"slices"

	"txagent/agent/layout/shapes"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/ps/survey"
	"txagent/ps/workcell"
)

const (
	samplesPerSecond = 30
	maxSamples       = 5000 // of a path, besides those at its points
)

// Track is one path. Between two of its times, poses are blended.
type Track struct {
	ID      string      `json:"id"`
	Name    string      `json:"name"`
	Robot   string      `json:"robot"`
	RobotID string      `json:"robot_id"`
	Times   []float64   `json:"times"`
	TCP     []float64   `json:"tcp" jsonschema:"x, y and z at each time"`
	Links   [][]float64 `json:"links" jsonschema:"of each, a place and a quaternion at each time"`
	Bodies  []Body      `json:"bodies"`
	Stops   []Stop      `json:"stops" jsonschema:"the points that the robot gets to"`
	Zones   []Zone      `json:"zones"`
	Before  []float64   `json:"before,omitempty" jsonschema:"of a planned path, the way of the TCP as the study has it"`
}

// Body is where the workcell has one of the shapes' bodies.
type Body struct {
	Key  string      `json:"key"`
	Link int         `json:"link" jsonschema:"what pose is relative to; -1 is the world"`
	Pose [12]float64 `json:"pose"`
}

// Stop is a point of the path.
type Stop struct {
	Name   string   `json:"name"`
	Weld   bool     `json:"weld"`
	Arrive float64  `json:"arrive"`
	Leave  float64  `json:"leave"`
	At     geom.Vec `json:"at"`
}

// Zone is a time in which the robot keeps others out of some room.
type Zone struct {
	Name  string  `json:"name"`
	Enter float64 `json:"enter"`
	Leave float64 `json:"leave"`
}

// sample is a posture at a time of its path.
type sample struct {
	time    float64
	posture []float64
}

// track samples the run. With exact, it passes through that posture at that time.
func (r *run) track(exact *sample) *Track {
	t := &Track{ID: r.Operation.ID, Name: r.Operation.Name, Robot: r.RobotObject.Name, RobotID: r.RobotObject.ID, Zones: r.zones}
	samples := samplesOf(r.Timeline, exact)
	t.TCP = wayOf(r.Path, samples)
	pivots := t.attach(r.Workcell)
	t.Links = make([][]float64, len(pivots))
	links := make([]geom.Pose, len(r.Robot.Links))
	for _, s := range samples {
		t.Times = append(t.Times, r.clock(s.time))
		r.Robot.Forward(s.posture, links)
		for i, pivot := range pivots {
			t.Links[i] = appendPose(t.Links[i], links[pivot.Link].Mul(pivot.Pose))
		}
	}
	for i, point := range r.Points {
		if r.Usable(point.Posture) == nil {
			at := r.Robot.Pose(*cmp.Or(point.Tool, &r.TCP), point.Posture).XYZ()
			t.Stops = append(t.Stops, Stop{r.Stops[i].Name, point.Weld, r.clock(r.Arrive[i]), r.clock(r.Leave[i]), geom.Vec(appendPlace(nil, at))})
		}
	}
	if r.before != nil {
		t.Before = wayOf(r.before, samplesOf(r.before.Timeline(r.before.Points), nil))
	}
	return t
}

func samplesOf(line *workcell.Timeline, exact *sample) (samples []sample) {
	if line.At(0) == nil {
		return nil
	}
	times := slices.Concat(line.Arrive, line.Leave)
	for time := 0.0; time < line.Total; time += max(1.0/samplesPerSecond, line.Total/maxSamples) {
		times = append(times, time)
	}
	for _, time := range times {
		if exact == nil || math.Abs(time-exact.time) > 1e-3 {
			samples = append(samples, sample{time, line.At(time)})
		}
	}
	if exact != nil {
		samples = append(samples, *exact)
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.time, b.time) })
	return slices.CompactFunc(samples, func(a, b sample) bool { return a.time == b.time })
}

func wayOf(path *survey.Path, samples []sample) (way []float64) {
	for _, s := range samples {
		way = appendPlace(way, path.Robot.Pose(path.TCP, s.posture).XYZ())
	}
	return way
}

// attach lists the bodies, and gives a frame amid each link that carries any. Blending the poses
// of the link's own frame, which is the world's origin, would cut a wide arc short.
func (t *Track) attach(cell *workcell.Workcell) (pivots []kin.Frame) {
	for i, key := range shapes.Keys(cell.Bodies) {
		b := &cell.Bodies[i]
		if b.Mesh == nil {
			continue
		}
		if b.Frame.Link == kin.Ground {
			t.Bodies = append(t.Bodies, Body{key, -1, shapes.Rows(b.Frame.Pose)})
			continue
		}
		link := slices.IndexFunc(pivots, func(f kin.Frame) bool { return f.Link == b.Frame.Link })
		if link < 0 {
			link = len(pivots)
			middle := b.Mesh.Bounds().Low().Toward(b.Mesh.Bounds().High(), 0.5)
			pivots = append(pivots, kin.Frame{Link: b.Frame.Link, Pose: geom.Shift(b.Frame.Pose.Apply(middle))})
		}
		t.Bodies = append(t.Bodies, Body{key, link, shapes.Rows(pivots[link].Pose.Inverse().Mul(b.Frame.Pose))})
	}
	return pivots
}

func appendPlace(numbers []float64, at geom.Vec) []float64 {
	return append(numbers, rounded(at[0], 100), rounded(at[1], 100), rounded(at[2], 100))
}

// appendPose takes, of a turn's two quaternions, the one nearer to the last.
func appendPose(numbers []float64, pose geom.Pose) []float64 {
	axis, degrees := pose.AxisAngle()
	sin, cos := math.Sincos(degrees * geom.Degree / 2)
	if last := numbers[max(0, len(numbers)-4):]; len(last) == 4 && geom.Vec(last[:3]).Dot(axis)*sin+last[3]*cos < 0 {
		sin, cos = -sin, -cos
	}
	numbers = appendPlace(numbers, pose.XYZ())
	return append(numbers, rounded(axis[0]*sin, 1e5), rounded(axis[1]*sin, 1e5), rounded(axis[2]*sin, 1e5), rounded(cos, 1e5))
}
