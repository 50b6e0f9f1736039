package paths_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"txagent/agent/tool"
	"txagent/agent/tools/balance"
	"txagent/ps/fake"
)

func twoPaths() *fake.Cell {
	return cellOf("A@R1: home in a b c out home", "B@R2: start down d e up end", ": x y")
}

func TestThePreviewSaysWhichWeldGoesFromWhereToWhere(t *testing.T) {
	r := start(t, twoPaths())
	unchanged, arguments := r.remember(), r.plain("d,R2,1", "c,R2,10", "e,R2,2", "b,R1,1", "x,R1,2", "a,R1,3")
	preview, warnings := r.preview("assign_welds", arguments)
	var lines []string
	for _, line := range preview.Edits {
		lines = append(lines, fmt.Sprint(line.Path, " ", line.Field, " ", line.Before, " → ", line.After))
	}
	if len(lines) != 3 || preview.Total != 3 || !preview.Revertible {
		t.Fatalf("got %+v", preview)
	}
	r.says(strings.Join(lines, "\n"), "A/b order A #2 → A #1", "x order <nil> → A #2", "A/c order A #3 → B #3")
	r.says(preview.Summary.Error(), "Put 2 welds into paths, and move 1 within", "A 3 → 3", "B 2 → 3")
	r.says(warnings, "3 vias stay", "A/in, A/out", "B/up")
	unchanged()

	result := r.assign(arguments)
	r.holds("A: home in b x a out home'", "B: start down d e c up end", ": y")
	if groups := r.Fake.UndoGroups(); groups != 1 {
		t.Errorf("%d undo groups", groups)
	}
	r.says(r.assign(arguments).Text, "already as asked")
	back := r.revert(result.Change)
	unchanged()
	r.revert(back.Change)
	r.holds("A: home in b x a out home'", "B: start down d e c up end", ": y")
}

func TestWhereWeldsGoAmongVias(t *testing.T) {
	for _, c := range []struct{ path, names, want string }{
		{"", "x y", "x y"},
		{"home", "x", "home x"},
		{"home in out end", "y x", "home in y x out end"},
		{"home a up b end", "x", "home a up b x end"},
		{"home a up b end", "x a", "home x a up b end"},
		{"home a b up c d end", "d a b c", "home d a b up c end"},
		{"home a up b end", "a x y b", "home a x up y b end"}, // x is beside a, and y beside b
	} {
		cell := cellOf("A@R1: "+c.path, ": x y")
		if object(cell, "y").XYZ[0] = 1500; strings.Contains(c.path, "b") {
			object(cell, "b").XYZ[0] = 1500
		}
		r := start(t, cell)
		r.assign(`{"operation": "A", "names": ["` + strings.ReplaceAll(c.names, " ", `", "`) + `"]}`)
		r.holds("A: " + c.want)
	}
}

func TestABadTableIsRefusedWithAllThatIsWrong(t *testing.T) {
	cell := cellOf("A@R1: a b c", "B@R2: d", "B@R2: e f", "Twins: t t")
	object(cell, "f").WeldPoint = "pe"
	r := start(t, cell)
	unchanged := r.remember()
	for arguments, want := range map[string][]string{
		r.plain("a,R1,1", "a,R2,1", "b,R9,2", "c,R1,soon"):               {"weld a is named more than once", "“R9”"},
		r.plain("a,R1,", "b,R1,NaN"):                                     {"not a number for: a, b"},
		r.plain("nowhere,R1,1"):                                          {"“nowhere”"},
		r.plain("t,R1,1"):                                                {"“t” matches 2"},
		r.plain("e,R1,1"):                                                {"several locations", r.id("e"), r.id("f")},
		r.plain("a,R3,1", "b,R2,1"):                                      {"no weld operation for: R3", "several weld operations for R2", r.id("B'")},
		r.table("name,order", "a,1"):                                     {"needs a column robot"},
		with(r.plain("a,R2,1"), `"operation": "A"`):                      {"not the robot of “A”"},
		r.table("id,name,robot", r.id("pa")+",a,R1", ",a,R1"):            {"more than once"},
		`{"names": ["a"]}`:                                               {"Say where"},
		`{"names": ["a"], "operation": "B"}`:                             {"“B” matches 2"},
		`{"names": ["R1"], "operation": "A"}`:                            {"not a weld"},
		with(r.plain("a,R2,1"), `"operations": ["B'", "`+r.id("B")+`"]`): {"have the same robot"},
	} {
		_, err := r.Call("assign_welds", arguments)
		r.fails(err, want...)
	}
	unchanged()

	preview, _ := r.preview("assign_welds", with(r.plain("d,R2,1"), `"operations": ["B'"]`))
	if want := fmt.Sprintf("B (%s) #3", r.id("B'")); preview.Edits[0].After != want {
		t.Errorf("got %v, want %s", preview.Edits, want)
	}
}

