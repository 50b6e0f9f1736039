package store

import (
	"context"
	"time"

	"txagent/store/msg"
)

const (
	gapSetting = "gap"
	// unseenIDs is far more than a table gets in a day, which is how often they are noted.
	unseenIDs = 100_000
	anyTable  = "*"
)

// Gap is the time that the record lacks, because the database was last replaced at To by a
// backup of From, or by an empty one. It is zero if that never happened.
type Gap struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`
}

// Gap reads the latest.
func (db *DB) Gap(ctx context.Context) (gap Gap, err error) {
	err = db.Setting(ctx, gapSetting, &gap)
	return gap, err
}

// Warning says what the gap means for a list of changes.
func (g Gap) Warning() *msg.Message {
	if g.From.IsZero() {
		return textRecordBegins.With("to", minute(g.To))
	}
	return textRecordHasGap.With("from", minute(g.From), "to", minute(g.To))
}

// noteIDs saves the last id of each table beside the database. A script or another agent may
// hold “c12” or “t7” when the database is replaced, and it must never mean something else.
// If it is the last time, and the database cannot be trusted, a wide margin stands in.
func (db *DB) noteIDs(lastTime bool) error {
	type counter struct {
		table string
		last  int64
	}
	pool := connectReadOnly(db.folder)
	defer pool.Close()
	var counters []counter
	version, err := schemaVersion(pool, db.folder)
	if version > 0 {
		rows, failed := pool.QueryContext(context.Background(), `SELECT name, seq FROM sqlite_sequence`)
		counters, err = scanAll(rows, failed, func(c *counter) []any { return []any{&c.table, &c.last} })
	}
	unsure := lastTime && (err != nil || db.damaged.Load() || version == 0 && db.heldData())
	return db.changeState(func(s *state) {
		if s.IDs == nil {
			s.IDs = map[string]int64{}
		}
		for _, c := range counters {
			if c.last < 1<<40 { // beyond that it is damage, and would use up the ids
				s.IDs[c.table] = max(s.IDs[c.table], c.last)
			}
		}
		if unsure {
			s.IDs[anyTable] += unseenIDs // for tables that had no id yet
			for table, last := range s.IDs {
				if table != anyTable {
					s.IDs[table] = (last + 2*unseenIDs - 1) / unseenIDs * unseenIDs
				}
			}
		}
	})
}

// settleIn completes a database that is new to the folder.
func (db *DB) settleIn() error {
	s := db.state
	if !s.Swapped && !s.Created.IsZero() {
		return nil
	}
	err := db.writeSynced(func(w *writer) {
		if s.Swapped {
			w.skipIDs(s.IDs)
			w.recordGap(Gap{From: s.Notice.Backup.Time, To: s.Notice.Time})
		}
	})
	if err != nil {
		return err
	}
	return db.changeState(func(s *state) {
		s.Swapped = false
		if s.Created.IsZero() {
			s.Created = time.Now()
		}
	})
}

func (w *writer) skipIDs(used map[string]int64) {
	w.exec(`
		INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_schema
		WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)`)
	w.exec(`
		UPDATE sqlite_sequence SET seq = max(seq, coalesce((SELECT max(value) FROM json_each(?) WHERE key IN (name, ?)), 0))
		WHERE name != 'goose_db_version'`, asJSON{used}, anyTable)
}

func (w *writer) recordGap(gap Gap) {
	w.exec(`INSERT OR REPLACE INTO settings VALUES (?, ?)`, gapSetting, asJSON{gap})
	w.exec(`DELETE FROM waiting_approvals`) // what became of them is in the gap
	w.audit(AuditEntry{Tool: "restore", Status: AuditGap, Caller: "txagent", Arguments: []byte(`{}`), Detail: gap.Warning()})
}
