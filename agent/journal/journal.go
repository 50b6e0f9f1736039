package journal

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"txagent/store"
	"txagent/store/wake"
)

const (
	// saveTextAfter leaves the write itself time to finish within 100 ms.
	saveTextAfter = 75 * time.Millisecond
	// A streamed event is saved whole each time it grows, so a long answer is cut into several.
	maxPiece = 16 << 10
	// keptInMemory is how many saved events readers can have without a query.
	keptInMemory = 32
)

// Journal is the log of one conversation. An event is saved before it is announced;
// streamed text is the exception, and is saved at most 100 ms behind. So is what Report
// could not save.
type Journal struct {
	// Changed fires when there is more to read.
	Changed wake.Signal

	db           *store.DB
	conversation string

	writing sync.Mutex // orders new events and their writes; taken before mu
	saved   Cursor

	mu        sync.Mutex
	recent    []Event          // the end of the log, with all that is unsaved
	growing   *strings.Builder // the text of the last event, while it can grow
	saveTimer *time.Timer      // set while a save of text is due
	closed    error
}

// Open returns the log of a conversation that exists.
func Open(ctx context.Context, db *store.DB, conversation string) (*Journal, error) {
	rows, _, err := db.LastEvents(ctx, conversation, store.Page{Limit: 1})
	if err != nil {
		return nil, err
	}
	j := &Journal{db: db, conversation: conversation}
	j.recent, err = fromRows(rows)
	j.saved = j.Head()
	return j, err
}

// Append saves events in one transaction, then announces them.
func (j *Journal) Append(events ...Event) error { return j.AppendWith(nil, events...) }

// AppendWith also saves the conversation's own fields in that transaction.
func (j *Journal) AppendWith(record *store.Conversation, events ...Event) error {
	j.writing.Lock()
	defer j.writing.Unlock()
	return j.save(record, events)
}

// Report is AppendWith for what has happened whether or not the disk takes it. After an error
// the events are announced all the same, and go with the next write. record may be nil.
func (j *Journal) Report(record *store.Conversation, events ...Event) error {
	j.writing.Lock()
	defer j.writing.Unlock()
	err := j.save(record, events)
	if err != nil {
		j.mu.Lock()
		defer j.mu.Unlock()
		for _, e := range events {
			e.place(j.nextSeq(), time.Now())
			j.recent = append(j.recent, e)
		}
		j.Changed.Fire()
	}
	return err
}

func (j *Journal) save(record *store.Conversation, events []Event) error {
	unsaved, err := j.prepare(events)
	if err != nil || len(unsaved) == 0 && record == nil {
		return err
	}
	rows, err := toRows(unsaved)
	if err != nil {
		return err
	}
	if err = j.db.SaveEvents(j.conversation, rows, record); err != nil || len(unsaved) == 0 {
		return err
	}
	j.saved = unsaved[len(unsaved)-1].ID

	j.mu.Lock()
	defer j.mu.Unlock()
	j.recent = append(j.recent, unsaved[len(unsaved)-len(events):]...)
	j.recent = slices.Delete(j.recent, 0, max(len(j.recent)-keptInMemory, 0))
	if len(events) > 0 {
		j.Changed.Fire()
	}
	return nil
}

// prepare numbers new events, and returns them after the text that is not saved yet.
func (j *Journal) prepare(events []Event) (unsaved []Event, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for i := range j.recent {
		if id := j.recent[i].ID; id.seq > j.saved.seq || id.seq == j.saved.seq && id.offset > j.saved.offset {
			unsaved = append(unsaved, j.recent[i])
		}
	}
	for i, e := range events {
		j.growing = nil
		e.place(j.nextSeq()+int64(i), time.Now())
		unsaved = append(unsaved, e)
	}
	return unsaved, j.closed
}

func (j *Journal) nextSeq() int64 {
	if len(j.recent) == 0 {
		return 1
	}
	return j.recent[len(j.recent)-1].ID.seq + 1
}

// Stream announces a piece of text or reasoning at once.
func (j *Journal) Stream(kind Type, text string) {
	if text == "" || j.grow(kind, text) {
		return
	}
	j.writing.Lock()
	defer j.writing.Unlock()
	j.mu.Lock()
	e := Event{Type: kind}
	e.place(j.nextSeq(), time.Now())
	j.recent = append(j.recent, e)
	j.growing = new(strings.Builder)
	j.extend(text)
	j.mu.Unlock()
}

// grow adds to the last event if it can. It never waits for a write.
func (j *Journal) grow(kind Type, text string) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	fits := j.growing != nil && j.growing.Len() < maxPiece && j.recent[len(j.recent)-1].Type == kind
	if fits {
		j.extend(text)
	}
	return fits
}

func (j *Journal) extend(text string) {
	j.growing.WriteString(text)
	last := &j.recent[len(j.recent)-1]
	last.Text = j.growing.String()
	last.ID.offset = j.growing.Len()
	if j.saveTimer == nil {
		j.saveTimer = time.AfterFunc(saveTextAfter, j.saveText)
	}
	j.Changed.Fire()
}

func (j *Journal) saveText() {
	j.mu.Lock()
	j.saveTimer = nil
	closed := j.closed != nil
	j.mu.Unlock()
	// After a failure the text is still unsaved, and goes with the next write.
	if err := j.Append(); err != nil && !closed && !store.Refused(err) {
		slog.Error("an answer's text was not saved", "conversation", j.conversation, "error", err)
	}
}

// Close makes every later read and write fail with cause.
func (j *Journal) Close(cause error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.closed = cause
	j.Changed.Fire()
}

// Closed reports whether Close has been called.
func (j *Journal) Closed() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.closed != nil
}

// Import saves a whole conversation, dated as its record is, unless one has its id.
func Import(ctx context.Context, db *store.DB, record store.Conversation, events []Event) (added bool, err error) {
	if _, err = db.Conversation(ctx, record.ID); !store.TextConversationNotFound.Is(err) {
		return false, err
	}
	for i := range events {
		events[i].place(int64(i+1), record.UpdatedAt)
	}
	rows, err := toRows(events)
	if err == nil {
		err = db.ImportConversation(record, rows)
	}
	return err == nil, err
}
