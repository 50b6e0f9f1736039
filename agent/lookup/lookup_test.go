package lookup_test

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/store/msg"
)

const cell = `{"name": "Names", "objects": [
{"id": "s1", "name": "ST010", "type": "group"},
{"id": "c1", "name": "Clamp", "type": "device", "parent": "s1"},
{"id": "fx", "name": "Fixtures", "type": "group", "parent": "s1"},
{"id": "slash", "name": "L/R", "type": "device", "parent": "fx"},
{"id": "at", "name": "Pin@left1", "type": "device", "parent": "fx"},
{"id": "inner", "name": "Table", "type": "device", "parent": "s1"},
{"id": "line", "name": "Line", "type": "group"},
{"id": "s2", "name": "Old", "type": "group", "parent": "line"},
{"id": "c2", "name": "Clamp", "type": "device", "parent": "s2"},
{"id": "s3", "name": "Old", "type": "group"},
{"id": "c3", "name": "Clamp", "type": "device", "parent": "s3"},
{"id": "top", "name": "Table", "type": "device"},
{"id": "n", "name": "1001", "type": "part"},
{"id": "decoy", "name": "c3", "type": "part"},
{"id": "ops", "name": "ST010", "type": "group", "tree": "operations"},
{"id": "o", "name": "Weld", "type": "operation", "parent": "ops"},
{"id": "l1", "name": "WP1", "type": "weld_location", "parent": "o", "weld_point": "w1"},
{"id": "l2", "name": "WP2_L", "type": "weld_location", "parent": "o", "weld_point": "w2"},
{"id": "mfg", "name": "ST010", "type": "group", "tree": "welds"},
{"id": "w1", "name": "WP1", "type": "weld_point", "parent": "mfg"},
{"id": "w2", "name": "WP2", "type": "weld_point", "parent": "mfg"},
{"id": "w3", "name": "Twin", "type": "weld_point", "parent": "mfg"},
{"id": "w4", "name": "Twin", "type": "weld_point", "parent": "mfg"}
]}`

type probeArgs struct {
	lookup.Targets
	lookup.InRoot
	Placed bool `json:"placed,omitzero"`
	Whole  bool `json:"whole,omitzero"`
}

// probe answers with the cell file's ids of what its arguments come to, as "w1+l1 c1".
func probe(ctx context.Context, call *tool.Call, args probeArgs) (tool.Output, error) {
	want := lookup.Want{Kind: lookup.Anything, Also: []string{args.Root}}
	if args.Placed {
		want.Kind = lookup.Placed
	}
	chosen, err := args.Resolve(ctx, call, want)
	if err != nil {
		return tool.Output{}, err
	}
	things := chosen.Things()
	if args.Whole {
		things, err = chosen.Whole(ctx, things)
	} else if args.Root != "" {
		var scope lookup.Scope
		scope, err = chosen.Root(ctx, args.Root)
		things = []lookup.Match{scope.Roots}
	}
	var words []string
	for _, thing := range things {
		words = append(words, strings.ReplaceAll(strings.Join(lookup.IDs(thing), "+"), "@"+chosen.Study.Load, ""))
	}
	return tool.Output{Summary: lookup.TextScopeStudy.With(), Notes: lookup.Notes(chosen.Note), Data: strings.Join(words, " ")}, err
}

func newRig(t testing.TB, cell *fake.Cell) *tooltest.Rig {
	rig := tooltest.New(t, cell)
	rig.Add(tool.Read(tool.Info{Name: "probe"}, probe))
	return rig
}

func namesRig(t *testing.T) *tooltest.Rig {
	parsed, err := fake.Parse([]byte(cell))
	if err != nil {
		t.Fatal(err)
	}
	return newRig(t, parsed)
}

// outcome is the probe's answer, or the key of its error.
func outcome(rig *tooltest.Rig, arguments string) string {
	result, err := rig.Call("probe", arguments)
	if err != nil {
		return string(msg.From(err).Key)
	}
	return result.Data.(string)
}

