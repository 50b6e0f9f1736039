package robots_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"txagent/agent/lookup"
	"txagent/agent/reach"
	"txagent/agent/tool"
	"txagent/agent/tools/robots"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/kin"
	"txagent/store/msg"
)

var far = shifted(tip(easy), geom.Vec{3000})

func gradesRig(t *testing.T) *rig {
	return cellRig(t, "", welder("R", kuka, base),
		weld("Fine", "R_WELD", tip(easy)),
		weld("Near", "R_WELD", tip(geom.Joints{0, -9, 20, 0, 60, 0})),
		weld("Straight", "R_WELD", tip(geom.Joints{0, -40, 60, 0, 4, 0})),
		weld("Both", "R_WELD", tip(geom.Joints{0, -9, 20, 0, -4, 0})),
		weld("Below", "R_WELD", tip(geom.Joints{0, 12, 20, 0, 60, 0})),
		weld("Far", "R_WELD", far))
}

func TestEachGradeHasItsReason(t *testing.T) {
	a := gradesRig(t).run("check_reachability", `{}`, "ok 1, near a limit 1, singular 2, unreachable 2", "“R_WELD/Far” (unreachable): too far", "operation's gun (R_Gun)", "whole study")
	a.has("name status margin reason",
		"Fine ok 65 -",
		"Near near_limit 4 J2 is at -9°, 4° from its limit of -5°",
		"Straight singular 35 the wrist is nearly straight: J5 is at 4°",
		"Both singular 4 the wrist is nearly straight: J5 is at -4°",
		"Below unreachable - J2 would be at 12°, 17° beyond its limit of -5°",
		"Far unreachable - too far: no posture of the arm gets there")
	if got := a.joints(0); got != easy {
		t.Errorf("joints %v, want %v", got, easy)
	}
}

func TestTheBandsEndAtTenDegrees(t *testing.T) {
	cellRig(t, "", welder("R", kuka, base),
		weld("A", "R_WELD", tip(geom.Joints{0, -15, 20, 0, 60, 0})), weld("B", "R_WELD", tip(geom.Joints{0, -14.99, 20, 0, 60, 0})),
		weld("C", "R_WELD", tip(geom.Joints{0, -5, 20, 0, 60, 0})), weld("D", "R_WELD", tip(geom.Joints{0, -4.99, 20, 0, 60, 0})),
		weld("E", "R_WELD", tip(geom.Joints{0, -40, 60, 0, 10, 0})), weld("F", "R_WELD", tip(geom.Joints{0, -40, 60, 0, 10.01, 0})),
	).run("check_reachability", `{}`).has("status", "ok", "near_limit", "near_limit", "unreachable", "singular", "ok")
}

// withinLimits answers as a solver that drops what is beyond the limits, and counts turns its own way.
func withinLimits(s *ps.Solutions) {
	kept := ps.Solutions{Counts: make([]int, len(s.Counts))}
	for target, count := range s.Counts {
		for ; count > 0; count, s.Joints = count-1, s.Joints[6:] {
			var joints geom.Joints
			for i := range joints {
				joints[i] = math.Remainder(s.Joints[i]*180/math.Pi, 360)
			}
			if kuka.Margin(joints) >= 0 {
				kept.Counts[target]++
				for i, angle := range joints {
					kept.Joints = append(kept.Joints, (angle+360*float64(i-2))*math.Pi/180)
				}
			}
		}
	}
	*s = kept
}

func TestWithASolverThatKeepsToTheLimitsOnlyDistanceIsKnownAsACause(t *testing.T) {
	r := gradesRig(t)
	rewrite(r, ps.OpSolve, withinLimits)
	a := r.run("check_reachability", `{}`, "“R_WELD/Far” (unreachable): too far", "“R_WELD/Below” (unreachable): no solution; the solver does not say")
	a.has("status margin", "ok 65", "near_limit 4", "singular 35", "singular 4", "unreachable -", "unreachable -")
	if a.joints(0) != easy {
		t.Error(a.Text)
	}
}

