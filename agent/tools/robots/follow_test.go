package robots_test

import (
	"testing"

	"txagent/ps"
	"txagent/ps/geom"
)

var flipped = geom.Joints{10, -70, 80, 200, -45, 220}

func TestAStoredConfigurationIsHonouredAndAFlipIsNamed(t *testing.T) {
	wound := geom.Joints{10, -70, 80, 200, -45, 345}
	r := cellRig(t, "", welder("R", kuka, base), via("A", easy), via("B", flipped), via("C", wound), weld("D", "R_WELD", tip(flipped)))
	r.run("check_reachability", alongR, "“R_WELD/B”: the wrist flips on the move into it: J4 turns by 180°", "J6 is at 345°, 5° from its limit of 350°; another configuration would avoid that").
		has("status j4 j5 j6", "ok 20 45 40", "ok 200 -45 220", "near_limit 200 -45 345", "ok 200 -45 220")
	r.without(ps.OpTrials).run("check_reachability", alongR, "each point was graded alone").has("status margin", "ok 65", "ok 65", "ok 65", "ok 65")
}

func TestALinearMoveThatCannotBeMadeIsNamed(t *testing.T) {
	const linear = `"motion": "linear"`
	for phrase, c := range map[string]struct {
		from, to geom.Joints
		status   string
	}{
		"its two ends differ in configuration": {swung(0), flipped, "unreachable"},
		"the wrist passes its singularity":     {geom.Joints{0, -70, 80, 0, 30, 0}, geom.Joints{0, -70, 80, 0, -30, 0}, "singular"},
	} {
		r := cellRig(t, "", welder("R", kuka, base), via("A", c.from), via("B", c.to, linear))
		r.run("check_reachability", alongR, "the linear move into it cannot be made", phrase).has("status", "ok", c.status)
		r.run("check_collisions", alongR, phrase).has("status", "clear", "not_checked")
	}
	cellRig(t, "", welder("R", kuka, base), via("A", swung(0)), via("B", swung(20), linear)).run("check_reachability", alongR).has("status reason", "ok -", "ok -")
}

func TestARobotOnARailIsGraded(t *testing.T) {
	downTheRail := shifted(tip(easy), geom.Vec{0, 5000})
	r := cellRig(t, "", welder("R", kuka, base, `"rail": {"axis": [0, 1, 0], "range": [0, 6000]}`), welder("Still", kuka, shifted(base, geom.Vec{0, 5000})),
		weld("Left", "R_WELD", downTheRail, `"rail": 0`), weld("There", "R_WELD", downTheRail, `"rail": 5000`),
		weld("Beyond", "R_WELD", shifted(downTheRail, geom.Vec{0, 6000}), `"rail": 6000`), object("New", ps.WeldPoint, place(downTheRail)))
	a := r.run("check_reachability", alongR, "with the rail at 0 mm, too far", "the robot would reach it").has("status rail tool", "unreachable - R_Gun", "ok 5000 R_Gun", "unreachable - R_Gun")
	if a.number(1, "j1") != easy[0] {
		t.Error(a.Text)
	}
	r.run("reach_matrix", `{"robots": ["R", "Still"]}`).has("name R Still", "Left ok ok", "There ok ok", "Beyond unreachable unreachable", "New position_only position_only")
	r.run("check_reachability", `{"operation": "R_WELD", "base_offset": {"y": 5000}}`).has("status", "ok", "unreachable", "ok")
}

func TestAPointOnATurntableIsGradedWhereTheTableTakesIt(t *testing.T) {
	centre := shifted(geom.Identity.WithXYZ(tip(easy).XYZ()), geom.Vec{2000})
	across := centre.Mul(geom.At(geom.Vec{}, geom.Vec{2: 180})).Mul(centre.Inverse()).Mul(tip(easy))
	r := cellRig(t, "", welder("R", kuka, base, `"positioner": "Table"`),
		object("Table", ps.Device, place(centre), `"box": [-100, -100, -100, 100, 100, 0], "turntable": {"axis": [0, 0, 1], "range": [-180, 180]}`),
		object("Sheet", ps.Part, `"attached_to": "Table", "box": [0, 0, 90, 50, 50, 92]`, place(across)), object("P", ps.WeldPoint, `"parts": ["Sheet"]`, place(across)),
		weld("Away", "R_WELD", across, `"weld_point": "P", "turn": 0`), weld("Turned", "R_WELD", across, `"weld_point": "P", "turn": 180`))
	r.run("check_reachability", alongR).has("status j1", "unreachable -", "ok 10")
	r.run("reach_matrix", `{"robots": ["R"]}`).has("R", "unreachable", "ok")
	r.run("check_reachability", `{"operation": "R_WELD", "base_offset": {"x": 10}}`).has("status", "not_checked", "not_checked")
}

func TestAPartThatIsCarriedToAFixedGunIsGraded(t *testing.T) {
	r := cellRig(t, "", object("R", ps.Robot, `"model": "KUKA KR 210 R2700-2", "joints": [0, -90, 90, 0, 90, 0]`),
		object("Hand", ps.Gripper, `"robot": "R", "box": [-50, -50, 0, 50, 50, 100]`),
		object("Stand", ps.Gun, `"xyz": [1500, 900, 0], "box": [-50, -50, 0, 50, 50, 900], "tcp": {"xyz": [0, 0, 1000]}`),
		object("R_WELD", ps.Operation, `"robot": "R", "gun": "Stand", "mounted_workpiece": true`),
		weld("Near", "R_WELD", geom.At(geom.Vec{1550, 0, 1400}, geom.Vec{})), weld("Far", "R_WELD", geom.At(geom.Vec{-4000, 0, 1400}, geom.Vec{})))
	r.run("check_reachability", alongR).has("status tool", "ok Stand", "unreachable Stand")
	r.run("check_collisions", alongR).has("status", "clear", "not_checked")
}

func TestPointsAreListedWithTheirMotion(t *testing.T) {
	r := cellRig(t, "", object("R", ps.Robot, place(base), `"model": "KUKA KR 210 R2700-2", "rail": {"axis": [0, 1, 0], "range": [0, 6000]}`),
		object("G", ps.Gun, `"robot": "R", "box": [-9, -9, 0, 9, 9, 300], "tcp": {`+place(gunTCP)+`}, "jaw": {"box": [-209, -9, 400, -191, 9, 500], "axis": [0, 0, 1], "stroke": 150}`),
		object("R_WELD", ps.Operation, `"robot": "R", "gun": "G"`),
		via("A", flipped, `"speed": 40, "blend": 50, "commands": ["WAIT 1", "SET a; b"]`),
		weld("B", "R_WELD", shifted(tip(easy), geom.Vec{0, 700}), `"motion": "linear", "speed": 250, "opening": 20, "rail": 700`))
	const columns = "motion speed blend opening j1 j4 j6 rail commands"
	r.run("list_points", alongR).has(columns, "joint 40 50 150 10 200 220 0 WAIT 1\nSET a; b", "linear 250 0 20 10 200 220 700 -")
	r.without(ps.OpTrials).run("list_points", alongR, "No joints are given for R_WELD").has("motion speed j1", "joint 40 -", "linear 250 -")
	r.without(ps.OpMotions).run("list_points", alongR, "motion cannot be read").has("name motion", "A -", "B -")
}
