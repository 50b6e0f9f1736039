package contract

import (
	"txagent/ps/selftest"
)

// SelfTestCell has something to try each feature on. Every name in it has the word Secret.
func SelfTestCell() string {
	cell, _ := cells.ReadFile("cells/self_test.json") // it is embedded
	return string(cell)
}

var selfTestTests = tests{
	"every feature that can be taken back works, and the study is as before": func(r *rig) {
		unchanged := r.remember()
		report := selftest.Run(r.Context(), r.study)
		for _, result := range append(report.Results, report.Study) {
			want := selftest.Works
			if result.Feature == "connect" || result.Feature == "copy_logic" || result.Feature == "code" && r.study.Fake {
				want = selftest.NotTried
			}
			if result.Status != want {
				r.Errorf("%s is %s: %s", result.Feature, result.Status, result.English)
			}
		}
		r.equal("whether it passed", report.Passed(), true)
		unchanged()
	},
}