func TestACarriedPartWithNoFixedToolIsNotGraded(t *testing.T) {
	r := gradesRig(t)
	rewrite(r, ps.OpToolFrames, func(frames *ps.ToolFrames) {
		frames.Points = []ps.ToolFrame{{ID: r.Fake.Object("Fine").ID, MountedWorkpiece: true}}
	})
	r.run("check_reachability", `{}`, "carries the part to a fixed tool").has("status", "not_checked", "near_limit", "singular", "singular", "unreachable", "unreachable")
}

func TestAnAnswerThatDoesNotFitIsRefused(t *testing.T) {
	for _, spoil := range []func(*ps.Solutions){
		func(s *ps.Solutions) { s.Counts = s.Counts[:len(s.Counts)-1] },
		func(s *ps.Solutions) { s.Joints = s.Joints[6:] },
		func(s *ps.Solutions) { s.Joints[0] = math.NaN() },
	} {
		r := gradesRig(t)
		rewrite(r, ps.OpSolve, spoil)
		r.refuses("check_reachability", `{}`, reach.TextReachBadAnswer, "solve")
	}
}

// randomPoints gives poses of the TCP that are made from joints within the limits.
func randomPoints(random *rand.Rand, arm *kin.Model, at geom.Pose, count int, fields ...string) (joints []geom.Joints, objects []string) {
	joints = make([]geom.Joints, count)
	for n := range joints {
		for i := range joints[n] {
			joints[n][i] = arm.Min[i] + random.Float64()*(arm.Max[i]-arm.Min[i])
		}
		objects = append(objects, weld(fmt.Sprint("P", n), "R_WELD", at.Mul(arm.Forward(joints[n])).Mul(gunTCP), fields...))
	}
	return joints, append(objects, welder("R", arm, at))
}

func TestAnyPoseMadeFromJointsIsFoundAgain(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	for i := range kin.Models {
		arm := &kin.Models[i]
		at := geom.At(geom.Vec{9000 * random.Float64(), -4000, 700}, geom.Vec{360 * random.Float64(), 20, 360 * random.Float64()})
		made, objects := randomPoints(random, arm, at, 200)
		a := cellRig(t, "", objects...).without(ps.OpComponents).run("check_reachability", `{}`, "unreachable 0", "not checked 0")
		for n, joints := range made {
			found, margin := a.joints(n), a.number(n, "margin")
			want, got := arm.Forward(joints).Mul(gunTCP), arm.Forward(found).Mul(gunTCP)
			if !(got.XYZ().Distance(want.XYZ()) < 0.02 && got.Apply(geom.Vec{100, 100}).Distance(want.Apply(geom.Vec{100, 100})) < 0.02) ||
				math.Abs(margin-arm.Margin(found)) > 1e-3 || math.Abs(joints[4]) > 10 && margin < arm.Margin(joints)-1e-3 {
				t.Fatalf("%s: made from %v, found %v with the margin %v", arm.Model, joints, found, margin)
			}
		}

		_, objects = randomPoints(random, arm, at, 200, `"unoriented": true`)
		statuses := cellRig(t, "", objects...).run("check_reachability", `{}`).spell("status")
		if found := strings.Count(strings.Join(statuses, " "), "position_only"); found < 198 {
			t.Errorf("found %d of 200", found)
		}
	}
}

