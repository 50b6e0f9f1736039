package survey_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/ps/survey"
	"txagent/ps/survey/surveytest"
	"txagent/ps/workcell"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const (
	robot = `{"id": "r", "name": "R", "type": "robot", "model": "KUKA KR 210 R2700-2", "joints": [0, -90, 90, 0, 90, 0]%s}`
	gun   = `{"id": "g", "name": "G", "type": "gun", "robot": "r", "tcp": {"xyz": [0, 0, 400]}, "box": [-50, -50, 0, 50, 50, 300],
		"jaw": {"box": [-5, -5, 400, 5, 5, 450], "axis": [0, 0, 1], "stroke": 80}}`
	path = `{"id": "o", "name": "Path", "type": "operation", "robot": "r"}`
)

func cellOf(objects ...string) *fake.Cell {
	return must(fake.Parse([]byte(`{"objects": [` + strings.Join(objects, ",") + `]}`)))
}

func via(name string, x, y float64, more string) string {
	return fmt.Sprintf(`{"id": %q, "name": %[1]q, "type": "via", "parent": "o", "xyz": [%v, %v, 1000], "rpy": [180, 0, 180]%s}`, name, x, y, more)
}

func box(name string, box geom.Box, more string) string {
	return fmt.Sprintf(`{"id": %q, "name": %[1]q, "type": "device", "box": %s%s}`, name, must(json.Marshal(box)), more)
}

func onlyPath(t *testing.T, objects ...string) *survey.Path {
	t.Helper()
	return must(surveytest.Paths(t.Context(), cellOf(objects...)))[0]
}

