package selftest

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"txagent/ps"
	"txagent/store/msg"
)

const setting = "features_off"

// Settings is where the switches are kept.
type Settings interface {
	Setting(ctx context.Context, name string, out any) error
	SaveSetting(name string, value any) error
}

// Switches keeps the features that are switched off, for each version of the SDK.
type Switches struct {
	Settings Settings

	mu  sync.Mutex
	off map[string][]string // by version; nil until it is first needed
}

var (
	textSwitchedOff = msg.Define("self_test.switched_off",
		"the feature “{title}” failed the self-test with this version of Process Simulate ({sdk}), and is switched off. Run “txagent doctor --self-test” again, or overrule it with “txagent doctor --enable {feature}”",
		"“{title}”功能在此版本的 Process Simulate（{sdk}）上未通过自检，已被关闭。请重新运行 “txagent doctor --self-test”，或用 “txagent doctor --enable {feature}” 强制启用")
	textNoFeature = msg.Define("not_found.feature", "There is no feature “{name}”. These are switched off: {off}.", "没有名为“{name}”的功能。已关闭的功能：{off}。")
)

func sdkOf(w ps.Window) string { return cmp.Or(w.SDK, "fake") }

// Off lists the features that are switched off for a window's version of the SDK.
func (s *Switches) Off(w ps.Window) ([]string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.load()
	return s.off[sdkOf(w)], err
}

func (s *Switches) load() error {
	if s.off != nil {
		return nil
	}
	stored := map[string][]string{}
	err := s.Settings.Setting(context.Background(), setting, &stored)
	if err == nil {
		s.off = stored
	}
	return err
}

// Permit refuses a job of a feature that is switched off. It is for ps.Queue.Permit.
func (s *Switches) Permit(w ps.Window, op ps.Op, args any) error {
	off, err := s.Off(w)
	if len(off) == 0 {
		return err
	}
	for _, f := range features() {
		if slices.Contains(off, f.name) && f.covers(op, args) {
			return ps.TextUnsupported.With("cause", textSwitchedOff.With("title", f.title.With(), "sdk", sdkOf(w), "feature", f.name))
		}
	}
	return nil
}

// Record switches off what failed, and on what works. What was not tried stays as it is.
func (s *Switches) Record(report Report) error {
	return s.update(report.SDK, func(off map[string]bool) {
		for _, result := range report.Results {
			switch result.Status {
			case Failed:
				off[result.Feature] = true
			case Works:
				delete(off, result.Feature)
			}
		}
	})
}

// Enable overrules the self-test, until the feature next fails one.
func (s *Switches) Enable(w ps.Window, name string) error {
	if slices.ContainsFunc(features(), func(f feature) bool { return f.name == name }) {
		return s.update(sdkOf(w), func(off map[string]bool) { delete(off, name) })
	}
	off, err := s.Off(w)
	if err != nil {
		return err
	}
	if len(off) == 0 {
		off = []string{"-"}
	}
	return textNoFeature.With("name", msg.Clip(name, 50), "off", off)
}

// update holds even if it cannot be saved, until the daemon ends.
func (s *Switches) update(sdk string, change func(off map[string]bool)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.load(); err != nil {
		return err
	}
	off := map[string]bool{}
	for _, name := range s.off[sdk] {
		off[name] = true
	}
	change(off)
	s.off[sdk] = slices.Sorted(maps.Keys(off))
	return s.Settings.SaveSetting(setting, s.off)
}