func TestAWeldWithNoOrientationIsSampled(t *testing.T) {
	upsideDown := geom.At(tip(geom.Joints{0, -20, 20, 0, 20, 0}).XYZ(), geom.Vec{0, -90, 30})
	r := cellRig(t, "", welder("R", kuka, base),
		weld("Oriented", "R_WELD", upsideDown), weld("Unoriented", "R_WELD", upsideDown, `"unoriented": true`),
		weld("Far", "R_WELD", far, `"unoriented": true`), weld("Under", "R_WELD", shifted(base, geom.Vec{2: -2300}), `"unoriented": true`),
		object("Loose", ps.WeldPoint, place(upsideDown)))
	r.run("check_reachability", `{}`, "the weld is in no path", "too far in every sampled one", "none of 96 sampled").
		has("name status j1", "Oriented unreachable -", "Unoriented position_only -", "Far unreachable -", "Under unreachable -", "Loose not_checked -")
	rewrite(r, ps.OpSolve, withinLimits)
	r.run("check_reachability", `{"robot": "R"}`, "“R_WELD/Far” (unreachable): it has no real orientation, and is too far", "orientations were sampled").
		has("status", "unreachable", "position_only", "unreachable", "unreachable", "position_only")
}

func TestNearlyEveryPositionAtTheEdgeOfALimitIsFound(t *testing.T) {
	random, objects := rand.New(rand.NewPCG(8, 0)), []string{welder("R", kuka, base)}
	for i := range 200 {
		joints := geom.Joints{25, -5.5, 110 * random.Float64(), 360 * random.Float64(), 60*random.Float64() - 30, 0}
		objects = append(objects, weld(fmt.Sprint("W", i), "R_WELD", tip(joints), `"unoriented": true`))
	}
	statuses := cellRig(t, "", objects...).run("check_reachability", `{}`).spell("status")
	if found := strings.Count(strings.Join(statuses, " "), "position_only"); found < 198 {
		t.Errorf("found %d of 200", found)
	}
}

func TestTheToolFrameCanChangeWithinAPath(t *testing.T) {
	flange, long := base.Mul(kuka.Forward(easy)), geom.At(geom.Vec{0, 100, 2500}, geom.Vec{90})
	r := cellRig(t, "", welder("R", kuka, base, `"joints": [10, -70, 80, 20, 45, 40]`), welder("Twin", kuka, base),
		object("Long", ps.Frame, `"parent": "R_Gun"`, place(flange.Mul(long))), object("Tip", ps.Frame, `"parent": "R_Gun"`, place(tip(easy))),
		object("Stand", ps.Frame), object("Second", ps.Gun, `"robot": "R", "tcp": {"xyz": [0, 0, 900]}`),
		weld("A", "R_WELD", tip(easy)), weld("B", "R_WELD", flange.Mul(long), `"tool_frame": "Long"`),
		weld("C", "R_WELD", tip(easy), `"tool_frame": "Tip"`), weld("D", "R_WELD", tip(easy), `"tool_frame": "Stand"`),
		object("Other", ps.Operation, `"robot": "R", "gun": "Second"`), weld("E", "Other", flange.Mul(geom.At(geom.Vec{2: 900}, geom.Vec{}))),
		object("Bare", ps.Operation, `"robot": "R"`), weld("F", "Bare", tip(easy)))
	r.run("check_reachability", `{}`, "own tool frames (Long, Tip)", "gun (R_Gun, Second)", "current TCP (R)", "does not carry the gun or tool frame “Stand”").
		has("name status tool tool_from j2 j5", "A ok R_Gun gun -70 45", "B ok Long point -70 45", "C ok Tip point -70 45",
			"D not_checked - - - -", "E ok Second gun -70 45", "F ok R robot -70 45")
	r.run("check_reachability", `{"operation": "R_WELD", "robot": "Twin"}`, "every point was tried with “Twin”", "“Twin” does not carry the gun or tool frame “Long”").
		has("status tool robot", "ok Twin Twin", "not_checked - Twin", "ok Twin Twin", "not_checked - Twin")

	r.run("list_tcp_options", `{}`, "whole study").has("robot source name points z",
		"R current_tcp TCPF 1 400", "R tool_tcp R_Gun 1 400", "R tool_frame Long 1 2500", "R tool_frame Tip 1 400", "R tool_tcp Second 1 900",
		"R point_frame Stand 1 -", "Twin current_tcp TCPF 0 400", "Twin tool_tcp Twin_Gun 0 400")
}

