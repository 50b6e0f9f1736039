package files

import (
	"context"
	"strings"

	"txagent/agent/table"
	"txagent/store"
	"txagent/store/msg"
)

// auditPage is small, since one entry's arguments can have megabytes.
const auditPage = 100

var _ = msg.DefineTerms(`
audit.APPROVED|Approved|已批准; audit.DENIED|Denied|已拒绝; audit.LAPSED|Lapsed|已失效; audit.AUTO-OK|Needs no approval|无需审批
audit.AUTO-SAFE|Auto if revertible|自动（可撤回）; audit.AUTO-ALL|Not asked|自动（全部）; audit.APPROVAL-MODE|Mode set|模式变更
audit.APPLIED|Applied|已执行; audit.FAILED|Failed|失败; audit.UNKNOWN|Outcome unknown|结果未知; audit.GAP|Entries missing|记录缺失`)

// Audit is the whole audit as it stands at the first read, newest first.
func Audit(ctx context.Context, db *store.DB, language msg.Language) Parts {
	columns := strings.Split(textAuditColumns.With().In(language), ",")
	return func(yield func(*table.Table, error) bool) {
		for page := (store.Page{Limit: auditPage}); ; {
			entries, next, err := db.Audit(ctx, page)
			part := table.New(columns...)
			for _, e := range entries {
				var change, detail string
				if e.Change != 0 {
					change = e.Change.String()
				}
				if e.Detail != nil {
					detail = e.Detail.In(language)
				}
				if e.Status == store.AuditMode {
					e.Arguments = nil // the detail has the mode in words
				}
				status := msg.TermIn("audit", string(e.Status)).In(language)
				part.Add(e.Time.Local().Format("2006-01-02 15:04:05 -07:00"), status, e.Tool, change, detail, e.Study, e.Caller, e.Conversation, string(e.Arguments))
			}
			page.Before = next
			if !yield(part, err) || next == 0 {
				return
			}
		}
	}
}
