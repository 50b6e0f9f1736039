package logic_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"txagent/agent/lookup"
	"txagent/agent/tools/logic"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/store/msg"
)

func TestTheAuditFindsEachFault(t *testing.T) {
	r := openFile(t, "faults")
	r.shows(r.do("audit_signals", `{}`, "Signals: 8, pins: 7. Problems found: 10. Not checked: 0."), "problem name address resource pin against",
		"overlap Word IW10 Inside I11.3", "overlap Inside I11.3 Word IW10", "twin Twin Q1.0", "twin Twin Q1.1",
		"wrong_direction Inside I11.3 ST010/Clamp entry backwards", "wrong_type Count QW20 ST010/Clamp entry typed BOOL",
		"several_signals ST010/Clamp entry crowded Count, Count2",
		"several_drivers Next I12.0 ST010/Clamp exit done ST020/Clamp: exit done",
		"several_drivers Next I12.0 ST020/Clamp exit done ST010/Clamp: exit done",
		"unconnected ST010/Clamp entry loose")
	r.do("audit_signals", `{"root": "ST020"}`, "pins: 1. Problems found: 4", "inside ST020")
	open(t, parse(t, `{"name": "Empty"}`)).do("audit_signals", `{}`, "no signals or pins")
}

func TestTheDemoHasItsTwoFaultsAndNoOthers(t *testing.T) {
	r := open(t, fake.Demo())
	r.leavesAlone(func() {
		result := r.do("audit_signals", `{}`, "Not checked: 0", "010FX04")
		r.shows(result, "problem name address pin", "overlap 020FX05_PartPresent I21.0", "overlap 020FX05_Pressure IW21", "unconnected exit Opened")
	})
}

func TestAuditLimitsThePinsToAScope(t *testing.T) {
	r := openFile(t, "faults")
	study, err := r.Queue.Open("")
	if err != nil {
		t.Fatal(err)
	}
	station := r.Fake.Object("s2")
	report, err := logic.Audit(t.Context(), study, lookup.Scope{Roots: []*ps.Object{&station}})
	want := map[string]int{"overlap": 2, "twin": 1, "several_drivers": 1} // the other twin is wired in ST010
	if err != nil || !maps.Equal(report.Counts, want) || report.Problems != 4 || len(report.Table.Rows) != 4 {
		t.Fatalf("got %+v, %v", report, err)
	}
	r.says(append(msg.Lines{report.Summary}, report.Notes...), "Word IW10 (Inside I11.3)")
}

// manySignals has a logic block of ten pins for every hundred signals. Crowded, all
// signals share one address and one name.
func manySignals(count int, crowded bool) string {
	signals, objects := make([]string, count), make([]string, count/100)
	for i := range signals {
		name, bit := i, i
		if crowded {
			name, bit = 0, 0
		}
		signals[i] = fmt.Sprintf(`{"id": "s%d", "name": "Signal_%06d", "signal_type": "output", "address": "Q%d.%d", "comment": "Clamp closes"}`, i, name, bit/8, bit%8)
	}
	for i := range objects {
		pins := make([]string, 10)
		for p := range pins {
			pins[p] = fmt.Sprintf(`{"name": "pin%d", "signals": ["s%d"]}`, p, 100*i+p)
		}
		objects[i] = fmt.Sprintf(`{"id": "d%d", "name": "Clamp%[1]d", "type": "device", "logic": {"entries": [%s]}}`, i, strings.Join(pins, ","))
	}
	return fmt.Sprintf(`{"name": "Many", "signals": [%s], "objects": [%s]}`, strings.Join(signals, ","), strings.Join(objects, ","))
}

func TestThousandsOnOneAddressAreARowEach(t *testing.T) {
	r := open(t, parse(t, manySignals(3000, true)))
	if result := r.do("audit_signals", `{}`, "Problems found: 6000", "(+2990)"); len(result.Text) > 3000 {
		t.Errorf("the model reads %d bytes", len(result.Text))
	}
}

func BenchmarkAudit(b *testing.B) {
	for _, count := range []int{20000, 200000} {
		for _, crowded := range []bool{false, true} {
			b.Run(fmt.Sprintf("signals=%d/crowded=%v", count, crowded), func(b *testing.B) {
				r := open(b, parse(b, manySignals(count, crowded)))
				for b.Loop() {
					r.do("audit_signals", `{}`, fmt.Sprint("Signals: ", count))
				}
			})
		}
	}
}

func BenchmarkAudit20000AgainstAList(b *testing.B) {
	r := open(b, parse(b, manySignals(20000, false)))
	arguments := `{"table": "` + r.do("list_cee_signals", `{}`).Table + `"}`
	for b.Loop() {
		r.do("audit_signals", arguments, "the same in the study: 20000")
	}
}
