// Package changes has the tools that list and revert what TxAgent changed.
package changes

import (
	"context"
	"time"

	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/store"
	"txagent/store/msg"
)

// RevertArgs are the arguments of revert_change.
type RevertArgs struct {
	ID          string `json:"id" label:"Change|更改编号" jsonschema:"a change's id, such as c12" zh:"更改编号，如 c12"`
	SkipChanged bool   `json:"skip_changed,omitzero" label:"Skip changed|跳过已改动的对象" jsonschema:"leave out objects that were changed since, instead of refusing" zh:"跳过之后又被修改过的对象，只撤回其余对象"`
}

// Revert is the name of the tool that reverts.
const Revert = "revert_change"

// Tools returns list_changes and revert_change.
func Tools(db *store.DB) []*tool.Tool {
	return []*tool.Tool{
		tool.Read(tool.Info{
			Name: "list_changes", Group: tool.Scene,
			Title:       msg.Text{"List changes", "列出更改"},
			About:       msg.Text{"Lists the changes that TxAgent made in this study.", "列出 TxAgent 在此研究中做过的更改。"},
			Keywords:    msg.Text{"history log changed modified done", "修改记录 历史 改动 改过"},
			Description: "The changes that TxAgent made in this study, newest first.",
		}, func(ctx context.Context, call *tool.Call, _ struct{}) (tool.Output, error) {
			return list(ctx, call, db)
		}),
		tool.Change(tool.Info{
			Name: Revert, Group: tool.Core,
			Title:       msg.Text{"Revert a change", "撤回更改"},
			About:       msg.Text{"Takes a change back.", "撤回一项更改。"},
			Keywords:    msg.Text{"undo roll back restore", "撤销 还原 恢复 回退"},
			Description: "Takes a change back. Use this rather than making the opposite change.",
		}, revert),
	}
}

func list(ctx context.Context, call *tool.Call, db *store.DB) (tool.Output, error) {
	study, err := call.Study()
	if err != nil {
		return tool.Output{}, err
	}
	changes, err := db.StudyChanges(ctx, study.Study, study.Fake)
	if err != nil {
		return tool.Output{}, err
	}
	rows := table.New("id", "time", "tool", "summary", "status", "revertible", "reverted_by", "partly_reverted_by")
	for _, c := range changes {
		rows.Add(c.ID.String(), c.Time.Format(time.DateTime), c.Tool, c.Summary.In(call.Language), string(c.Status), c.Revertible, cell(c.RevertedBy), cell(c.PartlyRevertedBy))
	}
	output := tool.Output{Summary: textChangesListed.With("count", len(changes), "study", study.Study), Table: rows}
	gap, err := db.Gap(ctx)
	if !gap.To.IsZero() {
		output.Notes = append(output.Notes, gap.Warning())
	}
	return output, err
}

var _ = msg.DefineTerms(`partly_reverted_by|Partly reverted by|部分撤回记录`)

func cell(id store.ChangeID) any {
	if id == 0 {
		return nil
	}
	return id.String()
}

func revert(ctx context.Context, call *tool.Call, args RevertArgs) (tool.Plan, error) {
	id, err := store.ParseChangeID(args.ID)
	if err != nil {
		return tool.Plan{}, err
	}
	plan, err := call.PlanRevert(ctx, id, args.SkipChanged)
	if err != nil || len(plan.Edits) == 0 {
		return plan, err
	}
	study, err := call.Study()
	if err == nil {
		err = checkCarried(ctx, study, &plan)
	}
	return plan, err
}
