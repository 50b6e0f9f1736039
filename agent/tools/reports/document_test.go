package reports_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"txagent/agent/files"
	"txagent/agent/layout/marks"
	"txagent/agent/table"
	"txagent/agent/tools/reports"
	"txagent/agent/tools/robots"
	"txagent/store/msg"
)

const documentPart = "word/document.xml"

func (r rig) document(markdown string, tables ...string) string {
	return r.encode(map[string]any{"title": "Review", "markdown": markdown, "tables": tables})
}

func (r rig) written(markdown string, tables ...string) word {
	r.t.Helper()
	return r.word(r.run("export_docx", r.document(markdown, tables...)).File)
}

func TestMarkdownBecomesWordsOwnStyles(t *testing.T) {
	w := smallCell(t).written("# Review\n# One\nA **bold** *slanted* ~~old~~ `x*y`\nline\n\n### Three\n3. third\n   - [x] inner\n4. fourth\n\n" +
		"> quoted\n\n```cs\na;\n\tb;\n```\n\n| Robot | Time | Mid |\n|---|---|:-:|\n| a\\|b | 5.5 s | x |\n| c |\n")
	want := "\n[Title] Review\n[Heading1] One\n[Normal] A bold slanted old x*y↵line\n[Heading3] Three\n[ListParagraph] third\n[ListParagraph] ☑ inner" +
		"\n[ListParagraph] fourth\n[Quote] quoted\n[Code] a;↵→b;\n|Robot|Time|Mid\n|a|b|5.5 s|x\n|c||\n[AfterTable] "
	if w.text != want {
		t.Errorf("got %s", w.text)
	}
	inOrder(t, w.parts[documentPart], "<w:b/>", "bold", "<w:i/>", "slanted", "<w:strike/>", "old", "InlineCode",
		`<w:ilvl w:val="0"/><w:numId w:val="2"/>`, `<w:ilvl w:val="1"/><w:numId w:val="1"/>`,
		"<w:tblHeader/>", `"left"`, `"right"`, `"center"`, `w:orient="portrait"`)
	inOrder(t, w.parts["word/numbering.xml"], `w:numId="2"`, `<w:startOverride w:val="3"/>`)
	inOrder(t, w.parts["word/styles.xml"], `w:eastAsia="Microsoft YaHei"`, `"heading 1"`, "outlineLvl")
	inOrder(t, w.parts["word/footer.xml"], "Review", `"PAGE"`, `"NUMPAGES"`)
}

func TestTextStaysText(t *testing.T) {
	r := smallCell(t)
	for markdown, want := range map[string]string{
		"100*200*300 and 10~20, 30~40":     "100*200*300 and 10~20, 30~40",
		"**注意：**正文":                        "注意：正文",
		"010R01_WELD_2 <Robot> </w:t> a&b": "010R01_WELD_2 <Robot> </w:t> a&b",
		"<div>\n{title} {body}\n</div>":    "<div>↵{title} {body}↵</div>",
		`\*a\* &lt; \&amp; C:\Jobs`:        `*a* < &amp; C:\Jobs`,
		"[1]: source":                      "[1]: source",
		"[manual](file:///a.pdf)":          "manual (file:///a.pdf)",
		"a\x01b":                           "a\uFFFDb",
	} {
		if w := r.written(markdown); w.text != "\n[Title] Review\n[Normal] "+want || strings.Contains(w.parts["word/_rels/document.xml.rels"], "External") {
			t.Errorf("%q gives %q", markdown, w.text)
		}
	}
}

func TestAnyMarkdownKeepsItsWordsInAWellFormedDocument(t *testing.T) {
	r, random := smallCell(t), rand.New(rand.NewPCG(5, 5))
	marks := []string{"*", "**", "_", "`", "~~", "\n", "\n\n", "\n- ", "\n1. ", "\n> ", "\n# ", "\n    ", "<", "&", "[", "](", ")", "![", "\\", "注", " ", "\n---\n"}
	for range 60 {
		var markdown strings.Builder
		var words []string
		for i := range 12 {
			words = append(words, fmt.Sprintf("w%02d", i))
			markdown.WriteString(marks[random.IntN(len(marks))] + marks[random.IntN(len(marks))] + words[i])
		}
		text := r.written(markdown.String()).text
		if at := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(text, word) }); at >= 0 {
			t.Errorf("%q lost %s: %s", markdown.String(), words[at], text)
		}
	}
}

func TestTablesArePlacedOrAppendedInTheUsersLanguage(t *testing.T) {
	r := smallCell(t)
	first, second := table.New("name", "status", "reason", "x", "mine"), table.New("count")
	first.Add("ok", "near_limit", "J2 为 -8°，距限位 -5° 仅 3°", 1.25, true)
	first.Add("b", "odd", "my own", 0.1+0.2, nil)
	first.Note = robots.TextPointsInFrame.With("frame", marks.TextFrameWorld.With())
	a, b := r.save(first), r.save(second)
	result := r.run("export_docx", r.encode(map[string]any{"title": "评审", "markdown": "![可达](" + a + ")\n\n结论", "tables": []string{a, b}, "language": "zh"}))
	want := "\n[Title] 评审\n[Caption] 可达\n|名称|状态|原因|X 坐标|mine\n|ok|接近限位|J2 为 -8°，距限位 -5° 仅 3°|1.25|是\n|b|odd|my own|0.30|\n[AfterTable] " +
		"\n[Note] 位姿以世界坐标系为参考，单位为 mm 和度。\n[Normal] 结论\n[Caption] 表 2\n|数量\n[AfterTable] \n[Note] 此表没有数据行。"
	if got := r.word(result.File).text; got != want {
		t.Errorf("got %s", got)
	}
}

