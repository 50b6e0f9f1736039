package welds

import (
	"slices"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/weldlist"
	"txagent/ps"
	"txagent/ps/plan/pairing"
	"txagent/store/msg"
)

type status string

const (
	ambiguous         status = "ambiguous"
	moved             status = "moved"
	renamed           status = "renamed"
	stackChanged      status = "stack_changed"
	turned            status = "turned"
	attributesChanged status = "attributes_changed"
	onlyInList        status = "only_in_list"
	onlyInStudy       status = "only_in_study"
	same              status = "same"
)

// statuses is the order of a comparison's rows.
var statuses = []status{ambiguous, moved, renamed, stackChanged, turned, attributesChanged, onlyInList, onlyInStudy, same}

// entry is a row of a comparison. It has a weld on one side or on both.
type entry struct {
	status status
	listed *weldlist.Weld
	known  *known
	note   *msg.Message
	// These are of a pair.
	angle   *float64 // between the normals, if both have one
	changes []weldlist.Change
}

func (e entry) paired() bool      { return e.listed != nil && e.known != nil }
func (e entry) distance() float64 { return e.listed.At.Distance(e.known.At) }

func (e entry) name() string {
	if e.listed != nil {
		return e.listed.Name
	}
	return e.known.Name
}

// comparison is a list held against known welds.
type comparison struct {
	list      *weldlist.List
	known     []*known
	tolerance float64
	root      string                  // its name
	parts     map[string][]*ps.Object // the study's, by name, if the list names any

	entries map[status][]entry
	// elsewhere has the rows that belong outside the root. They get no status of their own.
	elsewhere  []entry
	unread     map[string]bool // the known names whose rows cannot be read
	renumbered []string        // moved onto the place of another name
	namesRoot  bool            // a station column or a sheet does
	displaced  int             // welds of the root on whose places the list has those of another station
	strays     *msg.Message    // of new welds that are far from every weld and part
}

// compare pairs the list with every known weld, also those outside the root, so that
// their rows do not pass for new. station is the root's name.
func compare(list *weldlist.List, all []*known, tolerance float64, station string) *comparison {
	c := &comparison{list: list, tolerance: tolerance, root: station, entries: map[status][]entry{}, unread: map[string]bool{}}
	c.setAsideUnreadable(all)
	rows := make([]pairing.Point, len(list.Welds))
	points := make([]pairing.Point, len(c.known))
	for i, w := range list.Welds {
		rows[i] = pairing.Point{Name: w.Name, At: w.At}
	}
	for i, k := range c.known {
		points[i] = pairing.Point{Name: k.Name, At: k.At, Aside: k.outside}
	}
	links := pairing.Pair(rows, points, tolerance)
	c.judgeRows(links, station)
	c.judgeRest(links)
	c.findRenumbered()
	return c
}

func (c *comparison) add(e entry) { c.entries[e.status] = append(c.entries[e.status], e) }

// skipped gives a list's rows that were left out for a reason, by name.
func skipped(list *weldlist.List, reason weldlist.Reason) map[string]weldlist.Origin {
	rows := map[string]weldlist.Origin{}
	for _, row := range list.Skipped {
		if row.Reason == reason {
			rows[row.Name] = row.Origin
		}
	}
	return rows
}

func (c *comparison) judgeRows(links pairing.Result, station string) {
	ofRoot := c.stationsOfRoot(links, station)
	rivals := c.doubted(links)
	for i, link := range links.List {
		e := entry{status: onlyInList, listed: &c.list.Welds[i]}
		belongsHere := station == "" || e.listed.Station == "" || ofRoot(e.listed)
		switch {
		case link.Doubt != pairing.Sure:
			e.status = ambiguous
			e.note = doubtNote(link.Doubt, rivals.near(e.listed.At))
			belongsHere = true
		case link.Partner != pairing.None:
			e.known = c.known[link.Partner]
			c.judgePair(&e)
			// A weld that is in no station is the root's if the list has it about where it is.
			belongsHere = !e.known.outside || len(e.known.groups()) == 0 && e.status != renamed && e.distance() <= farMove
		}
		if belongsHere {
			c.add(e)
		} else {
			c.elsewhere = append(c.elsewhere, e)
		}
	}
}

