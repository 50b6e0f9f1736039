package welds_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"txagent/agent/files"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/agent/tools/robots"
	"txagent/agent/tools/tables"
	"txagent/agent/tools/welds"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/store/msg"
)

const (
	compareTool = "compare_weld_list"
	importTool  = "import_weld_points"
	mirrorTool  = "mirror_weld_points"
)

type rig struct {
	*tooltest.Rig
	t       testing.TB
	uploads *files.Uploads
}

func rigOn(t testing.TB, cell *fake.Cell) rig {
	r := rig{Rig: tooltest.New(t, cell), t: t}
	r.uploads = files.NewUploads(r.DB, r.Tables, t.TempDir())
	r.Add(welds.Tools(r.Exports)...)
	r.Add(robots.Tools()...)
	r.Add(tables.Tools(r.Tables, r.Exports)...)
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// car is where the body stands in the test cell.
var car = fake.Place{XYZ: geom.Vec{5000, 2000, 100}, RPY: geom.Vec{0, 0, 90}}

// line builds a cell whose stations have a group in each tree and one path.
type line struct{ fake.Cell }

func newLine(stations ...string) *line {
	l := &line{fake.Cell{Name: "Line"}}
	l.add(fake.Object{ID: "car", Name: "Car", Type: ps.Frame, Place: car})
	for _, part := range []string{"P1", "P2", "P3"} {
		l.add(fake.Object{ID: part, Name: part, Type: ps.Part})
	}
	l.add(fake.Object{ID: "line-w", Name: "UB", Type: ps.Group, Tree: "welds"}, fake.Object{ID: "line-o", Name: "UB", Type: ps.Group, Tree: "operations"})
	for _, s := range stations {
		l.add(
			fake.Object{ID: s + "-w", Name: s, Type: ps.Group, Tree: "welds", Parent: "line-w"},
			fake.Object{ID: s + "-o", Name: s, Type: ps.Group, Tree: "operations", Parent: "line-o"},
			fake.Object{ID: s + "-p", Name: s + "_WELD", Type: ps.Operation, Parent: s + "-o"},
		)
	}
	return l
}

func (l *line) add(objects ...fake.Object) { l.Objects = append(l.Objects, objects...) }

// weld adds a point, whose id is "p" and its name, and a location, "l" and its name.
func (l *line) weld(station, name string, inCar geom.Vec, parts ...string) {
	at := car.Pose().Apply(inCar)
	l.add(
		fake.Object{ID: "p" + name, Name: name, Type: ps.WeldPoint, Parent: station + "-w", Place: fake.Place{XYZ: at}, Parts: parts},
		fake.Object{ID: "l" + name, Name: name, Type: ps.WeldLocation, Parent: station + "-p", WeldPoint: "p" + name, Place: fake.Place{XYZ: at, RPY: geom.Vec{170, 10, 30}}},
	)
}

const (
	head = "Name,X,Y,Z,Part 1,Part 2\n"
	// The lists of the two stations, as the study has them.
	rowsA = "A1,1000,-400,500,P1,P2\nA2,1050,-410,500,P1,P2\nA3,1130,-400,540,P1,P2\nA4,1200,-470,520,P1,P2\nA5,1310,-400,610,P1,P2\nA6,1400,-300,500,P1,P2\n"
	rowsB = "B1,3000,-400,700,P2,P3\nB2,3070,-380,700,P2,P3\nB3,3100,-450,760,P2,P3\n"
	// revised has one of each change to ST010.
	revised = head + "A1,1000,-400,500,P2,P1\nA2,1050,-410,502.5,P1,P2\nN3,1131,-400,540,P1,P2\nA4,1200,-470,520,P1,P3\nA5,1310,-400,610.4,P1,P2\nN7,1500,-350,500,P1,P3\n"
	changes = "moved A2 A2 2.5|renamed N3 A3 1|stack_changed A4 A4 0|only_in_list N7  |only_in_study  A6 |same A1 A1 0|same A5 A5 0.4"
)

func twoStations() *line {
	l := newLine("ST010", "ST020")
	for row := range strings.Lines(rowsA + rowsB) {
		var name, first, second string
		var at geom.Vec
		must(fmt.Sscan(strings.ReplaceAll(row, ",", " "), &name, &at[0], &at[1], &at[2], &first, &second))
		l.weld(map[byte]string{'A': "ST010", 'B': "ST020"}[name[0]], name, at, first, second)
	}
	return l
}

func smallRig(t testing.TB) rig { return rigOn(t, &twoStations().Cell) }

// upload gives the handle of a file's first table.
func (r rig) upload(name, content string) string {
	r.t.Helper()
	upload, err := r.uploads.Add(r.t.Context(), name, strings.NewReader(content), "")
	if err == nil && upload.InDoubt { // the user chooses, and these files are named after their encodings
		upload, err = r.uploads.Reread(r.t.Context(), upload.ID, strings.Replace(strings.TrimSuffix(name, ".csv"), "windows", "windows-", 1))
	}
	if err != nil {
		r.t.Fatalf("%s: %v", name, err)
	}
	return upload.Tables[0].Handle
}

// on gives the arguments for a csv in the car's frame, with any further ones.
func (r rig) on(csv string, more ...string) string {
	r.t.Helper()
	return inCar(r.upload("list.csv", csv), more...)
}

func inCar(handle string, more ...string) string {
	return `{` + strings.Join(append(more, `"frame": "Car", "table": "`+handle+`"`), ", ") + `}`
}

const inST010 = `"root": "ST010"`

// book saves sheets, each a name and then rows of cells between commas, with numbers as numbers.
func book(edit func(*excelize.File), sheets ...string) string {
	f := excelize.NewFile()
	for i := 0; i < len(sheets); i += 2 {
		must(f.NewSheet(sheets[i]))
		for r, row := range strings.Split(sheets[i+1], "\n") {
			for c, text := range strings.Split(row, ",") {
				must(0, f.SetCellDefault(sheets[i], must(excelize.CoordinatesToCellName(c+1, r+1)), text))
			}
		}
	}
	must(0, f.DeleteSheet("Sheet1"))
	if edit != nil {
		edit(f)
	}
	return must(f.WriteToBuffer()).String()
}

// run calls a tool, whose text must hold the phrases and have no hole left in either language.
func (r rig) run(name, arguments string, phrases ...string) tool.Result {
	r.t.Helper()
	result, err := r.Call(name, arguments)
	if err != nil {
		r.t.Fatalf("%s %s: %v", name, arguments, err)
	}
	r.says(result.Text, result.Summary.In(msg.English)+result.Summary.In(msg.Chinese), phrases)
	return result
}

func (r rig) says(text, bothLanguages string, phrases []string) {
	r.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			r.t.Errorf("no %q in\n%s", phrase, text)
		}
	}
	if strings.Contains(bothLanguages, "{") {
		r.t.Errorf("a hole is left in %s", bothLanguages)
	}
}

