package reports

import (
	"slices"
	"strings"

	"txagent/agent/table"
	"txagent/ps"
	"txagent/store/msg"
)

// row reads a table's row by the columns' names.
type row struct {
	table *table.Table
	cells []any
}

func (r row) cell(column string) any { return r.cells[r.table.Column(column)] }

// text gives a message in English.
func (r row) text(column string) string {
	if message, ok := r.cell(column).(*msg.Message); ok {
		return message.Error()
	}
	return table.Text(r.cell(column))
}

func rowsOf(t *table.Table) []row {
	rows := make([]row, len(t.Rows))
	for i, cells := range t.Rows {
		rows[i] = row{t, cells}
	}
	return rows
}

// withStatus gives the rows of some statuses, in the order of those.
func withStatus[Status ~string](t *table.Table, statuses ...Status) (rows []row) {
	for _, status := range statuses {
		rows = append(rows, slices.DeleteFunc(rowsOf(t), func(r row) bool { return r.text("status") != string(status) })...)
	}
	return rows
}

// pick makes a table of some columns of some rows, and leaves out a column that is empty.
func pick(from *table.Table, rows []row, columns ...string) *table.Table {
	picked := &table.Table{Note: from.Note, Rows: make([][]any, len(rows))}
	for _, column := range columns {
		if !slices.ContainsFunc(rows, func(r row) bool { return r.text(column) != "" }) {
			continue
		}
		picked.Columns = append(picked.Columns, column)
		for i, r := range rows {
			picked.Rows[i] = append(picked.Rows[i], r.cell(column))
		}
	}
	return picked
}

// withoutIDs leaves out the study's ids, which mean nothing to a reader and last only until
// the study is loaded again. A customer's own ids stay.
func withoutIDs(t *table.Table) *table.Table {
	var ids []string
	for c, column := range t.Columns {
		isOwn := func(row []any) bool { return row[c] != nil && ps.LoadOf(table.Text(row[c])) == "" }
		isFilled := func(row []any) bool { return row[c] != nil }
		if !slices.ContainsFunc(t.Rows, isOwn) && (column == "id" || strings.HasSuffix(column, "_id") || slices.ContainsFunc(t.Rows, isFilled)) {
			ids = append(ids, column)
		}
	}
	return without(t, ids...)
}

func without(t *table.Table, columns ...string) *table.Table {
	kept := &table.Table{Note: t.Note}
	keep := func(cells []any) (left []any) {
		for c, column := range t.Columns {
			if !slices.Contains(columns, column) {
				left = append(left, cells[c])
			}
		}
		return left
	}
	kept.Columns = slices.DeleteFunc(slices.Clone(t.Columns), func(column string) bool { return slices.Contains(columns, column) })
	for _, cells := range t.Rows {
		kept.Add(keep(cells)...)
	}
	return kept
}

// grouped gathers rows by a column's text, in the order in which each first comes.
func grouped(rows []row, column string) (groups [][]row) {
	index := map[string]int{}
	for _, r := range rows {
		at, known := index[r.text(column)]
		if !known {
			at = len(groups)
			index[r.text(column)] = len(groups)
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], r)
	}
	return groups
}
