package placement_test

import (
	"context"
	"fmt"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/placement"
	"txagent/agent/tools/robots"
	"txagent/agent/tools/scene"
	"txagent/agent/tools/spin"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/store/msg"
)

const find = "find_robot_placement"

// rig counts the poses that reach the solver.
type rig struct {
	*tooltest.Rig
	t       testing.TB
	poses   atomic.Int64
	onSolve func()
}

func open(t testing.TB, cell *fake.Cell) *rig {
	r := &rig{Rig: tooltest.New(t, nil), t: t, onSolve: func() {}}
	r.Add(slices.Concat(placement.Tools(r.Exports), robots.Tools(), scene.Tools(r.Exports))...)
	r.Watch(cell, func(job ps.Job) {
		var asked ps.Targets
		if job.Op == ps.OpSolve && json.Unmarshal(job.Args, &asked) == nil {
			r.poses.Add(int64(len(asked.Flanges) / 12))
			r.onSolve()
		}
	})
	return r
}

// data is the result's data as a program reads it.
type data struct {
	Total  int    `json:"total"`
	Robot  string `json:"robot"`
	Points int    `json:"points"`
	Solved int    `json:"solved"`
	Map    struct {
		Step  float64 `json:"step"`
		Cells []struct {
			Reached int  `json:"reached"`
			Blocked bool `json:"blocked"`
		} `json:"cells"`
	} `json:"map"`
	Best *geom.Location `json:"best"`
}

func (r *rig) data(result tool.Result) (d data) {
	encoded, err := json.Marshal(result.Data)
	if err == nil {
		err = json.Unmarshal(encoded, &d)
	}
	if err != nil {
		r.t.Fatal(err)
	}
	return d
}

// take moves the robot to a row, where check_reachability must find what the row says.
func (r *rig) take(row map[string]any) {
	r.t.Helper()
	r.Run("set_object_location", fmt.Sprintf(`{"name": "Robot", "x": %v, "y": %v, "z": %v, "rx": %v, "ry": %v, "rz": %v}`, row["x"], row["y"], row["z"], row["rx"], row["ry"], row["rz"]))
	reached, least := 0.0, math.Inf(1)
	for _, point := range r.Records(r.Run("check_reachability", `{"operation": "Path"}`)) {
		if point["status"] != "unreachable" {
			reached++
		}
		if margin, solved := point["margin"].(float64); solved {
			least = min(least, margin)
		}
	}
	if margin, given := row["margin"].(float64); reached != row["reached"] || given == math.IsInf(least, 1) || given && math.Abs(margin-least) > 2e-4 {
		r.t.Errorf("%v really reaches %v with a margin of %v", row, reached, least)
	}
}

func device(name string, box geom.Box) fake.Object {
	return fake.Object{ID: name, Name: name, Type: ps.Device, Box: box}
}

func TestARowHasTheMarginReportedAndIsClearOfEquipment(t *testing.T) {
	for round := range uint64(8) {
		seed := 2 + round%4 // one for each model
		cell := tooltest.Welder(seed, 8)
		cell.NoMeshes = round < 4
		cell.NoKinematics = cell.NoMeshes && seed%2 == 0
		coverage := map[bool]string{true: "Not checked at any of these places: collisions", false: "were checked for a clearance of 10 mm"}[cell.NoMeshes]
		shift := 300 * float64(seed)
		equipment := []fake.Object{
			device("Table", geom.Box{1700, -1000, 0, 2900, 1000, 700}),
			device("Pillar", geom.Box{shift, 900, 0, shift + 600, 1500, 4000}),
			device("Tray", geom.Box{3000, -2000, 1800, 5000, shift, 1900}),
		}
		cell.Objects = append(cell.Objects, equipment...)
		switch seed {
		case 4:
			cell.Objects[3].Unoriented, cell.Objects[4].Unoriented = true, true
		case 5: // it hangs from the ceiling
			cell.Objects[0].Place = fake.Place{XYZ: geom.Vec{0, 0, 3300}, RPY: geom.Vec{180, 0, 12.3456}}
		}
		r := open(t, cell)
		result := r.Run(find, `{"robot": "Robot", "budget": 3000, "base_clearance": 50}`, "reaching 8 of 8", "It now stands at", coverage)
		if d := r.data(result); cell.NoKinematics && d.Solved != int(r.poses.Load()) || d.Solved > 3000 {
			t.Errorf("round %d: %d poses were solved, and %d reported", round, r.poses.Load(), d.Solved)
		}
		rows := r.Records(result)
		for i, row := range rows {
			for _, better := range rows[:i] {
				if math.Hypot(row["x"].(float64)-better["x"].(float64), row["y"].(float64)-better["y"].(float64)) < 800 || row["margin"].(float64) > better["margin"].(float64) {
					t.Errorf("round %d: %v follows %v", round, row, better)
				}
			}
			if i > 0 && i < len(rows)-1 {
				continue
			}
			r.take(row)
			if !cell.NoMeshes {
				r.wantContacts("Path", row)
			}
			body := geom.Solid{Pose: *r.Fake.Object("Robot").Pose, Box: cell.Objects[0].Box}
			if seed != 5 {
				body.Box[2] = -row["z"].(float64) // with its riser
			}
			for _, o := range equipment {
				if body.Overlaps(geom.Solid{Pose: geom.Identity, Box: o.Box}, 0) {
					t.Errorf("round %d: %v is inside %s", round, row, o.Name)
				}
			}
		}
	}
}

