package logic

import (
	"context"
	"slices"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/taglist"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

// Report is the outcome of an audit.
type Report struct {
	Summary *msg.Message
	Notes   []*msg.Message // a line for each kind of finding, and for what was not looked at
	Table   *table.Table   // a row for each finding
	Counts  map[string]int // rows, for each word that the column `problem` has

	Signals, Pins        int // how many were checked
	Problems, NotChecked int
}

// Audit checks the pins inside a scope, and all signals but those that are wired only to
// resources outside it.
func Audit(ctx context.Context, study *ps.Study, scope lookup.Scope) (Report, error) {
	a, err := runAudit(ctx, study, scope)
	if err != nil {
		return Report{}, err
	}
	return a.report(), nil
}

type audit struct {
	signals *signals
	found   findings
	checked int // signals
	pins    int
	notes   []*msg.Message
}

func runAudit(ctx context.Context, study *ps.Study, scope lookup.Scope) (*audit, error) {
	all, err := readSignals(ctx, study)
	if err != nil {
		return nil, err
	}
	resources, err := withLogic(ctx, study)
	if err != nil {
		return nil, err
	}
	a := &audit{signals: all, found: findings{}}
	a.checkSignals(wiredElsewhere(resources, scope))
	drivers := driversOf(resources)
	var containers []*ps.Object
	for _, r := range resources {
		if !scope.Holds(r.Object) {
			continue
		}
		path := r.Path()
		for _, pin := range r.pins() {
			a.checkPin(path, pin, drivers)
		}
		if r.logic.SCL {
			containers = append(containers, r.Object)
		}
	}
	if len(scope.Roots) > 0 {
		a.notes = append(a.notes, TextPinsAuditedInside.With("paths", slices.Compact(lookup.Paths(scope.Roots))))
	}
	if containers != nil {
		a.notes = append(a.notes, TextSCLNotAudited.With("paths", firstOf(containers, lookup.PathOf)))
	}
	return a, nil
}

// wiredElsewhere gives the ids of the signals that only resources outside the scope are wired to.
func wiredElsewhere(resources []resource, scope lookup.Scope) map[string]bool {
	elsewhere := map[string]bool{}
	for _, r := range resources {
		outside := !scope.Holds(r.Object)
		for _, pin := range r.pins() {
			for _, id := range pin.Signals {
				if before, seen := elsewhere[id]; before || !seen {
					elsewhere[id] = outside
				}
			}
		}
	}
	return elsewhere
}

// pinPath names a pin for people, such as "ST010/Clamp: exit closed".
func pinPath(resource string, pin ps.Pin) string { return resource + ": " + pinLabel(pin) }

func pinLabel(pin ps.Pin) string { return pin.Kind + " " + pin.Name }

// driversOf gives the paths of the exits that drive each signal, by its id.
func driversOf(resources []resource) map[string][]string {
	drivers := map[string][]string{}
	for _, r := range resources {
		for _, pin := range r.pins() {
			for _, id := range pin.Signals {
				if pin.Kind == exit {
					drivers[id] = append(drivers[id], pinPath(r.Path(), pin))
				}
			}
		}
	}
	return drivers
}

func (a *audit) checkSignals(elsewhere map[string]bool) {
	_, overlaps := taglist.LayOut(a.signals.objects)
	for _, o := range a.signals.objects {
		other := overlaps[o]
		if other != nil && (!elsewhere[o.ID] || !elsewhere[other.ID]) {
			a.found.add(overlap, finding{signal: o, against: other.Name + " " + other.Signal.IEC()})
		}
		if elsewhere[o.ID] {
			continue
		}
		a.checked++
		if len(a.signals.byName[o.Name]) > 1 {
			a.found.add(twin, finding{signal: o})
		}
		if taglist.Unplaced(o.Signal) {
			a.found.add(notChecked, finding{signal: o, against: string(taglist.AddressColumn)})
		}
	}
}

// directionFor is the direction of the signals that a kind of pin takes.
func directionFor(pinKind string) string {
	if pinKind == entry {
		return output
	}
	return input
}

// takesSeveral reports whether a pin can have all these signals, which PS then ORs. A pin
// of unknown type is judged by its signals.
func takesSeveral(pin ps.Pin, all *signals) bool {
	if pin.Kind != entry || pin.DataType != "" {
		return pin.Kind == entry && pin.DataType == boolean
	}
	return !slices.ContainsFunc(pin.Signals, func(id string) bool { return all.byID[id] != nil && all.byID[id].Signal.DataType != boolean })
}

func (a *audit) checkPin(resource string, pin ps.Pin, drivers map[string][]string) {
	a.pins++
	add := func(word string, o *ps.Object, against string) {
		a.found.add(word, finding{signal: o, resource: resource, pin: pinLabel(pin), against: against})
	}
	if len(pin.Signals) == 0 {
		add(unconnected, nil, "")
	}
	if len(pin.Signals) > 1 && !takesSeveral(pin, a.signals) {
		add(severalSignals, nil, strings.Join(a.signals.namesByID(pin.Signals), ", "))
	}
	for _, id := range pin.Signals {
		o := a.signals.byID[id]
		if o == nil {
			add(notChecked, &ps.Object{ID: id}, string(taglist.DirectionColumn))
			continue
		}
		switch direction := o.Signal.Direction; {
		case taglist.DirectionOf(direction) == "":
			add(notChecked, o, string(taglist.DirectionColumn))
		case direction != directionFor(pin.Kind):
			add(wrongDirection, o, "")
		}
		switch {
		case pin.DataType == "" || o.Signal.DataType == "":
			add(notChecked, o, string(taglist.DataTypeColumn))
		case pin.DataType != o.Signal.DataType:
			add(wrongType, o, pin.DataType)
		}
		if exits := drivers[id]; pin.Kind == exit && len(exits) > 1 {
			other := exits[0]
			if other == pinPath(resource, pin) {
				other = exits[1]
			}
			add(severalDrivers, o, other)
		}
	}
}

// compareWith adds the differences from a list, and says how many there are.
func (a *audit) compareWith(list *signalList) (summary *msg.Message, same int) {
	c := list.compare(a.signals)
	for word, found := range c.found {
		a.found[word] = append(a.found[word], found...)
	}
	for _, o := range a.signals.objects {
		if !list.Names[o.Name] {
			a.found.add(onlyInStudy, finding{signal: o})
		}
	}
	uncompared := c.found.count(leftOut) + c.found.count(unchecked)
	return textSignalListCompared.With("rows", list.Total, "same", c.same, "differences", a.found.count(difference), "uncompared", uncompared), c.same
}

func (a *audit) report() Report {
	r := Report{
		Notes: append(a.notes, a.found.notes()...), Table: a.found.table(), Counts: map[string]int{},
		Signals: a.checked, Pins: a.pins, Problems: a.found.count(fault), NotChecked: a.found.count(unchecked),
	}
	for word, found := range a.found {
		r.Counts[word] = len(found)
	}
	r.Summary = textSignalsAudited.With("signals", r.Signals, "pins", r.Pins, "problems", r.Problems, "unchecked", r.NotChecked)
	if r.Signals+r.Pins == 0 {
		r.Summary = textNoSignalsToAudit.With()
	}
	return r
}

type auditArgs struct {
	Table string `json:"table,omitzero" label:"Table|表格" jsonschema:"an uploaded signal list to compare with" zh:"用于比对的信号表"`
	listColumns
	Root string `json:"root,omitzero" label:"Within|范围" jsonschema:"check only the pins inside this object or station" zh:"只检查此对象或工位内的引脚"`
}

func auditSignals(ctx context.Context, call *tool.Call, args auditArgs) (tool.Output, error) {
	view, err := lookup.Read(ctx, call, []string{args.Root})
	if err != nil {
		return tool.Output{}, err
	}
	scope, err := view.Root(ctx, args.Root)
	if err != nil {
		return tool.Output{}, err
	}
	a, err := runAudit(ctx, view.Study, scope)
	if err != nil {
		return tool.Output{}, err
	}
	data := map[string]any{}
	if args.Table != "" {
		list, err := args.read(ctx, call, args.Table)
		if err != nil {
			return tool.Output{}, err
		}
		summary, same := a.compareWith(list)
		a.notes = slices.Concat(lookup.Notes(summary), list.Warnings, list.Notes, a.notes)
		data["same"] = same
		data["differences"] = a.found.count(difference)
		data["left_out"] = a.found.count(leftOut)
	}
	r := a.report()
	data["total"] = len(r.Table.Rows)
	data["counts"] = r.Counts
	data["signals"] = r.Signals
	data["pins"] = r.Pins
	data["problems"] = r.Problems
	data[notChecked] = r.NotChecked
	return tool.Output{Summary: r.Summary, Notes: r.Notes, Table: r.Table, Data: data}, nil
}