func TestALongTableSaysThatItIsCut(t *testing.T) {
	r, rows := smallCell(t), table.New("n")
	for i := range 1001 {
		rows.Add(i + 1)
	}
	result := r.run("export_docx", r.document("", r.save(rows)))
	text := r.word(result.File).text
	inOrder(t, text, "first 1000 of 1001 rows", "Excel", "\n|1000\n")
	lacks(t, text, "|1001")
	inOrder(t, result.Text, "first 1000 of the 1001 rows", "export_table")
}

func TestAWideTableTurnsThePageAndKeepsEveryColumn(t *testing.T) {
	r, rows := smallCell(t), &table.Table{Rows: [][]any{nil}}
	for i := range 70 {
		rows.Columns, rows.Rows[0] = append(rows.Columns, fmt.Sprint("c", i)), append(rows.Rows[0], 1000000+i)
	}
	w := r.written("", r.save(rows))
	inOrder(t, w.parts[documentPart], `<w:sz w:val="14"/>`, `w:orient="landscape"`)
	for i := range 70 {
		inOrder(t, w.text, fmt.Sprint("|", 1000000+i))
	}
	if parts := strings.Count(w.text, "\n|1000000|"); parts < 2 || parts != strings.Count(w.text, "[AfterTable]") {
		t.Errorf("the first column opens %d parts of %s", parts, w.text)
	}
}

func TestOnlyAPNGExportIsLoaded(t *testing.T) {
	r := demo(t)
	picture := r.run("capture_view", `{}`).File
	result := r.run("export_docx", r.document(fmt.Sprintf("![View](%s) ![](%[1]s) ![Disk](<%s>)", picture, filepath.ToSlash(r.path(picture)))))
	w := r.word(result.File)
	if w.parts["word/media/picture0.png"] != r.text(picture) || w.parts["word/media/picture1.png"] != "" || strings.Count(w.text, "[Picture] ") != 2 {
		t.Errorf("got %s", w.text)
	}
	inOrder(t, w.text, "[PictureCaption] View", "Picture not included: Disk")
	inOrder(t, result.Text, "left out")
	r.refuses("export_docx", r.document("![]("+result.File+")"), reports.TextDocxNotPNG)
	r.refuses("export_docx", r.document("![](f99)"), files.TextFileNotFound)
}

func TestDocumentNames(t *testing.T) {
	r := smallCell(t)
	inOrder(t, r.run("export_docx", `{"title": "ST010: 评审/初稿?", "markdown": ""}`).Text, "ST010_评审_初稿_2", ".docx")
	inOrder(t, r.run("export_docx", `{"title": "a", "markdown": "", "filename": "rev 1.2"}`).Text, "rev 1.2.docx")
	r.refuses("export_docx", `{"title": "a", "markdown": "", "filename": "a.pdf"}`, files.TextExportFormat)
	r.refuses("export_docx", `{"title": "a", "markdown": "", "filename": "../a"}`, files.TextExportName)
	r.refuses("export_docx", `{"title": "`+strings.Repeat("a", 201)+`", "markdown": ""}`, reports.TextDocxTitleTooLong)
}

func TestMarkdownPastALimitIsRefused(t *testing.T) {
	r := smallCell(t)
	for markdown, want := range map[string]msg.Entry{
		strings.Repeat("a", 600_000):                                 reports.TextDocxTooIntricate,
		strings.Repeat(">", 200) + "a":                               reports.TextDocxTooIntricate,
		strings.Repeat("- ", 200):                                    reports.TextDocxTooIntricate,
		strings.Repeat("|a", 100) + strings.Repeat("\nb", 100_000):   reports.TextDocxTooIntricate,
		strings.Repeat("|a", 200) + "\n" + strings.Repeat("|-", 200): reports.TextDocxTablesTooLarge,
		"| a | b |\n|---|---|\n| 1 | 2 |\n| 1 | 2 | would be lost |": reports.TextDocxRowTooWide,
	} {
		r.refuses("export_docx", r.document(markdown), want)
	}
}

func BenchmarkDocument(b *testing.B) {
	r := demo(b)
	for name, markdown := range map[string]string{
		"1000 rows":    "|a|b|c|d|\n|-|-|-|-|\n" + strings.Repeat("| WP1001 | 1234.5 | **ok** | some remark |\n", 1000),
		"open links":   strings.Repeat("[a](", 9_999),
		"open stars":   strings.Repeat("*a_ ", 4_999),
		"nested stars": "x" + strings.Repeat(" *a", 4_999) + strings.Repeat("a* ", 4_999),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r.run("export_docx", r.document(markdown))
			}
		})
	}
}
