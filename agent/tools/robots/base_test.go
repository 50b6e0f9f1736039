package robots_test

import (
	"fmt"
	"testing"

	"txagent/agent/lookup"
	"txagent/agent/tools/robots"
	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/store/msg"
)

var abb, fanuc = &kin.Models[2], &kin.Models[3]

func stored(pose geom.Pose) string {
	return fmt.Sprintf(`"system_frames": [{"name": "BASE0", %s}, {"name": "BASE1", "xyz": [9, 9, 9]}]`, place(pose))
}

func TestBaseFollowsTheBrandsRule(t *testing.T) {
	hung := geom.At(geom.Vec{0, 0, 4000}, geom.Vec{180, 20, 30})
	atJ2 := geom.At(geom.Vec{2: 670}, geom.Vec{})
	r := cellRig(t, "", welder("K", kuka, base, stored(base)), welder("A", abb, base, stored(shifted(base, geom.Vec{0.3, 0.4}))),
		welder("Off", abb, base, stored(shifted(base, geom.Vec{0.6}))), welder("F", fanuc, hung, stored(hung.Mul(atJ2)), `"joints": [50, 20, 0, 0, 30, 0]`),
		welder("Flat", fanuc, base, stored(base)), welder("None", kuka, base), welder("Rider", kuka, base, stored(base), `"external_axes": true`))
	r.run("check_robot_base", `{}`, "consistent 3, deviates 2, not comparable 1, no BASE0 1", "“Flat”: BASE0 is 670 mm and 0° from", "“Rider”: not comparable, as it is on a rail").
		has("name status brand distance", "K consistent KUKA 0", "A consistent ABB 0.5", "Off deviates ABB 0.6", "F consistent FANUC 0",
			"Flat deviates FANUC 670", "None no_base0 KUKA -", "Rider not_comparable KUKA -")
	r.run("check_robot_base", `{"robot": "Off", "tolerance": 1}`).has("status", "consistent")
	r.run("check_robot_base", `{"robot": "A", "tolerance": 0}`).has("status", "deviates")
	r.refuses("check_robot_base", `{"tolerance": -1}`, robots.TextBaseTolerance, "")
	r.refuses("check_robot_base", `{"robot": "K_Gun"}`, lookup.TextNotARobot, "K_Gun")

	rewrite(r, ps.OpRobots, func(answer *ps.Robots) { answer.Robots[0].Joints[1].Axis = nil })
	r.run("check_robot_base", `{"robot": "Flat"}`, "axes cannot be read").has("status distance", "not_comparable -")
	rewrite(r, ps.OpRobots, func(answer *ps.Robots) { answer.Robots[0].SystemFrames[0].Pose = nil })
	r.run("check_robot_base", `{"robot": "K"}`, "cannot be read").has("status", "not_comparable")
}

func TestOnlyAFrameThatIsNamedLikeBaseZeroAndStaysPutIsCompared(t *testing.T) {
	for name, want := range map[string]string{
		"BASE0": "consistent", "R01.base_0": "consistent", "BASE_DATA[0]": "consistent", "wobj0": "consistent", "UFRAME 0": "consistent", "Base": "consistent",
		"tool0": "not_comparable", "BASE1": "not_comparable", "BASE10": "not_comparable", "database": "not_comparable", "wobj": "not_comparable",
	} {
		frames := fmt.Sprintf(`"system_frames": [{"name": "TOOL1"}, {"name": %q, %s}]`, name, place(base))
		cellRig(t, "", welder("K", kuka, base, frames)).run("check_robot_base", `{}`).has("status", want)
	}
	r := cellRig(t, "", welder("K", kuka, base, stored(base)))
	rewrite(r, ps.OpRobots, func(answer *ps.Robots) { answer.Robots[0].SystemFrames[0].OnFlange = true })
	r.run("check_robot_base", `{}`, "BASE0, BASE1").has("status", "not_comparable")
}

func TestRotationsAreComparedAsRotations(t *testing.T) {
	pair := func(name string, robot, frame geom.Vec) string {
		return welder(name, kuka, geom.At(geom.Vec{}, robot), stored(geom.At(geom.Vec{}, frame)))
	}
	cellRig(t, "", pair("Wrap", geom.Vec{2: 179.999}, geom.Vec{2: -179.999}), pair("Lock", geom.Vec{0, 90, 0}, geom.Vec{40, 89.998, 40}),
		pair("Slight", geom.Vec{}, geom.Vec{2: 0.3}), pair("Half", geom.Vec{2: 90}, geom.Vec{2: -90}),
	).run("check_robot_base", `{}`).has("status angle", "consistent 0.002", "consistent 0.002", "deviates 0.3", "deviates 180")
}

