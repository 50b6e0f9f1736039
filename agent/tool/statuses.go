package tool

import (
	"fmt"
	"slices"
	"strings"

	"txagent/agent/table"
)

const maxStatuses = 12

// ProblemsFirst brings the rows with these statuses to the top, in this order, since the
// model and the page show only the first rows. Rows of one status keep their order.
func ProblemsFirst(t *table.Table, problems ...string) {
	column := t.Column("status")
	if column < 0 {
		return
	}
	rank := func(row []any) int {
		if i := slices.Index(problems, table.Text(row[column])); i >= 0 {
			return i
		}
		return len(problems)
	}
	slices.SortStableFunc(t.Rows, func(a, b []any) int { return rank(a) - rank(b) })
}

// statusCounts gives the model the exact words of a long table's column "status", to filter
// by. The summary has them as people say them.
func statusCounts(t *table.Table) string {
	column := t.Column("status")
	if column < 0 {
		return ""
	}
	var statuses []string
	counts := map[string]int{}
	for _, row := range t.Rows {
		status := table.QuoteRow(row[column:column+1], 30)
		if counts[status] == 0 {
			statuses = append(statuses, status)
		}
		counts[status]++
		if len(statuses) > maxStatuses {
			return ""
		}
	}
	for i, status := range statuses {
		statuses[i] = fmt.Sprint(status, " ", counts[status])
	}
	return "\nRows by status: " + strings.Join(statuses, ", ")
}
