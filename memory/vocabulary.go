package memory

import "strings"

// Terms is what a text is found by, for a search other than memory's own.
func Terms(text string) []string { return strings.Fields(indexTerms(text)) }

// TellingTerms is what to look for among Terms: at most limit, and no stop words.
func TellingTerms(query string, limit int) []string {
	telling, _ := queryTerms(query, limit)
	words := make([]string, len(telling))
	for i, t := range telling {
		words[i] = t.word
	}
	return words
}