func TestTheBestPlaceIsNotAtTheEdgeOfReach(t *testing.T) {
	cell := tooltest.Welder(0, 1)
	cell.Objects[3].Place = fake.Place{XYZ: geom.Vec{2000, 0, 2600}, RPY: geom.Vec{90, 0, 90}}
	r := open(t, cell)
	r.Add(spin.Tools()...)
	r.Run("rotate_locations", `{"names": ["W1"], "angle": -25}`)
	const upTo = `{"robot": "Robot", "area": {"x_min": 0, "x_max": 0, "y_min": 0, "y_max": 0, "z_max": %d}}`
	low := r.Run(find, fmt.Sprintf(upTo, 0), "nearly stretched, close to the edge of its reach, at these points (1): Path/W1")
	best := r.Run(find, fmt.Sprintf(upTo, 500))
	if strings.Contains(best.Text, "stretched") || r.Records(best)[0]["margin"].(float64) >= r.Records(low)[0]["margin"].(float64) {
		t.Errorf("no margin was given up for a bent arm:\n%s\n%s", low.Text, best.Text)
	}
	r.take(r.Records(best)[0])
}

func TestThirtyWeldsTakeUnderTwentyThousandPoses(t *testing.T) {
	r := open(t, tooltest.Welder(0, 30))
	result := r.Run(find, `{"robot": "Robot"}`, "reaching 30 of 30")
	d, rows := r.data(result), r.Rows(result.Table)
	if got := strings.Join(rows.Columns[:9], " "); got != "rank x y z rx ry rz reached margin" || d.Solved >= 20000 {
		t.Errorf("columns %s, after %d poses", got, d.Solved)
	}
	if d.Total != len(rows.Rows) || d.Total < 3 || d.Points != 30 || d.Robot != r.Fake.Object("Robot").ID || d.Best.X != rows.Rows[0][1] || d.Map.Step == 0 || len(d.Map.Cells) < 100 {
		t.Errorf("data: %+v", d)
	}
	file, err := r.Exports.Find(t.Context(), result.File)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := os.Open(file.Path)
	if err != nil {
		t.Fatal(err)
	}
	defer picture.Close()
	if size, err := png.DecodeConfig(picture); err != nil || size.Width < 800 || !result.Picture || r.Fake.UndoGroups() != 0 {
		t.Errorf("picture %v: %v", size, err)
	}
}

