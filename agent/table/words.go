package table

import (
	"slices"
	"strings"

	"txagent/store"
	"txagent/store/msg"
)

// Wording tells TxAgent's own words in a column from the user's text.
type Wording = store.Wording

// wordColumns are those whose cells are our words in every tool's table.
var wordColumns = []string{
	"status", "status_before", "problem", "collision", "type", "kind", "role", "source", "scope", "tree", "field",
	"signal_type", "tool_from", "pin", "active", "checked", "revertible", "changes", "hidden", "critical",
}

// ToolWording is the wording of columns that a tool has named.
func ToolWording(columns []string) []Wording {
	all := make([]Wording, len(columns))
	for c, column := range columns {
		all[c].Heading = true
		if slices.Contains(wordColumns, column) {
			all[c].Cells = column
		}
	}
	return all
}

func (t *Table) wordingOf(column int) Wording {
	if column < len(t.Wording) {
		return t.Wording[column]
	}
	return Wording{Heading: t.Source != nil && (t.Columns[column] == RowColumn || t.Columns[column] == StruckColumn)}
}

// Say gives one of a column's cells in people's words.
func Say(w Wording, cell string, language msg.Language) string {
	switch w.Cells {
	case "":
		return cell
	case "pin":
		return Pin(cell).In(language)
	}
	words := strings.Split(cell, ", ")
	for i, word := range words {
		words[i] = msg.TermIn(w.Cells, word).In(language)
	}
	return strings.Join(words, ", ")
}

// Pin words a cell that has a pin's kind, and then the user's name for it.
func Pin(label string) *msg.Message {
	if kind, name, _ := strings.Cut(label, " "); kind == "entry" || kind == "exit" {
		return textReportPin.With("kind", msg.Term(kind), "name", name)
	}
	return msg.Verbatim.With("text", label)
}

// Heading is a column's name in people's words.
func Heading(column string, language msg.Language) string {
	return msg.TermIn("heading", column).In(language)
}

// Words are what a column is shown with, in place of the stored words.
type Words struct {
	Heading string            `json:"heading,omitzero"`
	Cells   map[string]string `json:"cells,omitzero" jsonschema:"by the stored value, for the rows given"`
}

// Words has an entry for each column.
func (t *Table) Words(language msg.Language) []Words {
	all := make([]Words, len(t.Columns))
	for c, column := range t.Columns {
		w := t.wordingOf(c)
		if w.Heading {
			all[c].Heading = Heading(column, language)
		}
		if w.Cells == "" {
			continue
		}
		all[c].Cells = map[string]string{}
		for _, row := range t.Rows {
			if text := Text(row[c]); text != "" && all[c].Cells[text] == "" {
				all[c].Cells[text] = Say(w, text, language)
			}
		}
	}
	return all
}

// InChinese is the table as the page shows it in Chinese, with the stored names in its note.
func (t *Table) InChinese() *Table {
	t = t.Spelt()
	shown := &Table{Columns: slices.Clone(t.Columns), Rows: make([][]any, len(t.Rows)), Title: t.Title, Note: t.Note}
	for r, row := range t.Rows {
		shown.Rows[r] = slices.Clone(row)
	}
	var names []string
	for c, words := range t.Words(msg.Chinese) {
		if words.Heading != "" {
			shown.Columns[c] = words.Heading
			names = append(names, words.Heading+" = "+t.Columns[c])
		}
		for r := 0; words.Cells != nil && r < len(t.Rows); r++ {
			if text := Text(t.Rows[r][c]); words.Cells[text] != text {
				shown.Rows[r][c] = words.Cells[text]
			}
		}
	}
	if names != nil {
		shown.Note = textColumnNames.With("names", strings.Join(names, ", "))
		if t.Note != nil {
			shown.Note = msg.AsSentences.Join(t.Note, shown.Note)
		}
	}
	return shown
}

// wordsMark joins a column's declared type to the column that its words are from. SQLite
// passes a declared type on through aliases and subqueries, and drops it from an expression.
const wordsMark = " WORDS_"

// markWords leaves the type's affinity as it is, for which SQLite looks at its letters.
func markWords(sqlType string, w Wording) string {
	if at := slices.Index(wordColumns, w.Cells); at >= 0 && sqlType != "" {
		return sqlType + wordsMark + Text(at)
	}
	return sqlType
}

// markedWords splits what markWords has joined.
func markedWords(declared string) (sqlType string, w Wording) {
	sqlType, mark, _ := strings.Cut(declared, wordsMark)
	if at, marked := parseNumber(mark); marked {
		w.Cells = wordColumns[int(at)]
	}
	return sqlType, w
}

// inheritWording keeps a heading ours in a query's answer unless a source has it from the user.
func (t *Table) inheritWording(sources []*Table, tokens []token) {
	mixed := slices.ContainsFunc(tokens, func(t token) bool { return t.is("union") }) // its type is that of one side
	for c, column := range t.Columns {
		var ours, theirs bool
		for _, s := range sources {
			if at := slices.Index(s.Columns, column); at >= 0 {
				ours = ours || s.wordingOf(at).Heading
				theirs = theirs || !s.wordingOf(at).Heading
			}
		}
		t.Wording[c].Heading = ours && !theirs
		if mixed {
			t.Wording[c].Cells = ""
		}
	}
}
