package markdown

import (
	"bytes"
	"regexp"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"

	"txagent/store/lazy"
)

var (
	// nameStart is a sign that opens the name of a file or a folder, as in _old, .git and *.csv.
	nameStart = lazy.Regexp(`^(?:[_.#$(\[{~+&!@%=-]+[\pL\pN]|\*\.|\.\.?\\)`)
	// networkPath is the start of \\server\share.
	networkPath = lazy.Regexp(`^\\\\[\pL\pN][\pL\pN_.-]*\\[^\\]`)
)

// KeepPaths escapes the backslashes of Windows paths outside code. Markdown would read the one
// in exports\_ST010 as an escape, and so name another folder.
func KeepPaths(source []byte) []byte {
	if bytes.IndexByte(source, '\\') < 0 {
		return source
	}
	document, ok := Parse(source)
	if !ok {
		return source
	}
	code := codeIn(document, len(source))
	out := make([]byte, 0, len(source))
	inPath := false // the line has had a path, whose folders may have spaces
	for i := 0; i < len(source); i++ {
		before, rest := source[:i], source[i+1:]
		out = append(out, source[i])
		switch {
		case source[i] == '\n':
			inPath = false
		case source[i] != '\\' || code[i]:
		case !endsInName(before) && starts(networkPath(), source[i:]):
			out = append(out, `\\\`...)
			i++
		case separates(before, rest, inPath):
			inPath = true
			out = append(out, '\\')
			if starts(nameStart(), rest) {
				out = append(out, '\\') // the sign stays text, and opens no emphasis
			}
		case len(rest) > 0 && util.IsPunct(rest[0]): // a true escape
			out = append(out, rest[0])
			i++
		}
	}
	return out
}

// separates reports whether a backslash between two texts is that of a path.
func separates(before, after []byte, inPath bool) bool {
	next, _ := utf8.DecodeRune(after)
	last, _ := utf8.DecodeLastRune(before)
	switch {
	case next == '\\' || next == '|':
		return false
	case !endsInName(before):
		return inPath && bytes.ContainsRune([]byte("]}_-"), last)
	case inPath || bytes.HasSuffix(before, []byte(":")):
		return true
	default:
		return unicode.IsLetter(next) || unicode.IsDigit(next) || starts(nameStart(), after)
	}
}

// endsInName reports whether a text ends in a folder's name or a drive, such as C:.
func endsInName(text []byte) bool {
	if name, isDrive := bytes.CutSuffix(text, []byte(":")); isDrive {
		n := len(name)
		return n > 0 && alphanumeric(name[n-1]) && (n == 1 || !alphanumeric(name[n-2]))
	}
	last, _ := utf8.DecodeLastRune(text)
	return unicode.IsLetter(last) || unicode.IsDigit(last) || bytes.ContainsRune([]byte(".%$)"), last)
}

// starts looks no further than a name is long, so that a text of signs costs little.
func starts(pattern *regexp.Regexp, text []byte) bool {
	return pattern.Match(text[:min(len(text), 80)])
}
