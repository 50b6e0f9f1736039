package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

const checkout = "../.."

// docPage is a README, the changelog or a page of the manual.
type docPage struct {
	path   string
	source []byte
	nodes  []ast.Node
}

func (p docPage) name() string { return strings.TrimPrefix(filepath.ToSlash(p.path), checkout+"/") }

func docPages(t *testing.T) (pages []docPage) {
	top, _ := filepath.Glob(checkout + "/*.md")
	manual, _ := filepath.Glob(checkout + "/docs/*.md")
	deeper, _ := filepath.Glob(checkout + "/docs/*/*.md")
	manual = append(manual, deeper...)
	if len(top) == 0 || len(manual) == 0 {
		t.Fatal("the docs were not found")
	}
	for _, path := range append(top, manual...) {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		page := docPage{path: filepath.Clean(path), source: source}
		root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
		_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			if entering {
				page.nodes = append(page.nodes, node)
			}
			return ast.WalkContinue, nil
		})
		pages = append(pages, page)
	}
	return pages
}

// words gives the text of a heading or a code span.
func (p docPage) words(node ast.Node) (all string) {
	if leaf, ok := node.(*ast.Text); ok {
		return string(leaf.Value(p.source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		all += p.words(child)
	}
	return all
}
