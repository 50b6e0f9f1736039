package store

import (
	"context"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"txagent/store/msg"
)

// AuditStatus is a decision or an outcome.
type AuditStatus string

// The decisions, then the outcomes.
const (
	AuditApproved AuditStatus = "APPROVED"
	AuditDenied   AuditStatus = "DENIED"
	AuditLapsed   AuditStatus = "LAPSED"
	AuditAutoOK   AuditStatus = "AUTO-OK"
	AuditAutoSafe AuditStatus = "AUTO-SAFE"
	AuditAutoAll  AuditStatus = "AUTO-ALL"
	AuditMode     AuditStatus = "APPROVAL-MODE"

	AuditApplied AuditStatus = "APPLIED"
	AuditFailed  AuditStatus = "FAILED"
	AuditUnknown AuditStatus = "UNKNOWN"

	AuditGap AuditStatus = "GAP" // the database was replaced, and entries before this one are missing
)

// AuditEntry is a row of the audit, which is only ever added to.
type AuditEntry struct {
	Time         time.Time      `json:"time"`
	Tool         string         `json:"tool"`
	Status       AuditStatus    `json:"status"`
	Caller       string         `json:"caller"`
	Conversation string         `json:"conversation"`
	Study        string         `json:"study"`
	Arguments    jsontext.Value `json:"arguments"`
	Change       ChangeID       `json:"change,omitzero"`
	Detail       *msg.Message   `json:"detail,omitzero"`
	Approval     string         `json:"-"`

	id int64
}

func (w *writer) audit(e AuditEntry) {
	w.exec(`
		INSERT INTO audit (time, tool, status, caller, conversation, study, approval, change, detail, arguments)
		VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, 0), ?, ?)`,
		time.Now().UnixMicro(), e.Tool, e.Status, e.Caller, e.Conversation, e.Study, e.Approval, e.Change,
		asJSON{e.Detail}, string(e.Arguments))
	if e.Approval != "" {
		w.exec(`DELETE FROM waiting_approvals WHERE approval = ?`, e.Approval)
	}
}

// NoteWaiting keeps the entry that an approval is to get if the daemon ends before it is decided.
func (db *DB) NoteWaiting(e AuditEntry) error {
	return db.exec(`INSERT INTO waiting_approvals VALUES (?, ?, ?, ?, ?, ?, ?)`,
		e.Approval, e.Tool, e.Caller, e.Conversation, e.Study, asJSON{e.Detail}, string(e.Arguments))
}

// LapseWaiting audits the approvals that an earlier run left waiting. If the disk refuses, a later start does.
func (db *DB) LapseWaiting() error {
	left, err := selectOne(context.Background(), db, nil, whole[bool], `SELECT 1 FROM waiting_approvals`)
	if left {
		err = db.write(func(w *writer) {
			w.exec(`
				INSERT INTO audit (time, tool, status, caller, conversation, study, approval, detail, arguments)
				SELECT ?, tool, ?, caller, conversation, study, approval, detail, arguments FROM waiting_approvals ORDER BY rowid`,
				time.Now().UnixMicro(), AuditLapsed)
			w.exec(`DELETE FROM waiting_approvals`)
		})
	}
	if Refused(err) {
		return nil
	}
	return err
}

// AddAudit syncs a decision that leads to no change.
func (db *DB) AddAudit(e AuditEntry) error {
	return db.writeSynced(func(w *writer) { w.audit(e) })
}

// Audit lists the audit, newest first.
func (db *DB) Audit(ctx context.Context, page Page) (entries []AuditEntry, next int64, err error) {
	fields := func(e *AuditEntry) []any {
		return []any{
			&e.id, micros{&e.Time}, &e.Tool, &e.Status, &e.Caller, &e.Conversation, &e.Study,
			(*[]byte)(&e.Arguments), &e.Change, asJSON{&e.Detail},
		}
	}
	return selectPage(ctx, db, page, fields, func(e AuditEntry) int64 { return e.id }, `
		SELECT id, time, tool, status, caller, conversation, study, arguments, coalesce(change, 0), detail
		FROM audit WHERE id < ? ORDER BY id DESC LIMIT ?`)
}

// ApprovalAnswered reports whether the user has decided on this approval.
func (db *DB) ApprovalAnswered(ctx context.Context, approval string) (bool, error) {
	return selectOne(ctx, db, nil, whole[bool], `SELECT 1 FROM audit WHERE approval = ? AND approval != '' AND status != ?`, approval, AuditLapsed)
}
