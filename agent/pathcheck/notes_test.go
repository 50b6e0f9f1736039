package pathcheck

import (
	"testing"

	"txagent/ps"
	"txagent/ps/survey"
	"txagent/ps/workcell"
)

func TestAGunWhoseStrokeIsNotKnownIsNamed(t *testing.T) {
	cell := &survey.Cell{Workcell: &workcell.Workcell{}, GunObject: &ps.Object{Name: "Gun"}, Axes: []survey.Axis{{Kind: survey.Jaw}, {Kind: survey.Jaw}}}
	if notes := new(Checker).CellNotes(cell); len(notes) != 1 || notes[0].Key != textStrokeUnknown || notes[0].Values["names"] != "Gun" {
		t.Errorf("got %v", notes)
	}
	cell.Jaw = &workcell.Jaw{}
	if notes := new(Checker).CellNotes(cell); len(notes) != 0 {
		t.Errorf("with a known stroke: %v", notes)
	}
}
