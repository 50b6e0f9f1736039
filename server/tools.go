package server

import (
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"txagent/agent"
	"txagent/agent/tool"
	"txagent/agent/tools/changes"
	"txagent/store"
	"txagent/store/msg"
)

const maxReason = 2000 // characters

type toolEntry struct {
	Name        string                `json:"name"`
	Title       string                `json:"title"`
	Description string                `json:"description"`
	Group       string                `json:"group"`
	Changes     bool                  `json:"changes"`
	Steers      bool                  `json:"steers" jsonschema:"works only inside a conversation"`
	Saves       bool                  `json:"saves" jsonschema:"adds to memory"`
	Exports     bool                  `json:"exports" jsonschema:"may write a file"`
	Schema      jsontext.Value        `json:"schema" jsonschema:"the JSON Schema of its arguments"`
	About       string                `json:"about,omitzero" jsonschema:"what it does, for people"`
	Labels      map[string]tool.Label `json:"labels,omitzero" jsonschema:"for a form, by argument or argument.part"`
}

type toolList struct {
	Tools []toolEntry `json:"tools"`
}

func (d *Daemon) offeredTools() []*tool.Tool {
	windows := d.Queue.Windows()
	return slices.DeleteFunc(slices.Clone(d.gate.Tools()), func(t *tool.Tool) bool { return !tool.Offered(t.Group, windows...) })
}

func (d *Daemon) listTools(x *exchange) error {
	language := x.language()
	forPeople, err := x.switchedOn("labels")
	if err != nil {
		return err
	}
	var entries []toolEntry
	for _, t := range d.offeredTools() {
		entry := toolEntry{
			Name: t.Name, Title: t.Title.In(language), Description: t.Description, Group: t.Group,
			Changes: t.Changes, Steers: t.Steers, Saves: t.Saves, Exports: t.Exports, Schema: t.Schema(),
		}
		if forPeople {
			entry.About = t.About.In(language)
			entry.Labels = t.Labels(language)
		}
		entries = append(entries, entry)
	}
	return x.ok(toolList{entries}, nil)
}

func (d *Daemon) callTool(x *exchange) error {
	arguments, err := x.body(maxBody)
	if err != nil {
		return err
	}
	return d.call(x, chi.URLParam(x.Request, "name"), arguments)
}

type revert struct {
	SkipChanged bool `json:"skip_changed,omitzero" jsonschema:"leave out objects that were changed since, instead of refusing"`
}

func (d *Daemon) revertChange(x *exchange) error {
	var request revert
	if err := x.decode(&request); err != nil {
		return err
	}
	args := changes.RevertArgs{ID: chi.URLParam(x.Request, "id"), SkipChanged: request.SkipChanged}
	arguments, err := json.Marshal(args, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	return d.call(x, changes.Revert, arguments)
}

type approvalList struct {
	Approvals []tool.Request `json:"approvals"`
}

func (d *Daemon) listApprovals(x *exchange) error { return x.ok(approvalList{d.gate.Approvals()}, nil) }

type decision struct {
	Approve *bool  `json:"approve"`
	Reason  string `json:"reason,omitzero" jsonschema:"for a denial; the model reads it"`
}

type denial struct {
	Denied  bool      `json:"denied"`
	Changes []string  `json:"changes,omitempty" jsonschema:"those that a recipe made before the denied step, and that stay"`
	Summary msg.Lines `json:"summary,omitzero" jsonschema:"with changes: how far the recipe got"`
}

func (d *Daemon) answerApproval(x *exchange) error {
	var request decision
	if err := x.decode(&request); err != nil {
		return err
	}
	if request.Approve == nil {
		return textBadParameter.With("name", "approve", "expected", "true | false")
	}
	if err := agent.CheckLength("reason", request.Reason, maxReason); err != nil {
		return err
	}
	result, err := d.gate.Answer(x.Context(), chi.URLParam(x.Request, "id"), *request.Approve, request.Reason)
	if !*request.Approve {
		answer := denial{Denied: true, Changes: result.Changes}
		if len(result.Changes) > 0 {
			answer.Summary = result.Summary
		}
		return x.ok(answer, err)
	}
	return x.answer(answerOf(result, result.Next, err))
}

type changeList struct {
	Changes []store.Change `json:"changes"`
	more
}

func (d *Daemon) listChanges(x *exchange) error {
	page, err := x.page(defaultLimit)
	if err != nil {
		return err
	}
	if ids := x.URL.Query().Get("ids"); ids != "" {
		rows, err := d.db.ChangesNamed(x.Context(), strings.Split(ids, ","))
		return x.ok(changeList{Changes: rows}, err)
	}
	rows, next, err := d.db.Changes(x.Context(), page)
	return x.ok(changeList{rows, after(next)}, err)
}

type auditList struct {
	Entries []store.AuditEntry `json:"entries"`
	more
}

func (d *Daemon) listAudit(x *exchange) error {
	page, err := x.page(defaultLimit)
	if err != nil {
		return err
	}
	rows, next, err := d.db.Audit(x.Context(), page)
	return x.ok(auditList{rows, after(next)}, err)
}
