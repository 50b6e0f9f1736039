package msg

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/go-json-experiment/json"
)

var holePattern = regexp.MustCompile(`\{([a-z_0-9]+)\}`)

func holes(texts ...string) (names []string) {
	for _, match := range holePattern.FindAllStringSubmatch(strings.Join(texts, " "), -1) {
		names = append(names, match[1])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// eachNode visits the syntax of all source but tests.
func eachNode(t *testing.T, visit func(position token.Position, node ast.Node)) {
	files := token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err == nil {
			for node := range ast.Preorder(file) {
				visit(files.Position(node.Pos()), node)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// literal gives the text of a string, or of a sum of strings.
func literal(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return text
	case *ast.BinaryExpr:
		return literal(e.X) + literal(e.Y)
	}
	return ""
}

// nameOf gives "package.X" for an X or a package.X in a file.
func nameOf(at token.Position, e ast.Node) string {
	switch e := e.(type) {
	case *ast.Ident:
		return filepath.Base(filepath.Dir(at.Filename)) + "." + e.Name
	case *ast.SelectorExpr:
		return fmt.Sprint(e.X) + "." + e.Sel.Name
	}
	return ""
}

// retired begins the name of a text that only stored messages have.
const retired = "_ "

// definitions gives the key, the English and last the Chinese of each text in the source, by its name.
func definitions(t *testing.T) map[string][]string {
	texts := map[string][]string{}
	eachNode(t, func(at token.Position, node ast.Node) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok || len(spec.Values) != 1 {
			return
		}
		call, ok := spec.Values[0].(*ast.CallExpr)
		if !ok || !strings.HasPrefix(nameOf(at, call.Fun), "msg.Define") {
			return
		}
		name := nameOf(at, spec.Names[0])
		if len(call.Args) < 3 { // DefineTerms
			return
		} else if spec.Names[0].Name == "_" {
			name = retired + literal(call.Args[0])
		}
		for _, argument := range call.Args {
			texts[name] = append(texts[name], literal(argument))
		}
	})
	if len(texts) < 1000 {
		t.Fatalf("found only %d texts", len(texts))
	}
	return texts
}

func TestEveryEntryHasBothLanguagesWithTheSameHoles(t *testing.T) {
	for name, words := range definitions(t) {
		english, chinese := words[len(words)-2], words[len(words)-1]
		if !slices.Equal(holes(english), holes(chinese)) {
			t.Errorf("%s: English has %v and Chinese %v", name, holes(english), holes(chinese))
		}
		hasWords := strings.ContainsFunc(holePattern.ReplaceAllString(english, ""), unicode.IsLetter)
		if hasWords && chinese == english {
			t.Errorf("%s is not translated", name)
		}
	}
}

func TestEveryEntryIsUsedAndEveryUseFillsItsHoles(t *testing.T) {
	texts := definitions(t)
	mentions := map[string]int{}
	eachNode(t, func(at token.Position, node ast.Node) {
		mentions[nameOf(at, node)]++
		call, ok := node.(*ast.CallExpr)
		if !ok || call.Ellipsis.IsValid() {
			return
		}
		with, ok := call.Fun.(*ast.SelectorExpr)
		if !ok || with.Sel.Name != "With" {
			return
		}
		var given []string
		for i := 0; i < len(call.Args); i += 2 {
			given = append(given, literal(call.Args[i]))
		}
		for _, hole := range holes(texts[nameOf(at, with.X)]...) {
			if !slices.Contains(given, hole) && hole != "n" && hole != "1" { // batch_rename's own {n} and ${1}
				t.Errorf("%s: %s needs %q", at, nameOf(at, with.X), hole)
			}
		}
	})
	for name := range texts {
		if mentions[name] < 2 && !strings.HasPrefix(name, retired) {
			t.Errorf("%s is never used. If a release stored it, define it as _", name)
		}
	}
}

func TestEveryKeyThatAReleaseMayHaveStoredIsDefined(t *testing.T) {
	released, err := os.ReadFile("testdata/released-keys.txt")
	if err != nil {
		t.Fatal(err)
	}
	defined := map[string]bool{}
	for _, words := range definitions(t) {
		defined[words[0]] = true
	}
	for key := range strings.FieldsSeq(string(released)) {
		if !defined[key] {
			t.Errorf("%s is gone. Define it as _", key)
		}
	}
}

// The texts of the tests below.
var (
	changed = Define("test.changed", "“{path}” is now {found}, not {expected}", "“{path}”现为 {found}，而非 {expected}")
	missing = Define("test.missing", "“{path}” is gone", "“{path}”已不存在")
	stale   = Define("stale.test", "{count} changed since the preview: {first}", "{count} 处已改变，例如：{first}")
)

func TestValuesStayText(t *testing.T) {
	got := changed.With("path", "{found}", "found", math.Copysign(0, -1), "expected", 1e6).Error()
	if want := "“{found}” is now 0, not 1000000"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAStoredMessageReadsInEitherLanguageAtTheEdge(t *testing.T) {
	type event struct {
		Line  *Message
		Error *Failure
	}
	m := stale.With("count", 1, "first", missing.With("path", "A/B")).Detail("n", 2)
	stored, err := json.Marshal(event{m, FailureOf(fmt.Errorf("wrapped: %w", m))})
	var loaded event
	if err = errors.Join(err, json.Unmarshal(stored, &loaded)); err != nil {
		t.Fatal(err)
	}
	for lang, want := range map[Language]string{English: "the preview: “A/B” is gone", Chinese: "例如：“A/B”已不存在"} {
		shown, err := json.Marshal(loaded, JSON(lang))
		if text := string(shown); err != nil || strings.Count(text, want) != 2 || !strings.Contains(text, `"code":"stale"`) || !strings.Contains(text, `"n":2`) {
			t.Errorf("got %s, %v", shown, err)
		}
	}
}

func TestNegotiate(t *testing.T) {
	for header, want := range map[string]Language{
		"": English, "zh-CN,zh;q=0.9,en;q=0.8": Chinese, "en;q=0.1, zh-TW": Chinese, "de, en;q=0.9, zh;q=0.5": English, "???": English,
	} {
		if got := Negotiate(header); got != want {
			t.Errorf("%q gives %v", header, got)
		}
	}
}

func TestClipCountsCharacters(t *testing.T) {
	for text, want := range map[string]string{"焊点位": "焊点位", "焊点位置": "焊点…", "abcd": "ab…", "": ""} {
		if got := Clip(text, 3); got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
