package selftest

import (
	"cmp"
	"math"
	"slices"
	"time"

	"txagent/ps"
	"txagent/store/msg"
)

const measureWithin = 5 * time.Minute

var (
	textPlayer    = msg.Define("feature.player", "playing simulations", "播放仿真")
	textCycleTime = msg.Define("feature.cycle_time", "measuring cycle times", "测量节拍")

	textNoTimedPath = msg.Define("self_test.no_timed_path",
		"no path has a duration yet. Play one in Process Simulate, reset it, and run the self-test again",
		"还没有带时长的路径。请在 Process Simulate 中播放一条并复位，再重新自检")
	textNoTime = msg.Define("self_test.no_time", "a path was played and gave no time", "路径播放后没有得到时长")
)

// action leaves out the commands that halt a simulation, which must always get through.
func action(name string) jobFilter {
	return jobsWith(func(command ps.PlayerCommand) bool { return command.Action == name })
}

// quickestPath is one that has a robot and points, and a duration if any has.
func (t *trial) quickestPath() (*ps.Object, error) {
	paths, err := t.read(ps.Query{IDs: idsOf(t.all(ps.Operation)), Fields: []ps.Field{ps.WithLinks}})
	if err != nil {
		return nil, err
	}
	filled := t.holders()
	paths = slices.DeleteFunc(paths, func(o *ps.Object) bool { return o.Robot == "" || !filled[o.ID] })
	if len(paths) == 0 {
		return nil, notTried(textNothingFits)
	}
	seconds := func(o *ps.Object) float64 { return *cmp.Or(o.Duration, new(math.Inf(1))) }
	return slices.MinFunc(paths, func(a, b *ps.Object) int { return cmp.Compare(seconds(a), seconds(b)) }), nil
}

// drive sends commands in turn, and has the player reset afterwards.
func (t *trial) drive(path *ps.Object, actions ...string) error {
	for i, name := range actions {
		if err := t.write(ps.OpPlayer, ps.PlayerCommand{Action: name, Operation: path.ID}, nil); err != nil {
			return err
		}
		if i == 0 {
			t.undo = append(t.undo, func() error { return t.write(ps.OpPlayer, ps.PlayerCommand{Action: "reset"}, nil) })
		}
	}
	return nil
}

func playing() feature {
	return feature{name: "player", title: textPlayer, covers: action("play"), try: func(t *trial) error {
		path, err := t.quickestPath()
		if err != nil {
			return err
		}
		return t.leavesAll(func() error { return t.drive(path, "play", "pause", "play", "stop", "reset") })
	}}
}

// cycleTime needs a path that was played before, since playing gives one a duration for good.
func cycleTime() feature {
	return feature{name: "cycle_time", title: textCycleTime, needs: []string{"player"}, covers: action("measure"), try: func(t *trial) error {
		path, err := t.quickestPath()
		if err != nil {
			return err
		}
		if path.Duration == nil {
			return notTried(textNoTimedPath)
		}
		return t.leavesAll(func() error {
			if err := t.drive(path, "measure"); err != nil {
				return err
			}
			return t.awaitTime(path)
		})
	}}
}

func (t *trial) awaitTime(path *ps.Object) error {
	for deadline := time.Now().Add(measureWithin); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		var measured ps.Measured
		switch err := t.ask(ps.OpPlayer, ps.PlayerCommand{Action: "measured", Operation: path.ID}, &measured); {
		case ps.TextPSBusy.Is(err) || measured.Playing: // PS may keep its UI thread while it plays
		case err != nil:
			return err
		case measured.Error != "" && t.study.Fake: // the fake times only paths that it can reach
			return notTried(textNothingFits)
		case measured.Error != "":
			return ps.TextPSFailed.With("cause", measured.Error)
		case measured.Seconds == nil:
			return wrong(textNoTime)
		default:
			return nil
		}
	}
	return wrong(textNoTime)
}
