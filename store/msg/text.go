package msg

// Text is fixed words in English and then Chinese, such as a tool's title. It has no holes
// and is never stored, so unlike an Entry it needs no key.
type Text [2]string

// In picks the words of a language.
func (t Text) In(lang Language) string { return t[lang] }
