package memory

import (
	"strings"

	"txagent/store"
)

// Fact is something to remember. One with a Study is recalled only in that study.
type Fact struct {
	Category, Content, Study, Source, Conversation string
	// Replaces is the id of a fact that no longer holds, or zero.
	Replaces int64
}

// AddFact saves a fact. A repeat refreshes the old one and is not new.
func (m *Memory) AddFact(f Fact) (entry Entry, isNew bool, err error) {
	e := Entry{Kind: KindFact, Category: f.Category, Content: strings.TrimSpace(f.Content), Study: f.Study, Source: f.Source, Conversation: f.Conversation}
	if err = e.Check(); err != nil {
		return Entry{}, false, err
	}
	if f.Category == SceneConstant && f.Study == "" {
		return Entry{}, false, textMemoryNeedsStudy.With()
	}
	entry, err = m.write(func(b *batch) error {
		old := b.twin(e)
		isNew = old.ID == 0
		if !isNew {
			e = refreshed(old, e)
		}
		if f.Replaces != 0 && f.Replaces != old.ID {
			return m.replace(b, f.Replaces, e, old)
		}
		b.put(e, old)
		return nil
	})
	return entry, isNew, err
}

// refreshed keeps where the fact first came from. A lesson only confirms it.
func refreshed(old, repeat Entry) Entry {
	old.Count++
	if repeat.Source != SourceLesson {
		old.Content = repeat.Content
		if old.Category != Preference { // which is always recalled, and must not quietly cease to be
			old.Category = repeat.Category
		}
	}
	return old
}

func (m *Memory) replace(b *batch, id int64, e, twin Entry) error {
	outdated := []Entry{b.found(b.db.Memory(b.ctx, id))}
	switch old := outdated[0]; {
	case old.Kind != KindFact:
		return TextMemoryNoFact.With("fact", id)
	case old.Study != "" && e.Study != "" && old.Study != e.Study:
		return textMemoryOtherStudy.With("id", id, "study", old.Study)
	case twin.ID == 0:
		b.put(e, old)
		return nil
	}
	// The new text is known already, so that entry takes over the history of the other.
	err := m.WithEarlier(b.ctx, outdated)
	e.Earlier = outdated[0].Earlier
	e.Earlier = append(e.Earlier, store.EarlierText{Text: outdated[0].Content, Until: now()})
	b.Delete = append(b.Delete, id)
	b.put(e, twin)
	return err
}
