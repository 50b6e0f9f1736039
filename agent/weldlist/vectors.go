package weldlist

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"txagent/store/lazy"
)

const (
	normalWord = `(?:nor|norm|normal(?:en?|a|y)?|vect?|ve[ck]tor|法向|法线|法矢|法向量|矢量|向量|面直|ベクトル|分量|component|нормаль|법선|cos)`
	// After an axis these may mean a coordinate, as in "X方向".
	directionWord = `(?:n|v|dir|direction|richtungs?|smer|方向)`
	ofWeld        = `^(?:` + weldWord + `|surface|flaechen|unit)?`
)

var (
	normalColumn = lazy.Regexp(ofWeld + `(?:(?:` + normalWord + `|` + directionWord + `)+([xyzijk])(?:分量)?|([xyzijk])` + normalWord + `+|([ijk]))$`)
	// These hold three numbers in a cell.
	vectorColumns = []struct {
		roles [3]role
		fits  func(string) bool
	}{
		{axes, matcher(ofWeld + `(?:` + placeWord + `(?:s|n|en)?|xyz|坐标|位置|souradnice|poloha)+$`)},
		{angles, matcher(`^(rotation|orientation|rpy|rxryrz)$`)},
		{normals, matcher(ofWeld + `(?:` + normalWord + `|ijk)+$`)},
	}
)

func matcher(pattern string) func(string) bool {
	compiled := lazy.Regexp(pattern)
	return func(text string) bool { return compiled().MatchString(text) }
}

// normalHeader recognises a component of the normal: I, NX, "Normal X", 法向X.
func normalHeader(words []string) (h header, found bool) {
	match := normalColumn().FindStringSubmatch(strings.Join(words, ""))
	if match == nil {
		return header{}, false
	}
	letter := match[len(match)-3] + match[len(match)-2] + match[len(match)-1]
	return header{role: normals[strings.Index("xyzijk", letter)%len(normals)]}, true
}

// weighNormals drops a lone K, and the letters that stand for columns without a header.
func (s *sheet) weighNormals() {
	lettered := func(at int) bool {
		return len(s.Columns[at]) == 1 && at == int(s.Columns[at][0]-'A') && (slices.Contains(s.Columns, "H") || slices.Contains(s.Doubts.Overflow, s.Columns[at]))
	}
	if slices.ContainsFunc(normals[:], func(r role) bool { return len(s.picks[r]) == 0 || lettered(s.picks.one(r)) }) {
		for _, r := range normals {
			delete(s.picks, r)
		}
	}
}

// splitVectors gives three columns to each one such as Location, whose cells read "80,-725,200".
func (s *sheet) splitVectors() {
	for at, column := range own(s.Table) {
		words := slices.DeleteFunc(token().FindAllString(fold(column), -1), func(word string) bool { return units()[word] != "" })
		for _, vector := range vectorColumns {
			lacking := !slices.ContainsFunc(vector.roles[:], func(r role) bool { return len(s.picks[r]) > 0 && s.picks.one(r) < s.width })
			if lacking && vector.fits(strings.Join(words, "")) && s.holdsVectors(at) {
				s.split(at, vector.roles)
			}
		}
	}
}

func (s *sheet) holdsVectors(at int) bool {
	return slices.ContainsFunc(s.Rows, func(row []any) bool {
		text, _ := row[at].(string)
		return threeNumbers().MatchString(text) && len(pieces(text)) == len(axes)
	})
}

func (s *sheet) split(at int, roles [3]role) {
	wider := *s.Table
	wider.Columns = slices.Clone(s.Columns)
	for _, r := range roles {
		s.picks[r] = append(s.picks[r], len(wider.Columns))
		wider.Columns = append(wider.Columns, strings.ToUpper(string(r))+": "+s.Columns[at])
	}
	wider.Rows = make([][]any, len(s.Rows))
	for i, row := range s.Rows {
		cells := pieces(cellText(row[at]))
		if len(cells) != len(roles) {
			cells = []any{row[at], nil, nil} // which cannot be read, and is quoted
		}
		wider.Rows[i] = slices.Concat(row, cells)
	}
	s.picks[vector] = append(s.picks[vector], at)
	s.Table = &wider
}

// pieces splits "(1.5, 2, 3)", "1,5;2;3" and "1,5 2 3". A decimal comma is left to the column's reader.
func pieces(text string) (cells []any) {
	text = strings.Trim(fold(text), "()[]{} ")
	var texts []string
	for _, separator := range []string{";", "|", ", ", ","} {
		if texts = strings.Split(text, separator); len(texts) == len(axes) {
			break
		}
	}
	if spaced := strings.Fields(text); len(texts) != len(axes) || len(spaced) == len(axes) && !strings.ContainsAny(text, ";|") {
		texts = spaced
	}
	for _, piece := range texts {
		piece = strings.Trim(piece, ", ")
		if number, err := strconv.ParseFloat(piece, 64); err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) {
			cells = append(cells, number)
		} else {
			cells = append(cells, piece)
		}
	}
	return cells
}
