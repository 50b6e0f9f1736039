package msg

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestEveryTermHasOneWordingAndChinese(t *testing.T) {
	seen := map[string][]string{}
	eachNode(t, func(at token.Position, node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok || nameOf(at, call.Fun) != "msg.DefineTerms" {
			return
		}
		for _, words := range splitTerms(literal(call.Args[0])) {
			if len(words) != 3 || !strings.ContainsFunc(words[2], func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
				t.Errorf("%s: %q is not word|English|Chinese", at, words)
			}
			if other := seen[words[0]]; other != nil && !slices.Equal(other, words) {
				t.Errorf("%s: %q is %q elsewhere; give it a place, as heading.%s", at, words, other, words[0])
			}
			seen[words[0]] = words
		}
	})
	if len(seen) < 200 {
		t.Errorf("found only %d terms", len(seen))
	}
}
