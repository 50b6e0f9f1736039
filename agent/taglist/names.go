package taglist

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"txagent/agent/lookup"
)

const maxName = 255 // characters

// CheckName says, as a clause, why a new signal, pin, module or sensor cannot have a name.
func CheckName(name string) error {
	invisible := func(r rune) bool { return !unicode.IsGraphic(r) }
	if name == "" || name != strings.TrimSpace(name) || utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, invisible) {
		return textLogicNameUnfit.With("name", strconv.Quote(lookup.Short(name)), "limit", maxName)
	}
	return nil
}
