package table

import "txagent/store/msg"

// Size is the most that a user of a table loads. A larger table is refused unread.
type Size struct{ Rows, Cells int }

var (
	// ListSize is for a tool that takes a list. A car body has some 5,000 welds.
	ListSize = Size{Rows: 200_000, Cells: 6_000_000}
	// WholeSize is for queries and exports, and is more than a sheet in Excel holds.
	WholeSize = Size{Rows: 1_100_000, Cells: 10_000_000}
)

var textTableTooLong = msg.Define("too_large.table",
	"{name} has {rows} rows of {columns} columns, and the limit here is {limit} rows and {cells} cells. Split the list, or leave out what is not needed.",
	"{name} 有 {rows} 行、{columns} 列，而此处的上限为 {limit} 行、{cells} 个单元格。请拆分清单，或删去不需要的内容。")

// Check refuses a table, or several sheets that are read as one, if it is larger.
func (s Size) Check(name string, rows, columns int) error {
	if rows <= s.Rows && rows*columns <= s.Cells {
		return nil
	}
	return textTableTooLong.With("name", name, "rows", rows, "columns", columns, "limit", s.Rows, "cells", s.Cells)
}
