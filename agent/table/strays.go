package table

import (
	"maps"
	"slices"
	"strings"

	"txagent/store/msg"
)

var textSQLStrayText = msg.Define("bad_sql.stray",
	"The column “{column}” holds {value} in row {row}, which is no number, so this query would give a wrong answer. Use number({column}), which leaves such cells out, or cast({column} as text).",
	"“{column}”列第 {row} 行是 {value}，不是数字，此查询会得出错误的结果。请改用 number({column})（会略过这类单元格），或 cast({column} as text)。")

var (
	// textFunctions give the right answer for a number and for a word alike.
	textFunctions = strings.Fields("number typeof count length octet_length lower upper trim ltrim rtrim quote hex instr replace substr substring " +
		"like glob concat concat_ws group_concat string_agg unicode json_array json_object json_group_array json_group_object")
	// numberFunctions take a word for zero.
	numberFunctions = strings.Fields("sum total avg median abs round ceil ceiling floor trunc sign sqrt pow power exp ln log log2 log10 mod " +
		"sin cos tan asin acos atan atan2 degrees radians")
	arithmetic = []string{"+", "-", "*", "/", "%"}
	// beforeBracket are the words that a bracket may follow without being a function's.
	beforeBracket = strings.Fields("select distinct from join on using where having and or not in exists as by when then else union all over filter values")
)

// stray is a cell that is no number.
type stray struct {
	text string
	row  int // in the file, or else in the table
}

// checkStrays refuses to calculate with a column that holds words. SQLite would take n/a
// for zero in a sum, and for more than any number in a comparison.
func checkStrays(tokens statement, read map[string][]source) error {
	risky := map[string]source{}
	for name, sources := range read {
		if at := slices.IndexFunc(sources, func(s source) bool { return s.stray.row > 0 }); at >= 0 {
			risky[name] = sources[at]
		}
	}
	if len(risky) == 0 {
		return nil
	}
	tokens.followAliases(risky)
	for i, t := range tokens {
		for _, sorted := range tokens.byPosition(i) {
			for _, name := range slices.Sorted(maps.Keys(risky)) {
				if (sorted == "*" || sorted.name() == name) && risky[name].isMixed() {
					return risky[name].strayError(token(name))
				}
			}
		}
		column, isRisky := risky[t.name()]
		if !isRisky || tokens.at(i+1).is("(", ".") || tokens.at(i-1).is("as") || tokens.isOtherColumn(i, column, read) {
			continue
		}
		for _, use := range tokens.usesOf(i) {
			if use.calculates() || column.isMixed() && !use.keepsText() {
				return column.strayError(t)
			}
		}
	}
	return nil
}

func (s source) strayError(name token) error {
	return textSQLStrayText.With("column", msg.Clip(string(name), 80), "value", quoteCell(s.stray.text, 60), "row", s.stray.row)
}

// isOtherColumn reports whether a name means something else here: a column of another
// table, or a value that a subquery has already made a number of.
func (s statement) isOtherColumn(i int, column source, read map[string][]source) bool {
	name := s[i].name()
	if column.handle == "" { // an alias, which "with c(a, b) as (" only declares
		end := i + slices.Index(s[i:], ")")
		return s.at(end+1).is("as") && s.at(end+2) == "("
	}
	if s.at(i-1) == "." {
		handle := s.tableOf(s.at(i - 2).name())
		if at := slices.IndexFunc(read[name], func(other source) bool { return other.handle == handle }); at >= 0 {
			return read[name][at].stray.row == 0
		}
	}
	if s.selectAround(i, column.handle) && (!s.clauseOf(i).is("order") || !s.useOf(i).isBare()) {
		return false
	}
	return isAlias(s, name)
}

// tableOf follows "t1 a" and "t1 as a" back from a.
func (s statement) tableOf(alias string) string {
	for i, t := range s {
		if idOf(t.name()) != 0 && (s.at(i+1).name() == alias || s.at(i+1).is("as") && s.at(i+2).name() == alias) {
			return t.name()
		}
	}
	return alias
}

// selectAround reports whether the SELECT in which a token stands reads a table itself.
func (s statement) selectAround(i int, handle string) bool {
	start := s.opener(i)
	for start >= 0 && !s.at(start+1).is("select", "with") {
		start = s.opener(start)
	}
	for j, depth := start+1, 0; j < len(s) && depth >= 0; j++ {
		switch {
		case s[j] == "(":
			depth++
		case s[j] == ")":
			depth--
		case depth == 0 && s[j].name() == handle:
			return true
		}
	}
	return false
}

// followAliases adds the names under which risky columns are passed on unchanged.
func (s statement) followAliases(risky map[string]source) {
	for count := 0; count != len(risky); {
		count = len(risky)
		for i, t := range s {
			column, isRisky := risky[t.name()]
			if !isRisky {
				continue
			}
			if use := s.useOf(i); use.function != "" || !use.before.is("select", "distinct", ",") {
				continue
			}
			for _, alias := range s.aliasesOf(i) {
				if _, has := risky[alias.name()]; !has {
					column.handle = ""
					risky[alias.name()] = column
				}
			}
		}
	}
}

// aliasesOf gives the name that follows a selected column, and those in "with c(a, b) as (".
func (s statement) aliasesOf(i int) (aliases []token) {
	if next := s.at(i + 1); next.is("as") {
		aliases = append(aliases, s.at(i+2))
	} else if s.at(i+2).is(",", "from") && !next.is("from", ",", ")", "desc", "asc") {
		aliases = append(aliases, next)
	}
	if open := s.opener(i); s.at(open-1).is("as") && s.at(open-2) == ")" {
		names := s[s.opener(open-2)+1 : open-2]
		place := 0
		for j := open + 1; j < i; j++ {
			if s[j] == "," && s.opener(j) == open {
				place += 2
			}
		}
		aliases = append(aliases, names.at(place))
	}
	return slices.DeleteFunc(aliases, func(t token) bool { return t == "" })
}

// byPosition follows "order by 2 desc" to the second column that is selected, or to all for a star.
func (s statement) byPosition(i int) (columns []token) {
	position, isNumber := parseNumber(string(s[i]))
	if !isNumber || !s.at(i+1).is("desc") || !s.at(i-1).is("by", ",") {
		return nil
	}
	open := s.opener(i)
	for j := open + 1; j < i; j++ {
		if s.opener(j) != open || !s.clauseOf(j).is("select") {
			continue
		}
		switch {
		case s[j] == ",":
			position--
		case s[j] == "*" && s.at(j-1).is("select", "distinct", ",", "."):
			return []token{"*"}
		case position == 1 && s.useOf(j).isBare():
			columns = append(columns, s[j])
		}
	}
	return columns
}
