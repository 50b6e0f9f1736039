package welds_test

import (
	"testing"

	"txagent/agent/tools/welds"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
)

// stackCell has two sheets, one on the other, with welds on them and off them.
func stackCell() *fake.Cell {
	frame := geom.At(geom.Vec{1000, 200, 700}, geom.Vec{30, 20, 10})
	placed := func(xyz, rpy geom.Vec) fake.Place {
		pose := frame.Mul(geom.At(xyz, rpy))
		return fake.Place{XYZ: pose.XYZ(), RPY: pose.RPY()}
	}
	cell := &fake.Cell{Objects: []fake.Object{
		{ID: "upper", Name: "Upper", Type: ps.Part, Place: placed(geom.Vec{}, geom.Vec{}), Box: geom.Box{0, 0, 0, 500, 100, 1.5}},
		{ID: "lower", Name: "Lower", Type: ps.Part, Place: placed(geom.Vec{}, geom.Vec{}), Box: geom.Box{0, 0, -1.5, 900, 100, 0}},
		{ID: "path", Name: "Path", Type: ps.Operation},
	}}
	for _, w := range []struct {
		name     string
		xyz, rpy geom.Vec
	}{
		{"Square", geom.Vec{50, 50, 1.5}, geom.Vec{2: 70}},
		{"Flipped", geom.Vec{100, 50}, geom.Vec{180, 8}},
		{"Tilted", geom.Vec{150, 50}, geom.Vec{25}},
		{"Lying", geom.Vec{200, 8}, geom.Vec{90}},
		{"Above", geom.Vec{250, 50, 100}, geom.Vec{40}},
		{"Past", geom.Vec{520, 50}, geom.Vec{}},
	} {
		at := placed(w.xyz, w.rpy)
		cell.Objects = append(cell.Objects, fake.Object{ID: w.name, Name: w.name, Type: ps.WeldPoint, Place: at, Parts: []string{"upper", "lower"}},
			fake.Object{ID: w.name + "_l", Name: w.name, Type: ps.WeldLocation, Parent: "path", WeldPoint: w.name, Place: at})
	}
	return cell
}

func TestAuditFindsAWeldOffItsPartsAndANormalThatIsNotTheSheets(t *testing.T) {
	r := rigOn(t, stackCell())
	r.equal(r.cells(r.run("audit_weld_points", `{}`, "Held against their parts: 6"), "name problem other distance angle"),
		"Tilted off_normal Path/Tilted  25|Lying off_normal Path/Lying  90|Above off_part Lower 100 |Past off_part Upper 20 ")
}

func TestAuditSaysWhatItCouldNotHoldAgainstAPart(t *testing.T) {
	cell := stackCell()
	cell.Objects[0].Box = geom.Box{}
	r := rigOn(t, cell)
	r.equal(r.cells(r.run("audit_weld_points", `{}`, "not held against Upper (6 times)", "no geometry"), "name"), "Tilted|Lying|Above")
	cell = stackCell()
	cell.NoMeshes = true
	cell.Objects[0].Box[3]++ // so that its mesh is not in the cache
	r = rigOn(t, cell)
	r.equal(r.run("audit_weld_points", `{}`, "No weld was held against its parts").Data, welds.Counts{Checked: 6})
}

func TestTheDemosWeldsAreOffTheirPartsOnlyWhenThoseAreTooLow(t *testing.T) {
	r := rigOn(t, fake.Demo())
	r.equal(r.run("audit_weld_points", `{}`).Data, welds.Counts{Checked: 150, OnParts: 150})
	cell := fake.Demo()
	for i, o := range cell.Objects {
		if o.Type == ps.Part {
			cell.Objects[i].XYZ[2] -= 100
		}
	}
	r = rigOn(t, cell)
	r.equal(r.run("audit_weld_points", `{}`).Data.(welds.Counts).OffPart, 150)
}
