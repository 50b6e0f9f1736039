package store

import (
	"cmp"
	"io"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"

	"txagent/store/backup"
	"txagent/store/disk"
	"txagent/store/msg"
)

const (
	stateName   = "data.json"
	minuteStyle = "2006-01-02 15:04"
)

// state is what must be known of a database even when it cannot be read.
type state struct {
	Created time.Time        `json:"created,omitzero"`
	IDs     map[string]int64 `json:"ids,omitempty"`    // by table, ids known to have been given out
	Swapped bool             `json:"swapped,omitzero"` // the database has been replaced, and is not settled in
	Notice  Notice           `json:"notice,omitzero"`
}

func readState(folder string) (s state) {
	_ = readJSON(filepath.Join(folder, stateName), &s) // without it, the database speaks for itself
	return s
}

func readJSON(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func writeJSON(path string, value any) error {
	return disk.Replace(path, func(w io.Writer) error { return json.MarshalWrite(w, value) })
}

// changeState changes the state for this run even if it cannot be saved.
func (db *DB) changeState(change func(*state)) error {
	db.mu.Lock()
	defer db.mu.Unlock()
	before := db.state.Notice
	db.state.IDs = maps.Clone(db.state.IDs)
	change(&db.state)
	if db.state.Notice != before {
		db.NoticeChanged.Fire()
	}
	return writeJSON(db.path(stateName), db.state)
}

// NoticeKind is what has happened to the data.
type NoticeKind string

// The kinds.
const (
	Damaged      NoticeKind = "damaged"       // the database is still in place, and is only read
	StartedEmpty NoticeKind = "started_empty" // a damaged one was set aside
	Restored     NoticeKind = "restored"
	Full         NoticeKind = "disk_full"
	DiskError    NoticeKind = "disk_error"
	BackupFailed NoticeKind = "backup_failed"
)

// Notice is what the user must be told about the data. It is zero if all is well.
type Notice struct {
	Kind   NoticeKind    `json:"kind"`
	Time   time.Time     `json:"time,omitzero"`
	Text   *msg.Message  `json:"text,omitzero"`
	Aside  string        `json:"aside,omitempty"` // the folder that keeps what was replaced
	Backup backup.Backup `json:"backup,omitzero"` // the one on offer, or the one restored
}

// Notice gives the most pressing one.
func (db *DB) Notice() Notice {
	db.mu.Lock()
	n := db.state.Notice
	backupFailed := db.backupFailed
	db.mu.Unlock()
	switch refusal := db.refusal.Load(); {
	case n.Kind == Damaged:
		n.Backup = backup.Latest(db.folder)
		n.Text = textNoticeDamaged.With("offer", offer(n.Backup))
	case refusal != nil:
		return Notice{Kind: NoticeKind(refusal.Code()), Text: refusal}
	case n.Kind == StartedEmpty:
		n.Text = textNoticeStartedEmpty.With("time", minute(n.Time), "aside", n.Aside, "offer", offer(n.Backup))
	case backupFailed != nil:
		return Notice{Kind: BackupFailed, Text: backupFailed}
	case n.Kind == Restored:
		n.Text = textNoticeRestored.With("time", minute(n.Backup.Time), "aside", n.Aside)
	}
	return n
}

func minute(t time.Time) string { return t.Local().Format(minuteStyle) }

func offer(b backup.Backup) *msg.Message {
	if b.Name == "" {
		return textNoBackupOnOffer.With()
	}
	return textBackupOnOffer.With("time", minute(b.Time))
}

// DismissNotice takes away the notice of something that is over. Damage and a full disk are not.
func (db *DB) DismissNotice() error {
	switch db.Notice().Kind {
	case BackupFailed:
		db.setBackupFailed(nil)
	case StartedEmpty, Restored:
		return db.explain(db.changeState(func(s *state) {
			if s.Notice.Kind != Damaged {
				s.Notice = Notice{}
			}
		}))
	}
	return nil
}

func (db *DB) setBackupFailed(why *msg.Message) {
	db.mu.Lock()
	defer db.mu.Unlock()
	if (why == nil) != (db.backupFailed == nil) {
		db.NoticeChanged.Fire()
	}
	db.backupFailed = why
}

// OfferedBackup is the one to restore unless the user picks another. After damage, that is
// the last from before it, and none of the empty database that took its place.
func OfferedBackup(folder string) backup.Backup {
	var offered backup.Backup
	if n := readState(folder).Notice; n.Kind == StartedEmpty {
		offered = n.Backup
	}
	return cmp.Or(offered, backup.Latest(folder))
}
