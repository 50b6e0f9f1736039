// Package weldlist reads a table as a weld list: it recognises the layout, brings the
// numbers to mm and degrees, and accounts for every row that is not a weld.
package weldlist

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"txagent/agent/table"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// Options are the arguments that say how a list is read.
type Options struct {
	Columns   Columns  `json:"columns,omitzero" label:"Columns|列对应关系" jsonschema:"overrides recognised columns, by header; empty means none" zh:"填写表头以覆盖自动识别的列"`
	Unit      string   `json:"unit,omitzero" label:"Unit|长度单位" enum:"mm,cm,m,in" choices:"mm|毫米,cm|厘米,m|米,Inches|英寸" jsonschema:"default: as the list says, else mm" zh:"默认：以清单为准，未注明则为毫米"`
	AngleUnit string   `json:"angle_unit,omitzero" label:"Angle unit|角度单位" enum:"deg,rad" choices:"Degrees|度,Radians|弧度"`
	WeldTypes []string `json:"weld_types,omitzero" label:"Weld types|焊点类型" jsonschema:"which of the unknown types are spot welds, as the user says" zh:"无法识别的类型中，哪些是点焊焊点"`
	AllSheets bool     `json:"all_sheets,omitzero" label:"All sheets|所有工作表" jsonschema:"read the workbook's other visible sheets too" zh:"同时读取工作簿中其他可见的工作表"`
}

// Columns names the columns to take. What is absent is recognised.
type Columns struct {
	Name  *string  `json:"name,omitzero" label:"Name|名称"`
	X     *string  `json:"x,omitzero" label:"X"`
	Y     *string  `json:"y,omitzero" label:"Y"`
	Z     *string  `json:"z,omitzero" label:"Z"`
	RX    *string  `json:"rx,omitzero" label:"RX"`
	RY    *string  `json:"ry,omitzero" label:"RY"`
	RZ    *string  `json:"rz,omitzero" label:"RZ"`
	I     *string  `json:"i,omitzero" label:"Normal I|法向 I"`
	J     *string  `json:"j,omitzero" label:"Normal J|法向 J"`
	K     *string  `json:"k,omitzero" label:"Normal K|法向 K"`
	Type  *string  `json:"type,omitzero" label:"Type|类型"`
	Unit  *string  `json:"unit,omitzero" label:"Unit|长度单位"`
	Parts []string `json:"parts,omitzero" label:"Parts|零件"`
}

// Origin is where a row is in its file.
type Origin struct {
	Sheet string `json:"sheet,omitempty"` // only where several were read
	Row   int    `json:"_row"`
}

func (o Origin) String() string {
	if o.Sheet == "" {
		return strconv.Itoa(o.Row)
	}
	return fmt.Sprintf("%s!%d", o.Sheet, o.Row)
}

// Weld is a row that is one, in mm and degrees.
type Weld struct {
	Origin
	Name    string
	At      geom.Vec
	RPY     *geom.Vec // nil if the list gives no angles
	Normal  *geom.Vec // of length one; nil if the list gives none
	Parts   []string  // sorted, each once
	Station string    // as the list has it, if at all

	unnamed    int         // sheets
	attributes []attribute // of its sheet
	rows       [][]any
}

// Partial reports whether the weld joins more sheets than it names.
func (w *Weld) Partial() bool { return w.unnamed > 0 }

// Reason is why a row is left out.
type Reason string

// The reasons.
const (
	Unreadable Reason = "unreadable"
	NotAWeld   Reason = "not_a_weld"
	Struck     Reason = "struck_out"
	Repeated   Reason = "repeated" // the name and place of an earlier row
	NoData     Reason = "no_data"  // a heading or a remark
)

// Reasons lists them, the gravest first, with their words.
var Reasons = []struct {
	Reason Reason
	Label  msg.Entry
}{
	{Unreadable, textWeldRowUnreadable}, {NotAWeld, textWeldRowOtherJoint}, {Struck, textWeldRowStruck},
	{Repeated, textWeldRowRepeated}, {NoData, textWeldRowNoData},
}

