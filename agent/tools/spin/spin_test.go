package spin_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/robots"
	"txagent/agent/tools/spin"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/store/msg"
)

const (
	wholePath = `{"names": ["Path"]}`
	optimised = `{"names": ["Path"], "optimise": true}`
)

// pointsOnly is a cell as in a PS that gives no workcell.
func pointsOnly(cell *fake.Cell) *fake.Cell {
	cell.NoMeshes = true
	return cell
}

func open(t testing.TB, cell *fake.Cell) *tooltest.Rig {
	r := tooltest.New(t, cell)
	r.Add(slices.Concat(spin.Tools(), robots.Tools())...)
	return r
}

func byName(r *tooltest.Rig, result tool.Result) map[string]map[string]any {
	named := map[string]map[string]any{}
	for _, row := range r.Records(result) {
		named[row["name"].(string)] = row
	}
	return named
}

func TestTheMarginReportedIsTheMarginAfterApplying(t *testing.T) {
	turned, freed := 0, 0
	for round := range 16 {
		seed := uint64(round % 8)
		arguments := []string{wholePath, optimised}[round/4%2]
		cell := tooltest.Welder(seed, 6)
		cell.NoMeshes = round >= 8
		cell.NoKinematics = cell.NoMeshes && round%4 >= 2
		random := rand.New(rand.NewPCG(seed, 1))
		for _, o := range slices.Clone(cell.Objects) {
			if o.Type == ps.WeldLocation && seed%2 == 0 { // a post where the gun's body may be
				at := o.Pose().Mul(geom.At(geom.Vec{}, geom.Vec{2: 360 * random.Float64()})).Apply(geom.Vec{-400, 0, -300})
				cell.Objects = append(cell.Objects, fake.Object{ID: o.ID + "_post", Name: "Post", Type: ps.Device, Place: fake.Place{XYZ: at}, Box: geom.Box{-20, -20, -20, 20, 20, 20}})
				cell.CollisionSets = append(cell.CollisionSets, fake.CollisionSet{Name: o.ID, First: []string{"Gun"}, Second: []string{o.ID + "_post"}})
			}
		}
		r := open(t, cell)
		start := r.Fake.Snapshot()
		sweptBefore := byName(r, r.Run("check_collisions", `{"operation": "Path"}`))
		result := r.Run("rotate_locations", arguments)
		checked := byName(r, r.Run("check_reachability", `{"operation": "Path"}`))
		swept := byName(r, r.Run("check_collisions", `{"operation": "Path"}`))
		for name, row := range byName(r, result) {
			found := checked[name]
			margin, _ := row["margin"].(float64)
			if actual, _ := found["margin"].(float64); row["status"] != found["status"] || math.Abs(margin-actual) > 2e-4 {
				t.Errorf("round %d: reported %v, found %v", round, row, found)
			}
			mustBeClear := sweptBefore[name]["status"] == "clear" || cell.NoMeshes && row["angle"] != nil
			if row["collision"] != swept[name]["status"] || mustBeClear && row["collision"] == "collision" {
				t.Errorf("round %d: reported %v, found %v", round, row, swept[name])
			}
			if row["status_before"] != "ok" && row["status"] == "ok" {
				freed++
			}
		}
		for _, o := range cell.Objects {
			if o.Type != ps.WeldLocation {
				continue
			}
			was, is := o.Pose(), *r.Fake.Object(o.ID).Pose
			if was.XYZ() != is.XYZ() || was.Apply(geom.Vec{2: 1000}).Distance(is.Apply(geom.Vec{2: 1000})) > 1e-6 {
				t.Errorf("round %d: the position or normal of %s changed", round, o.ID)
			}
			if !was.Equal(is) {
				turned++
			}
		}
		if again := r.Run("rotate_locations", arguments); again.Change != "" {
			t.Errorf("round %d: a second run changed the study", round)
		}
		if result.Change == "" {
			continue
		}
		if _, err := r.Revert(result.Change); err != nil || !reflect.DeepEqual(r.Fake.Snapshot(), start) {
			t.Errorf("round %d: not reverted: %v", round, err)
		}
	}
	if turned < 40 || freed < 10 {
		t.Errorf("the cells prove little: %d welds were turned, and %d became ok", turned, freed)
	}
}

func TestALoneWeldGetsNearlyTheMostMarginThatAnyAngleGives(t *testing.T) {
	r := open(t, tooltest.Welder(3, 1))
	most := 0.0
	for range 24 {
		if row := r.Records(r.Run("rotate_locations", `{"names": ["W1"], "angle": 15}`))[0]; row["status"] == "ok" {
			most = max(most, row["margin"].(float64))
		}
	}
	if got := r.Records(r.Run("rotate_locations", optimised))[0]["margin"].(float64); most == 0 || got < most-1 {
		t.Errorf("margin %v, though %v can be had", got, most)
	}
}

