package lookup

import (
	"context"
	"slices"

	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/store/msg"
)

// LiveRows loads a table that names objects, as its author meant it: names keep their spelling,
// and struck-out rows are gone. The call's result says what was left out.
func LiveRows(ctx context.Context, call *tool.Call, handle string) (*table.Table, error) {
	loaded, err := call.Table(ctx, handle)
	if err != nil {
		return nil, err
	}
	order := ColumnAt(loaded, "order") // the one column that is read as numbers
	live := *loaded.AsWritten(func(at int) bool { return at != order })
	all := live.Rows
	struckColumn := live.Column(table.StruckColumn)
	live.Rows = make([][]any, 0, len(all))
	var struck, slipped []string
	for i, row := range all {
		switch {
		case table.IsStruck(row, struckColumn):
			struck = append(struck, rowNumber(&live, row, i))
		case slices.ContainsFunc(live.Doubts.Overflow, func(column string) bool { return row[live.Column(column)] != nil }):
			slipped = append(slipped, rowNumber(&live, row, i))
		default:
			live.Rows = append(live.Rows, row)
		}
	}
	if slipped != nil {
		return nil, textRowsSlipped.With("table", handle, "rows", slipped)
	}
	if struck != nil {
		call.Warn(TextFoundRowStruck.With("count", len(struck), "items", struck))
	}
	call.Warn(OtherSheets(&live))
	for _, remark := range live.Doubts.Remarks {
		if remark.Key != msg.ReadStruck {
			call.Warn(remark)
		}
	}
	return &live, nil
}

// rowNumber is a row's number in its file, or else in its table.
func rowNumber(t *table.Table, row []any, index int) string {
	if at := t.Column(table.RowColumn); at >= 0 && row[at] != nil {
		return table.Text(row[at])
	}
	return table.Text(index + 1)
}

// OtherSheets names the rest of a sheet's workbook, or is nil.
func OtherSheets(t *table.Table) *msg.Message {
	if t.Source == nil {
		return nil
	}
	var names []string
	for _, other := range t.Source.Others {
		if other.Total > 0 {
			names = append(names, Short(other.Name)+" ("+other.Handle+")")
		}
	}
	if names == nil {
		return nil
	}
	return textSignalSheetsUnread.With("sheets", names)
}
