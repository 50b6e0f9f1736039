package tooltest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"txagent/agent/tool"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/store/msg"
)

// Run calls a tool, approved. Its text must hold the phrases, and have no hole left in either language.
func (r *Rig) Run(name, arguments string, phrases ...string) tool.Result {
	r.t.Helper()
	result, err := r.Call(name, arguments)
	if err != nil {
		r.t.Fatalf("%s %s: %v", name, arguments, err)
	}
	for _, phrase := range phrases {
		if !strings.Contains(result.Text, phrase) {
			r.t.Errorf("%s %s: no %q in\n%s", name, arguments, phrase, result.Text)
		}
	}
	if words := result.Summary.In(msg.English) + result.Summary.In(msg.Chinese); strings.Contains(words, "{") {
		r.t.Errorf("%s: a hole is left in %s", name, words)
	}
	return result
}

// Records gives the rows of a result's table, with their cells by column.
func (r *Rig) Records(result tool.Result) (records []map[string]any) {
	r.t.Helper()
	rows := r.Rows(result.Table)
	for _, row := range rows.Rows {
		record := map[string]any{}
		for i, column := range rows.Columns {
			record[column] = row[i]
		}
		records = append(records, record)
	}
	return records
}

// Watch connects a cell to a rig that has none, and calls see before each job runs.
func (r *Rig) Watch(cell *fake.Cell, see func(ps.Job)) {
	r.t.Helper()
	r.Fake = fake.New(cell)
	r.check(r.Fake.Attach(r.t.Context(), Watcher{r.Queue, see}))
}

// Watcher stands between a client and the queue, and calls See for each job that is handed out.
type Watcher struct {
	Queue *ps.Queue
	See   func(ps.Job)
}

// Exchange passes a report on.
func (w Watcher) Exchange(ctx context.Context, report ps.Report) (ps.Orders, error) {
	orders, err := w.Queue.Exchange(ctx, report)
	for _, job := range orders.Jobs {
		w.See(job)
	}
	return orders, err
}

// Welder is a seeded cell: Robot, of any model, with Gun and Path. The welds W1, W2, … lie
// on a panel, tilted and spun at random. Ids are the names.
func Welder(seed uint64, welds int) *fake.Cell {
	random := rand.New(rand.NewPCG(seed, 0))
	within := func(limit float64) float64 { return limit * (2*random.Float64() - 1) }
	base := fake.Place{XYZ: geom.Vec{within(300), within(300), 300 + within(300)}, RPY: geom.Vec{2: within(40)}}
	cell := &fake.Cell{Objects: []fake.Object{
		{ID: "Robot", Name: "Robot", Type: ps.Robot, Place: base, Model: kin.Models[seed%uint64(len(kin.Models))].Model, Box: geom.Box{-450, -400, 0, 450, 400, 1100}},
		{ID: "Gun", Name: "Gun", Type: ps.Gun, Robot: "Robot", TCP: &fake.Place{XYZ: geom.Vec{-450, 0, 550}, RPY: geom.Vec{2: 180}}, Box: geom.Box{-500, -150, 0, 150, 150, 400}},
		{ID: "Path", Name: "Path", Type: ps.Operation, Robot: "Robot", Gun: "Gun"},
	}}
	for i := range welds {
		name := fmt.Sprint("W", i+1)
		at := fake.Place{XYZ: geom.Vec{2300 + within(400), within(800), 900 + within(150)}, RPY: geom.Vec{180 + within(20), within(20), within(180)}}
		cell.Objects = append(cell.Objects, fake.Object{ID: name, Name: name, Type: ps.WeldLocation, Parent: "Path", Place: at})
	}
	return cell
}