func TestWhatIsInTheWayIsNamed(t *testing.T) {
	cell := tooltest.Welder(0, 4)
	cell.Objects = append(cell.Objects,
		fake.Object{ID: "Stray", Name: "Stray", Type: ps.WeldLocation, Parent: "Path", Place: fake.Place{XYZ: geom.Vec{50000}}},
		fake.Object{ID: "Idle", Name: "Idle", Type: ps.Robot, Model: kin.Models[0].Model, Place: fake.Place{XYZ: geom.Vec{-9000}}},
		fake.Object{ID: "Rail", Name: "Rail", Type: ps.Robot, Model: kin.Models[0].Model, ExternalAxes: true},
		device("Press", geom.Box{3500, -1500, 0, 6000, 1500, 5000}),
	)
	r := open(t, cell)
	const inPress = `"robot": "Robot", "budget": 1000, "area": {"x_min": 4000, "x_max": 4200, "y_min": 0, "y_max": 0}`
	r.take(r.Records(r.Run(find, `{"robot": "Robot", "budget": 2000}`, "No place was found", "reaching 4 of 5", "Not reached from the best place (1): Path/Stray", "too far"))[0])
	if d := r.data(r.Run(find, "{"+inPress+"}", "has no room", "In the way: Press")); d.Best != nil || d.Total != 0 || !d.Map.Cells[0].Blocked {
		t.Errorf("data: %+v", d)
	}
	if best := r.data(r.Run(find, "{"+inPress+`, "ignore": ["Press"], "names": ["W1", "W2"]}`, "reaching 2 of 2", "Ignored as asked")).Best; best.X < 4000 || best.X > 4200 || best.Y != 0 {
		t.Errorf("outside the area: %v", best)
	}
	r.Run(find, `{"robot": "Robot", "area": {"y_min": 90000}}`, "reaches any of the points: Path/W1")
	r.Run(find, `{"robot": "Idle", "operation": "Path", "budget": 500}`, "“Idle”", "of 5 points")
	for arguments, want := range map[string]msg.Entry{
		`{"robot": "Robot", "area": {"x_min": 1, "x_max": 0}}`:       placement.TextPlacementEmptyArea,
		`{"robot": "Robot", "keep_out": [{"y_min": 1, "y_max": 0}]}`: placement.TextPlacementEmptyKeepOut,
		`{"robot": "Robot", "keep_out": [{}]}`:                       placement.TextPlacementUnbounded,
		`{"robot": "Robot", "with_riser": true}`:                     placement.TextPlacementNoRiserFound,
		`{"robot": "Robot", "budget": 10}`:                           placement.TextPlacementBudget,
		`{"robot": "Robot", "operation": "Path", "names": ["W1"]}`:   reach.TextMatrixTwoSources,
		`{"robot": "Robot", "names": []}`:                            placement.TextPlacementNoPoints,
		`{"robot": "Idle"}`:                                          placement.TextPlacementNoPoints,
		`{"robot": "Rail", "operation": "Path"}`:                     placement.TextPlacementUngraded,
		`{"robot": "Press"}`:                                         lookup.TextNotARobot,
	} {
		if _, err := r.Call(find, arguments); !want.Is(err) {
			t.Errorf("%s: got %v, want %s", arguments, err, want)
		}
	}
}

func TestAFenceAroundTheRobotIsTakenByItsPanels(t *testing.T) {
	cell := tooltest.Welder(0, 2)
	cell.Objects = append(cell.Objects, device("Fence", geom.Box{}))
	for i, box := range []geom.Box{{-9000, -9000, 0, 9000, -8900, 4000}, {-9000, 8900, 0, 9000, 9000, 4000}} {
		panel := device(fmt.Sprint("Panel", i), box)
		panel.Parent = "Fence"
		cell.Objects = append(cell.Objects, panel)
	}
	open(t, cell).Run(find, `{"robot": "Robot", "budget": 500}`, "reaching 2 of 2")
}

func TestTheDemosRobotIsBroughtToItsFarWeld(t *testing.T) {
	open(t, fake.Demo()).Run(find, `{"robot": "010R01", "operation": "ST010", "budget": 6000}`,
		"reaching 31 of 31", "It now stands at x=-1000, y=-2600, z=500 mm, rz=90°, reaching 30 of 31", "own paths, vias included: ST010/010R01_WELD.", "010R01_Riser, under it now")
}

func TestAStoppedSearchGivesItsBestSoFar(t *testing.T) {
	cell := tooltest.Welder(0, 8)
	cell.NoKinematics = true
	r := open(t, cell)
	ctx, stop := context.WithCancel(t.Context())
	r.onSolve = func() {
		if r.poses.Load() > 1500 {
			time.Sleep(510 * time.Millisecond) // progress is passed on twice a second
		}
	}
	caller := tool.Caller{Name: "test", OnProgress: func(solved, budget int) {
		if solved > 1500 && budget == 18000 {
			stop()
		}
	}}
	result, _, err := r.Gate.Call(ctx, caller, find, []byte(`{"robot": "Robot"}`))
	if err != nil || !strings.HasPrefix(result.Text, "Stopped early") || r.poses.Load() > 2500 || result.File == "" {
		t.Fatalf("%v after %d poses: %s", err, r.poses.Load(), result.Text)
	}
	r.take(r.Records(result)[0])
}
