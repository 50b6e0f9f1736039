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

// occupied gives the bits of a row that cannot become a signal, as far as its address or
// its type tells. A structure's length is not known, so it takes its first byte.
func occupied(direction, dataType, addressText string) *ps.SignalSpec {
	a, err := parseAddress(addressText)
	if err != nil {
		return nil
	}
	widest := psType(dataType)
	switch widest {
	case "LWORD", "LINT", "ULINT", "LTIME", "LTOD", "LTIME_OF_DAY", "LDT":
		widest = "LREAL"
	case "TOD", "TIME_OF_DAY":
		widest = "DWORD"
	case "DATE", "WCHAR", "S5TIME":
		widest = "WORD"
	case "":
		widest = cmp.Or(a.dataType, "BYTE")
	}
	if BitsOf(widest) == 0 {
		widest = "BYTE"
	}
	if BitsOf(a.dataType) > BitsOf(widest) {
		widest = a.dataType
	}
	if widest != Boolean {
		a.Bit = 0
	}
	return &ps.SignalSpec{Direction: cmp.Or(a.direction, direction), DataType: widest, Address: &a.Address}
}