// stationsOfRoot tells the rows of the root's station from others: by its name if the list
// uses that, and otherwise by where the study has the welds of each station's paired rows.
func (c *comparison) stationsOfRoot(links pairing.Result, root string) func(*weldlist.Weld) bool {
	c.namesRoot = slices.ContainsFunc(c.list.Welds, func(w weldlist.Weld) bool { return strings.EqualFold(w.Station, root) })
	if c.namesRoot {
		return func(w *weldlist.Weld) bool { return strings.EqualFold(w.Station, root) }
	}
	balance := map[string]int{}
	anyInside := false
	for i, link := range links.List {
		if link.Partner == pairing.None {
			continue
		}
		if k, station := c.known[link.Partner], c.list.Welds[i].Station; !k.outside {
			balance[station]++
			anyInside = anyInside || station != ""
		} else if len(k.groups()) > 0 {
			balance[station]--
		}
	}
	return func(w *weldlist.Weld) bool {
		if surplus, paired := balance[w.Station]; paired {
			return surplus > 0
		}
		return !anyInside || w.Station == w.Sheet // a sheet of new welds need not be a station
	}
}

// judgeRest gives a status to the known welds that no row is paired with.
func (c *comparison) judgeRest(links pairing.Result) {
	struck, others := skipped(c.list, weldlist.Struck), skipped(c.list, weldlist.NotAWeld)
	var claims []*known
	for _, e := range c.elsewhere {
		if e.status != same {
			claims = append(claims, &known{Weld: *e.listed})
		}
	}
	var garbled []*known // named by their rows
	for _, row := range c.list.Skipped {
		if row.At != nil {
			garbled = append(garbled, &known{Weld: weldlist.Weld{Name: row.String(), At: *row.At}})
		}
	}
	claimed, unreadable := placesIndexed(claims), placesIndexed(garbled)
	for i, link := range links.Study {
		k := c.known[i]
		if link.Partner != pairing.None || k.outside {
			continue
		}
		e := entry{status: onlyInStudy, known: k}
		if link.Doubt != pairing.Sure {
			e.status = ambiguous
			e.note = doubtNote(link.Doubt, nil)
		} else if names := claimed.near(k.At); names != nil {
			e.status = ambiguous
			e.note = textWeldNoteNamedOutside.With("names", names)
			c.displaced++
		} else if rows := unreadable.near(k.At); rows != nil {
			e.status = ambiguous
			e.note = textWeldNoteUnreadable.With("row", rows)
		} else if row, has := others[k.Name]; has {
			e.note = textWeldNoteOtherJoint.With("row", row)
		} else if row, has := struck[k.Name]; has {
			e.note = textWeldNoteStruck.With("row", row)
		}
		c.add(e)
	}
}

// pairs gives the entries that have both sides.
func (c *comparison) pairs() []entry {
	return slices.Concat(c.entries[moved], c.entries[renamed], c.entries[stackChanged], c.entries[turned], c.entries[attributesChanged], c.entries[same])
}

func (c *comparison) names(s status) []string {
	names := make([]string, len(c.entries[s]))
	for i, e := range c.entries[s] {
		names[i] = e.name()
	}
	return names
}

// warnings say what was left out, and what may mislead.
func (c *comparison) warnings() []*msg.Message {
	var differing []string
	for _, e := range c.elsewhere {
		if e.status != same {
			differing = append(differing, e.listed.Name)
		}
	}
	return append(lookup.Notes(c.rowsOutside(), some(textWeldOutsideDiffer, differing), some(textWeldsRenumbered, c.renumbered)), c.list.Warnings...)
}

func (c *comparison) rowsOutside() *msg.Message {
	if len(c.elsewhere) == 0 {
		return nil
	}
	return textWeldRowsOutside.With("count", len(c.elsewhere))
}

// counts is keyed by the status.
func (c *comparison) counts() map[string]int {
	counts := map[string]int{}
	for _, s := range statuses {
		counts[string(s)] = len(c.entries[s])
	}
	return counts
}

func (c *comparison) tally() *msg.Message {
	var values []any
	for status, count := range c.counts() {
		values = append(values, status, count)
	}
	return textWeldCounts.With(values...)
}

// outliers name the welds whose places are hard to believe.
func (c *comparison) outliers() []*msg.Message {
	far, _ := c.farMoves()
	return lookup.Notes(far, c.strays)
}
