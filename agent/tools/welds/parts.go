package welds

import (
	"context"
	"maps"
	"slices"
	"strings"

	"txagent/agent/weldlist"
	"txagent/ps"
	"txagent/store/lazy"
)

// numbered matches a part's name such as "5101100_Floor": its number, and then words.
var numbered = lazy.Regexp(`^([^_ ]*\d{5}[^_ ]*)[_ ](?:\pL{3}|\p{Han})`)

// inThousands matches a number with separators, such as 5.101.100.
var inThousands = lazy.Regexp(`^\d{1,3}([,.'’\pZ]\d{3})+$`)

// partsFor reads the study's parts, by name. Lists give part numbers, so a number that is
// no part's name, and starts just one, is replaced by that name.
func (s setting) partsFor(ctx context.Context, list *weldlist.List) (map[string][]*ps.Object, error) {
	listing, err := s.Study.Read(ctx, ps.Query{All: true, Types: []ps.Type{ps.Part}})
	if err != nil {
		return nil, err
	}
	byName := map[string][]*ps.Object{}
	byNumber := map[string][]string{}
	for _, o := range listing.Objects {
		if found := numbered().FindStringSubmatch(o.Name); found != nil && byName[o.Name] == nil {
			byNumber[found[1]] = append(byNumber[found[1]], o.Name)
		}
		byName[o.Name] = append(byName[o.Name], o)
	}
	replaced := map[string]bool{}
	for i, w := range list.Welds {
		for n, part := range w.Parts {
			number := strings.TrimSuffix(part, ".0") // as pandas writes a column with gaps
			if byNumber[number] == nil && inThousands().MatchString(number) {
				number = strings.Join(strings.FieldsFunc(number, func(r rune) bool { return r < '0' || r > '9' }), "")
			}
			names := byNumber[number]
			if byName[number] != nil {
				names = []string{number}
			}
			if len(names) == 1 && byName[part] == nil {
				w.Parts[n] = names[0]
				replaced[part+" → "+names[0]] = true
			}
		}
		slices.Sort(w.Parts)
		list.Welds[i].Parts = slices.Compact(w.Parts)
	}
	if len(replaced) > 0 {
		list.Notes = append(list.Notes, some(textWeldPartsByNumber, slices.Sorted(maps.Keys(replaced))))
	}
	return byName, nil
}
