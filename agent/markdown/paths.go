package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"

	"txagent/store/lazy"
)

const longestName = 80 // bytes

var (
	// capitals ends a text in a word such as WP or 010R01.
	capitals = lazy.Regexp(`(^|[^a-zA-Z\d])[A-Z\d]+$`)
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
	case next == '_' && joinsName(before, after):
		return false
	default:
		return unicode.IsLetter(next) || unicode.IsDigit(next) || starts(nameStart(), after)
	}
}

// joinsName tells the escape in WP\_10 and check\_robot\_base from the separator in
// exports\_ST010. Objects are named in capitals and digits, and folders seldom.
func joinsName(before, after []byte) bool {
	head := before[max(len(before)-longestName, 0):]
	head = head[bytes.LastIndexFunc(head, endsWord)+1:]
	tail := after[:min(len(after), longestName)]
	if end := bytes.IndexFunc(tail, endsWord); end >= 0 {
		tail = tail[:end]
	}
	word := string(head) + `\` + string(tail)
	escapes := strings.Count(word, `\_`)
	return escapes == strings.Count(word, `\`) && (escapes > 1 || capitals().Match(head))
}

func endsWord(r rune) bool { return r == ' ' || r == '\n' || r == '|' }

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
	return pattern.Match(text[:min(len(text), longestName)])
}
