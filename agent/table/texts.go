package table

import "txagent/store/msg"

// Exports of a filtered or sorted table, and of the audit.
var (
	textViewRows       = msg.Define("view.rows", "This has {count} of the table's {total} rows.", "此文件包含表格 {total} 行中的 {count} 行。")
	textViewFilter     = msg.Define("view.filter", "Filtered by “{filter}”.", "筛选条件：“{filter}”。")
	textViewAscending  = msg.Define("view.ascending", "Sorted by “{column}”, ascending.", "按“{column}”升序排列。")
	textViewDescending = msg.Define("view.descending", "Sorted by “{column}”, descending.", "按“{column}”降序排列。")
	textViewBadRow     = msg.Define("bad_request.view_row",
		"Row {row} is repeated, or is not among the table's {total}. Give each row once, counted from 0.",
		"第 {row} 行重复，或不在表格的 {total} 行之内。行号从 0 起，每行只能出现一次。")
)

// What a tool says of a table whose file may have been read in the wrong encoding.
var (
	textTableFromGuess = msg.Define("encoding_in_doubt.table",
		"The table {handle} was made from “{file}” under a guessed encoding, so its letters may be wrong. Choose the encoding on the file's card, or upload it again, and make the table anew.",
		"表格 {handle} 由“{file}”按猜测的编码生成，其中的文字可能有误。请在文件卡片上选择编码或重新上传，然后重新生成该表格。")
	_ = msg.Define("table_encoding.guessed",
		"“{file}” does not name its encoding, and was read as {encoding}: {texts}. If that looks wrong, so are the names and comments here: choose the encoding on the file's card (usually gbk for Chinese, windows-1252 for German), and use its new table.",
		"“{file}”没有标明编码，已按 {encoding} 读取：{texts}。如果这是乱码，这里的名称和注释也有误：请在文件卡片上另选编码（中文通常是 gbk，德文通常是 windows-1252），再使用新生成的表。")
	_ = msg.Define("table_encoding.garbled",
		"“{file}” is garbled as {encoding}, so its names may not match the study's: {texts}. Choose the encoding on the file's card (usually gbk for Chinese, windows-1252 for German), and use its new table.",
		"“{file}”按 {encoding} 读出了乱码，其中的名称可能与研究对不上：{texts}。请在文件卡片上另选编码（中文通常是 gbk，德文通常是 windows-1252），再使用新生成的表。")
)

// The text of a station's report.
var (
	textReportPin = msg.Define("report.pin", "{kind} {name}", "{kind} {name}")
)

// Stored tables.
var (
	textTableGone = msg.Define("no_table",
		"There is no table “{handle}”. A table is deleted with its conversation, or after seven days if it has none. Run the tool again.",
		"表格“{handle}”不存在。表格会随对话一起删除，不属于对话的表格保留七天。请重新运行工具。")
	TextTableNotYours = msg.Define("not_found.table",
		"There is no table “{handle}” here. Use one of these, newest first: {handles}.",
		"这里没有表格“{handle}”。请使用以下表格之一（最新的在前）：{handles}。")
	TextNoTablesYet = msg.Define("not_found.no_tables",
		"There is no table “{handle}” here, nor any other yet. Run a tool that lists something, and use the handle in its result.",
		"这里没有表格“{handle}”，也还没有其他表格。请先运行一个输出列表的工具，再使用其结果中的表格编号。")
	textTableNotFinite = msg.Define("bad_number",
		"Row {row} of the column “{column}” is infinite or not a number, which a table cannot hold. Correct the calculation, or leave that row out.",
		"“{column}”列第 {row} 行是无穷大或无效数值，无法存入表格。请改正计算，或排除该行。")
	TextExcerptHead = msg.DefineCounted("excerpt.head",
		"Table {handle}: 1 row.",
		"Table {handle}: {count} rows.",
		"表格 {handle}：共 {count} 行。")
	textExcerptMoreRows = msg.Define("excerpt.rows",
		"{count} more not shown. Pass {handle} to a tool, or use query_table: select * from {handle} limit 100 offset {shown}",
		"另有 {count} 行未显示。可将 {handle} 传给工具，或使用 query_table：select * from {handle} limit 100 offset {shown}")
	textExcerptMoreColumns = msg.Define("excerpt.columns", " … and {count} more columns", " … 另有 {count} 列")
	textExcerptCut         = msg.Define("excerpt.cut", "…(cut from {count} characters)", "…（已截断，共 {count} 个字符）")
)

