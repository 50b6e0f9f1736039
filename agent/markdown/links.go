package markdown

import (
	"fmt"
	"net/url"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// links writes a web address as a link to a new tab, and any other address as text.
// An image is written as a link, so that it loads nothing.
type links struct{}

func (links) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(ast.KindLink, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		return writeLink(w, node, node.(*ast.Link).Destination, entering)
	})
	registry.Register(ast.KindImage, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		return writeLink(w, node, node.(*ast.Image).Destination, entering)
	})
	registry.Register(ast.KindAutoLink, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		return writeLink(w, node, node.(*ast.AutoLink).Label(source), entering)
	})
}

func writeLink(w util.BufWriter, node ast.Node, address []byte, entering bool) (ast.WalkStatus, error) {
	target := util.URLEscape(address, true)
	shown := util.EscapeHTML(util.UnescapePunctuations(address))
	var markup string
	switch web := isWeb(string(target)); {
	case web && entering:
		markup = fmt.Sprintf(`<a href="%s" title="%[1]s" target="_blank" rel="noopener noreferrer">`, util.EscapeHTML(target))
	case web && node.HasChildren():
		markup = "</a>"
	case web:
		markup = string(shown) + "</a>"
	case entering:
	case node.HasChildren():
		markup = " (" + string(shown) + ")"
	default:
		markup = "&lt;" + string(shown) + "&gt;"
	}
	_, err := w.WriteString(markup)
	return ast.WalkContinue, err
}

func isWeb(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Host != "" && (parsed.Scheme == "http" || parsed.Scheme == "https")
}
