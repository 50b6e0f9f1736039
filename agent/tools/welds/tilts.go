package welds

import (
	"fmt"
	"math"

	"txagent/agent/lookup"
	"txagent/ps/geom"
	"txagent/store/msg"
)

const sameNormal = 1.0 // degrees

// tilts names the paired welds whose normals differ, or is nil. The gun's spin and the side
// that it comes from are the planner's choice, so they do not count.
func (c *comparison) tilts() *msg.Message {
	var names []string
	for _, e := range c.pairs() {
		if e.listed.RPY == nil || e.known.RPY == nil {
			continue
		}
		cosine := math.Abs(normalOf(*e.listed.RPY).Dot(normalOf(*e.known.RPY)))
		if angle := math.Acos(min(cosine, 1)) * 180 / math.Pi; angle > sameNormal {
			names = append(names, fmt.Sprintf("%s (%.1f°)", lookup.Short(e.name()), angle))
		}
	}
	if names == nil {
		return nil
	}
	return textWeldsTilted.With("count", len(names), "names", names, "angle", sameNormal)
}

func normalOf(rpy geom.Vec) geom.Vec { return geom.At(geom.Vec{}, rpy).Apply(geom.Vec{2: 1}) }
