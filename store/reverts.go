package store

import (
	"context"
	"slices"
)

// RevertState says how much of a change has been taken back. It is zero for one that stands.
type RevertState struct {
	RevertedBy       ChangeID `json:"reverted_by,omitzero" jsonschema:"the latest revert, if none of the change stands"`
	PartlyRevertedBy ChangeID `json:"partly_reverted_by,omitzero" jsonschema:"the latest revert, if only some of it stands"`
}

// ChainLink is a member of a chain: a change, its reverts, the reverts of those, and so on.
type ChainLink struct {
	ID, Reverts  ChangeID
	Conversation string
	RevertState

	status ChangeStatus
	partly bool
}

// chainsOf reads, oldest first, the whole chains of some changes. One that is alone is left out.
func (db *DB) chainsOf(ctx context.Context, ids []int64) ([]ChainLink, error) {
	fields := func(l *ChainLink) []any { return []any{&l.ID, &l.Reverts, &l.Conversation, &l.status, &l.partly} }
	return selectAll(ctx, db, fields, `
		WITH RECURSIVE chain(member) AS (
			SELECT value FROM json_each(?)
			UNION SELECT reverts FROM chain JOIN changes ON id = member WHERE reverts IS NOT NULL
			UNION SELECT id FROM chain JOIN changes ON reverts = member
		)
		SELECT id, coalesce(reverts, 0), conversation, status, partly FROM chain JOIN changes ON id = member
		WHERE reverts IS NOT NULL OR EXISTS (SELECT 1 FROM changes r WHERE r.reverts = member) ORDER BY id`, asJSON{ids})
}

func (db *DB) setRevertStates(ctx context.Context, changes []Change) error {
	ids := make([]int64, len(changes))
	for i, c := range changes {
		ids[i] = int64(c.ID)
	}
	links, err := db.chainsOf(ctx, ids)
	states := revertStates(links)
	for i, c := range changes {
		changes[i].RevertState = states[c.ID]
	}
	return err
}

// AffectedBy gives, oldest first, the changes whose state would be another without a revert.
func (db *DB) AffectedBy(ctx context.Context, revert ChangeID) (affected []ChainLink, err error) {
	links, err := db.chainsOf(ctx, []int64{int64(revert)})
	with := revertStates(links)
	links = slices.DeleteFunc(links, func(l ChainLink) bool { return l.ID == revert })
	without := revertStates(links)
	for _, l := range links {
		l.RevertState = with[l.ID]
		if l.RevertState != without[l.ID] {
			affected = append(affected, l)
		}
	}
	return affected, err
}

// portion is some of a change's objects that every member of its chain has treated alike.
type portion struct{ writtenBy ChangeID }

// history replays chains. A change stands wherever the last to write was an even number of
// reverts away from it.
type history struct {
	odd      map[ChangeID]bool // the number of reverts between a member and the first change
	portions map[ChangeID][]*portion
}

func revertStates(links []ChainLink) map[ChangeID]RevertState {
	h := history{odd: map[ChangeID]bool{}, portions: map[ChangeID][]*portion{}}
	for _, l := range links {
		h.replay(l)
	}
	states := map[ChangeID]RevertState{}
	for _, l := range links {
		standing, latest := h.standing(l.ID)
		switch {
		case l.status == Failed || latest < l.ID: // nothing has reverted it
		case len(standing) == 0:
			states[l.ID] = RevertState{RevertedBy: latest}
		default:
			states[l.ID] = RevertState{PartlyRevertedBy: latest}
		}
	}
	return states
}

func (l ChainLink) wrote() bool { return l.status == Applied || l.status == Partial }

func (h history) replay(l ChainLink) {
	if l.Reverts == 0 {
		h.portions[l.ID] = []*portion{{l.ID}}
		return
	}
	h.odd[l.ID] = !h.odd[l.Reverts]
	written, _ := h.standing(l.Reverts)
	if len(written) == 0 { // it was made again by hand
		written = slices.Clone(h.portions[l.Reverts])
	}
	h.portions[l.ID] = written
	if !l.wrote() { // if that is only unknown, it may still be reverted
		return
	}
	if len(written) > 0 && (l.partly || l.status == Partial) {
		h.split(written[len(written)-1], l.ID)
	}
	for _, p := range written {
		p.writtenBy = l.ID
	}
}

// split sets apart what a revert leaves of a portion.
func (h history) split(p *portion, revert ChangeID) {
	rest := &portion{p.writtenBy}
	for id, portions := range h.portions {
		if id != revert && slices.Contains(portions, p) {
			h.portions[id] = append(portions, rest)
		}
	}
}

// standing gives the portions that are as a change left them, and the latest revert of the others.
func (h history) standing(id ChangeID) (portions []*portion, latest ChangeID) {
	for _, p := range h.portions[id] {
		if h.odd[p.writtenBy] == h.odd[id] {
			portions = append(portions, p)
		} else {
			latest = max(latest, p.writtenBy)
		}
	}
	return portions, latest
}
