package logic

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/store/lazy"
	"txagent/store/msg"
)

// role is what a column holds. Its words are the tools' own arguments.
type role string

const (
	nameColumn      role = "name"
	directionColumn role = "signal_type"
	dataTypeColumn  role = "data_type"
	addressColumn   role = "address"
	commentColumn   role = "comment"
	resourceColumn  role = "resource_name"
	signalColumn    role = "signal_name"
	pinKindColumn   role = "pin_type"
	pinColumn       role = "pin_name"
)

// Headers are compared by their letters alone, so that "Address_2" is a candidate too.
const (
	signalHeaders = "name signal signalname signalwirename symbol symbolname tag tagname variable variablenname 名称 信号 信号名 信号名称 符号 符号名 变量 变量名 变量名称"
	// typeHeaders stand over directions in some lists and over data types in others.
	typeHeaders = "type typ signaltype signaltyp 类型 信号类型"
)

func (r role) headers() string {
	switch r {
	case nameColumn, signalColumn:
		return signalHeaders
	case directionColumn:
		return "direction richtung io iq ea iotype 方向 输入输出 io类型"
	case dataTypeColumn:
		return "datatype datentyp 数据类型"
	case addressColumn:
		return "address logicaladdress plcaddress iecformat adresse logischeadresse 地址 逻辑地址 plc地址"
	case commentColumn:
		return "comment description kommentar beschreibung 注释 备注 描述 说明"
	case resourceColumn:
		return "resource resourcename ressource 资源 资源名称"
	case pinKindColumn:
		return "pintype 引脚类型"
	default:
		return "pin pinname 引脚 引脚名称"
	}
}

var languageTag = lazy.Regexp(`[\[(][a-z]{2}(-[A-Za-z]{2,4})+[\])]$`)

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// directionOf reads a list's word for a direction. It is empty for any other word.
func directionOf(word string) string {
	switch strings.ToLower(word) {
	case input, "in", "i", "e", "di", "ai", "eingang", "输入":
		return input
	case output, "out", "q", "o", "a", "do", "dq", "ao", "aq", "ausgang", "输出":
		return output
	case display, "显示":
		return display
	}
	return ""
}

// sheet is a table whose columns have been recognised.
type sheet struct {
	*table.Table
	handle      string
	taken       map[role]int
	row, struck int // columns, or -1
	notes       []*msg.Message
}

// openSheet finds the column of each role. A choice of "" takes none.
func openSheet(ctx context.Context, call *tool.Call, handle string, choices map[string]string, roles ...role) (*sheet, error) {
	rows, err := call.Table(ctx, handle)
	if err != nil {
		return nil, err
	}
	rows = rows.AsWritten(func(int) bool { return true }) // the address 100.0 is no number
	s := &sheet{Table: rows, handle: handle, taken: map[role]int{}, row: rows.Column(table.RowColumn), struck: rows.Column(table.StruckColumn)}
	if err = s.choose(choices, roles); err != nil {
		return nil, err
	}
	var taken []string
	for _, r := range roles {
		if _, chosen := choices[string(r)]; !chosen {
			if err = s.recognise(r); err != nil {
				return nil, err
			}
		}
		if s.has(r) {
			taken = append(taken, string(r)+" = "+lookup.Short(s.Columns[s.taken[r]]))
		}
	}
	s.notes = append(lookup.Notes(textSignalColumnsTaken.With("table", handle, "columns", taken), lookup.OtherSheets(rows)), s.Doubts.Remarks...)
	return s, nil
}

func (s *sheet) choose(choices map[string]string, roles []role) error {
	for _, key := range slices.Sorted(maps.Keys(choices)) {
		switch at := s.Column(choices[key]); {
		case !slices.Contains(roles, role(key)):
			return TextSignalRoleUnknown.With("role", lookup.Short(key), "roles", firstOf(roles, func(r role) string { return string(r) }))
		case choices[key] == "":
		case at < 0:
			return TextSignalColumnUnknown.With("table", s.handle, "column", lookup.Short(choices[key]), "columns", s.headerList())
		default:
			s.taken[role(key)] = at
		}
	}
	return nil
}