// Skipped is a row that is left out.
type Skipped struct {
	Origin
	Reason Reason `json:"reason"`
	Name   string `json:"name,omitempty"`
	Cell   string `json:"cell,omitempty"` // what decided it, as "column: value"
	// At is the place of an unreadable row, if that much can be read.
	At *geom.Vec `json:"-"`
}

// Reading is how a sheet was read.
type Reading struct {
	Sheet     string         `json:"sheet,omitempty"`
	Columns   map[string]any `json:"columns"` // as the argument has them
	Unit      string         `json:"unit"`
	AngleUnit string         `json:"angle_unit,omitempty"`
	Unused    []string       `json:"unused,omitempty"`
}

// List is the welds of one table, or of a workbook.
type List struct {
	Title    string // the file's name, or else the table's handle
	Uploaded bool   // and so named after its file
	Welds    []Weld
	Skipped  []Skipped
	Readings []Reading
	// Unread are the file's other sheets with rows: hidden, not asked for, or without coordinates.
	Unread []table.Sheet
	// Unaccounted are the rows, such as "7-9", that the upload could not put into the table.
	Unaccounted []string
	// UnitAssumed is true if nothing said that the numbers are mm.
	UnitAssumed bool
	// Notes say how it was read and what plainly is no weld, and Warnings what may be missing.
	Notes, Warnings []*msg.Message

	kinds          map[string]bool // the texts of the type cells
	strangeKinds   map[string]int  // those that are not known, with their counts
	attributes     []attribute
	maybeCancelled []string // rows, with what they say
	// These hold headers. filled are the attributes that hold something, but for the type.
	filled, counters, partColumns, turnColumns []string
}

// Loader gives a table by its handle.
type Loader func(ctx context.Context, handle string) (*table.Table, error)

// Read reads a table. It fails rather than guess a column or a unit, and for one without welds.
func Read(ctx context.Context, load Loader, handle string, options Options) (*List, error) {
	first, err := load(ctx, handle)
	if err != nil {
		return nil, err
	}
	list := &List{Title: handle, kinds: map[string]bool{}, strangeKinds: map[string]int{}}
	if first.Source != nil {
		list.Title = first.Source.Name
		list.Uploaded = true
	}
	sheets, err := list.chooseSheets(ctx, load, first, options.AllSheets)
	if err != nil {
		return nil, err
	}
	if err = list.readSheets(sheets, options); err != nil {
		return nil, err
	}
	if err = list.settleKinds(options.WeldTypes); err != nil {
		return nil, err
	}
	list.noteUnread(first)
	list.mergeRepeats()
	list.remark()
	if len(list.Welds) == 0 {
		return nil, textWeldListEmpty.With("list", list.Title, "why", msg.AsSentences.Join(slices.Concat(list.Warnings, list.Notes)...))
	}
	return list, nil
}

func (l *List) chooseSheets(ctx context.Context, load Loader, first *table.Table, all bool) ([]*table.Table, error) {
	sheets := []*table.Table{first}
	if first.Source == nil {
		return sheets, nil
	}
	var visible, hidden, handles []string
	rows := len(first.Rows)
	for _, other := range first.Source.Others {
		switch {
		case other.Total == 0:
		case other.Hidden:
			hidden = append(hidden, other.Name)
		case !all:
			visible = append(visible, other.Name)
			handles = append(handles, other.Handle)
		default:
			rows += other.Total
			if err := table.ListSize.Check(l.Title, rows, len(first.Columns)); err != nil {
				return nil, err
			}
			sheet, err := load(ctx, other.Handle)
			if err != nil {
				return nil, err
			}
			sheets = append(sheets, sheet)
		}
	}
	if visible != nil {
		l.Warnings = append(l.Warnings, textWeldSheetsLeftOut.With("sheet", first.Source.Sheet, "others", visible).
			Hint(fmt.Sprintf("They are the tables %s; all_sheets reads them together.", msg.Clip(strings.Join(handles, ", "), 100))))
	}
	if hidden != nil {
		l.Warnings = append(l.Warnings, textWeldSheetsHidden.With("others", hidden))
	}
	return sheets, nil
}

