package llm

import (
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
)

const rejectionSetting = "model_rejection"

// rejection names the key that a provider last rejected. It is stored, so that a restart
// does not make the model look ready.
type rejection struct {
	Origin      string `json:"origin"`
	Fingerprint string `json:"fingerprint"`
}

// fingerprintOf tells keys apart, and is too short to give one away.
func fingerprintOf(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:3])
}

// trackRejection gives a new setup what is known of its key, and stores what it learns.
func (ms *Models) trackRejection(s *setup) {
	own := rejection{s.base.origin(), fingerprintOf(s.key)}
	last := *ms.rejected.Load()
	s.standing.keyRejected.Store(last == own || s.unread() && last.Origin == own.Origin)
	s.standing.onKey = func(rejected bool) {
		next := rejection{}
		if rejected {
			next = own
		}
		ms.storeRejection(next)
	}
}

func (ms *Models) storeRejection(next rejection) {
	if *ms.rejected.Swap(&next) == next {
		return
	}
	if err := ms.db.SaveSetting(rejectionSetting, next); err != nil {
		slog.Warn("cannot store whether the key was rejected", "error", err)
	}
}
