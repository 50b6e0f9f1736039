package agent

import (
	"slices"
	"strings"
	"testing"

	"txagent/agent/tool"
	"txagent/store"
	"txagent/store/msg"
)

func TestAnInterruptedRecipeTellsOfEachOfItsChanges(t *testing.T) {
	o := outcomeOfCall("run_recipe", []store.Change{
		{ID: 2, Tool: "move_objects", Status: store.Applied, Listed: true, Summary: msg.Verbatim.With("text", "Lift.")},
		{ID: 3, Tool: "move_objects", Status: store.Unknown, Listed: true},
	})
	if o.err == nil {
		t.Fatal("it passes for finished")
	}
	result := tool.Failed(o.err)
	if !slices.Equal(result.Changes, []string{"c2", "c3"}) || !strings.Contains(result.Text, "change c2: Lift.\nIt is not known whether change c3") {
		t.Errorf("got %v: %s", result.Changes, result.Text)
	}
}
