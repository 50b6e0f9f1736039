package scene_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"txagent/agent/tools/robots"
	"txagent/ps"
	"txagent/ps/fake"
)

func bigRig(t testing.TB) rig { return rigOn(t, fake.Generate(1, 50000, 8000)) }

func TestTheModelReadsLittleOf8000Objects(t *testing.T) {
	r := rigOn(t, fake.Generate(1, 17000, 8000))
	found := r.run("find_objects", `{"name_keyword": "wp"}`, "8000 objects")
	renamed := r.run("batch_rename", `{"table": "`+found.Table+`", "mode": "regex_replace", "old_str": "WP(\\d+)[1-9]$", "new_str": "UB10_Underbody_$1"}`,
		"7200 welds", "800 new names collide", "800 names do not match")
	for _, text := range []string{found.Text, renamed.Text} {
		if size := utf8.RuneCountInString(text); size >= 2000 {
			t.Errorf("%d characters:\n%s", size, text)
		}
	}
}

func BenchmarkFind8000Of50000(b *testing.B) {
	r := bigRig(b)
	for b.Loop() {
		r.run("find_objects", `{"name_keyword": "WP"}`, "8000 objects")
	}
}

// benchmarkRename renames back and forth. Targets gives the argument for the current prefix.
func benchmarkRename(b *testing.B, r rig, phrase string, targets func(prefix string) string) {
	from, to := "WP", "SP"
	arguments := map[string]string{from: targets(from), to: targets(to)}
	for b.Loop() {
		result := r.run("batch_rename", fmt.Sprintf(`{%s, "mode": "prefix_replace", "old_str": %q, "new_str": %q}`, arguments[from], from, to), phrase)
		b.ReportMetric(float64(utf8.RuneCountInString(result.Text)), "characters")
		from, to = to, from
	}
}

func BenchmarkRename8000WeldsByTable(b *testing.B) {
	r := bigRig(b)
	handle := r.run("find_objects", `{"name_keyword": "WP"}`).Table
	benchmarkRename(b, r, "8000 welds", func(string) string { return `"table": "` + handle + `"` })
}

func BenchmarkRename8000WeldsByNames(b *testing.B) {
	benchmarkRename(b, bigRig(b), "8000 welds", func(prefix string) string {
		names := make([]string, 8000)
		for i := range names {
			names[i] = fmt.Sprintf(`"%s%05d"`, prefix, i+1)
		}
		return `"names": [` + strings.Join(names, ",") + `]`
	})
}

func BenchmarkGetLocation(b *testing.B) {
	r := bigRig(b)
	for b.Loop() {
		if _, err := r.Call("get_object_location", `{"name": "010R01"}`); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkMoveOneOf50000(b *testing.B) {
	r := bigRig(b)
	for b.Loop() {
		r.run("move_objects", `{"names": ["010FX01"], "dx": 1}`, "Done")
	}
}

func BenchmarkScan50000(b *testing.B) {
	r := bigRig(b)
	for b.Loop() {
		r.run("scan_devices_z", `{}`, "0 off it")
	}
}

// BenchmarkTenTimesTheStudy shows how the tools that go through a whole study grow with it.
func BenchmarkTenTimesTheStudy(b *testing.B) {
	for _, objects := range []int{20_000, 200_000} {
		r := rigOn(b, fake.Generate(1, objects, objects/10))
		r.Add(robots.Tools()...)
		for _, call := range [][2]string{{"find_objects", `{"name_keyword": "Clamp1"}`}, {"list_operations", `{}`}, {"scan_devices_z", `{}`}} {
			b.Run(fmt.Sprint(call[0], "/", objects), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					r.run(call[0], call[1])
				}
			})
		}
	}
}

func BenchmarkMove116000(b *testing.B) {
	cell := &fake.Cell{Objects: make([]fake.Object, 0, 116_000)}
	for i := range 116_000 {
		cell.Objects = append(cell.Objects, fake.Object{ID: fmt.Sprint(i), Name: fmt.Sprint("Device", i), Type: ps.Device})
	}
	r := rigOn(b, cell)
	all := r.run("find_objects", `{}`).Table
	b.ReportAllocs()
	for b.Loop() {
		r.run("move_objects", `{"table": "`+all+`", "dx": 1}`, "116000 objects")
	}
}
