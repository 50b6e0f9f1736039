package code

import (
	"context"

	"txagent/agent/lookup"
	"txagent/agent/table"
	"txagent/agent/tool"
	"txagent/memory"
	"txagent/ps"
	"txagent/store/msg"
)

type runArgs struct {
	Code        string `json:"code" label:"Code|代码" jsonschema:"the body of object Run(Action<string> log), in C# 5: no $\"\", ?., out var, patterns, local functions or dynamic. Usings: System, .Collections, .Collections.Generic, .Linq, .Text, Tecnomatix.Engineering. return is optional" zh:"object Run(Action<string> log) 的方法体，使用 C# 5：不支持 $\"\"、?.、out var、模式匹配、局部函数和 dynamic。已引用 System、.Collections、.Collections.Generic、.Linq、.Text 和 Tecnomatix.Engineering。return 可省略"`
	Description string `json:"description,omitzero" label:"Description|说明" jsonschema:"what it does, in a line of the user's language; memory finds the code by it later" zh:"用一句话说明用途，便于以后搜索"`
}

type runner struct{ memory *memory.Memory }

func (r runner) plan(ctx context.Context, call *tool.Call, args runArgs) (tool.Plan, error) {
	run := attempt{r.memory, call.Owner(), args}
	study, err := realStudy(call)
	if err != nil {
		return tool.Plan{}, err
	}
	code, err := vet(args.Code)
	if err == nil {
		err = compile(ctx, study, code)
	}
	if err != nil {
		return tool.Plan{}, run.failed(err)
	}
	return tool.Plan{
		Summary: textPlanCode.With("count", code.lines()),
		Command: &tool.Command{Op: ps.OpRun, Args: ps.Source{Code: code.text}, Code: code.text, Check: run.check},
	}, nil
}

func outcome(answer ps.Answer) (tool.Output, error) {
	var ran ps.Ran
	if err := answer.Decode(&ran); err != nil {
		return tool.Output{}, err
	}
	if ran.Error != "" {
		return tool.Output{}, failure(ran)
	}
	data := map[string]any{"log": ran.Log}
	out := tool.Output{Summary: textCodeRan.With(), Data: data}
	switch {
	case ran.Columns != nil:
		out.Table = &table.Table{Columns: ran.Columns, Rows: ran.Rows, Wording: []table.Wording{}} // no word is ours
		data["total"] = len(ran.Rows)
		data["cut"] = ran.More
		out.Summary = textCodeRows.With("count", len(ran.Rows))
		if ran.More {
			out.Summary = textCodeRowsCut.With("count", len(ran.Rows))
		}
	case ran.Value != nil:
		data["value"] = *ran.Value
		data["cut"] = ran.More
		out.Summary = textCodeReturned.With("value", *ran.Value)
		if ran.More {
			out.Notes = append(out.Notes, textCodeValueCut.With("limit", ps.MaxOutput))
		}
	}
	out.Notes = append(out.Notes, lookup.Notes(logOf(ran))...)
	return out, nil
}

func failure(ran ps.Ran) error {
	lines := []*msg.Message{textCodeThrew.With("cause", ran.Error)}
	problems := []Problem{}
	if thrown := ran.Thrown; thrown != nil {
		problems = append(problems, Problem{thrown.Class + ":" + thrown.Call, thrown.Line, ran.Error})
		if thrown.Line > 0 {
			lines[0] = textCodeThrewAt.With("line", thrown.Line, "cause", ran.Error)
		}
		if thrown.Call != "" {
			lines = append(lines, textCodeThrownBy.With("call", thrown.Call))
		}
	}
	state := textCodeStays.With()
	if ran.StudyLost {
		state = textCodeStudyGone.With()
	}
	lines = append(lines, lookup.Notes(state, logOf(ran))...)
	return textCodeFailed.With("report", msg.OnLines.Join(lines...)).Detail(problemsDetail, problems).Detail("log", ran.Log)
}

func logOf(ran ps.Ran) *msg.Message {
	switch {
	case ran.Dropped > 0:
		return textCodeLogCut.With("count", ran.Dropped, "log", ran.Log)
	case ran.Log != "":
		return textCodeLog.With("log", ran.Log)
	default:
		return nil
	}
}
