package memory

import (
	"cmp"
	"iter"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

// Terms are stored, so a change to how they are made needs a migration that makes them again.

// maxWord is the length beyond which a word is found by its start.
const maxWord = 64

// unspaced reports whether a character is of a script that has no spaces between words.
func unspaced(r rune) bool {
	return r >= 0x2E80 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// words yields runs of letters and digits, and runs of unspaced characters. 0.5 is one word.
func words(text string) iter.Seq[[]rune] {
	return func(yield func([]rune) bool) {
		runes := []rune(norm.NFKC.String(text) + " ")
		start := 0
		for i, r := range runes {
			point := r == '.' && i > start && unicode.IsDigit(runes[i-1]) && unicode.IsDigit(runes[i+1])
			inWord := point || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
			if inWord && unspaced(r) == unspaced(runes[start]) {
				continue
			}
			if i > start && !yield(runes[start:i]) {
				return
			}
			start = i
			if !inWord {
				start++
			}
		}
	}
}

// parts splits TxRobot, TCPFrame and WP1001 in two. A plain word has none.
func parts(word []rune) (found [][]rune) {
	start := 0
	for i := 1; i < len(word); i++ {
		before, r := word[i-1], word[i]
		hump := unicode.IsUpper(r) && (unicode.IsLower(before) || i+2 < len(word) && unicode.IsLower(word[i+1]))
		if hump || unicode.IsLetter(before) != unicode.IsLetter(r) {
			found = append(found, word[start:i])
			start = i
		}
	}
	if start == 0 {
		return nil
	}
	return append(found, word[start:])
}

func stem(word []rune) string {
	form := strings.ToLower(string(word[:min(len(word), maxWord)]))
	return english.Stem(cmp.Or(irregular()[form], form), false)
}

// indexTerms is what texts are found by, each term between spaces: stems of words and of
// their parts, and single characters and pairs of Chinese.
func indexTerms(texts ...string) string {
	var terms strings.Builder
	add := func(term string) { terms.WriteString(" " + term + " ") }
	for word := range words(strings.Join(texts, "\n")) {
		if !unspaced(word[0]) {
			add(stem(word))
			for _, part := range parts(word) {
				add(stem(part))
			}
			continue
		}
		for i := range word {
			add(string(word[i]))
			if i > 0 {
				add(string(word[i-1 : i+1]))
			}
		}
	}
	return terms.String()
}
