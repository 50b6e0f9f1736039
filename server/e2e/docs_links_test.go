package e2e

import (
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark/ast"
)

var notInAnchor = regexp.MustCompile(`[^\pL\pN_ -]`)

// anchors are those that GitHub gives the headings.
func (p docPage) anchors() (anchors []string) {
	for _, node := range p.nodes {
		if node.Kind() == ast.KindHeading {
			anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(p.words(node)), ""), " ", "-"))
		}
	}
	return anchors
}

// links gives the anchors that the page links to in each file of ours.
func (p docPage) links(t *testing.T) map[string][]string {
	links := map[string][]string{}
	for _, node := range p.nodes {
		var destination []byte
		switch node := node.(type) {
		case *ast.Link:
			destination = node.Destination
		case *ast.Image:
			destination = node.Destination
		default:
			continue
		}
		switch link, err := url.Parse(string(destination)); {
		case err != nil:
			t.Errorf("%s: %v", p.name(), err)
		case link.Scheme != "":
		case link.Path == "":
			links[p.path] = append(links[p.path], link.Fragment)
		default:
			target := filepath.Join(filepath.Dir(p.path), link.Path)
			links[target] = append(links[target], link.Fragment)
		}
	}
	return links
}

func TestDocsLinksResolve(t *testing.T) {
	pages, anchors := docPages(t), map[string][]string{}
	for _, page := range pages {
		anchors[page.path] = page.anchors()
	}
	for _, page := range pages {
		for target, wanted := range page.links(t) {
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page.name(), err)
			}
			for _, anchor := range wanted {
				if anchor != "" && !slices.Contains(anchors[target], anchor) {
					t.Errorf("%s: %s has no heading #%s", page.name(), filepath.Base(target), anchor)
				}
			}
		}
	}
}

func TestEveryDocIsAtMostTwoLinksFromBothReadmes(t *testing.T) {
	pages := docPages(t)
	for _, readme := range pages {
		if !strings.HasPrefix(readme.name(), "README") {
			continue
		}
		direct, reached := readme.links(t), readme.links(t)
		for _, page := range pages {
			if direct[page.path] != nil {
				maps.Copy(reached, page.links(t))
			}
		}
		for _, page := range pages {
			if page.path != readme.path && reached[page.path] == nil {
				t.Errorf("%s does not lead to %s", readme.name(), page.name())
			}
		}
	}
}
