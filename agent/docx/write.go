package docx

import (
	"archive/zip"
	"embed"
	"fmt"
	"io"
	"strings"
	"time"
)

//go:embed parts
var parts embed.FS

// Write writes the document. Its pages are landscape if a table needs that.
func (d *Document) Write(w io.Writer) error {
	b := &body{page: portrait}
	for _, each := range d.blocks {
		if g, isTable := each.(grid); isTable && g.columns.fontSize(portrait.textWidth()) == smallestFont {
			b.page = landscape
		}
	}
	for _, each := range d.blocks {
		each.write(b)
	}
	archive := zip.NewWriter(w)
	holes := d.holes(b)
	for _, part := range [][2]string{
		{"types", "[Content_Types].xml"},
		{"package", "_rels/.rels"},
		{"properties", "docProps/core.xml"},
		{"document", "word/document.xml"},
		{"relations", "word/_rels/document.xml.rels"},
		{"styles", "word/styles.xml"},
		{"numbering", "word/numbering.xml"},
		{"settings", "word/settings.xml"},
		{"footer", "word/footer.xml"},
	} {
		template, err := parts.ReadFile("parts/" + part[0] + ".xml")
		if err == nil {
			err = add(archive, part[1], zip.Deflate, []byte(holes.Replace(string(template))))
		}
		if err != nil {
			return err
		}
	}
	for i, picture := range d.pictures {
		if err := add(archive, fmt.Sprintf("word/media/picture%d.png", i), zip.Store, picture.data); err != nil {
			return err
		}
	}
	return archive.Close()
}

func add(archive *zip.Writer, name string, method uint16, data []byte) error {
	file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: time.Now()})
	if err == nil {
		_, err = file.Write(data)
	}
	return err
}

// holes fills the parts. What it puts in is not searched again, so text cannot name a hole.
func (d *Document) holes(b *body) *strings.Replacer {
	language, orientation := "en-GB", "portrait"
	if d.chinese {
		language = "zh-CN"
	}
	if b.page == landscape {
		orientation = "landscape"
	}
	var pictures, lists strings.Builder
	for i := range d.pictures {
		fmt.Fprintf(&pictures, `<Relationship Id="picture%[1]d" Target="media/picture%[1]d.png" `+
			`Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/image"/>`, i)
	}
	for i, n := range d.numbered {
		fmt.Fprintf(&lists, `<w:num w:numId="%d"><w:abstractNumId w:val="2"/><w:lvlOverride w:ilvl="%d"><w:startOverride w:val="%d"/></w:lvlOverride></w:num>`,
			int(Bullets)+1+i, n.Level, n.Start)
	}
	return strings.NewReplacer(
		"{body}", b.String(), "{title}", escape(d.title), "{language}", language, "{created}", time.Now().UTC().Format(time.RFC3339),
		"{width}", fmt.Sprint(b.page.width), "{height}", fmt.Sprint(b.page.height), "{orientation}", orientation,
		"{margin}", fmt.Sprint(margin), "{text_width}", fmt.Sprint(b.page.textWidth()),
		"{pictures}", pictures.String(), "{lists}", lists.String(),
		"{bullets}", levels("bullet", func(level int) string { return []string{"•", "–"}[level%2] }),
		"{numbers}", levels("decimal", func(level int) string { return fmt.Sprintf("%%%d.", level+1) }),
	)
}

func levels(format string, mark func(level int) string) string {
	var all strings.Builder
	for level := range listLevels {
		fmt.Fprintf(&all, `<w:lvl w:ilvl="%d"><w:start w:val="1"/><w:numFmt w:val="%s"/><w:lvlText w:val="%s"/><w:lvlJc w:val="left"/>`+
			`<w:pPr><w:ind w:left="%d" w:hanging="340"/></w:pPr></w:lvl>`, level, format, mark(level), (level+1)*listIndent)
	}
	return all.String()
}
