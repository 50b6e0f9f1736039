package files

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/xuri/excelize/v2"

	"txagent/agent/table"
)

const corpus = "../../../shared/corpus/files"

// knownFile is one that another program wrote, with what another reader found in it.
type knownFile struct {
	File     string              `json:"file"`
	Encoding string              `json:"encoding"`
	Sheets   []string            `json:"sheets"`
	Hidden   []string            `json:"hidden"`
	Merged   map[string][]string `json:"merged"`
	Rows     [][]string          `json:"rows"`
	Cells    []struct {
		Sheet string `json:"sheet"`
		Cell  string `json:"cell"`
		Value any    `json:"value"`
	} `json:"cells"`
}

func TestFilesFromOtherPrograms(t *testing.T) {
	answers, err := os.ReadFile(filepath.Join(corpus, "expected.json"))
	if err != nil {
		t.Skip("the sample files are not here")
	}
	var known []knownFile
	check(t, json.Unmarshal(answers, &known))
	u := newUploads(t)
	for _, want := range known {
		t.Run(want.File, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(corpus, want.File))
			check(t, err)
			upload, err := u.Add(t.Context(), want.File, bytes.NewReader(data), "")
			if extensionOf(want.File) == ".xls" {
				if _, renamed := readFile("a.xlsx", data, encodings{}); !textUploadOldExcel.Is(err) || !textUploadOldExcel.Is(renamed) {
					t.Errorf("got %v and %v", err, renamed)
				}
				return
			}
			if err == nil && upload.InDoubt {
				upload, err = u.Reread(t.Context(), upload.ID, want.Encoding)
			}
			check(t, err)
			tables := map[string]*table.Table{}
			for _, s := range upload.Tables {
				tables[s.Name] = u.load("", s.Handle)
			}
			if want.Rows != nil {
				want.checkRows(t, tables[""])
				return
			}
			want.checkStored(t, data)
			want.checkTables(t, tables)
		})
	}
}

func (want knownFile) checkRows(t *testing.T, rows *table.Table) {
	var got [][]string
	for i, cells := range withHeader(rows) {
		got = append(got, nil)
		for _, c := range cells[:len(cells)-1] {
			got[i] = append(got[i], table.Text(c))
		}
	}
	if !slices.EqualFunc(got, want.Rows, slices.Equal) {
		t.Errorf("got %q", got)
	}
}

// checkStored checks each cell at its address and with its type.
func (want knownFile) checkStored(t *testing.T, data []byte) {
	grids, err := readWorkbook(data)
	check(t, err)
	var sheets, hidden []string
	cells := map[string]any{}
	address := func(column int32, number int) string {
		name, _ := excelize.CoordinatesToCellName(int(column)+1, number)
		return name
	}
	for _, g := range grids {
		if sheets = append(sheets, g.name); g.hidden {
			hidden = append(hidden, g.name)
		}
		for r := range g.rows {
			for _, c := range r.cells {
				cells[g.name+"!"+address(c.column, r.number)] = c.value()
			}
		}
		for _, merged := range want.Merged[g.name] {
			if !slices.ContainsFunc(g.merges, func(m merge) bool { return address(m.left, m.top)+":"+address(m.right, m.bottom) == merged }) {
				t.Errorf("%s is not among %v", merged, g.merges)
			}
		}
	}
	if !slices.Equal(sheets, want.Sheets) || !slices.Equal(hidden, want.Hidden) {
		t.Errorf("got %q, and hidden %q", sheets, hidden)
	}
	for _, c := range want.Cells {
		if got := cells[c.Sheet+"!"+c.Cell]; got != c.Value {
			t.Errorf("%s!%s is %#v, want %#v", c.Sheet, c.Cell, got, c.Value)
		}
	}
}

// checkTables checks that each value reaches the user: in its row, or else above the data.
func (want knownFile) checkTables(t *testing.T, tables map[string]*table.Table) {
	for _, c := range want.Cells {
		rows := tables[c.Sheet]
		_, number := position([]byte(c.Cell))
		texts := slices.Concat(rows.Columns, rows.Source.Titles)
		if i := slices.IndexFunc(rows.Rows, func(r []any) bool { return r[rows.Column(table.RowColumn)] == float64(number) }); i >= 0 {
			texts = nil
			for _, value := range rows.Rows[i] {
				texts = append(texts, table.Text(value))
			}
		}
		if !slices.Contains(texts, table.Text(c.Value)) {
			t.Errorf("%s!%s: %v is not in %s", c.Sheet, c.Cell, c.Value, strings.Join(texts, "|"))
		}
	}
}