func (l *List) noteUnread(first *table.Table) {
	if first.Source == nil {
		return
	}
	for _, other := range first.Source.Others {
		if other.Total > 0 && !slices.ContainsFunc(l.Readings, func(r Reading) bool { return r.Sheet == other.Name }) {
			l.Unread = append(l.Unread, other)
		}
	}
}

func (l *List) readSheets(tables []*table.Table, options Options) error {
	var plain []string
	for _, t := range tables {
		s := &sheet{Table: t, options: options}
		if len(tables) > 1 {
			s.name = t.Source.Sheet
		}
		err := s.read(l)
		switch {
		case err == nil:
		case len(tables) == 1 && s.placeless: // a cover sheet points to the others
			return Reword(err, msg.AsSentences.Join(slices.Insert(l.Warnings, 0, msg.From(err))...))
		case len(tables) == 1:
			return err
		case s.placeless:
			plain = append(plain, s.name)
		default:
			return Reword(err, textWeldInSheet.With("sheet", s.name, "cause", msg.From(err)))
		}
	}
	if plain != nil {
		l.Notes = append(l.Notes, textWeldSheetsWithoutWelds.With("others", plain))
	}
	return nil
}

// Reword gives an error of Read other words, and keeps its code and its details.
func Reword(err error, words *msg.Message) error {
	cause := msg.From(err)
	entry, ours := map[string]msg.Entry{
		"ambiguous": textWeldStillAmbiguous, "ambiguous_number": textWeldStillNumber, "bad_arguments": textWeldStillBad,
	}[cause.Code()]
	if !ours {
		return err
	}
	reworded := entry.With("words", words)
	reworded.Details = cause.Details
	return reworded
}

// mergeRepeats makes one weld of the rows with one name and place: a list may give each
// sheet of a stack, or each location of a weld, a row.
func (l *List) mergeRepeats() {
	type identity struct {
		name string
		at   geom.Vec
	}
	seen := make(map[identity]int, len(l.Welds))
	kept := l.Welds[:0]
	for _, w := range l.Welds {
		at, repeats := seen[identity{w.Name, w.At}]
		if !repeats {
			seen[identity{w.Name, w.At}] = len(kept)
			kept = append(kept, w)
			continue
		}
		first := &kept[at]
		all := sortedSet(slices.Concat(first.Parts, w.Parts))
		first.unnamed -= len(all) - len(first.Parts)
		first.Parts = all
		first.RPY = cmp.Or(first.RPY, w.RPY)
		first.Normal = cmp.Or(first.Normal, w.Normal)
		if w.Sheet == first.Sheet {
			first.rows = append(first.rows, w.rows...)
		}
		l.Skipped = append(l.Skipped, Skipped{Origin: w.Origin, Reason: Repeated, Name: w.Name})
	}
	l.Welds = kept
}

func sortedSet(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}

func (l *List) remark() {
	const longest = 50
	if l.maybeCancelled != nil {
		l.Warnings = append(l.Warnings, textWeldMaybeCancelled.With("count", len(l.maybeCancelled), "rows", l.maybeCancelled))
	}
	for _, kind := range Reasons {
		var rows []string
		for _, row := range l.Skipped {
			if row.Reason != kind.Reason {
				continue
			}
			rows = append(rows, row.String())
			if row.Cell != "" {
				rows[len(rows)-1] += " (" + msg.Clip(row.Cell, longest) + ")"
			}
		}
		words := textWeldRowsLeftOut.With("count", len(rows), "reason", kind.Label.With(), "rows", rows)
		switch {
		case rows == nil:
		case kind.Reason == Unreadable:
			l.Warnings = append(l.Warnings, words)
		default:
			l.Notes = append(l.Notes, words)
		}
	}
}