func TestATwistedWeldFallsInLineWithItsNeighbours(t *testing.T) {
	r := open(t, fake.Demo())
	const optimise = `{"names": ["010R02_WELD"], "optimise": true}`
	r.Run("rotate_locations", optimise, "Collisions were checked: 25 weld locations are clear")
	aligned := *r.Fake.Object("wl1030").Pose
	r.Run("rotate_locations", `{"names": ["WP1030"], "angle": 120}`, "by 120°", "each location's Z axis", "s slower", "Before: unreachable 0", "Gun” hits")
	if got, want := *r.Fake.Object("wl1030").Pose, aligned.Mul(geom.At(geom.Vec{}, geom.Vec{2: 120})); !got.Equal(want) {
		t.Errorf("turned to %v, not %v", got.Location(), want.Location())
	}
	result := r.Run("rotate_locations", optimise, "at 1 of 25 weld locations")
	if angle := byName(r, result)["WP1030"]["angle"].(float64); math.Abs(angle+120) > 10 {
		t.Errorf("turned back by %v", angle)
	}
}

func TestWithoutAWorkcellTheDemosSingularAndCollidingWeldsAreCuredAtTheirPoints(t *testing.T) {
	r := open(t, pointsOnly(fake.Demo()))
	r.Run("rotate_locations", `{"names": ["ST020"]}`, "at 2 of 75", "75 weld locations are clear", "020R03_WELD”: least margin",
		"collisions 1, too near 0", "moves neither checked nor timed", "The moves of ST020/020R01_WELD")
	r.Run("check_reachability", `{"operation": "ST020"}`, "All 95 points are reachable")
	r.Run("check_collisions", `{"operation": "ST020"}`, "collision 0")
	r.Run("rotate_locations", `{"names": ["ST020"]}`, "no fault was found at these 75")
}

func TestOnlyTheTightWeldsOfAPathAreTurned(t *testing.T) {
	r := open(t, pointsOnly(fake.Demo()))
	rows := byName(r, r.Run("rotate_locations", `{"names": ["010R01_WELD"], "optimise": true}`, "43.9° → 5"))
	if tight, roomy := rows["WP1006"], rows["WP1020"]; tight["angle"] == 0.0 || roomy["angle"] != 0.0 {
		t.Errorf("got %v and %v", tight, roomy)
	}
}

func TestTheArmIsNotStretchedForMargin(t *testing.T) {
	cell := tooltest.Welder(0, 1)
	cell.Objects[0].Place = fake.Place{}
	cell.Objects[3].Place = fake.Place{XYZ: geom.Vec{2000, 0, 2600}, RPY: geom.Vec{90, 0, 90}}
	r := open(t, cell)
	stretched := r.Records(r.Run("rotate_locations", `{"names": ["W1"], "angle": -25}`, "nearly stretched"))[0]["margin"].(float64)
	best := r.Run("rotate_locations", optimised, "at 1 of 1")
	if margin := r.Records(best)[0]["margin"].(float64); strings.Contains(best.Text, "stretched") || margin >= stretched || margin < 30 {
		t.Errorf("from a margin of %v: %s", stretched, best.Text)
	}
}

// awkward has a weld of each kind that cannot be turned to a best angle.
func awkward() *fake.Cell {
	cell := tooltest.Welder(1, 2)
	down := fake.Place{XYZ: geom.Vec{1800, 0, 900}, RPY: geom.Vec{180, 0, 0}}
	cell.Objects = append(cell.Objects,
		fake.Object{ID: "Blank", Name: "Blank", Type: ps.WeldLocation, Parent: "Path", Place: down, Unoriented: true},
		fake.Object{ID: "Far", Name: "Far", Type: ps.WeldLocation, Parent: "Path", Place: fake.Place{XYZ: geom.Vec{9000}}},
		fake.Object{ID: "Via", Name: "Via", Type: ps.Via, Parent: "Path", Place: down},
		fake.Object{ID: "Loose", Name: "Loose", Type: ps.WeldPoint, Place: down},
		fake.Object{ID: "Idle", Name: "Idle", Type: ps.Operation},
		fake.Object{ID: "Orphan", Name: "Orphan", Type: ps.WeldLocation, Parent: "Idle", Place: down},
	)
	return cell
}

