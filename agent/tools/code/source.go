package code

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"txagent/ps"
	"txagent/store/lazy"
	"txagent/store/msg"
)

var (
	// notCode is a comment, the rest of a directive's line, in which none begins, or a literal.
	notCode     = lazy.Regexp(`//.*|/\*(?s:.*?)(?:\*/|$)|#[ \t]*(?:end)?region\b.*|@"(?:[^"]|"")*"?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?`)
	directive   = lazy.Regexp(`(?m)^[\s\p{Zs}]*(#)`)
	transaction = lazy.Regexp(`\b(StartTransaction|EndTransaction|ClearAllTransactions)\b`)
	declaration = lazy.Regexp(`(?m)^\s*(?:using\s+(?:static\s+|\w+\s*=\s*)?[\w.]+\s*;|(?:namespace|class|struct|enum|interface|public|private|internal|static)\s)`)
)

// source is code, with the same text in two plainer forms that keep its lines.
type source struct {
	text        string
	uncommented string
	bare        string // with every literal emptied too
}

func newSource(text string) source {
	strip := func(keepLiterals bool) string {
		return notCode().ReplaceAllStringFunc(text, func(token string) string {
			breaks := strings.Repeat("\n", strings.Count(token, "\n"))
			switch {
			case token[0] == '/' || token[0] == '#':
				return " " + breaks
			case keepLiterals:
				return token
			default:
				return `""` + breaks
			}
		})
	}
	return source{text, strip(true), strip(false)}
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }

func (s source) lines() int { return lineAt(s.text, len(strings.TrimRight(s.text, "\r\n"))) }

// vet refuses code that would not do what its preview shows, or would damage Undo.
func vet(text string) (source, error) {
	if len(text) > ps.MaxSource {
		return source{}, msg.CodeTooLong.With("limit", ps.MaxSource)
	}
	for offset, r := range text {
		if unseen(r) && !strings.HasPrefix(text[offset:], "\r\n") {
			return source{}, textCodeUnseen.With("line", lineAt(text, offset), "character", fmt.Sprintf("%U", r), "escape", escape(r))
		}
	}
	s := newSource(text)
	if strings.TrimSpace(s.bare) == "" {
		return s, textCodeEmpty.With()
	}
	if at := directive().FindStringSubmatchIndex(s.bare); at != nil {
		return s, textCodeDirective.With("line", lineAt(s.bare, at[2]))
	}
	// PS cannot be asked how many transactions are open, so one that an exception left open
	// could never be closed. Literals count, for a call by reflection.
	if at := transaction().FindStringIndex(s.uncommented); at != nil {
		return s, textCodeTransaction.With("line", lineAt(s.uncommented, at[0]), "member", s.uncommented[at[0]:at[1]])
	}
	return s, nil
}

// unseen covers the controls of direction, and the line ends that would end a comment unnoticed.
func unseen(r rune) bool {
	const blankBraille = '\u2800'
	return r != '\n' && r != '\t' &&
		(!unicode.IsGraphic(r) || r == blankBraille || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point))
}

func escape(r rune) string {
	if r > 0xFFFF {
		return fmt.Sprintf(`\U%08X`, r)
	}
	return fmt.Sprintf(`\u%04X`, r)
}

// newerForm is syntax from after C# 5. Windows' compiler predates it, and only says what it
// expected instead, so it is recognised here.
type newerForm struct{ expression, form, instead string }

const typeName = `(?:void|var|int|long|double|float|bool|string|object|[A-Z][\w.]*(?:<[\w.<>, ]+>)?)(?:\[\])?`

var newerForms = []newerForm{
	{`\$""`, `$"{a}"`, `string.Format("{0}", a)`},
	{`\?(?:\.[\pL_]|\[[^\],])`, `a?.B`, `a == null ? null : a.B`},
	{`\bnameof\s*\(`, `nameof(a)`, `"a"`},
	{`\bout\s+` + typeName + `\s+\w+\s*[,)]`, `F(out var a)`, `T a; F(out a)`},
	{`\bis\s+(?:null|not)\b`, `a is null`, `a == null`},
	{`\b(?:is|case)\s+` + typeName + `\s+\w+\s*(?:[):;?&|]|when\b)`, `a is T b`, `var b = a as T; if (b != null)`},
	{`(?m)^[ \t]*` + typeName + `\s+\w+\s*\([^()]*\)\s*(?:\{|=>)`, `int F(int a) { … }`, `Func<int, int> F = a => { … };`},
	{`\bvar\s*\(|(?:\breturn|=>?)\s*\([\w.": ]+(?:,[\w.": ]+)+\)\s*[;)]`, `(a, b)`, `new { a, b }`},
	{`\?\?=`, `a ??= b`, `a = a ?? b`},
	{`\bswitch\s*\{`, `a switch { … }`, `switch (a) { … }`},
	{`\busing\s+` + typeName + `\s+\w+\s*=`, `using var a = b;`, `using (var a = b) { … }`},
	{`\bcatch\s*\([^()]*\)\s*when\b`, `catch (E e) when (a)`, `catch (E e) { if (!a) throw; … }`},
	{`\bnew\s*\(`, `new()`, `new T()`},
}

// advice explains what the compiler's own words would not.
func (s source) advice(escapes bool) (hints []*msg.Message) {
	for _, newer := range newerForms {
		if at := regexp.MustCompile(newer.expression).FindStringIndex(s.bare); at != nil {
			hints = append(hints, textCodeNewer.With("line", lineAt(s.bare, at[0]), "form", newer.form, "instead", newer.instead))
		}
	}
	if escapes || declaration().MatchString(s.bare) || strings.Count(s.bare, "{") != strings.Count(s.bare, "}") {
		hints = append(hints, textCodeBodyOnly.With())
	}
	return hints
}
