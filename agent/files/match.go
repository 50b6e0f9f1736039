package files

import (
	"maps"
	"slices"
	"strings"
)

// sameMeaning has the names that two blocks may give one column.
var sameMeaning = [][]string{
	strings.Fields("name id weld weldid weldname weldpoint point pointid punkt punktname punktnummer symbol signal signalname tag 名称 编号 焊点 焊点号 焊点编号 焊点名称 信号名称"),
	strings.Fields("address logicaladdress adresse logischeadresse 地址 逻辑地址"),
	strings.Fields("datatype datentyp 数据类型"),
	strings.Fields("comment kommentar remark bemerkung 注释 备注"),
}

// match finds the list's place for each of a block's columns that it has too.
func (l *list) match(b *block) map[int32]int32 {
	keyOf := nameKey
	if l.blocks[0].titles == nil { // nothing has named a unit, so X is X [mm]
		keyOf = func(name string) string { return strings.TrimSuffix(nameKey(name), "mm") }
	}
	free := map[string][]int32{}
	for _, place := range slices.Sorted(maps.Keys(l.names)) {
		key := keyOf(l.names[place])
		free[key] = append(free[key], place)
	}
	places := map[int32]int32{}
	take := func(column int32, key string) {
		if _, done := places[column]; !done && len(free[key]) > 0 {
			places[column] = free[key][0]
			free[key] = free[key][1:]
		}
	}
	columns := slices.Sorted(maps.Keys(b.names))
	for _, column := range columns {
		take(column, keyOf(b.names[column]))
	}
	for _, column := range columns {
		for _, keys := range sameMeaning {
			if slices.Contains(keys, nameKey(b.names[column])) {
				for _, key := range keys {
					take(column, key)
				}
			}
		}
	}
	return places
}

// needed are the columns without which a block is another list: the position or the
// address, and the text before it that names a row.
func (b *block) needed() (columns []int32) {
	if b.sample.cells == nil {
		return nil
	}
	cells := b.sample.cells
	start := b.sample.recordAt()
	end := start + 3
	if isAddress(cells[start]) {
		end = start + 1
	}
	name := slices.IndexFunc(cells[:start], func(c cell) bool { return !isValue(c) })
	for i, c := range cells[:end] {
		if (i >= start || i == name) && b.names[c.column] != "" {
			columns = append(columns, c.column)
		}
	}
	return columns
}

// join adds a block if its columns match.
func (l *list) join(b *block) bool {
	if l.names == nil {
		return false
	}
	places := l.match(b)
	first := l.blocks[0]
	taken := slices.Collect(maps.Values(places))
	lacks := slices.ContainsFunc(first.needed(), func(place int32) bool { return !slices.Contains(taken, place) })
	alike := first.sample.cells != nil || b.sample.cells == nil && 2*len(places) > min(len(b.names), len(first.names)) || len(places) == len(first.names)
	if len(places) < 2 || lacks || !alike {
		return false
	}
	next := l.width()
	for _, column := range slices.Sorted(maps.Keys(b.names)) {
		if _, has := places[column]; !has {
			places[column] = next
			l.names[next] = b.names[column]
			next++
		}
		l.moved = l.moved || places[column] != column
	}
	l.moved = l.moved || len(b.names) != len(first.names)
	l.blocks = append(l.blocks, b)
	l.places = append(l.places, places)
	return true
}

func (l *list) width() (width int32) {
	for place := range l.names {
		width = max(width, place+1)
	}
	return width
}
