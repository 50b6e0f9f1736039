package taglist

import (
	"slices"
	"strings"

	"txagent/agent/table"
	"txagent/store/lazy"
	"txagent/store/msg"
)

// Lists whose addresses Process Simulate cannot take.
var (
	TextRockwellList = msg.Define("bad_arguments.signals_rockwell",
		"{table} is a tag export of Rockwell's RSLogix 5000 or Studio 5000. Its tags have no byte.bit addresses, which Process Simulate needs. Copy the names into a list with the columns Name, Direction (input or output) and Data Type, to create them without addresses; or add a column Address, such as I0.0.",
		"{table} 是罗克韦尔 RSLogix 5000 或 Studio 5000 导出的标签表，其标签没有 Process Simulate 所需的“字节.位”地址。请把名称复制到含“名称”“方向”（输入或输出）“数据类型”列的清单中，以创建无地址的信号；或再加一列“地址”，如 I0.0。")
	TextMitsubishiList = msg.Define("bad_arguments.signals_mitsubishi",
		"{table} is a device list of Mitsubishi's GX Works. Process Simulate cannot take addresses such as X0 and Y10, which count in octal or hexadecimal by the CPU. Make a list with the columns Name and Direction (X is input, Y is output), to create the signals without addresses; or with Name and Address, such as I0.0.",
		"{table} 是三菱 GX Works 的软元件表。X0、Y10 这类地址按 CPU 不同采用八进制或十六进制，Process Simulate 无法使用。请整理成含“名称”“方向”列的清单（X 为输入，Y 为输出），以创建无地址的信号；或整理成“名称”“地址”列，地址如 I0.0。")
)

var (
	mitsubishiDevice = lazy.Regexp(`^[XY][0-9][0-9A-F]{0,3}$`)
	rockwellModule   = lazy.Regexp(`^\w+(:\d+)?:[IO]\d?(\.|$)`)
)

// refuseOtherMaker names the layout of a list that has none of our addresses or directions.
func refuseOtherMaker(t *table.Table, handle string) error {
	has := func(name string) bool {
		return slices.ContainsFunc(t.Columns, func(column string) bool { return letters(column) == name })
	}
	if slices.ContainsFunc(DirectionColumn.headers(), has) && !slices.ContainsFunc(AddressColumn.headers(), has) || columnOf(t, nil, isAddress) >= 0 {
		return nil
	}
	switch {
	case has("specifier") && has("scope"), columnOf(t, nil, rockwellModule().MatchString) >= 0:
		return TextRockwellList.With("table", handle)
	case slices.ContainsFunc([]string{"デバイス名", "軟元件名", "软元件名", "devicename"}, has) && !slices.ContainsFunc(AddressColumn.headers(), has),
		!has("signaltype") && !has("type") && columnOf(t, nil, mitsubishiDevice().MatchString) >= 0:
		return TextMitsubishiList.With("table", handle)
	}
	return nil
}

// columnOf finds the first free column in which most of the first cells fit, or is -1.
func columnOf(t *table.Table, taken []int, fits func(text string) bool) int {
	const sampled = 1000
	for at, name := range t.Columns {
		if name == table.RowColumn || name == table.StruckColumn || slices.Contains(taken, at) {
			continue
		}
		balance := 0
		for _, row := range t.Rows[:min(len(t.Rows), sampled)] {
			if text := strings.TrimSpace(table.Text(row[at])); text != "" && fits(text) {
				balance++
			} else if text != "" {
				balance--
			}
		}
		if balance > 0 {
			return at
		}
	}
	return -1
}

// isAddress wants an area, since a bare number may be anything.
func isAddress(text string) bool {
	a, err := parseAddress(text)
	return err == nil && a.direction != "" || textAddressNotIO.Is(err) && strings.ContainsAny(text, "% .")
}

// placeByCells finds the columns of a list without a header, such as "address;name".
func (s *Sheet) placeByCells(open []Role) {
	isWords := func(text string) bool {
		return letters(text) != "" && !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false")
	}
	for _, try := range []struct {
		role Role
		fits func(string) bool
	}{
		{AddressColumn, isAddress},
		{DataTypeColumn, func(text string) bool { return BitsOf(psType(text)) > 0 }},
		{DirectionColumn, func(text string) bool { return DirectionOf(text) != "" }},
		{NameColumn, func(text string) bool { return isWords(text) && !strings.Contains(text, " ") }},
		{NameColumn, isWords},
		{CommentColumn, isWords},
	} {
		if !slices.Contains(open, try.role) || s.Has(try.role) {
			continue
		}
		if at := columnOf(s.Table, s.used(), try.fits); at >= 0 {
			s.taken[try.role] = at
		}
	}
}
