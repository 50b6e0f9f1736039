package weldlist

import (
	"slices"
	"strings"

	"txagent/store/lazy"
)

const (
	ordinalWord = `(?:st|nd|rd|th|first|second|third|fourth|erste[sr]?|zweite[sr]?|dritte[sr]?|top|middle|bottom|upper|lower|第?[一二三四五上中下]层?|第层?|层)`
	partWord    = `(?:parts?|pid|components?|teile?|teilen?|bauteile?|einzelteil|sach|dilu?|dily|soucast|pieces?|piezas?|pecas?|pezzo|czesc|деталь|부품|품번|零件|零部件|板件|部品|部件|[件料品图](?:号|番))`
	// Such a word names a part only with its place in the stack: "Sheet" may be a page.
	sheetWord = `(?:sheet|panel|plate|layer|blech|lage|plech|板|板材|板金)`
)

var partColumn = lazy.Regexp(`^(` + ordinalWord + `)?(?:connected|leading|joined|连接|主导|fuehrungs|fuege|(cislo))?(?:` + partWord + `|(` + sheetWord + `))` +
	`(` + ordinalWord + `|[a-e])??(` + numberWord + `|` + nameWord + `)?([a-e一二三四五])?$`)

// partHeader recognises a header that is squeezed to its letters. counted says that it had a digit.
func partHeader(squeezed string, counted bool) (h header, found bool) {
	match := partColumn().FindStringSubmatch(squeezed)
	if match == nil {
		return header{}, false
	}
	h = header{role: parts, stem: match[2] + match[5], ofSheet: match[3] != ""}
	return h, !h.ofSheet || counted || match[1]+match[4]+match[6] != ""
}

// weighSheets drops the columns such as "Sheet 1" where others name the parts, or where
// they hold thicknesses or grades of steel.
func (s *sheet) weighSheets() {
	ofSheet := func(at int) bool { return readHeader(s.Columns[at]).ofSheet }
	othersName := slices.ContainsFunc(s.picks[parts], func(at int) bool { return !ofSheet(at) })
	s.picks[parts] = slices.DeleteFunc(s.picks[parts], func(at int) bool {
		return ofSheet(at) && (othersName || s.holdsMaterials(at))
	})
}

var gaugeOrGrade = lazy.Regexp(`(?i)^(t ?=? ?)?\d([.,]\d+)? ?(mm)?$|^(dc0\d|dx5\d|dp ?\d{3}|h[cx]\d{3}|cr\d|22mnb5|spc[c-e])`)

func (s *sheet) holdsMaterials(at int) bool {
	surplus := 0
	for _, row := range s.Rows {
		switch text := cellText(row[at]); {
		case gaugeOrGrade().MatchString(text):
			surplus++
		case !isBlank(text):
			surplus--
		}
	}
	return surplus > 0
}

// millions is a part number that a spreadsheet took for an amount. "101,102,103" may be three parts.
var millions = lazy.Regexp(`\b\d\d?(,\d{3}){2,}\b`)

func (s *sheet) readStack(row []any, w *Weld) {
	for _, at := range s.picks[parts] {
		text := millions().ReplaceAllStringFunc(cellText(row[at]), func(number string) string { return strings.ReplaceAll(number, ",", "") })
		// A lone column lists the whole stack.
		for part := range strings.FieldsFuncSeq(text, func(r rune) bool {
			return len(s.picks[parts]) == 1 && strings.ContainsRune(",;|+，；、\n", r)
		}) {
			if part = strings.TrimSpace(part); !isBlank(part) && part != "0" {
				w.Parts = append(w.Parts, part)
			}
		}
	}
	if sheets := s.text(row, layers); sheets != "" && sheets[0] <= '9' {
		w.unnamed = int(sheets[0]) - '0' - len(w.Parts)
	}
	w.Parts = sortedSet(w.Parts)
}
