package selftest_test

import (
	"context"
	"reflect"
	"testing"

	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/selftest"
)

func demo(t *testing.T, onJob func()) (*fake.Fake, *ps.Study) {
	f, queue := fake.New(fake.Demo()), ps.NewQueue()
	if err := f.Attach(t.Context(), watched{queue, onJob}); err != nil {
		t.Fatal(err)
	}
	study, err := queue.Open("")
	if err != nil {
		t.Fatal(err)
	}
	return f, study
}

// watched tells of each change on its way to the fake.
type watched struct {
	*ps.Queue
	onChange func()
}

func (w watched) Exchange(ctx context.Context, report ps.Report) (ps.Orders, error) {
	orders, err := w.Queue.Exchange(ctx, report)
	for _, job := range orders.Jobs {
		if job.Op == ps.OpApply {
			w.onChange()
		}
	}
	return orders, err
}

func TestItPassesOnTheDemoAndLeavesItUnchanged(t *testing.T) {
	f, study := demo(t, func() {})
	before := f.Snapshot()
	report := selftest.Run(t.Context(), study)
	for _, result := range report.Results {
		if result.Status != selftest.Works {
			t.Log(result.Feature, result.Status, result.English)
		}
	}
	if !report.Passed() || !reflect.DeepEqual(f.Snapshot(), before) {
		t.Errorf("it failed or changed the study: %+v", report.Study)
	}
}

func TestAStopTakesBackWhatWasBegunAndBlamesNoFeature(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	f, study := demo(t, stop)
	before := f.Snapshot()
	report := selftest.Run(ctx, study)
	for _, result := range report.Results {
		if result.Status == selftest.Failed {
			t.Error(result.Feature, result.English)
		}
	}
	if !report.Interrupted || report.Passed() || f.UndoGroups() != 2 || !reflect.DeepEqual(f.Snapshot(), before) {
		t.Errorf("after %d changes: %+v", f.UndoGroups(), report)
	}
}

type settings struct{}

func (settings) Setting(context.Context, string, any) error { return nil }
func (settings) SaveSetting(string, any) error              { return nil }

func TestAFeatureIsOffForOneVersionOfTheSDK(t *testing.T) {
	switches := selftest.Switches{Settings: settings{}}
	for _, status := range []selftest.Status{selftest.Failed, selftest.NotTried} {
		if err := switches.Record(selftest.Report{SDK: "2402.1", Results: []selftest.Result{{Feature: "solve", Status: status}}}); err != nil {
			t.Fatal(err)
		}
	}
	on := func(sdk string, op ps.Op) bool {
		return switches.Permit(ps.Window{Status: ps.Status{SDK: sdk}}, op, nil) == nil
	}
	if on("2402.1", ps.OpSolve) || !on("2402.1", ps.OpRobots) || !on("2408", ps.OpSolve) {
		t.Error("want only solve to be off, and only for 2402.1")
	}
}
