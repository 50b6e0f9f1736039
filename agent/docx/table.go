package docx

// Alignment is where a column's text sits.
type Alignment string

// The alignments.
const (
	Left   Alignment = "left"
	Center Alignment = "center"
	Right  Alignment = "right"
)

// Cell is the text of one cell.
type Cell []Run

// Table appends rows of equal length. The first is the header, which repeats on each page.
func (d *Document) Table(rows [][]Cell, alignments []Alignment) {
	d.blocks = append(d.blocks, grid{rows, measure(rows, alignments)})
}

const smallTable = 9 // rows

type grid struct {
	rows    [][]Cell
	columns columns
}

func (g grid) write(b *body) {
	room := b.page.textWidth()
	size := g.columns.fontSize(room)
	for _, band := range g.columns.bands(room, size) {
		g.writeBand(b, band, band.widths(room, size), size)
	}
}

func (g grid) writeBand(b *body, band columns, widths []int, size int) {
	total := 0
	for _, width := range widths {
		total += width
	}
	b.printf(`<w:tbl><w:tblPr><w:tblStyle w:val="ReportTable"/><w:tblW w:w="%d" w:type="dxa"/><w:tblLayout w:type="fixed"/>`+
		`<w:tblLook w:val="0620" w:firstRow="1" w:noHBand="1" w:noVBand="1"/></w:tblPr><w:tblGrid>`, total)
	for _, width := range widths {
		b.printf(`<w:gridCol w:w="%d"/>`, width)
	}
	b.WriteString(`</w:tblGrid>`)
	for r, row := range g.rows {
		b.WriteString(`<w:tr><w:trPr>`)
		// Word cuts off a row that may not split and is taller than the page.
		short := isShort(row, band, widths, size)
		if short {
			b.WriteString(`<w:cantSplit/>`)
		}
		// A small table stays on one page, and a last row is never alone on one.
		style := "TableText"
		keep := r == 0 || short && r < len(g.rows)-1 && (len(g.rows) <= smallTable || r == len(g.rows)-2)
		if r == 0 {
			style = "TableHeader"
			b.WriteString(`<w:tblHeader/>`)
		}
		b.WriteString(`</w:trPr>`)
		for c, column := range band {
			b.printf(`<w:tc><w:tcPr><w:tcW w:w="%d" w:type="dxa"/></w:tcPr><w:p><w:pPr><w:pStyle w:val="%s"/><w:keepNext w:val="%t"/><w:jc w:val="%s"/><w:rPr><w:sz w:val="%d"/></w:rPr></w:pPr>`,
				widths[c], style, keep, column.alignment, size)
			for _, run := range row[column.index] {
				b.run(run, size)
			}
			b.WriteString(`</w:p></w:tc>`)
		}
		b.WriteString(`</w:tr>`)
	}
	// Without a paragraph between them, Word joins two tables.
	b.WriteString(`</w:tbl><w:p><w:pPr><w:pStyle w:val="AfterTable"/></w:pPr></w:p>`)
}
