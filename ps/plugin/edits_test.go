package plugin_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"txagent/ps"
	"txagent/ps/geom"
	"txagent/ps/plugin/plugintest"
)

// wiredCell has the objects of cell, and something for each edit of welds and logic.
func wiredCell(quirks string) string {
	return strings.Replace(cell, `"objects": [`, `"quirks": [`+quirks+`], "modules": ["Filled"],
	"signals": [{"name": "Close", "signal_type": "output", "address": "Q0.0"}], "objects": [
	{"id": "clamp", "name": "Clamp", "type": "device", "logic": {}}, {"id": "twin", "name": "Twin", "type": "device"},
	{"id": "vacant", "name": "Vacant", "type": "operation"}, {"id": "stray", "name": "Stray", "type": "weld_location"},
	{"id": "shut", "name": "Shut", "type": "operation", "locked": true},
	{"id": "jam", "name": "Jam", "type": "operation", "fault": "write_fails"},
	{"id": "deaf", "name": "Deaf", "type": "operation", "fault": "write_ignored"},
	{"id": "p", "name": "𠮷", "type": "part"}, {"id": "q", "name": "（左）", "type": "part"},
	{"id": "joint", "name": "WP2", "type": "weld_point", "parts": ["p", "q"]},
	{"id": "r", "name": "R01", "type": "robot", "model": "KUKA KR 210 R2700-2"},`, 1)
}

var turned = geom.At(geom.Vec{1, 2, 3}, geom.Vec{180, 0, 30})

func creation(kind ps.Type, name, in string) ps.Edit {
	return ps.Edit{Type: kind, Field: ps.EditExists, In: in, After: ps.Value{Name: name}}
}

func placed(kind ps.Type, name, in string) ps.Edit {
	e := creation(kind, name, in)
	e.After.Pose = &turned
	return e
}

func newWeld(name, in string) []ps.Edit {
	point, location := ps.Create(ps.WeldPoint, name, geom.Identity.WithXYZ(turned.XYZ())), placed(ps.WeldLocation, name, in)
	point.Label, location.WeldPoint = "#"+name, "#"+name
	return []ps.Edit{point, location}
}

func newSignal(name string, start int) ps.Edit {
	e := creation(ps.Signal, name, "")
	e.After.Signal = &ps.SignalSpec{Direction: "output", DataType: "BOOL", Address: &ps.Address{Byte: start}}
	return e
}

func (r *rig) connection(pin, signal, id string) ps.Edit {
	return ps.Edit{
		ID: r.id("clamp"), Type: ps.Device, Field: ps.EditPin, Pin: &ps.Pin{Kind: "entry", Name: pin, DataType: "BOOL"},
		After: ps.Value{Name: pin, Items: []string{signal}, IDs: []string{id}},
	}
}

func (r *rig) noParts() ps.Edit {
	return ps.Edit{ID: r.id("joint"), Type: ps.WeldPoint, Field: ps.EditParts, Before: ps.Value{Items: []string{"（左）", "𠮷"}}}
}

func (r *rig) ends(want ps.Outcome, edits ...ps.Edit) (got ps.Applied) {
	r.Helper()
	answer := r.apply(edits...)
	if must(r, answer.Decode(&got)); got.Outcome != want {
		r.Fatalf("got %.500s, want the outcome %s", answer.Result, want)
	}
	return got
}

func (r *rig) list(query ps.Query) []*ps.Object {
	r.Helper()
	listing, err := r.study.Read(r.Context(), query)
	must(r, err)
	return listing.Objects
}

// deletions takes a batch's creations back.
func deletions(edits []ps.Edit, applied ps.Applied) (back []ps.Edit) {
	for _, made := range slices.Backward(applied.Created) {
		e := edits[made.Index]
		back = append(back, ps.Edit{ID: made.ID, Type: e.Type, Field: ps.EditExists, Before: e.After})
	}
	return back
}

