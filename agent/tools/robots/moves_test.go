package robots_test

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
)

const alongR = `{"operation": "R_WELD"}`

// swung is the easy posture, with J1 elsewhere.
func swung(j1 float64) geom.Joints {
	joints := easy
	joints[0] = j1
	return joints
}

func taught(joints geom.Joints) string {
	return `"joints": ` + strings.ReplaceAll(fmt.Sprint(joints), " ", ", ")
}

// via has a stored configuration.
func via(name string, joints geom.Joints, fields ...string) string {
	return object(name, ps.Via, append(fields, `"parent": "R_WELD"`, place(tip(joints)), taught(joints))...)
}

// swingRig swings the gun from A to B, with no collision set.
func swingRig(t *testing.T, top string, objects ...string) *rig {
	return cellRig(t, top, append(objects, welder("R", kuka, base), via("A", swung(-30)), via("B", swung(30)))...)
}

func cube(name string, at geom.Pose, fields ...string) string {
	return object(name, ps.Device, append(fields, place(at), `"box": [-10, -10, -10, 10, 10, 10]`)...)
}

// united has a shape of its own, as the meshes that other tests have read are still known.
func united(name string, at geom.Pose) string {
	return object(name, ps.Device, place(at), fmt.Sprintf(`"united": true, "box": [-10, -10, -10, 10, 10, %v]`, 10+float64(unitedCount.Add(1))/100))
}

var unitedCount atomic.Int64

func TestWhatLiesBetweenTwoPointsIsHit(t *testing.T) {
	r := swingRig(t, "", object("Fixture", ps.Group), cube("Pin", tip(swung(0)), `"parent": "Fixture"`))
	a := r.run("check_collisions", alongR, "collision 1, too near 0, clear 1", "On the move into “R_WELD/B”, at 4", "“R_Gun” hits “Fixture/Pin”.").
		has("name status first second", "A clear - -", "B collision R_Gun Fixture/Pin")
	if at := a.number(1, "at_percent"); at < 40 || at > 50 || a.number(1, "distance") != 0 {
		t.Error(a.Text)
	}
	r.run("check_collisions", `{"operation": "R_WELD", "ignore": ["Fixture"]}`, "Ignored, as asked: Fixture.").has("status", "clear", "clear")
	if _, err := r.Call("check_collisions", `{"operation": "R_WELD", "ignore": ["Fixtuer"]}`); err == nil {
		t.Error("an unknown name was ignored")
	}
}

func TestAHitOfABlendIsNotBlamedOnItsVia(t *testing.T) {
	corner := func(name string, x, y, blend int) string {
		return object(name, ps.Via, `"parent": "o", "motion": "linear"`, fmt.Sprintf(`"xyz": [%d, %d, 580], "rpy": [180, 0, 0], "blend": %d`, x, y, blend))
	}
	cellRig(t, "",
		`{"id": "r", "name": "R", "type": "robot", "model": "KUKA KR 210 R2700-2", "joints": [0, -100, 100, 0, 60, 0]}`,
		`{"id": "g", "name": "G", "type": "gun", "robot": "r", "tcp": {"xyz": [0, 0, 500]}, "box": [-10, -10, 0, 10, 10, 500]}`,
		`{"id": "o", "name": "Path", "type": "operation", "robot": "r"}`,
		cube("Pin", geom.Shift(geom.Vec{1812, -100, 590})), corner("A", 1900, -900, 0), corner("V", 1900, 0, 400), corner("B", 1200, 0, 0),
	).run("check_collisions", `{"operation": "Path"}`, "Where the blend cuts past “Path/V”: “G” hits “Pin”.")
}

