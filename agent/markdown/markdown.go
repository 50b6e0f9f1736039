// Package markdown turns a model's answers into HTML that the page can insert as it is.
// Whatever the answer holds, the HTML runs nothing and loads nothing. Word reports use
// the same parser.
package markdown

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxAnswers is how many answers one request may hold.
const maxAnswers = 1000

// Request is a batch of answers.
type Request struct {
	Answers []Answer `json:"answers"`
}

// Answer is Markdown: a whole answer, or what is not yet settled of a growing one.
type Answer struct {
	Text string `json:"text"`
	// Growing says that more text may follow.
	Growing bool `json:"growing,omitzero"`
}

// Response holds the answers of a Request, in order.
type Response struct {
	Answers []Rendered `json:"answers"`
}

// Rendered is an answer's HTML in two parts.
type Rendered struct {
	// Settled is what no further text can change.
	Settled string `json:"settled"`
	// Lines is how many lines of a growing text went into Settled. The next request leaves them out.
	Lines int `json:"lines"`
	// Open is the rest of a growing text, as it looks so far.
	Open string `json:"open"`
}

// Render converts every answer. One that would cost too much to parse comes back as plain text.
func Render(request Request) (Response, error) {
	if len(request.Answers) > maxAnswers {
		return Response{}, textTooManyAnswers.With("limit", maxAnswers)
	}
	response := Response{Answers: make([]Rendered, len(request.Answers))}
	for i, answer := range request.Answers {
		response.Answers[i] = render(answer)
	}
	return response, nil
}

func render(answer Answer) Rendered {
	source := []byte(answer.Text)
	if !answer.Growing {
		return Rendered{Settled: toHTML(source)}
	}
	cut := settledLength(source)
	return Rendered{
		Settled: toHTML(source[:cut]),
		Lines:   bytes.Count(source[:cut], newline),
		Open:    toHTML(source[cut:]),
	}
}

var newline = []byte{'\n'}

func toHTML(source []byte) string {
	if tooCostly(source) {
		return `<p class="plain">` + string(util.EscapeHTML(source)) + "</p>\n"
	}
	var out strings.Builder
	_ = converter().Convert(KeepPaths(source), &out) // only the writer can fail, and a Builder does not
	return out.String()
}

// Parse gives the tree of a text, unless that would cost too much.
func Parse(source []byte) (document ast.Node, ok bool) {
	if tooCostly(source) {
		return nil, false
	}
	return converter().Parser().Parse(text.NewReader(source)), true
}

// settledLength finds the last top-level block that follows a blank line. The unfinished
// last line does not count: "2" looks like a paragraph until its "." continues a list.
func settledLength(source []byte) int {
	whole := source[:bytes.LastIndexByte(source, '\n')+1]
	document, ok := Parse(whole)
	if !ok {
		return 0
	}
	for block := document.LastChild(); block != nil; block = block.PreviousSibling() {
		before := whole[:bytes.LastIndexByte(whole[:max(block.Pos(), 0)], '\n')+1]
		if bytes.HasSuffix(before, []byte("\n\n")) || bytes.HasSuffix(before, []byte("\n\r\n")) {
			return len(before)
		}
	}
	return 0
}

// converter has no parser for HTML, which therefore stays text, and none for link
// definitions, which would hide their lines and let late text change settled blocks.
var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(
				util.Prioritized(parser.NewSetextHeadingParser(), 100),
				util.Prioritized(parser.NewThematicBreakParser(), 200),
				util.Prioritized(parser.NewListParser(), 300),
				util.Prioritized(parser.NewListItemParser(), 400),
				util.Prioritized(parser.NewCodeBlockParser(), 500),
				util.Prioritized(parser.NewATXHeadingParser(), 600),
				util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
				util.Prioritized(parser.NewBlockquoteParser(), 800),
				util.Prioritized(parser.NewParagraphParser(), 1000),
			),
			parser.WithInlineParsers(
				util.Prioritized(markBudget{}, -1),
				util.Prioritized(parser.NewCodeSpanParser(), 100),
				util.Prioritized(parser.NewLinkParser(), 200),
				util.Prioritized(parser.NewAutoLinkParser(), 300),
				util.Prioritized(emphasis{}, 500),
			),
		)),
		goldmark.WithExtensions(
			// The page's content policy forbids style attributes.
			extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
			extension.TaskList,
		),
		goldmark.WithRendererOptions(
			html.WithHardWraps(),
			renderer.WithNodeRenderers(util.Prioritized(links{}, 100)),
			renderer.WithNodeRenderers(util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500)),
		),
	)
})
