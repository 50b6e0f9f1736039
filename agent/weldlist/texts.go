package weldlist

import "txagent/store/msg"

// Reading a weld list.
var (
	textWeldListRead = msg.DefineCounted("weld_list_read",
		"Read 1 weld from “{list}”. Columns: {columns}. Lengths: {lengths}. Angles: {angles}.",
		"Read {count} welds from “{list}”. Columns: {columns}. Lengths: {lengths}. Angles: {angles}.",
		"已从“{list}”读取 {count} 个焊点。所用列：{columns}。长度单位：{lengths}。角度单位：{angles}。")
	textWeldUnitAsked    = msg.Define("weld_unit.asked", "{unit}, as asked", "{unit}（按指定）")
	textWeldUnitStated   = msg.Define("weld_unit.stated", "{unit}, as the list states", "{unit}（清单中注明）")
	textWeldUnitOfLayout = msg.Define("weld_unit.layout", "{unit}, as this layout has them", "{unit}（此格式的约定）")
	textWeldUnitOfValues = msg.Define("weld_unit.values", "{unit}, judging by the values", "{unit}（根据数值判断）")
	textWeldUnitAssumed  = msg.Define("weld_unit.assumed", "{unit}, since the list states no unit", "{unit}（清单未注明单位）")
	textWeldNoAngles     = msg.Define("weld_unit.none", "none given", "未提供角度")
	textWeldByNormals    = msg.Define("weld_unit.normals", "from the normals", "由法向确定")
	textWeldTableSays    = msg.Define("weld_table_says", "The table says of itself: {note}", "该表自带的说明：{note}")
	textWeldRowsLeftOut  = msg.DefineCounted("weld_rows_left_out",
		"1 row left out ({reason}): row {rows}.",
		"{count} rows left out ({reason}): rows {rows}.",
		"已排除 {count} 行（{reason}），行号：{rows}。")
	textWeldRowUnreadable = msg.Define("weld_row.unreadable", "unreadable", "无法读取")
	textWeldRowOtherJoint = msg.Define("weld_row.other_joint", "not a spot weld", "不是点焊焊点")
	textWeldRowStruck     = msg.Define("weld_row.struck", "struck out", "带删除线")
	textWeldRowRepeated   = msg.Define("weld_row.repeated", "same name and place as an earlier row", "名称和位置与前面的行相同")
	textWeldRowNoData     = msg.Define("weld_row.no_data", "heading, total or remark", "标题、合计或备注")
	_                     = msg.Define("weld_kinds_unknown",
		"Rows of these types were taken for welds: {kinds}.",
		"以下类型的行已按焊点处理：{kinds}。")
	textWeldSheetsLeftOut = msg.Define("weld_sheets.left_out",
		"Only the sheet “{sheet}” was read. Left out: {others}.",
		"只读取了工作表“{sheet}”，未读取：{others}。")
	textWeldSheetsHidden       = msg.Define("weld_sheets.hidden", "Hidden sheets were left out: {others}.", "未读取隐藏的工作表：{others}。")
	textWeldSheetsWithoutWelds = msg.Define("weld_sheets.plain", "Sheets without coordinates were left out: {others}.", "已排除没有坐标的工作表：{others}。")
)

// Lists that cannot be read without an answer.
var (
	textWeldListEmpty = msg.Define("bad_arguments.weld_list_empty",
		"“{list}” has no weld that can be read. Check the table and its columns. {why}",
		"“{list}”中没有可读取的焊点，请检查表格及所用的列。{why}")
	textWeldColumnMissing = msg.Define("bad_arguments.weld_column_missing",
		"No column of the list is recognised as {role}. It has: {columns}. Say which column it is.",
		"清单中找不到可作为 {role} 的列。现有的列：{columns}。请指定是哪一列。")
	textWeldColumnUnknown = msg.Define("bad_arguments.weld_column_unknown",
		"The list has no column “{column}”. It has: {columns}.",
		"清单中没有“{column}”列。现有的列：{columns}。")
	textWeldColumnTwice = msg.Define("bad_arguments.weld_column_twice",
		"columns names “{column}” twice. Give each its own column.",
		"columns 中“{column}”出现了两次，请为每一项指定不同的列。")
	textWeldColumnDoubt = msg.Define("ambiguous.weld_column",
		"Several columns could be {role}: {columns}. Say which one it is.",
		"有多列都可能是 {role}：{columns}。请指定是哪一列。")
	textWeldOtherHeader = msg.Define("ambiguous.weld_second_header",
		"Row {row} gives the rows below it other columns or another unit: {cells}. Put each list on a sheet of its own.",
		"第 {row} 行为其下各行给出了不同的列或单位：{cells}。请把每份清单放在单独的工作表中。")
	textWeldUnitDoubt = msg.Define("ambiguous.weld_unit",
		"The list does not settle on one unit of length: it states {units}. Say which one holds.",
		"清单中的长度单位不明确：出现了 {units}。请指定以哪个为准。")
	textWeldAngleDoubt = msg.Define("ambiguous.weld_angles",
		"The angles in {columns}, up to {largest}, could be degrees or radians. Say which they are.",
		"{columns} 中的角度（最大 {largest}）可能是度，也可能是弧度。请指定角度单位。")
	textWeldNumberDoubt = msg.Define("ambiguous_number.weld_column", "Column “{column}”: {cause}", "“{column}”列：{cause}")
	textWeldInSheet     = msg.Define("weld_in.sheet", "In the sheet “{sheet}”: {cause}", "工作表“{sheet}”：{cause}")
	// These keep the code of an error that is put in context.
	textWeldStillAmbiguous = msg.Define("ambiguous.weld_context", "{words}", "{words}")
	textWeldStillNumber    = msg.Define("ambiguous_number.weld_context", "{words}", "{words}")
	textWeldStillBad       = msg.Define("bad_arguments.weld_context", "{words}", "{words}")
)
