package robots_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/robots"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/store/msg"
)

// The robot of the small cells is moved and turned, and has a gun.
var (
	kuka   = &kin.Models[0]
	base   = geom.At(geom.Vec{500, -300, 200}, geom.Vec{2: 30})
	gunTCP = geom.At(geom.Vec{-200, 0, 400}, geom.Vec{2: 180})
	easy   = geom.Joints{10, -70, 80, 20, 45, 40}
)

func place(pose geom.Pose) string {
	xyz, rpy := pose.XYZ(), pose.RPY()
	return fmt.Sprintf(`"xyz": [%v, %v, %v], "rpy": [%v, %v, %v]`, xyz[0], xyz[1], xyz[2], rpy[0], rpy[1], rpy[2])
}

// object writes an object of a cell file, whose id is its name.
func object(name string, kind ps.Type, fields ...string) string {
	return fmt.Sprintf(`{%s}`, strings.Join(append([]string{fmt.Sprintf(`"id": %q, "name": %q, "type": %q`, name, name, kind)}, fields...), ", "))
}

// welder is a robot NAME with the gun NAME_Gun and the path NAME_WELD.
func welder(name string, arm *kin.Model, at geom.Pose, fields ...string) string {
	return strings.Join([]string{
		object(name, ps.Robot, append(fields, place(at), fmt.Sprintf(`"model": %q, "box": [-300, -300, 0, 300, 300, 500]`, arm.Model))...),
		object(name+"_Gun", ps.Gun, fmt.Sprintf(`"robot": %q, "tcp": {%s}, "box": [-250, -50, 0, 50, 50, 400]`, name, place(gunTCP))),
		object(name+"_WELD", ps.Operation, fmt.Sprintf(`"robot": %q, "gun": "%s_Gun"`, name, name)),
	}, ",")
}

func weld(name, path string, at geom.Pose, fields ...string) string {
	return object(name, ps.WeldLocation, append(fields, fmt.Sprintf(`"parent": %q`, path), place(at))...)
}

// tip is where the gun of the small cells' robot is at some joints.
func tip(joints geom.Joints) geom.Pose { return base.Mul(kuka.Forward(joints)).Mul(gunTCP) }

func shifted(pose geom.Pose, by geom.Vec) geom.Pose { return geom.Identity.WithXYZ(by).Mul(pose) }

// rig lets a test count jobs, and rewrite answers as another PS would give them.
type rig struct {
	*tooltest.Rig
	t testing.TB

	mu       sync.Mutex
	ops      map[string]ps.Op
	rewrites map[ps.Op]func([]byte) []byte
	broken   ps.Op
}

// cellRig opens a cell with these further top-level fields, and objects.
func cellRig(t testing.TB, top string, objects ...string) *rig {
	t.Helper()
	cell, err := fake.Parse(fmt.Appendf(nil, `{%s "objects": [%s]}`, top, strings.Join(objects, ",")))
	if err != nil {
		t.Fatal(err)
	}
	return openRig(t, cell)
}

func openRig(t testing.TB, cell *fake.Cell) *rig {
	r := &rig{Rig: tooltest.New(t, nil), t: t, ops: map[string]ps.Op{}, rewrites: map[ps.Op]func([]byte) []byte{}}
	r.Add(robots.Tools()...)
	r.Fake = fake.New(cell)
	if err := r.Fake.Attach(t.Context(), r); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) Exchange(ctx context.Context, report ps.Report) (ps.Orders, error) {
	report.Answers = slices.Clone(report.Answers)
	for i, answer := range report.Answers {
		r.mu.Lock()
		rewrite := r.rewrites[r.ops[answer.Job]]
		broken := r.ops[answer.Job] == r.broken
		r.mu.Unlock()
		if broken {
			report.Answers[i] = ps.Answer{Job: answer.Job, Fault: &ps.Fault{Code: ps.FaultUnsupported}}
		} else if rewrite != nil && answer.Fault == nil {
			report.Answers[i].Result = rewrite(answer.Result)
		}
	}
	orders, err := r.Queue.Exchange(ctx, report)
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, job := range orders.Jobs {
		r.ops[job.ID] = job.Op
	}
	return orders, err
}

// without makes an operation fail, as in a PS for which its unit cannot be built.
func (r *rig) without(op ps.Op) *rig {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.broken = op
	return r
}

func (r *rig) jobs(op ps.Op) (count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, sent := range r.ops {
		if sent == op {
			count++
		}
	}
	return count
}

func rewrite[Answer any](r *rig, op ps.Op, change func(*Answer)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.rewrites[op] = func(encoded []byte) []byte {
		var answer Answer
		err := json.Unmarshal(encoded, &answer)
		if err == nil {
			change(&answer)
			encoded, err = json.Marshal(answer)
		}
		if err != nil {
			r.t.Error(err)
		}
		return encoded
	}
}

// answer is a result with its rows.
type answer struct {
	tool.Result
	rows *table.Table
	t    testing.TB
}

// run calls a tool, whose text must hold the phrases and have no hole left in either language.
func (r *rig) run(name, arguments string, phrases ...string) answer {
	r.t.Helper()
	result := r.Run(name, arguments, phrases...)
	a := answer{Result: result, t: r.t}
	if result.Table != "" {
		a.rows = r.Rows(result.Table)
		if strings.HasPrefix(name, "check_") || name == "reach_matrix" {
			r.sortAsInTheCell(a.rows)
		}
	}
	return a
}

// sortAsInTheCell undoes a check's order, which puts problems first, so that a test lists
// its rows as it listed its objects.
func (r *rig) sortAsInTheCell(rows *table.Table) {
	position := map[string]int{}
	for i, o := range r.Fake.Snapshot().Objects {
		position[o.ID] = i
	}
	of := func(row []any) int {
		id, _, _ := strings.Cut(table.Text(row[0]), "@")
		return position[id]
	}
	slices.SortStableFunc(rows.Rows, func(a, b []any) int { return of(a) - of(b) })
}

func (r *rig) refuses(name, arguments string, want msg.Entry, phrase string) {
	r.t.Helper()
	if _, err := r.Call(name, arguments); !want.Is(err) || !strings.Contains(err.Error(), phrase) {
		r.t.Errorf("%s %s: got %v, want %s with %q", name, arguments, err, want, phrase)
	}
}

// spell gives some columns of each row.
func (a answer) spell(columns string) (rows []string) {
	for _, row := range a.rows.Rows {
		var cells []string
		for column := range strings.FieldsSeq(columns) {
			if cell := row[a.rows.Column(column)]; cell == nil {
				cells = append(cells, "-")
			} else {
				cells = append(cells, table.Text(cell))
			}
		}
		rows = append(rows, strings.Join(cells, " "))
	}
	return rows
}

func (a answer) has(columns string, want ...string) answer {
	a.t.Helper()
	if got := a.spell(columns); !slices.Equal(got, want) {
		a.t.Errorf("%s:\n got %q\nwant %q\n%s", columns, got, want, a.Text)
	}
	return a
}

func (a answer) number(row int, column string) float64 {
	if number, ok := a.rows.Rows[row][a.rows.Column(column)].(float64); ok {
		return number
	}
	return math.NaN()
}

func (a answer) joints(row int) (joints geom.Joints) {
	for i := range joints {
		joints[i] = a.number(row, fmt.Sprint("j", i+1))
	}
	return joints
}
