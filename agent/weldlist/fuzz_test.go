package weldlist

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/width"
)

// A header means the same in capitals, in full width and with padding. It is an axis only
// if it names that axis, and a length never has the unit of an angle.
func FuzzHeader(f *testing.F) {
	for _, seed := range []string{"X (in)", "RotZ[rad]", "Drehung um X", "焊点 Y坐标毫米", "Weld data Name", "Part 2 No.", "Normal X", "Unit: in mm", "Maße in Zoll"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, column string) {
		h := readHeader(column)
		capitals := strings.Map(func(r rune) rune {
			if 'a' <= r && r <= 'z' {
				return r - 'a' + 'A'
			}
			return r
		}, column)
		for _, variant := range []string{capitals, " " + column + "\t", width.Widen.String(column)} {
			if other := readHeader(variant); other != h && !strings.ContainsFunc(column, func(r rune) bool { return r > '~' && (r < '一' || r > '龥') }) {
				t.Fatalf("%q is %+v, and %q is %+v", column, h, variant, other)
			}
		}
		if axis := max(slices.Index(axes[:], h.role), slices.Index(angles[:], h.role)); axis >= 0 && !strings.Contains(fold(column), string(axes[axis])) {
			t.Fatalf("%q is taken for %s", column, h.role)
		}
		if slices.Contains(axes[:], h.role) && (h.unit != unitOf(column) || h.unit != "" && millimetres(h.unit) == 0) {
			t.Fatalf("%q is a length in %q or %q", column, h.unit, unitOf(column))
		}
		for _, stated := range unitsIn(column) {
			if millimetres(stated) == 0 {
				t.Fatalf("the title %q states %q", column, stated)
			}
		}
	})
}