func TestTheBrandIsNeverGuessed(t *testing.T) {
	for _, c := range []struct{ controller, model, name, want string }{
		{"Fanuc-Rj", "", "KR210", "FANUC"},
		{"Kuka-Vkrc", "R-2000iC", "R", "KUKA"},
		{"default", "IRB6700", "R", "ABB"},
		{"default", "", "r2000ic_210f", "FANUC"},
		{"default", "", "010_M-710iC", "FANUC"},
		{"default", "", "机器人KR210", "KUKA"},
		{"default", "", "KR01", "-"},
		{"default", "", "Grabber", "-"},
		{"default", "", "KUKA_was_FANUC", "-"},
		{"default", "GP180", "KR210", "-"},
		{"Yaskawa-Inform", "", "KR210", "-"},
	} {
		r := cellRig(t, "", welder(c.name, kuka, base, stored(base)))
		rewrite(r, ps.OpRobots, func(answer *ps.Robots) { answer.Robots[0].Controller, answer.Robots[0].Model = c.controller, c.model })
		if a := r.run("check_robot_base", `{}`).has("brand", c.want); c.want == "-" {
			a.has("status", "not_comparable")
		}
	}
}

func TestInspectRobot(t *testing.T) {
	r := cellRig(t, "", welder("R", kuka, geom.Identity, `"joints": [10, -70, 80, 20, 30, 40]`), object("Dummy", ps.Robot))
	a := r.run("inspect_robot_kinematics", `{"robot": "R"}`, "KUKA KR 210", "Kuka-Krc", "from the flange: xyz(-200, 0, 400) rpy(0, 0, 180)", "Mounted tools: R_Gun")
	a.has("name value low high margin", "J1 10 -185 185 175", "J2 -70 -140 -5 65", "J3 80 -120 168 88", "J4 20 -350 350 330", "J5 30 -125 125 95", "J6 40 -350 350 310")
	if at := a.Data.(map[string]any)["flange"].(geom.Location); (geom.Vec{at.X, at.Y, at.Z}).Distance(geom.Vec{2072.1, -402.7, 1495.2}) > 0.1 {
		t.Errorf("the flange is at %v", at)
	}
	r.run("inspect_robot_kinematics", `{"robot": "Dummy"}`, "No tool is mounted", "reach cannot be checked")
	r.refuses("inspect_robot_kinematics", `{"robot": "R_WELD"}`, lookup.TextNotARobot, "R_WELD")
}

func TestFindRobot(t *testing.T) {
	r := flawedRig(t, "")
	r.run("find_robot_for_op", `{"operation": "Good"}`, "The robot of “All/Good” is “R”").has("name", "R")
	r.run("find_robot_for_op", `{"operation": "All"}`, "several robots, not one", "no robot (1): All/Orphan").has("name operations", "R 3", "Rider 1", "Dummy 1")
	r.refuses("find_robot_for_op", `{"operation": "Orphan"}`, msg.PathHasNoRobot, "All/Orphan")
	r.refuses("list_tcp_options", `{"operation": "Orphan"}`, msg.PathHasNoRobot, "All/Orphan")

	r = cellRig(t, "", welder("R", kuka, base), object("Bead", ps.Seam, `"parent": "R_WELD"`), object("P", ps.SeamLocation, `"parent": "Bead"`, place(tip(easy))))
	r.run("find_robot_for_op", `{"operation": "Bead"}`).has("name", "R")
	r.run("check_reachability", `{"operation": "Bead"}`, "The point is reachable")
}

func TestFramesOfOneNameAreAllOffered(t *testing.T) {
	r := cellRig(t, "", welder("R", kuka, base, stored(base)), object("Second", ps.Gun, `"robot": "R"`),
		object("A", ps.Frame, `"parent": "R_Gun"`), object("B", ps.Frame, `"parent": "Second"`))
	r.Fake.Rename("B", "A")
	r.run("list_tcp_options", `{"operation": "R_WELD"}`, "may be a base").has("name tool", "TCPF -", "R_Gun R_Gun", "A R_Gun", "Second Second", "A Second", "BASE0 -", "BASE1 -")
}
