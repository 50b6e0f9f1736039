package msg

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
)

// Language is English or Chinese.
type Language int

// The languages of the catalogue.
const (
	English Language = iota
	Chinese
)

// Negotiate picks the language for an Accept-Language header.
func Negotiate(header string) Language {
	wanted, _, _ := language.ParseAcceptLanguage(header) // a bad header asks for nothing
	for _, tag := range wanted {
		switch base, _ := tag.Base(); base.String() {
		case "zh":
			return Chinese
		case "en":
			return English
		}
	}
	return English
}

type wording struct{ one, many, chinese string }

var catalogue = map[Entry]wording{}

// Define adds a text with holes like {name}.
func Define(key Entry, english, chinese string) Entry {
	return DefineCounted(key, english, english, chinese)
}

// DefineCounted adds a text whose English depends on whether {count} is one.
func DefineCounted(key Entry, one, many, chinese string) Entry {
	if _, taken := catalogue[key]; taken {
		panic("msg: two entries have the key " + key)
	}
	catalogue[key] = wording{one, many, chinese}
	return key
}

// Under gives the entry's words a second key, which the HTTP API reports as code.
func (e Entry) Under(code string) Entry {
	words := catalogue[e]
	return DefineCounted(Entry(code)+"."+e, words.one, words.many, words.chinese)
}

// In puts the message into words.
func (m *Message) In(lang Language) string {
	words, known := catalogue[m.Key]
	if term, is := strings.CutPrefix(string(m.Key), termMark); is {
		words, known = terms()[term]
	} else if term, is = strings.CutPrefix(string(m.Key), cellMark); is {
		words, known = terms()[term]
		words.many = term
	}
	text := words.many
	switch {
	case !known:
		return fmt.Sprint(m.Key, m.Values)
	case lang == Chinese:
		text = words.chinese
	case m.Values["count"] == "1":
		text = words.one
	}
	holes := make([]string, 0, 2*(len(m.Values)+len(m.Parts)))
	for name, value := range m.Values {
		holes = append(holes, "{"+name+"}", value)
	}
	for name, part := range m.Parts {
		holes = append(holes, "{"+name+"}", part.In(lang))
	}
	return strings.NewReplacer(holes...).Replace(text)
}
