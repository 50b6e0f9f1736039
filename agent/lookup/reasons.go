package lookup

import (
	"txagent/ps"
	"txagent/store/msg"
)

// Reasons gathers what was left out, by the reason. Its zero value is ready for use.
type Reasons struct {
	all    []*reason
	byText map[string]*reason
}

type reason struct {
	words *msg.Message
	count int
	paths []string
	named map[string]bool
}

// Add counts one more for a reason, and names the object unless that has been done.
func (r *Reasons) Add(words *msg.Message, o *ps.Object) {
	text := words.In(msg.English)
	path := PathOf(o)
	if r.byText == nil {
		r.byText = map[string]*reason{}
	}
	known := r.byText[text]
	if known == nil {
		known = &reason{words: words, named: map[string]bool{}}
		r.byText[text] = known
		r.all = append(r.all, known)
	}
	known.count++
	if !known.named[path] {
		known.named[path] = true
		known.paths = append(known.paths, path)
	}
}

// Notes fills an entry's {paths}, {count} and {reason}, once for each reason.
func (r *Reasons) Notes(entry msg.Entry) (lines []*msg.Message) {
	for _, known := range r.all {
		lines = append(lines, entry.With("paths", known.paths, "count", known.count, "reason", known.words))
	}
	return lines
}

// spelledOut is how many findings of a kind get a line. The table has them all.
const spelledOut = 8

// FirstOf keeps the first lines, and counts the rest.
func FirstOf(lines []*msg.Message) []*msg.Message {
	if len(lines) <= spelledOut {
		return lines
	}
	return append(lines[:spelledOut:spelledOut], textMoreInTable.With("count", len(lines)-spelledOut))
}
