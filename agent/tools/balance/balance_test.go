package balance_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/tool"
	"txagent/agent/tools/balance"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/store/msg"
)

const both = `{"robots": ["A", "B"]}`

func TestTheDemoStationIsBalancedAndLeftAsItWas(t *testing.T) {
	r := open(t, fake.Demo())
	a := r.balance(`{"robots": ["010R01", "010R02", "010R03"], "names": ["WP1023", "WP1024", "WP1025", "WP1026", "WP1050", "WP1051", "WP1075"], "cycle_time": 80}`,
		"welds shared 7,", "It fits the cycle time of 80 s", "Lower bound", "change robot whatever it costs", "WP1025", "planned moves", "010R02”: welds 25 →")
	if columns := r.Rows(a.Table).Columns; !slices.Equal(columns[:4], []string{"id", "name", "robot", "order"}) {
		t.Errorf("columns %v", columns)
	}
	if !slices.Contains(a.spell("name robot status previous_robot"), "WP1025|010R02|ok|010R01") || r.Fake.UndoGroups() != 0 {
		t.Errorf("got %v", a.rows)
	}
	if bound, after := a.data.Get("lower_bound").Num, a.data.Get("busiest_after").Num; bound > after || after > 1.1*a.data.Get("busiest_before").Num {
		t.Errorf("got %s", a.data)
	}
}

func TestTimesFollowTheStatedSpeeds(t *testing.T) {
	r := open(t, cellOf(t, welder("A", 0), seam("A", 1)))
	home := r.Fake.Object("A_Gun").Pose.Apply([3]float64{2: 300})
	r.Fake.Move("W1", r.Fake.Object("W1").Pose.WithXYZ([3]float64{home[0], home[1], home[2] - 900}))
	for arguments, want := range map[string]float64{
		``:                        2 + 2*(0.9+0.4),
		`, "seconds_per_weld": 0`: 2 * (0.9 + 0.4),
		`, "speed": 100, "acceleration": 50, "seconds_per_weld": 1.5`: 1.5 + 2*(9+2),
	} {
		a := r.balance(`{"robots": ["A"]`+arguments+`}`, fmt.Sprintf("%v s (before: %v s)", want, want), "no other sharing is quicker")
		if got := a.data.Get("robots.0.after.seconds").Num; got != want {
			t.Errorf("%s: %v s, want %v", arguments, got, want)
		}
	}
	r.balance(`{"robots": ["A"], "cycle_time": 1.5}`, "That takes more robots")
	r.balance(`{"robots": ["A"], "cycle_time": 4, "turn_speed": 77}`, "by 0.6 s.", "Over the cycle time by 0.6 s", "77°/s")
	r.balance(`{"robots": ["A"], "cycle_time": 4.6}`, "with 0 s to spare")
}

func TestWeldsAreSharedAndPinsHold(t *testing.T) {
	r := open(t, cellOf(t, pair, seam("A", 4)))
	r.balance(both, "those in these robots' paths", "welds 4 → 2", "welds 0 → 2").has("robot order", "A|1", "A|2", "B|1", "B|2")
	r.balance(`{"robots": ["A", "B"], "pins": [{"robot": "B", "names": ["W1", "W2", "W4"]}]}`, "Pinned to a robot (3)").
		has("name robot role", "W1|B|pinned", "W2|B|pinned", "W3|A|shared", "W4|B|pinned")
}

func TestOtherWeldsOfThePathsTakeTimeAndKeepTheirOrder(t *testing.T) {
	zigzag := []string{weld("K1", "A", 1400, 0), weld("K2", "A", 1900, 0), weld("K3", "A", 1450, 0), weld("K4", "A", 1950, 0)}
	r := open(t, cellOf(t, append(zigzag, pair, seam("A", 2))...))
	r.balance(`{"robots": ["A", "B"], "names": ["W1", "W2", "W1"]}`, "welds shared 2", "other welds of these robots (4)", "taken once (1): W1").
		has("robot role", "A|kept", "A|kept", "A|kept", "A|kept", "B|shared", "B|shared")
	r.Fake.Select("W1")
	a := r.balance(`{"robots": ["A"]}`, "selection")
	if got := slices.DeleteFunc(a.spell("name"), func(name string) bool { return name == "W1" }); !slices.Equal(got, []string{"K1", "K2", "K3", "K4", "W2"}) {
		t.Errorf("got %v", got)
	}
}

