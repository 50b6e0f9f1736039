package weldlist

import (
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

// fold makes the spellings of a word the same: letter case, full-width forms, umlauts,
// accents, and the traditional and Japanese forms of the trade's Chinese characters.
func fold(text string) string {
	text = spellings().Replace(strings.ToLower(norm.NFKC.String(strings.TrimSpace(text))))
	return norm.NFC.String(strings.Map(dropAccent, norm.NFD.String(text)))
}

// dropAccent leaves the marks of kana, which make other syllables.
func dropAccent(r rune) rune {
	if '\u0300' <= r && r <= '\u036f' {
		return -1
	}
	return r
}

var spellings = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(strings.Fields(`ä ae ö oe ü ue ß ss ł l 座標 坐标 座标 坐标 鈑 板 钣 板 銲 焊
		點 点 編 编 號 号 碼 码 稱 称 標 标 類 类 種 种 別 别 單 单 単 单 層 层 數 数 備 备 註 注 說 说 狀 状 態 态
		膠 胶 連 连 鉚 铆 線 线 刪 删 廢 废 變 变 設 设 導 导 縫 缝 塗 涂 結 结 構 构 徑 径 過 过 續 续 釘 钉
		藝 艺 兩 两 帶 带 護 护 轉 转 測 测 準 准 劑 剂 剤 剂 電 电 屬 属`)...)
})
