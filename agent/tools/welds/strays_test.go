package welds_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/store/msg"
)

func TestAFarMoveNeedsConfirming(t *testing.T) {
	r := smallRig(t)
	slipped := head + strings.Replace(rowsA, "A2,1050", "A2,10500", 1)
	for list, says := range map[string]string{
		head + "A1,5400,3000,600\n":                     "A1 (5561 mm)", // in the world
		head + "A1,1000,400,500\n":                      "A1 (800 mm)",  // the other side's
		head + "A1,1000,-400,900\nA2,1050,-900,500\n":   "A2 (490 mm), A1 (400 mm)",
		head + "A1,1000,-400,500\nA2,5410,3050,600\n\n": "A2 (5567 mm)",
		slipped: "A2 (9450 mm)",
	} {
		r.run(compareTool, r.on(list), says)
		r.refuses(importTool, r.on(list), "list_misfit", says, "far_moves")
	}
	r.run(importTool, r.on(head+strings.Replace(rowsA, "A1,1000", "A1,700", 1)), "A1 (300 mm)")
	r.run(importTool, r.on(slipped, `"far_moves": true`), "A2 (9450 mm)")
	r.allSame(r.on(slipped, inST010), 6)
}

func TestNewWeldsOffEveryPartAreNamedFirst(t *testing.T) {
	l := twoStations()
	l.add(fake.Object{ID: "roof", Name: "Roof", Type: ps.Part, Place: car, Box: geom.Box{1000, -600, 1400, 3000, 600, 1420}})
	r := rigOn(t, &l.Cell)
	list := r.on(head + "OnRoof,2000,0,1430\nNearA6,1500,-300,500\nInWorld,5000,4000,1530\n")
	const stray = "near no weld of the study (1): InWorld."
	r.run(compareTool, list, stray)
	r.says(must(r.Preview(importTool, list)).Warnings[0].In(msg.English), "", []string{stray})
	r.refuses(importTool, r.on(head+"N1,1.5,-0.3,0.5\n"), "list_misfit", "in metres")
}

func TestAnImportNamesThePointsThatHaveNoLocation(t *testing.T) {
	l := twoStations()
	l.add(fake.Object{ID: "bare", Name: "Bare", Type: ps.WeldPoint, Place: fake.Place{XYZ: car.Pose().Apply(geom.Vec{1450, -300, 500})}})
	r := rigOn(t, &l.Cell)
	r.run(importTool, r.on(head+"Bare,1450,-300,500\n", `"borrow_orientation": true, "operation": "ST010_WELD"`), "join no path (1): Bare.", "drag them")
}

func TestATiltedNormalIsNamedAndASpinIsNot(t *testing.T) {
	r := smallRig(t) // in the car, its locations have the angles 170, 10, -60
	const angles = "Name,X,Y,Z,RX (deg),RY (deg),RZ (deg)\n"
	spun := geom.At(geom.Vec{}, geom.Vec{170, 10, -60}).Mul(geom.At(geom.Vec{}, geom.Vec{2: 40})).RPY()
	list := r.on(angles + fmt.Sprintf("A1,1000,-400,500,140,10,-60\nA2,1050,-410,500,-10,10,-60\nA3,1130,-400,540,%f,%f,%f\n", spun[0], spun[1], spun[2]))
	r.run(compareTool, list, "2 same", "1 turned", "(1): A1 (30.0°).")
	r.run(importTool, list, "Nothing was changed", "(1): A1 (30.0°).")
}

// withoutBounds is a PS whose unit for bounds did not compile.
type withoutBounds struct{ *ps.Queue }

func (w withoutBounds) Exchange(ctx context.Context, report ps.Report) (ps.Orders, error) {
	orders, err := w.Queue.Exchange(ctx, report)
	for i, job := range orders.Jobs {
		if strings.Contains(string(job.Args), `"bounds"`) {
			orders.Jobs[i].Op = "bounds"
		}
	}
	return orders, err
}

func TestAListIsImportedThoughPSCannotMeasureParts(t *testing.T) {
	r := rigOn(t, nil)
	r.Fake = fake.New(&twoStations().Cell)
	if err := r.Fake.Attach(t.Context(), withoutBounds{r.Queue}); err != nil {
		t.Fatal(err)
	}
	list := r.on(head + "OnRoof,2000,0,1430\n")
	r.run(compareTool, list, "could not be checked")
	r.run(importTool, list, "could not be checked")
}
