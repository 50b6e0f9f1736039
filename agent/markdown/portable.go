package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"txagent/store/lazy"
)

// maxRounds bounds how often Portable escapes an answer anew.
const maxRounds = 5

var webLink = lazy.Regexp(`^\((?i:https?)://[\pL\pN]`)

// Portable rewrites an answer for a Markdown file, whose viewer may know HTML, load images and
// follow any link. As on the page, HTML stays text, an image becomes a link, and only a web
// address is a link.
func Portable(answer string) string {
	// The last line tells whether a fence is left open, which would swallow what follows.
	const end = "\n\nend"
	source := KeepPaths([]byte(strings.Join(lines(answer), "\n") + end))
	// An escape or a quote can move the bounds of code, and so uncover more to escape.
	for range maxRounds {
		document, ok := Parse(source)
		if !ok {
			break
		}
		code := codeIn(document, len(source))
		escaped := escapeActive(source, code)
		body := strings.TrimSuffix(string(source), end)
		switch {
		case code[len(source)-1]:
			source = []byte(Quoted(body) + end)
		case len(escaped) > len(source):
			source = escaped
		default:
			return body
		}
	}
	return Fenced("", answer)
}

// escapeActive escapes, outside code, what opens HTML, an image, a link's definition or a link
// that is not to the web.
func escapeActive(source []byte, code []bool) []byte {
	out := make([]byte, 0, len(source))
	for i := 0; i < len(source); i++ {
		rest := source[i:]
		afterLabel := i > 0 && source[i-1] == ']'
		switch {
		case code[i] || len(rest) == 1:
		case rest[0] == '\\':
			out = append(out, '\\')
			i++
		case rest[0] == '<' && rest[1] != ' ',
			rest[0] == '!' && rest[1] == '[',
			afterLabel && rest[0] == ':',
			afterLabel && rest[0] == '(' && !starts(webLink(), rest):
			out = append(out, '\\')
		}
		out = append(out, source[i])
	}
	return out
}

// codeIn marks the bytes that are shown as they are written.
func codeIn(document ast.Node, length int) []bool {
	code := make([]bool, length)
	mark := func(segment text.Segment) {
		for i := segment.Start; i < segment.Stop; i++ {
			code[i] = true
		}
	}
	_ = ast.Walk(document, func(node ast.Node, _ bool) (ast.WalkStatus, error) { // the visitor has no errors
		switch n := node.(type) {
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			for i := range n.Lines().Len() {
				mark(n.Lines().At(i))
			}
		case *ast.Text:
			if n.Parent().Kind() == ast.KindCodeSpan {
				mark(n.Segment)
			}
		}
		return ast.WalkContinue, nil
	})
	return code
}

// Literal escapes plain text, so that a viewer shows its signs and its lines.
func Literal(plain string) string {
	var out strings.Builder
	for i, line := range lines(plain) {
		if i > 0 {
			out.WriteString("  \n")
		}
		line = strings.TrimSpace(line)
		opening := len(line) - len(strings.TrimLeft(line, "0123456789"))
		for at, r := range line {
			opens := at == 0 && strings.ContainsRune("#>+-=", r) || at == opening && at > 0 && (r == '.' || r == ')')
			// An underscore inside a word, as in most names, is no mark.
			stresses := r == '_' && (at == 0 || at+1 == len(line) || !alphanumeric(line[at-1]) || !alphanumeric(line[at+1]))
			if opens || stresses || strings.ContainsRune("\\`*[<&|~$", r) {
				out.WriteByte('\\')
			}
			out.WriteRune(r)
		}
	}
	return out.String()
}

func alphanumeric(b byte) bool { return '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z' }

func lines(s string) []string {
	return strings.Split(strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n"), "\n")
}

// Quoted puts Markdown in a block quote.
func Quoted(content string) string { return "> " + strings.Join(lines(content), "\n> ") }

// Fenced puts text in a code block that it cannot end.
func Fenced(language, content string) string {
	longest := 2
	run := 0
	for _, b := range []byte(content) {
		run++
		if b != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + content + "\n" + fence
}
