package scene_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json"

	"txagent/ps"
	"txagent/ps/fake"
	"txagent/store/msg"
)

func TestAToolThatNamesAFewObjectsDoesNotReadTheStudy(t *testing.T) {
	r := rigOn(t, nil)
	var wholeReads atomic.Int32
	r.Watch(fake.Generate(1, 1300, 20), func(job ps.Job) {
		var query ps.Query
		if job.Op == ps.OpRead && json.Unmarshal(job.Args, &query) == nil && query.All {
			wholeReads.Add(1)
		}
	})
	for _, call := range [][2]string{
		{"move_objects", `{"names": ["010R01", "WP00001", "ST020"], "dx": 5}`},
		{"revert_change", `{"id": "c1"}`},
		{"set_object_location", `{"name": "010FX01", "z": 7}`},
		{"scan_devices_z", `{"names": ["ST010/Fixtures"]}`},
		{"batch_rename", `{"names": ["WP00001", "WP00003"], "mode": "number", "new_str": "W{n}"}`},
	} {
		if r.run(call[0], call[1]); wholeReads.Swap(0) > 0 {
			t.Errorf("%s read the whole study", call[0])
		}
	}
}

// withoutAssemblies is a PS whose plugin lacks that unit.
type withoutAssemblies struct{ *ps.Queue }

func (w withoutAssemblies) Exchange(ctx context.Context, report ps.Report) (ps.Orders, error) {
	report.Status.Missing = map[ps.Op]string{ps.OpAssembly: "it did not compile"}
	return w.Queue.Exchange(ctx, report)
}

func TestAnAssemblyGivesTheSamePlanAsTheWholeStudy(t *testing.T) {
	cell := smallCell(t)
	partial, whole := rigOn(t, cell), rigOn(t, nil)
	if err := fake.New(cell).Attach(t.Context(), withoutAssemblies{whole.Queue}); err != nil {
		t.Fatal(err)
	}
	loadTag, word := regexp.MustCompile(`@\w+`), regexp.MustCompile(`[\pL\pN_/-]+`)
	// Only the order in which followers are named may differ.
	words := func(r rig, name, arguments string) []string {
		preview, err := r.Preview(name, arguments)
		text := fmt.Sprint(err)
		if err == nil {
			edits, _ := json.Marshal(preview.Edits) // they have been encoded before
			text = string(edits)
			for _, warning := range preview.Warnings {
				text += " " + warning.In(msg.English)
			}
		}
		return slices.Sorted(slices.Values(word.FindAllString(loadTag.ReplaceAllString(text, ""), -1)))
	}
	for i, o := range cell.Objects {
		other := cell.Objects[(7*i+3)%len(cell.Objects)]
		for _, names := range []string{fmt.Sprintf("%q", o.ID), fmt.Sprintf("%q, %q", o.ID, other.ID)} {
			arguments := `{"names": [` + names + `], "dx": 5, "rz": 30}`
			if got, want := words(partial, "move_objects", arguments), words(whole, "move_objects", arguments); !slices.Equal(got, want) {
				t.Errorf("%s gives\n%v, want\n%v", names, got, want)
			}
		}
	}
}
