// Package taglist reads a PLC's tag table as signals, and knows which addresses overlap.
package taglist

import (
	"cmp"
	"strings"

	"txagent/agent/table"
	"txagent/ps"
)

// Why a row gives no signal. These are words of an audit's column `problem`.
const (
	Struck      = "struck"
	NoName      = "no_name"
	Placeholder = "placeholder"
	Repeated    = "repeated"
	Duplicate   = "duplicate"
	Unsupported = "unsupported"
	Unreadable  = "unreadable"
)

// List is a customer's list of signals. Each row is a Tag or is Skipped.
type List struct {
	*Sheet
	Total   int
	Tags    []Tag // each with a name of its own
	Skipped []Skipped
	Names   map[string]bool // of all rows that are not struck out, usable or not
	// Reserved stands for the skipped rows that have an input's or an output's address, which is still theirs.
	Reserved []*ps.Object

	ofUnknownLength []string
}

// Tag is a signal as a list defines it.
type Tag struct {
	*ps.Object
	Row        int
	StatedType string // as the list has it, if it does
}

// Skipped is a row that gives no signal.
type Skipped struct {
	Reason string
	Name   string
	Cells  string // its direction, type and address, as they are written
	Row    int
	Cause  error
}

// Read reads a table. choices name the column of some roles.
func Read(rows *table.Table, handle string, choices map[string]string) (*List, error) {
	if err := refuseOtherMaker(rows, handle); err != nil && choices[string(AddressColumn)] == "" {
		return nil, err
	}
	s, err := Open(rows, handle, choices, NameColumn, AddressColumn, DirectionColumn, DataTypeColumn, CommentColumn)
	if err != nil {
		return nil, err
	}
	if err = cmp.Or(s.Need(NameColumn), s.Need(AddressColumn, DirectionColumn)); err != nil {
		return nil, err
	}
	list := &List{Sheet: s, Names: map[string]bool{}}
	var named []Line
	for l := range s.Lines {
		list.Total++
		switch name := l.Text(NameColumn); {
		case l.IsStruck():
			list.skip(l, Struck, nil)
		case name == "":
			list.skip(l, NoName, nil)
		default:
			named = append(named, l)
			list.Names[name] = true
		}
	}
	list.sort(named)
	if list.ofUnknownLength != nil {
		list.Warnings = append(list.Warnings, textLengthUnknown.With("count", len(list.ofUnknownLength), "tags", list.ofUnknownLength))
	}
	return list, nil
}

// sort tells the usable rows from the others. Rows of one name count as one only if they
// say the same, as they do in a Connection Mapping for a signal on several pins.
func (list *List) sort(lines []Line) {
	specs := make([]*ps.SignalSpec, len(lines))
	causes := make([]error, len(lines))
	first := make(map[string]int, len(lines))
	contested := map[string]bool{}
	for i, l := range lines {
		specs[i], causes[i] = l.spec()
		name := l.Text(NameColumn)
		if at, seen := first[name]; !seen {
			first[name] = i
		} else if !(ps.Value{Signal: specs[at]}).Equal(ps.Value{Signal: specs[i]}) {
			contested[name] = true
		}
	}
	for i, l := range lines {
		switch name, cause := l.Text(NameColumn), causes[i]; {
		case strings.Contains(strings.ToLower(name), "<robot>"):
			list.skip(l, Placeholder, nil)
		case contested[name]:
			list.skip(l, Repeated, nil)
		case textAddressNotIO.Is(cause) || textDataTypeUnsupported.Is(cause):
			list.skip(l, Unsupported, cause)
		case cause != nil:
			list.skip(l, Unreadable, cause)
		case first[name] != i:
			list.skip(l, Duplicate, nil)
		default:
			list.Tags = append(list.Tags, Tag{&ps.Object{Name: name, Signal: specs[i]}, l.Number, l.Text(DataTypeColumn)})
		}
	}
}

func (list *List) skip(l Line, reason string, cause error) {
	name := l.Text(NameColumn)
	words := strings.Fields(l.Text(DirectionColumn) + " " + l.Text(DataTypeColumn) + " " + l.Text(AddressColumn))
	list.Skipped = append(list.Skipped, Skipped{reason, name, strings.Join(words, " "), l.Number, cause})
	if reason == Struck || reason == Duplicate || reason == NoName {
		return
	}
	list.reserve(l)
}

func (l Line) spec() (*ps.SignalSpec, error) {
	direction, err := l.Direction()
	if err = cmp.Or(err, CheckName(l.Text(NameColumn))); err != nil {
		return nil, err
	}
	at := l.Text(AddressColumn)
	if strings.EqualFold(at, "No Address") {
		at = ""
	}
	spec, err := Specify(direction, l.Text(DataTypeColumn), at)
	if err == nil {
		spec.Comment = l.Text(CommentColumn)
	}
	return spec, err
}
