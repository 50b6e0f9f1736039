// Package shapes makes a study's meshes fit for drawing: shared, small, and with their edges
// and outlines. Checks never use them.
package shapes

import (
	"context"
	"fmt"
	"math"
	"sort"
	"time"

	"txagent/agent/lookup"
	"txagent/ps/geom"
	"txagent/ps/mesh"
	"txagent/ps/survey"
	"txagent/ps/workcell"
	"txagent/store/lazy"
	"txagent/store/msg"
)

// Budget is the most triangles in one picture, with every instance counted.
const Budget = 1_000_000

var (
	textBoxed = msg.Define("shapes.boxed", "Drawn as boxes: {names}. For the first, {cause}.", "以包围盒绘制：{names}。第一个对象的原因：{cause}。")
	textFewer = msg.Define("shapes.fewer",
		"Large meshes are drawn with less detail. Checks use the full ones.",
		"较大的网格以较低的精细度绘制。检查仍使用完整网格。")
	textMeshGone = msg.Define("shapes.mesh_gone", "The shapes are no longer held. Read the study again.", "这些形状已不在缓存中，请重新读取研究。")
)

var roles = map[workcell.Role]string{workcell.Equipment: "solid", workcell.Part: "part", workcell.Arm: "arm", workcell.Gun: "gun"}

// Shapes is a study as it stands, in world mm.
type Shapes struct {
	Bodies []Body         `json:"bodies"`
	Notes  []*msg.Message `json:"notes"`
}

// Body is an instance of a mesh.
type Body struct {
	Key  string      `json:"key"`
	ID   string      `json:"id" jsonschema:"of its object"`
	Name string      `json:"name"`
	Role string      `json:"role" jsonschema:"arm, gun, part or solid"`
	Mesh string      `json:"mesh"`
	Box  geom.Box    `json:"box" jsonschema:"that the mesh fills, in its own frame"`
	Pose [12]float64 `json:"pose" jsonschema:"the first three rows of its matrix"`

	packed *packed
	groups []string
}

// held has each packed mesh under its id, and a large one also under what it was made from.
var held = lazy.Cache[*packed]{Idle: 2 * time.Minute}

// Read gives every body of a survey, with at most about budget triangles in all.
func Read(ctx context.Context, s *survey.Survey, budget int) (*Shapes, error) {
	scenery, err := s.Scenery(ctx)
	if err != nil {
		return nil, err
	}
	shapes := &Shapes{Notes: boxedNote(scenery.Troubles)}
	most := mostEach(scenery.Bodies, budget)
	if most < math.MaxInt {
		shapes.Notes = append(shapes.Notes, textFewer.With())
	}
	made := map[*mesh.Mesh]*packed{}
	for i, key := range Keys(scenery.Bodies) {
		b := &scenery.Bodies[i]
		if b.Mesh == nil {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if made[b.Mesh] == nil {
			made[b.Mesh] = packOnce(b.Mesh, most)
		}
		shapes.Bodies = append(shapes.Bodies, Body{
			Key: key, ID: b.ID, Name: b.Name, Role: roles[b.Role], Mesh: made[b.Mesh].id, Box: b.Mesh.Bounds(), Pose: Rows(b.Frame.Pose),
			packed: made[b.Mesh], groups: b.Groups,
		})
	}
	for _, p := range made {
		held.Put(p.id, p)
	}
	return shapes, nil
}

func packOnce(source *mesh.Mesh, most int) *packed {
	const worthKeeping = 1000
	count := len(source.Triangles())
	if count < worthKeeping {
		return pack(source, most)
	}
	// The value holds on to its source, so no other mesh can get that address meanwhile.
	p, _ := held.Load(fmt.Sprintf("%p %d", source, min(most, count)), func() (*packed, error) { return pack(source, most), nil })
	return p
}

// Meshes gives meshes that Read has named within the last minutes, one after the other.
func Meshes(ids []string) (data []byte, _ error) {
	sent := map[string]bool{}
	for _, id := range ids {
		p, found := held.Get(id)
		if !found || p.id != id || sent[id] {
			return nil, textMeshGone.With()
		}
		sent[id] = true
		data = p.appendTo(data)
	}
	return data, nil
}

// Keys names bodies, alike in a scenery and in a workcell.
func Keys(bodies []workcell.Body) []string {
	keys := make([]string, len(bodies))
	counts := map[string]int{}
	for i, b := range bodies {
		keys[i] = fmt.Sprint(b.ID, "#", counts[b.ID])
		if b.Guessed {
			keys[i] += "?"
		}
		counts[b.ID]++
	}
	return keys
}

// Rows is a pose without its last row, as exact as a drawing needs.
func Rows(pose geom.Pose) (rows [12]float64) {
	for i := range rows {
		rows[i] = math.Round(pose[i]*1e6)/1e6 + 0
	}
	return rows
}

// mostEach is the most triangles that one mesh may keep. Small meshes keep all of theirs.
func mostEach(bodies []workcell.Body, budget int) int {
	const least = 50
	drawn := func(most int) (total int) {
		for _, b := range bodies {
			if b.Mesh != nil {
				total += min(most, len(b.Mesh.Triangles()))
			}
		}
		return total
	}
	if drawn(math.MaxInt) <= budget {
		return math.MaxInt
	}
	return max(least, sort.Search(budget, func(most int) bool { return drawn(most+1) > budget }))
}

func boxedNote(troubles []survey.Trouble) []*msg.Message {
	if len(troubles) == 0 {
		return nil
	}
	names := make([]string, len(troubles))
	for i, trouble := range troubles {
		names[i] = lookup.Short(trouble.Name)
	}
	return []*msg.Message{textBoxed.With("names", names, "cause", troubles[0].Why)}
}
