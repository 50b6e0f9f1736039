package logic

import (
	"maps"
	"testing"

	"txagent/agent/table"
	"txagent/agent/taglist"
	"txagent/ps"
	"txagent/store/msg"
)

// Only a real PS gives addresses and types that cannot be read, so these go round the fake.

func signalsNamed(specs map[string]*ps.SignalSpec) *signals {
	var list []*ps.Object
	for name, spec := range specs {
		list = append(list, &ps.Object{ID: name, Name: name, Signal: spec})
	}
	return indexSignals(&ps.Study{}, list)
}

func TestWhatCannotBeReadIsNotChecked(t *testing.T) {
	all := signalsNamed(map[string]*ps.SignalSpec{
		"Odd":   {Direction: input, DataType: boolean, Unread: "ns=3;s=Odd"},
		"Wide":  {Direction: input, DataType: "STRING", Address: &ps.Address{}},
		"Robot": {Direction: "other", DataType: boolean},
		"Go":    {Direction: output, DataType: boolean, Address: &ps.Address{}},
	})
	a := &audit{signals: all, found: findings{}}
	a.checkSignals(nil)
	a.checkPin("Clamp", ps.Pin{Kind: entry, Name: "untyped", Signals: []string{"Go"}}, nil)
	a.checkPin("Clamp", ps.Pin{Kind: entry, Name: "foreign", DataType: boolean, Signals: []string{"Robot", "unlisted"}}, nil)
	if report := a.report(); !maps.Equal(report.Counts, map[string]int{notChecked: 5}) || report.Problems != 0 || report.NotChecked != 5 {
		t.Errorf("got %+v", report)
	}
	if warning := all.unplacedWarning(); warning.Values["count"] != "2" {
		t.Errorf("got %v", warning)
	}
	row := taglist.Tag{Object: &ps.Object{Signal: &ps.SignalSpec{Direction: input, DataType: boolean, Address: &ps.Address{}}}}
	read, err := taglist.Read(table.New("Name", "Address"), "t1", nil)
	if err != nil {
		t.Fatal(err)
	}
	list := signalList{List: read}
	if word, _ := list.judge(row, all.byID["Odd"].Signal); word != notChecked {
		t.Errorf("against a list: %q", word)
	}
}

func TestAPinOfUnknownTypeIsConnectedWithAWarning(t *testing.T) {
	all := signalsNamed(map[string]*ps.SignalSpec{"Go": {Direction: output, DataType: boolean}, "Speed": {Direction: output, DataType: "INT"}})
	clamp := &ps.Object{ID: "c", Name: "Clamp"}
	pins := []ps.Pin{{Kind: entry, Name: "go"}, {Kind: entry, Name: "same"}, {Kind: entry, Name: "same"}}
	w := newWiring(all, []resource{{clamp, ps.ResourceLogic{Block: &ps.Block{Pins: pins}}}})
	if why := w.add(connection{resource: clamp, signal: "Go", pin: "go"}); why != nil {
		t.Fatal(why())
	}
	if plan := w.plan(); len(plan.Edits) != 1 || len(plan.Warnings) != 1 || !textPinTypesUnread.Is(plan.Warnings[0]) {
		t.Errorf("got %+v", plan)
	}
	for pin, want := range map[string]msg.Entry{"go": TextPinOccupied, "same": textPinTwins} {
		if why := w.add(connection{resource: clamp, signal: "Speed", pin: pin}); why == nil || !want.Is(why()) {
			t.Errorf("%s was not refused with %s", pin, want)
		}
	}
}
