package msg

import (
	"maps"
	"slices"
	"strings"
)

const hintDetail = "hint"

// Hint adds advice on tools and arguments, in English. The model reads it, and programs find
// it among an error's details. People are not shown it.
func (m *Message) Hint(advice string) *Message {
	if m == nil {
		return nil
	}
	return m.Detail(hintDetail, advice)
}

// ForModel puts each message on a line, in English, followed by its hints.
func (l Lines) ForModel() string {
	texts := make([]string, len(l))
	for i, m := range l {
		texts[i] = strings.Join(m.addHints([]string{m.In(English)}), " ")
	}
	return strings.Join(texts, "\n")
}

func (m *Message) addHints(texts []string) []string {
	for _, name := range slices.Sorted(maps.Keys(m.Parts)) {
		texts = m.Parts[name].addHints(texts)
	}
	if hint, has := m.Details[hintDetail].(string); has && !slices.Contains(texts, hint) {
		texts = append(texts, hint)
	}
	return texts
}
