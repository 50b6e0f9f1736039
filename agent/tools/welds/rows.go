package welds

import (
	"cmp"
	"fmt"
	"strings"

	"txagent/agent/table"
	"txagent/ps/geom"
	"txagent/store/msg"
)

// table has the list's place and parts, or for a weld that it lacks the study's place.
func (o outcome) table(language msg.Language) *table.Table {
	rows := table.New("status", "name", "study_name", "distance", "id", "x", "y", "z", "parts", "study_parts", "note", "sheet", table.RowColumn,
		"dx", "dy", "dz", "angle", "changed")
	rows.Note = o.basis()
	for _, s := range statuses {
		for _, e := range o.entries[s] {
			var name, oldName, id, parts, oldParts, note, sheet, row any
			var at geom.Vec
			if k := e.known; k != nil {
				at = k.At
				oldName = k.Name
				oldParts = stack(k.Parts)
				if k.point != nil {
					id = k.point.ID
				}
			}
			if w := e.listed; w != nil {
				at = w.At
				name = w.Name
				parts = stack(w.Parts)
				sheet = table.OrNil(w.Sheet)
				row = float64(w.Row)
			}
			if e.note != nil {
				note = e.note.In(language)
			}
			distance, shift := e.offsetCells()
			xyz := vectorCells(at)
			rows.Add(string(s), name, oldName, distance, id, xyz[0], xyz[1], xyz[2], parts, oldParts, note, sheet, row,
				shift[0], shift[1], shift[2], e.angleCell(), e.changesCell())
		}
	}
	return rows
}

func stack(parts []string) any { return table.OrNil(strings.Join(parts, ", ")) }

func vectorCells(v geom.Vec) []any {
	return []any{geom.Round(v[0]), geom.Round(v[1]), geom.Round(v[2])}
}

// offsetCells lead from the old place to the new.
func (e entry) offsetCells() (distance any, shift []any) {
	if !e.paired() {
		return nil, make([]any, 3)
	}
	return geom.Round(e.distance()), vectorCells(e.listed.At.Minus(e.known.At))
}

func (e entry) angleCell() any {
	if e.angle == nil {
		return nil
	}
	return *e.angle
}

func (e entry) changesCell() any {
	texts := make([]string, len(e.changes))
	for i, change := range e.changes {
		texts[i] = fmt.Sprintf("%s: %s → %s", change.Column, cmp.Or(change.Old, "–"), cmp.Or(change.New, "–"))
	}
	return table.OrNil(strings.Join(texts, "; "))
}
