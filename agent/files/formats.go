package files

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"txagent/store/lazy"
)

// maxStyles is twice what Excel allows.
const maxStyles = 1 << 17

// display is how a style shows a number, as far as that changes its meaning.
type display uint8

const (
	asNumber display = iota
	asDate
	asDuration
)

type cellStyle struct {
	display display
	digits  digitFormat
	strike  strike
}

// digitFormat is a format that names are written in, such as 0000, "WP"000 or 0.00.
type digitFormat struct {
	prefix, suffix  string
	whole, decimals int // how many digits it shows at least
}

var digitCode = lazy.Regexp(`^((?:"[^"]*"|\\.)*)(0+)(?:\.(0+))?((?:"[^"]*"|\\.)*)(?:_.| )?(?:;.*)?$`)

// digitsOf is zero for any other format. Words beside a plain number are its unit, and no part of it.
func digitsOf(code string) (f digitFormat) {
	found := digitCode().FindStringSubmatch(code)
	if found == nil || len(found[2])+len(found[3]) > exactDigits {
		return f
	}
	f.whole, f.decimals = len(found[2]), len(found[3])
	literal := strings.NewReplacer(`"`, "", `\`, "")
	if prefix := literal.Replace(found[1]); f.decimals == 0 && (f.whole > 1 || len(prefix) > 1 && prefix[0] < utf8.RuneSelf) {
		f.prefix = prefix
		f.suffix = literal.Replace(found[4])
	}
	return f
}

// apply gives a number the text that Excel shows, where that drops none of its digits.
func (f digitFormat) apply(number float64) cell {
	c := cell{kind: numberCell, number: number}
	switch {
	case f.decimals > 0:
		shown := strconv.FormatFloat(number, 'f', f.decimals, 64)
		if same, _ := strconv.ParseFloat(shown, 64); same == number && strings.HasSuffix(shown, "0") {
			c.text = shown
		}
	case (f.whole > 1 || f.prefix != "") && number >= 0 && number < inexactFrom && number == math.Trunc(number):
		return cell{kind: textCell, text: strings.TrimSpace(fmt.Sprintf("%s%0*.0f%s", f.prefix, f.whole, number, f.suffix))}
	}
	return c
}

func (b *workbook) readStyles(s *scanner) {
	const builtInTwoDecimals = 2
	formats := map[int]cellStyle{builtInTwoDecimals: {digits: digitsOf("0.00")}}
	var fonts []bool
	for s.inside(0) {
		switch depth := s.depth; string(s.tag) {
		case "numFmts":
			for s.inside(depth) && len(formats) < maxStyles {
				code := s.attribute("formatCode")
				formats[index([]byte(s.attribute("numFmtId")))] = cellStyle{display: displayOf(code), digits: digitsOf(code)}
			}
		case "fonts":
			fonts = append(fonts, readStrikes(s, "font")...)
		case "dxfs":
			b.strikes = append(b.strikes, readStrikes(s, "dxf")...)
		case "cellXfs":
			for s.inside(depth) && len(b.styles) < maxStyles {
				if string(s.tag) == "xf" {
					b.styles = append(b.styles, styleOf(s, formats, fonts))
				}
			}
		}
	}
}

// readStrikes tells for each item of a list whether it strikes text out.
func readStrikes(s *scanner, item string) (strikes []bool) {
	for depth := s.depth; s.inside(depth); {
		if string(s.tag) == item {
			strikes = append(strikes, false)
		} else if string(s.tag) == "strike" && len(strikes) > 0 {
			strikes[len(strikes)-1] = isOn(s)
		}
	}
	return strikes
}

// isOn reads an element such as <strike/> or <strike val="0"/>.
func isOn(s *scanner) bool {
	value := s.attribute("val")
	return value == "" || isTrue(value)
}

func styleOf(s *scanner, formats map[int]cellStyle, fonts []bool) cellStyle {
	format := index([]byte(s.attribute("numFmtId")))
	style, known := formats[format]
	if !known {
		style.display = builtIn(format)
	}
	if at(fonts, index([]byte(s.attribute("fontId")))) {
		style.strike = struck
	}
	return style
}

// at is the zero value for an index that a list lacks.
func at[T any](list []T, i int) (item T) {
	if 0 <= i && i < len(list) {
		return list[i]
	}
	return item
}

// index reads a whole number that is not negative, and is -1 for anything else.
func index(digits []byte) (number int) {
	if len(digits) == 0 || len(digits) > 9 {
		return -1
	}
	for _, digit := range digits {
		if digit < '0' || digit > '9' {
			return -1
		}
		number = 10*number + int(digit-'0')
	}
	return number
}

// builtIn includes the dates of the East Asian editions.
func builtIn(format int) display {
	switch {
	case format == 46:
		return asDuration
	case 14 <= format && format <= 22, 27 <= format && format <= 36, format == 45, format == 47, 50 <= format && format <= 58:
		return asDate
	}
	return asNumber
}

func displayOf(code string) (found display) {
	const longest = 255 // in Excel
	parser := nfp.NumberFormatParser()
	for _, token := range at(parser.Parse(code[:min(len(code), longest)]), 0).Items {
		switch token.TType {
		case nfp.TokenTypeElapsedDateTimes:
			return asDuration
		case nfp.TokenTypeDateTimes:
			found = asDate
		case nfp.TokenTypeGeneral, nfp.TokenTypeHashPlaceHolder:
			return asNumber
		case nfp.TokenTypeZeroPlaceHolder:
			if found == asNumber { // "0.0 mm" has a unit, and "ss.0" a fraction
				return asNumber
			}
		}
	}
	return found
}

// dateText writes a count of days as ISO 8601, or is false for one that is no date.
func (b *workbook) dateText(days float64, shown display) (string, bool) {
	const year10000, day, clock = 2_958_466, 24 * time.Hour, "15:04:05.999"
	if days < 0 || days >= year10000 {
		return "", false
	}
	milliseconds := int64(math.Round(days * float64(day.Milliseconds())))
	whole := milliseconds / day.Milliseconds()
	rest := time.Duration(milliseconds%day.Milliseconds()) * time.Millisecond
	ofDay := time.Time{}.Add(rest)
	if shown == asDuration || whole == 0 {
		return fmt.Sprintf("%02d:%s", 24*whole+int64(ofDay.Hour()), ofDay.Format("04:05.999")), true
	}
	date, err := excelize.ExcelDateToTime(float64(whole), b.from1904)
	if rest == 0 {
		return date.Format(time.DateOnly), err == nil
	}
	return date.Format(time.DateOnly) + "T" + ofDay.Format(clock), err == nil
}
