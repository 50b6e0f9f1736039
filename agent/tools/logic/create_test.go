package logic_test

import (
	"reflect"
	"testing"

	"txagent/agent/lookup"
	"txagent/agent/tools/logic"
	"txagent/ps/geom"
)

const signalColumns = "name signal_type data_type address comment"

func TestReadsDescribeTheLogicAndChangeNothing(t *testing.T) {
	r := openFile(t, "cell")
	r.leavesAlone(func() {
		r.do("get_resource_logic_status", `{"name": "Clamp"}`, "entries: 2, exits: 1, unconnected: 0", "no SCL container")
		r.do("get_resource_logic_status", `{"name": "ST010/Pin"}`, "no logic block, and can take one")
		r.do("get_resource_logic_status", `{"name": "Belt"}`, "has an SCL container")
		r.do("get_resource_logic_status", `{"name": "Fence"}`, "does not let it take one")
		r.shows(r.do("list_lb_elements", `{"resource_name": "Clamp"}`), "kind name data_type signals",
			"entry close BOOL Close", "entry speed INT Speed", "exit closed BOOL Closed", "action move", "parameter delay", "constant stroke")
		r.shows(r.do("list_cee_modules", `{}`, "1 module."), "name", "Main")
		r.do("list_cee_signals", `{}`, "8 signals (external: 7, internal: 1)")
		r.shows(r.do("list_cee_signals", `{"name_filter": "CLOSE"}`, "8 in all"), signalColumns+" scope",
			"Close output BOOL Q0.0 夹紧 external", "CloseManual output BOOL Q0.1 external", "Closed input BOOL I0.0 external")
		r.do("audit_signals", `{}`, "Problems found: 0", "SCL containers cannot be read")
	})
	r.fails("get_resource_logic_status", `{"name": "Pin"}`, lookup.TextAmbiguous, "ST010/Pin", "ST020/Pin")
	r.fails("get_resource_logic_status", `{"name": "Car"}`, logic.TextNotALogicResource)
	r.fails("list_lb_elements", `{"resource_name": "Fence"}`, logic.TextNoBlock, "ST020/Fence")
}

func TestEveryCreationIsRevertedAlsoAfterAReload(t *testing.T) {
	r := openFile(t, "cell")
	list := r.upload("tags.csv", "Name,Address\nOne,I5.0\nTwo,QW50\n")
	before := r.Fake.Snapshot()
	for _, c := range [][2]string{
		{"create_cee_signal", `{"signal_type": "input", "name": "到位/1", "address": "E 4.2", "comment": "a"}`},
		{"create_cee_signal", `{"signal_type": "display", "name": "Clamp"}`},
		{"create_cee_module", `{"name": "Second"}`},
		{"add_logic_to_resource", `{"name": "ST020/Pin"}`},
		{"create_scl_container", `{"name": "ST010/Pin"}`},
		{"create_lb_sensor", `{"resource_name": "Clamp", "sensor_name": "Eye"}`},
		{"create_lb_sensor", `{"sensor_name": "Eye"}`},
		{"import_signals", list},
	} {
		for _, reload := range []bool{false, true} {
			if !r.preview(c[0], c[1]).Revertible {
				t.Errorf("%s is not revertible", c)
			}
			change := r.do(c[0], c[1]).Change
			if reflect.DeepEqual(before, r.Fake.Snapshot()) {
				t.Errorf("%s changed nothing", c)
			}
			if reload {
				r.Fake.Reload()
			}
			if result, err := r.Revert(change); err != nil || !reflect.DeepEqual(before, r.Fake.Snapshot()) {
				t.Fatalf("%s, reloaded %v: not restored: %v %s", c, reload, err, result.Text)
			}
		}
	}
}

