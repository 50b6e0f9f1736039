package placement

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"txagent/ps/raster"
	"txagent/store/msg"
)

var hanFont = flag.String("font", "", "the path of NotoSansCJK-Bold.ttc, to draw glyphs.png anew")

func TestTheLegendHasItsLetters(t *testing.T) {
	if *hanFont != "" {
		drawStrip(t)
	}
	for _, r := range textMapLegend.With().In(msg.Chinese) {
		if r > 0xFF && !strings.ContainsRune(hanLetters, r) {
			t.Errorf("add %c to hanLetters, and run this test with -font", r)
		}
	}
	if width := hanMask().Rect.Dx(); width != hanSize*len([]rune(hanLetters)) {
		t.Errorf("the strip has %d letters: run this test with -font", width/hanSize)
	}
	legend := func(language msg.Language) []byte {
		p := picture{canvas: canvas{raster.New(legendWidth, legendUp, color.Transparent)}, scale: 0.1, points: 30}
		p.legend(language)
		return p.Pix
	}
	if bytes.Equal(legend(msg.Chinese), legend(msg.English)) {
		t.Error("the legend is the same in both languages")
	}
}

func drawStrip(t *testing.T) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(*hanFont)
	check(err)
	fonts, err := opentype.ParseCollection(data)
	check(err)
	const simplified = 2 // its place in the collection
	chosen, err := fonts.Font(simplified)
	check(err)
	face, err := opentype.NewFace(chosen, &opentype.FaceOptions{Size: hanSize - 1, DPI: 72})
	check(err)
	letters := []rune(hanLetters)
	strip := image.NewGray(image.Rect(0, 0, hanSize*len(letters), hanSize))
	for i, r := range letters {
		(&font.Drawer{Dst: strip, Src: image.White, Face: face, Dot: fixed.P(i*hanSize, hanSize-2)}).DrawString(string(r))
	}
	var file bytes.Buffer
	check(png.Encode(&file, strip))
	hanStrip = file.Bytes()
	check(os.WriteFile("glyphs.png", hanStrip, 0o600))
}