// weldsAndLogic is the part of features that needs wiredCell.
func (r *rig) weldsAndLogic() map[string]ps.Answer {
	return map[string]ps.Answer{
		"parts":        r.change(ps.OpRead, ps.Query{All: true, Fields: []ps.Field{ps.WithParts}}),
		"signals":      r.change(ps.OpRead, ps.Query{All: true, Types: []ps.Type{ps.Signal}, Fields: []ps.Field{ps.WithSignal}}),
		"logic":        r.change(ps.OpLogic, ps.Objects{}),
		"new path":     r.apply(creation(ps.Operation, "New", "")),
		"new via":      r.apply(placed(ps.Via, "via", r.id("o"))),
		"new weld":     r.apply(newWeld("W1", "")...),
		"weld in path": r.apply(newWeld("W2", r.id("o"))...),
		"reorder":      r.apply(r.rearranged("vacant", r.get("stray"))),
		"new set": r.apply(ps.Edit{Type: ps.CollisionPair, Field: ps.EditExists, After: ps.Value{
			Name: "New set", Lists: []ps.List{{IDs: []string{r.id("a")}}, {IDs: []string{r.id("b")}}},
		}}),
		"assign parts": r.apply(r.noParts()),
		"new sensor":   r.apply(placed(ps.Sensor, "Eye", r.id("clamp"))),
		"new signal":   r.apply(newSignal("Open", 1)),
		"new module":   r.apply(creation(ps.Module, "Main", "")),
		"new block":    r.apply(creation(ps.LogicBlock, "logic_block", r.id("a"))),
		"new scl":      r.apply(creation(ps.SCLContainer, "scl_container", r.id("b"))),
		"copy logic":   r.apply(ps.Edit{ID: r.id("twin"), Type: ps.Device, Field: ps.EditLogic, Source: r.id("clamp"), After: ps.BlockValue(&ps.Block{})}),
		"connect":      r.apply(r.connection("In", "Close", r.id("Close"))),
	}
}

func TestNewObjectsComeAndGoHoweverPSMovesAndDeletesThem(t *testing.T) {
	t.Parallel()
	for _, quirks := range []string{`"paths_copy"`, `"adding_moves", "no_pasting"`, `"welds_go_apart"`} {
		t.Run(quirks, func(t *testing.T) {
			t.Parallel()
			r := start(t, plugintest.Options{}, wiredCell(quirks))
			before, count := r.Snapshot(), len(r.list(ps.Query{All: true}))
			edits := append(newWeld("W", r.id("o")), placed(ps.Sensor, "Eye", r.id("s")), placed(ps.Frame, "Mark", r.id("s")))
			applied := r.ends(ps.OutcomeApplied, edits...)
			var got []string
			for _, made := range applied.Created {
				got = append(got, r.list(ps.Query{IDs: []string{made.ID}})[0].Path())
			}
			if added := len(r.list(ps.Query{All: true})) - count; added != 4 || !slices.Equal(got, []string{"W", "Path/W", "ST010/Eye", "ST010/Mark"}) {
				t.Errorf("%d objects were added, and the ids are those of %v", added, got)
			}
			r.ends(ps.OutcomeApplied, deletions(edits, applied)...)
			r.ends(ps.OutcomeRestored, slices.Concat(edits, []ps.Edit{r.noParts()}, newWeld("X", r.id("jam")))...)
			r.ends(ps.OutcomeRestored, newWeld("X", r.id("deaf"))...)
			r.ends(ps.OutcomeRestored, placed(ps.Via, "via", r.id("deaf")))
			r.ends(ps.OutcomeRefused, newWeld("X", r.id("shut"))...)
			if after := r.Snapshot(); !bytes.Equal(after, before) {
				t.Errorf("got %s, want %s", after, before)
			}
		})
	}
}

func TestWhatPSMadeBeforeItThrewIsRemoved(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, wiredCell(`"throws_after_creating"`))
	before := r.Snapshot()
	r.ends(ps.OutcomeRestored, newWeld("W", r.id("o"))...)
	r.ends(ps.OutcomeRestored, newSignal("Open", 1))
	if after := r.Snapshot(); !bytes.Equal(after, before) {
		t.Errorf("got %s, want %s", after, before)
	}
}

func TestWhatCannotBeDoneIsRefusedBeforeAnyWrite(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, wiredCell(""))
	timer := r.connection("In", "Close", r.id("Close"))
	timer.Pin.DataType = "TIME"
	wantFault(t, r.apply(r.lift("a"), timer), ps.FaultUnsupported, "TxPlcHardwareType.TIME")
	wantFault(t, r.apply(r.lift("a"), newWeld("W", "")[0]), ps.FaultUnsupported, "alone")
	r.ends(ps.OutcomeRefused, ps.Delete(r.list(ps.Query{All: true, Types: []ps.Type{ps.Module}})[0])) // it has an entry
	if r.UndoGroups() != 0 {
		t.Error("an undo group was opened")
	}
}

