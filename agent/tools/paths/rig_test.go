package paths_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/paths"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/store/msg"
)

type rig struct {
	testing.TB
	*tooltest.Rig
}

func start(t testing.TB, cell *fake.Cell) rig {
	r := rig{t, tooltest.New(t, cell)}
	r.Add(paths.Tools()...)
	return r
}

// cellOf takes paths such as "A@R1: home a b home". A point whose name is one letter, with
// or without a number after it, is a weld. With no name before the colon they are in no path.
// An object's id is its name, with a prime for each earlier twin; a weld point's starts with p.
func cellOf(lines ...string) *fake.Cell {
	cell, used := &fake.Cell{Name: "Cell"}, map[string]bool{}
	add := func(o fake.Object) string {
		for o.ID += o.Name; used[o.ID]; {
			o.ID += "'"
		}
		used[o.ID], cell.Objects = true, append(cell.Objects, o)
		return o.ID
	}
	for _, name := range []string{"R1", "R2", "R3"} {
		add(fake.Object{Name: name + "_Gun", Type: ps.Gun, Robot: add(fake.Object{Name: name, Type: ps.Robot, Model: kin.Models[0].Model})})
	}
	for _, line := range lines {
		head, points, _ := strings.Cut(line, ":")
		path := ""
		if name, robot, driven := strings.Cut(head, "@"); driven {
			path = add(fake.Object{Name: name, Type: ps.Operation, Robot: robot, Gun: robot + "_Gun"})
		} else if name != "" {
			path = add(fake.Object{Name: name, Type: ps.Group, Tree: "operations"})
		}
		for i, name := range strings.Fields(points) {
			o := fake.Object{Name: name, Type: ps.Via, Parent: path, Place: fake.Place{XYZ: geom.Vec{1800, float64(i % 500), 900}, RPY: geom.Vec{180, 0, 0}}}
			if len(strings.TrimRight(name, "0123456789")) == 1 {
				o.Type, o.WeldPoint = ps.WeldLocation, add(fake.Object{ID: "p", Name: name, Type: ps.WeldPoint, Place: fake.Place{XYZ: o.XYZ}})
			}
			add(o)
		}
	}
	return cell
}

func object(cell *fake.Cell, id string) *fake.Object {
	return &cell.Objects[slices.IndexFunc(cell.Objects, func(o fake.Object) bool { return o.ID == id })]
}

func (r rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// table takes a header and rows, each with commas between its cells, and gives assign_welds' arguments.
func (r rig) table(header string, lines ...string) string {
	rows := table.New(strings.Split(header, ",")...)
	for _, line := range lines {
		var cells []any
		for cell := range strings.SplitSeq(line, ",") {
			cells = append(cells, cell)
		}
		rows.Add(cells...)
	}
	handle, err := r.Tables.Save("", rows)
	r.must(err)
	return fmt.Sprintf(`{"table": %q}`, handle)
}

func (r rig) plain(lines ...string) string { return r.table("Name,ROBOT,Order", lines...) }

func with(arguments, more string) string {
	return strings.TrimSuffix(arguments, "}") + ", " + more + "}"
}

func (r rig) id(bare string) string { return r.Fake.Object(bare).ID }

func (r rig) assign(arguments string) tool.Result {
	r.Helper()
	result, err := r.Call("assign_welds", arguments)
	r.must(err)
	return result
}

func (r rig) revert(change string) tool.Result {
	r.Helper()
	result, err := r.Revert(change)
	r.must(err)
	return result
}

// holds checks the ids inside a path, as in "A: home a b home'".
func (r rig) holds(lines ...string) {
	r.Helper()
	for _, line := range lines {
		path, want, _ := strings.Cut(line, ":")
		if got := r.inside(path); !slices.Equal(got, strings.Fields(want)) {
			r.Errorf("%s holds %v, want%s", path, got, want)
		}
	}
}

func (r rig) inside(path string) (ids []string) {
	for _, o := range r.Fake.Snapshot().Objects {
		if o.Parent == path && (o.Type == ps.Via || o.Type == ps.WeldLocation) {
			ids = append(ids, o.ID)
		}
	}
	return ids
}

func (r rig) remember() (unchanged func()) {
	before := r.Fake.Snapshot()
	return func() {
		r.Helper()
		if after := r.Fake.Snapshot(); !reflect.DeepEqual(after, before) {
			encoded, _ := after.Encode()
			r.Errorf("the study is not as it was: %.3000s", encoded)
		}
	}
}

func (r rig) says(text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.Errorf("%q is not in: %s", part, text)
		}
	}
}

func (r rig) fails(err error, parts ...string) {
	r.Helper()
	if err == nil {
		r.Fatalf("no error, want %q", parts)
	}
	r.says(err.Error(), parts...)
}

func (r rig) preview(name, arguments string) (_ tool.Preview, warnings string) {
	r.Helper()
	preview, err := r.Preview(name, arguments)
	r.must(err)
	return preview, msg.Lines(preview.Warnings).In(msg.English)
}
