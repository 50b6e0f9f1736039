package plugin_test

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"txagent/ps/plugin/plugintest"
)

// bindings gives the units, by each SDK member that they bind to. A type stands for itself
// only where none of its members is used.
func bindings(t *testing.T) map[string][]string {
	installed := plugintest.Variant{}.Installed(t)
	assemblies, err := filepath.Glob(filepath.Join(installed.Folder(), "TxAgent*.dll"))
	must(t, err)
	output, err := exec.Command("mono", append([]string{filepath.Join(string(installed), "Bindings.exe")}, assemblies...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	users := map[string][]string{}
	for line := range strings.Lines(string(output)) {
		assembly, member, _ := strings.Cut(strings.TrimSpace(line), "\t")
		unit, isUnit := strings.CutPrefix(assembly, "TxAgent.")
		if !isUnit {
			unit = "core"
		}
		users[member] = append(users[member], unit)
	}
	for _, member := range slices.Collect(maps.Keys(users)) {
		if name := strings.TrimPrefix(member, "new "); strings.ContainsAny(name, ".(") {
			delete(users, name[:strings.IndexAny(name, ".(")])
		}
	}
	return users
}

func TestTheManualGradesEverySDKMemberThatThePluginBindsTo(t *testing.T) {
	t.Parallel()
	bound := bindings(t)
	page, err := os.ReadFile("../../docs/dev/plugin-sdk.md")
	must(t, err)
	for _, row := range regexp.MustCompile("(?m)^\\| `(.+?)` \\| (A|B|T) \\| (.+?) \\|").FindAllStringSubmatch(string(page), -1) {
		member, grade, listed := row[1], row[2], row[3]
		units, isBound := bound[member]
		switch want := usedBy(units); {
		case !isBound:
			t.Errorf("%s is listed, and not bound to", member)
		case listed != want:
			t.Errorf("%s is used by %s, and listed with %s", member, want, listed)
		case grade == "B" && want == "core":
			t.Errorf("%s is too unsure for the core", member)
		}
		delete(bound, member)
	}
	for _, member := range slices.Sorted(maps.Keys(bound)) {
		t.Errorf("this row is lacking: | `%s` | ? | %s |", member, usedBy(bound[member]))
	}
}

// usedBy names only the core if that is among them, since all else needs it.
func usedBy(units []string) string {
	if slices.Contains(units, "core") {
		return "core"
	}
	return strings.Join(slices.Sorted(slices.Values(units)), ", ")
}
