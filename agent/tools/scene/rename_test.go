package scene_test

import (
	"strings"
	"testing"

	"txagent/agent/lookup"
	"txagent/agent/tools/scene"
	"txagent/store/msg"
)

// renamed runs batch_rename, and gives what changed as "id=name".
func (r rig) renamed(arguments string, phrases ...string) string {
	r.t.Helper()
	before := r.Fake.Snapshot()
	result := r.run("batch_rename", arguments, phrases...)
	var changes []string
	for _, id := range r.changedFrom(before) {
		changes = append(changes, id+"="+r.Fake.Object(id).Name)
	}
	if result.Change != "" {
		r.run("revert_change", `{"id": "`+result.Change+`"}`)
	}
	r.unchangedFrom(before)
	return strings.Join(changes, " ")
}

func rule(names, mode, old, replacement string) string {
	return `{"names": ["` + strings.ReplaceAll(names, " ", `", "`) + `"], "mode": "` + mode + `", "old_str": "` + old + `", "new_str": "` + replacement + `"}`
}

func TestRename(t *testing.T) {
	r := smallRig(t)
	for _, c := range [][3]string{
		{rule("clamp Level", "prefix_replace", "FX_", "夹具"), "clamp=夹具Clamp_FX_", "1 name does not match, and stays: Level."},
		{rule("clamp table", "suffix_replace", "FX_", ""), "clamp=FX_Clamp_", "Rename “ST010/Fixtures/FX_Table/FX_Clamp_FX_”: suffix"},
		{rule("Level Riser", "prefix_replace", "", "$1"), "level=$1Level riser=$1Riser", "Rename 2 objects"},
		{rule("Level", "prefix_replace", "level", "x"), "", "no name would change"},
		{rule("R01", "regex_replace", `R(\\d+)`, "$1_x"), "r=01_x", ""},
		{rule("R01", "regex_replace", `(?P<n>\\d+)`, "${n}5$$1-$n-$0"), "r=R015$1-01-01", ""},
		{rule("l2", "prefix_replace", "WP", "SP"), "l2=SP2 l2b=SP2_B w2=SP2", "the weld “WP2” (points: 1, locations: 2)"},
		{rule("WP3", "prefix_replace", "WP", "SP"), "w3=SP3", "will have different names (1): WP3"},
		{rule("WP1", "suffix_replace", "1", "5"), "l1=WP5 w1=WP5", "1 new name collides, belonging to more than one object: WP5."},
		{rule("Level Riser", "regex_replace", ".+", "Same"), "level=Same riser=Same", "collides"},
		{
			rule("WP5 WP1 WP4 WP3 WP2", "number", "", "100%_{n:3}"),
			"l2=100%_001 l1=100%_002 l3=100%_003 l4=100%_004 l2b=100%_001 w5=100%_005 w1=100%_002 w2=100%_001 w3=100%_003 w4=100%_004",
			"take the same new name (2)",
		},
		{`{"names": ["l2b", "l4"], "mode": "number", "new_str": "{n}-{n:2}", "start": 9}`, "l2=10-10 l4=9-09 l2b=10-10 w2=10-10 w4=9-09", ""},
		{`{"names": [], "mode": "number", "new_str": "{n}"}`, "", "empty"},
	} {
		equal(t, c[0], r.renamed(c[0], c[2]), c[1])
	}
}

func TestRenameFromTable(t *testing.T) {
	r := smallRig(t)
	from := func(columns string, rows ...[]any) string {
		return `{"mode": "from_table", "table": "` + r.table(columns, rows...) + `"}`
	}
	swap := from("name new_name", []any{"WP1", "WP5"}, []any{"WP5", "WP1"})
	equal(t, "a swap", r.renamed(swap), "l1=WP5 w5=WP1 w1=WP5")
	if preview, err := r.Preview("batch_rename", swap); err != nil || len(preview.Warnings) > 0 {
		t.Errorf("a swap warns of %v, %v", preview.Warnings, err)
	}
	id := func(bare string) string { return r.Fake.Object(bare).ID }
	equal(t, "by id", r.renamed(from("id name new_name", []any{id("b0"), "home", 12000000}, []any{id("l1"), "WP1", "X"})), "l1=X b0=12000000 w1=X")
	equal(t, "a row for a location", r.renamed(from("name new_name", []any{"WP2_B", "X_B"}, []any{"WP2", "X"})), "l2=X l2b=X_B w2=X")

	r.refuses("batch_rename", from("name new_name", []any{"WP1", "X"}, []any{"A/WP1", "Y"}), scene.TextTwoNewNames)
	r.refuses("batch_rename", from("name new_name", []any{"Level", "X"}, []any{"WP1", nil}), scene.TextBadNewName)
	r.refuses("batch_rename", from("name", []any{"WP1"}), lookup.TextColumnMissing)
}

func TestRenamesThatAreRefused(t *testing.T) {
	r := smallRig(t)
	for arguments, want := range map[string]msg.Entry{
		rule("R01 Level", "prefix_replace", "Level", ""):               scene.TextBadNewName,
		rule("R01", "prefix_replace", "", `a\n`):                       scene.TextBadNewName,
		rule("R01", "prefix_replace", "", `\u202e`):                    scene.TextBadNewName,
		rule("R01", "suffix_replace", "", strings.Repeat("长", 253)):    scene.TextBadNewName,
		rule("R01", "regex_replace", "(R)", "$2"):                      scene.TextUnknownRegexGroup,
		rule("R01", "regex_replace", "(R)", "$10"):                     scene.TextUnknownRegexGroup,
		rule("R01", "regex_replace", "(?P<a>R)", "$a_x"):               scene.TextUnknownRegexGroup,
		rule("R01", "regex_replace", "(R)", `\\1`):                     scene.TextUnknownRegexGroup,
		rule("R01", "regex_replace", "R(?=0)", "x"):                    scene.TextBadPattern,
		rule("R01", "regex_replace", strings.Repeat("a", 1001), "x"):   scene.TextPatternTooLong,
		rule("R01", "regex_replace", "", "x"):                          scene.TextRenameArguments,
		rule("R01", "number", "", "R"):                                 scene.TextBadNumbering,
		rule("R01", "number", "", "{n}{n:999999}"):                     scene.TextBadNumbering,
		rule("R01", "from_table", "", ""):                              scene.TextRenameArguments,
		rule("home", "prefix_replace", "", "x"):                        lookup.TextAmbiguous,
		`{"names": ["R01"], "mode": "prefix_replace", "old_str": "R"}`: scene.TextRenameArguments,
	} {
		r.refuses("batch_rename", arguments, want)
	}
}

func TestAPlainNewNameIsForOneThing(t *testing.T) {
	r := smallRig(t)
	equal(t, "a device", r.renamed(`{"names": ["Level"], "new_name": "$1 水平"}`), "level=$1 水平")
	equal(t, "a weld", r.renamed(`{"names": ["WP1"], "new_name": "SP1"}`), "l1=SP1 w1=SP1")
	for arguments, want := range map[string]string{
		`{"names": ["Level", "Riser"], "new_name": "Same"}`:       "cannot go to 2 objects",
		`{"names": ["Level"], "new_name": "A", "mode": "number"}`: "not both",
		`{"names": ["Level"], "new_name": ""}`:                    "Give either",
	} {
		if _, err := r.Call("batch_rename", arguments); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", arguments, err)
		}
	}
}
