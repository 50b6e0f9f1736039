package taglist

import (
	"cmp"
	"strconv"

	"txagent/agent/lookup"
	"txagent/ps"
	"txagent/store/lazy"
	"txagent/store/msg"
)

var textLengthUnknown = msg.Define("signals.length_unknown",
	"The list does not say how long these tags are ({count}): {tags}. Check that the signals after them do not lie inside.",
	"清单未说明这些变量的长度（{count}）：{tags}。请确认其后的信号没有落在它们的范围内。")

// mostReserved is the bytes of all inputs and outputs. Only a list that overlaps itself has more.
const mostReserved = 2 * (lastByte + 1)

var (
	arrayType  = lazy.Regexp(`^ARRAY ?\[ ?(-?\d{1,6}) ?\.\. ?(-?\d{1,6}) ?\] ?OF (\w+)$`)
	stringType = lazy.Regexp(`^STRING(?: ?\[(\d{1,3})\])?$`)
)

// bitsOfStated is the length of a PLC's type, whether or not PS has it. It is zero for a structure.
func bitsOfStated(dataType string) int {
	dataType = psType(dataType)
	if match := arrayType().FindStringSubmatch(dataType); match != nil {
		low, _ := strconv.Atoi(match[1]) // the patterns admit only digits
		high, _ := strconv.Atoi(match[2])
		return max(high-low+1, 0) * bitsOfStated(match[3])
	}
	if match := stringType().FindStringSubmatch(dataType); match != nil {
		characters, _ := strconv.Atoi(cmp.Or(match[1], "254"))
		return 8 * (characters + 2) // two bytes hold its room and its length
	}
	switch dataType {
	case "DTL":
		return 96
	case "LWORD", "LINT", "ULINT", "LTIME", "LTOD", "LTIME_OF_DAY", "LDT", "DT", "DATE_AND_TIME":
		return 64
	case "TOD", "TIME_OF_DAY":
		return 32
	case "DATE", "WCHAR", "S5TIME":
		return 16
	case "CHAR":
		return 8
	}
	return BitsOf(dataType)
}

// reserve keeps the bits of a row that cannot become a signal, as far as its address or its type tells.
func (list *List) reserve(l Line) {
	a, err := parseAddress(l.Text(AddressColumn))
	if err != nil {
		return
	}
	name := l.Text(NameColumn)
	direction := cmp.Or(a.direction, DirectionOf(l.Text(DirectionColumn)))
	take := func(dataType string, at ps.Address) {
		list.Reserved = append(list.Reserved, &ps.Object{Name: name, Signal: &ps.SignalSpec{Direction: direction, DataType: dataType, Address: &at}})
	}
	stated := cmp.Or(l.Text(DataTypeColumn), a.dataType, "BYTE")
	bits := bitsOfStated(stated)
	if bits == 0 || bits > 64 && len(list.Reserved)+bits/8 > mostReserved {
		list.ofUnknownLength = append(list.ofUnknownLength, lookup.Short(name)+" ("+lookup.Short(stated)+" "+lookup.Short(l.Text(AddressColumn))+")")
		bits = 8
	}
	bits = max(bits, BitsOf(a.dataType))
	if bits == 1 {
		take(Boolean, a.Address)
		return
	}
	if plainType := map[int]string{16: "WORD", 32: "DWORD", 64: "LREAL"}[bits]; plainType != "" {
		take(plainType, ps.Address{Byte: a.Byte})
		return
	}
	for offset := range (bits + 7) / 8 {
		take("BYTE", ps.Address{Byte: a.Byte + offset})
	}
}
