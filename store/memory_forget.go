package store

import (
	"context"
)

const (
	// The index wipes a deleted entry's terms by seeking each one, which costs this many times
	// as much as copying it. So for a large share of the index, the rest is copied instead.
	seekCost = 300
	// bytesWiped is what one transaction seeks, so that others never wait long to write.
	bytesWiped = 2000
)

// forgetMessages takes a conversation out of the index. The newest messages go first: if this
// is cut short, the conversation is whole, and its next turn indexes them again.
func (db *DB) forgetMessages(conversation string) error {
	ctx := context.Background()
	large, err := selectOne(ctx, db, nil, whole[bool],
		`SELECT total(length) > ?2 AND total(length) * ?3 > (SELECT total(length) FROM memory_totals) FROM memory WHERE thread = ?1`,
		conversation, bytesWiped, seekCost)
	if err != nil {
		return err
	}
	// The copy takes room that a full disk lacks, and seeking does not.
	if large {
		if err = db.copyIndexWithout(conversation); !textDiskFull.Is(err) {
			return err
		}
	}
	type message struct{ id, length int64 }
	messages, err := selectAll(ctx, db, func(m *message) []any { return []any{&m.id, &m.length} },
		`SELECT id, length FROM memory WHERE thread = ? ORDER BY seq DESC`, conversation)
	for err == nil && len(messages) > 0 {
		var ids []int64
		for bytes := int64(0); bytes < bytesWiped && len(messages) > 0; messages = messages[1:] {
			ids = append(ids, messages[0].id)
			bytes += messages[0].length
		}
		err = db.WriteMemory(MemoryWrite{Delete: ids})
	}
	return err
}

// copyIndexWithout marks the messages as deleted, and merges the index, which drops them. No mark
// may outlive the transaction: once a new message has its place and is wiped, the old terms are back.
func (db *DB) copyIndexWithout(conversation string) error {
	const setWiping = `INSERT INTO memory_index (memory_index, rank) VALUES ('secure-delete', ?)`
	return db.write(func(w *writer) {
		w.exec(setWiping, 0)
		w.exec(`DELETE FROM memory WHERE thread = ?`, conversation)
		w.exec(`INSERT INTO memory_index (memory_index) VALUES ('optimize')`)
		w.exec(setWiping, 1)
	})
}
