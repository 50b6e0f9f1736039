package taglist

import "txagent/store/msg"

// Why a definition will not do. These are clauses of other texts.
var (
	textAddressUnreadable = msg.Define("signal_fault.address",
		"“{address}” is not an address such as I0.3 (bits 0 to 7), QB4, IW10 or QD12",
		"“{address}”不是有效地址，应形如 I0.3（位号 0 到 7）、QB4、IW10 或 QD12")
	textAddressNotIO = msg.Define("signal_fault.not_io",
		"{address} is not an input or output, and PS has no signals for markers, timers, counters or blocks",
		"{address} 不是输入或输出地址，PS 没有对应位存储器、定时器、计数器或程序块的信号")
	textAddressWithoutWidth = msg.Define("signal_fault.no_width",
		"the address “{address}” does not tell its width, and no data type is given",
		"地址“{address}”看不出宽度，且未给出数据类型")
	textAddressOnDisplay = msg.Define("signal_fault.display",
		"a display signal has no address, so cannot be at {address}",
		"显示信号没有地址，不能使用 {address}")
	textAddressOfOtherArea = msg.Define("signal_fault.area",
		"{address} is in the {area} area, but the signal is an {direction} (inputs are I or E, outputs Q or A)",
		"{address} 属于 {area} 区，而信号方向为 {direction}（输入用 I 或 E，输出用 Q 或 A）")
	textAddressOfOtherWidth = msg.Define("signal_fault.width",
		"{address} does not have the width of {type}, which needs an address such as {example}",
		"{address} 的宽度与 {type} 不符，该类型的地址应形如 {example}")
	textDataTypeUnsupported = msg.Define("signal_fault.data_type", "PS has no data type “{type}”, only {types}", "PS 不支持数据类型“{type}”，可用的有 {types}")
	textDirectionMissing    = msg.Define("signal_fault.no_direction", "nothing says whether it is an input or an output", "无法判断是输入还是输出")
	textDirectionUnreadable = msg.Define("signal_fault.direction", "“{word}” is not a direction such as I, Q, input or output", "“{word}”不是信号方向，应为 I、Q、输入或输出")
	textLogicNameUnfit      = msg.Define("signal_fault.name",
		"the name {name} must have 1 to {limit} characters, none invisible and no space at either end",
		"名称 {name} 须为 1 到 {limit} 个字符，不含不可见字符，且首尾不能有空格")
	textAddressTooHigh = msg.Define("signal_fault.range", "{address} ends past byte {limit}, the last that any S7 controller has", "{address} 超出了字节 {limit}，这是 S7 控制器的最大地址")
)

// A list's columns.
var (
	textSignalColumnsUnused = msg.Define("signal_columns.unused", "Columns not used: {columns}.", "未使用的列：{columns}。")
	textSignalColumnsTaken  = msg.Define("signal_columns", "Columns taken from {table}: {columns}.", "表 {table} 中采用的列：{columns}。")
	TextSignalRoleUnknown   = msg.Define("bad_arguments.signal_role", "columns has no key “{role}”. Use: {roles}.", "columns 不支持键“{role}”。可用的有：{roles}。")
	TextSignalColumnUnknown = msg.Define("bad_arguments.signal_column", "The table {table} has no column “{column}”. Choose among: {columns}.", "表 {table} 没有“{column}”列。请从以下列中选择：{columns}。")
	TextSignalColumnMissing = msg.Define("bad_arguments.signal_column_missing",
		"No column of {table} was recognised as {role}. It has: {columns}. Name the right one in the argument columns.",
		"未能在表 {table} 中识别出 {role} 列。现有的列：{columns}。请在 columns 参数中指明。")
	TextSignalColumnInDoubt = msg.Define("ambiguous.signal_column",
		"Several columns of {table} could be {role}: {candidates}. Name the right one in the argument columns.",
		"表 {table} 中有多列可能是 {role}：{candidates}。请在 columns 参数中指明。")
)
