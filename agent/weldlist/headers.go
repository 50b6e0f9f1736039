package weldlist

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"txagent/store/lazy"
)

// role is what a column holds. Those that the argument `columns` has are named as there.
type role string

const (
	name    role = "name"
	kind    role = "type"
	unit    role = "unit"
	parts   role = "parts"
	number  role = "number" // serves as the name where there is none
	layers  role = "layers"
	station role = "station"
	remark  role = "remark"
	state   role = "status"
	vector  role = "vector" // was split into three columns
)

var (
	axes    = [3]role{"x", "y", "z"}
	angles  = [3]role{"rx", "ry", "rz"}
	normals = [3]role{"i", "j", "k"}
)

// header is what a column's name says.
type header struct {
	role    role
	unit    string // of a length or an angle
	stem    string // of a part column: what its siblings share
	ofSheet bool   // a part column such as "Sheet 1", which may as well hold thicknesses
}

// units gives the short name of each way to write one.
var units = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for _, words := range []string{
		"mm millimeter millimeters millimetre millimetres 毫米 мм", "cm centimeter centimeters centimetre centimetres zentimeter 厘米 см",
		"m meter meters metre metres 米 м", "in inch inches zoll 英寸 \"", "dm 分米", "μm um 微米", "ft feet 英尺",
		"deg degree degrees grad ° 度", "rad radian radians bogenmass 弧度",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = strings.Fields(words)[0]
		}
	}
	return all
})

// millimetres is how many a unit of length has, and zero for anything else.
func millimetres(unit string) float64 { return lengths[unit] }

var lengths = map[string]float64{"mm": 1, "cm": 10, "dm": 100, "m": 1000, "in": 25.4, "ft": 304.8, "μm": 0.001}

const (
	weldWord = `(spotweld|weld|spot|point|weldpoint|weldspot|weldingpoint|joint|mfg|wp|schweiss|schweisspunkt|punkt|pkt|fuegepunkt|fuegeelement|fuegestelle|element|verbindungs?|sp|bodu?|svaru?|svarovehobodu|焊点|焊接点|点|点位|打点|溶接点|溶接打点|溶接|スポット|` +
		`punto|ponto|punktu|zgrzein[ay]|точк[аи]|타점|용접점|nokta)`
	numberWord = `(id|no|nr|num|number|nummer|编号|号|号码|代号|代码|番号|番|cislo|numero|numer|номер|번호)`
	nameWord   = `(name|label|bezeichnung|benennung|kennung|nazev|oznaceni|名|名称|名前|nom|nombre|nome|nazwa|имя|название|наименование|обозначение|이름|명칭|명)`
	// Some languages put the weld last, as in "Nom du point".
	ofWord    = `(d[eiou]?|del)?`
	placeWord = `(?:pos|position|coord|coordinate|koord|koordinate|center|centre|loc|location|wert|value)`
	turnWord  = `(?:r|rot|rotation|angle|winkel|drehung)`
)

var (
	token = lazy.Regexp(`[a-zμ]+|\p{Cyrillic}+|\p{Hangul}+|[\p{Han}\p{Katakana}\p{Hiragana}ー]+|\d+|°`)
	// An axis may be fused with other words, as in "XPos" or "RotX".
	axisToken = lazy.Regexp(`^(?:(` + turnWord + `)|` + placeWord + `)?([xyz])(?:(rot|rotation|angle|winkel)|` + placeWord + `)?(mm|deg|rad)?$`)
	turning   = lazy.Regexp(`(^| )` + turnWord + `( |$)|orient|euler|角|旋转|姿态`)
	// Such a column has an axis in its name, and is no coordinate.
	otherVector = lazy.Regexp(`norm|ve[ck]tor|\bdir|richtung|\btol|offset|delta|\bdiff|deviation|abweich|\b[nd]\b|法向|法线|矢量|向量|方向|公差|偏`)

	// byWords recognises a header that is squeezed to its letters.
	byWords = []struct {
		role  role
		words func() *regexp.Regexp
	}{
		{name, lazy.Regexp(`^(` + weldWord + `?` + nameWord + `|` + weldWord + numberWord + `|(cislo|id|n[or°]|numero?|номер|` + nameWord + `)` + ofWord + weldWord +
			`|weld|weldpoint|spotweld|schweisspunkt|fuegepunkt|fuegeelement|fuegestelle|punkt|bod|svar|svarovybod|焊点|打点|溶接点)$`)},
		{number, lazy.Regexp(`^(id|number|nummer|cislo|编号|番号|point|spot|焊点序号|numero?|номер|번호|punto|ponto|точка|타점)$`)},
		{kind, lazy.Regexp(`^((` + weldWord + `|welding|feature|connection|joining|process|verbindungs|fuege|连接|焊接|工艺|接合)?(type|typ|art|druh|kind|method|methode|category|kategorie|process|technology|technologie|technik|verfahren|类型|方式|种类|形式|类别|方法|工艺|种别|型式|工法|タイプ|tipo|rodzaj|тип|вид|종류|유형)|` +
			`(type?|druh|tipo|rodzaj|тип|вид)` + ofWord + `(` + weldWord + `|spoje|assemblage|soudure|union|soldadura|giunzione|saldatura|polaczenia|соединения|сварки)|class|joining)$`)},
		{unit, lazy.Regexp(`^(units?|einheit|masseinheit|jednotka|单位)$`)},
		{layers, lazy.Regexp(`^(numberofsheets(welded)?|(weld)?layers|sheets|板层数|层数|blechanzahl|anzahlbleche|lagen|pocetplechu|枚数|板组枚数)$`)},
		{station, lazy.Regexp(`^(station|stanice|工位|工位号|工站|ステーション)$`)},
		{state, lazy.Regexp(`^((change|revision|aenderungs|变更|更改|设变)?(status|state|状态)|statut|etat|estado|stato|stav|статус|상태|rev(ision)?[a-z]?|change(type)?|action|aenderung(sart)?|(变更|更改|设变)(类型|内容)?)$`)},
		{remark, lazy.Regexp(`^(remarks?|comments?|notes?|备注|说明|bemerkung(en)?|kommentar|poznamka|备考|remarques?|commentaires?|comentarios?|observaciones|uwagi|примечание|비고)$`)},
	}
)

