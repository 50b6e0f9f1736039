// Package toolsearch finds the tools that a user's words point to. It knows nothing but the
// tools' own words, in both languages, so a new tool is found with no list to edit.
package toolsearch

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"txagent/agent/tool"
	"txagent/memory"
	"txagent/store/msg"
)

// How much a word counts, by where it stands.
const (
	inTitle     = 1.0 // and in the name and the keywords
	inSentence  = 0.6
	inArguments = 0.3
	inFiles     = 0.5 // beside 1 in the message
	inOneHan    = 0.3 // for a lone Chinese character, which is seldom a whole word
)

const (
	maxFound = 14
	maxTerms = 400
	maxEnd   = 1000 // characters at each end of a long message, whose middle is pasted data
	// A tool needs this score, which one rare word of its description gives, and this share
	// of the best one's.
	leastScore = 2.0
	leastShare = 0.3
	sureScore  = 3.0
	// groupShare of the best score in a group goes to its other tools: a job seldom needs just one.
	groupShare = 0.2
)

// Index is the words of all tools. It never changes.
type Index struct {
	tools []*tool.Tool
	uses  map[string][]use // by term
}

type use struct {
	tool   int32
	weight float32
}

// New reads the words of one or more tools. Those that steer are left out: open_tools names all others.
func New(tools []*tool.Tool) *Index {
	tools = slices.DeleteFunc(slices.Clone(tools), func(t *tool.Tool) bool { return t.Steers })
	x := &Index{tools: tools, uses: map[string][]use{}}
	terms := termCache{}
	for i, t := range tools {
		weights := map[string]float32{}
		add := func(weight float32, texts ...string) {
			for _, term := range terms.of(texts) {
				weights[term] = max(weights[term], weight)
			}
		}
		add(inSentence, t.Description)
		add(inTitle, t.Name)
		for _, language := range []msg.Language{msg.English, msg.Chinese} {
			add(inTitle, t.Title.In(language), t.Keywords.In(language))
			add(inSentence, t.About.In(language))
			add(inArguments, argumentWords(t, language)...)
		}
		for term, weight := range weights {
			x.uses[term] = append(x.uses[term], use{int32(i), weight})
		}
	}
	return x
}

func argumentWords(t *tool.Tool, language msg.Language) (texts []string) {
	for _, label := range t.Labels(language) {
		texts = append(texts, label.Label, label.Help)
		for _, choice := range label.Choices {
			texts = append(texts, choice)
		}
	}
	return texts
}

// termCache stems each word once, since the first message waits for the index.
type termCache map[string][]string

func (c termCache) of(texts []string) (terms []string) {
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }) {
			if _, known := c[word]; !known {
				c[word] = memory.Terms(word)
			}
			terms = append(terms, c[word]...)
		}
	}
	return terms
}

// Found is the tools for a message, the likeliest first.
type Found struct {
	Tools []*tool.Tool
	// Sure says that more than a chance word points to the first.
	Sure bool
}

// Find ranks the tools for a message and the words of its files, and gives as many as there
// is room for. Core tools are ranked too, but take no room, since every request has them.
func (x *Index) Find(message, files string, room int) (found Found) {
	scores := make([]float64, len(x.tools))
	x.score(scores, message, 1)
	x.score(scores, files, inFiles)
	best := slices.Max(scores)
	found.Sure = best >= sureScore
	x.shareInGroups(scores)
	room = min(room, maxFound)
	take := func(t *tool.Tool) {
		if slices.Contains(found.Tools, t) || room == 0 {
			return
		}
		found.Tools = append(found.Tools, t)
		if t.Group != tool.Core {
			room--
		}
	}
	for rank, i := range ranked(scores) {
		if scores[i] < max(leastScore, leastShare*best) {
			break
		}
		take(x.tools[i])
		if rank < 2 && x.tools[i].Group != tool.Core {
			for _, next := range x.namedBy(x.tools[i]) {
				take(next)
			}
		}
	}
	return found
}

// score adds for each term of a text its weight in a tool, times its rarity among the tools.
func (x *Index) score(scores []float64, text string, factor float64) {
	if runes := []rune(text); len(runes) > 2*maxEnd {
		text = string(runes[:maxEnd]) + "\n" + string(runes[len(runes)-maxEnd:])
	}
	terms := memory.TellingTerms(text, maxTerms)
	for _, term := range terms {
		x.add(scores, term, factor)
	}
	for _, character := range hanOf(terms) {
		x.add(scores, character, factor*inOneHan)
	}
}

func (x *Index) add(scores []float64, term string, factor float64) {
	if len(term) == 1 || !strings.ContainsFunc(term, unicode.IsLetter) { // an axis or a number is a value
		return
	}
	uses, common := x.uses[term], 0.0
	for _, u := range uses {
		common += float64(u.weight)
	}
	rarity := math.Log(float64(len(x.tools)+1) / (common + 1))
	for _, u := range uses {
		scores[u.tool] += factor * float64(u.weight) * rarity
	}
}

// hanOf gives each Chinese character of some pairs once.
func hanOf(terms []string) (characters []string) {
	for _, r := range strings.Join(terms, "") {
		if unicode.Is(unicode.Han, r) && !slices.Contains(characters, string(r)) && !slices.Contains(terms, string(r)) {
			characters = append(characters, string(r))
		}
	}
	return characters
}

func (x *Index) shareInGroups(scores []float64) {
	best := map[string]float64{}
	for i, t := range x.tools {
		best[t.Group] = max(best[t.Group], scores[i])
	}
	for i, t := range x.tools {
		if t.Group != tool.Core && scores[i] > 0 {
			scores[i] += groupShare * (best[t.Group] - scores[i])
		}
	}
}

// ranked gives the indexes of the scores, the highest first.
func ranked(scores []float64) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return order
}

// namedBy gives the tools to which a tool's description sends the model, as for its next step.
func (x *Index) namedBy(t *tool.Tool) []*tool.Tool {
	return slices.DeleteFunc(slices.Clone(x.tools), func(other *tool.Tool) bool { return !strings.Contains(t.Description, other.Name) })
}
