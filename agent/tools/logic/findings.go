package logic

import (
	"fmt"
	"slices"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/taglist"
	"txagent/ps"
	"txagent/store/msg"
)

// The words of the column `problem`.
const (
	overlap        = "overlap"
	twin           = "twin"
	unconnected    = "unconnected"
	wrongDirection = "wrong_direction"
	wrongType      = "wrong_type"
	severalSignals = "several_signals"
	severalDrivers = "several_drivers"
	notChecked     = "not_checked"

	differs        = "differs"
	commentDiffers = "comment_differs"
	onlyInList     = "only_in_list"
	onlyInStudy    = "only_in_study"
	addressTaken   = "address_taken"
	ambiguous      = "ambiguous"
	repeated       = taglist.Repeated
	unreadable     = taglist.Unreadable
	unsupported    = taglist.Unsupported
	placeholder    = taglist.Placeholder
	noName         = taglist.NoName
	noResource     = "no_resource"
	duplicate      = taglist.Duplicate
	struck         = taglist.Struck
)

// class is how a finding counts in a summary.
type class int

const (
	fault class = iota
	unchecked
	difference
	leftOut
)

type kind struct {
	word  string
	class class
	words msg.Entry // with the holes {count} and {items}
}

// kinds is in the order of the result, the gravest first.
var kinds = []kind{
	{overlap, fault, textFoundOverlap},
	{twin, fault, textFoundSignalTwins},
	{wrongDirection, fault, textFoundWrongDirection},
	{wrongType, fault, textFoundWrongType},
	{severalSignals, fault, textFoundSeveralSignals},
	{severalDrivers, fault, textFoundSeveralDrivers},
	{unconnected, fault, textFoundUnconnected},
	{notChecked, unchecked, TextFoundUncheckedLogic},
	{differs, difference, textFoundSignalDiffers},
	{addressTaken, difference, textFoundAddressTaken},
	{onlyInList, difference, textFoundSignalOnlyInList},
	{onlyInStudy, difference, textFoundSignalOnlyInStudy},
	{commentDiffers, difference, textFoundCommentDiffers},
	{ambiguous, leftOut, textFoundRowOfTwins},
	{repeated, leftOut, textFoundRowRepeated},
	{unreadable, leftOut, textFoundRowUnreadable},
	{unsupported, leftOut, textFoundRowUnsupported},
	{placeholder, leftOut, textFoundRowPlaceholder},
	{noName, leftOut, textFoundRowNameless},
	{noResource, leftOut, textFoundRowWithoutResource},
	{duplicate, leftOut, textFoundRowDuplicate},
	{struck, leftOut, lookup.TextFoundRowStruck},
}

// finding is one thing to report about a signal, a pin or a row of a list.
type finding struct {
	signal        *ps.Object // of the study, or without an id of the list; may be nil
	resource, pin string
	against       string // what it is at odds with
	row           int
	cause         error // why a row could not be read
}

// findings are kept by their kind's word.
type findings map[string][]finding

func (all findings) add(word string, f finding) { all[word] = append(all[word], f) }

func (all findings) count(c class) (total int) {
	for _, k := range kinds {
		if k.class == c {
			total += len(all[k.word])
		}
	}
	return total
}

// notes has a line for each kind that was found.
func (all findings) notes() (notes []*msg.Message) {
	for _, k := range kinds {
		found := all[k.word]
		if len(found) == 0 {
			continue
		}
		notes = append(notes, k.words.With("count", len(found), "items", firstOf(found, finding.label)))
		if k.word == unreadable {
			notes = append(notes, textFirstUnreadableRow.With("row", found[0].row, "cause", msg.From(found[0].cause)))
		}
	}
	return notes
}

// label is the finding in a few words of no language, such as "Start I0.0 (_row 7; Stop I0.0)".
func (f finding) label() string {
	var remarks []string
	subject := []string{lookup.Short(f.resource), lookup.Short(f.pin)}
	if f.signal != nil && f.signal.Signal != nil {
		subject = append(subject, strings.TrimSpace(withAddress(f.signal)))
	} else if f.signal != nil {
		subject = append(subject, lookup.Short(f.signal.Name))
	}
	if f.row > 0 {
		remarks = append(remarks, fmt.Sprint(table.RowColumn, " ", f.row))
	}
	if f.against != "" {
		remarks = append(remarks, lookup.Short(f.against))
	}
	label := strings.Join(slices.DeleteFunc(subject, func(part string) bool { return part == "" }), ": ")
	if remarks != nil {
		label += " (" + strings.Join(remarks, "; ") + ")"
	}
	return strings.TrimSpace(label)
}

func (all findings) table() *table.Table {
	rows := table.New("problem", "name", "signal_type", "data_type", "address", "resource", "pin", "against", table.RowColumn, "id")
	for _, k := range kinds {
		for _, f := range all[k.word] {
			var row any
			if f.row > 0 {
				row = f.row
			}
			o := f.signal
			spec := &ps.SignalSpec{}
			if o == nil {
				o = &ps.Object{}
			} else if o.Signal != nil {
				spec = o.Signal
			}
			rows.Add(k.word, orNull(o.Name), orNull(spec.Direction), orNull(spec.DataType), orNull(spec.IEC()),
				orNull(f.resource), orNull(f.pin), orNull(f.against), row, orNull(o.ID))
		}
	}
	return rows
}
