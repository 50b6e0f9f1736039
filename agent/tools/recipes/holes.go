package recipes

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"txagent/store/lazy"
	"txagent/store/msg"
)

// holePattern leaves alone the braces that C# has a use for, as in {{1, 2}} and "{{0}}".
var holePattern = lazy.Regexp(`\{\{\s*([\pL_][\pL\pN_. -]*?)\s*\}\}`)

// Hole gives the name in a text that is one hole and nothing else.
func Hole(text string) (name string, whole bool) {
	if match := holePattern().FindStringSubmatch(text); match != nil && match[0] == text {
		return match[1], true
	}
	return "", false
}

// value is what fills a hole.
type value struct {
	kind    string // a parameter's type
	content any    // nil if it was not given
	unmade  bool   // the table of a step that has given none
}

// text is the value as a part of a text.
func (v value) text() string {
	switch content := v.content.(type) {
	case nil:
		return ""
	case string:
		return content
	case float64:
		return strconv.FormatFloat(content, 'f', -1, 64)
	default:
		return encode(content)
	}
}

// filler fills the holes of one step, in one pass: a value is never searched for holes.
type filler struct {
	values map[string]value
	size   int
	err    error // the first
}

func (f *filler) fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

func (f *filler) take(name string) value {
	v, known := f.values[name]
	switch {
	case f.err != nil:
		return value{}
	case !known:
		f.fail(textRecipeUnfilled.With("hole", "{{"+msg.Clip(name, 70)+"}}"))
	case v.unmade:
		f.fail(textRecipeNoTable.With("hole", "{{"+name+"}}"))
	}
	f.size += len(v.text())
	if f.size > maxMegabytes<<20 {
		f.fail(textRecipeInputSize.With("megabytes", maxMegabytes))
	}
	return v
}

func (f *filler) misplaced(name string) { f.fail(textRecipeHolePlace.With("hole", "{{"+name+"}}")) }

// arguments fills a step's input. An argument or a list's item that is a missing
// parameter is left out.
func (f *filler) arguments(input map[string]any) map[string]any {
	filled := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(input)) {
		var argument any
		if source, isText := input[name].(string); isText && languages[name] != nil {
			argument = f.source(source, languages[name])
		} else {
			argument = f.fill(input[name])
		}
		if list, isList := argument.([]any); isList {
			argument = slices.DeleteFunc(slices.Clone(list), func(item any) bool { return item == nil })
		}
		if argument != nil {
			filled[name] = argument
		}
	}
	return filled
}

func (f *filler) fill(template any) any {
	switch t := template.(type) {
	case string:
		if name, whole := Hole(t); whole {
			return f.take(name).content
		}
		return replaceHoles(t, func(name string, _, _ int) string { return f.inText(name) })
	case []any:
		list := make([]any, len(t))
		for i, item := range t {
			list[i] = f.fill(item)
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for key, member := range t {
			if hole := holePattern().FindString(key); hole != "" {
				f.fail(textRecipeUnfilled.With("hole", msg.Clip(hole, 70)))
			}
			if member = f.fill(member); member != nil {
				object[key] = member
			}
		}
		return object
	default:
		return template
	}
}

func (f *filler) inText(name string) string {
	v := f.take(name)
	if v.kind == "array" {
		f.misplaced(name)
	}
	return v.text()
}

// replaceHoles calls with for each hole, in order.
func replaceHoles(text string, with func(name string, start, end int) string) string {
	var filled strings.Builder
	done := 0
	for _, at := range holePattern().FindAllStringSubmatchIndex(text, -1) {
		filled.WriteString(text[done:at[0]])
		filled.WriteString(with(text[at[2]:at[3]], at[0], at[1]))
		done = at[1]
	}
	return filled.String() + text[done:]
}