func TestAnAssignedProposalTakesItsTimeAndIsProposedAgain(t *testing.T) {
	r := open(t, cellOf(t, pair, weld("K1", "B", 1900, 300), weld("K2", "B", 1400, 300), seam("A", 6)))
	const arguments = `{"robots": ["A", "B"], "names": ["W1", "W2", "W3", "W4", "W5", "W6"]}`
	first := r.balance(arguments)
	if _, err := r.Call("assign_welds", `{"table": "`+first.Table+`"}`); err != nil {
		t.Fatal(err)
	}
	second := r.balance(arguments).has("name previous_robot order", first.spell("name robot order")...)
	if promised, found := first.data.Get("robots.#.after").Raw, second.data.Get("robots.#.before").Raw; promised != found || r.Fake.UndoGroups() != 1 {
		t.Errorf("promised %s, found %s", promised, found)
	}
}

func TestWhatCannotBePlannedIsNamed(t *testing.T) {
	r := open(t, cellOf(t, pair, seam("A", 1), weld("Far", "A", 9000, 0), weld("Vague", "B", 1500, 2500, `"unoriented": true`),
		object("Bare", ps.WeldPoint, `"xyz": [1500, -2500, 600]`)))
	a := r.balance(`{"robots": ["A", "B"], "names": ["Far", "Vague", "Bare"], "cycle_time": 60}`,
		"count in no time: Far", "known to be reached: Bare, Vague. To orient a weld", "first: Bare", "not in the times before: Bare", "(1) are still to be made").
		has("name robot status", "W1|A|ok", "Far||unreachable", "Vague|B|position_only", "Bare|A|position_only")
	if !slices.Contains(a.spell("id robot_id"), r.Fake.Object("Bare").ID+"|"+r.Fake.Object("A").ID) {
		t.Errorf("got %v", a.rows)
	}
	r.balance(both, "in no robot's path (1): Bare")
	r.balance(`{"robots": ["A"], "names": ["W1"]}`, "stay with a robot that does not reach them")
	r.balance(`{"robots": ["B"], "names": ["Far"]}`, "Nothing can be proposed")
	r.balance(`{"robots": ["B"], "names": ["W1"]}`, "taken from robots that were not named")
	r.balance(`{"robots": ["A"], "operation": "B_WELD"}`, "Scope: inside B_WELD", "count in no time: Vague")
	r.balance(`{"robots": ["A"], "names": []}`, "no welds to share").has("name")
}

func TestAnUncheckedRobotKeepsItsWeldsAndGetsNoOthers(t *testing.T) {
	r := open(t, cellOf(t, welder("A", -1000), welder("B", 1000, `"external_axes": true`), seam("A", 4),
		weld("Own", "B", 1500, 0), weld("Far", "A", 9000, 0)))
	r.balance(both, "on a rail", "could not be checked: Own", "No robot is known to reach these welds (1)").
		has("name robot status", "W1|A|ok", "W2|A|ok", "W3|A|ok", "W4|A|ok", "Own|B|not_checked", "Far||not_checked")
	r.balance(`{"robots": ["B"], "names": [], "pins": [{"robot": "B", "names": ["Far"]}]}`).has("name robot role", "Own|B|kept", "Far|B|pinned")
}

func TestAWeldInTwoPathsHasOneRow(t *testing.T) {
	r := open(t, cellOf(t, pair, object("P", ps.WeldPoint), weld("P_a", "A", 1500, 0, `"weld_point": "P"`), weld("P_b", "B", 1500, 0, `"weld_point": "P"`)))
	r.balance(both, "welded more than once").has("name robot", "P_a|A")
	r.balance(`{"robots": ["B"], "names": ["P"]}`, "welded more than once").has("id", r.Fake.Object("P_b").ID)
}