func TestReferences(t *testing.T) {
	rig := namesRig(t)
	for arguments, want := range map[string]string{
		`"names": ["c1", "ST010/Clamp"]`:                 "c1",
		`"names": ["` + rig.Fake.Object("c3").ID + `"]`:  "c3",
		`"names": ["c3"]`:                                "ambiguous", // one's bare id, another's name
		`"names": ["Clamp"]`:                             "ambiguous",
		`"names": ["Table"]`:                             "ambiguous", // being at the top is no reason to win
		`"names": ["Old/Clamp"]`:                         "c3",
		`"names": ["Line/Old/Clamp"]`:                    "c2",
		`"names": ["L/R", "Fixtures/Pin@left1"]`:         "slash at",
		`"names": ["ST010/Fixtures/L/R", "Pin@left1"]`:   "slash at",
		`"names": ["tures/L/R"]`:                         "not_found.near",
		`"names": ["clamp"]`:                             "not_found.near",
		`"names": [""]`:                                  "not_found.near",
		`"names": ["Nope", "Clamp"]`:                     "not_found.several",
		`"names": ["Clamp", "Nope"]`:                     "ambiguous.several",
		`"names": ["WP1", "l1"]`:                         "w1+l1",
		`"names": ["Weld/WP1"]`:                          "l1",
		`"names": ["l1", "WP2_L"], "whole": true`:        "w1+l1 w2+l2",
		`"names": ["Twin"]`:                              "ambiguous",
		`"names": ["ST010"]`:                             "ambiguous",
		`"names": ["ST010"], "placed": true`:             "s1",
		`"names": ["Weld"], "placed": true`:              "bad_arguments.no_pose",
		`"names": [], "root": "ST010"`:                   "s1+ops+mfg",
		`"names": [], "root": "Old"`:                     "ambiguous",
		`"names": ["` + strings.Repeat("/", 3000) + `"]`: "bad_arguments.reference",
		`"names": ["c1"], "table": "t1"`:                 "bad_arguments.names_and_table",
	} {
		if got := outcome(rig, "{"+arguments+"}"); got != want {
			t.Errorf("%.80s: got %q, want %q", arguments, got, want)
		}
	}
}

func TestErrorsSayWhatToUse(t *testing.T) {
	rig := namesRig(t)
	for ref, want := range map[string]string{
		"Clamp":      "Line/Old/Clamp (device, id " + rig.Fake.Object("c2").ID + ")",
		"ST010":      "ST010 [welds] (group",
		"wp-2":       "The nearest are: WP2, ",
		"Clmap":      "The nearest are: Clamp, ",
		"ST020/L/R":  "ST010/Fixtures/L/R",
		"Line/Clamp": "ST010/Clamp, Line/Old/Clamp, Old/Clamp",
	} {
		if _, err := rig.Call("probe", `{"names": ["`+ref+`"]}`); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q in it", ref, err, want)
		}
	}
	rig.Fake.Move("top", geom.Identity.WithXYZ(geom.Vec{0, 12.5, -3}))
	_, err := rig.Call("probe", `{"names": ["Table", "Nope"]}`)
	want := []lookup.Candidate{
		{ID: rig.Fake.Object("inner").ID, Name: "Table", Type: ps.Device, Path: "ST010/Table", XYZ: &geom.Vec{}},
		{ID: rig.Fake.Object("top").ID, Name: "Table", Type: ps.Device, Path: "Table", XYZ: &geom.Vec{0, 12.5, -3}},
	}
	if got, _ := msg.From(err).Details["candidates"].([]lookup.Candidate); !reflect.DeepEqual(got, want) || !strings.Contains(err.Error(), "xyz(0, 12.5, -3)") || !strings.Contains(err.Error(), "Nope") {
		t.Errorf("got %v with the candidates %v", err, got)
	}
}

func TestOldIDs(t *testing.T) {
	rig := namesRig(t)
	arguments := `{"names": ["` + rig.Fake.Object("c1").ID + `"]}`
	rig.Fake.Delete("c1")
	if got := outcome(rig, arguments); got != "not_found.gone" {
		t.Errorf("after deleting: %s", got)
	}
	rig.Fake.Reload()
	if got := outcome(rig, arguments); got != "stale.id" {
		t.Errorf("after a reload: %s", got)
	}
}

