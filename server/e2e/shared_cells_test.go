//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// The cell has a real robot and a real car body, a third of its welds have a spoilt spin, and its path has no vias.
func TestTheChecksOnARealDoor(t *testing.T) {
	cell, err := filepath.Abs("../../../shared/motion/door.json")
	if err == nil {
		_, err = os.Stat(cell)
	}
	if err != nil {
		t.Skip("../shared is absent")
	}
	d := startDaemon(t, nil, "--cell", cell)
	const station = `{"operation": "ST100"}`
	for _, check := range [][3]string{
		{"check_reachability", "select name, status from RESULT where status != 'ok'", `[["WP1015","unreachable"]]`},
		{"check_collisions", "select name from RESULT where status = 'collision' and at_percent = 100", `[["WP1003"],["WP1006"],["WP1009"],["WP1012"],["WP1018"]]`},
		{"check_collisions", "select status, second, at_percent < 100 from RESULT where name = 'WP1002'", `[["collision","ST100/Post20",1]]`},
		{"audit_weld_points", "select name from RESULT", `[]`},
	} {
		if got := d.pick(check[0], station, check[1]); got != check[2] {
			t.Errorf("%s finds %s, want %s", check[0], got, check[2])
		}
	}
}
