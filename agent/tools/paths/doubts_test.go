package paths_test

import (
	"slices"
	"testing"

	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
)

func TestTheViasOfAPathWithoutWeldsAreItsWork(t *testing.T) {
	r := start(t, sheetCell(func(cell *fake.Cell) {
		for _, id := range []string{"a", "b", "c", "d"} {
			object(cell, id).Parent = ""
		}
		for i, id := range []string{"pick", "turn", "drop"} {
			at := fake.Place{XYZ: geom.Vec{1600, 600 * float64(i-1), 1100}, RPY: geom.Vec{180, 0, 0}}
			cell.Objects = append(cell.Objects, fake.Object{ID: id, Name: id, Type: ps.Via, Parent: "Path", Place: at})
		}
	}))
	for name, arguments := range map[string]string{"plan_path": thePath, "assign_welds": with(thePath, `"names": ["a"]`)} {
		change := r.Run(name, arguments, "deleted: 0", healthy).Change
		if !slices.Contains(r.inside("Path"), "turn") {
			t.Errorf("%s left %v", name, r.inside("Path"))
		}
		r.revert(change)
	}
}

func TestAnUnknownShapeIsNeitherAnObstacleNorRoom(t *testing.T) {
	const study = `{"guns": ["Gun"], "names": ["b"]}`
	r := start(t, sheetCell(func(cell *fake.Cell) {
		clamp := object(cell, "Clamp")
		clamp.Box = geom.Box{1860, -240, 850, 1980, -160, 950}
		clamp.United = true
	}))
	_, err := r.Call("plan_path", thePath)
	r.fails(err, "gets to “b”", "The shape of Clamp is not known")
	r.Run("study_guns", study, `"not_checked"`)

	r = start(t, sheetCell(func(cell *fake.Cell) { object(cell, "Sheet").Box = geom.Box{} }))
	r.Run("study_guns", study, `"not_checked"`)
}
