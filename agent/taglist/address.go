package taglist

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"txagent/agent/lookup"
	"txagent/ps"
	"txagent/store/lazy"
)

// The words of ps.SignalSpec.
const (
	Input   = "input"
	Output  = "output"
	Display = "display"
	Boolean = "BOOL"
)

// lastByte is that of an S7-300 or S7-400. An S7-1500 ends at 32767, and an S7-1200 at 1023.
const lastByte = 65535

var (
	// A PS list may leave out the area, since it has the direction in another column.
	addressPattern = lazy.Regexp(`^(?:%? ?P?([IEQA]) ?([XBWDL])? ?)?(\d{1,6})(?:\.([0-7]))?(?: ?:P)?$`)
	// Markers, timers, counters and blocks, in IEC and German letters.
	foreignPattern = lazy.Regexp(`^%? ?(?:[MLV] ?[XBWDL]?|[TCZ]|DB|DI|S?F[BC]|OB|UDT|VAT) ?\d`)
)

// address is what the spelling of an address tells.
type address struct {
	ps.Address
	direction string // empty without an area
	dataType  string // the plain type of its width; empty for a bare byte
}

func parseAddress(text string) (a address, err error) {
	spelt := strings.ToUpper(strings.Join(strings.Fields(width.Fold.String(text)), " "))
	match := addressPattern().FindStringSubmatch(spelt)
	if match == nil && foreignPattern().MatchString(spelt) {
		return a, textAddressNotIO.With("address", lookup.Short(spelt))
	}
	if match == nil || !bitFits(match[1], match[2], match[4]) {
		return a, textAddressUnreadable.With("address", lookup.Short(text))
	}
	a.Byte, _ = strconv.Atoi(match[3]) // the pattern admits only digits
	switch match[1] {
	case "I", "E":
		a.direction = Input
	case "Q", "A":
		a.direction = Output
	}
	if bit := match[4]; bit != "" {
		a.Bit = int(bit[0] - '0')
		a.dataType = Boolean
	} else {
		a.dataType = map[string]string{"B": "BYTE", "W": "WORD", "D": "DWORD", "L": "LREAL"}[match[2]]
	}
	return a, nil
}

// bitFits refuses IW10.3 and I10, each of which could mean two things.
func bitFits(area, size, bit string) bool {
	return area == "" || (bit != "") == (size == "" || size == "X")
}

// holds reports whether a signal of a data type can have this address. TIA Portal writes
// the address of a 64-bit type as its first bit.
func (a address) holds(dataType string) bool {
	if dataType == "LREAL" && a.dataType == Boolean {
		return a.Bit == 0
	}
	return a.dataType == "" || BitsOf(a.dataType) == BitsOf(dataType)
}

// Specify checks that a direction, a data type and an address agree, and infers an empty
// direction or type from the address. Its error is a clause for the caller's sentence.
func Specify(direction, dataType, addressText string) (spec *ps.SignalSpec, err error) {
	a := address{dataType: Boolean}
	internal := strings.TrimSpace(addressText) == ""
	if !internal {
		if a, err = parseAddress(addressText); err != nil {
			return nil, err
		}
	}
	spec = &ps.SignalSpec{
		Direction: cmp.Or(direction, a.direction),
		DataType:  cmp.Or(psType(dataType), a.dataType),
	}
	switch spelt := lookup.Short(strings.TrimSpace(addressText)); {
	case spec.DataType == "":
		return nil, textAddressWithoutWidth.With("address", spelt)
	case BitsOf(spec.DataType) == 0:
		return nil, textDataTypeUnsupported.With("type", lookup.Short(dataType), "types", slices.Sorted(maps.Keys(ps.Widths)))
	case spec.Direction == "":
		return nil, textDirectionMissing.With()
	case internal:
		return spec, nil
	case spec.Direction == Display:
		return nil, textAddressOnDisplay.With("address", spelt)
	case a.direction != "" && a.direction != spec.Direction:
		return nil, textAddressOfOtherArea.With("address", spelt, "area", a.direction, "direction", spec.Direction)
	case !a.holds(spec.DataType):
		fitting := ps.SignalSpec{Direction: spec.Direction, DataType: spec.DataType, Address: &ps.Address{Byte: a.Byte}}
		return nil, textAddressOfOtherWidth.With("address", spelt, "type", spec.DataType, "example", fitting.IEC())
	case a.Byte+ps.Widths[spec.DataType]-1 > lastByte:
		return nil, textAddressTooHigh.With("address", spelt, "limit", lastByte)
	}
	spec.Address = &a.Address
	return spec, nil
}
