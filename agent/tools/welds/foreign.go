package welds

import (
	"slices"

	"txagent/agent/lookup"
	"txagent/store/msg"
)

var (
	textWeldMisfitRoot = msg.Define("weld_misfit.root",
		"The list seems to be another station's: {count} of its welds are outside “{root}”, such as “{path}”, and {inside} inside.",
		"清单似乎属于另一个工位：其中 {count} 个焊点在“{root}”之外（如“{path}”），在其之内的有 {inside} 个。")
	textWeldAdviceStation = msg.Define("weld_advice.station",
		"Choose the station that the list is for, and its frame.",
		"请选择清单对应的工位及其坐标系。")
)

// ofOtherStation tells a list whose names are those of welds outside the root. In a line the
// stations look alike, so its other rows would pass for renamed or new welds of the root.
func (c *comparison) ofOtherStation() *misfit {
	byName := func(e entry) bool { return e.paired() && e.listed.Name == e.known.Name }
	foreign := slices.DeleteFunc(slices.Clone(c.elsewhere), func(e entry) bool { return !byName(e) || len(e.known.groups()) == 0 })
	inside := len(slices.DeleteFunc(c.pairs(), func(e entry) bool { return !byName(e) }))
	// A list of the whole line has more welds elsewhere too, but not on the places of the root's.
	const fewest = 3
	displaces := c.displaced >= fewest && c.displaced > inside
	namesNone := inside == 0 && !c.namesRoot && len(foreign) > len(c.entries[renamed])+len(c.entries[onlyInList])
	if len(foreign) == 0 || !displaces && !namesNone {
		return nil
	}
	return &misfit{
		Scale: 1, partial: true,
		finding: textWeldMisfitRoot.With("count", len(foreign), "root", lookup.Short(c.root), "path", lookup.PathOf(foreign[0].known.point), "inside", inside),
		advice:  textWeldAdviceStation.With().Hint("Pass them as root and frame."),
	}
}
