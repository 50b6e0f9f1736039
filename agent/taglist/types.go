package taglist

import (
	"cmp"
	"strings"

	"golang.org/x/text/width"

	"txagent/ps"
)

// standIns are the types of PS that have the width of one which it lacks.
var standIns = map[string]string{"USINT": "BYTE", "UINT": "WORD", "UDINT": "DWORD", "TIME": "DINT"}

// psType is a data type in PS's spelling.
func psType(stated string) string {
	return cmp.Or(standIns[plain(stated)], plain(stated))
}

// plain is a typed word in capitals, without an input method's full-width letters or a closing point.
func plain(word string) string {
	return strings.ToUpper(strings.TrimRight(strings.TrimSpace(width.Fold.String(word)), ".。"))
}

// IsStandIn reports whether a list's type becomes another in PS.
func IsStandIn(stated string) bool { return standIns[plain(stated)] != "" }

// BitsOf is zero for a type that PS does not have.
func BitsOf(dataType string) int {
	if dataType == Boolean {
		return 1
	}
	return 8 * ps.Widths[dataType]
}
