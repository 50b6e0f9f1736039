package taglist

import (
	"cmp"

	"txagent/ps"
)

// placed reports whether the bits that a signal takes are known.
func placed(s *ps.SignalSpec) bool {
	return s.Address != nil && (s.Direction == Input || s.Direction == Output) && BitsOf(s.DataType) > 0 &&
		s.Address.Byte >= 0 && s.Address.Bit >= 0 && s.Address.Bit < 8
}

// Unplaced reports whether a signal has an address that cannot be compared with others.
func Unplaced(s *ps.SignalSpec) bool { return s.Unread != "" || s.Address != nil && !placed(s) }

// Image is the PLC's inputs and outputs, with the first signal to take each bit. Keeping
// only the first makes thousands of signals on one address cost no more than any others.
type Image map[imageByte]*[8]*ps.Object

type imageByte struct {
	output bool
	number int
}

// bits visits the place in the image of each bit that a signal takes.
func (m Image) bits(s *ps.SignalSpec, visit func(holder **ps.Object)) {
	if !placed(s) {
		return
	}
	var holders *[8]*ps.Object
	first := 8*s.Address.Byte + s.Address.Bit
	for bit := first; bit < first+BitsOf(s.DataType); bit++ {
		if holders == nil || bit%8 == 0 {
			at := imageByte{s.Direction == Output, bit / 8}
			if holders = m[at]; holders == nil {
				holders = new([8]*ps.Object)
				m[at] = holders
			}
		}
		visit(&holders[bit%8])
	}
}

// Holder gives a signal that has one of the bits which s needs, or nil.
func (m Image) Holder(s *ps.SignalSpec) (found *ps.Object) {
	m.bits(s, func(holder **ps.Object) { found = cmp.Or(found, *holder) })
	return found
}

// LayOut puts signals into an image. For each that overlaps any, it gives one of those.
func LayOut(signals []*ps.Object) (m Image, overlaps map[*ps.Object]*ps.Object) {
	m = Image{}
	overlaps = map[*ps.Object]*ps.Object{}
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
