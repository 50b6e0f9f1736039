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

// binding is an SDK member that the compiled plugin refers to.
type binding struct {
	signature string
	units     []string
}

// bindings go by their names in the page of SDK members. A type stands for itself only where
// none of its members is used.
func bindings(t *testing.T) map[string]binding {
	installed := plugintest.Variant{}.Installed(t)
	assemblies, err := filepath.Glob(filepath.Join(installed.Folder(), "TxAgent*.dll"))
	must(t, err)
	output, err := exec.Command("mono", append([]string{filepath.Join(string(installed), "Bindings.exe")}, assemblies...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	bound := map[string]binding{}
	for line := range strings.Lines(string(output)) {
		columns := strings.Split(strings.TrimSpace(line), "\t")
		unit, isUnit := strings.CutPrefix(columns[0], "TxAgent.")
		if !isUnit {
			unit = "core"
		}
		bound[columns[1]] = binding{columns[2], append(bound[columns[1]].units, unit)}
	}
	for _, member := range slices.Collect(maps.Keys(bound)) {
		if name := strings.TrimPrefix(member, "new "); strings.ContainsAny(name, ".(") {
			delete(bound, name[:strings.IndexAny(name, ".(")])
		}
	}
	return bound
}

// gradedRows are the page's members, each with its grade and its users.
func gradedRows(t *testing.T) (rows [][]string) {
	page, err := os.ReadFile("../../docs/dev/plugin-sdk.md")
	must(t, err)
	for _, match := range regexp.MustCompile("(?m)^\\| `(.+?)` \\| ([MABT]) \\| (.+?) \\|").FindAllStringSubmatch(string(page), -1) {
		rows = append(rows, match[1:])
	}
	return rows
}

func TestTheManualGradesEverySDKMemberThatThePluginBindsTo(t *testing.T) {
	t.Parallel()
	bound := bindings(t)
	for _, row := range gradedRows(t) {
		member, grade, listed := row[0], row[1], row[2]
		b, isBound := bound[member]
		switch want := usedBy(b.units); {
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
		t.Errorf("this row is lacking: | `%s` | ? | %s |", member, usedBy(bound[member].units))
	}
}

// usedBy names only the core if that is among them, since all else needs it.
func usedBy(units []string) string {
	if slices.Contains(units, "core") {
		return "core"
	}
	return strings.Join(slices.Sorted(slices.Values(units)), ", ")
}

// realSignatures are those that were read from plugins compiled against the real SDK, by overloadOf.
func realSignatures(t *testing.T) map[string][]string {
	list, err := os.ReadFile("../../../shared/ps-sdk-signatures.txt")
	if err != nil {
		t.Skip("the signatures of the real SDK are not beside the project")
	}
	marks := regexp.MustCompile("val:|`\\d| @.*")
	known := map[string][]string{}
	for line := range strings.Lines(string(list)) {
		signature := marks.ReplaceAllString(strings.TrimSpace(line), "")
		known[overloadOf(signature)] = append(known[overloadOf(signature)], signature)
	}
	return known
}

// overloadOf keeps a member's type, name and number of parameters. The list has only the
// overloads that somebody used, so one with another number may exist all the same.
func overloadOf(signature string) string {
	name, rest, _ := strings.Cut(signature, "(")
	parameters, _, _ := strings.Cut(rest, ")")
	return name + strings.Repeat(",", len(strings.FieldsFunc(parameters, func(r rune) bool { return r == ',' })))
}

func TestWhatThePluginBindsToAgreesWithTheRealSDK(t *testing.T) {
	t.Parallel()
	known, bound := realSignatures(t), bindings(t)
	var rest []string
	for _, row := range gradedRows(t) {
		member, grade := row[0], row[1]
		ours := bound[member].signature
		theirs := known[overloadOf(ours)]
		switch exact := slices.Contains(theirs, ours); {
		case !exact && len(theirs) > 0:
			t.Errorf("we have %s, and the SDK has %q", ours, theirs)
		case exact != (grade == "M"):
			t.Errorf("%s has the grade %s, and whether the list has it is %t", member, grade, exact)
		case !exact:
			rest = append(rest, member+" ("+grade+")")
		}
	}
	t.Logf("%d of %d are exact. The rest stand on the evidence in the page of SDK members:\n%s", len(bound)-len(rest), len(bound), strings.Join(rest, "\n"))
}
