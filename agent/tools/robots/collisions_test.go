package robots_test

import (
	"strings"
	"testing"

	"txagent/agent/pathcheck"
	"txagent/ps"
	"txagent/ps/geom"
)

// clampRig has a clamp in the gun's way at the point Hit, and two crates that overlap.
func clampRig(t *testing.T, top string) *rig {
	const box = `"box": [-20, -20, -20, 20, 20, 20]`
	hit := tip(geom.Joints{40, -70, 80, 20, 45, 40})
	return cellRig(t, top, welder("R", kuka, base), object("Fixture", ps.Device), object("Clamp", ps.Device, `"parent": "Fixture"`, box, place(hit)),
		object("Crate", ps.Device, box, `"xyz": [0, 9000, 0]`), object("Pallet", ps.Device, box, `"xyz": [0, 9010, 0]`), object("Nothing", ps.Group),
		weld("Free", "R_WELD", tip(easy)), weld("Hit", "R_WELD", hit), weld("Far", "R_WELD", far), weld("New", "R_WELD", hit, `"unoriented": true`))
}

const (
	gunSet   = `{"name": "Gun", "first": ["R_Gun"], "second": ["Fixture"]}`
	crateSet = `{"name": "Crates", "first": ["Pallet", "Crate"]}`
	hollow   = `{"name": "Hollow", "first": ["R_Gun"], "second": ["Nothing"]}, {"name": "Lone", "first": ["R_Gun"]}, {"name": "Blank"}`
	sleeping = `{"name": "Sleeping", "first": ["R_Gun"], "second": ["Fixture"], "active": false}`
)

func withSets(sets ...string) string { return `"collision_sets": [` + strings.Join(sets, ",") + `],` }

func TestWithoutAWorkcellThePointsAreChecked(t *testing.T) {
	r := clampRig(t, withSets(crateSet, gunSet, sleeping)).without(ps.OpComponents)
	r.run("check_collisions", `{"operation": "R_WELD"}`, "collision 1, clear 1, not checked 2", "At “R_WELD/Hit”: “R_Gun” hits “Fixture/Clamp” (set: Gun)",
		"The moves of R_WELD were not checked", "nothing of the motion between the points", "a collision with them would not show: R.", "other pairs that collide as the study stands (1)",
		"no solution there", "no real orientation", "inactive: the sets Sleeping",
	).has("name status set first second", "Free clear - - -", "Hit collision Gun R_Gun Fixture/Clamp", "Far not_checked - - -", "New not_checked - - -")
}

func TestCollisionsNow(t *testing.T) {
	r := clampRig(t, withSets(crateSet, gunSet, hollow))
	r.Fake.Select("R_WELD")
	r.run("check_collisions", `{}`, "collide now: 1. Sets checked: Crates, Gun", "as it stands now", "one side: the sets Hollow, Lone, Blank", "Crate", "Pallet").has("set", "Crates")
	r.run("query_collision_sets", `{}`, "Collision sets: 5").has("name checked first second",
		"Crates true Pallet; Crate -", "Gun true R_Gun Fixture", "Hollow false R_Gun Nothing", "Lone false R_Gun -", "Blank false - -")
	r.Fake.Move("Crate", geom.Identity)
	r.run("check_collisions", `{}`, "collide now: 0")
}

func TestNotCheckedIsNeverClear(t *testing.T) {
	for top, reason := range map[string]string{
		"":                 "no active collision set",
		withSets(sleeping): "no active collision set",
		withSets(hollow):   "empty on one side",
		withSets(crateSet): "no active collision set covers the robot “R” or its gun",
	} {
		r := clampRig(t, top).without(ps.OpComponents)
		a := r.run("check_collisions", `{"operation": "R_WELD"}`, "not checked at any", reason).has("status", "not_checked", "not_checked", "not_checked", "not_checked")
		if strings.Contains(a.Text, "clear") || r.jobs(ps.OpCollide) > 0 {
			t.Error(a.Text)
		}
		if top != withSets(crateSet) {
			r.run("check_collisions", `{}`, "Collisions were not checked", reason)
		}
	}
}

func TestAStudyWithCheckingSwitchedOffIsCheckedAllTheSame(t *testing.T) {
	r := clampRig(t, withSets(crateSet)+`"collisions_off": true,`)
	r.run("query_collision_sets", `{}`, "switched off").has("active checked", "true true")
	r.run("check_collisions", `{}`, "collide now: 1")
}

func TestAGunThatIsNotCheckedAgainstItsSurroundingsIsNeverClear(t *testing.T) {
	for _, set := range []string{
		`{"name": "Arm", "first": ["R"], "second": ["Fixture"]}`,
		`{"name": "Itself", "first": ["R"], "second": ["R_Gun"]}`,
	} {
		clampRig(t, withSets(set)).without(ps.OpComponents).run("check_collisions", `{"operation": "R_WELD"}`, "not checked at any", "the tool of “R” against its surroundings").
			has("status", "not_checked", "not_checked", "not_checked", "not_checked")
	}
}

func TestACheckWhoseSetsChangeHalfwayFails(t *testing.T) {
	r := clampRig(t, withSets(gunSet))
	rewrite(r, ps.OpCollide, func(c *ps.Collisions) { c.Sets[0].Active = false })
	r.refuses("check_collisions", `{"operation": "R_WELD"}`, pathcheck.TextCollisionSetsChanged, "")
	r.refuses("check_collisions", `{}`, pathcheck.TextCollisionSetsChanged, "")
}
