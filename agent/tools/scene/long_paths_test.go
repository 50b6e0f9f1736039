// The race detector empties pools, so it changes what is allocated.
//go:build !race

package scene_test

import (
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"testing"

	"txagent/agent/tool"
)

// allocated counts the bytes that work allocates, which bounds what it holds at once.
func allocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// At 40 KB a device, 50,000 stay under 2 GB even if nothing is ever freed.
func TestLongPathsFillNeitherTheMemoryNorTheDatabase(t *testing.T) {
	const devices, mostBytes, mostStored = 1500, 40_000, 400
	for _, nameLength := range []int{20, 255} {
		r := rigOn(t, nested(devices, nameLength))
		size := r.stored()
		var found, aligned tool.Result
		finding := allocated(func() { found = r.run("find_objects", `{"type_keyword": "device"}`, "1500 objects") })
		aligning := allocated(func() { aligned = r.run("align_devices_z", `{"names": ["g0"], "z_value": 0}`, "1500 objects") })
		if grown := r.stored() - size; max(finding, aligning) > devices*mostBytes || grown > devices*mostStored {
			t.Errorf("names of %d: a device took %d bytes to find, %d to align and %d to store", nameLength, finding/devices, aligning/devices, grown/devices)
		}
		rows := r.Rows(found.Table)
		r.run("get_object_location", `{"name": "`+rows.Rows[7][rows.Column("path")].(string)+`"}`, "x=140")
		r.run("revert_change", `{"id": "`+aligned.Change+`"}`)
		equal(t, "after the revert", r.height("d7"), 5)
	}
}

func BenchmarkLongPaths(b *testing.B) {
	for _, nameLength := range []int{20, 255} {
		b.Run(fmt.Sprint(nameLength), func(b *testing.B) {
			r, height := rigOn(b, nested(50_000, nameLength)), 0
			size := r.stored()
			for b.Loop() {
				height += 100
				r.run("find_objects", `{}`)
				r.run("align_devices_z", fmt.Sprintf(`{"names": ["g0"], "z_value": %d}`, height), "50000 objects")
			}
			b.ReportMetric(float64(r.stored()-size)/float64(b.N)/1e6, "MB-stored/op")
		})
	}
}

// stored is the bytes of the database.
func (r rig) stored() (size int) {
	db, err := sql.Open("sqlite", filepath.Join(r.Folder, "txagent.db"))
	if err == nil {
		err = errors.Join(db.QueryRow(`SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`).Scan(&size), db.Close())
	}
	if err != nil {
		r.t.Fatal(err)
	}
	return size
}
