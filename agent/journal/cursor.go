package journal

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	"txagent/store"
)

// readAtOnce bounds the events of one Read from the database.
const readAtOnce = 500

// Cursor is a place in a log. Its zero value is the start.
type Cursor struct {
	seq int64
	// stamp is the event's time. After a crash a number may be used again, and this tells the two apart.
	stamp  int64
	offset int // bytes of a streamed event's text
}

// After is the place after the event of a number.
func After(seq int64) Cursor { return Cursor{seq: seq, offset: math.MaxInt} }

// Seq is the number of the event before the place.
func (c Cursor) Seq() int64 { return c.seq }

// String is the event id that clients see.
func (c Cursor) String() string {
	return strconv.FormatInt(c.seq, 10) + "-" + strconv.FormatInt(c.stamp, 16) + "-" + strconv.Itoa(c.offset)
}

// Find reads an event id. It is not found unless the log continues from it with no gap or repeat.
func (j *Journal) Find(ctx context.Context, id string) (c Cursor, found bool, err error) {
	_, _ = fmt.Sscanf(id, "%d-%x-%d", &c.seq, &c.stamp, &c.offset) // the next line catches any failure
	if c.String() != id || c.offset < 0 {
		return c, false, nil
	}
	if c == (Cursor{}) {
		return c, true, nil
	}
	events, err := j.from(ctx, c.seq, 1)
	if err != nil || len(events) == 0 {
		return c, false, err
	}
	e := events[0]
	within := c.offset == e.ID.offset || c.offset < e.ID.offset && utf8.RuneStart(e.Text[c.offset])
	return c, e.ID.seq == c.seq && e.ID.stamp == c.stamp && within, nil
}

// Head is the place after everything so far.
func (j *Journal) Head() Cursor {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.recent) == 0 {
		return Cursor{}
	}
	return j.recent[len(j.recent)-1].ID
}

// Read returns events after c; call it again until there are none. Text that has grown
// meanwhile comes as one piece, so a slow reader catches up by itself.
func (j *Journal) Read(ctx context.Context, c Cursor) ([]Event, error) {
	events, err := j.from(ctx, c.seq, readAtOnce)
	if len(events) == 0 || events[0].ID.seq != c.seq {
		return events, err
	}
	if events[0].ID.offset <= c.offset {
		return events[1:], err
	}
	events[0].Text = events[0].Text[c.offset:]
	return events, err
}

// Each visits every event after c, and returns how far it got.
func (j *Journal) Each(ctx context.Context, c Cursor, visit func(*Event)) (Cursor, error) {
	for {
		events, err := j.Read(ctx, c)
		if err != nil || len(events) == 0 {
			return c, err
		}
		for i := range events {
			visit(&events[i])
		}
		c = events[len(events)-1].ID
	}
}

// from returns whole events, starting with seq.
func (j *Journal) from(ctx context.Context, seq int64, limit int) ([]Event, error) {
	if events, inMemory, err := j.recentFrom(seq, limit); inMemory {
		return events, err
	}
	rows, err := j.db.EventsFrom(ctx, j.conversation, seq, limit)
	if err != nil {
		return nil, err
	}
	return fromRows(rows)
}

func (j *Journal) recentFrom(seq int64, limit int) (events []Event, inMemory bool, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.closed != nil || len(j.recent) == 0 {
		return nil, true, j.closed
	}
	start := max(seq, 1) - j.recent[0].ID.seq
	if start < 0 {
		return nil, false, nil
	}
	tail := j.recent[min(start, int64(len(j.recent))):]
	return slices.Clone(tail[:min(limit, len(tail))]), true, nil
}

// Last returns a page of events from the end, oldest first, with the text so far of a
// running answer. Where it can, a page starts with a turn.
func (j *Journal) Last(ctx context.Context, page store.Page) (events []Event, next int64, err error) {
	unwritten := j.Append()
	if unwritten != nil && !store.Refused(unwritten) {
		return nil, 0, unwritten
	}
	rows, next, err := j.db.LastEvents(ctx, j.conversation, page)
	if err != nil {
		return nil, 0, err
	}
	slices.Reverse(rows)
	if events, err = fromRows(rows); err != nil {
		return nil, 0, err
	}
	if unwritten != nil && page.Before == 0 {
		if events, err = j.withUnsaved(ctx, events); err != nil {
			return nil, 0, err
		}
	}
	if start := slices.IndexFunc(events, func(e Event) bool { return e.Type == User && !e.Joined }); next != 0 && start > 0 {
		next = events[start].ID.seq
		events = events[start:]
	}
	return events, next, nil
}

// withUnsaved completes the last saved events with those that are only in memory.
func (j *Journal) withUnsaved(ctx context.Context, saved []Event) ([]Event, error) {
	var from int64
	if last := len(saved) - 1; last >= 0 {
		from = saved[last].ID.seq
		saved = saved[:last] // its text may have grown
	}
	rest, err := j.from(ctx, from, math.MaxInt32)
	return append(saved, rest...), err
}
