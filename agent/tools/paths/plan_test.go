package paths_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/paths"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/kin"
)

// sheetCell is a robot with a servo C-gun, whose throat opens towards x, at the edge of a level
// sheet. A clamp stands on the edge between the welds b and c. The path has no vias.
func sheetCell(changes ...func(*fake.Cell)) *fake.Cell {
	model := &kin.Models[0]
	home := geom.Joints{0, -110, 100, 0, 100, 0}
	flange := model.Forward(home)
	at := fake.Place{XYZ: flange.XYZ(), RPY: flange.RPY()}
	piece := func(name string, box geom.Box) fake.Object {
		return fake.Object{ID: name, Name: name, Type: ps.Tool, Parent: "Gun", Place: at, Box: box}
	}
	gun := fake.Object{ID: "Gun", Name: "Gun", Type: ps.Gun, Robot: "Robot", Place: at, Box: geom.Box{-340, -20, 10, -300, 20, 500}}
	gun.TCP = &fake.Place{XYZ: geom.Vec{2: 400}}
	gun.Jaw = &fake.Jaw{Box: geom.Box{-6, -6, 300, 6, 6, 400}, Axis: geom.Vec{2: -1}, Stroke: 100}
	cell := &fake.Cell{Name: "Sheet", Objects: []fake.Object{
		{ID: "Robot", Name: "Robot", Type: ps.Robot, Model: model.Model, Joints: home[:], Box: geom.Box{-400, -400, 0, 400, 400, 600}},
		gun, piece("Arm", geom.Box{-340, -20, 460, 6, 20, 500}), piece("Tip", geom.Box{-6, -6, 400, 6, 6, 470}),
		{ID: "TCP2", Name: "TCP2", Type: ps.Frame, Parent: "Gun", Place: at},
		{ID: "Sheet", Name: "Sheet", Type: ps.Part, Box: geom.Box{1900, -900, 899.5, 2900, 900, 900.5}},
		{ID: "Clamp", Name: "Clamp", Type: ps.Device, Box: geom.Box{1860, -40, 850, 1980, 40, 950}},
		{ID: "Path", Name: "Path", Type: ps.Operation, Robot: "Robot", Gun: "Gun"},
	}}
	for i, y := range []float64{-400, -200, 200, 400} {
		addWeld(cell, string(rune('a'+i)), "Path", geom.Vec{1930, y, 900})
	}
	for _, change := range changes {
		change(cell)
	}
	return cell
}

func addWeld(cell *fake.Cell, name, path string, at geom.Vec) {
	cell.Objects = append(cell.Objects,
		fake.Object{ID: "p" + name, Name: name, Type: ps.WeldPoint, Place: fake.Place{XYZ: at}, Parts: []string{"Sheet"}},
		fake.Object{ID: name, Name: name, Type: ps.WeldLocation, Parent: path, WeldPoint: "p" + name, Place: fake.Place{XYZ: at, RPY: geom.Vec{180, 0, 0}}})
}

// withoutMeshes also changes a shape, since those that were read before are shared.
func withoutMeshes(cell *fake.Cell) {
	cell.NoMeshes = true
	object(cell, "Clamp").Box[5]++
}

const (
	thePath = `{"operation": "Path"}`
	healthy = "After: unreachable 0, singular or near a limit 0, collisions 0, too near 0, not checked 0"
)

func (r rig) welds(path string) string {
	return strings.Join(slices.DeleteFunc(r.inside(path), func(id string) bool { return len(id) > 1 }), " ")
}

func (r rig) point(id string) fake.Object { return *object(r.Fake.Snapshot(), id) }

func TestAPlannedPathRunsIsLeftAloneAndGoesBack(t *testing.T) {
	r := start(t, sheetCell())
	unchanged := r.remember()
	planned := r.Run("plan_path", thePath, healthy, "Play the path")
	if strings.Count(planned.Text, "collisions 0") != 1 {
		t.Errorf("the path was clear before: %s", planned.Text)
	}
	points := r.inside("Path")
	for _, id := range points {
		if p := r.point(id); p.Type == ps.Via && (p.Joints == nil || p.Opening == nil) {
			t.Errorf("%s has no posture", id)
		}
	}
	if first, last := r.point(points[0]), r.point(points[len(points)-1]); r.welds("Path") != "a b c d" || first.Place != last.Place {
		t.Errorf("got %v", points)
	}
	asPlanned := r.remember()
	r.Run("plan_path", thePath, "runs as it is")
	asPlanned()
	r.Fake.Reload()
	r.revert(planned.Change)
	unchanged()
}

