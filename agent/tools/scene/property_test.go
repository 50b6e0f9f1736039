package scene_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"txagent/agent/tools/scene"
	"txagent/ps"
	"txagent/ps/fake"
)

// randomChange gives a call on up to five objects of the cell.
func randomChange(random *rand.Rand, cell *fake.Cell) (tool, arguments string) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	placed := func() string {
		for {
			if o := cell.Objects[random.IntN(len(cell.Objects))]; o.Type != ps.Operation && o.ID != "ops" && o.ID != "mfg" {
				return `"` + o.ID + `"`
			}
		}
	}
	names := placed()
	for range random.IntN(5) {
		names += ", " + placed()
	}
	some := func(keys ...string) string {
		values := fmt.Sprintf(`%q: %.3f`, keys[0], random.Float64()*360-180)
		for _, key := range keys[1:] {
			if random.IntN(2) == 0 {
				values += fmt.Sprintf(`, %q: %.3f`, key, random.Float64()*360-180)
			}
		}
		return values
	}
	frame := `"frame": ` + pick(`"world"`, `"working"`, placed())
	switch random.IntN(5) {
	case 0:
		return "set_object_location", fmt.Sprintf(`{"name": %s, %s, %s}`, placed(), frame, some("x", "y", "z", "rx", "ry", "rz"))
	case 1:
		return "align_devices_z", fmt.Sprintf(`{"names": ["ST010", %s], %s}`, pick(`"panel"`, `"fx"`), some("z_value"))
	case 2:
		rule := pick(`"number", "new_str": "N{n:2}"`, `"prefix_replace", "old_str": "", "new_str": "x"`, `"regex_replace", "old_str": "^(.)", "new_str": "$1$1"`)
		return "batch_rename", fmt.Sprintf(`{"names": [%s], "mode": %s}`, names, rule)
	default:
		return "move_objects", fmt.Sprintf(`{"names": [%s], %s, "pivot": %s, %s}`, names, frame, pick(`""`, placed()), some("dx", "dy", "dz", "rx", "ry", "rz"))
	}
}

func TestAnyChangeKeepsWeldsWholeAndReverts(t *testing.T) {
	cell := smallCell(t)
	r, random := rigOn(t, cell), rand.New(rand.NewPCG(2, 0))
	before := map[string]ps.Object{}
	for _, o := range cell.Objects {
		before[o.ID] = r.Fake.Object(o.ID)
	}
	for range 200 {
		tool, arguments := randomChange(random, cell)
		result, err := r.Call(tool, arguments)
		if scene.TextWhichLocation.Is(err) {
			continue
		} else if err != nil {
			t.Fatalf("%s %s: %v", tool, arguments, err)
		}
		for _, o := range cell.Objects {
			if o.WeldPoint == "" {
				continue
			}
			was := before[o.WeldPoint].Pose.Inverse().Mul(*before[o.ID].Pose)
			if is := r.Fake.Object(o.WeldPoint).Pose.Inverse().Mul(*r.Fake.Object(o.ID).Pose); !is.Equal(was) {
				t.Fatalf("%s %s: %s left its point", tool, arguments, o.ID)
			}
		}
		r.run("revert_change", `{"id": "`+result.Change+`"}`)
		for id, was := range before {
			if is := r.Fake.Object(id); !is.Value(ps.EditExists).Equal(was.Value(ps.EditExists)) {
				t.Fatalf("%s %s: %s is not back", tool, arguments, id)
			}
		}
	}
}

func TestAShiftMovesNothingTwice(t *testing.T) {
	cell := smallCell(t)
	r, random := rigOn(t, cell), rand.New(rand.NewPCG(3, 0))
	for range 60 {
		before := r.Fake.Snapshot()
		names := []string{`"level"`}
		for _, o := range cell.Objects {
			if r.Fake.Object(o.ID).Pose != nil && random.IntN(5) == 0 {
				names = append(names, `"`+o.ID+`"`)
			}
		}
		r.run("move_objects", `{"dx": 8, "names": [`+strings.Join(names, ",")+`]}`)
		for i, o := range r.Fake.Snapshot().Objects {
			moved, named := o.XYZ.Distance(before.Objects[i].XYZ), strings.Contains(strings.Join(names, ""), `"`+o.ID+`"`)
			if (moved > 0.001 || named) && (moved < 7.999 || moved > 8.001) {
				t.Fatalf("%v: %s moved %v mm", names, o.ID, moved)
			}
		}
	}
}
