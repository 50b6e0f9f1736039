package markdown

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	rendering "github.com/yuin/goldmark/renderer/html"
)

func TestPortableKeepsCodeAndDisarmsTheRest(t *testing.T) {
	for answer, want := range map[string]string{
		"a < b, <img src=x> `List<int>`":            "a < b, \\<img src=x> `List<int>`",
		`![a](http://h/a) \<b> \\<b>`:               `\![a](http://h/a) \<b> \\\<b>`,
		"```cs\nList<int> a;\n```\n<b>":             "```cs\nList<int> a;\n```\n\\<b>",
		"Cut off:\n```cs\nList<int> a":              "> Cut off:\n> ```cs\n> List<int> a",
		"[a](javascript:alert(1)) [b](https://h/b)": `[a]\(javascript:alert(1)) [b](https://h/b)`,
		"[a][x]\n\n[x]: file:///c:/a":               "[a][x]\n\n[x]\\: file:///c:/a",
	} {
		if got := Portable(answer); got != want {
			t.Errorf("%q became %q", answer, got)
		}
	}
}

func TestLiteralTextRendersAsItself(t *testing.T) {
	for _, plain := range []string{"# a *b* _c_ d_e __f__ `g` [h](http://i) <j> &amp; ~~k~~ \\", "1. a\n- b\n===\n> c\n| d |\n|---|", "```\n焊点_左_ 2) x"} {
		want := "<p>" + strings.ReplaceAll(html.EscapeString(plain), "\n", "<br>\n") + "</p>\n"
		if got := inOtherViewer(Literal(plain)); got != want {
			t.Errorf("%q renders as %q", plain, got)
		}
	}
}

// inOtherViewer renders plain CommonMark, and trusts all of it.
func inOtherViewer(source string) string {
	var out strings.Builder
	_ = goldmark.New(goldmark.WithRendererOptions(rendering.WithUnsafe())).Convert([]byte(source), &out)
	return out.String()
}

func TestAnExportLinksOnlyToTheWeb(t *testing.T) {
	active := regexp.MustCompile(`<img|<a href="([^h]|h[^t])`)
	random := rand.New(rand.NewPCG(3, 4))
	answers := []string{"[a](x`y) `[b](javascript:z)`", "[a]( <javascript:x> )", "[a](\nJAVASCRIPT:x)", "> [x]:\n> data:,a\n\n[x]", "[a](&#106;avascript:x)"}
	for range 3000 {
		answers = append(answers, randomMarkdown(random))
	}
	for _, answer := range answers {
		if shown := inOtherViewer(Portable(answer)); active.MatchString(shown) {
			t.Fatalf("%q is shown as %q", answer, shown)
		}
	}
}

func TestPathsKeepTheirBackslashes(t *testing.T) {
	for source, want := range map[string]string{
		`exports\_ST010`: "", `C:\_a\.git\#1\(old)\[x]\*.csv`: "", `\\nas\share\_ST010`: "", `..\..\_a`: "", `%APPDATA%\.x`: "",
		`导出\_左侧 and a\_b_`: "", `C:\My Files\`: "", `D:\`: "", `in C:\out\.`: "",
		"D:\\out\\\nnext": "D:\\out\\<br>\nnext", `**D:\out\**`: `<strong>D:\out\</strong>`, "`a\\_b`": `<code>a\_b</code>`,
		`ST010\_old`: "", `ST010\_old\a.csv`: "", `D:\ST010\_old`: "",
		`C:\\out\\_a`: `C:\out\_a`, `\_a\_ 2\*3 1\. a\|b`: "_a_ 2*3 1. a|b", "Note:\\\nnext": "Note:<br>\nnext",
	} {
		if want == "" {
			want = source
		}
		want = "<p>" + want + "</p>\n"
		if page := toHTML([]byte(source)); page != want {
			t.Errorf("%s is shown as %s", source, page)
		}
		if file := inOtherViewer(Portable(source)); !strings.Contains(source, "\n") && file != want {
			t.Errorf("%s is exported as %s", source, file)
		}
	}
}