func TestPlanningKeepsTheUsersWork(t *testing.T) {
	r := start(t, sheetCell(func(cell *fake.Cell) {
		via := func(name string, at geom.Vec, move fake.Move) fake.Object {
			return fake.Object{ID: name, Name: name, Type: ps.Via, Parent: "Path", Place: fake.Place{XYZ: at, RPY: geom.Vec{180, 0, 0}}, Move: move}
		}
		cell.Objects = slices.Insert(cell.Objects, slices.IndexFunc(cell.Objects, func(o fake.Object) bool { return o.ID == "c" }),
			via("stray", geom.Vec{1900, 0, 900}, fake.Move{Motion: ps.LinearMove, Speed: new(250.0)}),
			via("signal", geom.Vec{1500, 0, 1200}, fake.Move{Commands: []string{"WAIT FOR $IN[1]"}}),
			via("TipDress", geom.Vec{1400, 300, 1200}, fake.Move{}))
	}))
	unchanged := r.remember()
	planned := r.Run("plan_path", with(thePath, `"order": "best"`), healthy, "deleted: 1")
	points := r.inside("Path")
	place := func(id string) int { return slices.Index(points, id) }
	if place("stray") >= 0 || place("signal") < max(place("a"), place("b")) || place("TipDress") < place("signal") || r.point("signal").Commands == nil {
		t.Errorf("got %v", points)
	}
	r.Run("plan_path", with(thePath, `"order": "best"`), "runs as it is")
	r.revert(planned.Change)
	unchanged()
}

func TestAWeldThatCannotBeMadeLeavesThePathWithItsReason(t *testing.T) {
	r := start(t, sheetCell(func(cell *fake.Cell) {
		addWeld(cell, "e", "Path", geom.Vec{2300, 0, 900})
		object(cell, "e").Commands = []string{"SET 1"}
		deep := fake.Object{ID: "Deep", Name: "Deep", Type: ps.Gun, Place: fake.Place{XYZ: geom.Vec{-3000}}, Box: geom.Box{-5, -5, 10, 5, 5, 395}}
		deep.TCP = &fake.Place{XYZ: geom.Vec{2: 400}}
		cell.Objects = append(cell.Objects, deep)
	}))
	unchanged := r.remember()
	planned := r.Run("plan_path", thePath, "Take e out of", "not complete", "“e” cannot be made. At best, “Gun", "into “Sheet”", "these guns: Deep", "leave their paths (1): e", healthy)
	if r.welds("Path") != "a b c d" || r.welds("") != "e" || r.Records(planned)[0]["status"] != "unmade" {
		t.Errorf("got %v", r.Records(planned))
	}
	r.Run("plan_path", thePath, "runs as it is", "still in no path (1): e")
	r.Run("study_guns", `{"guns": ["Gun", "Deep"], "names": ["a", "e"]}`, "Gun 1, Deep 2", "any gets to: Deep.", "into “Sheet”", "left to Process Simulate")
	r.revert(planned.Change)
	unchanged()
}

func TestWhatCannotBePlannedIsRefusedWithItsCause(t *testing.T) {
	without := func(ids ...string) func(*fake.Cell) {
		return func(cell *fake.Cell) {
			cell.Objects = slices.DeleteFunc(cell.Objects, func(o fake.Object) bool { return slices.Contains(ids, o.ID) })
			object(cell, "Path").Gun = ""
		}
	}
	for _, c := range []struct {
		want, more string
		change     func(*fake.Cell)
	}{
		{"has no robot", "", func(cell *fake.Cell) { object(cell, "Path").Robot = "" }},
		{"has no gun", "", without("Gun", "Arm", "Tip", "TCP2")},
		{"not available", "", withoutMeshes},
		{"“Sheet” has no geometry", "", func(cell *fake.Cell) { object(cell, "Sheet").Box = geom.Box{} }},
		{"no real orientation", "", func(cell *fake.Cell) { object(cell, "b").Unoriented, object(cell, "b").RPY = true, geom.Vec{} }},
		{"cannot stand at its home", "", func(cell *fake.Cell) { object(cell, "Clamp").Box = geom.Box{700, -500, 1300, 1800, 500, 1900} }},
		{"None of its welds", `, "j4": [-1, 1], "j6": [-1, 1]`, nil},
		{"cannot be planned", `, "clearance": 900`, nil},
		{"cannot be negative", `, "clearance": -1`, nil},
		{"lower angle first", `, "j6": [5, -5]`, nil},
	} {
		t.Run(c.want, func(t *testing.T) {
			cell := sheetCell()
			if c.change != nil {
				c.change(cell)
			}
			r := start(t, cell)
			unchanged := r.remember()
			_, err := r.Call("plan_path", `{"operation": "Path"`+c.more+`}`)
			r.fails(err, c.want)
			unchanged()
		})
	}
}

// watched calls see before each job.
func watched(t *testing.T, cell *fake.Cell, see func(rig, ps.Job)) rig {
	r := rig{t, tooltest.New(t, nil)}
	r.Add(paths.Tools()...)
	r.Watch(cell, func(job ps.Job) { see(r, job) })
	return r
}

func TestAPlanIsRefusedIfAClampMovesBeforeApproval(t *testing.T) {
	r := start(t, sheetCell())
	_, approval, err := r.Gate.Call(t.Context(), tool.Caller{Name: "test"}, "plan_path", []byte(thePath))
	r.must(err)
	r.Fake.Move("Clamp", geom.Shift(geom.Vec{1: 5}))
	unchanged := r.remember()
	result, err := r.Gate.Answer(t.Context(), approval.ID, true, "")
	if !strings.Contains(fmt.Sprint(result, err), "worked out from has changed") {
		t.Errorf("got %v, %v", result, err)
	}
	unchanged()
}