func readHeader(column string) header {
	text := fold(column)
	words := token().FindAllString(text, -1)
	if h, found := normalHeader(words); found {
		return h
	}
	if h, found := axisHeader(headerWords(text)); found && !otherVector().MatchString(strings.Join(words, " ")) && !strings.Contains(text, "δ") {
		return h
	}
	isDigits := func(word string) bool { return '0' <= word[0] && word[0] <= '9' }
	counted := slices.ContainsFunc(words, isDigits)
	words = slices.DeleteFunc(words, isDigits)
	// A header of two rows, or in two languages, is known by its lower or later part.
	for from := range words {
		h := plainHeader(strings.Join(words[from:], ""), counted)
		above := strings.Join(words[:from], "")
		fits := above == "" || weldHeading().MatchString(above) || h.role == parts && stackHeading().MatchString(above)
		if h.role != "" && (fits || plainHeader(above, counted).role == h.role) {
			return h
		}
	}
	return header{}
}

// These stand over several columns without changing what they are.
var (
	weldHeading  = lazy.Regexp(`^(` + weldWord + `[se]?)?(general|basic|allgemeine?|基本|基础)?(details?|values?|data|info(rmation)?|properties|attributes|identification|daten|werte|angaben|信息|数据|属性|参数|情报|情報)?$`)
	stackHeading = lazy.Regexp(`^(stack|stackup|sheets?|bleche?|panels?|layers?|板材|板材信息|零件信息|搭接|搭接关系)$`)
)

func plainHeader(squeezed string, counted bool) header {
	if h, found := partHeader(squeezed, counted); found {
		return h
	}
	for _, known := range byWords {
		if known.words().MatchString(squeezed) {
			return header{role: known.role}
		}
	}
	return header{}
}

// headerWords drops the words that are units only in brackets or at the end: "X (in)" is
// in inches, but not "X in car", and "Drehung um X" is not in μm.
func headerWords(text string) (words []string) {
	spans := token().FindAllStringIndex(text, -1)
	for i, span := range spans {
		word := text[span[0]:span[1]]
		before := strings.TrimSpace(text[:span[0]])
		enclosed := strings.TrimRight(before, "([") != before && strings.IndexAny(strings.TrimLeft(text[span[1]:], " ."), ")]") == 0
		if enclosed || i == len(spans)-1 || !slices.Contains([]string{"in", "um", "ft", "dm"}, word) {
			words = append(words, word)
		}
	}
	return words
}

// axisHeader finds the one axis among the words. Its unit is found either way.
func axisHeader(words []string) (h header, found bool) {
	axis := -1
	turns := turning().MatchString(strings.Join(words, " "))
	for _, word := range words {
		if fused := axisToken().FindStringSubmatch(word); fused != nil {
			if axis >= 0 && axis != int(fused[2][0]-'x') {
				return header{}, false
			}
			axis = int(fused[2][0] - 'x')
			turns = turns || fused[1]+fused[3] != ""
			word = fused[4]
		}
		// In "X in mm" the last word is the unit, and in "坐标毫米" its end.
		if known := units()[strings.TrimPrefix(word, "坐标")]; known != "" {
			h.unit = known
		}
	}
	if axis < 0 {
		return h, false
	}
	h.role = axes[axis]
	if turns || h.unit == "deg" || h.unit == "rad" {
		h.role = angles[axis]
	}
	return h, true
}

// unitOf is the unit that any column's name states.
func unitOf(column string) string {
	h, _ := axisHeader(headerWords(fold(column)))
	return h.unit
}
