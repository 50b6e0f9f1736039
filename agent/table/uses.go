package table

// use is what stands around a column.
type use struct {
	before, after, afterNext token
	function                 token // of which it is an argument
	clause                   token
}

// usesOf gives the use of a column, and that of each subquery whose one value it is.
func (s statement) usesOf(i int) []use {
	uses := []use{s.useOf(i)}
	for open := s.opener(i); open >= 0; open = s.opener(open) {
		inner := uses[len(uses)-1]
		isValue := s.at(open+1).is("select") && !s.at(open-1).is("from", "join", "as", "in", "exists") && !s.clauseOf(open).is("from")
		if !isValue || inner.function != "" || !inner.before.is("select", "distinct") {
			break
		}
		uses = append(uses, s.useAround(open, s.closer(open)))
	}
	return uses
}

// closer finds the bracket that ends the one at open.
func (s statement) closer(open int) int {
	for i, depth := open, 0; i < len(s); i++ {
		switch s[i] {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(s)
}

func (s statement) useOf(i int) use {
	if s.at(i-1) == "." {
		return s.useAround(i-2, i)
	}
	return s.useAround(i, i)
}

func (s statement) useAround(first, last int) use {
	isCall := func(open int) bool {
		before := s.at(open - 1)
		return before != "" && before[0] >= 'A' && before != "||" && !before.is(beforeBracket...)
	}
	for s.at(first-1) == "(" && s.at(last+1) == ")" && !isCall(first-1) {
		first--
		last++
	}
	u := use{before: s.at(first - 1), after: s.at(last + 1), afterNext: s.at(last + 2), clause: s.clauseOf(first)}
	if open := s.opener(first); open >= 0 && isCall(open) && !s.at(open+1).is("select", "with") {
		u.function = s[open-1]
	}
	return u
}

func (u use) isBare() bool {
	return u.before.is("select", "distinct", "by", ",", "(") && !u.after.is("<", "<=", ">", ">=", "between", "not", "and", "or") && !u.after.is(arithmetic...)
}

func (u use) calculates() bool {
	whole := u.before.is("(", ",", "distinct") && u.after.is(")", ",")
	return u.before.is(arithmetic...) || u.after.is(arithmetic...) || whole && u.function.is(numberFunctions...) ||
		u.function.is("cast") && u.after.is("as") && u.afterNext.is("real", "int", "integer", "numeric", "float", "double")
}

// keepsText reports whether a word gets through as the word that it is.
func (u use) keepsText() bool {
	sameness := []string{"=", "==", "!=", "<>", "is", "isnull", "notnull", "in", "like", "glob", "||"}
	switch {
	case u.before.is(sameness...), u.after.is(sameness...), u.after.is("not") && !u.afterNext.is("between"), u.before.is("case"):
		return true
	case u.function != "":
		return u.isBare() && u.function.is(textFunctions...) || u.function.is("cast") && u.afterNext.is("text")
	case u.clause.is("order"): // words come last, which is right only from small to large
		return u.isBare() && !u.after.is("desc")
	}
	return u.isBare()
}
