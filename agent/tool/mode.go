package tool

import (
	"slices"

	"txagent/store"
	"txagent/store/msg"
)

// Mode says which changes of a conversation run without asking.
type Mode string

// The modes.
const (
	Ask      Mode = "ask"
	AutoSafe Mode = "auto_safe"
	AutoAll  Mode = "auto_all"
)

var modesByTrust = []Mode{Ask, AutoSafe, AutoAll}

// Check refuses a word that is not a mode.
func (m Mode) Check() error {
	if !slices.Contains(modesByTrust, m) {
		return textUnknownMode.With("mode", msg.Clip(string(m), 40))
	}
	return nil
}

// Words names the mode for people.
func (m Mode) Words() *msg.Message { return msg.Term("mode." + string(m)) }

var _ = msg.DefineTerms(`mode.ask|Ask first|每次询问; mode.auto_safe|Auto if revertible|可撤回的自动执行; mode.auto_all|Never ask|全部自动执行`)

// Below reports whether m lets fewer changes through than other.
func (m Mode) Below(other Mode) bool {
	return slices.Index(modesByTrust, m) < slices.Index(modesByTrust, other)
}

// consent returns the decision by which a plan runs unasked, if there is one.
func (c Caller) consent(plan *Plan) (decision store.AuditStatus, given bool) {
	if plan.unasked() {
		return store.AuditAutoOK, true
	}
	if c.Chat == nil {
		return store.AuditApproved, c.Approved
	}
	switch c.Chat.Mode() {
	case AutoAll:
		return store.AuditAutoAll, true
	case AutoSafe:
		return store.AuditAutoSafe, plan.Local == nil && (plan.revertible() || plan.harmless())
	default:
		return "", false
	}
}
