package table

import (
	"database/sql/driver"
	"math"
	"slices"
	"strconv"
	"strings"

	"modernc.org/sqlite"

	"txagent/store/msg"
)

// booleanType has SQLite's numeric affinity, and shows in an answer's column types.
const booleanType = "BOOLEAN"

// kind is what a column holds, nulls aside.
type kind struct {
	numbers, bools, text bool
	digits               bool  // some text reads as a number
	padded               bool  // and is not spelt as that number is, such as "010"
	codes                bool  // some other text has a digit
	stray                stray // the first text that is no number
}

// isMixed tells numbers among which a word such as n/a stands.
func (k kind) isMixed() bool { return k.numbers || k.digits && !k.padded && !k.codes }

func (t *Table) rowNumber(row int) int {
	if number, isNumber := t.Rows[row][max(t.Column(RowColumn), 0)].(float64); isNumber && t.Column(RowColumn) >= 0 {
		return max(int(number), 1)
	}
	return row + 1
}

func (t *Table) kindOf(column int) (k kind) {
	for r, row := range t.Rows {
		switch cell := row[column].(type) {
		case float64:
			k.numbers = true
		case bool:
			k.bools = true
		case string:
			k.text = true
			if number, ok := parseNumber(cell); ok {
				k.digits = true
				k.padded = k.padded || Text(number) != cell
				continue
			}
			k.codes = k.codes || strings.ContainsAny(cell, "0123456789")
			if k.stray.row == 0 {
				k.stray = stray{cell, t.rowNumber(r)}
			}
		}
	}
	return k
}

// sqlType gives a column an affinity, so that 7 finds '7' and the reverse, unless that
// would change a cell.
func (k kind) sqlType() string {
	switch {
	case !k.numbers && !k.bools:
		return "TEXT"
	case k.digits:
		return ""
	case !k.numbers && !k.text:
		return booleanType
	}
	return "NUMERIC"
}

// misreads reports whether SQLite could pick the wrong rows on comparing the column with
// a literal. To SQLite '10' is less than 9 in a text column, '010' is not 10, and in a
// column of numbers 'n/a' is greater than any of them.
func (k kind) misreads(literal token, ordered bool) bool {
	text := strings.Trim(string(literal), "'")
	number, numeric := parseNumber(text)
	switch {
	case !k.text:
		return (k.numbers || k.bools) && !numeric && text != ""
	case k.numbers || k.bools:
		return numeric && (ordered || k.digits)
	}
	return literal.isNumber() && (ordered || k.padded || Text(number) != text)
}

// checkComparisons refuses a bare column that is compared with a literal of the other
// type. read holds the columns in use, by name.
func checkComparisons(tokens []token, read map[string][]source) error {
	for i, column := range tokens {
		sources := read[column.name()]
		if len(sources) == 0 || isAlias(tokens, column.name()) {
			continue
		}
		for _, c := range comparisonsAt(tokens, i) {
			if slices.ContainsFunc(sources, func(s source) bool { return !s.misreads(c.literal, c.ordered) }) {
				continue
			}
			if sources[0].stray.row > 0 && sources[0].numbers {
				return sources[0].strayError(column)
			}
			entry := textSQLNumberAsText
			if sources[0].text {
				entry = textSQLTextAsNumber
			}
			return entry.With("column", msg.Clip(string(column), 80), "value", msg.Clip(string(c.literal), 80))
		}
	}
	return nil
}

// isAlias reports whether the statement gives the name to a value of its own.
func isAlias(tokens []token, name string) bool {
	for i := 2; i < len(tokens); i++ {
		if tokens[i-1].is("as") && tokens[i].name() == name && tokens[i-2].name() != name {
			return true
		}
	}
	return false
}

type comparison struct {
	literal token
	ordered bool // by size, not by equality
}

// comparisonsAt finds the literals that the column at i is compared with, by an
// operator, IN or BETWEEN, where neither side is part of a longer expression.
func comparisonsAt(tokens statement, i int) (found []comparison) {
	at := tokens.at
	binds := func(i int) bool { return at(i).is("+", "-", "*", "/", "%", "||", ".") }
	add := func(literal, beyond int, operator token) {
		if (at(literal).isText() || at(literal).isNumber()) && !binds(beyond) {
			found = append(found, comparison{at(literal), operator.is("<", "<=", ">", ">=", "between")})
		}
	}
	addRight := func(literal int, operator token) {
		if at(literal) == "-" {
			literal++
		}
		add(literal, literal+1, operator)
	}
	compares := func(i int) bool { return at(i).is("=", "==", "!=", "<>", "<", "<=", ">", ">=", "is") }
	before := i - 1
	after := i + 1
	if at(before) == "." {
		before -= 2
	}
	if binds(before) || binds(after) || at(after) == "(" {
		return nil
	}
	if compares(before) {
		add(before-1, before-2, at(before))
	}
	if at(after).is("not") {
		after++
	}
	switch operator := at(after); {
	case compares(after), operator.is("between"):
		addRight(after+1, operator)
	case operator.is("in"):
		for next := after + 1; next == after+1 && at(next) == "(" || at(next) == ","; next += 2 {
			addRight(next+1, operator)
		}
	}
	return found
}

// parseNumber reads a decimal number, and none of the other forms that Go knows.
func parseNumber(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	if strings.Trim(text, "0123456789+-.eE") != "" {
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil || math.IsInf(number, 0)
}

// sqlNumber is the SQL function number(x). Unlike CAST, it does not take 'n/a' for zero.
func sqlNumber(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
	switch value := args[0].(type) {
	case int64, float64:
		return value, nil
	case string:
		if number, ok := parseNumber(value); ok {
			return toSQL(number), nil
		}
	}
	return nil, nil
}
