package memory

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"txagent/store/lazy"
)

// gist drops what two wordings of one fact may differ in: case, width, spacing, "the", quotes
// and the final stop. Every other word, digit and sign counts, in its order. So does a comma
// ("no, offset"), and the case of a unit (mW).
func gist(text string) string {
	var kept []rune
	unit := false
	for word := range strings.FieldsSeq(width.Fold.String(text)) {
		if strings.EqualFold(word, "the") {
			continue
		}
		for i, r := range word {
			afterDigit := len(kept) > 0 && unicode.IsDigit(kept[len(kept)-1])
			unit = unicode.IsLetter(r) && (afterDigit || unit && i > 0)
			switch {
			case r == '“' || r == '”':
				continue
			case i == 0 && unicode.IsDigit(r) && endsInNumber(kept):
				kept = append(kept, ' ') // "1, 5" is neither 1,5 nor 15
			case !unit:
				r = unicode.ToLower(r)
			}
			kept = append(kept, r)
		}
	}
	return strings.TrimRight(string(kept), ".!。")
}

func endsInNumber(text []rune) bool {
	return slices.ContainsFunc(text[max(len(text)-2, 0):], unicode.IsDigit)
}

// IsOrder reports whether entries of a category tell the assistant what to do.
func IsOrder(category string) bool {
	return strings.EqualFold(category, Preference) || strings.EqualFold(category, "workflow")
}

var sentencePattern = lazy.Regexp(`(?:[^.!?。！？\n]|[.!?]\S)+[.!?。！？]*`)

// OwnWords finds a quote in what the user typed, and gives its whole sentence: a part may
// say the opposite, without its "never". A question states nothing, so is not found.
func OwnWords(typed []string, quote string) (sentence string, found bool) {
	plain := func(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }
	quote = strings.TrimRight(plain(quote), ".!。！")
	if quote == "" {
		return "", false
	}
	for _, text := range slices.Backward(typed) {
		for _, sentence := range sentencePattern().FindAllString(text, -1) {
			if strings.Contains(plain(sentence), quote) && !strings.HasSuffix(sentence, "?") && !strings.HasSuffix(sentence, "？") {
				return strings.TrimSpace(sentence), true
			}
		}
	}
	return "", false
}