func TestSelectionOnlyWithoutNames(t *testing.T) {
	rig := namesRig(t)
	if got := outcome(rig, `{}`); got != "bad_arguments.no_selection" {
		t.Errorf("with nothing selected: %s", got)
	}
	rig.Fake.Select("c1", "o")
	for arguments, want := range map[string]string{`{}`: "c1 o", `{"names": null}`: "c1 o", `{"placed": true}`: "c1", `{"names": []}`: ""} {
		if got := outcome(rig, arguments); got != want {
			t.Errorf("%s: got %q, want %q", arguments, got, want)
		}
	}
	if result, _ := rig.Call("probe", `{"placed": true}`); !strings.Contains(result.Text, "selection was used, without what this does not apply to: ST010/Weld") {
		t.Errorf("the text is %q", result.Text)
	}
}

func TestTables(t *testing.T) {
	rig := namesRig(t)
	rig.Fake.Select("c1")
	for _, c := range []struct {
		columns string
		rows    [][]any
		want    string
	}{
		{"id name", [][]any{{rig.Fake.Object("c2").ID, "Clamp"}, {nil, "WP2"}}, "c2 w2"},
		{"ID Name", [][]any{{"c1", "WP2"}, {7, 1001}}, "w2 n"}, // a customer's ids do not count
		{"name", nil, ""},
		{"id", [][]any{{"c1"}}, "bad_arguments.row"},
		{"path", [][]any{{"Clamp"}}, "bad_arguments.column"},
	} {
		handle, err := rig.Tables.Save("", &table.Table{Columns: strings.Fields(c.columns), Rows: c.rows})
		if got := outcome(rig, `{"table": "`+handle+`"}`); err != nil || got != c.want {
			t.Errorf("%s %v: got %q, %v; want %q", c.columns, c.rows, got, err, c.want)
		}
	}
}

func TestTypeKeywords(t *testing.T) {
	for keyword, want := range map[string]string{
		"": "", "Robots": "robot", "机器人": "robot", "TxRobot": "robot", "ITxDevice": "device", "Fixtures": "device", "夹具": "device",
		"焊点": "weld_point, weld_location", "TxWeldPoint": "weld_point", "weld location": "weld_location", "TxWeldOperation": "operation",
		"seam": "seam", "grip": "gripper",
	} {
		if types, err := lookup.Types(keyword); err != nil || lookup.TypeNames(types) != want {
			t.Errorf("%q: got %v, %v", keyword, types, err)
		}
	}
	for _, keyword := range []string{"banana", "tx", "_"} {
		if _, err := lookup.Types(keyword); !lookup.TextUnknownType.Is(err) || !strings.Contains(err.Error(), "seam_location, other") {
			t.Errorf("%q: got %v", keyword, err)
		}
	}
}

func BenchmarkNotFoundAmong50000(b *testing.B) {
	rig := newRig(b, fake.Generate(1, 50000, 8000))
	for b.Loop() {
		if got := outcome(rig, `{"names": ["010FX01_Clmap1"]}`); got != "not_found.near" {
			b.Fatal(got)
		}
	}
}

func BenchmarkPathsTo8000Twins(b *testing.B) {
	twins, paths := &fake.Cell{}, []string{}
	for i := range 8000 {
		group := fmt.Sprint("G", i)
		twins.Objects = append(twins.Objects,
			fake.Object{ID: group, Name: group, Type: ps.Group}, fake.Object{ID: "c" + group, Name: "Clamp", Type: ps.Device, Parent: group})
		paths = append(paths, `"`+group+`/Clamp"`)
	}
	rig := newRig(b, twins)
	for b.Loop() {
		if got := outcome(rig, `{"names": [`+strings.Join(paths, ",")+`]}`); !strings.HasSuffix(got, " cG7999") {
			b.Fatal(got)
		}
	}
}