// refuses checks that a call fails with a code, and leaves the study alone.
func (r rig) refuses(name, arguments, code string, phrases ...string) {
	r.t.Helper()
	before := r.Fake.Snapshot()
	result, err := r.Call(name, arguments)
	if err == nil || msg.From(err).Code() != code {
		r.t.Fatalf("%s %s: got %v %s, want %s", name, arguments, err, result.Text, code)
	}
	r.says(tool.Failed(err).Text, err.Error()+msg.From(err).In(msg.Chinese), phrases)
	r.isAs(before)
}

func (r rig) isAs(before *fake.Cell) {
	r.t.Helper()
	if after := r.Fake.Snapshot(); !reflect.DeepEqual(before, after) {
		r.t.Errorf("the study changed from\n%s\nto\n%s", must(before.Encode()), must(after.Encode()))
	}
}

// cells gives columns of a result's table, with bars between the rows.
func (r rig) cells(result tool.Result, columns string) string {
	rows := r.Rows(result.Table)
	lines := make([]string, len(rows.Rows))
	for i, row := range rows.Rows {
		var texts []string
		for column := range strings.FieldsSeq(columns) {
			texts = append(texts, table.Text(row[rows.Column(column)]))
		}
		lines[i] = strings.Join(texts, " ")
	}
	return strings.Join(lines, "|")
}

func (r rig) compares(arguments, want string, phrases ...string) {
	r.t.Helper()
	r.equal(r.cells(r.run(compareTool, arguments, phrases...), "status name study_name distance"), want)
}

func (r rig) allSame(arguments string, count int) {
	r.t.Helper()
	r.equal(r.cells(r.run(compareTool, arguments), "status")+"|", strings.Repeat("same|", count))
}

func (r rig) equal(got, want any) {
	r.t.Helper()
	if !reflect.DeepEqual(got, want) {
		r.t.Errorf("got  %v\nwant %v", got, want)
	}
}

// find gives the one object of a type and name, or the zero object if there is none.
func (r rig) find(kind ps.Type, name string) (found fake.Object) {
	r.t.Helper()
	for _, o := range r.Fake.Snapshot().Objects {
		if o.Type == kind && o.Name == name {
			if found.ID != "" {
				r.t.Errorf("two of %s %s", kind, name)
			}
			found = o
		}
	}
	return found
}

// poseInCar is where a location or a via is.
func (r rig) poseInCar(kind ps.Type, name string) geom.Pose {
	return car.Pose().Inverse().Mul(r.find(kind, name).Pose())
}

// weldNames lists the study's weld points.
func (r rig) weldNames() string {
	var names []string
	for _, o := range r.Fake.Snapshot().Objects {
		if o.Type == ps.WeldPoint {
			names = append(names, o.Name)
		}
	}
	return strings.Join(names, " ")
}