func TestNothingIsProposedIfPSFindsWhatTheWorkcellDidNot(t *testing.T) {
	r := watched(t, sheetCell(), func(r rig, job ps.Job) {
		if job.Op == ps.OpCollide {
			r.Fake.Move("Clamp", geom.Shift(geom.Vec{-250, 200}))
		}
	})
	_, err := r.Call("plan_path", thePath)
	r.fails(err, "Nothing is proposed", "Clamp")
	r.holds("Path: a b c d")
}

func TestAStoppedPlanIsShownAndNotApplied(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	r := watched(t, sheetCell(), func(_ rig, job ps.Job) {
		if job.Op == ps.OpCollide {
			stop()
		}
	})
	result, _, err := r.Gate.Call(ctx, tool.Caller{Name: "test", Approved: true}, "plan_path", []byte(thePath))
	r.must(err)
	if r.says(result.Text, "Stopped, and nothing was changed"); len(r.Records(result)) <= 4 {
		t.Errorf("got %s", result.Text)
	}
	r.holds("Path: a b c d")
}

func TestOneCallCuresTheDemosCollision(t *testing.T) {
	r := start(t, fake.Demo())
	planned := r.Run("plan_path", `{"operation": "020R03_WELD"}`, "WP2067", healthy)
	if strings.Contains(planned.Text, "cannot be made") {
		t.Error(planned.Text)
	}
}

func TestAssigningMendsTheMovesAroundIt(t *testing.T) {
	r := start(t, sheetCell(func(cell *fake.Cell) {
		addWeld(cell, "e", "", geom.Vec{1930, 600, 900})
		addWeld(cell, "f", "", geom.Vec{2300, 0, 900})
	}))
	r.Run("plan_path", thePath)
	planned := r.inside("Path")
	unchanged := r.remember()
	assigned := r.Run("assign_welds", `{"operation": "Path", "names": ["a", "b", "d", "e", "c"]}`, "planned anew", healthy)
	kept := planned[:slices.Index(planned, "b")]
	if now := r.inside("Path"); r.welds("Path") != "a b d e c" || !slices.Equal(now[:len(kept)], kept) || strings.Contains(assigned.Text, "lead nowhere") {
		t.Errorf("%v became %v: %s", planned, now, assigned.Text)
	}
	r.revert(assigned.Change)
	unchanged()

	r.revert(r.Run("assign_welds", `{"operation": "Path", "names": ["c", "a"], "keep_vias": true}`, "lead nowhere", "On the move into").Change)
	r.Run("assign_welds", `{"operation": "Path", "names": ["b", "f", "c"]}`, "“f” cannot be made", "will not run")
	faulty := r.inside("Path")
	r.Run("assign_welds", `{"operation": "Path", "names": ["d", "e"]}`, "planned anew")
	if now := r.inside("Path"); r.welds("Path") != "a b f c d e" || !slices.Equal(now[:slices.Index(now, "d")], faulty[:slices.Index(faulty, "d")]) {
		t.Errorf("%v became %v", faulty, now)
	}
}

func TestExternalAxesArePlannedWrittenAndReverted(t *testing.T) {
	for name, change := range map[string]func(*fake.Cell){
		"rail": func(cell *fake.Cell) {
			object(cell, "Robot").Rail = &fake.Rail{Drive: &fake.Drive{Axis: geom.Vec{1: 1}, Range: [2]float64{-500, 3000}}}
			object(cell, "Sheet").Box[4] = 3900
			addWeld(cell, "e", "Path", geom.Vec{1930, 3500, 900})
		},
		"turntable": func(cell *fake.Cell) {
			table := fake.Object{ID: "Table", Name: "Table", Type: ps.Device, Place: fake.Place{XYZ: geom.Vec{2400}}, Box: geom.Box{-99, -99, 0, 99, 99, 800}}
			table.Turntable = &fake.Drive{Axis: geom.Vec{2: 1}, Range: [2]float64{-180, 180}}
			cell.Objects = append(cell.Objects, table)
			object(cell, "Robot").Positioner = "Table"
			addWeld(cell, "e", "Path", geom.Vec{2870, 0, 900})
			for _, id := range strings.Fields("Sheet Clamp a b c d e") {
				object(cell, id).AttachedTo = "Table"
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t, sheetCell(change))
			unchanged := r.remember()
			planned := r.Run("plan_path", thePath, "Welds: 5", healthy)
			if far := r.point("e"); (far.Rail == nil || far.Rail.At == 0) && (far.Turn == nil || *far.Turn == 0) || far.XYZ != r.point("pe").XYZ {
				t.Errorf("got %+v", far)
			}
			r.Run("plan_path", thePath, "runs as it is")
			r.Fake.Reload()
			r.revert(planned.Change)
			unchanged()
		})
	}
}
