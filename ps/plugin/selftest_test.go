package plugin_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"txagent/ps/contract"
	"txagent/ps/plugin/plugintest"
	"txagent/ps/selftest"
	"txagent/store/msg"
)

func startSelfTest(t *testing.T, quirk string) *rig {
	t.Parallel()
	return start(t, plugintest.Options{}, strings.Replace(contract.SelfTestCell(), "{", `{"quirks": ["`+quirk+`"], `, 1))
}

func TestTheSelfTestNamesTheFeatureOfAPlantedFault(t *testing.T) {
	t.Parallel()
	for fault, want := range map[string]string{
		"solver_lies": "solve", "moves_ignored": "move", "deletions_ignored": "delete",
		"finds_no_collisions": "collisions", "leading_part_ignored": "weld_parts", "order_ignored": "weld_order",
		"meshes_in_inches": "meshes", "strips_as_faces": "meshes", "link_strays": "workcell",
		"parameters_ignored": "edit_path", "axes_ignored": "postures", "commands_ignored": "commands",
	} {
		t.Run(fault, func(t *testing.T) {
			r := startSelfTest(t, fault)
			report := selftest.Run(t.Context(), r.study)
			text, err := json.Marshal(report, msg.JSON(msg.English))
			must(t, err)
			failed := slices.DeleteFunc(report.Results, func(result selftest.Result) bool { return result.Status != selftest.Failed })
			if len(failed) != 1 || failed[0].Feature != want || report.Passed() {
				t.Errorf("want only %s to fail: %s", want, text)
			}
			if unchanged := report.Study.Status == selftest.Works; unchanged != (fault != "deletions_ignored") {
				t.Errorf("of the study it says %+v", report.Study)
			}
			if private := regexp.MustCompile(`Secret|TxAgent_test|@` + r.study.Load).Find(text); private != nil {
				t.Errorf("the report holds %s: %s", private, text)
			}
		})
	}
}

// The contract suite sees only what the plugin can read.
func TestTheSelfTestLeavesNoTraceInTheStandIn(t *testing.T) {
	r := startSelfTest(t, "none")
	r.Do(nil, "RewritePlaces")
	before := r.Snapshot()
	if report := selftest.Run(t.Context(), r.study); !report.Passed() {
		t.Errorf("got %+v", report)
	}
	if after := r.Snapshot(); !bytes.Equal(after, before) {
		t.Errorf("got %s, want %s", after, before)
	}
}