func TestAPostThroughTheElbowIsFound(t *testing.T) {
	standing := cellRig(t, "", welder("R", kuka, base, taught(swung(30))))
	var robots ps.Robots
	study, err := standing.Queue.Open("")
	if err == nil {
		err = study.Ask(t.Context(), ps.OpRobots, ps.Objects{IDs: []string{standing.Fake.Object("R").ID}}, &robots)
	}
	if err != nil {
		t.Fatal(err)
	}
	elbow := geom.Identity.WithXYZ(robots.Robots[0].Joints[2].Axis[0])
	swingRig(t, "", object("Post", ps.Device, place(elbow), `"box": [-30, -30, -100, 30, 30, 1500]`)).
		run("check_collisions", alongR, "At “R_WELD/B”: “R (J").has("status first second at_percent", "clear - - 100", "collision R Post 100")
}

func TestWhatIsNearerThanTheClearanceIsNear(t *testing.T) {
	const columns = "status distance nearest"
	top := tip(swung(0)).Mul(geom.At(geom.Vec{2: 35}, geom.Vec{}))
	r := cellRig(t, "", welder("R", kuka, base), via("A", swung(0)), cube("Pin", top))
	r.run("check_collisions", alongR).has(columns, "clear 25 Pin")
	r.run("check_collisions", `{"operation": "R_WELD", "clearance": 24.9}`).has(columns, "clear 25 Pin")
	r.run("check_collisions", `{"operation": "R_WELD", "clearance": 30}`, "too near 1", "“R_Gun” comes within 25 mm of “Pin”").has(columns, "near 25 Pin")
	for _, bad := range []string{`{"operation": "R_WELD", "clearance": -1}`, `{"clearance": 10}`} {
		if _, err := r.Call("check_collisions", bad); err == nil || !strings.Contains(err.Error(), "clearance") {
			t.Errorf("%s: got %v", bad, err)
		}
	}
}

func TestTheMoveThroughTheDemosCrossMemberIsFound(t *testing.T) {
	cell := fake.Demo()
	find := func(name string) *fake.Object {
		return &cell.Objects[slices.IndexFunc(cell.Objects, func(o fake.Object) bool { return strings.HasSuffix(o.Name, name) })]
	}
	member, down := find("CrossMember_Front"), geom.Vec{180, 0, 90}
	middle := member.Pose().Apply(member.Box.Low().Toward(member.Box.High(), 0.5))
	cell.Objects = append(cell.Objects, fake.Object{ID: "across", Name: "Across", Type: ps.Operation, Robot: find("010R01").ID})
	for i, name := range []string{"Before", "Behind"} {
		at := fake.Place{XYZ: middle.Plus(geom.Vec{float64(600*i - 300), -300, 10}), RPY: down}
		cell.Objects = append(cell.Objects, fake.Object{ID: name, Name: name, Type: ps.Via, Parent: "across", Place: at})
	}
	openRig(t, cell).run("check_collisions", `{"operation": "Across"}`, "On the move into “Across/Behind”", member.Name).has("status", "clear", "collision")
}

func TestWhatHasNoGeometryIsNamedAndNeverClear(t *testing.T) {
	cellRig(t, "", object("R", ps.Robot, place(base), `"model": "KUKA KR 210 R2700-2"`), object("Bare", ps.Gun, `"robot": "R", "tcp": {`+place(gunTCP)+`}`),
		object("R_WELD", ps.Operation, `"robot": "R", "gun": "Bare"`), via("A", easy)).
		run("check_collisions", alongR, "not checked at any", "The shape of Bare is not known: it has no geometry").has("status", "not_checked")
	cellRig(t, "", welder("R", kuka, base), object("Sheet", ps.Part, `"xyz": [0, 9000, 0]`), object("P", ps.WeldPoint, `"parts": ["Sheet"]`, place(tip(easy))),
		weld("W", "R_WELD", tip(easy), `"weld_point": "P"`)).
		run("check_collisions", alongR, "its part “Sheet” has no geometry").has("status", "not_checked")
}

func TestAShapeInMetresIsPointedOut(t *testing.T) {
	swingRig(t, "", object("Body", ps.Part, `"xyz": [2000, 0, 0], "box": [0, 0, 0, 4.2, 1.8, 1.4]`)).run("check_collisions", alongR, "drawn in metres: Body.")
}