// flawedRig has one good path, and one with each flaw.
func flawedRig(t *testing.T, top string) *rig {
	path := func(name string, fields ...string) string {
		return object(name, ps.Operation, append(fields, `"parent": "All"`)...) + "," + weld(name+"1", name, tip(easy))
	}
	return cellRig(t, top, welder("R", kuka, base), welder("Rider", kuka, base, `"external_axes": true`),
		object("Dummy", ps.Robot), object("Pedestal", ps.Gun), object("Post", ps.Device, `"xyz": [0, 9000, 0], "box": [0, 0, 0, 9, 9, 9]`),
		object("All", ps.Operation), path("Good", `"robot": "R"`), weld("Turned", "Good", tip(easy), `"external_axes": true`),
		path("Orphan"), path("Rail", `"robot": "Rider"`), path("Stiff", `"robot": "Dummy"`), path("Fixed", `"robot": "R", "gun": "Pedestal"`),
		object("Empty", ps.Operation, `"parent": "All", "robot": "R"`))
}

func TestAFlawedPathIsNamedAndHidesNothing(t *testing.T) {
	r := flawedRig(t, `"collision_sets": [{"name": "S", "first": ["R_Gun"], "second": ["Post"]}],`).without(ps.OpComponents)
	for name, passed := range map[string]string{"check_reachability": "ok", "check_collisions": "clear"} {
		r.run(name, `{"operation": "All"}`, "not checked 5", "no points to check (1): All/Empty", "“All” has several robots (R, Rider, Dummy)",
			"All/Orphan (points: 1): the path has no robot", "All/Rail (points: 1): the robot “Rider” is on a rail", "All/Good (points: 1): the point sets external axes",
			"“Dummy” does not have exactly six joints", "All/Fixed (points: 1): the robot “R” does not carry the gun or tool frame “Pedestal”",
		).has("status", passed, "not_checked", "not_checked", "not_checked", "not_checked", "not_checked")
		r.refuses(name, `{"operation": "Orphan"}`, msg.PathHasNoRobot, "All/Orphan")
		r.refuses(name, `{"operation": "Empty"}`, robots.TextPathHasNoPoints, "All/Empty")
		r.run(name, `{"operation": "Rail"}`, "on a rail").has("status", "not_checked")
	}
	r.run("check_reachability", `{"operation": "Orphan", "robot": "R"}`).has("status", "ok")
	r.run("check_reachability", `{"operation": "Fixed", "robot": "R"}`).has("status", "not_checked")
	r.refuses("check_reachability", `{"operation": "All", "base_offset": {"x": 1}}`, robots.TextOffsetOfSeveral, "R, Rider")
	r.refuses("check_reachability", `{"robot": "Post"}`, lookup.TextNotARobot, "Post")
}

func TestARobotThatCannotBeReadIsNotChecked(t *testing.T) {
	for phrase, spoil := range map[string]func(*ps.RobotState){
		"limits of J3":       func(s *ps.RobotState) { s.Joints[2].Limits = nil },
		"limits of J6":       func(s *ps.RobotState) { s.Joints[5].Limits = new([2]float64) },
		"all revolute":       func(s *ps.RobotState) { s.Joints[0].Slides = true },
		"exactly six":        func(s *ps.RobotState) { s.Joints = append(s.Joints, s.Joints[0]) },
		"TCP of “R_Gun”":     func(s *ps.RobotState) { s.Tools[0].TCP = nil },
		"“R” is mirrored or": func(s *ps.RobotState) { s.Pose[10] = -1 },
	} {
		r := gradesRig(t).without(ps.OpComponents)
		rewrite(r, ps.OpRobots, func(answer *ps.Robots) { spoil(&answer.Robots[0]) })
		r.run("check_reachability", `{}`, "ok 0", "not checked 6", phrase)
		r.run("reach_matrix", `{"robots": ["R"]}`, "by none: 0; not known: 6", phrase)
	}
}

