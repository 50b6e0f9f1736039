package logic

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"txagent/agent/lookup"
	"txagent/ps"
	"txagent/store/lazy"
)

// The words of ps.SignalSpec and ps.Pin.
const (
	input, output, display = "input", "output", "display"
	entry, exit            = "entry", "exit"
	boolean                = "BOOL"
)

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
	spelt := strings.ToUpper(strings.Join(strings.Fields(text), " "))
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
		a.direction = input
	case "Q", "A":
		a.direction = output
	}
	if bit := match[4]; bit != "" {
		a.Bit, a.dataType = int(bit[0]-'0'), boolean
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
	if dataType == "LREAL" && a.dataType == boolean {
		return a.Bit == 0
	}
	return a.dataType == "" || bitsOf(a.dataType) == bitsOf(dataType)
}

// bitsOf is zero for a type that is not known.
func bitsOf(dataType string) int {
	if dataType == boolean {
		return 1
	}
	return 8 * ps.Widths[dataType]
}

// specify checks that a direction, a data type and an address agree, and infers an empty
// direction or type from the address. Its error is a clause for the caller's sentence.
func specify(direction, dataType, addressText string) (spec *ps.SignalSpec, err error) {
	a := address{dataType: boolean}
	internal := strings.TrimSpace(addressText) == ""
	if !internal {
		if a, err = parseAddress(addressText); err != nil {
			return nil, err
		}
	}
	spec = &ps.SignalSpec{
		Direction: cmp.Or(direction, a.direction),
		DataType:  cmp.Or(strings.ToUpper(strings.TrimSpace(dataType)), a.dataType),
	}
	switch spelt := lookup.Short(strings.TrimSpace(addressText)); {
	case spec.DataType == "":
		return nil, textAddressWithoutWidth.With("address", spelt)
	case bitsOf(spec.DataType) == 0:
		return nil, textDataTypeUnsupported.With("type", lookup.Short(dataType), "types", slices.Sorted(maps.Keys(ps.Widths)))
	case spec.Direction == "":
		return nil, textDirectionMissing.With()
	case internal:
		return spec, nil
	case spec.Direction == display:
		return nil, textAddressOnDisplay.With("address", spelt)
	case a.direction != "" && a.direction != spec.Direction:
		return nil, textAddressOfOtherArea.With("address", spelt, "area", a.direction, "direction", spec.Direction)
	case !a.holds(spec.DataType):
		fitting := ps.SignalSpec{Direction: spec.Direction, DataType: spec.DataType, Address: &ps.Address{Byte: a.Byte}}
		return nil, textAddressOfOtherWidth.With("address", spelt, "type", spec.DataType, "example", fitting.IEC())
	}
	spec.Address = &a.Address
	return spec, nil
}

// placed reports whether the bits that a signal takes are known.
func placed(s *ps.SignalSpec) bool {
	return s.Address != nil && (s.Direction == input || s.Direction == output) && bitsOf(s.DataType) > 0 &&
		s.Address.Byte >= 0 && s.Address.Bit >= 0 && s.Address.Bit < 8
}

// unplaced reports whether a signal has an address that cannot be compared with others.
func unplaced(s *ps.SignalSpec) bool { return s.Unread != "" || s.Address != nil && !placed(s) }

// image is the PLC's inputs and outputs, with the first signal to take each bit. Keeping
// only the first makes thousands of signals on one address cost no more than any others.
type image map[imageByte]*[8]*ps.Object

type imageByte struct {
	output bool
	number int
}

// bits visits the place in the image of each bit that a signal takes.
func (m image) bits(s *ps.SignalSpec, visit func(holder **ps.Object)) {
	if !placed(s) {
		return
	}
	var holders *[8]*ps.Object
	first := 8*s.Address.Byte + s.Address.Bit
	for bit := first; bit < first+bitsOf(s.DataType); bit++ {
		if holders == nil || bit%8 == 0 {
			at := imageByte{s.Direction == output, bit / 8}
			if holders = m[at]; holders == nil {
				holders = new([8]*ps.Object)
				m[at] = holders
			}
		}
		visit(&holders[bit%8])
	}
}

// holder gives a signal that has one of the bits which s needs, or nil.
func (m image) holder(s *ps.SignalSpec) (found *ps.Object) {
	m.bits(s, func(holder **ps.Object) { found = cmp.Or(found, *holder) })
	return found
}

// layOut puts signals into an image. For each that overlaps any, it gives one of those.
func layOut(signals []*ps.Object) (m image, overlaps map[*ps.Object]*ps.Object) {
	m, overlaps = image{}, map[*ps.Object]*ps.Object{}
	for _, o := range signals {
		var met *ps.Object
		m.bits(o.Signal, func(holder **ps.Object) {
			switch *holder {
			case nil:
				*holder = o
			case met:
			default:
				met = *holder
				overlaps[o], overlaps[met] = cmp.Or(overlaps[o], met), cmp.Or(overlaps[met], o)
			}
		})
	}
	return m, overlaps
}