func TestAStudyWithoutAProgramHasNoSignalsAndTakesNone(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, wiredCell(`"no_program"`))
	if found := r.list(ps.Query{All: true, Types: []ps.Type{ps.Signal, ps.Module}}); len(found) != 0 {
		t.Errorf("found %v", found)
	}
	wantFault(t, r.apply(newSignal("Open", 1)), ps.FaultUnsupported, "no PLC program")
}

func TestAnAddressIsTakenApartOnlyIfItFitsItsSignal(t *testing.T) {
	t.Parallel()
	cases := []struct{ direction, dataType, address, want string }{
		{"input", "BOOL", "%IX3.7", "input I3.7"},
		{"output", "WORD", "Q10", "output QW10"},
		{"output", "LREAL", "%Q8.0", "output Q8.0"},
		{"input", "BOOL", "I", "input "},
		{"input", "BOOL", "No Address", "input "},
		{"other", "BOOL", "Q1.1", "output Q1.1"},
		{"other", "BOOL", "M1.1", "other unread"},
		{"input", "BOOL", "Q1.1", "input unread"},
		{"input", "BOOL", "I1.8", "input unread"},
		{"input", "BOOL", "I1", "input unread"},
		{"input", "WORD", "ID4", "input unread"},
		{"input", "WORD", "I4.2", "input unread"},
		{"input", "BOOL", "I99999999999.0", "input unread"},
		{"input", "BOOL", "DB1.DBX0.0", "input unread"},
	}
	var signals []string
	for i, c := range cases {
		signals = append(signals, fmt.Sprintf(`{"name": "s%d", "signal_type": %q, "data_type": %q, "address": %q}`, i, c.direction, c.dataType, c.address))
	}
	r := start(t, plugintest.Options{}, `{"signals": [`+strings.Join(signals, ",")+`]}`)
	found := r.list(ps.Query{All: true, Types: []ps.Type{ps.Signal}, Fields: []ps.Field{ps.WithSignal}})
	for i, c := range cases {
		spec := found[i].Signal
		got := spec.Direction + " " + spec.IEC()
		if spec.Unread == c.address && spec.Address == nil {
			got = spec.Direction + " unread"
		}
		if got != c.want {
			t.Errorf("%v is read as %q", c, got)
		}
	}
}

func TestARobotsModelIsItsFolderInTheLibrary(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{}, wiredCell(""))
	if got := r.list(ps.Query{IDs: []string{r.id("r")}, Fields: []ps.Field{ps.WithLinks}})[0].Model; got != "KUKA KR 210 R2700-2" {
		t.Errorf("got %q", got)
	}
}

func TestWithoutPSsWordALocationWithTheWorldsAxesIsUnoriented(t *testing.T) {
	t.Parallel()
	r := start(t, plugintest.Options{PS: plugintest.Variant{Without: "IsProjected"}.Installed(t)}, cell)
	r.ends(ps.OutcomeApplied, newWeld("W", r.id("o"))...)
	if got := r.list(ps.Query{Under: []string{r.id("o")}, Fields: []ps.Field{ps.WithLinks}}); !got[0].Unoriented || got[1].Unoriented {
		t.Errorf("got %+v and %+v", got[0], got[1])
	}
}

func BenchmarkCreateAndDelete(b *testing.B) {
	for _, c := range []struct {
		name  string
		count int
	}{{"signals", 2000}, {"signals", 20000}, {"welds", 500}, {"welds", 5000}} {
		b.Run(fmt.Sprint(c.count, " ", c.name), func(b *testing.B) {
			r := start(b, plugintest.Options{}, cell)
			var edits []ps.Edit
			for i := range c.count {
				if c.name == "signals" {
					edits = append(edits, newSignal(fmt.Sprint("S", i), i))
				} else {
					edits = append(edits, newWeld(fmt.Sprint("W", i), r.id("o"))...)
				}
			}
			for b.Loop() {
				r.ends(ps.OutcomeApplied, deletions(edits, r.ends(ps.OutcomeApplied, edits...))...)
			}
		})
	}
}
