package scene

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"txagent/agent/lookup"
	"txagent/store/lazy"
	"txagent/store/msg"
)

// Limits, in characters.
const (
	maxPattern = 1000
)

func compile(pattern string) (*regexp.Regexp, error) {
	if utf8.RuneCountInString(pattern) > maxPattern {
		return nil, TextPatternTooLong.With("limit", maxPattern)
	}
	re, err := regexp.Compile(pattern)
	if err != nil {
		return nil, TextBadPattern.With("cause", msg.Clip(err.Error(), 200))
	}
	return re, nil
}

// replacer gives an object's new name, if its name matches.
type replacer func(name string) (_ string, matches bool)

func replacePrefix(old, replacement string) replacer {
	return func(name string) (string, bool) {
		rest, matches := strings.CutPrefix(name, old)
		return replacement + rest, matches
	}
}

func replaceSuffix(old, replacement string) replacer {
	return func(name string) (string, bool) {
		rest, matches := strings.CutSuffix(name, old)
		return rest + replacement, matches
	}
}

func replacePattern(pattern, replacement string) (replacer, error) {
	re, err := compile(pattern)
	if err != nil {
		return nil, err
	}
	template, err := bracedTemplate(re, replacement)
	return func(name string) (string, bool) {
		if !re.MatchString(name) {
			return name, false
		}
		return re.ReplaceAllString(name, template), true
	}, err
}

// groupReference also matches \1, which is another dialect's way to write $1.
var groupReference = lazy.Regexp(`\$\$|\$\{[^}]*\}|\$\d+|\$[\pL_][\pL\d_]*|\\\d`)

// bracedTemplate guards against two habits of Go's: it reads $1_x as the group "1_x",
// and it replaces an unknown group with nothing.
func bracedTemplate(re *regexp.Regexp, replacement string) (template string, err error) {
	template = groupReference().ReplaceAllStringFunc(replacement, func(reference string) string {
		if reference == "$$" {
			return reference
		}
		name := strings.Trim(reference, "${}")
		group, notNumber := strconv.Atoi(name)
		if notNumber != nil {
			group = re.SubexpIndex(name)
		}
		if group < 0 || group > re.NumSubexp() {
			err = TextUnknownRegexGroup.With("reference", lookup.Short(reference), "count", re.NumSubexp())
		}
		return fmt.Sprintf("${%d}", group)
	})
	return template, err
}

var numberHole = lazy.Regexp(`\{n(:[^}]*)?\}`)

// numbering gives the function that fills each {n} and {n:3} of a template.
func numbering(template string) (func(n int) string, error) {
	holes := 0
	format := numberHole().ReplaceAllStringFunc(strings.ReplaceAll(template, "%", "%%"), func(hole string) string {
		width := 1
		var err error
		if hole != "{n}" {
			width, err = strconv.Atoi(hole[len("{n:") : len(hole)-1])
		}
		if err != nil || width < 1 || width > 9 {
			return hole
		}
		holes++
		return fmt.Sprintf("%%0%d[1]d", width)
	})
	if holes == 0 || numberHole().MatchString(format) {
		return nil, TextBadNumbering.With()
	}
	return func(n int) string { return fmt.Sprintf(format, n) }, nil
}
