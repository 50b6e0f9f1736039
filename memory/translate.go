package memory

import (
	_ "embed" // for the dictionary
	"slices"
	"strings"
	"sync"
)

// tradeWords has a line for each meaning: its English words, "=", and its Chinese ones.
//
//go:embed dictionary.txt
var tradeWords string

// longestEntry is the most terms in a word of the dictionary.
const longestEntry = 4

// dictionary gives the phrases of the other language, by a word's terms.
var dictionary = sync.OnceValue(func() map[string][]phrase {
	entries := map[string][]phrase{}
	add := func(from, to string) {
		for word := range strings.SplitSeq(from, ",") {
			key := keyOf(termsInOrder(word))
			for translation := range strings.SplitSeq(to, ",") {
				entries[key] = append(entries[key], phraseOf(translation))
			}
		}
	}
	for line := range strings.Lines(tradeWords) {
		if english, chinese, isEntry := strings.Cut(line, "="); isEntry {
			add(english, chinese)
			add(chinese, english)
		}
	}
	return entries
})

func keyOf(terms []term) string {
	key := terms[0].word
	for _, t := range terms[1:] {
		key += " " + t.word
	}
	return key
}

// phraseOf gives a word as the index has it. Chinese starts at its first pair, since what
// stands before that depends on the character before the word.
func phraseOf(word string) phrase {
	indexed := strings.Fields(indexTerms(word))
	return indexed[slices.Index(indexed, termsInOrder(word)[0].word):]
}

// addTranslations gives each term those of the dictionary's words that it is part of.
func addTranslations(terms []term) {
	for start := range terms {
		for end := start + 1; end <= min(start+longestEntry, len(terms)); end++ {
			translations := dictionary()[keyOf(terms[start:end])]
			for i := start; i < end; i++ {
				terms[i].translate(translations)
			}
		}
	}
}

func (t *term) translate(translations []phrase) {
	for _, translation := range translations {
		if !slices.ContainsFunc(t.translations, func(known phrase) bool { return slices.Equal(known, translation) }) {
			t.translations = append(t.translations, translation)
			t.stop = false
		}
	}
}
