package spin_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"txagent/agent/tool/tooltest"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
)

func TestAHealthyPathIsLeftAloneAndOptimisingNeverSlowsIt(t *testing.T) {
	r := open(t, fake.Demo())
	r.Run("rotate_locations", `{"names": ["020R02_WELD"]}`, "no fault was found at these 25")
	r.Run("rotate_locations", `{"names": ["020R02_WELD"], "optimise": true}`, "25 weld locations are clear")
	if r.Fake.UndoGroups() != 0 {
		t.Error("the demo's straight rows were turned")
	}
	gains := 0
	for seed := range uint64(24) { // in free space, and so healthy if they are reached
		r := open(t, tooltest.Welder(seed, 3))
		before := r.Run("check_collisions", `{"operation": "Path"}`).Text
		if !strings.Contains(before, "clear 3") || !strings.Contains(r.Run("check_reachability", `{"operation": "Path"}`).Text, "All 3") {
			continue
		}
		result := r.Run("rotate_locations", optimised, "3 weld locations are clear")
		if strings.Contains(result.Text, "slower") {
			t.Errorf("seed %d: %s", seed, result.Text)
		}
		gains += r.Fake.UndoGroups()
	}
	if gains < 2 {
		t.Errorf("the cells prove little: %d were improved", gains)
	}
}

func TestAFailingWeldAloneIsTurnedByTheLeastAngleThatCuresItAndItsMoves(t *testing.T) {
	r := open(t, fake.Demo())
	start := r.Fake.Snapshot()
	result := r.Run("rotate_locations", `{"names": ["020R01_WELD"]}`, "at 1 of 25", "singular or near a limit 1", "After: unreachable 0, singular or near a limit 0, collisions 0")
	angle := byName(r, result)["WP2006"]["angle"].(float64)
	if _, err := r.Revert(result.Change); err != nil || !reflect.DeepEqual(r.Fake.Snapshot(), start) || math.Abs(angle) >= 135 {
		t.Fatalf("turned by %v: %v", angle, err)
	}
	for _, less := range []float64{angle - math.Copysign(3, angle), -angle * 0.9, 60, 30} {
		preview, err := r.Preview("rotate_locations", fmt.Sprintf(`{"names": ["WP2006"], "angle": %v}`, less))
		if words := fmt.Sprint(preview.Warnings); err != nil || !strings.Contains(words, "singular") && !strings.Contains(words, "hits") {
			t.Errorf("%v would do in place of %v: %v", less, angle, err)
		}
	}
}

// withPost has one weld that the gun comes down on, and a post so far from the side of the gun's body.
func withPost(gap float64) *fake.Cell {
	cell := tooltest.Welder(0, 1)
	weld := &cell.Objects[3]
	weld.Place = fake.Place{XYZ: geom.Vec{2000, 0, 900}, RPY: geom.Vec{180, 0, 180}}
	at := weld.Pose().Apply(geom.Vec{-400, 170 + gap, -300})
	cell.Objects = append(cell.Objects, fake.Object{ID: "Post", Name: "Post", Type: ps.Device, Place: fake.Place{XYZ: at}, Box: geom.Box{-20, -20, -20, 20, 20, 20}})
	cell.CollisionSets = []fake.CollisionSet{{Name: "All", First: []string{"Gun"}, Second: []string{"Post"}}}
	return cell
}

func TestTheGunIsTurnedOffAPost(t *testing.T) {
	united := withPost(-10)
	united.Objects[4].United = true
	for name, test := range map[string]struct {
		cell        *fake.Cell
		arguments   string
		least, most float64
	}{
		"it collides":           {withPost(-10), ``, 1, 3},
		"it is clear":           {withPost(0.5), ``, 0, 0},
		"it is too near":        {withPost(0.5), `, "clearance": 5`, 1, 1},
		"it is ignored":         {withPost(-10), `, "ignore": ["Post"]`, 0, 0},
		"only PS has its shape": {united, ``, 1, 3},
	} {
		r := open(t, test.cell)
		result := r.Run("rotate_locations", `{"names": ["Path"]`+test.arguments+`}`)
		row := r.Records(result)[0]
		if angle, _ := row["angle"].(float64); math.Abs(angle) < test.least || math.Abs(angle) > test.most || row["collision"] == "collision" || row["collision"] == "near" {
			t.Errorf("%s: %s", name, result.Text)
		}
	}
}