func TestASignalNeedsAFreeNameAndAddress(t *testing.T) {
	r := openFile(t, "cell")
	const create = "create_cee_signal"
	r.fails(create, `{"signal_type": "input", "name": "New", "address": "I11.3"}`, logic.TextAddressTaken, "“New”", "“Position” at IW10")
	r.fails(create, `{"signal_type": "input", "name": "New", "address": "ID7"}`, logic.TextAddressTaken, "“Position”")
	r.fails(create, `{"signal_type": "output", "name": "New", "address": "a 0.1"}`, logic.TextAddressTaken, "“CloseManual”")
	r.fails(create, `{"signal_type": "input", "name": "Close"}`, logic.TextSignalNameTaken, "output BOOL Q0.0")
	r.fails(create, `{"signal_type": "input", "name": "New", "address": "I3.8"}`, logic.TextLogicNotCreated, "“New”", "bits 0 to 7")
	r.fails(create, `{"signal_type": "input", "name": "New", "address": "Q3.0"}`, logic.TextLogicNotCreated, "output area")
	r.fails(create, `{"signal_type": "input", "name": "New", "address": "IW30", "data_type": "real"}`, logic.TextLogicNotCreated, "such as ID30")
	r.fails(create, `{"signal_type": "display", "name": "New", "address": "I3.0"}`, logic.TextLogicNotCreated, "display signal has no address")
	r.fails(create, `{"signal_type": "input", "name": "New\u200b"}`, logic.TextLogicNotCreated, "invisible")
	r.fails("create_cee_module", `{"name": "Main"}`, logic.TextModuleNameTaken)
	r.fails("create_cee_module", `{"name": " "}`, logic.TextLogicNotCreated)

	r.do(create, `{"signal_type": "input", "name": "New1", "address": "%IW12"}`)
	r.do(create, `{"signal_type": "output", "name": "New2", "address": "AD 14", "data_type": "Real", "comment": "mm/s"}`)
	r.do(create, `{"signal_type": "output", "name": "New3"}`)
	r.shows(r.do("list_cee_signals", `{"name_filter": "new"}`), signalColumns, "New1 input WORD IW12", "New2 output REAL QD14 mm/s", "New3 output BOOL")
}

func TestLogicIsAddedOnlyWhereThereIsNone(t *testing.T) {
	r := openFile(t, "cell")
	r.leavesAlone(func() {
		r.do("add_logic_to_resource", `{"name": "Clamp"}`, "Nothing to change", "has a logic block")
		r.do("create_scl_container", `{"name": "Belt"}`, "Nothing to change")
	})
	r.fails("add_logic_to_resource", `{"name": "Fence"}`, logic.TextLogicRefused, "ST020/Fence")
	r.fails("create_scl_container", `{"name": "ST010"}`, logic.TextLogicRefused)
	for _, target := range []string{"Slide", "Belt", "Clamp"} {
		r.fails("copy_logic", `{"source_name": "Clamp", "target_name": "`+target+`"}`, logic.TextCopyOverLogic, target)
	}
	r.fails("copy_logic", `{"source_name": "Clamp", "target_name": "Fence"}`, logic.TextLogicRefused)
	r.fails("copy_logic", `{"source_name": "Fence", "target_name": "ST010/Pin"}`, logic.TextNoBlockToCopy)

	const arguments = `{"source_name": "Clamp", "target_name": "ST010/Pin"}`
	if preview := r.preview("copy_logic", arguments); preview.Revertible || preview.Edits[0].Path != "ST010/Pin" {
		t.Errorf("got %+v", preview)
	}
	r.do("copy_logic", arguments)
	r.do("get_resource_logic_status", `{"name": "ST010/Pin"}`, "entries: 2, exits: 1")
}

func TestASensorGoesIntoTheNamedOrSelectedResource(t *testing.T) {
	r := openFile(t, "cell")
	r.fails("create_lb_sensor", `{"resource_name": "Clamp", "sensor_name": "Car"}`, lookup.TextNameInUse)
	r.fails("create_lb_sensor", `{"sensor_name": "Car"}`, lookup.TextNameInUse)
	r.Fake.Select("clamp", "belt")
	r.fails("create_lb_sensor", `{"sensor_name": "Eye"}`, logic.TextSeveralResourcesSelected)
	r.Fake.Select("clamp")
	r.do("create_lb_sensor", `{"sensor_name": "Eye"}`, "ST010/Clamp", "selection was used")
	for _, o := range r.Fake.Snapshot().Objects {
		if o.Name == "Eye" && o.Type == "sensor" && o.Parent == "clamp" && o.XYZ == (geom.Vec{100, 200, 300}) {
			return
		}
	}
	t.Error("the clamp has no sensor at its origin")
}
