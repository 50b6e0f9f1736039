//go:build linux

package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"txagent/ps/fake"
	"txagent/ps/kin"
	"txagent/ps/plan/motion"
	"txagent/ps/plan/routing"
	planner "txagent/ps/plan/station"
	"txagent/ps/survey/surveytest"
	"txagent/ps/workcell"
)

var runs = flag.Int("runs", 10_000, "how often each planned station is played with random delays")

const weldSeconds = 1.5

// rowSizes are the robots and welds of the seeded stations. The second has ten times the welds of the first.
var rowSizes = [][2]int{{3, 30}, {3, 300}, {2, 40}, {4, 80}, {6, 120}, {5, 200}, {2, 100}, {3, 60}, {4, 160}, {6, 300}, {5, 50}}

func compareStations(files []string) {
	header("Station", "Welds made", "Cycle, s", "Less welding", "Straight-line balancing", "Gain, %", "Waiting, %", "Zones",
		"Planning, s", "OMPL", "Runs that collide or stick", "FCL's contacts outside zones")
	for _, file := range files {
		compareStation(filepath.Base(file), must(fake.Load(file)))
	}
	for i := range uint64(*seeds) {
		size := rowSizes[(*seed+i-1)%uint64(len(rowSizes))]
		compareStation(fmt.Sprintf("seed %d, %d robots", *seed+i, size[0]), surveytest.Row(100+*seed+i, size[0], size[1]))
	}
}

func compareStation(name string, cell *fake.Cell) {
	r := surveytest.Request(must(surveytest.Paths(context.Background(), cell)), weldSeconds)
	var result *planner.Result
	planning := timed(func() { result = must(planner.Plan(context.Background(), r)) })
	programs, signals := surveytest.Programs(r, result)
	trial, random, mishaps := surveytest.NewTrial(programs, signals), rand.New(rand.NewPCG(1, 1)), 0
	for range *runs {
		if collides, stuck := trial.Run(random); collides || stuck {
			mishaps++
		}
	}
	made := r.Welds - len(result.Unmade)
	welding, s := weldSeconds*float64(made)/float64(len(programs)), result.Schedule
	ours, theirs := s.Cycle-welding, straightLines(r, result.Able)-welding
	var c comparison
	for i, path := range result.Paths {
		if cell := r.Robots[i].Cell; !*alone && cell.Jaw != nil && len(path.Path) > 0 {
			c.compareLegs(station{cell: cell, welds: r.Robots[i].Stops}, path)
		}
	}
	contacts, outside := contactsOutsideZones(programs)
	row(name, fmt.Sprintf("%d of %d", made, r.Welds), s.Cycle, ours, theirs, 100*(1-ours/theirs), 100*(1-s.Unhindered/s.Cycle), len(result.Zones),
		planning, c.theirs.planning, mishaps, fmt.Sprintf("%d of %d", outside, contacts))
	if mishaps+outside+c.ours.colliding > 0 {
		log.Fatal("the planned station is not safe")
	}
}

// straightLines is the cycle when welds are shared and ordered by straight lines, each path is then
// planned by itself, and the robots wait at their zones in the best order.
func straightLines(r planner.Request, able []routing.Robots) float64 {
	placeOf := func(stop motion.Stop) routing.Place {
		return routing.Place{At: stop.Target.Pose.XYZ(), Axis: stop.Target.Pose.Axis(2)}
	}
	problem := &routing.Problem{Motion: routing.Motion{Weld: 2000, Speed: 1000, Acceleration: 2500, TurnSpeed: 120}, Present: make(routing.Routes, len(r.Robots))}
	var welds []motion.Stop
	for weld, stop := range r.Robots[0].Stops[r.Robots[0].Today:] {
		if able[weld] != 0 {
			welds = append(welds, stop)
			problem.Welds = append(problem.Welds, routing.Weld{Place: placeOf(stop), Robots: able[weld]})
		}
	}
	for _, robot := range r.Robots {
		problem.Homes = append(problem.Homes, placeOf(motion.Via(robot.Cell, robot.Cell.Home).Stop))
	}
	var programs []planner.Program
	for robot, route := range routing.Solve(context.Background(), problem, func(float64) {}).Routes {
		request := motion.Request{Cell: r.Robots[robot].Cell, Clearance: clearance, FromHome: true}
		for _, weld := range route {
			request.Path = append(request.Path, welds[weld])
		}
		programs = append(programs, planner.Program{Cell: request.Cell, Points: must(motion.Plan(context.Background(), request)).Points()})
	}
	return must(planner.Check(context.Background(), programs, nil, clearance)).Schedule.Cycle
}

// contactsOutsideZones has FCL try each posture of a robot against each of another, a fifth of a second apart.
func contactsOutsideZones(programs []planner.Program) (contacts, outside int) {
	if *alone {
		return 0, 0
	}
	zones := must(planner.Check(context.Background(), programs, nil, 0)).Zones
	for b := range programs {
		for a := range b {
			filmA, filmB := surveytest.Film(programs[a], 0.2), surveytest.Film(programs[b], 0.2)
			var postures [][]float64
			for _, x := range filmA {
				for _, y := range filmB {
					postures = append(postures, slices.Concat(x.Posture, y.Posture))
				}
			}
			p := startPeer(together(programs[a].Cell, programs[b].Cell))
			_, answers := p.postures(askTouches, postures)
			p.close()
			for i, touches := range answers {
				points := map[int]int{a: filmA[i/len(filmB)].Point, b: filmB[i%len(filmB)].Point}
				holds := func(s planner.Stretch) bool { return s.Enter < points[s.Robot] && points[s.Robot] <= s.Leave }
				contacts += int(touches)
				if touches != 0 && !slices.ContainsFunc(zones, func(z planner.Zone) bool { return holds(z.First) && holds(z.Second) }) {
					outside++
				}
			}
		}
	}
	return contacts, outside
}

// together is a workcell in which the only pairs are of a body that one robot moves and one that the other does.
func together(a, b *workcell.Workcell) *workcell.Workcell {
	spec := workcell.Spec{Robot: a.Robot.With(&b.Robot.Chain, kin.Ground), TCP: a.TCP, Home: slices.Concat(a.Home, b.Home)}
	spec.Exempt = [][2]string{{"0", "0"}, {"1", "1"}}
	for i, cell := range []*workcell.Workcell{a, b} {
		for _, body := range cell.Bodies {
			if body.Frame.Link != kin.Ground {
				body.Frame.Link += i * len(a.Robot.Links)
				spec.Bodies = append(spec.Bodies, workcell.Body{ID: fmt.Sprint(i), Frame: body.Frame, Mesh: body.Mesh})
			}
		}
	}
	return must(workcell.New(spec))
}
