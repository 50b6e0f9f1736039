package lookup

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"txagent/ps"
	"txagent/store/msg"
)

const maxName = 255 // characters

// NameFault says what is wrong with a new name, if anything.
func NameFault(name string) *msg.Message {
	switch {
	case strings.TrimSpace(name) == "":
		return textNameEmpty.With()
	case utf8.RuneCountInString(name) > maxName:
		return textNameTooLong.With("limit", maxName)
	case strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) }):
		return textNameInvisible.With("name", strconv.Quote(Short(name)))
	default:
		return nil
	}
}

// NearestNames gives the names most like the wanted one, the best first.
func NearestNames(wanted string, names []string) (best []string) {
	objects := make([]*ps.Object, len(names))
	for i, name := range names {
		objects[i] = &ps.Object{Name: name}
	}
	for _, o := range nearest(wanted, objects) {
		best = append(best, Short(o.Name))
	}
	return best
}
