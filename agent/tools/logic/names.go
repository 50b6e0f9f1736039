package logic

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"txagent/agent/lookup"
)

const (
	maxName = 255 // characters
	listed  = 10  // items that a message spells out
)

// checkName says, as a clause, why a new signal, pin, module or sensor cannot have a name.
func checkName(name string) error {
	invisible := func(r rune) bool { return !unicode.IsGraphic(r) }
	if name == "" || name != strings.TrimSpace(name) || utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, invisible) {
		return textLogicNameUnfit.With("name", strconv.Quote(lookup.Short(name)), "limit", maxName)
	}
	return nil
}

// firstOf is a list for a message, which counts all its items and shows only the first.
func firstOf[T any](items []T, label func(T) string) []string {
	labels := make([]string, len(items))
	for i, item := range items[:min(len(items), listed)] {
		labels[i] = label(item)
	}
	return labels
}