func TestAWhatIfAgreesWithReallyMovingTheRobot(t *testing.T) {
	_, objects := randomPoints(rand.New(rand.NewPCG(5, 0)), kuka, base, 40)
	r := cellRig(t, "", append(objects, weld("Loose", "R_WELD", shifted(far, geom.Vec{-1000}), `"unoriented": true`))...)
	const columns = "status margin j1 j2 j3 j4 j5 j6"
	asItIs := r.run("check_reachability", `{}`).spell(columns)
	whatIf := r.run("check_reachability", `{"base_offset": {"x": 2000, "z": -100, "rz": 45}}`, "xyz(2500, -300, 100) rpy(0, 0, 75)").spell(columns)
	r.run("check_reachability", `{}`).has(columns, asItIs...)
	r.Fake.Move("R", geom.At(geom.Vec{2500, -300, 100}, geom.Vec{2: 75}))
	r.run("check_reachability", `{}`, "position only 1").has(columns, whatIf...)
	if slices.Equal(asItIs, whatIf) {
		t.Error("the offset made no difference")
	}
}

func TestTheMatrix(t *testing.T) {
	away := shifted(base, geom.Vec{3000})
	r := cellRig(t, "", welder("R", kuka, base), welder("Name", kuka, away), welder("Rider", kuka, base, `"external_axes": true`),
		object("W1", ps.WeldPoint), weld("Here", "R_WELD", tip(easy), `"weld_point": "W1"`), weld("There", "R_WELD", far, `"weld_point": "W1"`),
		weld("Nowhere", "R_WELD", shifted(far, geom.Vec{9000})), object("Home", ps.Via, `"parent": "R_WELD"`), object("New", ps.WeldPoint, place(shifted(far, geom.Vec{300}))))
	all := r.run("reach_matrix", `{"robots": ["R", "Name", "R"]}`, "some robot: 3; by none: 1; not known: 0", "No robot reaches: Nowhere", "sampled")
	all.rows.Columns[3], _, _ = strings.Cut(strings.Replace(all.rows.Columns[3], " ", "_", 1), "@")
	all.has("name R Name_(Name reached_by operation", "Here ok ok 2 R_WELD", "There unreachable ok 1 R_WELD", "Nowhere unreachable unreachable 0 R_WELD", "New unreachable position_only 1 -")

	r.run("reach_matrix", `{"robots": ["R", "Rider"], "table": "`+all.Table+`"}`, "some robot: 1; by none: 0; not known: 3", "on a rail")
	r.run("reach_matrix", `{"robots": ["R"], "names": ["W1", "Here"]}`).has("name R", "Here ok", "There unreachable")
	r.run("reach_matrix", `{"robots": ["R"], "names": []}`, "Nothing was checked")
	r.refuses("reach_matrix", `{"robots": []}`, reach.TextMatrixNoRobots, "")
	r.refuses("reach_matrix", `{"robots": ["R_Gun"]}`, lookup.TextNotARobot, "R_Gun")
	r.refuses("reach_matrix", `{"robots": ["R"], "names": ["R_WELD"]}`, robots.TextNotAPoint, "R_WELD")
	r.refuses("reach_matrix", `{"robots": ["R"], "names": ["W1"], "operation": "R_WELD"}`, reach.TextMatrixTwoSources, "")
}

func TestStopEndsALongCheck(t *testing.T) {
	_, objects := randomPoints(rand.New(rand.NewPCG(6, 0)), kuka, base, 300)
	r := cellRig(t, "", objects...)
	ctx, stop := context.WithCancel(t.Context())
	rewrite(r, ps.OpSolve, func(*ps.Solutions) { stop() })
	if _, _, err := r.Gate.Call(ctx, tool.Caller{Name: "test"}, "check_reachability", nil); !ps.TextStopped.Is(err) || r.jobs(ps.OpSolve) != 1 {
		t.Errorf("got %v after %d jobs", err, r.jobs(ps.OpSolve))
	}
}

