package weldlist

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"txagent/agent/table"
	"txagent/ps"
	"txagent/store/msg"
)

// picks has the columns that are taken for each role.
type picks map[role][]int

// one is the column of a role, or -1.
func (p picks) one(r role) int {
	if len(p[r]) == 0 {
		return -1
	}
	return p[r][0]
}

func (p picks) has(column int) bool {
	for _, columns := range p {
		if slices.Contains(columns, column) {
			return true
		}
	}
	return false
}

// own gives the columns that the file has, which come before _row and _struck.
func own(t *table.Table) []string {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(column string) bool {
		return column == table.RowColumn || column == table.StruckColumn
	})
}

// byHeaders takes every column that could have a role. Settle finds the doubts.
func byHeaders(t *table.Table) picks {
	p := picks{}
	for i, column := range t.Columns {
		if h := readHeader(column); h.role != "" {
			p[h.role] = append(p[h.role], i)
		}
	}
	if p[name] == nil {
		p[name] = p[number]
	}
	return p
}

// weighIDs makes an ID column a rival of the name, as in "ID, Bezeichnung", unless it only
// counts the rows, holds the study's ids or repeats the name.
func (s *sheet) weighIDs() {
	for _, at := range s.picks[number] {
		if len(s.picks[name]) > 0 && !slices.Contains(s.picks[name], at) && s.couldName(at) {
			s.picks[name] = append(slices.Clone(s.picks[name]), at)
			slices.Sort(s.picks[name])
		}
	}
}

func (s *sheet) couldName(at int) bool {
	const firstID = 1000 // 1001, 1002… are names
	filled := 0
	explained := 0
	previous := -1.0
	for _, row := range s.Rows {
		if row[at] == nil {
			continue
		}
		filled++
		text := cellText(row[at])
		count, err := strconv.ParseFloat(text, 64)
		counts := err == nil && count == math.Trunc(count) && count < float64(max(firstID, len(s.Rows)+1)) && (previous < 0 || count <= 1 || count == previous || count == previous+1)
		if err == nil {
			previous = count
		}
		if counts || ps.LoadOf(text) != "" || text == s.text(row, name) {
			explained++
		}
	}
	return filled > 0 && 2*explained <= filled
}

func (c Columns) byRole() map[role][]string {
	given := map[role][]string{}
	for r, column := range map[role]*string{
		name: c.Name, axes[0]: c.X, axes[1]: c.Y, axes[2]: c.Z, angles[0]: c.RX, angles[1]: c.RY, angles[2]: c.RZ,
		normals[0]: c.I, normals[1]: c.J, normals[2]: c.K, kind: c.Type, unit: c.Unit,
	} {
		if column != nil {
			given[r] = []string{*column}
		}
	}
	if c.Parts != nil {
		given[parts] = c.Parts
	}
	return given
}

// shownRoles are those of the argument `columns`, in its order.
func shownRoles() []role {
	return slices.Concat([]role{name}, axes[:], angles[:], normals[:], []role{kind, unit, parts})
}

// override puts the user's columns in place of the recognised ones.
func (s *sheet) override() error {
	given := s.options.Columns.byRole()
	var taken []int
	for _, r := range shownRoles() {
		columns, overridden := given[r]
		if overridden {
			s.picks[r] = nil
		}
		for _, column := range columns {
			at := s.Column(column)
			switch {
			case column == "":
				continue
			case at < 0:
				return textWeldColumnUnknown.With("column", msg.Clip(column, 60), "columns", s.quoted(nil))
			case slices.Contains(taken, at):
				return textWeldColumnTwice.With("column", s.Columns[at])
			}
			s.picks[r] = append(s.picks[r], at)
			taken = append(taken, at)
		}
	}
	for r := range s.picks {
		if _, overridden := given[r]; !overridden {
			s.picks[r] = slices.DeleteFunc(s.picks[r], func(at int) bool { return slices.Contains(taken, at) })
		}
	}
	return nil
}

// settle refuses what is missing, and what could be two columns.
func (s *sheet) settle() error {
	needed := append(axes[:], name)
	for _, roles := range [][3]role{angles, normals} {
		if slices.ContainsFunc(roles[:], func(r role) bool { return len(s.picks[r]) > 0 }) {
			needed = append(needed, roles[:]...)
		}
	}
	for _, r := range needed {
		if len(s.picks[r]) == 0 {
			return textWeldColumnMissing.With("role", r, "columns", s.quoted(nil)).Detail("candidates", own(s.Table)).
				Hint("Pass columns." + string(r) + ".")
		}
	}
	for _, r := range append(needed, unit) {
		if len(s.picks[r]) > 1 {
			return s.doubt(r)
		}
	}
	if s.options.Columns.Parts == nil && slices.ContainsFunc(s.picks[parts], func(at int) bool {
		return readHeader(s.Columns[at]).stem != readHeader(s.Columns[s.picks.one(parts)]).stem
	}) {
		return s.doubt(parts) // numbers and names
	}
	return nil
}

func (s *sheet) doubt(r role) error {
	return textWeldColumnDoubt.With("role", r, "columns", s.quoted(s.picks[r])).Detail("candidates", s.headersOf(s.picks[r])).
		Hint("Ask the user which, and pass columns." + string(r) + ".")
}

func (s *sheet) headersOf(columns []int) []string {
	headers := make([]string, len(columns))
	for i, at := range columns {
		headers[i] = s.Columns[at]
	}
	return headers
}

// quoted names some columns, or with nil all.
func (s *sheet) quoted(columns []int) string {
	if columns == nil {
		return table.QuoteFirst(own(s.Table), 60, 1500)
	}
	return table.QuoteFirst(s.headersOf(columns), 60, 1500)
}

// describe gives the columns taken, for programs and in words.
func (s *sheet) describe() (map[string]any, string) {
	columns := map[string]any{}
	words := []string{}
	for _, r := range shownRoles() {
		if len(s.picks[r]) == 0 {
			continue
		}
		columns[string(r)] = s.Columns[s.picks.one(r)]
		if r == parts || len(s.picks[r]) > 1 {
			columns[string(r)] = s.headersOf(s.picks[r])
		}
		words = append(words, fmt.Sprintf("%s=%s", r, s.quoted(s.picks[r])))
	}
	return columns, strings.Join(words, " ")
}
