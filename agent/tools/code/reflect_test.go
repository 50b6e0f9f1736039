package code

import (
	"strings"
	"testing"

	"txagent/agent/lookup"
	"txagent/store/msg"
)

func TestTypesGiveTheirRealSignatures(t *testing.T) {
	t.Parallel()
	r := start(t)
	for name, wanted := range map[string][]string{
		"txrobot":          {"Name|property|string Name { get; set; }|ITxObject|ITxObject\n", "out double", "void Delete()"},
		"TxApplication":    {"|static TxDocument ActiveDocument { get; }|TxApplication|\n", "static void RefreshDisplay()", "static class"},
		"TxObjectList":     {"|new TxObjectList()|", "ITxObject this[int index] { get; set; }|System.Collections.ObjectModel.Collection<ITxObject>|\n", "Base class: TxObjectList<ITxObject>"},
		"TxObjectList<T>":  {"void Add(T item)"},
		"TxPlatformType":   {"Members: 2.", "Offline|value|TxPlatformType.Offline = 47|"},
		"TxDocument":       {"event EventHandler Unloading", "Tecnomatix.Planning.ITxPlanningObject CurrentStudy { get; }"},
		"IList<ITxObject>": {"|int Count { get; }|ICollection<T>|\n"},
		"string":           {"static string Format(string format, params object[] args)", "static readonly string Empty"},

		"Tecnomatix.Engineering.TxVector": {"new TxVector(double x, double y, double z)"},
	} {
		result := r.ok(r.Call("inspect_type", argument("type_name", name)))
		has(t, result.Summary.In(msg.English)+r.rows(result), wanted...)
	}
	_, err := r.Call("inspect_type", `{"type_name": "Timer"}`)
	fails(t, err, "any of 2 types", "System.Threading.Timer, System.Timers.Timer")
	_, err = r.Call("inspect_type", `{"type_name": "TxRobbot"}`)
	fails(t, err, "There is no type", "The nearest: TxRobot,")
	_, err = r.Call("inspect_type", argument("type_name", strings.Repeat("<", 501)))
	fails(t, err, "500")

	has(t, r.rows(r.ok(r.Call("list_types", `{"keyword": "planning OBJECT"}`))), "\nTecnomatix.Planning.ITxPlanningObject|interface||Tecnomatix.Planning\n")
	has(t, r.ok(r.Call("list_types", `{"keyword": "TxVektor"}`)).Text, ": 0.", "The nearest types: TxVector")
}

func TestAnObjectIsReadByItsGettersAlone(t *testing.T) {
	t.Parallel()
	r := start(t)
	before := string(r.host.Snapshot())
	for _, method := range []string{"Delete", "CanLocate", "GetMinimalDistance", "GetChildAt"} {
		r.host.On(method, 0, "Rename", "c", "Called")
	}
	r.host.On("CanBeRenamed", 0, "Delete", "nothing") // which throws
	result := r.ok(r.Call("inspect_object", `{"name": "夹具 A"}`))
	has(t, result.Text, "“ST010/夹具 A”", "is a TxDevice", "ITxDevice, ITxDisplayableObject, ITxLocatableObject", "could not be read")
	has(t, r.rows(result), "\nName|夹具 A|string Name { get; set; }|ITxObject|\n", "\nCanBeDeleted|true|", "|KeyNotFoundException",
		"\nAbsoluteLocation|origin (1.5, 0, 0) x (0, 1, 0) y (-1, 0, 0) z (0, 0, 1)|", "\nCollection|TxCompoundResource \"ST010\" (id s@")

	has(t, r.ok(r.Call("inspect_object", `{"name": "WP1"}`)).Text, "is a TxWeldPoint", "Not inspected", "(weld_location, id l@", `[TxWeldLocationOperation \"WP1\"`)
	_, err := r.Call("inspect_object", `{}`)
	if !lookup.TextNothingSelected.Is(err) || string(r.host.Snapshot()) != before || r.host.UndoGroups() != 0 {
		t.Errorf("got %v, and the study %s", err, r.host.Snapshot())
	}
	r.host.Select("b", "c")
	has(t, r.ok(r.Call("inspect_object", `{}`)).Text, "“B”", "selection", "Not inspected; name one by its id: C (frame")

	r.host.On("CanBeDeleted", 1, "Delete", "b")
	_, err = r.Call("inspect_object", `{"name": "B"}`)
	fails(t, err, "no longer exists")
}