func TestWhatIsLeftOutOrDoubledIsNamed(t *testing.T) {
	cell := cellOf("A@R1: a b c", "B@R2: d e", "Dress@R2: home tip")
	object(cell, "e").WeldPoint = "pc"
	r := start(t, cell)
	row := func(id, robot, order string) string {
		return r.id(id) + ",ignored," + robot + "," + order + "," + r.id("R1")
	}
	// The second row's robot was edited, and its robot_id was not.
	result := r.assign(r.table("id,name,robot,order,robot_id", row("a", "", ""), row("b", "R2", "1"), row("pe", "R1", "1"), row("e", "R1", "1")))
	r.holds("A: a c e", "B: d b")
	r.says(result.Text, "no robot in the table: a", "no weld location: e", "c has several locations", "also keep 3 welds", "same order")
	r.says(r.assign(r.plain("a,,")).Text, "no weld that can be put", "no robot in the table: a")
}

func TestRobotIDsTellTwinRobotsApart(t *testing.T) {
	cell := twoPaths()
	object(cell, "R2").Name = "R1"
	r := start(t, cell)
	r.assign(r.table("name,robot,robot_id", "a,R1,"+r.id("R2")))
	r.holds("B: start down d e a up end")
}

func TestTheNewRobotsReachAndToolFramesAreWarnedOf(t *testing.T) {
	r := start(t, fake.Demo())
	rows := r.plain("WP1001,020R01,1", "WP1075,010R02,1", "WP1024,010R02,2")
	_, warnings := r.preview("assign_welds", rows)
	r.says(warnings, "“WP1001” cannot be made. It is out of the robot's reach. These robots could stand there: 010R01.", "old robot's gun (1): WP1075")
	_, warnings = r.preview("assign_welds", with(rows, `"keep_vias": true`))
	r.says(warnings, "“ST020/020R01_WELD” cannot reach WP1001", "WP1075 goes to “ST010/010R02_WELD” but keeps a tool frame", "not checked for WP1075")
	if strings.Contains(warnings, "reach WP1024") {
		t.Errorf("a weld within reach is warned of: %s", warnings)
	}
}

func TestAPathThatChangesAfterThePreviewRefusesAll(t *testing.T) {
	r := start(t, twoPaths())
	_, approval, err := r.Gate.Call(t.Context(), tool.Caller{Name: "test"}, "assign_welds", []byte(r.plain("a,R2,1", "x,R2,2")))
	r.must(err)
	r.assign(`{"names": ["c", "b"], "operation": "A"}`)
	r.assign(`{"names": ["x"], "operation": "A"}`)
	unchanged := r.remember()
	_, err = r.Gate.Answer(t.Context(), approval.ID, true, "")
	r.fails(err, "differs from the preview", "in or from A, x")
	unchanged()
}

func TestAFailedMoveIsWrittenBackOrCanBeReverted(t *testing.T) {
	cell := cellOf("A@R1: home in a b c out home", "B@R2: start down d e up end", "C@R3:", ": x y")
	object(cell, "b").Fault, object(cell, "c").Fault, object(cell, "e").Locked = fake.WriteOnce, fake.WriteFails, true
	r := start(t, cell)
	unchanged := r.remember()
	_, err := r.Call("assign_welds", r.plain("e,R1,1"))
	r.fails(err, "does not let “B/e”")
	_, err = r.Call("assign_welds", r.plain("x,R2,1", "a,R2,2", "c,R2,3"))
	r.fails(err, "“c”", "as it was")
	unchanged()

	_, err = r.Call("assign_welds", r.plain("a,R2,1", "b,R2,2", "c,R2,3", "y,R3,4"))
	r.fails(err, "stay changed: B, A. Revert change c3")
	r.holds("A: home in a c out home'", "B: start down d e b up end")
	r.revert("c3")
	unchanged()
}