func TestASlowSolverGetsShortJobsAndShowsProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, objects := randomPoints(rand.New(rand.NewPCG(7, 0)), kuka, base, 150)
		r := cellRig(t, "", append(objects, weld("Under", "R_WELD", shifted(base, geom.Vec{2: -2300}), `"unoriented": true`))...)
		rewrite(r, ps.OpSolve, func(s *ps.Solutions) { time.Sleep(time.Duration(len(s.Counts)) * time.Second) })
		var reports [][2]int
		caller := tool.Caller{Name: "test", OnProgress: func(done, total int) { reports = append(reports, [2]int{done, total}) }}
		if _, _, err := r.Gate.Call(t.Context(), caller, "check_reachability", nil); err != nil {
			t.Fatal(err)
		}
		if len(reports) < 70 || reports[len(reports)-1] != [2]int{302, 302} {
			t.Errorf("got %v", reports)
		}
	})
}

func TestADelayedPSGetsFewJobsAndProgressGrows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, delay := openRig(t, fake.Demo()), func(answer []byte) []byte { time.Sleep(500 * time.Millisecond); return answer }
		ops := []ps.Op{ps.OpToolFrames, ps.OpSolve, ps.OpCollide}
		r.mu.Lock()
		for _, op := range ops {
			r.rewrites[op] = delay
		}
		r.mu.Unlock()
		var passes []int
		caller := tool.Caller{Name: "test", OnProgress: func(done, total int) { passes = append(passes, 3*done/(total+1)) }}
		if _, _, err := r.Gate.Call(t.Context(), caller, "check_collisions", []byte(`{"operation": "ST020"}`)); err != nil {
			t.Fatal(err)
		}
		if len(passes) > 20 || !slices.Equal(slices.Compact(slices.Clone(passes)), []int{0, 1, 2}) {
			t.Errorf("progress came in the passes %v", passes)
		}
	})
}

func TestReasonsAreInTheUsersLanguage(t *testing.T) {
	r := cellRig(t, "", welder("R", kuka, base), weld("Far", "R_WELD", shifted(base, geom.Vec{9000})))
	result, _, err := r.Gate.Call(t.Context(), tool.Caller{Name: "test", Language: msg.Chinese}, "check_reachability", nil)
	if err != nil {
		t.Fatal(err)
	}
	answer{result, r.Rows(result.Table), t}.has("status reason", "unreachable "+reach.TextReachTooFar.With().In(msg.Chinese))
}

// BenchmarkReachMatrix has eight robots round one car, so that most pairs have solutions to grade.
func BenchmarkReachMatrix(b *testing.B) {
	for _, run := range []struct {
		welds      int
		unoriented bool
	}{{5000, false}, {50000, false}, {5000, true}} {
		b.Run(fmt.Sprintf("8x%d/unoriented=%v", run.welds, run.unoriented), func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 0))
			var objects, names []string
			for i := range 8 {
				side, name := float64(i%2*2-1), fmt.Sprint("R", i)
				objects = append(objects, welder(name, &kin.Models[i/2], geom.At(geom.Vec{float64(i/2) * 1000, 1900 * side}, geom.Vec{2: -90 * side})))
				names = append(names, `"`+name+`"`)
			}
			for i := range run.welds {
				at, name := geom.At(geom.Vec{3000 * random.Float64(), 1400*random.Float64() - 700, 900}, geom.Vec{180, 0, 360 * random.Float64()}), fmt.Sprint("W", i)
				objects = append(objects, object(name, ps.WeldPoint, place(at)),
					weld(name+"L", fmt.Sprintf("R%d_WELD", i%8), at, fmt.Sprintf(`"weld_point": %q, "unoriented": %v`, name, run.unoriented)))
			}
			r := cellRig(b, "", objects...)
			for b.Loop() {
				if result, err := r.Call("reach_matrix", `{"robots": [`+strings.Join(names, ",")+`]}`); err != nil || !strings.Contains(result.Text, "by none: 0; not known: 0") {
					b.Fatal(result.Text, err)
				}
			}
		})
	}
}
