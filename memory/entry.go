package memory

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"txagent/store"
)

// Kind is the sort of an entry.
type Kind = store.MemoryKind

// The kinds.
const (
	KindNote    = store.MemoryNote
	KindFact    = store.MemoryFact
	KindGotcha  = store.MemoryGotcha
	KindSnippet = store.MemorySnippet
	KindMessage = store.MemoryMessage
)

// Where an entry came from.
const (
	SourceUser    = "user"
	SourceModel   = "model"
	SourceLesson  = "lesson"
	SourceAuto    = "auto"
	SourceImport  = "import"
	SourceStarter = "starter"
)

// The categories of facts that are treated apart.
const (
	Preference    = "preference"
	SceneConstant = "scene_constant"
)

// Categories lists those that a fact may have. A note's category is free.
var Categories = []string{Preference, SceneConstant, "api_fact", "workflow", "misc"}

// Limits, in characters.
const (
	MaxText = 4000
	MaxKey  = 200
	MaxCode = 64 << 10
)

// Entry is a note, a fact, a gotcha, a snippet or a past message.
type Entry store.MemoryEntry

// Text is all that the entry says, apart from its key.
func (e Entry) Text() string {
	return strings.Join(slices.DeleteFunc([]string{e.Description, e.Content, e.Correction}, func(s string) bool { return s == "" }), "\n")
}

// OfUnknownStudy reports whether the entry is a rule that was imported without its study. It
// is recalled nowhere until the user has saved it. Any other fact with no study holds in all.
func (e Entry) OfUnknownStudy() bool {
	return e.Kind == KindFact && e.Category == SceneConstant && e.Study == "" && e.Source == SourceImport
}

// Version names the entry as it reads now. It changes when its text does.
func (e Entry) Version() string {
	return fmt.Sprintf("%d.%s", e.ID, digest(e.Key + "\x00" + e.Category + "\x00" + e.Study + "\x00" + e.Text())[:8])
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// shownCode is the most characters of a snippet that the model gets without asking.
const shownCode = 500

// ForModel words the entry for the model. Its text is quoted, so that it cannot pose as more than data.
func (e Entry) ForModel() string {
	day := e.UpdatedAt.Format(time.DateOnly)
	switch e.Kind {
	case KindFact:
		about := e.Category
		if e.Study != "" {
			about += fmt.Sprintf(" of study %q", e.Study)
		} else if e.OfUnknownStudy() {
			about += " of an unknown study, may be stale"
		}
		return fmt.Sprintf("fact %d (%s, %s): %q", e.ID, about, day, e.Content)
	case KindNote:
		return fmt.Sprintf("note %q (%q, %s): %q", e.Key, e.Category, day, e.Content)
	case KindGotcha:
		if e.Correction == "" {
			return fmt.Sprintf("gotcha %q, unsolved: %q", e.Key, e.Content)
		}
		return fmt.Sprintf("gotcha %q: %q", e.Key, e.Correction)
	case KindSnippet:
		head := fmt.Sprintf("snippet %q (%s, worked %d times) %q", e.Key, e.Source, e.Count, e.Description)
		if utf8.RuneCountInString(e.Content) > shownCode {
			return head + ": get_snippet has its code"
		}
		return fmt.Sprintf("%s: %q", head, e.Content)
	default:
		return fmt.Sprintf("%s (%s): %q", e.Role, day, e.Content)
	}
}

// Check says why the entry cannot be saved, if it cannot.
func (e Entry) Check() error {
	contentLimit := MaxText
	switch e.Kind {
	case KindSnippet:
		contentLimit = MaxCode
	case KindFact:
		if !slices.Contains(Categories, e.Category) {
			return textMemoryBadChoice.With("field", "category", "choices", Categories)
		}
	case KindNote, KindGotcha:
	default:
		return textMemoryBadChoice.With("field", "kind", "choices", []string{"note", "fact", "gotcha", "snippet"})
	}
	for _, field := range []struct {
		name, text string
		limit      int
		needed     bool
	}{
		{"key", e.Key, MaxKey, e.Kind != KindFact},
		{"content", e.Content, contentLimit, e.Kind != KindGotcha},
		{"category", e.Category, MaxKey, false},
		{"study", e.Study, MaxText, false},
		{"description", e.Description, MaxText, false},
		{"correction", e.Correction, MaxText, false},
		{"code", e.Code, MaxCode, false},
		{"tags", strings.Join(e.Tags, " "), MaxText, false},
	} {
		if length := utf8.RuneCountInString(field.text); length > field.limit {
			return textMemoryTooLong.With("field", field.name, "count", length, "limit", field.limit)
		}
		if field.needed && strings.TrimSpace(field.text) == "" {
			return textMemoryEmpty.With("field", field.name)
		}
	}
	return nil
}

// identity is the same for two entries of a kind if one repeats the other.
func (e Entry) identity() string {
	switch e.Kind {
	case KindFact:
		return digest(e.Study + "\x00" + gist(e.Content))
	case KindSnippet:
		return strings.ToLower(e.Key)
	case KindGotcha: // a missing member has one number on a type and another on an instance
		return strings.Replace(e.Key, "CS0117:", "CS1061:", 1)
	default:
		return e.Key
	}
}

func (e Entry) row() store.MemoryRow {
	row := store.MemoryRow{MemoryEntry: store.MemoryEntry(e), Identity: e.identity()}
	row.Terms = indexTerms(e.Key, e.Category, strings.Join(e.Tags, " "), e.Text())
	if e.Kind == KindSnippet {
		row.Shape = shapeOf(e.Content)
	}
	return row
}

func entriesOf(rows []store.MemoryEntry, err error) ([]Entry, error) {
	entries := make([]Entry, len(rows))
	for i, row := range rows {
		entries[i] = Entry(row)
	}
	return entries, err
}