func (s *sheet) recognise(r role) error {
	var candidates []string
	own, shared, used := strings.Fields(r.headers()), strings.Fields(typeHeaders), slices.Collect(maps.Values(s.taken))
	for at, column := range s.Columns {
		header := letters(column)
		// TIA Portal has a comment for each language, which counts where there is no plain one.
		if r == commentColumn && !slices.ContainsFunc(s.Columns, func(other string) bool { return slices.Contains(own, letters(other)) }) {
			header = letters(languageTag().ReplaceAllString(column, ""))
		}
		if !slices.Contains(used, at) && (slices.Contains(own, header) || slices.Contains(shared, header) && s.roleByCells(at) == r) {
			s.taken[r], candidates = at, append(candidates, column)
		}
	}
	if len(candidates) > 1 {
		return TextSignalColumnInDoubt.With("table", s.handle, "role", r, "candidates", firstOf(candidates, lookup.Short)).Detail("candidates", candidates)
	}
	return nil
}

// roleByCells tells directions from data types. A column of neither, such as one of
// "Digital" and "Analog", has no role unless it is the only one that could hold types.
func (s *sheet) roleByCells(at int) role {
	directions, types := 0, 0
	for _, row := range s.Rows {
		if word := strings.TrimSpace(table.Text(row[at])); directionOf(word) != "" {
			directions++
		} else if bitsOf(strings.ToUpper(word)) > 0 {
			types++
		}
	}
	namesTypes := func(column string) bool {
		return slices.Contains(strings.Fields(dataTypeColumn.headers()), letters(column))
	}
	switch {
	case directions > types:
		return directionColumn
	case types > 0 || !slices.ContainsFunc(s.Columns, namesTypes):
		return dataTypeColumn
	}
	return ""
}

func (s *sheet) has(r role) bool {
	_, found := s.taken[r]
	return found
}

// need fails unless the sheet has a column for the first role or for one of the others.
func (s *sheet) need(roles ...role) error {
	if slices.ContainsFunc(roles, s.has) {
		return nil
	}
	return TextSignalColumnMissing.With("table", s.handle, "role", roles[0], "columns", s.headerList())
}

func (s *sheet) headerList() string { return msg.Clip(strings.Join(s.Columns, ", "), 1000) }

// line is one row of a sheet.
type line struct {
	*sheet
	cells  []any
	number int // in the file, or else in the table
}

// lines yields the rows that are not blank.
func (s *sheet) lines(yield func(line) bool) {
	for i, cells := range s.Rows {
		l := line{s, cells, i + 1}
		if number, ok := l.cell(s.row).(float64); ok {
			l.number = int(number)
		}
		if !l.isBlank() && !yield(l) {
			return
		}
	}
}

func (l line) isBlank() bool {
	for at, cell := range l.cells {
		if at != l.row && at != l.struck && strings.TrimSpace(table.Text(cell)) != "" {
			return false
		}
	}
	return true
}

func (l line) cell(at int) any {
	if at < 0 {
		return nil
	}
	return l.cells[at]
}

// text is the cell of a role without its padding, and empty if the sheet has no such column.
func (l line) text(r role) string {
	at, found := l.taken[r]
	if !found {
		return ""
	}
	return strings.TrimSpace(table.Text(l.cells[at]))
}

func (l line) isStruck() bool { return table.IsStruck(l.cells, l.struck) }

// direction is empty if the row states none, and an error if its word is unknown.
func (l line) direction() (string, error) {
	word := l.text(directionColumn)
	if word != "" && directionOf(word) == "" {
		return "", textDirectionUnreadable.With("word", lookup.Short(word))
	}
	return directionOf(word), nil
}
