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
				part.Add(e.Time.Local().Format("2006-01-02 15:04:05 -07:00"), string(e.Status), e.Tool, change, detail, e.Study, e.Caller, e.Conversation, string(e.Arguments))
			}
			page.Before = next
			if !yield(part, err) || next == 0 {
				return
			}
		}
	}
}