// verdicts spells the worst at each point, with what is hit.
func verdicts(t *testing.T, p *survey.Path) string {
	t.Helper()
	var words []string
	for _, finding := range must(p.Check(t.Context(), 0)) {
		v := finding.Worst()
		word := [...]string{workcell.Clear: "clear", workcell.NotChecked: "unchecked", workcell.Near: "near", workcell.Collision: "hit"}[v.Status]
		if v.Status != workcell.Clear && v.A != nil {
			word += ":" + v.A.Name + "+" + v.B.Name
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

var swing = []string{fmt.Sprintf(robot, ""), gun, path, via("a", 1500, -600, ""), via("b", 1500, 600, "")}

func TestWhatLiesBetweenTwoPointsIsFound(t *testing.T) {
	expect(t, verdicts(t, onlyPath(t, swing...)), "clear clear")
	sheet := box("Sheet", geom.Box{1400, 0, 1100, 1800, 0.5, 1200}, "")
	expect(t, verdicts(t, onlyPath(t, append(swing, sheet)...)), "clear hit:G+Sheet")
	post := box("Post", geom.Box{700, -10, 1700, 720, 10, 3000}, "")
	expect(t, verdicts(t, onlyPath(t, append(swing, post)...)), "clear hit:R+Post")
}

func TestOnlyWhatIsNearIsRead(t *testing.T) {
	far := box("Far", geom.Box{9000, 0, 0, 9100, 100, 100}, "")
	has := func(p *survey.Path) bool {
		return slices.ContainsFunc(p.Bodies, func(b workcell.Body) bool { return b.Name == "Far" })
	}
	expect(t, has(onlyPath(t, append(swing, far)...)), false)
	expect(t, has(onlyPath(t, fmt.Sprintf(robot, `, "rail": {"axis": [1, 0, 0], "range": [0, 6000]}`), path, far)), true)
}

func TestClampsAreClosedAndOtherRobotsAtHome(t *testing.T) {
	clamp := `{"id": "c", "name": "Clamp", "type": "device", "xyz": [1900, 0, 1150], "opening": 90,
		"jaw": {"box": [-400, -10, -10, 0, 10, 10], "axis": [0, -1, 0], "pivot": [0, 0, 0], "stroke": 100}}`
	p := onlyPath(t, append(swing, clamp)...)
	expect(t, verdicts(t, p), "clear hit:G+Clamp")
	expect(t, p.Stances[0].Taken, survey.Closed)

	other := `{"id": "r2", "name": "R2", "type": "robot", "model": "KUKA KR 210 R2700-2", "xyz": [3100, 0, 0], "rpy": [0, 0, 180], "joints": [0, -90, 90, 0, 90, 0]%s}`
	otherGun := `{"id": "g2", "name": "G2", "type": "gun", "robot": "r2", "box": [-50, -50, 0, 50, 50, 600]}`
	if got := verdicts(t, onlyPath(t, append(swing, fmt.Sprintf(other, ""), otherGun)...)); !strings.HasPrefix(got, "clear hit") {
		t.Errorf("with the other robot in the way: %s", got)
	}
	expect(t, verdicts(t, onlyPath(t, append(swing, fmt.Sprintf(other, `, "home": [170, -90, 90, 0, 90, 0]`), otherGun)...)), "clear clear")
}

func TestRailsTurntablesAndFixedGuns(t *testing.T) {
	table := `{"id": "t", "name": "Table", "type": "device", "xyz": [2000, 0, 0], "box": [-600, -600, 0, 600, 600, 300], "turntable": {"axis": [0, 0, 1], "range": [-180, 180]}}`
	part := `{"id": "p", "name": "Part", "type": "part", "attached_to": "t", "box": [2300, -100, 500, 2500, 100, 502]}`
	weld := `{"id": "w", "name": "W", "type": "weld_point", "parts": ["p"]},
		{"id": "l", "name": "W", "type": "weld_location", "parent": "o", "weld_point": "w", "xyz": [2400, 0, 1000], "rpy": [180, 0, 180], "turn": 90, "rail": 300, "opening": 30}`
	p := onlyPath(t, fmt.Sprintf(robot, `, "rail": {"axis": [0, 1, 0], "range": [-100, 2000]}, "positioner": "t"`), gun, path, table, part, weld)
	posture := p.Points[0].Posture
	expect(t, verdicts(t, p), "clear")
	expect(t, p.Robot.Pose(p.TCP, posture).Location().Y, 400)
	expect(t, p.Robot.Pose(p.Robot.Base, posture).Location().Y, 300)
	expect(t, geom.Round(p.Opening(posture)), 30)
	carried := slices.IndexFunc(p.Bodies, func(b workcell.Body) bool { return b.Name == "Part" })
	expect(t, p.Poses(posture)[carried].Location().RZ, 90)

	p = onlyPath(t, fmt.Sprintf(robot, ""),
		`{"id": "h", "name": "Hand", "type": "gripper", "robot": "r", "box": [-50, -50, 0, 50, 50, 100]}`,
		`{"id": "g", "name": "G", "type": "gun", "xyz": [1500, 900, 0], "box": [-50, -50, 0, 50, 50, 900], "tcp": {"xyz": [0, 0, 1000]}}`,
		`{"id": "o", "name": "Path", "type": "operation", "robot": "r", "gun": "g", "mounted_workpiece": true}`,
		`{"id": "l", "name": "W", "type": "weld_location", "parent": "o", "xyz": [1550, 0, 1400]}`)
	expect(t, verdicts(t, p), "clear")
	expect(t, p.FixedGun(), true)
	expect(t, p.Robot.Pose(p.Stops[0].Target, p.Points[0].Posture).Location(), geom.Location{X: 1500, Y: 900, Z: 1000})
}

func TestAStoredConfigurationIsHonoured(t *testing.T) {
	p := onlyPath(t, fmt.Sprintf(robot, ""), gun, path, via("a", 1500, -600, ""), via("b", 1500, 0, `, "joints": [0, -90, 90, 180, -90, 180]`),
		via("c", 1500, 600, `, "joints": [0, -90, 90, 0, 90, 0], "motion": "linear"`), via("d", 9000, 0, ""))
	expect(t, p.Robot.Branch(p.Points[0].Posture).Flip, false)
	expect(t, p.Robot.Branch(p.Points[1].Posture).Flip, true)
	findings := must(p.Check(t.Context(), 0))
	expect(t, findings[2].Move.Err, workcell.ErrConfiguration)
	expect(t, findings[3].Point.Err, kin.ErrOutOfReach)
}

func TestASpareGunTakesTheMountedOnesPlace(t *testing.T) {
	spare := `{"id": "s", "name": "Spare", "type": "gun", "xyz": [-2000, 0, 500], "rpy": [10, 20, 30], "tcp": {"xyz": [0, 0, 700]}, "box": [-50, -50, 0, 50, 50, 600]}`
	s, study, err := surveytest.Open(t.Context(), cellOf(append(swing, spare)...))
	if err != nil {
		t.Fatal(err)
	}
	for _, setup := range []survey.Setup{{Robot: "r@" + study.Load}, {}} {
		setup.Gun = "s@" + study.Load
		c := must(s.Workcell(t.Context(), setup))
		expect(t, c.Robot.Flange.Pose.Inverse().Mul(c.TCP.Pose).Location(), geom.Location{Z: 700})
		expect(t, slices.ContainsFunc(c.Bodies, func(b workcell.Body) bool { return b.Name == "G" }), setup.Robot == "")
	}
}

func TestUnitedComponentsAreNamedUntilTheyAreLoaded(t *testing.T) {
	// Sizes of their own keep these from sharing the meshes of other tests.
	cell := cellOf(fmt.Sprintf(robot, `, "box": [-301, -300, 0, 300, 300, 200], "united": true`), gun, path, swing[3], swing[4],
		box("Beam", geom.Box{1400, 0, 1101, 1800, 10, 1201}, `, "united": true`))
	_, study, err := surveytest.Open(t.Context(), cell)
	if err != nil {
		t.Fatal(err)
	}
	options := survey.Options{Cache: t.TempDir()}
	open := func() *survey.Survey { return must(survey.Open(t.Context(), study, options)) }
	load := func(id string) {
		trouble, err := open().LoadDetail(t.Context(), id+"@"+study.Load, func(ctx context.Context, op ps.Op, args any) error {
			return study.Change(ctx, must(study.NewJob(op, args))).Decode(nil)
		})
		if trouble != nil || err != nil {
			t.Fatal(trouble, err)
		}
	}
	p := must(open().Path(t.Context(), "o", survey.Setup{}))
	expect(t, len(p.Troubles), 2)
	expect(t, survey.TextUnited.Is(p.Troubles[0].Why), true)
	expect(t, verdicts(t, p), "unchecked unchecked:G+Beam")
	load("r")
	expect(t, verdicts(t, must(open().Path(t.Context(), "o", survey.Setup{}))), "clear unchecked:G+Beam")
	expect(t, open().United()[0].Name, "Beam")
	load("Beam")
	expect(t, verdicts(t, must(open().Path(t.Context(), "o", survey.Setup{}))), "clear hit:G+Beam")
	expect(t, len(open().United()), 0)

	var after ps.Components
	expect(t, study.Ask(t.Context(), ps.OpComponents, ps.Objects{IDs: []string{"Beam"}}, &after), nil)
	expect(t, after.Components[0].United, true)
}

func TestWithoutMeshesThereIsNoWorkcellButThereIsReach(t *testing.T) {
	cell := cellOf(fmt.Sprintf(robot, `, "box": [-302, -300, 0, 300, 300, 200]`), path, swing[3])
	cell.NoMeshes = true
	s, _, _ := surveytest.Open(t.Context(), cell)
	_, err := s.Path(t.Context(), "o", survey.Setup{})
	expect(t, survey.Unavailable(err), true)
	p := must(s.Path(t.Context(), "o", survey.Setup{Bare: true}))
	expect(t, p.Points[0].Posture != nil, true)
	expect(t, verdicts(t, p), "unchecked")

	_, err = surveytest.Paths(t.Context(), cellOf(fmt.Sprintf(robot, `, "external_axes": true`), path))
	expect(t, survey.Unavailable(err), true)
}

func TestSharedCellsOpenWithEveryWeldInReach(t *testing.T) {
	const file = "../../../shared/motion/door.json"
	if _, err := os.Stat(file); err != nil {
		t.Skip("the shared cells are absent")
	}
	p := must(surveytest.Paths(t.Context(), must(fake.Load(file))))[0]
	free := 0
	for _, finding := range must(p.Check(t.Context(), 0)) {
		if finding.Point.Status == workcell.Clear {
			free++
		}
	}
	if len(p.Troubles) > 0 || !p.Robot.ClosedForm() || p.Jaw.Stroke() != 150 || free < 6 || free == len(p.Points) {
		t.Errorf("troubles %v, jaw %+v, and %d of %d welds clear", p.Troubles, p.Jaw, free, len(p.Points))
	}
}

func BenchmarkStation(b *testing.B) {
	cell, err := fake.Load("../../../shared/motion/station.json")
	if err != nil {
		b.Skip(err)
	}
	for b.Loop() {
		must(surveytest.Paths(b.Context(), cell))
	}
}

func TestWhatHasNoGeometryIsNamedAndNeverClear(t *testing.T) {
	named := func(p *survey.Path) (names string) {
		for _, trouble := range p.Troubles {
			names += trouble.Name
		}
		return names + ": " + verdicts(t, p)
	}
	bareGun := `{"id": "g", "name": "G", "type": "gun", "robot": "r", "tcp": {"xyz": [0, 0, 400]}}`
	expect(t, named(onlyPath(t, swing[0], bareGun, path, swing[3])), "G: unchecked")
	stand := `{"id": "s", "name": "Stand", "type": "device", "xyz": [%d, 0, 1100]}`
	expect(t, named(onlyPath(t, append(swing, fmt.Sprintf(stand, 1600))...)), "Stand: clear unchecked:G+Stand")
	beside := `{"id": "s", "name": "Stand", "type": "device", "xyz": [350, 0, 800]}`
	expect(t, named(onlyPath(t, append(swing, beside)...)), "Stand: unchecked:R+Stand unchecked:R+Stand")
	expect(t, named(onlyPath(t, append(swing, fmt.Sprintf(stand, 9000))...)), ": clear clear")
	expect(t, named(onlyPath(t, swing[0], gun, path, swing[3], `{"id": "p", "name": "Panel", "type": "part"},
		{"id": "w", "name": "W", "type": "weld_point", "parts": ["p"]},
		{"id": "l", "name": "W", "type": "weld_location", "parent": "o", "weld_point": "w", "xyz": [1500, 0, 1000], "rpy": [180, 0, 180]}`)), "Panel: clear unchecked")
}

func TestAWeldOnAPartOfUnknownShapeIsNeverClear(t *testing.T) {
	const weld = `{"id": "w", "name": "W", "type": "weld_point", "parts": ["p"]},
		{"id": "l", "name": "W", "type": "weld_location", "weld_point": "w", "xyz": [1500, 0, 1000], "rpy": [180, 0, 180]%s}`
	for _, part := range []string{
		`{"id": "p", "name": "Panel", "type": "part"}`,
		`{"id": "p", "name": "Panel", "type": "part", "united": true, "box": [1000, -77, 500, 2000, 77, 501]}`,
		`{"id": "p", "name": "Side", "type": "part"},
		 {"id": "q", "name": "Panel", "type": "part", "parent": "p", "united": true, "box": [1000, -78, 500, 2000, 78, 501]}`,
	} {
		expect(t, verdicts(t, onlyPath(t, swing[0], gun, path, part, fmt.Sprintf(weld, `, "parent": "o"`))), "unchecked")

		_, study, err := surveytest.Open(t.Context(), cellOf(swing[0], gun, path, part, fmt.Sprintf(weld, "")))
		expect(t, err, nil)
		s := must(survey.Open(t.Context(), study, survey.Options{}))
		pose := geom.At(geom.Vec{1500, 0, 1000}, geom.Vec{180, 0, 180})
		arriving := ps.PathPoint{ID: "l@" + study.Load, Pose: &pose, Motion: &ps.Motion{Type: ps.JointMove}}
		expect(t, verdicts(t, must(s.PathAs(t.Context(), ps.Course{ID: "o", Points: []ps.PathPoint{arriving}}, survey.Setup{}))), "unchecked")
	}
}

// meddler is a PS whose answers to one operation are changed on their way.
type meddler struct {
	ps.Exchanger
	op     ps.Op
	change func(result []byte) []byte
	jobs   sync.Map
}

func (m *meddler) Exchange(ctx context.Context, report ps.Report) (ps.Orders, error) {
	report.Answers = slices.Clone(report.Answers)
	for i, answer := range report.Answers {
		if op, _ := m.jobs.Load(answer.Job); op == m.op {
			report.Answers[i].Result = m.change(answer.Result)
		}
	}
	orders, err := m.Exchanger.Exchange(ctx, report)
	for _, job := range orders.Jobs {
		m.jobs.Store(job.ID, job.Op)
	}
	return orders, err
}

func TestWhatDisagreesWithPSByMoreThanATenthIsNotTrusted(t *testing.T) {
	// shifted has PS see something elsewhere at the last of the random postures.
	shifted := func(base float64, shift func(seen *ps.Seen)) (*survey.Path, error) {
		queue := ps.NewQueue()
		client := &meddler{Exchanger: queue, op: ps.OpTrials, change: func(result []byte) []byte {
			var answer ps.Sightings
			if err := json.Unmarshal(result, &answer); err != nil {
				t.Error(err)
			}
			shift(&answer.Trials[0].Seen[3])
			return must(json.Marshal(answer))
		}}
		own := fmt.Sprintf(robot, fmt.Sprintf(`, "box": [-%v, -300, 0, 300, 300, 200]`, base))
		if err := fake.New(cellOf(own, path, swing[3])).Attach(t.Context(), client); err != nil {
			t.Fatal(err)
		}
		return must(survey.Open(t.Context(), must(queue.Open("")), survey.Options{})).Path(t.Context(), "o", survey.Setup{})
	}
	const forearmX = 4*12 + 3
	expect(t, len(must(shifted(311, func(seen *ps.Seen) { seen.Solids[forearmX] += 0.05 })).Troubles), 0)
	p := must(shifted(312, func(seen *ps.Seen) { seen.Solids[forearmX] += 0.2 }))
	expect(t, strings.Contains(p.Troubles[0].Why.Error(), "0.2 mm"), true)
	expect(t, len(p.Missing), 1)
	_, err := shifted(313, func(seen *ps.Seen) { seen.Flange[3] += 0.2 })
	expect(t, survey.Unavailable(err), true)
	_, err = shifted(314, func(seen *ps.Seen) { seen.Solids = nil })
	expect(t, survey.Unavailable(err), true)
}

func TestABalancerDoesNotHitTheArmThatItIsPinnedTo(t *testing.T) {
	file := must(filepath.Abs("../../../shared/corpus/meshes/abb_irb6700_200_260/robot.urdf"))
	if _, err := os.Stat(file); err != nil {
		t.Skip("the shared robots are absent")
	}
	p := onlyPath(t, fmt.Sprintf(`{"id": "r", "name": "R", "type": "robot", "urdf": %q}`, file), gun, path, swing[3], swing[4])
	expect(t, verdicts(t, p), "clear clear")
	var pieces []string
	for _, body := range p.Bodies[:9] {
		pieces = append(pieces, body.Piece)
	}
	expect(t, strings.Join(pieces, " "), " J1 J2.1 J2.2 J2 J3 J4 J5 J6")
}
