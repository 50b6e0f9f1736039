//go:build !race

package station_test

import (
	"fmt"
	"strings"
	"testing"

	"txagent/ps/fake"
)

func TestWholeStationIsPlannedByTheRecipeFromAList(t *testing.T) {
	listed := fake.SideWelds()
	list := "Name,X,Y,Z,Normal X,Normal Y,Normal Z,Part 1,Part 2\n"
	for _, w := range listed {
		list += fmt.Sprintf("%s,%f,%f,%f,%f,%f,%f,%s\n", w.Name, w.XYZ[0], w.XYZ[1], w.XYZ[2], w.Normal[0], w.Normal[1], w.Normal[2], strings.Join(w.Parts, ","))
	}
	r := open(t, fake.Demo())
	objects := r.Run("list_operations", `{}`).Text
	t.Log(r.Run("plan_station_from_list", fmt.Sprintf(`{"root": "ST030", "table": %q}`, r.upload("list.csv", []byte(list))), "Problems found: 0").Text)

	times := map[any]int{}
	for _, point := range r.points("ST030") {
		if point["operation"] != nil {
			times[point["name"]]++
		}
	}
	for _, w := range listed {
		if times[w.Name] != 1 {
			t.Errorf("%s is made %d times", w.Name, times[w.Name])
		}
	}
	checked := r.Run("check_collisions", `{"operation": "ST030", "clearance": 10}`)
	if r.figure(checked, "clear").Int() != r.figure(checked, "total").Int() || r.figure(checked, "not_interlocked").Int() != 0 {
		t.Error(checked.Text)
	}
	if r.pictures("StationReport*.xlsx") != 1 || r.pictures("StationReport*.docx") != 2 {
		t.Error("the report lacks the chart")
	}
	changes := r.Records(r.Run("list_changes", `{}`))
	if len(changes) != 2 {
		t.Fatal(changes)
	}
	for _, change := range changes {
		if _, err := r.Revert(fmt.Sprint(change["id"])); err != nil {
			t.Fatal(err)
		}
	}
	first, _, _ := strings.Cut(objects, "\n")
	r.Run("list_operations", `{}`, first)
	if left := r.points("ST030"); len(left) > 0 {
		t.Error(left)
	}
}

func TestWholeStationsOfTheDemoStaySafe(t *testing.T) {
	for _, root := range []string{"ST010", "ST020"} {
		t.Run(root, func(t *testing.T) {
			t.Parallel()
			r, arguments := open(t, fake.Demo()), fmt.Sprintf(`{"root": %q}`, root)
			t.Log(r.Run("plan_station", arguments).Text)
			if zones := r.Run("check_interference", arguments); !r.figure(zones, "safe").Bool() {
				t.Error(zones.Text)
			}
		})
	}
}
