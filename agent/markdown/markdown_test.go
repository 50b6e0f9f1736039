package markdown

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestRendering(t *testing.T) {
	const link = `target="_blank" rel="noopener noreferrer">`
	for _, c := range []struct{ name, source, want string }{
		{"bold beside Chinese punctuation", "**注意：**夹具**“FX010”**悬空", "<strong>注意：</strong>夹具<strong>“FX010”</strong>悬空"},
		{"bold after a full-width bracket", "**高度（mm）**35", "<strong>高度（mm）</strong>35"},
		{"names keep their underscores", "WP_10_L 和 焊点_左_1", "WP_10_L 和 焊点_左_1"},
		{"sizes keep their stars", "100*200*300", "100*200*300"},
		{"ranges keep their tildes", "10~20 和 30~40, ~~old~~", "10~20 和 30~40, <del>old</del>"},
		{"line breaks stay", "a\nb", "a<br>\nb"},
		{"tables align without styles", "|z|\n|-:|\n|1|", `<td align="right">1</td>`},
		{"inline HTML", "a <b onclick=x>b</b>", "a &lt;b onclick=x&gt;b&lt;/b&gt;"},
		{"block HTML", "<script>\nalert(1)\n</script>", "&lt;script&gt;<br>\nalert(1)"},
		{"web link", "[a](https://example.invalid/?a=1&b=\"2)", `href="https://example.invalid/?a=1&amp;b=%222"`},
		{"autolink", "<http://example.invalid>", link + "http://example.invalid</a>"},
		{"image", "![cell](http://example.invalid/a.png)", link + "cell</a>"},
		{"script link", "[a](javascript:alert(1))", "<p>a (javascript:alert(1))</p>"},
		{"link into the daemon", "[a](/api/status)", "<p>a (/api/status)</p>"},
		{"other scheme", "<file:///c:/a>", "<p>&lt;file:///c:/a&gt;</p>"},
		{"link definition", "[1]: WP1001", "<p>[1]: WP1001</p>"},
	} {
		if got := render(Answer{Text: c.source}).Settled; !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q in it", c.name, got, c.want)
		}
	}
}

func randomMarkdown(random *rand.Rand) string {
	pieces := []string{
		"\n", "\n", "\n\n", "\n\n", "\r\n", "word", "焊点：", " ", "    ", "\t", "# ", "- ", "1. ", "2", "> ", "```", "~~~", "---", "===", "**", "*", "_", "`",
		"|a|b|\n|-|-|\n", "|", "[", "]", "[ ] ", "![", "](http://a.invalid)", "](javascript:x)", "<", ">", "<img src=x>", `"`, "&#x3c;", "\\",
	}
	var source strings.Builder
	for range random.IntN(40) {
		source.WriteString(pieces[random.IntN(len(pieces))])
	}
	return source.String()
}

func TestOnlyHarmlessTagsComeOut(t *testing.T) {
	harmless := regexp.MustCompile(`</?(p|br|hr|h[1-6]|ul|ol|li|em|strong|del|code|pre|blockquote|table|thead|tbody|tr|th|td|a)( (start|align|class)="[^"<>]*")?>` +
		`|<input( checked="")? disabled="" type="checkbox">|<a href="https?://[^"<>]*" title="[^"<>]*" target="_blank" rel="noopener noreferrer">`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		source := randomMarkdown(random)
		if rest := harmless.ReplaceAllString(toHTML([]byte(source)), ""); strings.ContainsAny(rest, "<>") {
			t.Fatalf("%q leaves %q", source, rest)
		}
	}
}

// stream renders source as the page does, some characters at a time.
func stream(source string, step int) (html string, longest int) {
	var tail string
	for runes := []rune(source); len(runes) > 0; {
		n := min(step, len(runes))
		tail, runes = tail+string(runes[:n]), runes[n:]
		longest = max(longest, len(tail))
		part := render(Answer{Text: tail, Growing: true})
		html += part.Settled
		tail = strings.SplitN(tail, "\n", part.Lines+1)[part.Lines]
	}
	return html + render(Answer{Text: tail}).Settled, longest
}

func TestStreamingEndsLikeTheWholeAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1500 {
		source := randomMarkdown(random)
		got, _ := stream(source, 1+random.IntN(8))
		if want := toHTML([]byte(source)); got != want {
			t.Fatalf("%q\nstreamed %q\nwhole    %q", source, got, want)
		}
	}
}

const section = "## ST010\n\nThe fixture **FX010** floats 35 mm above the floor.\n\n- one\n- two\n\n| name | z |\n|---|--:|\n| FX010 | 35 |\n\n"

func TestSettledTextIsNotSentAgain(t *testing.T) {
	if _, longest := stream(strings.Repeat(section, 100), 20); longest > len(section) {
		t.Errorf("a request held %d bytes, more than one section", longest)
	}
}

func hostileAnswers() map[string]string {
	const n = 20_000
	return map[string]string{
		"quotes":     strings.Repeat(">", n),
		"lists":      strings.Repeat("- ", n),
		"brackets":   strings.Repeat("[a](", n),
		"images":     strings.Repeat("![[]()", n),
		"emphasis":   strings.Repeat("*a_ ", n),
		"backticks":  strings.Repeat("\\``", n),
		"angles":     strings.Repeat("<a", n),
		"wide table": strings.Repeat("|a", 5000) + "\n" + strings.Repeat("|-", 5000) + "\n" + strings.Repeat("a\n", n),
		"long table": "|a|\n|-|\n" + strings.Repeat("|`\\|`|\n", n),
		"paragraphs": strings.Repeat("*a*\n\n", n),
		"lines":      strings.Repeat("-|\n", n),
		"huge":       strings.Repeat("<a> ", maxBytes),
	}
}

func TestHostileAnswersStayInProportionAndKeepTheirEnd(t *testing.T) {
	for name, source := range hostileAnswers() {
		got := render(Answer{Text: source + "end", Growing: true})
		if html := got.Settled + got.Open; len(html) > 10*len(source) || !strings.Contains(html, "end") || strings.Contains(html, "<a") {
			t.Errorf("%s: %d bytes became %d, ending in %q", name, len(source), len(html), html[len(html)-40:])
		}
	}
}

func TestBatches(t *testing.T) {
	got, err := Render(Request{Answers: []Answer{{Text: "*a*"}, {Text: "b\n\nc\nd", Growing: true}}})
	want := [2]Rendered{{Settled: "<p><em>a</em></p>\n"}, {Settled: "<p>b</p>\n", Lines: 2, Open: "<p>c<br>\nd</p>\n"}}
	if err != nil || [2]Rendered(got.Answers) != want {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := Render(Request{Answers: make([]Answer, maxAnswers+1)}); !textTooManyAnswers.Is(err) {
		t.Errorf("too many answers gave %v", err)
	}
}

func BenchmarkRender(b *testing.B) {
	answers := hostileAnswers()
	answers["20,000 words"] = strings.Repeat(section, 800)
	for name, source := range answers {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				render(Answer{Text: source})
			}
		})
	}
}
