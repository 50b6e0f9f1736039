// Package tables holds the tools that query and export tables.
package tables

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"txagent/agent/files"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/store/msg"
)

// Tools returns query_table and export_table.
func Tools(tables *table.Store, exports *files.Exports) []*tool.Tool {
	return []*tool.Tool{queryTable(tables), exportTable(tables, exports)}
}

type queryArgs struct {
	SQL string `json:"sql" label:"SQL|查询语句"`
}

func queryTable(tables *table.Store) *tool.Tool {
	return tool.Read(tool.Info{
		Name: "query_table", Group: tool.Core,
		Title: msg.Text{"Query tables", "查询表格"},
		About: msg.Text{"Filters, joins and sums tables with one SQL SELECT, such as: select * from t12", "用一条 SQL SELECT 筛选、关联或汇总表格，例如 select * from t12"},
		Description: "Run one read-only SQLite SELECT over table handles (select * from t12); the answer is a new table. " +
			"7/2 is 3.5. number(x) reads text as a number.",
	}, func(ctx context.Context, call *tool.Call, args queryArgs) (tool.Output, error) {
		answer, err := tables.Query(ctx, call.Owner(), args.SQL)
		if err != nil {
			return tool.Output{}, err
		}
		notes := slices.Concat(noteOf(answer), answer.Doubts.Remarks)
		return tool.Output{Summary: textQueryAnswered.With("count", len(answer.Rows)), Notes: notes, Table: answer, Whole: true}, nil
	})
}

func noteOf(t *table.Table) []*msg.Message {
	if t.Note == nil {
		return nil
	}
	return []*msg.Message{t.Note}
}

type exportArgs struct {
	Table    string  `json:"table,omitzero" label:"Table|表格" jsonschema:"a handle" zh:"表格编号"`
	Where    string  `json:"where,omitzero" label:"Only rows where|筛选条件" jsonschema:"only the rows that meet this SQL condition, such as status <> 'ok'" zh:"只导出满足此 SQL 条件的行，如 status <> 'ok'"`
	Data     [][]any `json:"data,omitzero" label:"Data|数据" jsonschema:"instead of table: rows, the header first" zh:"代替表格：各行数据，首行为表头"`
	Filename string  `json:"filename,omitzero" label:"Filename|文件名" jsonschema:"no folder; .xlsx (default) or .csv" zh:"不含文件夹；.xlsx（默认）或 .csv"`
	Folder   string  `json:"folder,omitzero" label:"Folder|文件夹" jsonschema:"only if the user names one" zh:"不填则使用默认导出文件夹"`
}

func exportTable(tables *table.Store, exports *files.Exports) *tool.Tool {
	return tool.Read(tool.Info{
		Name: "export_table", Group: tool.Core, Exports: true,
		Title:       msg.Text{"Export a table", "导出表格"},
		About:       msg.Text{"Saves a table in the export folder, as Excel or csv.", "把表格保存到导出文件夹（Excel 或 csv）。"},
		Description: "Save a table as a new Excel or csv file in the export folder.",
	}, func(ctx context.Context, call *tool.Call, args exportArgs) (tool.Output, error) {
		rows, err := args.rows(ctx, call)
		if err != nil {
			return tool.Output{}, err
		}
		var filtered []*msg.Message
		if strings.TrimSpace(args.Where) != "" {
			if rows, filtered, err = args.filter(ctx, call, tables, rows); err != nil {
				return tool.Output{}, err
			}
		}
		name, err := files.ExportName(args.Filename, rows.Name(call.Language), ".xlsx", ".csv")
		if err != nil {
			return tool.Output{}, err
		}
		folder, err := exports.In(args.Folder)
		if err != nil {
			return tool.Output{}, err
		}
		written := rows
		write := files.WriteXLSX
		if strings.EqualFold(filepath.Ext(name), ".csv") {
			write = files.WriteCSV
		} else if call.Chat != nil && call.Language == msg.Chinese {
			written = rows.InChinese() // as the page's button gives it; scripts get the stored words
		}
		file, err := folder.Write(name, func(w io.Writer) error { return write(w, written) })
		if err != nil {
			return tool.Output{}, err
		}
		return tool.Output{
			Summary: table.TextTableExported.With("count", len(rows.Rows), "path", file.Path),
			Notes:   append(filtered, noteOf(rows)...),
			Data:    map[string]any{"total": len(rows.Rows), "name": file.Name, "path": file.Path},
			File:    file.ID,
		}, nil
	})
}

func (a exportArgs) rows(ctx context.Context, call *tool.Call) (*table.Table, error) {
	switch {
	case a.Table != "" && len(a.Data) == 0:
		return call.TableUpTo(ctx, a.Table, table.WholeSize)
	case a.Table != "" || len(a.Data) == 0 || len(a.Data[0]) == 0:
		return nil, TextExportWhat.With()
	}
	for i, row := range a.Data {
		if len(row) != len(a.Data[0]) {
			return nil, TextExportRowWidth.With("row", i+1, "count", len(row), "columns", len(a.Data[0]))
		}
		for _, cell := range row {
			switch cell.(type) {
			case []any, map[string]any:
				return nil, TextExportCellNested.With("row", i+1)
			}
		}
	}
	rows := &table.Table{Rows: a.Data[1:]}
	for _, name := range a.Data[0] {
		rows.Columns = append(rows.Columns, table.Text(name))
	}
	return rows, nil
}

var (
	textExportFiltered = msg.Define("table_exported.where",
		"Of the {total} rows of {table}, these are the ones with: {where}",
		"{table} 共 {total} 行，只导出了满足此条件的行：{where}")
	textWhereNeedsTable = msg.Define("bad_arguments.export_where",
		"The filter works on a stored table, not on rows that are given as data.",
		"筛选条件只适用于已保存的表格，不适用于直接提供的数据。")
)

// filter keeps the rows of the whole table that meet the condition, and says so.
func (a exportArgs) filter(ctx context.Context, call *tool.Call, tables *table.Store, whole *table.Table) (*table.Table, []*msg.Message, error) {
	if a.Table == "" {
		return nil, nil, textWhereNeedsTable.With()
	}
	kept, err := tables.Query(ctx, call.Owner(), "select * from "+a.Table+" where "+a.Where)
	if err != nil {
		return nil, nil, err
	}
	told := textExportFiltered.With("total", len(whole.Rows), "table", a.Table, "where", msg.Clip(a.Where, 200))
	return kept, append([]*msg.Message{told}, kept.Doubts.Remarks...), nil
}
