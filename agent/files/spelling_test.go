package files

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"txagent/agent/table"
)

func TestIDsSurviveEveryExport(t *testing.T) {
	const want = `"10.10","100.0","1234567890123456" "10.20","100.1","7"`
	u := newUploads(t)
	first := u.add("a.csv", "ID;Address;Long\n10.10;100.0;1\n10.20;100.1;7\n").Tables[0].Handle
	answer, err := u.tables.Query(t.Context(), "", "select ID, Address, iif(Long = 1, 1234567890123456, Long) as Long from "+first)
	check(t, err)
	for name, write := range map[string]func(io.Writer, *table.Table) error{
		"a.csv": WriteCSV, "a.xlsx": WriteXLSX,
		"chinese.xlsx": func(w io.Writer, rows *table.Table) error { return WriteXLSX(w, rows.InChinese()) },
		"book.xlsx": func(w io.Writer, rows *table.Table) error {
			return WriteBook(w, textUploadEmpty.With(), Sheet{Name: "S", Table: rows})
		},
		"view.csv": func(w io.Writer, rows *table.Table) error {
			picked, err := table.View{Rows: []int{0, 1}}.Of(rows)
			check(t, err)
			return WriteCSV(w, picked)
		},
	} {
		var file bytes.Buffer
		check(t, write(&file, answer))
		var got []string
		for _, row := range u.load("", u.add(name, file.String()).Tables[0].Handle).AsWritten(func(int) bool { return true }).Rows {
			got = append(got, table.QuoteRow([]any{table.Text(row[0]), table.Text(row[1]), table.Text(row[2])}, 40))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
	var file bytes.Buffer
	check(t, WriteXLSX(&file, answer))
	book, err := excelize.OpenReader(&file)
	check(t, err)
	defer book.Close()
	if rows, err := book.GetRows(sheet); err != nil || strings.Join(rows[1], " ") != "10.10 100.0 1234567890123456" {
		t.Errorf("a spreadsheet shows %q, %v", rows, err)
	}
}

func TestExportNames(t *testing.T) {
	for given, want := range map[string]string{
		"": "ST010 welds.xlsx", "ST010 rev.B": "ST010 rev.B.xlsx", "v1.2": "v1.2.xlsx", "a.final": "a.final.xlsx", "a.CSV": "a.CSV", "a.pdf": "", "../a": "",
	} {
		if got, err := ExportName(given, "ST010/welds", ".xlsx", ".csv"); (err != nil) != (want == "") || err == nil && got != want {
			t.Errorf("%q gives %q, %v", given, got, err)
		}
	}
}
