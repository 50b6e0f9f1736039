package paths_test

import (
	"testing"

	"txagent/ps"
	"txagent/ps/fake"
)

func TestAnOperationIsCreatedBesideItsRobotsOthersAndRevertedOnceEmpty(t *testing.T) {
	r := start(t, fake.Demo())
	unchanged := r.remember()
	created, err := r.Call("create_weld_operation", `{"name": "Respot", "robot": "010R01"}`)
	r.must(err)
	r.says(created.Text, "010R01_Gun", `"ST010/Respot" exists`)
	assigned := r.assign(`{"names": ["WP1002", "WP1001"], "operation": "Respot"}`)
	_, err = r.Revert(created.Change)
	r.fails(err, "inside “ST010/Respot”")
	r.revert(assigned.Change)
	r.revert(created.Change)
	unchanged()
}

func TestANewOperationNeedsAFreeNameAndOneGun(t *testing.T) {
	cell := cellOf("A@R1:", "ST1:")
	object(cell, "R2_Gun").Robot, object(cell, "R2").Parent = "R3", "station"
	cell.Objects = append(cell.Objects, fake.Object{ID: "station", Name: "ST1", Type: ps.Group})
	r := start(t, cell)
	for arguments, want := range map[string]string{
		`{"name": "A", "robot": "R2"}`:               "in use",
		`{"name": " ", "robot": "R2"}`:               "empty",
		`{"name": "N", "robot": "R3"}`:               "several guns",
		`{"name": "N", "robot": "R1", "gun": "R2"}`:  "not a gun",
		`{"name": "N", "robot": "R1", "group": "A"}`: "not a group",
	} {
		_, err := r.Call("create_weld_operation", arguments)
		r.fails(err, want)
	}
	preview, warnings := r.preview("create_weld_operation", `{"name": "N", "robot": "R2"}`)
	r.says(preview.Edits[0].Path+warnings, "ST1/N", "carries no gun")
	_, warnings = r.preview("create_weld_operation", `{"name": "N", "robot": "R2", "gun": "R1_Gun"}`)
	r.says(warnings, "not mounted")
}

func TestACollisionSetIsCreatedAndRevertedAlsoAfterAReload(t *testing.T) {
	r := start(t, fake.Demo())
	unchanged := r.remember()
	const arguments = `{"name": "Robots", "first": ["010R01", "010R01_Gun", "010R01"], "second": ["010R02"]}`
	preview, _ := r.preview("create_collision_set", arguments)
	if want := "ST010/Robots/010R01, ST010/Robots/010R01_Gun ↔ ST010/Robots/010R02"; preview.Edits[0].After != want || !preview.Revertible {
		t.Errorf("got %+v", preview)
	}
	for _, between := range []func(){func() {}, r.Fake.Reload} {
		result, err := r.Call("create_collision_set", arguments)
		r.must(err)
		if sets := r.Fake.Snapshot().CollisionSets; len(sets) != 9 || len(sets[8].First) != 2 || sets[8].Second[0] != "r010_2" {
			t.Errorf("the sets are %+v", sets)
		}
		_, err = r.Call("create_collision_set", arguments)
		r.fails(err, "“Robots” already")
		between()
		r.revert(result.Change)
		unchanged()
	}
	result, err := r.Call("create_collision_set", arguments)
	r.must(err)
	r.Fake.Delete("gun010_1")
	_, err = r.Revert(result.Change)
	r.fails(err, "changed or removed since")
}

func TestACollisionSetThatWouldMisleadIsRefusedOrWarnedOf(t *testing.T) {
	cell := fake.Demo()
	cell.CollisionsOff, object(cell, "td010_1").Box = true, [6]float64{}
	r := start(t, cell)
	_, err := r.Call("create_collision_set", `{"name": "S", "first": ["010R01"], "second": []}`)
	r.fails(err, "at least one")
	_, err = r.Call("create_collision_set", `{"name": "S", "first": ["010R01"], "second": ["WP1001"]}`)
	r.fails(err, "cannot be in a collision set")
	_, warnings := r.preview("create_collision_set", `{"name": "S", "first": ["010R01", "010TD01"], "second": ["ST010"]}`)
	r.says(warnings, "switched off", "never collide: ST010/Robots/010TD01", "both sides")
	_, warnings = r.preview("create_collision_set", `{"name": "S", "first": ["ST010/Parts", "ST010/Fixtures"], "second": ["010R01_Gun"]}`)
	r.says(warnings, "same two sides")
}

func TestASetWarnsOfARobotWithoutItsGun(t *testing.T) {
	r := start(t, cellOf())
	_, warnings := r.preview("create_collision_set", `{"name": "S", "first": ["R1", "R1_Gun"], "second": ["R2"]}`)
	r.says(warnings, "does not check these (1): R2_Gun.")
}