// Queries.
var (
	textSQLNotSelect = msg.Define("bad_sql.not_select",
		"Only one SELECT over table handles is allowed, such as: select * from t12. It cannot write, use pragmas or reach files; its answer is a new table.",
		"只允许对表格编号执行一条 SELECT，例如：select * from t12。不能写入、使用 pragma 或访问文件；查询结果会成为新表格。")
	textSQLFailed = msg.Define("bad_sql",
		"The SQL failed: {cause}. Correct it and call again.",
		"SQL 执行失败：{cause}。请改正后重新调用。")
	textSQLFailedOn = msg.Define("bad_sql.columns",
		"The SQL failed: {cause}. Correct it and call again. The columns are: {columns}.",
		"SQL 执行失败：{cause}。请改正后重新调用。现有的列：{columns}。")
	textSQLTextAsNumber = msg.Define("bad_sql.text",
		"The column “{column}” holds text, so comparing it with {value} could pick the wrong rows. Compare number({column}), which is null where the text is no number, or compare cast({column} as text) with text in single quotes.",
		"“{column}”列含有文本，与 {value} 比较可能选错行。请改用 number({column}) 比较（不是数字的文本得到 null），或用 cast({column} as text) 与单引号中的文本比较。")
	textSQLNumberAsText = msg.Define("bad_sql.number",
		"The column “{column}” holds no text, so it cannot be compared with {value}. Use a number, true or false, without quotes.",
		"“{column}”列不含文本，不能与 {value} 比较。请使用不带引号的数字、true 或 false。")
	textSQLBinary = msg.Define("bad_sql.binary",
		"The column “{column}” holds bytes that are not text, which a table cannot hold. Wrap it in hex().",
		"“{column}”列含有非文本的二进制数据，无法存入表格。请用 hex() 转换。")
	textSQLTooLong = msg.Define("too_large.sql",
		"The SQL is longer than {limit} characters. Join with a table instead of listing values.",
		"SQL 超过 {limit} 个字符。请与表格连接，而不要逐个列出值。")
	textSQLTooSlow = msg.Define("query_limit.time",
		"The query was ended after {seconds} seconds. Join on equal columns, filter first, and give each recursion an end.",
		"查询超过 {seconds} 秒，已终止。请按相等的列连接、先筛选，并为递归设置终止条件。")
	textSQLTooHungry = msg.Define("query_limit.memory",
		"The query needs more than {megabytes} MB of memory. Filter before you join, sort or group.",
		"查询所需内存超过 {megabytes} MB。请先筛选，再连接、排序或分组。")
	textSQLCellTooLarge = msg.Define("query_limit.cell",
		"A value or a row in the query is larger than {kilobytes} KB. Keep values in rows of their own, or shorten them.",
		"查询中的某个值或某一行超过 {kilobytes} KB。请把值分成多行，或将其缩短。")
	textSQLAnswerTooLarge = msg.Define("query_limit.answer",
		"The answer has more than {rows} rows or {megabytes} MB, so none of it was kept. Check the join's condition, filter, or select fewer columns.",
		"查询结果超过 {rows} 行或 {megabytes} MB，因此未保留。请检查连接条件、增加筛选或减少列数。")
	textSQLStopped = msg.Define("stopped.query", "The query was stopped.", "查询已停止。")
)

// Exports.
var (
	TextTableExported = msg.DefineCounted("table_exported",
		"Exported 1 row to {path}",
		"Exported {count} rows to {path}",
		"已将 {count} 行导出到 {path}")
)

// The texts of a table in people's words.
var (
	textColumnNames = msg.Define("column_names", "Column names in SQL and scripts: {names}.", "SQL 和脚本中使用的列名：{names}。")
)

// The summary of an upload.
var (
	textQueryLosesSpelling = msg.Define("read.spelling_lost",
		"A query took the column “{column}” as numbers, so a spelling such as {written} may be lost. If it holds names or addresses, select it unchanged, or use the uploaded table itself.",
		"查询把“{column}”列当作数值处理，{written} 这样的写法可能已丢失。若该列是名称或地址，请原样选取该列，或直接使用上传的表格。")
)
