package pathcheck_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"txagent/agent/pathcheck"
	"txagent/agent/tool"
	"txagent/agent/tool/tooltest"
	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
	"txagent/ps/survey"
)

// cell has a wall between its two vias. It takes further top-level fields, and the wall's height.
const cell = `{%s "collision_sets": [{"name": "S", "first": ["g"], "second": ["wall"]}], "objects": [
	{"id": "r", "name": "R", "type": "robot", "model": "KUKA KR 210 R2700-2", "joints": [0, -90, 90, 0, 90, 0]},
	{"id": "g", "name": "G", "type": "gun", "robot": "r", "box": [-20, -20, 0, 20, 20, 300], "tcp": {"xyz": [0, 0, 300]}},
	{"id": "wall", "name": "Wall", "type": "device", "box": [1200, -1, 0, 2200, 1, %d]},
	{"id": "o", "name": "Path", "type": "operation", "robot": "r", "gun": "g"},
	{"id": "a", "name": "A", "type": "via", "parent": "o", "xyz": [1600, -600, 900], "rpy": [180, 0, 180]},
	{"id": "b", "name": "B", "type": "via", "parent": "o", "xyz": [1600, 600, 900], "rpy": [180, 0, 180]}]}`

// compare gives the line for a change to the cell's path.
func compare(t *testing.T, text string, change func(*survey.Path) []survey.Stop, phrases ...string) {
	t.Helper()
	parsed, err := fake.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	r := tooltest.New(t, parsed)
	r.Add(tool.Read(tool.Info{Name: "compare", Group: tool.Robots}, func(ctx context.Context, call *tool.Call, _ struct{}) (tool.Output, error) {
		c, err := pathcheck.Open(ctx, call, nil)
		if err != nil {
			return tool.Output{}, err
		}
		path, err := c.Path(ctx, r.Fake.Object("o").ID)
		if err != nil {
			return tool.Output{}, err
		}
		var totals []pathcheck.Totals
		for _, p := range []*survey.Path{path, path.With(change(path))} {
			report, err := c.Assess(ctx, p, 10)
			if err != nil {
				return tool.Output{}, err
			}
			totals = append(totals, pathcheck.Total(report))
		}
		return tool.Output{Summary: pathcheck.BeforeAndAfter(totals[0], totals[1]), Notes: c.Notes(path)}, nil
	}))
	r.Run("compare", `{}`, phrases...)
}

func down(xyz geom.Vec) geom.Pose { return geom.At(xyz, geom.Vec{180, 0, 180}) }

func TestAViaOverTheWallCuresThePath(t *testing.T) {
	compare(t, fmt.Sprintf(cell, "", 1000), func(p *survey.Path) []survey.Stop {
		over := p.NewStop(&ps.Object{Type: ps.Via, Pose: new(down(geom.Vec{1600, 0, 1200}))})
		return slices.Insert(slices.Clone(p.Stops), 1, over)
	}, "Before: unreachable 0, singular or near a limit 0, collisions 1", "After: unreachable 0, singular or near a limit 0, collisions 0, too near 0, not checked 0", "s of motion.")
}

func TestABlendThatIsNoLengthIsNamed(t *testing.T) {
	compare(t, fmt.Sprintf(cell, "", 500), func(p *survey.Path) []survey.Stop {
		rounded := p.Stops[1]
		rounded.Motion.Blend = nil
		*p = *p.With([]survey.Stop{p.Stops[0], rounded, p.Stops[0]})
		return p.Stops
	}, "each was checked and timed as a stop", "not found: B.")
}

func TestAPathThatCannotBeRunHasNoTime(t *testing.T) {
	compare(t, fmt.Sprintf(cell, "", 500), func(p *survey.Path) []survey.Stop {
		return []survey.Stop{p.Stops[0], p.Stops[1].At(down(geom.Vec{9000}))}
	}, "s of motion. After: unreachable 1", "not checked 1; no time")
}

func TestWithoutAWorkcellAChangedPointIsCheckedByPS(t *testing.T) {
	compare(t, fmt.Sprintf(cell, `"no_meshes": true,`, 1001), func(p *survey.Path) []survey.Stop {
		return []survey.Stop{p.Stops[0], p.Stops[1].At(down(geom.Vec{1600, 0, 900}))}
	}, "collisions 0, too near 0, not checked 0; moves neither checked nor timed. After", "collisions 1", "The moves of Path were not checked")
}
