package interlock

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/ps"
	"txagent/store/lazy"
	"txagent/store/msg"
)

// DefaultWeldSeconds is how long a gun stays closed, unless it is told.
const DefaultWeldSeconds = 2.0

const longestSeconds = 600

// Timing is the arguments for the time of the welds, for embedding.
type Timing struct {
	WeldTimes   string   `json:"weld_times,omitzero" label:"Weld times|焊接时间表" nonempty:"true" jsonschema:"a table, such as the weld list, with a column of seconds and one of weld names or of the number of sheets" zh:"含焊接时间列的表格（如焊点清单），按焊点名称或板层数给出"`
	WeldSeconds *float64 `json:"weld_seconds,omitzero" label:"Seconds per weld|单点焊接时间" jsonschema:"that the gun stays closed at other welds; default 2" zh:"其余焊点焊枪保持闭合的秒数；默认 2"`
}

// WeldTimes is how long the gun stays closed at each weld. The zero value has the default for all.
type WeldTimes struct {
	Usual    *float64
	byName   map[string]float64
	bySheets map[string]float64
}

var (
	textNoTimeColumn = msg.Define("bad_arguments.time_column",
		"The table {table} needs exactly one column of times, headed “seconds” or “weld time”, say. It has: {columns}.",
		"表格 {table} 须有且仅有一列时间，列名如“seconds”或“焊接时间”。现有的列：{columns}。")
	textNoKeyColumn = msg.Define("bad_arguments.time_keys",
		"The table {table} needs a column “name”, or one “sheets” with the number of sheets. It has: {columns}.",
		"表格 {table} 须有“名称”列，或给出板层数的“层数”列。现有的列：{columns}。")
	textBadTime = msg.Define("bad_arguments.bad_time",
		"“{value}” for “{name}” is not a time from 0 to {limit} s.",
		"“{name}”的时间“{value}”不在 0 到 {limit} 秒之间。")
	textTwoTimes  = msg.Define("bad_arguments.two_times", "The table gives “{name}” two different times.", "表格为“{name}”给出了两个不同的时间。")
	textUsualTime = msg.Define("weld_times.usual",
		"The gun stays closed for {seconds} s at each weld that has no time of its own ({count} of {total}). Closing and opening it come on top.",
		"没有单独给出时间的焊点（{total} 个中的 {count} 个）按焊枪闭合 {seconds} 秒计，合枪和开枪的时间另计。")

	timeHeader  = lazy.Regexp(`(?i)^((weld(ing)?|schwei(ß|ss))[ _]?)?(time|seconds|secs?|duration|zeit|dauer)([ _]*[(\[（]?(m?s|sec)[)\]）]?)?$|^(焊接|单点)?(时间|时长|用时) *([(\[（](m?s|毫?秒)[)\]）])?$`)
	millis      = lazy.Regexp(`(?i)[ _(\[（]ms|毫秒`)
	nameHeader  = lazy.Regexp(`(?i)^((weld|spot|point)[ _]?(point)?[ _]?)?(name|id|no\.?|number)$|^(weld|spot|point)$|^(焊点)?(名称|编号)$|^焊点号?$`)
	sheetHeader = lazy.Regexp(`(?i)^(number of |no\.? of )?(sheets|layers|stack)$|^板?层数$`)
)

func columnsLike(rows *table.Table, header *regexp.Regexp) (columns []string) {
	for _, column := range rows.Columns {
		if header.MatchString(strings.TrimSpace(column)) {
			columns = append(columns, column)
		}
	}
	return columns
}

// secondsOf reads a table's one column of times. A row with none has nil.
func secondsOf(rows *table.Table, handle string, names []string) ([]*float64, error) {
	columns := columnsLike(rows, timeHeader())
	if len(columns) != 1 {
		return nil, textNoTimeColumn.With("table", handle, "columns", rows.Columns)
	}
	cells, _ := lookup.Column(rows, columns[0])
	times := make([]*float64, len(cells))
	for i, cell := range cells {
		if strings.TrimSpace(cell) == "" {
			continue
		}
		seconds, err := strconv.ParseFloat(strings.Replace(strings.Trim(cell, " s秒"), ",", ".", 1), 64)
		if millis().MatchString(columns[0]) {
			seconds /= 1000
		}
		if err != nil || !(seconds >= 0 && seconds <= longestSeconds) {
			return nil, textBadTime.With("value", lookup.Short(cell), "name", lookup.Short(names[i]), "limit", longestSeconds)
		}
		times[i] = &seconds
	}
	return times, nil
}

// Read resolves the arguments.
func (t Timing) Read(ctx context.Context, call *tool.Call) (WeldTimes, error) {
	times := WeldTimes{Usual: t.WeldSeconds, byName: map[string]float64{}, bySheets: map[string]float64{}}
	if usual := times.usual(); usual < 0 || usual > longestSeconds {
		return times, textBadTime.With("value", usual, "name", "weld_seconds", "limit", longestSeconds)
	}
	if t.WeldTimes == "" {
		return times, nil
	}
	rows, err := lookup.LiveRows(ctx, call, t.WeldTimes)
	if err != nil {
		return times, err
	}
	columns, into := columnsLike(rows, nameHeader()), times.byName
	if columns == nil {
		columns, into = columnsLike(rows, sheetHeader()), times.bySheets
	}
	if columns == nil {
		return times, textNoKeyColumn.With("table", t.WeldTimes, "columns", rows.Columns)
	}
	column := columns[max(0, slices.IndexFunc(columns, func(c string) bool {
		return strings.Contains(strings.ToLower(c), "name") || strings.Contains(c, "名称")
	}))]
	keys, _ := lookup.Column(rows, column)
	seconds, err := secondsOf(rows, t.WeldTimes, keys)
	for i, own := range seconds {
		key := keyOf(keys[i])
		if own == nil || key == "" {
			continue
		}
		if other, twice := into[key]; twice && other != *own {
			return times, textTwoTimes.With("name", lookup.Short(keys[i]))
		}
		into[key] = *own
	}
	return times, err
}

func keyOf(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

func (t WeldTimes) usual() float64 { return *cmp.Or(t.Usual, new(DefaultWeldSeconds)) }

func (t WeldTimes) own(weld *ps.Object, parts []string) (float64, bool) {
	for _, key := range []string{weld.ID, weld.WeldPoint, weld.Name} {
		if seconds, found := t.byName[keyOf(key)]; found {
			return seconds, true
		}
	}
	seconds, found := t.bySheets[strconv.Itoa(len(parts))]
	return seconds, found
}

// Of gives the time of a weld location that joins some parts.
func (t WeldTimes) Of(weld *ps.Object, parts []string) float64 {
	if seconds, found := t.own(weld, parts); found {
		return seconds
	}
	return t.usual()
}

// Note says how many of a crew's welds have the usual time. It is nil if none has.
func (t WeldTimes) Note(c *Crew) *msg.Message {
	count, total := 0, 0
	for r, program := range c.Programs {
		for i, point := range program.Points {
			if !point.Weld {
				continue
			}
			total++
			if _, found := t.own(c.Robots[r].Visits[i].Stop().Object, point.Parts); !found {
				count++
			}
		}
	}
	if count == 0 {
		return nil
	}
	return textUsualTime.With("seconds", t.usual(), "count", count, "total", total)
}
