package placement_test

import (
	"fmt"
	"reflect"
	"testing"

	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/placement"
	"txagent/ps/fake"
	"txagent/ps/geom"
)

// wantContacts has check_collisions find what a row says, with the robot standing there.
func (r *rig) wantContacts(operation string, row map[string]any) {
	r.t.Helper()
	contacts := 0.0
	for _, point := range r.Records(r.Run("check_collisions", `{"clearance": 10, "operation": "`+operation+`"}`)) {
		if point["status"] == "collision" || point["status"] == "near" {
			contacts++
		}
	}
	if contacts != row["too_near"] {
		r.t.Errorf("%v really has %v contacts", row, contacts)
	}
}

// downward has the gun come straight down on each weld, so that its moves are clear.
func downward(welds int) *fake.Cell {
	cell := tooltest.Welder(0, welds)
	for i := range welds {
		cell.Objects[3+i].Place = fake.Place{XYZ: geom.Vec{2300, 200 * float64(i), 900}, RPY: geom.Vec{180, 0, 0}}
	}
	return cell
}

func TestAPlaceBehindAPillarIsPassedOver(t *testing.T) {
	best := open(t, downward(3))
	free := best.data(best.Run(find, `{"robot": "Robot", "budget": 2000}`)).Best
	middle := geom.Vec{free.X, free.Y}.Toward(geom.Vec{2300, 200}, 0.45)
	cell := downward(3)
	cell.Objects = append(cell.Objects, device("Pillar", geom.Box{middle[0] - 50, middle[1] - 50, 0, middle[0] + 50, middle[1] + 50, 5000}))
	r := open(t, cell)
	there := fmt.Sprintf(`{"robot": "Robot", "base_clearance": 0, "area": {"x_min": %[1]v, "x_max": %[1]v, "y_min": %[2]v, "y_max": %[2]v}}`, free.X, free.Y)
	r.Run(find, there, "keep clear everywhere", "hits “Pillar”")
	r.take(r.Records(r.Run(find, `{"robot": "Robot", "base_clearance": 0, "budget": 2000}`, "The best place found"))[0])
	r.Run("check_collisions", `{"operation": "Path", "clearance": 10}`, "clear 3")
}

func TestTheBaseKeepsItsRoomAndStaysOutOfALane(t *testing.T) {
	cell := downward(3)
	table := geom.Solid{Pose: geom.Identity, Box: geom.Box{1900, -400, 0, 2700, 800, 700}}
	cell.Objects = append(cell.Objects, device("Table", table.Box))
	r := open(t, cell)
	result := r.Run(find, `{"robot": "Robot", "budget": 2000, "keep_out": [{"y_min": -500, "y_max": 900}]}`, "stay 500 mm from")
	lane := geom.Solid{Pose: geom.Identity, Box: geom.Box{-9000, -500, 0, 9000, 900, 9000}}
	for _, row := range r.Records(result) {
		base := geom.Solid{Pose: geom.At(geom.Vec{row["x"].(float64), row["y"].(float64)}, geom.Vec{2: row["rz"].(float64)}), Box: cell.Objects[0].Box}
		if base.Overlaps(lane, 0.1) || base.Distance(table) < 499.9 {
			t.Errorf("%v is in the lane, or %v mm from the table", row, base.Distance(table))
		}
	}
	r.Run(find, `{"robot": "Robot", "keep_out": [{"x_min": -90000}]}`, "outside the areas to keep out of")
}

func TestARobotThatRunsWellMovesWithItsRiserInOneChangeAndGetsNoSlower(t *testing.T) {
	r := open(t, fake.Demo())
	start := r.Fake.Snapshot()
	onRiser := func() geom.Pose {
		return r.Fake.Object("riser020_2").Pose.Inverse().Mul(*r.Fake.Object("r020_2").Pose)
	}
	seat := onRiser()
	here := r.Records(r.Run(find, `{"robot": "020R02", "with_riser": true, "base_clearance": 0, "area": {"x_min": 8000, "x_max": 8000, "y_min": -2600, "y_max": -2600}}`))[0]
	rows := r.Records(r.Run(find, `{"robot": "020R02", "with_riser": true, "budget": 4000}`, "take along ST020/Robots/020R02_Riser", "Before: unreachable 0"))
	for _, row := range rows {
		if row["z"] != 500.0 || row["too_near"] != 0.0 || row["motion_time"].(float64) > here["motion_time"].(float64) {
			t.Errorf("%v is worse than %v", row, here)
		}
	}
	best := rows[0]
	moved := r.Run("set_object_location", fmt.Sprintf(`{"name": "020R02", "x": %v, "y": %v, "rz": %v, "along": ["020R02_Riser"]}`, best["x"], best["y"], best["rz"]), "These go with it")
	r.wantContacts("020R02_WELD", best)
	if best["moved"] == 0.0 || !onRiser().Equal(seat) || r.Fake.UndoGroups() != 1 {
		t.Errorf("at %v the robot is at %v on its riser", best, onRiser().Location())
	}
	if _, err := r.Revert(moved.Change); err != nil || !reflect.DeepEqual(r.Fake.Snapshot(), start) {
		t.Errorf("not reverted: %v", err)
	}
	if _, err := r.Call(find, `{"robot": "020R02", "with_riser": true, "area": {"z_min": 900}}`); !placement.TextPlacementRiserHeight.Is(err) {
		t.Errorf("another height: %v", err)
	}
}
