package memory

import (
	"context"
	_ "embed" // for the starter set
	"slices"
	"strings"

	"txagent/store/msg"
)

// Mistake is a compile error or an exception.
type Mistake struct {
	// Signature is the error's number or class, a colon, and the Type.Member if it names one.
	Signature string
	Text      string
	Line      string // the code that it points at
}

// Hit counts each mistake of one run as a gotcha, and returns those gotchas.
func (m *Memory) Hit(mistakes []Mistake, conversation string) (hit []Entry, err error) {
	if err = m.seedFor(KindGotcha); err != nil {
		return nil, err
	}
	_, err = m.write(func(b *batch) error {
		b.HitIn = conversation
		for _, mistake := range mistakes {
			e := Entry{Kind: KindGotcha, Key: mistake.Signature, Content: msg.Clip(mistake.Text, MaxText-1), Source: SourceAuto, Conversation: conversation}
			if strings.HasSuffix(e.Key, ":") { // the cure for one missing bracket is not that for all
				e.Key += shapeOf(mistake.Line)[:8]
			}
			if slices.ContainsFunc(hit, func(other Entry) bool { return other.identity() == e.identity() }) {
				continue
			}
			old := b.twin(e)
			if old.ID != 0 {
				e = old
			}
			e.Count++
			e.Code = strings.TrimSpace(mistake.Line)
			b.put(e, old)
			hit = append(hit, e)
		}
		return nil
	})
	return hit, err
}

// Correct says what to write in place of a mistake, which need not have been made yet.
func (m *Memory) Correct(signature, correction, source, conversation string) (Entry, error) {
	correction = strings.TrimSpace(correction)
	if correction == "" {
		return Entry{}, textMemoryEmpty.With("field", "correction")
	}
	if err := m.seedFor(KindGotcha); err != nil {
		return Entry{}, err
	}
	return m.write(func(b *batch) error {
		e := Entry{Kind: KindGotcha, Key: strings.TrimSpace(signature)}
		old := b.twin(e)
		if old.ID != 0 {
			e = old
		}
		e.Correction = correction
		e.Source = source
		e.Conversation = conversation
		b.put(e, old)
		return nil
	})
}

// Unsolved lists the gotchas without a correction that a conversation ran into.
func (m *Memory) Unsolved(ctx context.Context, conversation string) ([]Entry, error) {
	return entriesOf(m.db.UnsolvedGotchas(ctx, conversation))
}

// starters has paragraphs of two lines: signatures, and the correction that they share.
//
//go:embed starters.txt
var starters string

const seededSetting = "memory.starters"

// seedFor adds the starter set when gotchas are first needed, once in a database's life.
func (m *Memory) seedFor(kinds ...Kind) error {
	if m.seeded.Load() || !slices.Contains(kinds, KindGotcha) {
		return nil
	}
	_, err := m.commit(func(b *batch) error {
		var done bool
		if err := b.db.Setting(b.ctx, seededSetting, &done); err != nil || done {
			return err
		}
		var entries []Entry
		for paragraph := range strings.SplitSeq(strings.ReplaceAll(starters, "\r", ""), "\n\n") {
			signatures, correction, _ := strings.Cut(strings.TrimSpace(paragraph), "\n")
			for signature := range strings.FieldsSeq(signatures) {
				entries = append(entries, Entry{Kind: KindGotcha, Key: signature, Correction: correction, Source: SourceStarter})
			}
		}
		b.Mark = seededSetting
		b.adopt(entries)
		return nil
	})
	m.seeded.Store(err == nil)
	return err
}