func TestAUnitedComponentIsNotCheckedUntilItsGeometryIsLoaded(t *testing.T) {
	r := swingRig(t, "", united("Pin", tip(swung(0))), object("Elsewhere", ps.Group), cube("Far", geom.Identity.WithXYZ(geom.Vec{0, 90000}), `"parent": "Elsewhere"`))
	r.Gate.MeshCache = t.TempDir()
	before := r.Fake.Snapshot()
	r.run("check_collisions", alongR, "comes near “Pin”", "loaded as United", "load_geometry").has("status", "clear", "not_checked")
	r.run("load_geometry", `{"root": "Elsewhere"}`, "Nothing needs loading")
	if preview, err := r.Preview("load_geometry", `{}`); err != nil || preview.Total != 1 || !preview.Harmless || r.jobs(ps.OpDetail) > 0 {
		t.Errorf("got %+v, %v", preview, err)
	}
	if result := r.run("load_geometry", `{}`, "1 of 1"); result.Change != "" || !reflect.DeepEqual(before, r.Fake.Snapshot()) || r.Fake.UndoGroups() != 0 {
		t.Error("it left something to revert")
	}
	r.run("check_collisions", alongR).has("status", "clear", "collision")
	r.run("load_geometry", `{}`, "Nothing needs loading")
}

func TestTheActiveSetsAreCheckedBesideTheWorkcell(t *testing.T) {
	r := swingRig(t, withSets(`{"name": "Gun", "first": ["R_Gun"], "second": ["Pin"]}`), united("Pin", tip(swung(30))))
	r.Gate.MeshCache = t.TempDir()
	r.run("check_collisions", alongR).has("status set", "clear -", "collision Gun")
	r.run("check_collisions", `{"operation": "R_WELD", "ignore": ["Pin"]}`).has("status", "clear", "clear")
}

func TestIgnoreHoldsWithoutAWorkcellAndWithoutAPath(t *testing.T) {
	r := clampRig(t, withSets(crateSet, gunSet)).without(ps.OpComponents)
	r.run("check_collisions", `{"ignore": ["Crate"]}`, "collide now: 0", "Ignored, as asked: Crate.")
	r.run("check_collisions", `{"operation": "R_WELD", "ignore": ["Fixture"]}`, "The moves of R_WELD were not checked").has("status", "clear", "clear", "not_checked", "not_checked")
}

func TestStopEndsACheckOfMoves(t *testing.T) {
	r := openRig(t, fake.Demo())
	ctx, stop := context.WithCancel(t.Context())
	rewrite(r, ps.OpMotions, func(*ps.Motions) { stop() })
	if _, _, err := r.Gate.Call(ctx, tool.Caller{Name: "test"}, "check_collisions", []byte(`{"operation": "ST020"}`)); !ps.TextStopped.Is(err) || r.jobs(ps.OpMotions) != 1 {
		t.Errorf("got %v after %d paths", err, r.jobs(ps.OpMotions))
	}
}

// trusting is a conversation that lets every change through.
type trusting struct{}

func (trusting) ID() string              { return "" }
func (trusting) Window() (string, error) { return "", nil }
func (trusting) Mode() tool.Mode         { return tool.AutoAll }

func TestAStoppedLoadPutsTheComponentBack(t *testing.T) {
	r := swingRig(t, "", united("Pin", tip(swung(0))))
	ctx, stop := context.WithCancel(t.Context())
	rewrite(r, ps.OpDetail, func(*ps.Ended) {
		if r.jobs(ps.OpDetail) == 2 {
			stop()
		}
	})
	if _, _, err := r.Gate.Call(ctx, tool.Caller{Name: "test", Chat: trusting{}}, "load_geometry", nil); err == nil || r.jobs(ps.OpDetail) != 3 {
		t.Errorf("got %v after %d jobs", err, r.jobs(ps.OpDetail))
	}
	r.run("check_collisions", alongR, "loaded as United")
}
