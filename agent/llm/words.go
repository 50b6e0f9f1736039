package llm

import "strings"

const (
	thinkOpen  = "<think>"
	thinkClose = "</think>"
	blanks     = " \t\r\n"
	maxHeld    = 256 // bytes of blanks that may precede a tag
)

type phase int

const (
	opening   phase = iota // too little content yet to tell whether it starts with a tag
	inThought              // between the tags
	leaving                // in the blanks after the closer
	untagged               // no opener came, but a closer may: some templates write the opener themselves
	answering
)

// words sorts a reply into reasoning and text, and passes both on. Servers without a
// reasoning parser leave the reasoning at the start of the content, in think tags.
type words struct {
	listener        Listener
	text, reasoning strings.Builder
	phase           phase
	held            string // may be the start of a tag
}

func (w *words) shown() Reply { return Reply{Text: w.text.String(), Reasoning: w.reasoning.String()} }

func (w *words) think(piece string) {
	if piece != "" {
		w.reasoning.WriteString(piece)
		tell(w.listener.Reasoning, piece)
	}
}

func (w *words) say(piece string) {
	if piece != "" {
		w.text.WriteString(piece)
		tell(w.listener.Text, piece)
	}
}

func (w *words) content(piece string) {
	piece = w.held + piece
	w.held = ""
	switch w.phase {
	case opening:
		w.open(piece)
	case inThought:
		w.seekCloser(piece)
	case leaving:
		if piece = strings.TrimLeft(piece, blanks); piece != "" {
			w.enter(answering, piece)
		}
	case untagged:
		w.seekBareCloser(piece)
	case answering:
		w.say(piece)
	}
}

func (w *words) enter(next phase, rest string) {
	w.phase = next
	w.content(rest)
}

func (w *words) open(piece string) {
	start := strings.TrimLeft(piece, blanks)
	switch {
	case strings.HasPrefix(start, thinkOpen):
		w.enter(inThought, start[len(thinkOpen):])
	case strings.HasPrefix(start, thinkClose):
		w.enter(leaving, start[len(thinkClose):])
	case len(piece) < maxHeld && (strings.HasPrefix(thinkOpen, start) || strings.HasPrefix(thinkClose, start)):
		w.held = piece
	default:
		w.enter(untagged, piece)
	}
}

func (w *words) seekCloser(piece string) {
	thought, rest, closed := strings.Cut(piece, thinkClose)
	if i := strings.LastIndexByte(thought, '<'); !closed && i >= 0 && strings.HasPrefix(thinkClose, thought[i:]) {
		thought, w.held = thought[:i], thought[i:]
	}
	w.think(thought)
	if closed {
		w.enter(leaving, rest)
	}
}

// seekBareCloser shows the text at once, and takes it back if it proves to be reasoning.
func (w *words) seekBareCloser(piece string) {
	from := max(0, w.text.Len()-len(thinkClose))
	w.say(piece)
	text := w.text.String()
	at := strings.Index(text[from:], thinkClose)
	if at < 0 {
		return
	}
	thought, rest := text[:from+at], text[from+at+len(thinkClose):]
	quoted := strings.TrimRight(thought, " `'\"“") != thought || strings.Contains(thought, thinkOpen)
	if quoted || w.reasoning.Len() > 0 {
		w.phase = answering
		return
	}
	tell(w.listener.Retry, nil)
	w.text.Reset()
	w.think(thought)
	w.enter(leaving, rest)
}

// flush lets go of what turned out to be no tag.
func (w *words) flush() {
	if w.phase == inThought {
		w.think(w.held)
	} else {
		w.say(w.held)
	}
}
