package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"txagent/store/msg"
)

// Lost is what stands for bytes that an encoding has no character for.
const Lost = "\uFFFD"

// beyondASCII reports whether a wrong encoding could have garbled the text.
func beyondASCII(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// EncodingWarnings quote cells that may be garbled, for the reader to judge. A table that
// has none needs no warning, whatever its file held.
func (t *Table) EncodingWarnings() (warnings []*msg.Message) {
	for _, d := range t.Doubts.Decodings {
		if d.Lossy {
			if texts := t.samples(func(text string) bool { return strings.Contains(text, Lost) }); texts != "" {
				warnings = append(warnings, textTableGarbled.With("file", d.File, "encoding", d.Encoding, "texts", texts))
				continue
			}
		}
		if d.Guessed {
			if texts := t.samples(beyondASCII); texts != "" {
				warnings = append(warnings, textTableMayBeGarbled.With("file", d.File, "encoding", d.Encoding, "texts", texts))
			}
		}
	}
	return warnings
}

// samples quotes the first few different cells that fit, or is empty.
func (t *Table) samples(fit func(string) bool) string {
	const enough, longest = 3, 40
	var found []any
	for _, row := range t.Rows {
		for _, cell := range row {
			if text, _ := cell.(string); fit(text) && !slices.Contains(found, cell) {
				if found = append(found, cell); len(found) == enough {
					return QuoteRow(found, longest)
				}
			}
		}
	}
	return QuoteRow(found, longest)
}
