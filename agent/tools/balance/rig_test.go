package balance_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"

	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/balance"
	"txagent/agent/tools/paths"
	"txagent/agent/tools/robots"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/kin"
	"txagent/store/msg"
)

// object writes an object of a cell file, whose id is its name.
func object(name string, kind ps.Type, fields ...string) string {
	return "{" + strings.Join(append([]string{fmt.Sprintf(`"id": %q, "name": %q, "type": %q`, name, name, kind)}, fields...), ", ") + "}"
}

// welder is a robot NAME that faces along X from a Y, with a gun and the path NAME_WELD.
func welder(name string, y float64, fields ...string) string {
	return strings.Join([]string{
		object(name, ps.Robot, append(fields, fmt.Sprintf(`"xyz": [0, %v, 0], "model": %q, "joints": [0, -90, 90, 0, 90, 0]`, y, kin.Models[0].Model))...),
		object(name+"_Gun", ps.Gun, fmt.Sprintf(`"robot": %q, "tcp": {"xyz": [0, 0, 300]}`, name)),
		object(name+"_WELD", ps.Operation, fmt.Sprintf(`"robot": %q, "gun": "%s_Gun"`, name, name)),
	}, ",")
}

// pair is two robots, which both reach what is at a Y of about zero.
var pair = welder("A", -1000) + "," + welder("B", 1000)

// weld is a location in a robot's path, made from above.
func weld(name, robot string, x, y float64, fields ...string) string {
	return object(name, ps.WeldLocation, append(fields, fmt.Sprintf(`"parent": "%s_WELD", "xyz": [%v, %v, 600], "rpy": [180, 0, 0]`, robot, x, y))...)
}

// seam is welds W1, W2, … that both of the pair reach.
func seam(robot string, count int) string {
	var welds []string
	for i := range count {
		welds = append(welds, weld(fmt.Sprint("W", i+1), robot, 1400+20*float64(i), 0))
	}
	return strings.Join(welds, ",")
}

type rig struct {
	*tooltest.Rig
	t testing.TB
}

func open(t testing.TB, cell *fake.Cell) rig {
	r := rig{tooltest.New(t, cell), t}
	r.Add(slices.Concat(balance.Tools(), paths.Tools(), robots.Tools())...)
	return r
}

func cellOf(t testing.TB, objects ...string) *fake.Cell {
	t.Helper()
	cell, err := fake.Parse([]byte(`{"objects": [` + strings.Join(objects, ",") + `]}`))
	if err != nil {
		t.Fatal(err)
	}
	return cell
}

type answer struct {
	tool.Result
	data gjson.Result
	rows []map[string]string
	t    testing.TB
}

// run calls a tool, whose text must hold the phrases and have no hole left in either language.
func (r rig) run(name, arguments string, phrases ...string) answer {
	r.t.Helper()
	result, err := r.Call(name, arguments)
	if err != nil {
		r.t.Fatalf("%s: %v", arguments, err)
	}
	for _, phrase := range phrases {
		if !strings.Contains(result.Text, phrase) {
			r.t.Errorf("%s: no %q in\n%s", arguments, phrase, result.Text)
		}
	}
	if words := result.Summary.In(msg.English) + result.Summary.In(msg.Chinese); strings.Contains(words, "{") {
		r.t.Errorf("a hole is left in %s", words)
	}
	data, err := json.Marshal(result.Data)
	if err != nil {
		r.t.Fatal(err)
	}
	a, rows := answer{Result: result, data: gjson.ParseBytes(data), t: r.t}, r.Rows(result.Table)
	for _, cells := range rows.Rows {
		row := map[string]string{}
		for i, column := range rows.Columns {
			row[column] = table.Text(cells[i])
		}
		a.rows = append(a.rows, row)
	}
	return a
}

func (r rig) balance(arguments string, phrases ...string) answer {
	r.t.Helper()
	return r.run("balance_welds", arguments, phrases...)
}

// spell gives some columns of each row.
func (a answer) spell(columns string) (rows []string) {
	for _, row := range a.rows {
		var cells []string
		for column := range strings.FieldsSeq(columns) {
			cells = append(cells, row[column])
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return rows
}

// has wants these rows, in any order.
func (a answer) has(columns string, want ...string) answer {
	a.t.Helper()
	if got := slices.Sorted(slices.Values(a.spell(columns))); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		a.t.Errorf("%s:\n got %q\nwant %q\n%s", columns, got, want, a.Text)
	}
	return a
}