func TestWhatIsNotTurnedIsNamed(t *testing.T) {
	r := open(t, pointsOnly(awkward()))
	result := r.Run("rotate_locations", `{"names": ["Path", "W1", "Via", "Loose", "Orphan"]}`,
		"no normal to turn about: Path/Blank", "in steps of 1°: Path/Far", "no robot and no normal: Loose", "has no robot: Idle/Orphan",
		"being no welds: Path/Via", "Collisions were not checked, so the gun may collide (2), because the study has no active collision set")
	if rows := r.Records(result); len(rows) != 6 {
		t.Errorf("not each weld once: %v", rows)
	}
	r.Run("rotate_locations", `{"names": ["Blank", "Orphan", "Far"], "angle": -90}`,
		"normals of 2 weld locations", "no normal to turn about: Path/Blank", "Reach was not checked (1)", "“Path/Far” (unreachable)")
	r.Run("rotate_locations", `{"names": ["Path"], "angle": 360}`, "Nothing was changed")
	r.Run("rotate_locations", `{"names": []}`, "no welds among")
	open(t, awkward()).Run("rotate_locations", `{"names": ["Path", "Orphan"]}`, "no normal to turn about: Path/Blank", "in steps of 1°: Path/Far", "has no robot: Idle/Orphan")
	if _, err := r.Call("rotate_locations", `{"names": ["Path"], "angle": 5, "optimise": true}`); !spin.TextAngleOrOptimise.Is(err) {
		t.Errorf("an angle, and the best: %v", err)
	}
	if _, err := r.Call("rotate_locations", `{"names": ["Robot"]}`); !lookup.TextNotPointsOrPaths.Is(err) {
		t.Errorf("a robot: %v", err)
	}
}

func TestAWeldThatCollidesAtEveryAngleStays(t *testing.T) {
	cell := tooltest.Welder(3, 1)
	cell.Objects = append(cell.Objects, fake.Object{ID: "Block", Name: "Block", Type: ps.Device, Box: geom.Box{-9000, -9000, -9000, 9000, 9000, 9000}})
	cell.CollisionSets = []fake.CollisionSet{{Name: "All", First: []string{"Gun"}, Second: []string{"Block"}}}
	open(t, cell).Run("rotate_locations", wholePath, "Nothing was changed", "collides or is out of reach: Path/W1")
}

func TestMovingTheRobotMakesThePlanStale(t *testing.T) {
	r := open(t, withPost(-10))
	_, approval, err := r.Gate.Call(t.Context(), tool.Caller{Name: "test"}, "rotate_locations", []byte(wholePath))
	if err != nil {
		t.Fatal(err)
	}
	r.Fake.Move("Robot", geom.Identity)
	if _, err = r.Gate.Answer(t.Context(), approval.ID, true, ""); err == nil || msg.From(err).Code() != "stale" {
		t.Errorf("got %v", err)
	}
}

func TestAStoppedSearchChangesNothingAndHandsOverItsAngles(t *testing.T) {
	r := open(t, nil)
	ctx, stop := context.WithCancel(t.Context())
	paths, progress := 0, ""
	r.Watch(fake.Demo(), func(job ps.Job) {
		if job.Op != ps.OpMotions {
			return
		}
		if paths++; paths == 1 {
			time.Sleep(510 * time.Millisecond) // progress is passed on twice a second
		} else {
			stop()
		}
	})
	caller := tool.Caller{Name: "test", Approved: true, OnProgress: func(_, total int) { progress = fmt.Sprint("of ", total) }}
	result, _, err := r.Gate.Call(ctx, caller, "rotate_locations", []byte(`{"names": ["ST020"]}`))
	if err != nil || !strings.Contains(result.Text, "for 25 of 75 weld locations") || r.Fake.UndoGroups() != 0 || progress != "of 75" {
		t.Fatalf("%v, %d changes: %s", err, r.Fake.UndoGroups(), result.Text)
	}
	rows := byName(r, result)
	if got := fmt.Sprint(rows["WP2006"]["status_before"], rows["WP2006"]["status"], rows["WP2075"]["angle"]); got != "singularok<nil>" {
		t.Errorf("got %s", got)
	}
}

func BenchmarkRotateAStation(b *testing.B) {
	solverOnly := fake.Demo()
	solverOnly.NoKinematics = true
	for _, test := range []struct {
		name      string
		cell      *fake.Cell
		arguments string
	}{
		{"cure", fake.Demo(), ``},
		{"optimise", fake.Demo(), `, "optimise": true`},
		{"optimise on the solver", solverOnly, `, "optimise": true`},
	} {
		b.Run(test.name, func(b *testing.B) {
			r := open(b, test.cell)
			for b.Loop() {
				if _, err := r.Preview("rotate_locations", `{"names": ["ST020"]`+test.arguments+`}`); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
