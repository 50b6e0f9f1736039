package logic

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/msg"
)

// listColumns is the argument `columns` of the tools that take a signal list.
type listColumns struct {
	Columns map[string]string `json:"columns,omitzero" label:"Columns|列对应关系" jsonschema:"overrides the recognised columns: a header for name, address, signal_type, data_type or comment; \"\" for none" zh:"覆盖自动识别的列：为 name、address、signal_type、data_type 或 comment 指定表头；值留空表示没有该列"`
}

// signalList is a customer's list of signals.
type signalList struct {
	*sheet
	total   int             // rows
	usable  []listRow       // each with a name of its own
	names   map[string]bool // of all rows that are not struck out, usable or not
	skipped findings
}

// listRow is a signal as a list defines it.
type listRow struct {
	*ps.Object
	row   int
	typed bool // the list states its data type
}

func (c listColumns) read(ctx context.Context, call *tool.Call, handle string) (*signalList, error) {
	s, err := openSheet(ctx, call, handle, c.Columns, nameColumn, addressColumn, directionColumn, dataTypeColumn, commentColumn)
	if err != nil {
		return nil, err
	}
	if err = cmp.Or(s.need(nameColumn), s.need(addressColumn, directionColumn)); err != nil {
		return nil, err
	}
	list := &signalList{sheet: s, names: map[string]bool{}, skipped: findings{}}
	var named []line
	for l := range s.lines {
		switch list.total++; {
		case l.isStruck():
			list.skipped.add(struck, l.asWritten(nil))
		case l.text(nameColumn) == "":
			list.skipped.add(noName, l.asWritten(nil))
		default:
			named, list.names[l.text(nameColumn)] = append(named, l), true
		}
	}
	list.sort(named)
	return list, nil
}

// sort tells the usable rows from the others. Rows of one name count as one only if they
// say the same, as they do in a Connection Mapping for a signal on several pins.
func (list *signalList) sort(lines []line) {
	specs, causes := make([]*ps.SignalSpec, len(lines)), make([]error, len(lines))
	first, contested := make(map[string]int, len(lines)), map[string]bool{}
	for i, l := range lines {
		specs[i], causes[i] = l.spec()
		name := l.text(nameColumn)
		if at, seen := first[name]; !seen {
			first[name] = i
		} else if !(ps.Value{Signal: specs[at]}).Equal(ps.Value{Signal: specs[i]}) {
			contested[name] = true
		}
	}
	for i, l := range lines {
		switch name, cause := l.text(nameColumn), causes[i]; {
		case strings.Contains(strings.ToLower(name), "<robot>"):
			list.skipped.add(placeholder, l.asWritten(nil))
		case contested[name]:
			list.skipped.add(repeated, l.asWritten(nil))
		case textAddressNotIO.Is(cause) || textDataTypeUnsupported.Is(cause):
			list.skipped.add(unsupported, l.asWritten(cause))
		case cause != nil:
			list.skipped.add(unreadable, l.asWritten(cause))
		case first[name] != i:
			list.skipped.add(duplicate, l.asWritten(nil))
		default:
			list.usable = append(list.usable, listRow{&ps.Object{Name: name, Signal: specs[i]}, l.number, l.text(dataTypeColumn) != ""})
		}
	}
}

func (l line) spec() (*ps.SignalSpec, error) {
	direction, err := l.direction()
	if err = cmp.Or(err, checkName(l.text(nameColumn))); err != nil {
		return nil, err
	}
	at := l.text(addressColumn)
	if strings.EqualFold(at, "No Address") {
		at = ""
	}
	spec, err := specify(direction, l.text(dataTypeColumn), at)
	if err == nil {
		spec.Comment = l.text(commentColumn)
	}
	return spec, err
}

// asWritten is a finding that quotes the row's own cells.
func (l line) asWritten(cause error) finding {
	words := strings.Fields(l.text(directionColumn) + " " + l.text(dataTypeColumn) + " " + l.text(addressColumn))
	return finding{signal: &ps.Object{Name: l.text(nameColumn)}, against: strings.Join(words, " "), row: l.number, cause: cause}
}

// comparison is a list against a study.
type comparison struct {
	found findings
	same  int
	// missing are the rows that can be created; found has them as onlyInList.
	missing []listRow
}

