package logic_test

import (
	"fmt"
	"testing"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/agent/tools/logic"
)

const connect = "connect_signal_to_lb"

func wire(resource, signal, pinType, pin string) string {
	return fmt.Sprintf(`{"resource_name": %q, "signal_name": %q, "pin_type": %q, "pin_name": %q}`, resource, signal, pinType, pin)
}

func (r rig) hasPins(resource string, want ...string) {
	r.Helper()
	r.shows(r.do("list_lb_elements", `{"resource_name": "`+resource+`"}`), "kind name data_type signals", want...)
}

func TestABadConnectionNamesItsCause(t *testing.T) {
	r := openFile(t, "cell")
	r.fails(connect, wire("Clamp", "Opened", "entry", "close"), logic.TextConnectDirection, "“Opened” (input)", "ST010/Clamp")
	r.fails(connect, wire("Clamp", "Close", "exit", ""), logic.TextConnectDirection)
	r.fails(connect, wire("Clamp", "Lamp", "exit", ""), logic.TextConnectDirection)
	r.fails(connect, wire("Clamp", "Speed", "entry", "close"), logic.TextConnectType, "INT", "ST010/Clamp: entry close")
	r.fails(connect, wire("Clamp", "Speed2", "entry", "speed"), logic.TextPinOccupied, "“Speed”")
	r.fails(connect, wire("Clamp", "Opened", "exit", "closed"), logic.TextPinOccupied)
	r.fails(connect, wire("Slide", "Closed", "exit", "done"), logic.TextInputDriven, "ST010/Clamp: exit closed")
	r.fails(connect, wire("Clamp", "Opened", "exit", "close"), logic.TextPinOfOtherKind)
	r.fails(connect, wire("Clamp", "Opened", "exit", "a\tb"), logic.TextLogicNotCreated)
	r.fails(connect, wire("Clamp", "opend", "exit", ""), logic.TextSignalNotFound, "nearest are: Opened")
	r.fails(connect, wire("ST010/Pin", "Opened", "exit", ""), logic.TextNoBlock)
	r.fails(connect, wire("", "Opened", "exit", ""), logic.TextNoResourceSelected)
	r.fails(connect, `{"resource_name": "Clamp", "signal_name": "Opened"}`, logic.TextConnectArguments)
	r.fails(connect, `{"resource_name": "Clamp", "table": "t1"}`, logic.TextConnectArguments)
}

func TestConnecting(t *testing.T) {
	r := openFile(t, "cell")
	r.leavesAlone(func() {
		r.do(connect, wire("Clamp", "Close", "entry", "close"), "connected already")
		r.do(connect, wire("Clamp", "Closed", "exit", ""), "connected already")
	})
	r.preview(connect, wire("Clamp", "CloseManual", "entry", "Clsoe"), "does not exist, and is created", "nearest pins are: close")
	second := wire("Clamp", "CloseManual", "entry", "close")
	preview := r.preview(connect, second)
	if edit := preview.Edits[0]; preview.Revertible || len(preview.Warnings) > 0 ||
		edit.Path != "ST010/Clamp: entry close" || edit.Before != "Close" || edit.After != "Close, CloseManual" {
		t.Errorf("got %+v", preview)
	}
	if _, err := r.Revert(r.do(connect, second).Change); !tool.TextNotRevertible.Is(err) {
		t.Errorf("got %v", err)
	}
	r.Fake.Select("blank")
	r.do(connect, wire("", "Position", "exit", ""), "selection was used")
	r.hasPins("Slide", "exit Position WORD Position")
	r.do("audit_signals", `{}`, "Problems found: 0")
}

func TestARevertKeepsWhatWasConnectedSince(t *testing.T) {
	r := openFile(t, "cell")
	signal := r.do("create_cee_signal", `{"signal_type": "input", "name": "Home"}`).Change
	block := r.do("add_logic_to_resource", `{"name": "ST010/Pin"}`).Change
	r.do(connect, wire("ST010/Pin", "Home", "exit", ""))
	for _, change := range []string{signal, block} {
		r.fails("revert_change", `{"id": "`+change+`"}`, tool.TextChangeRefused)
	}
}

func TestTwinSignalsAreToldApartByID(t *testing.T) {
	r := openFile(t, "faults")
	r.fails(connect, wire("ST010/Clamp", "Twin", "entry", "loose"), lookup.TextAmbiguous, "Q1.0 (id a@", "Q1.1 (id b@")
	twins := r.Rows(r.do("list_cee_signals", `{"name_filter": "Twin"}`).Table)
	id := table.Text(twins.Rows[1][twins.Column("id")])
	r.do(connect, wire("ST010/Clamp", id, "entry", "loose"))
	r.leavesAlone(func() { r.do(connect, wire("ST010/Clamp", "b", "entry", "loose"), "connected already") })
	r.Fake.Reload()
	r.fails(connect, wire("ST010/Clamp", id, "entry", "loose"), lookup.TextStaleID)
}

const mappingHeader = "ResourceName,CategoryNameProvider,PinName,SignalWireName,SignalType,Address,Comment,External Connection\n"

func TestAConnectionMappingIsConnectedInOneStep(t *testing.T) {
	r := openFile(t, "cell")
	mapping := r.upload("mapping.csv", mappingHeader+`Slide,LB,go,CloseManual,Q,0.1,,
Slide,LB,go,Close,Q,0.0,,
Slide,LB,home,Opened,I,0.1,,
Slide,LB,spare,,,,,
Clamp,LB,close,Close,Q,0.0,,
,LB,lost,Speed2,Q,12,,
`)
	r.do(connect, mapping, "new connections: 3, pins: 2, there already: 1", "signal_name = SignalWireName", "Slide: spare (_row 5)", "lost: Speed2 (_row 7)")
	r.hasPins("Slide", "entry go BOOL Close, CloseManual", "exit home BOOL Opened")
	if groups := r.Fake.UndoGroups(); groups != 1 {
		t.Errorf("%d undo groups", groups)
	}
	r.leavesAlone(func() { r.do(connect, mapping, "none is missing") })
}

func TestRowsAreCheckedAgainstEachOther(t *testing.T) {
	r := openFile(t, "cell")
	r.fails(connect, r.upload("wires.csv", `resource_name,signal_name,pin_type,pin_name
Slide,Opened,exit,home
Clamp,Opened,exit,opened
Slide,Speed,,v
Slide,Speed2,Entry,v
Slide,Close,entry,v
Slide,Clos,entry,go
Slide,Close,socket,go
`), logic.TextConnectionsRefused, "5 rows: 3, 5, 6, 7, 8.", "Row 3: “Opened” is driven by “ST010/Slide: exit home”", "Row 5: “ST010/Slide: entry v” has “Speed”",
		"Row 6: “Close” is BOOL", "Row 7: No signal", "Row 8: “socket”")
}

func TestAnEmptyTableIsNotTheSelection(t *testing.T) {
	r := openFile(t, "cell")
	r.Fake.Select("blank")
	handle, err := r.Tables.Save("", table.New("resource_name", "signal_name"))
	if err != nil {
		t.Fatal(err)
	}
	r.leavesAlone(func() { r.do(connect, `{"table": "`+handle+`"}`, "0 connections") })
}
