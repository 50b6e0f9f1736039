package store

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"txagent/store/msg"
)

// ChangeID numbers a change. Users see it as "c12".
type ChangeID int64

// ParseChangeID reads "c12".
func ParseChangeID(text string) (ChangeID, error) {
	number, err := strconv.ParseInt(strings.TrimPrefix(strings.ToLower(text), "c"), 10, 64)
	if err != nil {
		return 0, TextChangeNotFound.With("id", msg.Clip(text, 40))
	}
	return ChangeID(number), nil
}

func (id ChangeID) String() string { return "c" + strconv.FormatInt(int64(id), 10) }

// MarshalText gives the form that users see.
func (id ChangeID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// ChangeStatus is what is known of a change's effect on the study.
type ChangeStatus string

// The statuses.
const (
	Pending ChangeStatus = "pending"
	Applied ChangeStatus = "applied"
	Partial ChangeStatus = "partial"
	Failed  ChangeStatus = "failed"
	Unknown ChangeStatus = "unknown"
)

// Change is a job that was let through to PS.
type Change struct {
	ID           ChangeID     `json:"id"`
	Time         time.Time    `json:"time"`
	Tool         string       `json:"tool"`
	Summary      *msg.Message `json:"summary"`
	Total        int          `json:"total"`
	Status       ChangeStatus `json:"status"`
	Study        string       `json:"study"`
	Conversation string       `json:"conversation"`
	Revertible   bool         `json:"revertible"`
	Reverts      ChangeID     `json:"reverts,omitzero"`
	RevertState  `json:",inline"`

	Job    string `json:"-"`
	Call   string `json:"-"`
	Fake   bool   `json:"-"`
	Listed bool   `json:"-"`
	Partly bool   `json:"-"` // a revert that left out some objects
}

// Window is the id of the PS window that the change was made in, and empty for one of TxAgent's own data.
func (c *Change) Window() string { return c.Job[:max(0, strings.LastIndexByte(c.Job, '/'))] }

const selectChanges = `
SELECT id, time, tool, summary, total, status, study, conversation, revertible, coalesce(reverts, 0), partly, job, call, fake, listed
FROM changes `

func (c *Change) fields() []any {
	return []any{
		&c.ID, micros{&c.Time}, &c.Tool, asJSON{&c.Summary}, &c.Total, &c.Status, &c.Study, &c.Conversation,
		&c.Revertible, &c.Reverts, &c.Partly, &c.Job, &c.Call, &c.Fake, &c.Listed,
	}
}

// BeginChange syncs a decision, its plan and its job's id before the job is queued. After an
// error, the change has an ID only if it is on record all the same.
func (db *DB) BeginChange(c *Change, plan any, decision AuditEntry) error {
	c.Time = time.Now()
	c.Status = Pending
	err := db.write(func(w *writer) {
		c.ID = ChangeID(w.exec(`
			INSERT INTO changes (time, job, tool, caller, conversation, call, study, fake, status, summary, total, revertible, listed, reverts, partly)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?)`,
			c.Time.UnixMicro(), c.Job, c.Tool, decision.Caller, c.Conversation, c.Call, c.Study, c.Fake, c.Status,
			asJSON{c.Summary}, c.Total, c.Revertible, c.Listed, c.Reverts, c.Partly))
		w.exec(`INSERT INTO change_plans VALUES (?, ?, ?)`, c.ID, string(decision.Arguments), asPacked{plan})
		decision.Change = c.ID
		w.audit(decision)
	})
	if err != nil {
		c.ID = 0
		return err
	}
	return db.Sync()
}

// SettleChange syncs a change's outcome, its audit entry and PS's answer, which may be nil.
func (db *DB) SettleChange(id ChangeID, status ChangeStatus, detail *msg.Message, answer any) error {
	outcome := map[ChangeStatus]AuditStatus{Applied: AuditApplied, Partial: AuditFailed, Failed: AuditFailed, Unknown: AuditUnknown}[status]
	return db.writeSynced(func(w *writer) {
		w.exec(`UPDATE changes SET status = ? WHERE id = ?`, status, id)
		w.exec(`INSERT OR REPLACE INTO change_answers VALUES (?, ?)`, id, asJSON{answer})
		w.exec(`
			INSERT INTO audit (time, tool, status, caller, conversation, study, approval, change, detail, arguments)
			SELECT ?, tool, ?, caller, conversation, study, '', id, ?, arguments
			FROM changes JOIN change_plans ON change = id WHERE id = ?`,
			time.Now().UnixMicro(), outcome, asJSON{detail}, id)
	})
}

// Change finds a change by its id.
func (db *DB) Change(ctx context.Context, id ChangeID) (Change, error) {
	found, err := db.changesWhere(ctx, `id = ?`, id)
	if len(found) == 0 {
		return Change{}, cmp.Or(err, error(TextChangeNotFound.With("id", id)))
	}
	return found[0], err
}

func (db *DB) changesWhere(ctx context.Context, condition string, args ...any) ([]Change, error) {
	changes, err := selectAll(ctx, db, (*Change).fields, selectChanges+`WHERE `+condition, args...)
	if err != nil {
		return nil, err
	}
	return changes, db.setRevertStates(ctx, changes)
}

// ChangeOfJob finds the change that a job made. Its ID is zero if there is none.
func (db *DB) ChangeOfJob(ctx context.Context, job string) (Change, error) {
	return selectOne(ctx, db, nil, (*Change).fields, selectChanges+`WHERE job = ?`, job)
}

// ChangesOfCall lists the changes that a model's call made, oldest first; only a recipe makes
// several. Some models reuse the ids of their calls, hence since.
func (db *DB) ChangesOfCall(ctx context.Context, conversation, call string, since time.Time) ([]Change, error) {
	return db.changesWhere(ctx, `conversation = ? AND call = ? AND time >= ? ORDER BY id`, conversation, call, since.UnixMicro())
}

// ChangePlan reads what BeginChange and SettleChange were given. Without an answer,
// answer is left alone.
func (db *DB) ChangePlan(ctx context.Context, id ChangeID, plan, answer any) error {
	_, err := selectOne(ctx, db, TextChangeNotFound.With("id", id),
		func(*struct{}) []any { return []any{asJSON{plan}, asJSON{answer}} },
		`SELECT plan, answer FROM change_plans LEFT JOIN change_answers USING (change) WHERE change = ?`, id)
	return err
}

// PendingChanges lists the changes that have no outcome.
func (db *DB) PendingChanges(ctx context.Context) ([]Change, error) {
	return selectAll(ctx, db, (*Change).fields, selectChanges+`WHERE status = 'pending'`)
}

// UnknownJobs lists the jobs for one PS window whose outcome is unknown.
func (db *DB) UnknownJobs(ctx context.Context, window string) ([]string, error) {
	// Their ids begin with the window's and a slash, and "0" is the next character.
	return selectAll(ctx, db, whole[string], `SELECT job FROM changes WHERE job > ? AND job < ? AND status = 'unknown'`, window+"/", window+"0")
}

// Changes lists the changes of every study, newest first.
func (db *DB) Changes(ctx context.Context, page Page) (changes []Change, next int64, err error) {
	changes, next, err = selectPage(ctx, db, page, (*Change).fields, func(c Change) int64 { return int64(c.ID) },
		selectChanges+`WHERE listed AND id < ? ORDER BY id DESC LIMIT ?`)
	if err != nil {
		return nil, 0, err
	}
	return changes, next, db.setRevertStates(ctx, changes)
}

// ChangesNamed lists those of some changes, such as "c12", that there are, newest first.
func (db *DB) ChangesNamed(ctx context.Context, names []string) ([]Change, error) {
	var ids []int64
	for _, name := range names {
		if id, err := ParseChangeID(strings.TrimSpace(name)); err == nil {
			ids = append(ids, int64(id))
		}
	}
	return db.changesWhere(ctx, `listed AND id IN (SELECT value FROM json_each(?)) ORDER BY id DESC`, asJSON{ids})
}

// StudyChanges lists the changes of one study and those of none, newest first.
func (db *DB) StudyChanges(ctx context.Context, study string, fake bool) ([]Change, error) {
	return db.changesWhere(ctx, `listed AND (study = ? AND fake = ? OR study = '') ORDER BY id DESC`, study, fake)
}

// ChangesAfter lists the revertible changes that followed one in its study, but for reverts, newest first.
func (db *DB) ChangesAfter(ctx context.Context, c Change) ([]Change, error) {
	return db.changesWhere(ctx, `id > ? AND study = ? AND fake = ? AND revertible AND reverts IS NULL ORDER BY id DESC`, c.ID, c.Study, c.Fake)
}
