package legacy

import (
	"context"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"txagent/memory"
	"txagent/store/msg"
)

type fact struct {
	Content, Category            string
	CreatedUtc, LastConfirmedUtc date
}

func (f fact) entry() (memory.Entry, bool) {
	if !slices.Contains(memory.Categories, f.Category) {
		f.Category = "misc"
	}
	return memory.Entry{Kind: memory.KindFact, Content: f.Content, Category: f.Category, CreatedAt: f.CreatedUtc.time(), UpdatedAt: f.LastConfirmedUtc.time()}, true
}

type gotcha struct {
	Signature, ErrorMessage, CodeSnippet, Correction string
	CreatedUtc, LastHitUtc                           date
	HitCount                                         int
}

func (g gotcha) entry() (memory.Entry, bool) {
	return memory.Entry{
		Kind: memory.KindGotcha, Key: g.Signature, Content: g.ErrorMessage, Code: g.CodeSnippet, Correction: g.Correction,
		Count: max(g.HitCount, 0), CreatedAt: g.CreatedUtc.time(), UpdatedAt: g.LastHitUtc.time(),
	}, true
}

// snippet leaves out SuccessCount, which counted fetches.
type snippet struct {
	Name, Description, Code string
	Tags                    []string
	CreatedUtc, LastUsedUtc date
}

func (s snippet) entry() (memory.Entry, bool) {
	return memory.Entry{
		Kind: memory.KindSnippet, Key: s.Name, Description: s.Description, Content: s.Code, Tags: s.Tags,
		CreatedAt: s.CreatedUtc.time(), UpdatedAt: s.LastUsedUtc.time(),
	}, true
}

type note struct {
	ID, Key, Category, Content *string
	CreatedAt, UpdatedAt       *date
}

func (n note) entry() (memory.Entry, bool) {
	if slices.Contains([]*string{n.ID, n.Key, n.Category, n.Content}, nil) || n.CreatedAt == nil || n.UpdatedAt == nil {
		return memory.Entry{}, false
	}
	return memory.Entry{Kind: memory.KindNote, Key: *n.Key, Category: *n.Category, Content: *n.Content, CreatedAt: n.CreatedAt.time(), UpdatedAt: n.UpdatedAt.time()}, true
}

// remembering imports a list whose entries convert, or else lack a field.
func remembering[T any](convert func(T) (memory.Entry, bool)) func(*importer, context.Context, source) error {
	return func(im *importer, _ context.Context, from source) error {
		var entries []memory.Entry
		each(im, from, func(index int, old T) {
			if entry, complete := convert(old); !complete {
				im.skip(from, index, textLegacyLacksField.With())
			} else if err := entry.Check(); err != nil {
				im.skip(from, index, msg.From(err))
			} else {
				entries = append(entries, entry)
			}
		})
		added, existing, err := im.Memory.Import(entries)
		from.count.Imported += added
		from.count.Existing += existing
		return err
	}
}

func (im *importer) notes(ctx context.Context, from source) error {
	var file struct{ Memories jsontext.Value }
	if err := decode(from.data, &file); err != nil {
		im.broken(from.name, err)
	} else {
		from.data = file.Memories
		return remembering(note.entry)(im, ctx, from)
	}
	return nil
}