func TestBadArgumentsAreRefused(t *testing.T) {
	crowd, names := []string{pair, seam("A", 1), weld("Far", "A", 9000, 0)}, []string{}
	for i := range 65 {
		crowd, names = append(crowd, object(fmt.Sprint("R", i), ps.Robot)), append(names, fmt.Sprintf(`"R%d"`, i))
	}
	r := open(t, cellOf(t, crowd...))
	for arguments, want := range map[string]msg.Entry{
		`[]`:                                 reach.TextMatrixNoRobots,
		`["A_Gun"]`:                          lookup.TextNotARobot,
		`[` + strings.Join(names, ",") + `]`: balance.TextBalanceTooManyRobots,
		`["A"], "names": ["A_WELD"]`:         balance.TextBalanceNotAWeld,
		`["A"], "names": [], "operation": "A_WELD"`:         reach.TextMatrixTwoSources,
		`["A"], "speed": 0`:                                 balance.TextBalanceOutOfRange,
		`["A"], "seconds_per_weld": -1`:                     balance.TextBalanceOutOfRange,
		`["A"], "cycle_time": 0`:                            balance.TextBalanceOutOfRange,
		`["A"], "pins": [{"robot": "B", "names": ["W1"]}]`:  balance.TextBalancePinStranger,
		`["A"], "pins": [{"robot": "A", "names": ["Far"]}]`: balance.TextBalancePinUnreachable,
		`["A", "B"], "pins": [{"robot": "A", "names": ["W1"]}, {"robot": "B", "names": ["W1"]}]`: balance.TextBalancePinTwice,
	} {
		if _, err := r.Call("balance_welds", `{"robots": `+arguments+`}`); !want.Is(err) {
			t.Errorf("%s: got %v, want %s", arguments, err, want)
		}
	}
}

func TestARobotWithNoOperationIsNamedBeforeAssigning(t *testing.T) {
	cell := cellOf(t, pair, seam("A", 4))
	cell.Objects = slices.DeleteFunc(cell.Objects, func(o fake.Object) bool { return o.ID == "B_WELD" })
	r := open(t, cell)
	proposal := r.balance(both, "create_weld_operation, before assign_welds: B.")
	r.Run("create_weld_operation", `{"name": "New", "robot": "B"}`)
	r.Run("assign_welds", `{"table": "`+proposal.Table+`"}`, "New 0 → 2")
}

func TestAStopWhileReachIsGradedSharesWhatIsKnown(t *testing.T) {
	for op, phrases := range map[ps.Op][]string{
		ps.OpToolFrames: {"there is no proposal"},
		ps.OpSolve:      {"best found so far", "the search was stopped first", "welds shared 20"},
	} {
		r := open(t, nil)
		ctx, stop := context.WithCancel(t.Context())
		r.Watch(cellOf(t, pair, seam("A", 20)), func(job ps.Job) {
			if job.Op == op {
				stop()
			}
		})
		result, _, err := r.Gate.Call(ctx, tool.Caller{Name: "test"}, "balance_welds", []byte(both))
		if err != nil || strings.Contains(result.Text, "Lower bound") || !strings.Contains(result.Text, "0 → 0") && op == ps.OpSolve {
			t.Errorf("%s: %v: %s", op, err, result.Text)
		}
		for _, phrase := range phrases {
			if !strings.Contains(result.Text, phrase) {
				t.Errorf("%s: no %q in %s", op, phrase, result.Text)
			}
		}
	}
}

// searching is a context that ends after so many checks. Only the search makes hundreds.
type searching struct {
	context.Context
	limit  int64
	checks atomic.Int64
}

func (c *searching) Err() error {
	if c.checks.Add(1) > c.limit {
		return context.Canceled
	}
	return nil
}

func TestAStoppedSearchGivesItsBestSoFar(t *testing.T) {
	r := open(t, cellOf(t, pair, seam("A", 20)))
	release, percents := r.Fake.Hold(), []int{}
	time.AfterFunc(600*time.Millisecond, release) // progress is passed on only after half a second
	caller := tool.Caller{Name: "test", OnProgress: func(done, total int) { percents = append(percents, 100*done/total) }}
	result, _, err := r.Gate.Call(&searching{Context: t.Context(), limit: 500}, caller, "balance_welds", []byte(both))
	if err != nil || !strings.Contains(result.Text, "best found so far") || len(r.Rows(result.Table).Rows) != 20 || len(percents) == 0 {
		t.Errorf("got %s, %v after %v", result.Text, err, percents)
	}
}

func TestAStationStandsForItsRobots(t *testing.T) {
	r := open(t, fake.Demo())
	const welds = `, "names": ["WP1025", "WP1026"]}`
	want := r.balance(`{"robots": ["010R01", "010R02", "010R03"]` + welds).spell("name robot order")
	r.balance(`{"station": "ST010"`+welds).has("name robot order", want...)
	if _, err := r.Call("balance_welds", `{"station": "ST010/Fixtures"}`); !lookup.TextNotARobot.Is(err) {
		t.Errorf("got %v", err)
	}
}
