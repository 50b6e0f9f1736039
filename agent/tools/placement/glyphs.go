package placement

import (
	"bytes"
	_ "embed"
	"image"
	"image/png"
)

// hanLetters are the characters that the Chinese legend needs, and hanStrip shows them in a
// row, set in Noto Sans CJK (SIL Open Font License 1.1). A font that has them would double the
// program's size. TestTheLegendHasItsLetters redraws it.
const hanLetters = "全部可达裕量无法放置设备点位最佳站不的当前排名和朝向手臂或焊枪干涉禁入区域"

// hanSize is the width and height of each, in pixels.
const hanSize = 2 * letter

//go:embed glyphs.png
var hanStrip []byte

// hanMask is the strip as ink. Only a few pictures are ever drawn, so it is not kept.
func hanMask() *image.Alpha {
	strip, _ := png.Decode(bytes.NewReader(hanStrip)) // the test shows that it is a grey PNG
	grey := strip.(*image.Gray)
	return &image.Alpha{Pix: grey.Pix, Stride: grey.Stride, Rect: grey.Rect}
}
