package agent

import (
	"strings"

	"txagent/agent/journal"
	"txagent/agent/tool"
	"txagent/store/msg"
)

// keepsakes are what a compaction carries over exactly, since a summary would miscopy it.
type keepsakes struct {
	checklist                []journal.Item
	tables, changes, uploads []string // each begins with its id
}

const keepsakeLength = 120 // characters

func (k *keepsakes) keep(e *journal.Event) {
	add := func(list *[]string, id, words string) {
		firstLine, _, _ := strings.Cut(words, "\n")
		*list = append(*list, id+": "+msg.Clip(firstLine, keepsakeLength))
	}
	switch {
	case e.Type == journal.Plan:
		k.checklist = e.Items
	case e.Type == journal.Notice && e.Notice.Code() == string(tool.TextRevertedOutside):
		add(&k.changes, e.Notice.Values["revert"], e.Notice.Error())
	case e.Error != nil && e.Error.Details["change"] != nil && e.Result != nil: // unknown, or partial
		add(&k.changes, e.Error.Details["change"].(string), e.Result.Text)
	case e.Result != nil && len(e.Result.Changes) > 0:
		add(&k.changes, strings.Join(e.Result.Changes, " "), e.Result.Text)
	case e.Result != nil && e.Result.Change != "":
		add(&k.changes, e.Result.Change, e.Result.Text)
	}
	if e.Result != nil && e.Result.Table != "" {
		add(&k.tables, e.Result.Table, e.Result.Text)
	}
	for _, file := range e.Files {
		var sheets []string
		for _, sheet := range file.Tables {
			sheets = append(sheets, sheet.Handle)
		}
		add(&k.uploads, file.ID, "tables "+strings.Join(sheets, ", ")+" of "+file.Name)
	}
}

// within gives the keepsakes in about so many bytes. In each list the newest keep their
// words, and older ones their ids.
func (k *keepsakes) within(budget int) map[string]any {
	kept := map[string]any{}
	if len(k.checklist) > 0 {
		kept["checklist"] = k.checklist
	}
	for name, list := range map[string][]string{"tables": k.tables, "changes": k.changes, "uploaded_files": k.uploads} {
		start, room := len(list), budget/3
		for ; start > 0 && len(list[start-1]) <= room; start-- {
			room -= len(list[start-1])
		}
		if start < len(list) {
			kept[name] = list[start:]
		}
		if start > 0 {
			kept["earlier_"+name] = idsOf(list[:start], budget/6)
		}
	}
	return kept
}

func idsOf(list []string, budget int) string {
	ids := ""
	for i := len(list) - 1; i >= 0; i-- {
		if len(ids) > budget {
			return "… " + ids
		}
		id, _, _ := strings.Cut(list[i], ":")
		ids = id + " " + ids
	}
	return ids
}
