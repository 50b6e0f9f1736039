package table

import (
	"slices"
	"strings"

	"txagent/store/lazy"
)

// token is a word, a literal or an operator of SQL, as it was written.
type token string

var tokenPattern = lazy.Regexp(`(?s)--[^\n]*|/\*.*?(?:\*/|$)` +
	`|'(?:[^']|'')*'|"(?:[^"]|"")*"|\[[^\]]*\]|` + "`(?:[^`]|``)*`" +
	`|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\w*|[\w$[:^ascii:]]+|[<>!=]=|<>|<<|>>|->>?|\|\||\S`)

// tokenize drops spaces and comments.
func tokenize(sql string) (tokens []token) {
	for _, text := range tokenPattern().FindAllString(sql, -1) {
		if !strings.HasPrefix(text, "--") && !strings.HasPrefix(text, "/*") {
			tokens = append(tokens, token(text))
		}
	}
	return tokens
}

// exactDivision makes 7/2 come out as 3.5. SQLite would quietly drop the fraction in just
// those rows whose coordinates happen to be whole.
func exactDivision(sql string) string {
	return tokenPattern().ReplaceAllStringFunc(sql, func(text string) string {
		if text == "/" {
			return realDivision
		}
		return text
	})
}

// realDivision binds like the slash that it replaces.
const realDivision = " *1.0/"

// isOneSelect is a first check, since the driver would run every statement of a script.
// The authorizer is what refuses writes, such as one after WITH.
func isOneSelect(tokens []token) bool {
	for len(tokens) > 0 && tokens[len(tokens)-1] == ";" {
		tokens = tokens[:len(tokens)-1]
	}
	return len(tokens) > 0 && tokens[0].is("select", "with", "values") && !slices.Contains(tokens, ";")
}

// joinKeys lists the names that stand in USING, or on both sides of an equals sign.
func joinKeys(tokens []token) (keys []string) {
	for i := 1; i+1 < len(tokens); i++ {
		switch right := tokens[i+1:]; {
		case tokens[i].is("using"):
			for _, name := range right[:max(slices.Index(right, ")"), 0)] {
				keys = append(keys, name.name())
			}
		case tokens[i].is("=", "==") && !right[0].isText() && !right[0].isNumber():
			if len(right) > 2 && right[1] == "." {
				right = right[2:]
			}
			keys = append(keys, tokens[i-1].name(), right[0].name())
		}
	}
	return keys
}

func (t token) is(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(string(t), word) })
}

func (t token) isText() bool { return len(t) > 1 && t[0] == '\'' }

func (t token) isNumber() bool {
	_, ok := parseNumber(string(t))
	return ok
}

// name is the column that the token may stand for, in lower case.
func (t token) name() string {
	text := strings.ToLower(string(t))
	if len(text) > 1 && strings.ContainsRune("\"`[", rune(text[0])) {
		return strings.ReplaceAll(text[1:len(text)-1], text[:1]+text[:1], text[:1])
	}
	if t.isNumber() {
		return "'" // a column named 10 is written in quotes
	}
	return text
}

// statement looks around in tokens.
type statement []token

func (s statement) at(i int) token {
	if i < 0 || i >= len(s) {
		return ""
	}
	return s[i]
}

// opener is the place of the bracket that encloses a token, or that a closing one ends, or -1.
func (s statement) opener(i int) int {
	for depth := 0; i > 0; {
		i--
		switch {
		case s[i] == ")":
			depth++
		case s[i] == "(" && depth == 0:
			return i
		case s[i] == "(":
			depth--
		}
	}
	return -1
}

// clauseOf is the word that starts the clause in which a token stands.
func (s statement) clauseOf(i int) token {
	for i--; i >= 0 && s[i] != "("; i-- {
		if s[i] == ")" {
			i = s.opener(i)
		} else if s[i].is("select", "from", "where", "group", "partition", "having", "order") {
			return s[i]
		}
	}
	return ""
}
