package files

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"txagent/agent/table"
	"txagent/store/msg"
)

func sample() *table.Table {
	rows := table.New("名称", "=x", "note")
	rows.Add("左前门内板焊点", -1.5, "=1+1")
	rows.Add("007", 1234567890123.0, "a,\"b\"\nc")
	rows.Add("-5", 3, nil)
	rows.Add(" @SUM(A1)", true, "+A1")
	return rows
}

func TestCSV(t *testing.T) {
	var out bytes.Buffer
	check(t, WriteCSV(&out, sample()))
	want := "\xef\xbb\xbf名称,'=x,note\n左前门内板焊点,-1.5,'=1+1\n007,1234567890123,\"a,\"\"b\"\"\nc\"\n'-5,3,\n' @SUM(A1),true,'+A1\n"
	if out.String() != want {
		t.Errorf("got %q", out.String())
	}
}

func TestXLSX(t *testing.T) {
	var out bytes.Buffer
	check(t, WriteXLSX(&out, sample()))
	archive, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	check(t, err)
	xml, err := fs.ReadFile(archive, "xl/worksheets/sheet1.xml")
	check(t, err)
	for part, wanted := range map[string]bool{
		`<autoFilter ref="$A$1:$C$5"`: true, `state="frozen"`: true, `<c r="B2"><v>-1.5</v>`: true, `min="1" max="1" width="16"`: true, "<f>": false,
	} {
		if bytes.Contains(xml, []byte(part)) != wanted {
			t.Errorf("%s: want %v in %s", part, wanted, xml)
		}
	}
	book, err := excelize.OpenReader(&out)
	check(t, err)
	defer book.Close()
	rows, err := book.GetRows(sheet)
	check(t, err)
	want := [][]string{
		{"名称", "=x", "note"}, {"左前门内板焊点", "-1.5", "=1+1"}, {"007", "1234567890123", "a,\"b\"\nc"}, {"-5", "3"}, {" @SUM(A1)", "TRUE", "+A1"},
	}
	if !reflect.DeepEqual(rows, want) {
		t.Errorf("got %q", rows)
	}
	id, err := book.GetCellStyle(sheet, "C1")
	check(t, err)
	if style, err := book.GetStyle(id); err != nil || !style.Font.Bold {
		t.Errorf("the header is not bold: %v", err)
	}
}

func TestExcelsLimits(t *testing.T) {
	cell := func(text string) *table.Table { return &table.Table{Columns: []string{"a"}, Rows: [][]any{{text}}} }
	check(t, WriteXLSX(io.Discard, cell(strings.Repeat("焊", 32767))))
	for rows, want := range map[*table.Table]msg.Entry{
		cell(strings.Repeat("a", 32768)):                     TextSheetCellTooLong,
		cell(strings.Repeat("𠮷", 16384)):                     TextSheetCellTooLong,
		table.New(make([]string, 16385)...):                  textSheetTooLarge,
		{Columns: []string{"a"}, Rows: make([][]any, 1<<20)}: textSheetTooLarge,
	} {
		var out bytes.Buffer
		if err := WriteXLSX(&out, rows); !want.Is(err) || out.Len() > 0 {
			t.Errorf("got %v after %d bytes, want %s", err, out.Len(), want)
		}
	}
}

func BenchmarkWrite50000(b *testing.B) {
	rows := table.New("id", "name", "x", "y", "z")
	for i := range 50_000 {
		rows.Add(fmt.Sprint("3,57,", i), fmt.Sprint("焊点_", i), float64(i)/8, -12.5, 900.0)
	}
	for name, write := range map[string]func(io.Writer, *table.Table) error{"csv": WriteCSV, "xlsx": WriteXLSX} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				check(b, write(io.Discard, rows))
			}
		})
	}
}
