package welds

import (
	"slices"

	"txagent/agent/lookup"
	"txagent/agent/weldlist"
	"txagent/ps/geom"
	"txagent/ps/plan/pairing"
	"txagent/store/msg"
)

// setAsideUnreadable keeps the welds whose rows cannot be read from being paired, or missed.
func (c *comparison) setAsideUnreadable(all []*known) {
	unreadable := skipped(c.list, weldlist.Unreadable)
	for _, w := range c.list.Welds {
		delete(unreadable, w.Name)
	}
	for _, k := range all {
		row, has := unreadable[k.Name]
		if !has {
			c.known = append(c.known, k)
		} else if c.unread[k.Name] = true; !k.outside {
			c.add(entry{status: ambiguous, known: k, note: textWeldNoteUnreadable.With("row", row)})
		}
	}
}

// doubtUnread makes ambiguous the new rows whose namesakes in an earlier list cannot be read.
func (c *comparison) doubtUnread(earlier *weldlist.List) {
	unreadable := skipped(earlier, weldlist.Unreadable)
	c.entries[onlyInList] = slices.DeleteFunc(c.entries[onlyInList], func(e entry) bool {
		row, has := unreadable[e.listed.Name]
		if has {
			c.add(entry{status: ambiguous, listed: e.listed, note: textWeldNoteUnreadable.With("row", row)})
		}
		return has
	})
}

// findRenumbered marks the moves that end where another weld was, which is what
// renumbering within the same names looks like.
func (c *comparison) findRenumbered() {
	var left []*known
	for _, e := range slices.Concat(c.entries[moved], c.entries[onlyInStudy]) {
		left = append(left, e.known)
	}
	vacated := placesIndexed(left)
	for i, e := range c.entries[moved] {
		for _, near := range vacated.index.Nearest(e.listed.At, 1, min(c.tolerance, pairing.SamePlace)) {
			c.entries[moved][i].note = textWeldNoteRenumbered.With("name", lookup.Short(left[near.Index].Name))
			c.renumbered = append(c.renumbered, e.listed.Name)
		}
	}
}

// indexed finds welds by their places.
type indexed struct {
	welds []*known
	index *pairing.Index
}

func placesIndexed(welds []*known) indexed { return indexed{welds, pairing.NewIndex(placesOf(welds))} }

// near names the first few within reach.
func (x indexed) near(at geom.Vec) (names []string) {
	for _, near := range x.index.Nearest(at, 3, pairing.Reach) {
		names = append(names, lookup.Short(x.welds[near.Index].Name))
	}
	return names
}

func (c *comparison) doubted(links pairing.Result) indexed {
	var welds []*known
	for i, link := range links.Study {
		if link.Doubt != pairing.Sure {
			welds = append(welds, c.known[i])
		}
	}
	return placesIndexed(welds)
}

func doubtNote(doubt pairing.Doubt, candidates []string) *msg.Message {
	switch {
	case doubt == pairing.Twins:
		return textWeldNoteTwins.With()
	case doubt == pairing.Crowded:
		return textWeldNoteCrowded.With()
	case candidates == nil:
		return textWeldNoteRivals.With()
	}
	return textWeldNoteCandidates.With("names", candidates)
}
