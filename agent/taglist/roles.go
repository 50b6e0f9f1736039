package taglist

import (
	"strings"
	"unicode"

	"txagent/store/lazy"
)

// Role is what a column holds. Its words are the tools' own arguments.
type Role string

// The roles.
const (
	NameColumn      Role = "name"
	DirectionColumn Role = "signal_type"
	DataTypeColumn  Role = "data_type"
	AddressColumn   Role = "address"
	CommentColumn   Role = "comment"
	ResourceColumn  Role = "resource_name"
	SignalColumn    Role = "signal_name"
	PinKindColumn   Role = "pin_type"
	PinColumn       Role = "pin_name"
)

// Headers are compared by their letters alone, so that "Address_2" is a candidate too.
const (
	signalHeaders = "name signal signalname signalwirename symbol symbolname tag tagname variable variablenname 名称 信号 信号名 信号名称 符号 符号名 变量 变量名 变量名称 " +
		"symbolik bezeichnung název jméno 名前 信号名 シンボル 名稱 信號 信號名稱 訊號名稱 符號 變數名稱 nom nombre nome nazwa имя 이름"
	// typeHeaders stand over directions in some lists and over data types in others.
	typeHeaders = "type typ signaltype signaltyp 类型 信号类型 種類 タイプ 類型"
)

func (r Role) headers() []string { return strings.Fields(r.words()) }

func (r Role) words() string {
	switch r {
	case NameColumn, SignalColumn:
		return signalHeaders
	case DirectionColumn:
		return "direction richtung io iq ea iotype 方向 输入输出 io类型 směr 入出力 輸入輸出"
	case DataTypeColumn:
		return "datatype datentyp 数据类型 datovýtyp データ型 資料類型 資料型態 數據類型 typededonnées tipodedatos tipodidati tipodedados typdanych типданных 데이터타입"
	case AddressColumn:
		return "address logicaladdress plcaddress iecformat adresse logischeadresse 地址 逻辑地址 plc地址 operand adresa logickáadresa アドレス 位址 邏輯位址 邏輯地址 dirección indirizzo endereço adres адрес 주소" //nolint:misspell // Polish
	case CommentColumn:
		return "comment description kommentar beschreibung 注释 备注 描述 说明 komentář popis コメント 註解 註釋 備註 說明 commentaire comentario commento comentário komentarz комментарий 주석"
	case ResourceColumn:
		return "resource resourcename ressource 资源 资源名称"
	case PinKindColumn:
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

// DirectionOf reads a list's word for a direction. It is empty for any other word.
func DirectionOf(word string) string {
	switch strings.ToLower(plain(word)) {
	case Input, "in", "i", "e", "di", "ai", "eingang", "输入", "vstup", "入力", "輸入":
		return Input
	case Output, "out", "q", "o", "a", "do", "dq", "ao", "aq", "ausgang", "输出", "výstup", "出力", "輸出":
		return Output
	case Display, "显示":
		return Display
	}
	return ""
}
