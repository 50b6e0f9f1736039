package weldlist

import (
	"slices"

	"txagent/store/msg"
)

var textWeldMaybeCancelled = msg.Define("weld_row.maybe_cancelled",
	"Rows that speak of a deletion, and were still read as welds ({count}): {rows}. Strike out those that are none.",
	"提到删除、但仍按焊点读取的行（{count}）：{rows}。如果不是焊点，请划掉这些行。")

// The words are folded.
const (
	cancelWords = `deleted?|removed?|cancell?ed|obsolete|void|omitted|inactive|not used|unused|geloescht|entfaellt|entfallen|entf|gestrichen|` +
		`zrusen[oy]?|supprimee?|annulee?|elimina[dt][oa]|cancelad[oa]|usuniet[aoy]`
	cancelStems = `удален[аоы]?|삭제|削除|废止|删除|取消|作废`
	revision    = `(rev|revision|version|index|stand|ec[no])\.? ?[a-z]?[\d.-]*|[\d./-]{6,10}`
	sinceWhen   = `[ (,:-]+((in|on|since|from|with|as of|ab|am|seit|mit|en) )?(` + revision + `)\)?`
	thisWeld    = `[此该本]?(焊?点)?`
)

var (
	// saysCancelled takes "Deleted in rev C" and 此点取消, but not "Clamp removed".
	saysCancelled = matcher(`^((` + cancelWords + `|` + cancelStems + `)(` + sinceWhen + `)?|` +
		thisWeld + `([a-z\d]{1,3}版本?)?已?(` + cancelStems + `)` + thisWeld + `)[.!。]?$`)
	mentionsCancelling = matcher(`\b(` + cancelWords + `)\b|` + cancelStems)
)

// cancelledBy gives the column that marks a row as deleted, or -1.
func (s *sheet) cancelledBy(row []any) int { return s.firstSaying(row, saysCancelled) }

func (s *sheet) firstSaying(row []any, says func(string) bool) int {
	for _, at := range slices.Concat(s.picks[state], s.picks[remark], s.picks[kind]) {
		if text, _ := row[at].(string); text != "" && says(fold(text)) {
			return at
		}
	}
	return -1
}

// noteCancelling keeps a weld whose status or remark may mean that it is deleted.
func (s *sheet) noteCancelling(into *List, w *Weld) {
	if at := s.firstSaying(w.rows[0], mentionsCancelling); at >= 0 {
		into.maybeCancelled = append(into.maybeCancelled, w.String()+" ("+msg.Clip(cellText(w.rows[0][at]), 50)+")")
	}
}