func (list *signalList) compare(all *signals) comparison {
	c := comparison{found: list.skipped}
	taken, _ := layOut(all.objects)
	var absent []listRow
	for _, r := range list.usable {
		switch bearers := all.byName[r.Name]; len(bearers) {
		case 0:
			if holder := taken.holder(r.Signal); holder != nil {
				c.found.add(addressTaken, finding{signal: r.Object, against: withAddress(holder), row: r.row})
			} else {
				absent = append(absent, r)
			}
		case 1:
			if word, against := list.judge(r, bearers[0].Signal); word != "" {
				c.found.add(word, finding{signal: bearers[0], against: against, row: r.row})
			} else {
				c.same++
			}
		default:
			c.found.add(ambiguous, finding{signal: r.Object, row: r.row})
		}
	}
	c.admit(absent)
	return c
}

// admit takes the rows that do not overlap each other. Of two that do, neither is preferred.
func (c *comparison) admit(absent []listRow) {
	objects := make([]*ps.Object, len(absent))
	for i, r := range absent {
		objects[i] = r.Object
	}
	_, overlaps := layOut(objects)
	for _, r := range absent {
		if other := overlaps[r.Object]; other != nil {
			c.found.add(addressTaken, finding{signal: r.Object, against: withAddress(other), row: r.row})
		} else {
			c.found.add(onlyInList, finding{signal: r.Object, row: r.row})
			c.missing = append(c.missing, r)
		}
	}
}

// judge compares only what the list states. The word is empty for no difference.
func (list *signalList) judge(r listRow, have *ps.SignalSpec) (word, against string) {
	want := r.Signal
	switch {
	case want.Direction != have.Direction, r.typed && want.DataType != have.DataType:
		return differs, definition(want)
	case list.has(addressColumn) && want.Address != nil && unplaced(have):
		return notChecked, definition(want)
	case list.has(addressColumn) && want.IEC() != have.IEC():
		return differs, definition(want)
	case want.Comment != "" && want.Comment != strings.TrimSpace(have.Comment):
		return commentDiffers, want.Comment
	}
	return "", ""
}

type importArgs struct {
	Table string `json:"table" label:"Table|表格" jsonschema:"an uploaded signal list" zh:"已上传的信号表"`
	listColumns
}

func importSignals(ctx context.Context, call *tool.Call, args importArgs) (tool.Plan, error) {
	list, err := args.read(ctx, call, args.Table)
	if err != nil {
		return tool.Plan{}, err
	}
	all, err := signalsOf(ctx, call)
	if err != nil {
		return tool.Plan{}, err
	}
	c := list.compare(all)
	delete(c.found, onlyInList)
	summary, others := textPlanImportSignals, list.total-c.same-len(c.missing)
	if len(c.missing) == 0 {
		summary = textNoSignalsToImport
	}
	plan := tool.Plan{
		Summary:  summary.With("count", len(c.missing), "rows", list.total, "same", c.same, "others", others),
		Warnings: slices.Concat(list.notes, c.found.notes(), creationWarnings(c.missing, all)),
	}
	if others > 0 {
		plan.Warnings = append(plan.Warnings, textAuditListsRows.With("table", args.Table))
	}
	for _, r := range c.missing {
		plan.Edits = append(plan.Edits, newSignal(r.Name, r.Signal))
	}
	return plan, nil
}

// creationWarnings says what was assumed about new signals.
func creationWarnings(rows []listRow, all *signals) (warnings []*msg.Message) {
	certain := func(r listRow) bool { return r.typed || r.Signal.Address != nil && r.Signal.DataType == boolean }
	if assumed := slices.DeleteFunc(slices.Clone(rows), certain); len(assumed) > 0 {
		labels := firstOf(assumed, func(r listRow) string { return lookup.Short(r.Name) + " " + r.Signal.DataType })
		warnings = append(warnings, textDataTypesAssumed.With("count", len(assumed), "signals", labels))
	}
	if slices.ContainsFunc(rows, func(r listRow) bool { return r.Signal.Address != nil }) {
		warnings = append(warnings, lookup.Notes(all.unplacedWarning())...)
	}
	return warnings
}
