// Package workcelltest builds small workcells of boxes, for tests and benchmarks.
package workcelltest

import (
	"strconv"
	"testing"

	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/ps/mesh"
	"txagent/ps/workcell"
)

// Box is a filled box that stands in the world.
func Box(id string, role workcell.Role, box geom.Box) workcell.Body {
	return workcell.Body{ID: id, Name: id, Role: role, Mesh: mesh.NewSolid(box), Frame: kin.Frame{Link: kin.Ground, Pose: geom.Identity}}
}

// Arm is a KR 210 at the origin, on a floor, with a bar for each link. If rail is above
// 0, it rides that far either way along y.
func Arm(rail float64) workcell.Spec {
	model := &kin.Models[0]
	robot := model.Robot()
	if rail > 0 {
		robot = robot.On(kin.Single(kin.Joint{Name: "rail", Slides: true, Min: -rail, Max: rail}, geom.Vec{0, 1, 0}, geom.Vec{}), 0)
	}
	spec := workcell.Spec{Robot: robot, TCP: robot.Flange, Home: make([]float64, len(robot.Joints))}
	copy(spec.Home, []float64{0, -110, 110, 0, 60, 180})
	base := Box("robot", workcell.Arm, geom.Box{-300, -300, 0, 300, 300, 200})
	base.Frame = robot.Base
	spec.Bodies = []workcell.Body{Box("floor", workcell.Equipment, geom.Box{-5000, -5000, -100, 5000, 5000, 0}), base}
	frames := model.Frames()
	for i, box := range []geom.Box{
		{-200, -200, 210, 400, 200, 600}, {-90, -90, 0, 90, 90, 1100}, {-180, -80, -100, 0, 80, 300},
		{-60, -60, 320, 60, 60, 1150}, {-50, -50, -40, 50, 50, 150}, {-45, -45, -50, 45, 45, 0},
	} {
		link := Box("robot", workcell.Arm, box)
		link.Piece = "link " + strconv.Itoa(i+1)
		link.Frame = kin.Frame{Link: robot.Base.Link + 1 + i, Pose: frames[i]}
		spec.Bodies = append(spec.Bodies, link)
	}
	return spec
}

// WithGun adds a C-gun whose frame is on the flange or, for a fixed gun, on the ground. Its
// throat is 300 mm deep and opens towards x. The fixed tip ends at the TCP, on the side of z.
func WithGun(spec workcell.Spec, mount kin.Frame) workcell.Spec {
	jaw := kin.Single(kin.Joint{Name: "jaw", Slides: true, Max: 120}, geom.Vec{0, 0, -1}, geom.Vec{})
	spec.Jaw = &workcell.Jaw{Joint: len(spec.Home), Jaw: kin.Jaw{Open: 120, Lever: 1}}
	spec.Robot = spec.Robot.With(jaw.At(mount.Pose), mount.Link)
	spec.Home = append(spec.Home, 120)
	spec.TCP = kin.Frame{Link: mount.Link, Pose: mount.Pose.Mul(geom.Identity.WithXYZ(geom.Vec{150, 0, 500}))}
	var frame []mesh.Triangle
	for _, box := range []geom.Box{
		{-200, -60, 5, 120, 60, 200}, {-200, -25, 200, -150, 25, 650}, {-150, -20, 600, 170, 20, 650}, {142, -8, 500, 158, 8, 600},
	} {
		frame = append(frame, mesh.Box(box)...)
	}
	tip := Box("gun", workcell.Gun, geom.Box{142, -8, 250, 158, 8, 500})
	tip.Piece = "jaw"
	tip.Frame = kin.Frame{Link: len(spec.Robot.Links) - 1, Pose: mount.Pose}
	spec.Bodies = append(spec.Bodies, workcell.Body{ID: "gun", Name: "gun", Role: workcell.Gun, Mesh: mesh.New(frame), Frame: mount}, tip)
	return spec
}

// Welder is Arm with the gun on its flange, among some bodies.
func Welder(rail float64, bodies ...workcell.Body) workcell.Spec {
	spec := Arm(rail)
	spec = WithGun(spec, spec.Robot.Flange)
	spec.Bodies = append(spec.Bodies, bodies...)
	return spec
}

// Sheet is a level sheet, 1 mm thick, whose near edge a Welder can weld.
func Sheet() workcell.Body {
	return Box("sheet", workcell.Part, geom.Box{1800, -900, 799.5, 2600, 900, 800.5})
}

// OnSheet is a weld near the edge of Sheet, with the gun hanging down. At a spin of 0 its throat faces the edge.
func OnSheet(y, spin float64) geom.Pose {
	return geom.At(geom.Vec{1830, y, 800}, geom.Vec{180, 0, spin})
}

// New builds a workcell, or fails the test.
func New(t testing.TB, spec workcell.Spec) *workcell.Workcell {
	t.Helper()
	w, err := workcell.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// Reach is the posture nearest to home with the TCP at a pose in the world.
func Reach(t testing.TB, w *workcell.Workcell, pose geom.Pose, opening float64) []float64 {
	t.Helper()
	posture := w.Opened(w.Home, opening)
	flange := w.Robot.FlangeFor(w.TCP, kin.Frame{Link: kin.Ground, Pose: pose}, posture)
	if err := w.Robot.Nearest(posture, flange, posture, nil); err != nil {
		t.Fatal(err)
	}
	return posture
}