func TestAnyTableIsCarriedOutAndRevertedExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	r := start(t, cellOf("A@R1: home a1 a2 up a3 a4 home", "B@R2: b1 b2 b3 via b4", "C@R3:", "Station: s1 s2", ": t1 t2 t3"))
	welds, unchanged := strings.Fields("a1 a2 a3 a4 b1 b2 b3 b4 s1 s2 t1 t2 t3"), r.remember()
	var changes []string
	for range 30 {
		random.Shuffle(len(welds), func(i, j int) { welds[i], welds[j] = welds[j], welds[i] })
		named, wanted := welds[:1+random.IntN(len(welds))], map[string][]string{}
		var rows []string
		for i, weld := range named {
			n := random.IntN(3)
			rows, wanted["ABC"[n:n+1]] = append(rows, fmt.Sprintf("%s,R%d,%d", weld, n+1, i)), append(wanted["ABC"[n:n+1]], weld)
		}
		split := func(path string, isNamed bool) []string {
			return slices.DeleteFunc(r.inside(path), func(id string) bool { return slices.Contains(named, id) != isNamed })
		}
		others := map[string][]string{"A": split("A", false), "B": split("B", false), "C": split("C", false)}
		slices.Reverse(rows)
		if change := r.assign(r.plain(rows...)).Change; change != "" {
			changes = append(changes, change)
		}
		for path, stayed := range others {
			if !slices.Equal(split(path, true), wanted[path]) || !slices.Equal(split(path, false), stayed) {
				t.Fatalf("after %v, %s holds %v", rows, path, r.inside(path))
			}
		}
	}
	for _, change := range slices.Backward(changes) {
		if r.revert(change); random.IntN(8) == 0 {
			r.Fake.Reload()
		}
	}
	unchanged()
}

func BenchmarkAssignAndRevert(b *testing.B) {
	for _, count := range []int{500, 5000, 50000} {
		b.Run(fmt.Sprint(count, " welds"), func(b *testing.B) {
			var names, rows []string
			for i, order := range rand.New(rand.NewPCG(1, 1)).Perm(count) {
				names, rows = append(names, fmt.Sprint("w", i)), append(rows, fmt.Sprintf("w%d,R%d,%d", i, order%3+1, order))
			}
			r := start(b, cellOf("A@R1: "+strings.Join(names, " "), "B@R2:", "C@R3:"))
			arguments := r.plain(rows...)
			for b.Loop() {
				r.revert(r.assign(arguments).Change)
			}
		})
	}
}

func TestTheTableOfBalanceWeldsGoesStraightIn(t *testing.T) {
	r := start(t, fake.Demo())
	r.Add(balance.Tools()...)
	unchanged := r.remember()
	proposal, err := r.Call("balance_welds", `{"robots": ["010R01", "010R02", "010R03"]}`)
	r.must(err)
	change := r.assign(`{"table": "` + proposal.Table + `"}`).Change
	wanted := map[string][]string{}
	for _, row := range r.Rows(proposal.Table).Rows {
		if robot, _ := row[2].(string); robot != "" {
			path := "op010_" + robot[len(robot)-1:]
			wanted[path] = append(wanted[path], strings.Split(row[0].(string), "@")[0])
		}
	}
	for _, path := range []string{"op010_1", "op010_2", "op010_3"} {
		if got := slices.DeleteFunc(r.inside(path), func(id string) bool { return !strings.HasPrefix(id, "wl") }); !slices.Equal(got, wanted[path]) {
			t.Errorf("%s has the welds %v, want %v", path, got, wanted[path])
		}
	}
	r.revert(change)
	unchanged()
}
